"""Which signs an expression can take on a domain.

Each bounded symbol is written in a fresh positive one: a + t above a, and (a + b t)/(1 + t) between a and b.
SymPy then sees the sign of many an expression, such as 1 - p on 0 < p < 1.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import islice, product
from typing import Any

import sympy as sp
from sympy import Dummy, Expr, Symbol

from .domain import Bound, Domain
from .families import flattened
from .nodes import factored
from .relation import WHOLE_WITHIN, Condition

Signs = frozenset[int]

ANY, POSITIVE = frozenset({-1, 0, 1}), frozenset({1})
_MOST_CHOICES, _MOST_FACES = 8, 81


@lru_cache(maxsize=4096)
def signs(expression: Any, domain: Domain) -> Signs:
    """A set that holds every sign that `expression` takes. Symbols are real; a complex value gives `ANY`."""
    if expression.is_number:
        return _by_sympy(expression)
    expression = flattened(expression)
    domain = domain.covering(map(str, expression.free_symbols))
    bounds = domain.bounds.get(expression.name, ()) if expression.is_Symbol else ()
    if any(
        b.side > 0 and b.value.is_Rational and (b.value > 0 or (b.strict and b.value == 0)) for b in bounds
    ):
        return POSITIVE
    found = _by_structure(expression, domain) & _as_stated(expression, domain)
    for faces in _parametrizations(expression, domain) if len(found) > 1 else ():
        values = (expression.xreplace(face) for face in faces)
        found &= frozenset().union(*(_by_sympy(value) & _by_sympy(_factored(value)) for value in values))
        if len(found) <= 1:
            break
    return found or ANY


def decide(condition: Condition, domain: Domain) -> bool | None:
    """Whether `condition` holds everywhere on the domain, or nowhere; None if that is not seen."""
    if condition.is_wholeness and (value := condition.left).is_Float:  # as 0.07 * 100 is, up to rounding
        return bool(abs(value - round(value)) <= WHOLE_WITHIN * abs(value))
    gap = condition.gap
    if gap.is_number and gap.is_extended_real is False:
        return condition.relation == "!="
    found = signs(gap, domain)
    return True if found <= condition.signs else None if found & condition.signs else False


def _by_structure(expression: Any, domain: Domain) -> Signs:
    if expression.is_Mul:
        found = POSITIVE
        for factor in expression.args:
            found = frozenset(a * b for a in found for b in signs(factor, domain))
        return ANY if expression.has(sp.I) else found
    if expression.is_Pow and not expression.has(sp.I):
        base, exponent = signs(expression.base, domain), expression.exp
        if exponent.is_Integer:
            return frozenset(sign ** abs(int(exponent)) for sign in base)
        return base if base == POSITIVE or (-1 not in base and exponent.is_positive) else ANY
    if isinstance(expression, sp.log) and signs(expression.args[0], domain) == POSITIVE:
        return signs(expression.args[0] - 1, domain)
    if isinstance(expression, sp.Sum | sp.Product) and signs(expression.function, domain) == POSITIVE:
        counts = [signs(last - first + 1, domain) for _, first, last in expression.limits]
        is_empty = isinstance(expression, sp.Sum) and any(count != POSITIVE for count in counts)
        return POSITIVE | {0} if is_empty else POSITIVE
    return ANY


def _as_stated(expression: Any, domain: Domain) -> Signs:
    """What the conditions say of a multiple of `expression`, which covers those that are not linear."""
    plain = expression.xreplace(
        {symbol: Symbol(symbol.name) for symbol in expression.atoms(Symbol) if not symbol.is_Dummy}
    )
    found = ANY
    for condition in domain.conditions:
        if condition.gap.free_symbols == plain.free_symbols:
            ratio = sp.factor_terms(plain) / sp.factor_terms(condition.gap)
            ratio = ratio if ratio.is_number else sp.cancel(ratio)
            if ratio.is_number and ratio.is_nonzero:
                found &= frozenset(sign if ratio > 0 else -sign for sign in condition.signs)
    return found


def _parametrizations(expression: Any, domain: Domain) -> Iterator[list[dict[Any, Expr]]]:
    """For each choice of one lower and one upper bound a symbol, substitutions that cover those bounds."""
    alone = {c.names[0] for c in domain.conditions if len(set(c.names)) == 1}
    domain = replace(domain, names=tuple(sorted(domain.names, key=lambda name: name not in alone)))
    needed = set(map(str, expression.free_symbols))
    for name in reversed(domain.names):
        if name in needed:
            needed |= {str(symbol) for bound in domain.bounds[name] for symbol in bound.value.free_symbols}
    names = [name for name in domain.names if name in needed]
    sides = [
        [b for b in domain.bounds[name] if b.side == side] or [None] for name in names for side in (1, -1)
    ]
    for choice in islice(product(*sides), _MOST_CHOICES):
        faces: list[dict[Any, Expr]] = [{}]
        for name, low, high in zip(names, choice[::2], choice[1::2], strict=True):
            faces = [
                face | {Symbol(name): value}
                for face in faces
                for value in _values(name in domain.whole, _at(low, face), _at(high, face))
            ]
            if len(faces) > _MOST_FACES:
                return
        yield [
            {
                symbol: face.get(Symbol(symbol.name), symbol if symbol.is_real else Dummy(real=True))
                for symbol in expression.free_symbols
                if not symbol.is_Dummy
            }
            for face in faces
        ]


def _at(bound: Bound | None, face: dict[Any, Expr]) -> Bound | None:
    return bound and bound._replace(value=bound.value.xreplace(face))


def _values(is_whole: bool, low: Any, high: Any) -> list[Expr]:
    """Expressions that together take every value between the bounds."""
    if is_whole:
        low, high = (
            Bound(b.side, b.value + b.side, False) if b and b.strict and b.value.is_integer else b
            for b in (low, high)
        )
    if low and high:
        t = Dummy(positive=True)
        return [(low.value + high.value * t) / (1 + t), *(b.value for b in (low, high) if not b.strict)]
    if not (bound := low or high):
        return [Dummy(integer=True) if is_whole else Dummy(real=True)]
    traits = {"positive" if bound.strict else "nonnegative": True}
    if is_whole and bound.value.is_integer:
        traits["integer"] = True
    return [bound.value + bound.side * Dummy(**traits)]


def _factored(value: Any) -> Any:
    return factored(value) if value.is_Add and not value.is_number else value


def _by_sympy(value: Any) -> Signs:
    if not value.is_extended_real:
        return ANY
    excluded = {1: value.is_extended_positive, 0: value.is_zero, -1: value.is_extended_negative}
    return frozenset(sign for sign, taken in excluded.items() if taken is not False)
