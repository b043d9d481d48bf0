"""The variance of multiinformation, by routes that share nothing with its integral."""

import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import integrate, linalg, special

import entroseries as es
from entroseries import generated, numeric
from entroseries.numeric.laws.variance import mutual_information_variance
from entroseries.numeric.precision import context

REFERENCE = json.loads((Path(__file__).parent / "reference_variance.json").read_text())


def paired(rho, extra=0):
    """Blocks of len(rho) and len(rho) + extra variables, with these canonical correlations."""
    pairs = np.eye(2 * len(rho)) + np.kron([[0, 1], [1, 0]], np.diag(rho))
    return linalg.block_diag(pairs, np.eye(extra))


def random_covariance(rng, *shape):
    x = rng.normal(size=(*shape, shape[-1] + 2))
    return x @ x.mT


@pytest.mark.parametrize("row", REFERENCE)
def test_reference_values(row):
    found = es.multiinformation_variance(row["cov"], row["blocks"], row["nu"])
    assert found == pytest.approx(row["variance"], rel=1e-10)
    assert isinstance(found, float)


@pytest.mark.parametrize(("rho", "nu"), [(0.3, 2), (0.9, 3), (0.999, 2), (0.6, 30), (0.99, 12.5)])
def test_two_scalars_by_quadrature(rho, nu):
    """Hotelling's density of the sample correlation r, in z = atanh r, where i = ln cosh z."""
    z = np.linspace(-60, 60, 6001)
    r, information = np.tanh(z), np.logaddexp(z, -z) - np.log(2)
    density = np.exp((1 - nu) * information) * (1 - rho * r) ** (0.5 - nu)
    density *= special.hyp2f1(0.5, 0.5, nu + 0.5, (1 + rho * r) / 2)
    mass, first, second = (integrate.trapezoid(density * information**n) for n in range(3))
    found = es.multiinformation_variance(paired([rho]), (1, 1), nu)
    assert found == pytest.approx(second / mass - (first / mass) ** 2, rel=1e-8)


@pytest.mark.parametrize(
    ("rho", "extra", "nu"),
    [([0.6, 0.4], 0, 4), ([0.5, 0.4, 0.3], 2, 8), ([0.99, 0.9, 0.7, 0.1], 1, 300), ([0.9, 1e-4], 48, 1e9)],
)
def test_against_zonal_polynomials(rho, extra, nu):
    blocks = len(rho), len(rho) + extra
    expected = mutual_information_variance(context(12), *blocks, nu, np.square(rho).tolist())
    found = es.multiinformation_variance(paired(rho, extra), blocks, nu)
    assert found == pytest.approx(float(expected), rel=1e-9, abs=0)


@pytest.mark.parametrize(
    ("size", "nu"), [(1, 2), (2, 3.5), (3, 6), (10, 25), (50, 100), (50, 1e6), (200, 400)]
)
def test_correlations_near_one(size, nu):
    """The blocks' determinants then move together, which leaves the variance of the whole's."""
    found = es.multiinformation_variance(paired([1 - 1e-13] * size), (size, size), nu)
    assert found == pytest.approx(generated.cumulant(2, 2 * size, nu) / 4, rel=1e-8, abs=0)


def test_blocks_of_fifty_against_the_series():
    rho = np.linspace(0.05, 0.9999, 50)
    series = generated.mutual_information_variance(50, 50, 800, rho**2, order=12)
    assert es.multiinformation_variance(paired(rho), (50, 50), 800) == pytest.approx(series, rel=1e-9)
    # At nu = D only the part that the correlations add has a usable series.
    series = np.diff(generated.mutual_information_variance(50, 50, 100, [0 * rho, rho**2], order=12))
    found = np.diff(es.multiinformation_variance([np.eye(100), paired(rho)], (50, 50), 100))
    assert found == pytest.approx(series, rel=1e-8)


@pytest.mark.parametrize(
    ("blocks", "nu", "rho"), [((2, 1, 3), 8, 0.5), ((1,) * 6, 9, 0.995), ((4, 4), 10, 0.9)]
)
def test_by_simulation(blocks, nu, rho):
    D, owner = sum(blocks), np.repeat(np.arange(len(blocks)), blocks)
    cov = linalg.toeplitz(rho ** np.sqrt(np.arange(D)))
    x = np.linalg.cholesky(cov) @ np.random.default_rng(nu).normal(size=(60_000, D, nu))
    S = x @ x.mT
    information = (np.linalg.slogdet(S * (owner[:, None] == owner))[1] - np.linalg.slogdet(S)[1]) / 2
    squares = (information - information.mean()) ** 2
    error = squares.std() / np.sqrt(len(squares))
    assert es.multiinformation_variance(cov, blocks, nu) == pytest.approx(squares.mean(), abs=4 * error)


@given(st.lists(st.integers(1, 4), min_size=2, max_size=5), st.integers(0, 100), st.sampled_from([0, 5, 1e9]))
def test_invariance(blocks, seed, excess):
    """Neither a linear map within each block, in any units, nor the order of the blocks matters."""
    rng, D = np.random.default_rng(seed), sum(blocks)
    cov = random_covariance(rng, D)
    mixing = linalg.block_diag(*(rng.normal(size=(size, size)) + 4 * np.eye(size) for size in blocks))
    mixing *= 10 ** rng.uniform(-100, 100, (D, 1))
    expected = es.multiinformation_variance(cov, blocks, D + excess)
    found = es.multiinformation_variance((mixing @ cov @ mixing.T)[::-1, ::-1], blocks[::-1], D + excess)
    assert found == pytest.approx(expected, rel=1e-9, abs=0)
    assert expected > es.independence_law(blocks, D + excess).var()


def test_a_nearly_singular_block():
    mixing, cov = linalg.block_diag([[1, 0], [1, 2.0**-20]], np.eye(2)), paired([0.75, 0.5])
    found = es.multiinformation_variance(mixing @ cov @ mixing.T, (2, 2), 9)
    assert found == pytest.approx(es.multiinformation_variance(cov, (2, 2), 9), rel=1e-3)


def test_independent_blocks():
    found = es.multiinformation_variance(np.eye(6, dtype=int), (1, 2, 3), 1e9)
    expected = numeric.exact("multiinformation_cumulant", n=2, blocks=(1, 2, 3), nu=10**9)
    assert found == pytest.approx(float(expected), rel=1e-12, abs=0)


def test_a_batch():
    covs = random_covariance(np.random.default_rng(0), 2, 3, 6)
    expected = [[es.multiinformation_variance(cov, (2, 1, 2, 1), 9) for cov in row] for row in covs]
    np.testing.assert_allclose(es.multiinformation_variance(covs, (2, 1, 2, 1), 9), expected, rtol=1e-13)
    assert es.multiinformation_variance(covs[:0], (3, 3), 9).shape == (0, 3)


@pytest.mark.parametrize(
    ("cov", "blocks", "message"),
    [
        ([[1, 2], [2, 1]], (1, 1), "cov is not positive definite: .* eigenvalue -1"),
        ([[1, 3], [3, 9]], (1, 1), "not positive definite"),
        ([np.eye(2), np.ones((2, 2))], (1, 1), r"cov\[1\] is not positive definite"),
        ([[1, 0], [0, 0]], (1, 1), r"cov\[1, 1\] is 0.0, but a positive definite"),
        (paired([1 - 2e-15], 1), (2, 1), "columns 0 to 1 are linearly dependent"),
        ([[1, 0.5], [0.2, 1]], (1, 1), r"cov\[0, 1\] is 0.5, but .* symmetric"),
        ([[1, np.nan], [0, 1]], (1, 1), r"cov\[0, 1\] is nan"),
        (np.eye(3), (1, 1), "blocks add up to 2"),
        (np.eye(2) + 0j, (1, 1), "complex"),
        (np.eye(2), (2,), "two or more blocks"),
        (np.eye(12), (6, 6), "nu must exceed D - 1 = 11"),
    ],
)
def test_bad_input(cov, blocks, message):
    with pytest.raises(ValueError, match=message):
        es.multiinformation_variance(cov, blocks, 9)


@pytest.mark.parametrize(
    ("rho", "nu"), [([0.999], 1.5), ([0.6], 1e9), ([0.7, 0.3], 4), ([0.5, 0.4, 0.2], 9), ([0.9] * 4, 500)]
)
def test_complex_data_against_the_schur_series(rho, nu):
    size, squares = len(rho), np.square(rho).tolist()
    expected = mutual_information_variance(context(12), size, size, nu, squares, "complex")
    found = es.multiinformation_variance(paired(rho), (size, size), nu, field="complex")
    assert found == pytest.approx(float(expected), rel=1e-8)


@pytest.mark.parametrize("size", [2, 5, 200])
def test_complex_blocks_at_correlation_one_have_the_variance_of_the_whole(size):
    found = es.multiinformation_variance(paired([1 - 1e-13] * size), (size, size), 2 * size, field="complex")
    assert found == pytest.approx(generated.entropy_variance(2 * size, 2 * size, field="complex"), rel=1e-9)


def test_a_hermitian_covariance_against_simulation():
    rng = np.random.default_rng(3)
    mixing, x = (rng.normal(size=(*shape, 2)) @ [1, 1j] for shape in [(5, 5), (20_000, 5, 8)])
    x = mixing @ x
    S = x @ x.mT.conj()
    logdets = [np.linalg.slogdet(S[:, a:b, a:b])[1] for a, b in [(0, 2), (2, 3), (3, 5), (0, 5)]]
    information = sum(logdets[:3]) - logdets[3]
    squares = (information - information.mean()) ** 2
    found = es.multiinformation_variance(mixing @ mixing.T.conj(), (2, 1, 2), 8, field="complex")
    assert found == pytest.approx(squares.mean(), abs=4 * squares.std() / len(squares) ** 0.5)
    with pytest.raises(ValueError, match="Hermitian"):
        es.multiinformation_variance([[1, 0.5j], [0.5j, 1]], (1, 1), 8, field="complex")


def test_the_complex_series_meets_the_integral():
    series = generated.mutual_information_variance(2, 3, 80, [0.64, 0.25], order=12, field="complex")
    found = es.multiinformation_variance(paired([0.8, 0.5], 1), (2, 3), 80, field="complex")
    assert found == pytest.approx(series, rel=1e-11)


def test_a_complex_covariance_needs_its_field():
    with pytest.raises(ValueError, match="field='complex'"):
        es.multiinformation_variance([[1, 0.5j], [-0.5j, 1]], (1, 1), 8)
