"""The series of a user's own expression."""

from math import ceil
from operator import methodcaller
from typing import Any

from sympy import Basic, Dummy, Expr, Indexed, Product, S, Sum, Symbol, sympify

from .. import notation
from ..notation import Domain, allows_nesting, canonical, decide
from ..notation.domain import as_domain
from ..notation.families import written_out
from ..notation.nodes import in_plain_symbols, with_exact_decimals
from ..notation.operators import Operator, with_laws
from .engine import Expansion, ExpansionError, expansion_of
from .engine.walk import Walk
from .limits import GAMMA, check_size, rounded_up
from .result import Series, small_of
from .substitution import as_expression

_STEP = S(10) ** -400  # less than any double


@allows_nesting
def expand(
    expression: Expr | str,
    variable: Symbol | str,
    order: float | Expr,
    *,
    at: Any = S.Infinity,
    domain: Domain | str | None = None,
    max_order: int | None = None,
) -> Series:
    """The exact series of `expression` as `variable` tends to infinity, through ``variable**-order``.

    Other symbols stay symbolic. What the result needs of them beyond `domain` is in its `conditions`: that a
    divisor is not zero, that a sum's limit such as n/4 is whole, and that a symbol of which nothing is said
    is positive, where its sign matters. After a symbolic power such as ``x**a``, `order` counts from that
    power; after an exponential `factor`, from the first term.

    Args:
        expression: A formula as text, or in SymPy.
        variable: The symbol that grows, or its name.
        order: The last power kept, which may be a half.
        at: The point that the variable nears: from above, unless `domain` lies below it. If it is finite,
            `order` counts powers of the distance to it.
        domain: What is known of the symbols, such as ``"0 < p < 1, K integer"``.
        max_order: Lifts the limit on `order`.

    Raises:
        ExpansionError: A part of the expression has no such series; the message names it.

    Examples:
        >>> expand("psi(N(1 - p))", "N", 1, domain="0 < p < 1")
        log(N*(1 - p))
        - 1/(2*N*(1 - p))
        + o(N^-1)
    """
    order, excess = rounded_up(order)
    order = GAMMA.check(order, max_order) - excess
    if not isinstance(variable, Symbol | str):
        raise ValueError(f"variable must be a symbol or its name; got {variable!r}")
    known = as_domain(domain)
    if isinstance(expression, str):
        variable = canonical(str(variable).strip())
        expression = notation.Reader(declared=[variable, *known.names, *map(str, known.laws)]).read(
            expression
        )
        expression = read = with_laws(expression, known.laws, Symbol(variable))
        if Symbol(variable) not in read.free_symbols and read.free_symbols:
            names = ", ".join(sorted(map(str, read.free_symbols)))
            raise ValueError(f"the variable {variable!r} is not in the formula, whose symbols are {names}")
    if not isinstance(expression, Basic | int):
        raise ValueError(f"expression must be text or a SymPy expression; got {expression!r}")
    exact = written_out(sympify(expression, strict=True))
    symbol = _symbol_named(exact, variable)
    exact = with_laws(exact, known.laws, symbol)
    rules = Walk
    if exact.has(Operator):
        from .expectations import walk_within  # slow to load

        rules = walk_within(exact, symbol, ceil(order), max_order)
    point = _point(at, exact, symbol)
    others = for_engine(known, exact, symbol, point)

    def expansion(function: Any, large: Symbol) -> Expansion:
        if max_order is None and rules is Walk:  # operators have limits of their own
            symbols = len(function.free_symbols - {large})
            check_size(
                ceil(order), symbols, lambda k: expansion_of(function, large, k, others).ring.most_terms
            )
        return expansion_of(function, large, order, others, rules)

    if point is S.Infinity:
        return expansion(exact, symbol).series("series")
    side = _side(known | Domain.assumed_by([symbol]), symbol, point, others)
    large = Dummy(positive=True)
    moved = exact.subs(symbol, -large if point.is_infinite else point + side / large)
    try:
        return expansion(moved, large).series("series", symbol, point, side)
    except ExpansionError as error:
        cause = error.subexpression.xreplace({large: 1 / small_of(symbol, point, side)})
        raise ExpansionError(cause, error.reason.replace(str(large), symbol.name)) from None


def _point(at: Any, expression: Any, variable: Symbol) -> Expr:
    """`at` as an exact expression in the symbols of `expression`."""
    symbols = {Symbol(s.name): s for s in expression.free_symbols if s.is_Symbol}
    point: Any = (
        notation.Reader(declared=list(map(str, symbols))).read(at)
        if isinstance(at, str)
        else as_expression("at", at)
    )
    point = with_exact_decimals(point).xreplace(symbols)
    if point.has(variable, S.NaN, S.ComplexInfinity):
        raise ValueError(f"at must be a number, oo, -oo, or an expression free of {variable}; got {at}")
    ends = (end for node in expression.atoms(Sum, Product) for _, *ends in node.limits for end in ends)
    if point is not S.Infinity and (variable.is_integer or any(end.has(variable) for end in ends)):
        raise ValueError(f"{variable} takes whole values only, so it cannot tend to {point}; drop at")
    return point


def _side(domain: Domain, variable: Symbol, point: Expr, others: Domain) -> int:
    """1 if the domain lets the variable near `point` from above, and else -1."""
    own = [condition for condition in domain.conditions if variable.name in condition.names]
    for side in (1,) if point.is_infinite else (1, -1):
        beside = -1 / _STEP if point.is_infinite else in_plain_symbols(point) + side * _STEP
        there = methodcaller("xreplace", {Symbol(variable.name): beside})
        if all(decide(condition.rewritten(there), others) is not False for condition in own):
            return side
    raise ValueError(f"{variable} tends to {point}, but the domain says {', '.join(map(str, own))}")


def _symbol_named(expression: Any, variable: Symbol | str) -> Symbol:
    """A symbol of the variable's name with other assumptions is the one meant, not a constant."""
    matches = [s for s in expression.atoms(Symbol) if str(s) == str(variable)]
    if len(matches) > 1:
        raise ValueError(f"the expression has several symbols named {variable}, with different assumptions")
    return matches[0] if matches else Symbol(variable) if isinstance(variable, str) else variable


def for_engine(domain: Domain, expression: Any, variable: Symbol, point: Expr = S.Infinity) -> Domain:
    """The domain of the other symbols, with what the expression itself says of them."""
    for condition in domain.conditions:
        others = Domain.of(conditions=[other for other in domain.conditions if other != condition])
        if decide(condition, others) is False:
            raise ValueError(f"the domain is empty: {condition} cannot hold with the rest of it")
        slope: Any = condition.gap.diff(Symbol(variable.name))
        if point is S.Infinity and slope.is_negative and condition.relation != "!=":
            raise ValueError(f"{variable} tends to infinity, but the domain says {condition}")
    # What is said of p is said of each p_i.
    members = {Symbol(str(p.base)): Symbol(f"{p.base}_i") for p in expression.atoms(Indexed)}
    domain = domain.rewritten(lambda side: side.xreplace(members) if not side.has(Indexed) else side)
    domain |= Domain.assumed_by(s for s in expression.free_symbols if s.is_Symbol and not s.is_Dummy)
    bound = {str(s) for s in expression.atoms(Symbol) - expression.free_symbols}
    whole = Domain.of([variable] * (variable.name in domain.whole and point is S.Infinity), ["whole"])
    return domain.without(variable.name, *bound) | whole
