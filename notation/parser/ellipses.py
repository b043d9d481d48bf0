r"""Sums and products with dots in the middle, such as ``1 + 1/2 + \cdots + 1/n``."""

from collections.abc import Iterator
from typing import Any

from sympy import Add, Expr, Indexed, Mul, Product, Symbol, expand

from ..families import flattened

_STARTS = range(-2, 13)
_UNCLEAR = r"the terms around these dots do not show one rule: write \sum or \prod"


def completed(kind: Any, before: list[Expr], after: list[Expr]) -> Expr:
    """The `Sum` or `Product` of the terms before the dots, those that they stand for, and those after."""
    if not (before and after):
        raise ValueError("dots need a term on each side, unless they close a series")
    taken = {symbol.name for term in (*before, *after) for symbol in term.free_symbols}  # pyright: ignore
    index = Symbol(next(name for name in ("k", "j", "l", "k_", "j_") if name not in taken))
    for find in (_by_last_term, _by_equal_steps):
        for first, last in ((before, after), (after[::-1], before[::-1])):
            found = sorted(find(first, last[0], index), key=lambda rule: -rule[0])
            if len(found) > 1 and found[0][0] == found[1][0]:
                raise ValueError(_UNCLEAR)
            if found:
                count, term, low, high = found[0]
                middle = kind(term, (index, low, high))
                return (Mul if kind is Product else Add)(*first[:-count], middle, *last[1:])
    raise ValueError(_UNCLEAR)


def _by_last_term(first: list[Any], last: Any, index: Symbol) -> Iterator[tuple[int, Expr, Any, Any]]:
    """Each way in which the first terms are the last one, at successive values of one of its symbols."""
    members = {s: s.name.partition("_") for s in last.free_symbols if len(s.name.partition("_")[2]) == 1}
    last = last.xreplace({s: Indexed(stem, Symbol(label)) for s, (stem, _, label) in members.items()})
    for symbol in sorted(last.atoms(Symbol) & last.free_symbols, key=str):
        for end in _STARTS:
            count = 0
            while count < len(first) and _equal(flattened(last.subs(symbol, end - count)), first[-1 - count]):
                count += 1
            if count >= min(2, len(first)):
                yield count, last.subs(symbol, index), end - count + 1, symbol


def _by_equal_steps(first: list[Any], last: Any, index: Symbol) -> Iterator[tuple[int, Expr, Any, Any]]:
    """The terms, or their reciprocals, as an arithmetic progression."""
    for power in (1, -1) if len(first) > 1 and 0 not in (*first, last) else ():
        values = [term**power for term in first]
        step = expand(values[-1] - values[-2])
        if not step.is_Rational or step == 0:
            continue
        count = 2
        while count < len(values) and _equal(values[-count] - values[-count - 1], step):
            count += 1
        steps: Any = expand((last**power - values[-count]) / step)
        is_whole = all(term.as_coeff_Mul()[0].is_Integer for term in Add.make_args(steps))
        if is_whole and steps.is_polynomial() and not (steps.is_number and steps < count):
            yield count, (values[-count] + step * index) ** power, 0, steps


def _equal(a: Any, b: Any) -> bool:
    return a == b or (a.free_symbols == b.free_symbols and a.is_polynomial() and expand(a - b) == 0)
