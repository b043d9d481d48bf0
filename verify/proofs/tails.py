"""Balls that hold the far part of a sum or an integral. Its model is summed or integrated term by term."""

from collections.abc import Callable
from math import ceil, factorial
from typing import Any

import sympy as sp
from flint import acb, arb, arb_series, ctx
from sympy import S

from ...notation import FUNCTIONS
from .balls import PRECISION, constant, finite
from .forms import normal, replaced, with_whole
from .intervals import model_at
from .monomials import L, Monomial, span
from .outcomes import NoBound
from .taylor import series_length, usable_order

_ORDER = 5


def integral_tail(integrand: Any, x: Any, end: Any, bits: int) -> Any:
    """The integral over 0 < x < 2^-bits if `end` is 0, and over x > 2^bits if it is infinite."""

    def integral(a: Any, b: int) -> Any:
        rate = a - 1 if end.is_infinite else a + 1
        if not rate > 0:
            raise NoBound
        return (rate * bits * arb.const_log2()).gamma_upper(b + 1) / rate ** (b + 1)

    return _termwise(integrand, x, end, bits, integral)


def sum_tail(term: Any, k: Any, bits: int) -> Any:
    """The sum over k >= 2^bits. Terms that alternate are taken in pairs."""

    def total(a: Any, b: int) -> Any:
        if not a > 1:
            raise NoBound
        with series_length(b + 1):
            return (-1) ** b * factorial(b) * arb_series([a, 1]).zeta(2**bits)[b]

    far = {k: 2**bits + sp.Dummy(nonnegative=True)}
    term = term.replace(
        lambda p: p.is_Pow and p.base == 0 and p.exp.xreplace(far).is_positive, lambda _: S.Zero
    )
    term = term.replace(
        lambda node: node.is_Pow and node.base.is_negative and node.exp.has(k),
        lambda node: sp.Mul(S.NegativeOne**node.exp, (-node.base) ** node.exp),
    )
    term = with_whole(normal(term), frozenset({k}))
    if any(power.base == -1 for power in term.atoms(sp.Pow)):
        pair = (with_whole(replaced(term, {k: 2 * k + odd}), frozenset({k})) for odd in (0, 1))
        term, bits = sp.Add(*pair), bits - 1
    return _termwise(term, k, S.Infinity, bits, total)


def _termwise(expression: Any, x: Any, end: Any, bits: int, measure: Callable[[Any, int], Any]) -> Any:
    """`measure(a, b)` sums or integrates t^a (-ln t)^b. That is positive, so a coefficient may be a ball."""
    if expression.has(sp.I):
        positive = sp.Dummy(positive=True)
        parts = expression.xreplace({x: positive}).as_real_imag()
        if any(part.has(sp.I) for part in parts):
            raise NoBound
        real, imaginary = (_termwise(part, positive, end, bits, measure) for part in parts)
        return acb(real, imaginary)
    expression = normal(expression)
    if end.is_infinite:
        expression = expression.replace(lambda node: _has_poles_far_out(node, x), _reflected)
    total = arb(0)
    with ctx.workprec(max(ctx.prec, PRECISION)):
        model = model_at(
            expression, x, end, -1 if end.is_infinite else 1, bits, usable_order(expression, _ORDER)
        )
        for monomial, _, coefficient in model.terms:
            # An irrational power of t is held as exp(c L). Any other exponential is below t^2, or unbounded.
            growth = dict(monomial.growth)
            unit = Monomial(2) if growth.keys() - {L} else monomial._replace(b=max(ceil(monomial.b), 0))
            power = constant(sp.Rational(unit.a) - dict(unit.growth).get(L, 0))
            total += coefficient * span(monomial.over(unit), bits) * measure(power, int(unit.b))
    return finite(total)


def _has_poles_far_out(node: Any, x: Any) -> bool:
    return node.func is sp.gamma and bool(node.args[0].diff(x).is_negative)


def _reflected(node: Any) -> Any:
    row: Any = FUNCTIONS[sp.gamma]
    return row.reflected(-node.args[0])
