"""Sums and products whose number of terms grows or is infinite, rewritten for the walk."""

from typing import Any

import sympy as sp
from sympy import Add, Expr, S, Sum, Symbol

from ...deadline import attempt
from ..errors import Refusal
from ..scope import Scope, SlowConvergence
from .closed_forms import Antidifference, NotClosed, summands
from .euler_maclaurin import partial_sums
from .matching import by_regions
from .sum_constants import regular_constant
from .waves import converges

_MOST_PEELED = 200
_SEARCHED_FOR_ZERO = 20


def long_product(scope: Scope, term: Any, index: Symbol, lower: Any, upper: Any) -> Expr:
    """An expression with the product's series."""
    ends = [
        end + side * i
        for end, side in ((lower, 1), (upper, -1))
        if not end.is_infinite
        for i in range(_SEARCHED_FOR_ZERO)
    ]
    if any(term.subs(index, end) == 0 for end in ends):
        return S.Zero
    return sp.exp(long_sum(scope, sp.log(term, evaluate=False), index, lower, upper), evaluate=False)


def long_sum(scope: Scope, term: Any, index: Symbol, lower: Any, upper: Any) -> Any:
    """An expression with the sum's series. The limits are taken to be whole."""
    k = scope.fresh("k", sp.Tuple(term, lower, upper), integer=True)
    term, start, end = term.subs(index, k), scope.direction(lower), scope.direction(upper)
    if start == -1:
        mirrored = term.subs(k, -k)
        if end == 1:
            return long_sum(scope, mirrored, k, S.One, -lower) + long_sum(scope, term, k, S.Zero, upper)
        return long_sum(scope, mirrored, k, -upper, -lower)
    if upper.is_infinite:
        try:
            if not converges(scope, term, k):
                raise Refusal("it is not known to converge")
        except SlowConvergence:
            if (closed := _closed(scope, term, k, lower, upper)) is None:
                raise
        closed = _closed(scope, term, k, lower, upper)
        return _asymptotic(scope, term, k, lower, upper) if closed is None else closed
    if (closed := _closed(scope, term, k, lower, upper)) is not None:
        return closed
    parts = summands(term, k)
    found = {part: _closed(scope, part, k, lower, upper) if len(parts) > 1 else None for part in parts}
    rest = Add(*(part for part in parts if found[part] is None))
    return Add(*(found[part] or 0 for part in parts), _asymptotic(scope, rest, k, lower, upper))


def _closed(scope: Scope, term: Any, k: Symbol, lower: Any, upper: Any) -> Any:
    """By an exact antidifference, or None. Terms at either end where that does not hold are written out."""

    def typical_sign(value: Any) -> int | None:
        if value.has(k) and upper.is_infinite:
            return scope.sign(polynomial.LC()) if (polynomial := value.as_poly(k)) else None
        return scope.sign(value.xreplace({k: (lower + upper) / 2}))

    antidifference = Antidifference(k, typical_sign)
    try:
        total = antidifference(term)
    except NotClosed:
        return None
    if any(node.args[0].has(scope.x) for node in total.atoms(sp.zeta)) and sp.Tuple(lower, upper).has(
        scope.x
    ):
        return None
    peeled = {1: 0, -1: 0}
    for z in dict.fromkeys(antidifference.positive):
        side = scope.sign(slope := z.diff(k))
        if side is None or (side == -1 and upper.is_infinite):
            return None
        least = z.xreplace({k: upper if side == -1 else lower}).expand()  # pyright: ignore
        if side and (steps := sp.cancel(-least / (side * slope))).is_Rational and 0 <= steps < _MOST_PEELED:
            peeled[side] = max(peeled[side], int(steps) + 1)
        elif not scope.is_positive(least):
            return None
    for value in antidifference.nonzero:
        if not value.has(scope.x):
            scope.assumptions.nonzero(value)
    written = [*(lower + i for i in range(peeled[1])), *(upper - i for i in range(peeled[-1]))]
    if upper.is_infinite:
        n = scope.fresh("n", total, positive=True, integer=True)
        beyond = scope.limit(total.xreplace({k: n}), n)
    else:
        beyond = total.xreplace({k: upper + 1 - peeled[-1]})
    return Add(beyond, -total.xreplace({k: lower + peeled[1]}), *(term.subs(k, at) for at in written))


def _asymptotic(scope: Scope, term: Any, k: Symbol, lower: Any, upper: Any) -> Expr:
    """For a term with no exact antidifference."""
    if not upper.is_infinite:  # the parts of an infinite sum may diverge
        pairs = [part.as_independent(k, as_Add=False) for part in summands(term, k)]
        mixed = Add(*(factor * part for factor, part in pairs if part.has(scope.x)))
        alone = (
            c * _euler_maclaurin(scope, part, k, lower, upper) for c, part in pairs if not part.has(scope.x)
        )
        return Add(*alone, _with_large_variable(scope, mixed, k, lower, upper) if mixed != 0 else 0)
    factor, varying = sp.factor_terms(term).as_independent(k, as_Add=False)
    if varying.has(scope.x):
        return _with_large_variable(scope, term, k, lower, upper)
    return factor * _euler_maclaurin(scope, varying, k, lower, upper)


def _euler_maclaurin(scope: Scope, term: Any, index: Symbol, lower: Any, upper: Any) -> Expr:
    k = scope.fresh("k", term, positive=True, integer=True)
    # Counting by the argument of a logarithm gives the constant in closed form.
    shifts = {shift for f in term.atoms(sp.log) if not (shift := f.args[0] - index).has(index)}
    shift = shifts.pop() if len(shifts) == 1 else S.Zero
    shift = shift if shift.is_Integer else S.Zero
    term, lower, upper = term.subs(index, k - shift), lower + shift, upper + shift
    if upper.is_infinite and not lower.has(scope.x):
        return regular_constant(scope, term, k, lower)
    series, grows_exponentially = partial_sums(scope, term, k, scope.depth)
    total = S.Zero if upper.is_infinite else series.xreplace({k: upper})
    if lower.has(scope.x):
        return total - series.xreplace({k: lower - 1})  # pyright: ignore
    return total if grows_exponentially else total + regular_constant(scope, term, k, lower)  # pyright: ignore


def _with_large_variable(scope: Scope, term: Any, k: Symbol, lower: Any, upper: Any) -> Expr:
    """For a term that holds the large variable. Where its largest terms cancel, only an identity helps."""
    try:
        return by_regions(scope, term, k, lower, upper, is_sum=True)
    except Refusal:
        if not term.has(sp.binomial, sp.factorial) or term.has(Sum) or sp.hypersimp(term, k) is None:
            raise
        whole = sp.Dummy(integer=True, positive=True)
        closed = attempt(Sum.doit, Sum(term, (k, lower, upper)).xreplace({scope.x: whole}))
        if closed is None or closed.has(Sum, sp.Piecewise, sp.hyper, S.NaN, S.ComplexInfinity):
            raise
        return closed.xreplace({whole: scope.x})
