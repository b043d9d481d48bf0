"""A quantity of the catalogue as an exact side: series from its declaration, values from its referee."""

import re
from collections.abc import Collection, Mapping
from fractions import Fraction
from inspect import signature
from math import lcm
from typing import Any

from sympy import Expr, Function, S, Symbol, log, polygamma, sympify

from ... import derive, numeric
from ...derive.quantities import Quantity
from ...derive.quantities.parameters import DegreesOfFreedom
from ...notation import Domain
from ...numeric.precision import Context
from ..evaluation.errors import Unevaluable, refusals_as_unevaluable
from ..evaluation.evaluator import Point
from ..evaluation.values import substitution
from .expression import ExactSide, Names

nu, N = Symbol("nu"), Symbol("N")
_OF_EITHER_SIGN = r"[xz]|rho\d+"  # the argument of a law, and its cumulants
_CHI_SQUARE_LAWS = {f"G{k}" for k in range(21)}


class QuantitySide(ExactSide):
    """A quantity whose symbols are plain numbers. Where the referee lacks it, only its series decides."""

    def __init__(self, quantity: Quantity, parameters: Mapping[str, Any]) -> None:
        super().__init__(Symbol(quantity.name))
        self.quantity, self.name, self.parameters = quantity, quantity.name, dict(parameters)
        self.settings = settings = quantity.settings(parameters)
        self._takes_sample_size = any(isinstance(p, DegreesOfFreedom) for p in quantity.parameters.values())
        self._known: dict[tuple[Any, ...], tuple[int, Any]] = {}

        numbers = {
            name: sympify(x, strict=True)
            for name, x in settings.items()
            if isinstance(x, Expr) or type(x) is int
        }
        symbols = {str(symbol) for value in numbers.values() for symbol in value.free_symbols}
        listed = (x for value in settings.values() if isinstance(value, tuple) for x in value)
        symbols |= {str(symbol) for x in listed if isinstance(x, Expr) for symbol in x.free_symbols}
        if quantity.definition:
            self._definition: Any = quantity.expression(settings)
            self._variable = quantity.large_variable(settings).name
            functions = (f for f in self._definition.atoms(Function) if not isinstance(f, log))
            self.cost = 30 if all(isinstance(f, polygamma) and f.args[0] == 0 for f in functions) else 100
        else:
            sample = quantity.series(2, settings)
            self._definition, self._variable = None, sample.variable.name
            symbols = symbols - {quantity.variable} | set(map(str, sample.symbols))
            # A series in chi-square laws brings in more of them at each order.
            symbols |= _CHI_SQUARE_LAWS if symbols & _CHI_SQUARE_LAWS else set()
        self.values = {name: x for name, x in numbers.items() if name not in {*symbols, quantity.variable}}
        self._counts = [x for name, x in numbers.items() if name != quantity.variable]
        self.names = Names(
            [*sorted(symbols - {self._variable}), self._variable, *["N"] * self._takes_sample_size]
        )
        self.domain = quantity.domain(settings)
        if not (quantity.definition or quantity.statistics):
            unstated = sorted(symbols - set(self.domain.names))
            self.domain |= Domain.of(name for name in unstated if re.fullmatch(_OF_EITHER_SIGN, name))

    def _take_from_base_points(self, *names: str) -> None:
        """Let the base points, and not the domain, give these symbols their values."""
        support = [c for c in self.domain.conditions if self._variable in c.names]
        self.domain = self.domain.without(*names) | Domain.of(conditions=support) | Domain(given=names)

    def __str__(self) -> str:
        listed = ", ".join(f"{name}={value}".replace("'", "") for name, value in self.parameters.items())
        return f"{self.name}({listed})" if listed else self.name

    def variable(self, used: Collection[str]) -> str | None:
        return "N" if self._takes_sample_size and "N" in used and "nu" not in used else self._variable

    def rewrite(self, formula: Any, variable: str | None) -> tuple[Expr, str]:
        if not self._takes_sample_size:
            return formula, ""
        note = "N is nu + 1, as when the mean is estimated" if formula.has(N) else ""
        return formula.xreplace({nu: N - 1} if variable == "N" else {N: nu + 1}), note

    def definition(self, variable: str | None) -> Expr | None:
        return None if self._definition is None else self.rewrite(self._definition, variable)[0]

    def series(self, variable: str, order: int, max_order: int | None, domain: Domain) -> derive.Series:
        if variable != self._variable and not self._takes_sample_size:
            raise ValueError(f"variable must be {self._variable!r} for {self.name}; got {variable!r}")
        quantity, keywords = self.quantity, {"variable": variable} if self._takes_sample_size else {}
        given = {name: value for name, value in self.parameters.items() if name in quantity.parameters}
        if not quantity.is_uniform:
            return derive.series(self.name, order, max_order=max_order, **given, **keywords)
        settings = quantity.settings(given | keywords)
        return quantity.expanded(quantity.highest_order(settings).check(order, max_order), settings)

    def placed(self, point: Point, variable: str, x: Any) -> Point:
        """A size that grows, as D = c nu does, is whole only at some values of the variable."""
        large = Symbol(variable)
        given = substitution(point)
        growing = (self.rewrite(size, variable)[0] for size in self._counts if size.has(nu, N))
        sizes: list[Any] = [size.xreplace(given) for size in growing]
        slopes = [size.diff(large) for size in sizes]
        if slopes and all(slope.is_Rational for slope in slopes):
            step = lcm(*(slope.q for slope in slopes))
            for offset in (0, 1, -1):  # N is nu + 1
                near = -(-x // step) * step + offset
                if all(size.subs(large, near).is_Integer for size in sizes):
                    return {**point, variable: near}
        return super().placed(point, variable, x)

    def is_derived(self, name: str) -> bool:
        return name == self.name or (name in self.names and name not in self.names.names)

    def arguments(self, point: Point, dps: int) -> dict[str, Any]:
        """All that the referee may ask for at `point`."""
        known = {**point, "nu": point["N"] - 1} if self._takes_sample_size and "N" in point else {**point}
        return known | {name: number(value, known, dps) for name, value in self.settings.items()}

    def resolve(self, ctx: Context, point: Point, name: str) -> Any:
        if name != self.name or name not in numeric.DEFINITIONS:
            return super().resolve(ctx, point, name)
        takes = signature(numeric.DEFINITIONS[name])
        arguments = {key: x for key, x in self.arguments(point, ctx.dps).items() if key in takes.parameters}
        takes.bind(ctx, **arguments)  # a referee that does not fit its declaration is a bug
        key = tuple(arguments.items())
        if key not in self._known or self._known[key][0] < ctx.dps:
            try:
                with refusals_as_unevaluable():  # with digits to spare for the next, finer run
                    self._known[key] = ctx.dps + 12, numeric.exact(name, dps=ctx.dps + 12, **arguments)
            except Unevaluable as refusal:
                self.refusal = str(refusal)
                raise
        return self._known[key][1]


def number(value: Any, point: Point, dps: int) -> Any:
    """A parameter's value at `point`, as the referee takes it."""
    if isinstance(value, tuple):
        return tuple(number(part, point, dps) for part in value)
    if not isinstance(value, Expr):
        return value
    exact: Any = value.xreplace({symbol: S(point[str(symbol)]) for symbol in value.free_symbols})
    return (
        int(exact)
        if exact.is_Integer
        else Fraction(str(exact if exact.is_Rational else exact.evalf(2 * dps)))
    )
