"""Sums and products in closed form, and the check of each form against its terms."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import inf, log
from typing import Any

import sympy as sp
from sympy import Add, Basic, Dummy, Expr, Product, S, Sum, Symbol, polygamma

from ..derive.deadline import attempt
from ..derive.engine.sums.closed_forms import Antidifference, NotClosed
from ..derive.fitting.choices import Choice, with_choices
from ..notation import Condition, Domain, decide, plain, signs
from ..notation.nodes import outer_range
from .check import InaccurateCode, Point
from .referee import Referee

_MOST_WRITTEN_OUT = 200
_MOST_TERMS_CHECKED, _POINTS_CHECKED = 1_000, 8


def closed(formula: Any, domain: Domain) -> Any:
    """The formula with each sum and product in closed form, or term by term."""
    return formula.xreplace({node: _closed(node, domain) for node in _outermost(formula)})


def check_closed(formula: Any, arguments: Sequence[Symbol], domain: Domain, points: Sequence[Point]) -> None:
    """Refuse a closed form that differs from its terms, at those of `points` that are nearest 1."""
    for node in _outermost(formula):
        term, index, *ends = outer_range(node)
        inside, indexed = _inside(node, domain), [*arguments, index]
        form, each = Referee(closed(node, domain), arguments), Referee(closed(term, inside), indexed)
        limits = [
            Referee(closed(end, domain), arguments) if end.is_finite is not False else end for end in ends
        ]
        visited, budget, is_confirmed = [], _MOST_TERMS_CHECKED, False
        for point in _moderate(points):
            lower, upper = (float(end.value(point) if isinstance(end, Referee) else end) for end in limits)
            if (count := max(upper - lower + 1, 0)) < inf:
                if count > budget:
                    continue
                budget -= count
            expected = _by_terms(isinstance(node, Sum), each, point, lower, upper)
            if expected is None or (got := form.value(point)) != got:
                continue
            total, size = expected
            if abs(got - total) > 1e-10 * size:
                at = ", ".join(f"{x} = {value!r}" for x, value in zip(arguments, point, strict=True))
                raise InaccurateCode(
                    f"the closed form of {plain(node)} gives {float(got)!r} at {at}, and its terms give "
                    f"{float(total)!r}; write it in named functions"
                )
            is_confirmed = True
            visited += [(*point, k) for k in (lower, upper) if abs(k) < inf and count]
        if not is_confirmed and any(end.is_infinite for end in ends):
            raise InaccurateCode(
                f"{plain(node)} converges too slowly to check its closed form; write it in named functions"
            )
        check_closed(term, indexed, inside, visited)


def _moderate(points: Sequence[Point]) -> list[Point]:
    """A few points, spread over the third of them that is nearest 1 in size."""
    ranked = sorted(set(points), key=lambda point: (sum(abs(log(abs(x) or 1)) for x in point), point))
    ranks = {*range(_POINTS_CHECKED // 2), *(len(ranked) // 3**k for k in range(1, _POINTS_CHECKED // 2 + 1))}
    return [point for rank, point in enumerate(ranked) if rank in ranks]


def _by_terms(is_sum: bool, each: Referee, point: Point, lower: float, upper: float) -> Any:
    """The value and the size of what was added; None where a term has no value, or no limit is found."""
    ctx = each.ctx

    def term(k: Any) -> Any:
        if not ctx.isfinite(value := each.value([*point, float(k)])):
            raise ctx.NoConvergence
        return value

    if abs(lower) < inf > abs(upper):
        with suppress(ctx.NoConvergence):
            terms = [term(k) for k in range(int(lower), int(upper) + 1)]
            total = ctx.fsum(terms) if is_sum else ctx.fprod(terms)
            return total, ctx.fsum(terms, absolute=True) if is_sum else abs(total)
        return None
    for method in ("richardson+shanks", "levin"):
        with suppress(ctx.NoConvergence, ArithmeticError, ValueError), ctx.workdps(15):
            limit = ctx.nsum if is_sum else ctx.nprod
            total = limit(term, [lower, upper], method=method, strict=True, maxterms=60)
            return total, max(abs(total), 1e-3)  # its tolerance is absolute
    return None


def _outermost(node: Basic) -> Iterator[Any]:
    if isinstance(node, Sum | Product):
        yield node
    else:
        yield from (found for part in node.args for found in _outermost(part))


def _inside(node: Any, domain: Domain) -> Domain:
    """The domain, with the range of the outermost index."""
    _, index, lower, upper = outer_range(node)
    sides = (">=", lower), ("<=", upper)
    span = [Condition(index, relation, end) for relation, end in sides if not end.is_infinite]
    return domain.without(index.name) | Domain.of([index], ["whole"]) | Domain.of(conditions=span)


def _closed(node: Any, domain: Domain) -> Any:
    term, index, lower, upper = outer_range(node)
    inside = _inside(node, domain)
    count, is_sum = upper - lower + 1, isinstance(node, Sum)
    form = None
    is_long = count.is_Integer and count > (4 if term.has(polygamma) else _MOST_WRITTEN_OUT)
    if is_sum and (is_long or (term.has(polygamma) and not count.is_Integer)):  # SymPy would write it out
        form = _by_antidifference(term, index, lower, upper, inside)
    if form is None and count.is_Integer and count <= _MOST_WRITTEN_OUT:
        terms = (closed(term.subs(index, lower + k), domain) for k in range(count))
        return (Add if is_sum else sp.Mul)(*terms)
    if form is None:
        form = _by_sympy(node.func(term := closed(term, inside), (index, lower, upper)), domain)
    if form is None and is_sum:
        form = _by_antidifference(term, index, lower, upper, inside)
    if form is None:
        raise ValueError(
            f"{plain(node)} has no closed form on the whole domain; narrow that to where it converges, "
            f"or set its number of terms, to {_MOST_WRITTEN_OUT} at most"
        )
    if count.is_infinite or decide(Condition(count, ">=", S.Zero), domain):
        return form
    empty = S(int(not is_sum))  # a closed form continues to a reversed range, which is empty
    return Choice(count, empty, empty, form)


def _by_sympy(node: Any, domain: Domain) -> Expr | None:
    """SymPy's closed form, in the cases that the domain leaves."""
    own = {
        x: Dummy(
            x.name,
            real=True,
            positive=signs(x, domain) == {1} or None,
            integer=x.name in domain.whole or None,
        )
        for x in node.free_symbols
    }
    if (form := attempt(type(node).doit, node.xreplace(own))) is None:
        return None

    def decided(test: Any) -> Any:
        if test.rel_op in ("<", "<=") and isinstance(test.lhs, sp.Abs):  # `decide` sees through no modulus
            return sp.And(*(decided(test.func(side * test.lhs.args[0], test.rhs)) for side in (1, -1)))
        return test if (verdict := decide(Condition.of(test), domain)) is None else S(verdict)

    form = form.xreplace({dummy: x for x, dummy in own.items()}).replace(lambda e: e.is_Relational, decided)
    return None if form.has(Sum, Product, S.Infinity, S.NegativeInfinity) else with_choices(form)


def _by_antidifference(term: Any, index: Symbol, lower: Expr, upper: Expr, inside: Domain) -> Expr | None:
    """The engine's closed form."""

    def sign(value: Expr) -> int | None:
        return next(iter(found)) if len(found := signs(value, inside)) == 1 else None

    if lower.is_infinite or upper.is_infinite:
        return None
    antidifference = Antidifference(index, sign)
    try:
        form = antidifference(term)
    except NotClosed:
        return None
    form = form.collect(form.atoms(polygamma))
    return form.xreplace({index: upper + 1}) - form.xreplace({index: lower})
