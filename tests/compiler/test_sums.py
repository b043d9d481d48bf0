"""Closed forms of sums, and their check against the terms."""

import pytest
from sympy import Add, Rational, Sum, polygamma, symbols

import entroseries as es
from entroseries.compiler import sums
from entroseries.compiler.check import InaccurateCode
from entroseries.compiler.problem import Problem


@pytest.mark.parametrize("step", [1, -1, Rational(-1, 2), Rational(1, 3), 2, Rational(-3, 2)])
@pytest.mark.parametrize("order", [0, 2])
def test_a_sum_of_polygammas_equals_its_terms(order, step):
    x, n, k = symbols("x n k")
    term, point = 3 * polygamma(order, x + step * k), {x: Rational(137, 10), n: 6}
    closed = Problem.read([x, n], Sum(term, (k, 1, n)), None, {}).formula
    assert not closed.has(Sum)
    assert abs((closed - Add(*(term.subs(k, j) for j in range(1, 7)))).evalf(20, subs=point)) < 1e-17


def test_an_integral_is_refused_with_a_remedy():
    with pytest.raises(ValueError, match="write it in named functions"):
        Problem.read(["x"], "Integral(t^3/(exp(t) - 1), (t, 0, x))", None, {})


def test_a_reversed_sum_is_empty():
    f = es.lambdify("n", "Sum(k^2, (k, 3, n))", domain="0 <= n <= 50")
    assert f([0, 1, 2, 4]) == pytest.approx([0, 0, 0, 25], rel=1e-15, abs=0)


@pytest.mark.parametrize(
    ("text", "domain", "point"),
    [
        ("Sum(x^k/k, (k, 1, oo))", "-1 <= x < 1", (0.5,)),
        ("Sum(k^(-x), (k, 1, oo))", "x > 1", (1.5,)),
        ("Sum(1/(x + k)^2, (k, 1, 300))", None, (0.5,)),
        ("Sum(ln(k), (k, 1, n))", None, (4.0,)),
        ("Sum(x^k, (k, 0, n))", None, (4.0, 0.5)),
        ("Product(x + k, (k, 1, n))", None, (4.0, 0.5)),
    ],
)
def test_a_closed_form_is_held_against_its_terms(text, domain, point, monkeypatch):
    problem = Problem.read(None, text, domain, {})
    request = problem.written, problem.arguments, problem.domain, [point]
    sums.check_closed(*request)
    monkeypatch.setattr(sums, "_closed", lambda *_: problem.formula * (1 + Rational(1, 10**8)))
    with pytest.raises(InaccurateCode, match="its terms give"):
        sums.check_closed(*request)


def test_a_wrong_closed_form_gives_no_function(monkeypatch):
    doit = Sum.doit
    monkeypatch.setattr(Sum, "doit", lambda self, **hints: doit(self, **hints) + 1)
    with pytest.raises(ValueError, match="the closed form of"):
        es.lambdify("n", "Sum(k^3, (k, 1, n))", domain="1 <= n <= 50")


def test_a_sum_that_diverges_on_part_of_the_domain_is_refused():
    with pytest.raises(ValueError, match="where it converges"):
        Problem.read(["x"], "Sum(x^k, (k, 0, oo))", "0 < x < 2", {})
