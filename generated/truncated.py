# Written by `entroseries emit`. Do not edit: the next run replaces this file.
"""The series in 1/nu, cut at an order.

Each is summed in powers of D/nu and 1/D, so that no power of D overflows.
"""

from collections.abc import Callable
from functools import cache
from math import floor
from typing import Any

from . import ORDER
from .arguments import evaluate, truncation
from .elementwise import Values, horner, power
from .series_coefficients import TABLES


def series(name: str, n: int | None, D: Any, nu: Any, order: Any) -> Values:
    """Every term of a quantity through nu^-order."""
    return evaluate(_sum, (name, n, truncation(order, ORDER)), D, nu)


def block_series(combine: Callable[[Callable[[int], int]], int], D: int, nu: Any, order: Any) -> Values:
    """Half of combine(kappa_1), where kappa_1(size) stands for each coefficient of that series in turn.

    Sizes are whole, so the coefficients are combined exactly, and lopsided blocks lose nothing.
    """
    coefficients = [0.0]
    for k, (q, c) in enumerate(TABLES["cumulant", 1].rows[: truncation(order, ORDER)], start=1):
        numerator = combine(lambda size, k=k, c=c: sum(a * size ** (k + 1 - j) for j, a in enumerate(c)))
        coefficients.append(numerator / (2 * q * D**k))
    return evaluate(lambda _, D, nu: horner(coefficients, D / nu) + 0 * (D / nu), None, D, nu)


def _sum(which: tuple[str, int | None, int], D: Values, nu: Values) -> Values:
    table, rows, ratio = TABLES[which[:2]], _rows(*which), D / nu
    if not rows:
        return 0 * ratio
    total = horner([horner(row, 1 / D) for row in rows], ratio)
    total *= table.scale * D ** (table.degree - table.power)
    whole, half = divmod(table.power, 1)
    return total * (power(ratio, int(whole)) if whole else 1 + 0 * ratio) * (ratio**half if half else 1)


@cache
def _rows(name: str, n: int | None, order: int) -> list[list[float]]:
    table = TABLES[name, n]
    return [[a / q for a in c] for q, c in table.rows[: max(0, floor(order - table.power) + 1)]]
