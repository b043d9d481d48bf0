"""Under a normal law, what is left of a column given the others is normal, and independent of them.

Any such combination of the columns is chosen by their covariance alone, so it has the law of one normal
column. Each test returns a p-value for every item of a batch.
"""

import itertools
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr

from ..data.moments import Array, diagonal
from ..normal.blocks import Blocks, same_block
from . import local, normality
from .smooth import against_waves, along_waves, smooth_tests
from .whitening import Whitened, whitened

_PREDICTED = 1.1  # the other blocks must shrink a column's variance so much for its residual to be new
_FITTED = np.array([0.4, 0.2])  # the fitted value's share of the tests of curve and of spread
_LOCAL = 0.1  # the local test's share of that of curve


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
    axes = [(precision[np.arange(items), best] * apart[best])[:, None], _main_axis(correlation), precision]
    axes = np.concatenate(axes, axis=1) @ data.root
    axes /= np.sqrt(np.vecdot(axes, axes) + 1e-300)[..., None]
    rows = np.empty((items, 2 + 2 * D, N), np.float32)
    np.matmul(axes.astype(np.float32), data.white, out=rows[:, : 2 + D])
    fitted, residuals, sizes = rows[:, :1], rows[:, 2 : 2 + D], rows[:, 2 + D :]
    size = np.einsum("...n->...", np.abs(residuals, out=sizes)) / N
    scale = np.stack([np.ones_like(size), np.maximum(1 - size * size, 1e-6) ** -0.5], axis=1)[..., None]

    pairs = against_waves(rows[:, 2:], ranks).reshape(items, 2, D, D, -1)[:, :, apart]
    pairs *= scale[:, :, apart.nonzero()[0]]
    pvalues, excess = smooth_tests(pairs, N, time)
    if D > 2 and len(some := np.flatnonzero(predicted.any(-1))):
        places = fitted[some].argsort() + N * (some * rows.shape[1] + 2 + best[some])[:, None, None]
        own = along_waves(rows.take(places + np.array([[0], [D * N]])))  # that residual, and its size
        of_fitted, more = smooth_tests(own * scale[some, :, best[some], None], N, time[some])
        pvalues[some] = np.minimum(pvalues[some] / (1 - _FITTED), of_fitted / _FITTED)
        excess[some] = np.maximum(excess[some], more)
    curve, spread = pvalues.T
    if len(blocks) == 2 and (D <= 4 or min(blocks) == 1) and max(blocks) <= local.MOST_COLUMNS:
        sides = itertools.permutations([slice(blocks[0]), slice(blocks[0], D)])
        least = np.minimum(*(local.local_test(residuals[:, a], ranks[:, b], time) for a, b in sides))
        curve = np.minimum(curve / (1 - _LOCAL), 2 * least / _LOCAL)

    # The second wave is large in both tails.
    pooled = pairs[:, 1, :, 1].sum(-1) * np.sqrt(N / time / _variance_of_sum(correlation, precision, apart))
    excess += np.maximum(pooled**2 - 1, 0)
    # Tied scores are not normal, and neither is a residual that is nearly its column.
    clusters, shape = _shape_tests(rows[:, 1 : 2 + D], size, predicted | (not scores), time)
    return ResidualTests(curve, spread, 2 * ndtr(-np.abs(pooled)), shape, clusters, excess)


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
    return axis[:, None]


def _shape_tests(rows: Array, size: Array, tested: Array, time: Array) -> tuple[Array, Array]:
    """Of the first of `rows`, and of the worst of the others that are `tested`, with their mean `size`."""
    N, squares = rows.shape[-1], rows * rows
    moments = np.stack([-np.square(np.vecdot(squares, rows) / N), np.vecdot(squares, squares) / N])
    b1, b2 = np.stack([moments[..., 0], moments[..., 1:].min(-1, where=tested, initial=3)], axis=1)
    skewed = normality.skewness(np.maximum(-b1, 0), N, 1, time)
    first, others = np.minimum(skewed / 0.25, ndtr(normality.kurtosis_score(b2, N, 1, time)) / 0.5)
    heavy = normality.geary(size.min(-1, where=tested, initial=1), N, 1, time)
    return first, np.minimum(others, heavy / 0.25) * np.maximum(tested.sum(-1), 1)
