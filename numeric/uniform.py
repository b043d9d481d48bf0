"""The coefficients of the expansion that is uniform in D, from Bernoulli numbers.

Write each polygamma function of kappa_n as a Laplace integral and sum the geometric series. That leaves
2^(n-1) times the integral of s^(n-3) phi(s) (exp(-a s) - exp(-b s)), where a = nu - D - 1/2, b = nu - 1/2
and phi(s) = (s / sinh s) (s/2) / sinh(s/2).
"""

from .precision import Context, Real


def correction(ctx: Context, n: int, j: int) -> Real:
    """The coefficient of a^-p - b^-p in kappa_n, for p = n + 2j."""
    return 2 ** (n - 1) * ctx.factorial(n + 2 * j - 1) * _phi(ctx, j + 1)


def centred(ctx: Context, k: int, i: int) -> Real:
    """The coefficient of s^(2k+1) D^(2i) in 2 phi(s) sinh(D s/2) / D."""
    return _phi(ctx, k - i) / (4**i * ctx.factorial(2 * i + 1))


def stirling(ctx: Context, k: int) -> Real:
    """The coefficient of nu^-2k in kappa_1 at D = 1."""
    return 4**k * ctx.bernoulli(2 * k) / (2 * k)


def _phi(ctx: Context, k: int) -> Real:
    """The coefficient of s^(2k)."""
    over_sinh = [(2 - 4**j) * ctx.bernoulli(2 * j) / ctx.factorial(2 * j) for j in range(k + 1)]
    return ctx.fsum(over_sinh[k - j] * over_sinh[j] / 4**j for j in range(k + 1))
