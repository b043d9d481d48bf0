"""The cumulants of U to double precision, at a cost that does not depend on D.

Throughout, x = nu - D + 1 is the distance to the pole, a = nu - D - 1/2, b = nu - 1/2, u = 1/a and
v = 1/b.
"""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import ceil, factorial

import numpy as np

from .elementwise import Values, horner, in_blocks, largest, log1p, piecewise, power, smallest
from .field import BETA, checked_field
from .whole import whole


class Cumulant:
    """The derived tables of the n-th cumulant, which `generated.uniform_coefficients` describes."""

    def __init__(
        self,
        field: str,
        n: int,
        corrections: Sequence[float],
        reach: Sequence[int],
        centred: Sequence[Sequence[float]],
        atanh: Sequence[float],
        atanh_reach: Sequence[float],
        stirling: Sequence[float],
        stirling_reach: Sequence[float],
        bits: int,
    ) -> None:
        self.n, self.corrections, self.centred, self.bits = n, corrections, centred, bits
        self.is_complex = field == "complex"
        self.atanh, self.atanh_reach = atanh, atanh_reach
        self.stirling, self.stirling_reach = stirling, stirling_reach
        self.residue = 2.0**n * factorial(n - 1)
        self.threshold = reach[-1] + 1.5  # the least x at which the expansion applies
        self.negated_reach = [-a for a in reach[:-1]]


Cumulants = Mapping[tuple[str, int], Cumulant]
"""The tables by field and index."""


def table_of(cumulants: Cumulants, field: str, n: int) -> Cumulant:
    """The table that a caller asks for."""
    return cumulants[checked_field(field), whole("n", n, 1, len(cumulants) // len(BETA))]


def kappa(table: Cumulant, D: Values, nu: Values) -> Values:
    """The cumulant, at points inside the domain."""
    x = nu - (D - 1)
    value = piecewise(_near_the_pole, table.threshold, _expansion, table, D, x)
    if not table.is_complex:
        return value
    # The complex U is the mean of two real ones, with nu and nu + 1, less a constant (duplication formula).
    value = value + piecewise(_near_the_pole, table.threshold, _expansion, table, D, x + 1)
    return (value - D * log1p(1 / (nu + 1e-300)) if table.n == 1 else value) / 2**table.n


def integral(n: int, width: Values, u: Values, v: Values) -> Values:
    """2^(n-1) (n-2)! times the integral of s^(1-n) from 1/u to 1/v = 1/u + width, for n >= 2."""
    if n == 2:
        return 2 * log1p(width * u)
    # u^p - v^p as (u - v) times a sum of positive terms. The factor goes in first, to put off underflow.
    total = term = 2.0 ** (n - 1) * factorial(n - 3) * width * u * v
    for _ in range(n - 3):
        term = term * v
        total = total * u + term
    return total


def corrections(table: Cumulant, a: Values, u: Values, v: Values) -> Values:
    """The terms after the elementary part. They are so small that subtracting them loses nothing."""
    n, series = table.n, table.corrections[: bisect_left(table.negated_reach, -smallest(a))]
    if not series:
        return 0.0
    total = horner(series, u * u) * power(u, n)
    total -= horner(series, v * v) * power(v, n)
    return total


def _expansion(table: Cumulant, D: Values, x: Values) -> Values:
    if D.__class__ is not float or not D < 1e12:
        return _from_the_ends(table, D, x)
    if D <= 2 and table.n == 1:  # two digammas are one of twice the argument
        return _stirling(table, 1 / x) if D == 1 else 2 * _stirling(table, 0.5 / (x + 1)) + 2 / x
    return piecewise(_from_the_ends, _centred_plan(table, D)[0], _from_the_centre, table, D, x)


def _stirling(table: Cumulant, w: Values) -> Values:
    """ln(z) - digamma(z) at z = 1/(2 w), which is kappa_1 at D = 1 and nu = 1/w. It needs no logarithm."""
    total = horner(table.stirling[: bisect_left(table.stirling_reach, largest(w)) + 1], w * w)
    total *= w
    total += 1
    total *= w
    return total


@in_blocks
def _from_the_ends(table: Cumulant, D: Values, x: Values) -> Values:
    """The expansion as it stands, in a^-p - b^-p."""
    n, a = table.n, x - 1.5
    b = a + D
    u, v = 1 / a, 1 / b
    if n > 1:
        total = integral(n, D, u, v)
    else:
        # D ln(nu/b) + D - a ln(b/a). With ln(b/a) = 2 atanh(t), the second part needs no subtraction.
        t = 0.5 * D / (a + 0.5 * D)
        excess = piecewise(_atanh_excess, table.atanh_reach[-1], _atanh_excess_by_logarithm, table, D / a, t)
        total = t - (1 - t) * excess
        total += _small_logarithm(table, b, 0.5)
        total *= D
    total += corrections(table, a, u, v)
    return total


@in_blocks
def _from_the_centre(table: Cumulant, D: float, x: Values) -> Values:
    """The same series about c = (a + b)/2. For one D it is a single polynomial in 1/c^2, and no logarithm."""
    _, negated_reach, series = _centred_plan(table, D)
    n, c = table.n, x + (D - 3) / 2
    w = 1 / c
    total = horner(series[: bisect_left(negated_reach, -smallest(x)) + 1], w * w)
    if n == 1:
        total += D * _small_logarithm(table, c, (D + 1) / 2)
        return total
    # In two halves, so that nothing underflows before the result does.
    total *= power(w, n // 2)
    return total * power(w, (n - 1) // 2) if n > 2 else total


@lru_cache(maxsize=1024)
def _centred_plan(table: Cumulant, D: float) -> tuple[float, list[float], list[float]]:
    """The least x at which that polynomial serves; minus the least x for 1, 2, ... terms; the terms."""
    n, series, reach = table.n, [], []
    for k, row in enumerate(table.centred):
        scale = 2 ** (n - 1) * factorial(n - 2 + 2 * k) * D if n + k > 1 else 0.0
        series.append(scale * horner(row, D * D))
        if k:
            bound = scale * horner([abs(c) for c in row], D * D) * 2.0**table.bits
            reach.append(1.5 + (bound / (series[0] or D * D / 2)) ** (1 / (2 * k - (n == 1))))
    return reach[-1], [-x for x in reach[:-1]], series


def _small_logarithm(table: Cumulant, base: Values, step: float) -> Values:
    """ln(1 + step/base) for a ratio below 1/2. For an array, twice an atanh is several times faster."""
    if base.__class__ is float:
        return log1p(step / base)
    s = step / 2 / (base + step / 2)
    total = _atanh_excess(table, None, s)
    total *= s
    total += s
    total *= 2
    return total


def _atanh_excess(table: Cumulant, _: Values, t: Values) -> Values:
    """atanh(t)/t - 1."""
    square = t * t
    total = horner(table.atanh[: bisect_left(table.atanh_reach, largest(t)) + 1], square)
    total *= square
    return total


def _atanh_excess_by_logarithm(_: Cumulant, D_over_a: Values, t: Values) -> Values:
    return log1p(D_over_a) / (2 * t) - 1


@in_blocks
def _near_the_pole(table: Cumulant, D: Values, x: Values) -> Values:
    """Shift each polygamma past the threshold by its recurrence, which leaves a term at each x + i."""
    n, shift = table.n, 2 * ceil((table.threshold - smallest(x)) / 2)
    terms, parts = (_cached_steps if D.__class__ is float else _steps)(D, shift)
    total = 0.0
    for i, count in terms:
        total += count / (x + i) if n == 1 else count * power(1 / (x + i), n)
    total *= table.residue
    for count, size in parts:
        part = _expansion(table, size, x + shift)
        if n == 1:  # Each part's logarithm is of its own nu. The 1e-300 only keeps the ratio finite.
            part -= size * log1p((shift + size - D) / (x + (D - 1) + 1e-300))
        total += count * part
    return total


def _steps(D: Values, shift: int) -> tuple[list[tuple[int, Values]], list[tuple[Values, Values]]]:
    """Each i with the number of terms at x + i, and then how many cumulants of each dimension are left."""
    least = min if D.__class__ is float else np.minimum
    terms = [
        (2 * k - 2 + parity, least(polygammas, k))
        for parity, polygammas in enumerate((D - D // 2, D // 2))
        for k in range(shift // 2 if largest(polygammas) else 0, 0, -1)
    ]
    # The shifted polygammas land in pairs, with perhaps one over; the others did not move.
    moved = least(D, float(shift))
    parts = ((moved // 2, 2.0), (moved % 2, 1.0), (1.0, D - moved))
    return terms, [(count, size) for count, size in parts if largest(count * size) > 0]


_cached_steps = lru_cache(maxsize=1024)(_steps)
