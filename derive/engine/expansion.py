"""From the series that a search finds to the one that a user gets."""

from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from typing import Any

from flint import fmpq_mpoly
from sympy import Dummy, Expr, Rational, S, Symbol, exp, log

from ...notation import Condition, Domain
from ..combinations import converter
from ..polynomials import Exponents, product
from ..result import Series, small_of
from .arithmetic.growth import exponential_of, real_part
from .arithmetic.ring import Ring
from .arithmetic.slow import in_variable
from .arithmetic.truncated import Terms
from .assumptions import Assumptions
from .errors import ExpansionError, Refusal
from .search import Search, last_power
from .walk import Walk
from .whole import whole_parts


@dataclass(frozen=True)
class Expansion:
    """factor * variable^shift times the sum of terms[p] / variable^p through p = order, still in FLINT.

    Attributes:
        size: The modulus of `factor`, less its constants.
    """

    ring: Ring
    variable: Symbol
    terms: Terms
    order: Any
    shift: Expr
    factor: Expr = S.One
    size: Expr = S.One

    @property
    def conditions(self) -> list[Condition]:
        """What it assumes beyond the domain, less what follows from the rest."""
        return self.ring.assumptions.independent()

    def series(
        self, name: str, variable: Symbol | None = None, point: Expr = S.Infinity, side: int = 1
    ) -> Series:
        """The series in SymPy: in its own variable, or in one that tends to `point` as that grows."""
        variable = variable or self.variable
        small = small_of(variable, point, side)

        def moved(part: Any) -> Any:
            if point is S.Infinity:
                return part
            near = Dummy(positive=True)
            return part.xreplace({log(self.variable): -log(near), self.variable: 1 / near}).xreplace(
                {near: small}
            )

        def expression(element: fmpq_mpoly) -> Expr:
            return moved(in_variable(self.ring.expression(element), self.variable))

        generators = list(self.ring.generators)
        others = [i for i, g in enumerate(generators) if type(g) is not Symbol]

        def monomial(exponents: Exponents) -> Expr:
            if any(exponents[i] for i in others):
                return expression(self.ring.context.term(1, exponents))
            return product(generators, exponents)

        def build() -> dict[Any, Any]:
            quick = converter(expression, monomial)
            return {
                Rational(p) - self.shift: (quick if self.ring.is_termwise(c) else expression)(c)
                for p, c in self.terms.items()
            }

        order = Rational(self.order) if self.shift.is_number else Rational(self.order) - self.shift
        domain = self.ring.assumptions.domain
        if self.ring.is_whole:
            domain |= Domain.of([variable], ["whole"])
        remainder = None if self.size == 1 else moved(self.size * self.variable**-order)
        extras: Any = {"factor": moved(self.factor), "remainder": remainder, "point": point, "side": side}
        return Series(name, variable, order, build, domain, self.conditions, **extras)


def expansion_of(
    expression: Any,
    variable: Symbol,
    order: Any,
    domain: Domain | None = None,
    rules: type[Walk] = Walk,
) -> Expansion:
    """Every term through variable^-order, counted from any exponential factor or symbolic power.

    The variable is whole if it or `domain` says so, or if it is a limit of a sum or a power of -1.
    """
    domain = domain or Domain()
    whole, conditions = whole_parts(expression, variable, domain)
    domain |= Domain.of(sorted(whole - domain.whole), ["whole"])
    search = Search(rules, Assumptions(domain.without(variable.name)))
    order = Fraction(str(order)) if order % 1 else int(order)
    try:
        jet, tower = search.series(expression, variable, order, variable.name in whole)
    except Refusal as refusal:
        raise ExpansionError(expression, str(refusal)) from None
    ring = jet.ring
    ring.assumptions.made |= conditions
    if not (jet.terms and (jet.is_exponential or tower != 0)):
        last = last_power(jet, order)
        terms = {p: c for p, c in jet.terms.items() if p <= last}
        return Expansion(ring, variable, terms, order, jet.symbolic_power)
    first, lead = next(iter(jet.terms.items()))
    kept = {p - first: c for p, c in jet.terms.items() if p - first <= order}
    common = reduce(fmpq_mpoly.gcd, (c.term_content() for c in kept.values())) * lead.leading_coefficient()
    exponent, power = jet.exponent(variable), variable ** -Rational(first)
    size = exponential_of(exponent) * power
    constant = in_variable(ring.expression(common), variable)
    terms = {p: c / common for p, c in kept.items()}
    return Expansion(
        ring, variable, terms, order, S.Zero, constant * size * exp(tower), size * exp(real_part(tower))
    )
