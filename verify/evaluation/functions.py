"""Powers and special functions of values."""

from collections.abc import Sequence
from math import inf, prod
from typing import Any

import flint
import sympy as sp
from flint import acb, arb, fmpq

from ...notation import FUNCTIONS
from ...notation.rows.heads import barnesg, logbarnesg, zeta_derivative
from ...numeric.precision import Context
from .errors import Overflow, Undefined, Unevaluable, refusals_as_unevaluable
from .values import (
    Value,
    ball,
    bits,
    from_mpmath,
    is_exact,
    is_integer,
    is_nonzero,
    real,
    simplest,
    to_mpmath,
    widened,
)

_MOST_EXACT_BITS = 50_000
_LARGEST = arb(2) ** 20_000  # its exponential would take as many bits to write down
_WIDEST = 2**20  # the exponential of a wider ball is not finite, and would look like a pole
_PLAIN_BITS = 20
_MOST_INDEX, _MOST_PARAMETER = 1_000, 10_000
_ZETAS = {sp.zeta, sp.polygamma, sp.harmonic, sp.stieltjes, zeta_derivative, barnesg, logbarnesg}
_MOST_BY_PLACE = {
    sp.stieltjes: (100,),
    sp.polylog: (_MOST_INDEX,),
    sp.lerchphi: (100, 100, 1_000),
    sp.multigamma: (inf, _MOST_PARAMETER),
}
_POLYNOMIALS = (sp.binomial, sp.RisingFactorial, sp.FallingFactorial)
_QUICK = (*_POLYNOMIALS, sp.multigamma, sp.beta, sp.atan2, sp.LambertW)
PARTS = {
    sp.re: lambda z: z.real,
    sp.im: lambda z: z.imag,
    sp.conjugate: acb.conjugate,
    sp.arg: acb.arg,
}


def power(base: Value, exponent: Value) -> Value:
    """The principal value, with 0^0 = 1."""
    if is_exact(base) and is_exact(exponent):
        if exponent < 0 and not is_nonzero(base):
            raise Undefined("it divides by 0")
        if base * base == base or (base + 1 == 0 and exponent.q == 1):
            return fmpq(1) if exponent == 0 else base ** int(exponent.p % 2 if base else 1)
        if base.height_bits() * abs(exponent.p) < _MOST_EXACT_BITS:
            if exponent.q == 1:
                return base ** int(exponent.p)
            if base > 0 and exponent.q < 10:
                root = fmpq(base.p.root(int(exponent.q)), base.q.root(int(exponent.q)))
                if root ** int(exponent.q) == base:
                    return root ** int(exponent.p)
    if is_integer(exponent) and abs(exponent) < 64:
        # Arb's own power of a ball around 0 is not finite.
        result = prod([base] * abs(int(exponent.p)), start=arb(1))
        return simplest(result if exponent >= 0 else 1 / result)
    _check_sizes([exponent])
    base, exponent = ball(base), ball(exponent)
    is_real = type(base) is type(exponent) is arb and base > 0
    return simplest(base**exponent if is_real else acb(base) ** exponent)


def in_balls(head: Any, values: Sequence[Value]) -> Value:
    """The function with this SymPy class, by Arb."""
    if head in PARTS:
        (value,) = values
        return value if is_exact(value) and head is sp.re else simplest(PARTS[head](acb(value)))
    row = FUNCTIONS[head]
    if row.is_piecewise and all(map(is_exact, values)):
        found = head(*(sp.Rational(int(x.p), int(x.q)) for x in values))
        if found.is_Rational:
            return fmpq(found.p, found.q)
    if row.is_piecewise:
        return simplest(row.in_balls(flint, *(ball(x if head is sp.Abs else real(x)) for x in values)))
    if head is sp.exp and type(values[0]) is arb and values[0] < -_LARGEST:
        return arb(0).union((-_LARGEST).exp())
    if head is not sp.log:
        _check_sizes(values)
    if head is sp.exp and (growth := ball(values[0]).real).rad() > _WIDEST and not growth < 0:
        raise Overflow("an argument is too large")
    if row.indices and any(not is_integer(k) or not 0 <= k <= _MOST_INDEX for k in values[: row.indices]):
        raise Unevaluable("an index is out of range")
    balls = list(map(ball, values))
    if _takes_long(head, balls):
        raise Unevaluable("an argument is too large")
    with refusals_as_unevaluable():
        if all(type(x) is arb for x in balls) and (result := ball(row.in_balls(flint, *balls))).is_finite():
            return simplest(result)
        if head in _POLYNOMIALS and is_integer(values[1]) and values[1] > 0 and acb not in map(type, balls):
            raise Unevaluable("a product is too long")  # Arb takes it for a ratio of poles
        try:
            return simplest(ball(row.in_balls(flint, *map(acb, balls))))
        except (AttributeError, TypeError):
            raise Unevaluable(f"{head} takes no complex argument here") from None


def in_mpmath(ctx: Context, head: Any, values: Sequence[Value]) -> Value:
    """The same by mpmath, at the midpoints. Arb gives only the width of the ball."""
    enclosure = in_balls(head, values)
    if head in PARTS or FUNCTIONS[head].is_piecewise:
        return enclosure
    with refusals_as_unevaluable(), ctx.workprec(flint.ctx.prec + 30):
        value = from_mpmath(ctx, FUNCTIONS[head].in_mpmath(ctx, *(to_mpmath(ctx, x) for x in values)))
    return widened(value, 2 * ball(enclosure).rad() + (abs(value) + 1) / arb(2) ** (flint.ctx.prec - 10))


def hidden_bits(head: Any, values: Sequence[Value], result: Value) -> float:
    """To how many bits this call may agree with a simpler one: cosh x is exp(x)/2 to 3x bits."""
    size, argument = (bits(x) if is_nonzero(x) else 0 for x in (result, values[0 if head is sp.Pow else -1]))
    if is_exact(result):
        return -2 * size if head is sp.Pow and size < -_PLAIN_BITS else 0
    hidden = abs(size if is_nonzero(result) or head is not sp.exp else 2 * bits(result))  # exp is never 0
    # Near 0 and far out a function is close to the first terms of its series, as sin x is to x.
    if head is not sp.exp:
        extreme = max(-size, 0 if head is sp.log else abs(argument))
        hidden = max(hidden, 4 * extreme * (extreme > _PLAIN_BITS))
    if head in (sp.sinh, sp.cosh, sp.tanh, sp.coth, sp.zeta, sp.erf, sp.erfc):
        size = 2 ** min(bits(values[0]), 100)
        return max(hidden, 1.5 * size**2 if head in (sp.erf, sp.erfc) else 3 * size)
    if head in (sp.lowergamma, sp.besseli):
        return max(hidden, 3 * 2 ** min(bits(values[-1]), 100))
    return hidden


def _takes_long(head: Any, balls: Sequence[Value]) -> bool:
    """Whether Arb would add about as many terms as an argument is large. No timeout can end such a call."""
    if len(balls) == 1 and head not in _ZETAS:
        return False
    if any(abs(x) > most for x, most in zip(balls, _MOST_BY_PLACE.get(head, ()), strict=False)):
        return True
    if head in _ZETAS:
        return any(x.real < -_MOST_INDEX or abs(x.imag) > _MOST_PARAMETER for x in balls)
    return head not in _QUICK and any(abs(x) > _MOST_PARAMETER for x in balls[:-1])


def _check_sizes(values: Sequence[Value]) -> None:
    for value in values:
        if abs(value) > _LARGEST:
            raise Unevaluable("an argument is too large")
