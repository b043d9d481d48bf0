"""The symbolic route for a series: expand both sides and compare them term by term."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain, islice
from math import ceil
from typing import Any

import sympy as sp
from sympy import Add, Expr, S

from ... import derive
from ...notation import Condition, decide, plain
from ..evaluation.errors import Unevaluable
from ..evaluation.evaluator import Point, digits_in
from ..evaluation.families import scalar_names
from ..symbolic.growth import growth_sign
from ..symbolic.identities import integrated, is_rational_and_not_zero, is_zero
from ..symbolic.remainder import Remainder, by_logs, by_symbolic_powers
from .problem import Problem

_MOST_FACTORED = 12


class NoCoefficients(Exception):
    """The coefficients cannot settle the claim."""


class SuperPolynomial(NoCoefficients):
    """A series is larger than the remainder by more than any power."""


@dataclass(frozen=True)
class Difference:
    """The leading term of exact - formula: ``coefficient * log(variable)**logs / variable**power``.

    `witnesses` are the smallest values of the other symbols at which it does not vanish.
    """

    power: Fraction
    logs: int
    coefficient: Expr
    witnesses: Iterable[Point]


class Comparison:
    """Both sides' terms, as far as the remainder and in units of its scale.

    Attributes:
        conditions: What the terms rely on and the domain does not imply.
        rounded: The terms of the error that are attributed to rounded constants.
    """

    def __init__(self, problem: Problem, formula: Expr, remainder: Remainder, max_order: int | None) -> None:
        self._problem, self._remainder = problem, remainder
        self.rounded: Any = S.Zero
        self.conditions: list[Condition] = []
        variable, order = remainder.variable, max(0, ceil(remainder.power))
        definition, domain = problem.exact_side.definition(variable.name), problem.fixed_domain

        def expanded(side: Expr) -> derive.Series:
            return derive.expand(
                integrated(side) / remainder.scale, variable, order, domain=domain, max_order=max_order
            )

        if definition is None and remainder.scale != 1:
            raise NoCoefficients(f"{remainder} is no power of {variable}")
        try:
            self.right = self._terms(
                problem.exact_side.series(variable.name, order, max_order, domain)
                if definition is None or remainder.scale == 1
                else expanded(definition)
            )
            self.claimed = self._terms(expanded(formula))
            self._agreed = S.Zero
        except (derive.ExpansionError, NoCoefficients) as first:
            # Large or awkward parts may cancel between the sides.
            if definition is None:
                raise NoCoefficients(str(first)) from None
            try:
                self.conditions = []
                self.right, self.claimed, self._agreed = (
                    self._terms(expanded(definition - formula)),
                    {},
                    formula,
                )
            except derive.ExpansionError as error:
                raise NoCoefficients(str(error)) from None

    @property
    def unmet(self) -> Condition | None:
        """The first of the `conditions`."""
        return next(iter(self.conditions), None)

    def _terms(self, series: derive.Series) -> dict[Fraction, Expr]:
        """The coefficients of the numeric powers. Any other term must be smaller than the remainder."""
        remainder, domain = self._remainder, self._problem.domain | self._problem.fixed_domain
        # A claim's sum is defined only where its limits are whole.
        assumed = (c for c in map(Condition.of, series.conditions) if not c.is_wholeness)
        self.conditions += [c for c in assumed if not decide(c, domain)]
        if series.factor != 1:
            growth = growth_sign(series.factor, remainder.variable, self._problem.fixed_domain)
            if growth == -1:
                return {}
            is_too_large = growth == 1 and series.terms and not self.conditions
            raise (SuperPolynomial if is_too_large else NoCoefficients)(
                f"it is of the size of {plain(series.factor)}"
            )

        def is_small(power: Any, relation: str = ">") -> bool:
            return bool(decide(Condition(power, relation, sp.Rational(remainder.power)), domain))

        if series.remainder.has(sp.log) or not is_small(series.order, ">="):
            raise NoCoefficients("the powers are not numbers; state the remainder with O(...)")
        found = {}
        power: Any
        for power, coefficient in series.terms.items():
            for shift, part in by_symbolic_powers(coefficient, remainder.variable).items():
                if (total := power + shift).is_Rational:
                    found[Fraction(total.p, total.q)] = found.get(Fraction(total.p, total.q), S.Zero) + part
                elif not is_small(
                    total, ">" if remainder.little or remainder.logs < 0 or part.has(sp.log) else ">="
                ):
                    raise NoCoefficients(
                        f"it is not clear whether the power {plain(total)} is past the remainder"
                    )
        return found

    def first_difference(self) -> Difference | None:
        """The first term in which the sides differ."""
        for power in sorted(self.right.keys() | self.claimed.keys()):
            if self._problem.rounding and self._is_rounding(power):
                self.rounded += self.term(power) * self._remainder.scale
                continue
            parts = by_logs(self.gap(power), self._remainder.variable)
            if parts is None:
                if power > self._remainder.power:
                    return None
                raise NoCoefficients("a coefficient is no polynomial in the logarithm")
            for logs in sorted(parts, reverse=True):
                matters = self._remainder.is_exceeded_by(power, logs)
                if (witnesses := self._witnesses_of(parts[logs], matters)) is not None:
                    return Difference(power, logs, parts[logs], witnesses)
        return None

    def gap(self, power: Fraction) -> Expr:
        """The right coefficient less the claimed one."""
        return self.right.get(power, S.Zero) - self.claimed.get(power, S.Zero)

    def term(self, power: Fraction) -> Expr:
        """That power's part of the error."""
        return self.gap(power) * self._remainder.variable ** -sp.Rational(power)

    def correction(self) -> Expr:
        """The terms of the exact series that the remainder does not cover."""
        remainder, kept = self._remainder, []
        for power, coefficient in self.right.items():
            if power == remainder.power and (parts := by_logs(coefficient, remainder.variable)):
                needed = (logs for logs in parts if remainder.is_exceeded_by(power, logs))
                coefficient = Add(*(parts[logs] * sp.log(remainder.variable) ** logs for logs in needed))
            if power <= remainder.power:
                kept.append(self.tidy(coefficient) * remainder.term(power))
        return Add(self._agreed, *kept)

    def tidy(self, coefficient: Expr) -> Any:
        """A coefficient as a person would write it: factored, unless that is much longer."""
        if len(Add.make_args(coefficient)) > _MOST_FACTORED or coefficient.is_Rational:
            return coefficient
        signed = {old: new for old, new in self._problem.domain.assumptions.items() if new.is_Dummy}
        simpler = coefficient.xreplace(signed)
        factored, plain = (
            form.xreplace({new: old for old, new in signed.items()}) for form in (sp.factor(simpler), simpler)
        )
        return factored if factored == plain or len(str(factored)) < 1.5 * len(str(plain)) else plain

    def _is_rounding(self, power: Fraction) -> bool:
        """Whether the two coefficients differ by no more than the rounding of the formula's constants."""
        sides = (self.right.get(power, S.Zero), -self.claimed.get(power, S.Zero))
        return self.gap(power) != 0 and next(self._search(Add(*sides, evaluate=False), 8), None) is None

    def _witnesses_of(self, coefficient: Expr, matters: bool) -> Iterable[Point] | None:
        """None if `coefficient` is zero; else its witnesses, of which the referee's laws may offer none."""
        if coefficient == 0 or sp.expand(coefficient.xreplace(self._problem.domain.assumptions)) == 0:
            return None
        if not matters and is_rational_and_not_zero(coefficient):
            return ()
        witnesses = self._search(coefficient, tries=8)
        if (first := next(witnesses, None)) is None:
            if is_zero(coefficient, self._problem.domain):
                return None
            first = next(witnesses := self._search(coefficient), None)
        if first is not None:
            return chain([first], islice(witnesses, 2))
        derived = any(self._problem.exact_side.is_derived(str(symbol)) for symbol in coefficient.free_symbols)
        if derived and is_rational_and_not_zero(coefficient) and self._problem.exact_side.is_sparse:
            return ()
        if matters:
            raise NoCoefficients(
                "a difference of coefficients vanishes where tested, but is not shown to be 0"
            )
        return None

    def _search(self, coefficient: Expr, tries: int = 150) -> Iterator[Point]:
        variable, evaluator = self._remainder.variable.name, self._problem.evaluator
        points, dps = (
            self._problem.points(without=variable, cheap=True, also=self.conditions),
            30 + 2 * digits_in(coefficient),
        )
        start = evaluator.work
        # An odd and an even value, in case the coefficient oscillates.
        places = (10**6 + 1, 10**6 + 2) if coefficient.has(self._remainder.variable) else (10**6,)
        shift = 0 if variable in self._problem.domain.whole or len(places) == 1 else Fraction(2, 7)
        # The exact series may hold a symbol that the formula omits.
        omitted = sorted(
            scalar_names(coefficient) - {variable, *self._problem.domain.names, *self._problem.domain.given}
        )
        filled = {
            n: Fraction(1, k + 2) for k, n in enumerate(omitted) if not self._problem.exact_side.is_derived(n)
        }
        for point in chain(points.small(tries), points.generic(3), islice(points.extreme(), tries)):
            with suppress(Unevaluable):
                if any(
                    self._problem.is_nonzero(coefficient, {**filled, **point, variable: x + shift}, dps)
                    for x in places
                ):
                    yield point
            if evaluator.work - start > 400_000:
                return
