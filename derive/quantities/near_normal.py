"""The one-dimensional Edgeworth series, as the catalogue offers them.

``rho3, rho4, ...`` are the standardized cumulants of one summand of p, ``tau3, tau4, ...`` those of q,
and ``n`` counts summands.
"""

from collections.abc import Callable
from functools import cache, partial

from sympy import Add, Expr, Rational, S, Symbol, hermite_prob_poly, log

from ...notation.rows.integrals import normal_cdf, normal_density
from ..edgeworth import univariate
from ..limits import EDGEWORTH
from ..polynomials import to_sympy
from ..result import Series
from .parameters import Switch
from .quantity import Emitted, Statistics, derived

n, x, z, delta, r = (Symbol(name) for name in ("n", "x", "z", "delta", "r"))

_of_a_sum = partial(derived, variable="n", limit=EDGEWORTH, statistics=Statistics.CUMULANTS)


@_of_a_sum("negentropy of a sum of n summands", emitted=Emitted())
def negentropy(order: int) -> Series:
    """KL(p || phi) for the standardized sum."""
    coefficients = univariate.negentropy(order)
    rho = cumulant_symbols("rho", order + 2)
    return Series(
        "negentropy", n, order, lambda: {S(k): to_sympy(c, rho) for k, c in enumerate(coefficients)}
    )


@_of_a_sum(
    "KL divergence between two sums of n summands",
    Switch("matched"),
    support=lambda matched: [] if matched else [r > 0],
    emitted=Emitted(),
)
def kl(order: int, matched: bool) -> Series:
    """KL(p || q) = J(p) + KL(phi_p || phi_q) - E_p[ln(q/phi_q)]."""
    own, cross = univariate.negentropy(order), univariate.cross_entropy(order, matched)
    rho = cumulant_symbols("rho", order + 2)
    tau = cumulant_symbols("tau", univariate.highest_of_q(order, matched))
    rescaled = [cumulant * r ** Rational(j, 2) for j, cumulant in enumerate(rho, 3)]
    p = rho if matched else [delta, r - 1, *rescaled]

    # Each factor recurs at several weights.
    of_q = {(j, d): c for part in cross for j, d, c, _ in part}
    of_p = {(k - j, d): mean for k, part in enumerate(cross) for j, d, _, mean in part}
    in_tau, in_p = cache(lambda *key: to_sympy(-of_q[key], tau)), cache(lambda *key: to_sympy(of_p[key], p))

    def coefficient(weight: int) -> Expr:
        products = (in_tau(j, d) * in_p(weight - j, d) for j, d, _, _ in cross[weight])
        return Add(*products, *([] if weight % 2 else [to_sympy(own[weight // 2], rho)]))

    def build() -> dict[Expr, Expr]:
        normal = S.Zero if matched else (r - 1 - log(r) + delta**2) / 2
        return {Rational(k, 2): coefficient(k) if k else normal for k in range(2 * order + 1)}

    return Series("kl", n, order, build)


@_of_a_sum("density of a standardized sum at x")
def edgeworth_density(order: int) -> Series:
    """The density of the standardized sum at x."""
    return _hermite_series("edgeworth_density", order, normal_density(x), univariate.NearlyNormal.density)


@_of_a_sum("distribution function of a standardized sum at x")
def edgeworth_cdf(order: int) -> Series:
    """The distribution function at x."""
    return _hermite_series("edgeworth_cdf", order, normal_cdf(x), univariate.NearlyNormal.distribution)


@_of_a_sum("quantile of a standardized sum, from the normal z")
def cornish_fisher(order: int) -> Series:
    """The quantile of the standardized sum at the level whose normal quantile is z."""
    parts = univariate.NearlyNormal(2 * order + 2, extra=("z",)).quantile(2 * order)
    variables = [*cumulant_symbols("rho", 2 * order + 2), z]
    return Series(
        "cornish_fisher",
        n,
        order,
        lambda: {Rational(k, 2): to_sympy(part, variables) for k, part in enumerate(parts)},
    )


def _hermite_series(
    name: str, order: int, limit: Expr, corrections: Callable[..., list[univariate.ByDegree]]
) -> Series:
    rows = corrections(univariate.NearlyNormal(2 * order + 2), 2 * order)
    rho = cumulant_symbols("rho", 2 * order + 2)

    def coefficient(weight: int) -> Expr:
        return normal_density(x) * Add(
            *(to_sympy(c, rho) * hermite_prob_poly(d, x) for d, c in rows[weight].items())
        )

    return Series(
        name, n, order, lambda: {Rational(k, 2): coefficient(k) if k else limit for k in range(len(rows))}
    )


def cumulant_symbols(letter: str, highest: int) -> list[Symbol]:
    """The symbols rho3, rho4, ..., or those with another letter."""
    return [Symbol(f"{letter}{j}") for j in range(3, max(highest, 3) + 1)]
