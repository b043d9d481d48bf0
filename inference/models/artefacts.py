"""A few rows that lie far beyond all others in two blocks. They would pass for a dependence."""

import itertools
import math

import numpy as np

from ..data.moments import Array
from ..normal.blocks import Blocks, owners_of
from ..screen import Ranked, ranked

_RARE = 0.008  # the share of the rows, rounded up, that may be artefacts on each side
_TAIL = 10  # gaps that show what is typical


def replace_artefacts(columns: Ranked, groups: Blocks) -> Array:
    """Change the scores and ranks of a batch in place, and return the number of sound rows in each item.

    A copy of a sound row takes the place of each artefact, so that the items keep one shape.
    """
    scores, ranks, found = columns.scores, columns.ranks, _artefacts(columns, groups)
    rows = np.full(len(scores), float(scores.shape[-1]))
    for item, out in found:
        rows[item] -= len(out)
        first = ranks[item, 0].astype(float)
        first[out] = np.inf
        sound = first.argsort()[((np.arange(len(out)) + 0.5) * rows[item] / len(out)).astype(int)]
        scores[item][:, out] = scores[item][:, sound] + 1e-9
    if some := [item for item, _ in found]:
        mended = ranked(scores[some])
        scores[some], ranks[some] = mended.scores, mended.ranks
    return rows


def _artefacts(columns: Ranked, groups: Blocks) -> list[tuple[int, list[int]]]:
    """The items that have any, with their rows."""
    _, D, N = columns.scores.shape
    if max(5 * _TAIL, 3 * D) > N:
        return []
    most = math.ceil(_RARE * N)
    ends = columns.ordered[..., : most + _TAIL + 1], columns.ordered[..., : -most - _TAIL - 2 : -1]
    gaps = np.abs(np.diff(ends)).transpose(3, 0, 1, 2).copy()  # by place, so that each step is one long loop
    # In an exponential tail, k times the k-th gap has the law of the first. A gap must be large both for the
    # rows just inside it, were they the end of the tail, and for the scale of the whole tail.
    local = sum(k / _TAIL * gaps[k : k + most] for k in range(1, _TAIL + 1))
    k, places = np.arange(1, most + 1)[:, None, None, None], most * np.array([1, 4, 16])
    spans = np.abs(np.diff([columns.ordered[..., places], columns.ordered[..., -1 - places]]))
    outer, inner = np.moveaxis(spans, -1, 0) / math.log(4)
    growth = np.maximum(
        outer / np.maximum(inner, outer / 16 + 1e-300), 1
    )  # of a heavy tail's scale, as k is quartered
    scale = outer * growth ** (np.log(most / k) / math.log(4))
    least = np.maximum((1 + 2 / np.sqrt(k)) * local, (2 + 4 * np.log(k)) / k * scale)
    depth = (k * ((gaps[:most] > least) & (local > 0))).max(0)
    side, item, column = np.nonzero(depth * ((depth > 0).sum((0, 2)) > 1)[:, None])
    depth = depth[side, item, column, None]
    ranks = columns.ranks[item, column]
    ranks -= side[:, None] * (N - depth)
    found, rows = np.divmod(
        np.flatnonzero(ranks.view(np.uintp) < depth.view(np.uintp)), N
    )  # 0 <= rank < depth
    owner = owners_of(groups)[column[found]]
    places, blocks = np.unique_counts(np.unique((item[found] * N + rows) * D + owner) // D)
    by_item = itertools.groupby(places[blocks > 1].tolist(), lambda place: place // N)
    return [(i, [place % N for place in own]) for i, own in by_item]
