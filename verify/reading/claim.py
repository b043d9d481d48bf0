"""From what a person passes to the two sides of a claim."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from numbers import Rational as RationalNumber
from numbers import Real
from typing import Any

import sympy as sp
from sympy import Basic, Expr, Rational, S, Symbol

from ... import derive
from ...notation import (
    BigO,
    LittleO,
    Passage,
    Reader,
    canonical,
    parse,
)
from ...notation.domain import Domain, joined
from ...notation.lexer.macros import expanded, extracted
from ...notation.lexer.names import is_letter
from ...notation.nodes import with_exact_decimals
from ...notation.relation import Condition
from ..evaluation.families import family_stems
from ..sides.catalogue import side_of
from ..sides.expression import ExactSide, Names, member_patterns
from ..sides.quantity import QuantitySide
from .approach import Approach
from .constants import Rounding, letters, roundings
from .statements import Statement, statements
from .text import ascending, check_conditions, check_symbols, read_relations

Outline = Callable[[Mapping[str, Expr]], Mapping[str, Expr]]
"""Gives other values for some of a quantity's names, and among them K, at which all indices then end."""


@dataclass
class ParsedClaim:
    """A claim as read: relations between expressions, each to be judged on its own.

    Attributes:
        exact_side: The exact side, which stands in `relations` as its ``expression``.
        relations: ``a < b < c`` has two. The relation ``~`` asks for a series, and an empty one says nothing.
        domain: What the claim says of its symbols.
        originals: The caller's own symbols, with their assumptions, by our plain ones.
        variable: The variable of a closing "as x -> oo".
        roundings: The long decimals that round no constant known here. The sides hold them exactly.
        point: What the variable tends to, if the text says so or its powers ascend before closing dots.
        divisors: What the text divides by, even if that has cancelled.
        approach: How the large variable stands for one that tends to another point.
    """

    exact_side: ExactSide
    relations: list[Condition]
    domain: Domain
    notes: list[str] = field(default_factory=list)
    originals: dict[Symbol, Symbol] = field(default_factory=dict)
    variable: str | None = None
    roundings: list[Rounding] = field(default_factory=list)
    point: Expr | None = None
    divisors: Collection[Expr] = ()
    approach: Approach | None = None


def is_quantity(exact: Any) -> bool:
    """Whether `exact` is meant as a name from the catalogue, even a mistyped one."""
    name = exact.strip() if isinstance(exact, str) else ""
    return name in derive.QUANTITIES or (
        re.fullmatch(r"[A-Za-z][a-z_]{3,}", name) is not None and not is_letter(name)
    )


def read(
    formula: Any,
    exact: Any,
    domain: str | Sequence[str],
    define: Mapping[str, str],
    parameters: Mapping[str, Any],
    variable: str | None = None,
    outline: Outline | None = None,
) -> list[ParsedClaim]:
    """Read all parts of a claim in one vocabulary. A text with several statements gives one claim each."""
    if not isinstance(define, Mapping) or not all(
        isinstance(part, str) for pair in define.items() for part in pair
    ):
        raise ValueError(f"define must map names to text, as in {{'Z(x)': 'x^2'}}; got {define!r}")
    macros = extracted(formula)[0] if isinstance(formula, str) else {}
    conditions = Passage.of(expanded(joined(domain), macros))
    define = {name: expanded(body, macros) for name, body in define.items()}
    exact = expanded(exact, macros) if isinstance(exact, str) else exact
    used: set[str] = set()  # the parameters that some part of the claim mentions
    parts = statements(Passage.of(formula)) if isinstance(formula, str) else [formula]
    claims = [
        _read_one(part, exact, conditions, define, parameters, used, variable, outline) for part in parts
    ]
    if not isinstance(side := claims[0].exact_side, QuantitySide):
        for name in sorted(side.values.keys() - used - {"m", "K"}):
            raise ValueError(f"the claim has no symbol {name!r} to set")
    return claims


def _read_one(
    formula: Any,
    exact: Any,
    domain: Passage,
    define: Mapping[str, str],
    parameters: Mapping[str, Any],
    used: set[str],
    variable: str | None,
    outline: Outline | None,
) -> ParsedClaim:
    """One statement, or a SymPy expression."""
    statement = formula if isinstance(formula, Statement) else Statement(Passage("", []))
    passage, define = statement.claim, {**define, **statement.definitions}
    originals: dict[Symbol, Symbol] = {}
    notes: list[str] = []
    divisors: set[Expr] = set()
    is_named = is_quantity(exact) and exact.strip() not in define
    exact_side = side_of(derive.quantity(exact.strip()), parameters) if is_named else None
    values = (
        exact_side.values
        if exact_side is not None
        else {canonical(name): _value(name, value, originals) for name, value in parameters.items()}
    )
    given = Domain.read(domain, Reader(None, values, define, used=used))
    conditions = Passage(passage.text, statement.conditions)
    stated = given | Domain.read(conditions, Reader(None, values, define, used=used, declared=given.names))
    random = [name for law in stated.laws for name in (*law.vocabulary, "N", "n")]
    text = " ".join([passage.text, exact if isinstance(exact, str) else ""])
    if exact_side is None:
        constants = letters(text, is_closed=False)
        reader = Reader(
            None,
            values,
            define,
            _count(values),
            used,
            [*stated.names, *random],
            constants=constants,
            notes=notes,
            divisors=divisors,
        )
        exact_side = ExactSide(_exact(exact, reader, originals), values)
    # What the domain says of p_i names the whole family.
    stems = {match[1] for name in stated.names if (match := re.fullmatch(r"(\w+)_[a-z]+", name))}
    stems |= family_stems(*(condition.gap for condition in stated.conditions))
    names = Names(
        [*exact_side.names.names, *stated.names, *random], exact_side.names.families | member_patterns(stems)
    )
    values = {**values, **({str(exact_side.expression): exact_side.expression} if is_named else {})}
    values |= outline(values) if outline else {}
    indices: Any = values["K"] if outline else exact_side.indices or _count(values)
    marks = passage.split("RELATION")[1]
    # Nothing has named the symbols yet; a law names only its own, and a family not its length.
    is_open = (not names and (exact is None or not marks)) or bool((random or stems) and exact is None)
    if not (is_open or is_named) and (large := variable or statement.variable):
        names = Names([*names.names, large], names.families)
    named, unnamed = roundings(passage) if set(marks) <= {"=", "~"} else ({}, [])
    reader = Reader(
        None if is_open else names,
        values,
        define,
        indices,
        used,
        names.names,
        constants=letters(text, not is_open) | named,
        notes=notes,
        divisors=divisors,
    )
    other = None if exact is None else exact_side.expression

    if formula is statement:
        relations, namings = read_relations(passage, reader, other)
        notes += namings
        if is_open:
            check_symbols(passage, relations)
        if not is_named:
            check_conditions(conditions, {*stated.names} - {*given.names}, relations)
    else:
        relations = [_relation(reader.substituted(_normalized("formula", formula, originals)), other)]
        for name in (
            name for name in relations[0].names if is_named and name not in names and name not in values
        ):
            raise ValueError(f"unknown symbol {name!r} in formula; the symbols here are {', '.join(names)}")
    for relation in {condition.relation for condition in relations} & {"!=", "in", "notin"}:
        raise ValueError(f"a claim is an identity, an inequality or a series; '{relation}' is not supported")
    stated |= _assumed(originals, stated) | exact_side.totals
    floored = [relation.rewritten(lambda side: _with_whole_ends(side, stated)) for relation in relations]
    if floored != relations:
        relations = floored
        notes.append("a sum or product up to a real number ends at its floor")
    point = reader.read(Passage(passage.text, statement.point)) if statement.point else None
    if point is None and ascending(passage, reader):
        point = S.Zero
    return ParsedClaim(
        exact_side, relations, stated, notes, originals, statement.variable, unnamed, point, divisors
    )


def _with_whole_ends(side: Any, domain: Domain) -> Expr:
    """The side with a floor on each upper limit that holds a symbol which was called real."""
    real = set(map(Symbol, domain.real - domain.whole))

    def floored(node: Any) -> Any:
        limits = [
            (k, low, sp.floor(high) if low.is_Integer and high.free_symbols & real else high)
            for k, low, high in node.limits
        ]
        return node.func(node.function, *limits)

    return side.replace(lambda node: isinstance(node, sp.Sum | sp.Product), floored) if real else side


def _relation(given: Any, exact: Expr | None) -> Condition:
    if given.is_Relational:
        return Condition.of(given)
    if exact is None:
        raise ValueError(f"{given} is no relation, so pass the exact side as well")
    return Condition(exact, "", given)


def _exact(exact: Any, reader: Reader, originals: dict[Symbol, Symbol]) -> Expr:
    if exact is None or isinstance(exact, str):
        return S.Zero if exact is None else reader.read(exact)
    expression = _normalized("exact", exact, originals)
    if not isinstance(expression, Expr) or expression.has(BigO, LittleO):
        raise ValueError(f"exact must be a quantity's name or an exact expression; got {exact}")
    return reader.substituted(expression)


def _count(values: Mapping[str, Any]) -> int | None:
    """Indices run to the dimension m, or to the number of blocks K, if one is set."""
    return next(
        (int(values[name]) for name in ("m", "K") if name in values and values[name].is_Integer), None
    )


def _value(name: str, value: Any, originals: dict[Symbol, Symbol]) -> Expr:
    return parse(value) if isinstance(value, str) else _normalized(name, value, originals)


def _normalized(what: str, value: Any, originals: dict[Symbol, Symbol]) -> Any:
    """A number or SymPy object in plain symbols, with its decimals exact."""
    if isinstance(value, derive.Series):
        return _normalized(what, value.expr, originals) + LittleO(Symbol(value.variable.name) ** -value.order)
    if isinstance(value, Real) and not isinstance(value, bool | Basic):
        with suppress(ValueError):
            return Rational(Fraction(value if isinstance(value, RationalNumber) else str(value)))  # pyright: ignore
    if not isinstance(value, Expr | sp.Rel):
        raise ValueError(f"{what} must be text, a finite number or a SymPy expression; got {value!r}")
    value = value.xreplace({term: BigO(term.expr) for term in value.atoms(sp.Order)})
    renamed = {
        symbol: Symbol(canonical(symbol.name)) for symbol in value.atoms(Symbol) if not symbol.is_Dummy
    }
    originals |= {new: old for old, new in renamed.items() if old != new and old in value.free_symbols}
    return with_exact_decimals(value.xreplace(renamed))


def _assumed(originals: Mapping[Symbol, Any], stated: Domain) -> Domain:
    """What the assumptions on the caller's symbols say, where the stated domain is silent."""
    unstated = {new.name: old for new, old in originals.items() if new.name not in stated.names}
    symbols = [Symbol(name, **old.assumptions0) for name, old in unstated.items() if old.is_real]
    return Domain.of(symbols) | Domain.assumed_by(symbols)
