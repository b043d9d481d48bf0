"""The rows of each item, in memory a few items at a time."""

import itertools
import math
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import numpy as np

from ...runtime.memory import keep_free_memory
from .checked import Checked
from .containers import is_dask
from .moments import Array
from .threads import borrowed_threads
from .tiles import TILE, slices_by_axis, unbuffered

T = TypeVar("T")

HELD = 2**21  # numbers of a Dask array that are in memory at a time
_BUFFER = 512  # numbers: shorter than most rows, yet long enough for a cast
_RUNS, _RUN = 64, 1024  # at most so many runs of at least so many rows, so that a series in time shows


class Tile(NamedTuple):
    """Valid items with the same number of sound rows."""

    places: Array  # in the flattened batch
    values: Array  # (items, D, N), a copy
    partial: bool  # whether these are only some of the rows


def over_tiles(function: Callable[[Tile], T], data: Checked) -> list[T]:
    """Apply `function` to all valid items. Of a Dask item that is too long it sees runs of rows."""
    sample = data.sample
    arrays, places = sample.arrays, np.arange(data.valid.size).reshape(sample.batch)
    size, lazy = sample.rows * sample.dimension, any(map(is_dask, arrays))
    partial = is_too_long(arrays)
    if partial:
        arrays = [spread_rows(array, sample.dimension) for array in arrays]

    def in_memory(arrays: list[Array], places: Array, run: Callable[..., Any]) -> list[T]:
        def work(index: tuple[slice, ...]) -> list[T]:
            values = np.empty((*places[index].shape, sample.dimension, arrays[0].shape[-2]))
            np.concatenate([array[index].mT for array in arrays], axis=-2, out=values)
            values, flat = values.reshape(-1, *values.shape[-2:]), places[index].ravel()
            valid = data.valid.ravel()[flat]
            whole = valid & (data.rows.ravel()[flat] == sample.rows)
            tiles = [Tile(flat[whole], values if whole.all() else values[whole], partial)] * bool(whole.any())
            for i in np.flatnonzero(valid & ~whole):
                sound = values[i].compress(~np.isnan(values[i]).any(0), axis=-1)
                tiles.append(Tile(flat[[i]], sound[None], partial))
            with unbuffered(_BUFFER):
                return [function(tile) for tile in tiles]

        return list(
            itertools.chain(*run(work, itertools.product(*slices_by_axis(places.shape, TILE // size))))
        )

    if (not lazy and data.valid.size * size <= TILE) or (not sample.batch and not lazy):
        return in_memory(arrays, places, map)
    if not lazy:
        keep_free_memory(15 * TILE // 2)
    results = []
    for index in itertools.product(*slices_by_axis(sample.batch, HELD // size if lazy else places.size)):
        slab = [np.asarray(array[index]) for array in arrays]
        with borrowed_threads() as run:
            results += in_memory(slab, places[(*index, ...)], run)
    return results


def is_too_long(arrays: list[Any]) -> bool:
    """Whether one item of these arrays is Dask's, and more than should be held in memory."""
    return any(map(is_dask, arrays)) and sum(math.prod(array.shape[-2:]) for array in arrays) > HELD


def spread_rows(array: Any, D: int) -> Any:
    """Evenly spaced runs of the rows of a Dask array, which fit in memory with `D` columns."""
    N, rows = array.shape[-2], HELD // (4 * D)
    run = max(rows // _RUNS, _RUN, D)
    starts = np.linspace(0, N - run, min(max(rows // run, 2), N // run)).astype(np.intp)
    import dask.array as da

    return da.concatenate(
        [array[..., start : start + run, :].map_blocks(np.copy) for start in starts], axis=-2
    )
