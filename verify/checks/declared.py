"""The checks that a quantity's declaration gives: its series, and its generated function if it has one."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from inspect import signature
from itertools import product
from math import fsum
from types import ModuleType
from typing import Any

import numpy as np
from sympy import Add, sympify

from ... import derive, numeric
from ...derive.quantities.parameters import Case, Parameter, Sizes, Whole
from ...derive.quantities.quantity import Quantity
from ...numeric.precision import Real, context
from .outcome import Check, Finding, agreement, exact, value_of

FAR = 10**40
"""So far out, a change of one part in 1e12 to the last coefficient is larger than the first omitted term."""

DISTANCES = np.array([0.3, 17.5, 33.0, 1e3, 1e15])
"""From the pole, to both sides of each change of method."""

_CTX = context(20)

Point = tuple[dict[str, Any], float]
"""Values of a quantity's parameters, and the value that its large variable must then exceed."""


def checks(quantity: Quantity, package: ModuleType) -> Iterator[Check]:
    """The series in each form, at the package's order, and the function at every combination of points."""
    name, parameters = quantity.name, _independent(quantity)

    @cache
    def series(order: int, *given: tuple[str, Any]) -> derive.Series:
        return derive.series(name, order, max_order=order, **dict(given))

    def derivation(cases: Mapping[str, Case]) -> Callable[[], derive.Series]:
        order = min([package.ORDER, *(case.highest_order for case in cases.values())])
        return partial(series, order, *((key, case.given) for key, case in cases.items()))

    # The typical case, and then one parameter changed at a time.
    typical = {p.name: p.cases()[0] for p in parameters}
    for change in [{}, *({p.name: case} for p in parameters for case in p.cases()[1:])]:
        cases = typical | change
        values = {key: value for case in cases.values() for key, value in case.values.items()}
        fixed = {
            key: case
            for key, case in typical.items()
            if not isinstance(case.given, str | None) and case.values
        }
        label = " ".join(_label(key, case) for key, case in (fixed | change).items())
        yield Check(name, "series", partial(remainder, name, derivation(cases), values), label)

    if name in package.__all__:
        arguments = [p for p in parameters if p.name in typical[p.name].values]

        def series_at(point: Mapping[str, Any]) -> derive.Series:
            given = {p.name: Case(point[p.name], {}) for p in arguments if not p.stays_symbolic}
            return derivation(typical | given)()

        points = []
        for values in product(*(p.points for p in arguments)):
            point = {
                p.name: float(v) if type(v) is Fraction else v for p, v in zip(arguments, values, strict=True)
            }
            points.append((point, quantity.pole(quantity.settings(point))))
        yield Check(name, "generated series", partial(truncations, package, name, series_at, points))
        yield Check(name, "generated value", partial(true_values, package, name, quantity.variable, points))


def remainder(name: str, derived: Callable[[], derive.Series], values: Mapping[str, Any]) -> Finding:
    """A right series leaves an error that falls faster than its last term, and a wrong one does not."""
    series = derived()
    powers = {float(value_of(_CTX, p, values)): c for p, c in series.terms.items()}
    last = float(value_of(_CTX, sympify(series.order), values))
    ctx = context(40 * int(last - min([0, *powers]) + 2))
    takes = signature(numeric.DEFINITIONS[name]).parameters
    arguments = {key: value for key, value in values.items() if key in takes}

    def error(x: int) -> Real:
        truth = ctx.convert(exact(name, ctx.dps, arguments | {series.variable.name: x}))
        point = {**values, series.variable.name: x}
        difference = truth - ctx.fsum(value_of(ctx, c, point) / ctx.mpf(x) ** p for p, c in powers.items())
        return max(abs(difference), ctx.mpf(x) ** -(last + 1.5))  # below that it may be rounding

    observed = numeric.observed_order(error, FAR)
    shown = f"order {observed:.3f}" if observed < last + 1.499 else f"order >= {last + 1.5:g}"
    return f"order > {last:g}", shown, observed > last + 0.05


def truncations(
    package: ModuleType, name: str, series_at: Callable[[Any], derive.Series], points: Sequence[Point]
) -> Finding:
    """The emitted series against the checked one, at each order, near the pole where every term counts."""
    errors = []
    for point, pole in points:
        series, x = series_at(point), pole + 0.5
        point = point | {series.variable.name: x}
        monomials = [
            (float(p), float(value_of(_CTX, m, point)) / x ** float(p))
            for p, c in series.terms.items()
            for m in Add.make_args(c)
        ]
        for order in range(package.ORDER + 1):
            kept = [value for power, value in monomials if power <= order]
            value = getattr(package, name)(**point, order=order)
            errors.append((value - fsum(kept)) / (fsum(map(abs, kept)) or 1))
    return agreement(errors)


def true_values(package: ModuleType, name: str, variable: str, points: Sequence[Point]) -> Finding:
    """A generated function with no order, on an array and on scalars, from the pole to 1e15."""
    function, errors = getattr(package, name), []
    for point, pole in points:
        together = function(**point, **{variable: pole + DISTANCES})
        for x, in_array in zip((pole + DISTANCES).tolist(), together, strict=True):
            truth = float(exact(name, 17, point | {variable: x}))
            errors += [
                (value - truth) / (truth or 1) for value in (function(**point, **{variable: x}), in_array)
            ]
    return agreement(errors)


def _independent(quantity: Quantity) -> list[Parameter]:
    """Its parameters, less any that another one sets. An index is tried at each emitted value."""
    totals = {p.total.name for p in quantity.parameters.values() if isinstance(p, Sizes)}
    indices = quantity.emitted and quantity.emitted.indices
    return [
        replace(p, points=tuple(dict.fromkeys([*p.points, *indices])))
        if indices and isinstance(p, Whole) and p.is_index
        else p
        for p in quantity.parameters.values()
        if p.name not in totals
    ]


def _label(key: str, case: Case) -> str:
    """Such as ``n=3`` for a series derived with that value, and ``at D=1`` for a symbol."""
    if case.given is None:
        return f"any {key}" if len(case.values) > 1 else f"at {key}={case.values[key]}"
    return f"{key}={_compact(case.given)}"


def _compact(value: Any) -> str:
    return f"({','.join(map(_compact, value))})" if isinstance(value, tuple) else str(value)
