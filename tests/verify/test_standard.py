"""What a verdict needs. Each false claim here survives a few sample points or a measured order."""

import re
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from entroseries import verify
from entroseries.notation import FUNCTIONS, Function

# Each is true, and false with any other number in place of one in braces; {a+} may only grow, and {a-} fall.
TRUE_CLAIMS = {
    "rational identity": ("1/(x (x + {1})) = {1}/x - 1/(x + 1)", "x > 0"),
    "special functions": ("psi(1 - x) - psi(x) = {1} pi cot({1} pi x)", "0 < x < 1"),
    "constant": ("psi(1, 1/4) = pi^2 + {8} Catalan", ""),
    "finite sum": ("Sum(psi(k), (k, 1, n)) = n (psi(n + {1}) - {1})", "n integer, n >= 1"),
    "infinite sum": ("Sum(x^k/k, (k, 1, oo)) = -ln({1} - {1} x)", "0 < x < 1/2"),
    "slow sum": ("Sum(1/(k + {1})^2, (k, 0, oo)) = pi^2/{6}", ""),
    "product": ("Product(1 - 1/(4 k^2), (k, 1, oo)) = {2}/pi", ""),
    "integral": ("Integral(t^2 exp(-t), (t, 0, oo)) = {2}", ""),
    "limit": (r"\lim_{n \to \infty} (1 + x/n)^n = exp({1} x)", "x > 0"),
    "complex": ("abs(gamma(1/2 + sqrt(-1) y))^2 = {1} pi/cosh({1} pi y)", "y real"),
    "family": (r"\sum_{i=1}^n (x_i + {1})^2 = \sum_{j=1}^n x_j^2 + {2} \sum_{j=1}^n x_j + n", ""),
    "sharp at infinity": ("psi(x) < ln(x) - {1+}/(2x)", "x > 0"),
    "sharp at a point": ("ln(x) <= x - {1+}", "x > 0"),
    "whole numbers": ("n! < sqrt(2 pi n) (n/e)^n exp({1-}/(12n))", "n integer, n >= 1"),
    "series": ("psi(x) = {1} ln(x) - {1}/(2x) - 1/({12} x^2) + O(x^-4)", ""),
    "after a factor": ("n! ~ sqrt({2} pi n) (n/e)^n (1 + 1/({12} n) + 1/({288} n^2))", ""),
    "in an exponent": ("n! ~ sqrt(2 pi n) (n/e)^n exp(1/({12} n) - 1/({360} n^3))", ""),
    "exponentially small": ("1 - tanh(x) ~ {2} exp(-2x) - {2} exp(-4x)", ""),
    "with a parameter": ("psi(x + a) = ln(x) + ({1} a - 1/{2})/x + O(1/x^2)", "a real, x > 0"),
}
SLOT = re.compile(r"(?<![\^_])\{(\d+)([+-]?)\}")


def filled(template, place=None, change=0):
    """The claim, with the number in one slot changed by that share of itself."""
    slots = iter(range(99))

    def number(slot):
        shift = {"": change, "+": abs(change), "-": -abs(change)}[slot[2]] * (next(slots) == place)
        return f"({int(slot[1]) * (1 + Fraction(shift))})"

    return SLOT.sub(number, template)


@pytest.mark.parametrize("kind", TRUE_CLAIMS)
def test_the_true_claims_hold(kind):
    template, domain = TRUE_CLAIMS[kind]
    assert verify.formula(filled(template), domain=domain).holds


@pytest.mark.parametrize("kind", TRUE_CLAIMS)
@settings(max_examples=3)
@given(st.data(), st.integers(1, 25), st.sampled_from([-3, -1, 1, 7]))
def test_an_altered_claim_never_holds(kind, data, digits, factor):
    template, domain = TRUE_CLAIMS[kind]
    place = data.draw(st.integers(0, len(SLOT.findall(template)) - 1))
    claim = filled(template, place, Fraction(factor, 10**digits))
    assert not verify.formula(claim, domain=domain, timeout=2).holds


@pytest.mark.parametrize(
    ("claim", "domain"),
    [
        ("sqrt((x - 5000)^2) = 5000 - x", "x > 0"),
        ("asin(sin(x/1000)) = x/1000", "x > 0"),
        ("atan(x) + atan(y) = atan((x + y)/(1 - x y))", "0 < x < 1, 0 < y < 1.001"),
        ("tanh(x) = 1", "x > 300"),
        ("sqrt(z^2) = z", "z in C"),
        ("Sum(binomial(n, k), (k, 0, 4)) = 2^n", "n integer, n >= 0"),
        ("Sum(1/k, (k, 1, n)) < 20", ""),
        ("Sum(exp(-(k/4)^2), (k, -oo, oo)) = 4 sqrt(pi)", ""),
        ("Integral(exp(-t^2), (t, 0, x)) = sqrt(pi)/2", "x > 8"),
        ("Integral(exp(-t) + exp(-10^6 (t - 30)^2), (t, 0, oo)) = 1", ""),
        ("Integral(a/(a^2 + t^2), (t, 0, oo)) = pi/2", "a real, a != 0"),
        (r"\lim_{n \to \infty} x^n = 0", "0 < x <= 1"),
        ("exp(-a x) = O(1/x)", "a >= 0, x > 0"),
        ("x^(-a) = O(1/x)", "a > 0.95, x > 0"),
        ("1/(1 + n (a^2 - 2)^2) = O(1/n)", "a > 0, n > 0"),
        ("atan(a x) = pi/2 + O(1/x)", "a real, x > 0"),
        ("1/(x + 1) = 1/x + O(a/x^2), x -> oo", "a >= 0, x > 0"),
        ("a x + 1 ~ a x, x -> oo", "a real, x > 0"),
        ("(1 + (-1)^n)/n = o(1/n)", ""),
        (r"\psi(z) \sim \ln z - \frac{1}{2z} - \sum_{k=1}^\infty \frac{B_{2k}}{(k+1) z^{2k}}", ""),
    ],
)
def test_false_claims_are_refuted(claim, domain):
    assert verify.formula(claim, domain=domain).status == "wrong"


@pytest.mark.parametrize(
    ("claim", "domain", "reason"),
    [
        ("Sum(x^k/k, (k, 1, oo)) = -ln(1 - x)", "-1.01 < x < 1", "converge absolutely at x = "),
        ("Integral(1/t^2, (t, -1, 1)) = -2", "", "does not converge"),
        ("Integral(x^(1 - s), (x, 1, oo)) = 1/(s - 2)", "s > 1.95, s != 2", "does not converge"),
        ("cosh(x) = exp(x)/2", "x > 3000", "enough digits"),
        ("floor(x) + floor(x + 1/2) = floor(2x)", "", "many jumps"),
        ("floor(2x) = 2 floor(x) + O(1/x)", "", "no coefficients"),
        ("1/(1 + n sin(a)^2) = O(1/n)", "a > 1, n > 0", "could not be judged"),
    ],
)
def test_an_undecided_claim_says_why(claim, domain, reason):
    verdict = verify.formula(claim, domain=domain)
    assert verdict.status == "undecided"
    assert reason in verdict.reason


def test_series_at_a_point_and_as_an_infinite_sum():
    assert verify.formula("sin(x) = x - x^3/6 + O(x^5)", at=0).holds
    assert verify.formula("abs(x) = x + O(x^2)", domain="x real", at=0).status == "wrong"
    verdict = verify.formula(
        r"\psi(z) \sim \ln z - \frac{1}{2z} - \sum_{k=1}^\infty \frac{B_{2k}}{2k z^{2k}}"
    )
    assert verdict.holds
    assert verdict.reason == "every term is right"


def test_a_series_at_a_point_is_reported_in_its_own_variable():
    verdict = verify.formula("coth x − 1/x ≈ x/3 + x³/45", at=0)
    assert verdict.reason == "the first wrong term is that in x^3"
    assert verdict.correction == verify.parse("x/3 - x^3/45")
    assert verdict.counterexample.place == "x = 1/10"
    below = verify.formula("ln(x) = (x - 1) + (x - 1)^2 + O((1 - x)^3)", domain="0 < x < 1", at=1)
    assert (below.domain, below.counterexample.place) == ("x -> 1 from below", "x = 9/10")
    assert verify.formula("atan(x) = -pi/2 - 1/x + O(x^-3), x -> -oo").holds
    with pytest.raises(ValueError, match="give its range as the domain"):
        verify.formula("tan(x) > x", domain="0 < x < 1", at=0)
    assert verify.formula("ln x < sqrt(x) - 5 as x → ∞").status == "undecided"


def test_a_rounded_constant_is_reported_and_hides_nothing():
    claim = "(zeta(3) + zeta(5)) psi(1, x) ~ 2.2389846583029644/x + 1.1194923291514822/x^2"
    verdict = verify.formula(claim)
    assert verdict.holds
    assert "rounding of 2.2389846583029644" in verdict.notes[-1]
    assert verify.formula(claim + " + 0.37/x^3").first_wrong_order == 3
    assert verify.formula(claim.replace("583029", "583129")).first_wrong_order == 1


def test_the_symbols_of_a_law():
    series = "z + sqrt(2) (z^2 - 1)/(6 sqrt(D nu)) + abs(z) (z^2 - 4)/(18 D nu)"
    assert verify.formula(series, "logdet_cornish_fisher", order=1).status == "wrong"
    assert verify.formula("G0", "independence_box", order=1).status == "wrong"
    assert verify.formula("G0 + G1/M", "independence_box", order=1, bartlett=True).status == "wrong"


@pytest.mark.parametrize("claim", ["erf(x) + erfc(x) = 1", "erf(x) + erfc(x) = 1 + erf(x)"])
def test_a_faulty_ball_is_caught_by_mpmath(monkeypatch, claim):
    row = next(row for row in FUNCTIONS.values() if row.spellings.split()[0] == "erfc")
    honest = Function.in_balls
    monkeypatch.setattr(Function, "in_balls", lambda self, *x: x[1] ** 0 if self is row else honest(self, *x))
    assert verify.formula(claim).status == "undecided"
