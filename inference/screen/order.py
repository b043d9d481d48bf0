"""Whether the order of the rows means anything."""

import math

import numpy as np
from scipy import fft
from scipy.special import ndtr

from ..data.moments import Array, diagonal, inner_products

_RIDGE = 1e-4  # for columns that repeat one another


def autocorrelated(columns: Array) -> tuple[Array, Array]:
    """The p-value of the autocorrelations of centred columns, and their correlation.

    Lag 1 is tested in each column and in its residual on the others, where white noise cannot drown a series.
    All lags are tested pooled, which finds a season of any length.
    """
    D, N = columns.shape[-2:]
    single = columns.astype(np.float32)
    gram, lagged = inner_products(single, single), inner_products(single[..., 1:], single[..., :-1])
    squares = np.maximum(diagonal(gram), 1e-30, dtype=float)
    norms = np.sqrt(squares[..., None] * squares[..., None, :])
    correlation, lagged = gram / norms, lagged / norms
    precision = np.linalg.inv(correlation + _RIDGE * np.eye(D))
    r = np.array([diagonal(lagged), np.vecdot(precision @ lagged, precision) / diagonal(precision)])
    worst = 2 * D * ndtr(-np.abs(r + 1 / N).max((0, -1), initial=0) * math.sqrt(N))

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
