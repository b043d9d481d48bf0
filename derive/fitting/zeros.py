"""The zeros and stationary points of a function of one variable."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from math import sinh
from typing import Any

import sympy as sp
from flint import arb
from sympy import Symbol
from sympy.functions.elementary.hyperbolic import HyperbolicFunction
from sympy.functions.elementary.trigonometric import TrigonometricFunction

from .balls import PRECISION, Ball, Values
from .program import derivative

Cell = tuple[float, float]

MOST_ZEROS = 64
# 4% apart near 1, and a factor of 4 near 2^32.
_GRID = [2.0 ** sinh(k / 16) for k in range(-121, 122)]
_WIDEST, _MOST_SPLITS = 4, 300
_ELEMENTARY = (sp.exp, sp.log, sp.atan, sp.Abs, TrigonometricFunction, HyperbolicFunction)


def cells(spans: Sequence[Cell]) -> list[Cell]:
    """Cells that cover the spans, but for the doubles nearest 0 and infinity. Those near 1 come first."""
    found = [
        (max(min(cell), low), min(max(cell), high))
        for side in (1, -1)
        for cell in pairwise(side * x for x in _GRID)
        for low, high in spans
    ]
    return sorted((cell for cell in found if cell[0] < cell[1]), key=_distance_from_one)


def enclosures(expression: Any, x: Symbol) -> Callable[[Cell], Ball] | None:
    """For an elementary function, a ball that holds its values on a cell. Arb's others are wide and slow."""
    if not all(isinstance(call, _ELEMENTARY) for call in expression.atoms(sp.Function) if call.has(x)):
        return None
    values = Values(expression, x)
    return lambda cell: values.on(arb(cell[0]).union(cell[1])) if _is_narrow(cell) else arb.nan()


def zeros_and_stationary_points(
    expression: Any, x: Symbol, where: Sequence[Cell], matters: Callable[[Cell], bool]
) -> list[Ball]:
    """The stationary points and zeros in the cells that matter: of each kind, the `MOST_ZEROS` nearest 1."""
    slope = derivative(expression, x)
    if not slope.has(x):
        root = (
            -expression.xreplace({x: 0}) / slope if expression.is_polynomial(x) and slope != 0 else sp.S.NaN
        )
        at = Values(root)(accuracy=PRECISION - 30)
        return [at] if any(low <= at <= high for low, high in where) else []
    stationary = _zeros(slope, x, where, matters)
    # By Rolle's theorem these lie between zeros, however close.
    knots = ([low, *sorted(float(t) for t in stationary if low < t < high), high] for low, high in where)
    return stationary + _zeros(expression, x, [cell for row in knots for cell in pairwise(row)], matters)


def _zeros(expression: Any, x: Symbol, where: Sequence[Cell], matters: Callable[[Cell], bool]) -> list[Ball]:
    values = Values(expression, x)

    def sign(at: Any) -> int:
        value = values(at, most_precision=4 * PRECISION, accuracy=2)
        return (value > 0) - (value < 0)

    at_end = cache(sign)
    isolated = sorted(_isolated(expression, x, where, matters), key=_distance_from_one)
    brackets = [(a, b) for a, b in isolated if at_end(a) not in (0, at_end(b))]
    return [_bisected(sign, *map(arb, cell)) for cell in brackets[:MOST_ZEROS]]


def _isolated(
    function: Any, x: Symbol, where: Sequence[Cell], matters: Callable[[Cell], bool]
) -> Iterator[Cell]:
    """Cells that hold every zero. Each is split until the function or its slope keeps one sign on it.

    Cancellation defeats the enclosures, so the number of splits is limited.
    """
    values = enclosures(function, x)
    slopes = values and enclosures(derivative(function, x), x)
    waiting, splits = deque(filter(matters, where)), 0
    while waiting:
        low, high = cell = waiting.popleft()
        if values and values(cell) != 0:
            continue
        if not slopes or splits == _MOST_SPLITS or not _is_narrow(cell) or slopes(cell) != 0:
            yield cell
        else:
            splits, middle = splits + 1, low + 0.4937 * (high - low)  # off any simple number
            waiting += filter(matters, [(low, middle), (middle, high)])


def _distance_from_one(cell: Cell) -> float:
    return abs(cell[0]) + 1 / abs(cell[0])


def _is_narrow(cell: Cell) -> bool:
    return 1 / _WIDEST < cell[1] / cell[0] < _WIDEST


def _bisected(sign: Any, low: Ball, high: Ball) -> Ball:
    first = sign(low)
    while abs(high - low) > abs(high) * 2.0 ** (30 - PRECISION):
        middle = ((low * high).sqrt() * low.sgn()).mid()
        low, high = (middle, high) if sign(middle) == first else (low, middle)
    return high
