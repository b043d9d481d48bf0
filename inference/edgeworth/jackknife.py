"""The rows of one batch item as mergeable sums over random groups, and the jackknife on those groups."""

import contextlib
import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...runtime.memory import keep_free_memory
from ..data import Reduction, is_dask
from ..data.threads import borrowed_threads
from ..data.tiles import unbuffered
from .items import Item, all_rows, joined, sound
from .tensors import CACHED, Array, Cumulants, power_sums, whitened_cumulants

_SHORT = 2**16  # up to here, all rows are held in memory
_KEPT = 2**15  # and beyond, about this many
_SLAB = 2**21  # numbers that are worked on at a time
_GROUPS, _FEWEST_GROUPS = [(64, 2**9), (32, 2**16)], 16  # groups, for tensors of up to so many entries


class Jackknifed(NamedTuple):
    """A statistic of all rows, from sample cumulants and from k-statistics, and the errors of the second."""

    plugin: Array
    value: Array
    bias: Array  # to first order in 1/N
    variance: Array


@dataclass(frozen=True)
class Groups:
    """The power sums of whitened rows in each group.

    Attributes:
        sums: One entry for each group.
        rank: The highest order of moment in `sums`.
        kept: The sound rows, or a random choice of them if they are many.
    """

    sums: Array
    rank: int
    kept: Array

    @functools.cached_property
    def _total(self) -> Array:
        return self.sums.sum(0, keepdims=True)

    def whole(self, unbiased: bool = True) -> Cumulants:
        """The k-statistics of all rows, or else their sample cumulants."""
        return whitened_cumulants(self._total, self.kept.shape[1], self.rank, unbiased)

    def jackknife(self, statistic: Callable[[Cumulants], Array]) -> Jackknifed:
        """Leave out each group in turn, with the weights that groups of unequal size need.

        `statistic` gives a row of numbers for each set of cumulants.
        """
        m, G = self.kept.shape[1], len(self.sums)
        left_out = np.concatenate([np.zeros_like(self.sums[:2]), self.sums])  # nothing, for the first two
        step, unbiased = max(1, _SLAB // (m + 1) ** self.rank), np.arange(G + 2) > 0
        slabs = (slice(start, start + step) for start in range(0, G + 2, step))
        cumulants = (whitened_cumulants(self._total - left_out[s], m, self.rank, unbiased[s]) for s in slabs)
        values = np.concatenate([statistic(k) for k in cumulants])
        shifts = values[2:] - values[1]
        share = self.sums[:, 0, 0] / self._total[0, 0, 0]
        bias = (1 - share) @ shifts
        odds = (1 - share) / share
        return Jackknifed(values[0], values[1], bias, (1 / odds) @ (odds[:, None] * shifts - bias) ** 2 / G)


def grouped(item: Item, rank: int) -> Groups:
    """Read the rows once more. The groups depend neither on the coordinates nor on the chunks."""
    keep_free_memory()
    m = len(item.mean)
    G = min(item.size, next((G for G, most in _GROUPS if (m + 1) ** rank <= most), _FEWEST_GROUPS))
    group_sums = functools.partial(_group_sums, item.mean, item.whitener, G, rank)
    if item.size <= _SHORT:
        kept = all_rows(item)
        # The matrices are too thin for the threads of BLAS to pay, and small ones do not start them.
        with borrowed_threads() if kept.size > CACHED // 8 else contextlib.nullcontext():
            return Groups(group_sums(kept, _labels_by_radius(item, kept, G)), rank, kept)
    summarize = functools.partial(_tile, group_sums, G, _KEPT / item.size, item.size == len(item.rows))
    kept, sums = Reduction(summarize, joined, m)([item.rows, _row_numbers(item.rows)])
    return Groups(sums, rank, kept)


def _labels_by_radius(item: Item, rows: Array, G: int) -> NDArray[np.uint8]:
    """Equal random groups that the order of the rows does not change.

    With a fixed seed the most extreme rows would be grouped alike in every sample, which is a bias.
    """
    blocks = np.array_split(rows, 1 + 4 * rows.size // CACHED)
    radii = np.concatenate([np.square(item.whitener.T @ (block - item.mean).T).sum(0) for block in blocks])
    labels = np.empty(len(rows), np.uint8)
    labels[radii.argsort()] = np.random.default_rng(int(100 * np.pi * radii.max())).permutation(len(rows)) % G
    return labels


def _row_numbers(rows: Any) -> Any:
    if not is_dask(rows):
        return np.arange(len(rows))[:, None]
    import dask.array as da

    return da.arange(len(rows), chunks=rows.chunks[:1])[:, None]


def _tile(
    group_sums: Callable[..., Array], G: int, share: float, complete: bool, arrays: Sequence[NDArray[Any]]
) -> list[Array]:
    """A hash of the row number picks the jackknife group, and whether the row is kept."""
    rows, numbers = arrays
    hashes = np.random.PCG64(0).advance(int(numbers[:1].sum())).random_raw(len(rows))
    if not complete:
        rows, hashes = sound(rows), hashes[~np.isnan(rows).any(-1)]
    rows = np.ascontiguousarray(rows, float)
    labels = hashes.astype(np.uint8) & (G - 1)  # G is a power of two
    return [rows.take(np.flatnonzero(hashes < int(2**64 * share)), axis=0), group_sums(rows, labels)]


def _group_sums(
    mean: Array, whitener: Array, G: int, rank: int, rows: Array, labels: NDArray[np.uint8]
) -> Array:
    """Pad the groups to one length, and whiten and sum a few at a time."""
    m, sizes = len(mean), np.bincount(labels, minlength=G)
    present = np.arange(sizes.max()) < sizes[:, None]
    places = np.zeros(present.shape, np.intp)
    places[present] = labels.argsort(kind="stable")
    step, sums = max(1, CACHED // (3 * m * max(sizes.max(), 1))), []
    means = np.tile(mean, (present.shape[1], 1))  # broadcasting along short rows is slow
    with unbuffered():
        for few in (slice(start, start + step) for start in range(0, G, step)):
            centred = rows.take(places[few], axis=0)
            centred -= means
            columns = np.empty((len(centred), m + 1, present.shape[1]))
            columns[:, 0] = 1
            np.matmul(whitener.T, centred.mT, out=columns[:, 1:])
            columns[..., sizes.min() :] *= present[few, None, sizes.min() :]
            sums.append(power_sums(columns, rank))
    return np.concatenate(sums)
