"""Under a normal law, what is left of a column given the others is normal, and independent of them.

Any such combination of the columns is chosen by their covariance alone, so it has the law of one normal
column. Each test returns a p-value for every item of a batch.
"""

import functools
import itertools
from typing import NamedTuple

import numpy as np
from scipy.special import chdtrc, chdtri, ndtr, ndtri

from ..data.moments import Array, diagonal
from ..normal.blocks import Blocks, same_block
from . import local, normality
from .whitening import Whitened, whitened

_PREDICTED = 1.1  # the other blocks must shrink a column's variance so much for its residual to be new
_FITTED = np.array([0.4, 0.2])  # the fitted value's share of the tests of curve and of spread
_LOCAL = 0.1  # the local test's share of that of curve
_STRETCH = 1.8  # of the scores, which moves the cosines' weight from the bulk toward the tails
_TAIL = 2.3  # the score beyond which they are flat, so that no wave rests on a few rows
_WAVES = 8  # of each column; up to four times as many, where few columns make them cheap
_RANK_BITS = 12  # that the waves tell apart
_CACHED, _FEWEST_ROWS = 2**17, 256  # values of waves, and rows, that are looked up at a time


class ResidualTests(NamedTuple):
    """The p-values, and the excess of the chi-square statistics over what chance gives."""

    curve: Array  # a residual depends on a column of another block, or on its own fitted value
    spread: Array  # so does its size
    shared_spread: Array  # all sizes grow in the tails of the other columns
    shape: Array  # a residual is skewed, or has light or heavy tails
    clusters: Array  # the main axis is skewed, or has light tails
    excess: Array


def residual_tests(data: Whitened, ranks: Array, blocks: Blocks, time: Array, scores: bool) -> ResidualTests:
    """Between the last `blocks` and any given columns before them, where `time` rows count as one.

    A curve in the given columns that two blocks share passes for their dependence, and each then hides it in
    the other's residual. So each block is also tested with the given columns alone.
    """
    given = ranks.shape[1] - sum(blocks)
    if not given:
        return _between(data, ranks, blocks, time, scores)
    found = _between(data, ranks, (given, *blocks), time, scores)
    curve = 2 * found.curve
    for start, stop in itertools.pairwise(itertools.accumulate(blocks, initial=given)):
        own = np.r_[:given, start:stop]
        part = whitened(data.columns[:, own].astype(float))
        alone = _between(part, ranks[:, own], (given, stop - start), time, scores)
        curve = np.minimum(curve, 2 * len(blocks) * alone.curve)
    return found._replace(curve=curve)


def _between(data: Whitened, ranks: Array, blocks: Blocks, time: Array, scores: bool) -> ResidualTests:
    items, D, N = ranks.shape
    apart, correlation, precision = ~same_block(blocks), data.correlation, data.inverse.mT @ data.inverse
    gain = diagonal(precision) / diagonal(np.linalg.inv(np.where(apart, 0, correlation)))
    best, predicted = gain.argmax(-1), gain > _PREDICTED

    # The fitted value of the best predicted column, the main axis, the residuals, and their sizes.
    fitted, main = precision[np.arange(items), best] * apart[best], _main_axis(correlation)
    axes = np.concatenate([fitted[:, None], main[:, None], precision], axis=1) @ data.root
    axes /= np.sqrt(np.vecdot(axes, axes) + 1e-300)[..., None]
    rows = np.empty((items, 2 + 2 * D, N), np.float32)
    np.matmul(axes.astype(np.float32), data.white, out=rows[:, : 2 + D])
    size = np.einsum("...n->...", np.abs(rows[:, 2 : 2 + D], out=rows[:, 2 + D :])) / N
    scale = np.stack([np.ones_like(size), np.maximum(1 - size * size, 1e-6) ** -0.5], axis=1)

    waves, shift = _waves(N, _WAVES * max(min(8 // D, N // 40), 1))
    r = _against_waves(rows[:, 2:], ranks >> shift if shift else ranks, waves).reshape(items, 2, D, D, -1)
    pairs = r[:, :, apart] * scale.astype(np.float32)[..., apart.nonzero()[0], None]
    pvalues, excess = _smooth_tests(pairs, N, time)
    if D > 2 and len(some := np.flatnonzero(predicted.any(-1))):
        places = rows[some, :1].argsort() + N * (some * (2 + 2 * D) + 2 + best[some])[:, None, None]
        own = rows.take(places + np.array([[0], [D * N]]))  # that residual and its size, by the fitted value
        along = own @ waves[np.arange(N) >> shift] * scale[some, :, best[some], None]
        of_fitted, more = _smooth_tests(along[:, :, None], N, time[some])
        pvalues[some] = np.minimum(pvalues[some] / (1 - _FITTED), of_fitted / _FITTED)
        excess[some] = np.maximum(excess[some], more)

    if len(blocks) == 2 and (D <= 4 or min(blocks) == 1) and max(blocks) <= local.MOST_COLUMNS:
        sides = itertools.permutations([slice(blocks[0]), slice(blocks[0], D)])
        least = np.minimum(*(local.local_test(rows[:, 2:][:, a], ranks[:, b], time) for a, b in sides))
        pvalues[:, 0] = np.minimum(pvalues[:, 0] / (1 - _LOCAL), 2 * least / _LOCAL)

    variance = _variance_of_sum(correlation, precision, apart)
    pooled = pairs[:, 1, :, 1].sum(-1) * np.sqrt(N / time / variance)  # that wave is large in both tails
    # Tied scores are not normal, and neither is a residual that is nearly its column.
    clusters, shape = _shape_tests(rows[:, 1 : 2 + D], size, predicted | (not scores), time)
    excess += np.maximum(pooled**2 - 1, 0)
    return ResidualTests(*pvalues.T, 2 * ndtr(-np.abs(pooled)), shape, clusters, excess)


def _smooth_tests(r: Array, N: int, time: Array) -> tuple[Array, Array]:
    """Neyman's smooth tests of residuals and of sizes, from their correlations (items, 2, pairs, waves)."""
    pairs = r.shape[2]
    members, weights, least = _wave_sets(r.shape[-1], pairs)
    freedom = members.sum(-2)
    explained = np.minimum((np.square(r) @ members).max(2), 1 - 1e-7)
    statistic = -np.log1p(-explained) * (N - 3 - freedom / 2) / time[:, None, None]  # with Bartlett's factor
    excess = (statistic - freedom - np.sqrt(4 * freedom * np.log(2 * pairs))).max(-1)
    pvalues = chdtrc(freedom, statistic, out=np.ones_like(statistic), where=statistic > least)
    return (pvalues * weights).min(-1), np.maximum(excess, 0).sum(-1)


def _variance_of_sum(correlation: Array, precision: Array, apart: Array) -> Array:
    """Of the products of an even function of a residual and one of a column, over the pairs `apart`.

    Those functions are mostly squares, whose covariances follow from Isserlis's theorem.
    """
    own = diagonal(precision) ** -0.5  # the correlation of a residual with its own column
    both = own[:, None] * own[..., None]
    partial = precision * both
    of_squares = np.square(partial) @ apart @ np.square(correlation) + both * (
        both + 4 * partial * correlation
    )
    return ((0.8 * of_squares + 0.2) * apart).sum((1, 2))


def _main_axis(correlation: Array) -> Array:
    """Roughly the first principal axis, from the correlations of the most correlated column."""
    others, each = correlation - np.eye(correlation.shape[-1]), np.arange(len(correlation))
    column = np.vecdot(others, others).argmax(-1)
    axis = others[each, column]
    axis[each, column] = np.abs(axis).max(-1) + 1e-9
    return axis


def _shape_tests(rows: Array, size: Array, tested: Array, time: Array) -> tuple[Array, Array]:
    """Of the first of `rows`, and of the worst of the others that are `tested`, with their mean `size`."""
    N, squares = rows.shape[-1], rows * rows
    moments = np.stack([-np.square(np.vecdot(squares, rows) / N), np.vecdot(squares, squares) / N])
    b1, b2 = np.stack([moments[..., 0], moments[..., 1:].min(-1, where=tested, initial=3)], axis=1)
    skewed = normality.skewness(np.maximum(-b1, 0), N, 1, time)
    first, others = np.minimum(skewed / 0.25, ndtr(normality.kurtosis_score(b2, N, 1, time)) / 0.5)
    heavy = normality.geary(size.min(-1, where=tested, initial=1), N, 1, time)
    return first, np.minimum(others, heavy / 0.25) * np.maximum(tested.sum(-1), 1)


def _against_waves(rows: Array, places: Array, waves: Array) -> Array:
    """The sums of each of `rows` times each wave at each column's `places`, in pieces that stay in cache."""
    (items, D, N), count = places.shape, waves.shape[1]
    sums = np.zeros((items, D, rows.shape[1], count), np.float32)
    length = max(_CACHED // (D * count), _FEWEST_ROWS)
    step = max(length // N, 1)
    for i, n in itertools.product(range(0, items, step), range(0, N, length)):
        piece = np.s_[i : i + step, :, n : n + length]
        sums[i : i + step] += rows[piece][:, None] @ waves.take(places[piece], axis=0, mode="clip")
    return sums.swapaxes(1, 2)


@functools.lru_cache(maxsize=4)
def _waves(N: int, count: int) -> tuple[Array, int]:
    """Orthogonal functions of the rank, less its last `shift` bits: the score, then ever faster cosines.

    Their scale makes the sum of a wave times a standardized row a correlation.
    """
    shift = max(N.bit_length() - _RANK_BITS, 0)
    edges = np.append(np.arange(0, N, 1 << shift), N)
    z, weights = ndtri((edges[1:] + edges[:-1] + 0.25) / (2 * N + 0.5)), np.sqrt(np.diff(edges))[:, None]
    functions = np.cos(np.pi * np.outer(ndtr(z.clip(-_TAIL, _TAIL) / _STRETCH), np.arange(count + 1)))
    functions[:, 1] = z
    waves = np.linalg.qr(weights * functions).Q[:, 1:] / weights / np.sqrt(N)
    return np.ascontiguousarray(waves, np.float32), shift


@functools.lru_cache(maxsize=16)
def _wave_sets(count: int, pairs: int) -> tuple[Array, Array, Array]:
    """The sets of waves that are tested together, for residuals and for sizes, with their Bonferroni factors.

    Also the statistics below which those factors lift the costly p-values above 1. A residual has no part
    along the score; its likeliest parts are a parabola, and then an S.
    """
    sets = [
        [(1, 2, 0.4), (2, 3, 0.25), (1, 5, 0.25), (1, 8, 0.1), (1, count, 0.05)],
        [(0, 1, 0.25), (1, 2, 0.25), (0, 2, 0.35), (0, 8, 0.15), (0, count, 0.05)],
    ]
    start, stop, shares = np.moveaxis(np.array(sets), -1, 0)
    wave = np.arange(count)[:, None]
    members = ((start[:, None] <= wave) & (wave < stop[:, None])).astype(np.float32)
    return members, pairs / shares, chdtri(members.sum(-2), shares / pairs)
