"""The one-dimensional Edgeworth series, as the catalogue offers them.

``rho3, rho4, ...`` are the standardized cumulants of one summand of p, ``tau3, tau4, ...`` those of q,
and ``n`` counts summands.
"""

from math import factorial

from sympy import Add, Expr, Rational, S, Symbol, erf, exp, hermite_prob_poly, log, pi, sqrt

from ..limits import EDGEWORTH
from ..polynomials import to_sympy
from ..quantity import Quantity
from ..result import Series
from . import univariate

n, x, z, delta, r = (Symbol(name) for name in ("n", "x", "z", "delta", "r"))


def negentropy(order: int) -> Series:
    """KL(p || phi) for the standardized sum."""
    coefficients = univariate.negentropy(order)
    rho = _cumulants("rho", order + 2)
    return Series(
        "negentropy", n, order, lambda: {S(k): to_sympy(c, rho) for k, c in enumerate(coefficients)}
    )


def kl(order: int, matched: bool = False) -> Series:
    """KL(p || q) = J(p) + KL(phi_p || phi_q) - E_p[ln(q/phi_q)]."""
    check_matched(matched)
    own, cross = univariate.negentropy(order), univariate.cross_entropy(order, matched)
    rho = _cumulants("rho", order + 2)
    tau = _cumulants("tau", univariate.highest_of_q(order, matched))
    rescaled = [cumulant * r ** Rational(j, 2) for j, cumulant in enumerate(rho, 3)]
    p = rho if matched else [delta, r - 1, *rescaled]

    def coefficient(weight: int) -> Expr:
        products = (to_sympy(-c, tau) * to_sympy(mean, p) for _, _, c, mean in cross[weight])
        return Add(*products, *([] if weight % 2 else [to_sympy(own[weight // 2], rho)]))

    def build() -> dict[Expr, Expr]:
        normal = S.Zero if matched else (r - 1 - log(r) + delta**2) / 2
        return {Rational(k, 2): coefficient(k) if k else normal for k in range(2 * order + 1)}

    return Series("kl", n, order, build)


def density(order: int) -> Series:
    """The density of the standardized sum at x: phi(x) times the sum of E[He_d] He_d(x)/d!."""
    return _hermite_series("edgeworth_density", order, integrated=False)


def distribution(order: int) -> Series:
    """The distribution function at x, in which phi He_d integrates to -phi He_(d-1)."""
    return _hermite_series("edgeworth_cdf", order, integrated=True)


def cornish_fisher(order: int) -> Series:
    """The quantile of the standardized sum at the level whose normal quantile is z."""
    parts = univariate.Law(2 * order + 2, extra=("z",)).quantile(2 * order)
    variables = [*_cumulants("rho", 2 * order + 2), z]
    return Series(
        "cornish_fisher",
        n,
        order,
        lambda: {Rational(k, 2): to_sympy(part, variables) for k, part in enumerate(parts)},
    )


def check_matched(matched: object) -> None:
    """Refuse anything but a truth value, since a text such as "false" would count as true."""
    if matched not in (True, False):
        raise ValueError(f"matched must be True or False; got {matched!r}")


def _hermite_series(name: str, order: int, integrated: bool) -> Series:
    means = univariate.Law(2 * order + 2).hermite_means(2 * order, 6 * order)
    rho = _cumulants("rho", 2 * order + 2)

    def build() -> dict[Expr, Expr]:
        phi = exp(-(x**2) / 2) / sqrt(2 * pi)
        terms: dict[Expr, Expr] = {S.Zero: (1 + erf(x / sqrt(2))) / 2 if integrated else phi}
        for k, row in enumerate(means[1:], 1):
            parts = (
                to_sympy(mean / factorial(d), rho) * hermite_prob_poly(d - integrated, x)
                for d, mean in row.items()
            )
            terms[Rational(k, 2)] = (-phi if integrated else phi) * Add(*parts)
        return terms

    return Series(name, n, order, build)


def _cumulants(letter: str, highest: int) -> list[Expr]:
    return [Symbol(f"{letter}{j}") for j in range(3, max(highest, 3) + 1)]


QUANTITIES = (
    Quantity("negentropy", "negentropy of a sum of n summands", negentropy, EDGEWORTH),
    Quantity("kl", "KL divergence between two sums of n summands", kl, EDGEWORTH, parameters=("matched",)),
    Quantity("edgeworth_density", "density of a standardized sum at x", density, EDGEWORTH),
    Quantity("edgeworth_cdf", "distribution function of a standardized sum at x", distribution, EDGEWORTH),
    Quantity(
        "cornish_fisher", "quantile of a standardized sum, from the normal z", cornish_fisher, EDGEWORTH
    ),
)
