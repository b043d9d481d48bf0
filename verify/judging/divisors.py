"""Points at which a side of an identity has no value, though no sample can show it: x/x at 0, say."""

from collections.abc import Collection
from typing import Any

import sympy as sp
from sympy import Expr, S

from ...notation import Condition, plain, signs
from .. import proofs
from ..evaluation.errors import Unevaluable
from ..symbolic.identities import is_rational
from ..symbolic.signs import real_roots
from ..symbolic.singularities import factors
from ..verdict import Verdict, assignments
from .problem import Problem

_SECONDS = 0.5


def where_a_divisor_vanishes(problem: Problem, claim: Condition, written: Collection[Expr]) -> Verdict | None:
    """`undecided`, if a divisor that has cancelled, or whose zeros are irrational, is 0 in the domain."""
    sides: Any = sp.Tuple(claim.left, claim.right)
    if sides.has(sp.Piecewise) or problem.domain.complex:  # a case may guard its divisor
        return None
    kept = {f for power in sides.atoms(sp.Pow) if power.exp.is_negative for f in factors(power.base)}
    bound = sides.atoms(sp.Symbol) - sides.free_symbols
    for divisor in sorted({f for part in written for f in factors(part)}, key=sp.default_sort_key):
        names = {*map(str, divisor.free_symbols)}
        is_sampled = divisor in kept and (is_rational(divisor) or not divisor.is_polynomial())
        if (
            is_sampled
            or divisor.has(*bound, sp.gamma, sp.factorial)
            or any(map(problem.exact_side.is_derived, names))
        ):
            continue
        domain = problem.domain.completed(names, (), None)
        if 0 not in signs(divisor, domain):
            continue
        roots = real_roots(divisor)
        for root in (root for root in roots or () if problem.allows(root)):
            if any(_has_value(problem, side.subs(root)) for side in sides):  # else they share the pole
                return Verdict("undecided", f"a side has no value at {assignments(root)}; narrow the domain")
        is_unknown = roots is None and divisor not in kept
        if is_unknown and not proofs.is_proved(Condition(divisor, "!=", S.Zero), domain, _SECONDS):
            return Verdict("undecided", f"a side has no value where {plain(divisor)} is 0; narrow the domain")
    return None


def _has_value(problem: Problem, side: Any) -> bool:
    try:
        problem.evaluator.at(side, next(problem.points().generic(), {}), 30)
    except Unevaluable:
        return False
    return True
