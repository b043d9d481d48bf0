"""Sums and integrals whose terms hold the large variable, by matched expansions.

The range is covered by regions: the bulk, and the scales near each point that matters. The term is expanded
in each, and the finite parts of the regions' sums or integrals add up to the whole. If the term is
exponentially large somewhere, only the regions around its maxima matter (Laplace's method, Watson's lemma);
if it oscillates, only those at the ends and at the stationary points.
"""

from typing import Any

import sympy as sp
from sympy import Add, Expr, I, Rational, S, Symbol

from ..arithmetic.slow import LOG
from ..errors import Refusal, unknown_sign
from ..intervals import Interval
from ..scales import scales
from ..scope import Scope
from .regions import Point, Regions
from .waves import amplitudes


def by_regions(scope: Scope, term: Any, index: Symbol, lower: Any, upper: Any, is_sum: bool) -> Expr:
    """The series, in SymPy, of a convergent sum or integral from a finite `lower` up to `upper`."""
    groups = amplitudes(scope, term, index, lower, upper).items()
    return Add(
        *(_Matching(scope, rest, angle, index, is_sum).over(lower, upper) for (angle, _), rest in groups)
    )


class _Matching(Regions):
    """Finds the regions that matter."""

    def over(self, lower: Any, upper: Any) -> Expr:
        scope, u = self.scope, self.u
        ends = [self._end(lower, 1), *([] if upper.is_infinite else [self._end(upper, -1)])]
        if upper.is_infinite:
            theta = max([S.Zero, *self._scales(ends[0], 0, S.Infinity, with_slope=True)])
            scale, span = scope.x**theta, scope.interval(u, 0, S.Infinity)
        else:
            scale, span = ends[1].at - ends[0].at, scope.interval(u, 0, 1)
            size = scope.series(scale, scope.x, 1)
            if size.jet.growth or size.leading()[1].has(LOG, scope.x):
                raise Refusal("the length of its range is not of the size of a known power of the variable")
            theta = size.leading()[0]
        return self._bulk(ends, scale, theta, span)

    def _bulk(self, ends: list[Point], scale: Expr, theta: Any, span: Interval) -> Expr:
        """Everything up to the widest scale, which is of the size x^theta."""
        scope, u = self.scope, self.u
        if self.is_sum and theta <= 0:
            return self._discrete(ends[0], must_converge=False)
        place = self._from(ends[0], scale * u)
        bulk = scope.series(self.amplitude.xreplace(place), scope.x, 1, over=span)
        for generator in bulk.constants:
            span.check_analytic(generator)
        phase = {p: c for p, c in bulk.exponents.items() if c.has(u)}
        if phase and span.high.is_infinite and len(phase) > 1:
            raise Refusal("its maximum could not be established, since it moves at more than one scale")
        if not phase and self.angle != 0:
            phase = self._wave(place, span)
        if not phase:
            parts = [self._near(end, theta) for end in ends]
            return Add(*parts, self._region(ends[0], scale, span))
        return Add(*self._peaks(phase, ends, scale, theta, span))

    def _end(self, limit: Any, side: int) -> Point:
        """A sum counts from the growing part of its limit, which keeps the regions' terms simple."""
        if not self.is_sum:
            return Point(limit, side)
        constant, growing = limit.expand().as_independent(self.scope.x, as_Add=True)
        return (
            Point(growing, side, side * constant)
            if constant.is_Rational
            else Point(limit - side, side, S.One)
        )

    def _wave(self, place: dict[Symbol, Expr], span: Interval) -> dict[Any, Expr]:
        """The phase of an oscillating term; none if it turns only a few times."""
        slope = self.angle.diff(self.index)
        local = self.scope.series(self.angle.xreplace(place).diff(self.u), self.scope.x, 1, past=0)
        turning = {p: local.expression(c) for p, c in local.jet.terms.items() if p < 0}
        if turning and self.is_sum and slope.has(self.index, self.scope.x):
            raise Refusal("its terms oscillate at a rate that is not constant")
        for c in turning.values():
            span.check_analytic(c)
        return {p: I * sp.Integral(c, self.u) for p, c in turning.items()}

    def _peaks(self, phase: Any, ends: list[Point], scale: Expr, theta: Any, span: Interval) -> list[Expr]:
        """The regions around each local maximum of the phase, or each end and stationary point of a wave."""
        scope, u = self.scope, self.u
        power = min(phase)
        slope: Any = phase[power].diff(u).expand()
        if is_steep := slope.has(LOG):
            slope = slope.as_poly(LOG).LC()
        is_wave = slope.subs(I, 0) == 0
        slope = sp.expand_log(slope / I if is_wave else slope.subs(I, 0))
        rational, rest = sp.sift(Add.make_args(slope), lambda term: not term.has(sp.Function), binary=True)
        slope = Add(sp.cancel(Add(*rational)), *rest) if rest else slope
        if slope.has(LOG, scope.x) or (not self.is_sum and (is_steep or power == 0)):
            raise Refusal("its maximum has a width that is no power of the variable")
        span.check_analytic(slope)
        if span.high.is_infinite and not is_wave and self._phase_near(slope, None, 1)[1] != -1:
            raise Refusal("its maximum could not be established: it lies ever farther out")
        inside = [(zero, Point(ends[0].at + ends[0].side * scale * zero, 1)) for zero in span.zeros(slope)]
        parts = []
        for where, point in [*zip((S.Zero, S.One), ends, strict=False), *inside]:
            is_inside = point not in ends
            order, sign, is_plain = self._phase_near(slope, where, -1 if where == 1 and not is_inside else 1)
            if not is_wave and (sign == 1 or (is_inside and order % 2)):
                continue
            if self.is_sum and not is_inside and (is_steep or not is_plain or order < 1):
                parts.append(self._steep_end(point, theta))
                continue
            if is_steep or not is_plain or not order.is_Rational or order <= 0:
                raise Refusal("its maximum has a width that is no power of the variable")
            parts.append(self._peak(point, theta + Rational(power) / order, theta, is_inside, is_wave))
        if not parts:
            raise Refusal("its maximum could not be established")
        return parts

    def _phase_near(self, slope: Expr, where: Any, side: int) -> tuple[Any, int | None, bool]:
        """(m, the sign of c, whether c is constant), where the phase changes by c v^m at a distance v."""
        t = self.scope.fresh("t", slope, positive=True)
        local = self.scope.series(side * slope.subs(self.u, t if where is None else where + side / t), t, 1)
        power, c = local.leading()
        sign = local.jet.ring.sign(c) if not c.has(t) else None
        self.scope.adopt(local.jet)
        if sign is None:
            raise unknown_sign("its maximum could not be established", c)
        return 1 - power, sign, not (c.has(LOG) or local.jet.growth)

    def _peak(self, point: Point, width: Any, theta: Any, is_inside: bool, is_wave: bool) -> Expr:
        """Everything up to the scale x^width, beyond which the term is negligible."""
        scope = self.scope
        if self.is_sum and self.angle != 0 and not self.angle.diff(self.index).has(self.index, scope.x):
            if is_inside:
                raise Refusal("its largest terms cancel each other")
            is_wave, width = True, min(width, S.Zero)
        if self.is_sum and width <= 0:
            if is_inside:
                raise Refusal("its maximum is no wider than the spacing of its terms")
            if is_wave:
                for between in self._scales(point, 0, theta):
                    self._local(
                        point, scope.x**between, scope.interval(self.u, 0, S.Infinity), 1, turns=False
                    )
            return (
                self._discrete(point, must_converge=not is_wave)
                if width == 0
                else self._steep_end(point, theta)
            )
        span = scope.interval(self.u, 0, S.Infinity)
        if not (is_inside or is_wave) and (moved := self._peak_near_end(point, width, theta)) is not None:
            return moved
        if not is_inside:
            return self._near(point, width) + self._region(point, scope.x**width, span, decays=not is_wave)
        return self._region(point, scope.x**width, span, decays=not is_wave, mirrored=True)

    def _steep_end(self, point: Point, theta: Any) -> Expr:
        """An end from which the terms fall faster than geometrically."""
        moved = self._peak_near_end(point, 0, theta)
        return self._discrete(point, must_converge=True) if moved is None else moved

    def _peak_near_end(self, point: Point, low: Any, high: Any) -> Expr | None:
        """For a maximum that lies near an end, and not at it, as that of exp(-x t - 1/t) does."""
        slope = self._slope(self.amplitude.xreplace(self._from(point, self.j)))
        if not (found := scales(self.scope, S.One, self.j, low, high, slope)):
            return None
        span = self.scope.interval(self.u, 0, S.Infinity)
        return self._bulk([point], self.scope.x ** found[-1], found[-1], span)
