"""Integrals that hold the large variable, rewritten for the walk."""

from typing import Any

import sympy as sp
from sympy import Expr, S, Symbol

from ..errors import Refusal
from ..scope import Scope
from .matching import by_regions
from .moments import antiderivative
from .waves import converges


def integral(scope: Scope, integrand: Any, variable: Symbol, lower: Any, upper: Any) -> Expr:
    """An expression with the integral's series."""
    t = scope.fresh("t", sp.Tuple(integrand, lower, upper), real=True)
    integrand, length = integrand.subs(variable, t), (upper - lower).expand()
    if lower == upper or length == 0:
        return S.Zero
    if length.has(S.NegativeInfinity) or not (length.has(S.Infinity) or scope.is_positive(length)):
        return -integral(scope, integrand, t, upper, lower)
    if lower.could_extract_minus_sign() and (lower.is_infinite or scope.sign(lower) == -1):
        mirrored = integrand.subs(t, -t)
        if upper.is_infinite or scope.sign(upper) == 1:
            return integral(scope, mirrored, t, S.Zero, -lower) + integral(scope, integrand, t, S.Zero, upper)
        return integral(scope, mirrored, t, -upper, -lower)
    for kink in _kinks(scope, integrand, t, lower, upper):
        return integral(scope, integrand, t, lower, kink) + integral(scope, integrand, t, kink, upper)
    if lower.is_nonnegative or (lower.has(scope.x) and scope.sign(lower) == 1):
        integrand = integrand.xreplace({t: (t := scope.fresh("t", integrand, positive=True))})
    far = scope.fresh("t", integrand + t, positive=True)
    approaches = {lower: lower + 1 / far, upper: far if upper.is_infinite else upper - 1 / far}
    for end, approach in approaches.items():
        if not converges(scope, integrand.xreplace({t: approach}) * approach.diff(far), far):
            raise Refusal(f"it is not known to converge at {end}")
    factor, varying = sp.factor_terms(integrand).as_independent(t, as_Add=False)
    closed = None if varying.has(scope.x) else _antiderivative(scope, varying, t, lower, upper)
    if closed is None:
        return by_regions(scope, integrand, t, lower, upper, is_sum=False)
    first, last = (
        closed.xreplace({t: end}) if end.has(scope.x) else scope.limit(closed.xreplace({t: approach}), far)
        for end, approach in approaches.items()
    )
    return factor * (last - first)  # pyright: ignore


def _antiderivative(scope: Scope, integrand: Any, t: Symbol, lower: Any, upper: Any) -> Expr | None:
    """One that holds wherever the limits may go."""
    if lower.has(scope.x) and not t.is_positive:
        return None
    ends = S.Zero if lower.has(scope.x) else lower, S.Infinity if upper.has(scope.x) else upper
    over = scope.interval(t, *ends)
    try:
        over.check_analytic(integrand)
    except Refusal:
        return None
    return antiderivative(integrand, over)


def _kinks(scope: Scope, integrand: Any, t: Symbol, lower: Any, upper: Any) -> list[Expr]:
    """The fixed points inside the range where an absolute value turns."""
    over = scope.interval(t, lower, upper)
    inner = [] if sp.Tuple(lower, upper).has(scope.x) else integrand.atoms(sp.Abs, sp.sign)
    return [zero for node in inner if not node.has(scope.x) for zero in over.zeros(node.args[0])]
