"""Columns with their correlation taken out."""

from typing import NamedTuple

import numpy as np

from ..data.moments import Array, diagonal, triangular_root

_SINGLE = 100  # whitening that magnifies rounding less than this is done in single precision
_SINGULAR = 1e-13  # a pivot of a correlation matrix


class Whitened(NamedTuple):
    """Centred columns, (items, D, N), scaled to unit variance and factored."""

    columns: Array
    root: Array  # of their correlation; the identity where it would be singular
    inverse: Array
    singular: Array
    white: Array  # inverse @ columns, in single precision, which is enough for a test

    @property
    def correlation(self) -> Array:
        return self.root @ self.root.mT


def whitened(centred: Array) -> Whitened:
    D, N = centred.shape[-2:]
    root = triangular_root(centred)
    norms = np.sqrt(np.maximum(np.vecdot(root, root), 1e-300))[..., None]
    root /= norms
    singular = ~(diagonal(root).min(-1) > _SINGULAR)
    root[singular] = np.eye(D)
    inverse = np.linalg.inv(root)
    columns = np.empty(centred.shape, np.float32 if np.abs(inverse).max(initial=0) < _SINGLE else float)
    np.multiply(centred, np.sqrt(N) / norms, out=columns)
    white = inverse.astype(columns.dtype) @ columns
    return Whitened(columns, root, inverse, singular, white.astype(np.float32, copy=False))
