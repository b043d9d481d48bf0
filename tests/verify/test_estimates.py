"""Values that rest on an estimate, and readings that rest on a default, must give no false verdict."""

import pytest

from entroseries import verify


@pytest.mark.parametrize(
    ("claim", "domain"),
    [
        ("Integral(exp(-t) + exp(-10^6*ln(t/7)^2), (t, 0, oo)) > 1.001", ""),
        ("Sum(2^(-k) + exp(-(sqrt(k) - 30)^2), (k, 1, oo)) > 2", ""),
        ("Sum(floor(k/100)/2^k, (k, 1, oo)) > 0", ""),
        (r"\lim_{n\to\infty} \cos(2\pi n) = 1", ""),
        (r"\lim_{x\to\infty} \tanh(\ln\ln\ln x - 50) = 1", ""),
        (r"\lim_{x\to\infty} \frac{x^{10}}{x^{10} + e^{x^{1/100}}} = 0", ""),
        ("Sum(2^(-k) + binomial(floor(k/20), 20)/1.01^k, (k, 1, oo)) > 2", ""),
        (r"\lim_{x\to\infty} \tanh(x^{1/100000} - 50) = 1", ""),
        ("P[(X - 0.77)^2 <= 10^(-8)] > 0.00001", "X ~ Normal(0, 1)"),
        ("E[(X^2 - 1)^2 (X^3 - 3X)^2] > 1", "X ~ Normal(0, 1)"),
        ("n! >= 2^(n-1)", ""),
        ("ln(1+x) ≈ x", ""),
    ],
)
def test_a_true_claim_is_not_wrong(claim, domain):
    assert verify.formula(claim, domain=domain).status != "wrong"


@pytest.mark.parametrize(
    ("claim", "domain", "status"),
    [
        ("Integral(exp(-t^2) + exp(-(t-1000)^2), (t, -oo, oo)) = 2 sqrt(pi)", "", "holds"),
        ("Integral(exp(-t^2) + exp(-(t-1000)^2), (t, -oo, oo)) = sqrt(pi)", "", "wrong"),
        (r"\lim_{x\to\infty} \frac{e^{x^{1/100}}}{x^{100}} = 0", "", "undecided"),
        ("Sum(2^(-k) + binomial(floor(k/20), 20)/1.01^k, (k, 1, oo)) = 1", "", "undecided"),
        (r"\lim_{x\to\infty} \tanh(\ln\ln\ln x - a - 50) = -1", "a > 0", "wrong"),
        ("E[1 + exp(-10^6 (X - 0.77)^2)] = 1", "X ~ Normal(0, 1)", "wrong"),
        ("E[X ln(X)] = m ln(m)", "X ~ Poisson(m)", "wrong"),
        ("Integral(exp(-t^4), (t, 0, oo)) < 0.91", "", "holds"),
        ("Integral(airyai(t), (t, 0, oo)) = 1/2", "", "undecided"),
        ("Sum((1 + binomial(k, 40)) x^k, (k, 0, oo)) = 1/(1 - x)", "0 < x < 1/10", "wrong"),
        ("Integral(exp(-x cosh(t)), (t, 0, oo)) = besselk(0, x)", "", "holds"),
        ("exp(-exp(exp(x))) = 0", "5 < x < 6", "undecided"),
        ("x/x = 1", "x real", "undecided"),
        ("x/x = 1", "", "holds"),
        ("1/(1/x) = x", "x >= 0", "undecided"),
        ("sin(x)/sin(x) = 1", "0 < x < 4", "undecided"),
        ("(x^2 - 2)/(x - sqrt(2)) = x + sqrt(2)", "", "undecided"),
        ("(x - 1)/(x - 1)^2 = 1/(x - 1)", "", "holds"),
        ("n! >= 2^(n-1)", "n real, n > 0", "wrong"),
        ("ln(1+x) ≈ x, x -> oo", "", "wrong"),
        ("n! >= 2^n", "", "wrong"),
        ("(2n)!! = 2^n n!", "", "holds"),
        (r"\ln x \ge 0 ~~ x \ge 1", "", "holds"),
        ("x < 2 x < 3 x", "", "holds"),
        (r"\sum_{i=1}^n x_i^2 \le \sum_{i=1}^n x_i", "x_i > 0", "wrong"),
        (r"\sum_{i=1}^n x_i y_i = \frac1n \sum_{i=1}^n x_i \sum_{i=1}^n y_i", "", "wrong"),
        ("E[X] = n p", "X ~ Binomial(n, p), 0 <= p <= 1", "holds"),
        ("E[1/X] = 1/(a - 1)", "X ~ Gamma(a, 1), a = 1/2", "undecided"),
        ("Sum(1/k!, (k, 0, 50)) = e", "", "wrong"),
        ("sin(x) = x", "0 < x < 10^(-20)", "wrong"),
        ("exp(x) = 1 + x", "0 < x < 10^(-40)", "wrong"),
        ("Sum(k^(-s), (k, 1, n)) = n^(1-s)/(1-s) + O(1), n -> oo", "0 < s < 2", "undecided"),
        ("psi(x) = ln(x) - 1/(2x) - 1/(12x^2)", "x > 10^15", "wrong"),
        ("Sum(floor(k tanh(pi))/10^k, (k, 1, oo)) = 1/81", "", "undecided"),
        ("tanh(a x) = 1 + o(1), x -> oo", "a >= 0", "wrong"),
        ("sign(sin(x)) = 1", "0 < x <= pi", "undecided"),
        ("P[X <= t] = t^2", "X ~ Beta(2, 1), 0 < t < 1.05", "wrong"),
        ("Integral((b - a)/(x^2 + (a - b)^2), (x, 0, oo)) = pi/2", "0 < a < 1.02, 1 < b < 9", "wrong"),
        ("atan(tan(x)) = x", "0 < x <= pi/2", "undecided"),
        ("P[X + Y <= 1/20] = 0", "X ~ Beta(1, 1), Y ~ Beta(1, 1)", "undecided"),
        ("P[X < t] = 2/e", "X ~ Poisson(1), 1 < t < 2.05", "wrong"),
        ("Integral(sin(x)/x, (x, 0, oo)) = pi/2", "", "holds"),
        ("Integral(sin(a x)/x, (x, 0, oo)) = pi/2", "a >= 0", "wrong"),
        ("Integral(sin(x), (x, 0, oo)) = 1", "", "undecided"),
        ("Sum(sin(k x)/k, (k, 1, oo)) = (pi - x)/2", "0 < x <= 2 pi", "undecided"),
        ("Integral(exp(-t^2/2), (t, x, oo)) < exp(-x^2/2)/(x + 0.1)", "x = 70", "wrong"),
        ("Product(4n^2/(4n^2 - 1), (n, 1, oo)) = pi/2", "", "holds"),
        ("Sum(binomial(k + r - 1, k) p^k, (k, 0, oo)) = (1 - p)^(-r)", "0 < p < 1, r > 0", "holds"),
        ("E[abs(X)] = sqrt(2/pi)", "X ~ Normal(0, 1)", "holds"),
        ("P[2X > t] <= exp(-t^2/8)/2", "X ~ Normal(0, 1), t >= 0", "holds"),
        ("ln(2) ≈ 0.693", "", "holds"),
        ("ln(2) ≈ 0.692", "", "wrong"),
        ("psi(1) = -0.5772...", "", "holds"),
        ("√x (1 + x) = x^(1/2) + x^(3/2)", "", "holds"),
        (r"\sin ax = \sin(a x)", "", "holds"),
        # Each of these would be one call into compiled code that lasts for minutes.
        ("zeta(1/2 + sqrt(-1) t) = 0", "t = 10^18", "undecided"),
        ("3^n = 5 + O(1/x)", "n = 10^9, x > 0", "wrong"),
    ],
)
def test_status(claim, domain, status):
    assert verify.formula(claim, domain=domain).status == status


@pytest.mark.parametrize(
    ("claim", "domain", "message"),
    [
        ("x^2 >= x x >= 1", "", "begin a condition"),
        ("x^2 <= x 0 <= x <= 1", "", "begin a condition"),
        ("x^{(2)} = x(x+1)", "", "derivative or a factorial power"),
        ("e^2x = exp(2x)", "", "where this exponent ends"),
        ("C_n = binomial(2n, n)/(n+1)", "", "what the sequence"),
        (r"\sum_{i=1}^n x_i = n \bar{x}", "", "is the mean"),
        (r"\mathbf{x} = x", "", "would be one symbol"),
        (r"\sum_{i=1}^n x_i / \sum_{i=1}^n y_i = 1", "", "add brackets"),
        ("Var[asin(sqrt(X/n))] = 1/(4n) + O(n^-2)", "X ~ Binomial(n, p), 0 <= p <= 1", "no spread"),
    ],
)
def test_refusal(claim, domain, message):
    with pytest.raises(ValueError, match=message):
        verify.formula(claim, domain=domain)


@pytest.mark.parametrize(
    ("term", "status"),
    [
        ("e5", "wrong"),
        ("e7", "undecided"),
        (r"binomial(\sum_i 1, 7)", "undecided"),
        (r"\sum_i binomial(i, 7)", "undecided"),
        ("(K - 2)(K - 3)(K - 4)", "wrong"),
    ],
)
def test_a_term_that_vanishes_for_few_blocks(term, status):
    claim = rf"\sum_{{i<j}} D_i D_j/(2 nu) + {term}/nu"
    assert verify.formula(claim, "multiinformation_bias", order=1).status == status
