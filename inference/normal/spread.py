"""How the variance of the sample information depends on the unknown correlations.

The variance is its value under independence plus an excess, which is a sum over the pairs of blocks.
docs/methods/intervals.md explains each formula.
"""

import functools
import itertools
from collections import Counter
from typing import NamedTuple

import numpy as np

from ... import generated
from ..data.moments import Array
from ..laws.covariance import logdet_covariance
from ..laws.variance import squared_correlations
from .blocks import Blocks, block_correlation, same_block

_CURVE_POINTS = 128


class Spread(NamedTuple):
    """What a sample says of the law of its information, beyond the mean."""

    excess: Array  # an unbiased estimate of the excess variance
    regression: Array  # of that estimate on the plug-in information
    lean: Array  # tr A^3 / (nu tr A^2), where A holds the correlations between blocks


def estimate_spread(blocks: Blocks, nu: float, root: Array) -> Array:
    """The fields of `Spread`, along the last axis."""
    correlation = block_correlation(root, blocks)
    # Both come in the order of the pairs of sizes, smaller first.
    pairs = zip(_pairs_of_sizes(blocks), squared_correlations(correlation, blocks), strict=True)
    excess = sum(
        (generated.cumulant(2, small, nu) - logdet_covariance(1 - P, nu - large)).sum(-1) / 2
        for (small, large), P in pairs
    )

    _, lean, saturation = _traces(blocks, correlation)
    return np.stack([excess, 2 * (1 + lean - saturation) / nu, lean / nu], axis=-1)


def _traces(blocks: Blocks, correlation: Array) -> tuple[Array, Array, Array]:
    """tr A^2; and as multiples of it, tr A^3 and the sum of squares of A^2 within the blocks."""
    within = same_block(blocks)
    A = np.where(within, 0, correlation)
    square = A @ A
    size = np.maximum((A * A).sum((-2, -1)), np.finfo(float).tiny)
    return size, (square * A).sum((-2, -1)) / size, (square * square * within).sum((-2, -1)) / size


def standard_error(blocks: Blocks, nu: float, excess: Array) -> Array:
    """The root of the unbiased variance, which is raised to the least that any covariance gives."""
    return np.sqrt(generated.multiinformation_cumulant(2, blocks, nu) + np.maximum(excess, 0))


def posterior_variance(blocks: Blocks, nu: float, root: Array) -> float:
    """The variance of the information when the covariance is inverse Wishart with the scale root @ root.T.

    A diagonal block of size m is inverse Wishart with nu - D + m degrees of freedom, and is independent of
    its Schur complement. In the inverse W of a pair of blocks, ln|Sigma_1| = ln|W_2| - ln|W|.
    """
    spare = nu - sum(blocks)

    def own(size: int, within: int) -> Array:
        return generated.cumulant(2, size, spare + within)

    total = own(sum(blocks), sum(blocks)) - sum(count * own(m, m) for m, count in Counter(blocks).items())
    correlations = squared_correlations(block_correlation(root, blocks), blocks)
    for (a, b), P in zip(_pairs_of_sizes(blocks), correlations, strict=True):
        shift = own(a + b, a + b) - own(a, a + b) - own(b, a + b)
        total += 2 * (logdet_covariance(P, spare + a + b) + shift).sum()
    return float(total) / 4


def posterior_skewness(blocks: Blocks, nu: float, root: Array, variance: float) -> float:
    """The skewness of that law, to first order in 1/(nu - D), given its variance."""
    floor = posterior_variance(blocks, nu, np.eye(len(root)))
    second, third = (generated.multiinformation_cumulant(n, blocks, nu) for n in (2, 3))
    size, lean, saturation = _traces(blocks, block_correlation(root, blocks))
    uncorrelated = third * (floor / second) ** 1.5
    correlated = (6 * (1 - saturation) + 8 * lean) * (variance - floor) ** 2 / max(size, np.finfo(float).eps)
    # Beyond two blocks, the scale that they share adds floor - second to the variance, and also moves it.
    shared = 3 * np.sqrt(2 * max(floor - second, 0)) * (variance + floor) / (nu - len(root))
    return float(uncorrelated + correlated + shared) / variance**1.5


class Envelope:
    """The least and the greatest excess variance that go with each value of the information.

    The curves follow covariances in layers: layer l joins the l-th variables of all blocks, with one
    correlation for every pair. One layer with a negative correlation gives the least. With two blocks that
    is one dominant canonical correlation, and equal ones give the greatest.
    """

    def __init__(self, blocks: Blocks, nu: float) -> None:
        self._blocks, self._nu = blocks, nu
        correlation = np.sqrt(-np.expm1(-np.geomspace(1e-4 / nu / len(blocks) ** 2, 20, _CURVE_POINTS)))
        depth = sorted(blocks)[-2]
        depths = {min(2**power, depth) for power in range(depth.bit_length() + 1)}
        self._least = self._curve(1, -correlation / (len(blocks) - 1))
        self._greatest = [self._curve(layers, correlation) for layers in depths]

    def __call__(self, information: Array) -> tuple[Array, Array]:
        greatest = functools.reduce(np.maximum, (np.interp(information, *curve) for curve in self._greatest))
        return np.minimum(np.interp(information, *self._least), greatest), greatest

    def _curve(self, layers: int, rho: Array) -> tuple[Array, Array]:
        """The information and the excess variance at each correlation, from independence on."""
        rho = np.append(0, rho)
        others = (np.array(self._blocks) > np.arange(layers)[:, None]).sum(-1, keepdims=True) - 1
        information = -(np.log1p(others * rho) + others * np.log1p(-rho)).sum(0) / 2
        excess = sum(
            count * logdet_covariance(np.repeat(rho[:, None] ** 2, min(small, layers), axis=1), self._nu) / 2
            for (small, _), count in _pairs_of_sizes(self._blocks).items()
        )
        return information, np.asarray(excess)


def _pairs_of_sizes(blocks: Blocks) -> dict[tuple[int, int], int]:
    """How many pairs of blocks have each pair of sizes."""
    number = Counter(blocks)
    pairs = {
        (a, b): number[a] * number[b] if a < b else number[a] * (number[a] - 1) // 2
        for a, b in itertools.combinations_with_replacement(sorted(number), 2)
    }
    return {sizes: count for sizes, count in pairs.items() if count}
