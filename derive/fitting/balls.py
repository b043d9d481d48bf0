"""Values in ball arithmetic, at whatever precision the cancellation needs."""

from collections.abc import Mapping
from functools import reduce
from operator import add, mul
from typing import Any

import flint
from flint import acb, arb, ctx
from sympy import Expr, Symbol, besselk, erfc, zeta
from sympy.codegen.cfunctions import expm1, log1p

from ...notation import FUNCTIONS
from ...notation.rows.heads import erfcx
from .choices import Choice
from .program import CONSTANTS, Program
from .saddles import at_large_order
from .stable_forms import Side

Ball = Any

PRECISION = 192
"""Of the arithmetic around the values, which the callers set."""

_ACCURACY = 84
_MOST_PRECISION = 1 << 14
_NEGLIGIBLE = -1500  # a ball within 2 to this power of zero counts as zero


class Values:
    """An expression as a function of exact numbers. It gives NaN where it is not real, or never converges."""

    def __init__(
        self, expression: Expr, *symbols: Symbol, where: Mapping[Symbol, Expr] | None = None
    ) -> None:
        self._program = Program(expression, symbols, where)
        self._precision = 128

    def __call__(self, *point: Any, most_precision: int = _MOST_PRECISION, accuracy: int = _ACCURACY) -> Ball:
        precision = 128  # always tried first: a function may change to a costlier method at a higher one
        while True:
            with ctx.workprec(precision):
                value = self._program.run(_operation, [arb(x).mid() for x in point])
            if value.is_zero():
                return value
            if value.is_finite() and (spare := value.rel_accuracy_bits() - accuracy) >= 0:
                self._precision = max(128, precision - max(spare - 32, 0))  # the next point is a neighbour
                return value.mid()
            if value.abs_upper() < arb((1, _NEGLIGIBLE)):
                return arb(0)
            if precision >= most_precision:
                return arb.nan()
            precision = min(max(2 * precision, self._precision), most_precision)

    def on(self, *balls: Ball) -> Ball:
        """A ball that holds its value at every point of these."""
        with ctx.workprec(64):
            return self._program.run(_enclosure, balls)


def _enclosure(node: Any, *x: Ball) -> Ball:
    value = _operation(node, *x)
    return value.nonnegative_part() if node.is_Pow and node.exp.is_even and value.is_finite() else value


def _operation(node: Any, *x: Ball) -> Ball:
    if node.is_Add or node.is_Mul:
        return reduce(add if node.is_Add else mul, x)
    if node.is_Rational:
        return arb(node.p) / node.q
    if node.is_Pow:
        # Arb's own power of a ball that holds zero is NaN.
        return (
            reduce(mul, [x[0]] * node.exp.p) if node.exp.is_Integer and 0 < node.exp.p < 9 else x[0] ** x[1]
        )
    if not x:
        name = CONSTANTS[node]
        return getattr(arb, name if name in ("pi", "nan") else f"const_{name}")()
    if isinstance(node, Choice):
        return x[1] if x[0] < 0 else x[2] if x[0] == 0 else x[3] if x[0] > 0 else arb.nan()
    if isinstance(node, log1p | expm1):
        return getattr(x[0], type(node).__name__)()
    if not all(argument.is_finite() for argument in x):
        return arb.nan()
    if isinstance(node, Side):
        return arb(1 if x[0].mid() > 0 else -1)
    if isinstance(node, erfc | erfcx) and x[0] > 1000:  # where Arb's erfc may give only a bound
        square = x[0] * x[0]
        return (
            square.hypgeom_u(0.5, 0.5) / arb.pi().sqrt() * (1 if isinstance(node, erfcx) else (-square).exp())
        )
    if isinstance(node, zeta) and len(x) == 1 and x[0] > 1e6:  # where it may never return
        return arb(1, (1, -999_999))
    if len(x) == 2 and (value := at_large_order(type(node), *x)) is not None:
        return value
    if isinstance(node, besselk) and x[-1] > 0:  # for real balls it integrates, at a hundred times the cost
        return acb(x[-1]).bessel_k(x[0]).real
    return FUNCTIONS[type(node)].in_balls(flint, *x)
