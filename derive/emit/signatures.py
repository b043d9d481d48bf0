"""A quantity's parameters as the arguments of its generated function."""

from collections.abc import Iterator
from inspect import signature
from itertools import product
from keyword import iskeyword
from typing import Any, NamedTuple

from sympy import Symbol

from ...notation import Condition
from ..kernels import Require
from ..quantities import Quantity
from ..quantities.parameters import DegreesOfFreedom, Real, Whole
from ..quantities.wishart import FIELD, D, nu
from .formulas import K

_INDICES = 10  # the number of values of an index, unless `Emitted` lists them
_TAKEN = {
    "order",
    "np",
    "series",
    "evaluate",
    "truncated",
    "true_value",
    "whole",
    "within",
    *map(str, K.values()),
}


class Variant(NamedTuple):
    """One choice of the indices: its key in a table, the name of its kernels, and its settings."""

    key: Any
    name: str
    settings: dict[str, Any]

    @property
    def field(self) -> str:
        """Real or complex."""
        return FIELD.checked(self.settings.get(FIELD.name))


class Signature:
    """Each of the `indices` picks a formula. The `values` broadcast with D and nu."""

    def __init__(self, quantity: Quantity) -> None:
        assert quantity.emitted and quantity.definition
        self.quantity = quantity
        self.indices: dict[str, range] = {}
        self.takes_field = FIELD.name in quantity.parameters
        self.values: dict[Symbol, Real | Whole] = {}
        for name, parameter in quantity.parameters.items():
            if name in (D.name, FIELD.name) or isinstance(parameter, DegreesOfFreedom):
                continue
            if name in _TAKEN or iskeyword(name) or not name.isidentifier():
                raise ValueError(f"{name} cannot be the name of an argument; rename that parameter")
            if not isinstance(parameter, Real | Whole):
                raise ValueError(f"its parameter {name} is neither a real nor a whole number")
            if isinstance(parameter, Whole) and parameter.is_index:
                end = None if parameter.most is None else parameter.most + 1 - parameter.least
                usual = range(parameter.least, parameter.least + _INDICES)[:end]
                self.indices[name] = quantity.emitted.indices or usual
            else:
                self.values[Symbol(name)] = parameter
        names = [*self.indices, *map(str, self.values), D.name, nu.name]
        self._names = sorted(names, key=[*signature(quantity.definition).parameters, *names].index)

    def variants(self) -> Iterator[Variant]:
        """Each choice of the field and the indices."""
        choices = {FIELD.name: FIELD.points} if self.takes_field else {}
        choices |= self.indices
        for values in product(*choices.values()):
            name = "_".join(["", self.quantity.name, *map(str, values)]).replace("-", "minus")
            settings = self.quantity.settings(dict(zip(choices, values, strict=True)))
            yield Variant(values[0] if len(values) == 1 else values, name, settings)

    def key(self) -> str:
        """The source of the subscript that picks a variant."""
        names = [*["checked_field(field)"] * self.takes_field, *self.indices]
        return f"[{', '.join(names)}]" if names else ""

    def arguments(self) -> list[str]:
        """Their source, in the order of the definition's."""
        own = [f"{name}: {'int' if name in self.indices else 'ArrayLike'}" for name in self._names]
        return [*own, "order: int | None = None", *['*, field: str = "real"'] * self.takes_field]

    def checks(self) -> Iterator[str]:
        """Statements that hold each argument to its own range."""
        for name, span in self.indices.items():
            yield f'{name} = whole("{name}", {name}, {span[0]}, {span[-1]})'
        for name, parameter in self.values.items():
            if isinstance(parameter, Whole):
                kind, bounds = "whole", {">=": parameter.least, "<=": parameter.most}
            else:
                kind, bounds = "real", {">": parameter.above, "<": parameter.below}
            stated = [f"{relation} {bound}" for relation, bound in bounds.items() if bound is not None]
            rule = f"a {kind} number {' and '.join(stated)}".rstrip()
            tests = [f"(x {bound})" for bound in stated] + ["(np.floor(x) == x)"] * (kind == "whole")
            yield f'{name} = within("{name}", {name}, "{rule}", lambda x: {" & ".join(tests) or True})'

    def requirements(self, variant: Variant) -> list[Require]:
        """What the quantity's support asks beyond those ranges and nu > D - 1."""
        checked = [Condition.of(nu > D - 1)]
        for parameter in self.quantity.parameters.values():
            checked += parameter.domain(variant.settings).conditions
        requirements = []
        for condition in self.quantity.domain(variant.settings).conditions:
            if condition not in checked:
                requirements.append(Require(condition.violation, f"{self.quantity.name} needs {condition}"))
        return requirements
