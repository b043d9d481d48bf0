"""Showing that an expression is defined and real throughout a region."""

from collections.abc import Iterator
from typing import Any

import sympy as sp
from sympy import Dummy

from ...notation import FUNCTIONS
from ...notation.nodes import outer_range
from .balls import ball, constant
from .forms import is_integral, replaced, with_whole
from .outcomes import NoBound
from .regions import Region, ordered
from .search import Search

_EVERYWHERE = (
    sp.Add,
    sp.Mul,
    sp.exp,
    sp.sin,
    sp.cos,
    sp.atan,
    sp.erfc,
    sp.Abs,
    sp.sign,
    sp.floor,
    sp.ceiling,
)


def unproved_parts(search: Search, node: Any, region: Region) -> Iterator[Any]:
    """The parts of `node` that are not shown to be real, the innermost first."""
    if isinstance(node, sp.Sum | sp.Product):
        term, index, first, last = with_fresh_index(node)
        ends = (first, last)
        inside = region.with_whole(index).where((index - first, False), (last - index, False))
        if not all(_is_whole(search, end, region) for end in ends) or any(
            True for _ in unproved_parts(search, term, inside)
        ):
            yield node
    elif node.is_number and not node.has(sp.Sum, sp.Product):
        try:
            constant(node)
        except NoBound:
            yield node
    elif not node.is_Symbol:
        for argument in node.args if isinstance(node, sp.Expr) else ():
            yield from unproved_parts(search, argument, region)
        if not _is_real(search, node, region):
            yield node


def _is_whole(search: Search, node: Any, region: Region) -> bool:
    """Whether it is whole, as a polynomial in whole symbols and powers such as 2^n."""
    powers = {
        part: Dummy()
        for part in node.atoms(sp.Pow)
        if part.base.is_Integer
        and is_integral(part.exp, region.whole)
        and search.show(part.exp, False, region)
    }
    return is_integral(replaced(node, powers), region.whole | set(powers.values()))


def is_real(search: Search, node: Any, region: Region) -> bool:
    """Whether every part of `node` is shown to be real."""
    return next(unproved_parts(search, node, region), None) is None


def with_fresh_index(node: Any) -> tuple[Any, Any, Any, Any]:
    """The term of a sum or product, a new symbol for its outer_sums index, and the ends."""
    term, index, first, last = outer_range(node)
    fresh = Dummy(index.name)
    return replaced(term, {index: fresh}), fresh, first, last


def _is_real(search: Search, node: Any, region: Region) -> bool:
    """Whether the outer_sums operation is real, if its arguments are."""
    if isinstance(node, _EVERYWHERE):
        return True
    if not (node.is_Pow or type(node) in FUNCTIONS):
        return False
    *first, x = node.args

    def above(expression: Any, strict: bool = True) -> bool:
        return bool(search.show(expression, strict, region))

    if node.is_Pow:
        base, is_whole = node.base, is_integral(with_whole(x, region.whole), region.whole)
        if is_whole and (above(x, False) or above(-base)):
            return True
        return above(base) or (above(base, False) and above(x, False))
    if isinstance(node, sp.log | sp.gamma | sp.loggamma):
        return above(x)
    if isinstance(node, sp.polygamma):
        return is_integral(first[0], region.whole) and above(first[0], False) and above(x)
    if node.func is sp.zeta:
        s = node.args[0]
        return (not first or above(x)) and (above(s - 1) or above(1 - s))
    if isinstance(node, sp.asin):
        return above(1 - x, False) and above(1 + x, False)
    box = {}
    for symbol in ordered(node.free_symbols):
        interval = region.interval(symbol)
        if interval is None or not (interval.low.is_finite and interval.high.is_finite):
            return False
        box[symbol] = constant(interval.low).union(constant(interval.high))
    try:
        return ball(node, box).is_finite()
    except NoBound:
        return False
