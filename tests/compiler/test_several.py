"""Functions of several variables, against formulas typed again in mpmath."""

import subprocess
import sys
from functools import cache
from math import inf, nan

import mpmath
import numpy as np
import pytest
import sympy as sp
from hypothesis import given
from hypothesis import strategies as st

import entroseries as es
from entroseries import generated
from entroseries.compiler.check import InaccurateCode
from entroseries.compiler.several import builder, forms
from entroseries.compiler.several.printing import FormPrinter
from entroseries.derive.fitting.balls import Values
from entroseries.derive.kernels.targets import numpy
from entroseries.runtime.kernels import orders
from entroseries.runtime.kernels.bounds import Bounded
from entroseries.runtime.kernels.double_double import BoundedDoubleDouble

mp = mpmath.MPContext()
mp.prec = 400
lg, psi, ln = mp.loggamma, mp.digamma, mp.log
A, B = sp.symbols("a b")
BINOMIAL = ("n k", "ln(binomial(n,k))", "0 <= k <= n")
POISSON = ("k m", "k ln(m) - m - loggamma(k+1)", "k >= 0, m > 0")
CASES = [
    ("a b", "ln(beta(a,b))", None, lambda a, b: lg(a) + lg(b) - lg(a + b), [(2e15, 172), (1e-40, 1e40)]),
    (
        *BINOMIAL,
        lambda n, k: lg(n + 1) - lg(k + 1) - lg(n - k + 1),
        [(1e15, 1e15 - 1), (3, 1e-30), (1e15, 5e14)],
    ),
    (
        "a b",
        "ln(beta(a,b)) - (a-1) psi(a) - (b-1) psi(b) + (a+b-2) psi(a+b)",
        None,
        lambda a, b: ln(mp.beta(a, b)) - (a - 1) * psi(a) - (b - 1) * psi(b) + (a + b - 2) * psi(a + b),
        [(1e15, 1e15), (1 + 1e-7, 1)],
    ),
    (*POISSON, lambda k, m: k * ln(m) - m - lg(k + 1), [(1e14 + 1e7, 1e14), (1e14, 1e14), (0, 1e-20)]),
    (
        "y m r",
        "ln(binomial(y+r-1,y)) + y ln(m/(m+r)) + r ln(r/(m+r))",
        "y >= 0, m, r > 0",
        lambda y, m, r: lg(y + r) - lg(r) - lg(y + 1) + y * ln(m / (m + r)) + r * ln(r / (m + r)),
        [(1e12, 1e12, 1e15), (0, 1e-9, 1e15)],
    ),
    ("a b", "gamma(a+b)/gamma(a)", None, lambda a, b: mp.exp(lg(a + b) - lg(a)), [(1e15, 20), (1e40, 0.5)]),
    ("a b", "ln(1 - exp(-a b))", None, lambda a, b: mp.log1p(-mp.exp(-a * b)), [(1e-20, 1e-20), (30, 20)]),
]


@cache
def built(arguments, text, domain):
    return es.lambdify(arguments, text, domain=domain)


@pytest.mark.parametrize(
    ("arguments", "text", "domain", "true", "hard"), CASES, ids=[c[1][:30] for c in CASES]
)
def test_the_last_digits_are_right(arguments, text, domain, true, hard):
    random = -np.sort(-(10 ** np.random.default_rng(5).uniform(-3, 15, (40, len(hard[0])))))
    points = np.vstack([hard, random])
    expected = [float(true(*map(mp.mpf, point))) for point in points]
    assert built(arguments, text, domain)(*points.T) == pytest.approx(expected, rel=1e-13, abs=0)


def test_bounds_limits_and_broadcasting():
    f = built(*BINOMIAL)
    np.testing.assert_allclose(f([[4], [inf]], [0, 2, 4, nan]), np.log([[1, 6, 1, nan], [1, inf, inf, nan]]))
    assert type(f(4, 2)) is float
    with pytest.raises(ValueError, match=r"k <= n; got k = 5\.0, n = 4\.0"):
        f(4, [1, 5])
    with pytest.raises(ValueError, match="do not broadcast"):
        f([4, 5], [1, 2, 3])
    with pytest.raises(ValueError, match="only the target 'numpy'"):
        f.source("c")
    mean = es.lambdify("a b", "(a - b)/(ln(a) - ln(b)) + a ln(a)", domain="a >= 0")
    assert mean(2, 2) == pytest.approx(2 + 2 * np.log(2), rel=1e-15)


def test_cases_and_a_corner_with_no_limit():
    f = es.lambdify([A, B], sp.Piecewise((A / (A + B), A <= B), (sp.log(A - B), True)), domain="a, b >= 0")
    np.testing.assert_array_equal(f([0, 0, 1, 2], [0, 1, 1, 1]), [nan, 0, 0.5, 0])


def test_a_wrong_limit_is_caught(monkeypatch):
    module = builder.SeveralVariables._module
    monkeypatch.setattr(
        builder.SeveralVariables, "_module", lambda *a: module(*a).replace("return first", "return 2 * first")
    )
    with pytest.raises(InaccurateCode, match="does not find to be the limit"):
        es.lambdify("a b", "(a - b)/(ln(a) - ln(b))")


def test_a_difference_of_error_functions_in_either_tail():
    tails = Values(sp.log(sp.erf(A) - sp.erf(B)), A, B)
    assert float(tails(-1e5, -2e5)) == float(tails(2e5, 1e5)) == float(ln(mp.erfc(1e5)))


@pytest.mark.parametrize("name", ["besseli", "besselk", "lowergamma", "uppergamma"])
def test_a_varying_order(name):
    """Each route against mpmath's own series, at orders where those still end."""
    true = {"lowergamma": lambda a, x: mp.gammainc(a, 0, x), "uppergamma": mp.gammainc}.get(name) or getattr(
        mp, name
    )
    call, ctx = getattr(sp, name)(A, B), mpmath.MPContext()
    for point in [(300.5, 0.01), (300.5, 300.5), (300.5, 420.0)]:
        expected = true(*map(mp.mpf, point))
        assert abs(orders.by_saddle_point(ctx, name, *map(ctx.mpf, point)) / expected - 1) < 1e-15
        assert float(Values(sp.log(call), A, B)(*point)) == pytest.approx(float(ln(expected)), rel=1e-15)
    for form in forms.scaled(call, lambda _: 1):
        printer = FormPrinter(numpy.Printer(), (A, B), str, in_double_doubles=True)
        source = printer.function(
            "f", "", forms.in_logarithms(sp.log(form), lambda part: int(not part.is_negative))
        )
        exec(source, namespace := dict(vars(orders)))
        points = np.array([[30.5, 0.01], [30.5, 60], [2.25, 0.75], [1.5, 11]])
        with np.errstate(all="ignore"):
            y = namespace["f"](*map(BoundedDoubleDouble, points.T))
        assert y.passes().any()
        expected = [float(ln(true(*point))) for point in points[y.passes()]]
        assert y.double[y.passes()] == pytest.approx(expected, rel=1e-13)


def test_a_quantity_with_its_parameters_free():
    f, D, nu = es.lambdify("D nu", "entropy_variance"), np.array([1, 7, 1e6, 3]), [1e-9, 6.5, 1e6, 1e15]
    assert f(D, nu) == pytest.approx(generated.entropy_variance(D, nu), rel=1e-13)
    with pytest.raises(ValueError, match="D must be a whole number"):
        f(1.5, 9)


def test_a_formula_that_is_not_real_everywhere_is_refused():
    with pytest.raises(InaccurateCode, match="no real value"):
        es.lambdify("a b", "sqrt(a - b)")


def test_ordinary_points_need_numpy_alone(tmp_path):
    (tmp_path / "poisson.py").write_text(built(*POISSON).source())
    script = (
        "import sys, poisson; poisson.f([0, 3, 1e14], 1e14); print({'mpmath', 'scipy'} & set(sys.modules))"
    )
    assert (
        subprocess.check_output([sys.executable, "-W", "error", "-c", script], cwd=tmp_path).strip()
        == b"set()"
    )


def test_a_fault_in_a_form_is_caught(monkeypatch):
    split = forms.stirling
    monkeypatch.setattr(forms, "stirling", lambda m, z: split(m, z) + forms.S(10) ** -11)
    with pytest.raises(InaccurateCode, match=r"region .* <= k <= .* <= m <= "):
        es.lambdify(*POISSON)


OPERATIONS = [
    (lambda a, b: (a * b - b * b) / (a + b) - (a - b), lambda a, b: (a * b - b * b) / (a + b) - (a - b)),
    (lambda a, b: (a / b).log() - (a + 1).sqrt(), lambda a, b: ln(a / b) - mp.sqrt(a + 1)),
    (lambda a, b: (-a / b).exp() + (a / b).log1p(), lambda a, b: mp.exp(-a / b) + mp.log1p(a / b)),
    (lambda a, b: (a / b).power(1 / (a + 1)), lambda a, b: (a / b) ** (1 / (a + 1))),
    (lambda a, b: (-a / b).expm1().maximum(-b), lambda a, b: max(mp.expm1(-a / b), -b)),
]
IN_DOUBLES = [
    (lambda a, b: (a / b).log_ratio((a - b) / b), lambda a, b: ln(a / b)),
    (lambda a, b: (a / b).log_ratio_less((a - b) / b), lambda a, b: ln(a / b) - (a - b) / b),
    (lambda a, b: (a / b).apply(np.sin), lambda a, b: mp.sin(a / b)),
]
IN_PAIRS = [
    (lambda a, b: (a / b).loggamma(), lambda a, b: lg(a / b)),
    (lambda a, b: (a / b).polygamma(0), lambda a, b: psi(a / b)),
    (lambda a, b: (a / b).polygamma(3), lambda a, b: mp.psi(3, a / b)),
]


@pytest.mark.parametrize(("kind", "operations"), [(Bounded, IN_DOUBLES), (BoundedDoubleDouble, IN_PAIRS)])
@given(st.floats(-12, 12), st.one_of(st.floats(-12, 12), st.floats(-2, 2), st.floats(-0.1, 0.1)))
def test_the_running_bound_holds(kind, operations, size, ratio):
    a, b = 10**size, 10 ** (size + ratio)
    for computed, true in OPERATIONS + operations:
        with np.errstate(all="ignore"):
            y = computed(kind(np.array([a])), kind(np.array([b])))
        value = mp.mpf(y.double[0]) + (y.value.low[0] if kind is BoundedDoubleDouble else 0)
        assert abs(value - true(mp.mpf(a), mp.mpf(b))) <= mp.ldexp(y.error[0], -53) + mp.ldexp(1, -350)
