"""A formula in one variable as zones.

The domain is cut at breaks: its ends, zero, and each pole, kink, multiple zero or narrow bump. A branch runs
from a break halfway to the next, and measures its argument from that break.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from functools import cache
from itertools import pairwise
from math import frexp, inf, isfinite, isnan, ldexp, nan, nextafter, ulp
from sys import float_info
from typing import Any, NamedTuple

import sympy as sp
from flint import arb, ctx
from sympy import Add, Expr, Mul, Rational, S, Symbol

from ...notation import FUNCTIONS
from ..kernels import Assign, Kernel, Lookup, Pieces, Zone, double
from ..kernels.targets import numba
from .balls import PRECISION, Ball, Values
from .bumps import is_missed, places
from .choices import case_at, switches
from .ends import End, NotReal, Route, singular_point, table_routes
from .series import OSCILLATING, T, phases
from .tables import NotSmooth

MOST_BREAKS = 24


class Fit(NamedTuple):
    """The zones, in rising order, their tables, and the breaks."""

    zones: tuple[Zone, ...]
    tables: dict[Symbol, Pieces]
    breaks: tuple[Expr, ...]

    def function(self, x: Symbol) -> Callable[[float], float]:
        """The zones as a function of one double."""
        at = numba.load(numba.module(Kernel("fitted", "", (x,), (), None, self.tables, self.zones)), "fitted")
        return lambda point: at([point])[0]


class _NewBreak(Exception):
    def __init__(self, point: Any) -> None:
        self.point = point


def nearest(number: Any) -> float:
    """The double nearest an exact number."""
    return float(number) if number.is_infinite else float(Values(number)(accuracy=120))


def fit(formula: Expr, x: Symbol, intervals: Sequence[Any]) -> Fit:
    """Zones that cover these disjoint, rising `sympy.Interval`s. Between them the value is not defined."""
    if list(phases(formula)) and (square := _as_square(formula, x, intervals)):
        return square
    breaks, branch = {S.Zero, *_kinks(formula, x), *switches(formula, x)}, cache(_Branch)
    spans = [(nearest(span.start), nearest(span.end)) for span in intervals]
    with ctx.workprec(PRECISION):
        candidates, exact = places(formula, x, spans), Values(formula, x)
        steep = [place.centre for place in candidates if place.is_steep]
        # The many extrema of an oscillation become breaks only if the fit misses them.
        if len(steep) <= MOST_BREAKS // 2 or not list(phases(formula)):
            breaks |= {_exact(centre, abs(centre), formula) for centre in steep}
        most = len(breaks) + MOST_BREAKS
        while len(breaks) < most:
            try:
                found = _between(breaks, formula, x, intervals, branch)
                if not candidates:
                    return found
                fitted = found.function(x)
                missed = [place for place in candidates if is_missed(place.centre, fitted, exact, spans)]
                if not missed:
                    return found
                points = [_exact(place.centre, abs(place.centre), formula) for place in missed]
                if any(place.has_more for place in missed):
                    breaks |= set(points)
                    break
            except _NewBreak as new:
                points = [] if new.point is None else [new.point]
            known = set(map(nearest, breaks))
            if not (points := [point for point in points if nearest(point) not in known]):
                break
            breaks |= set(points)
    shown = ", ".join(f"{point:.6g}" for point in sorted(map(nearest, breaks - {0}), key=abs)[:3])
    where = f" (near {x} = {shown}, ...)" if shown else ""
    raise ValueError(
        f"the formula has more than {MOST_BREAKS} poles, kinks, multiple zeros or narrow bumps{where}, or "
        f"varies too quickly for a table toward an end; narrow the domain of {x}"
    )


def _as_square(formula: Any, x: Symbol, intervals: Sequence[Any]) -> Fit | None:
    """The square of a wave, from the fit of the wave, whose zeros are simple and so need no breaks."""
    constant, varying = formula.as_independent(x, as_Add=False)
    powers: list[Any] = [factor.as_base_exp() for factor in Mul.make_args(varying)]
    if not (constant.is_nonzero and all(n.is_Integer and n.is_even for _, n in powers)):
        return None
    root = fit(sp.sqrt(abs(constant)) * Mul(*(base ** (n // 2) for base, n in powers)), x, intervals)
    if any(zone.value is S.NaN and isfinite(zone.low) for zone in root.zones):
        return None  # the square may have a limit at a pole or jump where the wave has none
    return root._replace(zones=tuple(_squared(zone, sp.sign(constant)) for zone in root.zones))


def _squared(zone: Zone, sign: Any) -> Zone:
    if zone.steps:
        return zone._replace(value=sign * zone.value**2)
    value = float(zone.value)
    return zone if isnan(value) else zone._replace(value=double(int(sign) * value * value))


def _between(breaks: set[Any], formula: Expr, x: Symbol, intervals: Sequence[Any], branch: Any) -> Fit:
    parts = [part for span in intervals for part in _zones(formula, x, span, breaks, branch)]
    tables = {s.table: t for zone, t in parts for s in zone.steps if t and isinstance(s, Lookup)}
    ends = {end for span in intervals for end in span.args[:2]}
    kept = {point for point in breaks if any(span.contains(point) for span in intervals)}
    return Fit(_joined([zone for zone, _ in parts]), tables, tuple(sorted(kept | ends, key=nearest)))


def _joined(zones: list[Zone]) -> tuple[Zone, ...]:
    """Neighbours with one constant value become one zone."""
    joined = zones[:1]
    for zone in zones[1:]:
        last = joined[-1]
        if (
            not (zone.steps or last.steps)
            and zone.value == last.value
            and nextafter(last.high, inf) == zone.low
        ):
            joined[-1] = (last if last.low < last.high else zone)._replace(low=last.low, high=zone.high)
        else:
            joined.append(zone)
    return tuple(joined)


def _zones(formula: Expr, x: Symbol, span: Any, breaks: set[Any], branch: Any) -> Iterator[Any]:
    inner = {nearest(point): point for point in sorted(breaks, key=str)}
    inner = [point for at, point in sorted(inner.items()) if nearest(span.start) < at < nearest(span.end)]
    before = None
    for left, right in pairwise([span.start, *inner, span.end]):
        middle = nearest(left) / 2 + nearest(right) / 2
        inside = nextafter(nearest(left), inf) if left.is_finite else nextafter(nearest(right), -inf)
        case = case_at(formula, x, inside)
        rising = branch(case, x, left, 1, middle) if left.is_finite else None
        falling = (
            branch(case, x, right, -1, nextafter(middle, inf) if isfinite(middle) else -inf)
            if right.is_finite
            else None
        )
        if rising is None:
            yield _point(-inf, falling.far.limit())  # pyright: ignore
        elif before or not span.left_open:
            yield _at_break(formula, x, left, [before, rising] if before else [rising])
        yield from (part for side in (rising, falling) if side for part in side.zones)
        before = falling
    if before is None:
        yield _point(inf, rising.far.limit())  # pyright: ignore
    elif not span.right_open:
        yield _at_break(formula, x, span.end, [before])


def _point(at: float, value: float) -> tuple[Zone, None]:
    return Zone(
        at, at, "The value, or the limit, at one point.", (), S.NaN if isnan(value) else double(value)
    ), None


def _at_break(formula: Expr, x: Symbol, point: Expr, sides: list["_Branch"]) -> tuple[Zone, None]:
    """The double nearest an end of the domain stands for that end."""
    at = Rational(nearest(point)) if len(sides) > 1 else point
    value = Values(formula, where={x: at})(most_precision=2048)
    limits = {float(value)} if value.is_finite() else {side.near.limit() for side in sides}
    return _point(nearest(point), limits.pop() if len(limits) == 1 else nan)


class _Branch:
    """The zones where x = origin + direction T, as far as x = `stop`. Toward infinity, x = direction T."""

    def __init__(self, formula: Expr, x: Symbol, origin: Expr, direction: int, stop: float) -> None:
        self._x, self._direction = x, direction
        at, point = nearest(origin), origin + direction * T
        values, reach = Values(formula, T, where={x: point}), abs(stop - at)
        last = 1074 if origin == 0 else 3 - frexp(ulp(at))[1]
        first = min(0 if reach > 1 else 2 - frexp(reach)[1], last - 4)
        stop, beyond = direction * stop, []
        with self._explained(point):
            self.near = End(formula, x, point, -1, first, last)
            routes, low = self.near.routes(), ldexp(1, -self.near.start)
        if not isfinite(reach):
            with self._explained(direction * T):
                self.far = End(formula, x, direction * T, 1, max(0, frexp(1.1 * abs(at) + low)[1]), 1024)
                stop = ldexp(1, self.far.start)
                reach = stop - abs(at)
                beyond = list(self._placed(self.far.routes(), S.Zero, stop, float_info.max))
        with self._explained(point):
            try:
                routes += table_routes(values, low, reach * (1 + 1e-15))
            except NotSmooth as error:
                near = error.near and singular_point(values, error.near * 0.97, error.near * 1.11)
                raise _NewBreak(near and _exact(Values(point, T)(near), near, formula)) from None
        self.zones = [*self._placed(routes, origin, direction * at, stop), *beyond][::direction]

    @contextmanager
    def _explained(self, point: Expr) -> Iterator[None]:
        try:
            yield
        except NotSmooth:
            raise _NewBreak(None) from None
        except NotReal as error:
            at = float(Values(point, T)(error.distance))
            raise ValueError(
                f"the formula is not a real number at {self._x} = {at:.6g}, "
                "or loses more than 4,000 digits there; narrow the domain"
            ) from None

    def _placed(self, routes: list[Route], origin: Expr, after: float, stop: float) -> Iterator[Any]:
        """The zone and table of each route, where direction * x runs from just `after` to `stop`."""
        sign = self._direction
        high = nearest(sign * origin)
        low, distance = nearest(sign * origin - Rational(high)), sign * self._x
        for part in (high, low):
            distance = Add(distance, double(-part), evaluate=False) if part else distance
        for route in routes:
            end = min(_last_within(route.high, high, low), stop) if route is not routes[-1] else stop
            steps = (Assign(T, distance), *route.steps) if route.steps else ()
            if after < end:
                first, last = sorted((sign * nextafter(after, inf), sign * end))
                yield Zone(first, last, route.about, steps, route.value), route.table
                after = end


def _last_within(distance: float, high: float, low: float) -> float:
    """The last x for which (x - high) - low, in doubles, is at most `distance`."""
    inside, outside = high, min(high + 2 * distance + 2 * ulp(high), float_info.max)
    while (middle := inside / 2 + outside / 2) not in (inside, outside):
        inside, outside = (middle, outside) if (middle - high) - low <= distance else (inside, middle)
    return inside


def _exact(point: Ball, distance: Ball, formula: Expr) -> Expr:
    """The simple number that `point` stands for, if there is one."""
    for unit in (S.One, S.Pi) if formula.has(*OSCILLATING) else (S.One,):
        mantissa, exponent = (point / Values(unit)()).mid().man_exp()
        ratio = int(mantissa) * Fraction(2) ** int(exponent)
        for simple in (ratio.limit_denominator(10**7), Fraction(float(ratio))):
            if abs(simple - ratio) < float(distance) * 2.0**-64:
                return Rational(simple.numerator, simple.denominator) * unit
    mantissa, exponent = arb(point).mid().man_exp()
    return int(mantissa) * S(2) ** int(exponent)


def _kinks(formula: Any, x: Symbol) -> Iterator[Expr]:
    """The breaks of piecewise functions of linear arguments. Some, as of a delta, show at no other point."""
    for node in formula.atoms(sp.Function, sp.Max, sp.Min):
        if (row := FUNCTIONS.get(type(node))) and row.is_piecewise:
            gap: Any = node.args[0] - (node.args[1] if len(node.args) > 1 else 0)
            if gap.is_polynomial(x) and gap.as_poly(x).degree() == 1:
                yield -gap.subs(x, 0) / gap.diff(x).subs(x, 0)
