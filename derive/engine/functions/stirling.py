"""The gamma family at large argument.

Each is an elementary function of z + B, expanded in 1/z, with B^k read as the Bernoulli polynomial
B_k(h): digamma(z + h) is log(z + B), and so on (DLMF 5.11.8, 25.11.43).
"""

from collections.abc import Callable
from math import factorial

from flint import fmpq, fmpq_mpoly, fmpq_poly
from sympy import Expr, S, log, pi

from ..arithmetic.jet import Jet
from ..arithmetic.ring import Ring


def loggamma(argument: Jet) -> Jet:
    z, h = _centred(argument)
    half = z.constant(S.Half)
    # The sum starts at B_2 / (2 z), so it is z times a series in 1/z.
    tail = _umbral(z, h, lambda n: [fmpq((-1) ** k, k * (k - 1)) if k > 1 else fmpq(0) for k in range(n)])
    return (argument - half) * z.log() - z + half * z.constant(log(2 * pi)) + z * tail


def digamma(argument: Jet) -> Jet:
    z, h = _centred(argument)
    return z.log() + _umbral(z, h, lambda n: [fmpq(-((-1) ** k), k) if k else fmpq(0) for k in range(n)])


def umbral_power(argument: Jet, p: Expr) -> Jet:
    """(z + B)^p, which is -p * zeta(1 - p, argument)."""
    z, h = _centred(argument)
    exponent = z.ring.element(p)

    def binomials(count: int) -> list[fmpq_mpoly]:
        row = [z.ring.one]
        for k in range(1, count):
            row.append(row[-1] * (exponent - (k - 1)) / k)
        return row

    return z**p * _umbral(z, h, binomials)


def bernoulli(ring: Ring, h: fmpq_mpoly, count: int) -> list[fmpq_mpoly]:
    """B_0(h), B_1(h), ... for an affine h. Each costs one integration, since B_k' = k B_(k-1)."""
    if h.is_constant():
        numbers = fmpq_poly([fmpq.bernoulli(k) / factorial(k) for k in range(count)])
        shift = fmpq_poly([h.leading_coefficient() ** k / factorial(k) for k in range(count)])
        generating = numbers.mul_low(shift, count)
        return [ring.one * (generating[k] * factorial(k)) for k in range(count)]
    position = ring.position(ring.used(h)[0])
    slope = h.derivative(position).leading_coefficient()
    polynomials = bernoulli(ring, h.subs({position: 0}), count)
    for k in range(1, count):
        polynomials[k] += polynomials[k - 1].integral(position) * (k * slope)
    return polynomials


def _centred(argument: Jet) -> tuple[Jet, fmpq_mpoly]:
    """The argument as z + h, where h is its constant term if `bernoulli` can take that."""
    ring = argument.ring
    h = argument.terms.get(0, ring.zero)
    h = h if h.total_degree() <= 1 else ring.zero
    return argument - argument.like({0: h}), h


def _umbral(z: Jet, h: fmpq_mpoly, weights: Callable[[int], list[fmpq] | list[fmpq_mpoly]]) -> Jet:
    """The sum of weights[k] * B_k(h) / z^k."""
    return (z**S.NegativeOne).power_series(
        lambda count: [b * w for b, w in zip(bernoulli(z.ring, h, count), weights(count), strict=True)]
    )
