"""Balls that hold the far part of a sum or an integral. Its model is summed or integrated term by term."""

from collections.abc import Callable
from itertools import pairwise
from math import ceil, factorial
from typing import Any

import sympy as sp
from flint import acb, arb, arb_series, ctx
from sympy import S

from ...notation import FUNCTIONS
from ..symbolic.fourier import Harmonic, harmonics
from .balls import PRECISION, constant, finite
from .forms import normal, replaced, with_whole
from .intervals import model_at
from .monomials import L, Monomial, span
from .outcomes import NoBound
from .taylor import series_length, usable_order

_ORDER, _DIFFERENCES = 5, 16
_UNIT_SQUARE = acb(arb(0, 1), arb(0, 1))

Measure = Callable[[Any, Any], Any]


def integral_tail(integrand: Any, x: Any, end: Any, bits: int) -> Any:
    """The integral over 0 < x < 2^-bits if `end` is 0, and over x > 2^bits if it is infinite."""

    def integral(a: Any, b: int) -> Any:
        rate = a - 1 if end.is_infinite else a + 1
        if not rate > 0:
            raise NoBound
        return (rate * bits * arb.const_log2()).gamma_upper(b + 1) / rate ** (b + 1)

    def oscillating(a: Any, frequency: Any) -> Any:
        return arb(2) ** (bits * (1 - a)) * acb(0, -frequency * 2**bits).expint(a)

    return _tail(integrand, x, end, bits, integral, oscillating)


def sum_tail(term: Any, k: Any, bits: int) -> Any:
    """The sum over k >= 2^bits. Terms that alternate are taken in pairs."""

    def total(a: Any, b: int) -> Any:
        if not a > 1:
            raise NoBound
        with series_length(b + 1):
            return (-1) ** b * factorial(b) * arb_series([a, 1]).zeta(2**bits)[b]

    def oscillating(a: Any, frequency: Any) -> Any:
        """By repeated summation by parts. Dirichlet's test bounds the rest, whose terms are monotone."""
        z, terms = acb(0, frequency).exp(), [arb(2**bits + j) ** -a for j in range(_DIFFERENCES)]
        found, weight = acb(0), acb(0, frequency * 2**bits).exp() / (1 - z)
        while terms[1:]:
            found, weight = found + weight * terms[0], weight * z / (1 - z)
            terms = [after - before for before, after in pairwise(terms)]
        return found + 2 * weight * terms[0] * _UNIT_SQUARE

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
    return _tail(term, k, S.Infinity, bits, total, oscillating)


def _tail(expression: Any, x: Any, end: Any, bits: int, measure: Measure, oscillating: Measure) -> Any:
    """`measure(a, b)` sums or integrates t^a (-ln t)^b, and `oscillating(a, w)` does t^a exp(i w/t)."""
    if expression.has(sp.I):
        positive = sp.Dummy(positive=True)
        parts = expression.xreplace({x: positive}).as_real_imag()
        if any(part.has(sp.I) for part in parts):
            raise NoBound
        return acb(*(_tail(part, positive, end, bits, measure, oscillating) for part in parts))
    expression, total = normal(expression), acb(0)
    if end.is_infinite:
        expression = expression.replace(lambda node: _has_poles_far_out(node, x), _reflected)
    parts = (end.is_infinite and harmonics(expression, x)) or [Harmonic(S.Zero, S.One, expression)]
    with ctx.workprec(max(ctx.prec, PRECISION)):
        for frequency, factor, amplitude in parts:
            factor = acb(*map(constant, factor.as_real_imag()))
            order = usable_order(amplitude, _ORDER)
            model = model_at(amplitude, x, end, -1 if end.is_infinite else 1, bits, order)
            for monomial, exact, coefficient in model.terms:
                # An irrational power of t is held as exp(c L). Other exponentials are below t^2, or grow.
                growth = dict(monomial.growth)
                unit = Monomial(2) if growth.keys() - {L} else monomial._replace(b=max(ceil(monomial.b), 0))
                power = constant(sp.Rational(unit.a) - dict(unit.growth).get(L, 0))
                if frequency != 0 and exact is not None and monomial.b == 0 and power > 0:
                    part = oscillating(power, constant(frequency))
                else:  # the measure is positive, so the rest of the term may be a ball
                    part = span(monomial.over(unit), bits) * measure(power, int(unit.b))
                    part *= 1 if frequency == 0 else _UNIT_SQUARE
                total += factor * coefficient * part
    return finite(total.real)


def _has_poles_far_out(node: Any, x: Any) -> bool:
    return node.func is sp.gamma and bool(node.args[0].diff(x).is_negative)


def _reflected(node: Any) -> Any:
    row: Any = FUNCTIONS[sp.gamma]
    return row.reflected(-node.args[0])
