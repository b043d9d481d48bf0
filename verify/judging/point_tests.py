"""What an identity or an inequality does at single points."""

from contextlib import suppress
from enum import Enum, auto
from functools import cache
from math import inf
from typing import Any

from sympy import I

from ...notation.operators import Operator
from ...notation.relation import Condition
from ..evaluation.errors import Divergent, NotReal, SeemsDivergent, Undefined, Unevaluable
from ..evaluation.evaluator import Point
from ..evaluation.values import BITS_PER_DIGIT, Value, ball, bits, is_nonzero, radius, sign, substitution
from ..symbolic.identities import is_zero
from ..verdict import assignments
from .problem import Problem

_MOST_DIGITS = 3_000


class Outcome(Enum):
    """What a claim does at one point."""

    MET = auto()  # for an identity: the ball of the difference holds 0
    FAILS = auto()
    TOO_CLOSE = auto()  # an inequality whose sides cannot be told apart
    POLE = auto()  # of both sides
    OUT_OF_REACH = auto()
    NO_VALUE = auto()  # a side diverges, is not real, or has a pole of its own


class PointTests:
    """Tests one claim at points, and remembers what it saw.

    Attributes:
        outcomes: What was seen, by point.
        obstacle: The first point at which a side has no value, in words.
    """

    def __init__(self, problem: Problem, claim: Condition) -> None:
        self.problem, self.claim, self.is_identity = problem, claim, claim.relation == "="
        self.outcomes: dict[tuple[Any, ...], Outcome] = {}
        self.obstacle = ""
        self.dps = 24 + max(0, problem.digits - 3) if problem.is_slow else 40 + 2 * problem.digits
        self._evaluator = problem.evaluator
        self._evaluator.seeks_hidden_bits = self.is_identity
        self._is_complex = claim.left.has(I) or claim.right.has(I) or bool(problem.domain.complex)
        self._difference: Any = claim.gap
        self._gap = cache(self._evaluated)
        self._margins: dict[tuple[Any, ...], Any] = {}

    def count(self, outcome: Outcome) -> int:
        """At how many points that was seen."""
        return sum(seen is outcome for seen in self.outcomes.values())

    def outcome(self, point: Point) -> Outcome:
        """What the claim does at `point`."""
        key = tuple(point.items())
        if key not in self.outcomes:
            try:
                self.outcomes[key] = self._compared(point, self.dps)
            except Unevaluable as error:
                self.outcomes[key] = self._without_value(point, error)
        return self.outcomes[key]

    def _without_value(self, point: Point, error: Unevaluable) -> Outcome:
        """Whether the fault lies with the claim, or with the methods, which give up at extreme points."""
        size = max((max(abs(x), x.q) for x in substitution(point).values()), default=0)
        if isinstance(error, Undefined) and size <= 10**5:
            sides = {"left": self.claim.left, "right": self.claim.right}
            if len(poles := [name for name, side in sides.items() if self._has_pole(side, point)]) != 1:
                return Outcome.POLE if poles else Outcome.OUT_OF_REACH
            reason = f"the {poles[0]} side has no value"
        elif isinstance(error, Divergent | NotReal) and not (type(error) is SeemsDivergent and size >= 100):
            reason = str(error)
        else:
            return Outcome.OUT_OF_REACH
        self.obstacle = self.obstacle or reason + f" at {assignments(point)}; narrow the domain" * bool(point)
        return Outcome.NO_VALUE

    def agrees_closely(self, point: Point) -> bool:
        """Whether an identity's sides agree to many digits more than `hidden_bits`."""
        dps, missed = self.dps, inf
        while self.outcome(point) is Outcome.MET:
            try:
                gap, is_estimate, hidden_bits, _ = self._gap(tuple(point.items()), dps)
            except Unevaluable:
                return False
            if is_nonzero(gap):
                self.outcomes[tuple(point.items())] = self._compared(point, dps)
                return False
            wanted = 10 + self.problem.digits if is_estimate else 30 + 2 * self.problem.digits
            wanted += max(hidden_bits, _hidden_by(point)) / BITS_PER_DIGIT
            wanted = min(wanted, 5) if self.problem.rounding else wanted
            if (missing := wanted + bits(radius(gap)) / BITS_PER_DIGIT) <= 0:
                return True
            if missing >= missed or (dps := int(dps + max(missing + 3, dps / 4))) > _MOST_DIGITS:
                break
            missed = missing
        return False

    def routes_disagree(self, as_written: Condition, point: Point) -> bool:
        """Whether mpmath's functions, and the referee, give another difference of the sides at `point`."""
        with suppress(Unevaluable):
            first = ball(self._gap(tuple(point.items()), self.dps)[0])
            return is_nonzero(first - self.problem.second_route.at(as_written.gap, point, self.dps))
        return False

    def rejects_estimate(self, point: Point) -> bool:
        """Whether the estimate at `point` lies outside the enclosure, or its terms alone have no value."""
        estimate = self._gap(tuple(point.items()), self.dps)[0]
        try:
            return is_nonzero(estimate - self.problem.encloser.at(self._difference, point, self.dps))
        except Divergent:  # terms may converge only together
            return False
        except Unevaluable:
            return True

    def proved_outcome(self, point: Point) -> Outcome | None:
        """Whether the claim is met or fails at `point`, if an enclosure tells its sides apart."""
        if (gap := self.problem.proved_value(self._difference, point)) is None:
            return None
        return (
            Outcome.FAILS if self.is_identity or sign(ball(gap).real) not in self.claim.signs else Outcome.MET
        )

    def _evaluated(self, key: tuple[Any, ...], dps: int) -> tuple[Value, bool, float, bool]:
        """The difference of the sides, and what the evaluator noticed on the way."""
        evaluator, doublings = self._evaluator, 0 if self.is_identity or self.problem.is_slow else 2
        gap = evaluator.at(self._difference, dict(key), dps, 3, doublings)
        return gap, evaluator.is_estimate, evaluator.hidden_bits, evaluator.met_complex

    def _compared(self, point: Point, dps: int) -> Outcome:
        key = tuple(point.items())
        try:
            gap, _, _, met_complex = self._gap(key, dps)
        except Undefined:
            gap, _, _, met_complex = self._gap(key, dps if self.problem.is_slow else 4 * dps)
        became_complex = met_complex and not self._is_complex
        if self.is_identity:
            if is_nonzero(gap) and became_complex:  # the author may mean another branch
                raise NotReal("a side is not real")
            self._check_sides(point)
            return Outcome.FAILS if is_nonzero(gap) else Outcome.MET
        try:
            side = sign(gap)
        except NotReal:
            raise NotReal("a side is not real") from None
        if side is None and "=" not in self.claim.relation and self._is_exactly_zero(point):
            side = 0
        if side is None:
            return Outcome.TOO_CLOSE
        if side in self.claim.signs:
            self._margins[tuple(point.items())] = self._relative(gap, point)
            return Outcome.MET
        if became_complex:
            raise NotReal("a side is not real")
        return Outcome.FAILS

    def _check_sides(self, point: Point) -> None:
        """A sum that diverges on both sides has cancelled from their difference."""
        if self.problem.is_slow and not self._difference.has(*self.problem.infinite, Operator):
            self._evaluator.check_convergence(self.claim.left, point)

    def _relative(self, gap: Value, point: Point) -> Any:
        if self.problem.is_slow:
            return ball(gap).real.mid()
        size = abs(ball(self._evaluator.at(self.claim.right, point, self.dps))).mid() + abs(ball(gap)).mid()
        return (ball(gap).real.mid() / size).mid() if size else size

    def _is_exactly_zero(self, point: Point) -> bool:
        numbers = substitution(point)
        is_modest = all(abs(x) <= 100 and x.q <= 12 for x in numbers.values())
        return is_modest and is_zero(self._difference.xreplace(numbers), self.problem.domain, thorough=False)

    def _has_pole(self, side: Any, point: Point) -> bool:
        try:
            self._evaluator.at(side, point, self.dps)
        except Unevaluable as error:
            return type(error) is Undefined
        return False


def _hidden_by(point: Point) -> int:
    """In a domain as narrow as 0 < x < 10^-40, a few terms of a series agree to so many bits."""
    longest = max((x.q.bit_length() for x in substitution(point).values()), default=0)
    return 4 * longest * (longest > 64)
