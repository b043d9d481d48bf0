"""A function of one variable: its kernel, and the points at which the printed code is checked."""

import random
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from math import inf, isfinite, nextafter, pi
from sys import float_info
from typing import Any

import sympy as sp

from ..derive.fitting.program import derivative
from ..derive.fitting.series import OSCILLATING
from ..derive.fitting.zones import Fit, fit, nearest
from ..derive.kernels import Kernel, Lookup
from ..notation import plain
from .check import Measurement, check_limit, measure
from .problem import Problem
from .referee import Referee

TOLERANCE, GRADIENT_TOLERANCE = 1e-15, 1e-10
_MOST_PIECES_CHECKED = 1_700


class OneVariable:
    """Builds the zones once, and prints and checks them for any target."""

    def __init__(self, problem: Problem, name: str, summary: str) -> None:
        self._problem, [self._x] = problem, problem.arguments
        for power in (p for p in problem.formula.atoms(sp.Pow) if p.base.is_negative and not p.is_number):
            raise ValueError(
                f"{plain(power)} alternates, which no table follows; take even and odd {self._x} apart"
            )
        self.referee = Referee(problem.formula, problem.arguments)
        self._fit = fit(problem.formula, self._x, problem.intervals)
        steps, (zones, tables, _) = problem.requirements, self._fit
        self.kernel = Kernel(name, summary, problem.arguments, steps, None, tables, zones)

    def checked(self, target: Any) -> tuple[str, Measurement]:
        """The code for a target, and its errors."""
        kernel, names = self.kernel, [self._x.name]
        differentiates = hasattr(target, "load_gradient") and not self._problem.domain.whole
        if differentiates:
            zones, tables, _ = slopes = fit(
                slope := derivative(self._problem.formula, self._x), self._x, self._problem.intervals
            )
            kernel = replace(kernel, derivative=replace(kernel, tables=tables, zones=zones))
        source = target.module(kernel)
        # What the processor or the compiler turns into zero cannot be checked.
        least = float_info.min * 2**60 if getattr(target, "FLUSHES_SUBNORMALS", False) else 0
        points, limits = self._points(self._fit, least), list(self._limits())
        values = list(target.load(source, kernel.name)([*points, *(at for at, _ in limits)]))
        measurement = measure(self.referee, names, [(x,) for x in points], values[: len(points)], TOLERANCE)
        for (at, side), got in zip(limits, values[len(points) :], strict=True):
            check_limit(self.referee, names, (at,), [side], float(got), TOLERANCE)
        if hasattr(target, "load_scalar"):
            scalars = target.load_scalar(source, kernel.name)(points)
            others = {(x,): y for x, y, checked in zip(points, scalars, values, strict=False) if y != checked}
            measure(self.referee, names, list(others), others.values(), TOLERANCE)
        if differentiates:
            points = self._points(slopes, least)[::4]  # pyright: ignore[reportPossiblyUnboundVariable]
            values = target.load_gradient(source, kernel.name)(points)
            referee = Referee(slope, [self._x])  # pyright: ignore[reportPossiblyUnboundVariable]
            measure(referee, names, [(x,) for x in points], values, GRADIENT_TOLERANCE)
        return source, measurement

    def _limits(self) -> Iterator[tuple[float, int]]:
        """Each point at which the formula itself has no value, with the side of the domain."""
        for zone in (zone for zone in self._fit.zones if zone.low == zone.high):
            is_double = isfinite(zone.low) and sp.Rational(zone.low) in self._fit.breaks
            if abs(zone.low) == inf:
                yield zone.low, -1 if zone.low > 0 else 1
            elif is_double and not self.referee.is_defined([zone.low]):
                yield zone.low, -1 if any(nearest(s.end) == zone.low for s in self._problem.intervals) else 1

    def _points(self, fitted: Fit, least: float) -> list[float]:
        """Ends of zones, breaks, zeros, a random point of each piece, and random points at every scale."""
        draw, points = random.Random(0), set()
        at = fitted.function(self._x)
        breaks = [nearest(point) for point in fitted.breaks if point.is_finite]
        share = min(1, _MOST_PIECES_CHECKED / (1 + sum(len(table.rows) for table in fitted.tables.values())))
        for zone in (zone for zone in fitted.zones if zone.low < zone.high or zone.steps):
            origin = min(breaks, key=lambda point: abs(zone.low / 2 + zone.high / 2 - point))
            near, far = sorted(
                min(abs(end - origin), float_info.max) or 5e-324 for end in (zone.low, zone.high)
            )
            rows = [row for s in zone.steps if isinstance(s, Lookup) for row in fitted.tables[s.table].rows]
            count = max(12, round(len(rows) * share)) if zone.steps else 3
            places = [(k + draw.random()) / count for k in range(count)]
            if not rows:  # a series is worst at the end that faces the table
                near, far = (near, far) if near * far > 1 else (far, near)
                places = [place**4 for place in places]
            distances = [near ** (1 - place) * far**place for place in places]
            inside = (origin + (d if zone.high > origin else -d) for d in distances)
            points |= {zone.low, zone.high, *(x for x in inside if zone.low <= x <= zone.high)}
        if self._problem.formula.has(*OSCILLATING):
            points |= {k * pi / 2 * (1 + 1e-7) for k in range(-64, 65) if k}
        spans = [(nearest(span.start), nearest(span.end)) for span in self._problem.intervals]
        within = (sorted(x for x in points if low < x < high) for low, high in spans)
        signs = (pair for xs in within for pair in zip(pairwise(xs), pairwise(map(at, xs)), strict=True))
        for (low, high), (first, _) in [pair for pair in signs if pair[1][0] * pair[1][1] < 0][:12]:
            while (middle := low / 2 + high / 2) not in (low, high):
                low, high = (middle, high) if at(middle) * first > 0 else (low, middle)
            points |= {nextafter(low, -inf), high * (1 + 1e-9)}
        if self._problem.domain.whole:
            points = {float(round(x)) for x in points} | set(map(float, range(-40, 41)))
        ordered = sorted(x for x in points if x not in breaks and any(low < x < high for low, high in spans))
        ordered += [x for x in breaks if self._has_value(x, fitted)]
        sizes = zip(ordered, map(at, ordered), strict=True)
        return [x for x, y in sizes if isfinite(x) and not (0 < abs(x) < least or 0 < abs(y) < least)]

    def _has_value(self, x: float, fitted: Fit) -> bool:
        """Whether x is exactly a break in the domain, at which the formula is defined."""
        is_in = any(zone.low == x == zone.high for zone in fitted.zones) and sp.Rational(x) in fitted.breaks
        is_whole = x % 1 == 0 or not self._problem.domain.whole
        return fitted is self._fit and is_in and is_whole and self.referee.is_defined([x])
