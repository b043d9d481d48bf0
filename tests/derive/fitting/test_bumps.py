from math import pi

import pytest
import sympy as sp
from flint import ctx

from entroseries.derive.fitting.balls import PRECISION
from entroseries.derive.fitting.zeros import cells, zeros_and_stationary_points
from entroseries.derive.fitting.zones import fit
from entroseries.notation import parse

x = sp.Symbol("x")


@pytest.mark.parametrize(
    ("text", "low", "high", "expected"),
    [
        ("sin(x) - 1/2", 0, 3, [pi / 6, pi / 2, 5 * pi / 6]),
        ("x^3 - 9.33 x^2 + 29.0162 x - 30.07992", 3.09, 3.105, [3.1, 3.11 - 0.01 / 3**0.5]),
        ("x^2 - 6.21 x + 9.641", 0, 1e300, [3.1, 3.105, 3.11]),
        ("gamma(x) - gamma(1.46)", 1, 2, [1.46, 1.4616321, 1.4632658]),
        ("ln(x) - 300", 0, 1e300, [1.9424264e130]),
        ("2x + 3", -5, 5, [-1.5]),
        ("2x + 3", 0, 5, []),
    ],
)
def test_close_zeros_and_the_turns_between_them(text, low, high, expected):
    with ctx.workprec(PRECISION):
        found = zeros_and_stationary_points(parse(text), x, cells([(low, high)]), lambda _: True)
    assert sorted(map(float, found)) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("text", "low", "high", "centre"),
    [
        ("1 + exp(-10^12 (sin(x) - 1/2)^2)", 0.4, 0.7, pi / 6),
        ("1 + exp(-10^12 (gamma(x) - 3)^2)", 3, 4, 3.40586998630957),
        ("1 + 10^(-30)/((x - 3.3)^2 + 10^(-24))", 3, 4, 3.3),
        ("1 + max(0, 10^(-10) - (x - 3.3)^2)", 3, 4, 3.3),
    ],
)
def test_a_bump_between_the_nodes_is_fitted(text, low, high, centre):
    formula = parse(text)
    function = fit(formula, x, [sp.Interval(sp.Rational(low), sp.Rational(high))]).function(x)
    true = float(formula.subs(x, sp.Rational(centre)).evalf(30))
    assert true > 1 + 1e-11
    assert function(centre) == pytest.approx(true, rel=1e-15, abs=0)


def test_bumps_without_end_are_refused():
    with pytest.raises(ValueError, match="narrow bumps"):
        fit(parse("1 + exp(-10^12 (sin(x) - 1/2)^2)"), x, [sp.Interval.open(0, sp.oo)])
