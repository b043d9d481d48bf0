"""True bounds are proved, and no false one is."""

import re
from itertools import count

import mpmath
import pytest
import sympy as sp
from flint import ctx
from hypothesis import given, settings
from hypothesis import strategies as st

from entroseries.notation import Condition, Domain, parse
from entroseries.verify.proofs import Proof, Refutation, Undecided, prove

WHOLE = "n integer, n >= 1"
ENTROPY = "(-p ln(p) - (1-p) ln(1-p))"
SECONDS = 60  # so that a slow machine gets the same outcomes

TRUE = {
    "digamma": ("ln x - 1/x < psi(x) < ln x - 1/(2x)", "x > 0"),
    "Robbins": ("exp(1/(12n+1)) < n!/(sqrt(2 pi n) (n/e)^n) < exp(1/(12n))", WHOLE),
    "Kershaw": ("(x+1/6)^(2/3) < gamma(x+1)/gamma(x+1/3) < exp((2/3) psi(x+2/3))", "x > 0"),
    "Gautschi": ("x^(1-s) < gamma(x+1)/gamma(x+s) < (x+1)^(1-s)", "x > 0, 0 < s < 1"),
    "Alzer": ("x^((1-EulerGamma)x-1) < gamma(x) < x^(x-1)", "x > 1"),
    "Batir": ("ln(x+1/2) < psi(x+1) <= ln(x+exp(-EulerGamma))", "x >= 0"),
    "DeTemple": ("1/(24(n+1)^2) < Sum(1/k, (k,1,n)) - ln(n+1/2) - EulerGamma < 1/(24n^2)", WHOLE),
    "Wallis": ("1/sqrt(pi(n+4/pi-1)) <= factorial2(2n-1)/factorial2(2n) < 1/sqrt(pi(n+1/4))", WHOLE),
    "Jordan": ("2x/pi <= sin(x) <= x", "0 <= x <= pi/2"),
    "Pade": ("2x/(2+x) <= ln(1+x) <= x(6+x)/(6+4x)", "x >= 0"),
    "Topsoe": (f"4p(1-p) ln(2) <= {ENTROPY} <= ln(2) (4p(1-p))^(1/ln(4))", "0 <= p <= 1"),
    "Pinsker": ("p ln(p/q) + (1-p) ln((1-p)/(1-q)) >= 2(p-q)^2", "0 < p < 1, 0 < q < 1"),
    "Mills": ("x/(x^2+1) < exp(x^2/2) Integral(exp(-t^2/2), (t,x,oo)) < 1/x", "x > 0"),
    "Fink": ("3x/(2+sqrt(1-x^2)) <= asin(x) <= pi x/(2+sqrt(1-x^2))", "0 <= x <= 1"),
    "touching at an irrational point": ("x^x >= exp(-1/e)", "x > 0"),
    "kinks": ("min(p, 1-p) <= 2p(1-p)", "0 <= p <= 1"),
    "periodic": ("sin(x) + cos(x) <= sqrt(2)", "x real"),
    "nested logarithms": ("ln(ln(x)) > 1", "x > 16"),
    "zeta": ("1/(x-1) < zeta(x) < x/(x-1)", "x > 1"),
    "only for whole n": ("(n-3)(n-4) exp(n) >= 0", WHOLE),
    "parity": ("1 + (-1)^n/n >= 0", WHOLE),
    "floor": ("floor(exp(x)) <= exp(x)", "x > 0"),
    "product": ("Product((2k-1)/(2k), (k,1,n)) <= 1/sqrt(3n+1)", WHOLE),
    "geometric": ("2 - (n+3)/2^n < Sum(k/2^k, (k,1,n)) <= 2 - (n+2)/2^n", WHOLE),
    "alternating": ("ln(2) - 1/(4n) < Sum((-1)^(k+1)/k, (k,1,2n)) < ln(2)", WHOLE),
    "induction": ("Sum(1/k!, (k,0,n)) < 3", WHOLE),
    "term by term": ("D ln(nu/2) > Sum(psi((nu+1-d)/2), (d,1,D)) + D(D-1)/(2nu)", "D integer, 1 <= D <= nu"),
    "any order": ("(n-1)!/x^n < (-1)^(n+1) psi(n, x)", f"{WHOLE}, x > 0"),
    "homogeneous": ("sqrt(x y) < (x-y)/(ln(x)-ln(y)) < (x+y)/2", "x > y, y > 0"),
    "quadratic": ("x^2 + y^2 + z^2 >= x y + y z + z x", "x real, y real, z real"),
    "an equation in the domain": ("x y <= 1/4", "x + y = 1"),
    "a domain in parts": ("abs(ln(1+x) - x) < x^2", "x^2 <= 1/4, x != 0"),
    "unequal": ("exp(x) != x", "x real"),
}


def claims(text):
    parts = re.split(" (<=|>=|<|>|!=) ", text)
    return [
        Condition(parse(parts[i]), parts[i + 1], parse(parts[i + 2])) for i in range(0, len(parts) - 1, 2)
    ]


def outcome(text, domain):
    (claim,) = claims(text)
    return prove(claim, Domain.read(domain), SECONDS)


@pytest.mark.parametrize("name", TRUE)
def test_true_bounds_are_proved(name):
    text, domain = TRUE[name]
    for claim in claims(text):
        assert isinstance(prove(claim, Domain.read(domain), SECONDS), Proof), claim


@pytest.mark.parametrize(
    ("text", "domain"),
    [
        ("gamma(x+1)/gamma(x+1/2) > sqrt(x + 1/4 + 1/10^12)", "x > 0"),
        ("ln(x) > x^(1/20)", "x > 4"),
        ("Sum(1/k, (k,1,n)) < 6", WHOLE),
        ("(x - pi)^2 > 0", "x > 0"),
        ("sin(x)^2 > 0", "x > 0"),
        ("ln(1+x) < x", "-1 < x <= 0"),
        ("gamma(x) > 0.885604", "x > 0"),
        ("2^n >= n^2", WHOLE),
    ],
)
def test_a_counterexample_is_one(text, domain):
    found, (claim,) = outcome(text, domain), claims(text)
    assert isinstance(found, Refutation)
    point = {sp.Symbol(name): value for name, value in found.point.items()}
    assert all(condition.relational.subs(point) for condition in Domain.read(domain).conditions)
    gap = claim.gap.replace(sp.gamma, sp.Function("gamma_")).doit(deep=True)
    gap = gap.subs(point).replace(sp.Function("gamma_"), lambda x: sp.gamma(x.n(80)))
    assert sp.sign(gap.n(80)) not in claim.signs


@pytest.mark.parametrize(
    ("text", "domain"),
    [
        ("1/x + 1 > 1/x", "x real"),
        ("ln(x) + 1 > ln(x)", "x real"),
        ("sqrt(x) >= 0", "x real"),
        ("1/(x-pi)^2 > 0", "x > 0"),
        ("sqrt(x - y) >= 0", "x > 0, y > 0"),
        ("sin(x)/x < 1", "x real"),
        ("x > 0", "x > 1, x < 0"),
        ("Sum(1/(k-7)^2, (k,1,n)) >= 0", WHOLE),
        ("Integral(exp(-t^4), (t,0,x)) > 0", "x > 0"),
    ],
)
def test_no_proof_where_a_side_has_no_value_or_none_is_sought(text, domain):
    assert isinstance(outcome(text, domain), Undecided)


def test_a_limit_in_place_of_a_value_is_reported():
    assert outcome("sin(x)/x <= 1", "x real").account.endswith("limits for values at x = 0")


def test_the_budget_ends_the_search_and_flint_is_left_as_it_was(monkeypatch):
    before = ctx.prec, ctx.cap
    (claim,) = claims("psi(x) < ln x")
    with monkeypatch.context() as patch:
        patch.setattr("entroseries.verify.proofs.intervals.expand", lambda *_: any(k < 0 for k in count()))
        assert prove(claim, Domain.read("x > 0"), 0.05) == Undecided("no proof was found in 0.05 s")
    assert isinstance(prove(claim, Domain.read("x > 0")), Proof)
    assert (ctx.prec, ctx.cap) == before


GAPS = [
    "ln x - 1/(2x) - psi(x)",
    "psi'(x) - 1/x - 1/(2x^2)",
    "gamma(x+1)/gamma(x+1/2) - sqrt(x + 1/4)",
    "1/(12x) - loggamma(x+1) + (x+1/2) ln(x) - x + ln(2 pi)/2",
    "ln(1+x) - 2x/(2+x)",
    "x - atan(x)",
    "1/x - sqrt(pi) exp(x^2) erfc(x)",
    "e - (1+1/x)^x",
    "harmonic(x) - ln(x+1/2) - EulerGamma",
]


@settings(max_examples=25)
@given(
    st.sampled_from(GAPS),
    st.integers(-12, 12),
    st.integers(1, 9),
    st.integers(0, 14),
    st.booleans(),
    st.data(),
)
def test_a_bound_made_false_at_one_place_is_never_proved(text, scale, digit, narrowness, is_whole, data):
    """Take away a little more than the gap has at one place: there alone, or from there outward."""
    x, gap = sp.Symbol("x"), parse(text)
    place = digit * sp.Integer(10) ** (abs(scale) if is_whole else scale)
    with mpmath.workdps(150):
        value = sp.lambdify(x, gap, "mpmath")(mpmath.mpf(place.p) / place.q)
        height = sp.Rational(mpmath.nstr(value * (1 + mpmath.mpf(10) ** -8), 20))
    window = 1 / (1 + ((x / place - 1) * 10**narrowness) ** 2)
    shape = data.draw(st.sampled_from([window, (x / place) ** 8, (place / x) ** 8, 2 * x / (x + place)]))
    domain = Domain.read("x integer, x >= 1" if is_whole else "x > 0")
    assert height > 0
    assert not isinstance(prove(Condition(gap, ">=", height * shape), domain, 1), Proof)


@settings(max_examples=8)
@given(st.integers(1, 30), st.data())
def test_a_sharp_bound_in_several_symbols_is_not_proved_any_sharper(digits, data):
    text, domain = data.draw(
        st.sampled_from(
            [
                ("sqrt(x y) (1 + {}) <= (x+y)/2", "x > 0, y > 0"),
                ("x^(1-s) (1 + {}) < gamma(x+1)/gamma(x+s)", "x > 0, 0 < s < 1"),
                ("Sum(1/(x+k)^2, (k,1,n)) < (1 - {})/x", f"{WHOLE}, x > 0"),
                ("Sum(1/k!, (k,0,n)) < e - {}", WHOLE),
            ]
        )
    )
    (claim,) = claims(text.format(f"10^(-{digits})"))
    assert not isinstance(prove(claim, Domain.read(domain), 0.3), Proof)
