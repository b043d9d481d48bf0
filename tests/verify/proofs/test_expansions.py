"""A model holds the function's true value, however few its terms and however far it reaches."""

import mpmath
import pytest
import sympy as sp
from flint import arb, ctx

from entroseries.notation import parse
from entroseries.verify.proofs.forms import normal
from entroseries.verify.proofs.intervals import model_at
from entroseries.verify.proofs.taylor import is_positive_on

x = sp.Symbol("x")
FUNCTIONS = [
    "loggamma(x)",
    "gamma(2x)",
    "psi(x)",
    "psi(2, x)",
    "zeta(1/2, x)",
    "zeta(1 + x)",
    "erfc(x)",
    "erfc(-x)",
    "atan(x)",
    "asin(1/(1+x))",
    "x^x",
    "(1 + x)^pi",
    "ln(1 + exp(-x)) + ln(x)^2/(1 + x)",
    "sin(x)/x + cos(x)/x^2",
    "abs(x - 1/100)^3",
    "floor(x) + 1",
]


def in_mpmath(function):
    return sp.lambdify(x, function, "mpmath")


def value_of(monomial, t):
    powers = t ** sp.Rational(monomial.a) * (-sp.log(t)) ** sp.Rational(monomial.b)
    return powers * sp.exp(sum(c * value_of(part, t) for part, c in monomial.growth))


@pytest.mark.parametrize("text", FUNCTIONS)
@pytest.mark.parametrize("end", [sp.S.Zero, sp.S.Half, sp.oo])
@pytest.mark.parametrize("order", [1, 3])
def test_the_remainder_lies_in_its_ball(text, end, order):
    function, bits = parse(text), 7
    order += 2 * (end.is_infinite and text in ("gamma(2x)", "x^x"))  # an exponent needs its growing terms
    with ctx.workprec(256), mpmath.workdps(150):
        terms = model_at(normal(function), x, end, -1 if end.is_infinite else 1, bits, order).terms
        for t in (sp.Float(2**-bits, 150), sp.Float(2**-bits / 3, 150)):
            true = in_mpmath(function)(mpmath.mpf(1 / t if end.is_infinite else end + t))
            *exact, last = terms
            rest = sp.Float(true, 150) - sum(
                (term.exact * value_of(term.monomial, t)).n(150) for term in exact
            )
            if abs(rest) > 1e-100 * abs(true):
                assert last.ball.overlaps(arb(str((rest / value_of(last.monomial, t)).n(40))) * arb(1, 1e-30))


@pytest.mark.parametrize("text", FUNCTIONS)
def test_a_piece_is_positive_only_above_the_least_value(text):
    function, middle, radius = parse(text), sp.Rational(13, 8), sp.Rational(1, 64)
    with ctx.workprec(256), mpmath.workdps(40):
        ends = [sp.Rational(str(in_mpmath(function)(mpmath.mpf(middle + s * radius)))) for s in (-1, 1)]
        for order in (2, 8):
            piece = (x, arb(13) / 8, arb(1) / 64, order)
            assert is_positive_on(normal(function) - min(ends) + sp.Rational(1, 5), *piece)
            assert not is_positive_on(normal(function) - min(ends) - sp.Rational(1, 10**30), *piece)
            assert not is_positive_on(max(ends) - sp.Rational(1, 10**30) - normal(function), *piece)
