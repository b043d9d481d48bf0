"""The pieces of a domain on which an expression is analytic, so that one random point tests each.

Their edges are zeros of polynomials. Projection, as in a cylindrical decomposition, cuts each coordinate.
"""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations
from typing import Any

import sympy as sp
from sympy import Expr, Rational, Symbol

from ...notation import Condition, Domain
from ..evaluation.evaluator import Point
from ..evaluation.values import substitution
from .singularities import NotAnalytic, factors, rationalized

_MOST_DEGREE, _MOST_POLYNOMIALS = 24, 40


class Pieces:
    """The cuts that `polynomials` and the domain's conditions make in each of the coordinates `names`."""

    def __init__(self, polynomials: Iterable[Expr], domain: Domain, names: Sequence[str]) -> None:
        self._by_name: dict[str, list[Any]] = {}
        symbols = set(map(Symbol, names))
        edges = (edge for condition in domain.conditions for edge in _edges(condition))
        found = set(polynomials)
        found |= {edge for edge in edges if edge.free_symbols <= symbols and edge.is_polynomial(*symbols)}
        found = {factor for p in found if p.free_symbols <= symbols for factor in factors(rationalized(p))}
        for x in map(Symbol, reversed(names)):
            self._by_name[x.name] = own = sorted((p for p in found if p.has(x)), key=str)
            found -= set(own)
            shared = [p for p in own if p.free_symbols != {x}]
            if len(own) > _MOST_POLYNOMIALS or any(sp.degree(p, x) > _MOST_DEGREE for p in own):
                raise NotAnalytic("the domain has too many pieces")
            projected = [part for p in shared for part in (sp.LC(p, x), sp.discriminant(p, x))]
            projected += [
                sp.resultant(p, q, x) for p, q in combinations(own, 2) if p in shared or q in shared
            ]
            found |= {factor for p in projected for factor in factors(p)}

    def cuts(self, name: str, point: Point) -> list[Fraction]:
        """The roots in this coordinate, given the earlier ones. Rational roots are exact."""
        known = substitution(point)
        roots = set()
        for polynomial in self._by_name[name]:
            if (p := polynomial.xreplace(known)).free_symbols == {Symbol(name)}:
                factor: Any
                p = sp.Poly(p)
                for factor, _ in p.factor_list()[1] if p.degree() > 1 else [(p, 1)]:
                    if factor.degree() == 1:
                        roots.add(-factor.TC() / factor.LC())
                    else:
                        roots |= {(a + b) / 2 for (a, b), _ in factor.intervals(eps=Rational(1, 10**30))}
        return sorted(Fraction(root.p, root.q) for root in roots)


def _edges(condition: Condition) -> Iterator[Any]:
    """Where a condition may turn: |x| < 1 does at x - 1 and at x + 1."""
    bars = sorted(condition.gap.atoms(sp.Abs), key=str)[:3]
    for flipped in range(2 ** len(bars)):
        yield from factors(
            condition.gap.xreplace({b: (-1) ** (flipped >> k) * b.args[0] for k, b in enumerate(bars)})
        )
