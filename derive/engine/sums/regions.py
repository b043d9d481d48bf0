"""What one region adds to a sum or an integral: the terms at one scale of distance from a point."""

from collections import defaultdict
from typing import Any, NamedTuple

import sympy as sp
from sympy import Add, Expr, I, Mul, S, Symbol, exp, log, pi

from ..arithmetic.slow import LOG
from ..errors import Refusal
from ..intervals import Interval
from ..scales import scales
from ..scope import LocalSeries, Scope, remainder
from .closed_forms import as_gammas
from .euler_maclaurin import cis
from .moments import moment
from .sum_constants import regular_constant

_MOST_PEELED = 50


class Point(NamedTuple):
    """A place from which the index runs as ``at + side * j``. A sum's first j is `first`; None inside."""

    at: Any
    side: int
    first: Any = None


class Regions:
    """The regions of one term, amplitude * exp(i angle)."""

    def __init__(self, scope: Scope, amplitude: Any, angle: Any, index: Symbol, is_sum: bool) -> None:
        self.scope, self.index, self.is_sum = scope, index, is_sum
        self.amplitude, self.angle = amplitude, angle
        self.u, self.j = (scope.fresh(stem, amplitude + angle, positive=True) for stem in "uj")
        self.floor: Any = S.Zero if is_sum else S.NegativeInfinity

    def _near(self, point: Point, theta: Any) -> Expr:
        """The regions at an end that are finer than x^theta."""
        found = {
            *self._scales(point, self.floor, theta),
            *([S.Zero] if theta > 0 and not self.is_sum else []),
        }
        span = self.scope.interval(self.u, 0, S.Infinity)
        parts = [self._region(point, self.scope.x**between, span) for between in sorted(found)]
        return Add(*parts, self._discrete(point, must_converge=False) if self.is_sum else 0)

    def _scales(self, point: Point, low: Any, high: Any, with_slope: bool = False) -> list[Any]:
        term = (self.amplitude * exp(I * self.angle)).xreplace(self._from(point, self.j))
        return scales(self.scope, term, self.j, low, high, *([self._slope(term)] if with_slope else []))

    def _slope(self, term: Any) -> Expr:
        """What is zero where the exponential factors of a term are largest."""
        j, x, slope = self.j, self.scope.x, S.One if self.is_sum else S.Zero
        for base, exponent in (factor.as_base_exp() for factor in Mul.make_args(as_gammas(term))):
            if not self.is_sum:
                slope += (exponent * log(base)).diff(j) if exponent.has(j, x) else 0
            elif isinstance(base, sp.gamma) and (rate := base.args[0].diff(j)).is_Rational:  # pyright: ignore
                slope *= base.args[0] ** (rate * exponent) if rate else 1
            elif exponent.has(j) and not base.has(j) and base is not S.Exp1:
                slope *= base ** exponent.diff(j)
            elif exponent.has(x) and not exponent.has(j):
                slope *= 1 + exponent * base.diff(j) / base
        return slope + 1 if self.is_sum else sp.numer(sp.together(slope.subs(I, 0)))

    def _from(self, point: Point, distance: Any) -> dict[Symbol, Expr]:
        return {self.index: point.at + point.side * distance}

    def _term(self, point: Point, distance: Any) -> tuple[Any, Expr]:
        """The term at a distance from a point, and apart from it the oscillating factor at the point."""
        place, start = self._from(point, distance), self.angle.xreplace({self.index: point.at})
        turn = exp(I * (self.angle.xreplace(place) - start).expand())
        is_sign = self.is_sum and self.angle.diff(self.index) == pi
        return self.amplitude.xreplace(place) * turn, S.NegativeOne ** (start / pi) if is_sign else cis(start)

    def _local(
        self, point: Point, scale: Expr, span: Interval, depth: int, turns: bool = True
    ) -> LocalSeries:
        term = (
            self._term(point, scale * self.u)[0]
            if turns
            else self.amplitude.xreplace(self._from(point, scale * self.u))
        )
        local = self.scope.series(term * scale, self.scope.x, depth, over=span)
        if local.factor.has(self.u):
            raise Refusal("its maximum could not be established: it lies at a scale between those found")
        for generator in local.constants:
            span.check_analytic(generator)
        return local

    def _region(
        self, point: Point, scale: Expr, span: Interval, decays: bool = False, mirrored: bool = False
    ) -> Expr:
        u, local = self.u, self._local(point, scale, span, self.scope.depth)

        def integral(monomial: Any) -> Expr:
            fast = [
                *(monomial.atoms(sp.Function) - monomial.atoms(log)),
                *(p.exp for p in monomial.atoms(sp.Pow)),
            ]
            if decays and not any(part.has(u) for part in fast):
                raise Refusal("its maximum could not be established")
            images = Add.make_args(monomial + monomial.subs(u, -u) if mirrored else monomial)
            return Add(*(moment(self.scope, image, span, scale) for image in images if image != 0))

        return self._term(point, S.Zero)[1] * self._weighted(local, u, integral)

    def _discrete(self, point: Point, must_converge: bool) -> Expr:
        """The terms at a fixed distance from an end."""
        scope, first = self.scope, point.first + max(0, sp.ceiling(1 - point.first))
        j = scope.fresh("j", self.amplitude + self.angle + self.j, positive=True, integer=True)
        if first - point.first > _MOST_PEELED:
            raise Refusal("the series of its terms does not hold uniformly over the range")
        term, turn = self._term(point, j)
        span = scope.interval(j, first - S.Half, S.Infinity)
        local = scope.series(term, scope.x, scope.depth, over=span)
        head = [self._term(point, point.first + i)[0] for i in range(first - point.first)]
        if local.factor.has(j):  # each term is negligible beside the one before
            power, exponent = min((p, c) for p, c in local.exponents.items() if c.has(j))
            slope = exponent.diff(j).as_poly(LOG)
            if slope is None or span.sign(slope.LC()) != -1 or not (power or exponent.is_polynomial(j)):
                raise Refusal("its maximum could not be established")
            count = scope.depth
            size = (local.factor * scope.x ** local.leading()[0]).subs(j, first + count)
            return turn * Add(
                *head,
                *(term.subs(j, first + i) for i in range(count)),
                remainder(size, scope.x),
            )

        def total(monomial: Any) -> Expr:
            if monomial.has(LOG, scope.x):
                raise Refusal("the series of its terms does not hold uniformly over the range")
            span.check_analytic(monomial.replace(lambda f: f.is_Pow and f.base == -1, lambda _: S.One))
            if must_converge and not scope.is_little_o(scope.series(monomial, j, 1), -1):
                raise Refusal("its maximum could not be established")
            return regular_constant(scope, monomial, j, first)

        return turn * Add(*head, self._weighted(local, j, total))

    def _weighted(self, local: LocalSeries, symbol: Symbol, weight: Any) -> Expr:
        """The series with each monomial in `symbol` replaced by its weight."""
        if local.is_zero:
            return S.Zero
        jet, found = local.jet, defaultdict(list)
        error = min(jet.error, jet.valuation + self.scope.depth)
        for monomial, terms in local.monomials(symbol).items():
            if min(terms) < error and (value := weight(monomial)) != 0:
                for p, c in terms.items():
                    found[p].append(local.expression(c) * value)
        return local.summed({p: Add(*parts) for p, parts in found.items()}, error)
