"""Blocks, zones and table look-ups, for printed functions."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from ..memory import keep_free_memory


def blockwise(function: Callable[..., Any], arguments: dict[str, Any], size: int = 50_000) -> Any:
    """`function` of the broadcast arguments, in blocks that stay in the cache. A mask is kept."""
    arrays, masks = [], []
    for name, value in arguments.items():
        try:
            array = np.asarray(value)
            if array.dtype.kind == "O":
                array = np.array([+item for item in array.flat], dtype=float).reshape(array.shape)
            if array.dtype.kind not in "biuf":
                raise TypeError
        except (TypeError, ValueError, OverflowError):
            raise ValueError(f"{name} must be a real number or an array of them; got {value!r}") from None
        arrays.append(array)
        masks.append(np.ma.getmaskarray(value) if hasattr(value, "filled") else None)
    try:
        result = np.empty(np.broadcast_shapes(*(array.shape for array in arrays)))
    except ValueError:
        shapes = (f"{name} of shape {array.shape}" for name, array in zip(arguments, arrays, strict=True))
        raise ValueError(f"{' and '.join(shapes)} do not broadcast") from None
    hidden = None
    for mask in (mask for mask in masks if mask is not None):
        hidden = np.broadcast_to(mask, result.shape) | (False if hidden is None else hidden)
    if result.size > size:
        keep_free_memory()
    operands = [*arrays, False if hidden is None else hidden, result]
    blocks = np.nditer(
        operands,
        ["external_loop", "buffered", "zerosize_ok"],
        [["readonly"]] * (len(operands) - 1) + [["writeonly"]],  # pyright: ignore
        op_dtypes=[float] * len(arrays) + [bool, float],
        casting="same_kind",
        buffersize=size,
    )
    with blocks, np.errstate(all="ignore"):
        for *block, masked, out in blocks:
            out[...] = function(*(block if hidden is None else (np.where(masked, np.nan, x) for x in block)))
    if hidden is not None:
        return np.ma.masked_array(result, hidden)[()]
    return result if result.ndim else float(result)


def refuse(violation: Any, message: str, arguments: dict[str, Any]) -> None:
    """Raise at the first point that is outside the domain."""
    if violation.any():
        point = (f"{name} = {float(x[violation.argmax()])!r}" for name, x in arguments.items())
        raise ValueError(f"{message}; got {', '.join(point)}")


def piecewise(x: Any, *zones: tuple[float, float, Any]) -> Any:
    """At each x, the function or constant of the zone (low, high, route) that holds it; else NaN."""
    least, most = x.min(), x.max()
    for low, high, route in zones:
        if low <= least and most <= high and callable(route):
            return route(x)
    y = np.full(x.shape, np.nan)
    for low, high, route in zones:
        if most < low or high < least:
            continue
        inside = x <= high if low <= least else low <= x if most <= high else (low <= x) & (x <= high)
        where = inside.nonzero()[0]
        y[where] = route(x.take(where, mode="clip")) if callable(route) else route
    return y


def lookup(columns: Any, x: Any, bits: int, first: int, is_exponential: bool) -> Any:
    """A table of polynomials at x. Rounding x to `bits` fraction bits gives both the row and its centre."""
    row = x.view(np.int64) + (1 << 51 - bits)
    row >>= 52 - bits
    d = x - (row << 52 - bits).view(float)
    row -= first + (1021 << bits)
    y = columns[-1].take(row, mode="clip")
    y *= d
    for column in columns[-2:0:-1]:
        y += column.take(row, mode="clip")
        y *= d
    c0 = columns[0].take(row, mode="clip")
    return c0 * np.exp(y) * np.abs(c0) if is_exponential else np.add(y, c0, out=y)
