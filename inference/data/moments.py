"""Mergeable centred moments, with the scatter matrix kept as its triangular root.

A scatter matrix holds half the digits of its data, too few to tell strong dependence from exact
dependence. Its root holds them all, and neither overflows nor underflows.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

MISSING, INFINITE = 1, 2  # the flaws of a column
LARGEST = 1e300  # counts as infinite, since sums of such numbers overflow
# Cholesky's method is trusted while a pivot keeps this share of its column's sum of squares,
LEAST_PIVOT = 1e-4
# and while the squares are too large to have underflowed.
LEAST_SQUARES = 1e-280
_FEW_VECTORS = 7  # up to here, dot products beat a matrix product, which has to pack its operands


class Moments(NamedTuple):
    """What the rows of each batch item say up to second order. Rows that are not finite are left out."""

    rows: Array  # (*batch,)
    mean: Array  # (*batch, D)
    root: Array  # (*batch, D, D), lower triangular: root @ root.mT is the scatter about the mean
    flaw: NDArray[np.int8]  # (*batch, D): 0, MISSING or INFINITE


def summarize(arrays: Sequence[NDArray[Any]]) -> Moments:
    """The moments of the columns of `arrays`, each of shape (*batch, rows, columns).

    Subtracting one row removes any offset, and a leading column of ones makes the factorization do the rest
    of the centring: it leaves the mean in the first column of the root.
    """
    design = design_of(arrays)
    columns = design[..., 1:, :]
    origin = columns[..., :1].copy() if columns.shape[-1] else np.zeros((*columns.shape[:-1], 1))
    flaw = np.zeros(columns.shape[:-1], np.int8)
    with np.errstate(all="ignore"):
        np.setbufsize(16)  # with its usual buffer, NumPy copies short rows and is five times slower
        columns -= origin
        gram = gram_of(design)
        root, trusted = _cholesky(gram)
        rows = gram[..., 0, 0]
        if not trusted.all():
            if not np.isfinite(gram).all():
                design = design_of(arrays)
                rows, origin, flaw = _omit_flawed_rows(design)
            root = triangular_root(design)
    mean = origin[..., 0] + root[..., 1:, 0] / np.maximum(root[..., :1, 0], 1)
    return Moments(rows, mean, root[..., 1:, 1:], flaw)


def design_of(arrays: Sequence[NDArray[Any]]) -> Array:
    """A vector of ones and then the columns of `arrays`, each contiguous along the last axis."""
    *batch, length, _ = arrays[0].shape
    design = np.empty((*batch, 1 + sum([array.shape[-1] for array in arrays]), length))
    design[..., 0, :] = 1
    np.concatenate([array.mT for array in arrays], axis=-2, out=design[..., 1:, :])
    return design


def merge(first: Sequence[Any], second: Sequence[Any]) -> Moments:
    """The moments of two sets of rows together."""
    a, b = Moments(*first), Moments(*second)
    rows, gap = a.rows + b.rows, b.mean - a.mean
    share = b.rows / np.maximum(rows, 1)
    between = gap * np.sqrt(a.rows * share)[..., None]
    root = triangular_root(np.concatenate([a.root, b.root, between[..., None]], axis=-1))
    return Moments(rows, a.mean + gap * share[..., None], root, np.maximum(a.flaw, b.flaw))


def triangular_root(vectors: Array) -> Array:
    """The lower triangular L with L @ L.mT == vectors @ vectors.mT, right to the rounding of `vectors`."""
    with np.errstate(all="ignore"):
        root, trusted = _cholesky(gram_of(vectors))
    if not trusted.all():
        root[~trusted] = _householder(vectors[~trusted])
    return root


def diagonal(matrices: Array) -> Array:
    return matrices.diagonal(0, -2, -1)


def _omit_flawed_rows(design: Array) -> tuple[Array, Array, NDArray[np.int8]]:
    """Zero the flawed rows and shift the sound ones. Returns their count, the shift, and the flaws."""
    columns = design[..., 1:, :]
    missing, infinite = np.isnan(columns), np.abs(columns) > LARGEST
    omitted = (missing | infinite).any(-2, keepdims=True)
    np.copyto(design, 0, where=omitted)
    origin = np.take_along_axis(columns, omitted.argmin(-1, keepdims=True), axis=-1)
    np.subtract(columns, origin, out=columns, where=~omitted)
    flaw = np.where(infinite.any(-1), INFINITE, MISSING * missing.any(-1))
    return design[..., 0, :].sum(-1), origin, flaw.astype(np.int8)


def gram_of(vectors: Array) -> Array:
    if vectors.shape[-2] <= _FEW_VECTORS:
        return np.vecdot(vectors[..., :, None, :], vectors[..., None, :, :])
    return vectors @ vectors.mT


def _cholesky(gram: Array) -> tuple[Array, NDArray[np.bool_]]:
    try:
        root = np.linalg.cholesky(gram)
    except np.linalg.LinAlgError:
        root = np.zeros_like(gram)
    return root, (diagonal(root) ** 2 > LEAST_PIVOT * diagonal(gram) + LEAST_SQUARES).all(-1)


def _householder(vectors: Array) -> Array:
    *batch, D, length = vectors.shape
    if length < D:
        vectors = np.concatenate([vectors, np.zeros((*batch, D, D - length))], axis=-1)
    root = np.linalg.qr(vectors.mT, mode="r").mT
    return root * np.copysign(1, diagonal(root))[..., None, :]
