"""Rows of the error function, and of other named integrals. Equation numbers are those of the DLMF."""

from functools import partial
from typing import Any

import sympy as sp
from sympy import (
    Ei,
    Expr,
    S,
    cos,
    erfc,
    exp,
    expint,
    factorial,
    gamma,
    hyper,
    log,
    pi,
    polygamma,
    rf,
    sin,
    sqrt,
)

from ..formal import LargeGamma, WrightOmega, power_series
from ..function import MOST_INDEX, Function, OnFlint, Rule, by_complex_balls
from ..guards import MOST_DEGREE, MOST_DIGITS
from .heads import erfcx

_HALF = S.Half


def normal_cdf(x: Any) -> Any:
    """Phi(x)."""
    return (1 + sp.erf(x / sqrt(2))) / 2


def normal_density(x: Any) -> Any:
    """phi(x)."""
    return exp(-(x**2) / 2) / sqrt(2 * pi)


def _at_zero(rule: Rule) -> Rule:
    return lambda centre, *arguments: rule(*arguments) if centre == 0 else None


def _tail(s: Any, x: Any) -> Expr:
    """The expansion of exp(x) x^(1 - s) Gamma(s, x) (8.11.2)."""
    return hyper([1, 1 - s], [], -1 / x)


def _auxiliary(s: Any, x: Any, first: Rule, second: Rule) -> Expr:
    """The real or imaginary part of exp(ix) times `_tail` at -ix, by the choice of sine and cosine."""
    even = hyper([(1 - s) / 2, 1 - s / 2, 1], [], -4 / x**2)
    odd = hyper([1 - s / 2, (3 - s) / 2, 1], [], -4 / x**2) * (1 - s) / x
    return first(x) * even + second(x) * odd


def _minus_cos(x: Any) -> Expr:
    return -cos(x)


def _expint_at_zero(s: Any, x: Any) -> Expr:
    """8.19.8 and 8.19.10."""
    regular = power_series(lambda k: S.Zero if k + 1 == s else -1 / (factorial(k) * (k + 1 - s)), -x)
    if s.is_Integer and s > 0:
        return (-x) ** (s - 1) / factorial(s - 1) * (polygamma(0, s) - log(x)) + regular
    return gamma(1 - s) * x ** (s - 1) + regular


def _ei_near(centre: Any, x: Any) -> Expr | None:
    """6.6.1; and 6.2.7, which serves where a complex argument grows."""
    logarithm = (log(x) - log(1 / x)) / 2
    if centre.is_infinite:
        return logarithm - log(-x) - expint(1, -x)
    return S.EulerGamma + logarithm + x * hyper([1, 1], [2, 2], x) if centre == 0 else None


def _lower_near(centre: Any, s: Any, x: Any) -> Expr | None:
    if s.is_Integer and s <= 0:
        return S.ComplexInfinity
    if centre.is_infinite:
        return gamma(s) - sp.uppergamma(s, x)
    return x**s / s * hyper([s], [s + 1], -x) if centre == 0 else None


def _cosine_integral_at_zero(x: Any, sign: int) -> Expr:
    return S.EulerGamma + log(x) + sign * x**2 / 4 * hyper([1, 1], [2, 2, 3 * _HALF], sign * x**2 / 4)


def _polylog_near(centre: Any, s: Any, x: Any) -> Expr | None:
    """25.12.10 and 25.12.12."""
    if centre == 0:
        return x * power_series(lambda k: S(k + 1) ** -s, x)
    if centre != 1:
        return None
    regular = power_series(lambda k: S.Zero if k + 1 == s else sp.zeta(s - k) / factorial(k), log(x))
    if s.is_Integer and s > 0:
        return log(x) ** (s - 1) / factorial(s - 1) * (sp.harmonic(s - 1) - log(-log(x))) + regular
    return gamma(1 - s) * (-log(x)) ** (s - 1) + regular


def _polylog_reflected(s: Any, x: Any) -> Expr | None:
    """The inversion formula, for a whole s; for any other, Sommerfeld's series."""
    if not s.is_Integer:
        series = power_series(lambda k: sp.dirichlet_eta(2 * k) / gamma(s + 1 - 2 * k), log(x) ** -2)
        return -2 * log(x) ** s * series
    if s <= 0:
        return None
    powers = (
        sp.dirichlet_eta(2 * k) * log(x) ** (s - 2 * k) / factorial(s - 2 * k) for k in range(s // 2 + 1)
    )
    return -2 * sp.Add(*powers) - (-1) ** s * sp.polylog(s, -1 / x)


def _elliptic_near(centre: Any, m: Any, kind: int) -> Expr | None:
    """19.5.1, 19.5.2, 19.12.1 and 19.12.2; `kind` is 0 for K and 1 for E."""
    if centre == 0:
        return pi / 2 * hyper([_HALF - kind, _HALF], [1], m)
    if centre != 1:
        return None

    def weight(k: int) -> Expr:
        return rf(_HALF, k) * rf(_HALF + kind, k) / (factorial(k) * factorial(k + kind))

    def constant(k: int) -> Expr:
        return 2 * (log(2) + sp.harmonic(k) - sp.harmonic(2 * k)) - S(kind) / ((2 * k + 1) * (2 * k + 2))

    series = power_series(lambda k: weight(k) * constant(k), 1 - m) - log(1 - m) / 2 * power_series(
        weight, 1 - m
    )
    return 1 + (1 - m) / 2 * series if kind else series


def _elliptic_reflected(kind: int, m: Any) -> Expr:
    """19.7.2."""
    return (1 + m) ** (kind - _HALF) * (sp.elliptic_k, sp.elliptic_e)[kind](m / (1 + m))


def _row(spellings: str, mpmath: str, ball: str | Rule | OnFlint, **rules: Any) -> Function:
    """A function whose first spelling is its name in SymPy."""
    rules.setdefault("largest", (MOST_DIGITS,))
    return Function(spellings, getattr(sp, spellings.split()[0]), mpmath, ball, **rules)


def _positive(x: Any) -> Any:
    return x


def _ambiguous_gammainc(*_: Any) -> Expr:
    raise ValueError(
        "gammainc differs between SciPy and mpmath: write lowergamma(s, x)/gamma(s), or uppergamma(s, x)"
    )


_UPPER = Function(
    "uppergamma",
    sp.uppergamma,
    "gammainc",
    lambda s, x: x.gamma_upper(s),
    arguments=(2, 2),
    largest=(MOST_INDEX, MOST_DIGITS),
    near=_at_zero(lambda s, x: x**s * _expint_at_zero(1 - s, x)),
    at_infinity=lambda s, x: x ** (s - 1) * exp(-x) * _tail(s, x),
    reflected=lambda s, x: (-x) ** (s - 1) * exp(x) * _tail(s, -x),
    holds_in_half_plane=True,
    in_first=lambda centre, s, x: LargeGamma(1, s, x) if centre is S.Infinity else None,
    cut=_positive,
)

ROWS = [
    _row("erf Erf", "erf", "erf", at_infinity=lambda x: 1 - erfc(x), holds_in_half_plane=True),
    _row(
        "erfc Erfc",
        "erfc",
        "erfc",
        at_infinity=lambda x: exp(-(x**2)) / (sqrt(pi) * x) * _tail(_HALF, x**2),
        holds_in_half_plane=True,
    ),
    Function(
        "erfcx",
        erfcx,
        erfcx.in_mpmath,
        lambda x: (x * x).exp() * x.erfc(),
        definition=lambda x: exp(x**2) * erfc(x),
        scipy="erfcx",
    ),
    _row(
        "erfi Erfi",
        "erfi",
        "erfi",
        at_infinity=lambda x: exp(x**2) / (sqrt(pi) * x) * _tail(_HALF, -(x**2)),
        scipy="erfi",
    ),
    _row("erfinv", "erfinv", "erfinv", scipy="erfinv", cut=lambda x: 1 - x**2),
    _row(
        "Ei ei expi ExpIntegralEi",
        "ei",
        "ei",
        near=_ei_near,
        at_infinity=lambda x: exp(x) / x * _tail(S.Zero, -x),
        reflected=lambda x: -expint(1, x),
        cut=_positive,
        scipy="expi",
    ),
    _row(
        "expint expn ExpIntegralE",
        "expint",
        lambda s, x: x.expint(s),
        arguments=(2, 2),
        largest=(MOST_INDEX, MOST_DIGITS),
        near=_at_zero(_expint_at_zero),
        at_infinity=lambda s, x: exp(-x) / x * _tail(1 - s, x),
        reflected=lambda s, x: -exp(x) / x * _tail(1 - s, -x),
        holds_in_half_plane=True,
        in_first=lambda centre, s, x: (
            x ** (s - 1) * LargeGamma(1, 1 - s, x) if centre is S.Infinity else None
        ),
        cut=_positive,
        scipy="hyperu(1, 2 - ({0}), {1})*numpy.exp(-({1}))",
    ),
    _row("li LogIntegral", "li", "li", definition=lambda x: Ei(log(x))),
    _row("Si si SinIntegral", "si", "si", at_infinity=lambda x: pi / 2 - _auxiliary(S.Zero, x, cos, sin) / x),
    _row(
        "Ci ci CosIntegral",
        "ci",
        "ci",
        near=_at_zero(lambda x: _cosine_integral_at_zero(x, -1)),
        at_infinity=lambda x: _auxiliary(S.Zero, x, sin, _minus_cos) / x,
        cut=_positive,
    ),
    _row("Shi shi", "shi", "shi", at_infinity=lambda x: (Ei(x) + expint(1, x)) / 2, scipy="shichi({0})[0]"),
    _row(
        "Chi",
        "chi",
        "chi",
        near=_at_zero(lambda x: _cosine_integral_at_zero(x, 1)),
        at_infinity=lambda x: (Ei(x) - expint(1, x)) / 2,
        cut=_positive,
        scipy="shichi({0})[1]",
    ),
    _row(
        "fresnels FresnelS",
        "fresnels",
        "fresnel_s",
        at_infinity=lambda x: _HALF - _auxiliary(_HALF, pi * x**2 / 2, cos, sin) / (pi * x),
    ),
    _row(
        "fresnelc FresnelC",
        "fresnelc",
        "fresnel_c",
        at_infinity=lambda x: _HALF + _auxiliary(_HALF, pi * x**2 / 2, sin, _minus_cos) / (pi * x),
    ),
    _UPPER,
    Function(
        "lowergamma",
        sp.lowergamma,
        lambda ctx, s, x: ctx.gammainc(s, 0, x),
        lambda s, x: x.gamma_lower(s),
        arguments=(2, 2),
        largest=(MOST_INDEX, MOST_DIGITS),
        near=_lower_near,
        at_infinity=partial(_lower_near, S.Infinity),
        in_first=lambda centre, s, x: LargeGamma(-1, s, x) if centre is S.Infinity else None,
        cut=_positive,
    ),
    _row(
        "polylog PolyLog",
        "polylog",
        lambda s, x: x.polylog(s),
        arguments=(2, 2),
        largest=(MOST_INDEX, MOST_DIGITS),
        near=_polylog_near,
        reflected=_polylog_reflected,
        cut=lambda x: 1 - x,
    ),
    *(
        _row(
            f"elliptic_{letter} ellip{letter} Elliptic{letter.upper()}",
            f"ellip{letter}",
            by_complex_balls(lambda m, letter=letter: getattr(m, f"elliptic_{letter}")()),
            near=lambda centre, m, kind=kind: _elliptic_near(centre, m, kind),
            reflected=partial(_elliptic_reflected, kind),
            cut=lambda m: 1 - m,
            scipy=f"ellip{letter}",
        )
        for kind, letter in enumerate("ke")
    ),
    _row(
        "LambertW lambertw",
        "lambertw",
        "lambertw",
        near=_at_zero(lambda x: x * power_series(lambda k: S(-k - 1) ** k / factorial(k + 1), x)),
        at_infinity=lambda x: WrightOmega(log(x)),
        cut=lambda x: x + exp(-1),
        largest=(MOST_DEGREE,),
    ),
]

SHORTHANDS: dict[str, tuple[int, Rule]] = {
    "E1 exp1": (1, lambda x: expint(1, x)),
    "ndtr normcdf": (1, normal_cdf),
    "normpdf": (1, normal_density),
    "dawsn": (1, lambda x: sqrt(pi) / 2 * exp(-(x**2)) * sp.erfi(x)),
    "gammaincc": (2, lambda s, x: _UPPER(s, x) / gamma(s)),
    "gammainc": (2, _ambiguous_gammainc),
}
