import numpy as np
import pandas as pd
import pytest
from scipy import stats

import entroseries as es


@pytest.fixture
def rng():
    return np.random.default_rng(1999)


@pytest.mark.parametrize("order", [0, 1])
def test_unbiased_for_two_normal_laws(rng, order):
    result = es.kl_divergence(rng.normal(0.3, 0.8, (200, 40, 3)), rng.normal(size=(200, 30, 3)), order)
    expected = 3 * (0.64 + 0.09 - 1 - np.log(0.64)) / 2
    assert abs(result.value.mean() - expected) < 3 * stats.sem(result.value) < result.plugin.mean() - expected
    assert 0.85 < np.sqrt(np.mean(result.stderr**2)) / result.value.std() < 1.6


@pytest.mark.parametrize(("m", "order"), [(1, 4), (2, 2), (4, 1)])
def test_a_linear_map_of_both_changes_nothing(rng, m, order):
    x, y = rng.gamma(30, size=(400, m)), rng.gamma(31, size=(500, m))
    matrix = rng.normal(size=(m, m)) * np.logspace(-20, 20, m)
    a, b = es.kl_divergence(x, y, order), es.kl_divergence((x + 1e4) @ matrix, (y + 1e4) @ matrix, order)
    assert (a.value, a.plugin, a.stderr) == pytest.approx((b.value, b.plugin, b.stderr), rel=1e-6)
    assert es.kl_divergence(x, x, order).plugin == pytest.approx(0, abs=1e-10)


def test_batches_broadcast(rng):
    x, y = rng.normal(size=(3, 200, 2)), rng.normal(size=(300, 2))
    x[1, :, 0] = 9
    result = es.kl_divergence(x, y, on_invalid="nan")
    assert np.isnan(result.value).tolist() == [False, True, False]
    assert result.value[2] == pytest.approx(es.kl_divergence(x[2], y).value)


@pytest.mark.parametrize("units", [1e-200, 1e100, [1, 1e-9]])
def test_samples_in_other_units(rng, units):
    x, y = rng.normal(size=(2, 100, 2))
    with pytest.raises(ValueError, match="same units"):
        es.kl_divergence(x * units, y, order=1)


def test_the_variables_must_agree(rng):
    x = pd.DataFrame(rng.normal(size=(50, 2)), columns=["a", "b"])
    with pytest.raises(ValueError, match="x has 2 variables and y has 1"):
        es.kl_divergence(x, x["a"])
    with pytest.raises(ValueError, match="different orders"):
        es.kl_divergence(x, x[["b", "a"]])
    with pytest.raises(ValueError, match="do not broadcast"):
        es.kl_divergence(np.stack([x] * 2), np.stack([x] * 3))


def test_a_sparse_table_gets_a_useful_bound(rng):
    result = es.kl_divergence(rng.poisson(1, (200, 6)), rng.poisson(1.8, (200, 6)))
    assert result.bound == "lower"
    assert 0.5 < result.value < 6 * (0.8 - np.log(1.8)) + 2 * result.stderr


def test_enough_normal_rows_keep_the_normal_interval(rng):
    x, y = rng.normal(size=(2, 100, 500, 1))
    default, normal = (es.kl_divergence(x, y + 1, method=m).confidence_interval() for m in ("auto", "normal"))
    assert np.mean(np.equal(default, normal).all(0)) >= 0.98
