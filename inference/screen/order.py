"""Whether the order of the rows means anything, and the orders that are no series in time."""

import math

import numpy as np
from scipy import fft
from scipy.special import ndtr

from ..data.moments import Array, inner_products
from .functions import orthonormal, smooth_functions
from .ranks import Ranked

_LAGS = (1, 2)
_MOST_STEPS, _TRIED_STEPS = 5, 8  # rows that are best cut more often are a series that jumps
_CYCLE = 0.995  # the correlation of a schedule with its next round
_MISPLACED = 15  # twice the log likelihood that the true place of a step loses to the best, once in 1,000
_CLEAR = 0.1  # the share of a column's variance that a step must explain to count as its own


def autocorrelated(columns: Array) -> tuple[Array, Array]:
    """The p-value of the autocorrelations of centred columns, and their correlation.

    The first lags are tested in each column, and all lags pooled, which finds a season of any length.
    """
    D, N = columns.shape[-2:]
    single = columns.astype(np.float32)
    gram = inner_products(single, single).astype(float)
    squares = np.maximum(gram.diagonal(0, -2, -1), 1e-30)
    correlation = gram / np.sqrt(squares[..., None] * squares[..., None, :])
    r = np.stack([np.vecdot(single[..., lag:], single[..., :-lag]) / squares for lag in _LAGS], axis=-1)
    worst = D * len(_LAGS) * ndtr(-np.abs(r + 1 / N).max((-2, -1), initial=0) * math.sqrt(N))

    lags = np.arange(1, N // 3 + 1)
    pooled = _circular(single, 1 / squares, N)[..., lags] + D / N  # a test can do without the padding
    pooled /= np.sqrt(np.maximum(np.square(correlation).sum((-2, -1)), 1) / N)[..., None]
    # The lag k gets a share of the level that falls as k^(-3/2).
    later = ndtr(-np.sqrt(np.maximum((np.square(pooled) - 3 * np.log(lags)).max(-1), 0)))
    return 5 * np.minimum(worst, later), correlation


def autocorrelations(rows: Array, lags: int) -> Array:
    """The sum over `rows` of their lagged products, from lag 1."""
    return _circular(rows, np.ones(rows.shape[:-1]), rows.shape[-1] + lags)[..., 1 : lags + 1]


def _circular(rows: Array, weights: Array, least: int) -> Array:
    """The weighted sum of the circular autocorrelations of `rows`, padded to the `least` length or more."""
    length = fft.next_fast_len(least, real=True)
    parts = np.asarray(fft.rfft(rows, length)).view(rows.dtype)
    power = (weights.astype(rows.dtype)[..., None, :] @ np.square(parts, out=parts))[..., 0, :]
    return np.asarray(fft.irfft(power[..., ::2] + power[..., 1::2], length))


def is_designed(item: Ranked, features: list[Array], blocks: tuple[int, ...] | None, level: float) -> bool:
    """Whether the rows are merely sorted by one column, or follow a schedule of labels or a fixed cycle.

    Then what is left of the other columns, given that one, is white.
    """
    D, N = item.values.shape
    steps = np.diff(item.values)
    is_sorted = np.asarray((steps >= 0).all(-1) | (steps <= 0).all(-1))
    for key in range(D):
        column = item.take(key)
        if item.labels[key]:
            in_runs = np.count_nonzero(steps[key]) < len(np.unique(column.values))
            if not (in_runs or (blocks and D > 1) or _is_periodic(column.scores)):
                continue
        elif not (is_sorted[key] or _is_periodic(column.scores)):
            continue
        if D == 1:
            return True
        trend = orthonormal(smooth_functions(column, round(N ** (1 / 3))))
        rest = orthonormal(np.concatenate(features[:key] + features[key + 1 :]), trend)
        if is_white(rest, trend, level):
            return True
        # A steep trend leaves a little of itself behind, but hardly changes how often white noise turns.
        turns = np.diff(np.diff(np.delete(item.ranks, key, axis=0)) > 0).sum(-1)
        if (
            is_sorted[key]
            and not item.labels[key]
            and (turns > 2 * (N - 2) / 3 - 1.645 * math.sqrt((16 * N - 29) / 90)).all()
        ):
            return True
    return False


def _is_periodic(column: Array) -> bool:
    """Whether a centred column, once it has lost its correlation, comes back to a full one."""
    N = len(column)
    lags, squares = np.arange(1, N // 2 + 1), np.square(column).cumsum()
    norms = np.sqrt(squares[N - 1 - lags] * (squares[-1] - squares[lags - 1]))
    products = autocorrelations(column[None], len(lags))
    return bool((np.logical_or.accumulate(products < 0) & (products > _CYCLE * norms)).any())


def group_steps(rows: Array, owners: Array | None) -> Array | None:
    """The steps of a table that is sorted into a few groups, as an orthonormal basis.

    They must beat an autoregression by the Bayesian information criterion. And most of the blocks that move,
    among the `owners` of the `rows`, must share a step: series that jump independently share none.
    """
    F, N = rows.shape
    r = np.vecdot(rows[:, 1:], rows[:, :-1])
    best = -N * np.log1p(-r * r).sum() - F * math.log(N)
    sums, places = np.pad(rows.cumsum(-1), ((0, 0), (1, 0))), np.arange(1, N)
    cuts, left, chosen = np.array([0, N]), np.ones(F), None
    for count in range(1, _TRIED_STEPS + 1):  # binary segmentation
        after = cuts.searchsorted(places, "right")
        gains = _gains(sums, cuts[after - 1], places, cuts[after])
        at = (gains / (left[:, None] + 1 / N)).sum(0).argmax()
        cuts, left = np.unique([*cuts, places[at]]), np.maximum(left - gains[:, at], 0)
        if (score := -N * np.log(left + 1 / N).sum() - count * (F + 3) * math.log(N)) > best:
            best, chosen = score, cuts
    if chosen is None or len(chosen) - 2 > _MOST_STEPS:
        return None
    cuts = chosen

    def is_shared(start: int, cut: int, stop: int) -> bool:
        gains = _gains(sums, np.array([start]), np.arange(start + 1, stop), np.array([stop]))
        own, most = gains[:, cut - start - 1], gains.max(-1)
        there = (own > _CLEAR) & (most - own < np.minimum(0.2 * most, _MISPLACED * (1 - most) / N))
        return owners is None or len(set(owners[there])) > max(
            2 * len(set(owners[r > 1.5 / math.sqrt(N)])) / 3, 1
        )

    shared = [cuts[i] for i in range(1, len(cuts) - 1) if is_shared(*cuts[i - 1 : i + 2])]
    return orthonormal((np.arange(N) >= np.array(shared)[:, None]).astype(float)) if shared else None


def _gains(sums: Array, start: Array, cut: Array, stop: Array) -> Array:
    """The squares that each `cut` of the rows from `start` to `stop` explains, from their running `sums`."""
    share = (cut - start) / (stop - start)
    gap = sums[:, cut] - sums[:, start] - share * (sums[:, stop] - sums[:, start])
    return gap**2 / np.maximum(share * (stop - cut), 0.5)


def is_white(rest: Array, trend: Array, level: float) -> bool:
    """Test what is left once `trend` is removed. Noise takes its place, or white rows would anticorrelate."""
    size, N = trend.shape
    noise = np.random.default_rng(0).standard_normal((len(rest), size)) @ trend / math.sqrt(N - size)
    return not len(rest) or bool(autocorrelated(rest + noise)[0] > level)
