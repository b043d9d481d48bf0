r"""Sets of numbers, as they follow ``\in``: Z, R and C, intervals, lists, unions and differences."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

import sympy as sp
from lark import Token
from sympy import And, Eq, Expr, Ne, Not, Or, S, floor

from ..errors import FormulaError
from ..lexer.cursor import Cursor, Tokens, unbraced
from ..lexer.tokens import fault, like, split, unit_end

Read = Callable[[Tokens], Any]
KINDS = ("whole", "real", "complex")  # each holds those before it
_LETTERS = {"N": "whole", "Z": "whole", "R": "real", "C": "complex"}
_EXAMPLE = r"write a set such as Z_{>=1}, R, (0, 1], {0, 1, ..., n} or C \setminus {0}"


@dataclass(frozen=True)
class Numbers:
    """The numbers of one kind that meet some bounds, and any `further` test."""

    kind: str
    bounds: tuple[tuple[str, Expr], ...] = ()
    further: Callable[[Any], Any] | None = None

    def tests(self, x: Any) -> list[Any]:
        """What holds of a member, beyond its kind."""
        bounds = [sp.Rel(x, end, sign, evaluate=False) for sign, end in self.bounds if not end.is_infinite]
        return [*bounds, *(And.make_args(self.further(x)) if self.further else ())]

    def contains(self, x: Any, known: str) -> Any:
        """The test of membership, for a number that is known to be of some kind."""
        if KINDS.index(known) <= KINDS.index(self.kind):
            return And(*self.tests(x))
        real = sp.re(x) if known == "complex" else x
        if self.kind == "real":
            return And(equality(sp.im(x), 0), *self.tests(real))
        nearest = floor(real)
        for sign, end in self.bounds:
            nearest = nearest if end.is_infinite else _clamped(nearest, sign, end)
        return And(equality(x, nearest), self.further(real) if self.further else True)


def _clamped(n: Any, sign: str, end: Any) -> Expr:
    """The nearest whole number to n that meets the bound."""
    whole = end if end.is_Symbol else sp.ceiling(end) if sign in (">=", "<") else floor(end)
    return (sp.Max if ">" in sign else sp.Min)(n, whole + {">": 1, "<": -1}.get(sign, 0))


def word(token: Token) -> str:
    r"""The letters of a word, whatever its type face: Z for ``\mathbb{Z}``."""
    return (re.findall("[A-Za-z]+", token) or [""])[-1] if token.type == "STYLED" else token.value


def read_set(tokens: Tokens, text: str, read: Read) -> Numbers:
    """The set that `tokens` name."""
    if not tokens:
        raise FormulaError(f"a set is missing: {_EXAMPLE}", text, len(text))
    if tokens[1:2] == ["-"] and word(tokens[0]) in _LETTERS:
        tokens = [tokens[0], like(tokens[1], "SET", "setminus"), *tokens[2:]]
    parts, marks = split(tokens, "SET", None)
    if not all(parts) or "pm" in marks:
        raise fault(f"this is no set: {_EXAMPLE}", text, tokens[0], tokens[-1])
    found = _simple(parts[0], text, read)
    for mark, part in zip(marks, parts[1:], strict=True):
        found = _combined(found, mark, _simple(part, text, read))
    return found


def _combined(a: Numbers, mark: str, b: Numbers) -> Numbers:
    if mark == "cup":
        kind = max(a.kind, b.kind, key=KINDS.index)
        return Numbers(kind, further=lambda x: Or(a.contains(x, kind), b.contains(x, kind)))
    if mark == "cap":
        a, b = sorted((a, b), key=lambda numbers: KINDS.index(numbers.kind))

    def further(x: Any) -> Any:
        test = b.contains(x, a.kind)
        return And(a.further(x) if a.further else True, test if mark == "cap" else negation(test))

    return replace(a, further=further)


def equality(a: Any, b: Any) -> Any:
    """The test ``a = b``, left as it is written."""
    return Eq(a, b, evaluate=False)


def negation(test: Any) -> Any:
    """The opposite of a test, as relations joined by And and Or."""
    if isinstance(test, And | Or):
        return (Or if isinstance(test, And) else And)(*map(negation, test.args))
    return Ne(*test.args, evaluate=False) if isinstance(test, Eq) else Not(test)


def _simple(tokens: Tokens, text: str, read: Read) -> Numbers:
    first = tokens[0]
    if word(first) in _LETTERS:
        return _lettered(tokens, text, read)
    if first.type == "OPEN" and unit_end(tokens, 0) == len(tokens):
        items = split(tokens[1:-1], "COMMA", None)[0]
        if first in ("{", r"\{") and all(items):
            return read_list(items, text, read)
        if len(items) == 2:
            low, high = map(read, items)
            return Numbers(
                "real", ((">" + "=" * (first == "["), low), ("<" + "=" * (tokens[-1] == "]"), high))
            )
        if first == "(" and len(items) == 1:
            return read_set(items[0], text, read)
        if len(parts := split(items[0], "SET", "pm")[0]) == 2:
            centre, radius = map(read, parts)
            return Numbers("real", ((">=", centre - radius), ("<=", centre + radius)))
    raise fault(f"this is no set that is known here: {_EXAMPLE}", text, first, tokens[-1])


def _lettered(tokens: Tokens, text: str, read: Read) -> Numbers:
    """Z, N, R or C, with a subscript such as ``>= 1``, ``0`` or ``+``."""
    letter, cursor = word(tokens[0]), Cursor(tokens, 1)
    below, above = cursor.scripts()
    mark = unbraced(below or above)
    bounds: Any = None
    if not mark:
        bounds = [(">", S.Zero)] * (letter == "N")
    elif mark[0] in ("<", "<=", ">", ">=") and letter != "C":
        bounds = [(str(mark[0]), read(mark[1:]))] + [(">=", S.Zero)] * (letter == "N")
    elif letter != "C" and (below + above in (["+"], ["-"]) or (letter, mark) == ("N", ["*"])):
        bounds = [("<" if mark == ["-"] else ">", S.Zero)]
    elif below + above == ["0", "+"] or (letter, mark) == ("N", ["0"]):
        bounds = [(">=", S.Zero)]
    if bounds is None or cursor:
        raise fault(f"this is no set that is known here: {_EXAMPLE}", text, tokens[0], tokens[-1])
    return Numbers(_LETTERS[letter], tuple(bounds))


def read_list(items: list[Tokens], text: str, read: Read) -> Numbers:
    """``0, 1, 2``, ``0, -1, ...``, ``1, ..., n`` or ``0, ±1, ±2, ...``."""
    if not all(items):
        raise FormulaError(f"a list has an empty place: {_EXAMPLE}", text)
    dots = [at for at, item in enumerate(items) if item[0].type == "DOTS"]
    if dots == [0] and len(items) > 2:
        return read_list(items[::-1], text, read)
    signs = [(1, -1) if item[0] == "pm" else (1,) for item in items]
    values = [None if at in dots else read(item[item[0] == "pm" :]) for at, item in enumerate(items)]
    if not dots:
        members: Any = [sign * value for both, value in zip(signs, values, strict=True) for sign in both]  # pyright: ignore
        test = lambda x: Or(*(equality(x, member) for member in members))  # noqa: E731
        if all(member.is_Integer for member in members) and len(members) > 2:
            is_range = len(set(members)) == max(members) - min(members) + 1
            return Numbers("whole", ((">=", min(members)), ("<=", max(members))), None if is_range else test)
        return Numbers("complex", further=test)
    before: Any = values[: dots[0]]
    after: Any = values[dots[0] + 1 :]
    steps = {b - a for run in (before, after) for a, b in pairwise(run) if None not in (a, b)}
    step: Any = steps.pop() if steps else S.One if after else S.Zero
    if (
        steps
        or len(dots) > 1
        or not before
        or not step.is_Integer
        or step == 0
        or before[0].is_integer is False
    ):
        raise fault("these dots need whole numbers in equal steps around them", text, items[dots[0]][0])
    ends = zip((">=", "<=") if step > 0 else ("<=", ">="), [before[0], *after[-1:]], strict=False)
    if is_symmetric := (1, -1) in signs:
        if before[0] != 0:
            raise fault("write a list with ± from 0", text, items[0][0])
        ends = [bound for end in after[-1:] for bound in ((">=", -end), ("<=", end))]
    on_step = lambda x: wholeness((x - before[0] * (not is_symmetric)) / step)  # noqa: E731
    return Numbers("whole", tuple(ends), None if abs(step) == 1 else on_step)


def wholeness(x: Any) -> Any:
    """The test that a real number is whole."""
    return equality(x, floor(x))
