"""Normal classifiers, each judged on rows that it has not seen. In many dimensions they give lower bounds."""

from collections.abc import Iterator

import numpy as np
from scipy.linalg import solve_triangular

from ..data.moments import Array

_FOLDS = 10


def held_out_log_densities(z: Array, codes: Array) -> Iterator[Array]:
    """Of each row of the scores `z` in each class, (classes, N): with one covariance, then with one each."""
    (d, N), K = z.shape, codes.max() + 1
    folds = np.random.default_rng(0).permutation(N) % _FOLDS
    linear, quadratic = np.empty((2, K, N))
    for fold in range(_FOLDS):
        held = folds == fold
        classes = [z[:, ~held & (codes == code)] for code in range(K)]
        means = [rows.sum(1, keepdims=True) / max(rows.shape[1], 1) for rows in classes]
        scatters = [(rows - mean) @ (rows - mean).T for rows, mean in zip(classes, means, strict=True)]
        common = (sum(scatters) + np.eye(d)) / (N - held.sum())
        shared, points = np.linalg.cholesky(common), z[:, held]
        for code, (rows, mean, scatter) in enumerate(zip(classes, means, scatters, strict=True)):
            own = (scatter + 2 * d * common) / (rows.shape[1] + 2 * d)  # shrunk, for small classes
            for result, root in [(linear, shared), (quadratic, np.linalg.cholesky(own))]:
                white = solve_triangular(root, points - mean, lower=True, check_finite=False)
                result[code, held] = -np.square(white).sum(0) / 2 - np.log(root.diagonal()).sum()
    yield from (linear, quadratic)
