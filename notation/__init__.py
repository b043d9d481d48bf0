"""Formulas as people type them: Python, Unicode or LaTeX in, SymPy out. The text is never run."""

from collections.abc import Collection, Mapping
from importlib import import_module
from typing import TYPE_CHECKING, Any

from sympy import Expr

from .domain import Domain
from .errors import FormulaError, NoRangeError, UnknownNameError
from .formal import BigO, LittleO
from .function import Function
from .functions import FUNCTIONS
from .lexer.names import canonical
from .nesting import allows_nesting
from .relation import Condition
from .signs import decide, signs
from .text import plain
from .whole import is_whole, whole

if TYPE_CHECKING:
    from .reader import Passage, Reader

__all__ = [
    "FUNCTIONS",
    "BigO",
    "Condition",
    "Domain",
    "FormulaError",
    "Function",
    "LittleO",
    "NoRangeError",
    "Passage",
    "Reader",
    "UnknownNameError",
    "allows_nesting",
    "canonical",
    "decide",
    "is_whole",
    "parse",
    "plain",
    "signs",
    "whole",
]


def __getattr__(name: str) -> Any:
    """The reader loads on first use, since a series of the catalogue needs none."""
    if name not in ("Passage", "Reader"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(".reader", __name__), name)


def parse(
    text: str, symbols: Collection[str] | None = None, values: Mapping[str, Expr] | None = None
) -> Expr:
    r"""Read one exact expression.

    Args:
        text: The expression, in Python, Unicode or LaTeX notation.
        symbols: The symbols that it may use. By default any name that is not a function is a symbol.
        values: Names that stand for given expressions.

    Raises:
        FormulaError: The text is malformed, ambiguous or past a limit. The message points at the cause.

    Examples:
        >>> parse("2D(D+1)/ν²")
        2*D*(D + 1)/nu**2
        >>> parse(r"\frac{1}{2} \ln 2\pi - 0.1 N")
        -N/10 + log(2*pi)/2
    """
    from .reader import Reader

    return Reader(symbols, values).read(text)
