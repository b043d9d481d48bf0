"""The value of any expression at a point, with its sums, integrals, limits and derivatives."""

import operator
from collections.abc import Callable
from contextlib import suppress
from functools import reduce
from itertools import pairwise
from math import ceil, log10, prod
from typing import Any, ClassVar

import flint
import sympy as sp
from flint import arb, fmpq
from sympy import Expr

from ...notation import FUNCTIONS
from ..symbolic.identities import is_rational
from . import limits, quadrature
from .arithmetic import Arithmetic, Point
from .errors import Undefined, Unevaluable
from .iterated import (
    differentiated,
    features,
    hoisted,
    last_range,
    measured_from,
    normal_weighted,
    starts,
    summed,
)
from .values import (
    Value,
    bits,
    exact,
    is_integer,
    is_nonzero,
    real,
)

_MOST_TERMS, _ALL_BITS = 10_000, 1e9


class Evaluator(Arithmetic):
    """Evaluates the expressions of one claim."""

    def check_convergence(self, expression: Expr, point: Point) -> None:
        """Raise `Divergent` if a sum or integral in it is. That shows where its value is out of reach."""
        self._skips_values = True
        try:
            self.at(expression, point, 30)
        finally:
            self._skips_values = False

    def _sampled(self, expression: Expr, x: Any, known: Point) -> Callable[[Value], Value]:
        """`expression` as a function of `x`, for a method whose error is an estimate."""
        self.is_estimate = True
        term, constants = hoisted(expression, x)
        by_precision: dict[int, dict[str, Any]] = {}

        def value(at: Value) -> Value:
            before, self._is_sampling = self._is_sampling, True
            try:
                if (inside := by_precision.get(flint.ctx.prec)) is None:
                    inside = {name: self._value(part, known) for name, part in constants.items()}
                    inside = by_precision[flint.ctx.prec] = {**known, **inside}
                inside[x.name] = at
                return self._value(term, inside)
            finally:
                self._is_sampling = before

        return value

    def _sum(self, node: Any, known: Point) -> Value:
        """A sum or a product."""
        term, index, first, last = last_range(node)
        combine, empty = (operator.add, fmpq(0)) if isinstance(node, sp.Sum) else (operator.mul, fmpq(1))
        if last is sp.oo and (first is -sp.oo or term.subs(index, -index) == term) and not self._is_sampling:
            with suppress(Unevaluable):
                is_normal = any(p.as_base_exp()[1].diff(index, 2) != 0 for p in term.atoms(sp.exp, sp.Pow))
                aliased = limits.aliased_bits(self._sampled(term - int(empty), index, known), is_normal)
                self.hidden_bits = max(self.hidden_bits, aliased)
        if first is -sp.oo:
            split = sp.S.Zero if last is sp.oo else last
            halves = (term.subs(index, -index), (index, -split, sp.oo)), (term, (index, split + 1, last))
            return reduce(combine, (self._value(node.func(*half), known) for half in halves))
        low = self._value(first, known)
        if last is sp.oo:
            return self._infinite(node, low, known)
        count = self._value(last, known) - low + 1
        if real(count) <= 0:
            return empty
        if not is_integer(count):
            raise Unevaluable("a sum has no whole number of terms")
        if count > _MOST_TERMS:
            return self._value(summed(node), known)
        if self.work + count > self._most_work:
            raise Unevaluable("it takes too much work")
        terms = [self._value(term, {**known, index.name: low + k}) for k in range(int(count.p))]
        if not self._is_sampling and is_nonzero(last := terms[-1] - empty):  # it may be a series, cut short
            self.hidden_bits = max(self.hidden_bits, -bits(last))
        return reduce(combine, terms)

    def _infinite(self, node: Any, low: Value, known: Point) -> Value:
        term, index, _, _ = last_range(node)
        numbers = [
            *term.atoms(sp.Rational),
            *(s for s in term.free_symbols if str(s) in known and s != index),
        ]
        largest = max(bits(self._value(number, known)) for number in [*numbers, sp.S.One])
        settled = int(2 ** min(max(largest, bits(low)) + 1, 30))
        turns = (self._sampled(part, index, known) for part in features(term, index) if not part.has(sp.Sum))
        settled = max([settled, *(limits.last_sign_change(turn, low) for turn in turns)])
        is_smooth = not any(FUNCTIONS[type(f)].is_piecewise for f in term.atoms(*FUNCTIONS) if f.has(index))
        is_smooth = is_smooth and not term.has(sp.Piecewise)
        if any(not is_rational(step.args[0]) for step in term.atoms(sp.floor, sp.ceiling)):
            self.hidden_bits = _ALL_BITS  # floor(k tanh(pi)) is k - 1 for 268 terms
        factor = at = self._sampled(term, index, known)
        for start in () if self._is_sampling else starts(term, index):
            with suppress(Unevaluable):  # a part of the term may begin there, and so be no larger than this
                if start > low and is_nonzero(late := at(fmpq(start)) - int(isinstance(node, sp.Product))):
                    self.hidden_bits = max(self.hidden_bits, -bits(late))
        head = 0 if isinstance(node, sp.Sum) else min(settled, _MOST_TERMS)  # one of these factors may be 0
        at = self._sampled(sp.log(term), index, known) if head else at
        if self._skips_values and not self._is_sampling:
            limits.check_summable(lambda k: at(low + head + k))
            return arb.pi()
        total = limits.infinite_sum(lambda k: at(low + head + k), settled, is_smooth)
        return prod((factor(low + k) for k in range(head)), start=total.exp()) if head else total

    def _integral(self, node: Any, known: Point) -> Value:
        integrand, x, *ends = last_range(node)
        if len(node.limits) == 1 and (weighted := normal_weighted(node)):
            skipped = self._skips_values and not self._is_sampling
            return (
                arb.pi()
                if skipped
                else quadrature.with_normal_weight(self._sampled(integrand, x, known), weighted[1])
            )
        low, high = (None if end.is_infinite else real(self._value(end, known)) for end in ends)
        if ends[0] is sp.oo or ends[1] is -sp.oo or (low is not None and high is not None and low > high):
            return -self._integral(sp.Integral(integrand, (x, *reversed(ends))), known)
        if low is not None and high is not None and not low < high:
            if low == high:
                return fmpq(0)
            raise Unevaluable("the limits of an integral are too close")
        for end in (end for end in (low, high) if end is not None):
            with suppress(Unevaluable):  # a tiny integrand at an end raises `hidden_bits`
                self._value(integrand, {**known, x.name: end})
        cuts = quadrature.cuts([self._sampled(f, x, known) for f in features(integrand, x)], low, high)
        cuts = cuts or [fmpq(0)] * (low is None and high is None)
        inner = [(sp.Rational(int(cut.p), int(cut.q)), cut) for cut in cuts]
        total = arb(0)
        for (start, a), (stop, b) in pairwise([(ends[0], low), *inner, (ends[1], high)]):
            length = None if a is None or b is None else (b - a) / 2
            for end, direction in ((start, 1), (stop, -1)):
                if not end.is_infinite:
                    part = self._sampled(measured_from(integrand, x, end, direction), x, known)
                    if self._skips_values and not self._is_sampling:
                        quadrature.check_integrable(part, length)
                        total += arb.pi()
                    else:
                        total += quadrature.from_end(part, length)
        return total

    def _limit(self, node: Any, known: Point) -> Value:
        expression, x, point, direction = node.args
        if point.is_infinite:
            sides = [lambda n: n if point is sp.oo else -n]
        else:
            steps = [1 if side == "+" else -1 for side in str(direction)]
            sides = [lambda n, step=step: self._value(point, known) + step / n for step in steps]
        is_periodic = expression.has(sp.sin, sp.cos, sp.tan, sp.floor, sp.ceiling)
        return limits.limit(self._sampled(expression, x, known), sides, is_periodic)

    def _derivative(self, node: Any, known: Point) -> Value:
        *inner, (x, count) = node.variable_count
        order = self._value(count, known)
        if not is_integer(order) or order < 0 or x.name not in known:
            raise Unevaluable("a derivative has no whole order")
        expression = sp.Derivative(node.expr, *inner) if inner else node.expr
        if (done := differentiated(expression, x, int(order.p))) is not None:
            # The formula may have a pole that the derivative lacks. Differences of sums need too many digits.
            with suppress(*[] if expression.has(sp.Integral, sp.Sum) else [Undefined]):
                return self._value(done, known)
        return self._by_differences(expression, x, int(order.p), known)

    def _by_differences(self, expression: Expr, x: Any, order: int, known: Point) -> Value:
        return limits.derivative(self._sampled(expression, x, known), exact(known[x.name]), order)

    def _substituted(self, node: Any, known: Point) -> Value:
        # A difference quotient needs the point to more digits than its result.
        with flint.ctx.workprec(8 * flint.ctx.prec):
            values = {
                x.name: self._value(at, known) for x, at in zip(node.variables, node.point, strict=True)
            }
        return self._value(node.expr, {**known, **values})

    _FORMS: ClassVar[dict[type, Callable[..., Value]]] = Arithmetic._FORMS | {
        sp.Sum: _sum,
        sp.Product: _sum,
        sp.Integral: _integral,
        sp.Limit: _limit,
        sp.Derivative: _derivative,
        sp.Subs: _substituted,
    }


def digits_in(*expressions: Expr) -> int:
    """How many decimal places the constants in `expressions` span, and so how small a slip they can hide."""
    spans = [0.0]
    for expression in expressions:
        spans += [log10(max(abs(number.p), number.q)) for number in expression.atoms(sp.Rational)]
        for node in expression.atoms(sp.exp, sp.Pow, sp.erfc):
            if node.is_number and not node.has(sp.Sum, sp.Integral) and (size := abs(node.evalf(3))):
                spans.append(abs(float(sp.log(size))) / 2.3)
    return ceil(min(max(spans), 4_000))
