"""Infinite sums, limits and derivatives. Their errors are estimated, not proved."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from itertools import accumulate, pairwise
from math import comb

import flint
from flint import arb, fmpq

from .errors import Divergent, SeemsDivergent, Undefined, Unevaluable
from .quadrature import GUARD_BITS, falls, falls_at_last, from_end, surely_falls
from .values import Value, ball, is_nonzero, sharpened, sign, widened

Function = Callable[[Value], Value]

_MOST_TERMS, _MOST_ORDER = 3_000, 24
_INDICES = [2**k for k in (*range(2, 12), 20, 40, 100)]


def infinite_sum(term: Function, settled: int, is_smooth: bool) -> Value:
    """The sum of term(k) over k = 0, 1, ...

    Args:
        term: The terms.
        settled: An index past which they have no peak or pole.
        is_smooth: Whether they have no kinks as a function of a real k.
    """
    precision = flint.ctx.prec
    check_summable(term)
    if settled > _MOST_TERMS:
        raise Unevaluable("a sum has too many terms that matter")
    tolerance = arb(2) ** (GUARD_BITS - precision)
    terms: list[Value] = []
    error = tolerance
    with flint.ctx.workprec(2 * precision):  # differences cancel
        while len(terms) < settled + 3 * precision // 2 or _fall_quickly(terms, error):
            terms += [ball(term(fmpq(len(terms) + k))) for k in range(12)]
            error = sum(map(abs, terms)) * tolerance
            if len(terms) > settled and all(abs(last) * len(terms) * 16 <= error for last in terms[-8:]):
                if not is_smooth and error == 0:
                    raise Unevaluable("a sum begins with too many zeros")
                return widened(sum(terms), error)
        start = len(terms) - precision // 3
        if all((a / b).real < 0 for a, b in pairwise(terms[start:])):
            return _alternating(list(accumulate(terms))[start:], error)
        if not is_smooth:
            raise Unevaluable("a sum converges too slowly")
        head = sum(terms[:start]) + _gregory(term, start, terms[start:], error)
    try:
        return head + start * from_end(lambda s: term(start * (1 + s)), None)
    except (Undefined, Divergent):  # between the whole numbers, which says nothing of the sum
        raise Unevaluable("a sum converges too slowly") from None


def last_sign_change(feature: Function, first: Value) -> int:
    """A number of terms past which `feature` seems to keep its sign, so that it makes no further peak."""
    seen = []
    with suppress(Unevaluable):
        for count in _INDICES:
            if side := sign(feature(first + count)):
                seen.append((count, side))
    return max((count for (_, before), (count, after) in pairwise(seen) if before != after), default=0)


def _fall_quickly(terms: list[Value], error: Value) -> bool:
    """Whether at their present rate the terms are soon negligible."""
    earlier, last = (sum(map(abs, terms[start : start + 12])) for start in (len(terms) - 24, len(terms) - 12))
    return last * (last / earlier) ** (max(_MOST_TERMS // 4 - len(terms), 0) // 12) * _MOST_TERMS**2 < error


def aliased_bits(term: Function, is_normal: bool) -> float:
    """To how many bits a sum over a wide peak can equal its integral, by Poisson's formula."""
    peak, width = arb(0), 0
    for width in (0, *(int(1.5**k) for k in range(40))):
        if (size := abs(ball(term(fmpq(width))))) < peak / 2:
            break
        peak = peak.max(size)
    return 21 * width**2 if is_normal else 15 * width


def check_summable(term: Function) -> None:
    """Far out, the terms must fall; and faster than 1/k, unless neighbours cancel."""
    near, far = fmpq(2) ** 100, fmpq(2) ** 200
    try:
        converges = falls(term, near, far) and falls(lambda k: k * (term(k) + term(k + 1)), near, far)
        converges = converges or falls_at_last(lambda k: k * term(k), 1)
    except Unevaluable:  # an index of a function cannot be so large
        return _check_first_terms(lambda k: abs(term(k)) + abs(term(k + 1)))
    if not converges:
        raise Divergent("a sum or product does not converge absolutely")


def _check_first_terms(size: Function) -> None:
    """The terms must fall between the 100th and the 200th, unless that is too early to tell."""
    near, far = fmpq(100), fmpq(200)
    if falls(size, near, far):
        return
    # Under a factorial the growth slows, as it does not in a geometric series.
    if surely_falls(size, near, far) or surely_falls(lambda k: size(k + 20) / size(k), near, far, 2**10):
        raise Unevaluable("a sum converges too slowly")
    raise SeemsDivergent("a sum or product does not converge absolutely")


def _alternating(partial_sums: list[Value], error: Value) -> Value:
    """Euler's transformation, as repeated averages."""
    while len(partial_sums) > 2:
        partial_sums = [(a + b) / 2 for a, b in pairwise(partial_sums)]
    if not abs(partial_sums[1] - partial_sums[0]) < error:  # the even and odd terms follow different laws
        raise Unevaluable("a sum converges too slowly")
    return widened(partial_sums[0], 4 * error)


def _gregory(term: Function, start: int, terms: list[Value], error: Value) -> Value:
    """The sum from `start` on less the integral, from forward differences (Gregory's formula)."""
    total, halfway, binomial = arb(0), arb(0), fmpq(1)
    for order in range(len(terms)):
        total += _gregory_coefficient(order + 1) * terms[0]
        halfway += binomial * terms[0]
        if order > 3 and abs(terms[0]) < error:
            # A factor such as cos(2 pi k) would show only between the whole numbers.
            if abs(halfway - term(start + fmpq(1, 2))) < 16 * error:
                return widened(total, 4 * error)
            break
        terms, binomial = [b - a for a, b in pairwise(terms)], binomial * (fmpq(1, 2) - order) / (order + 1)
    raise Unevaluable("a sum converges too slowly")


@cache
def _gregory_coefficient(n: int) -> fmpq:
    """That of x^n in x/ln(1 + x)."""
    lower = (_gregory_coefficient(k) * fmpq((-1) ** (n - k + 1), n - k + 1) for k in range(n))
    return sum(lower, fmpq(n == 0))


def limit(f: Function, sides: list[Function], is_periodic: bool) -> Value:
    """The limit of f(side(n)) as n grows, which must be the same on all `sides`.

    If f `is_periodic`, it must also be the same on and off the whole numbers, as that of sin(pi n) is not.
    """
    precision = flint.ctx.prec
    tolerance = arb(2) ** -precision
    # Odd and even, so that an oscillation shows.
    far = [fmpq(2) ** precision + 1, fmpq(2) ** (3 * precision // 2), fmpq(3) ** precision]
    far = [n + is_periodic * shift for n, shift in zip(far, (fmpq(2, 7), 0, fmpq(5, 11)), strict=True)]
    with flint.ctx.workprec(4 * precision):
        values = [
            ball(sharpened(lambda side=side, n=n: f(side(n)), lambda y: y.rad() < tolerance, 3))
            for side in sides
            for n in far
        ]
    error = sum(abs(value - values[-1]) for value in values)
    if not error < (1 + abs(values[-1])) * arb(2) ** -(precision // 8):
        raise Unevaluable("a limit does not converge numerically")
    return widened(values[-1], 16 * error + tolerance * abs(values[-1]))


def derivative(f: Function, x: Value, order: int) -> Value:
    """From differences on both sides, so that a kink gives a wide ball."""
    if order > _MOST_ORDER:
        raise Unevaluable("a derivative is of too high an order")
    precision = flint.ctx.prec
    step = fmpq(2) ** -precision
    with flint.ctx.workprec((order + 2) * precision):
        right, left = (
            sum((-1) ** (order - k) * comb(order, k) * f(x + k * h) for k in range(order + 1)) / h**order
            for h in (step, -2 * step)
        )
    if is_nonzero(gap := right - left) and not abs(ball(gap)) < (1 + abs(ball(right))) * 2.0**-30:
        raise Undefined("it has no derivative")
    return widened(ball(right), 4 * gap)
