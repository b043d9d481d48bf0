"""The best-basis search of Coifman and Wickerhauser, on a binary tree or a quadtree."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .dictionaries import Array, Depths


class Block(NamedTuple):
    """One block of a basis.

    Attributes:
        level: Its level in the tree. The root is level 0.
        slices: Where its coordinates lie in a transformed signal, one slice an axis.
    """

    level: int
    slices: tuple[slice, ...]


def best_depths(costs: Sequence[Array]) -> Depths:
    """The level from which the cheapest basis takes each coordinate, given their costs at every level.

    A block is split only if that is strictly cheaper.
    """
    deepest = len(costs) - 1
    depths = np.full(costs[0].shape, deepest, dtype=np.int8)
    best = costs[deepest]
    for level in range(deepest - 1, -1, -1):
        whole, split = _block_sums(costs[level], level), _block_sums(best, level)
        np.copyto(_by_block(depths, level), level, where=whole <= split)
        best = np.minimum(whole, split).reshape((2**level,) * depths.ndim)
    return depths


def blocks_of(depths: Depths) -> tuple[Block, ...]:
    """The blocks of a basis, in the order of their first coordinates."""
    sizes = np.array(depths.shape) >> depths[..., None]
    positions = np.moveaxis(np.indices(depths.shape), 0, -1)
    first = (positions % sizes == 0).all(axis=-1)
    starts, stops = positions[first], positions[first] + sizes[first]
    return tuple(
        Block(level, tuple(map(slice, start, stop)))
        for level, start, stop in zip(depths[first].tolist(), starts.tolist(), stops.tolist(), strict=True)
    )


def _by_block(x: np.ndarray, level: int) -> np.ndarray:
    """A view in which each axis has become two: which block, and where in it."""
    return x.reshape([n for length in x.shape for n in (2**level, length >> level)])


def _block_sums(x: Array, level: int) -> Array:
    return _by_block(x, level).sum(axis=tuple(range(1, 2 * x.ndim, 2)), keepdims=True)
