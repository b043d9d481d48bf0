"""A series claim on the whole of its domain: in general, and at the special values of its other symbols."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import chain, islice
from typing import Any

import sympy as sp
from sympy import Expr, S

from ...notation import Condition, decide, plain
from ..evaluation.errors import Unevaluable
from ..evaluation.evaluator import Point
from ..evaluation.values import substitution
from ..symbolic.remainder import Remainder
from ..symbolic.signs import critical_values, real_roots
from ..verdict import Verdict, assignments
from .problem import Problem
from .series import SeriesJudge

_MOST_SPLITS, _MOST_POINTS = 4, 12


def judge_series(
    problem: Problem, formula: Expr, remainder: Remainder, max_order: int | None, splits: int = _MOST_SPLITS
) -> Verdict:
    """Whether the exact side is `formula` plus `remainder`, for every value of the other symbols."""
    judge = SeriesJudge(problem, formula, remainder, max_order)
    verdict = judge.verdict()
    if verdict.status == "wrong" or not judge.points.names:
        return verdict

    def in_case(condition: Condition) -> Verdict | None:
        """The verdict where `condition` is met too; None if it is met nowhere."""
        if decide(condition, problem.domain) is False:
            return None
        if condition.relation != "=":
            return judge_series(problem.narrowed(condition), formula, remainder, max_order, splits - 1)
        if (roots := real_roots(condition.gap)) is None:
            return Verdict("undecided", f"the case {condition} could not be judged")
        found = [at(values) for values in roots if problem.allows(values)]
        return min(found, key=_wrong_first, default=None)

    def at(values: Mapping[Any, Any]) -> Verdict:
        place = assignments(values)
        substituted, claimed = problem.substituted(values), formula.subs(values)
        if any(
            side.has(S.NaN, S.ComplexInfinity, sp.oo)
            for side in (claimed, substituted.exact_side.expression - claimed)
            if not side.has(sp.Integral, sp.Sum)
        ):
            return Verdict("undecided", f"a side has no value at {place}; narrow the domain")
        found = judge_series(substituted, claimed, remainder.at(values), max_order, splits - 1)
        example = found.counterexample
        shown = {str(s): Fraction(x.p, x.q) if x.is_Rational else plain(x) for s, x in values.items()}
        return replace(
            found,
            reason=f"at {place}, {found.reason}",
            counterexample=example and replace(example, point=shown | example.point),
        )

    unmet = judge.unmet if verdict.holds else None
    if not problem.allows_substitution or not splits:
        doubt = f"it holds where {unmet}, which the domain does not imply"
        return verdict if unmet is None else Verdict("undecided", doubt)
    if unmet is not None:
        others = [
            Condition(unmet.gap, sign, S.Zero) for at, sign in ((0, "="), (-1, "<")) if at not in unmet.signs
        ]
        cases = [case for case in map(in_case, [*others, unmet]) if case is not None]
        verdict = min(cases[::-1], key=_wrong_first, default=verdict)
    if verdict.status == "wrong" or splits < _MOST_SPLITS:
        return verdict
    special = _special_points(problem, formula, remainder)
    for point in judge.failing_points(special) if verdict.holds else special:
        found = at(substitution(point))
        if found.status == "wrong" or (verdict.holds and not found.holds):
            return found
    return verdict


def where_no_error_is_allowed(
    problem: Problem, formula: Expr, remainder: Remainder, vanishing: Expr
) -> Verdict | None:
    """A refutation at special values that make `vanishing` 0, as a = 0 does in O(a/x) or in f ~ a x."""
    if not problem.allows_substitution or vanishing.free_symbols <= {remainder.variable}:
        return None
    exact = problem.exact_side.expression
    for point in _special_points(problem, sp.Tuple(formula, vanishing), remainder):
        far = {**point, remainder.variable.name: 1009}
        if vanishing.subs(substitution(point)) == 0:
            with suppress(Unevaluable):
                if problem.is_nonzero(exact - formula, far, 40):
                    example = problem.counterexample(far, 40, exact, formula)
                    reason = f"at {assignments(point)}, the claim allows no error, and there is one"
                    return Verdict("wrong", reason, numeric="wrong", counterexample=example)
    return None


def _wrong_first(verdict: Verdict) -> tuple[bool, bool]:
    return verdict.status != "wrong", verdict.holds


def _special_points(problem: Problem, formula: Any, remainder: Remainder) -> Iterator[Point]:
    """The ends of the domain, the roots of the claim's parts, and small values."""
    claim = Condition(problem.exact_side.expression, "=", formula)
    roots = critical_values(claim, constants=False)
    points = problem.points(without=remainder.variable.name, critical_values=roots)
    if not points.names or problem.domain.complex:
        return iter(())
    found = chain(
        islice(points.on_cuts(lambda *_: [Fraction(0), *roots]), _MOST_POINTS),
        islice(points.small(8), 2),
        islice(points.extreme(), 4),
        points.near_ends(),
    )
    modest = (p for p in found if all(abs(x) < 2_000 and x.denominator < 10**6 for x in p.values()))
    return map(dict, dict.fromkeys(tuple(point.items()) for point in modest))
