# Written by `entroseries emit`. Do not edit: the next run replaces this file.
"""The cumulants of U to double precision, at a cost that does not depend on D.

Throughout, x = nu - D + 1 is the distance to the pole, a = nu - D - 1/2, b = nu - 1/2, u = 1/a and
v = 1/b.
"""

from bisect import bisect_left
from math import ceil, factorial

from .elementwise import Values, horner, largest, log1p, minimum, piecewise, power, smallest
from .uniform_coefficients import ATANH, ATANH_REACH, CORRECTIONS, REACH

HIGHEST = len(CORRECTIONS)

SEAM = {n: reach[-1] + 1.5 for n, reach in REACH.items()}
"""The least x at which the expansion of kappa_n applies."""

_SHORTFALLS = {n: [-a for a in reach[:-1]] for n, reach in REACH.items()}


def kappa(n: int, D: Values, nu: Values) -> Values:
    """The n-th cumulant, at points inside the domain."""
    x = nu - (D - 1)
    return piecewise(x < SEAM[n], _near_the_pole, _expansion, n, D, x)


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


def corrections(n: int, a: Values, u: Values, v: Values) -> Values:
    """The terms after the elementary part. They are so small that subtracting them loses nothing."""
    series = CORRECTIONS[n][: bisect_left(_SHORTFALLS[n], -smallest(a))]
    if not series:
        return 0.0
    total = horner(series, u * u) * power(u, n)
    total -= horner(series, v * v) * power(v, n)
    return total


def _expansion(n: int, D: Values, x: Values) -> Values:
    a = x - 1.5
    b = a + D
    u, v = 1 / a, 1 / b
    total = integral(n, D, u, v) if n > 1 else _elementary_mean(D, a, b)
    total += corrections(n, a, u, v)
    return total


def _elementary_mean(D: Values, a: Values, b: Values) -> Values:
    """D ln(nu/b) + D - a ln(b/a). With ln(nu/b) = 2 atanh(s) and ln(b/a) = 2 atanh(t), nothing cancels."""
    s, t = 0.25 / (b + 0.25), 0.5 * D / (a + 0.5 * D)
    excess = piecewise(t > ATANH_REACH[-1], _excess_from_logarithm, _excess_from_series, t, D, a)
    total = _excess_from_series(s)
    total += 1
    total *= 2 * s
    total += t
    total -= (1 - t) * excess
    total *= D
    return total


def _excess_from_series(t: Values, *_: Values) -> Values:
    """atanh(t)/t - 1."""
    square = t * t
    return horner(ATANH[: bisect_left(ATANH_REACH, largest(t)) + 1], square) * square


def _excess_from_logarithm(t: Values, D: Values, a: Values) -> Values:
    return log1p(D / a) / (2 * t) - 1


def _near_the_pole(n: int, D: Values, x: Values) -> Values:
    """Shift each polygamma's argument past the seam by its recurrence, which leaves a term at each x + i."""
    shift = 2 * ceil((SEAM[n] - smallest(x)) / 2)
    odd = D // 2
    by_parity = (D - odd, odd)
    total = 0.0
    for i in reversed(range(shift)):
        total += minimum(by_parity[i % 2], i // 2 + 1) * power(2 / (x + i), n)
    total *= float(factorial(n - 1))
    # The shifted polygammas land in pairs, with perhaps one over; the others did not move.
    moved = minimum(D, shift)
    for count, size in ((moved // 2, 2.0), (moved % 2, 1.0), (1.0, D - moved)):
        if largest(count * size) > 0:
            part = _expansion(n, size, x + shift)
            if n == 1:  # Each part's logarithm is of its own nu. The 1e-300 only keeps the ratio finite.
                part -= size * log1p((shift + size - D) / (x + (D - 1) + 1e-300))
            total += count * part
    return total
