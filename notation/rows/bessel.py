"""Rows of the Bessel and Airy functions. Equation numbers are those of the DLMF."""

from functools import partial
from typing import Any

import sympy as sp
from sympy import (
    Expr,
    I,
    S,
    besseli,
    besselj,
    besselk,
    cos,
    exp,
    factorial,
    gamma,
    hyper,
    log,
    pi,
    sin,
    sqrt,
)

from ..formal import LargeBessel, power_series
from ..function import MOST_INDEX, Function, Rule
from ..guards import MOST_DIGITS

_HALF, _THIRD = S.Half, S.One / 3


def _hankel(order: Any, x: Any) -> Expr:
    """The series of 10.40.2."""
    return hyper([_HALF + order, _HALF - order], [], -1 / (2 * x))


def _wave(order: Any, x: Any, phase: Any) -> Expr:
    """10.17.3, with `phase` for its omega."""
    low, high = (1 - 2 * order) / 4, (1 + 2 * order) / 4
    even = hyper([low, high, low + _HALF, high + _HALF], [_HALF], -1 / x**2)
    odd = hyper([low + _HALF, high + _HALF, low + 1, high + 1], [3 * _HALF], -1 / x**2)
    return sqrt(2 / pi) / sqrt(x) * (cos(phase) * even + sin(phase) * odd * 2 * low * high / x)


def _first_kind(sign: int, order: Any, x: Any) -> Expr:
    """I (sign 1) or J (sign -1): 10.25.2 and 10.2.2."""
    return (x / 2) ** order / gamma(order + 1) * hyper([], [order + 1], sign * x**2 / 4)


def _second_kind(sign: int, order: Any, x: Any) -> Expr:
    """K (sign 1) or -pi Y/2 (sign -1): 10.27.4 and 10.2.3; for a whole order, 10.31.1 and 10.8.1."""
    if not order.is_Integer:
        turn = 1 if sign == 1 else cos(pi * order)
        return (
            pi / (2 * sin(pi * order)) * (_first_kind(sign, -order, x) - turn * _first_kind(sign, order, x))
        )
    n, square = order, sign * x**2 / 4
    poles = sum(factorial(n - k - 1) / factorial(k) * (-square) ** k for k in range(n)) * (x / 2) ** -n / 2
    regular = power_series(
        lambda k: (sp.harmonic(k) + sp.harmonic(n + k)) / (2 * factorial(k) * factorial(n + k)), square
    )
    logarithmic = (log(x / 2) + S.EulerGamma) * _first_kind(sign, n, x)
    return poles + (-sign) ** n * ((x / 2) ** n * regular - logarithmic)


def _bessel(letter: str, at_zero: Rule, of_large_order: Rule, **rules: Any) -> Function:
    return Function(
        f"bessel{letter} {letter}v Bessel{letter.upper()}",
        getattr(sp, f"bessel{letter}"),
        f"bessel{letter}",
        lambda order, x: getattr(x, f"bessel_{letter}")(order),
        arguments=(2, 2),
        largest=(MOST_INDEX, MOST_DIGITS),
        near=lambda centre, order, x: at_zero(order, x) if centre == 0 else None,
        in_first=lambda centre, order, x: of_large_order(order, x) if centre is S.Infinity else None,
        cut=lambda x: x,
        scipy=f"{letter}v",
        **rules,
    )


def _airy(name: str, slope: bool, at_infinity: Rule, reflected: Rule) -> Function:
    """Ai, Bi or a derivative, through the Bessel functions of 2 x^(3/2)/3 (9.6.2 to 9.6.9)."""
    order = _THIRD * (1 + slope)

    def through(rule: Rule) -> Rule:
        return lambda x: (x if slope else sqrt(x)) * rule(order, 2 * x * sqrt(x) / 3)

    place = 2 * (name == "bi") + slope
    return Function(
        f"airy{name}prime" if slope else f"airy{name} {name.title()} Airy{name.title()}",
        getattr(sp, f"airy{name}" + "prime" * slope),
        lambda ctx, x: getattr(ctx, f"airy{name}")(x, derivative=int(slope)),
        lambda x: x.airy()[place],
        largest=(MOST_DIGITS,),
        at_infinity=through(at_infinity),
        reflected=through(reflected),
        scipy=f"airy({{0}})[{place}]",
    )


def _both_i(order: Any, z: Any) -> Expr:
    return (besseli(-order, z) + besseli(order, z)) / sqrt(3)


ROWS = [
    _bessel(
        "i",
        partial(_first_kind, 1),
        partial(LargeBessel, 1),
        at_infinity=lambda order, x: exp(x) / sqrt(2 * pi) / sqrt(x) * _hankel(order, -x),
    ),
    _bessel(
        "k",
        partial(_second_kind, 1),
        partial(LargeBessel, -1),
        at_infinity=lambda order, x: exp(-x) * sqrt(pi / 2) / sqrt(x) * _hankel(order, x),
        reflected=lambda order, x: exp(-I * pi * order) * besselk(order, x) - I * pi * besseli(order, x),
        holds_in_half_plane=True,
    ),
    _bessel(
        "j",
        partial(_first_kind, -1),
        partial(_first_kind, -1),
        at_infinity=lambda order, x: _wave(order, x, x - pi * (2 * order + 1) / 4),
        holds_in_half_plane=True,
    ),
    _bessel(
        "y",
        lambda order, x: -2 / pi * _second_kind(-1, order, x),
        lambda order, x: -gamma(order) / pi * (x / 2) ** -order * hyper([], [1 - order], -(x**2) / 4),
        at_infinity=lambda order, x: _wave(order, x, x - pi * (2 * order + 3) / 4),
        reflected=lambda v, x: exp(-I * pi * v) * sp.bessely(v, x) + 2 * I * cos(pi * v) * besselj(v, x),
        holds_in_half_plane=True,
    ),
    _airy(
        "ai",
        False,
        lambda v, z: besselk(v, z) / (pi * sqrt(3)),
        lambda v, z: (besselj(v, z) + besselj(-v, z)) / 3,
    ),
    _airy(
        "ai",
        True,
        lambda v, z: -besselk(v, z) / (pi * sqrt(3)),
        lambda v, z: (besselj(v, z) - besselj(-v, z)) / 3,
    ),
    _airy("bi", False, _both_i, lambda v, z: (besselj(-v, z) - besselj(v, z)) / sqrt(3)),
    _airy("bi", True, _both_i, lambda v, z: (besselj(-v, z) + besselj(v, z)) / sqrt(3)),
]

SHORTHANDS: dict[str, tuple[int, Rule]] = {
    "ive": (2, lambda order, x: besseli(order, x) * exp(-abs(x))),
    "kve": (2, lambda order, x: besselk(order, x) * exp(x)),
    **{f"i{n}": (1, partial(besseli, n)) for n in (0, 1)},
    **{f"i{n}e": (1, lambda x, n=n: besseli(n, x) * exp(-abs(x))) for n in (0, 1)},
    **{f"k{n}e": (1, lambda x, n=n: besselk(n, x) * exp(x)) for n in (0, 1)},
}
