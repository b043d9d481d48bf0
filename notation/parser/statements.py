"""The text of a domain, as the laws and conditions that it states."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import sympy as sp
from sympy import Expr, S

from ..laws import RandomVariable, declared, named_parameters
from ..reader import Passage, Reader
from ..relation import Condition
from .conditions import Fact, facts, is_condition, items, list_after, subjects
from .sets import wholeness


class Statement(NamedTuple):
    """That `symbols` are of a `kind`, if it is ``whole``, ``real`` or ``complex``; and `conditions`."""

    symbols: list[Any]
    kind: str | None
    conditions: list[Condition]


def statements(text: Passage, reader: Reader | None) -> Iterator[Statement | RandomVariable]:
    """Each one, in the order of the text."""
    source, parts = text.text, items(text.tokens)
    names = subjects(parts).union(*(named_parameters(source, part) for part in parts))
    knowing = (reader or Reader()).declaring(names)

    def read(tokens: list[Any]) -> Expr:
        return knowing.read(Passage(source, tokens))

    def ends_item(tokens: list[Any]) -> bool:
        return is_condition(tokens) or "~" in str(Passage(source, tokens))

    while parts:  # each pass ends with an item that states something
        count = next((at + 1 for at, part in enumerate(parts) if ends_item(part)), len(parts))
        if law := declared(source, parts[count - 1], read):
            name, give = law
            yield from map(give, [*map(read, parts[: count - 1]), name])
        else:
            count += len(list_after(parts[count - 1], parts[count:]))
            yield from map(_statement, facts(parts[:count], source, read))
        parts = parts[count:]


def _statement(fact: Fact) -> Statement:
    symbols = [subject for subject in fact.subjects if subject.is_Symbol]
    whole = [wholeness(x) for x in fact.subjects if fact.kind == "whole" and x not in symbols]
    conditions = [
        Condition.of(test)
        if test.is_Relational
        else Condition(sp.Piecewise((1, test), (0, True)), ">", S.Zero)
        for test in (*fact.tests, *whole)
        if test is not sp.true
    ]
    return Statement(symbols, fact.kind, conditions)
