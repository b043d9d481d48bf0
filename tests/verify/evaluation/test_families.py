"""Indexed families, reversed sums, and the domain that the engine is given."""

import pytest

from entroseries import verify

BOTH = "shown symbolically, confirmed numerically"
SIMPLEX = r"\sum_{i=1}^K p_i = 1"


@pytest.mark.parametrize(
    ("claim", "domain", "status"),
    [
        (r"\sum_{i=1}^n x_i^2 = \frac1n (\sum_{i=1}^n x_i)^2", "", "wrong"),
        (r"\sum_{i=1}^n x_i^2 \ge \frac1n (\sum_{i=1}^n x_i)^2", "", "undecided"),
        (r"\sum_{k=1}^n x_k = \sum_{j=1}^n x_j", "", "holds"),
        (r"\sum_{i=1}^n x_i y_i = \sum_{i=1}^n x_i^2", "", "wrong"),
        (r"\sum_{i=1}^K p_i \ge p_1", "", "undecided"),
        (r"\sum_{i=1}^K p_i \ge p_1", "K integer, K >= 1, p_j real", "wrong"),
        (r"\sum_{i=1}^K p_i^2 < \sum_{i=1}^K p_i", "K integer, K >= 1, 0 < p_i < 1", "holds"),
        (r"\sum_{i=1}^K p_i^2 < \sum_{i=1}^K p_i", "", "wrong"),
        (r"\sum_{i=1}^K p_i \le \sum_{i=1}^K q_i", "K integer, K >= 1, 0 < p_i <= q_i", "holds"),
        (r"-\sum_{i=1}^K p_i \ln p_i = \ln K", SIMPLEX, "wrong"),
        (r"-\sum_{i=1}^K p_i \ln p_i \le \ln K", SIMPLEX, "holds"),
        (r"\sum_{i=1}^K p_i < K", "K integer, K >= 1, 0 < p < 1", "holds"),
        (r"\sum_{i=1}^\infty x_i > 1", "", "undecided"),
        ("Sum(1, (k, 3, n)) = max(n - 2, 0)", "", "holds"),
        ("Product(2, (k, 3, n)) = 2^max(n - 2, 0)", "", "holds"),
        ("Sum(1, (k, n, 50)) = 51 - n", "", "wrong"),
        ("Sum(1, (k, n, 50)) = 51 - n", "n integer, 1 <= n <= 51", "holds"),
    ],
)
def test_relations(claim, domain, status):
    assert verify.formula(claim, domain=domain).status == status


def test_a_counterexample_lists_the_members():
    example = verify.formula(r"\sum_{i=1}^n x_i^2 = \frac1n (\sum_{i=1}^n x_i)^2").counterexample
    members = [example.point[f"x{i + 1}"] for i in range(example.point["n"])]
    assert len(set(members)) > 1
    assert len(example.point) == len(members) + 1
    assert float(example.exact) == pytest.approx(float(sum(x * x for x in members)))


def test_the_domain_is_shown_with_its_defaults():
    verdict = verify.formula(r"\sum_{j=1}^K p_j^2 \ge 1/2", domain=SIMPLEX)
    assert verdict.domain == "K integer, K >= 1, p_i > 0, Sum(p[i], (i, 1, K)) = 1"
    assert sum(verdict.counterexample.point.values()) == verdict.counterexample.point["K"] + 1


def test_a_series_over_a_family():
    exact = r"\sum_{i=1}^K \psi(N p_i)"
    right = verify.formula(r"K \ln N + \sum_{j=1}^K (\ln(p_j) - 1/(2 N p_j))", exact, order=1)
    assert (right.status, right.method) == ("holds", BOTH)
    wrong = verify.formula(r"K \ln N - K^2/(2 N \sum_{j=1}^K p_j) + \sum_{j=1}^K \ln(p_j)", exact, order=1)
    assert (wrong.status, wrong.method, wrong.first_wrong_order) == ("wrong", BOTH, 1)


@pytest.mark.parametrize(
    ("claim", "domain", "message"),
    [
        (r"p_j \le \sum_{i=1}^K p_i", "", "outside any sum"),
        (r"\sum_{i=1}^K p_i > 0", "K integer, p_i < p_j", "different indices"),
        (r"\sum_{i=1}^K p_i < K", "K integer, p_i < 1/i", "different indices"),
    ],
)
def test_refusals(claim, domain, message):
    with pytest.raises(ValueError, match=message):
        verify.formula(claim, domain=domain)


@pytest.mark.parametrize(
    ("domain", "status", "symbolic"),
    [("a > 0", "holds", "holds"), ("a < 0", "wrong", "wrong"), ("a real", "wrong", "wrong")],
)
def test_the_engine_is_given_the_domain(domain, status, symbolic):
    verdict = verify.formula("a x", "sqrt(a^2 x^2 + 1)", order=0, variable="x", domain=domain)
    assert (verdict.status, verdict.symbolic) == (status, symbolic)


def test_a_series_is_not_trusted_beyond_its_conditions():
    claim = "1/(1 + n c^2) = O(1/n)"
    assert verify.formula(claim, domain="n > 0, 0 < c < 1").method == BOTH
    assert not verify.formula(claim, domain="n > 0, -1 < c < 1").holds
