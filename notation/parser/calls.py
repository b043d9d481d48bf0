"""Functions at their arguments, with their powers and derivatives; and limits and remainders."""

from collections.abc import Callable
from typing import Any

import sympy
from lark import Token
from sympy import Expr, Symbol

from ..derivatives import derivative_at, substituted
from ..formal import BigO, LittleO
from ..guards import power
from ..vocabulary import CALLS
from . import runs, sums
from .runs import Node
from .scope import TreeBuilder

_SIDES = {1: "+", -1: "-", 0: "+-"}


def from_bracket(builder: TreeBuilder, name: Token, _: Token, exponent: Node | None, bracket: Any) -> Expr:
    """A function with its bracket."""
    if bracket is None:
        raise ValueError(runs.missing_argument(name))
    function = CALLS[name].build if name in CALLS and not builder.reader.defines(name) else None
    if function in (sympy.Sum, sympy.Product, sympy.Integral) and exponent is None:
        return sums.from_call(builder, function, bracket)
    if bracket.data == "generator":
        return builder.build(bracket)
    nodes = bracket.children[1:-1:2]
    if function in (BigO, LittleO):
        return _remainder(builder, function, nodes)
    if function in (sympy.Limit, sympy.Subs):
        return _at_point(builder, name, function, nodes)
    if name == "Log" and bracket.children[0] == "[" and len(nodes) == 2:
        builder.reader.note("Log[b, x] is the logarithm to the base b")
        nodes = nodes[::-1]
    # SymPy's LaTeX wraps the arguments twice.
    if bracket.children[0] == "{" and len(nodes) == 1 and nodes[0].data == "group":
        nodes = nodes[0].children[1:-1:2]
    return applied(builder, name, exponent, [builder.build(node) for node in nodes])


def _at_point(builder: TreeBuilder, name: Token, kind: Any, nodes: list[Any]) -> Expr:
    """``Limit(f, x, a, side)`` or ``Subs(f, x, a)``. As in SymPy, a limit is from above by default."""
    if not 3 <= len(nodes) <= 3 + (kind is sympy.Limit) or nodes[1].data != "name":
        raise ValueError(f"write {name}(expression, symbol, point)")
    symbol = Symbol(nodes[1].children[0].value)
    body, point = builder.binding(**{symbol.name: symbol}).build(nodes[0]), builder.build(nodes[2])
    if kind is sympy.Subs:
        return substituted(body, symbol, point)
    if (side := builder.build(nodes[3]) if nodes[3:] else 1) not in _SIDES or point.has(symbol):
        raise ValueError(f"a limit is at a point free of {symbol}, from the side 1, -1 or 0 for both")
    return sympy.Limit(body, symbol, point, _SIDES[side])


def _remainder(builder: TreeBuilder, kind: Callable[..., Any], nodes: list[Any]) -> Expr:
    last = nodes[0].children
    if nodes[0].data == "product" and last[-2].type == "OVER" and last[-1].data == "number":
        raise builder.refusal("a fraction in an exponent needs brackets, as in nu^(-3/2)", nodes[0])
    if len(nodes) > 2 or (len(nodes) == 2 and "oo" not in runs.leaves(nodes[1])):
        raise builder.refusal("a remainder is taken as the variable tends to infinity", nodes[1])
    # The position keeps two remainders of one size from cancelling.
    return kind(builder.build(nodes[0]), runs.leaves(nodes[0])[0].start_pos)


def applied(builder: TreeBuilder, name: Any, exponent: Any, arguments: list[Expr]) -> Expr:
    """The function at its arguments. An exponent on its name is a power, or in brackets a derivative."""
    if exponent is not None:
        tokens = [token for token in runs.leaves(exponent) if token not in ("{", "}")]
        if name == "psi" and tokens[0] == "(" and len(arguments) == 1:
            return applied(builder, name, None, [builder.build(exponent), *arguments])
        if tokens[0] == "(" and tokens[-1] == ")" and exponent.children[0] == "{":
            return _derivative(builder, name, builder.build(exponent), arguments)
        if tokens[0] in ("(", "-"):
            raise builder.refusal(f"this exponent on {name} is ambiguous: write {name}(x)^k", exponent)
        return power(applied(builder, name, None, arguments), builder.build(exponent))
    least, most, function = builder.reader.function(name.value)
    if not least <= len(arguments) <= most:
        wanted = f"{least} argument{'s' * (least > 1)}" if least == most else f"{least} to {most} arguments"
        raise builder.refusal(f"{name} takes {wanted}, not {len(arguments)}", name)
    if name == "bernoulli" and len(arguments) == 1:
        builder.reader.note("B_n is the Bernoulli number, with B_1 = -1/2")
    return function(*arguments)


def _derivative(builder: TreeBuilder, name: Any, times: Expr, arguments: list[Expr]) -> Expr:
    """``f^{(k)}(x)``. A prime concerns the first argument of zeta, and the last of any other function."""
    if builder.reader.defines(name) and len(arguments) > 1:
        raise builder.refusal(f"{name} has several arguments: write diff({name}(...), x)", name)
    at = 0 if name == "zeta" else len(arguments) - 1
    if len(arguments) > 1:
        builder.reader.note(f"the derivative of {name} is in its {'last' if at else 'first'} argument")
    before, after = arguments[:at], arguments[at + 1 :]
    return derivative_at(lambda t: applied(builder, name, None, [*before, t, *after]), times, arguments[at])
