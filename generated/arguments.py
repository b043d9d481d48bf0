# Written by `entroseries emit`. Do not edit: the next run replaces this file.
"""Checking D, nu and the other arguments, and applying a formula to them."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from .elementwise import Values

# Arrays are taken this many points at a time, so that temporaries do not grow with the input.
_CHUNK = 1 << 16
# glibc keeps free memory up to twice the largest block yet freed. Freeing this one, which is never
# touched, stops it from returning each chunk's temporaries to the system, at twice the cost in page faults.
np.empty(16 * _CHUNK)
_SCALARS = (int, float, np.integer, np.floating)


def evaluate(formula: Callable[..., Values], first: Any, D: Any, nu: Any) -> Values:
    """formula(first, D, nu) at checked points: a float for scalars, else a broadcast array."""
    if isinstance(D, _SCALARS) and isinstance(nu, _SCALARS):
        try:
            D, nu = float(D), float(nu)
        except OverflowError:
            raise ValueError("D and nu must be below 1.8e308, the largest float; nu may be inf") from None
        if nu > D - 1 >= 0 and D.is_integer():
            return formula(first, D, nu)
    D, nu = _real("D", D), _real("nu", nu)
    try:
        values = np.empty(np.broadcast_shapes(D.shape, nu.shape))
    except ValueError:
        raise ValueError(f"D of shape {D.shape} and nu of shape {nu.shape} do not broadcast") from None
    chunks = np.nditer(
        [D, nu, values],
        ["external_loop", "buffered", "zerosize_ok"],
        [["readonly"], ["readonly"], ["writeonly"]],
        op_dtypes=[np.float64] * 3,
        casting="same_kind",
        buffersize=_CHUNK,
    )
    with chunks, np.errstate(over="ignore", under="ignore"):
        for dimensions, degrees, out in chunks:
            dimensions = dimensions if D.size > 1 else float(dimensions[0])
            _check_domain(dimensions, degrees)
            out[...] = formula(first, dimensions, degrees)
    return values if values.ndim else float(values)


def index(n: Any, highest: int) -> int:
    """The index of a cumulant or moment."""
    if not (_is_whole(n) and 1 <= n <= highest):
        raise ValueError(f"n must be a whole number from 1 to {highest}; got {n!r}")
    return int(n)


def truncation(order: Any, highest: int) -> int:
    """The order of a truncated series."""
    if not _is_whole(order) or order < 0:
        raise ValueError(f"order must be None or a whole number, 0 or more; got {order!r}")
    if order > highest:
        raise ValueError(
            f"order {order} is past the emitted order, {highest}; "
            f"run `entroseries emit --order {int(order)} --out DIR` and import DIR, "
            "or leave order out for the true value"
        )
    return int(order)


def block_counts(blocks: Any) -> dict[int, int]:
    """How many blocks have each size."""
    try:
        counts = Counter(blocks) if isinstance(blocks, Iterable) else {}
    except TypeError:
        counts = {}
    if not counts or not all(_is_whole(size) and size >= 1 for size in counts):
        raise ValueError(f"blocks must be whole sizes, 1 or more, such as (2, 3); got {blocks!r}")
    return {int(size): count for size, count in counts.items()}


def _is_whole(value: Any) -> bool:
    try:
        return value.__class__ is int or (not isinstance(value, bool) and bool(value == int(value)))
    except (TypeError, ValueError, OverflowError):
        return False


def _real(name: str, value: Any) -> np.ndarray:
    try:
        array = np.asarray(value)
        if array.dtype.kind in "iuf":
            return array
        if array.dtype.kind == "O":
            return np.array([+item for item in array.flat], dtype=float).reshape(array.shape)
    except (TypeError, ValueError, OverflowError):
        pass
    raise ValueError(f"{name} must be a real number or an array of them; got {value!r}")


def _check_domain(D: Values, nu: np.ndarray) -> None:
    # Written so that NaN passes every test.
    wrong = (D < 1) | (np.floor(D) < D) | (np.inf == D)
    if wrong.any():
        raise ValueError(f"D must be a whole number, 1 or more; got {np.extract(wrong, D)[0]:.17g}")
    wrong = nu <= D - 1
    if wrong.any():
        D, nu = (np.broadcast_to(values, wrong.shape)[wrong][0] for values in (D, nu))
        raise ValueError(f"nu must be above D - 1; got nu = {nu} with D = {D:.17g}")
