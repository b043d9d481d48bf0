"""Checking D, nu and the other arguments, and applying a formula to them."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import reduce
from typing import Any, TypeGuard

import numpy as np

from .elementwise import Values
from .memory import keep_free_memory
from .whole import is_whole, whole

# Arrays are taken this many points at a time, so that temporaries do not grow with the input.
_CHUNK = 1 << 16
_SCALARS = (int, float, np.integer, np.floating)


def evaluate(formula: Callable[..., Values], first: Any, D: Any, nu: Any, *others: np.ndarray) -> Values:
    """formula(first, D, nu, *others) at checked points: a float for scalars, else a broadcast array."""
    if isinstance(D, _SCALARS) and isinstance(nu, _SCALARS) and not (others or D is True or nu is True):
        try:
            D, nu = float(D), float(nu)
        except OverflowError:
            raise ValueError("D and nu must be below 1.8e308, the largest float; nu may be inf") from None
        if nu > D - 1 >= 0 and D.is_integer():
            return float(formula(first, D, nu))
    given = (real("D", D), real("nu", nu), *others)
    try:
        values = np.empty(np.broadcast_shapes(*[array.shape for array in given]))
    except ValueError:
        shapes = f"D of shape {given[0].shape} and nu of shape {given[1].shape}"
        shapes += "".join(f" and a parameter of shape {array.shape}" for array in others)
        raise ValueError(f"{shapes} do not broadcast") from None
    if values.size > 4096:
        keep_free_memory()
    masks = [np.ma.getmaskarray(array) for array in given if is_masked(array)]
    chunks = np.nditer(
        [*map(filled, given), values],
        ["external_loop", "buffered", "zerosize_ok"],
        [["readonly"]] * len(given) + [["writeonly"]],  # pyright: ignore
        op_dtypes=[np.float64] * (len(given) + 1),
        casting="same_kind",
        buffersize=_CHUNK,
    )
    with chunks, np.errstate(over="ignore", under="ignore"):
        for dimensions, degrees, *rest, out in chunks:
            dimensions = dimensions if given[0].size > 1 else float(dimensions[0])
            _check_domain(dimensions, degrees)
            out[...] = formula(first, dimensions, degrees, *rest)
    return with_masks(values if values.ndim else float(values), masks)


def real(name: str, value: Any) -> np.ndarray:
    """`value` as an array of real numbers, which keeps any mask."""
    try:
        array = value if is_masked(value) else np.asarray(value)
        if array.dtype.kind in "iuf":
            return array
        if array.dtype.kind == "O":
            floats = np.array([+item for item in filled(array).flat], dtype=float).reshape(array.shape)
            return np.ma.masked_array(floats, np.ma.getmask(array)) if is_masked(array) else floats
    except (TypeError, ValueError, OverflowError):
        pass
    raise ValueError(f"{name} must be a real number or an array of them; got {value!r}")


def within(name: str, value: Any, rule: str, holds: Callable[[np.ndarray], Any]) -> np.ndarray:
    """As `real`, for a parameter whose values must be NaN or follow a rule."""
    array = real(name, value)
    values = filled(array).astype(float)
    wrong = ~(np.isnan(values) | (np.isfinite(values) & holds(values)))
    if wrong.any():
        raise ValueError(f"{name} must be {rule}; got {values[wrong][0]:.17g}")
    return array


def is_masked(value: Any) -> "TypeGuard[np.ma.MaskedArray]":
    """Whether it is a masked array. Asking `numpy.ma` would cost its import."""
    return isinstance(value, np.ndarray) and hasattr(value, "filled")


def filled(array: np.ndarray) -> np.ndarray:
    """A plain array, with NaN for each masked entry."""
    return np.where(np.ma.getmask(array), np.nan, np.ma.getdata(array)) if is_masked(array) else array


def with_masks(values: Values, masks: list[Any]) -> Values:
    """`values`, masked wherever one of `masks` is set."""
    if not masks:
        return values
    return np.ma.masked_array(values, reduce(np.logical_or, masks, np.zeros(np.shape(values), bool)))[()]


def truncation(order: Any, highest: int) -> int:
    """The order of a truncated series."""
    order = whole("order", order)
    if order > highest:
        raise ValueError(
            f"order {order} is past the emitted order, {highest}; "
            f"run `entroseries emit --order {order} --out DIR` and import DIR, "
            "or leave order out for the true value"
        )
    return order


def block_counts(blocks: Any) -> dict[int, int]:
    """How many blocks have each size."""
    sizes = list(blocks) if isinstance(blocks, Iterable) and getattr(blocks, "ndim", 1) else []
    # Counting comes last, since it would take True for 1. One test for each type and value is enough.
    try:
        distinct = set(zip(map(type, sizes), sizes, strict=True))
    except TypeError:
        distinct = set()
    if not distinct or not all(is_whole(size) and size >= 1 for _, size in distinct):
        raise ValueError(f"blocks must be whole sizes, 1 or more, such as (2, 3); got {blocks!r}")
    return {int(size): count for size, count in Counter(sizes).items()}


def _check_domain(D: Values, nu: np.ndarray) -> None:
    # Written so that NaN passes every test.
    wrong = (D < 1) | (np.floor(D) < D) | (np.inf == D)
    if wrong.any():
        raise ValueError(f"D must be a whole number, 1 or more; got {np.extract(wrong, D)[0]:.17g}")
    wrong = nu <= D - 1
    if wrong.any():
        D, nu = (np.broadcast_to(values, wrong.shape)[wrong][0] for values in (D, nu))
        raise ValueError(f"nu must be above D - 1; got nu = {nu} with D = {D:.17g}")
