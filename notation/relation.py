"""A relation between two expressions, as a claim or as a condition of a domain."""

from collections.abc import Callable
from typing import Any, NamedTuple

import sympy as sp
from sympy import Expr

from .text import plain

WHOLE_WITHIN = 1e-15
"""How near, relatively, a value computed in doubles must be to count as whole."""

_SIGNS = {"<": {1}, ">": {1}, "<=": {0, 1}, ">=": {0, 1}, "=": {0}, "!=": {-1, 1}}


class Condition(NamedTuple):
    """``left relation right``."""

    left: Expr
    relation: str
    right: Expr

    @classmethod
    def of(cls, relational: Any) -> "Condition":
        """The same as a SymPy relation says."""
        return cls(relational.lhs, relational.rel_op.replace("==", "="), relational.rhs)

    @classmethod
    def whole(cls, value: Expr) -> "Condition":
        """That `value` is a whole number."""
        return cls(value, "=", sp.floor(value, evaluate=False))

    @property
    def is_wholeness(self) -> bool:
        """Whether it says that its left side is a whole number."""
        return self.relation == "=" and isinstance(self.right, sp.floor) and self.right.args == (self.left,)

    @property
    def relational(self) -> Any:
        """The condition in SymPy."""
        return sp.Rel(self.left, self.right, "==" if self.relation == "=" else self.relation, evaluate=False)

    @property
    def violation(self) -> Any:
        """The opposite relation, in SymPy."""
        opposite = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "=": "!=", "!=": "=="}[self.relation]
        return sp.Rel(self.left, self.right, opposite, evaluate=False)

    @property
    def signs(self) -> frozenset[int]:
        """The signs that it allows the `gap`."""
        return frozenset(_SIGNS[self.relation])

    def rewritten(self, rewrite: Callable[[Any], Any]) -> "Condition":
        """The condition with both sides rewritten."""
        if self.is_wholeness:
            return Condition.whole(rewrite(self.left))
        return Condition(rewrite(self.left), self.relation, rewrite(self.right))

    @property
    def gap(self) -> Expr:
        """What the condition says is positive, or not negative, or not zero."""
        return self.right - self.left if "<" in self.relation else self.left - self.right

    @property
    def names(self) -> list[str]:
        """Its symbols, from left to right."""
        return [name for side in (self.left, self.right) for name in sorted(map(str, side.free_symbols))]

    def __str__(self) -> str:
        if self.is_wholeness:
            return f"{plain(self.left)} integer"
        return f"{plain(self.left)} {self.relation} {plain(self.right)}"
