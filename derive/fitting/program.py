"""An expression as a list of operations, which ball arithmetic and the referee each carry out."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import sympy as sp
from sympy import Expr, S, Symbol
from sympy.codegen.cfunctions import expm1, log1p

from ...notation import FUNCTIONS, plain
from ...notation.functions import by_definition
from .choices import Choice
from .stable_forms import Side, stable_form

CONSTANTS = {S.Pi: "pi", S.Exp1: "e", S.EulerGamma: "euler", S.Catalan: "catalan", S.NaN: "nan"}
_KEPT = (sp.tan, sp.tanh, sp.Abs, sp.Max, sp.Min)  # their definitions overflow or cancel


class Program:
    """Each distinct part of `expression` once, in an order in which its arguments come before it.

    Args:
        expression: Made of sums, products, powers and the functions of the table.
        symbols: Its arguments.
        definitions: Symbols that stand for expressions in the arguments.
        rewrite: Whether to take the `stable_form` of each part.
    """

    def __init__(
        self,
        expression: Expr,
        symbols: Sequence[Symbol],
        definitions: Mapping[Symbol, Expr] | None = None,
        rewrite: bool = True,
    ) -> None:
        self._steps: list[tuple[Any, list[int]]] = []
        places: dict[Any, int] = {symbol: k for k, symbol in enumerate(symbols)}

        def place(node: Any) -> int:
            if node in places:
                return places[node]
            if (equal := (definitions or {}).get(node, stable_form(node) if rewrite else node)) is not node:
                places[node] = place(equal)
                return places[node]
            is_known = node.is_Rational or node in CONSTANTS or type(node) in FUNCTIONS
            if not (is_known or isinstance(node, sp.Add | sp.Mul | sp.Pow | log1p | expm1 | Side | Choice)):
                raise ValueError(f"the formula holds {plain(node)}, which has no real numerical value here")
            self._steps.append((node, [place(argument) for argument in node.args]))
            places[node] = len(symbols) + len(self._steps) - 1
            return places[node]

        self._result = place(expression)

    def run(self, operation: Callable[..., Any], values: Iterable[Any]) -> Any:
        """The value, where ``operation(node, *values of its arguments)`` gives that of a node."""
        values = list(values)
        for node, places in self._steps:
            values.append(operation(node, *[values[k] for k in places]))
        return values[self._result]


def derivative(formula: Any, x: Symbol) -> Any:
    """The derivative in a real x, in a form that a `Program` takes."""
    real = sp.Dummy(real=True)
    slope = formula.xreplace({x: real}).diff(real).replace(sp.DiracDelta, lambda *_: S.Zero)
    slope = slope.replace(sp.Heaviside, lambda u, *_: (1 + sp.sign(u)) / 2).xreplace({real: x})
    try:
        Program(slope, [x])
    except ValueError:  # as for zeta, whose derivative has no name
        h = sp.Rational(1, 2**90)
        return (formula.xreplace({x: x * (1 + h)}) - formula.xreplace({x: x * (1 - h)})) / (2 * h * x)
    return slope


def in_primitives(formula: Any) -> Expr:
    """The formula in functions that have no definition in others."""

    def is_defined(node: Any) -> bool:
        return bool((row := FUNCTIONS.get(type(node))) and row.definition) and not isinstance(node, _KEPT)

    while (simpler := formula.replace(is_defined, by_definition)) != formula:
        formula = simpler
    return formula
