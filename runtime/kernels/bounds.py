"""Doubles with a running error bound, by which a function of several variables chooses its form."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import numpy as np


class Bounded:
    """An array of doubles, and a bound on its error in units of 2^-53. Plain numbers count as exact."""

    unit = 1.0  # the relative error of one operation
    floor = 2.0**-1022  # the error of one that underflows

    def __init__(self, value: Any, error: Any = 0.0) -> None:
        self.value, self.error = value, error

    @cached_property
    def size(self) -> Any:
        return abs(self.value)

    @property
    def double(self) -> Any:
        return self.value

    def constant(self, high: float, low: float) -> Bounded:
        """The number high + low."""
        return Bounded(high, abs(high))

    def passes(self) -> Any:
        """Where the relative error is below 1e-13."""
        return (self.error <= 800 * np.maximum(self.size, 2.0**-1022)) & (self.error < np.inf)

    def valid_where(self, condition: Any) -> Bounded:
        """The same, with no bound where `condition` fails."""
        return type(self)(self.value, np.where(condition, self.error, np.inf))

    def _other(self, other: Any) -> Bounded:
        return other if isinstance(other, Bounded) else Bounded(other)

    def _rounded(self, value: Any, *errors: Any, roundings: float = 1, nonzero: Sequence[Any] = ()) -> Any:
        """`value` with these errors and its own. It may have underflowed unless one of `nonzero` is 0."""
        result = type(self)(value)
        error = result.size * (self.unit * roundings) if self.unit * roundings != 1 else result.size
        for part in errors:
            error = error + part if np.ndim(part) or part else error
        if nonzero and not np.min(result.size) > 1e-270:
            error = error + self.floor * np.all(
                np.broadcast_arrays(*(x.size + x.error != 0 for x in nonzero)), 0
            )
        result.error = error
        return result

    def _times_error(self, slope: Callable[[], Any]) -> Any:
        return self.error * slope() if np.ndim(self.error) or self.error else 0.0

    def _relative_error(self) -> Any:
        """Over the least size that the true value may have."""
        return self._times_error(lambda: 1 / np.maximum(self.size - 2.0**-53 * self.error, 0))

    def __add__(self, other: Any) -> Bounded:
        other = self._other(other)
        return self._rounded(self.value + other.value, self.error, other.error)

    def __sub__(self, other: Any) -> Bounded:
        other = self._other(other)
        return self._rounded(self.value - other.value, self.error, other.error)

    def __rsub__(self, other: Any) -> Bounded:
        return self._rounded(other - self.value, self.error)

    def __neg__(self) -> Bounded:
        return type(self)(-self.value, self.error)

    def __abs__(self) -> Bounded:
        return type(self)(self.value * np.sign(self.double), self.error)

    def __mul__(self, other: Any) -> Bounded:
        is_exact = isinstance(other, int | float) and abs(other) in (0.25, 0.5, 2, 4, 8, 16)
        if is_exact and (abs(other) > 1 or not np.any((self.size < 1e-290) & (self.size > 0))):
            return type(self)(self.value * other, self.error * abs(other))
        other = self._other(other)
        first = self._times_error(lambda: other.size + 2.0**-53 * other.error)
        second = other._times_error(lambda: self.size)
        return self._rounded(self.value * other.value, first, second, nonzero=(self, other))

    __radd__, __rmul__ = __add__, __mul__

    def __truediv__(self, other: Any) -> Bounded:
        other = self._other(other)
        value, error = self.value / other.value, self._times_error(lambda: 1 / other.size)
        if np.ndim(other.error) or other.error:
            error = error + (abs(value) + 2.0**-53 * error) * other._relative_error()
        return self._rounded(value, error, nonzero=(self,))

    def __rtruediv__(self, other: Any) -> Bounded:
        return type(self)(other) / self

    def __pow__(self, n: int) -> Bounded:
        half = self ** (n // 2) if n > 1 else self
        return self if n == 1 else half * half * self if n % 2 else half * half

    def power(self, exponent: Any) -> Bounded:
        exponent = self._other(exponent)
        value = np.power(self.value, exponent.value)
        error = exponent.size * self._relative_error() + exponent._times_error(lambda: abs(np.log(self.size)))
        return self._rounded(value, abs(value) * error, roundings=2, nonzero=(self,)).valid_where(
            error < 1e12
        )

    def sqrt(self) -> Bounded:
        value = np.sqrt(self.value)
        return self._rounded(value, abs(value) * self._relative_error() / 2)

    def log(self) -> Bounded:
        return self._rounded(np.log(self.value), self._relative_error(), roundings=2)

    def log1p(self) -> Bounded:
        error = Bounded(1 + self.value, self.error)._relative_error()
        return self._rounded(np.log1p(self.value), error, roundings=2)

    def log_ratio(self, excess: Bounded) -> Bounded:
        """The logarithm of a ratio, given also the ratio less 1."""
        # Below 1, ln r is -log1p(1/r - 1), whose argument is positive too.
        value = np.log1p(excess.size / np.minimum(self.value, 1))
        error = (excess.error + np.minimum(excess.size, 1) * self._relative_error()) / np.maximum(
            self.size, 1
        )
        return self._rounded(np.copysign(value, excess.value), error, roundings=3)

    def log_ratio_less(self, excess: Bounded) -> Bounded:
        """The logarithm of a ratio, less its excess over 1."""
        s = excess.value / (2 + excess.value)
        square, series = s * s, 0.0
        for k in range(15, 1, -2):
            series = (series + 2 / k) * square
        near = (series - excess.value) * s
        error = (
            5 * abs(near)
            + 1.3 * excess.error * (excess.size + 2.0**-53 * excess.error)
            + self.floor * (s != 0)
        )
        far, is_near = self.log() - excess, excess.size < 0.17
        return Bounded(np.where(is_near, near, far.value), np.where(is_near, error, far.error))

    def exp(self) -> Bounded:
        most = np.exp(self.double + 2.0**-53 * self.error)
        return self._rounded(np.exp(self.value), most * self.error + self.floor, roundings=2)

    def expm1(self) -> Bounded:
        most = np.exp(self.value + 2.0**-53 * self.error)
        return self._rounded(np.expm1(self.value), most * self.error, roundings=2)

    def last_exp(self, factor: Any) -> Bounded:
        """factor * exp(self) as a final result, which is 0 or infinite where the true one rounds to that."""
        factor, half = self._other(factor), (self * 0.5).exp()
        result, size = half * factor * half, self.double + np.log(factor.size)
        slack = 2.0**-53 * (self.error + factor._relative_error()) + 1e-15 * self.size
        is_past = (size + slack < -746) | (size - slack > 710)
        past = np.where(size > 0, np.inf, 0.0) * np.sign(factor.double)
        return Bounded(np.where(is_past, past, result.double), np.where(is_past, 0, result.error))

    def maximum(self, other: Any) -> Bounded:
        other = self._other(other)
        gap = self - other
        keep = (gap.double > 0) * 1.0
        doubt = np.where(gap.size > 2.0**-52 * gap.error, 0, self.error + other.error)
        error = keep * self.error + (1 - keep) * other.error + doubt
        return type(self)(self.value * keep + other.value * (1 - keep), error)

    def apply(self, function: Callable[[Any], Any], condition: float | None = None) -> Bounded:
        """A function of doubles. Its condition number is measured, unless it is given."""
        x = np.atleast_1d(np.asarray(self.double, float))
        # A table may be off by what half an ulp of its argument would cause.
        value, error = function(x), self._in_double().error + self.size * (not isinstance(function, np.ufunc))
        if condition is not None:
            error = condition * abs(value) * Bounded(x, error)._relative_error()
        elif np.any(error):
            step = 2.0**-43 * np.maximum(error, self.size)
            change = abs(function(x + step) - value) * np.where(step > 0, error / step, 0)
            is_local = step < 1e-3 * (1 if function in (np.sin, np.cos, np.tan) else self.size) + 1e-300
            error = np.where(is_local, change, np.where(error == 0, 0, np.inf))
        return self._from_double(value, error + 5 * abs(value) + self.floor * (x != 0))

    def apply_step(self, function: Callable[[Any], Any]) -> Bounded:
        """A function that is constant between jumps."""
        error = self._in_double().error
        slack = 2.0**-51 * (error + self.size * (error != 0))
        value = function(self.double - slack)
        return self._from_double(value, np.where(value == function(self.double + slack), 0, np.inf))

    def choice(self, below: Any, at: Any, above: Any) -> Bounded:
        """The one that the sign of this number picks."""
        options, signs = list(map(self._other, (below, at, above))), self._signs()
        result = self._selected(signs, options)
        result.error = np.select(signs, [option.error for option in options], np.inf)
        return result

    def _signs(self) -> list[Any]:
        """Where it is surely negative, zero and positive."""
        slack = 2.0**-52 * self.error
        return [self.double < -slack, self.size + self.error == 0, self.double > slack]

    def _selected(self, tests: list[Any], options: list[Bounded]) -> Bounded:
        return Bounded(np.select(tests, [option.value for option in options]))

    def side(self) -> Bounded:
        """1 or -1, where either would be right."""
        return self._from_double(np.where(self.double > 0, 1.0, -1.0), 0.0)

    def _in_double(self) -> Bounded:
        return self

    def _from_double(self, value: Any, error: Any) -> Bounded:
        return Bounded(value, error)


def cascade(arguments: Sequence[Any], forms: Sequence[Any], in_mpmath: Callable[..., Any]) -> Any:
    """At each point, the first (arithmetic, form) whose error bound is below 1e-13; or else `in_mpmath`."""
    result = np.full(len(arguments[0]), np.nan)
    left = np.flatnonzero(~np.any([np.isnan(x) for x in arguments], axis=0))
    for arithmetic, form in forms:
        missed = [left[:0]]
        for start in range(0, len(left), 12_000):
            where = left[start : start + 12_000]
            y = form(*(arithmetic(x.take(where, mode="clip")) for x in arguments))
            result[where] = y.double
            missed.append(where[~np.broadcast_to(y.passes(), where.shape)])
        left = np.concatenate(missed)
    if len(left):
        result[left] = in_mpmath(*(x[left].tolist() for x in arguments))
    return result
