"""The referee of the exact laws: their moment generating functions, integrated along a ray in mpmath."""

from collections import Counter
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any

from ..arguments import beta_of, block_sizes, group_degrees, whole, wishart_point
from ..precision import Context, Real, fraction, real

Factors = dict[tuple[int, Fraction], int]
"""The power of each Gamma_d(z (1 - t/z1)) z^(d z t/z1), by (d, nu), where z = beta nu/2."""


def logdet(kind: str, ctx: Context, D: Any, nu: Any, x: Any, field: str = "real") -> Real:
    """The "pdf", "cdf" or "sf" of U at x (Marrelec and Benali 2011, equation 6)."""
    return _invert(kind, ctx, {wishart_point(D, nu): 1}, beta_of(field), fraction("x", x))


def independence(
    kind: str, ctx: Context, blocks: Iterable[Any], nu: Any, x: Any, field: str = "real"
) -> Real:
    """The same for i(S) when the blocks are independent. It is -beta/2 times the log of Wilks' ratio."""
    sizes = block_sizes(blocks)
    D, nu = wishart_point(sum(sizes), nu)
    if len(sizes) < 2:
        raise ValueError(f"pass two or more blocks; got blocks={blocks!r}")
    factors = {(D, nu): 1} | {(size, nu): -count for size, count in Counter(sizes).items()}
    return _positive(kind, ctx, factors, field, x, Fraction(beta_of(field), 2))


def sphericity(kind: str, ctx: Context, D: Any, nu: Any, x: Any, field: str = "real") -> Real:
    """The same for -ln(|S| / (tr S / D)^D). The trace is a gamma variable, independent of the ratio."""
    D, nu = wishart_point(whole("D", D, 2), nu)
    return _positive(kind, ctx, {(D, nu): 1, (1, D * nu): -1}, field, x, Fraction(1))


def equal_covariances(kind: str, ctx: Context, D: Any, nus: Any, x: Any, field: str = "real") -> Real:
    """The same for Box's M."""
    D, nus = group_degrees(D, nus)
    factors = {(D, nu): count for nu, count in Counter(nus).items()} | {(D, sum(nus, Fraction())): -1}
    return _positive(kind, ctx, factors, field, x, nus[0])


def _positive(kind: str, ctx: Context, factors: Factors, field: str, x: Any, scale: Fraction) -> Real:
    if fraction("x", x) <= 0:
        raise ValueError(f"pass a positive x; got x={x}")
    value = _invert(kind, ctx, factors, beta_of(field), fraction("x", x) / scale)
    return value / real(ctx, scale) if kind == "pdf" else value


def _multivariate_gamma(ctx: Context, D: int, beta: int, z: Real) -> Real:
    """The product of Gamma(z - beta j/2) over j < D, from the smallest argument up."""
    step = 2 // beta
    arguments = [z - ctx.mpf(beta * j) / 2 for j in reversed(range(D))]
    gammas = [ctx.gamma(argument) for argument in arguments[:step]]
    for argument in arguments[:-step]:
        gammas.append(gammas[-step] * argument)
    return ctx.fprod(gammas)


def _invert(kind: str, ctx: Context, factors: Factors, beta: int, exact_x: Fraction) -> Real:
    first = next(iter(factors))[1]
    exact_pole = min(beta * (nu - d + 1) / 2 * first / nu for d, nu in factors)
    total = int(sum(d * power * nu / first for (d, nu), power in factors.items()))
    size = sum(d * abs(power) * max(nu / first, first / nu) for (d, nu), power in factors.items())
    nu, x, pole, size = (real(ctx, value) for value in (first, exact_x, exact_pole, size))
    # Room for the size of the gamma functions' exponents, at the farthest t that x can call for.
    reach = ctx.exp(max(-x / total, 0)) * nu if total else nu + size**2 / x
    working = ctx.dps + 10 + int(ctx.log10(size * (1 + reach + nu * abs(x)) * (1 + 1 / pole)))

    with ctx.workdps(2 * working):
        pole = real(ctx, exact_pole)
        rows = [
            (d, real(ctx, beta * nu / 2), real(ctx, nu / first), power) for (d, nu), power in factors.items()
        ]

        def gammas(t: Real) -> Real:
            return ctx.fprod(_multivariate_gamma(ctx, d, beta, z - a * t) ** power for d, z, a, power in rows)

        shifted = real(ctx, exact_x) - ctx.fsum(d * power * a * ctx.log(z) for d, z, a, power in rows)
        norm = gammas(ctx.zero)

        def kernel(t: Real) -> Real:
            return gammas(t) / norm * ctx.exp(-t * shifted)

        # Integrate the smaller tail; the kernel falls through t = 0 if x is above the mean.
        upper = kernel(pole * ctx.mpf(10) ** -working) < 1

    with ctx.workdps(working):
        place = (lambda s: pole / (1 + ctx.exp(-s))) if upper else (lambda s: -pole * ctx.exp(s))
        c = place(_near_minimum(lambda s: ctx.log(kernel(place(s)) / abs(place(s))), ctx.zero, ctx.one))
        peak, width = kernel(c), min(abs(c), pole - c) / 2
        while kernel(c - width) * kernel(c + width) > 8 * peak**2:
            width /= 2
        ray = width * ctx.expjpi(ctx.mpf(3) / 8)

    def integrand(r: Real) -> Real:
        with ctx.workdps(working):
            t = c + r * ray
            return ray / width * kernel(t) / peak * (1 if kind == "pdf" else c / t)

    stops = [0, 1]
    while abs(integrand(stops[-1])) * stops[-1] > ctx.eps:
        stops.append(3 * stops[-1])
    value = ctx.quad(integrand, stops, method="gauss-legendre").imag * peak * width / ctx.pi
    if kind == "pdf":
        return value
    return value / abs(c) if (kind == "sf") == upper else 1 - value / abs(c)


def _near_minimum(function: Callable[[Real], Real], s: Real, step: Real) -> Real:
    """A point at which a unimodal function is within 0.01 of its minimum."""
    height = function(s)
    while True:
        left, right = function(s - step), function(s + step)
        if min(left, right) < height:
            s, height = (s - step, left) if left < right else (s + step, right)
        elif left + right - 2 * height < 0.01:
            return s
        else:
            step /= 4
