"""Edgeworth series and their generated code against gamma and Dirichlet laws."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from inspect import signature
from itertools import product
from math import ceil, fsum
from types import ModuleType
from typing import Any

import numpy as np

from ... import derive
from ...numeric import edgeworth as exact
from ...numeric.precision import Real, context
from .outcome import Check, Finding, agreement, cached_series, convergence, value_of

_PRECISE = context(120)
_QUADRATURE = context(22)

_SHARES = (1, 2, 3, 5)
"""A Dirichlet law in three dimensions has n times these concentrations."""

_POINT = _PRECISE.mpf(7) / 10

Cumulants = list[Any]
"""The mean, the covariance and the higher cumulants."""

Pair = tuple[Cumulants, Cumulants, Real]
"""Laws p and q, and the true KL(p || q)."""


def checks(package: ModuleType) -> Iterator[Check]:
    """The check of one order covers all those below it."""
    # Each pair of laws with the step between powers, and then each form's order and the n to measure at.
    for name, matched, family, pair, step, derived, emitted in (
        ("negentropy", False, "gamma", _gamma_alone, 1, (10, 1000), (6, 50)),
        ("kl", True, "gamma", _gammas_matched, 1, (4, 100), (4, 100)),
        ("kl", False, "gamma", _gammas_apart, 0.5, (4, 10**6), (4, 400)),
        ("negentropy", False, "Dirichlet", _dirichlet_alone, 1, (4, 20), (3, 20)),
        ("kl", True, "Dirichlet", _dirichlets_matched, 1, (3, 20), (2, 20)),
        ("kl", False, "Dirichlet", _dirichlets_apart, 0.5, (2, 1000), (2, 1000)),
    ):
        case, tensors = "matched " * matched + family, family == "Dirichlet"
        terms = partial(_tensor_terms if tensors else _scalar_terms, name, matched)
        total, parts = (partial(_generated, package, function) for function in (name, f"{name}_terms"))
        for subject, form, (order, n) in (
            ("tensor terms" if tensors else "series", terms, derived),
            ("generated", total, emitted),
        ):
            error = partial(_error, form, pair, order)
            yield Check(name, subject, partial(convergence, error, n, order + step), f"{case}, order {order}")
        order = 8 if pair is _gamma_alone else emitted[0]
        yield Check(f"{name}_terms", "generated", partial(_each_term, parts, terms, pair, order), case)
    for name, error in (
        ("edgeworth_density", _density),
        ("edgeworth_cdf", _cdf),
        ("cornish_fisher", _quantile),
    ):
        yield Check(name, "series", partial(convergence, partial(error, 3), 500, 3.5), "gamma, order 3")


def _error(form: Callable[..., Any], pair: Callable[[int], Pair], order: int, n: int) -> Real:
    p, q, truth = pair(n)
    return _PRECISE.fsum(np.atleast_1d(form(order, p, q)).tolist()) - truth


def _each_term(
    emitted: Callable[..., Any], derived: Callable[..., Any], pair: Callable[[int], Pair], order: int
) -> Finding:
    """Against the checked series. On a true law the terms cancel down to rounding, so these are altered."""
    p, q = ([k * (-r if r > 2 else 1) for r, k in enumerate(law, 1)] for law in pair(20)[:2])
    both = zip(emitted(order, p, q), derived(order, p, q), strict=True)
    return agreement((found - term) / (term if abs(term) > 1e-20 else 1) for found, term in both)


def _scalar_terms(name: str, matched: bool, order: int, p: Cumulants, q: Cumulants) -> list[Real]:
    """What each whole order adds. The cumulants of the sum hold its n already."""
    values = _standardized("rho", p) | _standardized("tau", q)
    values |= {"delta": (p[0] - q[0]) / _PRECISE.sqrt(q[1]), "r": p[1] / q[1]}
    terms = [_PRECISE.zero] * (order + 1)
    for power, c in cached_series(name, order, **({"matched": True} if matched else {})).terms.items():
        terms[ceil(power)] += value_of(_PRECISE, c, values)
    return terms


def _density(order: int, n: int) -> Real:
    return _at_gamma("edgeworth_density", order, n) - exact.gamma_density(_PRECISE, n, _POINT)


def _cdf(order: int, n: int) -> Real:
    return _at_gamma("edgeworth_cdf", order, n) - exact.gamma_cdf(_PRECISE, n, _POINT)


def _quantile(order: int, n: int) -> Real:
    return exact.gamma_cdf(_PRECISE, n, _at_gamma("cornish_fisher", order, n)) - _PRECISE.ncdf(_POINT)


def _at_gamma(name: str, order: int, n: int) -> Real:
    values = _standardized("rho", _gamma(n)) | {"x": _POINT, "z": _POINT, "n": 1}
    return value_of(_PRECISE, cached_series(name, order).expr, values)


def _standardized(family: str, law: Cumulants) -> dict[str, Real]:
    return {f"{family}{r}": k / _PRECISE.sqrt(law[1]) ** r for r, k in enumerate(law[2:], 3)}


def _tensor_terms(name: str, matched: bool, order: int, p: Cumulants, q: Cumulants) -> list[float]:
    covariance = _whitened(p[1], q)
    tensors = {"delta": _whitened(p[0] - q[0], q), "s": covariance - np.eye(len(covariance))}
    tensors["log_det"] = np.log(np.linalg.det(covariance))
    for family, law, by in (("rho", p, p), ("kappa", p, q), ("tau", q, q)):
        tensors |= {f"{family}{k.ndim}": _whitened(k, by) for k in law[2:]}

    def value(term: Any) -> float:
        operands = (tensors[tensor] for tensor in term.tensors)
        return float(term.coefficient) * np.einsum(term.einsum, *operands, optimize=("greedy", 10**6))

    return [fsum(map(value, _contractions(name, k, matched))) for k in range(order + 1)]


@cache
def _contractions(name: str, order: int, matched: bool) -> Any:
    return derive.tensor_terms(name, order, matched=matched)


def _generated(package: ModuleType, function: str, order: int, p: Cumulants, q: Cumulants) -> Any:
    """A function of two laws, or of p alone, whitened."""
    first, second = ([np.array(k, dtype=float) for k in law] for law in (p, q))
    if "q" in signature(getattr(package, function)).parameters:
        return getattr(package, function)(first, second, order)
    rho = [_whitened(k, first) if k.ndim else k / first[1] ** (r / 2) for r, k in enumerate(first[2:], 3)]
    return getattr(package, function)(rho, order)


def _whitened(tensor: Any, by: Cumulants) -> Any:
    """The tensor in coordinates in which the law `by` has the covariance I."""
    inverse_root = np.linalg.inv(np.linalg.cholesky(by[1]))
    for _ in range(tensor.ndim):
        tensor = np.tensordot(tensor, inverse_root, axes=(0, 1))
    return tensor


def _gamma(shape: Any, scale: Any = 1) -> Cumulants:
    return [exact.gamma_cumulant(_PRECISE, r, shape, scale) for r in range(1, 13)]


def _gamma_alone(n: int) -> Pair:
    return _gamma(n), _gamma(n), exact.gamma_negentropy(_PRECISE, n)


@cache
def _gammas_matched(n: int) -> Pair:
    p, q = _gamma(n), _gamma(4 * n, 0.5)
    return p, p[:2] + q[2:], exact.gamma_matched_kl(_QUADRATURE, n, 4 * n)


def _gammas_apart(n: int) -> Pair:
    """A pair with delta = 1/2 and r = 3/2 for every n."""
    mean = n + _PRECISE.sqrt(n) / 2
    scale = 1.5 * n / mean
    return _gamma(mean / scale, scale), _gamma(n), exact.gamma_kl(_PRECISE, mean / scale, n, scale)


@cache
def _dirichlet(alpha: tuple[float, ...]) -> Cumulants:
    cumulants, m = exact.dirichlet_cumulants(_PRECISE, alpha, 6), len(alpha) - 1
    return [
        np.reshape([float(cumulants[tuple(sorted(i))]) for i in product(range(m), repeat=r)], (m,) * r)
        for r in range(1, 7)
    ]


def _dirichlet_alone(n: int) -> Pair:
    alpha = tuple(n * share for share in _SHARES)
    return _dirichlet(alpha), _dirichlet(alpha), exact.dirichlet_negentropy(_PRECISE, alpha)


@cache
def _dirichlets_matched(n: int) -> Pair:
    alpha = tuple(n * share for share in _SHARES)
    p, q = _dirichlet(alpha), _dirichlet(tuple(4 * part for part in alpha))
    stretch = np.sqrt(p[1][0, 0] / q[1][0, 0])
    return p, p[:2] + [k * stretch**k.ndim for k in q[2:]], exact.dirichlet_matched_kl(_QUADRATURE, alpha, 4)


def _dirichlets_apart(n: int) -> Pair:
    """A pair whose means lie a fixed number of deviations apart, and whose covariances differ by a half."""
    alpha = tuple(n * share for share in _SHARES)
    other = tuple(part / 1.5 + shift * n**0.5 for part, shift in zip(alpha, (0.5, -0.3, 0.2, 0), strict=True))
    return _dirichlet(alpha), _dirichlet(other), exact.dirichlet_kl(_PRECISE, alpha, other)
