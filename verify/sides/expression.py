"""The user's own expression as an exact side."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

from sympy import Expr, Integral, Pow, Symbol, gamma, polygamma

from ... import derive
from ...notation import plain
from ...notation.domain import Domain
from ...notation.laws import Cumulants
from ...notation.operators import Operator, random_parts
from ...numeric.precision import Context
from ..evaluation.errors import Unevaluable
from ..evaluation.evaluator import Point
from ..evaluation.families import family_stems, scalar_names
from ..symbolic.identities import integrated


class Names(Collection[str]):
    """Some names, and infinite families such as e2, e3, ..., each given by its pattern."""

    def __init__(self, names: Sequence[str], families: Mapping[str, str] | None = None) -> None:
        self.names, self.families = list(dict.fromkeys(names)), dict(families or {})

    def __contains__(self, name: object) -> bool:
        return name in self.names or any(re.fullmatch(p, str(name)) for p in self.families.values())

    def __iter__(self) -> Iterator[str]:
        return iter([*self.names, *self.families])

    def __len__(self) -> int:
        return len(self.names) + len(self.families)


def member_patterns(stems: Collection[str]) -> dict[str, str]:
    """The pattern of the names in each indexed family, for `Names`."""
    return {f"{stem}_i": rf"{re.escape(stem)}(_.+|\d+)" for stem in sorted(stems)}


class ExactSide:
    """An exact expression. The subclasses stand for quantities, whose values come from the referee.

    Attributes:
        expression: The expression; for a quantity, a symbol of its name that `resolve` evaluates.
        names: The symbols that a formula may use.
        values: Names that stand for expressions in those.
        domain: The conditions that hold whatever the claim says.
        totals: Those of them that concern an indexed family.
        base_points: Values of the parameters that are not single numbers: small first, generic last.
        indices: How far the indices of a sum run when it does not say.
        cost: The work of one value from the referee; see `Evaluator.work`.
        least: The smallest value of the variable at which the referee is quick.
        decade: The error is first measured where the variable is 10^decade.
        is_sparse: Whether the base points cover so little that a real error may vanish on them all.
        refusal: Why the referee last gave no value, if it has refused.
    """

    cost, least, decade, is_sparse, refusal = 0, 10, 24, False, ""

    def __init__(self, exact: Expr, values: Mapping[str, Expr] | None = None) -> None:
        self.expression = exact
        self.names = Names(sorted(scalar_names(exact)), member_patterns(family_stems(exact)))
        self.values = dict(values or {})
        self.domain = self.totals = Domain()
        self.base_points: Sequence[Point] = [{}]
        self.indices: int | None = None
        if exact.has(Integral):
            self.decade = 10
        if any(len(random_parts(node.statistic)) > 1 for node in exact.atoms(Operator)):
            self.least = 10_000  # below that, Gauss rules in several variables take too many points

    def __str__(self) -> str:
        return plain(self.expression)

    def variable(self, used: Collection[str]) -> str | None:
        """The large variable, given the symbols that the formula uses."""
        names = {*used, *self.names.names}
        return next((name for name in ("nu", "N") if name in names), names.pop() if len(names) == 1 else None)

    def definition(self, variable: str | None) -> Expr | None:
        """The exact side in closed form."""
        return self.expression

    def series(self, variable: str, order: int, max_order: int | None, domain: Domain) -> derive.Series:
        """The exact series, given the claim's `domain`."""
        return derive.expand(integrated(self.expression), variable, order, domain=domain, max_order=max_order)

    def has_symbolic_powers(self, variable: str, domain: Domain) -> bool:
        """Whether the series goes in powers such as nu^-n, from which an order then counts."""
        if (exact := self.definition(variable)) is None:
            return False
        powers = (node.exp for node in exact.atoms(Pow) if node.base.has(Symbol(variable)))
        indices = (node.args[0] for node in exact.atoms(polygamma))
        if all(part.is_number for part in (*powers, *indices)) and not exact.has(gamma):
            return False
        try:
            return not self.series(variable, 0, None, domain).order.is_number
        except derive.ExpansionError:
            return False

    def rewrite(self, formula: Expr, variable: str | None) -> tuple[Expr, str]:
        """The formula in the symbols of the series, and a note if that took a convention."""
        return formula, ""

    def placed(self, point: Point, variable: str, x: Any) -> Point:
        """`point`, with the variable at or near `x`, where the exact side has a value."""
        return {**point, variable: x}

    def is_derived(self, name: str) -> bool:
        """Whether the symbol's value follows from the point."""
        return False

    def resolve(self, ctx: Context, point: Point, name: str) -> Any:
        """The value of a symbol that follows from the point."""
        for law in self.expression.atoms(Cumulants):
            if name in law.vocabulary:  # a further cumulant, which only the series holds
                return Fraction(law.vocabulary.index(name), 7)
        raise Unevaluable(f"{name} has no value")

    def describe(self, point: Point) -> dict[str, Any]:
        """The point as a counterexample shows it."""
        return dict(point)
