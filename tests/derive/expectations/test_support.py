import pytest
import sympy as sp

from entroseries import derive
from entroseries.derive.expectations.sample_moments import in_free_variables, signs_by_squares
from entroseries.notation import Domain
from entroseries.notation.laws import Normal
from entroseries.notation.operators import Mean

NORMAL, GAMMA, POISSON = "X, Z ~ Normal(1, 1)", "X ~ Gamma(2, 1)", "X ~ Poisson(3)"
V, M3, M4 = "(mean(X^2) - mean(X)^2)", "mean((X - mean(X))^3)", "mean((X - mean(X))^4)"
R = f"((mean(X Z) - mean(X) mean(Z))/sqrt({V} (mean(Z^2) - mean(Z)^2)))"


@pytest.mark.parametrize(
    ("statistic", "domain", "limit"),
    [
        (f"{M3}/{V}^(3/2)", GAMMA, sp.sqrt(2)),
        (f"ln({M4}/{V}^2 - {M3}^2/{V}^3 - 1)", NORMAL, sp.log(2)),
        (f"mean(X)/sqrt({V})", NORMAL, 1),
        (f"sqrt({V})/mean(X)", GAMMA, 1 / sp.sqrt(2)),
        (f"ln((1 + {R})/(1 - {R}))", NORMAL, 0),
        (f"{V} ln({V})", POISSON, 3 * sp.log(3)),
        ("N/(X + E[sqrt(X)]^2)", "X ~ Gamma(N, 1)", sp.S.Half),
        ("1/mean(X^6)", NORMAL, sp.Rational(1, 76)),
        ("1/(1 - mean(X^2))", "X ~ Beta(2, 3)", sp.Rational(5, 4)),
        ("1/(mean(X^2) - mean(X) + 1)", NORMAL, sp.Rational(1, 2)),
    ],
)
def test_ordinary_statistics_are_proved_to_exist(statistic, domain, limit):
    assert derive.expand(f"E[{statistic}]", "N", 0, domain=domain).expr == limit


@pytest.mark.parametrize(
    ("statistic", "domain"),
    [
        ("ln(3 - mean(X^4)/(1 + mean(X^2))^2)", NORMAL),
        (f"ln(10^6 - {M4}/{V}^2)", NORMAL),
        (f"ln({M4}/{V}^2 - 1 - 1/10^6)", NORMAL),
        (f"1/(mean(X)^2 + {M3}^2)", NORMAL),
        ("1/mean((mean(Z) X)^2)", NORMAL),
        (f"ln({R} + 99/100)", NORMAL),
        (f"1/{M3}", GAMMA),
        ("ln(X + E[X] - N)", "X ~ Gamma(N - 1, 1)"),
        ("ln(X + E[sqrt(X)]^2 - N)", "X ~ Gamma(N, 1)"),
        ("1/mean(X^2 B)", "X ~ Normal(0, 1), B ~ Bernoulli(1/2)"),
    ],
)
def test_a_rare_sample_with_no_value_is_enough_to_refuse(statistic, domain):
    with pytest.raises(ValueError, match="may not exist"):
        derive.expand(f"E[{statistic}]", "N", 0, domain=domain)


def test_the_free_variables_reach_a_samples_moments():
    X, N, sample = Normal("X", 0, 1), sp.Symbol("N"), [sp.S(-3), sp.S(1), sp.S(2), sp.S(7)]
    true = {Mean(X**k, N): sum(x**k for x in sample) / 4 for k in range(1, 5)}
    moments, _ = in_free_variables(tuple(true)[1:])
    equations = [moment.xreplace(true) - true[mean] for mean, moment in moments.items()]
    assert len(sp.solve(equations, dict=True)) == 1  # with each symbol's own sign


def test_completing_the_square():
    x = sp.Dummy(real=True)
    assert [set(signs_by_squares(x**2 - 2 * x + c, Domain())) for c in (2, 1, 0)] == [{1}, {0, 1}, {-1, 0, 1}]
