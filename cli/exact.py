"""The exact value that ``entroseries derive`` prints beside that of the series."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ..derive import Series


def of_expression(expression: Any, values: dict[str, Any]) -> Any:
    """An expression's value, where each of its symbols is set and 17 digits are within reach."""
    from flint import fmpq
    from sympy import S, sympify

    from ..verify.evaluation.errors import Unevaluable
    from ..verify.evaluation.evaluator import Evaluator
    from ..verify.evaluation.values import to_mpmath

    given = {name: S(value) for name, value in values.items()}
    if set(map(str, expression.free_symbols)) - given.keys() or any(v.free_symbols for v in given.values()):
        return None
    evaluator = Evaluator(lambda *_: None, 0)
    try:
        point = {name: evaluator.at(value, {}, 300) for name, value in given.items()}
        value = evaluator.at(expression, point, 30, digits=19, doublings=6)
    except Unevaluable:
        return None
    with evaluator.ctx.workdps(25):
        return (
            sympify(to_mpmath(evaluator.ctx, value)).evalf(17)
            if isinstance(value, fmpq) or value.rel_accuracy_bits() > 57
            else None
        )


def of_quantity(series: Series, point: Any, name: str, values: dict[str, Any]) -> str | None:
    """A quantity's value, where the settings fix its definition."""
    from mpmath import nstr
    from sympy import Expr, S

    from ..derive import QUANTITIES
    from ..derive.substitution import Substitution
    from ..numeric import exact

    quantity, variable = QUANTITIES[name], series.variable.name
    numbers = Substitution(
        {key: value for key, value in values.items() if not isinstance(value, str | tuple | bool)}, ()
    )
    given = {key: value for key, value in values.items() if key in quantity.parameters}
    chosen = {"variable": variable} if "variable" in quantity.parameters else {}
    settings = quantity.settings(given | chosen)
    numbers.remaining(quantity.domain(settings), f"{name} needs")
    if quantity.definition and not numbers(quantity.expression(settings)).free_symbols:
        given = {
            key: tuple(numbers(S(size)) for size in value)
            if isinstance(value, tuple)
            else numbers(value)
            if isinstance(value, Expr)
            else value
            for key, value in given.items()
        }
        return nstr(exact(name, dps=17, **given, **{variable: point}), 17)
    return None
