"""Evaluating to a stated number of digits, whatever cancels on the way."""

from collections.abc import Callable
from fractions import Fraction
from numbers import Rational
from threading import local
from typing import Any

import mpmath

# mpmath builds its functions and number classes at run time, so neither has a static type.
Context = Any
Real = Any

_GUARD_DIGITS = 15
_MOST_LOST_DIGITS = 5_000


def context(dps: int) -> Context:
    """A private mpmath context, so that the caller's ``mp.dps`` is never touched."""
    ctx = mpmath.MPContext()
    ctx.dps = dps
    return ctx


class _PerThread(local):
    """To make a context takes longer than many an evaluation, so each thread keeps one."""

    def __init__(self) -> None:
        self.context = context(_GUARD_DIGITS)


_thread = _PerThread()


def real(ctx: Context, value: Any) -> Real:
    """`value` in `ctx`: a float or mpf exactly, a fraction or decimal string to working precision."""
    if isinstance(value, Rational):
        return ctx.mpf(int(value.numerator)) / int(value.denominator)
    return ctx.convert(value)


def fraction(what: str, value: Any) -> Fraction:
    """The exact value of a finite number of any type, or of a decimal string."""
    try:
        if isinstance(value, Rational):
            return Fraction(int(value.numerator), int(value.denominator))
        if hasattr(value, "_mpf_") and mpmath.isfinite(value):
            return Fraction(*map(int, mpmath.libmp.to_rational(value._mpf_)))  # pyright: ignore
        return Fraction(value) if isinstance(value, str) else Fraction(*value.as_integer_ratio())
    except (AttributeError, ValueError, OverflowError, ZeroDivisionError):
        raise ValueError(f"{what} must be a finite real number; got {value!r}") from None


def to_digits(evaluate: Callable[[Context], Real], dps: int) -> Real:
    """Raise the working precision until two runs of `evaluate` agree to `dps` digits.

    Total cancellation also gives 0, so 0 is believed only at the highest precision.
    """
    guard, ctx = _GUARD_DIGITS, _thread.context
    with ctx.workdps(dps + guard):
        previous = ctx.convert(evaluate(ctx))
        while guard < _MOST_LOST_DIGITS:
            guard *= 2
            ctx.dps = dps + guard
            value = ctx.convert(evaluate(ctx))
            if value == previous != 0 or abs(value - previous) < abs(value) * ctx.mpf(10) ** -(dps + 3):
                return mpmath.mp.convert(value)
            previous = value
    if previous == 0:
        return mpmath.mpf(0)
    raise ValueError(f"the value did not settle to {dps} digits at a precision of {dps + guard}")
