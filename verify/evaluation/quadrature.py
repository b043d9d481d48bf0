"""Integrals by the double exponential rule. The error is estimated from two step sizes, not proved."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import count, pairwise
from math import ceil, sqrt
from typing import Any

import flint
from flint import arb, fmpq

from .errors import Divergent, Undefined, Unevaluable
from .values import Value, ball, bits, is_nonzero, sharpened, sign, widened

Integrand = Callable[[Value], Value]

GUARD_BITS = 24
_MOST_BITS, _MOST_LEVELS, _FURTHEST = 420, 9, 9
_MOST_CUTS = 12


def from_end(f: Integrand, length: Value | None) -> Value:
    """The integral of f(s) over 0 < s < `length`, or over all s > 0. Only s = 0 may be singular."""
    precision = flint.ctx.prec
    if precision > _MOST_BITS:
        raise Unevaluable("an integral is too slow at this precision")
    check_integrable(f, length)
    scale = arb(1) if length is None else ball(length)
    tolerance = arb(2) ** (GUARD_BITS - precision)
    total = mass = arb(0)
    reach, previous = {1: 2.0, -1: 2.0}, None
    for level in range(_MOST_LEVELS + 1):
        for direction, places in _places(level):
            for u in places:
                s, weight = _node(u, length is None, precision)
                weight, negligible = weight * scale, mass * tolerance / 2**16
                term = weight * sharpened(
                    lambda s=s: f((s * scale).mid()),
                    lambda y, w=weight, e=negligible: (
                        y.rel_accuracy_bits() > precision - 16 or y.rad() * w < e
                    ),
                    6,
                )
                total, mass = total + term, mass + abs(term).mid()
                if not abs(term) <= negligible:
                    reach[direction] = max(reach[direction], abs(u))
                elif abs(u) > reach[direction]:
                    break
                if abs(u) > _FURTHEST:
                    raise Unevaluable("an integral converges too slowly")
        value = total / 2**level
        # Relative to the mass, so that the far tail of a peak is not taken for 0.
        error = mass / 2**level * tolerance
        if level > 2 and abs(value - previous).mid() <= error:
            return widened(value, 2 * error)
        previous = value
    raise Unevaluable("an integral does not converge numerically")


def with_normal_weight(f: Integrand, degree: int) -> Value:
    """The integral over the line of f, a polynomial times exp(-x^2/2), by the trapezoid rule.

    Its Fourier transform has the same form, so one cutoff bounds both the truncation and the aliasing.
    """
    cutoff = sqrt(1.4 * flint.ctx.prec) + 2 * sqrt(degree)
    step = fmpq(int(64 * 6.28 / cutoff), 64)
    count = ceil(cutoff / float(step))
    terms = [ball(f(k * step)) * step for k in range(-count, count + 1)]
    return widened(sum(terms), sum(map(abs, terms)) / arb(2) ** (flint.ctx.prec - 8))


def _places(level: int) -> list[tuple[int, Iterator[float]]]:
    """The nodes that are new at this level, outward in both directions."""
    if level == 0:
        return [(1, count(0.0)), (-1, count(-1.0, -1.0))]
    return [(d, count(d / 2**level, 2 * d / 2**level)) for d in (1, -1)]


@lru_cache(maxsize=50_000)
def _node(u: float, is_infinite: bool, precision: int) -> tuple[Any, Any]:
    """The abscissa and weight of the exp-sinh rule, or of the tanh-sinh rule on (0, 1)."""
    rate = arb.pi() / (2 if is_infinite else 1)
    s, slope = (rate * arb(u).sinh()).exp(), rate * arb(u).cosh()
    return (s, s * slope) if is_infinite else (s / (1 + s), s * slope / (1 + s) ** 2)


def check_integrable(f: Integrand, length: Value | None) -> None:
    """Refuse an integrand for which s f(s) does not fall toward 0, and toward infinity if that is an end."""
    for direction in (-1, 1) if length is None else (-1,):
        near, far = (fmpq(2) ** (direction * k) * fmpq(8, 7) for k in (100, 200))
        if not (falls(lambda s: s * f(s), near, far) or falls_at_last(lambda s: s * f(s), direction)):
            raise Divergent("an integral does not converge absolutely")


def falls(f: Integrand, near: Value, far: Value) -> bool:
    """Whether |f| may be smaller at `far` than at `near`."""
    first, second = (
        abs(ball(sharpened(lambda x=x: f(x), lambda y: y.rel_accuracy_bits() > 60, 4))) for x in (near, far)
    )
    return not (is_nonzero(second) and second > first * (1 - arb(2) ** -50))


def falls_at_last(f: Integrand, direction: int) -> bool:
    """Whether |f| falls extremely far out, where even a tiny power exceeds a logarithm."""
    near, far = (arb((1, direction * 2**k)) for k in (70, 71))
    return surely_falls(f, near, far, 2**30)


def surely_falls(f: Integrand, near: Value, far: Value, factor: int = 1) -> bool:
    """Whether |f| is certainly smaller at `far` than at `near`, by that factor."""
    with suppress(Unevaluable), flint.ctx.workprec(_MOST_BITS):
        return bool(factor * abs(ball(f(far))) < abs(ball(f(near))))
    return False


def cuts(features: Sequence[Integrand], low: Value | None, high: Value | None) -> list[Value]:
    """Where one of the `features` changes sign. A peak, kink or pole is likely to lie there."""
    if low is not None and high is not None:
        parts = [fmpq(1, 10**9), *(fmpq(k, 37) for k in range(1, 37)), 1 - fmpq(1, 10**9)]
        grid = [low + (high - low) * part for part in parts]
    else:
        steps = [fmpq(5, 3) ** k for k in (-40, *range(-8, 16), 24, 40, 80)]
        below, above = [(high or 0) - step for step in reversed(steps)], [(low or 0) + step for step in steps]
        grid = below * (low is None) + above * (high is None)
    found: list[Value] = []
    for feature in features:
        with suppress(Unevaluable):
            seen = [(x, side) for x in grid if (side := sign(feature(x)))]
            changes = [(a, b, first) for (a, first), (b, second) in pairwise(seen) if first != second]
            for root in (_root(feature, *change) for change in changes[: _MOST_CUTS + 1]):
                found += [root] * all(abs(ball(root - other)) > 2.0**-60 for other in found)
    if len(found) > _MOST_CUTS:
        raise Unevaluable("an integrand oscillates")
    return sorted(found, key=lambda x: ball(x).mid())


def _root(f: Integrand, low: Value, high: Value, first: int) -> Value:
    """By bisection. A short binary fraction is hit exactly."""
    low, high = (ball(x).mid().fmpq() for x in (low, high))
    for _ in range(flint.ctx.prec + 64):
        step = fmpq(2) ** int(bits(high - low) - 3)
        middle = ((low + high) / 2 / step).floor() * step
        try:
            side = sign(f(middle))
        except Undefined:
            side = 0
        if not side:
            return middle
        low, high = (middle, high) if side == first else (low, middle)
    return low
