"""Long coefficients are printed from FLINT's numbers. Each form must equal that of the SymPy series."""

import pickle

import numpy as np
import pytest
import sympy as sp
from flint import fmpq, fmpq_mpoly_ctx
from hypothesis import given, settings
from hypothesis import strategies as st

from entroseries import derive
from entroseries.derive import Series
from entroseries.derive.combinations import Combination
from entroseries.derive.polynomials import factors_of, to_sympy
from entroseries.notation import parse

CASES = {
    "one symbol": lambda: derive.series("cumulant", 12, n=1),
    "roots, which cancel": lambda: derive.series("skewness", 12),
    "several symbols": lambda: derive.series("multiinformation_bias", 10),
    "logarithms and constants": lambda: derive.expand("(1 + a/x)^(1/2) (ln(x) - pi/a + b)^8", "x", 1),
    "a finite point": lambda: derive.expand("(2 - ln(x - 1))^11 exp(x - 1)", "x", 1, at=1),
    "an exponential factor": lambda: derive.expand("x! (1 + (a - 1)^11/x)", "x", 1),
}


@pytest.fixture(scope="module", params=CASES)
def series(request):
    return CASES[request.param]()


def test_the_case_has_a_long_coefficient(series):
    assert any(isinstance(c, Combination) for c in series.compact_terms.values())


def test_terms_are_as_sympy_would_build_them(series):
    for coefficient in series.terms.values():
        terms = sp.Add.make_args(coefficient)
        assert coefficient == sp.Add(*(sp.Mul(*sp.Mul.make_args(term)) for term in terms))


def test_each_form_equals_that_of_the_sympy_series(series):
    copy = pickle.loads(pickle.dumps(series))
    for form in (repr, Series.to_latex, Series.to_json, Series.to_python):
        assert form(copy) == form(series)


def test_text_and_json_read_back(series):
    assert Series.from_json(series.to_json()) == series
    read = parse(repr(series).rpartition("+ o(")[0])
    point = {symbol: sp.Rational(7 + len(symbol.name), 3) for symbol in read.free_symbols}
    assert abs((read / series.expr).subs(point).evalf(40) - 1) < 1e-30


def test_python_gives_the_value(series):
    namespace = {}
    exec(series.to_python(), namespace)
    point = dict.fromkeys(series.symbols, 2) | {series.variable: 30}
    found = namespace[series.name](*point.values())
    np.testing.assert_allclose(found, float(series.expr.subs(point).evalf(30)), rtol=1e-9)


def test_printing_builds_no_long_coefficient_in_sympy(monkeypatch):
    series = derive.series("cumulant", 14, n=1)
    monkeypatch.delattr(Combination, "expr")
    assert repr(series).splitlines()[-2].startswith("+ (1/210*D^15 + 1/28*D^14 ")
    assert r"\left(\frac{1}{210} D^{15} + \frac{1}{28} D^{14} " in series.to_latex()
    assert '["Mul", "1/210", ["Pow", {"symbol": "D"}, "15"]]' in series.to_json()
    assert "(14, 15): 1/210," in series.to_python()


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.dictionaries(st.tuples(*[st.integers(0, 3)] * 3), st.fractions(-3, 3, max_denominator=4)))
def test_a_polynomial_in_symbols_is_in_sympys_own_order(terms):
    symbols = sp.symbols("e2 D e10")
    ring = fmpq_mpoly_ctx.get(("g", 3), "lex")
    polynomial = ring.from_dict({e: fmpq(c.numerator, c.denominator) for e, c in terms.items()})
    expected = sum(sp.S(c) * sp.prod(map(pow, symbols, e)) for e, c in terms.items())
    assert to_sympy(polynomial, symbols) == expected


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.lists(st.tuples(*[st.integers(-2, 2)] * 3), min_size=1, max_size=3), st.sampled_from([1, -3, 0.5]))
def test_flint_finds_sympys_factors(rows, power):
    a, x = sp.symbols("a x")
    factored = sp.sqrt(2) * a ** sp.Rational(power) * sp.prod(x**2 * i + a * j + k + 3 for i, j, k in rows)
    assert sp.Mul(*factors_of(factored.expand())) == sp.Mul(*sp.Mul.make_args(sp.factor(factored)))


@pytest.mark.parametrize("text", ["sqrt(x) + x", "ln(x) + x", "x^a + x", "pi + 1"])
def test_flint_factors_polynomials_only(text):
    assert factors_of(parse(text)) is None


@pytest.mark.parametrize(("name", "sample"), [("kl", "rho6*(7/48*tau3^4 - "), ("independence_box", ")*G4/")])
def test_long_inner_sums_are_printed_from_flint(name, sample):
    series = derive.series(name, 4)
    assert sample in repr(series)
    point = {symbol: sp.Rational(k + 2, 3) for k, symbol in enumerate([*series.symbols, series.variable])}
    read = sp.sympify(repr(series).rpartition("+ o(")[0], {s.name: value for s, value in point.items()})
    assert abs((read / series.expr.xreplace(point)).evalf(40) - 1) < 1e-30
