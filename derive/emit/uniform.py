"""The module of coefficients for the expansion that is uniform in D."""

from functools import cache
from math import factorial
from typing import Any

from sympy import Dummy, S, atanh, integer_nthroot

from ..expansion import expand
from ..quantities import uniform
from ..quantities.wishart import FIELD, cumulant
from .module import Module, assemble, constant

HIGHEST_CUMULANT = 20
BITS = 54
"""Every series is cut where its relative error falls below 2^-BITS."""

_ATANH_TERMS = 11
_CENTRED_TERMS = 12
_STIRLING_TERMS = 10

_ABOUT = f"""Coefficients of the expansion that is uniform in D, as exact ratios.

With a = nu - D - 1/2 and b = nu - 1/2, kappa_n is an elementary part plus the sum over j of
CORRECTIONS[n][j] * (a^-p - b^-p), where p = n + 2j. From a = REACH[n][j] up, the first j of those
terms leave a relative error below 2^-{BITS}.

About c = (a + b)/2, kappa_n is the sum over k of 2^(n-1) (n-2+2k)! D CENTRED[k](D^2) / c^(n-1+2k).
For n = 1 the first term is D ln(nu/c) instead.

atanh(t)/t - 1 is t^2 times the series ATANH in t^2. Up to t = ATANH_REACH[j], j + 1 terms of it leave the
same relative error in t + atanh(t)/t - 1.

At D = 1, kappa_1 is w plus w^2 times the series STIRLING in w^2, for w = 1/nu. STIRLING_REACH is as above.
"""


@cache
def module() -> Module:
    """``uniform_coefficients``."""
    corrections, reach = {}, {}
    for n in range(1, HIGHEST_CUMULANT + 1):
        # Higher cumulants take more terms, which keeps their threshold near the pole.
        terms = [(p, c) for p, c in uniform.coefficients(n, n + 2 * (9 + n // 2)).items() if p >= n]
        corrections[n] = [c for _, c in terms[:-1]]
        # The first omitted term bounds the error. Against the elementary part it is at most
        # |c| p / (2^(n-1) (n-2)! a^(p-n+2)), and 2 |c| p / a^p when n = 1.
        leading = 2 ** (n - 1) * factorial(n - 2) if n > 1 else S.Half
        reach[n] = [_root(abs(c) * p * 2**BITS / leading, p - max(n - 2, 0)) for p, c in terms]
    x = Dummy()
    atanh_terms, atanh_reach = _even_series(x * atanh(1 / x) - 1, x, _ATANH_TERMS)
    stirling, stirling_reach = _even_series(cumulant(1, S.One, x) - 1 / x, x, _STIRLING_TERMS)
    tables = "CORRECTIONS[n], REACH[n], CENTRED, ATANH, ATANH_REACH, STIRLING, STIRLING_REACH"
    parts = [
        constant("CORRECTIONS", corrections),
        constant("REACH", reach),
        constant("CENTRED", uniform.centred_coefficients(_CENTRED_TERMS)),
        constant("ATANH", atanh_terms),
        constant("ATANH_REACH", atanh_reach),
        constant("STIRLING", stirling),
        constant("STIRLING_REACH", stirling_reach),
        f"CUMULANTS = {{\n    (field, n): Cumulant(field, n, {tables}, {BITS})\n"
        f"    for field in {FIELD.points}\n    for n in REACH\n}}",
    ]
    return assemble("uniform_coefficients", _ABOUT, parts)


def _even_series(function: Any, x: Dummy, count: int) -> tuple[list[Any], list[Any]]:
    """Its coefficients of x^-2, x^-4, ..., and the 1/x up to which each partial sum errs by 2^-BITS of 1/x.

    Twice the first omitted term bounds the error, for both series that it serves.
    """
    series = list(expand(function, x, 2 * count + 2).terms.items())
    reach = [S.One / _root(2 * abs(c) * 2**BITS, int(p) - 1) for p, c in series[1:]]
    return [c for _, c in series[:-1]], reach


def _root(value: Any, degree: int) -> int:
    """A whole number above that root, found exactly so that every machine emits the same one."""
    return int(integer_nthroot(int(value) + 1, degree)[0]) + 1
