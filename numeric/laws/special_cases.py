"""The chi-square and beta cases of the exact laws, which need no contour. Each returns (cdf, sf)."""

from typing import Any

from ..precision import Context, Real, real


def logdet_tails(ctx: Context, D: int, nu: Any, x: Any) -> tuple[Real, Real]:
    """For D = 1 or 2, D |S|^(1/D) is chi-square with D (nu - D + 1) degrees of freedom when Sigma = I."""
    if D not in (1, 2):
        raise ValueError(f"U is a function of a chi-square variable only for D = 1 or 2; got D={D!r}")
    nu = real(ctx, nu)
    shape, point = D * (nu - D + 1) / 2, D * nu * ctx.exp(-real(ctx, x) / D) / 2
    if point < ctx.eps:  # mpmath's upper function takes time in proportion to -ln(point)
        sf = ctx.gammainc(shape, 0, point, regularized=True)
        return 1 - sf, sf
    return ctx.gammainc(shape, point, regularized=True), ctx.gammainc(shape, 0, point, regularized=True)


def independence_tails(ctx: Context, blocks: tuple[int, int], nu: Any, x: Any) -> tuple[Real, Real]:
    """For blocks (p, q) with p = 1 or 2, exp(-2 i/p) is Beta(p (nu - p - q + 1)/2, p q/2)."""
    if len(blocks) != 2 or min(blocks) not in (1, 2):
        raise ValueError(
            f"i is a function of a beta variable only if one of two blocks is 1 or 2; got {blocks}"
        )
    p, q = sorted(blocks)
    a, b, exponent = p * (real(ctx, nu) - p - q + 1) / 2, ctx.mpf(p * q) / 2, -2 * real(ctx, x) / p
    with ctx.extradps(ctx.dps):  # so that 1 - exp(exponent) keeps the digits of its complement
        sf = ctx.betainc(a, b, 0, ctx.exp(exponent), regularized=True)
        if exponent < ctx.log(ctx.eps) / 2:
            return 1 - sf, sf
        return ctx.betainc(b, a, 0, -ctx.expm1(exponent), regularized=True), sf
