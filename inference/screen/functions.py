"""Functions of columns, as rows to regress on."""

import numpy as np

from ..data.moments import Array
from .ranks import Ranked, codes_of

_INDICATORS = 64  # of one label


def indicators(column: Array) -> Array:
    """One row of zeros and ones for each of the commonest labels."""
    codes = codes_of(column[None])
    return (codes == np.argsort(-np.bincount(codes), kind="stable")[:_INDICATORS, None]).astype(float)


def cosines(N: int, count: int) -> Array:
    """Functions of the rank, in columns, with mean 0, variance 1 and no correlation."""
    return np.sqrt(2) * np.cos(np.pi * np.outer((np.arange(N) + 0.5) / N, np.arange(1, count + 1)))


def orthonormal(rows: Array, given: Array | None = None) -> Array:
    """An orthonormal basis of `rows`, less their means and their parts along the orthonormal `given`."""
    rows = rows - rows.mean(-1, keepdims=True)
    size = np.vecdot(rows, rows).max(initial=0)
    if given is not None:
        rows = rows - rows @ given.T @ given
    variances, axes = np.linalg.eigh(rows @ rows.T)
    kept = variances > 1e-10 * size
    return (axes[:, kept] / np.sqrt(variances[kept])).T @ rows


def residuals_on(rows: Array, given: Array) -> Array:
    """What is left of centred `rows` once the centred rows `given` are regressed out, for a batch."""
    given = given / np.maximum(np.abs(given).max(-1, keepdims=True), 1e-300)
    return rows - rows @ given.mT @ np.linalg.pinv(given @ given.mT, 1e-10, hermitian=True) @ given


def smooth_functions(column: Ranked, count: int) -> Array:
    """Rows that span the functions of one column: indicators of labels, or powers and `count` cosines."""
    if column.labels:
        return indicators(column.values)
    z = column.scores
    return np.vstack([z, z * z, z * z * z, cosines(len(z), count)[column.ranks].T])
