"""The means of a sample's powers, which constrain each other, written in unconstrained variables.

A sample's covariance matrix is L D L', with D positive. Its fourth central moment is at least
m3^2/m2 + m2^2 (Pearson's inequality), and its other even ones are positive.
"""

from functools import cache, lru_cache
from itertools import product
from math import comb, inf, prod
from typing import Any

from sympy import Add, Dummy, Expr, Mul, S, factor

from ...notation import Domain, signs
from ...notation.operators import Mean
from ...notation.signs import ANY, POSITIVE, Signs
from .polynomials import Index, variables_of

_MOST_TERMS = 200


@lru_cache(maxsize=256)
def in_free_variables(means: tuple[Any, ...]) -> tuple[dict[Any, Expr], list[Dummy]]:
    """Each mean of a monomial as a polynomial in plain means and new symbols; and the symbols that may be 0.

    For continuous laws, the chance that a positive symbol is below t falls like t^(cN), so that any power of
    it has an expectation. On a lattice it may be 0.
    """
    found = {law for mean in means for law in variables_of(mean.args[0])}
    laws, vanishing = sorted(found, key=lambda law: (law.is_lattice, str(law))), []

    def positive(*places: int) -> Dummy:
        symbol = Dummy(positive=True)
        vanishing.extend([symbol] * any(laws[i].is_lattice for i in places))
        return symbol

    diagonal = [positive(i) for i in range(len(laws))]
    rows = [[*(Dummy(real=True) for _ in range(i)), S.One] for i in range(len(laws))]
    skews = [Dummy(real=True) for _ in laws]

    def covariance(i: int, j: int) -> Any:
        return Add(*(a * d * b for a, d, b in zip(rows[i], diagonal, rows[j], strict=False)))

    @cache
    def central(index: Index) -> Any:
        places = [i for i, k in enumerate(index) for _ in range(k)]
        if len(places) <= 2:
            return covariance(*places) if len(places) == 2 else S(int(not places))
        if len(set(places)) == 1 and len(places) <= 4:
            m2, s = covariance(places[0], places[0]), skews[places[0]]
            return m2 * s if len(places) == 3 else m2 * s**2 + m2**2 + positive(*places)
        return Dummy(real=True) if any(k % 2 for k in index) else positive(*places)

    def raw(mean: Any) -> Expr:
        powers = [int(mean.args[0].as_powers_dict().get(law, 0)) for law in laws]
        centres = [Mean(law, mean.args[1]) for law in laws]
        terms = (
            prod(comb(n, k) * mu ** (n - k) for n, k, mu in zip(powers, index, centres, strict=True))
            * central(index)
            for index in product(*(range(n + 1) for n in powers))
        )
        return Add(*terms)

    return {mean: raw(mean) for mean in means}, vanishing


@lru_cache(maxsize=1024)
def signs_by_squares(value: Any, domain: Domain) -> Signs:
    """As `signs`, for a ratio of polynomials. It also completes squares in the symbols of either sign."""
    above, below = (part.expand() for part in value.as_numer_denom())
    if max(len(Add.make_args(part)) for part in (above, below)) > _MOST_TERMS:
        return ANY
    found = POSITIVE
    factors: list[Any] = [factor(above), factor(below)]
    parts: list[Any] = [part for side in factors for part in Mul.make_args(side)]
    for part in parts:
        base, power = part.args if part.is_Pow and part.exp.is_Integer else (part, 1)
        own = ANY if changes_sign(base) else _of_quadratic(base, domain)
        own = own if len(own) == 1 or changes_sign(base) else own & signs(base, domain)
        found = frozenset(a * b ** abs(int(power)) for a in found for b in own)
    return found


def changes_sign(value: Any) -> bool:
    """Whether it is linear in a symbol of either sign, so that no proof need be sought."""
    free = (x for x in value.atoms(Dummy) if x.is_real and not (x.is_nonnegative or x.is_nonpositive))
    return any(_degree(value, x) == 1 for x in free)


def _degree(value: Any, x: Dummy) -> float:
    """As written, with nothing multiplied out."""
    if value == x or not value.has(x):
        return value == x
    if value.is_Add or value.is_Mul:
        return (max if value.is_Add else sum)(_degree(part, x) for part in value.args)
    return inf


def _of_quadratic(value: Any, domain: Domain) -> Signs:
    for x in sorted((x for x in value.atoms(Dummy) if not x.is_nonnegative), key=lambda x: -x.dummy_index):
        if (polynomial := value.as_poly(x)) is not None and polynomial.degree() == 2:
            a, b, c = polynomial.all_coeffs()
            lead, gap = signs_by_squares(a, domain), signs_by_squares(4 * a * c - b**2, domain)
            return lead | (gap & {0}) if len(lead) == 1 and -1 not in gap and 0 not in lead else ANY
    return ANY
