from math import log

import pytest
import sympy as sp

from entroseries import derive
from entroseries.derive.kernels.printer import loaded


def test_a_limit_that_may_not_be_whole_is_printed_stored_and_enforced():
    series = derive.Series.from_json(derive.expand("Sum(1/k, (k, 1, n/4))", "n", 1).to_json())
    assert repr(series).endswith("# assuming n/4 integer")
    exported = [loaded(series.source(target), "series") for target in ("numpy", "numba")]
    for function in (series.at, *exported):
        assert float(function(100)) == pytest.approx(float(sp.harmonic(25)), rel=1e-4)
        with pytest.raises(ValueError, match="n/4 integer"):
            function(101)


def test_a_limit_in_decimals_is_whole_up_to_rounding():
    series = derive.series("cumulant", 0, n=2, D="c nu")
    assert 0.07 * 100 != 7
    assert float(series.subs(c=0.07).at(100)) == pytest.approx(-2 * log(0.93))
    assert loaded(series.to_python(), "cumulant")(0.07, 100) == pytest.approx(-2 * log(0.93))
    with pytest.raises(ValueError, match="integer"):
        series.subs(c=0.07).at(101)


@pytest.mark.parametrize(
    ("text", "domain"), [("Sum(1/k, (k, 1, n))", None), ("cos(2 pi n)/n", "n integer"), ("(-1)^(2n)/n", None)]
)
def test_a_variable_that_was_taken_as_whole_stays_whole(text, domain):
    series = derive.expand(text, "n", 1, domain=domain)
    assert series.conditions == ()
    with pytest.raises(ValueError, match="whole"):
        series.at(10.25)


def test_a_fixed_count_is_whole_too():
    with pytest.raises(ValueError, match="K/2 integer"):
        derive.expand("Sum(1/(n + k), (k, 1, K/2))", "n", 1).subs(K=3)


def test_an_inner_limit_must_be_whole_at_every_index():
    with pytest.raises(ValueError, match="not known to be whole"):
        derive.expand("Sum(Sum(1, (j, 1, k/2)), (k, 1, n))", "n", 1)
    assert derive.expand("Sum(Sum(1/n, (j, 1, k(k + 1)/2)), (k, 1, K))", "n", 1).subs(K=3).at(1) == 10


def test_an_index_may_start_at_a_fraction():
    series = derive.expand("Sum(sin(pi k)/k, (k, 1/2, n + 1/2))", "n", 1)
    exact = sum((-1) ** k / (k + 0.5) for k in range(101))
    assert float(series.at(100)) == pytest.approx(exact, rel=1e-4)
