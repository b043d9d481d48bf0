"""What must be whole for an expression to have a value: the limits of its sums, and the n of (-1)^n."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from sympy import Dummy, Pow, Product, S, Sum, Symbol

from ...notation import Condition, Domain, plain
from ...notation.families import flattened
from ...notation.nodes import in_plain_symbols
from .errors import ExpansionError


def whole_parts(expression: Any, variable: Symbol, domain: Domain) -> tuple[set[str], set[Condition]]:
    """The names of the symbols that are taken as whole, and a condition for each other limit, such as n/4."""
    names = {*domain.whole, *[variable.name] * bool(variable.is_integer)}
    limits, indices = [], set()
    for node in _nodes(expression):
        if isinstance(node, Pow) and node.base.is_Number and node.base < 0 and node.exp.has(variable):
            names.add(variable.name)
        elif isinstance(node, Sum | Product):
            indices |= {index for index, *_ in node.limits}
            limits += [(node, lower, upper) for _, lower, upper in node.limits]
    free = expression.free_symbols if limits else set()
    for end in (flattened(end) for _, *ends in limits for end in _ends(*ends)):
        names |= {s.name for s in end.free_symbols - (indices - free) if (end - s).is_Integer}
        if end.free_symbols == {variable} and end.is_polynomial() and end.subs(variable, 0).is_Integer:
            names.add(variable.name)
    conditions = set()
    for node, lower, upper in limits:
        count = upper - lower + 1
        for value in _ends(lower, upper) if count.has(variable) or count.is_infinite else [count]:
            own = flattened(value).free_symbols & (indices - free)
            if not _is_whole(flattened(value), names | set(map(str, own))):
                if own or value.is_number:
                    raise ExpansionError(node, f"{plain(value)}, in its limits, is not known to be whole")
                conditions.add(Condition.whole(in_plain_symbols(flattened(value))))
    return names, conditions


def _ends(lower: Any, upper: Any) -> list[Any]:
    """An index that starts at a fraction, or takes a fixed number of steps, need not be whole itself."""
    if (upper - lower).is_Integer:
        return []
    start = lower if lower.is_number and lower.is_finite else S.Zero
    return [end - start % 1 for end in (lower, upper) if not end.is_infinite]


def _is_whole(value: Any, names: set[str]) -> bool:
    """A polynomial, such as k(k + 1)/2, is always whole if it is whole on a grid as wide as its degree."""
    whole = {s: Dummy(integer=True, positive=True) for s in value.free_symbols if s.name in names}
    value, symbols = value.xreplace(whole), list(whole.values())
    if value.is_integer or not symbols or not value.is_polynomial(*symbols):
        return bool(value.is_integer)
    polynomial = value.as_poly(*symbols)
    grid = product(*(range(max(degree, 0) + 1) for degree in polynomial.degree_list()))
    return all(polynomial(*point).is_integer for point in grid)


def _nodes(expression: Any) -> Iterator[Any]:
    """Each once: `atoms` would walk shared subtrees again and again."""
    seen, waiting = set(), [expression]
    while waiting:
        if (node := waiting.pop()) not in seen:
            seen.add(node)
            waiting += node.args
            yield node
