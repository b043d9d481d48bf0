"""Planted faults, each of which the check must catch."""

from dataclasses import replace
from fractions import Fraction
from types import SimpleNamespace

import numpy as np
import pytest
import sympy as sp

from entroseries import derive, generated, numeric
from entroseries.derive import emit
from entroseries.derive.quantities.parameters import Real
from entroseries.derive.quantities.quantity import Quantity
from entroseries.generated import law_series, uniform_coefficients
from entroseries.verify.checks import declared, edgeworth, laws, suite
from entroseries.verify.checks.outcome import RefereeError

FUNCTIONS = [name for name in generated.__all__ if callable(getattr(generated, name))]
BLOCKS = ("any blocks", "blocks=(a,b)", "blocks=singletons")


def package(**changes):
    """The shipped package, with these names replaced or added."""
    names = {name: getattr(generated, name) for name in generated.__all__} | changes
    return SimpleNamespace(__name__=generated.__name__, __all__=list(names), **names)


def chosen(name, subject, package=generated):
    checks = [c for c in suite.checks_of(package) if c.name == name and c.subject.startswith(subject)]
    assert checks
    return checks


def passes(*arguments):
    return all(check().passed for check in chosen(*arguments))


def with_terms(series, terms):
    return derive.Series(series.name, series.variable, series.order, terms.copy)


def scaled(value, factor):
    if isinstance(value, dict):
        return {key: entry * factor for key, entry in value.items()}
    return np.multiply(value, factor)


@pytest.mark.parametrize(
    ("name", "case"),
    [
        ("skewness", ""),
        ("cumulant", "n=n"),
        ("entropy_bias", "variable=N"),
        ("cumulant_generating_function", ""),
        *(("posterior_multiinformation_bias", case) for case in BLOCKS),
    ],
)
def test_any_changed_coefficient_of_a_series_fails(name, case):
    (check,) = (c for c in chosen(name, "series", package(ORDER=4)) if c.case == case)
    assert check().passed
    _, derived, values = check.measure.args
    series = derived()
    for power, coefficient in series.terms.items():
        for monomial in sp.Add.make_args(coefficient):
            faulty = with_terms(series, series.terms | {power: coefficient + monomial / 10**12})
            assert not declared.remainder(name, lambda faulty=faulty: faulty, values)[2]


@pytest.mark.parametrize("family", [laws, edgeworth])
def test_a_wrong_last_term_of_a_series_of_a_law_fails(family, monkeypatch):
    right = family.cached_series

    def wrong(*arguments, **parameters):
        series = right(*arguments, **parameters)
        last = max(series.terms)
        return with_terms(series, series.terms | {last: series.terms[last] * 11 / 10})

    monkeypatch.setattr(family, "cached_series", wrong)
    assert not any(check().passed for check in family.checks(generated) if check.subject == "series")


def test_one_wrong_tensor_coefficient_fails(monkeypatch):
    right, highest = edgeworth._contractions, {("negentropy", 4, False), ("kl", 3, True), ("kl", 2, False)}

    def wrong(*key):
        terms = list(right(*key))
        if key in highest:
            terms[-1] = replace(terms[-1], coefficient=2 * terms[-1].coefficient)
        return terms

    monkeypatch.setattr(edgeworth, "_contractions", wrong)
    assert not any(check().passed for check in edgeworth.checks(generated) if check.subject == "tensor terms")


@pytest.mark.parametrize("name", FUNCTIONS)
def test_every_generated_function_fails_when_it_is_wrong(name):
    right = getattr(generated, name)
    # The order of convergence sees only an error that is larger than the next term.
    factor = 1.001 if name in ("negentropy", "kl") else 1 + 1e-11

    def slightly_off(*arguments, **keywords):
        return scaled(right(*arguments, **keywords), factor)

    def not_a_number(*arguments, **keywords):
        return scaled(right(*arguments, **keywords), np.nan)

    for wrong in (slightly_off, not_a_number, lambda *_, **__: 42):
        wrong.__wrapped__ = right
        assert not passes(name, "generated", package(**{name: wrong}))


@pytest.mark.parametrize("name", ["skewness", "multiinformation_bias"])
def test_a_fault_in_the_last_truncation_alone_fails(name):
    right = getattr(generated, name)

    def wrong(order=None, **point):
        return right(**point, order=order and min(order, generated.ORDER - 1))

    assert not passes(name, "generated series", package(**{name: wrong}))
    assert passes(name, "generated value", package(**{name: wrong}))


def test_any_changed_coefficient_of_the_true_values_fails(monkeypatch):
    (check,), row = chosen("uniform_cumulant", "generated"), uniform_coefficients.CORRECTIONS[1]
    assert check().passed
    for j in range(len(row)):
        monkeypatch.setitem(uniform_coefficients.CORRECTIONS, 1, (*row[:j], row[j] * 1.000001, *row[j + 1 :]))
        assert not check().passed


def test_wrong_code_of_the_laws_fails(monkeypatch):
    assert all(check().passed for check in laws.checks(generated) if check.subject == "generated")
    for name in ("edgeworth", "cornish_fisher"):  # the last cumulant is off by a tenth
        right = getattr(law_series, name)
        monkeypatch.setattr(law_series, name, lambda rho, right=right: right([*rho[:-1], 1.1 * rho[-1]]))
    box = law_series.box
    monkeypatch.setattr(law_series, "box", lambda *given: (*box(*given)[:2], box(given[0], 7)[2]))
    monkeypatch.setattr(law_series, "STIRLING", law_series.STIRLING * [1, 1, 1, 1, 1, 1.01, 1, 1, 1])
    assert not any(check().passed for check in laws.checks(generated) if check.subject == "generated")


def test_a_generated_name_with_no_check_fails():
    assert not passes("newcomer", "generated", package(newcomer=abs))


def test_a_new_quantity_with_a_new_parameter_is_checked_from_its_declaration(monkeypatch):
    def shifted(a, nu):
        return 1 / (nu - a)

    def function(a, nu, order=None):
        return shifted(a, nu) if order is None else sum(a**k / nu ** (k + 1) for k in range(order))

    a = Real("a", (Fraction(1, 2), 3), above=0)
    quantity = Quantity("shifted", "", {"a": a}, shifted, support=lambda a, nu: [nu > a])
    monkeypatch.setitem(derive.QUANTITIES, "shifted", quantity)
    monkeypatch.setitem(numeric.DEFINITIONS, "shifted", lambda ctx, a, nu: 1 / (ctx.convert(nu) - a))
    assert len(chosen("shifted", "", package(shifted=function))) == 4
    assert passes("shifted", "", package(shifted=function))

    def wrong_at_3(a, nu, order=None):
        return function(min(a, 2.999), nu, order)

    assert not any(check().passed for check in chosen("shifted", "generated", package(shifted=wrong_at_3)))
    monkeypatch.setitem(numeric.DEFINITIONS, "shifted", lambda ctx, a, nu: 1 / (ctx.convert(nu) + a))
    assert not any(check().passed for check in chosen("shifted", "series"))


def test_a_quantity_with_no_referee_fails(monkeypatch):
    monkeypatch.delitem(numeric.DEFINITIONS, "kurtosis")
    assert not passes("kurtosis", "series")


def test_a_bug_in_the_referee_is_no_verdict(monkeypatch):
    monkeypatch.setitem(numeric.DEFINITIONS, "kurtosis", lambda ctx, D, nu: None + 1)
    with pytest.raises(RefereeError):
        passes("kurtosis", "generated value")


def test_only_the_given_package_is_run(tmp_path, monkeypatch):
    emit.write(tmp_path, 2)
    monkeypatch.setattr(suite, "differences", lambda _: {})  # which would see the edits before any check ran
    edits = {"law_series": "cornish_fisher = edgeworth", "edgeworth": "kl_terms = kl"}
    for module, line in edits.items():
        with (tmp_path / f"{module}.py").open("a") as file:
            print(line, file=file)
    names = ("logdet_edgeworth", "logdet_cornish_fisher", "kl_terms")
    checks = (c for c in suite.all_checks(tmp_path) if c.name in names and c.subject == "generated")
    assert {check.name for check in checks if not check().passed} == {"logdet_cornish_fisher", "kl_terms"}
