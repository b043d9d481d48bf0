"""The rule that removes a symbol by the sign of a derivative."""

from typing import Any

import sympy as sp
from sympy import S

from ...notation import plain
from .forms import SPECIAL, is_smooth, normal, replaced
from .realness import is_real
from .regions import Bound, Region, ordered
from .search import Search, terms_of


def by_derivative(search: Search, node: Any, strict: bool, region: Region) -> str | None:
    """A function that is monotone or concave in x is least at a bound of x, or at a zero of its slope."""
    if (
        len(node.free_symbols) < 2
        or node.has(sp.Sum, sp.Product)
        or not search.derivatives
        or not is_smooth(node)
    ):
        return None
    with search.differentiating():
        slopes = {x: normal(node.diff(x)) for x in ordered(node.free_symbols)}
        for x in sorted(slopes, key=lambda x: (slopes[x].has(*SPECIAL), sp.count_ops(slopes[x]))):
            if not slopes[x].has(sp.Derivative, sp.Subs):
                slope = sp.Add(*terms_of(slopes[x]))
                for rule in (_monotone, _concave, _at_minimum):
                    if account := rule(search, node, slope, x, strict, region):
                        return account
    return None


def _segments(region: Region, x: Any, ends: dict[int, Bound], is_open: bool) -> Region:
    """The segments in x from points of the region to these ends."""
    limits = [(s, limit) for s in (1, -1) for limit in ([ends[s]] if s in ends else region.limits(x, s))]
    return region.without(x).where(
        *((s * (x - limit.value), is_open or (s not in ends and limit.strict)) for s, limit in limits)
    )


def _is_differentiable(
    search: Search, node: Any, slope: Any, x: Any, ends: dict[int, Bound], region: Region
) -> bool:
    """Whether `node` is continuous on those segments, and has a derivative inside them."""
    inside = _segments(region, x, ends, True)
    bases = (p.base for p in node.atoms(sp.Pow) if p.has(x) and not p.exp.is_Integer)
    return (
        is_real(search, node, _segments(region, x, ends, False))
        and is_real(search, slope, inside)
        and all(search.show(base, True, inside) for base in bases)
        # 0^0 = 1 is no limit of 0^x, nor of every other power
        and all(
            search.show(p.base, True, _segments(region, x, ends, False))
            for p in node.atoms(sp.Pow)
            if p.exp.has(x)
        )
    )


def _monotone(search: Search, node: Any, slope: Any, x: Any, strict: bool, region: Region) -> str | None:
    for side in (1, -1):
        for end in region.limits(x, side):
            inside, value = _segments(region, x, {side: end}, True), replaced(node, {x: end.value})
            for rises in (False, True) if strict and end.strict else (False,):
                claims = (
                    (side * slope, rises, inside),
                    (value, strict and not rises, region.without(x)),
                )
                if (account := search.show_all(*claims)) and _is_differentiable(
                    search, node, slope, x, {side: end}, region
                ):
                    return f"by monotonicity in {x.name}, {account}"
    return None


def _concave(search: Search, node: Any, slope: Any, x: Any, strict: bool, region: Region) -> str | None:
    for low in region.limits(x, 1):
        for high in region.limits(x, -1):
            ends, bend = {1: low, -1: high}, normal(slope.diff(x))
            inside = _segments(region, x, ends, True)
            claims = [
                (replaced(node, {x: end.value}), strict and not end.strict, region.without(x))
                for end in (low, high)
            ]
            account = not bend.has(sp.Derivative, sp.Subs) and search.show_all(
                (-bend, strict, inside), *claims
            )
            if (
                account
                and _is_differentiable(search, node, slope, x, ends, region)
                and is_real(search, bend, inside)
            ):
                return f"by concavity in {x.name}, {account}"
    return None


def _at_minimum(search: Search, node: Any, slope: Any, x: Any, strict: bool, region: Region) -> str | None:
    """Falling up to a root of the slope, and rising after it."""
    for root in (S.Zero, S.One, *ordered(node.free_symbols - {x})):
        if sp.expand(replaced(slope, {x: root})) != 0 and (
            slope.has(*SPECIAL) or sp.cancel(replaced(slope, {x: root})) != 0
        ):
            continue
        at_root = (replaced(node, {x: root}), strict, region.substituted(x, root))
        halves = [region.where((side * (x - root), True)) for side in (1, -1)]
        if any(half.onto(set()).is_empty for half in halves) or not search.show(*at_root):
            continue
        if all(account := _monotone(search, node, slope, x, strict, half) for half in halves):
            return f"on each side of {x.name} = {plain(root)}, {account}"
    return None
