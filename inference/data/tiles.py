"""Reduce arrays over their rows, a tile at a time, so that memory is set by the tile."""

import functools
import itertools
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .table import is_dask, real_array
from .threads import borrowed_threads

Summary = Sequence[NDArray[Any]]
Index = tuple[slice, ...]

TILE = 2**19  # numbers in a tile: few enough to stay in cache, enough to hide the cost of a call
_FAN_IN = 8  # summaries that one Dask task merges


@dataclass(frozen=True)
class Reduction:
    """A statistic that is computed on tiles of rows and merged.

    Attributes:
        summarize: Takes the tile of each array, (*items, rows, columns), as a list, and then each per-item
            argument. Returns arrays whose leading axes are the items.
        merge: The summary of two sets of rows, from the summary of each.
        width: The numbers that `summarize` holds in memory for each row.
        threaded: Whether tiles may be summarized side by side.
    """

    summarize: Callable[..., Summary]
    merge: Callable[[Any, Any], Summary]
    width: int
    threaded: bool = True

    def __call__(self, arrays: Sequence[Any], per_item: Sequence[NDArray[Any]] = ()) -> Summary:
        """The summary of all rows of `arrays`, which agree in shape but for their last axis."""
        if not any(map(is_dask, arrays)):
            return self._in_memory(arrays, per_item)
        if arrays[0].size == 0:
            return self._in_memory([np.empty(array.shape) for array in arrays], per_item)
        return self._with_dask(arrays, per_item)

    def _in_memory(self, arrays: Sequence[NDArray[Any]], per_item: Sequence[NDArray[Any]]) -> Summary:
        *batch, rows = shape = arrays[0].shape[:-1]
        if math.prod(shape) * self.width <= TILE:
            return self.summarize(arrays, *per_item)
        # A tile shorter than it is wide would cost more to merge than to summarize.
        shortest = 8 * sum(array.shape[-1] for array in arrays)
        (row_slices,) = _slices_by_axis([rows], max(TILE // self.width, shortest))
        items = list(itertools.product(*_slices_by_axis(batch, TILE // (self.width * rows))))

        def summarize(tile: tuple[Index, slice]) -> Summary:
            index, rows = tile
            return self.summarize([a[(*index, rows)] for a in arrays], *(a[index] for a in per_item))

        with borrowed_threads() as run:
            summaries = (run if self.threaded else map)(summarize, itertools.product(items, row_slices))
            merged = (self._merge_all(itertools.islice(summaries, len(row_slices))) for _ in items)
            return _assemble(batch, items, merged)

    def _with_dask(self, arrays: Sequence[Any], per_item: Sequence[NDArray[Any]]) -> Summary:
        import dask.array as da
        from dask.base import compute
        from dask.delayed import delayed

        # Cut wherever any array is cut, so that no piece is larger than a chunk.
        by_axis = zip(*(array.chunks[:-1] for array in arrays if is_dask(array)), strict=True)
        cuts = [
            np.unique(np.concatenate([np.cumsum((0, *c)) for c in chunks])).tolist() for chunks in by_axis
        ]
        chunks = (*(tuple(np.diff(ends).tolist()) for ends in cuts), -1)
        aligned = [a.rechunk(chunks) if is_dask(a) else da.from_array(a, chunks, name=False) for a in arrays]
        blocks = [array.to_delayed()[..., 0] for array in aligned]
        items = list(itertools.product(*(map(slice, ends, ends[1:]) for ends in cuts[:-1])))
        serial = replace(self, threaded=False)  # the scheduler owns the cores
        summarize, merge = delayed(serial._chunk), delayed(serial._merge_all)

        def tree(position: tuple[int, ...], index: Index) -> Any:
            extras = delayed([a[index] for a in per_item], traverse=False)
            level = [summarize(chunk, extras) for chunk in zip(*(b[position] for b in blocks), strict=True)]
            while len(level) > 1:
                level = [merge(level[i : i + _FAN_IN]) for i in range(0, len(level), _FAN_IN)]
            return level[0]

        with borrowed_threads():  # for the sake of a scheduler in this process
            merged = compute(*map(tree, np.ndindex(blocks[0].shape[:-1]), items))
        return _assemble(arrays[0].shape[:-2], items, merged)

    def _chunk(self, arrays: Sequence[Any], per_item: Sequence[NDArray[Any]]) -> Summary:
        return self._in_memory([real_array("a Dask chunk", array) for array in arrays], per_item)

    def _merge_all(self, summaries: Iterable[Summary]) -> Summary:
        return functools.reduce(self.merge, summaries)


def _slices_by_axis(shape: Sequence[int], size: int) -> list[list[slice]]:
    """Slices along each axis, whose products cut `shape` into tiles of at most `size` cells (or one)."""
    slices = []
    for length in reversed(shape):
        step = max(1, min(size, length))
        slices.append([slice(start, start + step) for start in range(0, length, step)])
        size //= step
    return slices[::-1]


def _assemble(batch: Sequence[int], items: Sequence[Index], summaries: Iterable[Summary]) -> Summary:
    whole: list[NDArray[Any]] = []
    for index, summary in zip(items, summaries, strict=True):
        whole = whole or [np.empty((*batch, *part.shape[len(batch) :]), part.dtype) for part in summary]
        for array, part in zip(whole, summary, strict=True):
            array[index] = part
    return whole
