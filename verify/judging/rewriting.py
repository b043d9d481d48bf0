"""Equivalent or stronger forms of a claim, which are easier to judge."""

from dataclasses import replace
from itertools import count
from typing import Any

import sympy as sp
from sympy import Expr, S, Symbol

from ...notation import BigO, Condition, Domain, LittleO, decide, plain, signs
from ...notation.families import flattened
from ...notation.nodes import outer_range
from ..evaluation.families import Families
from ..reading.approach import Approach
from ..reading.claim import ParsedClaim
from ..reading.text import sides_of
from ..sides.expression import ExactSide

TERMS = 10  # of an asymptotic series that is written as an infinite sum


def on_domain(side: Any, domain: Domain) -> Expr:
    """The side without the cases, the floors, and the real and imaginary parts, that the domain settles."""
    real = {Symbol(n): sp.Dummy(real=True) for n in domain.names if n not in domain.complex}

    def part(node: Any) -> Expr:
        z = node.args[0]
        if not (z.xreplace(real).is_real or z.xreplace(domain.assumptions).is_real):
            return node
        return S.Zero if isinstance(node, sp.im) else z

    def settled(relation: Any) -> Any:
        is_real = set(map(str, relation.free_symbols)) <= set(map(str, real)) and not relation.has(sp.I)
        found = decide(Condition.of(relation), domain) if is_real else None
        return relation if found is None else sp.true if found else sp.false

    def constant_floor(node: Any) -> Expr:
        x = node.args[0] if isinstance(node, sp.floor) else -node.args[0]
        for k in map(sp.Integer, range(-2, 3)):
            if settled(sp.Le(k, x, evaluate=False)) == settled(sp.Lt(x, k + 1, evaluate=False)) == sp.true:
                return k if isinstance(node, sp.floor) else -k
        return node

    side = side.replace(lambda node: isinstance(node, sp.floor | sp.ceiling), constant_floor)
    if side.has(sp.re, sp.im, sp.conjugate):
        side = side.replace(lambda node: isinstance(node, sp.re | sp.im | sp.conjugate), part)
    return side.replace(lambda node: node.is_Relational, settled) if side.has(sp.Piecewise) else side


def termwise(claim: Condition, domain: Domain, families: Families) -> tuple[Condition, Domain] | None:
    """An inequality in one member of each family that implies this one between sums over the families.

    For a family with a fixed total, the tangent at equal members is subtracted, since it adds up to 0.
    """
    if (found := _summand(claim.gap, domain)) is None:
        return None
    gap, ends = found
    members, means = set(map(Symbol, families.stems)), {}
    for total in (_summand(total.gap, domain) for total in families.totals if total.relation == "="):
        if total and total[1] == ends:
            means |= {p: p - total[0] for p in members if not (p - total[0]).has(*members)}
    for member, mean in means.items():
        if not (slope := gap.diff(member).subs(means)).has(*members):
            gap -= slope * (member - mean)
    if units := {
        p: mean * p
        for p, mean in means.items()
        if signs(mean, domain) == {1} and not domain.whole & set(families.stems)
    }:
        # The prover checks that each of the split logarithms is real.
        split: Any = sp.expand_mul(sp.expand_log(gap.xreplace(units), force=True))
        gap = sp.factor_terms(split)
        unchanged = (c for c in domain.conditions if c.gap in units or not c.gap.has(*units))
        domain = replace(domain, conditions=tuple(unchanged))
    return Condition(gap, claim.relation.replace("<", ">"), S.Zero), domain


def _summand(expression: Any, domain: Domain) -> tuple[Any, Any] | None:
    """The term and the limits of one sum that equals `expression`, if each term has one index."""
    sums = sorted(expression.atoms(sp.Sum), key=sp.default_sort_key)
    if len({limits[1:] for total in sums for limits in total.limits}) != 1:
        return None
    first, last = sums[0].limits[0][1:]
    index, terms, marks = Symbol("i"), [], {total: sp.Dummy() for total in sums}
    gap = expression.xreplace(marks)
    for total, mark in marks.items():
        term = total.function.subs(total.variables[0], index)
        is_plain = len(total.limits) == 1 and all(p.indices == (index,) for p in term.atoms(sp.Indexed))
        if not is_plain or gap.diff(mark).has(*marks.values()) or flattened(term).has(index):
            return None
        terms.append(gap.diff(mark) * flattened(term))
    rest = gap.xreplace(dict.fromkeys(marks.values(), S.Zero))
    if (last - first).is_infinite or signs(last - first + 1, domain) != {1}:
        return None
    return sp.Add(*terms, rest / (last - first + 1)), (first, last)


def formal_sums(formula: Any, variable: Symbol) -> list[Any]:
    """The infinite sums in the variable, which after a ``~`` are asymptotic series."""
    found = [s for s in formula.atoms(sp.Sum) if s.limits[-1][2] is sp.oo and variable in s.free_symbols]
    return sorted(found, key=sp.default_sort_key)


def first_terms(total: Any, terms: int) -> Expr:
    """That many terms of an infinite sum."""
    term, index, first, _ = outer_range(total)
    return sp.Add(*(sp.expand_func(term.subs(index, first + k).doit()) for k in range(terms)))


def at_infinity(parsed: ParsedClaim, name: str | None, point: Expr) -> list[ParsedClaim]:
    """A series at a finite point as one in a large variable, for each side that the domain reaches."""
    if type(parsed.exact_side) is not ExactSide:
        raise ValueError(f"at={plain(point)} applies to an expression; a quantity's series is at infinity")
    sides = sides_of(parsed.relations)
    candidates = sp.Tuple(*sides.atoms(BigO, LittleO)).free_symbols or sides.free_symbols
    if name is None and len(candidates - point.free_symbols) != 1:
        raise ValueError(f"name the variable that tends to {plain(point)} with variable= (--variable)")
    x: Any = Symbol(name) if name else (candidates - point.free_symbols).pop()
    taken = {*map(str, sides.atoms(Symbol)), *parsed.domain.names}
    t = Symbol(next(n for n in (f"t{k or ''}" for k in count()) if n not in taken))
    reached = signs(x - point, parsed.domain) - {0} if x.name in parsed.domain.names else {1}
    if point.is_infinite:
        reached = {1} if -1 in signs(x, parsed.domain) else set()
    if x.name in parsed.domain.whole or not reached:
        raise ValueError(f"domain must let {x} tend to {plain(point)}; it is {parsed.domain}")

    def moved(side: int) -> ParsedClaim:
        approach = Approach(x, point, side, t)

        def rewrite(part: Any) -> Expr:
            return part.subs(x, approach.value)

        return replace(
            parsed,
            exact_side=ExactSide(rewrite(parsed.exact_side.expression), parsed.exact_side.values),
            relations=[relation.rewritten(rewrite) for relation in parsed.relations],
            domain=parsed.domain.without(x.name),
            variable=t.name,
            approach=approach,
        )

    return [moved(side) for side in sorted(reached, reverse=True)]
