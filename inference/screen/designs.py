"""Orders of the rows that are no series in time: sorted tables, schedules and groups."""

import math

import numpy as np
from scipy.special import ndtr

from ..data.moments import Array
from .functions import orthonormal, smooth_functions
from .order import autocorrelated, autocorrelations
from .ranks import Ranked, ranked

_LEVEL = 0.01  # of the test that what a design leaves has no positive correlation at lag 1
_MOST_KEYS = 6  # columns among which any label may be a schedule; among more, it must fill its block
_MOST_STEPS, _TRIED_STEPS = 5, 8  # rows that are best cut more often are a series that jumps
_MOST_WAVES = 24  # of a trend, which keeps memory linear in the rows
_CYCLE = 0.995  # the correlation of a schedule with its next round
_MISPLACED = 15  # twice the log likelihood that the true place of a step loses to the best, once in 1,000
_STEPS = 6.63  # twice the log likelihood that a step gains in a column by chance, once in 100
_CLEAR = 0.1  # the share of a column's variance that a step must explain to be placed by it
_MANY = 3  # more blocks than this do not step together by chance


def is_designed(item: Ranked, features: list[Array], owners: Array | None) -> bool:
    """Whether the rows are merely sorted by one column or their total, or follow a schedule or a cycle.

    Then what is left of the other columns, given that one, is white.
    """
    D, N = item.values.shape
    is_sorted = _is_sorted(item.values)
    if D > 1 and not is_sorted.any() and _is_sorted(total := item.values.sum(0)):
        # The total takes the place of one column, which the others and the total fix.
        by_total = ranked(np.vstack([item.values[:-1], total]), np.append(item.labels[:-1], False))
        return is_designed(by_total, features, owners)
    for key in range(D):
        column = item.take(key)
        if item.labels[key]:
            in_runs = np.count_nonzero(np.diff(column.values)) < len(np.unique(column.values))
            scheduled = owners is not None and (D <= _MOST_KEYS or (owners == owners[key]).sum() == 1)
            if not (in_runs or scheduled or _is_periodic(column.scores)):
                continue
        elif not (is_sorted[key] or _is_periodic(column.scores)):
            continue
        if D == 1:
            return True
        trend = orthonormal(smooth_functions(column, min(round(N ** (1 / 3)), _MOST_WAVES)))
        rest = orthonormal(np.concatenate(features[:key] + features[key + 1 :]), trend)
        if is_white(rest, trend):
            return True
        if item.labels[key] or not is_sorted[key]:
            continue
        # A steep trend leaves a little of itself behind, but hardly changes how often white noise turns.
        turns = np.diff(np.diff(np.delete(item.ranks, key, axis=0)) > 0).sum(-1)
        # More rows can afford a stricter level: 5% at 100 rows, and 0.05% at 10,000.
        fewest = 2 * (N - 2) / 3 - 0.36 * math.log(N) * math.sqrt((16 * N - 29) / 90)
        if (turns > fewest).all():
            return True
    return False


def _is_sorted(rows: Array) -> Array:
    steps = np.diff(rows)
    return np.asarray((steps >= 0).all(-1) | (steps <= 0).all(-1))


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
    cuts, left, chosen, unexplained = np.array([0, N]), np.ones(F), None, np.ones(F)
    for count in range(1, _TRIED_STEPS + 1):  # binary segmentation
        after = cuts.searchsorted(places, "right")
        gains = _gains(sums, cuts[after - 1], places, cuts[after])
        at = (gains / (left[:, None] + 1 / N)).sum(0).argmax()
        cuts, left = np.unique([*cuts, places[at]]), np.maximum(left - gains[:, at], 0)
        if (score := -N * np.log(left + 1 / N).sum() - count * (F + 3) * math.log(N)) > best:
            best, chosen, unexplained = score, cuts, left
    if chosen is None or len(chosen) - 2 > _MOST_STEPS:
        return None
    cuts = chosen

    moving = 0 if owners is None else len(set(owners[r > 1.5 / math.sqrt(N)]))

    def sharing(start: int, cut: int, stop: int) -> tuple[bool, bool]:
        """Whether two blocks step near the cut, and whether those that move mostly step right at it."""
        if owners is None:
            return True, True
        gains = _gains(sums, np.array([start]), np.arange(start + 1, stop), np.array([stop]))
        own, most = gains[:, cut - start - 1], gains.max(-1)
        near = own > _STEPS * np.maximum(unexplained, 1 / N) / N
        there = near & (own > _CLEAR) & (most - own < np.minimum(0.2 * most, _MISPLACED * (1 - most) / N))
        return len(set(owners[near])) > 1, len(set(owners[there])) > max(min(2 * moving / 3, _MANY), 1)

    near, there = np.transpose([sharing(*cuts[i - 1 : i + 2]) for i in range(1, len(cuts) - 1)])
    return orthonormal((np.arange(N) >= cuts[1:-1, None][near]).astype(float)) if there.any() else None


def _gains(sums: Array, start: Array, cut: Array, stop: Array) -> Array:
    """The squares that each `cut` of the rows from `start` to `stop` explains, from their running `sums`."""
    share = (cut - start) / (stop - start)
    gap = sums[:, cut] - sums[:, start] - share * (sums[:, stop] - sums[:, start])
    return gap**2 / np.maximum(share * (stop - cut), 0.5)


def is_white(rest: Array, trend: Array) -> bool:
    """Test what is left once `trend` is removed. Noise takes its place, or white rows would anticorrelate."""
    size, N = trend.shape
    noise = np.random.default_rng(0).standard_normal((len(rest), size)) @ trend / math.sqrt(N - size)
    rows = rest + noise
    first = (np.vecdot(rows[:, 1:], rows[:, :-1]) + 1 / N).sum() * math.sqrt(N / max(len(rows), 1))
    return not len(rest) or bool(ndtr(-first) > _LEVEL and autocorrelated(rows)[0] > _LEVEL / 5)
