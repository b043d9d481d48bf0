"""From rows to cumulant tensors.

A row z is extended to (1, z). The sum of its r-th outer powers then holds every moment up to order r, two
sets of rows merge by addition, and centring and whitening are one linear map on each index.
"""

import contextlib
import functools
import itertools
import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ... import generated
from ...runtime.tensors import transform
from ..data.tiles import unbuffered

Array = NDArray[np.floating[Any]]

CACHED = 2**18  # products that are formed at a time
_FEWEST_ROWS = 256  # at a time, for a matrix product to run at full speed
_LEAST_VARIANCE = 1e-9  # of nearly white data; below it, rounding has taken over
_ENDLESS = 10**30  # at this size k-statistics are sample cumulants


class Cumulants(NamedTuple):
    """The cumulants of some sets of rows, along the first axis.

    Attributes:
        size: The rows in each set.
        mean: Their mean.
        root: The lower triangular root of their covariance; NaN if any set's is singular.
        whitened: The tensors from the third on, in the coordinates that `root` whitens.
    """

    size: NDArray[np.int64]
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
    parts = _parts(size, rank)
    height, width = sum(_count(len(part), high) for part in parts), _count(size, low)
    flat = columns.reshape(math.prod(batch), size, rows)
    sums = np.zeros((len(flat), height, width))
    length = max(CACHED // height, _FEWEST_ROWS)
    items = max(1, length // max(rows, 1))
    with unbuffered():
        for i, j in itertools.product(range(0, len(flat), items), range(0, rows, length)):
            block = flat[i : i + items, :, j : j + length]
            left = _monomials(block, parts, high)
            right = left if low == high else _monomials(block, [range(size)], low)
            sums[i : i + items] += (right @ left.mT).mT  # the faster way round for BLAS
    return sums.reshape(*batch, height, width)


def whitened_cumulants(sums: Array, m: int, rank: int, unbiased: NDArray[np.bool_] | bool) -> Cumulants:
    """K-statistics where `unbiased`, or else sample cumulants, from the `power_sums` of nearly white rows."""
    count, moments, mean = _moments(sums, m, rank)
    sizes = np.where(unbiased, count, np.array(_ENDLESS))
    covariance = _block(moments, 2) - mean[:, :, None] * mean[:, None, :]
    root = _root(covariance * (count / (count - unbiased))[:, None, None])
    central = _centred(moments, mean, np.linalg.inv(root))
    return Cumulants(count, mean, root, [_k_statistic(central, r, sizes) for r in range(3, rank + 1)])


def k_statistic(sums: Array, m: int, rank: int) -> Array:
    """The k-statistic of order `rank` of each set of rows, from its `power_sums`."""
    count, moments, mean = _moments(sums, m, rank)
    return _k_statistic(_centred(moments, mean, np.eye(m)), rank, count)


def at_sizes(function: Callable[[int], object], sizes: NDArray[np.int64]) -> Array:
    """`function` of each sample size, evaluated once for each that differs."""
    values = {N: function(N) for N in set(sizes.tolist())}
    return np.array([values[N] for N in sizes.tolist()])


@functools.cache
def _count(size: int, degree: int) -> int:
    return math.comb(size + degree - 1, degree)


def _parts(size: int, rank: int) -> list[range]:
    """Of an odd number of indices, most lie in one half of the columns: only such monomials are needed."""
    middle = (size + 1) // 2
    return [range(middle), range(middle, size)] if rank % 2 else [range(size)]


def _monomials(columns: Array, parts: list[range], degree: int) -> Array:
    """The distinct products of `degree` columns within each part, in lexicographic order."""
    if degree == 1:
        return columns
    counts = [_count(len(part), degree) for part in parts]
    products, start = np.empty((len(columns), sum(counts), columns.shape[-1])), 0
    for part in parts:
        lower = _monomials(columns[:, part.start : part.stop], [range(len(part))], degree - 1)
        for i in part:
            count = _count(part.stop - i, degree - 1)  # the monomials with no index below i come last
            np.multiply(columns[:, i, None], lower[:, -count:], out=products[:, start : start + count])
            start += count
    return products


@functools.lru_cache(maxsize=8)
def _places(size: int, rank: int) -> NDArray[np.intp]:
    """For each entry of the full tensor, its place in the packed sums."""
    high, low = (rank + 1) // 2, rank // 2
    parts = _parts(size, rank)
    indices = np.indices((size,) * rank, np.int16).reshape(rank, -1)
    indices.sort(axis=0)
    indices = np.where(indices[high - 1] < parts[0].stop, indices, np.roll(indices, high, axis=0))

    def place(chosen: NDArray[np.int16], parts: list[range]) -> NDArray[np.intp]:
        listed = [c for part in parts for c in itertools.combinations_with_replacement(part, len(chosen))]
        table = np.zeros((size,) * len(chosen), np.intp)
        table[tuple(np.transpose(listed))] = np.arange(len(listed))
        return table[tuple(chosen)]

    return place(indices[:high], parts) * _count(size, low) + place(indices[high:], [range(size)])


def _moments(sums: Array, m: int, rank: int) -> tuple[NDArray[np.int64], Array, Array]:
    """The count, the full tensor of extended moments, and the mean."""
    packed = (sums / sums[:, :1, :1]).reshape(len(sums), -1)
    moments = packed.take(_places(m + 1, rank), axis=1).reshape(len(sums), *(m + 1,) * rank)
    return sums[:, 0, 0].astype(np.int64), moments, _block(moments, 1)


def _root(covariance: Array) -> Array:
    """The Cholesky roots of nearly white covariances, or NaN if any is singular."""
    with contextlib.suppress(np.linalg.LinAlgError):
        root = np.linalg.cholesky(covariance)
        if root.diagonal(0, -2, -1).min() ** 2 > _LEAST_VARIANCE:
            return root
    return np.full_like(covariance, np.nan)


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
