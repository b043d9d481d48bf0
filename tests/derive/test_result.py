import math
import pickle
from fractions import Fraction

import numpy as np
import pytest
import sympy as sp
from flint import fmpq_mpoly_ctx
from hypothesis import given
from hypothesis import strategies as st

from entroseries import derive
from entroseries.derive.polynomials import to_sympy
from entroseries.notation import parse

x, a, k, D, nu = sp.symbols("x a k D nu")

SERIES = [
    derive.series("skewness", 3),
    derive.series("cumulant", 8, n="n"),
    derive.series("multiinformation_bias", 8, blocks=("p", "q")),
    derive.series("multiinformation_bias", 5),
    derive.series("uniform_cumulant", 3, n=1),
    derive.series("cumulant", 1, n=3),
    derive.expand(sp.harmonic(x, 3) + sp.E / (x + sp.I), x, 2),
]
HARMONIC = derive.expand(sp.harmonic(x) + sp.Sum(1 / (k * x + 1), (k, 1, D)), x, 2)

VERSION_1 = """{"format": "entroseries-series", "version": 1, "name": "skewness",
"variable": {"symbol": "nu"}, "order": "1", "terms": [
{"power": "1/2", "coefficient": ["Mul", ["Pow", "2", "1/2"], ["Pow", {"symbol": "D"}, "-1/2"]]}]}"""


@pytest.mark.parametrize("series", [*SERIES, HARMONIC])
def test_json_and_pickle_round_trip(series):
    for copy in (derive.Series.from_json(series.to_json()), pickle.loads(pickle.dumps(series))):
        assert (copy, copy.domain, copy.conditions) == (series, series.domain, series.conditions)


def test_version_1_still_opens():
    assert derive.Series.from_json(VERSION_1.encode("utf-8-sig")) == derive.series("skewness", 1)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 1', '"version": 3', "version 3"),
        ('{"symbol": "nu"}', '"5"', "is not a symbol"),
        ('"terms": [', '"terms": [{"power": "1/2", "coefficient": "1"},', "two terms of one power"),
        ('"power": "1/2"', '"power": "3/2"', "past its order"),
        ('["Pow", "2", "1/2"]', '["Pow", "9", ["Pow", "9", "8"]]', "too large"),
        ('["Pow", "2", "1/2"]', '["factorial", "1000000000"]', "too large"),
        ('["Pow", "2", "1/2"]', '["Pow", "0", "-1"]', "undefined"),
        ('"Mul"', '"sympify"', "'sympify' is not a function"),
        ('"1/2"', '"print(1)"', "is not an expression"),
        ('"terms"', '"rows"', "has no 'terms'"),
        ("]}]}", "", "cannot read"),
    ],
)
def test_bad_json(old, new, message):
    with pytest.raises(ValueError, match=message):
        derive.Series.from_json(VERSION_1.replace(old, new))


@pytest.mark.parametrize("series", SERIES)
@pytest.mark.parametrize("form", [repr, derive.Series.to_latex])
def test_text_and_latex_read_back(series, form):
    text = form(series).rpartition("+ o")[0] or "0"
    point = {symbol: sp.Integer(7 + i) for i, symbol in enumerate([*series.symbols, series.variable])}
    assert complex(parse(text).subs(point)) == pytest.approx(complex(series.expr.subs(point)), rel=1e-12)


@pytest.mark.parametrize("series", [*SERIES, HARMONIC])
def test_python_gives_the_value_for_integer_arrays(series):
    namespace = {}
    exec(series.to_python(), namespace)
    point = {symbol: 7 + 100 * i for i, symbol in enumerate([*series.symbols, series.variable])}
    point = {symbol: 4 if symbol.name == "n" else value for symbol, value in point.items()}
    value = namespace[series.name](*(np.array([v], dtype=np.int32) for v in point.values()))
    assert value == pytest.approx(complex(series.expr.subs(point)), rel=1e-12, abs=0)


def test_odd_symbol_names_stay_text():
    odd = [sp.Symbol(name) for name in ('"""); raise SystemExit #', "lambda", "numpy", r"\input{x}%")]
    series = derive.expand(sum(odd) / x, x, 1)
    namespace = {}
    exec(series.to_python(), namespace)
    assert namespace["series"](1, 2, 3, 4, 5) == 2
    assert r"\input" not in series.to_latex()
    assert r"\%" in series.to_latex()


def test_low_orders_print_factored_and_render():
    series = derive.series("entropy_bias", 1)
    assert repr(series) == "-D*(D + 1)/(4*nu)\n+ o(nu^-1)"
    assert (
        series._repr_latex_()
        == r"$\displaystyle - \frac{D \left(D + 1\right)}{4 \nu} + o\left(\nu^{-1}\right)$"
    )


def test_subs_refuses_what_would_be_wrong():
    series = derive.expand(1 / (a * x + 1), x, 2)
    assert series.subs(a=2).at(1) == sp.Rational(1, 4)
    for values, message in [
        ({"a": 0}, "assumes a != 0"),
        ({"a": x}, "changes the order"),
        ({"b": 1}, "no symbol"),
        ({"a": "p"}, "one number"),
    ]:
        with pytest.raises(ValueError, match=message):
            series.subs(**values)


@given(st.dictionaries(st.tuples(*[st.integers(0, 3)] * 3), st.integers(-2, 2)))
def test_polynomials_reach_sympy_in_its_canonical_form(terms):
    polynomial = fmpq_mpoly_ctx.get(("g", 3), "lex").from_dict(terms)
    for generators in [(x, a, D), (x, x, D), (sp.sqrt(2), 1 / D, D)]:
        plain = sp.Add(*(c * sp.prod(map(pow, generators, exponents)) for exponents, c in terms.items()))
        assert to_sympy(polynomial, generators) == plain


def test_numbers_of_any_length_are_printed_and_stored():
    series = derive.expand(1 / (x + 10**1000), x, 7)
    assert "1" + "0" * 6000 in repr(series) and "1" + "0" * 6000 in series.to_latex()
    assert derive.Series.from_json(series.to_json()) == series


def test_a_half_power_is_found_however_it_is_written():
    terms = derive.series("skewness", 2.0).terms
    assert (
        terms[0.5] == terms[Fraction(1, 2)] == terms.get(1 / 2) == terms[sp.S.Half] == sp.sqrt(2) / sp.sqrt(D)
    )
    assert 1.5 in terms
    assert 1 not in terms


def test_a_number_too_long_to_write_out_gets_decimals():
    value = derive.expand("ln(beta(x, b))", "x", 2).subs(b=10**7).at(10**15)
    assert float(value) == pytest.approx(math.lgamma(1e7) - 1e7 * math.log(1e15) - 0.05, rel=1e-14)
    value = derive.expand("x!", "x", 1).at(10**9)
    assert float(sp.log(value.evalf(20))) == pytest.approx(math.lgamma(1e9 + 1), rel=1e-14)
    assert derive.expand("(-1)^x/x", "x", 1).at(10**9 + 1) == sp.Rational(-1, 10**9 + 1)


def test_a_coefficient_with_a_factor_in_front_equals_its_copy_from_json():
    series = derive.expand("1/(1/(1 + a) + b/x)/2 + sqrt(a + 1/x)/2 + sqrt(a + 1 + 1/x)/2", "x", 1)
    assert derive.Series.from_json(series.to_json()) == series != series.subs(b=1)
