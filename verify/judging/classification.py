"""Whether a relation is an identity, an inequality or a series; in which variable, and to what order."""

from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from math import inf
from typing import Any

from sympy import Dummy, Expr, Symbol

from ...notation import BigO, LittleO, plain
from ...notation.relation import Condition
from ..evaluation.families import scalar_names
from ..reading.claim import ParsedClaim
from ..sides.expression import ExactSide
from ..sides.quantity import QuantitySide
from ..symbolic.remainder import (
    Remainder,
    extreme,
    relative,
    separated,
    through,
    written_powers,
    written_sizes,
)
from ..verdict import Verdict
from .cases import judge_series, where_no_error_is_allowed
from .divisors import where_a_divisor_vanishes
from .late_terms import INDEX, judge_late_terms
from .problem import Problem
from .relations import judge_relation
from .rewriting import TERMS, first_terms, formal_sums, on_domain

_MOST_TERMS = 40


class Classification:
    """One relation of a claim, with the caller's order and variable."""

    def __init__(
        self,
        parsed: ParsedClaim,
        claim: Condition,
        order: Fraction | None,
        variable: str | None,
        terms: int = TERMS,
    ) -> None:
        self.claim, self.terms = claim, terms  # so many terms of an infinite sum are compared one by one
        self.parsed, self.relation, self.order = parsed, claim.relation, order
        self.is_inequality = claim.relation not in ("", "=", "~")
        marks = claim.right.atoms(BigO, LittleO)
        if claim.left.has(BigO, LittleO) or (self.is_inequality and (marks or order is not None)):
            raise ValueError("an order or an O(...) term belongs to the right side of an equation")
        self.is_series = bool(marks) or order is not None or claim.relation == "~"
        if parsed.approach and not self.is_series:
            raise ValueError(
                f"{parsed.approach} claims a series: give order= (--order), '≈' or an O(...) term; "
                "for an identity or inequality, give its range as the domain instead"
            )
        self.exact_side = exact_side = self._exact_side(claim)
        self.name = name = self._variable(claim, variable, {name for mark in marks for name in _bases(mark)})
        self.variable = Symbol(name or "")

        written, self.stated = separated(
            claim.right, self.variable, lambda part: exact_side.rewrite(part, name)[0]
        )
        (self.left, first), (self.right, second) = (
            exact_side.rewrite(side, name) for side in (claim.left, written)
        )
        self.notes = [*parsed.notes, *filter(None, {first, second})]
        self.sums = formal_sums(self.right, self.variable) if claim.relation == "~" and not marks else []
        self.formal = self.right
        self.right: Any = self.right.xreplace({total: first_terms(total, terms) for total in self.sums})
        errors = sorted(float(r.radius / abs(r.value)) for r in parsed.roundings if r.value)
        rounding = 0 if self.is_inequality else sum(errors[-2:])
        self.problem = Problem(
            exact_side, parsed.domain, [self.left, self.right], name, rounding, parsed.approach
        )

    def _exact_side(self, claim: Condition) -> ExactSide:
        """The exact side: the one given, or else an equation's left side."""
        exact_side = self.parsed.exact_side
        if claim.left == exact_side.expression or self.is_inequality:
            return exact_side
        if isinstance(exact_side, QuantitySide) and exact_side.name in claim.names:
            raise ValueError(f"put {exact_side.name} alone on the left of the equation")
        return ExactSide(claim.left, exact_side.values)

    def _variable(self, claim: Condition, given: str | None, in_remainder: set[str]) -> str | None:
        used, is_quantity = scalar_names(claim.left, claim.right), isinstance(self.exact_side, QuantitySide)
        listed = ", ".join(sorted(used - {getattr(self.exact_side.expression, "name", "")})) or "none"
        if given is not None and given not in used and given not in self.exact_side.names:
            raise ValueError(f"variable is {given!r}, but the claim's symbols are {listed}")
        only = next(iter(in_remainder)) if len(in_remainder) == 1 and not is_quantity else None
        name = given or only or self.exact_side.variable(used)
        if name is None and self.is_series and not used:
            raise ValueError(
                "a series needs a variable; a constant may be '≈' a decimal alone, or be bounded"
            )
        if name is None and self.is_series:
            raise ValueError(f"name the large variable with variable= (--variable); the symbols are {listed}")
        return name if self.is_series or is_quantity or name in used else None

    def verdict(self, max_order: int | None) -> Verdict:
        """The verdict, with the claim as it was read."""
        if not self.is_series and not self._is_truncated_quantity():
            claim = Condition(self.left, self.relation or "=", self.right)
            verdict = judge_relation(
                self.problem, claim.rewritten(lambda side: on_domain(side, self.problem.domain))
            )
            if verdict.holds and not self.is_inequality:
                undefined = where_a_divisor_vanishes(self.problem, claim, self.parsed.divisors)
                verdict = verdict if undefined is None else undefined
            if verdict.status == "wrong" and not self.relation:
                self._refuse_if_a_series()
            if verdict.status == "wrong" and self.is_inequality and self.parsed.point is not None:
                remedy = "say from where it should hold, as in domain='x > 100'"
                verdict = Verdict("undecided", f"it fails at some points, but a limit is named; {remedy}")
            sides = map(self._shown, (self.left, self.right))
            kind = "inequality" if self.is_inequality else "identity"
            return self._finished(verdict, kind, f" {self.relation or '='} ".join(sides))
        if self.stated or self.order is not None:
            remainder = self._checked(self.stated) if self.stated else self._from_order(self.order, max_order)
            verdict = judge_series(self.problem, self.right, remainder, max_order)
        else:
            verdict, remainder = self._to_last_term(max_order)
            if self.sums and verdict.holds:
                return self._with_late_terms(verdict, remainder, max_order)
        if verdict.holds and (self.stated or self.order is None):
            vanishing = remainder.constant if self.stated else self.right
            found = where_no_error_is_allowed(self.problem, self.right, remainder, vanishing)
            verdict = verdict if found is None else found
        if remainder.scale != 1:
            self.notes.append(f"the error is measured in units of {self._shown(remainder.scale)}")
        exact, formula, error = map(self._shown, (self.exact_side.expression, self.right, remainder))
        return self._finished(verdict, "series", f"{exact} = {formula} + {error}")

    def _with_late_terms(self, first: Verdict, judged: Remainder, max_order: int | None) -> Verdict:
        """The verdict on an infinite sum whose first terms are right."""
        late = judge_late_terms(self.problem, self.formal, judged) if self.terms == TERMS else None
        if late is not None and late.holds:
            verdict = replace(first, reason="every term is right", error_order=None, sharp=None)
            found = where_no_error_is_allowed(self.problem, self.right, judged, self.right)
            verdict = verdict if found is None else found
        else:
            doubt = "the rule of the later ones is not shown"
            verdict = Verdict("undecided", f"its first {self.terms} terms are right, but {doubt}")
            # The engine has to find the wrong term too.
            place = (
                late.counterexample.point.get(INDEX.name, 0)
                if late is not None and late.counterexample
                else inf
            )
            if (terms := TERMS + 2 * place + 4) <= _MOST_TERMS:
                with suppress(ValueError):  # the order may be past its limit
                    return Classification(self.parsed, self.claim, None, self.name, int(terms)).verdict(
                        max_order
                    )
        sides = map(self._shown, (self.exact_side.expression, self.formal))
        return self._finished(verdict, "series", " ~ ".join(sides))

    def _shown(self, part: Any) -> str:
        is_named = part == self.exact_side.expression and not self.parsed.approach
        return str(self.exact_side) if is_named else self.problem.shown(part)

    def _last_power(self) -> Fraction | None:
        """The last power of 1/variable, if the formula is a finite sum of such powers."""
        powers = written_powers(self.right, self.variable)
        return powers[-1] if powers else None

    def _is_truncated_quantity(self) -> bool:
        """No quantity equals a finite sum of powers, so such a formula can only be meant as its series."""
        return (
            isinstance(self.exact_side, QuantitySide)
            and not self.is_inequality
            and (self._last_power() or 0) > 0
        )

    def _refuse_if_a_series(self) -> None:
        """A formula with no order and no '=' may be a false identity or a true series. Do not guess."""
        if self.name is None or any(bound.side < 0 for bound in self.problem.domain.bounds[self.name]):
            return
        last = self._last_power()
        rational = not isinstance(self.exact_side, QuantitySide) and self.left.is_rational_function()
        if rational if last is None else last <= 0:
            return
        if judge_series(self.problem, self.right, through(last or 1, self.variable), None).holds:
            raise ValueError(
                f"the formula is not exact, but it is right through order {last or 1} in 1/{self.name}: give "
                "order= (--order) or O(...) to claim a series, or begin it with '=' to claim an identity"
            )

    def _checked(self, stated: Remainder) -> Remainder:
        """The formula's own remainder, unless it cannot be what was meant."""
        if self.order is not None and stated.scale == 1:
            agree = self.order == stated.power if stated.little else 0 < stated.power - self.order <= 1
            if not agree:
                raise ValueError(
                    f"order={self.order} contradicts the formula's {stated}; give one of the two"
                )
        powers = written_powers(self.right, self.variable) if stated.power < 0 and self.right != 0 else None
        if powers and stated.power < powers[0]:
            raise ValueError(
                f"{stated} outgrows every term as {self.name} tends to infinity; "
                f"for a series at 0, end with ', {self.name} -> 0'"
            )
        return stated

    def _to_last_term(self, max_order: int | None) -> tuple[Verdict, Remainder]:
        """With no order given, the error must be smaller than every term written."""
        problem, formula = self.problem, self.right
        plain_size, nested_size = (
            extreme(written_sizes(formula, self.variable, nested), problem.fixed_domain, smallest=True)
            for nested in (False, True)
        )
        if self.sums:
            plain_size = nested_size = self._past_first_terms()
        if plain_size is None or nested_size is None:
            raise ValueError("the formula does not show its order; give order= (--order), or an O(...) term")
        self.notes += [] if self.sums else ["no order was given, so the last term written sets it"]
        verdict = judge_series(problem, formula, nested_size, max_order)
        if verdict.holds or nested_size.size == plain_size.size:
            return verdict, nested_size
        verdict = judge_series(problem, formula, plain_size, max_order)
        if verdict.holds:
            raise ValueError(
                f"the error is {plain_size}, but the terms inside brackets suggest {nested_size}; "
                "say which you claim with order= (--order), or an O(...) term"
            )
        return verdict, plain_size

    def _past_first_terms(self) -> Remainder | None:
        """o() of the last term kept of an infinite sum; with several sums, of the largest such term."""
        domain, lasts = self.problem.fixed_domain, []
        for kept in self.sums:
            formula = self.formal.xreplace(
                {s: first_terms(s, self.terms if s == kept else 1) for s in self.sums}
            )
            lasts.append(extreme(written_sizes(formula, self.variable), domain, smallest=True))
        return None if None in lasts else extreme(lasts, domain, smallest=False)

    def _from_order(self, order: Any, max_order: int | None) -> Remainder:
        """The remainder that the order implies."""
        exact_side, name, domain = self.exact_side, self.variable.name, self.problem.fixed_domain
        if (remainder := relative(self.left, self.right, self.variable, order, domain)) is not None:
            self.notes.append("the sides are of no power's size, so the order counts from the leading term")
            return remainder
        if exact_side.has_symbolic_powers(name, domain):
            return through(exact_side.series(name, int(order), max_order, domain).order, self.variable)
        return through(order, self.variable)

    def _finished(self, verdict: Verdict, kind: str, reading: str) -> Verdict:
        approach, example = self.parsed.approach, verdict.counterexample

        def in_original_symbols(part: Any) -> Expr | None:
            return None if part is None else self.problem.as_written(part).xreplace(self.parsed.originals)

        if approach and example:
            verdict = replace(verdict, counterexample=approach.example(example))
        if approach and verdict.status == "undecided":
            self.notes.append(f"{approach.x} = {plain(approach.value)}, and {approach.large} grows")

        if (
            verdict.holds
            and (verdict.numeric is None or kind != "series")
            and (refusal := self.exact_side.refusal)
        ):
            verdict = Verdict("undecided", f"the referee gave no value: {refusal}", symbolic=verdict.symbolic)
        if self.problem.rounding:
            listed = ", ".join(rounding.text for rounding in self.parsed.roundings)
            self.notes.append(f"a difference within the rounding of {listed} is passed over")
        domain = ", ".join(map(str, [self.problem.domain, *self.problem.families.totals]))
        if kind == "series":
            domain = ", ".join(part for part in domain.split(", ") if part != f"{self.name} > 0")
            domain = f"{domain}, {approach or f'{self.name} large'}".removeprefix(", ")
        return replace(
            verdict,
            kind=kind,
            read_as=reading,
            domain=domain,
            notes=(*self.notes, *verdict.notes),
            correction=in_original_symbols(verdict.correction),
            claimed_coefficient=in_original_symbols(verdict.claimed_coefficient),
            right_coefficient=in_original_symbols(verdict.right_coefficient),
        )


def _bases(mark: Any) -> set[str]:
    """The symbols of an O(...), less those that are only exponents of others, as n is in O(1/z^n)."""
    bare = mark.args[0].replace(lambda part: part.is_Pow, lambda part: Dummy() * part.base)
    return {str(symbol) for symbol in bare.free_symbols & mark.free_symbols or mark.free_symbols}
