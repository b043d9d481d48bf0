"""Estimates of negentropy and divergence that use no series, by which a series is judged.

Each is close to unbiased where the truth is 0, and tends to fall short elsewhere.
"""

import numpy as np
from scipy import special
from scipy.spatial import KDTree

from .tensors import Array

_ROTATIONS = 10  # and one more for each column
_NEIGHBOURS = 4
_EMPTY = 1e-17  # stands for a probability that has rounded to 0


def independent_axes(z: Array) -> Array:
    """Orthonormal rows along which the white columns `z` are furthest from normal.

    The fixed-point iteration of independent component analysis, on skewness^2/12 + kurtosis^2/48. It starts
    from axes that turn with the data, so the result turns with them too.
    """
    m, N = z.shape
    axes = np.linalg.eigh((z * (z * z).sum(0)) @ z.T).eigenvectors.T
    for _ in range(_ROTATIONS + min(m, 30) if m > 1 else 0):
        y = axes @ z
        squares = y * y
        skewness, kurtosis = np.vecdot(squares, y)[:, None] / N, np.vecdot(squares, squares)[:, None] / N - 3
        y *= kurtosis
        y += 3 * skewness
        y *= squares
        left, _, right = np.linalg.svd(y @ z.T / N - 3 * kurtosis * axes)
        axes = left @ right
    return axes


def from_uniform(u: Array) -> Array:
    """The divergence of each row of values from the uniform law on (0, 1), by their spacings.

    Each gap between sorted values has a window, which narrows in the tails so as to follow them. The gaps to
    0 and 1 count only if they are short: a long one lies outside the support.
    """
    N = u.shape[-1]
    gaps = np.arange(N - 1)
    reach = np.minimum(_reach(N), np.minimum(gaps, gaps[::-1]))
    ordered = np.sort(u)
    widths = ordered.take(gaps + reach + 1, axis=-1) - ordered.take(gaps - reach, axis=-1)
    ends = np.stack([ordered[..., 0], 1 - ordered[..., -1]], axis=-1)
    inner, outer = (
        special.digamma(count) - special.digamma(N + 1) - np.log(np.maximum(width, _EMPTY))
        for count, width in [(2 * reach + 1, widths), (1, ends)]
    )
    return (inner.sum(-1) + np.maximum(outer, 0).sum(-1)) / (N + 1)


def from_sample(x: Array, y: Array) -> Array:
    """The divergence of each row of `x` from that of `y`: a window's count of `y` stands for its width."""
    N, M = x.shape[-1], y.shape[-1]
    reach = 2 * _reach(min(N, M)) * max(N, M) // M
    low, high = np.maximum(np.arange(N) - reach, 0), np.minimum(np.arange(N) + reach, N - 1)
    ranks = np.array([b.searchsorted(a) for a, b in zip(np.sort(x), np.sort(y), strict=True)])
    counts = ranks.take(high, axis=-1) - ranks.take(low, axis=-1)
    return (special.digamma(high - low) - special.digamma(counts + 1)).mean(-1) + np.log(M / N)


def spacing_noise(N: int) -> float:
    """About the standard deviation of `from_uniform` on N standardized normal values."""
    return (5 * _reach(N) * N) ** -0.5


def from_uniform_cube(u: Array) -> float:
    """The divergence of the rows of `u` from the uniform law on the unit cube, by nearest neighbours."""
    k = min(_NEIGHBOURS, len(u) - 1)
    reach = np.asarray(KDTree(u).query(u, k + 1, p=np.inf)[0])[:, -1:]
    sides = np.maximum(np.minimum(u + reach, 1) - np.maximum(u - reach, 0), _EMPTY)
    return special.digamma(k) - special.digamma(len(u)) - np.log(sides).sum(-1).mean()


def _reach(N: int) -> int:
    return round(N ** (1 / 3))
