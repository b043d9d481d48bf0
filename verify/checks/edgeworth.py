"""Edgeworth series and their generated code against gamma and Dirichlet laws."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import product
from math import factorial
from typing import Any

import numpy as np

from ... import derive, generated
from ...numeric import edgeworth as exact
from ...numeric.precision import Real, context
from .measuring import measure, value_of
from .outcome import Check, Outcome

_PRECISE = context(120)
_QUADRATURE = context(22)

_SHARES = (1, 2, 3, 5)
"""A Dirichlet law in three dimensions has n times these concentrations."""

_POINT = _PRECISE.mpf(7) / 10

Law = list[Any]
"""The mean, the covariance and the higher cumulants."""

Pair = tuple[Law, Law, Real]
"""Laws p and q, and the true KL(p || q)."""


def checks() -> list[Check]:
    """A check for each series and each generated function. One order vouches for all those below it."""
    return [*(partial(_measure, *row) for row in _rows()), _highest_generated_order]


def _rows() -> Iterator[tuple[str, str, float, Callable[[int], Any], int]]:
    """The quantity, its form, the predicted order of the error, the error, and the n at which to measure."""
    for name, orders, gap, pair, n in (
        ("negentropy", (2, 10), 1, _gamma_alone, 1000),
        ("kl matched", (4,), 1, _gammas_matched, 100),
        ("kl", (1, 4), 0.5, _gammas_apart, 10**6),
    ):
        for order in orders:
            error = partial(_series_error, name, order, pair)
            yield f"{name}, gamma, order {order}", "series", order + gap, error, n
    for name, error in (
        ("edgeworth_density", _density),
        ("edgeworth_cdf", _cdf),
        ("cornish_fisher", _quantile),
    ):
        yield f"{name}, gamma, order 3", "series", 3.5, partial(error, 3), 500
    for name, order, gap, pair, n in (
        ("negentropy", 4, 1, _dirichlet_alone, 20),
        ("kl matched", 3, 1, _dirichlets_matched, 20),
        ("kl", 2, 0.5, _dirichlets_apart, 1000),
    ):
        error = partial(_tensor_error, name, order, pair)
        yield f"{name}, Dirichlet, order {order}", "tensor terms", order + gap, error, n
    for name, family, order, gap, pair, n in (
        ("negentropy", "gamma", 6, 1, _gamma_alone, 50),
        ("kl matched", "gamma", 4, 1, _gammas_matched, 100),
        ("kl", "gamma", 4, 0.5, _gammas_apart, 400),
        ("negentropy", "Dirichlet", 3, 1, _dirichlet_alone, 20),
        ("kl matched", "Dirichlet", 2, 1, _dirichlets_matched, 20),
        ("kl", "Dirichlet", 2, 0.5, _dirichlets_apart, 1000),
    ):
        error = partial(_generated_error, name, order, pair)
        yield f"{name}, {family}, order {order}", "generated", order + gap, error, n


_measure = partial(measure, "n")


def _highest_generated_order() -> Outcome:
    """On gamma laws order 8 cancels down to the rounding of doubles, so it is held to the checked series."""
    # With every cumulant negative, all the terms have one sign.
    rho = [-factorial(r - 1) for r in range(3, 11)]
    truth = _value(derive.series("negentropy", 8), {f"rho{r}": k for r, k in enumerate(rho, 3)})
    error = float(abs(float(generated.negentropy(rho, 8)) / truth - 1))
    return Outcome("negentropy, order 8", "generated", "< 1e-14", f"{error:.1e}", error < 1e-14)


def _series_error(name: str, order: int, pair: Callable[[int], Pair], n: int) -> Real:
    p, q, truth = pair(n)
    values = _standardized("rho", p) | _standardized("tau", q)
    values |= {"delta": (p[0] - q[0]) / _PRECISE.sqrt(q[1]), "r": p[1] / q[1]}
    parameters = {"matched": True} if name == "kl matched" else {}
    return _value(derive.series(name.split()[0], order, **parameters), values) - truth


def _density(order: int, n: int) -> Real:
    return _at_gamma("edgeworth_density", order, n) - exact.gamma_density(_PRECISE, n, _POINT)


def _cdf(order: int, n: int) -> Real:
    return _at_gamma("edgeworth_cdf", order, n) - exact.gamma_cdf(_PRECISE, n, _POINT)


def _quantile(order: int, n: int) -> Real:
    return exact.gamma_cdf(_PRECISE, n, _at_gamma("cornish_fisher", order, n)) - _PRECISE.ncdf(_POINT)


def _at_gamma(name: str, order: int, n: int) -> Real:
    return _value(derive.series(name, order), _standardized("rho", _gamma(n)) | {"x": _POINT, "z": _POINT})


def _standardized(family: str, law: Law) -> dict[str, Real]:
    return {f"{family}{r}": k / _PRECISE.sqrt(law[1]) ** r for r, k in enumerate(law[2:], 3)}


def _value(series: derive.Series, values: dict[str, Real]) -> Real:
    """The series at n = 1: the cumulants of the whole sum hold its n already."""
    return value_of(_PRECISE, series, values | {"n": 1})


def _tensor_error(name: str, order: int, pair: Callable[[int], Pair], n: int) -> Real:
    p, q, truth = pair(n)
    covariance = _whitened(p[1], q)
    tensors = {"delta": _whitened(p[0] - q[0], q), "s": covariance - np.eye(len(covariance))}
    tensors["log_det"] = np.log(np.linalg.det(covariance))
    for family, law, by in (("rho", p, p), ("kappa", p, q), ("tau", q, q)):
        tensors |= {f"{family}{k.ndim}": _whitened(k, by) for k in law[2:]}
    total = sum(
        float(term.coefficient)
        * np.einsum(term.einsum, *(tensors[tensor] for tensor in term.tensors), optimize=("greedy", 10**6))
        for k in range(order + 1)
        for term in _tensor_terms(name, k)
    )
    return float(total) - truth


@cache
def _tensor_terms(name: str, order: int) -> Any:
    return derive.tensor_terms(name.split()[0], order, matched=name == "kl matched")


def _generated_error(name: str, order: int, pair: Callable[[int], Pair], n: int) -> Real:
    *laws, truth = pair(n)
    p, q = ([np.array(k, dtype=float) for k in law] for law in laws)
    if name != "negentropy":
        return float(generated.kl(p, q, order)) - truth
    rho = [_whitened(k, p) if k.ndim else k / p[1] ** (r / 2) for r, k in enumerate(p[2:], 3)]
    return float(generated.negentropy(rho, order)) - truth


def _whitened(tensor: Any, by: Law) -> Any:
    """The tensor in coordinates in which the law `by` has the covariance I."""
    inverse_root = np.linalg.inv(np.linalg.cholesky(by[1]))
    for _ in range(tensor.ndim):
        tensor = np.tensordot(tensor, inverse_root, axes=(0, 1))
    return tensor


def _gamma(shape: Any, scale: Any = 1) -> Law:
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
def _dirichlet(alpha: tuple[float, ...]) -> Law:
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
