"""Taylor models at the end of an interval: exact terms, and then one whose coefficient is a ball."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cmp_to_key, lru_cache
from typing import Any, NamedTuple

import sympy as sp
from flint import arb

from .balls import constant, is_zero, strict_sign
from .monomials import ONE, Monomial, size, span, trend

_LONGEST = 40  # terms in an exact coefficient; a longer one becomes a ball


class Term(NamedTuple):
    """A coefficient times a monomial. If `exact` is None, the coefficient varies with t inside `ball`."""

    monomial: Monomial
    exact: Any
    ball: Any


def term(coefficient: Any, monomial: Monomial = ONE) -> Term:
    """The term with this ball, or exact constant, for its coefficient."""
    if isinstance(coefficient, arb):
        return Term(monomial, None, coefficient)
    exact = sp.sympify(coefficient)
    return Term(monomial, exact, constant(exact))


_UNIT = Term(ONE, sp.S.One, arb(1))


@lru_cache(maxsize=1 << 15)
def _product(a: Any, b: Any) -> Any:
    return sp.Add(*(x * y for x in sp.Add.make_args(a) for y in sp.Add.make_args(b)))


@dataclass(frozen=True)
class Model:
    """A function for 0 < t <= 2^-bits, as terms of falling size. At most `order` of them are exact."""

    bits: int
    order: int
    terms: tuple[Term, ...] = ()

    def of(self, terms: Iterable[Term]) -> "Model":
        """The sum of these terms, on the same interval."""
        return self._collected(((each, _UNIT) for each in terms), self.order)

    def _coerced(self, other: Any) -> "Model":
        return other if isinstance(other, Model) else self.of([term(other)])

    def __add__(self, other: Any) -> "Model":
        return self.of(self.terms + self._coerced(other).terms)

    def __mul__(self, other: Any) -> "Model":
        return self.times(self._coerced(other), self.order)

    def __neg__(self) -> "Model":
        return self * -1

    def __sub__(self, other: Any) -> "Model":
        return self + -other

    def times(self, other: "Model", order: int) -> "Model":
        """The product, to `order` exact terms."""
        return self._collected(((a, b) for a in self.terms for b in other.terms), order)

    def polynomial(self, coefficients: Sequence[Any]) -> "Model":
        """The polynomial in this model that has these coefficients, the constant first."""
        total = self.of([])
        for degree in reversed(range(len(coefficients))):
            total = total.times(self, max(self.order - degree, 1)) + coefficients[degree]
        return total

    def _collected(self, products: Iterable[tuple[Term, Term]], order: int) -> "Model":
        groups: dict[Monomial, list[tuple[Term, Term]]] = {}
        for a, b in products:
            groups.setdefault(a.monomial.times(b.monomial), []).append((a, b))
        is_alike = len({monomial.growth for monomial in groups}) <= 1
        ranked = sorted(groups, key=size if is_alike else cmp_to_key(lambda a, b: trend(b.over(a))))
        kept: list[Term] = []
        for place, monomial in enumerate(ranked):
            pairs = groups[monomial]
            if len(kept) < order and all(a.exact is not None and b.exact is not None for a, b in pairs):
                exact = sp.Add(*(_product(a.exact, b.exact) for a, b in pairs))
                if is_zero(exact):
                    continue
                if strict_sign(constant(exact)) and len(exact.args) <= _LONGEST:
                    kept.append(term(exact, monomial))
                    continue
            rest = (
                span(later.over(monomial), self.bits) * sum(a.ball * b.ball for a, b in groups[later])
                for later in ranked[place:]
            )
            kept.append(term(sum(rest, arb(0)), monomial))
            break
        return replace(self, terms=tuple(kept))

    def range(self, unit: Monomial = ONE) -> Any:
        """A ball that holds the function over `unit`."""
        return sum((each.ball * span(each.monomial.over(unit), self.bits) for each in self.terms), arb(0))

    def sign(self) -> int:
        """The sign that the function has throughout, or 0 if none is seen."""
        return strict_sign(self.range(self.terms[0].monomial)) if self.terms else 0

    def part(self, wanted: int) -> "Model":
        """The terms that grow (1), are constant (0) or vanish (-1)."""
        return replace(self, terms=tuple(each for each in self.terms if trend(each.monomial) == wanted))

    def limit(self) -> Any:
        """The exact limit as t falls to 0, or None if no finite one is seen."""
        if self.part(1).terms:
            return None
        self.range()  # raises unless the other terms are bounded
        return steady[0].exact if (steady := self.part(0).terms) else sp.S.Zero
