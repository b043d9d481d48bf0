"""Bumps, steps and poles so narrow that they could lie between the nodes of a table.

A function makes one only where its argument passes quickly through a stretch in which the function changes.
That happens at a zero or a stationary point of a sum or a call inside the argument.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import combinations
from sys import float_info
from typing import Any, NamedTuple

import sympy as sp
from flint import arb
from sympy import Add, Expr, Symbol

from .balls import Ball, Values
from .choices import Choice
from .zeros import MOST_ZEROS, Cell, cells, enclosures, zeros_and_stationary_points

Test = Callable[[Ball], bool]

_SATURATING = (sp.exp, sp.sinh, sp.cosh, sp.tanh, sp.coth, sp.sech, sp.csch, sp.erf, sp.erfc)
_WITH_POLES = (sp.gamma, sp.loggamma, sp.polygamma)
# A bump is below rounding at the nodes once its exponent moves by 40 over half their spacing.
_REACH, _STEEP = 1 / 32, 20
_OFFSETS = [0, *(side * 2.0**-k for k in range(6, 52, 4) for side in (-1, 1))]
_TOLERANCE = 1e-15


class Place(NamedTuple):
    """Where a narrow feature may be.

    Attributes:
        is_steep: Whether an exponent is known to make one there.
        has_more: Whether there are more such places than were sought.
    """

    centre: Ball
    is_steep: bool
    has_more: bool


def places(formula: Any, x: Symbol, spans: Sequence[Cell]) -> list[Place]:
    """Those in these spans of x."""
    found: dict[float, Place] = {}
    grid = cells(spans)
    for argument, is_harmless in sorted(set(_arguments(formula, x, grid)), key=str):
        for place in _places(argument, is_harmless, x, grid):
            if place.is_steep or float(place.centre) not in found:
                found[float(place.centre)] = place
    return list(found.values())


def _places(argument: Any, is_harmless: Test | None, x: Symbol, grid: list[Cell]) -> Iterator[Place]:
    values, enclosure = Values(argument, x), enclosures(argument, x)

    @cache
    def matters(cell: Cell) -> bool:
        return not (is_harmless and enclosure and is_harmless(enclosure(cell)))

    for part in sp.ordered(p for p in argument.atoms(Add, sp.Function) if p.has(x) and p.func is not sp.exp):
        centres = zeros_and_stationary_points(part, x, grid, matters)
        for centre in centres:
            changes = (abs(values(centre * (1 + step)) - values(centre)) for step in (-_REACH, _REACH))
            is_steep = is_harmless is _is_flat_or_saturated and any(change > _STEEP for change in changes)
            yield Place(centre, is_steep, len(centres) >= MOST_ZEROS)


def is_missed(centre: Ball, fitted: Callable[[float], float], exact: Values, spans: Sequence[Cell]) -> bool:
    """Whether the fitted function is wrong at some distance from `centre`, of any scale."""
    for x in (float(centre) * (1 + offset) for offset in _OFFSETS):
        if any(low < x < high for low, high in spans) and (true := exact(x)).is_finite():
            error = abs(true - (got := fitted(x))) - _TOLERANCE * (abs(true) + float_info.min)
            shifted = (exact(arb(x) * (1 + arb(side * _TOLERANCE))) for side in (-1, 1))
            if got != float(true) and not error <= 0 and all(error > abs(y - true) for y in shifted):
                return True
    return False


def _arguments(formula: Any, x: Symbol, grid: list[Cell]) -> Iterator[tuple[Any, Test | None]]:
    """Each argument that matters, and any test of its enclosure on a cell that shows it to be harmless."""
    for node in (node for node in formula.atoms(sp.Pow, sp.Function, sp.Max, sp.Min) if node.has(x)):
        parts: Any = node.args
        u = parts[-1]
        if isinstance(node, _SATURATING) or (node.is_Pow and u.has(x)):
            yield u * sp.log(parts[0]) if node.is_Pow and parts[0].is_positive else u, _is_flat_or_saturated
        if isinstance(node, sp.log) or (node.is_Pow and not (u.is_Integer and u > 0)):
            yield node.args[0], _is_clear_of_zero
        elif isinstance(node, sp.Max | sp.Min):
            yield from ((a - b, _is_clear_of_zero) for a, b in combinations(parts, 2))
        elif not isinstance(node, (*_SATURATING, sp.Pow, Choice)):
            yield from ((part, None) for part in node.args)
        if isinstance(node, sp.tan | sp.cot):
            yield (sp.cos if isinstance(node, sp.tan) else sp.sin)(u), _is_clear_of_zero
        elif isinstance(node, _WITH_POLES) and not _is_positive(u, x, grid):
            yield sp.sin(sp.pi * u), _is_clear_of_zero


def _is_flat_or_saturated(exponent: Ball) -> bool:
    return exponent.is_finite() and (exponent.rad() < 2 or abs(exponent) > 1500)


def _is_clear_of_zero(value: Ball) -> bool:
    return value.is_finite() and 3 * value.rad() < abs(value.mid())


def _is_positive(u: Expr, x: Symbol, grid: list[Cell]) -> bool:
    values = Values(u, x)
    return not any(values(low, accuracy=2) < 0 for low, _ in grid)
