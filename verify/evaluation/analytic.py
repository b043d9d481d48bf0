"""Where a function is analytic. Arb's integration bounds its error by values on complex balls there."""

from collections.abc import Callable, Sequence
from typing import Any

import sympy as sp

from ..symbolic.singularities import MEROMORPHIC
from .errors import Undefined
from .values import Value, ball, is_integer

_CUT_BELOW_ZERO = (
    *(sp.log, sp.loggamma, sp.Ei, sp.Ci, sp.Chi, sp.expint, sp.uppergamma, sp.lowergamma),
    *(sp.besseli, sp.besselj, sp.besselk, sp.bessely, sp.acot, sp.acsch),
)
_OFF_THE_CUT: dict[Any, Callable[[Any], bool]] = {
    **dict.fromkeys(_CUT_BELOW_ZERO, lambda z: z.real > 0),
    **dict.fromkeys((sp.asin, sp.acos, sp.atanh), lambda z: abs(z.real) < 1),
    **dict.fromkeys((sp.atan, sp.asinh), lambda z: abs(z.imag) < 1 or abs(z.real) > 0),
    **dict.fromkeys((sp.acosh, sp.acoth, sp.asec, sp.acsc), lambda z: z.real > 1),
    **dict.fromkeys((sp.polylog, sp.elliptic_k, sp.elliptic_e), lambda z: z.real < 1),
}


def is_analytic(head: Any, values: Sequence[Value]) -> bool:
    """Whether the function is known to have no branch cut in these balls. A pole makes its value infinite."""
    if head is sp.Pow:
        return is_integer(values[1]) or ball(values[0]).real > 0
    if head is sp.harmonic:
        return ball(values[0]).real > -1
    if head is sp.zeta:
        return len(values) == 1 or ball(values[1]).real > 0
    if head in (sp.legendre, sp.chebyshevt, sp.chebyshevu, sp.laguerre, sp.assoc_laguerre):
        return is_integer(values[0])
    return head in MEROMORPHIC or (head in _OFF_THE_CUT and _OFF_THE_CUT[head](ball(values[-1])))


def one_piece(head: Any, values: Sequence[Value]) -> Value:
    """A function with kinks or jumps, continued from the piece on which the real parts lie."""
    z = ball(values[0])
    if head is sp.Abs and abs(z.real) > 0:
        return z if z.real > 0 else -z
    if head in (sp.Max, sp.Min):
        side = 1 if head is sp.Max else -1
        for at, value in enumerate(values):
            if all(side * ball(value - other).real > 0 for other in (*values[:at], *values[at + 1 :])):
                return value
    steps = {sp.sign: "sgn", sp.floor: "floor", sp.ceiling: "ceil"}
    if head in steps and (step := getattr(z.real, steps[head])()).is_exact():
        return step
    raise Undefined("it has a kink or a jump")
