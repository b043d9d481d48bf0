"""How many rows of a series in time count as one."""

import itertools
import math

import numpy as np

from ..data.moments import Array
from .functions import indicators, orthonormal
from .order import autocorrelated, autocorrelations, group_steps, is_designed, is_white
from .ranks import Ranked

_CLEAR = 5  # a squared normal deviate
_WITHIN_GROUPS = 2  # a longer correlation time within groups means that their steps were a series too


def correlation_time(item: Ranked, blocks: tuple[int, ...] | None, level: float) -> float:
    """1 + 2 sum r_x(k) r_y(k) over pairs from different `blocks`, given any columns before them.

    With no blocks, each column is paired with itself. It is 1 unless a test at `level` finds a series.
    """
    D, N = item.values.shape
    features = [
        orthonormal(indicators(item.values[j]) if item.labels[j] else item.scores[[j]]) for j in range(D)
    ]
    every = np.concatenate(features)
    if not len(every) or autocorrelated(every)[0] > level or is_designed(item, features, blocks, level):
        return 1.0
    owners = np.cumsum((D - sum(blocks), *blocks)).searchsorted(np.arange(D), "right") if blocks else None
    steps = group_steps(every, None if owners is None else owners.repeat(list(map(len, features))))
    lags = min(N // 3, round(4 * math.sqrt(N)))
    if steps is not None and not item.labels.all():  # a slow series of labels is all steps
        within = [orthonormal(rows, steps) for rows in features]
        if is_white(np.concatenate(within), steps, level):
            return 1.0
        if (time := _time(within, blocks, lags)[0]) < _WITHIN_GROUPS:
            return time
    if blocks is None:
        time = _time_of_means(features)
        if not item.labels.all():  # the entropy of labels is a function of means alone
            time = max(time, _time(features, None, _reach(every, lags))[0])
        return time * (1 + 10 * (time - 1) / N)  # centring a short series lowers its autocorrelations
    time, memory = _time(features, blocks, _reach(every, lags))
    if memory > math.sqrt(N):  # longer than that window
        time, memory = _time(features, blocks, _reach(every, N // 2))
    return time + (time - 1) * min(5 * memory / N, 1) ** 2


def _reach(rows: Array, fewest: int) -> int:
    """A window of lags whose flat half holds every autocorrelation that stands out, such as a season's."""
    N = rows.shape[-1]
    clear = np.flatnonzero(_stands_out(autocorrelations(rows, N // 2) / len(rows), N, len(rows)))
    return max(fewest, min(3 * (clear.max(initial=0) + 1), N - 1))


def _stands_out(r: Array, N: int, count: int = 1) -> Array:
    """Beyond the noise that the earlier lags explain, by Bartlett's formula, in a mean of `count` series."""
    earlier = np.cumsum(r * r, axis=-1) - r * r
    return r * r * N * count > (1 + 2 * earlier) * (_CLEAR + 2 * np.log(np.arange(1, r.shape[-1] + 1)))


def _time(features: list[Array], blocks: tuple[int, ...] | None, lags: int) -> tuple[float, float]:
    """The correlation time, and what it would be without white noise, which hides a long memory."""
    N, k = features[0].shape[-1], np.arange(1, lags + 1)
    taper = np.minimum(2 - 2 * k / (lags + 1), 1)
    window = taper / (1 - k / N)  # a product of two autocorrelations lacks k rows twice; it should once
    if blocks is None:
        of_squares = 1 + 2 * np.mean(_each_column(features, lags) ** 2, 0) @ window
        time = max(of_squares / (1 + taper.sum() / N), 1)  # less their noise
        return time, time
    ends = list(itertools.accumulate(blocks, initial=len(features) - sum(blocks)))
    given = orthonormal(np.concatenate([np.empty((0, N)), *features[: ends[0]]]))
    parts = [orthonormal(np.concatenate(features[a:b]), given) for a, b in itertools.pairwise(ends)]
    sums, sizes = np.array([autocorrelations(part, lags) for part in parts]), list(map(len, parts))
    products = (sums.sum(0) ** 2 - (sums**2).sum(0)) / max(sum(sizes) ** 2 - np.dot(sizes, sizes), 1)
    excess = max(2 * products @ window, 0.0)
    return 1 + excess, 1 + excess / max(np.abs(products).max(), 1e-300)


def _time_of_means(features: list[Array]) -> float:
    """1 + sum r(k) while r is positive, and over later runs of one sign that stand out, if they add to it.

    For an autoregression it is about that of the squares.
    """
    N, sums = features[0].shape[-1], []
    for r in _each_column(features, N // 2):
        runs = np.cumsum(np.diff(r > 0, prepend=True))
        first, clear = runs == 0, np.isin(runs, runs[_stands_out(r, N)])
        sums.append(max(r[first].sum(), r[first | clear].sum()))
    return 1 + float(np.mean(sums))


def _each_column(features: list[Array], lags: int) -> Array:
    return np.array([autocorrelations(rows, lags) / len(rows) for rows in features if len(rows)])
