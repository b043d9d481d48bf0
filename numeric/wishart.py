"""Moments of the log determinant and of entropy, from their polygamma sums (Marrelec and Benali 2011)."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache, partial
from itertools import accumulate
from math import comb, prod
from operator import mul
from typing import Any

from .arguments import beta_of, block_sizes, group_degrees, whole, wishart_point
from .precision import Context, Real, context, fraction, real


def polygamma_sum(ctx: Context, m: int, first: Fraction, count: int, beta: int) -> Real:
    """The sum of psi^(m)(first + beta j/2) over j < count, where psi^(-1) is ln Gamma.

    The even and the odd j each step by 1, and a unit-step sum of polygammas telescopes, so a million
    terms cost no more than one.
    """
    return ctx.convert(_polygamma_sum(ctx.prec, m, first, count, beta))


@lru_cache(maxsize=4096)  # every moment at a point needs the same cumulants
def _polygamma_sum(precision: int, m: int, first: Fraction, count: int, beta: int) -> Real:
    # The two ends share about as many leading bits as `first` has; at a fixed precision they could be equal.
    bits = precision + 2 * int(first + 1 / first).bit_length()
    ctx, psi = _fixed_context(bits), partial(_polygamma, bits)

    def antidifference(z: Fraction) -> Real:
        return real(ctx, z - 1) * psi(m, z) + (m * psi(m - 1, z) if m else -real(ctx, z))

    runs = [(first, (count + 1) // 2), (first + Fraction(1, 2), count // 2)]
    runs = runs if beta == 1 else [(first, count)]
    if m < 0:
        return ctx.fsum(_log_gammas(ctx, real(ctx, start), length) for start, length in runs)
    if count <= 4:
        return ctx.fsum(psi(m, first + Fraction(beta * j, 2)) for j in range(count))
    return ctx.fsum(antidifference(start + length) - antidifference(start) for start, length in runs)


@lru_cache(maxsize=4096)  # neighbouring cumulants and dimensions share their ends
def _polygamma(bits: int, m: int, z: Fraction) -> Real:
    ctx = _fixed_context(bits)
    return ctx.psi(m, real(ctx, z))


@lru_cache(maxsize=64)
def _fixed_context(bits: int) -> Context:
    """Shared between threads, so nothing may change its precision."""
    return context(bits * 31 // 100 + 1)


def _log_gammas(ctx: Context, z: Real, count: int) -> Real:
    """The sum of ln Gamma(z + k) over k < count, by Gamma(z + 1) = z Gamma(z)."""
    ratios = accumulate((z + k for k in range(count - 1)), mul)
    return count * ctx.loggamma(z) + ctx.ln(prod(ratios))


def cumulant_generating_function(ctx: Context, t: Any, D: Any, nu: Any, field: str = "real") -> Real:
    (D, nu), beta = wishart_point(D, nu), beta_of(field)
    t, first = fraction("t", t), beta * (nu + 1 - D) / 2
    if t >= first:
        raise ValueError(f"t must be below the first pole, {float(first):g}; got {float(t):g}")
    if t == 0:
        return ctx.zero
    ratio = polygamma_sum(ctx, -1, first - t, D, beta) - polygamma_sum(ctx, -1, first, D, beta)
    return real(ctx, D * t) * ctx.log(real(ctx, beta * nu / 2)) + ratio


def cumulant(ctx: Context, n: Any, D: Any, nu: Any, field: str = "real") -> Real:
    n, (D, nu), beta = whole("n", n), wishart_point(D, nu), beta_of(field)
    polygammas = (-1) ** n * polygamma_sum(ctx, n - 1, beta * (nu + 1 - D) / 2, D, beta)
    return polygammas + D * ctx.log(real(ctx, beta * nu / 2)) if n == 1 else polygammas


def central_moment(ctx: Context, n: Any, D: Any, nu: Any, field: str = "real") -> Real:
    """n! times the coefficient of t^n in exp(sum of kappa_j t^j / j!), j from 2."""
    n, _, _ = whole("n", n), wishart_point(D, nu), beta_of(field)
    kappa = [0, 0] + [cumulant(ctx, j, D, nu, field) for j in range(2, n + 1)]
    moments = [ctx.one]
    for k in range(n):
        moments.append(ctx.fsum(comb(k, j) * kappa[j + 1] * moments[k - j] for j in range(k + 1)))
    return moments[n]


def standardized_cumulant(ctx: Context, n: Any, D: Any, nu: Any, field: str = "real") -> Real:
    return cumulant(ctx, n, D, nu, field) / ctx.sqrt(cumulant(ctx, 2, D, nu, field)) ** whole("n", n)


def entropy_cumulant(n: int, sign: int, ctx: Context, D: Any, nu: Any, field: str = "real") -> Real:
    """Of sign * beta U/2."""
    return (sign * ctx.mpf(beta_of(field)) / 2) ** n * cumulant(ctx, n, D, nu, field)


def multiinformation_cumulant(
    ctx: Context, n: Any, blocks: Any, nu: Any, D: Any = None, field: str = "real"
) -> Real:
    """Of i(S) under independence. Each block's U is independent of i(S), and U = 2 i/beta + their sum."""
    n, (sizes, D), beta = whole("n", n), _blocks(blocks, D), beta_of(field)
    if sizes.total() == 1:
        return _zero(ctx, D, nu)
    parts = ctx.fsum(k * cumulant(ctx, n, size, nu, field) for size, k in sizes.items())
    return (cumulant(ctx, n, D, nu, field) - parts) * beta**n / 2**n


def posterior_multiinformation_bias(
    ctx: Context, blocks: Any, nu: Any, D: Any = None, field: str = "real"
) -> Real:
    (sizes, D), beta = _blocks(blocks, D), beta_of(field)
    if sizes.total() == 1:
        return _zero(ctx, D, nu)
    first = beta * (wishart_point(D, nu)[1] + 1 - D) / 2
    parts = ctx.fsum(k * polygamma_sum(ctx, 0, first, size, beta) for size, k in sizes.items())
    return beta * (polygamma_sum(ctx, 0, first, D, beta) - parts) / 2


def sphericity_cumulant(ctx: Context, n: Any, D: Any, nu: Any, field: str = "real") -> Real:
    """The trace is a gamma variable independent of the statistic, which is U + D ln(tr S/(D nu))."""
    D, nu = wishart_point(whole("D", D, 2), nu)
    return cumulant(ctx, n, D, nu, field) - D ** whole("n", n) * cumulant(ctx, n, 1, D * nu, field)


def equal_covariances_cumulant(
    ctx: Context, n: Any, D: Any, nu: Any, shares: Any, field: str = "real"
) -> Real:
    """The pooled S is independent of M, and M + nu U is the sum of nu_g U_g."""
    D, nus = group_degrees(D, [fraction("each share", share) * fraction("nu", nu) for share in shares])
    each = [real(ctx, nu) ** whole("n", n) * cumulant(ctx, n, D, nu, field) for nu in (*nus, sum(nus))]
    return ctx.fsum(each[:-1]) - each[-1]


DEFINITIONS = {
    "cumulant": cumulant,
    "uniform_cumulant": cumulant,
    "central_moment": central_moment,
    "standardized_cumulant": standardized_cumulant,
    "skewness": lambda ctx, D, nu, field="real": standardized_cumulant(ctx, 3, D, nu, field),
    "kurtosis": lambda ctx, D, nu, field="real": standardized_cumulant(ctx, 4, D, nu, field),
    "cumulant_generating_function": cumulant_generating_function,
    "entropy_bias": partial(entropy_cumulant, 1, -1),
    "entropy_variance": partial(entropy_cumulant, 2, 1),
    "posterior_entropy_bias": partial(entropy_cumulant, 1, 1),
    "multiinformation_bias": lambda ctx, blocks, nu, D=None, field="real": multiinformation_cumulant(
        ctx, 1, blocks, nu, D, field
    ),
    "multiinformation_cumulant": multiinformation_cumulant,
    "posterior_multiinformation_bias": posterior_multiinformation_bias,
    "sphericity_cumulant": sphericity_cumulant,
    "equal_covariances_cumulant": equal_covariances_cumulant,
}


def _zero(ctx: Context, D: Any, nu: Any) -> Real:
    """Known without cancellation, since a computed 0 is believed only after thousands of digits."""
    wishart_point(D, nu)
    return ctx.zero


def _blocks(blocks: Any, D: Any) -> tuple[Counter[int], int]:
    """How many blocks have each size, and the total."""
    if isinstance(blocks, str) and blocks == "singletons":
        return Counter({1: whole("D", D)}), whole("D", D)
    sizes = block_sizes(blocks)
    if D is not None and whole("D", D) != sum(sizes):
        raise ValueError(f"blocks {tuple(sizes)} add up to {sum(sizes)}, not to D = {D}; leave D out")
    return Counter(sizes), sum(sizes)
