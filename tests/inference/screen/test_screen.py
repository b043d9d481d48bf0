import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import signal, stats

from entroseries.inference.screen import normality, ranked, screened
from entroseries.inference.screen.residuals import residual_tests
from entroseries.inference.screen.whitening import whitened


@pytest.mark.parametrize(
    ("D", "N", "rho"), [(1, 15, 0), (1, 200, 0), (2, 30, 0.5), (2, 100, 0.999), (8, 60, 0.6)]
)
def test_normal_rows_pass(D, N, rho):
    x = np.linalg.cholesky(rho + (1 - rho) * np.eye(D)) @ np.random.default_rng(0).normal(size=(3000, D, N))
    found = screened(x)
    assert np.mean(found.normal & (found.time == 1)) >= 0.99


@pytest.mark.parametrize(("N", "blocks"), [(14, (1, 1)), (100, (3, 1)), (60, (1, 2))])
def test_normal_rows_pass_for_an_information(N, blocks):
    rng = np.random.default_rng(1)
    found = screened(rng.normal(size=(4, 4)) @ rng.normal(size=(4000, 4, N)), blocks=blocks)
    assert np.mean(found.normal & (found.time == 1)) >= 0.99


@pytest.mark.parametrize("N", [40, 5000])
def test_the_residual_tests_have_their_level(N):
    rng = np.random.default_rng(2)
    x = rng.normal(size=(3, 3)) @ rng.normal(size=(20_000 // round(N**0.5), 3, N))
    data = whitened(x - x.mean(-1, keepdims=True))
    for pvalues in residual_tests(data, ranked(x).ranks, (2, 1), np.ones(len(x)), scores=False)[:-1]:
        assert 0.02 < np.mean(pvalues < 0.1) < 0.15


def test_two_clusters_along_a_diagonal_fail():
    rng = np.random.default_rng(3)
    x = rng.normal(size=(200, 8, 100)) + 2 * rng.integers(2, size=(200, 1, 100))
    assert screened(x).normal.mean() < 0.05


@given(st.lists(st.sampled_from([-0.0, 0.0, 1.0, 1 + 2e-16, 1 + 5e-16, -3.0, 5e-324, 1e300]), min_size=1))
def test_scores_are_those_of_midranks_however_close_the_values(values):
    found = ranked(np.array([values]))
    expected = stats.norm.ppf(stats.rankdata(values) / (len(values) + 1))
    np.testing.assert_allclose(found.scores[0], expected - expected.mean(), atol=1e-12)
    assert sorted(found.ranks[0]) == list(range(len(values)))
    assert (found.ordered[0, found.ranks[0]] == values).all()


@pytest.mark.parametrize("N", [12, 100, 4000])
def test_shapiro_wilk_is_scipys(N):
    x = np.sort(np.random.default_rng(N).gamma(N, size=N))
    unit = (x - x.mean()) / np.linalg.norm(x - x.mean())
    pvalue, _ = normality.shapiro_wilk(unit[None, None], np.ones((1, 1)), np.ones((1, 1, 1)), np.ones(1))
    assert pvalue == pytest.approx(stats.shapiro(x).pvalue, rel=1e-3)


def test_the_correlation_time_is_that_of_the_process():
    x = signal.lfilter([1], [1, -0.7], np.random.default_rng(0).normal(size=(20, 2, 2000)))
    assert screened(x, blocks=(1, 1)).time.mean() == pytest.approx(1.49 / 0.51, rel=0.05)
