"""Roots of F(a, x) = 0 as x grows: a first term by dominant balance, and the rest by Newton's iteration."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import sympy as sp
from sympy import Add, Expr, Rational, S, Symbol, exp, log

from .arithmetic.slow import LOG
from .errors import Refusal, unknown_sign
from .intervals import Interval
from .scales import scales
from .scope import Scope

_MOST_CHANGES = 4


@dataclass(frozen=True)
class Root:
    """A simple zero b of `function`, as y grows. The user's unknown is `value`, and y stands for `meaning`.

    Attributes:
        scope: Its variable is y.
        start: The first term of b.
    """

    scope: Scope
    function: Any
    b: Symbol
    start: Any
    value: Any
    meaning: Expr

    def series(self, depth: int) -> tuple[Any, Any]:
        """The unknown in y and the size of its error, with b known for `depth` powers past its first."""
        scope, y = self.scope, self.scope.x
        step = self.function / self.function.diff(self.b)
        reached = first = -self.start.as_coeff_exponent(y)[1]
        found, span = self.start, 1
        while True:
            last = first + (span := min(2 * span, depth))
            local = scope.series(step.xreplace({self.b: found}), y, span + 1, past=last)
            terms = {p: local.expression(c) for p, c in local.jet.terms.items() if p < last}
            terms = {
                Rational(p): c for p, c in terms.items() if not local.jet.ring.vanishes(local.jet.terms[p])
            }
            if local.jet.growth:
                if not scope.is_little_o(local, -last):
                    raise Refusal("its root has no series in powers of the variable")
                terms = {}
            if not terms and span == depth:
                error = self.value.diff(self.b) * y**-last
                return self.value.xreplace({self.b: found}), error.xreplace({self.b: found})
            if terms and min(terms) <= reached:
                raise Refusal("its root has no series in powers of the variable, or is not simple")
            reached = min(terms, default=reached)
            found = _collected(found - local.written(Add(*(c * y**-p for p, c in terms.items()))), y)


def growing(scope: Scope, function: Expr, a: Symbol, side: int) -> list[Root]:
    """The roots that tend to that infinity."""
    b = scope.fresh("b", function, positive=True)
    return _growing_roots(scope, function.xreplace({a: side * b}), b, side * b, scope.x)


def bounded(scope: Scope, function: Any, over: Interval) -> list[Root]:
    """The roots that tend to a point of the interval, or to one of its finite ends."""
    a, x = over.symbol, scope.x
    function = function.replace(sp.tan, lambda z: sp.sin(z) / sp.cos(z)).replace(
        sp.cot, lambda z: sp.cos(z) / sp.sin(z)
    )
    function = sp.numer(sp.together(function)) if function.has(sp.sin, sp.cos) else function
    made, local = set(scope.assumptions.made), scope.series(function, x, 1)
    scope.assumptions.made = {c for c in scope.assumptions.made if c in made or a.name not in c.names}
    lead = local.leading()[1]
    if lead.has(x, LOG):
        lead = (
            sp.factor_terms(lead).as_independent(x, LOG, as_Add=False)[0]
            if not lead.is_Add or lead.has(a)
            else lead
        )
        if (local.leading()[1] / lead).simplify().has(a):
            raise Refusal("the limit of its root could not be established")
    poles = [power.base for power in function.atoms(sp.Pow) if power.exp.is_negative and not power.has(x)]
    inside = dict.fromkeys(
        zero for part in (lead, *poles, *(c for c in local.exponents.values())) for zero in over.zeros(part)
    )
    ends = [(end, side) for end, side in ((over.low, 1), (over.high, -1)) if not end.is_infinite]
    b, roots = scope.fresh("b", function, positive=True), []
    for point in inside:
        slope = lead.diff(a).subs(a, point)
        if (
            lead.subs(a, point).simplify() == 0
            and slope.is_finite is not False
            and slope is not S.NaN
            and scope.sign(slope)
        ):
            roots.append(Root(scope, function, a, point, a, x))
        else:
            ends += [(point, 1), (point, -1)]
    for point, side in ends:
        roots += _growing_roots(scope, function.xreplace({a: point + side / b}), b, point + side / b, x)
    return roots


def _growing_roots(scope: Scope, function: Any, b: Symbol, value: Expr, meaning: Expr) -> list[Root]:
    """The roots b that grow."""
    fixed, moving = function.as_independent(b, as_Add=True)
    factor, moving = sp.factor_terms(moving).as_independent(b, as_Add=False)
    if moving.has(scope.x):
        return list(_by_scales(scope, function, b, value, meaning))
    return _balanced(scope, moving, -fixed / factor, b, value, meaning, 0)


def _by_scales(scope: Scope, function: Any, b: Symbol, value: Expr, meaning: Expr) -> Iterator[Root]:
    """The roots b that grow like a power, by Newton's polygon."""
    x = scope.x
    over = scope.interval(u := scope.fresh("u", function, positive=True), 0, S.Infinity)
    for theta in scales(scope, function, b, 0, S.Infinity):
        lead = scope.series(function.xreplace({b: u * x**theta}), x, 1, over=over).leading()[1]
        factored: Any = sp.factor(lead)
        lead = sp.Mul(*(f for f in sp.Mul.make_args(factored) if f.has(u)))
        if lead.has(x, LOG):
            raise Refusal("the size of its root is no power of the variable")
        for zero in over.zeros(lead):
            if not scope.sign(sp.simplify(lead.diff(u).subs(u, zero))):
                raise Refusal(
                    f"two of its roots may share the first term {value.subs(b, zero * meaning**theta)}"
                )
            yield Root(scope, function, b, zero * x**theta, value, meaning)


def _balanced(
    scope: Scope, left: Any, right: Any, b: Symbol, value: Any, meaning: Any, changes: int
) -> list[Root]:
    """The roots of left(b) = right(x), after the change that makes both sides powers."""
    x, local = scope.x, scope.series(left, b, 1)
    if local.is_zero or not right.has(x):
        return []
    if changes > _MOST_CHANGES:
        raise Refusal("the size of its root is no power of the variable, nor of its logarithm")
    power, lead = local.leading()

    def again(left: Expr, right: Expr, value: Expr = value) -> list[Root]:
        return _balanced(scope, left, right, b, value, meaning, changes + 1)

    def first_terms(scope: Scope, right: Expr, meaning: Expr) -> list[Root]:
        roots = _by_scales(scope, lead * b**power - right, b, value, meaning)
        return [replace(root, function=left - right) for root in roots]

    if lead.has(b):
        raise Refusal(
            "it oscillates, so it may have infinitely many roots; bound the one meant in the domain"
        )
    if power == 0 and not local.jet.growth:
        if not lead.has(LOG):
            return again(left - lead, right - lead)
        slope = lead.diff(LOG)
        if not slope.has(LOG):
            return again(exp(left / slope), exp(right / slope))
        return again(left.xreplace({b: exp(b)}), right, value.xreplace({b: exp(b)}))
    target = scope.series(right, x, 1)
    sign = local.jet.ring.sign(lead)
    if sign is None or scope.sign(right) is None:
        raise unknown_sign("it depends on a sign", lead if sign is None else target.leading()[1])
    if sign != scope.sign(right):
        return []
    if local.jet.growth or lead.has(LOG):
        if not local.jet.growth:
            left, value = left.xreplace({b: exp(b)}), value.xreplace({b: exp(b)})
        return again(
            log(sign * left),
            sp.expand_log(
                log(sign * right),
                force=all(scope.sign(f.as_base_exp()[0]) == 1 for f in sp.Mul.make_args(sign * right)),
            ),
            value,
        )
    size, coefficient = target.leading()
    if not target.jet.growth and not coefficient.has(LOG, x):
        return first_terms(scope, right, meaning)
    # The right side is no power, so it becomes the variable.
    side, y = (1 if power > 0 else -1), scope.fresh("y", left + right + meaning, positive=True)
    large = (sign * right) ** side
    if not (
        scope.is_little_o(scope.series(1 / large, x, 1), 0)
        or (size == 0 and not target.jet.growth and sp.limit(coefficient**side, LOG, S.Infinity).is_infinite)
    ):
        return []
    return first_terms(replace(scope, x=y), sign * y**side, large.xreplace({x: meaning}))


def _collected(series: Expr, y: Symbol) -> Expr:
    terms: dict[Expr, Expr] = {}
    for term in Add.make_args(series):
        power = sp.Mul(*(f for f in sp.Mul.make_args(term) if f.as_base_exp()[0] == y))
        terms[power] = terms.get(power, S.Zero) + term / power
    return Add(*(c * power for power, c in terms.items()))
