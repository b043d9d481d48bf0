"""Sums and products whose limits grow, against their terms added up in mpmath."""

import pickle

import pytest
import sympy as sp
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from entroseries import derive
from entroseries.notation import parse

from ..direct import agrees, ctx, value

POINTS = (24, 96)
n = sp.Symbol("n")


def check(text, order=3, points=POINTS, domain=None, **values):
    series = derive.expand(text, "n", order, domain=domain)
    series, exact = series.subs(**values), parse(text).subs(values)
    assert series.terms
    assert agrees(series, lambda at: value(exact, {"n": at, "terms": 100}), points), series


@pytest.mark.parametrize(
    "text",
    [
        "Sum(k^2 ln(k), (k, 1, n))",
        "Sum(ln(k)^2/k, (k, 3, 2n))",
        "Sum(1/(k^2 + 1), (k, -n, n))",
        "Sum(1/(k - 5/2), (k, 1, n))",
        "Sum(harmonic(k)/k, (k, 1, n))",
        "Sum(k psi(1, 3k/2 + 1/3), (k, 0, n))",
        "Sum(ln(binomial(n, k)), (k, 0, n))",
        "Sum((-1)^k ln(k), (k, 1, n))",
        "Sum((-1)^k/(2k + 1), (k, 0, n))",
        "Sum(2^k/k, (k, 1, n))",
        "Sum(1/ln(k), (k, 2, n))",
        # What is left when the constant cancels.
        "Sum(k^3 (2/3)^k, (k, 1, n)) - 222",
        "2^n Sum(1/(k (6/5)^k), (k, 1, n)) - 2^n ln(6)",
        "Sum(k!, (k, 0, n))",
        "Sum(2^k/k!, (k, n, oo))",
        "Sum(exp(sqrt(k)), (k, 1, n))",
        "Sum(binomial(2k, k)/4^k, (k, 0, n))",
        "Product(1 + 1/k^2, (k, 1, n))",
        "Product(k - 5/2, (k, 1, n))",
        "Product(1 + k/n^2, (k, 1, n))",
        # Terms that no one series covers.
        "Sum(sqrt(k^2 + n^2), (k, 1, n))",
        "Sum(1/(k^2 + n), (k, 1, n))",
        "Sum(1/sqrt(k (n - k)), (k, 1, n - 1))",
        "Sum(ln(k) ln(n - k), (k, 1, n - 1))",
        "Sum(1/sin(pi k/n), (k, 1, n - 1))",
        "Sum((-1)^k/(k + n), (k, 1, n))",
        "Sum(2^(-k)/(k + n), (k, 1, oo))",
        "Sum((k/n)^n, (k, 1, n))",
        "Sum(n!/((n - k)! n^k), (k, 1, n))",
        "Sum(binomial(n, k)^2, (k, 0, n))",
    ],
)
def test_a_sum_agrees_with_its_terms(text):
    check(text, order=2)


def test_the_tail_of_a_sum_or_integral_survives_its_constant():
    assert derive.expand("n! e - n! Sum(1/k!, (k, 0, n))", "n", 3).expr == 1 / n - 1 / n**3
    tail = derive.expand("Integral(exp(-t^2), (t, n, oo))", "n", 2)
    assert tail.expr == derive.expand("sqrt(pi) erfc(n)/2", "n", 2).expr != 0


def test_a_printed_constant_reads_back():
    series = derive.expand("Sum(sin(1/k), (k, 1, n))", "n", 1)
    assert derive.expand(str(series.expr), "n", 1).expr == series.expr


def test_nested_sums():
    check("Sum(Sum(1/(i + j), (j, 1, n)), (i, 1, n))", points=(8, 32))
    check("Sum(k^2 Sum(2^j/j, (j, 1, k)), (k, 1, n))", points=(16, 48), order=2)


@settings(max_examples=6, deadline=None, derandomize=True, phases=[Phase.generate])
@given(st.integers(-5, 4), st.integers(0, 2), st.sampled_from([1, -1, 2]), st.integers(1, 3))
def test_powers_times_logarithms(halves, logarithms, ratio, first):
    order = 2 if ratio == 2 else 2 + halves % 2 / 2  # the first term left out is then a whole power smaller
    check(f"Sum(({ratio})^k k^({halves}/2) ln(k)^{logarithms}, (k, {first}, n)) + 1", order, (50, 300))


@settings(max_examples=6, deadline=None, derandomize=True, phases=[Phase.generate])
@given(st.integers(0, 2), st.integers(0, 2), st.sampled_from(["1/2", "1", "2/3"]), st.integers(-2, 2))
def test_polygammas_of_an_affine_argument(m, degree, slope, first):
    check(f"Sum(k^{degree} psi({m}, ({slope}) (n - k) + 1), (k, {first}, n/2))", 2, (12, 48))


@pytest.mark.parametrize(("domain", "a"), [("a > 0", "7/10"), ("a < -1", "-3/2")])
def test_a_symbolic_power(domain, a):
    check("Sum(k^a, (k, 1, n))", domain=domain, a=sp.Rational(a))


def test_an_infinite_sum_is_not_expanded_term_by_term():
    assert derive.expand("Sum(1/(k^2 + n^2), (k, 1, oo))", "n", 9).expr == sp.pi / (2 * n) - 1 / (2 * n**2)
    series = derive.expand("Sum(exp(-k/n)/k^2, (k, 1, oo))", "n", 3)
    assert agrees(series, lambda at: ctx.polylog(2, ctx.exp(-ctx.one / at)), POINTS)


def test_the_comparison_catches_a_wrong_coefficient():
    exact = parse("Sum(k ln(k), (k, 1, n))")
    series = derive.expand(exact, "n", 2)
    assert not agrees(series, lambda at: value(exact, {"n": at}), POINTS, series.expr + n**-2 / 10**5)


def test_a_constant_with_no_closed_form_is_named_stored_and_exported():
    series = derive.expand("Sum(sin(1/k), (k, 1, n))", "n", 4)
    constant = series.terms[0] - sp.log(n)
    taylor = ctx.euler + ctx.fsum(
        (-1) ** j * ctx.zeta(2 * j + 1) / ctx.factorial(2 * j + 1) for j in range(1, 20)
    )
    assert abs(ctx.convert(constant.evalf(30)) - taylor) < 1e-29
    assert "# SumConstant(sin(1/k), k, 1) = 0.385316579395268" in repr(series)
    assert r"\sum_{k \geq 1}" in series.to_latex()
    assert derive.Series.from_json(series.to_json()) == series == pickle.loads(pickle.dumps(series))
    exec(series.to_python(), module := {})
    assert module["series"](100.0) == pytest.approx(
        float(sum(ctx.sin(ctx.one / k) for k in range(1, 101))), 1e-10
    )


def test_a_reversed_sum_is_empty_and_a_zero_factor_is_seen():
    assert derive.expand("Sum(ln(k), (k, n, 5)) + Product(k, (k, 2n, n))", "n", 2).expr == 1
    assert derive.expand("Product(1 - 1/k^2, (k, 1, n))", "n", 2).expr == 0


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Sum(1/(k + n), (k, 1, oo))", "converge"),
        ("Sum(1/(k - 3), (k, 1, n))", "not finite"),
        ("Sum(1/(2k - n - 1), (k, 1, n))", "uniformly"),
        ("Sum(1/(1 + (k - n/2)^2), (k, 1, n))", "uniformly"),
        ("Sum(1 - (1 - 2^(-k))^n, (k, 0, oo))", "no known power"),
        ("Sum(k^(-1/n)/(k + 1), (k, 1, oo))", "ever more slowly"),
        ("Sum(sqrt(ln(k)), (k, 2, n))", "1/log"),
        ("Sum(cos(k^2), (k, 1, n))", "no known sum"),
        ("Sum(floor(k/n + 1/2), (k, 1, n))", "smooth"),
    ],
)
def test_refusals(text, reason):
    with pytest.raises(derive.ExpansionError, match=reason) as refusal:
        derive.expand(text, "n", 2)
    assert refusal.value.subexpression == parse(text)
