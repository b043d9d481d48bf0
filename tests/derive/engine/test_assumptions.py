import mpmath
import pytest
import sympy as sp
from hypothesis import given
from hypothesis import strategies as st
from sympy import I, Rational, Sum, exp, log, pi

from entroseries import derive

x, a, b, d, D, N, p = sp.symbols("x a b d D N p")


def test_a_sign_that_was_assumed_is_printed_stored_and_enforced():
    series = derive.expand("ln(1 + exp(a x))", "x", 2)
    assert (series.expr, series.conditions) == (a * x, (a > 0,))
    assert repr(series).endswith("assuming a > 0") and "a > 0" in series.to_latex()
    for copy in (series, derive.Series.from_json(series.to_json())):
        assert copy.subs(a=2).conditions == ()
        with pytest.raises(ValueError, match="assumes a > 0, which fails at a = -2"):
            copy.subs(a=-2)
    with pytest.raises(ValueError, match="b = 3"):
        series.subs(a=1 - b).subs(b=3)


def test_a_symbol_that_only_a_condition_holds_can_be_set():
    series = derive.expand("1/x + exp(-a x)", "x", 2)
    assert series.subs(a=1).expr == 1 / x
    with pytest.raises(ValueError, match="assumes a > 0"):
        series.subs(a=0)


def test_a_divisor_is_assumed_nonzero_even_where_it_cancels():
    with pytest.raises(ValueError, match="assumes a != 0"):
        derive.expand("a/(a x + 1)", "x", 1).subs(a=0)


@pytest.mark.parametrize(
    ("text", "domain", "expected"),
    [
        ("1 + ln(1 + exp(a x))", "a < 0", 1),
        ("ln(1 + exp((a - b) x))", "a > b", (a - b) * x),
        ("psi(x (1 - p))", "0 < p < 1", log(x) + log(1 - p)),
        ("abs(x ln(p))", "p in (0, 1)", -x * log(p)),
    ],
)
def test_the_domain_settles_a_sign(text, domain, expected):
    series = derive.expand(text, "x", 0, domain=domain)
    assert (sp.expand(series.expr - expected), series.conditions) == (0, ())


@pytest.mark.parametrize(
    ("text", "domain", "message"),
    [
        ("psi(x (1 - p))", None, "state the sign of 1 - p"),
        ("ln(1 + exp(a x))", "a real", "depends on a symbol"),
        ("1/x", "x < 5", "tends to infinity"),
        ("a/x", "a > 2, a < 1", "empty"),
    ],
)
def test_refusals(text, domain, message):
    with pytest.raises(ValueError, match=message):
        derive.expand(text, "x", 1, domain=domain)


def test_the_domain_and_sympy_assumptions_are_enforced():
    with pytest.raises(ValueError, match="p < 1"):
        derive.expand("p/x", "x", 1, domain="0 < p < 1").subs(p=2)
    with pytest.raises(ValueError, match="a > 0"):
        derive.expand(sp.Symbol("a", positive=True) / x, "x", 1).subs(a=-1)
    with pytest.raises(ValueError, match="whole"):
        derive.series("skewness", 1).subs(D=2.5)


@pytest.mark.parametrize("text", [r"\sum_{i=1}^K psi(N p_i)", "sum(psi(N*p[i]) for i in range(1, K + 1))"])
def test_a_subscript_under_a_sum_is_a_family(text):
    series = derive.expand(text, "N", 2)
    written = derive.expand("psi(N/4) + psi(3N/4)", "N", 2)
    for copy in (series, derive.Series.from_json(series.to_json())):
        assert sp.simplify(copy.subs(p=(Rational(1, 4), Rational(3, 4))).expr - written.expr) == 0
        with pytest.raises(ValueError, match="p2 > 0"):
            copy.subs(K=2, p=(1, -1))
        with pytest.raises(ValueError, match="needs 3 members"):
            copy.subs(K=3, p=(1, 1))


@pytest.mark.parametrize("count", ["K", "2"])
def test_a_condition_on_a_family_holds_for_each_member(count):
    text = rf"\sum_{{i=1}}^{count} psi(N (1 - p_i))"
    assert derive.expand(text, "N", 1, domain="0 < p_i < 1, K >= 1").conditions == ()


def test_an_index_is_not_taken_for_positive():
    assert derive.expand(Sum(1 / (1 + exp(-d * x)), (d, 0, 3)), x, 2).expr == Rational(7, 2)
    assert derive.expand(Sum(1 / (1 + exp(-d * x)), (d, 0, D)), x, 2).expr == D + Rational(1, 2)
    assert derive.expand(Sum(1 / (1 + exp(-d * x)), (d, -2, 1)), x, 2).expr == Rational(3, 2)


@given(st.integers(-2, 3), st.integers(-3, 1), st.integers(1, 4), st.sampled_from([Sum, sp.Product]))
def test_a_reversed_range_is_empty(first, shift, size, kind):
    terms = [1 + 1 / (x + k) for k in range(first, size + shift + 1)]
    expected = derive.expand((sp.Add if kind is Sum else sp.Mul)(*terms), x, 2).expr
    whole = kind(1 + 1 / (x + d), (d, first, D + shift))
    assert derive.expand(whole, x, 2).subs(D=size).expr == expected
    assert derive.expand(whole.subs(D, size), x, 2).expr == expected


def test_a_range_that_reverses_as_it_grows_is_empty():
    assert derive.expand("Sum(1/k, (k, 2x, x))", "x", 2).expr == 0


@pytest.mark.parametrize(
    "expression",
    [log(-x - I), log(-x + I), sp.sqrt(-x - I), (-x + 1 - I / x) ** Rational(1, 3), log(-2 - I / x**3)],
)
def test_each_side_of_the_branch_cut(expression):
    exact, truncated = sp.lambdify(x, [expression, derive.expand(expression, x, 1).expr], "mpmath")(
        mpmath.mpf(10**4)
    )
    assert abs(exact - truncated) < 1e-5
    assert derive.expand("ln(-x - sqrt(-1))", "x", 0).expr == log(x) - I * pi


def test_the_logarithm_of_a_negative_symbol_is_not_real():
    assert derive.expand("abs(r^n)", "n", 1, domain="r < 0").subs(r=-2).at(3) == 8


@pytest.mark.parametrize(
    "text", ["abs(r^n)", "ln(r^n)", "1/n + cos(n acos(r))/n^2", "sin(n sqrt(1 - r^2))/n^2"]
)
def test_a_series_says_where_its_constants_must_be_real(text):
    series = derive.expand(text, "n", 1)
    assert series.subs(r=0.5).symbols == []
    with pytest.raises(ValueError, match="the series assumes"):
        series.subs(r=-2)


def test_a_power_decays_whatever_the_sign_of_its_base():
    series = derive.expand("Sum((n - k) r^k, (k, 1, n))", "n", 1, domain="-1 < r < 1").subs(r=-0.5)
    assert float(series.at(60)) == pytest.approx(sum((60 - k) * (-0.5) ** k for k in range(1, 61)))


def test_a_square_leaves_its_root_where_the_domain_gives_the_sign():
    assert str(derive.expand("sqrt(c^2 x^2 + 1)", "x", 1, domain="c > 0").expr) == "c*x + 1/(2*c*x)"


@pytest.mark.parametrize(
    "constant",
    ["elliptic_k(m)", "polylog(2, m)", "besselk(0, 1 - m)", "LambertW(1 - m)", "expint(2, 1 - m)"],
)
def test_a_special_constant_is_real_only_off_its_branch_cut(constant):
    series = derive.expand(f"abs(x + {constant})", "x", 1)
    assert series.subs(m=0.5).at(1000).evalf().is_real
    with pytest.raises(ValueError, match="assumes"):
        series.subs(m=3)
    with pytest.raises(ValueError, match="not real"):
        derive.expand(f"abs(x + {constant.replace('1 - m', '-2').replace('m)', '3)')})", "x", 1)
