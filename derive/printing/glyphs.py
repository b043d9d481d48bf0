"""Nodes that exist to be printed, in a form or an order that SymPy would not keep."""

from typing import Any

from sympy import Expr, Function, Symbol
from sympy.printing.precedence import PRECEDENCE


class _Greek(Function):
    def _latex(self, printer: Any) -> str:
        return rf"\{type(self).__name__}\left({printer.doprint(self.args[0])}\right)"


class Phi(_Greek):
    """The standard normal distribution function."""


class phi(_Greek):
    """The standard normal density."""


class SquareRoot(Function):
    """One square root over a product."""

    def _inside(self, printer: Any) -> str:
        [inside] = self.args
        return inside.bare(printer.doprint) if isinstance(inside, Offset) else printer.doprint(inside)

    def _sympystr(self, printer: Any) -> str:
        return f"sqrt({self._inside(printer)})"

    def _latex(self, printer: Any) -> str:
        return rf"\sqrt{{{self._inside(printer)}}}"


class InOrder(Expr):
    """A product whose factors keep their places."""

    is_commutative = True
    precedence = PRECEDENCE["Mul"]

    def _joined(self, printer: Any, times: str) -> str:
        return times.join(printer.parenthesize(part, PRECEDENCE["Add"], False) for part in self.args)

    def _sympystr(self, printer: Any) -> str:
        return self._joined(printer, "*")

    def _latex(self, printer: Any) -> str:
        return self._joined(printer, " ")


class Offset(Expr):
    """(x - a) for the arguments (x, a): x first, and in brackets unless it stands under a root."""

    is_commutative = True

    def bare(self, text: Any) -> str:
        """With no brackets, where `text` prints an expression."""
        x, point = self.args
        rest = text(-point)  # pyright: ignore
        return f"{text(x)} " + (f"- {rest[1:].lstrip()}" if rest[0] == "-" else f"+ {rest}")

    def _eval_power(self, expt: Any) -> Any:
        return SquareRoot(self) ** (2 * expt) if 2 * expt in (1, -1) else None

    def _sympystr(self, printer: Any) -> str:
        return f"({self.bare(printer.doprint)})"

    def _latex(self, printer: Any) -> str:
        return rf"\left({self.bare(printer.doprint)}\right)"


class Printed(Symbol):
    """A part that is printed already, in brackets: its name is the text."""

    def _sympystr(self, printer: Any) -> str:
        return self.name

    _latex = _sympystr
