import mpmath
import pytest
import sympy as sp
from hypothesis import given
from hypothesis import strategies as st
from sympy import EulerGamma, I, Product, Rational, S, Sum, exp, gamma, log, loggamma, pi, polygamma, sqrt

from entroseries import derive

x, a, b, t, d, k, D = sp.symbols("x a b t d k D")
half = S.Half


def same(left, right):
    return sp.simplify(sp.expand(left - right)) == 0


@pytest.mark.parametrize(
    ("expression", "order", "expected"),
    [
        (gamma(x + half) / gamma(x), 2, sqrt(x) * (1 - 1 / (8 * x) + 1 / (128 * x**2))),
        (Sum(polygamma(1, (x + 1 - d) / 2), (d, 1, D)), 2, 2 * D / x + D * (D + 1) / x**2),
        (loggamma(x), 1, (x - half) * log(x) - x + log(2 * pi) / 2 + 1 / (12 * x)),
        (sp.harmonic(x), 2, log(x) + EulerGamma + 1 / (2 * x) - 1 / (12 * x**2)),
        (sp.harmonic(x, 2), 2, pi**2 / 6 - 1 / x + 1 / (2 * x**2)),
        (sp.binomial(2 * x, x) / 4**x, 2, (1 - 1 / (8 * x)) / sqrt(pi * x)),
        ((1 + a / x) ** x, 1, exp(a) * (1 - a**2 / (2 * x))),
        (gamma(x + a) / gamma(x + b), 1, x ** (a - b) * (1 + (a - b) * (a + b - 1) / (2 * x))),
        (Product(1 + d / x, (d, 1, D)), 1, 1 + D * (D + 1) / (2 * x)),
        (Product(x + d, (d, 1, D)), 1, x**D * (1 + D * (D + 1) / (2 * x))),
        (Product((2 * k - 1) / (2 * k), (k, 1, x)), 1, 1 / sqrt(pi * x)),
        (Sum(1 / (x + k), (k, 1, x)), 2, log(2) - 1 / (4 * x) + 1 / (16 * x**2)),
        (Sum(sqrt(k), (k, 1, x)), 0, 2 * x * sqrt(x) / 3 + sqrt(x) / 2 + sp.zeta(-half)),
        (Sum(k**-2, (k, x, sp.oo)), 2, 1 / x + 1 / (2 * x**2)),
        (Sum(1 / (d * x + 1), (d, 1, D)), 2, sp.harmonic(D) / x - sp.harmonic(D, 2) / x**2),
        (Sum(1 / ((d - 1) * x + 1), (d, 1, 3)), 1, 1 + 3 / (2 * x)),
        (Sum(d * k / (x + k), (k, 1, d), (d, 1, D)), 1, Sum(d**2 * (d + 1) / 2, (d, 1, D)).doit() / x),
        (loggamma(x + I * t * sqrt(x)) - loggamma(x), 0, I * t * sqrt(x) * log(x) - t**2 / 2),
        (1 / (log(x) + 1 / x), 1, 1 / log(x) - 1 / (x * log(x) ** 2)),
        (x ** (1 / x), 2, 1 + log(x) / x + log(x) ** 2 / (2 * x**2)),
        (1 / x + exp(-x), 3, 1 / x),
        (0.1 / (x + 0.5), 2, 1 / (10 * x) - 1 / (20 * x**2)),
        (gamma(-half + 1 / x), 1, -2 * sqrt(pi) * (1 + polygamma(0, -half) / x)),
        (sp.atan(1 + 1 / x), 3, pi / 4 + 1 / (2 * x) - 1 / (4 * x**2) + 1 / (12 * x**3)),
        (sp.tan(1 / x), 5, 1 / x + 1 / (3 * x**3) + 2 / (15 * x**5)),
        (a + 2, 3, a + 2),
    ],
)
def test_known_series(expression, order, expected):
    assert same(derive.expand(expression, x, order).expr, expected)


def test_cancelled_leading_terms_cost_no_order():
    remainder = polygamma(0, x) - log(x) + 1 / (2 * x) + 1 / (12 * x**2)
    assert list(derive.expand(1 / remainder, x, 4).terms) == [-4, -2, 0, 2, 4]
    assert derive.expand(x**40 * (exp(x**-40) - 1), x, 40).terms == {0: 1, 40: half}


def test_a_zero_in_disguise_is_not_divided_by():
    zero = gamma(a + 1) - a * gamma(a)
    assert derive.expand(1 / (zero + 1 / x), x, 1).terms == {-1: 1}


def test_the_variable_keeps_its_assumptions():
    n = sp.Symbol("n", positive=True)
    assert derive.expand(1 / (n + 1), sp.Symbol("n"), 2).expr == 1 / n - 1 / n**2


@pytest.mark.parametrize(
    ("expression", "culprit"),
    [
        (1 / x + sp.tan(x), sp.tan(x)),
        (1 / x + gamma(-x), gamma(-x)),
        (sp.Function("f")(x) / x, sp.Function("f")(x)),
        (1 + polygamma(1, -x), polygamma(1, -x)),
        (sqrt(x ** (a - b) + 1), x ** (a - b) + 1),
        (x + sp.floor(log(x)), sp.floor(log(x))),
        (x ** sp.sin(x),) * 2,
        (Sum(1 / ((d - 3) * x + 1), (d, 1, D)),) * 2,
        (exp(x ** Rational(-1, 1000)),) * 2,
        (Sum(sp.floor(x / k), (k, 1, x)),) * 2,
        (1 / (polygamma(0, x + 1) - polygamma(0, x) - 1 / x),) * 2,
        ((x + 1) ** 10**6,) * 2,
    ],
)
def test_a_refusal_names_the_subexpression(expression, culprit):
    with pytest.raises(derive.ExpansionError) as refusal:
        derive.expand(expression, x, 2)
    assert refusal.value.subexpression == culprit
    assert str(culprit) in str(refusal.value)


def test_text_is_read_and_not_evaluated():
    assert derive.expand("1/(ν + 1)", "ν", 2) == derive.expand(1 / (sp.Symbol("nu") + 1), "nu", 2)
    with pytest.raises(ValueError, match=r"unknown function|unexpected"):
        derive.expand("print(x)", x, 2)
    with pytest.raises(ValueError, match="'n' is not in the formula"):
        derive.expand("1/(N + 1)", "n", 2)


small = st.sampled_from([Rational(1, 3), half, S(1), Rational(3, 2), S(3)])
positive = st.recursive(
    st.one_of(
        st.builds(lambda c, h: c * x + h, small, small),
        st.builds(lambda c, h: polygamma(1, c * x - h), small, small),
        st.builds(lambda h: gamma(x + h) / gamma(x), small),
        st.builds(lambda h: exp(h / sqrt(x)), small),
        st.builds(lambda h: log(x + h) - log(x), small),
    ),
    lambda parts: st.one_of(
        st.builds(sp.Add, parts, parts),
        st.builds(sp.Mul, parts, parts),
        st.builds(sp.Pow, parts, st.sampled_from([-1, half, -half, 2])),
    ),
    max_leaves=4,
)


@given(positive, st.integers(0, 3))
def test_the_error_is_below_the_order_asked(expression, order):
    series = derive.expand(expression, x, order)
    assert all(power <= order for power in series.terms)
    values = sp.lambdify(x, [expression, series.expr], "mpmath")
    with mpmath.workdps(1500):
        far = mpmath.mpf(10) ** 120
        exact, truncated = values(far)
        assert abs(exact - truncated) * far**order < 1e-3


def test_long_products_agree_with_short_ones():
    """Past 32 terms a product is taken in packed blocks."""
    long = derive.expand(sqrt(2) / ((1 - a / x) * (1 - 1 / x)), x, 110).terms
    assert long == {j: sp.expand(sqrt(2) * sum(a**i for i in range(j + 1))) for j in range(111)}


def test_long_recurrences_invert_each_other():
    """Past 128 terms they are solved by halves."""
    u = 1 + 2 / x + 1 / (x + 1) ** 2
    expected = derive.expand(u, x, 140).terms
    cube_root, logarithm = (derive.expand(f, x, 140).expr for f in (u ** Rational(1, 3), log(u)))
    for rebuilt in (cube_root**3, exp(logarithm)):
        assert derive.expand(rebuilt, x, 140).terms == expected


def test_a_large_exponential_constant_is_not_factored_as_a_polynomial():
    series = derive.expand("1/(1 + exp(1/x - 5000))", "x", 0)
    assert series.expr == 1 / (1 + sp.exp(-5000))
    assert "5000" in repr(series)


def test_a_series_too_long_for_its_symbols_is_refused_by_its_lower_orders():
    with pytest.raises(ValueError, match="in 4 symbols would have over 300,000 terms"):
        derive.expand("gamma(x + a) gamma(x + b)/(gamma(x + c) gamma(x + d))", "x", 40)
    assert len(derive.expand("ln(gamma(a x + b)/gamma(c x + d))", "x", 40).compact_terms) == 42
