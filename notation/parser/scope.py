"""The interfaces of the reader and the builder, which call each other to read a definition."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple, Protocol, Self

from lark import Token
from sympy import Expr, Symbol

from ..errors import FormulaError
from ..vocabulary import Call
from .runs import Node


class Constant(NamedTuple):
    """What a letter or a decimal is taken for, and the note that says so."""

    value: Expr
    reading: str


class Namespace(Protocol):
    """The symbols and definitions in which a text is read; see `Reader`."""

    symbols: Collection[str] | None
    indices: int | None
    constants: Mapping[str, Constant] | None
    open_indices: list[Symbol]
    divisors: set[Expr]

    def declares(self, name: str) -> bool: ...
    def defines(self, name: str) -> bool: ...
    def value(self, name: str) -> Expr | None: ...
    def function(self, name: str) -> Call: ...
    def note(self, reading: str) -> None: ...
    def part(self, text: str, tokens: list[Token], bound: Mapping[str, Expr]) -> Expr: ...
    def count_step(self) -> None: ...


class TreeBuilder(Protocol):
    """Turns the parse tree of one text into an expression; see `Builder`."""

    @property
    def reader(self) -> Namespace: ...
    @property
    def text(self) -> str: ...
    @property
    def bound(self) -> Mapping[str, Expr]: ...
    def build(self, node: Any) -> Any: ...
    def binding(self, **values: Expr) -> Self: ...
    def refusal(self, problem: str, *nodes: Node | Token) -> FormulaError: ...
