"""The KL divergence between two samples that are not both normal."""

import math

import numpy as np
from scipy.special import ndtri

from ..data.moments import Array
from ..fits import Errors, Fit, Later
from ..screen import Ranked, ranked
from ..screen.functions import orthonormal
from . import neighbours
from .classifier import held_out_log_densities
from .neighbours import Space
from .residuals import features

_LEVEL = 0.01  # of each test that the tails of y cover those of x
_NEIGHBOURS = 3


def continuous_divergence(pooled: Ranked, N: int, method: str) -> Fit:
    """Of the first `N` rows from the others. Ranks in the pooled sample keep the divergence as it is."""
    d, M = int((~pooled.labels).sum()), pooled.values.shape[-1] - N
    resolved, space = neighbours.can_resolve(min(N, M), d), neighbours.space_of(pooled)
    candidates = []
    if method == "neighbours" or (method == "auto" and (resolved or d == 1 or pooled.labels.any())):
        white = orthonormal(space.points) * math.sqrt(N + M)
        fit = _by_neighbours(Space(space.codes, white), N, "neighbours")
        covered = resolved and _covers(pooled, N) and set(space.codes[:N]) <= set(space.codes[N:])
        candidates.append(fit if covered else fit.as_bound("lower"))
        if method == "neighbours" or d == 1 or not candidates[0].errors().bound:
            return candidates[0]
    return max([*candidates, classified_divergence(pooled, N)], key=lambda fit: fit.value)


def classified_divergence(pooled: Ranked, N: int) -> Fit:
    """No function of the rows has more divergence than they have; the log ratio of densities has as much."""
    sides, fits = (np.arange(pooled.values.shape[-1]) >= N).astype(np.intp), []
    for p, q in held_out_log_densities(features(pooled), sides):
        line = ranked((p - q)[None])._replace(labels=np.zeros(1, bool))
        fits.append(_by_neighbours(neighbours.space_of(line), N, "copula"))
    return max(fits, key=lambda fit: fit.value).as_bound("lower")


def _by_neighbours(space: Space, N: int, method: str) -> Fit:
    x, y = space.take(slice(N)), space.take(slice(N, None))
    M, k = len(y.codes), _NEIGHBOURS
    terms = neighbours.divergence_terms(x, y, k)
    value = terms.mean()

    def errors() -> Errors:
        coarse = neighbours.divergence_terms(x, y, neighbours.wider(k, min(N, M)))
        variance = (terms.var() + neighbours.noise(k) / 2) / N
        variance += (max(np.exp(coarse).mean() - 1, 0) + neighbours.noise(k) / 2) / M
        return neighbours.errors_of(value, coarse.mean(), variance, len(space.points), k / N)

    return Fit(method, value, value, Later(errors), least=0)


def _covers(pooled: Ranked, N: int) -> bool:
    """Whether y reaches wherever x does. If not, the divergence may be as large as you like."""
    x, y = np.split(pooled.values[~pooled.labels], [N], axis=-1)
    M = y.shape[-1]
    beyond = max((x < y.min(-1, keepdims=True)).sum(-1).max(), (x > y.max(-1, keepdims=True)).sum(-1).max())
    if (N / (N + M)) ** beyond < _LEVEL:
        return False
    # A skewed law may end on its short side, so x must be about as skewed, or keep away from there.
    ours, theirs = _skewness(x), _skewness(y)
    score = -ndtri(5 * _LEVEL)
    skewed = np.abs(theirs) > score / math.sqrt(M)
    x, y = x * np.sign(theirs)[:, None], y * np.sign(theirs)[:, None]
    skewed &= (x < np.quantile(y, 5 * _LEVEL, axis=-1, keepdims=True)).mean(-1) > 3 * _LEVEL
    return not (skewed & ((theirs - ours) * np.sign(theirs) > score * math.sqrt(1 / N + 1 / M))).any()


def _skewness(columns: Array) -> Array:
    """The correlation of the sorted values with the squared normal scores, which outliers sway little."""
    N = columns.shape[-1]
    curve = orthonormal(ndtri((np.arange(N) + 1) / (N + 1))[None] ** 2)[0]
    ordered = np.sort(columns)
    ordered = ordered - ordered[:, [N // 2]]
    ordered /= np.maximum(np.abs(ordered).max(-1, keepdims=True), 1e-300)
    return math.sqrt(3 / N) * (ordered @ curve) / np.maximum(ordered.std(-1), 1e-300)
