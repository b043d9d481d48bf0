"""Functions of one variable, against formulas typed again in mpmath."""

import subprocess
from functools import cache
from math import inf, isnan, nan, pi

import mpmath
import numpy as np
import pytest
import sympy as sp

import entroseries as es
from entroseries import generated
from entroseries.compiler import function, one_variable
from entroseries.compiler.check import InaccurateCode
from entroseries.derive.fitting import ends, tables
from entroseries.derive.kernels import targets

mp = mpmath.MPContext()
mp.prec = 800
G, psi, ln, half = mp.gamma, mp.digamma, mp.log, mp.mpf(0.5)
ENTROPY = "x + loggamma(x) + (1-x) psi(x)"
U, G1, G2, G3 = "(gamma(x+1/2)/(gamma(x) sqrt(x)))", *(f"gamma(1+{k}/x)" for k in (1, 2, 3))


def kurtosis(x):
    u = G(x + half) / G(x) / mp.sqrt(x)
    return (-6 * u**4 * x + (8 * x - 2) * u**2 - 2 * x + 1) / (x * (1 - u**2) ** 2)


def skewness(x):
    g1, g2, g3 = (G(1 + k / x) for k in (1, 2, 3))
    return (g3 - 3 * g1 * g2 + 2 * g1**3) / (g2 - g1**2) ** 1.5


WIDE = [1e-30, 3e-9, 7e-4, 0.37, 2.9, 611.0, 1500.0, 1e8, 3e15, 1e30]
BOTH = [*WIDE[:5], *(-x for x in WIDE[:5])]
CASES = [
    (ENTROPY, "x > 0", lambda x: x + mp.loggamma(x) + (1 - x) * psi(x), WIDE),
    (
        "(x+1)/2*(psi((x+1)/2) - psi(x/2)) + ln(sqrt(x) beta(x/2, 1/2))",
        "x > 0",
        lambda x: (x + 1) / 2 * (psi((x + 1) / 2) - psi(x / 2)) + ln(mp.sqrt(x) * mp.beta(x / 2, half)),
        WIDE,
    ),
    (f"1 - {U}^2", "x > 0", lambda x: 1 - G(x + half) ** 2 / (x * G(x) ** 2), WIDE),
    (f"(-6 {U}^4 x + (8x-2) {U}^2 - 2x + 1)/(x (1-{U}^2)^2)", "x > 0", kurtosis, WIDE),
    (f"({G3} - 3 {G1} {G2} + 2 {G1}^3)/({G2} - {G1}^2)^(3/2)", "x > 1/50", skewness, [0.9, *WIDE[5:]]),
    (
        "gamma(x/2)/(sqrt(x/2) gamma((x-1)/2))",
        "x > 1",
        lambda x: G(x / 2) / mp.sqrt(x / 2) / G((x - 1) / 2),
        [1 + 2**-52, 1.0001, *WIDE[4:]],
    ),
    ("ln(erfc(x/sqrt(2))/2)", "x real", lambda x: ln(mp.erfc(x / mp.sqrt(2)) / 2), [-20.5, *BOTH, *WIDE]),
    (
        "ln(2 pi besseli(0,x)) - x besseli(1,x)/besseli(0,x)",
        "x >= 0",
        lambda x: ln(2 * mp.pi * mp.besseli(0, x)) - x * mp.besseli(1, x) / mp.besseli(0, x),
        [0.0, *WIDE],
    ),
    ("x - 1 - ln(x)", "x > 0", lambda x: x - 1 - ln(x), [1 - 1e-9, 1 + 1e-12, 5e-324, 1.7e308, *WIDE]),
    (
        "abs(x - 1/3) + 1/(x^2 - 2)",
        "0 < x < 3",
        lambda x: abs(x - 1 / mp.mpf(3)) + 1 / (x * x - 2),
        [0.3334, 1.4142],
    ),
    ("(1 - cos(x))/x^2", "x real", lambda x: (1 - mp.cos(x)) / x**2, [*BOTH, 6.28318, 1e100]),
    ("-3 (sin(x)/x)^2", "x > 0", lambda x: -3 * mp.sinc(x) ** 2, [1e-200, 3.1415, 1e100]),
    ("x^pi/(1 + x^sqrt(2))", "x > 0", lambda x: x**mp.pi / (1 + x ** mp.sqrt(2)), [1e-90, 1e150, *WIDE]),
    ("ln(1 - tanh(x)^2)", "x > 0", lambda x: -2 * ln(mp.cosh(x)), WIDE),
    ("ln(1 - (1 - exp(-x))^(5/2))", "x > 1", lambda x: ln(2.5) - x, [611.0, 1e30]),
    ("1/erfcx(x)", "x > 100", lambda x: mp.exp(-x * x) / mp.erfc(x), WIDE[5:]),
    ("(pi/x)/sin(pi/x) - 1", "x > 1", lambda x: mp.pi / x / mp.sin(mp.pi / x) - 1, WIDE[4:]),
    ("ln(1 + x/10^40)", "x > 0", lambda x: mp.log1p(x / 10**40), [1.0, 3e39, 2e42, 1e300]),
    (
        "Sum(1/k, (k, 1, x)) - ln(x) - EulerGamma",
        None,
        lambda x: mp.harmonic(x) - ln(x) - mp.euler,
        [1, 2, 1e15],
    ),
]


@cache
def built(text, domain):
    return es.lambdify("x", text, domain=domain)


@pytest.mark.parametrize(("text", "domain", "true", "points"), CASES, ids=[case[0][:30] for case in CASES])
def test_the_last_digits_are_right(text, domain, true, points):
    f, expected = built(text, domain), [float(true(mp.mpf(x))) for x in points]
    assert f(points) == pytest.approx(expected, rel=1e-15, abs=0)
    assert [f(x) for x in points] == pytest.approx(expected, rel=1e-15, abs=0)


@pytest.mark.parametrize(
    ("text", "x", "expected"),
    [
        ("1 + exp(-(x - 50000)^2)", 50000.5, 1 + mp.exp(-0.25)),
        ("1 + exp(-10^8 ln(x/3)^2)", 3, 2),
        ("1 + erf(x - 50000) - erf(x - 50002)", 50001, 1 + 2 * mp.erf(1)),
    ],
)
def test_a_bump_narrower_than_the_nodes_is_found(text, x, expected):
    assert built(text, "x > 0")(x) == pytest.approx(float(expected), rel=1e-15, abs=0)


@pytest.mark.parametrize(
    ("text", "domain", "values"),
    [
        ("-x ln(x) - (1-x) ln(1-x)", "0 <= x <= 1", {0: 0, 1: 0}),
        ("x/(exp(x) - 1)", "x real", {0: 1, inf: 0, -inf: inf, 800: 0, -1e308: 1e308}),
        ("1/ln(x) - 1/(x-1)", "x >= 0", {0: 1, 1: 0.5, inf: 0}),
        ("1/(x-1)", "0 < x < 2", {1: nan}),
        ("1/sin(x)^2", "-1 < x < 1", {0: inf}),
        ("x - 1 - ln(x)", "x > 0", {1: 0, inf: inf}),
    ],
)
def test_limits(text, domain, values):
    np.testing.assert_array_equal(built(text, domain)(list(values)), list(values.values()))


def test_arrays_keep_their_shape_and_mask():
    f = built(ENTROPY, "x > 0")
    x = np.geomspace(1e-5, 1e9, 40_000).reshape(200, 200).T
    assert np.array_equal(f(x)[::50, 7], [f(float(value)) for value in x[::50, 7]])
    assert f(np.float32(0.5)) == f(np.array(0.5)) == f(0.5)
    assert f([]).shape == (0,)
    assert isnan(f(nan))
    assert np.array_equal(f([nan, 2]), [nan, f(2)], equal_nan=True)
    assert f(np.ma.masked_array([2, -1], [0, 1])).tolist() == [f(2), None]


@pytest.mark.parametrize("x", [0, -1.0, [1, nan, -2], -inf, "1", 1j, None])
def test_a_bad_point_raises(x):
    with pytest.raises(ValueError, match=r"the domain is x > 0; got x = |x must be a real number"):
        built(ENTROPY, "x > 0")(x)


def test_a_whole_argument_is_checked():
    with pytest.raises(ValueError, match=r"x must be a whole number; got x = 2\.5"):
        built(*CASES[-1][:2])(2.5)


def test_sympy_expressions_and_their_assumptions():
    t = sp.Symbol("t", real=True)
    f = es.lambdify(t, sp.exp(0.5 * t) - 1, name="growth")
    assert (f.__name__, f(t=-1e-20)) == ("growth", -5e-21)


def test_a_formula_by_cases():
    x = sp.Symbol("x")
    cases = sp.Piecewise((7, sp.Eq(x, 2)), (sp.sqrt(x - 1), (x > 1) & (x < 3)), (x, True))
    assert es.lambdify(x, cases, domain="1/2 < x < 4")([1, 1.25, 2, 3]).tolist() == [1, 0.5, 7, 3]


def test_a_quantity_with_its_parameters_set():
    nu = [299.001, 400, 1e9, 1e200]
    assert es.lambdify("nu", "cumulant", n=2, D=300)(nu) == pytest.approx(
        generated.cumulant(2, 300, nu), rel=2e-15
    )


@pytest.mark.parametrize(
    ("arguments", "text", "keywords", "message"),
    [
        ("x", "sqrt(x - 1)", {}, "not a real number at x = "),
        ("x", "x + a", {}, "holds a, which is not among the arguments"),
        ("x", "x", {"b": 1}, "no symbol 'b'"),
        ("x", "x", {"domain": "x > 2, x < 1"}, "domain"),
        ("x", "x", {"name": "a b"}, "name must be an identifier"),
        ("x", "x", {"name": "np"}, "another meaning"),
        ("x", "(-1)^x/x", {}, "alternates"),
        ("x x", "x", {}, "distinct symbols"),
        ("a b c d e f g", "a", {}, "from 1 to 6 arguments"),
        ("x", [1], {}, "expression must be"),
    ],
)
def test_bad_requests_are_refused(arguments, text, keywords, message):
    with pytest.raises(ValueError, match=message):
        es.lambdify(arguments, text, **keywords)


def test_a_fault_in_one_row_of_a_table_is_caught(monkeypatch):
    row = tables._Fit.row

    def faulty(fit, degree):
        centre, c0, *rest = row(fit, degree)
        return (centre, c0 * (1 + 4e-15 * (centre == 3)), *rest)

    monkeypatch.setattr(tables._Fit, "row", faulty)
    with pytest.raises(InaccurateCode, match=r"region [23]\.\d+ <= x <= [23]\."):
        es.lambdify("x", ENTROPY)


def test_a_fault_in_a_series_is_caught(monkeypatch):
    steps = ends.series_steps
    monkeypatch.setattr(
        ends, "series_steps", lambda terms, side: steps(terms[: -2 if side < 0 else None], side)
    )
    with pytest.raises(InaccurateCode, match=r"region .* <= x <= 0\.000976"):
        es.lambdify("x", ENTROPY)


def test_a_wrong_limit_is_caught(monkeypatch):
    monkeypatch.setattr(ends.End, "limit", lambda _: 1.001)
    with pytest.raises(InaccurateCode, match=r"1\.001 at x = 0\.0"):
        es.lambdify("x", "x/(exp(x) - 1)", domain="0 <= x < 1")


def test_a_fault_in_a_derivative_is_caught(monkeypatch):
    compiled = function.Compiled(one_variable.Problem.read("x", "exp(x)", "0 < x < 1", {}), "f")
    jax = targets.named("jax")
    module = jax.module
    monkeypatch.setattr(jax, "module", lambda k: module(k).replace("tangent *", "1.00000001 * tangent *"))
    with pytest.raises(InaccurateCode, match="1e-10"):
        compiled.source("jax")


SOFT = ("x/(exp(x) - 1)", "x real")
POINTS = [-1e300, -30.5, -1e-9, 0.0, 1e-200, 0.3, 30.5, 700.0, 1e9, inf, nan]


def test_numba():
    import numba

    f = built(*SOFT)
    compiled = numba.njit(targets.named("numpy").load(f.source("numba"), "f"))
    np.testing.assert_allclose([compiled(x) for x in POINTS], f(POINTS), rtol=5e-16)
    assert compiled(np.float32(0.3)) == pytest.approx(f(np.float32(0.3)), rel=5e-16)


def test_jax():
    import jax

    f = built(*SOFT)
    g = targets.named("numpy").load(f.source("jax"), "f")
    with pytest.raises(ValueError, match="jax_enable_x64"):
        g(1.0)
    with jax.enable_x64(True):
        np.testing.assert_allclose(jax.jit(g)(np.array(POINTS)), f(POINTS), rtol=5e-16)
        slopes = jax.jit(jax.vmap(jax.grad(g)))(np.array([0.0, 30.5]))
    np.testing.assert_allclose(slopes, [-0.5, float(mp.diff(lambda x: x / mp.expm1(x), 30.5))], rtol=1e-14)


def test_c(tmp_path):
    f = built("1/x - cot(x)", "0 < x < pi")
    (tmp_path / "f.c").write_text(f.source("c"))
    subprocess.run(
        ["cc", "-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror", "-c", "f.c"], cwd=tmp_path, check=True
    )
    values = targets.named("c").load(f.source("c"), "f")([1e-300, 1.0, 3.14159, pi, -1.0, nan])
    np.testing.assert_allclose(values, [*f([1e-300, 1.0, 3.14159]), nan, nan, nan], rtol=5e-16)


def test_a_bessel_function_oscillates_to_the_end_of_the_doubles():
    f, x = built("besselj(0, x)", "x > 0"), 1e22
    assert f(x) == pytest.approx(float(sp.besselj(0, sp.Rational(x)).evalf(30)), rel=1e-14, abs=0)
