"""Results are immutable, lazy and readable."""

import pickle

import numpy as np
import pytest

import entroseries as es

X = np.random.default_rng(0).normal(size=(3, 40, 4)) + np.random.default_rng(1).normal(size=(3, 40, 1))


def test_nothing_can_be_changed():
    result = es.multiinformation(X)
    for name in ("value", "pvalue", "posterior", "base", "new"):
        with pytest.raises(AttributeError):
            setattr(result, name, 0)
    for array in (result.value, result.stderr, result.pvalue, result.sample_size, result.posterior.mean):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 0


def test_lazy_fields_wait_to_be_asked_and_do_not_see_later_changes_to_the_data():
    x = X.copy()
    result = es.multiinformation(x)
    repr(result)
    assert not {"stderr", "pvalue", "posterior"} & set(vars(result))
    x[:] = 0
    assert result.stderr is result.stderr
    assert (result.stderr == es.multiinformation(X).stderr).all()


@pytest.mark.parametrize("estimator", [es.entropy, es.multiinformation])
def test_base_scales_every_information_field(estimator):
    def fields(result):
        posterior = result.posterior
        intervals = [*result.confidence_interval(), *posterior.credible_interval()]
        return [
            result.value,
            result.plugin,
            result.stderr,
            posterior.mean,
            *intervals,
            *posterior.draws(2, 0),
        ]

    nats, bits = estimator(X[0]), estimator(X[0], base=2)
    assert np.array(fields(bits)) * np.log(2) == pytest.approx(fields(nats))
    assert (nats.unit, bits.unit) == ("nats", "bits")
    assert type(bits.value) is float
    assert float(bits) == bits.value


def test_results_survive_pickling():
    result = es.multiinformation(X[0])
    assert repr(result) == repr(pickle.loads(pickle.dumps(result)))


def test_printing():
    single = repr(es.mutual_information(X[0, :, 0], X[0, :, 1], X[0, :, 2], base=2)).splitlines()
    assert single[0] == "Conditional mutual information in bits, N = 40"
    assert [line.split()[0] for line in single[1:]] == [
        "value",
        "stderr",
        "95%",
        "plugin",
        "pvalue",
        "method",
    ]
    x = np.tile(X, (500, 1, 1))
    x[0, :5] = np.nan
    batch = repr(es.entropy(x, nan_policy="omit")).splitlines()
    assert batch[0] == "Entropy in nats, N = 35 to 40, batch of shape (1500,)"
    assert len(batch) == 4


def test_bad_levels_and_sizes():
    result = es.multiinformation(X[0])
    for level in (95, 0, 1, np.nan, "95%"):
        with pytest.raises(ValueError, match=r"such as 0\.95"):
            result.confidence_interval(level)
    with pytest.raises(ValueError, match=r"limit of 0\.9999 "):
        result.posterior.credible_interval(0.99999)
    with pytest.raises(ValueError, match=r"size must be .* got 0"):
        result.posterior.draws(0)


@pytest.mark.parametrize(("blocks", "rho"), [((1,) * 8, 0), ((1,) * 8, 0.7), ((7, 1), 0.2), ((3, 2, 3), 0.3)])
def test_the_posterior_interval_from_moments_is_that_of_the_draws(monkeypatch, blocks, rho):
    monkeypatch.setattr("entroseries.inference.normal.posterior._LARGE", 8)
    posterior = es.multiinformation_from_covariance(rho + (1 - rho) * np.eye(8), 50, blocks).posterior
    draws = posterior.draws(50_000, 1)
    expected = np.quantile(draws, [0.025, 0.975])
    np.testing.assert_allclose(posterior.credible_interval(), expected, atol=0.05 * draws.std())
    assert np.ptp(posterior.credible_interval()) == pytest.approx(np.ptp(expected), rel=0.01)
