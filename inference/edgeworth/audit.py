"""How far a series is from the truth, and whether it may be used at all.

A sample cannot show the late terms of its series: their noise swamps them. So the series is instead held
against estimates that use none, along the directions in which the data are least normal. The constants were
set on the laws of benchmarks/sample_laws.py; docs/methods/estimators.md has the results.
"""

import math
from typing import NamedTuple

import numpy as np

from ..data.threads import borrowed_threads
from . import probes
from .series import kl_series
from .tensors import Array
from .view import Rows, View, marginal_cumulants, viewed, weighed

_NEAR_NORMAL = 0.12  # nats in one direction: gamma of shape 8 has 0.04, a uniform law 0.18
_TOLERATED = 0.03  # nats of remainder in one direction
_ROWS_PER_PAIR = 8  # of columns; with fewer the probes miss the axes, and the remainder may match the value
_COARSEST = 1 / 20  # the step, in standard deviations, of a grid that still counts as rounding
_WIDEST = 7.0  # the mean square of x along any direction, in the standard units of y


class Audit(NamedTuple):
    """An estimate of the size of the remainder, and the reason not to trust the series if there is one."""

    truncation: float
    problem: str | None = None


@borrowed_threads()  # the matrices are too thin for the threads of BLAS to pay
def audit_negentropy(rows: Rows, order: int, value: float, stderr: float, next_term: float) -> Audit:
    """Judge the negentropy series of that order, which gave `value`."""
    if problem := _discreteness(rows):
        return Audit(np.inf, problem)
    view = viewed(rows, order)
    m, N = view.white.shape
    unseen = abs(value) * min(1, _ROWS_PER_PAIR * math.comb(m, 2) / N)
    truncation = weighed(view.found - view.series) + _noise_floor(view) + view.joint + next_term
    problem = _far_from_normal(rows, view) or _unsettled(truncation, value, stderr, view)
    return Audit(truncation + unseen, problem)


@borrowed_threads()
def audit_divergence(x: Rows, y: Rows, shift: Array, order: int, value: float, stderr: float) -> Audit:
    """Judge the KL series of that order; `shift` is the mean of x less that of y."""
    if problem := _discreteness(x) or _discreteness(y):
        return Audit(np.inf, problem)
    p, q = viewed(x, order), viewed(y, order)
    to_q = np.linalg.solve(x.whitener, y.whitener).T
    moved = to_q @ p.white + (shift @ y.whitener)[:, None]
    (m, N), M = moved.shape, q.white.shape[1]
    spreads, principal = np.linalg.eigh(moved @ moved.T / N)
    frames = [q.axes, p.axes @ np.linalg.inv(to_q), principal.T] if m > 1 else [q.axes]
    remainders = [_divergence_remainder(axes @ moved, axes @ q.white, order) for axes in frames]
    truncation = max(remainders) + _noise_floor(p, q) + p.joint + q.joint
    if spreads[-1] > _WIDEST * (1 + np.sqrt(m / N) + 2 * np.sqrt(m / M)):
        problem = (
            f"the samples are too far apart: along one direction x lies {np.sqrt(spreads[-1]):.3g} standard "
            "deviations of y from the mean of y (root mean square), where y has few samples"
        )
    elif _past_the_edge(q.axes @ moved, q.axes @ q.white):
        problem = "x reaches past the end of the short tail of y, so the divergence may be infinite"
    else:
        problem = _far_from_normal(x, p) or _far_from_normal(y, q)
    return Audit(truncation, problem or _unsettled(truncation, value, stderr, p, q))


def _divergence_remainder(x: Array, y: Array, order: int) -> float:
    """Over the rows of `x` and `y`: the gap to the spacings, and a next term for where y is too thin.

    The series for ln q reaches about 2/skewness standard deviations, as it does for a gamma law.
    """
    p, q = marginal_cumulants(x, order + 2), marginal_cumulants(y, max(2 * order + 2, 3))
    series = kl_series(p, q, order)
    ratio = np.abs(q.whitened[0].ravel()) * np.sqrt(np.mean(x * x, -1) / np.mean(y * y, -1)) / 2
    last = series - kl_series(p, q, max(order - 1, 0))
    return weighed(probes.from_sample(x, y) - series) + float(np.abs(last) @ ratio)


def _past_the_edge(x: Array, y: Array) -> bool:
    """Whether a row of `x` goes where neither that of `y` nor a gamma law with its skewness does."""
    skewness = np.mean(y * y * y, -1, keepdims=True)
    certain = np.maximum(np.abs(skewness) - 3 * np.sqrt(6 / y.shape[-1]), 0)
    x, y = x * np.sign(skewness), y * np.sign(skewness)
    return bool((((x * certain < -2) & (x < y.min(-1, keepdims=True))).sum(-1) > 2).any())


def _noise_floor(*views: View) -> float:
    """What the probes' noise could be hiding. It grows with the negentropy that they find."""
    variances = [view.noise**2 + 2 * np.maximum(view.found, 0) / view.white.shape[1] for view in views]
    return 2 * np.sqrt(np.sum(variances))


def _far_from_normal(rows: Rows, view: View) -> str | None:
    m, N = view.white.shape
    limit = max(_NEAR_NORMAL, 0.045 + 1.6 / np.sqrt(N) + (m + 4) / N)
    missed = view.found - np.maximum(view.series, 0)
    beyond = (view.found > limit) | (missed > _TOLERATED + 5 * view.noise + 5 / N)
    if view.columns.max() > limit + view.noise:
        name = rows.column(int(view.columns.argmax()))
        return (
            f"{name} is too far from normal: its spacings show a negentropy of {view.columns.max():.2g} nats"
        )
    if beyond.any():
        at = np.where(beyond, view.found, -np.inf).argmax()
        return (
            f"{rows.name} is too far from normal: along one direction its spacings show a negentropy of "
            f"{view.found[at]:.2g} nats, where the series gives {view.series[at]:.2g}"
        )
    if view.kurtosis < -max(0.6, 3.2 * np.sqrt(8 * (m + 2) / (m * (N - m)))):
        return f"{rows.name} has tails too light for it, with a mean kurtosis of {view.kurtosis:.2g}"
    return None


def _unsettled(truncation: float, value: float, stderr: float, *views: View) -> str | None:
    m = len(views[0].axes)
    noise = 3 * stderr + (4 * m + 12) * sum(view.noise for view in views)
    if truncation <= max(_TOLERATED * (m + 1), abs(value) / 2) + noise:
        return None
    return f"it gives {value:.2g} nats and may leave out {truncation:.2g}"


def _discreteness(rows: Rows) -> str | None:
    """Whether a column has more ties than rounding a normal law to the `_COARSEST` grid would make."""
    N = len(rows.values)
    pairs = N * (N - 1) / 2 * _COARSEST / np.sqrt(4 * np.pi)
    mode = N * _COARSEST / np.sqrt(2 * np.pi)
    for j, column in enumerate(rows.values.T):
        counts = np.unique(column, return_counts=True)[1]
        tied = counts @ (counts - 1) / 2
        if tied > pairs + 3 * np.sqrt(pairs) + 2 or counts.max() > mode + 4 * np.sqrt(mode) + 3:
            return (
                f"{rows.column(j)} is discrete, or too coarsely rounded to have a density ({len(counts):,} "
                f"distinct values in {N:,} rows, one of them {counts.max():,} times); for rounded data, add "
                "uniform noise one step wide"
            )
    return None
