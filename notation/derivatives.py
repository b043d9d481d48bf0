"""Derivatives: worked out where SymPy can, and else left as nodes."""

from collections.abc import Callable
from typing import Any

import sympy as sp
from sympy import Dummy, Expr, S

from .rows.heads import zeta_derivative

_MOST_DERIVATIVES = 8
_NONSMOOTH = (sp.Abs, sp.sign, sp.floor, sp.ceiling, sp.Max, sp.Min, sp.Piecewise)


def derivative(expression: Any, variable: Any, times: Any = S.One) -> Any:
    """The derivative along the real line, of an order that may be a symbol."""
    if not variable.is_Symbol or (times.is_number and times not in range(_MOST_DERIVATIVES + 1)):
        raise ValueError(f"write diff(expression, symbol, k), with k from 0 to {_MOST_DERIVATIVES}")
    if expression.is_Symbol and expression != variable:
        raise ValueError(f"nothing says how {expression} depends on {variable}: define it")
    if isinstance(expression, sp.zeta) and expression.args[0] == variable:
        shift: Any = (*expression.args, S.One)[1]
        if not shift.has(variable):
            return zeta_derivative(times, variable, shift)
    if not times.is_number:
        return sp.Derivative(expression, (variable, times))
    # SymPy's derivative of a step or a kink would hide that there is none at the step.
    if any(node.has(variable) for node in expression.atoms(*_NONSMOOTH, sp.re, sp.im, sp.arg, sp.conjugate)):
        return sp.Derivative(expression, (variable, times))
    for _ in range(times):
        if sp.count_ops(expression) > 1_000:
            raise ValueError("this derivative is too large to evaluate")
        expression = expression.diff(variable)
    return expression


def derivative_at(function: Callable[[Expr], Expr], times: Any, point: Expr) -> Expr:
    """The value at `point` of a derivative of `function`."""
    t = Dummy("t")
    value = substituted(derivative(function(t), t, times), t, point)
    # The formula for the derivative may have a 0/0 where the function is smooth.
    if value.has(sp.nan) and function(point).is_finite:
        return sp.Subs(sp.Derivative(function(t), (t, times)), t, point)
    return value


def substituted(expression: Any, variable: Any, point: Expr) -> Expr:
    """`expression` at ``variable = point``."""
    if any(variable in dict(node.variable_count) for node in expression.atoms(sp.Derivative)):
        return sp.Subs(expression, variable, point)
    return expression.subs(variable, point)
