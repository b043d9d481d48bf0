"""Box's series: the law of a likelihood-ratio statistic X, as a mixture of chi-square laws.

Let M = nu - shift, and let the mean of X/2 be f/(2M) + sum_k k omega_k / M^(k+1). The mean is the
derivative of the cumulant generating function, so with y = 1/(1 - 2t)

    E exp(t M X) = y^(f/2) exp(sum_k omega_k (y^k - 1) / M^k),

and y^(f/2 + n) is the transform of a chi-square law with f + 2n degrees of freedom. Each series is in the
symbols Gn = P(chi2(f + 2n) <= x). M is nu, or with `bartlett` it has the shift that removes the term in 1/M.
"""

from collections.abc import Sequence
from math import comb
from typing import Any

from sympy import Add, Expr, Mul, S, Symbol, factor_terms

from ..engine.arithmetic import sequences
from ..engine.arithmetic.ring import Ring
from ..limits import OrderLimit
from ..polynomials import factors_of
from ..result import Series
from .blocks import Blocks
from .likelihood_ratios import SEVERAL, SHARES, each_nonsingular
from .parameters import Parameter, Switch
from .quantity import QUANTITIES, derived
from .wishart import BETA, BLOCKS, DIMENSION, FIELD, nonsingular, nu


def _limit(D: Expr, blocks: Blocks | None = None, shares: tuple[Expr, ...] = ()) -> OrderLimit:
    """Symbols make the coefficients grow far faster than numbers do."""
    symbolic = (blocks and blocks.sizes is None) or any(value.free_symbols for value in (D, *shares))
    return OrderLimit("Box's series in symbols", 8) if symbolic else OrderLimit("Box's series", 100)


def _box_series(summary: str, *parameters: Parameter, support: Any = nonsingular) -> Any:
    return derived(summary, *parameters, FIELD, Switch("bartlett"), support=support, limit=_limit)


@_box_series("law of 2 nu i(S) for independent blocks, as chi-square laws", DIMENSION, BLOCKS)
def independence_box(order: int, blocks: Blocks, field: str, bartlett: bool) -> Series:
    """P(2 M i(S) <= x). For real data f = e2, and Bartlett's M is nu - (D + 1 - e3/e2)/2."""
    if blocks.sizes == {blocks.D: 1}:
        raise ValueError(f"blocks must be two or more; got one, of size {blocks.D}")
    mean = _mean("multiinformation_bias", order + 2, blocks=blocks, D=blocks.D, field=field)
    return _box("independence_box", order, mean, bartlett)


@_box_series("law of nu times the sphericity statistic, as chi-square laws", SEVERAL)
def sphericity_box(order: int, D: Expr, field: str, bartlett: bool) -> Series:
    """P(-beta M ln(|S| / (tr S / D)^D) <= x), where beta is 1 for real data and 2 for complex."""
    mean = _mean("sphericity_cumulant", order + 2, n=1, D=D, field=field)
    return _box("sphericity_box", order, {k: BETA[field] * c / 2 for k, c in mean.items()}, bartlett)


@_box_series("law of Box's M, as chi-square laws", DIMENSION, SHARES, support=each_nonsingular)
def equal_covariances_box(
    order: int, D: Expr, shares: tuple[Expr, ...], field: str, bartlett: bool
) -> Series:
    """P(beta (M/nu) B <= x), where B is Box's statistic."""
    mean = _mean("equal_covariances_cumulant", order + 1, n=1, D=D, shares=shares, field=field)
    return _box(
        "equal_covariances_box", order, {k + 1: BETA[field] * c / 2 for k, c in mean.items()}, bartlett
    )


def _mean(name: str, order: int, **settings: Any) -> dict[Expr, Expr]:
    return QUANTITIES[name].series(order, settings | {"nu": nu}).terms


def _box(name: str, order: int, terms: dict[Expr, Expr], bartlett: bool) -> Series:
    """From the terms of the mean of X/2."""
    ring = Ring(2 * len(Add(*terms.values()).free_symbols) + order + 8)
    bias = [ring.element(terms.get(S(k + 1), S.Zero)) for k in range(order + 2)]
    shift = ring.divide(bias[1], bias[0]) if bartlett else ring.zero
    G = [ring.element(Symbol(f"G{n}")) for n in range(order + 1)]
    parts = mixture(ring, omegas(bias[: order + 1], shift, bartlett), G)

    def build() -> dict[Expr, Expr]:
        return {S(k): _by_law(ring, part, len(G)) for k, part in enumerate(parts)}

    return Series(name, Symbol("M") if bartlett else nu, order, build)


def _by_law(ring: Ring, part: Any, count: int) -> Expr:
    """A coefficient, with one term for each chi-square law. The difference of two is a product anyway."""
    laws = [Symbol(f"G{n}") for n in range(count)]
    weights = {law: weight for law in laws if (weight := part.derivative(ring.position(law)))}
    if len(weights) <= 2:
        return ring.expression(part)
    sums = {law: ring.expression(weight) for law, weight in weights.items()}
    return Add(*(Mul(law, *(factors_of(weight) or [factor_terms(weight)])) for law, weight in sums.items()))


def omegas(bias: Sequence[Any], shift: Any, bartlett: bool) -> list[Any]:
    """omega_1, omega_2, ..., from the coefficients of 1/nu, 1/nu^2, ... in the bias.

    Bartlett's shift is bias[1]/bias[0], for which omega_1 vanishes.
    """
    return [
        sum(comb(k, j) * bias[j] * (-shift) ** (k - j) for j in range(k + 1)) / k
        if k > bartlett
        else 0 * shift
        for k in range(1, len(bias))
    ]


def mixture(ring: Ring, omega: Sequence[Any], G: Sequence[Any]) -> list[Any]:
    """The coefficients of M^0, M^-1, ..., where G[n] stands for y^n."""
    rising, falling = (
        sequences.exponential(ring, [ring.zero, *(sign * w for w in omega)]) for sign in (1, -1)
    )
    return [sum((rising[n] * falling[k - n] * G[n] for n in range(k + 1)), ring.zero) for k in range(len(G))]
