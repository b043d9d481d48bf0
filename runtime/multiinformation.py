"""Moments of the multiinformation i of normal blocks (Marrelec and Benali 2011, section 4).

`blocks` are the sizes, and D is their sum. Each formula is a sum over the blocks less one term for the
whole. The largest block, of size P, cancels exactly against the first P of the whole's D polygammas, so
it is left out of both, and unequal blocks lose no digits. Q = D - P counts the other variables.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from math import factorial
from typing import TYPE_CHECKING, NamedTuple

from .arguments import block_counts, evaluate
from .elementwise import Values, horner, log1p, piecewise, power
from .field import checked_field
from .truncated import BlockSeries, block_series
from .uniform import Cumulant, Cumulants, corrections, integral, kappa, table_of

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


def multiinformation_bias(
    cumulants: Cumulants,
    series: Mapping[str, BlockSeries],
    /,
    blocks: Iterable[int],
    nu: ArrayLike,
    order: int | None = None,
    *,
    field: str = "real",
) -> Values:
    """E i(S/nu) - i(Sigma) = (kappa_1(D) - Sum(kappa_1(D_k)))/2.

    With no `order` this is the true value; with one, the series through nu^-order.
    """
    if order is not None:
        return block_series(series[checked_field(field)], blocks, nu, order)
    return _evaluate(_sampling, table_of(cumulants, "real", 1), blocks, nu, field)


def posterior_multiinformation_bias(
    cumulants: Cumulants,
    series: Mapping[str, BlockSeries],
    /,
    blocks: Iterable[int],
    nu: ArrayLike,
    order: int | None = None,
    *,
    field: str = "real",
) -> Values:
    """E[i(Sigma) given S] - i(S/nu) = (F(D) - Sum(F(D_k)))/2.

    F(m) = Sum(digamma((nu - D + j)/2), (j, 1, m)). `order` is as for `multiinformation_bias`.
    """
    if order is not None:
        return block_series(series[checked_field(field)], blocks, nu, order)
    return _evaluate(_posterior, table_of(cumulants, "real", 1), blocks, nu, field)


def multiinformation_cumulant(
    cumulants: Cumulants, /, n: int, blocks: Iterable[int], nu: ArrayLike, *, field: str = "real"
) -> Values:
    """The n-th cumulant of i(S) for independent blocks: (kappa_n(D) - Sum(kappa_n(D_k))) / 2^n."""
    table = table_of(cumulants, "real", n)
    return _evaluate(_sampling if n == 1 else _higher, table, blocks, nu, field)


def _evaluate(
    formula: Callable[..., Values], table: Cumulant, blocks: Iterable[int], nu: ArrayLike, field: str
) -> Values:
    """The complex i is the sum of two real ones, with nu and nu + 1."""
    split = _split(table, blocks)
    if checked_field(field) == "real":
        return evaluate(formula, split, split.D, nu)
    return evaluate(lambda _, D, nu: formula(split, D, nu) + formula(split, D, nu + 1), None, split.D, nu)


class _Split(NamedTuple):
    table: Cumulant
    D: int
    P: int
    others: list[tuple[int, int]]  # (size, how many)


def _split(table: Cumulant, blocks: Iterable[int]) -> _Split:
    counts = block_counts(blocks)
    D, P = sum(size * k for size, k in counts.items()), max(counts)
    counts[P] -= 1
    return _Split(table, D, P, [(size, k) for size, k in counts.items() if k])


def _sampling(split: _Split, D: float, nu: Values) -> Values:
    P, Q = split.P, D - split.P
    if not Q:
        return 0 / nu
    total = kappa(split.table, Q, nu - P) + Q * log1p(P / (nu - P))
    for size, k in split.others:
        total -= k * kappa(split.table, float(size), nu)
    return total / 2


def _posterior(split: _Split, D: float, nu: Values) -> Values:
    if split.P == D:
        return 0 / nu
    total = -kappa(split.table, D - split.P, nu)
    for size, k in split.others:
        remaining = nu - (D - size)
        total += k * (kappa(split.table, float(size), remaining) + size * log1p((D - size) / remaining))
    return total / 2


def _higher(split: _Split, D: float, nu: Values) -> Values:
    n, threshold = split.table.n, split.table.threshold
    if split.P == D:
        return 0 / nu
    return piecewise(_from_cumulants, max(8 * n * D, D + threshold), _from_excesses, split, D, nu) / 2**n


def _from_cumulants(split: _Split, _: float, nu: Values) -> Values:
    others = sum(k * kappa(split.table, float(size), nu) for size, k in split.others)
    return kappa(split.table, float(split.D - split.P), nu - split.P) - others


def _from_excesses(split: _Split, _: float, nu: Values) -> Values:
    """Far above D the cumulants' leading terms cancel too, so they are differenced in closed form."""
    table, P, Q = split.table, split.P, split.D - split.P
    leading = Q / 2 * integral(table.n + 1, P, 1 / (nu - P), 1 / nu)
    others = sum(k * _excess(table, size, nu) for size, k in split.others)
    return _excess(table, Q, nu - P) + leading - others


def _excess(table: Cumulant, D: int, nu: Values) -> Values:
    """kappa_n less its leading term, 2^(n-1) (n-2)! D / nu^(n-1), for nu above 7 n D."""
    n, a = table.n, nu - D - 0.5
    u, v = 1 / a, 1 / (nu - 0.5)
    binomial = [2.0 ** (n - 1) * factorial(n - 2 + k) / factorial(k + 1) for k in range(1, 17)]
    total = horner(binomial, D * v) * (D * D) * v * power(v, n // 2)
    total *= power(v, (n - 1) // 2) if n > 2 else 1
    return total + D / 2 * integral(n + 1, 0.5, v, 1 / nu) + corrections(table, a, u, v)
