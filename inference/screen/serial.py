"""How many rows of a series in time count as one."""

import itertools
import math

import numpy as np
from scipy.special import chdtri

from ..data.moments import Array
from ..normal.blocks import owners_of, with_given
from .designs import group_steps, is_designed, is_white
from .functions import indicators, orthonormal
from .order import autocorrelated, autocorrelations
from .ranks import Ranked

_TAIL = 0.04  # where the law of a statistic with unequal times is matched
_NORMAL = 0.98  # the correlation of values with their scores
_MOST_GROUPS = 12
_NEGLIGIBLE = 0.2  # excess time, times the columns, that moves a test by a tenth of a standard deviation
_GROWTH = 1.3  # of a correlation time, as its window grows fourfold
_LABEL_LEVEL = 0.05  # indicators dilute a series, and no exact answer is at stake
_CLEAR = 5  # a squared normal deviate


def correlation_time(item: Ranked, blocks: tuple[int, ...] | None, level: float) -> float:
    """1 + 2 sum r_x(k) r_y(k) over pairs from different `blocks`, given any columns before them.

    With no blocks, each column is paired with itself. It is 1 unless a test at `level` finds a series.
    """
    D, N = item.values.shape
    features = [orthonormal(_series_of(item.take(j))) for j in range(D)]
    every = np.concatenate(features)
    owners = owners_of(with_given(blocks, D)) if blocks else None
    level = _LABEL_LEVEL if blocks and item.labels.all() else level
    if not len(every) or autocorrelated(every)[0] > level:
        return 1.0
    time = _of_series(features, blocks, bool(item.labels.all()))
    if (time - 1) * len(every) < _NEGLIGIBLE or is_designed(item, features, owners):
        return 1.0

    # Groups lift the autocorrelations of every column that differs between them, so take those within.
    keys = [rows for j, rows in enumerate(features) if item.labels[j] and _is_grouping(item.values[j], rows)]
    if not keys and item.labels.all():  # a slow series of labels is all steps
        return time
    of_rows = None if owners is None else owners.repeat(list(map(len, features)))
    if (steps := _basis(keys, N) if keys else group_steps(every, of_rows)) is None:
        return time
    if keys and (finer := group_steps(np.concatenate(_within(features, steps)), None)) is not None:
        steps = _basis([steps, finer], N)  # one label may span several groups
    within = _within(features, steps)
    if is_white(np.concatenate(within), steps):
        return 1.0
    # A label that stays the same for long compares means of the other columns.
    inner = _time_of_means(within) if keys else _of_series(within, blocks, False)
    return min(time, inner * (1 + 40 * (inner - 1) * len(steps) / N))  # the groups' means took some with them


def _series_of(column: Ranked) -> Array:
    """Indicators of labels, or else scores. Nearly normal values serve better, as scores add white noise."""
    if column.labels:
        return indicators(column.values)
    values = column.values - column.ordered[len(column.values) // 2]
    values = values / max(np.abs(values).max(), 1e-300)
    is_normal = values @ column.scores > _NORMAL * values.std() * column.scores.std() * len(values)
    return (values if is_normal else column.scores)[None]


def _is_grouping(labels: Array, indicators: Array) -> bool:
    """Whether each of a few labels fills one run of rows."""
    return 0 < int(np.count_nonzero(np.diff(labels))) <= min(len(indicators), _MOST_GROUPS - 1)


def _within(features: list[Array], steps: Array) -> list[Array]:
    return [orthonormal(rows, steps) for rows in features]


def _basis(features: list[Array], N: int) -> Array:
    return orthonormal(np.concatenate([np.empty((0, N)), *features]))


def _of_series(features: list[Array], blocks: tuple[int, ...] | None, labels: bool) -> float:
    every = np.concatenate(features)
    N = every.shape[-1]
    lags = min(N // 3, round(4 * math.sqrt(N)))
    if blocks is None:
        time = _time_of_means(features)
        if not labels:  # the entropy of labels is a function of means alone
            time = max(time, _time(features, None, _reach(every, lags))[0])
        return time * (1 + 10 * (time - 1) / N)  # centring a short series lowers its autocorrelations
    time, memory = _time(features, blocks, _reach(every, lags))
    # A faint drift hides below the short memory, but adds to the time at every lag.
    drifts = time > _GROWTH * _time(features, blocks, lags // 4)[0]
    if memory > math.sqrt(N):  # longer than that window
        time, memory = _time(features, blocks, _reach(every, N // 2))
    time += (time - 1) * min(5 * memory / N, 1) ** 2
    return max(time, _time(features, blocks, N - 1)[0]) if drifts else time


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
    given = _basis(features[: ends[0]], N)
    parts = [orthonormal(np.concatenate(features[a:b]), given) for a, b in itertools.pairwise(ends)]
    owner = owners_of(list(map(len, parts)))
    if not (apart := owner[:, None] < owner).any():
        return 1.0, 1.0
    r = autocorrelations(np.concatenate([_by_slowness(part) for part in parts])[:, None], lags)
    times, products = 1 + 2 * (r * window @ r.T)[apart], (apart @ r * r).sum(0) / apart.sum()
    excess = max(times.mean() - 1, 0.0)
    return 1 + excess * _heavier_tail(np.maximum(times, 1)), 1 + excess / max(np.abs(products).max(), 1e-300)


def _by_slowness(rows: Array) -> Array:
    """Orthonormal `rows`, turned so that the slow combinations stand apart from the fast ones."""
    lagged = rows[:, 1:] @ rows[:, :-1].T
    return np.linalg.eigh(lagged + lagged.T).eigenvectors.T @ rows


def _heavier_tail(times: Array) -> float:
    """How much more than their mean's excess over 1 these `times` of pairs add to a test's critical value.

    The statistic is a sum of chi-square variables with these weights, which Satterthwaite's law stands for.
    """
    scale = times @ times / times.sum()
    matched = scale * chdtri(times.sum() / scale, _TAIL) / chdtri(len(times), _TAIL)
    return max((matched - 1) / max(times.mean() - 1, 1e-9), 1)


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
