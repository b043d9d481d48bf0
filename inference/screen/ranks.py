"""What one sort says of each column: its ranks, its normal scores, and whether it holds labels."""

import functools
from typing import Any, NamedTuple

import numpy as np
from scipy.special import ndtri

from ..data.moments import Array

_ALWAYS_LABELS, _FEW_VALUES = 5, 12  # distinct values
_RARE = 3  # a measurement has values that occur less often than this, in its tails; a label seldom has


class Ranked(NamedTuple):
    """Columns along the last axis, after any batch axis."""

    values: Array
    ordered: Array
    ranks: Array  # from 0, with ties broken at random
    scores: Array  # normal scores, centred; tied values share that of their midrank
    labels: Array  # for each column, whether it holds labels or few-valued counts

    def take(self, index: Any) -> "Ranked":
        """Some items of a batch, or some columns of an item."""
        return Ranked(*(field[index] for field in self))


def ranked(values: Array, named: Array | bool = False) -> Ranked:
    """Sort each column. Those that are `named` are labels whatever their values."""
    N = values.shape[-1]
    flat = np.ascontiguousarray(values, float).reshape(-1, N)
    places, ordered, tied = _sort(flat)
    ranks = np.empty(flat.shape, np.intp)
    ranks.reshape(-1)[places.ravel()] = _places_in_rows(*flat.shape)
    scores = _half_rank_scores(N)[::2].take(ranks, mode="clip")
    labels = np.zeros(len(flat), bool)
    for i in tied:
        counts = run_lengths(ordered[i])
        ends = counts.cumsum()
        shared = _half_rank_scores(N)[2 * ends - counts - 1].repeat(counts)
        scores[i] = (shared - shared.mean())[ranks[i]]
        labels[i] = _are_labels(ordered[i, ends - 1], counts)
        jitter = np.random.default_rng([N, i % values.shape[-2]]).random(N)
        ranks[i, (np.arange(len(counts)).repeat(counts)[ranks[i]] + jitter).argsort()] = np.arange(N)
    ordered, ranks, scores = (array.reshape(values.shape) for array in (ordered, ranks, scores))
    return Ranked(values, ordered, ranks, scores, labels.reshape(values.shape[:-1]) | named)


def run_lengths(ordered: Array) -> Array:
    """How often each distinct value of a sorted column occurs."""
    return np.diff(np.flatnonzero(np.concatenate([[True], ordered[1:] != ordered[:-1], [True]])))


def are_whole(values: Array) -> bool:
    return bool((values == np.rint(values)).all())


def codes_of(columns: Array) -> Array:
    """Number the distinct rows of `columns` by their first appearance, which no renumbering changes."""
    codes = np.zeros(columns.shape[-1], np.intp)
    for column in columns:
        distinct, own = np.unique(column, return_inverse=True)
        _, first, codes = np.unique(codes * len(distinct) + own, return_index=True, return_inverse=True)
        codes = first.argsort().argsort()[codes]
    return codes


def _sort(flat: Array) -> tuple[Array, Array, Array]:
    """The flat places of the sorted values, those values, and the rows that have ties.

    Sorting values that carry their place in their last bits is twice as fast as argsort. A row in which
    those bits mattered is sorted again.
    """
    count, N = flat.shape
    last_bits, starts = (1 << N.bit_length()) - 1, N * np.arange(count)[:, None]
    places = flat.view(np.int64) & ~last_bits
    places |= np.arange(N)
    places.view(float).sort()
    places &= last_bits
    places += starts
    ordered = flat.take(places, mode="clip")
    doubtful = np.flatnonzero((ordered[:, 1:] <= ordered[:, :-1]).any(-1))
    if len(doubtful):
        places[doubtful] = flat[doubtful].argsort() + starts[doubtful]
        ordered[doubtful] = flat.take(places[doubtful])
        doubtful = doubtful[(np.diff(ordered[doubtful]) == 0).any(-1)]
    return places, ordered, doubtful


def _are_labels(distinct: Array, counts: Array) -> bool:
    if 2 * len(counts) > counts.sum():
        return distinct.tolist() == [0, 1]
    fifth = -(-len(counts) // 5)  # codes start at 0 or 1 and have no tails
    codes = distinct[0] in (0, 1) and min(counts[:fifth].mean(), counts[-fifth:].mean()) > 0.6 * counts.mean()
    signs = int(len(counts) <= _FEW_VALUES) + are_whole(distinct) + int(codes or counts.min() >= _RARE)
    return len(counts) <= _ALWAYS_LABELS or signs >= 2


def _places_in_rows(count: int, N: int) -> Array:
    """NumPy scatters a flat array twice as fast as one that it has to broadcast."""
    return np.arange(N)[None].repeat(count, axis=0).ravel()


@functools.lru_cache(maxsize=2)
def _half_rank_scores(N: int) -> Array:
    return ndtri((np.arange(2 * N - 1) / 2 + 1) / (N + 1))
