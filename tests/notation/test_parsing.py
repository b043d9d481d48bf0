import pytest
import sympy as sp
from hypothesis import given, settings
from hypothesis import strategies as st
from sympy import Rational, Sum, Symbol, log, pi, polygamma, sqrt

from entroseries.notation import Reader
from entroseries.verify import FormulaError, parse
from entroseries.verify.verdict import plain

D, nu, x, y, n, d, D1, D2, D3 = sp.symbols("D nu x y n d D1 D2 D3")
TRIGAMMAS = Sum(polygamma(1, (nu + 1 - d) / 2), (d, 1, D))

READINGS = [
    (r"{D \over 1 + {x \over \upnu}}~+~y  # note", D / (1 + x / nu) + y),
    (r"\mathrm{i} x + sqrt(-1)", sp.I * x + sp.I),
    ("2D(D+1)/nu**2", 2 * D * (D + 1) / nu**2),
    ("2·D×(D − 1)/ν²", 2 * D * (D - 1) / nu**2),
    ("𝐷𝜈 + ν⁻³ᐟ² + ½·D₁ + √2·x", D * nu + nu ** Rational(-3, 2) + D1 / 2 + sqrt(2) * x),
    ("0.1 + 1e-30 + 1_000", Rational(1, 10) + Rational(1, 10**30) + 1000),
    ("-x^2 + 2^-x^2 + 2^3^2", -(x**2) + 2 ** -(x**2) + 512),
    ("x/y*D + D^3/2", x * D / y + D**3 / 2),
    ("ln(x) + psi(x) + digamma(y) + ψ(D)", log(x) + polygamma(0, x) + polygamma(0, y) + polygamma(0, D)),
    ("ψ′(x) + ψ⁽²⁾(x) + psi(3, x)", polygamma(1, x) + polygamma(2, x) + polygamma(3, x)),
    ("np.log(x) + math.pi + Rational(1, 3)", log(x) + pi + Rational(1, 3)),
    ("(n-1)! 2^n + |x - |y||", sp.factorial(n - 1) * 2**n + abs(x - abs(y))),
    ("e^x + log(2 pi e) + γ", sp.exp(x) + log(2 * pi * sp.E) + sp.EulerGamma),
    ("Sum(polygamma(1, (nu+1-d)/2), (d, 1, D))", TRIGAMMAS),
    ("sum(trigamma((nu+1-d)/2) for d in range(1, D+1))", TRIGAMMAS),
    (r"$$\sum^D_{d=1} \psi' \left( \frac{\nu+1-d}{2} \right) \tag{8}$$", TRIGAMMAS),
    (r"\frac{1}{2} \ln 2\pi + \ln\Gamma(x) \quad (25)", log(2 * pi) / 2 + sp.loggamma(x)),
    (r"\frac12 D^2_1 D_2 + \sqrt[3]{x} + \tfrac{xy}{\nu},", D1**2 * D2 / 2 + sp.cbrt(x) + x * y / nu),
    (r"\ln^2 x + \ln x \ln y + \binom{n}{2}", log(x) ** 2 + log(x) * log(y) + sp.binomial(n, 2)),
    (r"\begin{aligned} &\mathrm{e}^{x} \\ &+ \bigl[ D \bigr] \, y \end{aligned}", sp.exp(x) + D * y),
]


@pytest.mark.parametrize(("text", "expected"), READINGS)
def test_reads(text, expected):
    assert parse(text) == expected


def test_capital_letters_are_plain_symbols():
    assert parse("N*S*E*I*D*O*Q") == sp.prod(map(Symbol, "NSEIDOQ"))


def test_known_names_may_run_together():
    assert parse("2Dnu^2 + D1D2 + Dlog(nu)", ["D", "nu", "D1", "D2"]) == 2 * D * nu**2 + D1 * D2 + D * log(nu)


def test_sums_over_conditions_and_tensor_indices():
    reader = Reader(indices=3)
    assert reader.read(r"\sum_{i<j} D_i D_j") == D1 * D2 + D1 * D3 + D2 * D3
    assert reader.read(r"\sum_{i \ne j \ne s} \kappa^{i,j,s}") == 6 * Symbol("kappa123")
    assert reader.read(r"\sum_{i \ne j} \sum_{k \ne i, j} D_k") == 2 * (D1 + D2 + D3)


def test_a_definition_does_not_capture_its_argument():
    assert Reader(definitions={"f(x)": "Sum(x d, (d, 1, 3))"}).read("f(d)").doit() == 6 * d


@pytest.mark.parametrize(
    ("text", "message", "culprit"),
    [
        ("D(D+1)/2nu", "ambiguous", "/2nu"),
        ("1 + ln D/2", "argument of ln", "ln D/2"),
        ("3e2/nu", "ambiguous", "3e2"),
        ("1 000", "two numbers", "1 000"),
        ("2½", "before a fraction", "2½"),
        ("D/nu (12)", "ambiguous", "/nu (12)"),
        ("D + nu (12)", "equation's number", "(12)"),
        ("D + mu", "unknown symbol 'mu'", "mu"),
        ("digama(nu + 1)", "did you mean digamma", "digama"),
        (r"\ln(2\pi)^D", "ambiguous", r"\ln(2\pi)^D"),
        (r"\oint D", "not supported", r"\oint"),
        ("(D + 1]", "expected", "]"),
        ("0,5", "decimals take a point", ","),
        ("1 + D/(nu - nu)", "divides by zero", "D/(nu - nu)"),
        ("sqrt(D, nu)", "takes 1 argument", "sqrt"),
        (r"\sum_{d=1}^D d / \sum_{d=1}^D 1", "unclear", r"\sum_{d=1}^D 1"),
    ],
)
def test_a_refusal_points_at_its_cause(text, message, culprit):
    with pytest.raises(FormulaError, match=message) as refusal:
        parse(text, ["D", "nu", "e2"])
    excerpt, pointer = str(refusal.value).splitlines()[-2:]
    assert excerpt[pointer.index("^") : len(pointer)] == culprit


@pytest.mark.parametrize(
    "text",
    [
        *("9^9^9^9", "(10^9)!", "gamma(10^8)", "1e999999999", "exp(10^9 log(2))", "2^(x + 10^12)"),
        *("((x+1)^999)^999", "(a+b+c+f+g)^900", "harmonic(10^9)", "binomial(10^9, 10^8)", "zeta(10^7)"),
        *(
            "Sum(1/k, (k, 1, 10^9))",
            "999!^999",
            "Sum(i j, (i, 1, 999), (j, 1, 999))",
            "sqrt(999! + 1)",
            "x+" * 5_000 + "x",
        ),
        *("(" * 101 + "x" + ")" * 101, "-" * 200 + "x", "x^" * 200 + "x", "ln " * 200 + "x"),
        "+".join(f"1/({k}!+1)" for k in range(500, 999)),
    ],
    ids=lambda text: text[:20],
)
def test_limits(text):
    with pytest.raises(FormulaError, match=r"limit|too (large|many)"):
        parse(text)


def test_the_permitted_nesting_is_read():
    assert parse("(" * 100 + "x" + ")" * 100) == x
    assert parse("1/(1+" * 99 + "x" + ")" * 99).has(x)


def test_definitions_cannot_run_away():
    with pytest.raises(FormulaError, match="circular"):
        Reader(definitions={"a": "b", "b": "a + 1"}).read("a")
    doubling = {f"f{k}(x)": f"f{k + 1}(x) + f{k + 1}(x + 1)" for k in range(18)} | {"f18(x)": "x"}
    with pytest.raises(FormulaError, match="too large"):
        Reader(definitions=doubling).read("f0(1)")


def test_text_is_never_run(tmp_path):
    target = tmp_path / "made"
    for text in (f"open({str(target)!r}, 'w')", "x.__class__", "(lambda: 1)()", "[x for x in (1,)]"):
        with pytest.raises(FormulaError):
            parse(text)
    assert not target.exists()


leaves = st.sampled_from([D, nu, D1, pi, sp.EulerGamma]) | st.fractions(1, 30, max_denominator=9).map(
    Rational
)
expressions = st.recursive(
    leaves,
    lambda inner: st.one_of(
        st.builds(sp.Add, inner, inner),
        st.builds(sp.Mul, inner, inner),
        st.builds(lambda a, b: a - 1 / b, inner, leaves),
        st.builds(sp.Pow, leaves, st.sampled_from([-2, 3, Rational(1, 2), Rational(-3, 2), D])),
        st.builds(lambda f, a: f(a**2 + D), st.sampled_from([log, sp.gamma, sqrt]), inner),
    ),
    max_leaves=6,
)


@given(expressions, st.sampled_from([str, plain, sp.latex]))
def test_printed_expressions_read_back(expression, printer):
    point = {D: Rational(3, 7), nu: Rational(11, 5), D1: Rational(2, 3)}
    expected, found = (complex(e.evalf(20, subs=point)) for e in (expression, parse(printer(expression))))
    assert found == pytest.approx(expected, rel=1e-12)


PIECES = [
    *"()[]{}^_/*+-!|,.=' 12xDν²₁√",
    r"\frac",
    r"\sum",
    r"\sqrt",
    r"\psi",
    "ln",
    "Sum",
    "O",
    " for ",
    "e",
]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=9).map("".join) | st.text(max_size=8))
def test_any_text_is_read_or_refused(text):
    try:
        assert isinstance(parse(text), sp.Expr)
    except FormulaError as refusal:
        assert 0 <= refusal.position <= len(text)


@pytest.mark.parametrize(
    ("text", "same"),
    [
        ("(v + 1)/2 ln(x)", "(v + 1) ln(x)/2"),
        ("1/(2π) exp(-x)", "exp(-x)/(2 pi)"),
        ("a/(b + 1) e^x y", "a y exp(x)/(b + 1)"),
        (r"ħω + ℏ + \hbar", "hbar*omega + 2*hbar"),
        ("expit(x) + logit(x) + choose(x, 2)", "1/(1 + exp(-x)) + ln(x/(1 - x)) + binomial(x, 2)"),
        ("(a + b)/2 x/y", "(a + b) x/(2 y)"),
        ("1/(1 + exp(x - 5000))", "1/(1 + e^(x - 5000))"),
        (r"\sum_{i=1}^2 p_i p_{i+1}", "p1 p2 + p2 p3"),
    ],
)
def test_forms_with_one_reading(text, same):
    assert parse(text) == parse(same)


@pytest.mark.parametrize(
    "text",
    [
        "n/2 ln(n)",
        "(v + 1)/2x",
        "1/(n + 1) (n + 2)",
        "1/(n + 1)ln(n)",
        "1/(n + 1) n",
        "p_{i+1}",
        r"\sum_{i=1}^K p_i + p_{i+1}",
        "beta(a, 10^7)",
        "beta(3, 12000)",
    ],
)
def test_their_neighbours_are_still_refused(text):
    with pytest.raises(FormulaError):
        parse(text)
