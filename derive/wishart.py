"""The first paper's quantities, each as its exact definition (Marrelec and Benali 2011).

S is Wishart with `nu` degrees of freedom in `D` dimensions, and U = -ln(|S| / |nu Sigma|).
"""

from functools import cache
from math import comb
from typing import Any

from sympy import Add, Expr, Rational, S, Sum, Symbol, log, loggamma, polygamma, symbols

from .blocks import Blocks

D, nu, t, d = symbols("D nu t d")


def cumulant_generating_function(D: Expr = D, nu: Expr = nu, t: Expr = t) -> Expr:
    """ln E exp(t U) (equation 6)."""
    return D * t * log(nu / 2) + Sum(
        loggamma((nu - 2 * t + 1 - d) / 2) - loggamma((nu + 1 - d) / 2), (d, 1, D)
    )


def cumulant(n: int | Symbol, D: Expr = D, nu: Expr = nu) -> Expr:
    """The n-th cumulant of U (equations 7 and 8)."""
    polygammas = S.NegativeOne**n * Sum(polygamma(n - 1, (nu + 1 - d) / 2), (d, 1, D))
    return D * log(nu / 2) + polygammas if n == 1 else polygammas


def central_moment(n: int, D: Expr = D, nu: Expr = nu) -> Expr:
    """The n-th central moment of U."""

    @cache
    def moment(k: int) -> Expr:
        terms = (comb(k - 1, j - 1) * cumulant(j, D, nu) * moment(k - j) for j in range(2, k + 1))
        return Add(*terms) if k else S.One

    return moment(n)


def standardized_cumulant(n: int, D: Expr = D, nu: Expr = nu) -> Expr:
    """The n-th cumulant of U over its standard deviation."""
    return cumulant(n, D, nu) / cumulant(2, D, nu) ** Rational(n, 2)


def skewness(D: Expr = D, nu: Expr = nu) -> Expr:
    """Skewness of U (section 2.1)."""
    return standardized_cumulant(3, D, nu)


def kurtosis(D: Expr = D, nu: Expr = nu) -> Expr:
    """Excess kurtosis of U (section 2.1)."""
    return standardized_cumulant(4, D, nu)


def entropy_bias(D: Expr = D, nu: Expr = nu) -> Expr:
    """E h(S/nu) - h(Sigma) (equation 18)."""
    return -cumulant(1, D, nu) / 2


def entropy_variance(D: Expr = D, nu: Expr = nu) -> Expr:
    """Var h(S/nu), which is also the posterior variance of h(Sigma) (equation 20)."""
    return cumulant(2, D, nu) / 4


def posterior_entropy_bias(D: Expr = D, nu: Expr = nu) -> Expr:
    """E[h(Sigma) given S] - h(S/nu) (equation 22)."""
    return cumulant(1, D, nu) / 2


def multiinformation_bias(blocks: Blocks, nu: Expr = nu) -> Expr:
    """E i(S/nu) - i(Sigma) (section 4.1)."""
    return blocks.sum(lambda size: entropy_bias(size, nu)) - entropy_bias(blocks.D, nu)


def posterior_multiinformation_bias(blocks: Blocks, nu: Expr = nu) -> Expr:
    """E[i(Sigma) given S] - i(S/nu) (section 4.2)."""

    def digammas(size: Expr) -> Any:
        # A block of an inverse Wishart matrix loses a degree of freedom for each variable outside it.
        return Sum(polygamma(0, (nu + 1 - d) / 2), (d, blocks.D - size + 1, blocks.D))

    return (digammas(blocks.D) - blocks.sum(digammas)) / 2
