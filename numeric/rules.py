"""Points and weights that stand for a law: its own masses, or its Gauss rule."""

from bisect import bisect_right
from collections.abc import Callable
from fractions import Fraction
from math import ceil, log2

from .precision import Context, Real, real

Rule = list[tuple[Real, Real]]
Recurrence = Callable[[int], tuple[Real, Real]]
"""(a, b) at k, where the monic orthogonal polynomials obey P[k+1] = (x - a) P[k] - b P[k-1]."""

_STEPS, _GUARD_BITS = 2**50, 64


def krawtchouk(ctx: Context, n: Real, p: Real) -> Recurrence:
    """The recurrence of the binomial law."""
    chance = real(ctx, p)
    return lambda k: (chance * (n - k) + k * (1 - chance), k * chance * (1 - chance) * (n - k + 1))


def binomial_masses(ctx: Context, n: int, p: Fraction) -> Rule:
    """Every value of a binomial variable, with its probability."""
    mass, odds, rule = real(ctx, 1 - p) ** n, real(ctx, p / (1 - p)), []
    for k in range(n + 1):
        rule.append((k, mass))
        mass *= odds * (n - k) / (k + 1)
    return rule


def gauss(ctx: Context, recurrence: Recurrence, count: int) -> Rule:
    """The rule with `count` points. They are found in doubles, and Newton's method refines them."""
    (mean, _), (_, variance) = recurrence(0), recurrence(1)
    sd = ctx.sqrt(variance)
    rows = [((a - mean) / sd, b / variance) for a, b in map(recurrence, range(count))]
    norm, rule = ctx.fprod(b for _, b in rows[1:]), []
    # Fixed point is quick. The polynomials are about as small as the root of the norm.
    bits = ctx.prec + _GUARD_BITS + max(0, -int(ctx.mag(norm)))
    fixed = [(int(ctx.ldexp(a, bits)), int(ctx.ldexp(b, bits))) for a, b in rows]
    for start in _zeros([(float(a), float(b)) for a, b in rows]):
        z, before, slope = int(ctx.ldexp(start, bits)), 0, 0
        for _ in range(2 + ceil(log2(max(1, ctx.dps / 12)))):
            before, value, slope_before, slope = 0, 1 << bits, 0, 0
            for a, b in fixed:
                slope_before, slope = slope, value + ((z - a) * slope - b * slope_before >> bits)
                before, value = value, (z - a) * value - b * before >> bits
            z -= (value << bits) // slope
        rule.append((mean + sd * ctx.ldexp(z, -bits), ctx.ldexp(norm, 2 * bits) / (before * slope)))
    return rule


def _zeros(rows: list[tuple[float, float]]) -> list[float]:
    """The zeros of the last polynomial, by bisection on Sturm's count."""

    def count_below(step: int) -> int:
        ratio, count = 1.0, 0
        for a, b in rows:
            ratio = (a - step * unit - b / ratio) or 1e-300
            count += ratio < 0
        return count

    unit = (max(abs(a) for a, _ in rows) + 2 * max(b for _, b in rows) ** 0.5) / _STEPS
    grid = range(-_STEPS, _STEPS)
    return [grid[bisect_right(grid, k, key=count_below)] * unit for k in range(len(rows))]
