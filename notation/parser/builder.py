"""From a parse tree to a SymPy expression."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal, InvalidOperation
from itertools import pairwise
from typing import Any, Self

import sympy
from lark import Token
from sympy import Expr, Mul, Rational, Symbol

from ..errors import FormulaError, UnknownNameError
from ..guards import MOST_DIGITS, checked, power, size, total
from ..lexer.tokens import like
from ..text import plain
from ..vocabulary import CALLS, CONSTANTS
from . import calls, cases, ellipses, runs, sums
from .products import check_factors
from .runs import Node
from .scope import Namespace

_HINTS = {
    "i": "write sqrt(-1) for the imaginary unit",
    "I": "write sqrt(-1) for the imaginary unit",
    "E": "write e or exp(1) for Euler's number",
    "u": r"if this was \nu, use a raw string, or '...' in TOML",
}
# These are continued from the positive axis, as no principal logarithm is.
_LOGARITHMS = {"Gamma": "loggamma", "gamma": "loggamma", "barnesg": "logbarnesg"}


@dataclass(frozen=True)
class Builder:
    """Builds the tree of `text`, one method to a rule. `bound` holds indices and function arguments."""

    reader: Namespace
    text: str
    bound: Mapping[str, Expr]

    def build(self, node: Any) -> Any:
        """The value of `node`."""
        try:
            self.reader.count_step()
            return self._noted(getattr(self, f"_{node.data}")(*node.children))
        except FormulaError:
            raise
        except (ValueError, ZeroDivisionError) as error:
            raise self.refusal(str(error), node) from None

    def _noted(self, value: Any) -> Expr:
        """The checked value. Its divisors are recorded, unless a sum around it may be empty."""
        factors: Any = () if self.reader.open_indices else Mul.make_args(value)
        for factor in factors:
            if factor.is_Pow and factor.exp.is_negative:
                self.reader.divisors.add(factor.base)
        return checked(value)

    def binding(self, **values: Expr) -> Self:
        """The builder for the inside of a sum."""
        return replace(self, bound={**self.bound, **values})

    def refusal(self, problem: str, *nodes: Node | Token) -> FormulaError:
        """An error that points at `nodes`."""
        return runs.refusal(problem, self.text, *nodes)

    def _start(self, node: Node) -> Expr:
        return self.build(node)

    def _sum(self, first: Node, *rest: Any) -> Expr:
        signs, nodes = ["+", *rest[::2]], [first, *rest[1::2]]
        terms = [None if n.data == "dots" else self._sign(s, n) for s, n in zip(signs, nodes, strict=True)]
        return self._dotted(sympy.Sum, terms) if None in terms else total(terms)

    def _dotted(self, kind: Any, terms: list[Any]) -> Expr:
        at = terms.index(None)
        if None in terms[at + 1 :]:
            return self._dots()
        completed = ellipses.completed(kind, terms[:at], terms[at + 1 :])
        self.reader.note(f"the dots are read as in {plain(completed)}")
        return completed

    def _dots(self, *_: Token) -> Expr:
        raise ValueError("dots belong between the terms of one sum or product, or at the end of a series")

    def _cases(self, place: Token) -> Expr:
        return cases.piecewise(self, place)

    def _sign(self, sign: str, node: Node) -> Expr:
        return -self.build(node) if sign == "-" else self.build(node)

    def _product(self, *parts: Any) -> Expr:
        runs.check_product(list(parts), self.text)
        factors = [node for part in parts[::2] for node in (part.children if part.data == "run" else [part])]
        if any(node.data == "dots" for node in factors):
            if any(sign.type == "OVER" for sign in parts[1::2]):
                raise ValueError("put brackets around the product that holds the dots")
            return self._dotted_product(factors)
        values = [self.build(parts[0])]
        for left, sign, node in zip(parts[:-1:2], parts[1::2], parts[2::2], strict=True):
            if sign.type != "OVER":
                values.append(self.build(node))
            elif runs.is_coefficient(left, node, self.text):
                self.reader.note("a/b c is (a/b) c")
                divisor, *rest = node.children
                runs.check_neighbours(divisor, rest[0], self.text)
                values += [self._noted(1 / self.build(divisor)), self._run(*rest)]
            else:
                values.append(self._noted(1 / self.build(node)))
        return _multiply(values)

    def _dotted_product(self, nodes: Sequence[Node]) -> Expr:
        return self._dotted(sympy.Product, [None if n.data == "dots" else self.build(n) for n in nodes])

    def _run(self, *nodes: Node) -> Expr:
        if any(node.data == "dots" for node in nodes):
            return self._dotted_product(nodes)
        for left, right in pairwise(nodes):
            runs.check_neighbours(left, right, self.text)
            check_factors(self, left, right)
        values, rest = [], list(nodes)
        while rest:
            node = rest.pop(0)
            if not runs.is_bare(node):
                values.append(self.build(node))
                continue
            length = runs.argument_length(node, rest, self.text)
            name, _, exponent, _ = node.children
            operand, rest = rest[:length], rest[length:]
            inner: Any = operand[0].children[0] if operand[0].data == "call" else None
            if name in ("ln", "log") and exponent is None and self._has_logarithm(inner, operand[0]):
                renamed = Node(
                    "call", [like(inner, "FUNCTION", _LOGARITHMS[inner]), *operand[0].children[1:]]
                )
                values.append(self._run(renamed, *operand[1:]))
            else:
                values.append(calls.applied(self, name, exponent, [self._run(*operand)]))
        return _multiply(values)

    def _has_logarithm(self, name: Any, call: Node) -> bool:
        return name in _LOGARITHMS and call.children[2] is None and not self.reader.defines(name)

    def _power(self, base: Any, _: Token, exponent: Node) -> Expr:
        if base.data == "call" and base.children[-1] is not None:
            name, bracket = base.children[0], base.children[-1]
            latex = self.text[name.start_pos :].startswith((r"\ln", r"\log"))
            if latex and bracket.children[0] != "{" and len(runs.leaves(bracket)) > 3:
                problem = rf"\{name}(x)^k is ambiguous: write \{name}(x^k), or (\{name} x)^k"
                raise self.refusal(problem, base, exponent)
        marks = [token.value for token in runs.leaves(exponent)]
        if base.data == "name" and base.children[0] != "e" and marks[:2] + marks[3:] == ["{", "(", ")", "}"]:
            problem = "this may be a derivative or a factorial power: for a power, drop the round brackets"
            raise self.refusal(problem, base, exponent)
        return power(self.build(base), self.build(exponent))

    def _factorial(self, node: Any, bang: Token) -> Expr:
        if node.data == "call" and node.children[0] in ("ln", "log") and node.children[-1] is not None:
            name, *exponent, bracket = node.children
            self.reader.note(f"{name}(n)! is the logarithm of the factorial")
            return calls.applied(self, name, exponent[1], [self._factorial(bracket, bang)])
        return CALLS["factorial" if bang == "!" else "factorial2"].build(self.build(node))

    def _constant(self, name: str) -> Expr | None:
        if (constant := (self.reader.constants or {}).get(name)) is None:
            return None
        self.reader.note(constant.reading)
        return constant.value

    def _number(self, token: Token) -> Expr:
        if (constant := self._constant(token.value)) is not None:
            return constant
        try:
            number = Decimal(token.replace("−", "-"))
        except InvalidOperation:  # an exponent of twenty digits
            number = None
        if number is None or abs(number.adjusted()) + len(token) > MOST_DIGITS:
            raise ValueError(f"this number is past the limit of {MOST_DIGITS:,} digits")
        return Rational(*number.as_integer_ratio())

    def _name(self, token: Token) -> Expr:
        name = sums.indexed(token.value, self)
        if name in self.bound:
            return self.bound[name]
        if (value := self.reader.value(name)) is not None:
            return value
        if (member := sums.member(name, self)) is not None:
            return member
        if name in CONSTANTS and not self.reader.declares(name):
            return CONSTANTS[name]
        if not self.reader.declares(name) and (constant := self._constant(name)) is not None:
            return constant
        if self.reader.symbols is None or self.reader.declares(name):
            return Symbol(name)
        known = ", ".join(self.reader.symbols) or "none"
        hint = f"; {_HINTS[name]}" if name in _HINTS else ""
        problem = f"unknown symbol '{name}'; the symbols here are {known}{hint}"
        raise UnknownNameError(problem, self.text, token.start_pos or 0, token.end_pos)

    def _group(self, opening: Token, first: Node, *rest: Any) -> Expr:
        if opening in ("[", r"\{") and first.data == "name" and self.reader.constants is not None:
            raise ValueError("this may be a whole or fractional part: write floor(x), x - floor(x), or (x)")
        if len(rest) > 1:
            raise self.refusal("a comma belongs only between a function's arguments", rest[0])
        return self.build(first)

    def _generator(self, *_: Any) -> Expr:
        raise ValueError("'for' belongs inside sum(...) or prod(...)")

    def _absolute(self, _: Token, node: Node, __: Token) -> Expr:
        return sympy.Abs(self.build(node))

    def _fraction(self, command: Token, above: Node, below: Node) -> Expr:
        if command.endswith("binom"):
            return CALLS["binomial"].build(self.build(above), self.build(below))
        return self.build(above) * self._noted(1 / self.build(below))

    def _root(self, _: Token, __: Token, index: Node | None, ___: Token, node: Node) -> Expr:
        return power(self.build(node), Rational(1, 2) if index is None else checked(1 / self.build(index)))

    def _operator(self, *parts: Any) -> Expr:
        return sums.from_sign(self, *parts)

    def _call(self, *parts: Any) -> Expr:
        return calls.from_bracket(self, *parts)


def _multiply(values: list[Expr]) -> Expr:
    if sum(size(value)[0] for value in values) > MOST_DIGITS:
        raise ValueError(f"this is too large to evaluate: the limit is {MOST_DIGITS:,} digits")
    return Mul(*values)
