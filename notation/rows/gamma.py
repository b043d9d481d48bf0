"""Rows of the gamma function and its relatives. Equation numbers are those of the DLMF."""

from math import prod
from typing import Any

import sympy as sp
from sympy import Dummy, Expr, S, cos, exp, factorial, gamma, log, loggamma, pi, polygamma, sin, zeta

from ..formal import UmbralLog, UmbralLogIntegral, UmbralPower
from ..function import MOST_INDEX, Function, Rule
from ..guards import MOST_BESIDE_SYMBOL, MOST_DEGREE, held, is_large

GAMMA_RATIOS = (sp.factorial, sp.binomial, sp.RisingFactorial, sp.FallingFactorial, sp.beta)
_GOLDEN = (1 + sp.sqrt(5)) / 2


def _read_polygamma(*arguments: Any) -> Expr:
    index, x = arguments if len(arguments) == 2 else (S.Zero, *arguments)
    # At a fraction SymPy writes out Gauss's sum, which has as many terms as the denominator.
    return polygamma(index, x, evaluate=not x.is_Rational or (x.q <= 2 and index in range(5)))


def _read_beta(a: Any, b: Any) -> Expr:
    return sp.beta(a, b) if is_large(a) or is_large(b) else gamma(a) * gamma(b) / gamma(a + b)


def _polygamma_ball(m: Any, x: Any) -> Any:
    return x.digamma() if m == 0 else -(m + 1).gamma() * m.cos_pi() * (m + 1).zeta(x)


def _double_factorial_ball(n: Any) -> Any:
    return 2 ** (n / 2) * (n / 2 + 1).gamma() * (2 / n.pi()) ** ((1 - n.cos_pi()) / 4)


def _binet_ball(n: Any, sign: int) -> Any:
    power = ((1 + type(n)(5).sqrt()) / 2) ** n
    return power + sign * n.cos_pi() / power


def unit_steps(centre: Any) -> range:
    """The unit steps that carry a centre from the poles and the cut to the positive axis."""
    return range(1 + int(-centre) if centre.is_comparable and -MOST_DEGREE <= centre <= 0 else 0)


def _gamma_near(centre: Any, x: Any) -> Expr | None:
    if steps := unit_steps(centre):
        return gamma(x + len(steps)) / sp.Mul(*(x + k for k in steps))
    return None if centre.is_infinite else held(gamma, centre) * exp(loggamma(x) - held(loggamma, centre))


def _loggamma_near(centre: Any, x: Any) -> Expr | None:
    steps = unit_steps(centre)
    return loggamma(x + len(steps)) - sp.Add(*(log(x + k) for k in steps)) if steps else None


def _polygamma_near(centre: Any, m: Any, x: Any) -> Expr | None:
    if not (centre.is_Integer and (steps := unit_steps(centre))):
        return None
    return polygamma(m, x + len(steps)) - (-1) ** m * factorial(m) * sum((x + k) ** (-m - 1) for k in steps)


def _polygamma_reflected(m: Any, x: Any) -> Expr | None:
    return (-1) ** m * (polygamma(m, 1 + x) + pi * sp.cot(pi * x).diff(x, m)) if m.is_Integer else None


def _log_multigamma(a: Any, d: Any) -> Any:
    j = Dummy("j", integer=True)
    return d * (d - 1) / 4 * log(pi) + sp.Sum(loggamma(a - (j - 1) / 2), (j, 1, d))


def _multigamma(a: Any, d: Any, gamma: Rule, pi: Any) -> Any:
    return pi ** (d * (d - 1) / 4) * prod(gamma((2 * a - j) / 2) for j in range(int(float(d))))


def _read_log_multigamma(a: Any, d: Any) -> Expr:
    if d.is_number and not (d.is_Integer and 0 <= d <= MOST_DEGREE):
        raise ValueError(f"the dimension must be a whole number from 0 to {MOST_DEGREE:,}")
    return _log_multigamma(a, d).doit(deep=False) if d.is_number else _log_multigamma(a, d)


_GAMMA = Function(
    "gamma Gamma",
    gamma,
    "gamma",
    "gamma",
    largest=(MOST_DEGREE,),
    near=_gamma_near,
    at_infinity=lambda x: exp(loggamma(x)),
    reflected=lambda x: -pi / (sin(pi * x) * gamma(1 + x)),
    holds_in_half_plane=True,
)

_LOGGAMMA = Function(
    "loggamma lgamma gammaln lngamma lnGamma LogGamma",
    loggamma,
    "loggamma",
    "lgamma",
    largest=(MOST_DEGREE,),
    near=_loggamma_near,
    at_infinity=UmbralLogIntegral,
    holds_in_half_plane=True,
    scipy="loggamma",
)

ROWS = [
    _GAMMA,
    _LOGGAMMA,
    Function(
        "psi Psi polygamma PolyGamma",
        polygamma,
        "psi",
        _polygamma_ball,
        arguments=(1, 2),
        indices=1,
        largest=(MOST_DEGREE,),
        read_as=_read_polygamma,
        near=_polygamma_near,
        reflected=_polygamma_reflected,
        holds_in_half_plane=True,
        in_first=lambda centre, m, x: (
            (-1) ** (m + 1) * factorial(m) * zeta(m + 1, x) if centre is S.Infinity else None
        ),
        at_infinity=lambda m, x: (
            UmbralLog(x) if m == 0 else (-1) ** (m + 1) * sp.factorial(m - 1) * UmbralPower(x, -m)
        ),
    ),
    Function(
        "beta Beta",
        sp.beta,
        "beta",
        lambda a, b: a.gamma() * b.gamma() * (a + b).rgamma(),
        arguments=(2, 2),
        largest=(MOST_DEGREE,),
        beside_symbol=(MOST_BESIDE_SYMBOL,),
        read_as=_read_beta,
        definition=lambda a, b: held(gamma, a) * held(gamma, b) / gamma(a + b),
    ),
    Function(
        "factorial",
        sp.factorial,
        "factorial",
        lambda n: (n + 1).gamma(),
        largest=(MOST_DEGREE,),
        definition=lambda n: gamma(n + 1),
    ),
    Function(
        "factorial2",
        sp.factorial2,
        "fac2",
        _double_factorial_ball,
        largest=(MOST_DEGREE,),
        definition=lambda n: 2 ** (n / 2) * gamma(n / 2 + 1) * (2 / pi) ** ((1 - cos(pi * n)) / 4),
    ),
    Function(
        "binomial comb binom choose",
        sp.binomial,
        "binomial",
        lambda n, k: (n - k + 1).rising(k) * (k + 1).rgamma(),
        arguments=(2, 2),
        largest=(MOST_DEGREE,),
        definition=lambda n, k: gamma(n + 1) / gamma(k + 1) / gamma(n - k + 1),
    ),
    Function(
        "rf RisingFactorial poch",
        sp.RisingFactorial,
        "rf",
        "rising",
        arguments=(2, 2),
        largest=(MOST_DEGREE, MOST_INDEX),
        definition=lambda x, k: gamma(x + k) / gamma(x),
        scipy="poch",
    ),
    Function(
        "FallingFactorial",
        sp.FallingFactorial,
        "ff",
        lambda x, k: (x - k + 1).rising(k),
        arguments=(2, 2),
        largest=(MOST_DEGREE, MOST_INDEX),
        definition=lambda x, k: gamma(x + 1) / gamma(x - k + 1),
    ),
    Function(
        "catalan",
        sp.catalan,
        lambda ctx, n: ctx.binomial(2 * n, n) / (n + 1),
        lambda n: (n + 1).rising(n) * (n + 2).rgamma(),
        largest=(MOST_DEGREE,),
        definition=lambda n: sp.binomial(2 * n, n) / (n + 1),
    ),
    Function(
        "digamma psi0",
        sp.digamma,
        "digamma",
        "digamma",
        largest=(MOST_DEGREE,),
        read_as=_read_polygamma,
        definition=lambda x: polygamma(0, x),
    ),
    Function(
        "trigamma",
        sp.trigamma,
        lambda ctx, x: ctx.psi(1, x),
        lambda x: type(x)(2).zeta(x),
        largest=(MOST_DEGREE,),
        read_as=lambda x: _read_polygamma(S.One, x),
        definition=lambda x: polygamma(1, x),
    ),
    Function(
        "multigamma",
        sp.multigamma,
        lambda ctx, a, d: _multigamma(a, ctx.convert(d), ctx.gamma, ctx.pi),
        lambda a, d: _multigamma(a, d, type(a).gamma, a.pi()),
        arguments=(2, 2),
        largest=(MOST_DEGREE, MOST_INDEX),
        definition=lambda a, d: _multigamma(a, d, gamma, pi) if d.is_Integer else exp(_log_multigamma(a, d)),
    ),
    Function(
        "subfactorial",
        sp.subfactorial,
        lambda ctx, n: ctx.re(ctx.gammainc(n + 1, -1)) / ctx.e,
        lambda n: (
            ((n + 1).gamma() + n.cos_pi() * type(n)(1).hypgeom_1f1(n + 1, n + 2) / (n + 1)) / type(n)(1).exp()
        ),
        indices=1,
        largest=(MOST_DEGREE,),
        definition=lambda n: sp.uppergamma(n + 1, -1) / S.Exp1,
    ),
    Function(
        "fibonacci fib",
        sp.fibonacci,
        "fib",
        lambda n: _binet_ball(n, -1) / type(n)(5).sqrt(),
        largest=(MOST_DEGREE,),
        definition=lambda n: (_GOLDEN**n - cos(pi * n) * _GOLDEN**-n) / sp.sqrt(5),
    ),
    Function(
        "lucas",
        sp.lucas,
        lambda ctx, n: ctx.fib(n - 1) + ctx.fib(n + 1),
        lambda n: _binet_ball(n, 1),
        largest=(MOST_DEGREE,),
        definition=lambda n: _GOLDEN**n + cos(pi * n) * _GOLDEN**-n,
    ),
]

SHORTHANDS: dict[str, tuple[int, Rule]] = {
    "betaln lbeta logbeta lnbeta": (2, lambda a, b: _LOGGAMMA(a) + _LOGGAMMA(b) - _LOGGAMMA(a + b)),
    "multigammaln lmvgamma": (2, _read_log_multigamma),
    "rgamma": (1, lambda x: 1 / _GAMMA(x)),
}
