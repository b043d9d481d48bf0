"""What a check is, and what it finds."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache, reduce
from numbers import Rational
from operator import mul
from typing import Any

import numpy as np
from sympy import Float, N, sympify

from ... import derive, numeric
from ...numeric.precision import Context, Real, real

Finding = tuple[str, str, bool]
"""What was expected, what was observed, and whether they agree."""


@dataclass(frozen=True)
class Outcome:
    """One row of ``entroseries check``.

    Attributes:
        quantity: What was checked against the referee, such as ``cumulant n=3``.
        subject: Which form of it, such as ``series`` or ``generated value``.
        expected: The error that theory predicts: its order, or a bound.
        observed: The same, as measured.
        passed: Whether they agree.
    """

    quantity: str
    subject: str
    expected: str
    observed: str
    passed: bool


@dataclass(frozen=True)
class Check:
    """One measurement of the quantity or generated function `name`. Call it to run it."""

    name: str
    subject: str
    measure: Callable[[], Finding]
    case: str = ""

    def __call__(self) -> Outcome:
        try:
            finding = self.measure()
        except Exception as error:
            # Generated code that crashes or returns nonsense has failed. Any other bug is no verdict.
            if not self.subject.startswith("generated") or isinstance(error, RefereeError):
                raise
            finding = "a value", f"{type(error).__name__}: {error}", False
        return Outcome(f"{self.name} {self.case}".strip(), self.subject, *finding)


class RefereeError(Exception):
    """The referee gave no value at a test point."""


def exact(name: str, dps: int, parameters: Mapping[str, Any]) -> Real:
    try:
        return numeric.exact(name, dps=dps, **parameters)
    except Exception as error:
        raise RefereeError(f"the referee of {name} failed at {parameters}") from error


@cache
def cached_series(name: str, order: int, **parameters: Any) -> derive.Series:
    """Several checks share a series. Their orders may be past the limit for users."""
    return derive.series(name, order, max_order=order, **parameters)


def agreement(errors: Iterable[Any], bound: float = 1e-13) -> Finding:
    """Whether every error is below `bound`."""
    worst = float(np.max([abs(float(error)) for error in errors]))  # unlike max, this keeps a NaN
    return f"error < {bound:.0e}", f"{worst:.1e}", worst < bound


def convergence(error: Callable[[int], Any], at: int, order: float) -> Finding:
    """Whether `error` falls at that order. A wrong coefficient leaves it at least half a power too slow."""
    observed = numeric.observed_order(error, at)
    return f"order {order:g}", f"order {observed:.3f}", abs(observed - order) < 0.2


def value_of(ctx: Context, expression: Any, values: Mapping[str, Any]) -> Real:
    """The expression at these values of its symbols, to the precision of `ctx`."""

    @cache  # a long polynomial repeats its powers
    def value(node: Any) -> Real:
        if node.is_Symbol or node.is_Rational:
            return real(ctx, values[node.name] if node.is_Symbol else node)
        # SymPy's arithmetic is several times slower, so it is asked only for functions, sums and constants.
        if node.is_Add or node.is_Mul or node.is_Pow:
            parts = list(map(value, node.args))
            return ctx.fsum(parts) if node.is_Add else reduce(mul, parts) if node.is_Mul else pow(*parts)
        given = {symbol: values[symbol.name] for symbol in node.free_symbols}
        numbers = {s: sympify(v) if isinstance(v, Rational) else Float(v, ctx.dps) for s, v in given.items()}
        return ctx.convert(N(node.xreplace(numbers), ctx.dps))

    return value(expression)
