"""Moments of the log determinant and of entropy, each as its exact definition (Marrelec and Benali 2011).

S is Wishart with `nu` degrees of freedom in `D` dimensions, and U = -ln(|S| / |nu Sigma|). For circular
complex data h(Sigma) = ln|pi e Sigma|, so that an entropy holds the log determinant whole, and not by half.
"""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import cache
from inspect import signature
from math import comb
from typing import Any

from sympy import Add, Expr, Rational, S, Sum, Symbol, log, loggamma, polygamma, symbols

from ..result import Series
from .blocks import Blocks
from .parameters import DegreesOfFreedom, Option, Parameter, Real, Sizes, Whole
from .quantity import QUANTITIES, Emitted, F, defined

D, nu, t, d = symbols("D nu t d")

DIMENSION = Whole("D", (7, 1, 300))
BLOCKS = Sizes("blocks", ((1, 2, 3), (1, 1), (1000, 1), (1,) * 12), DIMENSION)
INDEX = Whole("n", (3, 1, 2, 4), most=1_000, is_index=True)
VARIABLE = DegreesOfFreedom()
FIELD = Option("field", ("real", "complex"))

BETA = {"real": S.One, "complex": S(2)}
"""The number of real parts of a variable."""


def nonsingular(D: Expr, nu: Expr) -> list[Any]:
    """Where S has a density."""
    return [nu > D - 1]


def wishart(summary: str, *parameters: Parameter, **facts: Any) -> Callable[[F], F]:
    """Declare a quantity in D and nu, which is emitted unless `facts` say otherwise."""
    facts = {"support": nonsingular, "emitted": Emitted(), **facts}

    def declare(definition: F) -> F:
        field = [FIELD] * (FIELD.name in signature(definition).parameters)
        return defined(summary, DIMENSION, *parameters, *field, VARIABLE, **facts)(definition)

    return declare


def shape(nu: Expr, d: Any, field: str) -> Expr:
    """|S| is a product of independent gamma variables, of which the d-th has this shape (Bartlett)."""
    return BETA[field] * (nu + 1 - d) / 2


def _centred(D: Expr, nu: Expr, field: str, n: int = 3) -> Expr | None:
    """psi(1/2 + z) - ln z is even in 1/z, so higher cumulants are even or odd in the mean of shape - 1/2."""
    is_fixed_symbol = D.is_Symbol and not nu.has(D)
    return nu - (D - 1) / 2 - 1 / BETA[field] if is_fixed_symbol and n > 2 else None


def _cumulant_series(order: int, n: int | Symbol, D: Expr, nu: Expr, field: str) -> Series:
    """With a symbolic n, `order` counts terms. The engine counts from nu^-n, where the second one stands."""
    return QUANTITIES["cumulant"].expanded(
        order - 2 * isinstance(n, Symbol), {"n": n, "D": D, "nu": nu, "field": field}
    )


@wishart(
    "n-th cumulant of U = -ln(det S / det(nu Sigma))",
    replace(INDEX, least_symbol=2),
    derivation=_cumulant_series,
    emitted=Emitted(range(1, 21)),
)
def cumulant(n: int | Symbol, D: Expr = D, nu: Expr = nu, field: str = "real") -> Expr:
    """The n-th cumulant of U (equations 7 and 8)."""
    polygammas = S.NegativeOne**n * Sum(polygamma(n - 1, shape(nu, d, field)), (d, 1, D))
    return D * log(shape(nu, 1, field)) + polygammas if n == 1 else polygammas


@wishart("n-th central moment of U", replace(INDEX, most=100), emitted=Emitted(range(1, 11)))
def central_moment(n: int, D: Expr = D, nu: Expr = nu, field: str = "real") -> Expr:
    """The n-th central moment of U."""

    @cache
    def moment(k: int) -> Expr:
        terms = (comb(k - 1, j - 1) * cumulant(j, D, nu, field) * moment(k - j) for j in range(2, k + 1))
        return Add(*terms) if k else S.One

    return moment(n)


@wishart(
    "n-th cumulant of U over its standard deviation", INDEX, emitted=Emitted(range(1, 11)), centred=_centred
)
def standardized_cumulant(n: int, D: Expr = D, nu: Expr = nu, field: str = "real") -> Expr:
    """The n-th cumulant of U over its standard deviation."""
    return cumulant(n, D, nu, field) / cumulant(2, D, nu, field) ** Rational(n, 2)


@wishart("skewness of U", centred=_centred)
def skewness(D: Expr = D, nu: Expr = nu, field: str = "real") -> Expr:
    """Skewness of U (section 2.1)."""
    return standardized_cumulant(3, D, nu, field)


@wishart("excess kurtosis of U", centred=_centred)
def kurtosis(D: Expr = D, nu: Expr = nu, field: str = "real") -> Expr:
    """Excess kurtosis of U (section 2.1)."""
    return standardized_cumulant(4, D, nu, field)


@wishart(
    "ln E exp(t U)",
    Real("t", (Fraction(-2, 3), Fraction(1, 8))),
    support=lambda D, nu, t, field: [nu > D - 1, nu > D - 1 + 2 * t / BETA[field]],
    emitted=None,
)
def cumulant_generating_function(D: Expr = D, nu: Expr = nu, t: Expr = t, field: str = "real") -> Expr:
    """ln E exp(t U) (equation 6)."""
    return D * t * log(shape(nu, 1, field)) + Sum(
        loggamma(shape(nu, d, field) - t) - loggamma(shape(nu, d, field)), (d, 1, D)
    )


@wishart("E h(S/nu) - h(Sigma)")
def entropy_bias(D: Expr = D, nu: Expr = nu, field: str = "real") -> Expr:
    """E h(S/nu) - h(Sigma) (equation 18)."""
    return -BETA[field] * cumulant(1, D, nu, field) / 2


@wishart("Var h(S/nu)")
def entropy_variance(D: Expr = D, nu: Expr = nu, field: str = "real") -> Expr:
    """Var h(S/nu), which is also the posterior variance of h(Sigma) (equation 20)."""
    return BETA[field] ** 2 * cumulant(2, D, nu, field) / 4


@wishart("E[h(Sigma) given S] - h(S/nu)")
def posterior_entropy_bias(D: Expr = D, nu: Expr = nu, field: str = "real") -> Expr:
    """E[h(Sigma) given S] - h(S/nu) (equation 22)."""
    return BETA[field] * cumulant(1, D, nu, field) / 2


@wishart("E i(S/nu) - i(Sigma)", BLOCKS)
def multiinformation_bias(blocks: Blocks, nu: Expr = nu, field: str = "real") -> Expr:
    """E i(S/nu) - i(Sigma) (section 4.1)."""
    return blocks.sum(lambda size: entropy_bias(size, nu, field)) - entropy_bias(blocks.D, nu, field)


@wishart("E[i(Sigma) given S] - i(S/nu)", BLOCKS)
def posterior_multiinformation_bias(blocks: Blocks, nu: Expr = nu, field: str = "real") -> Expr:
    """E[i(Sigma) given S] - i(S/nu) (section 4.2)."""

    def digammas(size: Expr) -> Any:
        # A block of an inverse Wishart matrix loses a degree of freedom for each variable outside it.
        return Sum(polygamma(0, shape(nu, d, field)), (d, blocks.D - size + 1, blocks.D))

    return BETA[field] * (digammas(blocks.D) - blocks.sum(digammas)) / 2
