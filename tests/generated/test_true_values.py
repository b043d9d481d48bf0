import json
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from entroseries import generated, numeric
from entroseries.generated.uniform_coefficients import CUMULANTS, REACH
from entroseries.runtime import uniform

BIASES = ["multiinformation_bias", "posterior_multiinformation_bias"]
OF_D = ["skewness", "kurtosis", "entropy_bias", "entropy_variance", "posterior_entropy_bias"]

dimensions = st.one_of(st.integers(1, 40), st.floats(0, 6).map(lambda e: int(10**e)))
distances = st.one_of(st.floats(-9, 18).map(lambda e: 10**e), st.floats(0.01, 60))


def reference(name):
    return json.loads(Path(__file__).with_name(name).read_text())


def close(value, exact, tolerance):
    return abs(value - exact) <= tolerance * abs(exact) + 1e-321


def check_cumulant(n, D, nu):
    """As a scalar, with one D for an array, and with an array of D: each takes its own path."""
    exact = numeric.exact("cumulant", n=n, D=D, nu=nu, dps=20)
    among_others = generated.cumulant(n, D, [nu, D - 0.5, D + 25, 9 * D + 50, 1e17])[0]
    for value in (generated.cumulant(n, D, nu), among_others, generated.cumulant(n, [D, D], nu)[0]):
        assert close(value, exact, 1e-14 if n <= 4 else 1e-13)
    lower, upper = generated.cumulant_bounds(n, D, nu)
    assert lower <= exact <= upper <= lower * (1 + 1e-10) + 1e-320


@pytest.mark.parametrize("row", reference("cumulants.json"), ids=lambda row: f"{row['D']}-{row['nu']}")
def test_reference_cumulants(row):
    for n in (1, 2, 3, 4, 9):
        expected = Fraction(row[f"kappa{n}"])
        assert close(generated.cumulant(n, row["D"], row["nu"]), expected, 1e-14)
        exact = numeric.exact("cumulant", n=n, D=row["D"], nu=row["nu"])
        assert close(numeric.precision.fraction("kappa", exact), expected, 1e-28)


@pytest.mark.parametrize("row", reference("multiinformation-bias.json"))
def test_reference_biases(row):
    for name, key in zip(BIASES, ("sampling", "posterior"), strict=True):
        assert close(getattr(generated, name)(row["blocks"], row["nu"]), float(row[key]), 1e-14)


@settings(max_examples=200)
@given(st.one_of(st.integers(1, 4), st.integers(1, 20)), dimensions, distances)
def test_cumulants_at_random_points(n, D, x):
    check_cumulant(n, D, D - 1 + x)


@pytest.mark.parametrize("n", [1, 2, 3, 4, 20])
@pytest.mark.parametrize("D", [1, 2, 21, 1000])
def test_both_sides_of_each_threshold(n, D):
    centred, shortfalls, _ = uniform._centred_plan(CUMULANTS["real", n], float(D))
    fewer_terms = [-shortfalls[2], REACH[n][3] + 1.5]
    for x in [CUMULANTS["real", n].threshold, centred, 2 * D + 1.5, *fewer_terms]:
        for side in (1 - 1e-12, 1 + 1e-12):
            check_cumulant(n, D, D - 1 + x * side)


@given(st.sampled_from(OF_D), dimensions, distances)
def test_other_quantities(name, D, x):
    assert close(getattr(generated, name)(D, D - 1 + x), numeric.exact(name, D=D, nu=D - 1 + x), 1e-14)


@settings(max_examples=100)
@given(st.lists(dimensions, min_size=2, max_size=4), st.integers(0, 30), distances, st.integers(2, 12))
def test_multiinformation(sizes, singletons, x, n):
    blocks = [*sizes, *[1] * singletons]
    nu = sum(blocks) - 1 + max(x, 1e-8)
    for name in BIASES:
        assert close(getattr(generated, name)(blocks, nu), numeric.exact(name, blocks=blocks, nu=nu), 1e-13)
    exact = numeric.exact("multiinformation_cumulant", n=n, blocks=blocks, nu=nu)
    assert close(generated.multiinformation_cumulant(n, blocks, nu), exact, 1e-13)


def test_long_arrays_agree_with_scalars():
    rng = np.random.default_rng(0)
    D = rng.integers(1, 50, (300, 500))
    nu = D + 10 ** rng.uniform(-1, 5, D.shape)
    with_array, with_one = generated.cumulant(1, D, nu), generated.skewness(1, nu.T).T
    for at in zip(rng.integers(0, 300, 200), rng.integers(0, 500, 200), strict=True):
        assert close(with_array[at], generated.cumulant(1, D[at], nu[at]), 1e-14)
        assert close(with_one[at], generated.skewness(1, nu[at]), 1e-14)


@pytest.mark.parametrize("order", [None, 8])
@pytest.mark.parametrize("kind", [np.int8, np.uint8, np.int32, np.int64, np.float16, np.longdouble, object])
def test_any_numeric_type(kind, order):
    expected = generated.kurtosis(50.0, 120.0, order=order)
    assert type(expected) is float
    values = generated.kurtosis(np.full((2, 1), 50, kind), np.full(3, 120, kind), order=order)
    assert values == pytest.approx(np.full((2, 3), expected), rel=1e-14)
    assert generated.kurtosis(Decimal(50), np.array(120, kind)[()], order=order) == pytest.approx(
        expected, rel=1e-14
    )


@pytest.mark.parametrize("order", [None, 3])
def test_nan_and_infinity(order):
    nu = [np.nan, np.inf, 7.0]
    with np.errstate(all="raise"):
        for name in OF_D:
            values = getattr(generated, name)([[3], [np.nan]], nu, order=order)
            assert np.isnan(values).tolist() == [[True, False, False], [True] * 3]
            assert values[0, 1] == 0 == getattr(generated, name)(3, np.inf, order=order)
        for name in BIASES:
            np.testing.assert_equal(getattr(generated, name)((1, 2), nu, order=order)[:2], [np.nan, 0])


def test_past_the_range_of_the_cumulants():
    assert generated.skewness(1, 5e-324) == pytest.approx(2, rel=1e-15)
    assert close(generated.skewness(2, 1e200), 1e-100, 1e-15)
    assert generated.cumulant_bounds(2, 1, 1e-300)[1] == np.inf > generated.cumulant_bounds(2, 1, 1e-300)[0]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: generated.skewness(3, 2), "nu must be above D - 1; got nu = 2.0 with D = 3"),
        (lambda: generated.skewness([1, 5], [9, 4]), "nu = 4.0 with D = 5"),
        (lambda: generated.skewness(2.5, 9), "whole number, 1 or more; got 2.5"),
        (lambda: generated.skewness([1, 0], 9), "got 0"),
        (lambda: generated.skewness(3, "9"), "nu must be a real number"),
        (lambda: generated.skewness(3, 9j), "nu must be a real number"),
        (lambda: generated.skewness([1, 2], [3, 4, 5]), "do not broadcast"),
        (lambda: generated.skewness(3, 9, order=13), "entroseries emit --order 13"),
        (lambda: generated.skewness(3, 9, order=1.5), "order must be"),
        (lambda: generated.cumulant(21, 3, 9), "from 1 to 20"),
        (lambda: generated.multiinformation_bias((0, 3), 9), "blocks must be whole sizes"),
        (lambda: generated.multiinformation_bias((3, 3), 5), "nu = 5.0 with D = 6"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()
