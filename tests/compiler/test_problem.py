"""The check of printed code starts from the closed form of a sum, so that form is tested here."""

import pytest
from sympy import Add, Rational, Sum, polygamma, symbols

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
