"""The series of the partial sums of a term that holds the index alone.

With D for d/dk, the sum of r^k v(k) up to n is a constant plus r^n v(n) / (1 - exp(-D)/r). For r = 1 that is
the Euler-Maclaurin formula, and for r = -1 it is Boole's.
"""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil, factorial
from typing import Any

import sympy as sp
from flint import fmpq, fmpq_mpoly, fmpq_poly
from sympy import Add, Expr, I, Mul, S, Symbol

from ...deadline import attempt
from ..arithmetic.slow import LOG
from ..arithmetic.truncated import Terms
from ..errors import Refusal
from ..scope import LocalSeries, Scope, remainder
from .closed_forms import geometric_ratio

_MOST_OPERATIONS = 12


def partial_sums(scope: Scope, term: Any, k: Symbol, depth: int) -> tuple[Expr, bool]:
    """The series in k of the sum up to k, less its constant; and whether it grows exponentially."""
    local = scope.series(term, k, depth)
    if local.is_zero:
        return S.Zero, False
    exponents = local.exponents
    first = min(exponents, default=0)
    grows_exponentially = first < 0 and not scope.is_little_o(local, 0)
    if first < -1 or (first == -1 and exponents[first].has(LOG)):
        # Each term is negligible beside its neighbour, so a few of them are the series.
        rate = exponents[first].diff(LOG) if first == -1 else S(depth)
        count, step = ceil(depth / abs(rate)) if rate.is_Rational else depth, -1 if grows_exponentially else 1
        size = local.factor * k ** local.leading()[0]
        terms = (term.subs(k, k + step * j) for j in range(not grows_exponentially, count + 1))  # pyright: ignore
        return -step * Add(*terms, remainder(size.subs(k, k + step * (count + 1)), k)), grows_exponentially
    ratio = sp.exp(exponents.get(-1, S.Zero))
    parts = (
        wave * k**power * _summed(local, terms, ratio * turn, power, depth)
        for monomial, terms in local.monomials(k).items()
        for wave, turn, power in _waves(monomial, k)
    )
    return Add(*parts), grows_exponentially


def cis(angle: Any) -> Expr:
    """exp(i angle), in a form in which conjugate terms add up to real ones."""
    return sp.cos(angle) + I * sp.sin(angle)


def _waves(monomial: Any, k: Symbol) -> Iterator[tuple[Expr, Expr, Expr]]:
    """A slow or bounded factor as a sum of (c r^k) k^a; each term as (c r^k, r, a)."""
    for part in Add.make_args(monomial.rewrite([sp.sin, sp.cos], sp.exp).expand()):
        powers, rest = sp.sift(Mul.make_args(part), lambda f: f.as_base_exp()[0] == k, binary=True)
        power, wave = Add(*(f.as_base_exp()[1] for f in powers)), Mul(*rest)
        if (ratio := geometric_ratio(wave, k)) is None or power.has(k):
            raise Refusal("the series of its terms holds a factor that has no known sum")
        yield wave.replace(sp.exp, lambda z: cis(z / I) if z.has(I) else sp.exp(z)), ratio, power  # pyright: ignore


def _summed(local: LocalSeries, terms: Terms, ratio: Any, power: Expr, depth: int) -> Expr:
    """The operator, applied to the exponential factor of `local` times k^power times `terms`."""
    calculus, jet = _Calculus(local, power), local.jet
    ring, last = jet.ring, min(jet.error, jet.valuation + depth + 1)
    total: Terms = {}
    if ratio == 1:
        last -= calculus.gain
        total, weights = calculus.integral(terms, last), _bernoulli_weights()
    else:
        ring.assumptions.nonzero(ratio - 1)
        angle = ratio.args[0] / I if isinstance(ratio, sp.exp) else I
        weights = _boole_weights(
            ring.element(ratio / (ratio - 1) if angle.has(I) else (1 - I * sp.cot(angle / 2)) / 2)
        )
    while terms := {p: c for p, c in terms.items() if p < last and c}:
        _add(total, terms, next(weights))
        terms = calculus.derivative(terms)
    return local.summed({p: ring.expression(c) for p, c in total.items()}, last)


class _Calculus:
    """Derivatives and integrals of exp(h) v, for an h that grows more slowly than k. Only v is written."""

    def __init__(self, local: LocalSeries, power: Expr) -> None:
        self._ring = ring = local.jet.ring
        self._slope: Terms = {}
        growth = {p: ring.element(c) for p, c in local.exponents.items() if p != -1}
        growth[0] = growth.get(0, ring.zero) + ring.element(power * LOG)
        self._slope = {p: c for p, c in self.derivative(growth).items() if c}
        self.gain = min(self._slope, default=1)
        """The power of k by which an integral exceeds its integrand."""

    def derivative(self, terms: Terms) -> Terms:
        found = {p + 1: self._by_logarithm(c) - c * _exact(p) for p, c in terms.items()}
        for q, slope in self._slope.items():
            _add(found, {p + q: c for p, c in terms.items()}, slope)
        return found

    def integral(self, terms: Terms, last: Any) -> Terms:
        if self.gain == 1:
            return {p - 1: self._of_power(c, 1 - _exact(p)) for p, c in terms.items() if p - 1 < last}
        found, left = {}, dict(terms)
        while left and (p := min(left)) - self.gain < last:  # by parts
            found[p - self.gain] = c = self._ring.divide(left[p], self._slope[self.gain])
            _add(left, self.derivative({p - self.gain: c}), -self._ring.one)
            del left[p]
        return found

    def _of_power(self, c: fmpq_mpoly, whole: fmpq) -> fmpq_mpoly:
        """The integral of k^(s - 1) c(ln k), over k^s."""
        ring, total = self._ring, self._ring.zero
        s = self._slope.get(1, ring.zero) + whole
        is_polynomial = not any(g != LOG and g.has(LOG) for g in ring.used(c))
        if not s and is_polynomial:
            return c.integral(ring.position(LOG))
        if not s and (in_log := ring.expression(c)).count_ops() < _MOST_OPERATIONS:
            closed = attempt(sp.integrate, in_log, LOG, manual=True)
            if closed is not None and not closed.has(sp.Integral, sp.Piecewise):
                return ring.element(closed)
        if not is_polynomial:
            return ring.element(_by_exponential_integrals(ring.expression(c), ring.expression(s)))
        ring.assume_nonzero(s)
        while c:
            total += (c := ring.divide(c, s))
            c = -self._by_logarithm(c)
        return total

    def _by_logarithm(self, c: fmpq_mpoly) -> fmpq_mpoly:
        ring = self._ring
        slow = [g for g in ring.used(c) if g.has(LOG)]
        return sum((c.derivative(ring.position(g)) * ring.element(g.diff(LOG)) for g in slow), ring.zero)


def _by_exponential_integrals(c: Any, s: Any) -> Expr:
    """The integral of exp(s L) c(L) over exp(s L), for a polynomial c in L and 1/L."""
    total = S.Zero
    for term in Add.make_args(c.expand()):
        weight, m = term.as_coeff_exponent(LOG)
        if weight.has(LOG) or not (m.is_Integer and isinstance(s, sp.Rational)):
            raise Refusal("its series runs in powers of 1/log, without end")
        if s == 0:
            total += weight * (sp.log(LOG) if m == -1 else LOG ** (m + 1) / (m + 1))
            continue
        while m < -1:  # by parts, toward the power -1
            total, weight, m = total + weight * LOG ** (m + 1) / (m + 1), -weight * s / (m + 1), m + 1
        while m > -1:
            total, weight, m = total + weight * LOG**m / s, -weight * m / s, m - 1
        total += weight * sp.exp(-s * LOG) * sp.Ei(s * LOG)
    return total


def _exact(power: Any) -> fmpq:
    return fmpq(*Fraction(power).as_integer_ratio())


def _add(total: Terms, terms: Terms, weight: Any) -> None:
    for p, c in terms.items() if weight else ():
        total[p] = total[p] + c * weight if p in total else c * weight


def _bernoulli_weights() -> Iterator[Any]:
    """The Taylor coefficients of 1/(1 - exp(-t)) - 1/t."""
    yield fmpq(1, 2)
    for n in range(2, 10**6):
        yield fmpq.bernoulli(n) / factorial(n)


def _boole_weights(start: fmpq_mpoly) -> Iterator[Any]:
    """The Taylor coefficients of s = 1/(1 - exp(-t)/r), which obeys s' = s - s^2."""
    polynomial = fmpq_poly([0, 1])
    for n in range(1, 10**6):
        weight = start * 0
        for c in reversed(polynomial.coeffs()):
            weight = weight * start + c
        yield weight
        polynomial = polynomial.derivative() * fmpq_poly([0, 1, -1]) / n
