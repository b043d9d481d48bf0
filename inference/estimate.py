"""What estimators return: immutable results whose costly fields are computed on first use."""

import functools
import math
import numbers
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

Value = Any  # a float, or a read-only array with the shape of the batch

_UNITS = {math.e: "nats", 2: "bits", 10: "hartleys"}


class Interval(NamedTuple):
    """The ends of an interval."""

    low: Value
    high: Value


def published(values: ArrayLike) -> Value:
    """A Python number, or an array that cannot be changed."""
    if isinstance(values, float):
        return float(values)
    array = np.asarray(values)
    if array.ndim == 0:
        return array.item()
    array = array.view()
    array.flags.writeable = False
    return array


def lazy(compute: Callable[[Any], ArrayLike]) -> "functools.cached_property[Value]":
    """A field that is computed on first use."""
    return functools.cached_property(functools.wraps(compute)(lambda self: published(compute(self))))


def lazy_information(compute: Callable[[Any], ArrayLike]) -> "functools.cached_property[Value]":
    """A field that is computed on first use, in nats, and shown in the result's unit."""
    return functools.cached_property(functools.wraps(compute)(lambda self: self._in_unit(compute(self))))


def checked_base(base: float | None) -> float:
    """The base of the logarithm, which is e unless given."""
    if base is None:
        return math.e
    if not isinstance(base, numbers.Real) or not 1 < base < math.inf:
        raise ValueError(
            f"base={base!r} is no unit of information; pass a number above 1, such as 2 for bits"
        )
    return float(base)


def tail_of(level: float) -> float:
    """The probability that an equal-tailed interval leaves out on each side."""
    if not isinstance(level, numbers.Real) or not 0 < level < 1:
        raise ValueError(f"level={level!r} is no probability; pass a number between 0 and 1, such as 0.95")
    return (1 - level) / 2


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Result:
    """Named numbers that print as a small table. Subclasses are frozen dataclasses too."""

    _title: str
    _count: ArrayLike  # the rows used; NaN for an invalid item
    _shown: ClassVar[tuple[str, ...]] = ()

    @lazy
    def sample_size(self) -> NDArray[Any]:
        """The number of samples used, which is 0 for an invalid item."""
        sizes = np.nan_to_num(self._count)
        return sizes if (sizes % 1).any() else sizes.astype(np.int64)  # an effective size need not be whole

    def _heading(self) -> list[str]:
        sizes = np.asarray(self.sample_size)
        used = sizes[sizes > 0]
        span = " to ".join(f"{n:,}" for n in sorted({used.min(), used.max()})) if used.size else "0"
        return [self._title, f"N = {span}", *([f"batch of shape {sizes.shape}"] if sizes.ndim else [])]

    def _rows(self) -> dict[str, object]:
        return {name: getattr(self, name) for name in self._shown}

    def __repr__(self) -> str:
        rows = self._rows()
        width = max(map(len, rows), default=0)
        lines = [f"  {name:<{width}}  {_format(value, indent=width + 4)}" for name, value in rows.items()]
        return "\n".join([", ".join(self._heading()), *lines])


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Information(Result):
    """A result that is worked out in nats and shown in the unit that was asked for."""

    base: float = math.e

    @property
    def unit(self) -> str:
        """The unit of information, such as "nats" or "bits"."""
        return _UNITS.get(self.base, f"units of base {self.base:g}")

    def _in_unit(self, nats: Any) -> Value:
        return published(nats / math.log(self.base))

    def _heading(self) -> list[str]:
        title, *rest = super()._heading()
        return [f"{title} in {self.unit}", *rest]


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Estimate(Information, ABC):
    """An estimate with its error. Each field is a float or, for a batch, a read-only array."""

    _value: ArrayLike
    _plugin: ArrayLike
    _method: Any = "normal"
    _bound: Any = ""
    _time: Any = 1.0  # the rows that count as one
    _shown: ClassVar[tuple[str, ...]] = ("value", "stderr", "plugin")

    @lazy_information
    def value(self) -> ArrayLike:
        """The estimate with its bias removed. It is never clipped, so it can be negative."""
        return self._value

    @lazy_information
    def plugin(self) -> ArrayLike:
        """The estimate with its bias left in."""
        return self._plugin

    @lazy_information
    def stderr(self) -> ArrayLike:
        """The standard error of `value`."""
        return self._stderr()

    @lazy
    def method(self) -> ArrayLike:
        """The model that gave `value`: "normal", "copula", "discrete", "neighbours" or "edgeworth"."""
        return np.where(np.isnan(self._value), "", self._methods())

    @lazy
    def bound(self) -> ArrayLike:
        """Whether `value` estimates only a "lower" or an "upper" bound on the truth; otherwise ""."""
        return np.where(np.isnan(self._value), "", self._bounds())

    @lazy
    def effective_size(self) -> ArrayLike:
        """`sample_size`, or for a series in time the equivalent number of independent rows."""
        return np.nan_to_num(self._count / self._times())

    def _methods(self) -> Any:
        return self._method

    def _bounds(self) -> Any:
        return self._bound

    def _times(self) -> Any:
        return self._time

    def confidence_interval(self, level: float = 0.95) -> Interval:
        """The interval that holds the true value with probability `level`."""
        return Interval(*map(self._in_unit, self._interval(tail_of(level))))

    @abstractmethod
    def _stderr(self) -> ArrayLike:
        """The standard error in nats."""

    @abstractmethod
    def _interval(self, tail: float) -> tuple[ArrayLike, ArrayLike]:
        """The ends in nats, with probability `tail` beyond each."""

    def _rows(self) -> dict[str, object]:
        if np.ndim(self._value):  # printing must not set off the costly fields of a whole batch
            rows: dict[str, object] = {
                "value": self.value,
                "plugin": self.plugin,
                "method": _tally(self.method),
            }
            return rows | ({"bound": _tally(self.bound)} if (self.bound != "").any() else {})
        _, stderr, *rest = super()._rows().items()
        value = {"lower": "at least", "upper": "at most"}.get(self.bound, "value"), self.value
        rows = dict(
            [value, stderr, ("95% interval", self.confidence_interval()), *rest, ("method", self.method)]
        )
        return rows | ({"effective N": self.effective_size} if self.effective_size < self.sample_size else {})

    def __float__(self) -> float:
        return float(self.value)


def _tally(names: NDArray[np.str_]) -> str:
    return ", ".join(
        f"{name} ({count:,})" for name, count in zip(*np.unique_counts(names), strict=True) if name
    )


def _format(value: Any, indent: int) -> str:
    if isinstance(value, Interval):
        return " to ".join(_format(end, indent) for end in value)
    if isinstance(value, np.ndarray):
        return np.array2string(value, precision=4, threshold=12, suppress_small=True, prefix=" " * indent)
    return f"{value:.5g}" if isinstance(value, float) else str(value)
