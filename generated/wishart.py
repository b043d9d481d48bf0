# Written by `entroseries emit`. Do not edit: the next run replaces this file.
"""Moments of U = -ln(|S| / |nu Sigma|) and of the sample entropy (Marrelec and Benali 2011).

S is Wishart with `nu` degrees of freedom in `D` dimensions. The domain is whole D >= 1 and real
nu > D - 1. The two broadcast, and scalars give a float. With no `order` a function returns the true
value; with one, the series through nu^-order, which needs D well below nu.
"""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from .arguments import evaluate, index
from .elementwise import Values, largest, smallest
from .uniform import HIGHEST, kappa

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


def cumulant(n: int, D: ArrayLike, nu: ArrayLike, order: int | None = None) -> Values:
    """The n-th cumulant of U, for n up to 20.

    kappa_n = (-1)^n Sum(polygamma(n - 1, (nu + 1 - d)/2), (d, 1, D)), plus D log(nu/2) when n = 1.
    """
    n = index(n, HIGHEST)
    return evaluate(kappa, n, D, nu) if order is None else _series("cumulant", n, D, nu, order)


def cumulant_bounds(n: int, D: ArrayLike, nu: ArrayLike) -> tuple[Values, Values]:
    """A lower and an upper bound on the n-th cumulant, which hold in spite of rounding.

    Consecutive partial sums of the uniform expansion bracket the cumulant, and differ by under 2^-52
    of it. Rounding adds under 2^-43 of it, and under 2^-1068 where a result underflows.
    """
    return evaluate(_lower, index(n, HIGHEST), D, nu), evaluate(_upper, int(n), D, nu)


def central_moment(n: int, D: ArrayLike, nu: ArrayLike, order: int | None = None) -> Values:
    """The n-th central moment of U, for n up to 10."""
    n = index(n, 10)
    if order is not None:
        return _series("central_moment", n, D, nu, order)
    return evaluate(_in_range, _CENTRAL_MOMENTS[n], D, nu)


_CENTRAL_MOMENTS: dict[int, Formula] = {
    1: (lambda k1: 0 + 0*k1, (1,), 0, 0),
    2: (lambda k2: k2, (2,), 2, 1),
    3: (lambda k3: k3, (3,), 3, 2),
    4: (lambda k2, k4: 3*k2**2 + k4, (2, 4), 4, 2),
    5: (lambda k2, k3, k5: 10*k2*k3 + k5, (2, 3, 5), 5, 3),
    6: (lambda k2, k3, k4, k6: 15*k2**3 + 15*k2*k4 + 10*k3**2 + k6, (2, 3, 4, 6), 6, 3),
    7: (lambda k2, k3, k4, k5, k7: 105*k2**2*k3 + 21*k2*k5 + 35*k3*k4 + k7, (2, 3, 4, 5, 7), 7, 4),
    8: (lambda k2, k3, k4, k5, k6, k8: 105*k2**4 + 210*k2**2*k4 + 280*k2*k3**2 + 28*k2*k6 + 56*k3*k5 +
        35*k4**2 + k8, (2, 3, 4, 5, 6, 8), 8, 4),
    9: (lambda k2, k3, k4, k5, k6, k7, k9: 1260*k2**3*k3 + 378*k2**2*k5 + 1260*k2*k3*k4 + 36*k2*k7 +
        280*k3**3 + 84*k3*k6 + 126*k4*k5 + k9, (2, 3, 4, 5, 6, 7, 9), 9, 5),
    10: (lambda k2, k3, k4, k5, k6, k7, k8, k10: k10 + 945*k2**5 + 3150*k2**3*k4 + 6300*k2**2*k3**2 +
        630*k2**2*k6 + 2520*k2*k3*k5 + 1575*k2*k4**2 + 45*k2*k8 + 2100*k3**2*k4 + 120*k3*k7 + 210*k4*k6
        + 126*k5**2, (2, 3, 4, 5, 6, 7, 8, 10), 10, 5),
}


def standardized_cumulant(n: int, D: ArrayLike, nu: ArrayLike, order: int | None = None) -> Values:
    """The n-th cumulant of U over its standard deviation, for n up to 10."""
    n = index(n, 10)
    if order is not None:
        return _series("standardized_cumulant", n, D, nu, order)
    return evaluate(_in_range, _STANDARDIZED_CUMULANTS[n], D, nu)


_STANDARDIZED_CUMULANTS: dict[int, Formula] = {
    1: (lambda k1, k2: k1/k2**0.5, (1, 2), 0, 1/2),
    2: (lambda k1: 1 + 0*k1, (1,), 0, 0),
    3: (lambda k2, k3: k3/(k2*k2**0.5), (2, 3), 0, 1/2),
    4: (lambda k2, k4: k4/k2**2, (2, 4), 0, 1),
    5: (lambda k2, k5: k5/(k2**2*k2**0.5), (2, 5), 0, 3/2),
    6: (lambda k2, k6: k6/k2**3, (2, 6), 0, 2),
    7: (lambda k2, k7: k7/(k2**3*k2**0.5), (2, 7), 0, 5/2),
    8: (lambda k2, k8: k8/k2**4, (2, 8), 0, 3),
    9: (lambda k2, k9: k9/(k2**4*k2**0.5), (2, 9), 0, 7/2),
    10: (lambda k2, k10: k10/k2**5, (2, 10), 0, 4),
}


def skewness(D: ArrayLike, nu: ArrayLike, order: int | None = None) -> Values:
    """Skewness of U: kappa_3/kappa_2^(3/2).

    Its series starts sqrt(2)/(sqrt(D)*sqrt(nu)) + sqrt(2)*(D + 1)/(4*sqrt(D)*nu^(3/2)).
    """
    if order is not None:
        return _series("skewness", None, D, nu, order)
    return evaluate(_in_range, (lambda k2, k3: k3/(k2*k2**0.5), (2, 3), 0, 1/2), D, nu)


def kurtosis(D: ArrayLike, nu: ArrayLike, order: int | None = None) -> Values:
    """Excess kurtosis of U: kappa_4/kappa_2^2.

    Its series starts 4/(D*nu) + 2*(D + 1)/(D*nu^2).
    """
    if order is not None:
        return _series("kurtosis", None, D, nu, order)
    return evaluate(_in_range, (lambda k2, k4: k4/k2**2, (2, 4), 0, 1), D, nu)


def entropy_bias(D: ArrayLike, nu: ArrayLike, order: int | None = None) -> Values:
    """E h(S/nu) - h(Sigma): -kappa_1/2.

    Its series starts -D*(D + 1)/(4*nu) - D*(2*D^2 + 3*D - 1)/(24*nu^2).
    """
    if order is not None:
        return _series("entropy_bias", None, D, nu, order)
    return evaluate(_in_range, (lambda k1: -k1/2, (1,), 1, 1), D, nu)


def entropy_variance(D: ArrayLike, nu: ArrayLike, order: int | None = None) -> Values:
    """Var h(S/nu): kappa_2/4.

    Its series starts D/(2*nu) + D*(D + 1)/(4*nu^2).
    """
    if order is not None:
        return _series("entropy_variance", None, D, nu, order)
    return evaluate(_in_range, (lambda k2: k2/4, (2,), 2, 1), D, nu)


def posterior_entropy_bias(D: ArrayLike, nu: ArrayLike, order: int | None = None) -> Values:
    """E[h(Sigma) given S] - h(S/nu): kappa_1/2.

    Its series starts D*(D + 1)/(4*nu) + D*(2*D^2 + 3*D - 1)/(24*nu^2).
    """
    if order is not None:
        return _series("posterior_entropy_bias", None, D, nu, order)
    return evaluate(_in_range, (lambda k1: k1/2, (1,), 1, 1), D, nu)


Formula = tuple[Callable[..., Values], tuple[int, ...], int, float]
"""A function of cumulants, their indices, and the powers of 1/nu that it follows at 0 and at infinity."""


def _in_range(formula: Formula, D: Values, nu: Values) -> Values:
    """Past 1e-20 and 1e30 a cumulant may leave the range of doubles, but only the leading power matters."""
    function, indices, at_zero, at_infinity = formula
    if smallest(nu) < 1e-20 or largest(nu) > 1e30:
        with np.errstate(over="ignore", under="ignore", divide="ignore"):
            points = np.atleast_1d(nu)
            held = np.clip(points, 1e-20, np.maximum(1e30, 1e16 * D))
            values = function(*(kappa(n, D, held) for n in indices))
            values *= (held / points) ** np.where(points < 1, at_zero, at_infinity)
        return values if np.ndim(nu) else float(values[0])
    return function(*[kappa(n, D, nu) for n in indices])


def _lower(n: int, D: Values, nu: Values) -> Values:
    bound = np.clip(kappa(n, D, nu), 0, sys.float_info.max) * (1 - 2.0**-40) - 2.0**-1068
    return np.maximum(bound, 0) if np.ndim(bound) else max(float(bound), 0.0)


def _upper(n: int, D: Values, nu: Values) -> Values:
    return kappa(n, D, nu) * (1 + 2.0**-40) + 2.0**-1068 * (nu < np.inf)


def _series(name: str, n: int | None, D: ArrayLike, nu: ArrayLike, order: int) -> Values:
    from . import truncated  # its tables are the largest module, and most callers never need them

    return truncated.series(name, n, D, nu, order)
