"""Sets of points given by inequalities. Each operation gives a set that holds all the points it should."""

from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, reduce
from itertools import product
from random import Random
from typing import Any, NamedTuple

import sympy as sp
from sympy import Rational, S

from .balls import constant, is_zero, midpoint, sign_at
from .forms import is_integral, multiplied_out, replaced
from .intervals import Interval
from .outcomes import NoBound

_STEPS = tuple(map(Rational, ("1/64", "1/5", "2/3", "5/4", "3", "11", "70")))
_SAMPLES = 10


class Positive(NamedTuple):
    """The statement that an expression is above zero, or if not `strict`, not below."""

    expression: Any
    strict: bool


class Bound(NamedTuple):
    """A lower or upper bound on a symbol."""

    value: Any
    strict: bool


def ordered(symbols: Any) -> list[Any]:
    """The symbols, in an order that is the same in every run."""
    return sorted(symbols, key=sp.default_sort_key)


@lru_cache(maxsize=1 << 12)
def linear(expression: Any, x: Any) -> tuple[Any, Any] | None:
    """The slope and the rest, if the expression is linear in x."""
    rest, varying = multiplied_out(expression).as_independent(x, as_Add=True)
    slopes = [term.as_independent(x, as_Add=False) for term in sp.Add.make_args(varying)]
    return (sp.Add(*(c for c, _ in slopes)), rest) if all(part == x for _, part in slopes) else None


def _sign(number: Any) -> int | None:
    with suppress(NoBound):
        return sign_at(number, {}) if number.is_number else None
    return None


@dataclass(frozen=True)
class Region:
    """The real points at which each condition is defined and true, and the symbols in `whole` are whole."""

    conditions: tuple[Positive, ...] = ()
    whole: frozenset[Any] = frozenset()

    def where(self, *conditions: tuple[Any, bool]) -> "Region":
        """The part in which these hold too."""
        return reduce(_restricted, conditions, self)

    def with_whole(self, x: Any, is_whole: bool = True) -> "Region":
        """The same conditions, with x whole or real."""
        return Region(self.conditions, self.whole | {x} if is_whole else self.whole - {x})

    def substituted(self, x: Any, value: Any) -> "Region":
        """The conditions with `value` in place of x."""
        conditions = ((replaced(expression, {x: value}), strict) for expression, strict in self.conditions)
        return Region((), self.whole - {x}).where(*conditions)

    @property
    def symbols(self) -> set[Any]:
        """Those that the conditions hold."""
        return {x for expression, _ in self.conditions for x in expression.free_symbols}

    def limits(self, x: Any, side: int) -> list[Bound]:
        """The lower (`side` 1) or upper (-1) bounds that the conditions linear in x give."""
        return _limits(self, x, side)

    def without(self, x: Any) -> "Region":
        """The projection along x, by Fourier-Motzkin elimination."""
        others = tuple(condition for condition in self.conditions if not condition.expression.has(x))
        pairs = product(self.limits(x, 1), self.limits(x, -1))
        return Region(others, self.whole - {x}).where(
            *((high.value - low.value, low.strict or high.strict) for low, high in pairs)
        )

    def onto(self, symbols: Any) -> "Region":
        """The projection on these symbols."""
        return _projected(self, frozenset(symbols))

    def interval(self, x: Any) -> Interval | None:
        """The values of x, or None if it has none."""
        region = self.onto({x})
        if region.is_empty or region.without(x).is_empty:
            return None
        low, high = (next(iter(region.limits(x, side)), Bound(-side * S.Infinity, True)) for side in (1, -1))
        return Interval(low.value, high.value, not low.strict, not high.strict)

    @property
    def is_empty(self) -> bool:
        """Whether a condition is plainly false."""
        return any((sign := _sign(e)) is not None and sign < strict for e, strict in self.conditions)

    def samples(self, symbols: Any) -> list[dict[Any, Any]]:
        """A few exact points. They only serve to abandon a claim that is false."""
        return _samples(self, frozenset(symbols))

    def holds(self, point: dict[Any, Any]) -> bool:
        """Whether the point is certainly inside."""
        with suppress(NoBound):
            return all(point[x].is_Integer for x in self.whole & point.keys()) and all(
                sign_at(expression, point) >= strict for expression, strict in self.conditions
            )
        return False


@lru_cache(maxsize=1 << 12)
def _restricted(region: Region, condition: tuple[Any, bool]) -> Region:
    expression, strict = _cleared(condition[0], region).as_content_primitive()[1], condition[1]
    if strict and is_integral(expression, region.whole):
        expression, strict = expression - 1, False
    if (sign := _sign(expression)) is not None and sign >= strict:
        return region
    return Region(tuple(dict.fromkeys([*region.conditions, Positive(expression, strict)])), region.whole)


@lru_cache(maxsize=1 << 12)
def _projected(region: Region, symbols: frozenset[Any]) -> Region:
    conditions = reduce(Region.without, ordered(region.symbols - symbols), region).conditions
    return Region(conditions, region.whole & symbols)


@lru_cache(maxsize=1 << 12)
def _limits(region: Region, x: Any, side: int) -> list[Bound]:
    fixed: Bound | None = None
    found = []
    for expression, strict in region.conditions:
        if expression.has(x) and (line := linear(expression, x)) and _slope_sign(region, line[0]) == side:
            limit = Bound(sp.expand_mul(-line[1] / line[0]), strict)
            if not limit.value.is_number:
                found.append(limit)
            elif (limit := _rounded(limit, side) if x in region.whole else limit) and (
                fixed is None or (_sign(side * (limit.value - fixed.value)) or 0, strict) > (0, False)
            ):
                fixed = limit if fixed is None or _sign(limit.value - fixed.value) is not None else fixed
    return found + [fixed] * (fixed is not None)  # pyright: ignore[reportReturnType]


def _cleared(expression: Any, region: Region) -> Any:
    """The expression multiplied out, and by each positive symbol that divides a term."""
    expression = sp.expand_mul(expression)
    for part in ordered(expression.atoms(sp.Pow)):
        if part.base.is_Symbol and part.exp == -1 and _slope_sign(region, part.base) == 1:
            expression = sp.expand_mul(expression * part.base)
    return expression


def _rounded(limit: Bound, side: int) -> Bound:
    """The closed whole bound on a whole symbol."""
    nearest = sp.floor(midpoint(constant(limit.value)) + S.Half)
    is_inside = sign_at(side * (nearest - limit.value), {}) >= limit.strict
    if not abs(constant(nearest - limit.value)) < 1 and not is_zero(nearest - limit.value):
        raise NoBound(f"the bound {limit.value} is too large")
    return Bound(nearest if is_inside else nearest + side, False)


def _slope_sign(region: Region, slope: Any) -> int | None:
    """The sign of a number times powers of symbols that have a positive numerical lower bound."""
    number, rest = (
        slope.as_independent(*slope.free_symbols, as_Add=False) if slope.free_symbols else (slope, S.One)
    )
    for factor in sp.Mul.make_args(rest) if rest != 1 else ():
        y = factor.args[0] if factor.is_Pow else factor
        alone = Region(tuple(c for c in region.conditions if c.expression.free_symbols == {y}), region.whole)
        if not any(
            (_sign(low.value), low.strict) in ((1, True), (1, False), (0, True)) for low in alone.limits(y, 1)
        ):
            return None
    return _sign(number)


@lru_cache(maxsize=1 << 10)
def _samples(region: Region, symbols: frozenset[Any]) -> list[dict[Any, Any]]:
    def is_linear(x: Any) -> bool:
        return all(linear(expression, x) for expression, _ in region.conditions if expression.has(x))

    stages, projected = [], region
    for x in sorted(ordered(symbols | region.symbols), key=lambda x: (not is_linear(x), x in region.whole)):
        stages.insert(0, (x, projected))
        projected = projected.without(x)
    random, points = Random(0), []
    for attempt in range(4 * _SAMPLES):
        point: dict[Any, Any] = {}
        with suppress(NoBound):
            for x, stage in stages:
                conditions = ((replaced(e, point), strict) for e, strict in stage.conditions if e.has(x))
                interval = Region((), region.whole).where(*conditions).interval(x)
                point[x] = _drawn(interval, x in region.whole, random, at_end=attempt == 0)
            if point not in points and region.holds(point):
                points.append(point)
        if len(points) >= (_SAMPLES if attempt < 2 * _SAMPLES else 1):
            break
    return points


def _drawn(interval: Interval | None, is_whole: bool, random: Random, at_end: bool) -> Any:
    if interval is None:
        raise NoBound
    low, high, has_low, has_high = interval
    if (ends := [low] * has_low + [high] * has_high) and (at_end or low == high or random.random() < 0.2):
        return random.choice(ends)
    step = random.choice(_STEPS)
    if low.is_finite and high.is_finite:
        value = low + (high - low) * step / (1 + step)
    else:
        value = (
            low + step if low.is_finite else high - step if high.is_finite else random.choice((step, -step))
        )
    return (
        sp.floor(value)
        if is_whole
        else value
        if value.is_Rational
        else midpoint(constant(value)).limit_denominator(10**6)
    )
