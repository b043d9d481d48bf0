"""The exact laws against values computed in other ways."""

import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import special, stats

import entroseries as es
from entroseries import numeric
from entroseries.numeric.laws.special_cases import independence_tails, logdet_tails
from entroseries.numeric.precision import context

HERE = Path(__file__).parent
REFERENCE = json.loads((HERE / "reference_laws.json").read_text())
# The logarithm of numeric.exact at points of every region, for laws too large to referee in a test.
EXTREMES = json.loads((HERE / "extremes.json").read_text())


def assert_logs_agree(found, expected, tolerance=1e-10):
    """Relative error in the value down to 1e-300, and in its logarithm beyond."""
    assert abs(found - expected) <= tolerance * (1 if expected > -691 else -expected)


@pytest.mark.parametrize("row", REFERENCE)
def test_reference_values(row):
    law = getattr(es, row["law"])(row.get("D") or row["blocks"], row["nu"])
    for kind in "cdf", "sf", "pdf":
        assert getattr(law, kind)(row["x"]) == pytest.approx(float(row[kind]), rel=1e-11, abs=0)
    cdf, sf = float(row["cdf"]), float(row["sf"])
    assert (law.ppf(cdf) if cdf < sf else law.isf(sf)) == pytest.approx(row["x"], rel=1e-11, abs=0)


@pytest.mark.parametrize("row", EXTREMES)
def test_extremes_of_the_domain(row):
    shape = row.get("D") or np.repeat(*np.transpose(row["sizes_and_counts"]))
    law = getattr(es, row["law"])(shape, row["nu"])
    assert_logs_agree(getattr(law, row["method"])(row["x"]), row["value"])


@pytest.mark.parametrize("D", [1, 2])
@pytest.mark.parametrize("excess", [-1 + 1e-9, -0.5, 0, 1, 17.5, 2000])
def test_chi_square_cases(D, excess):
    law, ctx = es.logdet_law(D, D + excess), context(40)
    levels = 10 ** -(10 ** np.random.default_rng(D).uniform(-0.6, 2.477, 6))
    for x in (
        *law.ppf(levels),
        *law.isf(levels),
        law.ppf(1e-300) - 9,
        law.ppf(1e-300) - 99,
        9 * law.isf(1e-300),
    ):
        cdf, sf = logdet_tails(ctx, D, D + excess, x)
        assert_logs_agree(law.logcdf(x), ctx.log(cdf), 1e-11)
        assert_logs_agree(law.logsf(x), ctx.log(sf), 1e-11)


@pytest.mark.parametrize("blocks", [(1, 1), (1, 2), (2, 2), (7, 2), (1, 40), (999, 1), (2, 998)])
@pytest.mark.parametrize("excess", [-0.999, 0, 3.5, 300])
def test_beta_cases(blocks, excess):
    nu, ctx = sum(blocks) + excess, context(30)
    law = es.independence_law(blocks, nu)
    levels = 10 ** -(10 ** np.random.default_rng(nu > 9).uniform(-0.6, 2.1, 4))
    for x in *law.ppf(levels), 1e-30, 1e-320:
        assert_logs_agree(law.logcdf(x), ctx.log(independence_tails(ctx, blocks, nu, x)[0]), 1e-11)
    for x in *law.isf([*levels, 1e-300]), 1e7:
        assert_logs_agree(law.logsf(x), ctx.log(independence_tails(ctx, blocks, nu, x)[1]), 1e-11)


@pytest.mark.parametrize("seed", range(25))
def test_beta_cases_at_random_up_to_a_billion_samples(seed):
    rng = np.random.default_rng(seed)
    p, q = rng.integers(1, 3), int(10 ** rng.uniform(0, 3))
    nu = p + q + 10 ** rng.uniform(3.5, 9)
    law, levels = es.independence_law((p, q), nu), 10 ** -(10 ** rng.uniform(-1, 2.14, 200))
    a, b = p * q / 2, p * (nu - p - q + 1) / 2
    for tail, x, beta in (
        (law.cdf, law.ppf(levels), special.betainc),
        (law.sf, law.isf(levels**2), special.betaincc),
    ):
        np.testing.assert_allclose(tail(x), beta(a, b, -np.expm1(-2 * x / p)), rtol=1e-11)


def test_the_logarithm_of_a_tail_near_one_keeps_its_digits():
    assert es.logdet_law(5, 20).logcdf(12) == pytest.approx(-8.7032486964632e-27, rel=1e-11, abs=0)


@pytest.mark.parametrize(
    ("name", "parameters"),
    [
        ("logdet_cdf", {"D": 4, "nu": 4, "x": -75}),
        ("logdet_cdf", {"D": 3, "nu": 2e7, "x": -5.5}),
        ("logdet_pdf", {"D": 4, "nu": 4, "x": -75}),
        ("independence_pdf", {"blocks": (1, 2, 2), "nu": 6, "x": 1e-25}),
        ("independence_pdf", {"blocks": (1, 2, 2), "nu": 6, "x": 5000}),
    ],
)
def test_closed_forms_past_the_last_contour(name, parameters):
    family, kind = name.split("_")
    *shape, x = parameters.values()
    ctx = context(15)
    expected = ctx.log(numeric.DEFINITIONS[name](ctx, **parameters))
    assert_logs_agree(getattr(getattr(es, f"{family}_law")(*shape), f"log{kind}")(x), expected, 1e-13)


def test_the_referee_agrees_with_its_special_cases():
    ctx = context(25)
    found = numeric.DEFINITIONS["independence_sf"](ctx, blocks=(2, 3), nu=9, x=4)
    assert abs(found / independence_tails(ctx, (2, 3), 9, 4)[1] - 1) < 1e-22
    found = numeric.exact("logdet_cdf", D=1, nu=3, x=-2, dps=5)
    assert abs(found / logdet_tails(ctx, 1, 3, -2)[0] - 1) < 1e-5


@st.composite
def laws(draw):
    blocks = draw(st.lists(st.sampled_from([1, 1, 2, 3, 10, 250]), min_size=1, max_size=4))
    nu = sum(blocks) + draw(st.sampled_from([0, 0.5, 3, 100, 1e5, 1e9]))
    return es.independence_law(blocks, nu) if len(blocks) > 1 else es.logdet_law(blocks[0], nu)


@given(laws(), st.floats(0.01, 140))
def test_quantiles_invert_tails(law, digits):
    level = 10**-digits
    assert law.cdf(law.ppf(level)) == pytest.approx(level, rel=1e-10, abs=0)
    assert law.sf(law.isf(level)) == pytest.approx(level, rel=1e-10, abs=0)


@given(laws(), st.floats(-20, 20))
def test_density_integrates_to_the_tail(law, score):
    """Each is interpolated on its own, so this ties them together across the edges of cells."""
    tail, quantile = (law.cdf, law.ppf) if score < 0 else (law.sf, law.isf)
    a, b = quantile(stats.norm.sf(abs(score)) * np.array([1, 0.5]))
    nodes, weights = np.polynomial.legendre.leggauss(30)
    mass = abs(b - a) / 2 * weights @ law.pdf((a + b) / 2 + (b - a) / 2 * nodes)
    assert mass == pytest.approx(tail(a) - tail(b), rel=1e-10, abs=0)


@given(laws())
def test_tails_are_monotone_over_every_magnitude(law):
    x = np.sort([*law.ppf(np.linspace(0.001, 0.999, 200)), *np.geomspace(1e-300, 1e6, 20), -1, -1e3, -1e300])
    logcdf, logsf = law.logcdf(x), law.logsf(x)
    assert (logcdf[1:] >= logcdf[:-1] - 1e-13).all()
    assert (logsf[1:] <= logsf[:-1] + 1e-13).all()
    np.testing.assert_allclose(np.exp(logcdf) + np.exp(logsf), 1, rtol=1e-14)


@pytest.mark.parametrize(("blocks", "nu"), [((3, 3), 19), ((1, 2, 4), 7), ((1,) * 12, 14)])
def test_laws_describe_real_wishart_matrices(blocks, nu):
    D, rng = sum(blocks), np.random.default_rng(nu)
    x = rng.normal(size=(8000, D, nu))
    S, owner = x @ x.mT, np.repeat(np.arange(len(blocks)), blocks)
    logdet = np.linalg.slogdet(S)[1]
    information = (np.linalg.slogdet(S * (owner[:, None] == owner))[1] - logdet) / 2
    for law, sample in (
        (es.independence_law(blocks, nu), information),
        (es.logdet_law(D, nu), D * np.log(nu) - logdet),
        (es.entropy_law(D, nu), (logdet - D * np.log(nu)) / 2),
    ):
        assert stats.kstest(sample, law.cdf).pvalue > 0.001
        assert stats.ks_2samp(sample, law.rvs(20_000, rng)).pvalue > 0.001


def test_the_posterior_describes_inverse_wishart_matrices():
    S, nu = np.array([[4.0, 1, 0], [1, 3, 1], [0, 1, 9]]), 6
    entropies = np.linalg.slogdet(2 * np.pi * np.e * stats.invwishart(nu, S).rvs(8000, 0))[1] / 2
    law = es.posterior_entropy_law(3, nu, plugin=stats.multivariate_normal(cov=S / nu).entropy())
    assert stats.kstest(entropies, law.cdf).pvalue > 0.001
