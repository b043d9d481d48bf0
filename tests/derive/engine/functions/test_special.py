"""Special functions, exponential scales and finite points, against mpmath."""

import mpmath
import pytest
import sympy as sp
from hypothesis import given, settings
from hypothesis import strategies as st

from entroseries import derive
from entroseries.notation import FUNCTIONS, parse

x = sp.Symbol("x")
CTX = mpmath.MPContext()


def value(node, point):
    if node == x:
        return point
    if not node.args:
        return CTX.j if node is sp.I else CTX.convert(node.evalf(CTX.dps))
    values = [int(part) if part.is_Integer else value(part, point) for part in node.args]
    if type(node) in FUNCTIONS:
        return FUNCTIONS[type(node)].in_mpmath(CTX, *values)
    return {sp.Add: CTX.fsum, sp.Mul: CTX.fprod, sp.Pow: lambda pair: CTX.power(*pair)}[type(node)](values)


def agrees(expression, series, point, digits=70):
    """Whether the error is small beside the remainder. A fault in any term is of its size, or more."""
    with CTX.workdps(digits):
        point = CTX.mpf(point)
        error = abs(value(expression, point) - value(series.expr, point))
        return error < abs(value(series.remainder, point)) / 30


def check(text, point, order=3, digits=70):
    series = derive.expand(parse(text), x, order)
    assert series.expr != 0
    assert agrees(parse(text), series, point, digits)


FAR = """
x!; binomial(3x, x); beta(x, 1/3); betaln(x, 2x); barnesg(x); logbarnesg(x/2); multigamma(x, 3); x!!
gamma(log(x)); psi(psi(x)); exp(exp(psi(ln(x))))/x; exp(ln(x)^2 + 1/x); erfc(ln(x + 1)); li(x); 1/ln(atan(x))
abs(gamma(1/3 + ⅈ x)); loggamma(ⅈ x); 1/gamma(1/3 - x); (-1)^x/(x + (-1)^x); binomial(1/2, x); fibonacci(x)
sin(x)/(x + cos(x)); 1/(2 + sin(x) + 1/x); sin(pi sqrt(x^2 + 1)); exp(ⅈ x)/(x + 1); x^sqrt(2)/(x^sqrt(2) + x)
erfi(x); erfcx(x); erfc(-x); Ei(x); Ei(-x); expint(-1/2, x); Si(-x); Ci(x); Shi(x); Chi(x); fresnels(x)
fresnelc(x); uppergamma(-2, x); uppergamma(1/3, -x); lowergamma(1/3, x); besseli(0, x); besselk(1/3, x)
besselj(2, -x); bessely(-1/3, x); Ai(x); Ai(-x); Bi(-x); airyaiprime(-x); airybiprime(x); polylog(3, -x)
atan(-x); atan(x + ⅈ); acot(x); asinh(-x); acosh(x); atanh(x); asin(x); acos(-x); asec(x); sech(x)
acosh(-x); acosh(1/x - 2); acosh(-ⅈ x); acosh(1/2 - ⅈ/x); acosh(-1 - 1/x)
bernoulli(2x); zeta_derivative(1, -1, x); besselk(1/3, -x); bessely(1/3, -x); Ei(ⅈ x); Ei(1 - ⅈ x)
elliptic_k(-x); elliptic_e(-x); LambertW(x + 1); LambertW(exp(x)/x)
"""
NEAR = """
gamma(x - 2); psi(x); psi(2, x - 1); loggamma(x); zeta(3, x); barnesg(x - 1); gamma(x) - psi(x)^2 x
Ei(-x); expint(3, x); expint(1/2, x); uppergamma(-2, x); lowergamma(1/3, x); Ci(x); Chi(x); erfcx(x)
besselk(0, x); besselk(2, x); besselk(1/3, x); bessely(1, x); bessely(-1/3, x); besselj(1/2, x); Ai(x)
acos(1 - x); asin(x - 1); acosh(1 + x); atanh(1 - x); asech(x); asin(2 + ⅈ x); asin(2 - ⅈ x); atan(2ⅈ - x)
polylog(2, 1 - x); polylog(3, x); elliptic_k(1 - x); elliptic_e(1 - x); LambertW(x); exp(-1/x) x^x; cot(x)
"""


def cases(text):
    return [case.strip() for line in text.splitlines() for case in line.split(";") if case.strip()]


@pytest.mark.parametrize("text", cases(FAR))
def test_at_infinity(text):
    check(text, 10**4 if "zeta" in text else 10**12, digits=30 if "zeta" in text else 100)


def test_sommerfeld_series():
    check("polylog(3/2, -exp(x))", 200, order=3, digits=20)


def test_the_side_that_the_domain_reaches():
    below = derive.expand("elliptic_k(x)", "x", 2, at=1, domain="0 < x < 1")
    assert not below.expr.has(sp.I)
    assert agrees(parse("elliptic_k(x)"), below, "0.999999")
    negative = sp.Symbol("x", negative=True)
    assert derive.expand(abs(sp.sin(negative)), negative, 1, at=0).expr == -negative


@pytest.mark.parametrize("text", cases(NEAR))
def test_at_zero(text):
    series = derive.expand(text, "x", 3, at=0)
    assert series.expr != 0
    assert agrees(parse(text), series, "1e-12", digits=90)


@pytest.mark.parametrize(
    "text",
    cases("""
    uppergamma(x, x); lowergamma(x, x + sqrt(x)); uppergamma(x, 2x); lowergamma(x, x/4); lowergamma(x, 2)
    besseli(x, x); besselj(x, 1); bessely(x + 1/2, 2); subfactorial(x); zeta(x) 2^x - 2^x
    tanh(x) - 1; sin(1/x + exp(-x)) - sin(1/x); (3^x + 5^x)^(1/x) - 5; (2^x + (-3)^x)/3^x
    exp(x) (exp(1/x - exp(-x)) - exp(1/x)); ln(1 + exp(x)) - x; atan(exp(x)) - pi/2
    """),
)
def test_large_indices_and_smaller_exponentials(text):
    check(text, 400, order=1, digits=60 if "gamma" in text or "bessel" in text else 380)


def test_the_check_sees_a_wrong_term():
    series = derive.expand("x!", "x", 2)
    assert agrees(parse("x!"), series, 10**6)
    assert not agrees(parse("x! (1 + 1/(10 x^2))"), series, 10**6)


index = st.sampled_from(["0", "1", "2", "-1", "1/3", "-3/2"])
argument = st.builds(
    "({})*({}) + {}".format,
    st.sampled_from(["1", "-1", "2", "1/3"]),
    st.sampled_from(["x", "sqrt(x)", "1/x", "1/(x + 1)", "ⅈ/x", "x + 1/x"]),
    st.sampled_from(["0", "1", "-1", "1/2", "-2"]),
)
one = st.sampled_from(
    cases("erf; erfc; Ei; Si; Ci; gamma; psi; atan; asinh; acosh; atanh; asin; sin; tanh; ln")
)
two = st.sampled_from(cases("expint; uppergamma; besseli; besselj; besselk; bessely"))
call = st.one_of(
    st.builds("{}({})".format, one, argument), st.builds("{}({}, {})".format, two, index, argument)
)


@settings(max_examples=60)
@given(st.one_of(call, st.builds("{} {} {}".format, call, st.sampled_from("+-*"), call)), st.integers(0, 4))
def test_a_series_is_right_or_refused(text, halves):
    expression = parse(text)
    try:
        series = derive.expand(expression, x, sp.Rational(halves, 2))
    except derive.ExpansionError:
        return
    assert agrees(expression, series, "1000000000000000000000000.3", digits=150)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("zeta(1 + 1/x)", "x + EulerGamma - stieltjes(1)/x"),
        ("zeta(2 + 1/x)", "pi^2/6 + zeta_derivative(1, 2, 1)/x"),
        ("Ci(x) sin(x) - (Si(x) - pi/2) cos(x)", "1/x"),
        ("cosh(x)^2 - sinh(x)^2 - 1", "0"),
        ("exp(-x) (psi(x + 1) - psi(x) - 1/x)", "0"),
        ("ln(zeta(x) - 1)/x", "-ln(2)"),
        ("erf(x) - 1", "-exp(-x^2)/(sqrt(pi) x)"),
        ("exp(exp(x)) (exp(1/x + exp(-exp(x))) - exp(1/x))", "1 + 1/x"),
        ("exp(exp(x) + 1/x)/x^3", "exp(exp(x)) (1 + 1/x)/x^3"),
        ("harmonic(x, a + 1)", "zeta(a + 1) - x^-a/a + x^-a/(2x)"),
    ],
)
def test_known_series(text, expected):
    assert sp.expand(derive.expand(text, "x", 1).expr - parse(expected)) == 0


@pytest.mark.parametrize(
    "text",
    cases("1/sin(x); abs(sin(x)); gamma(sin(x)); a^x + b^x; besselj(x, x); Ei(ⅈ/x - 1)"),
)
def test_refusals(text):
    with pytest.raises(derive.ExpansionError):
        derive.expand(text, "x", 2)
