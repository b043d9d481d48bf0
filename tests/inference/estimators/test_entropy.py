"""The default entropy, negentropy and divergence are right on laws that are far from normal."""

import tracemalloc

import dask.array as da
import numpy as np
import pytest
from scipy import signal, stats
from sklearn.datasets import load_iris, load_wine

import entroseries as es
from entroseries.inference.data import rows


def negentropy_of(law):
    return stats.norm(scale=law.std()).entropy() - law.entropy()


def test_thinning_does_not_bias_one_column(rng):
    magnesium = load_wine().data[:, 4]
    low, high = es.entropy(rng.permutation(magnesium)).confidence_interval()
    assert low < es.entropy(magnesium).value < high
    x = np.exp(signal.lfilter([1], [1, -0.8], rng.normal(size=500)))
    kept, shuffled = es.entropy(x), es.entropy(rng.permutation(x))
    assert kept.value == shuffled.value
    assert kept.stderr > 2 * shuffled.stderr


def test_a_short_slow_series_gets_a_wide_interval(rng, coverage):
    x = signal.lfilter([0.28], [1, -0.96], rng.normal(size=(40, 300, 1)), axis=1)[:, 200:]
    shortest = x[es.entropy(x).effective_size < 4]
    assert len(shortest) >= 5
    assert coverage(es.entropy(shortest), stats.norm.entropy()) >= 0.9


def test_codes_and_names(rng):
    codes = rng.integers(4, size=1000)
    for same in (10 * codes, np.sort(codes), [0, 10, 20, 30] * 250, np.array(list("acgt"))[codes]):
        result = es.entropy(same, base=2)
        assert (result.method, result.value) == ("discrete", pytest.approx(2, abs=0.01))
    assert es.entropy([7] * 5, method="discrete").value == 0
    x, y = list("a" * 60 + "b" * 40), list("b" * 40 + "a" * 60)
    assert es.kl_divergence(x, y).plugin == pytest.approx(0)
    assert es.kl_divergence(x + ["c"] * 9, y).bound == "lower"


def test_a_few_labels():
    for few in (list("hello world"), [True, False, True]):
        assert es.entropy(few).method == "discrete"


def test_a_hundred_laplace_draws(rng, coverage):
    assert coverage(es.entropy(rng.laplace(size=(1500, 100, 1))), stats.laplace.entropy()) >= 0.9


def test_probabilities_are_refused():
    for typed in ([0.5, 0.25, 0.125, 0.125], [0.143, 0.286, 0.572], [0.17] * 5 + [0.16]):
        with pytest.raises(ValueError, match="look like probabilities"):
            es.entropy(typed)
    with pytest.raises(ValueError, match="look like probabilities"):
        es.kl_divergence([0.5, 0.2, 0.1, 0.15, 0.05], [0.2, 0.3, 0.2, 0.2, 0.1])


@pytest.mark.parametrize(
    ("law", "N", "D"), [(stats.expon(), 2000, 1), (stats.lognorm(1), 300, 6), (stats.poisson(3), 200, 1)]
)
def test_entropy(rng, coverage, law, N, D):
    result = es.entropy(law.rvs((60, N, D), random_state=rng))
    assert abs(result.value.mean() - D * law.entropy()) < 3 * stats.sem(result.value)
    assert coverage(result, D * law.entropy()) >= 0.9
    assert np.median(np.subtract(*result.confidence_interval()[::-1])) < 6 * result.value.std()


@pytest.mark.parametrize(("D", "bound"), [(2, ""), (6, "upper")])
def test_entropy_of_mixed_sources(rng, coverage, D, bound):
    matrix = rng.normal(size=(D, D))
    result = es.entropy(rng.exponential(size=(20, 1000, D)) @ matrix)
    assert coverage(result, D + np.linalg.slogdet(matrix)[1]) >= 0.9
    assert set(result.bound) == {bound}


def test_entropy_of_a_series(rng, coverage):
    x = signal.lfilter([0.6], [1, -0.8], rng.normal(size=(100, 1000, 1)), axis=1)
    assert coverage(es.entropy(x), stats.norm.entropy()) >= 0.9
    assert coverage(es.entropy(np.exp(x)), stats.norm.entropy()) >= 0.9


def test_thinning_does_not_fall_in_with_a_period(rng):
    for period in (4, 6, 12):
        assert es.entropy(np.arange(1200) // 2 % period).value == pytest.approx(np.log(period), abs=0.02)
    x = rng.lognormal(size=300)
    assert es.kl_divergence(x, x).value == 0


def test_an_atom_has_no_density(rng):
    assert es.entropy(np.maximum(rng.normal(size=500), 0)).bound == "upper"


def test_negentropy_sees_kurtosis(rng, coverage):
    result = es.negentropy(rng.laplace(size=(200, 250, 1)))
    assert result.value.mean() == pytest.approx(negentropy_of(stats.laplace()), abs=0.012)
    assert coverage(result, negentropy_of(stats.laplace())) >= 0.9
    assert np.mean(result.bound == "") > 0.9


def test_measured_columns_are_answered():
    assert es.negentropy(load_iris().data[:, 1]).value == pytest.approx(0, abs=0.05)
    assert np.isfinite(es.negentropy(load_wine().data.T[..., None]).value).all()


def wave(rng, shape):
    x = rng.normal(size=shape)
    x[..., 1] += 2 * np.cos(3 * x[..., 0])
    return x


def three_modes(rng, shape):
    return rng.normal(rng.choice([-6, 0, 0, 0, 0, 6], shape))


HIDDEN = {  # laws whose departure from normal a sample's cumulants miss, with the negentropy
    "outliers": (lambda rng, s: rng.normal(0, np.where(rng.random(s) < 0.01, 5, 1)), 0.064, 300, 1),
    "t(3)": (lambda rng, s: rng.standard_t(3, s), 0.195, 300, 1),
    "t(3), few rows": (lambda rng, s: rng.standard_t(3, s), 0.195, 50, 1),
    "three modes": (three_modes, 0.42, 50, 1),
    "three modes, mixed": (three_modes, 4.2, 300, 10),
    "wave": (wave, 0.549, 200, 3),
    "wave among many": (wave, 0.549, 3000, 10),
    "counts, mixed": (lambda rng, s: rng.poisson(10, s), np.inf, 200, 3),
}


@pytest.mark.parametrize("name", HIDDEN)
def test_what_cumulants_miss_is_covered(rng, coverage, name):
    draw, truth, N, D = HIDDEN[name]
    x = draw(rng, (100 if D == 1 else 5, N, D)) @ rng.normal(size=(D, D))
    assert coverage(es.negentropy(x), truth) >= 0.9


def test_divergence_of_heavy_tails(rng, coverage):
    x, y = rng.standard_t(5, (2, 80, 500, 1))
    result = es.kl_divergence(2 * x, y)
    assert result.value.mean() == pytest.approx(0.351, abs=0.04)
    assert coverage(result, 0.351) >= 0.9


def test_a_divergence_that_may_be_infinite(rng, coverage):
    assert (
        coverage(
            es.kl_divergence(rng.normal(8, 8**0.5, (60, 300, 1)), rng.gamma(8, size=(60, 300, 1))), np.inf
        )
        >= 0.9
    )


@pytest.mark.parametrize(("options", "items"), [({"method": "normal"}, 400), ({}, 100), ({"order": 0}, 60)])
def test_the_normal_divergence_is_calibrated(rng, coverage, options, items):
    x, y = rng.normal(size=(2, items, 200, 10))
    result, truth = es.kl_divergence(0.3 + 1.2 * x, y, **options), 5 * (0.53 - np.log(1.44))
    assert abs(result.value.mean() - truth) < 3 * stats.sem(result.value)
    assert coverage(result, truth) >= 0.9
    assert np.median(np.subtract(*result.confidence_interval()[::-1])) < 5 * result.value.std()


def test_a_long_dask_array_is_screened_in_bounded_memory(monkeypatch):
    monkeypatch.setattr(rows, "HELD", 2**16)
    x = da.random.default_rng(0).normal(size=(2**22, 1), chunks=(2**17, 1))
    es.entropy(x[:100])
    tracemalloc.start()
    result = es.entropy(x)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 0.7 * x.nbytes
    assert (result.method, result.sample_size) == ("normal", len(x))


@pytest.mark.parametrize(
    "estimator",
    [es.entropy, es.multiinformation, es.negentropy, lambda x, **o: es.kl_divergence(x, x[::-1], **o)],
)
def test_a_long_dask_array_that_is_not_normal_is_refused(rng, monkeypatch, estimator):
    monkeypatch.setattr(rows, "HELD", 10_000)
    x = da.from_array(rng.lognormal(size=(20_000, 2)), (5000, 2))
    with pytest.raises(ValueError, match='pass method="copula" to estimate from 2,048'):
        estimator(x)
    some, every = (estimator(same, method="copula") for same in (x, x.compute()))
    assert some.value == pytest.approx(every.value, abs=4 * some.stderr)
    assert some.effective_size < every.effective_size / 9
