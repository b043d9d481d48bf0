"""The plug-in entropy and information of N multinomial trials, by exact sums over the counts.

Each is a signed sum of h(f) = -f ln f over the frequencies of events, and each count is binomial. The joint
law of two counts is the product of their own times the sum over k of rho^k P_k(x) Q_k(y), where P and Q are
their orthonormal polynomials and rho is their correlation. So a covariance needs sums over one count only.
Where N is too large for that, and no count can be 0 to the working precision, Gauss rules stand for the sums.
"""

from fractions import Fraction
from functools import cache, lru_cache
from math import ceil, log
from operator import mul
from typing import Any

from .arguments import listed, whole
from .precision import Context, Real, context, fraction, real
from .rules import Rule, binomial_masses, gauss, krawtchouk

Event = tuple[int, frozenset[int]]
"""A sign, and the cells that make up the event."""

_MOST_TERMS = 200_000
_MOST_POINTS, _SPARE_BITS = 30, 30
_ROUNDING = 1e-9


def _bias(ctx: Context, cells: list[Fraction], events: list[Event], N: Any) -> Real:
    n = whole("N", N)

    @cache
    def bias(p: Fraction) -> Real:
        return ctx.fsum(w * value for _, w, value in _values(ctx, n, p)) - _h(ctx, real(ctx, p))

    return ctx.fsum(sign * bias(p) for sign, event in events if 0 < (p := sum(cells[i] for i in event)) < 1)


def _variance(ctx: Context, cells: list[Fraction], events: list[Event], N: Any) -> Real:
    n = whole("N", N)
    chances = [(sign, event, p) for sign, event in events if 0 < (p := sum(cells[i] for i in event)) < 1]
    coefficients = cache(lambda p: _coefficients(ctx, n, p))

    @cache
    def covariance(p: Fraction, q: Fraction, both: Fraction) -> Real:
        rho = real(ctx, both - p * q) / ctx.sqrt(real(ctx, p * (1 - p) * q * (1 - q)))
        pairs = zip(coefficients(p), coefficients(q), strict=False)
        return ctx.fsum(rho**k * a * b for k, (a, b) in enumerate(pairs, 1))

    return ctx.fsum(
        s * t * covariance(*sorted((p, q)), sum(cells[i] for i in f & g))
        for s, f, p in chances
        for t, g, q in chances
    )


def _h(ctx: Context, frequency: Real) -> Real:
    return -frequency * ctx.log(frequency) if frequency else ctx.zero


def _values(ctx: Context, n: int, p: Fraction) -> list[tuple[Real, Real, Real]]:
    """The values of a count, each with its weight and its h."""
    return [(x, w, _h(ctx, ctx.mpf(x) / n)) for x, w in _rule(ctx, n, p) if w > ctx.eps**2]


def _rule(ctx: Context, n: int, p: Fraction) -> Rule:
    # With m points the error is below about (m / (n p))^m, since h is analytic but for a count of 0.
    spread = log(n) + log(min(p, 1 - p))
    for count in range(2, _MOST_POINTS + 1):
        if (gain := spread - log(count)) > 0 and count > ceil(ctx.prec * log(2) / gain) + 1:
            return [(ctx.convert(x), ctx.convert(w)) for x, w in _gauss(ctx.dps, n, p, count)]
    if n > _MOST_TERMS:
        raise ValueError(
            f"N = {n} is past the limit of {_MOST_TERMS:,} for so rare a cell, or so many digits"
        )
    return binomial_masses(ctx, n, p)


@lru_cache(maxsize=256)  # the bias, the variance and tables that share a probability need the same rule
def _gauss(dps: int, n: int, p: Fraction, count: int) -> Rule:
    ctx = context(dps)
    return gauss(ctx, krawtchouk(ctx, n, p), count)


def _coefficients(ctx: Context, n: int, p: Fraction) -> list[Real]:
    """E h(X/n) P_k(X) for k = 1, 2, ..., until by Parseval's identity nothing is left of the variance.

    The recurrence runs in fixed point, which is quick, with bits to spare for its instability in the tails.
    """
    points, weights, values = zip(*_values(ctx, n, p), strict=True)
    mean, bits = ctx.fdot(weights, values), 5 * ctx.prec

    def fixed(x: Real) -> int:
        return int(ctx.ldexp(x, bits))

    roots = [ctx.sqrt(w) for w in weights]
    centred = [fixed((value - mean) * root) for value, root in zip(values, roots, strict=True)]
    before, current, xs = [0] * len(points), [*map(fixed, roots)], [*map(fixed, points)]
    left, found = sum(c * c for c in centred) >> bits, []
    negligible = left >> (ctx.prec - _SPARE_BITS)
    with ctx.workprec(bits):
        recurrence = krawtchouk(ctx, n, p)
        while left > negligible and len(found) < (n if type(points[0]) is int else len(points) - 1):
            (a, b), (_, following) = recurrence(len(found)), recurrence(len(found) + 1)
            a, root, scale = fixed(a), fixed(ctx.sqrt(b)), fixed(1 / ctx.sqrt(following))
            rows = zip(xs, current, before, strict=True)
            before = current
            current = [(((x - a) * now - root * last) >> bits) * scale >> bits for x, now, last in rows]
            found.append(sum(map(mul, centred, current)) >> bits)
            left -= found[-1] ** 2 >> bits
    return [ctx.ldexp(c, -bits) for c in found]


def _cells(p: Any) -> tuple[list[Fraction], list[Event]]:
    cells = _normalized(listed(p), p)
    return cells, [(1, frozenset([i])) for i in range(len(cells))]


def _table(p: Any) -> tuple[list[Fraction], list[Event]]:
    rows = [listed(row) for row in listed(p)]
    if len({len(row) for row in rows}) != 1:
        raise ValueError(f"p must be a table of probabilities, with rows of one length; got {p!r}")
    cells, width = _normalized([cell for row in rows for cell in row], p), len(rows[0])
    margins = [range(i, i + width) for i in range(0, len(cells), width)]
    margins += [range(j, len(cells), width) for j in range(width)]
    return cells, [(1, frozenset(m)) for m in margins] + [(-1, frozenset([i])) for i in range(len(cells))]


def _normalized(values: list[Any], given: Any) -> list[Fraction]:
    cells = [fraction("each probability in p", value) for value in values]
    if abs((total := sum(cells)) - 1) > _ROUNDING or min(cells) < 0:
        raise ValueError(f"p must be probabilities that add up to 1; got {given!r}")
    return [cell / total for cell in cells]


DEFINITIONS = {
    "discrete_entropy_bias": lambda ctx, p, N: _bias(ctx, *_cells(p), N),
    "discrete_entropy_variance": lambda ctx, p, N: _variance(ctx, *_cells(p), N),
    "discrete_information_bias": lambda ctx, p, N: _bias(ctx, *_table(p), N),
    "discrete_information_variance": lambda ctx, p, N: _variance(ctx, *_table(p), N),
}
