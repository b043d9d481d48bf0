"""High dimension: series in which D grows, the uniform expansion, and the functions that rest on that."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from importlib import import_module
from types import ModuleType
from typing import Any

import numpy as np

from ... import derive
from ...numeric import observed_order, uniform
from ...numeric.precision import context
from .declared import DISTANCES, FAR, true_values
from .outcome import Check, Finding, agreement, convergence, exact, value_of

_ORDER, _GROWING_ORDER = 12, 6

_GROWING = [
    ("cumulant", {"n": 1, "D": "c*nu"}, lambda nu: {"D": nu // 4, "c": Fraction(1, 4)}),
    ("cumulant", {"n": 2, "D": "nu"}, lambda nu: {"D": nu}),
    ("cumulant", {"n": 3, "D": "nu - 2", "field": "complex"}, lambda nu: {"D": nu - 2}),
    ("skewness", {"D": "nu/4"}, lambda nu: {"D": nu // 4}),
    ("multiinformation_bias", {"blocks": ("nu/2", "nu/4", 3)}, lambda nu: {"blocks": (nu // 2, nu // 4, 3)}),
    ("posterior_multiinformation_bias", {"blocks": "singletons", "D": "nu/2"}, lambda nu: {"D": nu // 2}),
]
"""A quantity, its parameters, and the numbers that those which grow stand for."""


def checks(package: ModuleType) -> Iterator[Check]:
    for n in range(1, 5):
        yield Check("uniform_cumulant", "series", partial(_series, n), f"n={n}")
    for name, given, numbers in _GROWING:
        label = " ".join(f"{key}={value}".replace(" ", "").replace("'", "") for key, value in given.items())
        yield Check(name, "high dimension", partial(_growing, name, given, numbers), label)
    yield Check("uniform_cumulant", "generated terms", partial(_tables, package))
    yield Check("cumulant_bounds", "generated value", partial(_bounds, package))
    name, points = (
        "multiinformation_cumulant",
        [
            ({"n": n, "blocks": (1, 2, 9), "field": field}, 11)
            for n, field in ((2, "real"), (5, "real"), (3, "complex"))
        ],
    )
    yield Check(name, "generated value", partial(true_values, package, name, "nu", points))


def _growing(name: str, given: dict[str, Any], numbers: Callable[[int], dict[str, Any]]) -> Finding:
    series, ctx = derive.series(name, _GROWING_ORDER, **given), context(40 * (_GROWING_ORDER + 6))

    def error(nu: int) -> float:
        point = numbers(nu) | {"nu": nu}
        arguments = given | {key: value for key, value in point.items() if key != "c"}
        return value_of(ctx, series.expr, point) - exact(name, ctx.dps, arguments)

    observed = observed_order(error, FAR)
    return f"order > {_GROWING_ORDER}", f"order {observed:.3f}", observed > _GROWING_ORDER + 0.5


def _series(n: int) -> Finding:
    """With D a third of nu. The powers have the parity of n."""
    series, ctx = derive.series("uniform_cumulant", _ORDER, n=n), context(40 * (_ORDER + 4))

    def error(D: int) -> float:
        point = {"D": D, "nu": 3 * D}
        return value_of(ctx, series.expr, point) - exact("cumulant", ctx.dps, point | {"n": n})

    return convergence(error, FAR, _ORDER + 1 + (_ORDER + 1 - n) % 2)


def _tables(package: ModuleType) -> Finding:
    """The last terms of the true values are too small to show in a double, so they are compared directly."""
    tables, ctx = import_module(".uniform_coefficients", package.__name__), context(30)
    ratios = [c * (2 * k + 3) for k, c in enumerate(tables.ATANH)]
    ratios += [c / uniform.stirling(ctx, k) for k, c in enumerate(tables.STIRLING, 1)]
    for n, row in tables.CORRECTIONS.items():
        ratios += [c / uniform.correction(ctx, n, j) for j, c in enumerate(row)]
    for k, row in enumerate(tables.CENTRED):
        ratios += [row[i] / uniform.centred(ctx, k, i) for i in range(k + 1)]
    return agreement(ratio - 1 for ratio in ratios)


def _bounds(package: ModuleType) -> Finding:
    """The bounds hold, and lie within 1e-10 of each other."""
    widths = []
    for n in (1, 2, 3, 20):
        for D in (1, 300):
            nus = D - 1 + DISTANCES
            for nu, lower, upper in zip(nus, *package.cumulant_bounds(n, D, nus), strict=True):
                holds = float(lower) < exact("cumulant", 20, {"n": n, "D": D, "nu": nu}) < float(upper)
                widths.append(upper / lower - 1 if holds else np.inf)
    return agreement(widths, 1e-10)
