"""Numbers out of arrays, lists and data frames. NaN stands for what is missing, and names become codes."""

import enum
import functools
import hashlib
import numbers
import sys
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

REAL_KINDS = "biuf"


class Contents(NamedTuple):
    """What a container holds."""

    values: Any  # a NumPy or Dask array
    dtypes: Sequence[Any] | None = None  # of the columns, where they may differ
    named: Sequence[bool] | bool = False  # the columns that held names or categories


def is_dask(values: object) -> bool:
    return hasattr(values, "numblocks") and hasattr(values, "__dask_graph__")


def real_array(name: str, data: Any) -> NDArray[Any]:
    """`data` as a NumPy array of real numbers."""
    return _in_memory(name, data, names=False).values


def contents(name: str, data: Any, names: bool) -> Contents:
    """The numbers of `data`, which may hold `names`. Those of Dask stay lazy."""
    if hasattr(data, "to_dask_array"):
        data = data.to_dask_array(lengths=True)
    if hasattr(data, "dims") and is_dask(getattr(data, "data", None)):
        data = data.data
    if not is_dask(data):
        return _in_memory(name, data, names)
    if data.dtype != object:  # objects are checked chunk by chunk
        _require_real(name, data.dtype)
    if np.isnan(data.size):
        data = data.copy().compute_chunk_sizes()
    # Masks become NaN first, since broadcasting and joining chunks would drop them.
    dtype = data.dtype if data.dtype.kind == "f" else np.dtype(float)
    return Contents(data.map_blocks(_chunk, name, dtype, meta=np.empty((0,) * data.ndim, dtype)))


def _chunk(chunk: Any, name: str, dtype: Any) -> NDArray[Any]:
    return real_array(name, chunk).astype(dtype, copy=False)


def _in_memory(name: str, data: Any, names: bool) -> Contents:
    if hasattr(data, "categories") and hasattr(data, "codes"):  # a bare categorical of pandas
        data = sys.modules["pandas"].Series(data)
    if not isinstance(data, np.ndarray | list | tuple | numbers.Number):
        import narwhals  # only those who pass a frame wait for it

        # Narwhals wants distinct column names, and pandas does not.
        plain = (
            data.set_axis(range(data.shape[1]), axis=1) if hasattr(data, "iloc") and data.ndim == 2 else data
        )
        frame = narwhals.from_native(plain, allow_series=True, pass_through=True)
        if isinstance(frame, narwhals.LazyFrame):
            raise ValueError(f"{name} is a lazy frame; collect it first, or pass a Dask array")
        if isinstance(frame, narwhals.Series):
            return _column(name, frame, names)
        if isinstance(frame, narwhals.DataFrame):
            labels = frame.columns if plain is data else data.columns
            places = (f"column {label!r} of {name}" for label in labels)
            columns = [_column(*pair, names) for pair in zip(places, frame.iter_columns(), strict=True)]
            values = np.array([column.values for column in columns], float).reshape(frame.shape[::-1]).T
            return Contents(values, [c.values.dtype for c in columns], [bool(c.named) for c in columns])
    return _array(name, data, names)


def _column(name: str, series: Any, names: bool) -> Contents:
    import narwhals

    if series.dtype.is_temporal() or series.dtype.is_nested():
        raise ValueError(f"{name} holds values of type {series.dtype}; pass real numbers")
    found = _array(name, series.to_numpy(), names)
    return found._replace(
        named=found.named or (names and series.dtype in (narwhals.Categorical, narwhals.Enum))
    )


def _array(name: str, data: Any, names: bool) -> Contents:
    listed = isinstance(data, list | tuple)
    try:
        masked = listed and any(issubclass(kind, np.ma.MaskedArray) for kind in set(map(type, data)))
        array = np.ma.asarray(data) if masked else np.asanyarray(data)
        if listed and array.dtype.kind in "US" and not masked:  # or NaN and numbers would become text
            array = np.array(data, object)
        values, named = np.asarray(array), False
        if values.dtype.kind in "OUST":
            values, named = _from_objects(values.astype(object))
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(
            f"{name} ({type(data).__name__}) is not a rectangular array of real numbers: {error}"
        ) from None
    if np.any(named) and not names:
        raise ValueError(f"{name} holds text; pass real numbers")
    _require_real(name, values.dtype)
    if np.ma.is_masked(array):
        values = np.where(np.ma.getmask(array), np.nan, values)
    return Contents(values, None, named)


def _from_objects(values: NDArray[np.object_]) -> tuple[NDArray[Any], Any]:
    """The numbers, and which columns hold names."""
    text = np.vectorize(_is_name, otypes=[bool])(values)
    named = text.any(tuple(range(text.ndim - 1))) if text.ndim > 1 else text.any()
    code = functools.cache(_code)

    def number(value: Any, is_name: bool) -> float:
        if value is None or type(value).__name__ in ("NAType", "MaskedConstant") or value != value:
            return np.nan
        return code(str(value)) if is_name else float(value)

    with np.errstate(invalid="ignore"):
        return np.vectorize(number, otypes=[float])(values, named), named.tolist()


def _is_name(value: object) -> bool:
    """Text, a member of an enumeration, or a bin of `pandas.cut`."""
    return isinstance(value, str | bytes | enum.Enum) or type(value).__name__ == "Interval"


def _code(name: str) -> int:
    """A hash, so that a name has the same code in every argument."""
    return int.from_bytes(hashlib.blake2b(name.encode(errors="replace"), digest_size=6).digest())


def _require_real(name: str, dtype: Any) -> None:
    if dtype.kind not in REAL_KINDS:
        remedy = (
            "make two columns of the real and imaginary parts" if dtype.kind == "c" else "pass real numbers"
        )
        raise ValueError(f"{name} holds values of type {dtype}; {remedy}")
