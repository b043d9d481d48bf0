"""Rows of the elementary functions."""

from typing import Any

import sympy as sp
from sympy import Expr, I, S, acos, acosh, asin, asinh, atan, atanh, cos, cosh, exp, log, pi, sin, sinh, sqrt

from ..formal import power_series
from ..function import MOST_INDEX, Function, Rule
from ..guards import MOST_DEGREE, MOST_DIGITS, exponential


def _elementary(name: str, **rules: Any) -> Function:
    """A function that SymPy, mpmath and python-flint all know by one name."""
    return Function(name, getattr(sp, name), name, name, largest=(MOST_DIGITS,), **rules)


def _inverse(name: str, ball: Rule | None = None, **rules: Any) -> Function:
    return Function(
        f"a{name} arc{name} ar{name}", getattr(sp, f"a{name}"), f"a{name}", ball or f"a{name}", **rules
    )


def _of_reciprocal(name: str, other: Any) -> Function:
    return _inverse(name, lambda x: getattr(1 / x, other.__name__)(), definition=lambda x: other(1 / x))


def _is_inside(centre: Any) -> bool:
    """Whether a centre may be taken to be off the cuts that run from -1 and 1 to infinity."""
    return centre is not S.ComplexInfinity and not (centre**2 - 1).is_nonnegative


def _asin_near(centre: Any, x: Any) -> Expr | None:
    if centre in (1, -1):
        return centre * (pi / 2 - 2 * asin(sqrt((1 - centre * x) / 2)))
    return None if _is_inside(centre) else -I * log(I * x + sqrt(1 - x**2))


def _acosh_near(centre: Any, x: Any) -> Expr | None:
    if centre == 1:
        return 2 * asinh(sqrt((x - 1) / 2))
    if centre is S.ComplexInfinity or (centre + 1).is_nonpositive:
        return 2 * log(sqrt((x + 1) / 2) + sqrt((x - 1) / 2))  # unlike the next, never on the cut
    return None if (centre - 1).is_positive else log(x + sqrt(x - 1) * sqrt(x + 1))


def _atanh(x: Any) -> Expr:
    return (log(1 + x) - log(1 - x)) / 2


def _atan_near(centre: Any, x: Any) -> Expr | None:
    if centre == 0:
        return x * power_series(lambda k: sp.Rational((-1) ** k, 2 * k + 1), x**2)
    return None if _is_inside(I * centre) else -I * _atanh(I * x)


def _asinh(x: Any) -> Expr:
    return log(x + sqrt(x**2 + 1))


ROWS = [
    Function("exp Exp", exp, "exp", "exp", read_as=exponential),
    Function(
        "log ln Log",
        sp.log,
        "log",
        "log",
        arguments=(1, 2),
        read_as=lambda x, base=S.Exp1: sp.log(x) / sp.log(base),
    ),
    *map(_elementary, ("sin", "cos")),
    _elementary("tan", definition=lambda x: sin(x) / cos(x)),
    _elementary("cot", definition=lambda x: cos(x) / sin(x)),
    _elementary("sec", definition=lambda x: 1 / cos(x)),
    _elementary("csc", definition=lambda x: 1 / sin(x)),
    _elementary("sinc", definition=lambda x: sin(x) / x),
    _elementary("sinh", at_infinity=lambda x: (exp(x) - exp(-x)) / 2, holds_in_half_plane=True),
    _elementary("cosh", at_infinity=lambda x: (exp(x) + exp(-x)) / 2, holds_in_half_plane=True),
    _elementary("tanh", definition=lambda x: sinh(x) / cosh(x)),
    _elementary("coth", definition=lambda x: cosh(x) / sinh(x)),
    _elementary("sech", definition=lambda x: 1 / cosh(x)),
    _elementary("csch", definition=lambda x: 1 / sinh(x)),
    _inverse("sin", near=_asin_near),
    _inverse("cos", near=lambda centre, x: None if _is_inside(centre) else pi / 2 - asin(x)),
    _inverse(
        "tan",
        near=_atan_near,
        at_infinity=lambda x: pi / 2 - atan(1 / x),
    ),
    _inverse(
        "sinh", near=lambda centre, x: None if _is_inside(I * centre) else _asinh(x), at_infinity=_asinh
    ),
    _inverse("cosh", near=_acosh_near),
    _inverse("tanh", near=lambda centre, x: None if _is_inside(centre) else _atanh(x)),
    *map(
        _of_reciprocal, ("cot", "sec", "csc", "coth", "sech", "csch"), (atan, acos, asin, atanh, acosh, asinh)
    ),
    Function(
        "atan2 arctan2",
        sp.atan2,
        "atan2",
        lambda y, x: type(y).atan2(y, x),
        arguments=(2, 2),
        definition=lambda y, x: 2 * atan(y / (sqrt(x**2 + y**2) + x)),
    ),
    Function(
        "He",
        sp.hermite_prob,
        lambda ctx, n, x: ctx.hermite(n, x / ctx.sqrt(2)) / ctx.sqrt(2) ** n,
        lambda n, x: (x / type(x)(2).sqrt()).hermite_h(n) / 2 ** (n / 2),
        arguments=(2, 2),
        indices=1,
        largest=(MOST_INDEX, MOST_DEGREE),
        scipy="eval_hermitenorm",
    ),
]
