"""The values at which a claim, or one of its parts, may change sign."""

from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import Any

import sympy as sp
from sympy import Expr, Symbol

from ...notation.relation import Condition
from .identities import MOST_DEGREE, MOST_OPERATIONS, is_rational


def _only_symbol(gap: Any) -> Symbol | None:
    """The variable of a rational function of one variable and modest degree."""
    if len(gap.free_symbols) != 1 or not is_rational(gap):
        return None
    (x,) = gap.free_symbols
    return x if max(sp.degree(part, x) for part in sp.fraction(sp.together(gap))) <= MOST_DEGREE else None


def critical_values(claim: Condition, constants: bool = True) -> list[Fraction]:
    """Values at which a claim may turn: its constants, the roots of its parts, and points around its own."""
    sides: Any = sp.Tuple(claim.left, claim.right)
    found = sorted({abs(number) for number in sides.atoms(sp.Rational)})[-12:] * constants
    found += [number + 1 for number in found[-2:]] + [-number for number in found]
    found += _roots_of_parts(sides)
    if constants and (x := _only_symbol(claim.gap)) is not None:
        polynomial: Any = sp.Poly(sp.Mul(*sp.fraction(sp.together(claim.gap))), x)
        ends = [end for interval, _ in polynomial.intervals() for end in interval]
        found += [*polynomial.ground_roots(), *ends, *((a + b) / 2 for a, b in pairwise(ends))]
    return list(dict.fromkeys(Fraction(number.p, number.q) for number in found))


@lru_cache(maxsize=16)
def _roots_of_parts(sides: Any) -> list[Expr]:
    parts = [part for part in sides.atoms(sp.Add) if len(part.free_symbols) == 1 and part.is_polynomial()]
    if not parts or sp.count_ops(sides) >= MOST_OPERATIONS:
        return []
    polynomials = (sp.Poly(p, x) for p in sorted(parts, key=sp.default_sort_key) if (x := _only_symbol(p)))
    return [root for polynomial in polynomials for root in polynomial.ground_roots()]


def real_roots(gap: Any) -> list[dict[Symbol, Expr]] | None:
    """Substitutions that cover the real zeros of `gap`; None if they are not known."""
    roots = []
    factor: Any
    for factor, _ in (
        sp.factor_list(sp.numer(sp.together(gap)))[1] if gap.is_rational_function() else [(gap, 1)]
    ):
        if isinstance(factor, sp.log):
            factor = sp.Add(factor.args[0], -1)
        symbols = sorted(factor.free_symbols, key=str)
        linear = [x for x in symbols if factor.diff(x).is_number and factor.diff(x) != 0]
        if linear:
            roots.append({linear[-1]: -factor.subs(linear[-1], 0) / factor.diff(linear[-1])})
        elif len(symbols) == 1 and factor.is_polynomial() and sp.degree(factor) == 2:
            roots += [{symbols[0]: root} for root in sp.roots(factor, symbols[0]) if root.is_real]
        else:
            return None
    return roots
