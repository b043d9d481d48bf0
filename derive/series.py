"""The result of a derivation."""

from collections.abc import Callable, Mapping
from functools import cached_property

from sympy import Add, Expr, Symbol, sympify


class Series:
    """A truncated asymptotic series: the sum of ``coefficient / variable**power`` over `terms`."""

    def __init__(
        self, name: str, variable: Symbol, order: Expr | int, build: Callable[[], Mapping[Expr, Expr]]
    ) -> None:
        """`build` only turns finished coefficients into SymPy, which costs more than deriving them."""
        self.name = name
        self.variable = variable
        self.order: Expr = sympify(order, strict=True)
        self._build = build

    @cached_property
    def terms(self) -> dict[Expr, Expr]:
        """The non-zero coefficients, by ascending power of 1/variable."""
        return {sympify(power, strict=True): c for power, c in self._build().items() if c != 0}

    @cached_property
    def expr(self) -> Expr:
        """The series as one expression, with no O() term."""
        return Add(*(c * self.variable**-power for power, c in self.terms.items()))
