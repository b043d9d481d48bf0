"""Which root of an equation is meant, and its series."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from math import floor
from typing import Any

from sympy import Dummy, Expr, Pow, S, Symbol, log

from ...notation import Condition, Domain, plain
from ..result import Series
from .assumptions import Assumptions
from .balance import Root, bounded, growing
from .errors import ExpansionError, Refusal
from .expansion import expansion_of
from .scope import Scope
from .search import Search
from .walk import Walk


def root_of(
    function: Any, a: Symbol, x: Symbol, order: Any, domain: Domain, bounds: Sequence[Condition]
) -> Series:
    """The series of the root a of `function` that meets `bounds`."""
    scope = Scope(x, 1, Search(Walk, Assumptions(domain)))
    try:
        for search in _searches(scope, function, a, bounds):
            found = [root for root in search() if all(_meets(scope, root, a, bound) for bound in bounds)]
            if len(found) == 1:
                return _series(scope, found[0], order)
            if found:
                starts = " and ".join(plain(_first_terms(root, 0)) for root in found)
                raise Refusal(f"it has roots near {starts}; bound {a} in the domain to pick one")
        raise Refusal(
            f"no real root {a} with a series in {x} could be established" + " in the domain" * bool(bounds)
        )
    except Refusal as refusal:
        raise ExpansionError(function, str(refusal)) from None


def _searches(
    scope: Scope, function: Any, a: Symbol, bounds: Sequence[Condition]
) -> Iterator[Callable[[], list[Root]]]:
    """The kinds of root, in the order in which they are preferred."""
    x, ends = scope.x, {1: [], -1: []}
    for bound in bounds:
        if (slope := bound.gap.diff(a)).is_number and slope != 0 and bound.relation != "!=":
            ends[1 if slope > 0 else -1].append((-bound.gap.subs(a, 0) / slope).expand())
    t = scope.fresh("a", function, real=True)
    for low, high in ((low, high) for low in ends[1] for high in ends[-1]):
        if low.has(x) and not (high - low).has(x):  # a window that moves, as for tan(a) = a
            origin, n = (
                low.as_independent(x, as_Add=True)[1],
                scope.fresh("n", function, integer=True, positive=True),
            )
            is_whole = not function.has(x) or x.is_integer or x.name in scope.assumptions.domain.whole
            moved = function.xreplace({a: origin + t}).xreplace({x: n} if is_whole else {}).xreplace({n: x})
            over = scope.interval(t, low - origin, high - origin)
            yield lambda: [replace(r, value=origin + r.value) for r in bounded(scope, moved, over)]  # noqa: B023
            return
    low, high = (
        pick((end for end in ends[side] if end.is_number), default=-side * S.Infinity)
        for side, pick in ((1, max), (-1, min))
    )
    function = function.xreplace({a: t})
    on_the_right = _in_logarithms(function, t, x)
    if high.is_infinite:
        yield lambda: growing(scope, on_the_right, t, 1)
    if low < 0 < high and not (low.is_infinite or high.is_infinite):
        yield lambda: bounded(scope, function, scope.interval(t, low, high))
        return
    if high > 0:
        yield lambda: bounded(scope, on_the_right, scope.interval(t, max(low, 0), high))
    if low < 0:
        yield lambda: [
            *bounded(scope, function, scope.interval(t, low, min(high, 0))),
            *(growing(scope, function, t, -1) if low.is_infinite else ()),
        ]


def _in_logarithms(function: Any, a: Symbol, x: Symbol) -> Expr:
    """One with the same positive roots: x ln(b) - ln(c) for b^x - c, if b and c are positive."""
    positive = {a: Dummy(positive=True), x: Dummy(positive=True)}
    for power in function.atoms(Pow):
        if power.base.has(a) and power.exp.has(x) and (weight := function.coeff(power)) != 0:
            rest = (weight * power - function) / weight
            if not rest.has(power) and all(f.xreplace(positive).is_positive for f in (power.base, rest)):
                return power.exp * log(power.base) - log(rest)
    return function


def _first_terms(root: Root, depth: int) -> Any:
    value = root.series(depth)[0] if depth else root.value.xreplace({root.b: root.start})
    return value.xreplace({root.scope.x: root.meaning})


def _meets(scope: Scope, root: Root, a: Symbol, bound: Condition) -> bool:
    for depth in (2, 8):
        gap = bound.gap.xreplace({a: _first_terms(root, depth)})
        if sign := scope.sign(gap):
            return sign in bound.signs
    if sign is None and scope.is_positive(gap):
        return True
    raise Refusal(f"whether its root meets {bound} could not be established")


def _series(scope: Scope, root: Root, order: Any) -> Series:
    """In the root's own variable y, which is x unless the equation had to be transformed."""
    x, y, domain, depth = scope.x, root.scope.x, scope.assumptions.domain, 2
    while True:
        value, error = root.series(depth)
        known = domain | Domain.of(conditions=(assumed := scope.assumptions.independent()))
        found = expansion_of(value, y, order, known).series("root")
        excess = root.scope.series(error / found.remainder, y, 1)
        if root.scope.is_little_o(excess, 0):
            break
        if excess.jet.growth:
            raise Refusal("its root has no series in powers of the variable")
        depth += floor(excess.leading()[0]) + 1
    meaning = {y: root.meaning}
    terms = found.terms if y == x else {S.Zero: (found.expr / found.factor).xreplace(meaning)}
    sizes: Any = {"factor": found.factor.xreplace(meaning), "remainder": found.remainder.xreplace(meaning)}
    conditions = [*assumed, *map(Condition.of, found.conditions)]
    return Series("root", x, found.order if y == x else 0, lambda: terms, domain, conditions, **sizes)  # pyright: ignore
