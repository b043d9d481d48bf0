"""The series of a sum, a product or an integral. The rules for long ones load on first use."""

from functools import cache
from typing import Any

import sympy as sp
from sympy import Expr, S, Symbol

from ....notation import BigO, Condition, Domain
from ....notation.nodes import in_plain_symbols, outer_range
from ...deadline import attempt
from ..arithmetic.jet import Jet
from ..errors import ExpansionError, Refusal
from ..scope import Scope
from . import summation

_MOST_WRITTEN_OUT = 1_000


class Iterated:
    """The rule of a walk for sums, products and integrals."""

    def __init__(self, walk: Any) -> None:
        self._walk = walk
        self._scope = Scope(walk.variable, walk.depth, walk.ring.search)
        self._summed = cache(lambda term, index: summation.summed(walk.jets[term], index))
        self._rewritten: dict[Any, tuple[Any, Any]] = {}

    def _constant(self, value: Expr) -> Jet:
        return self._walk(self._walk.variable).constant(value)

    def __call__(self, node: Any) -> Jet:
        if len(node.limits[-1]) != 3:
            raise Refusal("an integral needs both its limits")
        term, index, lower, upper = outer_range(node)
        if isinstance(node, sp.Integral):
            from .integrals import integral

            return self._by_rule(integral, node, term, index, lower, upper)
        is_sum, count = isinstance(node, sp.Sum), sp.expand(upper - lower + 1)
        is_infinite, varies = lower.is_infinite or upper.is_infinite, self._walk.varies
        if count.is_extended_nonpositive or (
            not is_infinite and varies(count) and not self._scope.is_positive(count)
        ):
            return self._constant(S.Zero if is_sum else S.One)
        if is_infinite and not varies(node) and node.free_symbols:
            return self._constant(_evaluated(node))
        # The rules for long sums take the index as whole.
        is_long = is_infinite or varies(count)
        if is_long and not (lower.is_number and lower.is_finite and not lower.is_integer):
            from .long_sums import long_product, long_sum

            return self._by_rule(long_sum if is_sum else long_product, node, term, index, lower, upper)
        if is_long or varies(lower):
            k = self._scope.fresh(index.name, node)
            return self._walk.rewritten(node.func(term.subs(index, lower + k), (k, 0, count - 1)))
        if index == self._walk.variable:
            return self._constant(_evaluated(node))
        may_write_out = count.is_Integer and count <= _MOST_WRITTEN_OUT
        if not may_write_out:
            return (
                self._termwise(term, index, lower, upper)
                if is_sum
                else self._termwise(sp.log(term, evaluate=False), index, lower, upper).exp()
            )
        try:
            if is_sum and summation.is_polynomial(self._summand(term, index, lower, upper), index):
                return self._termwise(term, index, lower, upper)
        except (ExpansionError, Refusal):
            pass
        return self._walk(
            (sp.Add if is_sum else sp.Mul)(*(term.subs(index, lower + k) for k in range(count)))
        )

    def _by_rule(self, rule: Any, node: Any, term: Any, *limits: Any) -> Jet:
        equal = rule(self._scope, term, *limits)
        # With the variable in its term, a rule may drop small exponentials and leave no trace of them.
        if not (isinstance(node, sp.Product) or len(node.limits) > 1 or self._walk.varies(term)):
            self._rewritten[node] = rule, equal
        return self._walk.rewritten(equal)

    def with_constant_apart(self, node: Any) -> Any:
        """An equal expression whose constant stands apart, so that it can cancel; else `node`."""
        rule, equal = self._rewritten.get(node, (None, node))
        if not (rule and equal.has(BigO)):
            return equal
        index, lower, upper = node.limits[0]
        tail = node.func(node.function, (index, upper + int(isinstance(node, sp.Sum)), S.Infinity))
        try:
            if self._walk.varies(lower) or self._scope.direction(upper) != 1:
                return node
            return rule(self._scope, node.function, index, lower, S.Infinity) - tail
        except Refusal:
            return node

    def _termwise(self, term: Expr, index: Symbol, lower: Expr, upper: Expr) -> Jet:
        """The sum of the series of `term`. A first term that is unlike the rest is taken apart."""
        self._summand(term, index, lower, upper)
        assumptions, needs = self._walk.ring.assumptions, self._walk.needs[term]
        try:
            assumptions.made |= assumptions.over(needs, index, _span(index, lower, upper))
        except Refusal:
            assumptions.made |= assumptions.over(needs, index, _span(index, lower + 1, upper))
            if not assumptions.counts(upper - lower):
                raise
            return self._walk.rewritten(term.subs(index, lower)) + self._summed(term, index)(lower + 1, upper)
        return self._summed(term, index)(lower, self._last(lower, upper))

    def _summand(self, term: Expr, index: Symbol, lower: Expr, upper: Expr) -> Jet:
        assumptions = self._walk.ring.assumptions
        outer = assumptions.ranges
        assumptions.ranges |= _span(index, lower, upper)
        try:
            return self._walk.alone(term)
        finally:
            assumptions.ranges = outer

    def _last(self, lower: Expr, upper: Expr) -> Expr:
        """The upper limit, held where a reversed sum would start to count backward."""
        count = upper - lower + 1
        return upper if self._walk.ring.assumptions.counts(count) else lower - 1 + sp.Max(count, 0)


def _evaluated(node: Any) -> Expr:
    return node if (found := attempt(type(node).doit, node)) is None else found


def _span(index: Symbol, lower: Expr, upper: Expr) -> Domain:
    ends = [Condition(index, ">=", lower), Condition(index, "<=", upper)]
    return Domain.of([index], ["whole"], [end.rewritten(in_plain_symbols) for end in ends])
