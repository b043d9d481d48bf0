"""Moments and cumulants of one observation, and the central moments of a sum of any number of them."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import product
from math import comb, prod
from typing import Any

from flint import fmpq_mpoly, fmpz
from sympy import Expr, S

from ...notation.laws import Beta, Binomial, Cumulants, Gamma, Normal, Poisson, RandomVariable
from ..engine.arithmetic.ring import Ring
from .polynomials import Index


class Event(Binomial):
    """(1, p, both): the indicator of one of two events, which occur together with chance `both`."""


class Observation:
    """A vector of polynomials in independent variables.

    Args:
        ring: Holds a generator for each variable.
        variables: The variables, by the positions of those generators.
        polynomials: The components.
        element: Turns a parameter of a law into a coefficient.
    """

    def __init__(
        self,
        ring: Ring,
        variables: dict[int, RandomVariable],
        polynomials: Sequence[fmpq_mpoly],
        element: Callable[[Any], fmpq_mpoly],
    ) -> None:
        self._ring, self._variables, self._polynomials, self._element = ring, variables, polynomials, element
        self.moment, self.cumulant, self.part = cache(self._moment), cache(self._cumulant), cache(self._part)
        self._raw, self._monomial = cache(self._raw_moment), cache(self._mean_of_monomial)

    def _moment(self, index: Index) -> fmpq_mpoly:
        """E of the product of the components to these powers."""
        power = prod((y**k for y, k in zip(self._polynomials, index, strict=True)), start=self._ring.one)
        terms = self._ring.by_powers(power, list(self._variables)).items()
        return sum((c * self._monomial(exponents) for exponents, c in terms), self._ring.zero)

    def _cumulant(self, index: Index) -> fmpq_mpoly:
        """The joint cumulant, with each component as many times as `index` says."""
        splits = _splits(index, 1, sum(index) - 1)
        return self.moment(index) - sum(ways * self.cumulant(a) * self.moment(b) for ways, a, b in splits)

    def _part(self, index: Index, blocks: int) -> fmpq_mpoly:
        """The coefficient of n^blocks in a central moment of the sum of n observations.

        It adds the products of cumulants over the partitions into that many blocks, none of them single.
        """
        if blocks <= 1:
            return self.cumulant(index) if blocks else self._ring.one * int(not any(index))
        total = self._ring.zero
        for ways, first, rest in _splits(index, 2, sum(index) - 2 * (blocks - 1)):
            if cumulant := self.cumulant(first):
                total += ways * cumulant * self.part(rest, blocks - 1)
        return total

    def _mean_of_monomial(self, exponents: Index) -> fmpq_mpoly:
        present = [(law, k) for law, k in zip(self._variables.values(), exponents, strict=True) if k]
        if len(present) == 2 and all(isinstance(law, Event) for law, _ in present):
            return self._element(present[0][0].parameters[2])
        return prod((self._raw(law, k) for law, k in present), start=self._ring.one)

    def _raw_moment(self, law: Any, k: int) -> fmpq_mpoly:
        element, zero = self._element, self._ring.zero
        if k == 0:
            return self._ring.one
        match law, law.parameters:
            case Binomial(), (count, p, *_):
                total, falling = zero, self._ring.one
                for j in range(1, k + 1):
                    falling *= (element(count) - (j - 1)) * element(p)
                    total += fmpz.stirling_s2(k, j) * falling
                return total
            case Poisson(), (m,):
                return sum((fmpz.stirling_s2(k, j) * element(m) ** j for j in range(1, k + 1)), zero)
            case Gamma(), (shape, scale):
                return self._raw(law, k - 1) * (element(shape) + (k - 1)) * element(scale)
            case Beta(), (a, b):
                return self._raw(law, k - 1) * element((a + k - 1) / (a + b + k - 1))
        terms = (
            comb(k - 1, r - 1) * element(_cumulant_of(law, r)) * self._raw(law, k - r)
            for r in range(1, k + 1)
        )
        return sum(terms, zero)


def _cumulant_of(law: Normal | Cumulants, r: int) -> Expr:
    if isinstance(law, Cumulants):
        return law.cumulant(r)
    return law.parameters[r - 1] ** r if r <= 2 else S.Zero


def _splits(index: Index, least: int, most: int) -> Iterator[tuple[int, Index, Index]]:
    """The blocks of a multiset that hold its first member, by size: (ways, the block, the rest)."""
    first = next(i for i, k in enumerate(index) if k)
    ranges = (range(i == first, min(k, most) + 1) for i, k in enumerate(index))
    for block in product(*ranges):
        if least <= sum(block) <= most:
            ways = prod(map(comb, index, block)) * block[first] // index[first]
            yield ways, block, tuple(k - j for k, j in zip(index, block, strict=True))
