"""Series with a factor, a point or a wave: printed as in a paper, and stored, exported and read back."""

import pickle

import pytest
import sympy as sp

from entroseries import derive
from entroseries.derive.printing.hermite_basis import by_degree, in_hermite, polynomials_in
from entroseries.notation import parse

PRINTED = [
    ("x + loggamma(x) + (1 - x) psi(x)", {}, "log(2*pi*e*x)/2 - 1/(3*x) + o(x^-1)"),
    ("psi(x(1 - p))", {"domain": "0 < p < 1"}, "log(x*(1 - p)) - 1/(2*x*(1 - p)) + o(x^-1)"),
    ("ln(1/(1 - c) + 1/x)", {"domain": "c < 1"}, "-log(1 - c) + (1 - c)/x + o(x^-1)"),
    ("x!", {}, "sqrt(2*pi*x)*(x/e)^x*(1 + 1/(12*x)) + o((x/e)^x/sqrt(x))"),
    ("binomial(2x, x)", {}, "4^x/sqrt(pi*x)*(1 - 1/(8*x)) + o(4^x/x^(3/2))"),
    ("exp(a x) x/(x + 1)", {}, "exp(a*x)*(1 - 1/x) + o(exp(a*x)/x)"),
    ("(-1)^x/(x + 1)", {}, "(-1)^x/x + o(x^-1)"),
    ("sin(x + 1/x)", {}, "sin(x) + cos(x)/x + o(x^-1)"),
    ("x^x/(x - 1)", {"at": 1}, "1/(x - 1) + 1 + (x - 1) + o(x - 1)"),
    ("exp(x)", {"at": "a"}, "exp(a) + exp(a)*(x - a) + o(x - a)"),
    ("exp(-1/x)/(1 + x)", {"at": 0}, "exp(-1/x)*(1 - x) + o(x*exp(-1/x))"),
    ("atan(x)", {"at": "-oo"}, "-pi/2 - 1/x + o(1/x)"),
    ("acosh(x)", {"at": 1}, "sqrt(2)*sqrt(x - 1) + o(x - 1)"),
    ("1/sqrt(64 - x^2)", {"at": 8, "domain": "|x| < 8"}, "1/(4*sqrt(8 - x)) + sqrt(8 - x)/128 + o(8 - x)"),
]


def flat(series):
    return repr(series).replace("\n", " ")


@pytest.mark.parametrize(("text", "options", "printed"), PRINTED)
def test_every_form(text, options, printed):
    series = derive.expand(text, "x", 1, **options)
    assert flat(series) == printed
    for copy in (derive.Series.from_json(series.to_json()), pickle.loads(pickle.dumps(series))):
        assert (copy, copy.remainder, copy.domain) == (series, series.remainder, series.domain)
    settings, where = dict.fromkeys(series.symbols, sp.S.Half), -7 if series.point == -sp.oo else 7
    expected = float(series.subs(**{s.name: v for s, v in settings.items()}).at(where))
    for form in (printed, series.to_latex()):
        read = parse(form.rpartition("+ o")[0])
        assert float(read.subs(settings | {series.variable: where})) == pytest.approx(expected, rel=1e-13)
    namespace = {}
    exec(series.to_python(), namespace)
    assert namespace["series"](*[0.5] * len(settings), where) == pytest.approx(expected, rel=1e-13)


def test_edgeworth_series_use_the_normal_law():
    series = derive.series("edgeworth_cdf", 0.5)
    assert flat(series) == "Phi(x) - rho3*phi(x)*He(2, x)/(6*sqrt(n)) + o(n^(-1/2))"
    for form in (repr(series), series.to_latex()):
        assert sp.expand(parse(form.rpartition("+ o")[0]) - series.expr) == 0


def test_box_terms_are_grouped_by_law():
    term = derive.series("independence_box", 2, blocks=("p", "q")).terms[2]
    assert sorted(str(s) for part in term.args for s in part.free_symbols if s.name[0] == "G") == [
        "G0",
        "G1",
        "G2",
    ]


def test_half_orders():
    assert list(derive.series("skewness", 1.5).terms) == [sp.S.Half, sp.Rational(3, 2)]
    assert flat(derive.expand("exp(1/sqrt(x))", "x", 0.5)) == "1 + 1/sqrt(x) + o(x^(-1/2))"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: derive.expand("(-1)^x/x", "x", 1).at(2.5), "whole number"),
        (lambda: derive.expand("ln(x)", "x", 1, at=1).at(0.5), "above 1"),
        (lambda: derive.expand("ln(-x)", sp.Symbol("x"), 1, at=0, domain="x < 0").at(0.5), "below 0"),
        (lambda: derive.expand("ln(x)", "x", 1, at=2, domain="0 < x < 1"), "tends to 2, but the domain"),
        (lambda: derive.expand("erf(x)", "x", 1, at="-oo", domain="x > 0"), "tends to -oo, but the domain"),
        (lambda: derive.expand("ln(x)", "x", 1, at="x"), "free of x"),
        (lambda: derive.expand("Sum(1/k, (k, 1, x))", "x", 1, at=0), "whole values"),
        (lambda: derive.expand("tan(1/x)", "x", 1, at=0), r"cannot expand tan\(1/x\)"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize("degree", range(7))
def test_a_hermite_polynomial_has_one_coefficient_in_its_own_basis(degree):
    x, a = sp.symbols("x a")
    polynomials = polynomials_in(x, sp.sqrt(2) * (a + sp.sqrt(2)) * sp.hermite_prob_poly(degree, x))
    found = by_degree({monomial: in_hermite(p) for monomial, p in polynomials.items()})
    assert found == {degree: sp.sqrt(2) * a + 2}
