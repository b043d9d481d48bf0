"""Arithmetic on series with an exponential factor."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction
from math import floor, inf
from typing import Any

from sympy import Add, Expr, I, Rational, S, exp, expand, log, pi

from ....notation.nodes import factored
from ..errors import DepthExhausted, Refusal, unknown_sign
from . import sequences
from .growth import conjugate, exponential_of, imaginary_part, modulus, parts, real_part
from .realness import assume_real, like_real_part
from .slow import LARGE, LOG, DecayingPower, in_variable
from .truncated import Power, Truncated, whole_if_possible

_LEAST_POWER = Fraction(1, 10**9)


class Jet(Truncated):
    """A truncated series, with the arithmetic that keeps track of its growth."""

    def trimmed(self) -> Jet:
        """The series less the first terms and the oscillating ones, where they simplify to zero."""
        ring, terms = self.ring, {}
        for p, c in self.terms.items():
            may_be_zero = ring.oscillates(c) or (not terms and (self.growth or ring.scales))
            if not (may_be_zero and ring.vanishes(c)):
                terms[p] = c
        return replace(self, terms=terms).with_real_growth()

    @property
    def is_exponential(self) -> bool:
        """Whether it grows or decays faster than every power."""
        return self.growth is not None and self._rate() is None

    @property
    def symbolic_power(self) -> Expr:
        """The a of a growth x^a."""
        return self._rate() or S.Zero

    def exponent(self, variable: Expr) -> Expr:
        """The growth, as a function of the large variable."""
        terms = self._exponent().terms.items()
        return Add(
            *(in_variable(self.ring.expression(c), variable) * variable ** -Rational(p) for p, c in terms)
        )

    def with_real_growth(self) -> Jet:
        """The series with the imaginary part of its growth, a bounded factor, in the coefficients."""
        if self.growth is None or not self.ring.is_complex:
            return self
        real = self.growth.mapped(real_part)
        phase = (self.growth - real).with_known_phase().in_sympy(LARGE)
        return replace(
            self.scaled(self.ring.element(exponential_of(phase))), growth=real if real.terms else None
        )

    def with_decay_bounded(self) -> Jet:
        """The series, with no growth unless it tends to infinity. One that decays becomes an error term."""
        jet = self.with_real_growth()
        if jet.growth is None:
            return jet
        if jet.is_exponential:
            jet.growth._record_scale()
            return jet.like({}, jet.depth) if (jet.growth._direction() or jet.growth.sign()) < 0 else jet
        if (side := jet.ring.sign(power := jet.symbolic_power - Rational(jet.leading()[0]))) is None:
            raise unknown_sign("its size depends on a symbol", power)
        return jet if side > 0 else jet.like({}, _LEAST_POWER)

    def without_growth(self) -> Jet:
        """The series itself, provided that it has no growth."""
        if self.growth is None:
            return self
        jet = self.with_real_growth()
        if (jet := jet.with_decay_bounded() if jet.is_exponential else jet).growth:
            raise Refusal("its argument is not of the size of a known power of the variable")
        return jet

    def __neg__(self) -> Jet:
        return self.scaled(-self.ring.one)

    def __sub__(self, other: Jet) -> Jet:
        return self + -other

    def __add__(self, other: Jet) -> Jet:
        if inf in (self.valuation, other.valuation):
            return other if self.valuation == inf else self
        if self.growth or other.growth:
            gap = self._exponent() - other._exponent()
            if not all(map(self.ring.vanishes, gap.terms.values())):
                return self._add_unlike(other, gap)
        terms = self.terms | {p: self.terms[p] + c if p in self.terms else c for p, c in other.terms.items()}
        return replace(self.like(terms, min(self.error, other.error)), growth=self.growth)

    def __mul__(self, other: Jet) -> Jet:
        product = self._times(other)
        return (
            product._times_exp(self._exponent() + other._exponent())
            if self.growth or other.growth
            else product
        )

    def __pow__(self, exponent: Expr) -> Jet:
        if exponent.is_Integer and exponent > 0:
            half = self ** (exponent // 2) if exponent > 1 else None
            return self if half is None else half * half * self if exponent % 2 else half * half
        if self.valuation == inf and self.ring.sign(exponent) == 1:
            return self
        p, lead, rest = self._factored(branch_matters=not exponent.is_Integer)
        e = self.ring.element(exponent)
        body = rest._composed(lambda u: sequences.power(self.ring, u, e))
        phase = S.One if exponent.is_Integer else exp(exponent * self._branch(lead))
        constant = self.ring.element(lead**exponent * phase)
        if self.growth is None and isinstance(exponent, Rational):
            return body.scaled(constant, whole_if_possible(p * Fraction(exponent.p, exponent.q)))
        return body.scaled(constant)._times_exp((self._exponent() + self._log_of_power(p)).scaled(e))

    def log(self) -> Jet:
        p, lead, rest = self._factored(branch_matters=True)
        body = rest._composed(lambda u: sequences.logarithm(self.ring, u))
        return self._exponent() + self._log_of_power(p) + self.constant(log(lead) + self._branch(lead)) + body

    def with_known_phase(self) -> Jet:
        """The series, on the condition that only the imaginary unit makes its constants complex."""
        coefficients = (*self.terms.values(), *self._exponent().terms.values())
        assume_real((g for c in coefficients for g in self.ring.used(c)), self.ring.assumptions)
        return self

    def modulus(self) -> Jet:
        """The absolute value of a complex series."""
        p, lead, rest = self._factored(branch_matters=False)
        unit = self.constant(S.One) + rest
        size = (unit * unit.mapped(conjugate)).mapped(expand) ** S.Half
        return size.scaled(self.ring.element(modulus(lead)), p)._times_exp(self._exponent().mapped(real_part))

    def exp(self) -> Jet:
        large, small = self.without_growth().split()
        body = small._composed(lambda u: sequences.exponential(self.ring, u))
        return body._times_exp(large)

    def _log_of_power(self, p: Power) -> Jet:
        return self.like({0: self.ring.element(-Rational(p) * self.ring.scale)})

    def _rate(self) -> Expr | None:
        """The a of a growth a log(x); None for a faster one."""
        growth = self._exponent()
        if growth.valuation < 0:
            return None
        _, rate, fast = parts(self.ring, self.ring.expression(growth.terms.get(0, self.ring.zero)))
        return rate if fast == 0 else None

    def _direction(self) -> int | None:
        """The sign of the real part of this exponent. That of log(r) is log|r|, whatever the sign of r."""
        lead: Any = self.ring.expression(self.leading()[1])
        return self.sign() if self.ring.sign(lead) is not None else self.ring.sign(like_real_part(lead))

    def _record_scale(self) -> None:
        """Remember this exponent, in case a series in powers of its exponential is called for."""
        ring, (p, lead) = self.ring, self.leading()
        scale: Any = (self._direction() or self.sign()) * ring.of_log(lead) * exp(-Rational(p) * ring.scale)
        scale = scale if ring.is_exponential else scale.xreplace({LOG: log(LOG)})
        if scale not in ring.scales:
            ring.scales.append(scale)

    def _add_unlike(self, other: Jet, gap: Jet) -> Jet:
        """The sum of two series whose growths differ by `gap`."""
        ring = self.ring
        if other.growth and not other.growth.is_real:
            return self + other.with_real_growth()
        ratio = replace(self, growth=None)._times_exp(gap).with_real_growth()
        if ratio.growth is None:
            return replace(ratio + replace(other, growth=None), growth=other.growth)
        size = ratio.growth if ratio.is_exponential else self.constant(ratio.symbolic_power)
        if (direction := size._direction()) is None:
            lead = ring.expression(size.leading()[1])
            reason = "which of its terms is the larger depends on a symbol, or changes without end"
            raise Refusal(reason) if lead.has(LARGE, LOG) else unknown_sign(reason, lead)
        if direction > 0:
            return other._add_unlike(self, -gap)
        if ratio.is_exponential:
            size._record_scale()
            smaller = self.like({}, other.valuation + self.depth)
        else:
            smaller = replace(ratio, growth=None)._over_power(-ratio.symbolic_power)
        return replace(smaller + replace(other, growth=None), growth=other.growth)

    def _over_power(self, power: Any) -> Jet:
        """The series over x^power, for a positive power that is not rational."""
        whole = floor(power) if power.is_number else 0
        return self.scaled(self.ring.element(DecayingPower(LARGE, power - whole)), whole)

    def _times_exp(self, growth: Jet) -> Jet:
        """A plain series times exp(growth). What is no more than a rational power of x joins the terms."""
        ring = self.ring
        terms = {p: c for p, c in growth.terms.items() if p < 0 and not ring.vanishes(c)}
        if 0 not in growth.terms and not (ring.is_whole and ring.is_complex):
            return replace(self, growth=self.like(terms) if terms else None)
        slow, rate, fast = parts(ring, ring.expression(growth.terms.get(0, ring.zero)))
        if ring.is_whole and ring.is_complex and -1 in terms:
            turns = imaginary_part(ring.expression(terms[-1])) / pi
            if turns.is_Integer:
                terms[-1] -= ring.element(I * pi * turns)
                slow += I * pi * LARGE * (turns % 2)
        rational, symbolic = rate.as_coeff_Add()
        growth = self.like(terms | {0: ring.element(symbolic * ring.scale + fast)})
        moved = self.scaled(
            ring.element(exponential_of(slow)), -whole_if_possible(Fraction(rational.p, rational.q))
        )
        return replace(moved, growth=growth if growth.terms else None)

    def _factored(self, branch_matters: bool) -> tuple[Power, Any, Jet]:
        """(p, c, u) for which the terms are c / x^p * (1 + u)."""
        if branch_matters and self.growth:
            exponents = self.growth.with_known_phase().terms.values()
            if any(self.ring.expression(c).has(I) for c in exponents):
                raise Refusal("its argument winds around zero")
        p, lead = self.leading()
        rest = {q - p: self.ring.divide(c, lead) for q, c in self.terms.items() if q > p}
        constant = self.ring.expression(lead)
        return p, factored(constant) if constant.is_Add else constant, self.like(rest, self.error - p)

    def _branch(self, lead: Any) -> Expr:
        """What the logarithm gains where the series runs just below the cut on which its first term lies."""
        if not self.ring.is_complex or imaginary_part(lead) != 0:
            return S.Zero
        if (sign := self.ring.sign(lead)) == 1:
            return S.Zero
        parts = (imaginary_part(self.ring.expression(c)) for c in self.terms.values())
        if (first := next((part for part in parts if part != 0), None)) is None:
            if self.error == inf:
                return S.Zero
            raise DepthExhausted
        if sign is None or (side := self.ring.sign(first)) is None:
            raise unknown_sign(
                "its argument may lie on either side of a branch cut", lead if sign is None else first
            )
        return -2 * pi * I if side == -1 else S.Zero
