"""What evaluation needs to know about a sum, product or integral before it runs through the terms."""

from functools import lru_cache
from typing import Any

import sympy as sp
from sympy import Expr


@lru_cache(maxsize=256)
def hoisted(term: Any, index: sp.Symbol) -> tuple[Expr, dict[str, Expr]]:
    """The term with a new symbol for each part that is the same at every index, and those parts."""
    constants: dict[str, Expr] = {}

    def hoist(node: Any) -> Any:
        if not node.args or isinstance(node, sp.Sum | sp.Product | sp.Integral):
            return node
        if not node.has(index):
            constants[name := f"{index}:{len(constants)}"] = node
            return sp.Symbol(name)
        fixed, varying = node.as_independent(index, as_Add=node.is_Add)
        if (node.is_Add or node.is_Mul) and fixed.args:
            return node.func(hoist(fixed), *map(hoist, node.make_args(varying)), evaluate=False)
        return node.func(*map(hoist, node.args), evaluate=False)

    return hoist(term), constants


@lru_cache(maxsize=256)
def normal_degree(integral: Any) -> int | None:
    """The degree of p, if this is the integral of p(x) exp(-x^2/2) over the line."""
    x, *ends = integral.limits[0]
    rest = sp.powsimp(integral.function * sp.exp(x**2 / 2))
    return int(sp.degree(rest, x)) if ends == [-sp.oo, sp.oo] and rest.is_polynomial(x) else None


@lru_cache(maxsize=256)
def closed_form(node: Expr) -> Expr:
    """For a sum with too many terms to add; NaN if SymPy knows none."""
    closed = node.doit()
    if closed.has(sp.Sum, sp.Product):
        return sp.nan
    return closed
