"""Tests that rows are normal. Each answers for every item of a batch, where `time` rows count as one."""

import functools
import itertools
import math

import numpy as np
from scipy.special import chdtrc, ndtr, ndtri, poch, stdtr

from ..data.moments import Array
from ..edgeworth.invariants import null_means

MOST_TENSOR_COLUMNS = 24  # for third moments
_ROYSTON_ROWS = 5000  # his approximation ends here; beyond, N (1 - W) drifts as ln ln N


def shapiro_wilk(ordered: Array, squares: Array, correlation: Array, time: Array) -> tuple[Array, Array]:
    """For the worst column, and for all together, by Royston's normal approximation.

    `ordered` holds the sorted columns, centred, and `squares` their squared norms.
    """
    D, N = ordered.shape[-2:]
    shortfall = np.maximum(1 - (ordered @ _weights(N)) ** 2 / squares, 1e-300)
    rows = np.maximum(N / time, 12)[:, None]
    drift = np.log(np.log(np.maximum(rows, _ROYSTON_ROWS)) / math.log(_ROYSTON_ROWS))
    n = np.log(np.minimum(rows, _ROYSTON_ROWS))
    mean = -1.5861 + n * (-0.31082 + n * (-0.083751 + n * 0.0038915))
    deviation = np.exp(-0.4803 + n * (-0.082676 + n * 0.0030302))
    z = (np.log(np.maximum(shortfall * rows - drift, 1e-300)) - n - mean) / deviation
    # The statistic squares polynomials of degree 3 and up, which bounds its correlation between columns.
    return D * ndtr(-z.max(-1)), ndtr(-z.sum(-1) / np.sqrt((correlation**4).sum((-2, -1))))


def grubbs(ordered: Array, squares: Array) -> Array:
    """For the farthest value of any column."""
    D, N = ordered.shape[-2:]
    farthest = np.maximum(-ordered[..., 0], ordered[..., -1])
    share = np.minimum((farthest * farthest / squares).max(-1) * (N / (N - 1)), 1 - 1e-15)
    return 2 * D * N * stdtr(N - 2, -np.sqrt((N - 2) * share / (1 - share)))


def third_moments(white: Array) -> Array:
    """The tensor of third moments of each item. Each distinct entry is computed once."""
    _, D, N = white.shape
    distinct = []
    for i in range(D):
        products = white[:, i:] * white[:, i, None]
        distinct += [np.vecdot(products[:, j - i, None], white[:, j:]) for j in range(i, D)]
    return np.concatenate(distinct, axis=-1, dtype=float)[:, _places(D)] / N


def skewness(b1: Array, N: int, D: int, time: Array) -> Array:
    """Mardia's `b1` against a chi-square law with its exact mean, widened by what each row adds by itself."""
    freedom = math.comb(D + 2, 3) / (1 + (18 + 6 * D) / N)
    statistic = b1 * (freedom * N * N / null_means(N, D).g3 / time)
    large = statistic > freedom + 2 * math.sqrt(freedom)  # the other p-values are costly, and pass any test
    return chdtrc(freedom, statistic, out=np.ones(statistic.shape), where=large)


def interaction(tensor: Array, N: int, time: Array) -> Array:
    """For the greatest third moment of three different columns, by the Student law with its kurtosis."""
    triples, freedom = _triples(tensor.shape[-1]), 4 + N / 4
    greatest = np.abs(tensor[:, *triples]).max(-1)
    return 2 * triples.shape[1] * stdtr(freedom, -greatest * np.sqrt(N / time * freedom / (freedom - 2)))


def geary(radius: Array, N: int, D: int, time: Array) -> Array:
    """Whether the mean Mahalanobis `radius` is too small: the best test for Laplace's law.

    The mean is exact, the variance is that of the limit, and a gamma law allows for the skew.
    """
    limit = math.sqrt(2) * poch(D / 2, 0.5)
    shortfall = limit * math.sqrt((N - 1) / 2) / poch((N - 1) / 2, 0.5) - radius
    z = shortfall * np.sqrt(N / time / (D - limit * limit * (1 + 0.5 / D)))
    return chdtrc(2 * N, np.maximum(2 * N + 2 * math.sqrt(N) * z, 0))


def kurtosis_score(b2: Array, N: int, D: int, time: Array) -> Array:
    """Mardia's `b2` as a normal deviate: its exact mean and variance, and Anscombe and Glynn's cube root."""
    excess = b2 - D * (D + 2) * (N - 1) / (N + 1)
    variance = 8 * D * (D + 2) * (N - 3) * (N - D - 1) * (N - D + 1) / ((N + 1) ** 2 * (N + 3) * (N + 5))
    skew = (D + 8) * math.sqrt(8 / (D * (D + 2) * N))
    skew *= (N * N - 5 * N + 2) / ((N + 7) * (N + 9)) * math.sqrt((N + 3) * (N + 5) / ((N - 2) * (N - 3)))
    A = 6 + 8 / skew * (2 / skew + math.sqrt(1 + 4 / skew**2))
    ratio = np.maximum(1 + excess / np.sqrt(variance * time) * math.sqrt(2 / (A - 4)), 1e-9)
    z = (1 - 2 / (9 * A) - np.cbrt((1 - 2 / A) / ratio)) * math.sqrt(4.5 * A)
    return np.maximum(z, z - 0.1 * z / math.sqrt(D))  # their far lower tail is up to five times too thin


@functools.cache
def _places(D: int) -> Array:
    """For each entry of a symmetric tensor, the place of its sorted indices in their lexicographic order."""
    keys = np.ravel_multi_index(tuple(np.sort(np.indices((D, D, D)), axis=0)), (D, D, D))
    return np.unique_inverse(keys).inverse_indices


@functools.cache
def _triples(D: int) -> Array:
    return np.array(list(itertools.combinations(range(D), 3))).T


@functools.lru_cache(maxsize=2)
def _weights(N: int) -> Array:
    """Royston's approximation to the weights of Shapiro and Wilk."""
    m = ndtri((np.arange(N) + 0.625) / (N + 0.25))
    ends = m[-2:] / np.linalg.norm(m) + [
        np.polyval([-3.582633, 5.682633, -1.752461, -0.293762, 0.042981, 0], N**-0.5),
        np.polyval([-2.706056, 4.434685, -2.071190, -0.147981, 0.221157, 0], N**-0.5),
    ]
    inner = m[2:-2] * np.sqrt((1 - 2 * ends @ ends) / (m[2:-2] @ m[2:-2]))
    return np.concatenate([-ends[::-1], inner, ends])
