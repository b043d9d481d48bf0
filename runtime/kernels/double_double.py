"""Double-double arithmetic, for the points that no form in doubles covers."""

from __future__ import annotations

from decimal import Context, Decimal
from fractions import Fraction
from functools import cache
from math import comb, factorial, perm
from typing import Any

import numpy as np

from .bounds import Bounded


class DoubleDouble:
    """high + low, with 106 bits. NumPy's log, exp and sqrt call the methods of their names."""

    def __init__(self, high: Any, low: Any = 0.0) -> None:
        self.high, self.low = high, low

    @staticmethod
    def of(x: Any) -> DoubleDouble:
        if isinstance(x, Fraction | Decimal):
            return DoubleDouble(float(x), float(Fraction(x) - Fraction(float(x))))
        return x if isinstance(x, DoubleDouble) else DoubleDouble(x)

    @staticmethod
    def _sum(a: Any, b: Any) -> DoubleDouble:
        total = a + b
        part = total - a
        return DoubleDouble(total, (a - (total - part)) + (b - part))

    @staticmethod
    def _normal(high: Any, low: Any) -> DoubleDouble:
        total = high + low
        return DoubleDouble(total, low - (total - high))

    def __abs__(self) -> Any:
        return abs(self.high)

    def __neg__(self) -> DoubleDouble:
        return DoubleDouble(-self.high, -self.low)

    def __add__(self, other: Any) -> DoubleDouble:
        other = DoubleDouble.of(other)
        high = DoubleDouble._sum(self.high, other.high)
        if not np.ndim(other.low) and not other.low:
            return DoubleDouble._normal(high.high, high.low + self.low)
        low = DoubleDouble._sum(self.low, other.low)
        high = DoubleDouble._normal(high.high, high.low + low.high)
        return DoubleDouble._normal(high.high, high.low + low.low)

    def __sub__(self, other: Any) -> DoubleDouble:
        return self + -DoubleDouble.of(other)

    def __rsub__(self, other: Any) -> DoubleDouble:
        return -self + other

    def __mul__(self, other: Any) -> DoubleDouble:
        other = DoubleDouble.of(other)
        a, b = self.high, other.high
        a1, b1 = 134217729.0 * a, 134217729.0 * b  # 2^27 + 1 splits a double into halves
        a1, b1, product = a1 - (a1 - a), b1 - (b1 - b), a * b
        a2, b2 = a - a1, b - b1
        rest = ((a1 * b1 - product) + a1 * b2 + a2 * b1) + a2 * b2
        return DoubleDouble._normal(product, rest + (a * other.low + self.low * b))

    __radd__, __rmul__ = __add__, __mul__

    def __truediv__(self, other: Any) -> DoubleDouble:
        other = DoubleDouble.of(other)
        first = self.high / other.high
        back = other * first
        return DoubleDouble._normal(first, ((self.high - back.high) - back.low + self.low) / other.high)

    def __rtruediv__(self, other: Any) -> DoubleDouble:
        return DoubleDouble.of(other) / self

    def sqrt(self) -> DoubleDouble:
        root = np.sqrt(self.high)
        return DoubleDouble._normal(root, (self - DoubleDouble(root) * root).high / (2 * root))

    def exp(self) -> DoubleDouble:
        """Its relative error is a few units in the last place, times 1 + |self|."""
        step, highs, lows = DoubleDouble._powers_of_two()
        count = np.rint(np.clip(np.nan_to_num(self.high), -800, 800) / step.high)
        r, whole = self - step * count, count.astype(np.int64)
        r = DoubleDouble(*(np.where(abs(self.high) > 800, 0.0, part) for part in (r.high, r.low)))
        series = DoubleDouble.polynomial([Fraction(1, factorial(k)) for k in range(9)], r, 4)
        value = series * DoubleDouble(highs[whole & 1023], lows[whole & 1023])
        return DoubleDouble(np.ldexp(value.high, whole >> 10), np.ldexp(value.low, whole >> 10))

    def log(self) -> DoubleDouble:
        """Its error is a few units in the last place of 1 + |ln self|."""
        rough = np.log(self.high)
        step = self * DoubleDouble(-rough).exp() - 1.0
        return DoubleDouble(step.high, step.low - step.high**2 / 2) + rough

    @staticmethod
    def polynomial(coefficients: list[Fraction], x: DoubleDouble, long: int) -> DoubleDouble:
        """Only the first `long` terms need more than a double."""
        total: Any = 0.0
        for c in reversed(coefficients[long:]):
            total = total * x.high + float(c)
        for c in reversed(coefficients[:long]):
            total = x * total + c
        return total

    @staticmethod
    @cache
    def _powers_of_two() -> tuple[DoubleDouble, Any, Any]:
        """ln(2)/1024, and the parts of 2^(k/1024)."""
        ctx = Context(prec=45)
        step = ctx.divide(ctx.ln(2), 1024)
        powers = [DoubleDouble.of(ctx.power(ratio, k)) for ratio in [ctx.exp(step)] for k in range(1024)]
        return DoubleDouble.of(step), np.array([p.high for p in powers]), np.array([p.low for p in powers])


class BoundedDoubleDouble(Bounded):
    """As `Bounded`, for a `DoubleDouble`."""

    unit, floor = 2.0**-50, 2.0**-1019

    def __init__(self, value: Any, error: Any = 0.0) -> None:
        super().__init__(DoubleDouble.of(value), error)

    @property
    def double(self) -> Any:
        return self.value.high

    def constant(self, high: float, low: float) -> Bounded:
        return BoundedDoubleDouble(DoubleDouble(high, low), self.unit * abs(high))

    def _other(self, other: Any) -> Bounded:
        return other if isinstance(other, Bounded) else BoundedDoubleDouble(other)

    def _from_double(self, value: Any, error: Any) -> Bounded:
        return BoundedDoubleDouble(value, error)

    def _in_double(self) -> Bounded:
        return Bounded(self.double, self.error + 2.0**53 * abs(self.value.low))

    def _selected(self, tests: list[Any], options: list[Bounded]) -> Bounded:
        parts = zip(*((option.value.high, option.value.low) for option in options), strict=True)
        return BoundedDoubleDouble(DoubleDouble(*(np.select(tests, part) for part in parts)))

    def power(self, exponent: Any) -> Bounded:
        return (self.log() * exponent).exp()

    def exp(self) -> Bounded:
        return Bounded.exp(BoundedDoubleDouble(self.value, self.error + self.unit * (1 + self.size)))

    def log(self) -> Bounded:
        value = Bounded.log(self)
        return BoundedDoubleDouble(value.value, value.error + 2 * self.unit).valid_where(self.size > 1e-270)

    def log1p(self) -> Bounded:
        return self._or_series((self + 1).log(), -0.5)

    def expm1(self) -> Bounded:
        return self._or_series(self.exp() - 1, 0.5)

    def _or_series(self, far: Bounded, second: float) -> Bounded:
        near, is_near = self + self * self * second, self.size < 1e-10
        high, low = (
            np.where(is_near, getattr(near.value, n), getattr(far.value, n)) for n in ("high", "low")
        )
        return BoundedDoubleDouble(
            DoubleDouble(high, low), np.where(is_near, near.error + 2.0**53 * self.size**3, far.error)
        )

    def loggamma(self) -> Bounded:
        z, shifted = self._shifted(32, lambda z: BoundedDoubleDouble._product(z).log())
        inverse = 1.0 / z
        terms = [b / (2 * k * (2 * k - 1)) for k, b in enumerate(BoundedDoubleDouble._bernoulli(), 1)]
        series = inverse * DoubleDouble.polynomial(terms, inverse * inverse, 5)
        value = (
            (z - 0.5) * z.log()
            - z
            + DoubleDouble(0.9189385332046728, -3.8782941580672414e-17)
            + series
            - shifted
        )
        slope = self.size * abs(np.log(self.size)) + 1
        error = 4 * self.unit * z.high * np.log(z.high) + slope * self._relative_error()
        return self._rounded(value, error, roundings=2).valid_where(self.double > 1e-270)

    def polygamma(self, m: int) -> Bounded:
        def power(z: DoubleDouble, n: int) -> DoubleDouble:
            return (BoundedDoubleDouble(1.0 / z) ** n).value if n else DoubleDouble(1.0)

        z, shifted = self._shifted(32 + 4 * m, lambda z: sum(power(z + k, m + 1) for k in range(32 + 4 * m)))
        terms = [
            b * perm(2 * k + m - 1, m) / (2 * k) for k, b in enumerate(BoundedDoubleDouble._bernoulli(), 1)
        ]
        square = power(z, 2)
        rest = square * DoubleDouble.polynomial(terms, square, 6) + Fraction(factorial(m), 2) / z
        leading = -z.log() if m == 0 else DoubleDouble.of(Fraction(factorial(m - 1)))
        value = ((leading + rest) * power(z, m) + shifted * Fraction(factorial(m))) * (-1.0) ** (m + 1)
        size = abs(value) + 4 * (m == 0)
        error = size * (self.unit * (6 + m) + (m + 1) * self._relative_error())
        return self._rounded(value, error, nonzero=(self,)).valid_where((self.double > 0) & (m <= 20))

    def _shifted(self, count: int, correction: Any) -> tuple[DoubleDouble, DoubleDouble]:
        """The argument, raised by `count` where Stirling's series needs that, and what this changes."""
        high, low = np.broadcast_arrays(np.atleast_1d(self.value.high), self.value.low)
        small, changed = high < count, np.zeros((2, len(high)))
        if small.any():
            change = correction(DoubleDouble(high[small], low[small]))
            changed[:, small] = change.high, change.low
        return self.value + small * float(count), DoubleDouble(*changed)

    @staticmethod
    def _product(z: DoubleDouble) -> DoubleDouble:
        """z (z + 1) ... (z + 31), two factors at a time."""
        product = outer = z * (z + 31.0)
        for k in range(1, 16):
            product = product * (outer + float(k * (31 - k)))
        return product

    @staticmethod
    @cache
    def _bernoulli() -> list[Fraction]:
        """B_2, B_4, ..., B_32."""
        numbers = [Fraction(1)]
        for n in range(1, 33):
            numbers.append(-sum((comb(n + 1, k) * b for k, b in enumerate(numbers)), Fraction()) / (n + 1))
        return numbers[2::2]
