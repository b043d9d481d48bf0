"""Blocks of variables, seen through the triangular root of their joint scatter matrix."""

import functools
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ..data.moments import Array, diagonal, triangular_root
from ..laws.variance import columns_by_size

Blocks = tuple[int, ...]


def information_of(root: Array, blocks: Blocks) -> Array:
    """The multiinformation of a normal law whose covariance is root @ root.mT.

    Each variable adds the log of the ratio of two residuals: given the earlier variables of its own block,
    and given all earlier variables. In the first block they are the same.
    """
    pivots, total = diagonal(root), 0.0
    for columns in columns_by_size(blocks, skip=1):
        own = diagonal(triangular_root(root[..., columns, :]))
        total = total + np.log(own / pivots[..., columns]).sum((-2, -1))
    return np.maximum(total, 0.0)  # it is negative by rounding only


def block_correlation(root: Array, blocks: Blocks) -> Array:
    """The covariance after each block is whitened by itself."""
    rows = root / np.hypot.reduce(root, axis=-1, keepdims=True)
    for columns in columns_by_size(blocks):
        block = rows[..., columns, :]
        rows[..., columns, :] = np.linalg.solve(triangular_root(block), block)
    return rows @ rows.mT


@functools.lru_cache(maxsize=8)
def same_block(blocks: Blocks) -> NDArray[np.bool_]:
    """Which entries of a covariance lie within a block."""
    owner = owners_of(blocks)
    return owner[:, None] == owner


def owners_of(sizes: Sequence[int]) -> Array:
    """The number of each column's block."""
    return np.repeat(np.arange(len(sizes)), sizes)


def with_given(blocks: Blocks, D: int) -> Blocks:
    """The `blocks` that end `D` columns, after any other columns as one more block."""
    return (D - sum(blocks), *blocks) if sum(blocks) < D else blocks
