import tracemalloc

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

import entroseries as es
from entroseries import generated
from entroseries.inference.edgeworth import UnsettledSeriesError


def truth(law):
    return stats.norm(scale=law.std()).entropy() - law.entropy()


def mixed(rng, x):
    return x @ rng.normal(size=(x.shape[-1],) * 2) + 10 * rng.normal(size=x.shape[-1])


@pytest.fixture
def rng():
    return np.random.default_rng(2011)


@settings(max_examples=12)
@given(st.integers(1, 4), st.sampled_from([1, 2, 3]), st.integers(0, 2**32))
def test_linear_maps_and_the_order_of_rows_change_nothing(m, order, seed):
    rng = np.random.default_rng(seed)
    x = rng.gamma(20, size=(300, m))
    a, b = (
        es.negentropy(x, order),
        es.negentropy(rng.permutation(mixed(rng, x)) * np.logspace(-150, 150, m), order),
    )
    assert (a.value, a.plugin, a.stderr) == pytest.approx((b.value, b.plugin, b.stderr), rel=1e-7)


def test_plugin_is_mardias_skewness_over_12(rng):
    x = mixed(rng, rng.gamma(3, size=(80, 4)))
    q = np.linalg.qr(x - x.mean(0)).Q
    assert es.negentropy(x, 1).plugin == pytest.approx(np.mean((80 * q @ q.T) ** 3) / 12)


@pytest.mark.parametrize(("m", "order"), [(1, 8), (2, 1), (3, 3)])
def test_few_rows_get_the_plain_jackknife(rng, m, order):
    def statistic(x):
        z = np.linalg.qr(x - x.mean(0)).Q * np.sqrt(len(x) - 1)
        series = generated.negentropy([es.kstat(z, r) for r in range(3, order + 3)])
        return series - generated.negentropy_null_mean(m, len(x), order)

    x = rng.gamma(5, size=(25, m))
    pseudo = [25 * statistic(x) - 24 * statistic(np.delete(x, i, 0)) for i in range(25)]
    result = es.negentropy(x, order)
    assert (result.value, result.stderr) == pytest.approx((np.mean(pseudo), stats.sem(pseudo)), rel=1e-7)


@pytest.mark.parametrize(
    ("shape", "order", "expected"), [(None, 1, 0), (None, 2, 0), (10, 1, 0.1), (10, 2, 0.1025)]
)
def test_bias_is_removed_and_stderr_is_the_spread(rng, shape, order, expected):
    result = es.negentropy(
        rng.gamma(shape, size=(250, 100, 3)) if shape else rng.normal(size=(250, 100, 3)), order
    )
    assert abs(result.value.mean() - expected) < 3 * stats.sem(result.value) < result.plugin.mean() - expected
    assert 0.85 < np.sqrt(np.mean(result.stderr**2)) / result.value.std() < 1.6


def test_sorted_rows_keep_their_standard_error(rng):
    x = rng.gamma(10, size=200_000)
    assert es.negentropy(np.sort(x), 2).stderr == pytest.approx(es.negentropy(x, 2).stderr, rel=0.4)


def test_an_explicit_order_returns_that_truncation(rng):
    x = rng.uniform(size=100_000)
    results = [es.negentropy(x, order) for order in range(4)]
    assert [result.value for result in results] == pytest.approx([0, 0, 0.03, 0.066], abs=0.002)
    assert all(result.value + result.truncation > truth(stats.uniform()) for result in results)
    assert es.negentropy(rng.integers(3, size=500), 1).truncation == np.inf
    low, high = results[2].confidence_interval(0.999)
    assert low < 0.03 < high < 0.035
    assert "series, truncated at order 2" in repr(results[2])


def test_a_late_look_at_truncation_ignores_changes_to_the_data(rng):
    x = rng.gamma(10, size=500)
    expected, result = es.negentropy(x, 1).truncation, es.negentropy(x, 1)
    x[:] = 0
    assert result.truncation == expected


def test_entropy_subtracts_the_negentropy(rng):
    x = rng.gamma(10, size=(200, 150, 2))
    result, parts = (
        es.entropy(x, method="edgeworth", order=1),
        (es.entropy(x, method="normal"), es.negentropy(x, 1)),
    )
    np.testing.assert_allclose(result.value, parts[0].value - parts[1].value)
    np.testing.assert_allclose(result.plugin, parts[0].plugin - parts[1].plugin)
    assert abs(result.value.mean() - 2 * stats.gamma(10).entropy()) < 3 * stats.sem(result.value)
    assert result.stderr.mean() == pytest.approx(result.value.std(), rel=0.15)


def test_bits(rng):
    x = rng.gamma(10, size=500)
    nats, bits = es.entropy(x, method="edgeworth"), es.entropy(x, method="edgeworth", base=2)
    for field in ("value", "plugin", "stderr", "truncation"):
        assert getattr(bits, field) == pytest.approx(getattr(nats, field) / np.log(2))
    assert bits.confidence_interval() == pytest.approx(np.divide(nats.confidence_interval(), np.log(2)))


def test_one_bad_item_in_a_batch(rng):
    x = rng.normal(size=(4, 500, 2))
    x[1, :, 0], x[2] = 1, rng.integers(3, size=(500, 2))
    with pytest.raises(ValueError, match="batch item 1: column 0 of x is constant"):
        es.negentropy(x)
    with pytest.raises(UnsettledSeriesError, match="batch item 0: column 0 of x is discrete"):
        es.negentropy(x[2:])
    result = es.negentropy(x, on_invalid="nan")
    assert np.isnan([result.value, result.truncation, *result.confidence_interval()]).sum(0).tolist() == [
        0,
        4,
        4,
        0,
    ]
    assert result.value[3] == pytest.approx(es.negentropy(x[3]).value)


def test_containers_and_missing_values(rng):
    x = rng.integers(0, 3000, (300, 2, 8)).sum(-1)
    frame = pd.DataFrame(np.vstack([x, [1, np.nan]]), columns=["a", "b"])
    with pytest.raises(ValueError, match="column 'b'"):
        es.negentropy(frame)
    results = [es.negentropy(same) for same in (x, x.tolist(), x.astype(np.float32) + 1e4)]
    results += es.negentropy(frame, nan_policy="omit"), es.negentropy(x.T, axis=1)
    assert [result.value for result in results] == pytest.approx([results[0].value] * 5, rel=1e-9)


@pytest.mark.parametrize(
    ("shape", "order", "message"),
    [
        ((4, 4), None, "N = 4.*D = 4"),
        ((6, 4), None, "N = 6.*D = 4.*at least 8"),
        ((50, 2), 4, "order=4"),
        ((50, 1), -1, "order=-1"),
        ((50, 1), True, "order=True"),
        ((500, 80), 2, "80\\^4"),
    ],
)
def test_refusals(rng, shape, order, message):
    with pytest.raises(ValueError, match=message):
        es.negentropy(rng.normal(size=shape), order)


@pytest.mark.parametrize("order", [0, 2])
def test_one_row_with_all_the_variance(rng, order):
    x = rng.normal(size=(100, 2))
    x[0, 0] = 1e12
    with pytest.raises(ValueError, match="remove the outliers"):
        es.negentropy(x, order)


@pytest.mark.parametrize("estimator", [es.negentropy, lambda x: es.negentropy(x, 3), es.normality_test])
def test_memory_is_linear(rng, estimator):
    x = rng.normal(size=(100_000, 3))
    tracemalloc.start()
    estimator(x)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 25 * x.nbytes


def test_the_interval_of_a_truncation_allows_for_unseen_tails(rng, coverage):
    assert coverage(es.negentropy(rng.laplace(size=(100, 1000, 1)), 2), 3**2 / 48) >= 0.88
