"""What the checks of the laws and of the Edgeworth series share: a series' value, and its error's order."""

from collections.abc import Callable, Mapping
from typing import Any

from sympy import Float, N, Symbol

from ...derive import Series
from ...numeric.convergence import observed_order
from ...numeric.precision import Context, Real
from .outcome import Outcome

_TOLERANCE = 0.2


def measure(
    variable: str, quantity: str, subject: str, predicted: float, error: Callable[[int], Any], at: int
) -> Outcome:
    """Whether `error` falls as variable^-predicted.

    A wrong coefficient leaves an error of its own order, at least half a power too slow.
    """
    observed = observed_order(error, at)
    passed = abs(observed - predicted) < _TOLERANCE
    return Outcome(quantity, subject, f"{variable}^-{predicted:g}", f"{variable}^-{observed:.2f}", passed)


def value_of(ctx: Context, series: Series, values: Mapping[str, Any]) -> Real:
    """The series at these values of its symbols, to the precision of `ctx`."""
    numbers = {Symbol(name): Float(ctx.mpf(value), ctx.dps) for name, value in values.items()}
    return ctx.convert(N(series.expr.xreplace(numbers), ctx.dps))
