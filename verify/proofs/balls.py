"""Enclosures of real values, and the exact sign of a constant."""

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from math import ceil, prod
from typing import Any

import flint
import sympy as sp
from flint import arb, ctx, fmpq
from sympy import S

from ...notation import FUNCTIONS
from ...notation.nodes import outer_range
from .outcomes import NoBound, Unsupported

PRECISION = 256
MOST_TERMS = 2000  # of a sum that is added up, or a recurrence that is unrolled
_MOST_PRECISION = 4096
CONSTANTS = {
    S.Pi: arb.pi,
    S.Exp1: arb.const_e,
    S.EulerGamma: arb.const_euler,
    S.Catalan: arb.const_catalan,
    S.GoldenRatio: lambda: (1 + arb(5).sqrt()) / 2,
}


def ball(node: Any, values: Mapping[Any, Any]) -> Any:
    """A ball that holds `node` wherever its symbols lie in `values`. Every part of it is then real."""
    if node.is_Rational:
        return arb(fmpq(node.p, node.q))
    if node in values:
        return values[node]
    if node in CONSTANTS:
        return CONSTANTS[node]()
    if isinstance(node, sp.Sum | sp.Product):
        return _iterated(node, values)
    if not (node.is_Add or node.is_Mul or node.is_Pow or type(node) in FUNCTIONS):
        raise Unsupported(f"there is no real enclosure of {node}")
    return applied(node, [ball(argument, values) for argument in node.args])


def applied(node: Any, arguments: list[Any]) -> Any:
    """The outer_sums operation of `node`, on balls."""
    if node.is_Add or node.is_Mul:
        return sum(arguments) if node.is_Add else prod(arguments)
    if node.is_Pow:
        return power(*arguments)
    row, (*first, x) = FUNCTIONS[type(node)], arguments
    is_hurwitz = isinstance(node, sp.zeta) and bool(first)
    if (is_hurwitz and not x > 0) or not all(index.is_integer() for index in arguments[: row.indices]):
        raise NoBound
    try:
        if (is_hurwitz or isinstance(node, sp.polygamma)) and first[0] >= 0 and x > 0 and x.rad() > 1e-30:
            # These are monotone in x, and Arb overestimates them on a wide ball.
            value = row.in_balls(flint, *first, x.lower()).union(row.in_balls(flint, *first, x.upper()))
        else:
            value = row.in_balls(flint, *arguments)
    except (ArithmeticError, AttributeError, TypeError, ValueError) as error:
        raise NoBound from error
    return finite(value)


def finite(value: Any) -> Any:
    """`value`, if it is a bounded real ball."""
    if not (isinstance(value, arb) and value.is_finite()):
        raise NoBound
    return value


def power(base: Any, exponent: Any) -> Any:
    """A real power. A negative base needs a whole exponent."""
    if exponent.is_integer() or base > 0:
        return finite(base**exponent)
    if base >= 0 and exponent > 0:
        return finite(base.upper() ** exponent).union(0)
    raise NoBound


def _iterated(node: Any, values: Mapping[Any, Any]) -> Any:
    term, index, *ends = outer_range(node)
    first, last = (ball(end, values) for end in ends)
    if not (first.is_integer() and last.is_integer() and last - first < MOST_TERMS):
        raise NoBound
    indices = range(int(first.unique_fmpz()), int(last.unique_fmpz()) + 1)
    terms = (ball(term, {**values, index: arb(k)}) for k in indices)
    return sum(terms, arb(0)) if isinstance(node, sp.Sum) else prod(terms, start=arb(1))


def constant(number: Any) -> Any:
    """The ball of an expression without symbols."""
    return _constant(number, max(ctx.prec, PRECISION))


@lru_cache(maxsize=1 << 14)
def _constant(number: Any, bits: int) -> Any:
    with ctx.workprec(bits):
        return ball(number, {})


def precision_for(node: Any, point: Mapping[Any, Any]) -> int:
    """Enough bits for the cancellation in `node` at an exact point."""
    for bits in (PRECISION, 2 * PRECISION, 4 * PRECISION, _MOST_PRECISION):
        with suppress(NoBound), ctx.workprec(bits):
            if ball(node, {x: constant(number) for x, number in point.items()}).rel_accuracy_bits() > 100:
                return bits
    return PRECISION


def midpoint(point: Any) -> Any:
    """The midpoint of a ball, in SymPy."""
    exact = point.mid().fmpq()
    return sp.Rational(int(exact.p), int(exact.q))


def strict_sign(value: Any) -> int:
    """1 or -1 if the ball is on one side of zero, and else 0."""
    return (value > 0) - (value < 0)


def sign_at(node: Any, point: Mapping[Any, Any]) -> int:
    """The sign of `node` at an exact point, or `NoBound`."""
    for bits in (PRECISION, _MOST_PRECISION):
        with suppress(NoBound), ctx.workprec(bits):
            value = ball(node, {symbol: ball(number, {}) for symbol, number in point.items()})
            if strict_sign(value) or value.is_zero():
                return strict_sign(value)
    number = value_at(node, point)
    if number != 0 and not strict_sign(constant(number)):
        raise NoBound
    return strict_sign(constant(number))


def value_at(node: Any, point: Mapping[Any, Any]) -> Any:
    """The exact value of `node`, if every part of it is real at `point`."""
    if node in point or not node.args:
        return point.get(node, node)
    if isinstance(node, sp.Sum | sp.Product):
        term, index, *ends = outer_range(node)
        first, last = (value_at(end, point) for end in ends)
        if not (first.is_Integer and last.is_Integer and last - first < MOST_TERMS):
            raise NoBound
        terms = (value_at(term, {**point, index: S(k)}) for k in range(first, last + 1))
        number = (sp.Add if isinstance(node, sp.Sum) else sp.Mul)(*terms)
    elif node.is_Add or node.is_Mul or node.is_Pow or type(node) in FUNCTIONS:
        arguments = [value_at(argument, point) for argument in node.args]
        sized = arguments[1:] if node.is_Pow else [] if node.is_Add or node.is_Mul else arguments
        if node.func is not sp.log and any(abs(constant(number)) > 10 * MOST_TERMS for number in sized):
            raise NoBound  # SymPy would write out every digit
        number = exactly(node.func, *arguments)
    else:
        raise Unsupported(f"there is no real enclosure of {node}")
    return S.Zero if is_zero(number) else number


@lru_cache(maxsize=1 << 12)
def is_zero(number: Any) -> bool:
    """Whether algebra shows that a real constant is zero."""
    if number.is_Rational or not constant(number).contains(0):
        return number == 0
    return any(tidy(number) == 0 for tidy in (sp.expand, sp.cancel, sp.gammasimp, _over_one_denominator))


def _over_one_denominator(number: Any) -> Any:
    return sp.expand(sp.numer(sp.together(number)))


@lru_cache(maxsize=1 << 12)
def exactly(head: Any, *arguments: Any) -> Any:
    """A function of constants, written so that equal values tend to look alike."""
    *first, x = arguments
    if head is sp.log and constant(x) > 0:
        return _logarithm(x)
    if head is sp.loggamma and constant(x) > 0:
        return _logarithm(exactly(sp.gamma, x))
    if (
        x.is_Rational
        and 1 < x < MOST_TERMS
        and (head is sp.gamma or (first and head in (sp.zeta, sp.polygamma)))
    ):
        steps = [x - k for k in range(1, ceil(x))]
        if head is sp.gamma:
            return sp.gamma(steps[-1]) * sp.Mul(*steps)
        if head is sp.zeta:
            return exactly(head, *first, steps[-1]) - sp.Add(*(step ** -first[0] for step in steps))
        if head is sp.polygamma and first == [0]:
            return exactly(head, *first, steps[-1]) + sp.Add(*(1 / step for step in steps))
    if head is sp.zeta and first and x in (1, S.Half):
        return sp.zeta(first[0]) * (1 if x == 1 else 2 ** first[0] - 1)
    if head is sp.polygamma and x.is_Rational and x.q > 6:
        return head(*arguments, evaluate=False)  # Gauss's sum has as many terms as the denominator
    number = head(*arguments)
    return number if number.is_Rational else sp.expand_mul(number)


def _logarithm(x: Any) -> Any:
    if x.is_Rational:
        factors: Any = sp.factorrat(x, limit=1000)
        return sp.Add(*(count * sp.log(prime) for prime, count in factors.items()))
    if x.is_Mul and all(constant(factor) > 0 for factor in x.args):
        return sp.Add(*map(_logarithm, x.args))
    base, exponent = x.as_base_exp()
    if exponent != 1 and constant(base) > 0:
        return sp.expand_mul(exponent * _logarithm(base))
    return sp.log(x)
