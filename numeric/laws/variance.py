"""The referee of the variance of multiinformation: its series of Jack polynomials, summed in mpmath.

Their parameter alpha is 2 for real data (zonal polynomials) and 1 for complex data (Schur functions).
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise, product
from typing import Any

from ..arguments import beta_of, whole, wishart_point
from ..precision import Context, Real, fraction, real

Partition = tuple[int, ...]

_LARGEST_PARTITION, _LARGEST_WITH_TWO_ROWS = 60, 250


def mutual_information_variance(
    ctx: Context, D1: Any, D2: Any, nu: Any, rho2: Any, field: str = "real"
) -> Real:
    """Var i(S) for two blocks whose squared canonical correlations are `rho2`. Those left out are 0."""
    D1, D2 = whole("D1", D1), whole("D2", D2)
    _, nu = wishart_point(D1 + D2, nu)
    values = rho2 if isinstance(rho2, Iterable) and not isinstance(rho2, str) else [rho2]
    nu, P = real(ctx, nu), [real(ctx, fraction("rho2", value)) for value in values]
    if len(P) > min(D1, D2) or not all(0 <= value < 1 for value in P):
        raise ValueError(f"rho2 must hold at most {min(D1, D2)} values, each in [0, 1); got {rho2!r}")
    alpha = 2 // beta_of(field)
    independent = ctx.fsum(
        ctx.psi(1, (nu - D1 - j) / alpha) - ctx.psi(1, (nu - j) / alpha) for j in range(D2)
    )
    return (independent + 2 * logdet_covariance(ctx, [value for value in P if value], nu, alpha)) / alpha**2


def logdet_covariance(ctx: Context, P: Sequence[Real], nu: Real, alpha: int) -> Real:
    """The mixed derivative at s = t = 0 of 2F1(-s, -t; nu/alpha; P), whose terms are all positive."""
    if len(P) < 2:
        return ctx.fsum(alpha * p / nu * ctx.hyp3f2(1, 1, 1, 2, nu / alpha + 1, p) for p in P)

    @cache
    def ratio(n: int, rows: int) -> Real:
        return ratio(n - 1, rows) * (rows + alpha * n) / (rows + alpha * (n - 1) + 1) if n else ctx.one

    @cache
    def jack(shape: Partition) -> Real:
        """The monic Jack polynomial of the first len(shape) values, by Macdonald's branching rule."""
        if len(shape) == 1:
            return P[0] ** shape[0]
        total = ctx.zero
        for inner in product(*(range(low, high + 1) for high, low in pairwise(shape))):
            term = jack(inner) * P[len(inner)] ** (sum(shape) - sum(inner))
            for j in range(len(inner)):
                for i in range(j + 1 if inner[j] > shape[j + 1] else 0):
                    term *= ratio(inner[i] - inner[j], j - i) * ratio(shape[i] - shape[j + 1], j - i)
                    term /= ratio(shape[i] - inner[j], j - i) * ratio(inner[i] - shape[j + 1], j - i)
            total += term
        return total

    def term(shape: Partition) -> Real:
        value = jack(shape + (0,) * (len(P) - len(shape)))
        for i, row in enumerate(shape):
            for j in range(row):
                content, leg = ctx.mpf(alpha * j - i) / alpha, sum(below > j for below in shape[i + 1 :])
                value *= (content**2 if i or j else 1) / ((nu / alpha + content) * (row - j + leg / alpha))
        return value

    total = ctx.zero
    largest = _LARGEST_WITH_TWO_ROWS if len(P) == 2 else _LARGEST_PARTITION
    for size in range(1, largest + 1):
        added = ctx.fsum(map(term, _hooks(size, len(P), alpha)))
        total += added
        if added < total * ctx.eps:
            return total
    raise ValueError(
        f"the series has not converged to its working precision, {ctx.dps} digits, with partitions "
        f"up to {largest} at nu={nu}; raise nu or lower rho2, or use entroseries.multiinformation_variance"
    )


def _hooks(size: int, rows: int, alpha: int) -> Iterator[Partition]:
    """The partitions whose row alpha + 1 is at most 1. Any other has a second cell of content 0."""
    yield (size,)
    for ones in range(min(rows, size) - 1):
        for second in range(1, ((size - ones) // 2 if alpha == 2 else 1) + 1):
            yield (size - ones - second, second, *[1] * ones)
