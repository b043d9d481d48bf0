"""From rows to cumulant tensors.

A row z is extended to (1, z). The sum of its r-th outer powers then holds every moment up to order r, two
sets of rows merge by addition, and centring and whitening are one linear map on each index.
"""

import functools
import itertools
import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ... import generated
from ...generated.edgeworth_arrays import transform

Array = NDArray[np.float64]

_CACHED = 2**16  # products that are formed at a time
_FEWEST_ROWS = 256  # at a time, for a matrix product to run at full speed
_LEAST_VARIANCE = 1e-9  # of nearly white data; below it, rounding has taken over
_ENDLESS = 10**30  # at this size k-statistics are sample cumulants


class Cumulants(NamedTuple):
    """The cumulants of some sets of rows, along the first axis.

    Attributes:
        count: The rows in each set.
        mean: Their mean.
        root: The lower triangular root of their covariance; NaN if that is singular.
        whitened: The tensors from the third on, in the coordinates that `root` whitens.
    """

    count: NDArray[np.int64]
    mean: Array
    root: Array
    whitened: list[Array]

    @property
    def half_log_det(self) -> Array:
        return np.log(self.root.diagonal(0, -2, -1)).sum(-1)


def extended(columns: Array, present: NDArray[np.bool_] | bool = True) -> Array:
    """`columns`, of shape (..., m, rows), under a row of ones. An absent row must be zero, and stays so."""
    result = np.empty((*columns.shape[:-2], columns.shape[-2] + 1, columns.shape[-1]))
    result[..., 0, :], result[..., 1:, :] = present, columns
    return result


def power_sums(columns: Array, rank: int) -> Array:
    """The sums of all products of `rank` extended `columns`, packed as monomials times monomials."""
    *batch, size, rows = columns.shape
    high, low = (rank + 1) // 2, rank // 2
    height, width = math.comb(size + high - 1, high), math.comb(size + low - 1, low)
    flat = columns.reshape(math.prod(batch), size, rows)
    sums = np.zeros((len(flat), height, width))
    length = max(_CACHED // height, _FEWEST_ROWS)
    items = max(1, length // max(rows, 1))
    for i, j in itertools.product(range(0, len(flat), items), range(0, rows, length)):
        monomials = _monomials(flat[i : i + items, :, j : j + length], high)
        sums[i : i + items] += monomials[high] @ monomials[low].mT
    return sums.reshape(*batch, height, width)


def whitened_cumulants(sums: Array, m: int, rank: int, unbiased: bool = True) -> Cumulants:
    """K-statistics, or else sample cumulants, from the `power_sums` of nearly white rows."""
    count, moments, mean = _moments(sums, m, rank)
    sizes = count if unbiased else np.full(len(count), _ENDLESS)
    covariance = _block(moments, 2) - mean[:, :, None] * mean[:, None, :]
    covariance *= (count / (count - unbiased))[:, None, None]
    singular = (np.linalg.eigvalsh(covariance)[:, 0] < _LEAST_VARIANCE)[:, None, None]
    root = np.linalg.cholesky(np.where(singular, np.eye(m), covariance))
    central = _centred(moments, mean, np.linalg.inv(root))
    whitened = [_k_statistic(central, r, sizes) for r in range(3, rank + 1)]
    return Cumulants(count, mean, np.where(singular, np.nan, root), whitened)


def k_statistic(sums: Array, m: int, rank: int) -> Array:
    """The k-statistic of order `rank` of each set of rows, from its `power_sums`."""
    count, moments, mean = _moments(sums, m, rank)
    return _k_statistic(_centred(moments, mean, np.eye(m)), rank, count)


def at_sizes(function: Callable[[int], object], sizes: NDArray[np.int64]) -> Array:
    """`function` of each sample size, evaluated once for each that differs."""
    values = {N: function(N) for N in set(sizes.tolist())}
    return np.array([values[N] for N in sizes.tolist()])


def _monomials(columns: Array, degree: int) -> list[Array]:
    """For each degree, the distinct products of columns in lexicographic order."""
    items, size, rows = columns.shape
    monomials = [columns[:, :1], columns]
    for d in range(2, degree + 1):
        products, start = np.empty((items, math.comb(size + d - 1, d), rows)), 0
        for i in range(size):
            count = math.comb(size - i + d - 2, d - 1)  # the lower monomials with no index below i come last
            np.multiply(
                columns[:, i, None], monomials[-1][:, -count:], out=products[:, start : start + count]
            )
            start += count
        monomials.append(products)
    return monomials


@functools.lru_cache(maxsize=32)
def _places(size: int, degree: int) -> NDArray[np.intp]:
    """For each tuple of indices, the place of its monomial."""
    ascending = np.sort(np.indices((size,) * degree).reshape(degree, -1), axis=0)
    return np.unique(np.ravel_multi_index(tuple(ascending), (size,) * degree), return_inverse=True)[1]


def _moments(sums: Array, m: int, rank: int) -> tuple[NDArray[np.int64], Array, Array]:
    """The count, the full tensor of extended moments, and the mean."""
    packed = sums / sums[:, :1, :1]
    full = packed.take(_places(m + 1, rank // 2), axis=2).take(_places(m + 1, (rank + 1) // 2), axis=1)
    moments = full.reshape(len(sums), *(m + 1,) * rank)
    return sums[:, 0, 0].astype(np.int64), moments, _block(moments, 1)


def _block(moments: Array, r: int) -> Array:
    """The moments of order r."""
    return moments[(slice(None), *[0] * (moments.ndim - 1 - r), *[slice(1, None)] * r)]


def _centred(moments: Array, mean: Array, matrix: Array) -> Array:
    """The extended moments of matrix @ (z - mean)."""
    affine = np.zeros((len(moments), *moments.shape[-2:]))
    affine[:, 0, 0], affine[:, 1:, :1], affine[:, 1:, 1:] = 1, -matrix @ mean[..., None], matrix
    return transform(affine, moments, moments.ndim - 1)


@functools.lru_cache(maxsize=1024)
def _weights(r: int, N: int) -> dict[tuple[int, ...], float]:
    return generated.kstat_weights(r, N)


def _k_statistic(central: Array, r: int, sizes: NDArray[np.int64]) -> Array:
    shape = _block(central, r).shape
    weights = at_sizes(lambda N: list(_weights(r, N).values()), sizes)
    single, products = np.zeros(shape), np.zeros(shape)
    for orders, term in zip(_weights(r, _ENDLESS), weights.T, strict=True):
        for order in orders:
            term = term.reshape(len(sizes), -1, 1) * _block(central, order).reshape(len(sizes), 1, -1)
        (single if len(orders) == 1 else products)[...] += term.reshape(shape)
    if r > 3 and shape[-1] > 1:
        for last in range(2, r + 1):  # average over permutations, one index at a time
            products = sum((products.swapaxes(axis, last) for axis in range(1, last)), products) / last
    return single + products
