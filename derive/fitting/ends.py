"""The far ends of a branch, where its distance from a break is tiny or huge.

Each is a constant, the engine's series, or a power of the distance times a table in its logarithm.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from itertools import pairwise
from math import copysign, frexp, inf, isfinite, ldexp, log, nan, nextafter
from typing import Any, NamedTuple

import sympy as sp
from flint import arb
from sympy import Add, Expr, Rational, Symbol

from ..kernels import Assign, Lookup, Pieces, Step, double
from .balls import Ball, Values
from .series import LOG, OSCILLATING, VALUE, T, Term, phases, scaled, series_steps, series_terms, taylor_terms
from .tables import COARSE, KINDS, BallFunction, NotSmooth, Segment, cover

TABLE_BINADES = 10
"""The table reaches at least this far each way, so that ordinary arguments all take one route."""

_MOST_TABLE_BINADES = 400
_BAND = 80  # binades that share one unit
_OFF_GRID = 1.0137  # keeps the trial points away from special values
_TRUNCATION = 2.0**-54


class Route(NamedTuple):
    """How to find the value from T, up to the distance `high`."""

    high: float
    about: str
    steps: tuple[Step, ...]
    value: Expr
    table: Pieces | None = None


class NotReal(Exception):
    """The formula has no value at this distance."""

    def __init__(self, distance: Any) -> None:
        self.distance = distance


def table_route(segment: Segment, argument: Symbol, unit: float = 1) -> Route:
    """The route of a segment of a table in ``argument / unit``."""
    if segment.kind is None:
        return Route(segment.high * unit, "Past the range of doubles, or zero.", (), double(segment.constant))
    steps: list[Step] = [Assign(argument, argument * double(1 / unit))] if unit != 1 else []
    steps.append(Lookup(VALUE, sp.Dummy("TABLE"), argument))
    return Route(segment.high * unit, "A table of polynomials.", tuple(steps), VALUE, segment.pieces())


def table_routes(values: Values, low: float, high: float) -> Iterator[Route]:
    """Tables from `low` to `high`. Far from 1 they are coarse, and rescaled to stay in range."""
    while low <= high:
        exponent = round(frexp(low)[1] / _BAND) * _BAND
        unit, end = ldexp(1, min(exponent, 1000)), min(high, 2.0 ** min(exponent + _BAND // 2 + 1, 1023))

        def function(t: Any, unit: float = unit) -> Ball:
            value = values(arb(t) * unit, most_precision=512)
            # The shift avoids a removable singularity.
            return value if value.is_finite() else values(arb(t) * unit * (1 + arb((1, -120))))

        end = high if end == 2.0**1023 else end
        try:
            segments = cover(function, low / unit, end / unit, [COARSE, *KINDS] if unit != 1 else KINDS)
        except NotSmooth as error:
            raise NotSmooth(error.near and error.near * unit) from None
        yield from (table_route(segment, T, unit) for segment in segments)
        low = nextafter(end, inf)


class End:
    """Where T^side runs from 2^first to 2^last.

    Attributes:
        start: The power of two from which `routes` serve.
    """

    def __init__(self, formula: Any, x: Symbol, point: Expr, side: int, first: int, last: int) -> None:
        self._values, self._side, self._last = Values(formula, T, where={x: point}), side, last
        self._oscillates = any(Values(u, T, where={x: point})(self._t(last)) > 1e9 for u in phases(formula))
        self._at = cache(self._at_binade)
        self._grid = sorted({min(first + round(1.3**j) - 1, last) for j in range(29)})
        self._terms: list[Term] = []
        usual = min(max(first, TABLE_BINADES), last)
        self._constant = float(self._at(last))
        self.start = self._first_binade(lambda k: float(self._at(k)) == self._constant)
        is_exact = all(number.q < 2**40 for number in point.atoms(Rational))
        if self.start > usual and is_exact:
            terms = taylor_terms(self._values) if side < 0 and not self._oscillates else []
            if not terms or (start := self._first_binade(self._agreement(terms))) > usual + 4:
                terms = series_terms(formula, x, point, side, self._leading_slope(), self._oscillates)
                start = self._first_binade(self._agreement(terms))
            if any(term.factor.has(*OSCILLATING) for term in terms) and start < last:
                self._terms, self.start = terms, max(start, min(usual, 1))
            elif terms and start < self.start:
                self.start = max(start, usual)
                self._terms = self._needed(terms)
        self._power: Any = None
        self._beyond = self.start
        if self.start > 3 * TABLE_BINADES + max(first, 0):
            self._find_power(usual)
        elif side > 0 and not self._oscillates and any(t.factor != 1 or t.power.q > 2 for t in self._terms):
            self.start = self._beyond = max(self.start, _BAND // 2)  # a logarithm costs more than a table
            self._terms = self._needed(self._terms)
        if self.start > _MOST_TABLE_BINADES:
            raise NotSmooth(None)

    def routes(self) -> list[Route]:
        """The routes, by rising T."""
        routes = [self._logarithmic()] if self._power is not None else []
        routes += [self._outermost()] if self._beyond <= self._last else []
        if self._side > 0:
            highs = [*[ldexp(1, min(self._beyond, 1023))] * (len(routes) - 1), inf]
        else:
            highs = [ldexp(1, -self.start), ldexp(1, -self._beyond)]
        return [route._replace(high=high) for route, high in zip(routes, highs, strict=False)][:: self._side]

    def limit(self) -> float:
        """The limit of the value, or NaN if there is none."""
        values = Values(Add(*(term.expression for term in self._terms)), T) if self._terms else self._values
        if self._terms and self._side * self._terms[0].power < 0:
            return 0.0
        if self._terms and self._terms[0].factor.has(*OSCILLATING):
            return nan
        # Without cancellation, Arb reaches arguments at which even a logarithm has converged.
        for exponents, precision in (((2**70, 2**140), 512), ((1200, 2400), 1 << 14)):
            near, far = (values(arb((3, self._side * k)), most_precision=precision) for k in exponents)
            if float(near) == float(far):
                return float(far)
            if near.is_finite() and far.is_finite() and (self._terms or not self._oscillates):
                return copysign(inf, far) if far / near > 1.2 else 0.0 if abs(far / near) < 0.8 else nan
        return self._constant if self._beyond < self._last and not self._terms else nan

    def _t(self, k: int) -> Ball:
        return arb((1, self._side * k)) / (_OFF_GRID if self._side > 0 else 1 / _OFF_GRID)

    def _at_binade(self, k: int) -> Ball:
        if not (value := self._values(self._t(k))).is_finite():
            raise NotReal(self._t(k))
        return value

    def _first_binade(self, holds: Callable[[int], bool]) -> int:
        """The first binade from which something holds to the end."""
        good = self._last + 1
        for bad in reversed(self._grid):
            if not holds(bad):
                break
            good = bad
        else:
            return good
        if good >= self._last:  # one point alone shows nothing
            return self._last + 1
        while good - bad > 1:
            middle = (good + bad) // 2
            good, bad = (middle, bad) if holds(middle) else (good, middle)
        return good

    def _slope(self, j: int, k: int) -> float:
        """The power of T that the value follows between two binades."""
        slope = float(abs(self._at(k) / self._at(j)).log() / (self._side * (k - j) * log(2)))
        return slope if isfinite(slope) else 0.0

    def _agreement(self, terms: list[Term]) -> Callable[[int], bool]:
        """Whether the terms give the value in a binade, and do so without cancelling."""
        series = Values(Add(*(term.expression for term in terms)), T)
        sizes = Values(Add(*(sp.Abs(term.expression, evaluate=False) for term in terms)), T)
        most = 3 * max(1, abs(float(terms[0].power))) if terms and not self._oscillates else inf

        def holds(k: int) -> bool:
            t, size = self._t(k), abs(self._at(k)) + arb((1, -1022))
            return abs(series(t) - self._at(k)) <= _TRUNCATION * size and float(sizes(t) / size) <= most

        return holds

    def _leading_slope(self) -> float:
        grid = [k for k in self._grid if self._at(k) != 0]
        return self._slope(*grid[-2:]) if len(grid) > 1 else 0.0

    def _needed(self, terms: list[Term]) -> list[Term]:
        t, size = self._t(self.start), abs(self._at(self.start))
        return [
            term for term in terms if abs(Values(term.expression, T)(t)) > size * _TRUNCATION / 16
        ] or terms

    def _find_power(self, usual: int) -> None:
        """Seek a power of T over which the value varies slowly enough for a table in ln T."""
        grid = [*(k for k in self._grid if usual <= k < self.start - 2), min(self.start, self._last)]
        slopes = {(j, k): self._slope(j, k) for j, k in [*pairwise(grid), *((k - 1, k) for k in grid)]}
        for denominator in (1, 2, 1024) if len(grid) > 3 else ():
            power = Rational(round(slopes[grid[-2], grid[-1]] * denominator), denominator)
            # The table magnifies the rounding of ln T by (slope - power) ln T.
            steep = (k for (_, k), s in slopes.items() if abs(s - power) * k * log(2) > 3 * max(1, abs(s)))
            if (start := max(steep, default=grid[0])) < min(grid[-3], _MOST_TABLE_BINADES) and abs(
                power
            ) < 40:
                self._power, self.start = power, max(start, 4)
                return

    def _over_power(self, logarithm: Any) -> Ball:
        t = (self._side * arb(logarithm)).exp().mid()
        return self._values(t) / t ** (arb(self._power.p) / self._power.q)

    def _logarithmic(self) -> Route:
        """One table, with a margin at each end, since the logarithm is rounded."""
        for kind in (COARSE, *KINDS[::2]):
            with suppress(NotSmooth):
                segments = cover(self._over_power, self.start * 0.69, (self._beyond + 1) * log(2), [kind])
                if len(segments) == 1:
                    route = table_route(segments[0], LOG)
                    steps = [Assign(LOG, self._side * sp.log(T)), *route.steps]
                    steps += scaled(VALUE, route.value, self._power)
                    return Route(
                        inf, "A power times a table in the logarithm.", tuple(steps), VALUE, route.table
                    )
        raise NotSmooth(None)

    def _outermost(self) -> Route:
        if self._terms:
            return Route(inf, "The series.", tuple(series_steps(self._terms, self._side)), VALUE)
        return Route(inf, "Constant to the last digit.", (), double(self._constant))


def singular_point(function: BallFunction, low: float, high: float) -> Ball:
    """Where between `low` and `high` the logarithm of |function| is least smooth: a pole, kink or zero."""
    left, step = arb(low), arb(high - low) / 16
    while step > left * 2.0**-72:
        points = [(left + k * step).mid() for k in range(17)]
        values = [function(t) for t in points]
        if missing := [t for t, value in zip(points, values, strict=True) if not value.is_finite()]:
            if len(missing) > 1:
                raise NotReal(missing[1])
            return missing[0]
        differences = [arb(-1e4) if value.is_zero() else abs(value).log() for value in values]
        for _ in range(4):
            differences = [b - a for a, b in pairwise(differences)]
        k = max(range(13), key=lambda k: abs(differences[k]).mid())
        left, step = points[k], step / 4
    return left
