"""Functions of an order and an argument that both vary."""

from __future__ import annotations

from functools import cache
from typing import Any

import numpy as np

from .bounds import Bounded


def bessel_series(order: Bounded, x: Bounded) -> Bounded:
    """The power series of Gamma(order + 1) (2/x)^order I(order, x), less its leading 1."""
    v, square, total = order.double + 1, x.double**2 / 4, 0.0
    for k in range(56, 0, -1):
        total = (total + 1) * square / (k * (v + (k - 1)))
    # The mean index of the terms is below this, and each takes a few roundings.
    terms = 1 + np.minimum(np.sqrt(square), square / v)
    moved = (order + 1)._in_double()._relative_error() + 2 * x._in_double()._relative_error()
    error = total * terms * (6 + moved) + x.floor * (x.double != 0)
    return x._from_double(total, error).valid_where((v > 0) & (square < 256))


def bessel_remainder(sign: int, order: Bounded, x: Bounded) -> Bounded:
    """The logarithm of I (sign 1) or K (sign -1) over the first term of Debye's expansion (DLMF 10.41)."""
    v, z = np.broadcast_arrays(np.atleast_1d(order.double), x.double)
    r = np.hypot(v, z)
    inverse, square, total = sign / r, (v / r) ** 2, 0.0
    for row in debye_polynomials()[: int(np.clip(2 + 52 / np.log2(np.min(r) / 3 + 1), 3, 16))][::-1]:
        total = (total + np.polyval(row, square)) * inverse
    moved = (order._in_double().error + x._in_double().error) / r
    value, error = np.log1p(total), (4 + moved) / r + x.floor
    is_valid = (r >= 30) & ((sign < 0) | (v >= 0) | (v * v < z))
    if sign < 0 and (near := r < 30).any():
        # DLMF 10.32.9 by the trapezoidal rule, centred on the saddle point.
        larger, total = (r + abs(v))[near, None] / 2, 0.0
        for s in np.arange(-176, 176).reshape(-1, 16) * (3 / 32):
            terms = np.exp(
                (s - np.expm1(s)) * larger - (s + np.expm1(-s)) * (z[near, None] ** 2 / 4 / larger)
            )
            total = total + terms.sum(1)
        value[near] = np.log(total * (3 / 32) * np.sqrt(r[near] / (2 * np.pi)))
        error[near] = 24 + 4 * moved[near]
        # The terms at both ends must be negligible.
        is_valid[near] = 15 * larger[:, 0] + 1e7 * z[near] ** 2 / 4 / larger[:, 0] > 40
        is_valid[near] &= r[near] > 1e-5
    return x._from_double(value, error).valid_where(is_valid & (z > 0))


@cache
def debye_polynomials() -> list[Any]:
    """U_k(p)/p^k in falling powers of p^2, for k = 1 to 16 (DLMF 10.41.9)."""
    p, u, rows = np.polynomial.Polynomial([0, 1]), np.polynomial.Polynomial([1]), []
    for k in range(1, 17):
        u = p**2 * (1 - p**2) * u.deriv() / 2 + ((1 - 5 * p**2) * u).integ() / 8
        rows.append(u.coef[k::2][::-1])
    return rows


def gamma_fraction(side: int, a: Bounded, x: Bounded) -> Bounded:
    """exp(x) x^-a times the upper (side 1) or lower (side -1) incomplete gamma function (DLMF 8.9)."""
    gap = (x - a) * side

    def convergent(depth: int) -> Bounded:
        tail: Any = 0.0
        for k in range(depth, 0, -1):
            tail = (a - k) / (gap + (2 * k + 1) + tail) * k if side > 0 else x / (gap + k + tail) * k
        return 1 / (gap + (side > 0) + tail)

    value = convergent(40)
    change = (value - convergent(28)).size
    value.error = value.error + 2.0**53 * change
    is_valid = (gap.double > (0 if side > 0 else -8)) & (x.double > 0) & ((a.double > 0) | (side > 0))
    # A larger change says little of the error.
    return value.valid_where(is_valid & (change < 1e-6 * value.size))


def by_saddle_point(ctx: Any, name: str, order: Any, x: Any) -> Any:
    """I, K or an incomplete gamma function of large order in mpmath, whose own series would not end; or None.

    The trapezoidal rule sums a contour integral through its saddle point.
    """
    bits, nats, order = ctx.prec, 0.7 * ctx.prec, abs(order) if name == "besselk" else order
    is_bessel = name.startswith("bessel")
    if not (order * abs(order) > x > 0 and order + x > 2 * bits if is_bessel else order > 2 * bits and x > 0):
        return None
    with ctx.workprec(bits + bits // 8 + 20 + ctx.mag(order + x)):
        r = ctx.hypot(order, x) if is_bessel else order
        width = ctx.sqrt(2 * nats / r)
        step = (2.5 if is_bessel else 1.4) * width / nats
        nodes = [k * step for k in range(int(1.25 * width / step) + 1)]
        if name == "besseli":
            pairs = zip(map(ctx.cos_sin, nodes), nodes, strict=True)
            terms = [ctx.exp(r * (c - 1)) * ctx.cos(order * (s - t)) / ctx.pi for (c, s), t in pairs]
        elif name == "besselk":
            terms = [ctx.exp(r * (1 - ctx.cosh(t))) * ctx.cosh(order * (ctx.sinh(t) - t)) for t in nodes]
        else:  # the circle keeps clear of the pole at 1, which separates the two functions
            side = 1 if order > x else -1
            circle = (ctx.mpc(side * max(abs(ctx.ln(order / x)), width / 4), t) for t in nodes)
            terms = [
                (ctx.exp(x * (t - 1) - order * u) * t / (t - 1)).real for u in circle for t in [ctx.exp(u)]
            ]
        total = (ctx.fsum(terms) - terms[0] / 2) * step
        if is_bessel:
            return total * ctx.exp((r - order * ctx.asinh(order / x)) * (1 if name == "besseli" else -1))
        smaller = abs(total) / ctx.pi
        return ctx.gamma(order) * (smaller if (order > x) == (name == "lowergamma") else 1 - smaller)
