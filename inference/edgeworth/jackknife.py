"""The rows of one batch item as mergeable sums over random groups, and the jackknife on those groups."""

import functools
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..data import Checked, Reduction, is_dask
from .tensors import Array, Cumulants, extended, power_sums, whitened_cumulants

KEPT = 2**16  # the rows that are held in memory
_SLAB = 2**21  # numbers that are worked on at a time
_FEWEST_GROUPS, _MOST_GROUPS = 16, 64


class Item(NamedTuple):
    """One item of a batch: its rows as they were given, and what the first pass found."""

    rows: Any  # a NumPy or Dask array
    count: int
    mean: Array
    whitener: Array
    column: Callable[[int], str]


class Jackknifed(NamedTuple):
    """The bias of a statistic's value on all rows, to first order in 1/N, and its variance."""

    bias: Array
    variance: Array


@dataclass(frozen=True)
class Groups:
    """The power sums of whitened rows in each group.

    Attributes:
        sums: One entry for each group.
        rank: The highest order of moment in `sums`.
        kept: The sound rows, centred; a random choice of about `KEPT` if there are more.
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

    def jackknife(self, statistic: Callable[[Cumulants], Array], on_whole: Array) -> Jackknifed:
        """Leave out each group in turn, with the weights that groups of unequal size need.

        `statistic` gives a row of numbers for each set of cumulants, and `on_whole` is that of all rows.
        """
        m, G = self.kept.shape[1], len(self.sums)
        step = max(1, _SLAB // (m + 1) ** self.rank)
        rests = (self._total - self.sums[start : start + step] for start in range(0, G, step))
        shifts = (
            np.concatenate([statistic(whitened_cumulants(rest, m, self.rank)) for rest in rests]) - on_whole
        )
        share = self.sums[:, 0, 0] / self._total[0, 0, 0]
        bias = (1 - share) @ shifts
        odds = (1 - share) / share
        return Jackknifed(bias, (1 / odds) @ (odds[:, None] * shifts - bias) ** 2 / G)


def items(data: Checked) -> Iterator[Item | None]:
    """Each item of the batch in order, or None for an invalid one. Short Dask items are fetched in slabs."""
    (values,) = data.sample.arrays
    step = 4 * _SLAB // math.prod(values.shape[-2:]) if is_dask(values) and data.sample.batch else 0
    slab = values
    for index in np.ndindex(data.sample.batch):
        if step and index[-1] % step == 0:
            slab = np.asarray(values[(*index[:-1], slice(index[-1], index[-1] + step))])
        rows = slab[index[-1] % step] if step else values[index]
        item = Item(rows, int(data.rows[index]), data.mean[index], data.whitener[index], data.sample.column)
        yield item if data.valid[index] else None


def grouped(item: Item, rank: int) -> Groups:
    """Read the rows once more. The groups do not depend on the coordinates, nor on the chunks."""
    m = len(item.mean)
    G = min(item.count, max(_FEWEST_GROUPS, min(_MOST_GROUPS, _SLAB // (m + 1) ** rank)))
    if item.count <= KEPT:
        (kept,) = Reduction(functools.partial(sound_rows, item.mean), _joined, m)([item.rows])
        return Groups(
            _group_sums(kept, _labels_by_radius(kept @ item.whitener, G), item.whitener, G, rank), rank, kept
        )
    summarize = functools.partial(_tile, item.mean, item.whitener, KEPT / item.count, G, rank)
    kept, sums = Reduction(summarize, _joined, m)([item.rows, _row_numbers(item.rows)])
    return Groups(sums, rank, kept)


def _labels_by_radius(z: Array, G: int) -> NDArray[np.uint8]:
    """Equal random groups that the order of the rows does not change.

    With a fixed seed the most extreme rows would be grouped alike in every sample, which is a bias.
    """
    radii = np.vecdot(z, z)
    labels = np.empty(len(z), np.uint8)
    labels[radii.argsort()] = np.random.default_rng(int(100 * np.pi * radii.max())).permutation(len(z)) % G
    return labels


def _row_numbers(rows: Any) -> Any:
    if not is_dask(rows):
        return np.arange(len(rows))[:, None]
    import dask.array as da

    return da.arange(len(rows), chunks=rows.chunks[:1])[:, None]


def sound_rows(mean: Array, arrays: Sequence[NDArray[Any]]) -> list[Array]:
    centred = np.subtract(arrays[0], mean, dtype=float, order="C")
    return [centred[np.isfinite(centred).all(-1)]]


def _tile(
    mean: Array, whitener: Array, share: float, G: int, rank: int, arrays: Sequence[NDArray[Any]]
) -> list[Array]:
    """Each row's lot is fixed by its number, and settles its group and whether it is kept."""
    rows, numbers = arrays
    (centred,) = sound_rows(mean, [rows])
    lots = np.random.PCG64(0).advance(int(numbers[0, 0]) if len(rows) else 0).random_raw(len(rows))
    if len(centred) < len(rows):
        lots = lots[np.isfinite(rows).all(-1)]
    labels = ((lots & 0xFFFF) * G >> 16).astype(np.uint8)
    kept = centred.compress(lots < int(2**64 * share), axis=0)
    return [kept, _group_sums(centred, labels, whitener, G, rank)]


def summed(first: Sequence[Array], second: Sequence[Array]) -> list[Array]:
    return list(map(np.add, first, second))


def _joined(first: Sequence[Array], second: Sequence[Array]) -> list[Array]:
    return [np.concatenate([first[0], second[0]]), *summed(first[1:], second[1:])]


def _group_sums(centred: Array, labels: NDArray[np.uint8], whitener: Array, G: int, rank: int) -> Array:
    """Lay the groups side by side, padded with zeros to one length, and sum each."""
    sizes = np.bincount(labels, minlength=G)
    present = np.arange(max(sizes.max(), 1)) < sizes[:, None]
    places = np.full(present.shape, len(centred))
    places[present] = labels.argsort(kind="stable")
    padded = np.concatenate([centred, np.zeros((1, len(whitener)))]).take(places, axis=0)
    return power_sums(extended(whitener.T @ padded.mT, present), rank)
