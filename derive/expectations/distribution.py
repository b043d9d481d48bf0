"""The Edgeworth and Cornish-Fisher series of a statistic that is normal in the limit."""

from collections.abc import Callable
from fractions import Fraction
from math import factorial, floor, inf
from typing import Any

from flint import fmpq_mpoly
from sympy import Dummy, Expr, S, factor

from ...notation import signs
from ...notation.laws import Cumulants, RandomVariable
from ...notation.operators import Operator, random_parts
from ...notation.rows.integrals import normal_cdf, normal_density
from ..engine.arithmetic.jet import Jet
from ..engine.arithmetic.ring import Ring
from ..engine.arithmetic.slow import LOG
from ..engine.arithmetic.truncated import Power
from ..engine.errors import DepthExhausted, Refusal
from .fluctuations import Fluctuations, placeholder

CumulantsOf = Callable[[Jet, int], list[Jet]]

_Z = placeholder("normal quantile")
_MOST_CUMULANTS = 40


def require_continuous(node: Operator) -> None:
    """Refuse a statistic whose distribution function has jumps."""
    parts = [part for argument in node.args for part in random_parts(argument)]
    for law in sorted({law for part in parts for law in part.atoms(RandomVariable)}, key=str):
        # Pearson's inequality is an equality for a law on two points.
        on_two_points = isinstance(law, Cumulants) and any(left == 0 for left, _, _ in law.requirements)
        if law.is_lattice or on_two_points:
            raise Refusal(
                f"{law.declaration()} is a lattice variable, so the distribution function has jumps and no "
                "Edgeworth series; its expectations and cumulants can be expanded"
            )


def centred(jet: Jet, fluctuations: Fluctuations) -> tuple[Jet, Jet]:
    """The value of a series where the fluctuations are 0, and the rest."""
    zeros: Any = dict.fromkeys(map(jet.ring.position, fluctuations.symbols), 0)
    centre = jet.like({p: c.subs(zeros) for p, c in jet.terms.items()}, jet.error)
    return centre, jet - centre


def probability(jet: Jet, fluctuations: Fluctuations, cumulants: CumulantsOf) -> Jet:
    """The probability that `jet` is 0 or less."""
    ring = jet.ring
    power, centre, sd, correction = _standardized(jet, fluctuations, cumulants)
    if centre.error <= power:
        raise DepthExhausted
    offset = ring.expression(centre.terms.get(power, ring.zero))
    if offset.has(LOG) or any(p < power and not ring.vanishes(c) for p, c in centre.terms.items()):
        raise Refusal(
            "its two sides are ever more standard deviations apart, which is a large deviation; "
            "standardize the statistic, as in P[sqrt(N) (mean(X) - mu) <= x]"
        )
    z: Any = factor(-offset / sd)
    drift = centre.like({p - power: c for p, c in centre.terms.items() if p > power}, centre.error - power)
    a = correction(drift)
    value = a.like({p: ring.substitute(c, _Z, ring.element(z)) for p, c in a.terms.items()}, a.error)
    density = ring.element(normal_density(z))
    return jet.constant(normal_cdf(z)) - value.scaled(density)


def quantile(jet: Jet, fluctuations: Fluctuations, cumulants: CumulantsOf, z: Expr) -> Jet:
    """The quantile of `jet` at the level Phi(z), by Lagrange's inversion of Phi - phi a.

    In standard units it is z plus the sum over k of (d - z)(d - 2z)...(d - (k-1)z) a^k / k!, d being d/dz.
    """
    ring = jet.ring
    power, centre, sd, correction = _standardized(jet, fluctuations, cumulants)
    a = correction(jet.like({}))
    total, product, k = a.like({0: ring.generator(_Z)}, a.error), a, 1
    while product.terms:
        terms = product.terms
        for j in range(k - 1, 0, -1):
            terms = {p: -_raised(ring, c, j) for p, c in terms.items()}
        total += a.like({p: c / factorial(k) for p, c in terms.items()})
        product, k = a.like((product * a).terms, a.error), k + 1
    value = a.like({p: ring.substitute(c, _Z, ring.element(z)) for p, c in total.terms.items()}, a.error)
    return centre + value.scaled(ring.element(sd), power)


def _standardized(
    jet: Jet, fluctuations: Fluctuations, cumulants: CumulantsOf
) -> tuple[Power, Jet, Expr, Callable[[Jet], Jet]]:
    """(p, centre, sd, correction), for which W = (jet - centre) N^p / sd is standard normal in the limit.

    ``correction(drift)`` is the series a(z) for which P(W + drift / sd <= z) = Phi(z) - phi(z) a(z).
    """
    ring = jet.ring
    centre, random = centred(jet.without_growth(), fluctuations)
    power = next((p for p, c in random.terms.items() if not ring.vanishes(c)), None)
    if power is None:
        raise (
            DepthExhausted
            if jet.error < inf
            else Refusal("its variance is degenerate: the statistic is constant")
        )
    error = min(random.error - power, jet.depth - Fraction(1, 2))
    scaled = random.like({p - power: c for p, c in random.terms.items() if p >= power}, error)
    series = cumulants(scaled, _highest_cumulant(scaled, fluctuations))
    if series[1].error <= 0:
        raise DepthExhausted
    variance = series[1].terms.get(0, ring.zero)
    if ring.vanishes(variance) or ring.expression(variance).has(LOG):
        raise Refusal("its variance is degenerate, or not of the size of a power of the variable")
    ring.assume_nonzero(variance)
    sd = _root(ring, ring.expression(variance))

    def correction(drift: Jet) -> Jet:
        # Less its normal limit, the cumulant generating function tends to 0. It is kept as a polynomial in z.
        z, exponent = ring.generator(_Z), jet.like({})
        for r, cumulant in enumerate([series[0] + drift, *series[1:]], 1):
            small = jet.like({p: c for p, c in cumulant.terms.items() if p > 0}, cumulant.error)
            exponent += small.scaled(ring.element(sd**-r) * z**r / factorial(r))
        generating, hermite = exponent.exp(), [ring.zero, ring.one]
        terms = {}
        for p, c in generating.terms.items():
            rows = ring.by_powers(c, [ring.position(_Z)])
            while len(hermite) <= max(rows)[0]:
                hermite.append(_raised(ring, hermite[-1], 1))
            terms[p] = sum((coefficient * hermite[d] for (d,), coefficient in rows.items()), ring.zero)
        return jet.like(terms, generating.error)

    return power, centre, sd, correction


def _highest_cumulant(scaled: Jet, fluctuations: Fluctuations) -> int:
    """The last cumulant that can matter, provided that the limit is normal.

    A cumulant of order r joins r terms in one connected diagram. A term of degree d joins d - 1 more than a
    linear one, and a fluctuation's own cumulants join one more for each power N^-half.
    """
    ring, totals = scaled.ring, fluctuations.totals
    positions = [position for total in totals for position in total.positions]
    other = [
        i for i, at in enumerate(positions) if any(at in t.positions and not t.is_normal for t in totals)
    ]
    rates = [1 / Fraction(total.half) for total in totals if total.half]
    for p, c in scaled.terms.items():
        for index, coefficient in ring.by_powers(c, positions).items():
            is_normal = not any(index[i] for i in other)
            if p:
                rates.append((sum(index) - is_normal) / Fraction(p))
            elif (sum(index) > 1 or not is_normal) and not ring.vanishes(coefficient):
                raise Refusal(
                    "its variance is degenerate at first order, so that its limit is not normal"
                    if is_normal
                    else "its limit is not normal, since that of a variable in it is not"
                )
    reach = max(rates, default=0) * scaled.error
    if (highest := 2 + max(0, floor(reach) - (reach % 1 == 0))) > _MOST_CUMULANTS:
        raise Refusal(f"it needs more than {_MOST_CUMULANTS} cumulants at this order")
    return highest


def _raised(ring: Ring, polynomial: fmpq_mpoly, j: int) -> fmpq_mpoly:
    """(j z - d/dz) of it. With j = 1 that takes each Hermite polynomial to the next."""
    return j * ring.generator(_Z) * polynomial - polynomial.derivative(ring.position(_Z))


def _root(ring: Ring, variance: Any) -> Expr:
    """The square root, with that of s^2 as s where s is known to be positive."""
    known = (s for s in variance.free_symbols if signs(s, ring.assumptions.domain) == {1})
    positive = {symbol: Dummy(positive=True) for symbol in known}
    root: Any = factor(variance).xreplace(positive) ** S.Half
    return root.xreplace({dummy: symbol for symbol, dummy in positive.items()})
