"""Coefficients that hold the variable: slowly, as log(log(x)) does, or boundedly, as sin(x) does.

A slow coefficient is a function of `LOG`. Its sign, size and limit come from its own series as that grows.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

from sympy import AccumBounds, Dummy, Expr, Function, I, Mul, S, cos, exp, log, sin

from ..errors import ExpansionError, Refusal

LOG = Dummy("log", positive=True)
"""The logarithm of the large variable. In a series in an exponential, it is the original variable."""

LARGE = Dummy("large", positive=True)
"""The large variable itself, inside a bounded function: sin(x), (-1)^x or `DecayingPower`."""

_INNER = Dummy("y", positive=True)


class DecayingPower(Function):
    """x^-a for the arguments (x, a), where a is positive and not rational. SymPy would clear a power."""

    def _eval_evalf(self, prec: int) -> Any:
        x, power = self.args
        return (x**-power).evalf(prec // 3 + 1)  # pyright: ignore


class SlowlyVarying:
    """What functions of `LOG` do as it grows.

    Args:
        leading: Gives the series of an expression as a symbol grows, with at least one term unless it is 0.
    """

    def __init__(self, leading: Callable[[Expr, Dummy], Any] | None = None) -> None:
        self._leading = leading
        self._series = cache(self._uncached)

    def _uncached(self, function: Any) -> Any:
        if self._leading is None:
            raise Refusal("it depends on how a function of a logarithm grows")
        try:
            return self._leading(function.xreplace({LOG: _INNER}), _INNER)
        except ExpansionError as error:
            raise Refusal(f"in powers of its logarithm, {error.reason}") from None

    def sign(self, function: Expr) -> int | None:
        """Its final sign; None if it has none."""
        try:
            return self._series(function).sign()
        except Refusal:
            return None

    def exponent(self, function: Expr, from_below: bool = False) -> Expr:
        """A g for which it is at most exp(g) times a power of `LOG`; with `from_below`, also at least."""
        series = self._series(function)
        if from_below:
            series.leading()
        return series.exponent(LOG)

    def limit(self, function: Any) -> Any:
        """Its limit, which is ``zoo`` if it grows. One that oscillates is refused."""
        if not function.has(LOG):
            return function
        series = self._series(function).with_decay_bounded()
        if series.growth is None and series.valuation > 0:
            return S.Zero
        power, lead = series.leading()
        if series.growth or power < 0:
            return S.ComplexInfinity
        if (constant := series.ring.expression(lead)).has(LARGE):
            raise Refusal("it oscillates without end")
        return series.ring.slow.limit(constant)


def in_variable(coefficient: Any, variable: Expr) -> Any:
    """A coefficient as a function of the large variable."""
    return of_large(coefficient.xreplace({LOG: log(variable)}), variable)


def of_large(coefficient: Any, value: Expr) -> Any:
    """A coefficient with `value` in place of `LARGE`."""
    if not coefficient.has(LARGE):
        return coefficient
    return coefficient.replace(DecayingPower, lambda x, power: x**-power).xreplace({LARGE: value})


def non_oscillating(coefficient: Any, signed: bool) -> Any:
    """One free of `LARGE` with the same size and, if `signed`, sign; None if it may come near zero."""
    parts = [_non_oscillating_factor(part, signed) for part in Mul.make_args(coefficient.factor())]
    return None if None in parts else Mul(*parts)


def _non_oscillating_factor(part: Any, signed: bool) -> Any:
    if not part.has(LARGE):
        return part
    base, exponent = part.as_base_exp()
    if isinstance(part, exp) or (base.is_number and base != 0):
        return S.One if not signed or (base.is_positive and not exponent.has(I)) else None
    if exponent.is_Rational and exponent != 1:
        inner = _non_oscillating_factor(base, signed)
        return inner and inner**exponent
    if part.has(LOG) and (polynomial := part.as_poly(LOG)) is not None:
        return non_oscillating(polynomial.LC(), signed)
    limit = part.replace(DecayingPower, lambda *_: S.Zero)
    bounds: Any = limit.replace(_is_wave, lambda _: AccumBounds(-1, 1))
    if type(bounds) is AccumBounds:
        ends: Any = bounds.args
        return next((end for end in ends if end.is_number and Mul(*ends).is_positive), None)
    return None if bounds == 0 or bounds.has(LARGE, AccumBounds) else bounds


def _is_wave(node: Any) -> bool:
    return node.has(LARGE) and (isinstance(node, sin | cos) or (node.is_Pow and node.base == -1))
