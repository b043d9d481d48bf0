"""The forms of the first paper's quantities that are checked."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations
from math import prod
from typing import Any

from sympy import Add, Rational, Symbol

from ... import derive

_MOST_CUMULANTS, _MOST_MOMENTS = 20, 10
_ANY_BLOCKS_ORDER = 12
_LOPSIDED = [(1, 1), (1, 2, 3), (1000, 1), (1,) * 12]


@dataclass
class Case:
    """A quantity with its parameters, and the values of its symbols at which it is checked."""

    name: str
    order: int
    parameters: dict[str, Any] = field(default_factory=dict)
    point: dict[str, Any] = field(default_factory=lambda: {"D": 7})
    symbols: dict[str, Any] = field(default_factory=dict)
    label: str = ""

    def __str__(self) -> str:
        settings = (f"{key}={value}".replace(" ", "") for key, value in self.parameters.items())
        return " ".join([self.name, self.label or " ".join(settings)]).strip()

    @cached_property
    def series(self) -> derive.Series:
        return derive.series(self.name, self.order, max_order=self.order, **self.parameters)

    @cached_property
    def monomials(self) -> list[tuple[float, ...]]:
        """(p, c, e) for each c * D^e / nu^p of the series."""
        parts = ((p, m) for p, c in self.series.terms.items() for m in Add.make_args(c))
        return [(float(p), *map(float, m.as_coeff_exponent(Symbol("D")))) for p, m in parts]

    def terms_at(self, values: dict[str, Any]) -> dict[Any, Any]:
        rule = {Symbol(name): Rational(value) for name, value in values.items() if name != "blocks"}
        return {power.xreplace(rule): c.xreplace(rule) for power, c in self.series.terms.items()}


def emitted_cases(order: int) -> Iterator[Case]:
    indices = {"cumulant": range(1, _MOST_CUMULANTS + 1)}
    for name, quantity in derive.QUANTITIES.items():
        if quantity.definition is None or name in ("uniform_cumulant", "cumulant_generating_function"):
            continue
        if "blocks" in quantity.parameters:
            yield from (Case(name, order, {"blocks": b}, {}, label=_label(b)) for b in _LOPSIDED)
        elif "n" in quantity.parameters:
            yield from (Case(name, order, {"n": n}) for n in indices.get(name, range(3, _MOST_MOMENTS + 1)))
        else:
            yield Case(name, order)


def other_cases(order: int) -> Iterator[Case]:
    """Forms that only the engine offers."""
    yield Case("cumulant", order, {"n": "n"}, {"D": 7, "n": 5})
    yield Case("entropy_bias", order, {"variable": "N"})
    yield Case("cumulant_generating_function", order, {}, {"D": 7, "t": Rational(2, 3)})
    # As many blocks as the highest e, so that no coefficient is multiplied by zero.
    order = min(order, _ANY_BLOCKS_ORDER)
    sizes = tuple(range(1, order + 3))
    e = {f"e{j}": sum(map(prod, combinations(sizes, j))) for j in range(2, order + 2)} | {"D": sum(sizes)}
    for name in ("multiinformation_bias", "posterior_multiinformation_bias"):
        yield Case(name, order, {}, {"blocks": sizes}, e, "any blocks")
        yield Case(name, order, {"blocks": ("a", "b")}, {"blocks": (2, 5)}, {"a": 2, "b": 5}, "blocks=(a,b)")
        yield Case(name, order, {"blocks": "singletons"}, label="singletons")


def _label(blocks: tuple[int, ...]) -> str:
    return f"{len(blocks)} singletons" if len(blocks) > 3 else f"blocks={blocks}".replace(" ", "")
