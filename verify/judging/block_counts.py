"""A claim about any number of blocks. Its degree in that number says how many are enough to try."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from math import inf
from typing import Any

import sympy as sp

from ...derive.quantities.parameters import Sizes
from ...notation import BigO, FormulaError, LittleO
from ...notation.parser.sums import COUNT
from ..reading.claim import ParsedClaim
from ..reading.text import sides_of
from ..verdict import Verdict

_LEAST_COUNT, _USUAL, _MOST = 4, 6, 8


def with_blocks(judge: Callable[..., Verdict], sizes: Sizes, count: int) -> Verdict:
    """The verdict for that many blocks."""
    return _noted(judge(**_blocks(sizes, count)), sizes, count)


def with_any_blocks(
    judge: Callable[..., Verdict], read: Callable[..., list[ParsedClaim]], sizes: Sizes
) -> Verdict:
    """The verdict for each number of blocks in turn, until more of them could show nothing new."""
    # A sum over m-tuples of blocks that vanishes for m + 1 counts in a row vanishes for all.
    needed = max(_LEAST_COUNT, _degree_in_count(read, sizes) + 2)
    last = int(max(needed, _USUAL)) if needed <= _MOST else _USUAL
    for count in range(2, last + 1):
        verdict = judge(**_blocks(sizes, count))
        if not verdict.holds:
            return _noted(verdict, sizes, count)
        # The right coefficient of nu^-k is symmetric and of degree k + 1, so k + 1 blocks fix it.
        if count >= needed and count > (verdict.error_order or count) - (count == last):
            return _noted(verdict, sizes, f"2 to {count}")
    return Verdict("undecided", f"it holds for up to {last} blocks, and may fail for more; set {sizes.name}")


def _blocks(sizes: Sizes, count: int) -> dict[str, list[str]]:
    return {sizes.name: [f"{sizes.total.name}{k}" for k in range(1, count + 1)]}


def _noted(verdict: Verdict, sizes: Sizes, tried: int | str) -> Verdict:
    D = sizes.total.name
    return replace(verdict, notes=(*verdict.notes, f"{D}1, {D}2, ... are the sizes of {tried} blocks"))


def _degree_in_count(read: Callable[..., list[ParsedClaim]], sizes: Sizes) -> float:
    """The most blocks that one term of the claim joins. It is infinite unless the sums form a polynomial."""

    def counts(values: Mapping[str, Any]) -> dict[str, Any]:
        powers = {name: int(name[1:]) for name in values if re.fullmatch(r"e\d+", name)}
        return {"K": COUNT} | {n: sp.Dummy() * COUNT**k for n, k in (powers | {sizes.total.name: 1}).items()}

    try:
        claims = read(counts, **_blocks(sizes, _MOST))
    except FormulaError:
        return inf
    return max(_degree(side) for claim in claims for side in sides_of(claim.relations))


def _degree(node: Any) -> float:
    if node.is_Symbol:  # an index, as a number, is the count of the blocks up to it
        return node == COUNT or node.name.isdigit()
    if isinstance(node, sp.Indexed | BigO | LittleO):
        return 0
    if isinstance(node, sp.Sum) and (ends := max(map(_degree, node.limits[-1][1:]))):
        term = sp.Sum(node.function, *node.limits[:-1]) if node.limits[1:] else node.function
        return (_degree(term.xreplace({node.limits[-1][0]: COUNT})) + 1) * ends
    degrees = [_degree(part) for part in node.args]
    if node.is_Add or node.is_Mul or isinstance(node, sp.Sum):
        return sum(degrees) if node.is_Mul else max(degrees)
    if node.is_Pow and node.exp.is_Integer and node.exp > 0:
        return int(node.exp) * degrees[0]
    return inf if any(degrees) else 0
