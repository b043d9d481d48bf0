"""The incomplete gamma and modified Bessel functions, where their first argument grows."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil, factorial
from typing import Any

from flint import fmpq, fmpq_poly
from sympy import Expr, S, erfc, exp, gamma, hyper, log, pi, sqrt

from ..arithmetic.jet import Jet
from ..errors import DepthExhausted, Refusal


def incomplete_gamma(walk: Any, side: Any, s: Expr, z: Expr) -> Jet:
    """The upper function (side 1) or the lower (side -1). The smaller of the two is expanded.

    Each is z^s e^-z times the integral of exp(-(z - s) u - z (e^u - 1 - u)), over positive or negative u.
    """
    size, argument = walk(s).without_growth(), walk(z).without_growth()
    gap = argument - size
    if size.sign() > 0 and argument.valuation > size.leading()[0]:
        smaller, integral = -1, walk(hyper([1], [s + 1], z) / s)
    elif argument.sign() <= 0:
        raise Refusal("no rule gives its series where both arguments grow, unless the second is positive")
    elif 2 * gap.valuation < (first := argument.leading()[0]):
        smaller = gap.sign()
        integral = _by_exponential_moments(argument, gap) * gap.constant(S(smaller))
    elif first < 0:
        smaller, integral = side, _by_normal_moments(walk, int(side), argument, gap)
    else:
        raise DepthExhausted
    part = walk(exp(s * log(z) - z)) * integral
    return part if smaller == side else walk(gamma(s)) - part


def _by_exponential_moments(z: Jet, gap: Jet) -> Jet:
    """Watson's lemma, where the gap z - s outgrows the root of z."""
    step = gap**S.NegativeOne
    ratio = -z * step * step
    count = ceil(z.depth / ratio.valuation)
    length = ceil(z.depth / step.valuation) + 1
    total, weight = z.like({}, count * ratio.valuation), z.constant(S.One)
    for m, power in enumerate(_powers(2, count, length)):
        total += weight * step.power_series(
            lambda n, m=m, power=power: [z.ring.one * power[i] * factorial(2 * m + i) for i in range(n)]
        )
        weight *= ratio
    return total * step


def _by_normal_moments(walk: Any, side: int, z: Jet, gap: Jet) -> Jet:
    """Laplace's method, where the gap is at most a multiple of the root of z."""
    step = z**-S.Half
    slope = gap * step * z.constant(S(side))
    count = ceil(z.depth / step.valuation)
    name = walk.named(slope)
    first = walk(sqrt(pi / 2) * exp(name**2 / 2) * erfc(name / sqrt(2))).without_growth()
    moments = [first, z.constant(S.One) - slope * first]
    for j in range(1, 3 * count):
        moments.append(moments[j - 1] * z.constant(S(j)) - slope * moments[j])
    powers = list(_powers(3, count, count))
    total = z.like({}, 0)
    for k in reversed(range(count)):
        total *= step
        for m in range(k + 1):
            total += moments[k + 2 * m].scaled(z.ring.one * powers[m][k - m] * (-1) ** m * side**k)
    return total * step


def _powers(first: int, count: int, length: int) -> Iterator[fmpq_poly]:
    """f^m/m! for m below `count`, where u^first f is what is left of e^u from that power on."""
    tail, power = fmpq_poly([fmpq(1, factorial(first + k)) for k in range(length)]), fmpq_poly([1])
    for m in range(count):
        yield power
        power = power.mul_low(tail, length) / (m + 1)


def modified_bessel(walk: Any, side: Any, order: Expr, z: Expr) -> Jet:
    """I (side 1) or K (side -1) by Debye's expansion, which is uniform in a positive z (DLMF 10.41)."""
    if walk(z).sign() <= 0:
        raise Refusal("no rule gives its series where its order grows, unless its argument is positive")
    radius = walk.named(walk(sqrt(order**2 + z**2)).without_growth())
    step, square = walk(side / radius), walk(order**2 / radius**2)
    count = ceil(Fraction(walk.depth) / step.valuation)
    powers, one = [step.constant(S.One)], step.ring.one
    for _ in range(count):
        powers.append(powers[-1] * square)
    total, weight, debye = step.like({}, count * step.valuation), powers[0], fmpq_poly([1])
    for k in range(count):
        term = step.like({}, (count - k) * step.valuation)
        for i in range(k + 1):
            term += powers[i].scaled(one * debye[k + 2 * i])
        total, weight = total + weight * term, weight * step
        debye = (
            debye.derivative() * fmpq_poly([0, 0, 1, 0, -1]) / 2
            + (debye * fmpq_poly([1, 0, -5])).integral() / 8
        )
    size = (
        exp(side * (radius + order * (log(z) - log(order + radius)))) / sqrt(2 * radius) * sqrt(pi) ** -side
    )
    return walk(size) * total
