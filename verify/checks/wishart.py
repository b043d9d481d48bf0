"""Checks of the first paper's quantities."""

from collections.abc import Iterator
from functools import partial
from importlib import import_module
from math import floor, fsum
from types import ModuleType
from typing import Any

import numpy as np
from sympy import Rational, Symbol

from ... import derive, numeric
from ...derive import uniform
from ...numeric.precision import context
from .outcome import Check, Outcome
from .wishart_cases import Case, emitted_cases, other_cases

# So far out, a change of one part in 1e25 to the last coefficient is larger than the first omitted term.
_FAR = 10**40
_ORDER_TOLERANCE = 0.01
_ROUNDING = 1e-13


def checks(package: ModuleType) -> list[Check]:
    """Each series at the package's order, and each of its functions."""
    emitted = list(emitted_cases(package.ORDER))
    families = {case.name: [c for c in emitted if c.name == case.name] for case in emitted}
    return [
        *(partial(order_of_error, case) for case in [*emitted, *other_cases(package.ORDER)]),
        *(partial(uniform_order_of_error, n) for n in range(1, 5)),
        *(partial(truncations, package, cases) for cases in families.values()),
        *(
            partial(true_values, package, name, [c.parameters for c in cases])
            for name, cases in families.items()
        ),
        partial(
            true_values, package, "multiinformation_cumulant", [{"n": n, "blocks": (1, 2, 9)} for n in (2, 5)]
        ),
        partial(bounds, package),
        partial(coefficients, package),
    ]


def order_of_error(case: Case) -> Outcome:
    """A right series leaves an error of the size of its next term, and a wrong one a larger error."""
    terms = case.terms_at(case.point | case.symbols)
    variable = case.series.variable
    expected = _next_power(case, terms)
    digits = 40 * int(expected + 2)
    ctx = context(digits)
    parameters = {key: value for key, value in case.parameters.items() if key != "variable"} | case.point

    def error(x: int) -> Any:
        exact = numeric.exact(case.name, dps=digits, **parameters, **{variable.name: x})
        powers = (ctx.convert(c.evalf(digits)) / ctx.sqrt(x) ** int(2 * p) for p, c in terms.items())
        return ctx.convert(exact) - ctx.fsum(powers)

    return _order_outcome(str(case), expected, numeric.observed_order(error, _FAR))


def uniform_order_of_error(n: int, order: int = 12) -> Outcome:
    """The same for the uniform expansion, with D a third of nu."""
    series, digits = derive.series("uniform_cumulant", order, n=n), 40 * (order + 4)
    ctx = context(digits)

    def error(D: int) -> Any:
        value: Any = series.expr.xreplace({Symbol("D"): Rational(D), series.variable: Rational(3 * D)})
        exact = numeric.exact("cumulant", dps=digits, n=n, D=D, nu=3 * D)
        return ctx.convert(exact) - ctx.convert(value.evalf(digits))

    expected = order + 1 + (order + 1 - n) % 2  # its powers have the parity of n
    return _order_outcome(f"uniform_cumulant n={n}", expected, numeric.observed_order(error, _FAR))


def truncations(package: ModuleType, cases: list[Case]) -> Outcome:
    """The emitted series against the checked one, at each order, near the pole where every term counts."""
    errors = [0.0]
    for case in cases:
        blocks = case.parameters.get("blocks")
        for D in [sum(blocks)] if blocks else [1, 2, 25]:
            nu = D - 0.5
            point = {"nu": nu} if blocks else {"D": D, "nu": nu}
            monomials = [(p, c * D**e / nu**p) for p, c, e in case.monomials]
            for order in range(case.order + 1):
                kept = [value for power, value in monomials if power <= order]
                value = getattr(package, case.name)(**case.parameters, **point, order=order)
                errors.append(abs(value - fsum(kept)) / (fsum(map(abs, kept)) or 1))
    return _error_outcome(cases[0].name, "generated series", errors, _ROUNDING)


def true_values(package: ModuleType, name: str, settings: list[dict[str, Any]]) -> Outcome:
    """A generated function with no order, as an array and as scalars, from the pole to nu = 1e15."""
    function, errors = getattr(package, name), []
    for parameters in settings:
        for point, nus in _points(parameters):
            together = function(**parameters, **point, nu=np.array(nus))
            for nu, in_array in zip(nus, together, strict=True):
                exact = float(numeric.exact(name, dps=17, **parameters, **point, nu=nu))
                alone = function(**parameters, **point, nu=nu)
                errors += [abs(value - exact) / abs(exact or 1) for value in (alone, in_array)]
    return _error_outcome(name, "generated value", errors, _ROUNDING)


def bounds(package: ModuleType) -> Outcome:
    """The bounds hold, and lie within 1e-10 of each other."""
    widths = []
    for n in (1, 2, 3, 20):
        for point, nus in _points({}):
            for nu, lower, upper in zip(nus, *package.cumulant_bounds(n, nu=nus, **point), strict=True):
                holds = float(lower) < numeric.exact("cumulant", dps=20, n=n, nu=nu, **point) < float(upper)
                widths.append(upper / lower - 1 if holds else np.inf)
    return _error_outcome("cumulant_bounds", "generated value", widths, 1e-10, "width")


def coefficients(package: ModuleType) -> Outcome:
    """The last terms of the true values are too small to show in a double, so they are compared directly."""
    tables = import_module(".uniform_coefficients", package.__name__)
    rows: list[Any] = [(tables.ATANH, [1 / (2 * k + 3) for k in range(len(tables.ATANH))])]
    rows += zip(tables.CENTRED, uniform.centred_coefficients(len(tables.CENTRED)), strict=True)
    for n, row in tables.CORRECTIONS.items():
        rows.append((row, [c for p, c in uniform.coefficients(n, n + 2 * len(row) - 2).items() if p >= n]))
    errors = [abs(emitted / float(exact) - 1) for row in rows for emitted, exact in zip(*row, strict=True)]
    return _error_outcome("uniform_cumulant", "generated terms", errors, _ROUNDING)


def _next_power(case: Case, terms: dict[Any, Any]) -> float:
    """The first power past the order. Powers step by 1, and with no term yet, theory gives the first."""
    n = (case.parameters | case.point).get("n", 0)
    starts = {
        "cumulant": n - 1,
        "central_moment": -(-n // 2),
        "standardized_cumulant": n / 2 - 1,
        "skewness": 0.5,
    }
    first = float(min(terms, default=starts.get(case.name, 1)))
    last = n - 2 + case.order if case.parameters.get("n") == "n" else case.order
    return max(first, first + floor(last - first) + 1)


def _points(parameters: dict[str, Any]) -> Iterator[tuple[dict[str, int], list[float]]]:
    """Both sides of each change of method: near the pole, at D a fraction of nu, and far out."""
    blocks = parameters.get("blocks")
    for D in [sum(blocks)] if blocks else [1, 300]:
        yield {} if blocks else {"D": D}, [D - 1 + x for x in (0.3, 17.5, 33.0, 1e3, 1e15)]


def _order_outcome(quantity: str, expected: float, observed: float) -> Outcome:
    passed = abs(observed - expected) < _ORDER_TOLERANCE
    return Outcome(quantity, "series", f"order {expected:g}", f"order {observed:.3f}", passed)


def _error_outcome(
    quantity: str, subject: str, errors: list[float], bound: float, what: str = "error"
) -> Outcome:
    worst = float(np.max(errors))  # unlike max, this keeps a NaN
    return Outcome(quantity, subject, f"{what} < {bound:.0e}", f"{worst:.1e}", worst < bound)
