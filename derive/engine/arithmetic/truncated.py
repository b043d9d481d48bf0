"""Power series that know their own error."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil, gcd, inf, lcm
from typing import Any, Self

from flint import fmpq_mpoly
from sympy import Add, Expr, Rational

from ..errors import DepthExhausted, Refusal, unknown_sign
from . import sequences
from .growth import imaginary_part
from .ring import Ring

Power = Fraction | int
Terms = dict[Power, fmpq_mpoly]

_MOST_TERMS, _MOST_FINE_TERMS = 20_000, 1_600


@dataclass(frozen=True)
class Truncated:
    """exp(growth) * (sum of terms[p] / x^p + O(x^-error)), up to powers of log x in the O().

    Attributes:
        depth: How many powers of x past the leading one an operation works out.
        growth: What no power series holds: Stirling's x log x - x, or the a log x of x^a.
    """

    ring: Ring
    depth: int
    terms: Terms
    error: Power | float = inf
    growth: Self | None = None

    def like(self, terms: Terms, error: Power | float = inf) -> Self:
        """A series with no growth, over the same ring."""
        return type(self)(
            self.ring, self.depth, {p: terms[p] for p in sorted(terms) if p < error and terms[p]}, error
        )

    def constant(self, value: Any) -> Self:
        return self.like({0: self.ring.element(value)})

    def scaled(self, by: fmpq_mpoly, shift: Power = 0) -> Self:
        """The series times by / x^shift."""
        moved = self.like({p + shift: c * by for p, c in self.terms.items()}, self.error + shift)
        return replace(moved, growth=self.growth)

    @property
    def valuation(self) -> Power | float:
        """A power below which there is no term."""
        return next(iter(self.terms), self.error)

    def leading(self) -> tuple[Power, fmpq_mpoly]:
        """The first term that does not simplify to zero."""
        for p, c in self.terms.items():
            if not self.ring.vanishes(c):
                self.ring.assume_nonzero(c)
                return p, c
        raise Refusal("it divides by zero, or takes its logarithm") if self.error == inf else DepthExhausted

    def mapped(self, function: Callable[[Any], Any]) -> Self:
        """The series with a SymPy function applied to each coefficient, and to those of its growth."""
        terms = {p: self.ring.element(function(self.ring.expression(c))) for p, c in self.terms.items()}
        return replace(self.like(terms, self.error), growth=self.growth and self.growth.mapped(function))

    def in_sympy(self, variable: Expr) -> Expr:
        """The sum of the terms, without the growth. The coefficients keep `LOG` and `LARGE`."""
        return Add(*(self.ring.expression(c) * variable ** -Rational(p) for p, c in self.terms.items()))

    @property
    def is_real(self) -> bool:
        """Whether every known term is."""
        every = (*self.terms.values(), *self._exponent().terms.values())
        return not self.ring.is_complex or all(imaginary_part(self.ring.expression(c)) == 0 for c in every)

    def sign(self) -> int:
        """The sign of a real series once x is large."""
        if self.valuation == inf:
            return 0
        lead = self.ring.expression(self.leading()[1])
        if not self.is_real:
            raise Refusal("its argument is not real")
        if (sign := self.ring.sign(lead)) is None:
            raise unknown_sign("it depends on a sign", lead)
        return sign

    def split(self) -> tuple[Self, Self]:
        """The part that does not tend to zero, which must be known in full, and the part that does."""
        if self.error <= 0:
            raise DepthExhausted
        large = {p: c for p, c in self.terms.items() if p <= 0 and not self.ring.vanishes(c)}
        return self.like(large), self.like({p: c for p, c in self.terms.items() if p > 0}, self.error)

    def power_series(self, coefficients: Callable[[int], list[fmpq_mpoly]]) -> Self:
        """The sum of c[k] * self^k, for a series that tends to zero. `coefficients(n)` gives n of the c."""
        if self.valuation == inf:
            return self.like({0: coefficients(1)[0]})
        count = _count(self.depth, self.valuation)
        terms: Terms = {}
        power = self.like({0: self.ring.one}, count * self.valuation)
        error = min(power.error, self.error)
        for c in coefficients(count):
            for p, term in power.terms.items():
                terms[p] = terms[p] + c * term if p in terms else c * term
            power = self.like(power.terms, error)._times(self)
        return self.like(terms, error)

    def _exponent(self) -> Self:
        return self.growth or self.like({})

    def _times(self, other: Truncated) -> Self:
        """The product of the terms, without the growths."""
        start = self.valuation + other.valuation
        error = min(self.error + other.valuation, other.error + self.valuation)
        if not self.terms or not other.terms:
            product = self.like({}, error)
        elif len(self.terms) == 1 or len(other.terms) == 1:
            pairs = ((p + q, c * d) for p, c in self.terms.items() for q, d in other.terms.items())
            product = self.like(dict(pairs), error)
        else:
            span = max(self.terms) + max(other.terms) - start
            error = min(error, start + self.depth) if span >= self.depth else error
            step = _step(p - jet.valuation for jet in (self, other) for p in jet.terms)
            count = _count(min(error - start, span + step), step)
            a, b = (jet._dense(jet.valuation, step, count) for jet in (self, other))
            product = self._sparse(sequences.convolve(self.ring, a, b), start, step, error)
        return product

    def _composed(self, function: Callable[[list[fmpq_mpoly]], list[fmpq_mpoly]]) -> Self:
        """A function from `sequences`, applied to a series that tends to zero."""
        if not self.terms:
            return self.like({0: function([self.ring.zero])[0]}, self.error)
        step, error = _step(self.terms), min(self.error, self.depth)
        return self._sparse(function(self._dense(0, step, _count(error, step))), 0, step, error)

    def _dense(self, start: Power | float, step: Power, count: int) -> list[fmpq_mpoly]:
        return [self.terms.get(start + k * step, self.ring.zero) for k in range(count)]  # pyright: ignore

    def _sparse(
        self, dense: list[fmpq_mpoly], start: Power | float, step: Power, error: Power | float
    ) -> Self:
        return self.like({start + k * step: c for k, c in enumerate(dense)}, error)  # pyright: ignore


def _step(powers: Iterable[Power | float]) -> Power:
    """The coarsest grid that holds these powers."""
    fractions = [Fraction(p) for p in powers]
    return whole_if_possible(
        Fraction(gcd(*(p.numerator for p in fractions)), lcm(*(p.denominator for p in fractions)))
    )


def _count(span: Power | float, step: Power | float) -> int:
    count = ceil(Fraction(span) / Fraction(step))
    # The limit on the order does not bound the work where powers step finely.
    if count > (most := _MOST_FINE_TERMS if step < 0.5 else _MOST_TERMS):
        raise Refusal(f"its powers step by {step}, so it needs more than {most:,} terms")
    return count


def whole_if_possible(power: Power) -> Power:
    return power.numerator if power.denominator == 1 else power
