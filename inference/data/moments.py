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
# Cholesky's method is trusted while a pivot keeps this share of its column's sum of squares,
_LEAST_PIVOT = 1e-4
# and while the squares are too large to have underflowed.
_LEAST_SQUARES = 1e-280


class Moments(NamedTuple):
    """What the rows of each batch item say up to second order. Rows that are not finite are left out."""

    rows: Array  # (*batch,)
    mean: Array  # (*batch, D)
    root: Array  # (*batch, D, D), lower triangular: root @ root.mT is the scatter about the mean
    flaw: NDArray[np.int8]  # (*batch, D): 0, MISSING or INFINITE


def summarize(arrays: Sequence[NDArray[Any]]) -> Moments:
    """The moments of the columns of `arrays`, each of shape (*batch, rows, columns)."""
    with np.errstate(all="ignore"):
        columns = np.concatenate([array.mT for array in arrays], axis=-2, dtype=float)
        flaw = np.where(np.isinf(columns).any(-1), INFINITE, np.isnan(columns).any(-1)).astype(np.int8)
        kept = np.isfinite(columns).all(-2, keepdims=True)
        rows = kept.sum((-2, -1), dtype=float)
        mean = np.zeros(columns.shape[:-1])
        for _ in range(2):  # the second pass removes the rounding error of the first
            columns = np.where(kept, columns, 0)
            shift = columns.sum(-1) / np.maximum(rows, 1)[..., None]
            columns -= shift[..., None] * kept
            mean += shift
    return Moments(rows, mean, triangular_root(columns), flaw)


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
        root, trusted = _cholesky(vectors @ vectors.mT)
    if not trusted.all():
        root[~trusted] = _householder(vectors[~trusted])
    return root


def diagonal(matrices: Array) -> Array:
    return matrices.diagonal(0, -2, -1)


def _cholesky(gram: Array) -> tuple[Array, NDArray[np.bool_]]:
    try:
        root = np.linalg.cholesky(gram)
    except np.linalg.LinAlgError:
        root = np.zeros_like(gram)
    return root, (diagonal(root) ** 2 > _LEAST_PIVOT * diagonal(gram) + _LEAST_SQUARES).all(-1)


def _householder(vectors: Array) -> Array:
    *batch, D, length = vectors.shape
    if length < D:
        vectors = np.concatenate([vectors, np.zeros((*batch, D, D - length))], axis=-1)
    root = np.linalg.qr(vectors.mT, mode="r").mT
    return root * np.copysign(1, diagonal(root))[..., None, :]
