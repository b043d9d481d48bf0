r"""Sums, products and integrals: ``Sum(f, (d, 1, D))``, ``sum(f for d in range(D))`` and ``\sum_{i<j} f``."""

import operator
import re
from collections.abc import Collection
from itertools import product
from math import prod
from typing import Any

from lark import Token
from sympy import (
    Dummy,
    Expr,
    Indexed,
    Integer,
    Integral,
    Mul,
    Number,
    NumberSymbol,
    Product,
    S,
    Sum,
    Symbol,
    ceiling,
    floor,
)

from ..errors import NoRangeError
from ..families import member_name
from ..guards import MOST_DEGREE, total
from ..lexer.tokens import like
from . import runs
from .runs import Node
from .scope import TreeBuilder

COUNT = Symbol("count:")
"""As the end of all indices, it gives only the size of a sum: one term, times a power of this symbol."""

_MOST_TERMS = 10_000
_SHIFTED = re.compile(r"_\{(\w+)([-+].*)\}$")
_TESTS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "!=": operator.ne}


def indexed(name: str, builder: TreeBuilder) -> str:
    """`name` with the values of its indices: ``D_i`` is ``D2`` at i = 2. A tensor's indices are sorted."""
    (stem, _, label), bound, reader = name.partition("_"), builder.bound, builder.reader
    if (place := _shifted(name, builder)) is not None:
        return stem + str(place) if place.is_Integer else name
    values = [str(bound.get(part, part)) for part in _subscripts(name, bound)]
    if not values or not all(value.isdigit() for value in values):
        return name
    plain, ordered = stem + "".join(values), stem + "".join(sorted(values))
    is_tensor = reader.indices is not None or (reader.declares(ordered) and not reader.declares(plain))
    if "," in label and not is_tensor and any(len(value) > 1 for value in values):
        return f"{stem}_{'_'.join(values)}"
    return ordered if "," in label and is_tensor else plain


def member(name: str, builder: TreeBuilder) -> Any:
    """The member of a family that `name` is, if its subscript holds the index of a sum around it."""
    reader, stem, parts = builder.reader, name.partition("_")[0], _subscripts(name, builder.bound)
    places: list[Any] = [
        Integer(part) if part.isdigit() else builder.bound.get(part, Symbol(part)) for part in parts
    ]
    if (place := _shifted(name, builder)) is not None:
        places, name = [place], member_name(stem, parts[0])
    is_word = any(part not in builder.bound and not part.isdigit() for part in parts) and len(parts) > 2
    if is_word or not any(place.has(*reader.open_indices) for place in places):
        return None
    is_known = reader.symbols is None or reader.declares(stem) or reader.declares(name)
    return Indexed(stem, *places) if is_known else None


def _shifted(name: str, builder: TreeBuilder) -> Any:
    """The value of a subscript such as that of ``p_{i+1}``, or None for any other."""
    if not (match := _SHIFTED.search(name)):
        return None
    if match[1] not in builder.bound or not match[2][1:].isdigit():
        raise ValueError("a subscript may only add a whole number to the index of a sum around it")
    if (place := builder.bound[match[1]] + int(match[2])).is_negative:
        raise ValueError(f"the sum takes this subscript to {place}; start it later")
    return place


def _subscripts(name: str, indices: Collection[str]) -> list[str]:
    label = match[1] if (match := _SHIFTED.search(name)) else name.partition("_")[2]
    return label.split(",") if "," in label or label in indices else list(label)


def from_call(builder: TreeBuilder, kind: Any, bracket: Any) -> Expr:
    """A sum, product or integral in SymPy's or Python's notation."""
    if bracket.data == "generator":
        _, body, _, index, _, _, ends, _ = bracket.children
        limits = [builder.build(node) for node in ends.children[1:-1:2]]
        if len(limits) > 2 or kind is Integral:
            raise builder.refusal("write sum(... for k in range(start, stop)), with no step", ends)
        return _over(
            builder, kind, body, [(index, S.Zero if len(limits) == 1 else limits[0], limits[-1] - 1)]
        )
    body, *ranges = bracket.children[1:-1:2]
    triples = [node.children[1:-1:2] if node.data == "group" else [] for node in ranges]
    if not triples or any(len(triple) != 3 or triple[0].data != "name" for triple in triples):
        raise builder.refusal(f"write {kind.__name__}(term, (index, first, last))", bracket)
    return _over(builder, kind, body, [(index.children[0], low, high) for index, low, high in triples])


def from_sign(
    builder: TreeBuilder, sign: Token, _: Token, below: Any, __: Token, above: Any, body: Any
) -> Expr:
    """A sum or product written with its sign."""
    kind = Sum if sign in ("∑", "Σ", r"\sum") else Product
    parts: list[Any] = below.children[1:-1] if len(below.children) > 1 else [Node("name", below.children)]
    if len(parts) == 3 and parts[1] == "=" and parts[0].data == "name" and above is not None:
        index = parts[0].children[0]
        _check_extent(builder, kind, index, body)
        return _over(builder, kind, body, [(index, parts[2], above)])
    if (
        above is None
        and isinstance(builder.reader.indices, Symbol)
        and builder.reader.indices != COUNT
        and len(parts) == 1
        and parts[0].data == "name"
    ):
        return _over(builder, kind, body, [(parts[0].children[0], S.One, builder.reader.indices)])
    if builder.reader.indices is None and (ranges := _ranges(builder, parts, above)):
        _check_extent(builder, kind, ranges[-1][0], body)
        return _over(builder, kind, body, ranges)
    if any(mark not in _TESTS and mark != "," for mark in parts[1::2]):
        raise builder.refusal(r"write the range as in \sum_{d=1}^{D} or \sum_{i<j}", sign, below)
    return _over_tuples(builder, kind, parts, above, body)


def _ranges(builder: TreeBuilder, parts: list[Any], above: Any) -> list[tuple[Token, Any, Any]]:
    """The indices with their ends, innermost first, in ``k >= 1``, ``0 <= i < j < m`` or ``i, j = 1``."""
    nodes, signs = parts[::2], parts[1::2]
    is_new = [node.data == "name" and not _is_given(builder, node.children[0]) for node in nodes]
    names = [node.children[0] for node in nodes]
    if above is not None:
        is_list = signs[-1:] == ["="] and set(signs[:-1]) == {","} and all(is_new[:-1])
        return [(name, nodes[-1], above) for name in names[-2::-1]] if is_list else []
    if signs in ([">"], [">="]) and nodes[0].data == "name" and nodes[1].data == "number":
        return [(names[0], _whole_end(builder, nodes[1], signs[0], 1), S.Infinity)]
    # In i < j < k all three may be new.
    if len(signs) < 2 or not {*signs} <= {"<", "<="} or not all(is_new[1:-1]) or all(is_new):
        return []
    low, high = _whole_end(builder, nodes[0], signs[0], 1), _whole_end(builder, nodes[-1], signs[-1], -1)
    tops = [
        Node(
            "sum",
            [node, like(sign, "SIGN", "-"), Node("number", [like(sign, "NUMBER", str(int(sign == "<")))])],
        )
        for node, sign in zip(nodes[2:-1], signs[1:-1], strict=True)
    ]
    return [(name, low, top) for name, top in zip(names[1:-1], [*tops, high], strict=True)]


def _is_given(builder: TreeBuilder, name: Token) -> bool:
    return name in builder.bound or builder.reader.declares(name)


def _whole_end(builder: TreeBuilder, node: Node, sign: Token, inwards: int) -> Expr:
    """The first (`inwards` 1) or last (-1) whole number that meets a bound."""
    end = builder.build(node)
    is_strict = "=" not in sign
    is_whole = end.is_polynomial() and all(number.is_Integer for number in end.atoms(Number))
    # A declared symbol may be real, and x seldom is whole. Rounding a whole number does no harm.
    is_real = any(str(s) in ("x", "y", "z", "t") or builder.reader.declares(str(s)) for s in end.free_symbols)
    if not is_whole or is_real or end.atoms(NumberSymbol):
        end = floor(end) if (inwards > 0) == is_strict else ceiling(end)
    return end + inwards * is_strict


def _check_extent(builder: TreeBuilder, kind: Any, index: Token, body: Any) -> None:
    """Refuse a term whose last factor may or may not stand under the sign."""
    operands = body.children[::2] if body.data == "product" else [body]
    signs = body.children[1::2] if body.data == "product" else []
    last = runs.factors(operands[-1])[-1]
    if last is body:
        return
    reopened = last.data == "operator" and runs.leaves(last.children[2])[1:2] == [index]
    mentioned = any(token == index or index in _subscripts(token, [index]) for token in runs.leaves(last))
    # Under a sum, a second sum over the same index is a constant factor, so both readings agree.
    is_factor = kind is Sum and not any(sign.type == "OVER" for sign in signs)
    if (reopened and not is_factor) or (kind is Product and not mentioned):
        raise builder.refusal(
            f"it is unclear whether this is inside the term over {index}: add brackets", last
        )


def _over(builder: TreeBuilder, kind: Any, body: Node, ranges: list[tuple[Token, Any, Any]]) -> Any:
    if not ranges:
        return builder.build(body)
    *inner, (index, *ends) = ranges
    low, high = (end if isinstance(end, Expr) else builder.build(end) for end in ends)
    name = index.value
    count: Any = high - low + 1
    if kind is not Integral and count.is_number and count.is_finite:
        if not count.is_Integer:
            raise builder.refusal(f"{name} cannot run from {low} to {high} in steps of 1", index)
        if count <= 0:
            return S.Zero if kind is Sum else S.One
        if count > (most := _MOST_TERMS if kind is Sum else MOST_DEGREE):
            raise builder.refusal(f"{count} terms are too many to evaluate; the limit is {most:,}", index)
        if any(name in _subscripts(token, [name]) for token in runs.leaves(body)):
            terms = [_over(builder.binding(**{name: low + k}), kind, body, inner) for k in range(count)]
            return total(terms) if kind is Sum else Mul(*terms)
    symbol = Symbol(name)
    # A function's argument may mention a symbol of this name, which the sum must not capture.
    while any(value.has(symbol) for value in (low, high, *builder.bound.values())):
        symbol = Symbol(f"{symbol.name}_")
    around = builder.reader.open_indices
    builder.reader.open_indices = around if kind is Integral else [*around, symbol]
    node = kind(_over(builder.binding(**{name: symbol}), kind, body, inner), (symbol, low, high))
    builder.reader.open_indices = around
    if _terms(node) > _MOST_TERMS:
        raise builder.refusal(
            f"these nested terms are too many to evaluate; the limit is {_MOST_TERMS:,}", index
        )
    return node


def _terms(node: Any) -> int:
    """How many times the innermost term of nested sums with numeric limits is evaluated."""
    ranges = node.limits if isinstance(node, Sum | Product) else ()
    own = prod(abs(int(high - low)) + 1 for _, low, high in ranges if (high - low).is_Integer)
    return own * max(map(_terms, node.args), default=1)


def _over_tuples(builder: TreeBuilder, kind: Any, parts: list[Any], above: Node | None, body: Node) -> Expr:
    """The sum over all values of the new indices in `parts` that meet its conditions."""
    operands, marks = parts[::2], parts[1::2]
    names = [node.children[0].value for node in operands if node.data == "name"]
    new = [name for name in dict.fromkeys(names) if name not in builder.bound]
    new = [name for name in new if not builder.reader.declares(name)]
    top: Any = builder.reader.indices if above is None else builder.build(above)
    if top is None:
        first = runs.leaves(operands[0])[0]
        problem = r"nothing says how far this index runs: give both ends, as in \sum_{k=1}^{3}"
        raise NoRangeError(problem, builder.text, first.start_pos or 0, first.end_pos)
    if top == COUNT and new:  # each index is a symbol that reads as a subscript
        places = {name: Symbol(str(len(builder.bound) + k)) for k, name in enumerate(new, 1)}
        outline = COUNT ** len(new) * (builder.binding(**places).build(body) + Dummy())
        return outline if kind is Sum else 2**outline
    if not new or not S(top).is_Integer or top ** len(new) > _MOST_TERMS:
        raise builder.refusal(f"this needs a new index, and at most {_MOST_TERMS:,} terms", *operands)
    terms = []
    for values in product(range(1, top + 1), repeat=len(new)):
        inside = builder.binding(**{name: Integer(value) for name, value in zip(new, values, strict=True)})
        if _meets([inside.build(node) for node in operands], marks):
            terms.append(inside.build(body))
    return total(terms) if kind is Sum else Mul(*terms)


def _meets(values: list[Expr], marks: list[Token]) -> bool:
    """By custom ``i != j != k`` makes all three distinct, and ``k != i, j`` excludes both."""
    if not all(value.is_Integer for value in values):
        raise ValueError("the conditions under a sum may compare only its indices and whole numbers")
    if marks and all(mark == "!=" for mark in marks):
        return len(set(values)) == len(values)
    left, test = values[0], None
    for before, mark, value in zip(values, marks, values[1:], strict=False):
        if mark != ",":
            left, test = before, _TESTS[mark]
        if test is not None and not test(left, value):
            return False
    return True
