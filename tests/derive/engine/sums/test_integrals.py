"""Integrals, against quadrature in mpmath or the functions that they define."""

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from entroseries import derive
from entroseries.notation import parse

from ..direct import agrees, value


def check(text, equal=None, order=2, points=(24, 96)):
    series, exact = derive.expand(text, "n", order), parse(equal or text)
    assert series.terms
    assert agrees(series, lambda at: value(exact, {"n": at, "cuts": [0, 0.2, 1]}), points), series


@pytest.mark.parametrize(
    ("text", "equal"),
    [
        ("Integral(exp(-n t) ln(t)/(1 + t), (t, 0, 1))", None),
        ("Integral(exp(-n (t^2 - 1)^2), (t, -2, 2))", None),
        ("Integral(t^n/(1 + t), (t, 1, 0))", "(psi(n/2 + 1/2) - psi(n/2 + 1))/2"),
        ("Integral(sin(t)^n, (t, 0, pi))", "beta(1/2, (n + 1)/2)"),
        ("Integral(exp(-n cosh(t)), (t, 0, oo))", "besselk(0, n)"),
        ("Integral(t^n exp(-t), (t, 0, oo))", "n!"),
        ("Integral(t^n exp(-t), (t, n, oo))", "uppergamma(n + 1, n)"),
        ("Integral(exp(-n t - 1/t), (t, 0, oo))", "2 besselk(1, 2 sqrt(n))/sqrt(n)"),
        ("Integral(exp(-t/n)/(1 + t), (t, 0, oo))", "exp(1/n) expint(1, 1/n)"),
        ("Integral(exp(-t^3), (t, n, oo))", "uppergamma(1/3, n^3)/3"),
        ("Integral(1/((1 + t)(t + n)), (t, 0, oo))", "ln(n)/(n - 1)"),
        ("Integral(ln(t)/(1 + t^2), (t, 1/n, n^2))", None),
    ],
)
def test_an_integral_agrees_with_its_value(text, equal):
    check(text, equal)


@pytest.mark.parametrize(
    ("text", "equal"),
    [
        ("Integral(cos(n sin(t)), (t, 0, pi))", "pi besselj(0, n)"),
        ("Integral(sin(n t)/t, (t, 0, 1))", "Si(n)"),
        ("Integral(cos(t)/t^2, (t, n, oo))", "cos(n)/n + Si(n) - pi/2"),
    ],
)
def test_oscillating_integrals(text, equal):
    check(text, equal, 3, (44, 176))  # 44 is close to 14 pi, so the waves are in one phase at both


@settings(max_examples=4, deadline=None, derandomize=True, phases=[Phase.generate])
@given(st.integers(1, 4), st.integers(-3, 2), st.integers(1, 2))
def test_watsons_lemma(halves, power, m):
    """Quadrature is given the integrand in sqrt(t), which is smooth."""
    check(
        f"Integral(t^({halves * m}/2 - 1) (2 + t)^({power}) exp(-n t^{m}), (t, 0, 4))",
        f"Integral(2 t^{halves * m - 1} (2 + t^2)^({power}) exp(-n t^{2 * m}), (t, 0, 2))",
    )


def test_symbols_stay_and_convergence_is_a_condition():
    series = derive.expand("Integral(cos(m t) exp(n cos(t)), (t, 0, pi))", "n", 3)
    for m in (-2, 0, 3):
        assert agrees(
            series.subs(m=m), lambda at, m=m: value(parse(f"pi besseli({m}, n)"), {"n": at}), (24, 96)
        )
    series = derive.expand("Integral(t^a exp(-n t), (t, 0, 1))", "n", 2, domain="a real")
    with pytest.raises(ValueError, match="assumes a"):
        series.subs(a=-1)


def test_an_integral_that_stays_in_a_coefficient_is_stored_and_exported():
    series = derive.expand("Sum(exp(sin(k/n)), (k, 1, n))", "n", 3)
    assert derive.Series.from_json(series.to_json()) == series
    exec(series.to_python(), module := {})
    assert module["series"](50.0) == pytest.approx(
        float(value(parse("Sum(exp(sin(k/50)), (k, 1, 50))"), {})), 1e-9
    )


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Integral(exp(t^2 - n t), (t, 0, oo))", "converge at oo"),
        ("Integral(exp(-n t)/t, (t, 0, 1))", "converge at 0"),
        ("Integral(exp(-n t)/(t - 1), (t, 0, oo))", "smooth"),
        ("Integral(exp(n (t - t^4 + sin(t))), (t, 0, 3))", "could not be established"),
        ("Integral(exp(n t - exp(t)), (t, 0, oo))", "no known power"),
    ],
)
def test_refusals(text, reason):
    with pytest.raises(derive.ExpansionError, match=reason):
        derive.expand(text, "n", 2)
