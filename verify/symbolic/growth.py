"""How fast an expression grows, where it has no power series."""

from contextlib import suppress
from functools import lru_cache
from typing import Any

import sympy as sp
from sympy import Dummy, Expr, S, Symbol

from ... import derive
from ...notation import Domain, signs

_MOST_OPERATIONS = 60
# Gruntz's algorithm is sound for these, none of which oscillates.
_MONOTONE = (
    sp.exp,
    sp.log,
    sp.sinh,
    sp.cosh,
    sp.tanh,
    sp.coth,
    sp.atan,
    sp.gamma,
    sp.loggamma,
    sp.erf,
    sp.erfc,
)


def limit_of(expression: Any, variable: Symbol) -> Expr | None:
    """The limit at infinity of an expression in one symbol; None if it is not found."""
    x = Dummy(positive=True)
    expression = expression.xreplace({variable: x}).replace(sp.factorial, lambda n: sp.gamma(n + 1))
    is_supported = all(
        isinstance(f, _MONOTONE) for f in expression.atoms(sp.Function) if f.has(x)
    ) and not any(p.base.is_negative for p in expression.atoms(sp.Pow))
    if (
        expression.free_symbols - {x}
        or expression.has(sp.Sum, sp.Product, sp.Integral, sp.I)
        or not is_supported
        or sp.count_ops(expression) > _MOST_OPERATIONS
    ):
        return None
    try:
        limit = sp.gruntz(expression, x, sp.oo)
    except (NotImplementedError, sp.PoleError, ValueError):
        return None
    return limit if limit.is_extended_real else None


@lru_cache(maxsize=256)
def exact_limit(node: Any) -> Expr | None:
    """The finite value of a `Limit` with no other symbol, if each of its sides is found."""
    expression, x, point, direction = node.args
    places = [sp.sign(point) * x] if point.is_infinite else [point + int(f"{s}1") / x for s in str(direction)]
    first, *other = (_at_infinity(expression.subs(x, place), x) for place in places)
    is_found = first is not None and first.is_finite is not False
    return first if is_found and all(o is not None and sp.expand(o - first) == 0 for o in other) else None


def _at_infinity(expression: Any, variable: Symbol) -> Any:
    """The constant term of the series, if that leads, or what Gruntz's algorithm finds."""
    with suppress(derive.ExpansionError):
        series = derive.expand(expression, variable, 0)
        constant = series.terms.get(S.Zero, S.Zero)
        is_plain = series.factor == 1 and not series.conditions and not series.remainder.has(sp.log)
        if is_plain and series.order >= 0 and series.expr == constant and not constant.has(variable):
            return constant
    return limit_of(expression, variable)


def growth_sign(factor: Any, variable: Symbol, domain: Domain) -> int | None:
    """1 if `factor` outgrows every power of the variable, and -1 if it falls faster than any."""
    try:
        series = derive.expand(sp.expand_log(sp.log(factor), force=True), variable, 0, domain=domain)
    except derive.ExpansionError:
        return None
    for power, coefficient in series.terms.items():
        logarithm: Any = Dummy()
        leading = sp.expand(coefficient.xreplace({sp.log(variable): logarithm}))
        if leading.has(variable) or not leading.is_polynomial(logarithm):
            return None
        found = signs(sp.LC(leading, logarithm), domain)
        is_fast = power.is_negative or (power == 0 and sp.degree(leading, logarithm) > 1)
        return min(found) if is_fast and found in ({1}, {-1}) else None
    return None
