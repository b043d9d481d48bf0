"""The sign of an expression on a closed piece: a Taylor polynomial with a ball remainder."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from math import prod
from typing import Any

import sympy as sp
from flint import arb, arb_series, ctx

from ...notation import FUNCTIONS
from .balls import ball, constant, finite, strict_sign
from .forms import Z, rebuilt, taylor_coefficient
from .outcomes import NoBound, Unsupported

_NATIVE = (sp.exp, sp.log, sp.sin, sp.cos, sp.atan, sp.asin, sp.erfc, sp.gamma, sp.zeta)
_OTHER_ORDER = 5  # where SymPy has to supply the derivatives


def is_positive_on(expression: Any, x: Any, middle: Any, radius: Any, order: int) -> bool:
    """Whether the expression is certainly real and positive within `radius` of `middle`."""
    piece = middle + arb(0, radius.upper())
    with suppress(NoBound):
        if ball(expression, {x: piece}) > 0:
            return True
    with suppress(NoBound), series_length(order + 1):
        *near, _ = _coefficients(_series(expression, x, middle))
        least = near[0] - sum(_most_lost(c, k, radius) for k, c in enumerate(near) if k)
        return least > 0 and least > _most_lost(
            _coefficients(_series(expression, x, piece))[-1], order, radius
        )
    return False


def usable_order(expression: Any, order: int) -> int:
    """`order`, or less if the expression holds a function whose series is slow."""
    known = (*_NATIVE, sp.loggamma, sp.polygamma, sp.Abs, sp.sign, sp.floor, sp.ceiling)
    slow = any(not (isinstance(node, known) or node.is_number) for node in expression.atoms(sp.Function))
    return _OTHER_ORDER if slow else order


def _most_lost(coefficient: Any, degree: int, radius: Any) -> Any:
    """The most that this term can take away."""
    return arb(0) if degree % 2 == 0 and coefficient > 0 else coefficient.abs_upper() * radius**degree


@contextmanager
def series_length(length: int) -> Iterator[None]:
    """Arb's power series have this many terms inside the block."""
    before, ctx.cap = ctx.cap, length
    try:
        yield
    finally:
        ctx.cap = before


def _coefficients(series: Any) -> list[Any]:
    found = [finite(c) for c in series.coeffs()]
    return found + [arb(0)] * (ctx.cap - len(found))


def _series(expression: Any, x: Any, centre: Any) -> Any:
    """Balls that hold the Taylor coefficients about every point of `centre`."""

    @cache
    def walk(node: Any) -> Any:
        if not node.has(x):
            return arb_series([constant(node)])
        if node == x:
            return arb_series([centre, 1])
        if node.is_Add or node.is_Mul:
            first, *rest = map(walk, node.args)
            return sum(rest, first) if node.is_Add else prod(rest, start=first)
        varying = {part for part in node.args if part.has(x)}
        if node.is_Pow and node.exp.is_Integer:
            series = _whole_power(walk(node.base), int(node.exp))
        elif node.is_Pow:
            series = (walk(node.exp) * _apply(sp.log(Z), walk(node.base))).exp()
        elif type(node) in FUNCTIONS and len(varying) == 1:
            series = _apply(
                rebuilt(node, [Z if part in varying else part for part in node.args]), walk(*varying)
            )
        else:
            raise Unsupported(f"there is no Taylor series of {node}")
        _coefficients(series)  # a later function may hide that this one is not finite
        return series

    return walk(expression)


def _whole_power(u: Any, exponent: int) -> Any:
    if exponent < 0:
        if not strict_sign(_coefficients(u)[0]):
            raise NoBound
        return _whole_power(u.inv(), -exponent)
    if exponent == 1:
        return u
    half = _whole_power(u, exponent // 2)
    return half * half * u if exponent % 2 else half * half


def _apply(function: Any, u: Any) -> Any:
    head, (centre, *higher) = type(function), _coefficients(u)
    if head is sp.Abs:
        if not strict_sign(centre):
            raise NoBound
        return u * strict_sign(centre)
    if head is sp.gamma and centre > 0:
        return _apply(sp.loggamma(Z), u).exp()
    value = ball(function, {Z: centre})
    if all(c.is_zero() for c in higher) and not FUNCTIONS[head].is_piecewise:
        return arb_series([value])
    if head in _NATIVE and function.args == (Z,):
        return getattr(u, head.__name__)()
    if head is sp.loggamma or (function == sp.polygamma(0, Z) and centre > 0):
        outer = _log_gamma(centre, head is sp.polygamma)
    elif FUNCTIONS[head].is_piecewise and value.is_exact():
        outer = []
    else:
        outer = [ball(taylor_coefficient(function, k), {Z: centre}) for k in range(1, ctx.cap)]
    return arb_series([value, *outer])(arb_series([0, *higher])) if outer else arb_series([value])


def _log_gamma(centre: Any, is_derivative: bool) -> list[Any]:
    """The coefficients after the first, of ln Gamma or of psi. Each is monotone, so the ends bound it."""
    ends = []
    with series_length(ctx.cap + is_derivative):
        for end in (centre.lower(), centre.upper()):
            found = _coefficients(arb_series([end, 1]).lgamma())
            ends.append([k * c for k, c in enumerate(found)][2:] if is_derivative else found[1:])
    return [a.union(b) for a, b in zip(*ends, strict=True)]
