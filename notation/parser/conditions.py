"""Conditions in words and signs: ``x, y > 0``, ``n odd``, ``z in C``, joined by commas, "and" and "or"."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import sympy as sp
from lark import Token
from sympy import And, Eq, Or, S

from ..errors import EXAMPLE
from ..lexer.cursor import Tokens, outermost
from ..lexer.names import canonical
from ..lexer.tokens import fault, like, split, unit_end
from ..vocabulary import CALLS, CONSTANTS
from .sets import Numbers, Read, negation, read_list, read_set, wholeness, word

_SIGNS = ("<", "<=", ">", ">=", "=", "!=")
_TRAITS = {
    **dict.fromkeys(("whole", "integer", "integers", "int"), Numbers("whole")),
    **dict.fromkeys(("real", "reals"), Numbers("real")),
    "complex": Numbers("complex"),
    "natural": Numbers("whole", ((">", S.Zero),)),
    "positive": Numbers("", ((">", S.Zero),)),
    "negative": Numbers("", (("<", S.Zero),)),
    "nonnegative": Numbers("", ((">=", S.Zero),)),
    "nonpositive": Numbers("", (("<=", S.Zero),)),
    "nonzero": Numbers("", (("!=", S.Zero),)),
    "even": Numbers("whole", further=lambda n: wholeness(n / 2)),
    "odd": Numbers("whole", further=lambda n: wholeness((n + 1) / 2)),
}
_VERBS = ("is", "are", "number", "numbers")


class Fact(NamedTuple):
    """What is said of some `subjects`: their `kind`, if it is said, and `tests` that hold."""

    subjects: list[Any]
    kind: str
    tests: list[Any]


def items(tokens: Tokens) -> list[Tokens]:
    """The conditions that must all hold. "and" binds more tightly than "or", and "or" than a comma."""
    found = []
    for stretch in split(tokens, "COMMA", None)[0]:
        for clause in split(stretch, "KEYWORD", "for")[0]:
            has_or = split(clause, "KEYWORD", "or")[1]
            found += [clause] if has_or else split(clause, "KEYWORD", "and")[0]
    return [item for item in found if item]


def subjects(parts: list[Tokens]) -> set[str]:
    """The names of constants and functions that these conditions make symbols, as ``0 < gamma < 1`` does."""
    found = set()
    for item in parts:
        sides, _ = split(
            [t for t in _with_plain_in(item) if word(t) not in (*_TRAITS, *_VERBS)], "RELATION", None
        )
        for at, side in enumerate(sides):
            side = side[1:-1] if side[::2] == ["|", "|"] else side
            name = canonical(side[0]) if len(side) == 1 and side[0].type == "WORD" else ""
            is_only = not any(
                t.type == "WORD" and canonical(t) not in CONSTANTS
                for other in sides
                if other is not sides[at]
                for t in other
            )
            # In x > gamma and e < x they are the constants.
            if (name in CALLS and at < len(sides) - 1) or (name in (*CALLS, "e", "pi") and is_only):
                found.add(name)
    return found


def facts(parts: list[Tokens], text: str, read: Read) -> Iterator[Fact]:
    """What the items of a list of conditions say."""
    waiting: list[Tokens] = []  # the x of "x, y > 0"
    parts = list(parts)
    while parts:
        item = _with_plain_in(parts.pop(0))
        if split(item, "KEYWORD", "or")[1]:
            yield Fact([], "", [truth(item, text, read)])
        elif item[0] == "(" and unit_end(item, 0) == len(item) and is_condition(item[1:-1]):
            parts[:0] = items(item[1:-1])
        elif not is_condition(item):
            waiting.append(item)
        else:
            more = list_after(item, parts)
            del parts[: len(more)]
            yield from _facts_of(waiting, item, more, text, read)
            waiting = []
    for item in waiting:
        raise fault(f"this states no condition: {EXAMPLE}", text, item[0], item[-1])


def truth(tokens: Tokens, text: str, read: Read) -> Any:
    """The conditions as one test."""
    options = []
    for option in split(tokens, "KEYWORD", "or")[0]:
        if not option:
            raise fault(
                f"a condition is missing: {EXAMPLE}", text, tokens[0] if tokens else Token("END", "", 0)
            )
        tests = []
        for fact in facts(items(option), text, read):
            tests += [*fact.tests, *(wholeness(x) for x in fact.subjects if fact.kind == "whole")]
            tests += [Eq(sp.im(x), 0) for x in fact.subjects if fact.kind == "real" and _is_complex(text)]
        options.append(And(*tests))
    return Or(*options)


def is_condition(tokens: Tokens) -> bool:
    """Whether the tokens hold a relation or a word such as "integer", outside all but their own brackets."""
    tokens = _with_plain_in(tokens)
    if tokens[:1] == ["("] and unit_end(tokens, 0) == len(tokens):
        return is_condition(tokens[1:-1])
    return any(t.type in ("RELATION", "KEYWORD") or word(t) in _TRAITS for t in outermost(tokens))


def _with_plain_in(tokens: Tokens) -> Tokens:
    """With "in" and "not in" as relations, and "non-negative" as one word."""
    done: Tokens = []
    for token in tokens:
        if word(token) == "in" and done:
            is_negated = word(done[-1]) == "not"
            done[len(done) - is_negated :] = [like(token, "RELATION", "notin" if is_negated else "in")]
        elif done[-2:] == ["non", "-"]:
            done[-2:] = [like(token, "WORD", f"non{token}")]
        else:
            done.append(token)
    return done


def list_after(item: Tokens, rest: list[Tokens]) -> list[Tokens]:
    """The further values of ``n = 0, 1, 2, ...`` or ``x != 0, 1``."""
    if split(item, "RELATION", None)[1] not in (["="], ["!="]):
        return []
    more: list[Tokens] = []
    for part in rest:
        is_value = all(token.type in ("NUMBER", "SIGN", "DOTS", "SET", "OVER") for token in part)
        is_value |= bool(more) and more[-1][0].type == "DOTS"
        if is_condition(part) or not (is_value or (not more and rest[1:2] and rest[1][0].type == "DOTS")):
            break
        more.append(part)
    return more


def _facts_of(
    waiting: list[Tokens], item: Tokens, more: list[Tokens], text: str, read: Read
) -> Iterator[Fact]:
    traits = [_TRAITS[word(token)] for token in item if word(token) in _TRAITS]
    rest = [
        token
        for at, token in enumerate(item)
        if word(token) not in (*_TRAITS, *_VERBS)
        and not (
            traits
            and at
            and word(token) in ("a", "an", "in")
            and item[at + 1 : at + 2]
            and word(item[at + 1]) in _TRAITS
        )
    ]
    sides, relations = split(rest, "RELATION", None)
    numbers, is_excluded = None, False
    if more or relations[-1:] in (["in"], ["notin"]):
        if len(more) == 1 and text[: more[0][0].start_pos][-2:].strip("0123456789") == ",":
            raise fault("decimals take a point; in a list, put a space after the comma", text, more[0][0])
        last, is_excluded = sides.pop(), relations.pop() in ("notin", "!=")
        numbers = read_list([last, *more], text, read) if more else read_set(last, text, read)
    if set(relations) - set(_SIGNS) or not all(sides):
        raise fault(f"this is no condition that a domain takes: {EXAMPLE}", text, item[0], item[-1])
    values = [read(side) for side in sides]
    for first in [*map(read, waiting), values[0]]:
        chain = [first, *values[1:]]
        named = [side for side in chain if side.is_Symbol] or chain[-1:]
        tests = [_related(*step) for step in zip(chain, relations, chain[1:], strict=False)]
        yield Fact([side for side in chain if side.is_Symbol], "", [t for t in tests if t is not sp.true])
        for trait in traits:
            yield Fact(named, trait.kind, [test for x in named for test in trait.tests(x)])
        if numbers and is_excluded:
            outside = negation(numbers.contains(chain[-1], "complex" if _is_complex(text) else "real"))
            yield Fact([], "", list(And.make_args(outside)))
        elif numbers:
            is_listed = numbers.kind == "complex" and numbers.further and not _is_complex(text)
            yield Fact(chain[-1:], "" if is_listed else numbers.kind, numbers.tests(chain[-1]))


def _related(left: Any, sign: Token, right: Any) -> Any:
    """``x < oo`` says nothing."""
    low, high = (left, right) if "<" in sign else (right, left)
    if sign not in ("=", "!=") and (low is S.NegativeInfinity or high is S.Infinity):
        return sp.true
    return sp.Rel(left, right, "==" if sign == "=" else str(sign), evaluate=False)


def _is_complex(text: str) -> bool:
    return re.search(r"complex|ℂ|(\bin|∈)\s*C\b|mathbb\s*\{?C|\b(Re|Im)\b|[ℜℑ]", text) is not None
