"""Rows of the zeta functions and Barnes' G. Equation numbers are those of the DLMF."""

from functools import partial
from math import prod
from typing import Any

import sympy as sp
from sympy import Dummy, Expr, S, exp, factorial, gamma, log, loggamma, pi, polygamma, zeta

from ..formal import BigO, UmbralPower, power_series
from ..function import MOST_INDEX, Function, OnFlint, Rule, by_complex_balls
from ..guards import MOST_DEGREE, constant_size
from .gamma import unit_steps
from .heads import barnesg, logbarnesg, zeta_derivative


def _read_power_sum(head: Any) -> Rule:
    """`head`, left unevaluated where its exact value would run to thousands of digits."""
    return lambda *x: head(*x, evaluate=prod(map(constant_size, x)) <= 2 * MOST_DEGREE)


def _harmonic_ball(n: Any, s: Any = 1) -> Any:
    return (n + 1).digamma() - type(n)(1).digamma() if s == 1 else s.zeta() - s.zeta(n + 1)


def _zeta_near(centre: Any, s: Any, x: Any) -> Expr | None:
    steps = unit_steps(centre)
    return zeta(s, x + len(steps)) + sum((x + k) ** -s for k in steps) if steps else None


def _zeta_in_first(centre: Any, s: Any, a: Any = S.One) -> Expr | None:
    if a.is_Dummy or a.is_positive is False:  # a dummy stands for an argument that varies
        return None
    if centre is S.NegativeInfinity:  # 25.4.2
        return 2 * (2 * pi) ** (s - 1) * sp.sin(pi * s / 2) * gamma(1 - s) * zeta(1 - s) if a == 1 else None
    if centre is S.Infinity:
        return sum((a + k) ** -s for k in range(8)) + sp.S(BigO((a + 8) ** -s))  # pyright: ignore
    if centre == 1:  # 25.2.4
        shift = () if a == 1 else (a,)
        return 1 / (s - 1) + power_series(lambda k: _stieltjes(k, *shift) / factorial(k), 1 - s)
    return power_series(lambda k: zeta_derivative(k, centre, a) / factorial(k), s - centre)


def _stieltjes(k: int, *shift: Any) -> Any:
    return -polygamma(0, *shift) if shift and k == 0 else sp.stieltjes(k, *shift)


def _zeta_derivative_at_infinity(k: Any, s: Any, x: Any) -> Expr:
    """25.11.43, differentiated in s by Leibniz's rule."""
    t = Dummy()

    def coefficient(i: int, j: int) -> Expr:
        rising: Any = 1 / (t - 1) if j == 0 else sp.Poly(sp.rf(t, j - 1), t)
        return sp.bernoulli(j, 1) / factorial(j) * rising.diff((t, i)).subs(t, s)

    parts = (
        sp.binomial(k, i) * (-log(x)) ** (k - i) * power_series(partial(coefficient, i), 1 / x)
        for i in range(k + 1)
    )
    return x ** (1 - s) * sp.Add(*parts)


def _zeta_derivative_ball(flint: Any, k: Any, s: Any, a: Any) -> Any:
    count = int(k.unique_fmpz())
    # A series is cut at a length that is set for the whole process.
    if count >= flint.ctx.cap:
        return type(s)("nan")
    series = (flint.arb_series if isinstance(s, flint.arb) else flint.acb_series)([s, 1], prec=count + 1)
    return series.zeta(a)[count] * (k + 1).gamma()


def _log_barnes_at_infinity(x: Any) -> Expr:
    """5.17.5, with Stirling's series put in."""
    z = x - 1
    tail = power_series(lambda k: sp.bernoulli(2 * k + 4) / (4 * (k + 1) * (k + 2)), z**-2) / z**2
    elementary = (z**2 / 2 - S.One / 12) * log(z) - 3 * z**2 / 4 + z * log(2 * pi) / 2
    return elementary + zeta_derivative(1, -1, 1) + tail


def _barnes_near(centre: Any, x: Any) -> Expr | None:
    if steps := unit_steps(centre):
        return barnesg(x + len(steps)) / sp.Mul(*(gamma(x + k) for k in steps))
    return None if centre.is_infinite else barnesg(centre) * exp(sp.S(logbarnesg(x)) - logbarnesg(centre))  # pyright: ignore


ROWS = [
    Function(
        "zeta",
        zeta,
        "zeta",
        "zeta",
        arguments=(1, 2),
        largest=(MOST_DEGREE, MOST_INDEX),
        read_as=_read_power_sum(zeta),
        near=_zeta_near,
        at_infinity=lambda s, x: UmbralPower(x, 1 - s) / (s - 1),
        holds_in_half_plane=True,
        in_first=_zeta_in_first,
        scipy="zeta",
    ),
    Function(
        "harmonic",
        sp.harmonic,
        lambda ctx, n, s=1: ctx.harmonic(n) if s == 1 else ctx.zeta(s) - ctx.zeta(s, n + 1),
        _harmonic_ball,
        arguments=(1, 2),
        largest=(MOST_DEGREE, MOST_INDEX),
        read_as=_read_power_sum(sp.harmonic),
        definition=lambda n, s=1: polygamma(0, n + 1) + S.EulerGamma if s == 1 else zeta(s) - zeta(s, n + 1),
    ),
    Function(
        "bernoulli",
        sp.bernoulli,
        lambda ctx, n, x=1: ctx.bernpoly(n, x) if ctx.isint(n) and n >= 0 else -n * ctx.zeta(1 - n, x or 1),
        lambda n, x=1: type(n)(x).bernoulli_poly(int(n.unique_fmpz())),
        arguments=(1, 2),
        indices=1,
        largest=(MOST_INDEX,),
        definition=lambda n, x=1: (
            -n * zeta(1 - n, x) if x != 0 else -n * zeta(1 - n) - sp.KroneckerDelta(n, 1)
        ),
    ),
    Function(
        "zeta_derivative",
        zeta_derivative,
        zeta_derivative.in_mpmath,
        OnFlint(_zeta_derivative_ball),
        arguments=(3, 3),
        indices=1,
        largest=(MOST_INDEX,),
        at_infinity=lambda k, s, x: _zeta_derivative_at_infinity(k, s, x) if k.is_Integer else None,
        cut=lambda x: x,
    ),
    Function(
        "stieltjes",
        sp.stieltjes,
        "stieltjes",
        by_complex_balls(lambda k, a=1: type(k).stieltjes(k.unique_fmpz(), a)),
        arguments=(1, 2),
        indices=1,
        largest=(MOST_INDEX,),
    ),
    Function(
        "barnesg BarnesG",
        barnesg,
        "barnesg",
        by_complex_balls(lambda x: x.barnes_g()),
        near=_barnes_near,
        at_infinity=lambda x: exp(logbarnesg(x)),
        holds_in_half_plane=True,
    ),
    Function(
        "logbarnesg LogBarnesG lnBarnesG",
        logbarnesg,
        logbarnesg.in_mpmath,
        by_complex_balls(lambda x: x.log_barnes_g()),
        near=lambda centre, x: logbarnesg(x + 1) - loggamma(x) if unit_steps(centre) else None,
        at_infinity=_log_barnes_at_infinity,
        holds_in_half_plane=True,
    ),
]
