"""Indexed families, such as the p_i under a sum, and the sums that run over them."""

from collections.abc import Mapping, Sequence
from typing import Any

from sympy import Add, Basic, Indexed, Mul, Product, Sum, Symbol

from .nodes import outer_range


def member_name(stem: str, label: str) -> str:
    """The name of one member: ``p2``, ``p_i`` or ``p_{i+1}``."""
    label = f"{{{label.replace(' ', '')}}}" if " " in label else label
    return stem + label if label.isdigit() else f"{stem}_{label}"


def flattened(expression: Any) -> Any:
    """`expression` with each member as a plain symbol of that name, as a domain holds it."""
    members = {
        member: Symbol(member_name(str(member.base), "".join(map(str, member.indices))))
        for member in expression.atoms(Indexed)
    }
    return expression.xreplace(members)


def unshifted(expression: Any) -> Any:
    """`expression` with p_i for p_{i+1}."""
    return expression.replace(Indexed, lambda base, *places: base[tuple(_index(place) for place in places)])


def _index(place: Any) -> Any:
    return place.as_coeff_Add()[1] if place.is_Add else place


def family_axes(expression: Basic) -> dict[str, tuple[tuple[Any, Any], ...]]:
    """The first and last value of each index of each family, as its widest sums give them."""
    found: dict[str, list[Any]] = {}

    def visit(node: Any, firsts: dict[Any, Any], lasts: dict[Any, Any]) -> None:
        # An inner limit may be an outer index.
        for index, first, last in reversed(node.limits) if isinstance(node, Sum | Product) else ():
            firsts, lasts = firsts | {index: first.xreplace(firsts)}, lasts | {index: last.xreplace(lasts)}
        if isinstance(node, Indexed) and firsts.keys() >= set(map(_index, places := node.indices)):
            axes = tuple((place.xreplace(firsts), place.xreplace(lasts)) for place in places)
            found.setdefault(str(node.base), []).append(axes)
        for argument in node.args:
            visit(argument, firsts, lasts)

    if expression.has(Indexed):
        visit(expression, {}, {})
    return {
        name: tuple(map(_widest, zip(*sorted(axes, key=str), strict=False))) for name, axes in found.items()
    }


def _widest(ranges: Sequence[tuple[Any, Any]]) -> tuple[Any, Any]:
    first, last = ranges[0]
    for low, high in ranges:
        first, last = low if (low - first).is_negative else first, high if (high - last).is_positive else last
    return first, last


def family_ranges(expression: Basic) -> dict[str, tuple[Any, Any]]:
    """The first and last index of each family that has one index."""
    return {name: axes[0] for name, axes in family_axes(expression).items() if len(axes) == 1}


def written_out(
    expression: Any,
    families: Mapping[str, Sequence[Any]] | None = None,
    first: Mapping[str, int] | None = None,
) -> Any:
    """`expression` with its reversed sums and products empty, and those over `families` term by term.

    Args:
        expression: Any expression.
        families: The members of each family, in order.
        first: The index of the first member of each.
    """
    families, first = families or {}, first or {}

    def rewrite(node: Any) -> Any:
        if node.is_Indexed and (name := str(node.base)) in families and node.indices[0].is_Integer:
            if not 0 <= (place := int(node.indices[0]) - first[name]) < len(families[name]):
                raise ValueError(
                    f"{name} has {len(families[name])} members, and the sum reaches {flattened(node)}"
                )
            return families[name][place]
        if not node.has(Sum, Product, Indexed):
            return node
        if isinstance(node, Sum | Product):
            term, index, lower, upper = outer_range(node)
            count: Any = upper - lower + 1
            runs_over_family = any(str(member.base) in families for member in term.atoms(Indexed))
            if count.is_nonpositive or (count.is_Integer and runs_over_family):
                terms = (
                    rewrite(term.subs(index, lower + k)) for k in range(count if count.is_positive else 0)
                )
                return (Add if isinstance(node, Sum) else Mul)(*terms)
        arguments = tuple(map(rewrite, node.args))
        return node if arguments == node.args else node.func(*arguments)

    return rewrite(expression)
