"""The terms of an asymptotic series, written as an infinite sum, that come after those compared."""

from contextlib import suppress
from typing import Any

from sympy import Expr, Integer, S, Symbol

from ...notation import Condition, Domain
from ..sides.expression import ExactSide
from ..symbolic.general_terms import NoGeneralTerm, is_power_series, late_coefficients
from ..symbolic.remainder import Remainder
from ..verdict import Verdict, combined
from .problem import Problem
from .relations import judge_relation
from .rewriting import formal_sums

INDEX = Symbol("m:")
_LARGE = Integer(16)


def judge_late_terms(problem: Problem, formula: Any, judged: Remainder) -> Verdict | None:
    """Whether the general terms agree past `judged`, as an identity in `INDEX`. None if they are unknown."""
    x, exact = judged.variable, problem.exact_side.definition(judged.variable.name)
    if exact is None:
        return None
    others = problem.domain.without(x.name)
    with suppress(NoGeneralTerm):
        coefficients = late_coefficients(exact - formula, x, judged.size, INDEX, others)
        domain = others | Domain.of([INDEX], ["whole", ">="])
        return combined([_identity(coefficient, S.Zero, domain) for coefficient in coefficients or [S.Zero]])
    # A power series that converges is also asymptotic.
    if all(is_power_series(total, x) for total in formal_sums(formula, x)) and _is_linear(formula, x):
        verdict = _identity(exact, formula, others | Domain.of([x], conditions=[Condition(x, ">", _LARGE)]))
        return verdict if verdict.holds else None
    return None


def _is_linear(formula: Any, x: Symbol) -> bool:
    names = {total: Symbol(f"{x}:{k}") for k, total in enumerate(formal_sums(formula, x))}
    return not any(formula.xreplace(names).diff(name).has(*names.values()) for name in names.values())


def _identity(left: Expr, right: Expr, domain: Domain) -> Verdict:
    return judge_relation(
        Problem(ExactSide(left, {}), domain, [left, right], None), Condition(left, "=", right)
    )
