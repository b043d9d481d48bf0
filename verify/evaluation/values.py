"""A value is an exact `fmpq`, or a real or complex ball that holds the true number."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from math import inf
from typing import Any

import flint
from flint import acb, arb, fmpq
from sympy import Rational, Symbol

from ...numeric.precision import Context
from .errors import NotReal, Undefined

Value = Any
BITS_PER_DIGIT = 3.33
_MOST_EXACT_BITS = 4_000


def is_exact(value: Value) -> bool:
    """Whether it is a fraction."""
    return type(value) is fmpq


def is_integer(value: Value) -> bool:
    """Whether it is known to be a whole number."""
    return type(value) is fmpq and value.q == 1


def exact(number: Any) -> Any:
    """A coordinate of a point as a value. A value is passed on."""
    kind = type(number)
    if kind is int or kind is Fraction:
        return fmpq(number.numerator, number.denominator)
    return acb(number) if kind is complex else number


def ball(value: Value) -> Any:
    """The value as a ball."""
    return arb(value) if type(value) is fmpq else value


def simplest(value: Value) -> Value:
    """A ball in the narrowest type that holds it."""
    if not value.is_finite():
        raise Undefined("it has a pole")
    if type(value) is acb:
        if not value.imag.is_zero():
            return value
        value = value.real
    return value.fmpq() if value.is_exact() and not _MOST_EXACT_BITS < abs(bits(value)) < inf else value


def real(value: Value) -> Value:
    """The value, for a comparison."""
    if type(value) is acb and not value.imag.contains(0):
        raise NotReal("complex numbers have no order")
    return value.real if type(value) is acb else value


def sign(value: Value) -> int | None:
    """The sign of a real value; None if its ball holds 0 and more."""
    value = real(value)
    return 1 if value > 0 else -1 if value < 0 else 0 if value == 0 else None


def is_nonzero(value: Value) -> bool:
    """Whether it is certainly not 0."""
    return value != 0 if type(value) is fmpq else not value.contains(0)


def bits(value: Value) -> float:
    """An upper bound on log2 of its size, within 1. Sizes past the range of floats are cut off."""
    mantissa, exponent = ball(value).abs_upper().man_exp()
    return float(max(min(mantissa.bit_length() + exponent, 10**300), -(10**300))) if mantissa else -inf


def radius(value: Value) -> Any:
    """How far the true number may lie from the midpoint."""
    return ball(value).rad()


def widened(value: Value, error: Value) -> Any:
    """The value, with a further error as large as `error`."""
    margin = arb(0, ball(error).abs_upper())
    return value + (acb(margin, margin) if acb in (type(value), type(error)) else margin)


def fraction(value: Value) -> Fraction:
    """A real value, or the midpoint of its ball."""
    number = value if is_exact(value) else real(value).mid().fmpq()
    return Fraction(int(number.p), int(number.q))


def int_if_whole(value: Any) -> int | Fraction:
    """A fraction as an int, if it is whole."""
    return int(value) if value.denominator == 1 else value


def substitution(point: Mapping[str, Any]) -> dict[Any, Any]:
    """The rational coordinates of a point, for SymPy."""
    return {Symbol(name): Rational(x) for name, x in point.items() if isinstance(x, int | Fraction)}


def to_mpmath(ctx: Context, value: Value) -> Any:
    """The midpoint as an mpmath number. Whole numbers stay whole, so that poles and indices are met."""
    if is_exact(value):
        return int(value.p) if value.q == 1 else ctx.fdiv(int(value.p), int(value.q))
    if type(value) is acb:
        return ctx.mpc(to_mpmath(ctx, value.real), to_mpmath(ctx, value.imag))
    return ctx.mpf(tuple(map(int, value.mid().man_exp())))


def from_mpmath(ctx: Context, number: Any) -> Value:
    """An mpmath number as a ball of no width."""
    number = ctx.convert(number)
    if not ctx.isfinite(number):
        raise Undefined("it is infinite")
    return acb(arb(number.real), arb(number.imag)) if number.imag else arb(number.real)


def sharpened(compute: Callable[[], Value], is_sharp: Callable[[Value], bool], doublings: int) -> Value:
    """`compute` at ever higher precision, until its ball is narrow enough or the doublings are used up."""
    precision = flint.ctx.prec
    for doubling in range(doublings):
        with flint.ctx.workprec(precision << doubling):
            try:
                if is_exact(value := compute()) or is_sharp(value):
                    return value
            except Undefined:  # a divisor may have cancelled
                pass
    with flint.ctx.workprec(precision << doublings):
        return compute()
