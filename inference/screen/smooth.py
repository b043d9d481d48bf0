"""Neyman's smooth tests: does a row, or its size, follow smooth functions of a rank?"""

import functools
import itertools

import numpy as np
from scipy.special import chdtrc, chdtri, ndtr, ndtri

from ..data.moments import Array

_STRETCH = 1.8  # of the scores, which moves the cosines' weight from the bulk toward the tails
_TAIL = 2.3  # the score beyond which they are flat, so that no wave rests on a few rows
_WAVES = 8  # of each column; up to four times as many, where few columns make them cheap
_RANK_BITS = 12  # that the waves tell apart
_CACHED, _FEWEST_ROWS = 2**17, 256  # values of waves, and rows, that are looked up at a time


def against_waves(rows: Array, ranks: Array) -> Array:
    """The correlations (items, rows, columns, waves) of standardized `rows` with waves in `ranks`."""
    items, D, N = ranks.shape
    waves, shift = _waves(N, _WAVES * max(min(8 // D, N // 40), 1))
    places, count = ranks >> shift if shift else ranks, waves.shape[1]
    sums = np.zeros((items, D, rows.shape[1], count), np.float32)
    length = max(_CACHED // (D * count), _FEWEST_ROWS)
    step = max(length // N, 1)
    for i, n in itertools.product(range(0, items, step), range(0, N, length)):
        piece = np.s_[i : i + step, :, n : n + length]
        sums[i : i + step] += rows[piece][:, None] @ waves.take(places[piece], axis=0, mode="clip")
    return sums.swapaxes(1, 2)


def along_waves(rows: Array) -> Array:
    """The same for `rows` that are in the order of one column."""
    N = rows.shape[-1]
    waves, shift = _waves(N, _WAVES)
    return (rows @ waves[np.arange(N) >> shift])[:, :, None]


def smooth_tests(r: Array, N: int, time: Array) -> tuple[Array, Array]:
    """From the correlations (items, 2, pairs, waves) of residuals and of their sizes.

    Returns the p-value of the worst pair for each of the two, and the excess of their chi-square statistics.
    """
    pairs = r.shape[2]
    members, weights, least = _wave_sets(r.shape[-1], pairs)
    freedom = members.sum(-2)
    explained = np.minimum((np.square(r) @ members).max(2), 1 - 1e-7)
    statistic = -np.log1p(-explained) * (N - 3 - freedom / 2) / time[:, None, None]  # with Bartlett's factor
    excess = (statistic - freedom - np.sqrt(4 * freedom * np.log(2 * pairs))).max(-1)
    pvalues = chdtrc(freedom, statistic, out=np.ones_like(statistic), where=statistic > least)
    return (pvalues * weights).min(-1), np.maximum(excess, 0).sum(-1)


@functools.lru_cache(maxsize=8)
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
