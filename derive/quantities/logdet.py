"""The Edgeworth and Cornish-Fisher series of Z = (U - kappa_1)/sqrt(kappa_2), in powers of nu^(-1/2).

The r-th cumulant of Z is s^(r-2) times a series in 1/nu, with s = sqrt(2/(beta D nu)). Putting those into
the polynomials for a general law, and collecting powers, gives the series.
"""

from collections.abc import Sequence
from functools import partial
from typing import Any

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx
from sympy import Add, Expr, Poly, Rational, S, Symbol

from ...notation.rows.integrals import normal_cdf, normal_density
from ..edgeworth.univariate import NearlyNormal
from ..engine import expansion_of
from ..limits import OrderLimit
from ..polynomials import to_sympy
from ..result import Series
from . import wishart
from .quantity import derived
from .wishart import BETA, DIMENSION, FIELD, D, nu

x, z = Symbol("x"), Symbol("z")

# The number of terms grows as the number of partitions of the order.
_LIMIT = OrderLimit("a series of the law of U", 12)
_of_the_law = partial(derived, support=wishart.nonsingular, limit=_LIMIT, may_grow=True)


def edgeworth_polynomials(weight: int) -> list[fmpq_mpoly]:
    """Q_0 = 0, Q_1, ... in rho3, rho4, ... and x: a general distribution function is Phi + phi * sum Q_k."""
    law = NearlyNormal(weight + 2, extra=("x",))
    variable = law.ring.gens()[-1]
    hermite = [law.zero + 1]
    while len(hermite) < 3 * weight:
        hermite.append(variable * hermite[-1] - hermite[-1].derivative("x"))
    rows = law.distribution(weight)
    return [sum((c * hermite[d] for d, c in row.items()), law.zero) for row in rows]


def cornish_fisher_polynomials(weight: int) -> list[fmpq_mpoly]:
    """The terms of a general quantile, in rho3, rho4, ... and the normal quantile."""
    return NearlyNormal(weight + 2, extra=("z",)).quantile(weight)


@_of_the_law("distribution function of the standardized U", DIMENSION, FIELD)
def logdet_edgeworth(order: int, D: Expr, field: str) -> Series:
    """P(Z <= x)."""
    corrections, conditions = _terms(edgeworth_polynomials, order, D, x, field)

    def build() -> dict[Expr, Expr]:
        terms = {power: normal_density(x) * c for power, c in corrections().items() if power}
        return {S.Zero: normal_cdf(x), **terms}

    return Series("logdet_edgeworth", nu, order, build, conditions=conditions)


@_of_the_law("quantile of the standardized U", DIMENSION, FIELD)
def logdet_cornish_fisher(order: int, D: Expr, field: str) -> Series:
    """The quantile of Z at the level whose normal quantile is z."""
    build, conditions = _terms(cornish_fisher_polynomials, order, D, z, field)
    return Series("logdet_cornish_fisher", nu, order, build, conditions=conditions)


def _terms(polynomials: Any, order: int, D: Expr, variable: Symbol, field: str) -> tuple[Any, list[Any]]:
    """What builds the terms, and what they assume."""
    if not D.has(nu):
        parts = _collected(polynomials(2 * order), field)
        return lambda: _to_sympy(parts, D, variable, field), []
    # Each weight is then smaller than the last by the size of the skewness.
    step = min(expansion_of(wishart.skewness(D, nu, field), nu, 1).terms, default=1)
    if step <= 0:
        raise ValueError(f"at D = {D} the law nears the normal only like a power of the logarithm of nu")
    weight = int(order / step)
    rho = [wishart.standardized_cumulant(r, D, nu, field) for r in range(3, weight + 3)]
    total = Add(*(to_sympy(polynomial, [*rho, variable]) for polynomial in polynomials(weight)))
    expansion = expansion_of(total, nu, order)
    return lambda: expansion.series("").terms, expansion.conditions


def _collected(polynomials: Sequence[fmpq_mpoly], field: str) -> list[fmpq_mpoly]:
    """For each k, the coefficient of s^k, as a polynomial in D and the polynomials' last variable."""
    weight = len(polynomials) - 1
    ring = fmpq_mpoly_ctx.get(("s", "D", "x"), "lex")
    s, _, variable = ring.gens()
    cut = s ** (weight + 1)
    rho = [_standardized_cumulant(r, weight, ring, field) for r in range(3, weight + 3)]

    products: dict[tuple[int, ...], fmpq_mpoly] = {(): ring.constant(1)}

    def product(factors: tuple[int, ...]) -> fmpq_mpoly:
        if factors not in products:
            products[factors] = product(factors[:-1]) * rho[factors[-1]] % cut
        return products[factors]

    total = ring.constant(0)
    for polynomial in polynomials:
        for factors, coefficients in by_cumulants(polynomial).items():
            total += product(factors) * sum(c * variable**k for k, c in coefficients.items())
    return [total // s**k % s for k in range(weight + 1)]


def by_cumulants(polynomial: fmpq_mpoly) -> dict[tuple[int, ...], dict[int, fmpq]]:
    """Its terms as {the cumulants in a product, counted from rho3 = 0: {power of x: coefficient}}."""
    grouped: dict[tuple[int, ...], dict[int, fmpq]] = {}
    for (*powers, degree), c in polynomial.terms():
        factors = tuple(r for r, power in enumerate(powers) for _ in range(power))
        grouped.setdefault(factors, {})[int(degree)] = c
    return grouped


def _standardized_cumulant(r: int, weight: int, ring: fmpq_mpoly_ctx, field: str) -> fmpq_mpoly:
    """rho_r through s^weight, as a polynomial in s and D."""
    s, dimension, _ = ring.gens()
    second, own = (
        wishart.cumulant(n, field=field) * wishart.shape(nu, 1, field) ** (n - 1) / D for n in (2, r)
    )
    terms = expansion_of(own / second ** Rational(r, 2), nu, (weight + 2 - r) // 2).series("").terms
    total = ring.constant(0)
    for power, coefficient in terms.items():
        for (degree,), c in Poly(coefficient, D).terms():
            total += (
                fmpq(c.p, c.q) * dimension**degree * (int(BETA[field]) * dimension * s**2 / 2) ** int(power)
            )
    return total * s ** (r - 2)


def _to_sympy(parts: Sequence[fmpq_mpoly], D: Expr, variable: Expr, field: str) -> dict[Expr, Expr]:
    def coefficient(k: int) -> Expr:
        return (
            (2 / BETA[field]) ** Rational(k, 2)
            / D ** Rational(k, 2)
            * to_sympy(parts[k], [S.One, D, variable])
        )

    return {Rational(k, 2): coefficient(k) for k in range(len(parts))}
