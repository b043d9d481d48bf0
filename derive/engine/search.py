"""Repeating the walk until it reaches the order asked, or finds the first term that does not cancel.

A walk drops an exponential that is beyond all orders of another. If the larger terms then cancel, a second
walk expands in powers of that exponential, with exact functions of the variable for coefficients. The first
of those that is not zero has the same series as the whole (the idea of Gruntz's algorithm for limits).
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import zip_longest
from math import floor, inf
from typing import Any

from sympy import Add, Expr, Integral, Product, Rational, S, Sum, Symbol, exp, expand_mul

from .arithmetic.jet import Jet
from .arithmetic.ring import Ring
from .arithmetic.slow import LARGE, LOG, DecayingPower, SlowlyVarying, of_large
from .assumptions import Assumptions
from .errors import DepthExhausted, ExpansionError, Refusal, RingFull
from .walk import Walk

_MOST_CANCELLED, _MOST_CANCELLED_EXPONENTIALS = 64, 16
_MOST_LEADING = 1_000
_MOST_SCALES, _MOST_NESTED = 5, 6


@dataclass(frozen=True)
class Search:
    """Walks of one kind, under one set of assumptions.

    Attributes:
        walk: Makes a walk from a variable, a ring and a depth.
        nesting: How many searches enclose this one.
        capacity: The variables of its first ring. A sum's rule may fill a ring after its search has ended, so
            the rings inside a walk grow with the walk's own.
    """

    walk: Callable[[Symbol, Ring, int], Any]
    assumptions: Assumptions
    nesting: int = 0
    capacity: int = 6

    def series(
        self, expression: Expr, variable: Symbol, order: Any, is_whole: bool = False
    ) -> tuple[Jet, Expr]:
        """A series past `last_power`, and the exponent of any tower of exponentials that multiplies it.

        With no `order`, the series goes as far as its first term.
        """
        if self.nesting > _MOST_NESTED:
            raise ExpansionError(expression, "its exponentials and logarithms are nested too deeply")
        capacity, depth, tried = self.capacity, 2, set()
        made = set(self.assumptions.made)
        while True:
            self.assumptions.made = set(made)
            ring = self._ring(capacity, None, is_whole)
            walk, jet, failure = self.walk(variable, ring, depth), None, None
            try:
                jet = walk(expression).trimmed()
            except RingFull:
                capacity *= 2
                continue
            except (DepthExhausted, ExpansionError) as error:
                failure = error
            except Refusal as refusal:
                failure = ExpansionError(expression, str(refusal))
            is_empty = jet is None or (not jet.terms and jet.error < inf)
            if is_empty and (depth > 2 or isinstance(failure, ExpansionError)):
                scales = [scale for scale in ring.scales if scale not in tried]
                tried |= set(scales)
                if not (growing := _growing(expression, variable)):
                    found = self._in_exponentials(expression, variable, order, is_whole, scales, made)
                else:
                    found = (
                        self._with_constants_apart(expression, walk, growing, order, is_whole)
                        if scales
                        else None
                    )
                if found:
                    return found
            if isinstance(failure, ExpansionError):
                raise failure
            if jet is None or (
                is_empty and (jet.is_exponential or order is None or (ring.scales and depth == 2))
            ):
                if depth > _MOST_CANCELLED + (order or 0):
                    if (
                        jet is not None
                        and order is not None
                        and not (bound := jet.with_decay_bounded()).growth
                    ):
                        return bound, S.Zero
                    reason = (
                        f"its first {depth} orders cancel, so it may divide by zero or take its logarithm"
                    )
                    raise ExpansionError(getattr(failure, "subexpression", None) or expression, reason)
                depth *= 2
            elif order is None or jet.error > (last := last_power(jet, order)) or jet.error == inf:
                return jet, S.Zero
            elif (depth := depth + floor(last - jet.error) + 1) > order + _MOST_LEADING:
                raise ExpansionError(expression, f"it has more than {_MOST_LEADING:,} growing terms")

    def _ring(self, capacity: int, scale: Expr | None, is_whole: bool = False) -> Ring:
        return Ring(
            capacity,
            self.assumptions,
            slow=SlowlyVarying(self._first_term),
            scale=scale,
            is_whole=is_whole,
            search=replace(self, capacity=capacity),
        )

    def _first_term(self, expression: Expr, variable: Symbol) -> Jet:
        jet, tower = Search(Walk, self.assumptions, self.nesting + 1).series(expression, variable, None)
        if tower != 0:
            raise ExpansionError(expression, "it is a tower of exponentials")
        return jet

    def _with_constants_apart(
        self, expression: Any, walk: Any, growing: list[Any], order: Any, is_whole: bool
    ) -> tuple[Jet, Expr] | None:
        """The series with each sum or integral in closed form, or as a constant less its tail."""
        equal = expression.xreplace({node: walk.iterated.with_constant_apart(node) for node in growing})
        if equal == expression:
            return None
        try:
            inner = Search(self.walk, self.assumptions, self.nesting + 1)
            spread: Any = expand_mul(equal)
            return inner.series(spread, walk.variable, order, is_whole)
        except ExpansionError:
            return None

    def _in_exponentials(
        self,
        expression: Any,
        variable: Symbol,
        order: Any,
        is_whole: bool,
        scales: list[Expr],
        made: set[Any],
    ) -> tuple[Jet, Expr] | None:
        """The series by way of the first of these exponents that serves. Each failure may add another."""
        before = self.assumptions.made
        for count, scale in enumerate(scales):
            if count == _MOST_SCALES:
                break
            self.assumptions.made = made | before
            try:
                if (found := self._dominant(expression, variable, scale, scales)) is None:
                    continue
                rest, tower = (part.xreplace({LOG: variable}) for part in found)
                if rest == expression:
                    continue
                inner = Search(self.walk, self.assumptions, self.nesting + 1)
                if tower == 0 or order is None:
                    jet, higher = inner.series(rest, variable, order, is_whole)
                    return jet, tower + higher
                # After a tower the order counts from the first term.
                first, _ = inner.series(rest, variable, None, is_whole)
                extra = 0 if first.is_exponential else first.valuation + order - last_power(first, order)
                jet, higher = inner.series(rest, variable, order + max(extra, 0), is_whole)
                return jet, tower + higher
            except (ExpansionError, Refusal):
                continue
        self.assumptions.made = before
        return None

    def _dominant(self, expression: Expr, variable: Symbol, scale: Expr, scales: list[Expr]) -> Any:
        """The first term in powers of exp(-scale), and the exponent of what outgrows them all."""
        capacity, depth = 12, 2
        while depth <= _MOST_CANCELLED_EXPONENTIALS:
            ring = self._ring(capacity, scale)
            try:
                jet = self.walk(variable, ring, depth)(expression)
                if jet.valuation == inf:
                    return S.Zero, S.Zero
                power, lead = _first(jet)
                growth = jet.growth.terms if jet.growth else {}
                tower = sum(
                    (ring.of_log(c) * exp(-Rational(p) * scale) for p, c in growth.items() if p), S.Zero
                )
                size = ring.of_log(growth.get(0, ring.zero)) - power * scale
                return of_large(lead, exp(scale)) * exp(size), tower
            except RingFull:
                capacity *= 2
            except DepthExhausted:
                depth *= 2
            finally:
                scales += [other for other in ring.scales if other not in scales]
        return None


def _growing(expression: Any, variable: Symbol) -> list[Any]:
    """The sums, products and integrals that have no series in powers of an exponential."""
    return [
        node
        for node in expression.atoms(Sum, Product, Integral)
        if node.has(variable)
        and (isinstance(node, Integral) or any(end.has(variable) for end in node.limits))
    ]


def _first(jet: Jet) -> tuple[Any, Any]:
    """The least power, which need not be rational, and its coefficient."""
    ring = jet.ring
    if not any(isinstance(g, DecayingPower) for c in jet.terms.values() for g in ring.used(c)):
        power, lead = jet.leading()
        return Rational(power), ring.expression(lead)
    generators: Any = ring.generators
    found: dict[Any, Any] = defaultdict(lambda: ring.zero)
    for p, c in jet.terms.items():
        for exponents, number in c.terms():
            decaying = [
                e * isinstance(g, DecayingPower) for e, g in zip(exponents, ring.generators, strict=False)
            ]
            power = Rational(p) + Add(
                *(int(e) * g.args[1] for e, g in zip(decaying, generators, strict=True) if e)
            )
            rest = [e - f for e, f in zip_longest(exponents, decaying, fillvalue=0)]
            found[power.expand()] += ring.context.term(number, rest)
    powers = [power for power, c in found.items() if not ring.vanishes(c)]
    for power in powers:
        lead = ring.expression(found[power])
        others = ({*powers, Rational(jet.error)} if jet.error < inf else set(powers)) - {power}
        lead = lead.replace(DecayingPower, lambda *_: S.Zero)  # one inside a function, as in log(1 + x^-a)
        is_proper = not (lead.has(LARGE, S.NaN, S.ComplexInfinity) or ring.vanishes(ring.element(lead)))
        if is_proper and all(ring.sign(other - power) == 1 for other in others):
            ring.assume_nonzero(ring.element(lead))
            return power, lead
    raise DepthExhausted


def last_power(jet: Jet, order: Any) -> Any:
    """The last power to keep. After an exponential, or a symbolic power, `order` counts from that."""
    if jet.is_exponential:
        return jet.valuation + order
    shift = jet.symbolic_power
    return order + Fraction(float(shift)) if shift.is_number and shift != 0 else order
