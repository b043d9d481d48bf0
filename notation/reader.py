"""Reading formulas, relations and domains in a vocabulary of symbols and definitions."""

import re
from collections.abc import Collection, Mapping
from copy import copy
from dataclasses import dataclass
from typing import Any

from lark import Token, UnexpectedToken
from sympy import Expr, Limit, Product, Sum, Symbol

from .errors import FormulaError
from .formal import BigO, LittleO
from .lexer.constructs import Constructs
from .lexer.macros import expanded
from .lexer.namer import Namer
from .lexer.names import canonical, indices
from .lexer.tokens import arrange, fault, grammar, split, tokenize
from .nesting import MOST_LEVELS, TOO_DEEP, allows_nesting
from .operators import OPERATORS, marked
from .parser.builder import Builder
from .parser.runs import Node
from .parser.scope import Constant
from .vocabulary import CALLS, Call

_MOST_STEPS = 30_000  # sums and definitions can multiply the work of a short text
_NESTING = {"group", "absolute", "power", "sign", "operator", "factorial"}


@dataclass(frozen=True)
class Passage:
    """A stretch of a text that is yet to be read: one side of a relation, say."""

    text: str
    tokens: list[Token]

    @classmethod
    def of(cls, text: str) -> "Passage":
        """All of `text`, with its macros written out."""
        text = expanded(text)
        return cls(text, tokenize(text))

    def split(self, kind: str, word: str | None = None) -> tuple[list["Passage"], list[Token]]:
        """The passages between the outermost tokens of one kind (and spelling), and those tokens."""
        parts, separators = split(self.tokens, kind, word)
        return [Passage(self.text, part) for part in parts], separators

    def refusal(self, problem: str) -> FormulaError:
        """An error that points at this passage."""
        if not self.tokens:
            return FormulaError(problem, self.text, len(self.text))
        return fault(problem, self.text, self.tokens[0], self.tokens[-1])

    def __str__(self) -> str:
        return self.text[self.tokens[0].start_pos : self.tokens[-1].end_pos] if self.tokens else ""


class Reader:
    """Reads text as mathematics. Nothing in the text is ever run.

    Args:
        symbols: The symbols that the text may use, or None for any.
        values: Names that stand for given expressions.
        definitions: Names and functions, such as ``"Z(x)"``, with the text that defines each.
        indices: How far the indices of a sum run when it does not say.
        used: Collects the names of the values that were read.
        declared: Names that are known to be symbols, where `symbols` allows others too.
        constants: In a claim, the letters and decimals that stand for constants unless they are declared.
        notes: Collects each reading that rests on a convention.
        divisors: Collects each divisor before SymPy can cancel it.
    """

    def __init__(
        self,
        symbols: Collection[str] | None = None,
        values: Mapping[str, Expr] | None = None,
        definitions: Mapping[str, str] | None = None,
        indices: int | None = None,
        used: set[str] | None = None,
        declared: Collection[str] = (),
        *,
        constants: Mapping[str, Constant] | None = None,
        notes: list[str] | None = None,
        divisors: set[Expr] | None = None,
    ) -> None:
        self.symbols = symbols
        self.indices = indices
        self.constants = constants
        self.notes = [] if notes is None else notes
        self.divisors = set() if divisors is None else divisors
        self._declared = declared
        self.open_indices: list[Symbol] = []  # of the sums around the part being built
        self._used = set() if used is None else used
        self._values = dict(values or {})
        self._definitions = dict(_definition(head, body) for head, body in (definitions or {}).items())
        self._trees: dict[str, Node] = {}
        self._open: list[str] = []
        self._steps = 0

    @allows_nesting
    def read(self, passage: Passage | str, remainders: bool = False) -> Expr:
        """The expression in `passage`. With `remainders`, it may hold `BigO` and `LittleO` terms."""
        passage = Passage.of(passage) if isinstance(passage, str) else passage
        self._steps, self.open_indices = 0, []
        expression = Builder(self, passage.text, {}).build(self._tree(passage))
        for node in expression.atoms(Sum, Product, Limit) if self.constants is not None else ():
            for index in expression.free_symbols & set(
                node.args[1:2] if isinstance(node, Limit) else node.variables
            ):
                if not self.declares(str(index)):
                    raise passage.refusal(
                        f"{index} also stands outside its sum, product or limit: add brackets"
                    )
        if not remainders and expression.has(BigO, LittleO):
            raise passage.refusal("an exact expression is needed here: remove the O(...) term")
        return expression

    def part(self, text: str, tokens: list[Token], bound: Mapping[str, Expr]) -> Expr:
        """The expression in some tokens of the text that is being read, where `bound` names have values."""
        return Builder(self, text, bound).build(self._tree(Passage(text, tokens), bound))

    def declaring(self, names: Collection[str]) -> "Reader":
        """A reader for which `names` are symbols too."""
        reader = copy(self)
        reader._declared = [*self._declared, *names]
        return reader

    def note(self, reading: str) -> None:
        """Record a convention that the reading rests on."""
        if reading and reading not in self.notes:
            self.notes.append(reading)

    def declares(self, name: str) -> bool:
        """Whether `name` was given as a symbol, a value or a definition without arguments."""
        if name in self._definitions:
            return not self.defines(name)
        return (
            name in self._values
            or name in self._declared
            or (self.symbols is not None and name in self.symbols)
        )

    def defines(self, name: str) -> bool:
        """Whether `name` is one of the user's functions."""
        return name in self._definitions and bool(self._definitions[name][0])

    def value(self, name: str) -> Expr | None:
        """What `name` stands for, unless it is a plain symbol."""
        if name in self._definitions and not self.defines(name):
            return self._expand(name)
        self._used.add(name)
        return self._values.get(name)

    def substituted(self, expression: Any) -> Any:
        """A SymPy expression or relation, with the values in place of their symbols."""
        present = {symbol.name for symbol in expression.free_symbols}
        self._used |= present
        return expression.subs(
            {Symbol(name): self._values[name] for name in present & self._values.keys()}, simultaneous=True
        )

    def function(self, name: str) -> Call:
        """The least and most arguments of a function, and the function."""
        if not self.defines(name):
            return OPERATORS.get(name) or CALLS[name]
        count = len(self._definitions[name][0])
        return Call(count, count, lambda *arguments: self._expand(name, *arguments))

    def count_step(self) -> None:
        """Count one step of building."""
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise ValueError("written out, this is too large to evaluate")

    def _expand(self, name: str, *arguments: Expr) -> Expr:
        parameters, body = self._definitions[name]
        if name in self._open or len(self._open) >= MOST_LEVELS // 5:
            raise ValueError(f"the definition of {name} is circular, or rests on too many others")
        if name not in self._trees:
            self._trees[name] = self._tree(Passage.of(body), parameters)
        self._open.append(name)
        try:
            return Builder(self, body, dict(zip(parameters, arguments, strict=True))).build(self._trees[name])
        finally:
            self._open.pop()

    def _tree(self, passage: Passage, parameters: Collection[str] = ()) -> Node:
        if not passage.tokens:
            raise passage.refusal("a formula is missing")
        bound = {*parameters, *indices(passage.tokens)}
        namer = Namer(
            passage.text,
            lambda name: name in bound or self.declares(name),
            self.defines,
            self.symbols is not None,
            indices(passage.tokens),
        )
        tokens = marked(passage.tokens, passage.text, lambda name: self.declares(name) or self.defines(name))
        constructs = Constructs(namer, self.note, self.constants is not None)
        tokens = arrange(namer.name(constructs.rewrite(namer.words(tokens))), passage.text)
        parser = grammar().parse_interactive(start="start")
        try:
            for token in tokens:
                parser.feed_token(token)
            tree = parser.feed_eof(tokens[-1])
        except UnexpectedToken as error:
            raise fault(_syntax_error(error.token), passage.text, error.token) from None
        if _levels(tree) > MOST_LEVELS:
            raise passage.refusal(TOO_DEEP)
        return tree


def _definition(head: str, body: str) -> tuple[str, tuple[list[str], str]]:
    match = re.fullmatch(r"\s*([\w\\]+)\s*(?:\(([\w\\]+(?:\s*,\s*[\w\\]+)*)\))?\s*", head)
    if match is None:
        raise FormulaError(f"cannot define {head!r}: write a name, or a function such as 'Z(x)'")
    parameters = [canonical(name.strip()) for name in match[2].split(",")] if match[2] else []
    return canonical(match[1]), (parameters, body)


def _syntax_error(token: Token) -> str:
    if token.type == "$END":
        return "the formula ends too soon"
    if token.type == "COMMA":
        return "unexpected comma; decimals take a point, and thousands no separator"
    if token.type == "RELATION":
        return f"unexpected '{token}': an expression is needed here, not a relation"
    if token.type == "ARROW":
        return "unexpected arrow: write a limit with \\lim, or end the claim in 'as x -> oo'"
    return f"unexpected {str(token)!r}"


def _levels(tree: Node) -> int:
    """The depth of brackets, or of any other construct that nests, whichever is greatest."""
    deepest = 0
    pending: list[tuple[Any, dict[str, int]]] = [(tree, {})]
    while pending:
        node, depths = pending.pop()
        if node.data in _NESTING:
            depths = {**depths, node.data: depths.get(node.data, 0) + 1}
        bare = sum(
            getattr(child, "data", "") == "call" and child.children[-1] is None for child in node.children
        )
        deepest = max(deepest, bare, *depths.values())
        pending += [(child, depths) for child in node.children if hasattr(child, "data")]
    return deepest
