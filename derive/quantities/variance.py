"""The variance of the sample mutual information of two normal blocks, as a series in 1/nu.

    alpha^2 Var i(S) = kappa_2(D1 + D2) - kappa_2(D1) - kappa_2(D2) + 2 C,      C = Cov(ln|S_1|, ln|S_2|),

where Jack's parameter alpha is 2 for real data and 1 for complex.
C obeys the differential equations of the matrix-argument 2F1. In the power sums p_r of the squared
canonical correlations, with u_r = r dC/dp_r and u_rs = s du_r/dp_s, they are, for t = 0, 1, ...

    (nu - alpha + 1) u_(t+1) = alpha [t = 0] + W_t - W_(t+1),
    W_t = (alpha - 1) t u_t + alpha sum_(r+s=t) u_rs + sum_(r>t) p_(r-t) u_r,

so each order follows from the one before. docs/methods/variance.md has the derivation.
"""

from math import comb
from typing import Any

from flint import fmpq_mpoly, fmpq_mpoly_ctx
from sympy import Expr, S, Symbol

from ..engine import expansion_of
from ..limits import OrderLimit
from ..polynomials import to_sympy
from ..result import Series
from .parameters import Whole
from .quantity import Emitted, Statistics, derived
from .wishart import BETA, FIELD, VARIABLE, cumulant


@derived(
    "Var i(S/nu) for two blocks, at any correlations",
    Whole("D1", (3, 1)),
    Whole("D2", (4, 1)),
    FIELD,
    VARIABLE,
    support=lambda D1, D2, nu: [nu > D1 + D2 - 1],
    limit=OrderLimit("a series in power sums", 20),
    emitted=Emitted(),
    statistics=Statistics.CORRELATIONS,
)
def mutual_information_variance(order: int, D1: Expr, D2: Expr, nu: Any, field: str) -> Series:
    """Var i(S), in the block sizes and the power sums p1, p2, ..."""
    [symbol] = nu.free_symbols
    alpha = int(2 / BETA[field])
    joint, first, second = (cumulant(2, size, nu, field) for size in (D1 + D2, D1, D2))
    exact = (joint - first - second) / alpha**2
    independent, covariance = expansion_of(exact, symbol, order), _logdet_covariance(order, alpha)
    if symbol != nu:  # the binomial series of (N - 1)^-k
        covariance = [
            sum((comb(j, k) * covariance[k] for k in range(j)), c) for j, c in enumerate(covariance)
        ]

    def build() -> dict[Expr, Expr]:
        terms = independent.series("").terms
        p = [Symbol(f"p{r}") for r in range(1, order + 1)]
        shared = (to_sympy(2 * c / alpha**2, p) for c in covariance)
        return {S(k): terms.get(S(k), S.Zero) + c for k, c in enumerate(shared, 1)}

    return Series("mutual_information_variance", symbol, order, build)


def _logdet_covariance(order: int, alpha: int) -> list[fmpq_mpoly]:
    """The coefficients of nu^-1 to nu^-order in C, as polynomials in p1, p2, ..."""
    ring = fmpq_mpoly_ctx.get([f"p{r}" for r in range(1, order + 1)], "lex")
    zero = ring.constant(0)
    p = [zero, *ring.gens()]
    u = [zero, ring.constant(alpha)]
    coefficients = []
    for k in range(1, order + 1):
        coefficients.append(_integral(p, u))
        if k < order:
            W = [*(_W(p, u, t, alpha) for t in range(k + 1)), zero]
            u = [zero, *((alpha - 1) * before + W[t] - W[t + 1] for t, before in enumerate([*u[1:], zero]))]
    return coefficients


def _W(p: list[fmpq_mpoly], u: list[fmpq_mpoly], t: int, alpha: int) -> fmpq_mpoly:
    """W_t."""
    joined = sum(alpha * s * u[t - s].derivative(s - 1) for s in range(1, t))
    return (alpha - 1) * t * u[t] + joined + sum(p[r - t] * u[r] for r in range(t + 1, len(u)))


def _integral(p: list[fmpq_mpoly], u: list[fmpq_mpoly]) -> fmpq_mpoly:
    """C from its derivatives, one variable after another. It is 0 when the blocks are independent."""
    total = p[0]
    for r in range(1, len(u)):
        total += (u[r] / r - total.derivative(r - 1)).integral(r - 1)
    return total
