"""Information and divergence from nearest neighbours, among labels and continuous columns alike."""

import functools
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.spatial import KDTree
from scipy.special import digamma, polygamma

from ..data.moments import Array
from ..fits import Errors, Later
from ..screen import Ranked
from ..screen.ranks import codes_of

NEIGHBOURS = 4
_WIDER = 4  # times as many neighbours show the bias
_UNSETTLED = 5  # standard errors between the two estimates, past which the bias is out of hand
_APART = 64.0  # between two labels: more than any distance among normal scores
_INSIDE = 1e-9


class Space(NamedTuple):
    """Rows as points, which are neighbours only if they have the same code."""

    codes: Array  # (N,)
    points: Array  # (d, N)

    def __or__(self, other: "Space") -> "Space":
        codes = self.codes + other.codes
        if self.codes.any() and other.codes.any():
            codes = codes_of(np.array([self.codes, other.codes]))
        return Space(codes, np.concatenate([self.points, other.points]))

    def take(self, rows: Array | slice) -> "Space":
        return Space(self.codes[rows], self.points[:, rows])

    @property
    def embedded(self) -> Array:
        points = self.points.T.copy()
        points[:, 0] += _APART * self.codes
        return points


def space_of(columns: Ranked) -> Space:
    """Ranks become the sorted values of one normal sample: the estimators count on random gaps."""
    points = _normal_sample(columns.ranks.shape[-1])[columns.ranks[~columns.labels]]
    return Space(codes_of(columns.values[columns.labels]), points)


def can_resolve(N: int, d: int) -> bool:
    """Whether a grid with five steps on each axis has a neighbourhood's rows in each cell."""
    return NEIGHBOURS * 5**d <= N


def information_terms(blocks: Sequence[Space], given: Space, k: int) -> Array:
    """One term for each row, whose mean is the estimate of Kraskov, Stögbauer and Grassberger."""
    joint = functools.reduce(Space.__or__, blocks, given)
    N, points = len(joint.codes), joint.embedded
    own = np.clip(np.bincount(joint.codes)[joint.codes] - 1, 0, k)
    tree = KDTree(points, balanced_tree=False, compact_nodes=False)
    near, radii = tree.indices, np.empty(N)  # in the tree's order the queries stay in cache
    radii[near] = np.asarray(tree.query(points[near], k + 1, p=np.inf)[0])[np.arange(N), own[near]]
    radii = np.maximum(radii - _INSIDE, 0)
    table = digamma(np.arange(N + 1).clip(1))
    terms = table[own] + (len(blocks) - 1) * table[_counts(given, radii)]
    terms -= sum(table[_counts(given | block, radii)] for block in blocks)
    return np.where(own > 0, terms, 0)


def divergence_terms(x: Space, y: Space, k: int) -> Array:
    """For each row of `x`, the log ratio of the densities, without bias where that ratio is constant.

    If n rows of one sample come before the k-th of the other, psi(n + k) - psi(k) has the mean ln(1 + odds).
    """
    ours, theirs = x.embedded, y.embedded
    to_ours, to_theirs = (
        np.clip(np.asarray(KDTree(points).query(ours, n, p=np.inf)[0])[:, -1] - _INSIDE, 0, _APART / 2)
        for points, n in [(ours, k + 1), (theirs, k)]
    )
    near, far = _within(ours, ours, to_theirs) - 1, _within(theirs, ours, to_ours)
    return digamma(near + k) - digamma(far + k) + math.log(len(theirs) / (len(ours) - 1))


def wider(k: int, N: int) -> int:
    return max(k, min(_WIDER * k, N // 3))


def errors_of(value: float, coarse: float, variance: float, d: int, share: float) -> Errors:
    """The bias grows about as the radius, so the `coarse` estimate from more neighbours limits it.

    More is lost where a ball, which holds this `share` of the rows, crosses an edge of the law.
    """
    drift, edges = value - coarse, min(max(value, 0), 2) * share ** (1 / max(d, 1)) / 2
    allowance = abs(drift) / (_WIDER ** (1 / (max(d, 2) + 1)) - 1)
    # Where the coarse estimate has lost nearly all, the law has a finer grain, and the drift shows only part.
    unsettled = 2 if value > max(3 * coarse, 0.15) else _UNSETTLED
    bound = "lower" if drift > unsettled * math.sqrt(variance) else ""
    return Errors(variance, 0, allowance * (drift < 0), allowance * (drift > 0) + edges, bound)


def information_errors(blocks: Sequence[Space], given: Space, k: int, terms: Array) -> Later[Errors]:
    """Neighbours share their noise, so it is counted again: on a line, half of it."""
    N, d = len(terms), sum(len(space.points) for space in [given, *blocks])

    def errors() -> Errors:
        coarse = information_terms(blocks, given, wider(k, N)).mean()
        strength = np.clip(terms.mean(), 0, 2)  # ranks, unlike values, add noise and bias in proportion to it
        variance = (terms.var() + noise(k) * ((1 if d > 1 else 0.5) + strength)) / N
        found = errors_of(terms.mean(), coarse, variance, d, k / N)
        # Within each label, the balls of the outer rows reach in to where that label is commoner.
        cells = len(np.unique(functools.reduce(Space.__or__, blocks, given).codes))
        below = found.below + strength * min((1 + cells) * k / N, 1)
        return found._replace(below=below, bound=found.bound if can_resolve(N, d) else "lower")

    return Later(errors)


def noise(k: int) -> float:
    """The variance of the log volume that holds k neighbours."""
    return float(polygamma(1, k))


def _counts(space: Space, radii: Array) -> Array:
    """The rows within each radius, the centre among them."""
    if not len(space.points):
        return np.bincount(space.codes)[space.codes]
    points = space.embedded
    return _within(points, points, radii)


def _within(points: Array, centres: Array, radii: Array) -> Array:
    if points.shape[1] > 1:
        return np.asarray(KDTree(points, 32).query_ball_point(centres, radii, p=np.inf, return_length=True))
    order, counts = centres[:, 0].argsort(), np.empty(len(centres), np.intp)  # sorted keys are found faster
    middle, radii = centres[order, 0], radii[order]
    line = middle if points is centres else np.sort(points[:, 0])
    counts[order] = line.searchsorted(middle + radii, "right") - line.searchsorted(middle - radii)
    return counts


@functools.lru_cache(maxsize=2)
def _normal_sample(N: int) -> Array:
    return np.sort(np.random.default_rng(N).standard_normal(N))
