"""An asymptotic series that is written as an infinite sum is judged in all its terms."""

import pytest

from entroseries import verify

DIGAMMA = "psi(z) {} ~ ln(z) - 1/(2z) - Sum((bernoulli(2k) {})/(2k z^(2k)), (k, 1, oo))"


@pytest.mark.parametrize(
    ("claim", "status"),
    [
        (
            "ln(n!) ~ (n + 1/2) ln(n) - n + ln(2 pi)/2 + Sum(bernoulli(k + 1)/(k (k + 1) n^k), (k, 1, oo))",
            "holds",
        ),
        ("zeta(2, x) ~ Sum((-1)^k bernoulli(k)/x^(k + 1), (k, 0, oo))", "holds"),
        ("x exp(-x) Ei(x) ~ Sum(k!/x^k, (k, 0, oo))", "holds"),
        ("1/(x - 1) ~ Sum(x^(-k), (k, 1, oo))", "holds"),
        (DIGAMMA.format("", "+ binomial(k, 12)"), "wrong"),
        (DIGAMMA.format("", "+ " + "".join(f"(k - {j})" for j in range(1, 12))), "wrong"),
        (DIGAMMA.format("+ z^(-60)", ""), "undecided"),
        ("1/(x - 1) + (1/x - sin(1/x))^20 ~ Sum(x^(-k), (k, 1, oo))", "undecided"),
    ],
)
def test_status(claim, status):
    assert verify.formula(claim).status == status
