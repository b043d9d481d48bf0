"""Tests that the dependence among blocks of columns is that of a normal law."""

import itertools
from typing import NamedTuple

import numpy as np
from scipy.special import chdtrc

from ..data.moments import Array
from ..normal.blocks import with_given
from .normality import MOST_TENSOR_COLUMNS, third_moments
from .residuals import residual_tests
from .whitening import Whitened


class Misfit(NamedTuple):
    """What the tests say of normal scores."""

    pairs: Array  # the p-value of a curve or a changing spread, which also shows a dependence
    others: Array  # the least of the other p-values
    information: Array  # that the statistics point to, in nats

    @property
    def pvalue(self) -> Array:
        """The least of all."""
        return np.minimum(self.pairs, self.others)


def misfit(data: Whitened, ranks: Array, blocks: tuple[int, ...], time: Array) -> Misfit:
    """Test normal scores, of which `time` rows count as one.

    Where the dependence is strong, their noise passes for a misfit. A root of a p-value divides its statistic
    by about the factor that the noise adds.
    """
    _, D, N = ranks.shape
    found, noise = residual_tests(data, ranks, blocks, time, scores=True), score_noise(data)
    worst, total = noise.max(-1), noise.sum(-1)
    pairs = np.minimum(found.curve / 0.6, found.spread ** (1 / (1 + worst / 4)) / 0.4)
    others = np.minimum(
        found.shared_spread ** (1 / (1 + total / 4)), found.shape ** (1 / (1 + 4 * worst**2 / N))
    )
    excess = found.excess
    if D <= MOST_TENSOR_COLUMNS:
        statistic, freedom = _cross_skewness(data, with_given(blocks, D))
        statistic /= time * (1 + total / (2 * freedom))
        widening = 1 + (6 + 2 * D) / N
        others = np.minimum(others, chdtrc(freedom / widening, statistic / widening))
        excess = excess + np.maximum(statistic - freedom, 0)
    return Misfit(pairs, others, excess * time / (2 * N))


def score_noise(data: Whitened) -> Array:
    """Scores are noisy in the tails, and a residual magnifies that noise: by so much, less one."""
    return np.sqrt(np.vecdot(data.inverse.mT, data.inverse.mT)) - 1


def _cross_skewness(data: Whitened, blocks: tuple[int, ...]) -> tuple[Array, int]:
    """Mardia's skewness less that of each block: a chi-square statistic, and its degrees of freedom."""
    items, D, N = data.columns.shape
    tensor = third_moments(data.white)
    total, freedom = np.square(tensor).sum((1, 2, 3)), D * (D + 1) * (D + 2) // 6
    for start, stop in itertools.pairwise(itertools.accumulate(blocks, initial=0)):
        own, size = tensor[:, :stop, :stop, :stop], stop - start
        if start:  # the first block is white by itself
            axes = np.linalg.qr(data.root[:, start:stop, :stop].mT).Q
            for _ in range(3):
                own = own.reshape(items, stop, -1).mT @ axes
        total -= np.square(own).reshape(items, -1).sum(-1)
        freedom -= size * (size + 1) * (size + 2) // 6
    return np.maximum(total, 0) * N / 6, freedom
