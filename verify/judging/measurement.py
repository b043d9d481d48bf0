"""The second route for a series: its error, evaluated where the variable is large."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from math import inf, log
from typing import Any

from sympy import Expr

from ...notation.operators import Operator
from ..evaluation.errors import Unevaluable
from ..evaluation.evaluator import Point
from ..evaluation.values import Value, ball, bits, is_nonzero
from ..symbolic.remainder import Remainder
from ..verdict import Counterexample
from .problem import Problem

_EXACT = 1e-6  # how well an order is measured when the error is a pure power
_MOST_DIGITS = 60_000


class Measurement:
    """The error of one formula, in units of the remainder's scale."""

    def __init__(self, problem: Problem, formula: Expr, remainder: Remainder) -> None:
        self._problem, self._formula, self._remainder = problem, formula, remainder
        self._error = (problem.exact_side.expression - formula) / remainder.scale
        self._variable = remainder.variable.name
        self._points = problem.points()

    def far(self, decade: int) -> tuple[Any, Any]:
        """Values of the variable near 10^decade, a thousand times apart."""
        # Neither a whole number nor always even, where the domain allows: sin(pi x) must not hide.
        whole = self._variable in self._problem.domain.whole
        first, second = (10**d + (d // 3 % 2 if whole else Fraction(2, 7)) for d in (decade, decade + 3))
        return first, second

    def order(self, point: Point, near: Any, far: Any) -> float:
        """The order of the error between two values of the variable."""
        first, second = (self._at(self._error, point, x) for x in (near, far))
        if not (is_nonzero(first) and is_nonzero(second)):
            return inf if not is_nonzero(second) else -inf
        order = abs(ball(first) / second).log() / (log(int(far)) - log(int(near)))
        return float(order) if abs(order) < 10**300 else inf if order > 0 else -inf

    def outgrows(self, point: Point) -> bool:
        """Whether the error over the remainder grows from 10^24 to 10^600, as a factor ln ln x does."""
        ratio = self._error * self._remainder.scale / self._remainder.size
        with suppress(Unevaluable):
            near, far = (abs(ball(self._at(ratio, point, self.far(decade)[0]))) for decade in (24, 600))
            return far > near * 1.1
        return False

    def allows(self, order: float, near: Any) -> bool:
        """Whether the remainder covers an error of this order near that value. Logarithms lower the order."""
        remainder = self._remainder
        if remainder.logs:
            slack = (remainder.logs + (-0.5 if remainder.little else 0.5)) / log(int(near))
            return order > remainder.power - slack
        return order > remainder.power + (_EXACT if remainder.little else -_EXACT - 10 / near)

    def matches(self, predicted: Expr, point: Point, x: Any) -> bool:
        """Whether the error at `x` is the predicted one: to three digits, where x is large."""
        error, expected = (ball(self._at(part, point, x)) for part in (self._error, predicted))
        return abs(error - expected) < abs(expected) / int(min(1000, x / 5))

    def counterexample(self, point: Point, correction: Expr | None, furthest: Any) -> Counterexample | None:
        """The first round value of the variable at which the correction is over four times closer."""
        evaluator, exact = self._problem.evaluator, self._problem.exact_side.expression
        found = None
        for x in (x for x in _round_numbers(int(furthest)) if x >= self._problem.exact_side.least):
            at, dps = self._problem.exact_side.placed(point, self._variable, x), self._dps(x)
            with suppress(Unevaluable):
                if self._points.contains(at) and is_nonzero(
                    error := evaluator.at(exact - self._formula, at, dps, 3, 3)
                ):
                    left = (
                        error * 0 if correction is None else evaluator.at(exact - correction, at, dps, 3, 2)
                    )
                    found = at, dps
                    if abs(ball(error)) > 4 * abs(ball(left)):
                        break
        sides = (exact, self._formula) if correction is None else (exact, self._formula, correction)
        with suppress(Unevaluable):  # the sides may share a pole that their difference lacks
            return self._problem.counterexample(*found, *sides) if found else None

    def _at(self, expression: Expr, point: Point, x: Any) -> Value:
        """Right to 8 digits, or else a ball around 0 that is far smaller than the remainder."""
        at = self._problem.exact_side.placed(point, self._variable, x)
        if not self._points.contains(at):
            if x < 10**6:
                raise Unevaluable("the domain begins further out")
            raise ValueError(
                f"domain must let {self._variable} tend to infinity; it is {self._problem.domain}"
            )
        if (dps := self._dps(x)) > _MOST_DIGITS:
            raise Unevaluable("it would take too many digits")
        # An expectation is too costly to refine an error that `dps` digits already show to be small enough.
        doublings = 6 if x < 10**6 else 0 if expression.has(Operator) else 2
        value = self._problem.evaluator.at(expression, at, dps, 8, doublings)
        if not is_nonzero(value) and bits(value) > -(float(self._remainder.power) + 1) * int(x).bit_length():
            raise Unevaluable("the error is lost in rounding")
        return value

    def _dps(self, x: Any) -> int:
        return int(int(x).bit_length() * 0.302 * (max(self._remainder.power, 0) + 2)) + 20


def _round_numbers(furthest: int) -> Iterator[int]:
    yield from (x for x in (10, 20, 50, 100, 1000) if x <= max(furthest, 100))
    decade = 4
    while 10**decade < furthest // 2:
        yield 10**decade
        decade += max(1, decade // 4)
    yield furthest
