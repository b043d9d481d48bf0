"""The verdict on an asymptotic formula. Coefficients or a limit decide; the measured error checks."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from math import inf, isfinite
from typing import Any

from sympy import Expr, S, log

from ..evaluation.errors import Undefined, Unevaluable
from ..evaluation.evaluator import Point, digits_in
from ..symbolic.growth import limit_of
from ..symbolic.remainder import Remainder
from ..verdict import Finding, Verdict, agreed_status
from .coefficients import Comparison, Difference, NoCoefficients, SuperPolynomial
from .measurement import Measurement
from .problem import Problem

# An exponentially small error, or a sum that is added term by term, can be measured only nearby.
_NEARBY = [(400, 800), (20, 40)]


class SeriesJudge:
    """Whether the exact side is `formula` plus `remainder`, for general values of the other symbols.

    Attributes:
        unmet: A condition that a verdict of ``holds`` relies on, and that the domain does not imply.
    """

    def __init__(self, problem: Problem, formula: Expr, remainder: Remainder, max_order: int | None) -> None:
        self.problem, self.formula, self.remainder, self.max_order = problem, formula, remainder, max_order
        self.measurement = Measurement(problem, formula, remainder)
        self.points = problem.points(without=remainder.variable.name)
        self.unmet = None

    def verdict(self) -> Verdict:
        """The verdict, on the condition `unmet`."""
        try:
            comparison = Comparison(self.problem, self.formula, self.remainder, self.max_order)
            difference = comparison.first_difference()
        except SuperPolynomial:
            return self.by_limit(S.Infinity, "")
        except NoCoefficients as obstacle:
            error = (self.problem.exact_side.expression - self.formula) / self.remainder.size
            return self.by_limit(limit_of(error, self.remainder.variable), str(obstacle))
        if comparison.rounded != 0:
            self.measurement = Measurement(self.problem, self.formula + comparison.rounded, self.remainder)
        if difference and self.remainder.is_exceeded_by(difference.power, difference.logs):
            verdict = self.refuted(comparison, difference)
        else:
            verdict, self.unmet = self.confirmed(comparison, difference), comparison.unmet
        if verdict.status == "undecided":
            found = "holds" if verdict.symbolic == "holds" else "is wrong"
            seen = f"the measured order of the error, {verdict.observed_order:.3f}, does not confirm that"
            return replace(verdict, reason=f"by its coefficients the claim {found}, but {seen}")
        return replace(verdict, correction=comparison.correction())

    def distances(self, *coefficients: Expr) -> list[tuple[Any, Any]]:
        """Where to measure: near first, and then beyond the reach of any constant."""
        near, digits = self.problem.exact_side.decade, self.problem.digits + digits_in(*coefficients)
        return list(
            map(self.measurement.far, [near, *([near + digits // 2] if digits > 24 else []), 30 + 3 * digits])
        )

    def measured(
        self, point: Point, predicted: Expr | None, refutes: bool
    ) -> tuple[Finding, float | None, Any]:
        """What the error at `point` says of the claim, its order, and where that was seen."""
        measurement, seen = self.measurement, (None, None, None)
        distances = self.distances(*([] if predicted is None else [predicted]))
        for near, far in [*distances, *_NEARBY]:
            is_nearby = (near, far) in _NEARBY
            if is_nearby and (seen[0] or self.problem.exact_side.cost):
                break
            seen = (None, None, None)  # a failure to see the term says nothing until the largest distance
            with suppress(Unevaluable):
                order = measurement.order(point, near, far)
                # Logarithms distort the order, but not the value that the coefficients predict.
                if predicted is not None and refutes:
                    fits = measurement.matches(predicted, point, near)
                else:
                    fits = measurement.allows(order, near) != refutes or (
                        predicted is not None and measurement.matches(predicted, point, near)
                    )
                if fits:
                    return "wrong" if refutes else "holds", order, near
                seen = seen if is_nearby else ("holds" if refutes else "wrong", order, near)
        return seen

    def confirmed(self, comparison: Comparison, difference: Difference | None) -> Verdict:
        """The coefficients agree as far as the claim goes."""
        remainder = self.remainder
        predicted = comparison.term(difference.power) if difference else None
        points = self.problem.points(without=remainder.variable.name, also=comparison.conditions)
        seen = [
            self.measured(p, predicted, False) for p in islice(points.generic(), self.problem.confirmations)
        ]
        orders = [order for finding, order, _ in seen if finding and order is not None]
        numeric: Finding = ("wrong" if any(s[0] == "wrong" for s in seen) else "holds") if orders else None
        observed = min(orders, default=None)
        power = difference.power if difference else _rounded(observed)
        is_met = bool(difference and remainder.is_met_by(difference.power, difference.logs))
        sharp = None if remainder.little else is_met
        return Verdict(
            agreed_status("holds", numeric),
            self.reason_it_holds(power, sharp, difference.logs if difference else 0),
            symbolic="holds",
            numeric=numeric,
            error_order=None if power is None else remainder.order(power),
            observed_order=observed,
            sharp=sharp,
        )

    def reason_it_holds(self, power: Fraction | None, sharp: bool | None, logs: int = 0) -> str:
        reason = f"the error is {self.problem.shown(self.remainder)}"
        if sharp is False:
            reason += ", which is true but not sharp"
        if power is not None and power > self.remainder.power:
            size = self.remainder.term(power) * log(self.remainder.variable) ** logs
            reason += f"; it is of order {self.problem.shown(size)}"
        return reason

    def refuted(self, comparison: Comparison, difference: Difference) -> Verdict:
        """A coefficient differs. The measured error must be that very term."""
        remainder, power = self.remainder, difference.power
        numeric: Finding = None
        observed = example = None
        for point in difference.witnesses:
            numeric, observed, x = self.measured(point, comparison.term(power), True)
            if numeric == "wrong":
                example = self.measurement.counterexample(point, comparison.correction(), x)
            if example is not None:
                break
        if agreed_status("wrong", numeric) == "undecided":
            return Verdict("undecided", "", symbolic="wrong", numeric=numeric, observed_order=observed)
        term = remainder.term(power) * log(remainder.variable) ** difference.logs
        reason = f"the first wrong term is that in {self.problem.shown(term)}"
        return Verdict(
            "wrong",
            "the constant term is wrong" if term == 1 else reason,
            symbolic="wrong",
            numeric=numeric,
            first_wrong_order=remainder.order(power),
            claimed_coefficient=comparison.tidy(comparison.claimed.get(power, S.Zero)),
            right_coefficient=comparison.tidy(comparison.right.get(power, S.Zero)),
            counterexample=example,
            error_order=remainder.order(power),
            observed_order=observed,
        )

    def by_limit(self, limit: Any, obstacle: str) -> Verdict:
        """With no coefficients, the limit of the error over the remainder decides, if values confirm it."""
        remainder, point = self.remainder, next(self.points.generic(), {})
        if limit is None:
            finding, order, _ = self.measured(point, None, False)
            seen = {
                "holds": "seems to be small enough",
                "wrong": "seems too large",
                None: "could not be measured",
            }
            return Verdict(
                "undecided",
                f"there are no coefficients to compare, and the error {seen[finding]}",
                numeric=finding,
                observed_order=order,
                notes=(obstacle,),
            )
        holds = limit.is_zero or (limit.is_finite and not remainder.little)
        predicted = (
            limit * remainder.size / remainder.scale if limit.is_finite and not limit.is_zero else None
        )
        numeric, order, x = self.measured(point, predicted, not holds)
        status = "holds" if holds else "wrong"
        if limit.is_infinite and numeric != status and self.measurement.outgrows(point):
            numeric = "wrong"
        if numeric != status and obstacle:
            reason = f"by a limit the claim {'holds' if holds else 'is wrong'}, but no value confirms that"
            return Verdict("undecided", reason, symbolic=status, numeric=numeric, observed_order=order)
        sharp = None if remainder.little or not holds else not limit.is_zero
        too_large = f"the error is larger than {self.problem.shown(remainder)}"
        return Verdict(
            status,
            self.reason_it_holds(None, sharp) if holds else too_large,
            symbolic=status,
            numeric=numeric if numeric == status else None,
            counterexample=None if holds else self.measurement.counterexample(point, None, x or 100),
            observed_order=order,
            sharp=sharp,
        )

    def failing_points(self, points: Iterator[Point]) -> Iterator[Point]:
        """Those of `points` at which the measured error is too large, or has a pole."""
        near, far = self.distances()[0]
        for point in islice(points, 2 if self.problem.is_slow else None):
            try:
                order = self.measurement.order(point, near, far)
            except Unevaluable as error:
                order = -inf if type(error) is Undefined else inf
            if order < self.remainder.power - 0.1 + 0.101 * self.remainder.little:
                yield point


def _rounded(order: float | None) -> Fraction | None:
    """The simple fraction that a measured order points to. Logarithms lower it by a few hundredths."""
    if order is None or not isfinite(order) or abs(order) > 10**4:
        return None
    nearest = Fraction(order).limit_denominator(12)
    return nearest if abs(nearest - order) < 1e-4 else Fraction(round(2 * order), 2)
