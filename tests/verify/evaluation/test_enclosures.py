"""An enclosure holds the true value, is narrow, and rests on no estimate."""

import pytest
from flint import arb

from entroseries.notation import parse
from entroseries.verify.evaluation.enclosures import Encloser
from entroseries.verify.evaluation.values import ball


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("Integral(sqrt(t), (t, 1, 4))", "14/3"),
        (
            "Integral(sqrt(t^2 + 10^(-6)), (t, 1, -2))",
            "-(sqrt(1.000001) + 2 sqrt(4.000001) + (asinh(1000) + asinh(2000))/10^6)/2",
        ),
        ("Integral(abs(t - 1/3) + floor(3t), (t, 0, 1))", "5/18 + 1"),
        ("Integral(ln(t)^2/t^(9/10), (t, 0, 1))", "2000"),
        ("Integral(ln(t)/t^sqrt(2), (t, 1, oo))", "1/(sqrt(2) - 1)^2"),
        ("Integral(exp(t), (t, -oo, 1))", "e"),
        ("Integral(exp(sqrt(-1) t - t), (t, 0, oo))", "(1 + sqrt(-1))/2"),
        ("Integral(exp(-t) besselj(0, t), (t, 0, oo))", "1/sqrt(2)"),
        ("Integral(sin(t)^3/t, (t, 0, oo))", "pi/4"),
        ("Integral(t sin(2t + 1)/(1 + t^2), (t, -oo, oo))", "pi cos(1)/e^2"),
        ("Integral(exp(t - exp(t)), (t, 0, oo))", "1/e"),
        ("Sum(cos(k)/k, (k, 1, oo))", "-ln(2 sin(1/2))"),
        ("Sum((-1)^k sin(k)/k, (k, 1, oo))", "-1/2"),
        ("Sum(harmonic(k)/k^2, (k, 1, oo))", "2 zeta(3)"),
        ("Sum((-1)^k/sqrt(k), (k, 1, oo))", "(sqrt(2) - 1) zeta(1/2)"),
        ("Sum((-0.97)^k, (k, 3, oo))", "-0.97^3/1.97"),
        ("Sum(bernoulli(k) 5^k/k!, (k, 0, oo))", "5/(exp(5) - 1)"),
        ("Sum(1/(1 + k^2), (k, -oo, oo))", "pi coth(pi)"),
        ("Product(1 - 1/(4k^2), (k, 1, oo))", "2/pi"),
    ],
)
def test_known_values(text, value):
    encloser = Encloser(lambda *_: None, 0)
    found = ball(encloser.at(parse(text), {}, 20))
    assert encloser.is_proved
    assert found.overlaps(type(found)(ball(encloser.at(parse(value), {}, 40))))
    assert found.rad() < arb(10) ** -7


def test_an_interrupt_passes_through_the_integration(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("entroseries.verify.evaluation.enclosures.is_analytic", interrupt)
    with pytest.raises(KeyboardInterrupt):
        Encloser(lambda *_: None, 0).at(parse("Integral(exp(t), (t, 0, 1))"), {}, 20)
