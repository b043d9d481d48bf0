from math import log

import pytest
import sympy as sp

from entroseries import derive
from entroseries.derive.kernels.printer import loaded


@pytest.mark.parametrize("value", [0.5, 1 / 3, sp.Float("0.1", 40), 10**9])
def test_a_series_with_decimals_is_stored_exactly(value):
    series = derive.expand("gamma(a)/x", "x", 1).subs(a=value)
    assert series.expr.has(sp.Float)
    assert derive.Series.from_json(series.to_json()) == series


def test_a_gamma_function_too_long_to_write_out_stays_a_constant():
    series = derive.Series.from_json(derive.expand("ln(beta(1/x, 12000))", "x", 1).to_json())
    assert float(series.terms[1]) == pytest.approx(-sum(1 / k for k in range(1, 12000)))


def test_a_family_with_a_shifted_subscript():
    series = derive.expand(r"\sum_{i=1}^{K-1} psi(N (p_i + p_{i+1}))", "N", 0)
    export = loaded(series.to_python(), "series")
    assert float(series.subs(p=(1, 2, 4)).at(10)) == pytest.approx(log(30 * 60))
    assert export(3, [1, 2, 4], 10) == pytest.approx(log(30 * 60))
    with pytest.raises(ValueError, match="p3 > 0"):
        series.subs(p=(1, 2, -4))
    for members in ([1, 2], 1):
        with pytest.raises(ValueError, match="p has too few members"):
            export(3, members, 10)


def test_an_export_does_not_compare_a_member_with_itself():
    series = derive.expand(r"\sum_{i=1}^K 1/(1 + N (p_{i+1} - p_i))", "N", 1)
    assert loaded(series.to_python(), "series")(2, [1, 2, 4], 10) == pytest.approx(0.15)
