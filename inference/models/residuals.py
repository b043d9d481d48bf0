"""The normal model on what is left of scores and indicators, once the given columns are regressed out."""

import itertools
import math
from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.spatial import KDTree

from ..data.moments import Array, triangular_root
from ..normal.blocks import information_of, same_block
from ..normal.result import InformationEstimate, information_estimate
from ..screen import Ranked
from ..screen.functions import orthonormal, smooth_functions

_LOCAL = 8  # neighbours whose mean residual is taken off
_SINGULAR = 1e-7


def features(part: Ranked) -> Array:
    """Scores and indicators, white and of unit variance."""
    columns = map(part.take, range(len(part.labels)))
    rows = np.vstack([smooth_functions(c, 0) if c.labels else c.scores for c in columns])
    return orthonormal(rows) * math.sqrt(rows.shape[-1])


def residual_information(parts: Sequence[Ranked]) -> InformationEstimate | None:
    """Among the later `parts`, given the first. None if too little is left."""
    given, *blocks = parts
    G, N = given.values.shape
    trend = _trend(given)
    bases, nu = [_left(features(part), trend, G > 1) for part in blocks], N - 1.0 - len(trend)
    doubt = 0.0
    if (~given.labels).sum() > 1:  # sums and products cannot follow every function of several columns
        means = _local_means(features(given))
        doubt, contrast = _shared_with_neighbours(bases[0], bases[1], means), sparse.eye_array(N) - means
        square = contrast.T @ contrast
        bases = [orthonormal((contrast @ basis.T).T) for basis in bases]
        nu *= square.trace() ** 2 / square.multiply(square).sum() / N
    bases = [basis for basis in bases if len(basis)]
    if len(sizes := tuple(map(len, bases))) < 2:
        return None
    if G:  # residuals that grow together with the given columns make their correlations noisier
        first, second = (np.square(basis).mean(0) for basis in bases)
        nu = float(math.floor(nu / max(N * first @ second, 1)))
    root = triangular_root(np.concatenate(bases))
    if nu <= sum(sizes) or not root.diagonal().min() > _SINGULAR:
        return None
    if doubt:  # take that much from the correlations between the two blocks
        correlation, between = root @ root.T, ~same_block(sizes)
        correlation[between] *= max(1 - doubt / np.linalg.norm(correlation[: sizes[0], sizes[0] :]), 0)
        root = np.linalg.cholesky(correlation)
    return information_estimate("", information_of(root, sizes), root, sizes, 0, N, nu, math.e)


def _trend(given: Ranked) -> Array:
    """Smooth functions of each given column, and products of two, as far as the rows allow."""
    G, N = given.values.shape
    rows = [smooth_functions(given.take(j), round(1.5 * N ** (1 / 3) / G)) for j in range(G)]
    rows += [a * b for a, b in itertools.combinations(given.scores[~given.labels], 2)]
    if 2 * sum(len(np.atleast_2d(row)) for row in rows) > N:
        rows = [features(given)]
    return orthonormal(np.vstack([np.empty((0, N)), *rows]))


def _left(rows: Array, trend: Array, bend: bool) -> Array:
    """Normal scores `bend` a sum of effects, so powers of the fitted values are regressed out too."""
    if bend and len(rows):
        fitted = rows @ trend.T @ trend
        trend = np.concatenate([trend, orthonormal(np.concatenate([fitted**2, fitted**3]), trend)])
    return orthonormal(rows, trend)


def _local_means(points: Array) -> sparse.csr_array:
    """The matrix that gives each row the mean of its neighbours."""
    N = points.shape[-1]
    k = min(_LOCAL, N - 1)
    near = np.asarray(KDTree(points.T).query(points.T, k + 1, eps=1)[1])
    means = sparse.csr_array((np.full(near.size, 1 / k), near.ravel(), (k + 1) * np.arange(N + 1)), (N, N))
    return sparse.csr_array(means - sparse.eye_array(N) / k)


def _shared_with_neighbours(first: Array, second: Array, means: sparse.csr_array) -> float:
    """How much correlation a common cause may have left in two orthonormal sets of residuals.

    Different rows share nothing else. What varies too fast for their means is taken to be twice as much.
    """
    both = (means + means.T) / 2
    noise = len(first) * len(second) * both.multiply(both).sum() / first.shape[-1] ** 2
    return 2 * math.sqrt(max(np.square(first @ (both @ second.T)).sum() - 2 * noise, 0))
