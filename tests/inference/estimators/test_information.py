"""The default information is right on data that are not independent normal rows."""

import pickle
import tracemalloc

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import integrate, signal, special, stats
from sklearn.datasets import load_iris, load_wine

import entroseries as es


def series(rng, phi, *shape):
    return signal.lfilter([1], [1, -phi], rng.normal(size=shape), axis=-2)[..., 50:, :]


def information_of_means(means):
    """Between one of these equally likely means and itself plus standard normal noise."""
    t = np.linspace(means.min() - 8, means.max() + 8, 2001)
    return (
        integrate.trapezoid(special.entr(stats.norm.pdf(t[:, None], means).mean(1)), t) - stats.norm.entropy()
    )


def test_normal_rows_get_the_exact_answer(rng):
    x, y = rng.normal(size=(2, 1500, 100, 2)) + rng.normal(size=(1500, 100, 1))
    result, exact = es.mutual_information(x, y), es.mutual_information(x, y, method="normal")
    same = result.method == "normal"
    assert same.mean() >= 0.99
    assert np.isclose(result.value, exact.value, rtol=1e-12)[same].mean() > 0.997
    assert np.isclose(result.posterior.mean, exact.posterior.mean).mean() >= 0.99


def test_lognormal_columns(rng, coverage):
    x = rng.normal(size=(200, 1000, 1))
    result = es.mutual_information(np.exp(x), np.exp(0.6 * x + 0.8 * rng.normal(size=x.shape)), base=2)
    assert result.value.mean() == pytest.approx(0.322, abs=0.008)
    assert 0.92 <= coverage(result, 0.322) < 1
    assert np.mean((result.method == "copula") & (result.bound == "")) > 0.95


@pytest.mark.parametrize(
    ("cause", "columns", "items"),
    [
        (lambda z: z, 1, 600),
        (np.square, 1, 100),
        (lambda z: np.square(z).sum(-1, keepdims=True), 3, 100),
        (lambda z: 2 * np.sin(1.5 * z.sum(-1, keepdims=True)), 2, 100),
    ],
)
def test_a_common_cause_is_no_dependence(rng, cause, columns, items):
    z = rng.normal(size=(items, 200, columns))
    x, y = np.exp(cause(z) + rng.normal(size=(2, items, 200, 1)))
    assert np.mean(es.mutual_information(x, y, np.exp(z)).pvalue < 0.05) <= 0.08


@pytest.mark.parametrize("columns", [1, 3])
def test_one_shared_artefact(rng, columns):
    x, y = rng.normal(size=(2, 600, 200, columns))
    x[:, 17] = y[:, 17] = 6
    assert np.mean(es.mutual_information(x, y).pvalue < 0.05) <= 0.08


def test_several_shared_artefacts(rng, coverage):
    x, y = rng.normal(size=(2, 300, 800, 2)) + 8 * (np.arange(800) % 200 == 17)[:, None]
    result = es.mutual_information(x, y)
    assert np.mean(result.pvalue < 0.05) <= 0.08
    assert coverage(result, stats.entropy([1, 199])) >= 0.9  # the truth, if such rows belong to the law


def test_many_shared_artefacts(rng):
    x, y = rng.normal(size=(2, 150, 4000, 1)) + 8 * (np.arange(4000) % 200 == 17)[:, None]
    assert np.mean(es.mutual_information(x, y).pvalue < 0.05) <= 0.08


def test_sharp_edges_in_few_rows(rng, coverage):
    x, noise = rng.random((2, 200, 100, 1))
    assert coverage(es.mutual_information(x, x + 0.7 * noise), 0.35 - np.log(0.7)) >= 0.9


@pytest.mark.parametrize("columns", [1, 3])
@pytest.mark.parametrize("marginals", [np.asarray, np.exp])
def test_a_line_with_uniform_noise(rng, coverage, columns, marginals):
    x = rng.normal(size=(60, 200, columns))
    y = x.sum(-1, keepdims=True) / np.sqrt(columns) + rng.uniform(-1, 1, (60, 200, 1))
    t = np.linspace(-9, 9, 2001)
    truth = integrate.trapezoid(special.entr((special.ndtr(t + 1) - special.ndtr(t - 1)) / 2), t) - np.log(2)
    assert coverage(es.mutual_information(marginals(x), marginals(y)), truth) >= 0.9


def test_a_curve_in_a_sum_of_columns(rng, coverage):
    x = rng.normal(size=(100, 200, 4))
    y = 2 * np.tanh(x.sum(-1, keepdims=True)) + rng.normal(size=(100, 200, 1))
    truth = information_of_means(2 * np.tanh(2 * stats.norm.ppf((np.arange(500) + 0.5) / 500)))
    assert coverage(es.mutual_information(x, y), truth) >= 0.9


def test_a_product_of_signs_with_normal_marginals(rng, coverage):
    x = rng.normal(size=(50, 150, 2))
    y = np.sign(x.prod(-1, keepdims=True)) * np.abs(rng.normal(size=(50, 150, 1)))
    assert coverage(es.mutual_information(x, y), np.log(2)) >= 0.9


def test_a_one_hot_code_is_a_label(rng):
    labels = rng.integers(3, size=300)
    (x, y), code = rng.normal(labels, size=(2, 300)), pd.get_dummies(labels)
    for estimate in (
        lambda same: es.mutual_information(x, same),
        lambda same: es.mutual_information(x, y, same),
        lambda same: es.kl_divergence(same[:100], same),
        es.entropy,
    ):
        assert estimate(code).value == pytest.approx(estimate(labels).value)
    for extra, fault in [(code[0], "repeats"), (np.ones(300), "constant")]:
        with pytest.raises(ValueError, match=fault):
            es.mutual_information(x, np.c_[code, extra])


@pytest.mark.parametrize("noise", [0.02, 1])
def test_a_parabola(rng, coverage, noise):
    truth = information_of_means(stats.norm.ppf((np.arange(500) + 0.5) / 500) ** 2) if noise == 1 else 3.5
    x = rng.normal(size=(20, 1000, 1))
    result = es.mutual_information(x, x**2 + noise * rng.normal(size=x.shape))
    assert coverage(result, truth) >= 0.9
    assert (result.confidence_interval().low > truth / 2).all()
    assert (result.pvalue < 1e-6).all()


def test_a_bound_is_printed_as_one(rng):
    x, y = rng.normal(size=(2, 500, 4))
    y[:, 0] += 2 * x[:, 0] ** 2
    result = es.mutual_information(x, y)
    low, high = result.confidence_interval()
    assert (result.bound, high) == ("lower", np.inf)
    assert low > 0.05
    assert "at least" in repr(result)
    assert repr(pickle.loads(pickle.dumps(result))) == repr(result)


def test_independent_series(rng):
    result = es.mutual_information(*series(rng, 0.7, 2, 500, 300, 1))
    assert 0.02 < np.mean(result.pvalue < 0.05) <= 0.08
    assert np.median(result.effective_size) == pytest.approx(250 / 2.9, rel=0.15)
    assert np.mean(es.multiinformation(series(rng, 0.7, 40, 300, 28)).pvalue < 0.05) <= 0.08
    assert np.mean(es.mutual_information(*series(rng, 0.9, 2, 40, 2000, 1) > 0).pvalue < 0.05) <= 0.08
    with pytest.raises(ValueError, match="a series in time"):
        es.multiinformation(series(rng, 1, 150, 20))


@pytest.mark.parametrize("season", [4, 7, 52])
def test_independent_seasonal_series(rng, season):
    feedback = np.r_[1, np.zeros(season - 1), -0.7]
    x, y = signal.lfilter([1], feedback, rng.normal(size=(2, 400, 900, 1)), axis=-2)[..., 400:, :]
    assert 0.01 < np.mean(es.mutual_information(x, y).pvalue < 0.05) <= 0.08


def test_sorted_or_scheduled_rows_are_no_series(rng):
    x = np.sort(rng.normal(size=600))
    for cause in (x, np.repeat(np.arange(6), 100), np.tile(np.arange(20), 30), np.tile(x[::12], 12)):
        for effect in (cause, np.square(cause)):
            assert es.mutual_information(cause, effect + rng.normal(size=600)).effective_size == 600


def test_a_table_in_groups_is_no_series_but_independent_jumps_are(rng):
    x = load_iris().data
    assert es.entropy(x.T[..., None]).effective_size.tolist() == [150] * 4
    assert es.mutual_information(x[:, 0], x[:, 1]).effective_size == 150
    assert es.multiinformation(x).effective_size > 100
    assert es.mutual_information(x.T[:2, None, :, None], x.T[2:, :, None]).effective_size.min() > 50
    levels = (rng.random((2, 100, 300, 1)) < 0.02).cumsum(-2) % 2
    assert np.mean(es.mutual_information(*rng.normal(3 * levels), on_invalid="nan").pvalue < 0.05) <= 0.15


def test_rows_sorted_by_their_total_are_no_series(rng):
    x = rng.normal(size=(300, 3)) + rng.normal(size=(300, 1))
    assert es.multiinformation(x[x.sum(-1).argsort()]).value == pytest.approx(es.multiinformation(x).value)


def test_sorted_classes_with_some_drift_keep_their_evidence(rng):
    classes = np.repeat(np.arange(3), 60)
    result = es.mutual_information(2 * classes[:, None] + series(rng, 0.3, 20, 230, 1), classes)
    assert (result.pvalue < 1e-3).all()
    assert np.mean(es.mutual_information(series(rng, 0.8, 60, 230, 1), classes).pvalue < 0.05) <= 0.08


def test_a_sorted_label_may_span_several_groups():
    iris, wine = load_iris(), load_wine()
    assert es.mutual_information(iris.data, iris.target == 0).effective_size == 150
    assert es.mutual_information(wine.data, wine.target == 0).pvalue < 1e-6


def test_long_sorted_curves_are_no_series(rng):
    x = np.sort(rng.normal(size=(40, 3000, 1)), axis=1)
    y = 3 * np.sin(5 * x) + rng.normal(size=x.shape)
    assert (es.mutual_information(x, y, method="copula").effective_size > 2900).all()


def test_faint_drifts_are_no_dependence(rng):
    x, y = series(rng, 0.4, 2, 100, 1050, 1) + np.linspace(-1, 1, 1000)[:, None] * rng.normal(
        size=(2, 100, 1, 1)
    )
    assert np.mean(es.mutual_information(x, y).pvalue < 0.05) <= 0.1


def test_many_independent_spike_trains(rng):
    spikes = rng.random((5, 250, 20)) < special.expit(series(rng, 0.9, 5, 300, 20) - 2)
    assert np.median(es.multiinformation(spikes).pvalue) > 0.2


def test_labels_against_a_line_take_memory_linear_in_the_rows(rng):
    def peak(N):
        x = rng.normal(size=N)
        tracemalloc.start()
        es.mutual_information(x, x + rng.normal(size=N) > 0, method="neighbours").confidence_interval()
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most / N

    assert peak(15000) < 1.2 * peak(5000)


def test_white_columns_do_not_hide_a_series(rng):
    z, (x, y) = rng.normal(0, 5, (300, 200, 1)), series(rng, 0.8, 2, 300, 250, 1)
    assert np.mean(es.mutual_information(x + z, y + z, z).pvalue < 0.05) <= 0.08
    x, y = (np.concatenate([slow, rng.normal(size=(300, 200, 2))], axis=-1) for slow in (x, y))
    assert np.mean(es.mutual_information(x @ rng.normal(size=(3, 3)), y).pvalue < 0.05) <= 0.08


def test_a_common_cause_that_is_linear_in_uniform_columns(rng):
    z = rng.uniform(-2, 2, (600, 100, 3))
    x, y = z.sum(-1, keepdims=True) + rng.normal(size=(2, 600, 100, 1))
    assert np.mean(es.mutual_information(x, y, z).pvalue < 0.05) <= 0.08


def test_many_codes_in_few_rows_are_labels(rng):
    codes = rng.integers(20, size=(40, 100, 1))
    result = es.mutual_information(codes, rng.normal(size=codes.shape))
    assert np.mean(result.method == "neighbours") > 0.8


def test_white_noise_does_not_hide_a_long_memory(rng):
    levels = (rng.random((2, 300, 600, 1)) < 0.005).cumsum(-2) % 2
    assert np.mean(es.mutual_information(*rng.normal(2 * levels), on_invalid="nan").pvalue < 0.05) <= 0.09


def test_a_label_shares_no_more_than_its_entropy():
    x, species = load_iris(return_X_y=True)
    result = es.mutual_information(x, species == 0, base=2)
    assert 0.85 < result.value <= stats.entropy([1, 2], base=2) + 1e-12
    assert result.confidence_interval().high <= 1


@pytest.mark.parametrize("columns", [1, 4])
def test_labels_may_be_renumbered_or_named(columns):
    x, species = load_iris(return_X_y=True)
    names = np.array(["b", "c", "a"])[species]
    expected = es.mutual_information(x[:, :columns], species)
    for same in (
        np.array([5, -1, 2.5])[species],
        names,
        list(names),
        pd.Categorical(names),
        pl.Series(names),
    ):
        result = es.mutual_information(x[:, :columns], same)
        assert (result.value, result.log_pvalue) == pytest.approx((expected.value, expected.log_pvalue))


def test_a_response_tuned_to_orientation(rng, coverage):
    angles = np.arange(8) * np.pi / 8
    shown, truth = rng.choice(angles, (40, 800, 1)), information_of_means(1.5 * np.cos(2 * angles))
    result = es.mutual_information(shown, 1.5 * np.cos(2 * shown) + rng.normal(size=shown.shape))
    assert result.value.mean() == pytest.approx(truth, abs=0.02)
    assert coverage(result, truth) >= 0.9
    assert (result.bound == "").all()


def test_tables_of_labels(rng, coverage):
    x, other = rng.integers(4, size=(2, 400, 300, 1))
    table = np.eye(4) / 8 + 1 / 32
    truth = 2 * np.log(4) - stats.entropy(table.ravel())
    result = es.mutual_information(x, np.where(rng.random(x.shape) < 0.5, x, other))
    assert abs(result.value.mean() - truth) < 3 * stats.sem(result.value) < result.plugin.mean() - truth
    assert coverage(result, truth) >= 0.9
    assert set(result.method) == {"discrete"}
    counts = stats.contingency.crosstab(x[0], other[0]).count
    expected = stats.chi2_contingency(counts, lambda_="log-likelihood").pvalue
    assert es.mutual_information(x[0], other[0]).pvalue == pytest.approx(expected)
    assert es.mutual_information(x[0], x[0]).value == pytest.approx(min(es.entropy(x[0]).value, np.log(4)))


def test_each_item_has_its_own_method(rng):
    x, y = rng.normal(size=(2, 5, 400, 1))
    x[1], x[2], y[2], y[3], x[4] = np.exp(x[1]), x[2] > 0, y[2] > 0, x[3] ** 2 + y[3], 0
    x[1, 0] = np.nan
    result = es.mutual_information(x, y, nan_policy="omit", on_invalid="nan")
    assert result.method.tolist() == ["normal", "copula", "discrete", "neighbours", ""]
    for i in range(4):
        alone = es.mutual_information(x[i], y[i], nan_policy="omit")
        together = (
            result.value[i],
            result.pvalue[i],
            result.confidence_interval().high[i],
            result.sample_size[i],
        )
        assert together == pytest.approx(
            (alone.value, alone.pvalue, alone.confidence_interval().high, alone.sample_size)
        )


@pytest.mark.parametrize("method", ["normal", "copula", "discrete", "neighbours"])
def test_each_model_can_be_named(rng, method):
    x, y = np.round(1.5 * (rng.normal(size=(2, 3000)) + rng.normal(size=3000)))
    result = es.mutual_information(x, y, method=method)
    assert (result.method, result.value) == (method, pytest.approx(0.14, abs=0.05))
    assert es.entropy(x, method=method).value == pytest.approx(2.18, abs=0.05)
    assert es.kl_divergence(x + 1, y, method=method).value == pytest.approx(0.11, abs=0.05)


def test_the_order_of_rows_and_of_arguments_changes_nothing(rng):
    x = rng.normal(size=500)
    y, order = np.round(x**2 + rng.normal(size=500), 1), rng.permutation(500)
    assert es.mutual_information(x, y).value == pytest.approx(es.mutual_information(x[order], y[order]).value)
    y += rng.random(500) / 10
    assert es.mutual_information(x, y).value == pytest.approx(es.mutual_information(y, x).value)


def test_rare_cells_of_labels_are_no_dependence(rng):
    x, y = rng.poisson(3, (2, 1000, 3)).astype(float)
    result = es.mutual_information(np.c_[x, rng.normal(size=1000)], y, method="neighbours")
    assert abs(result.value) < 0.05
    x, y = rng.poisson(3, (2, 1000, 2))
    w = rng.normal(size=1000)
    first, second = (es.mutual_information(np.c_[x, w], codes).value for codes in (y, 7 * y % 23))
    assert first == second


def test_a_sparse_table_still_shows_its_information(rng):
    stimulus = np.arange(120) % 4
    counts = rng.poisson(0.3 + 1.5 * (stimulus[:, None] == np.arange(8) % 4))
    result = es.mutual_information(stimulus, counts)
    assert (result.method, result.bound) == ("discrete", "lower")
    assert 0.3 < result.value < np.log(4)
    assert result.pvalue < 1e-6
    assert es.mutual_information(3 - stimulus, 5 * counts % 11).value == pytest.approx(result.value)


def test_pairs_bound_the_information_of_a_sparse_table(rng):
    first = rng.integers(5, size=(200, 1))
    copies = np.hstack([first] + [(first + rng.integers(2, size=(200, 1))) % 5 for _ in range(9)])
    assert 3 < es.multiinformation(copies).value < 9 * np.log(5 / 2)
    assert np.mean(es.multiinformation(rng.integers(4, size=(20, 60, 5))).pvalue < 0.05) <= 0.15
