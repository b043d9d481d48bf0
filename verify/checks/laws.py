"""The series of the laws and of the variance, and their generated code, against the referee.

The laws are taken at their chi-square and beta cases.
"""

from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from types import ModuleType
from typing import Any

import numpy as np

from ... import derive
from ...numeric.laws.special_cases import independence_tails, logdet_tails
from ...numeric.laws.variance import mutual_information_variance
from ...numeric.precision import Real, context
from ...numeric.wishart import cumulant
from .outcome import Check, Finding, agreement, cached_series, convergence, value_of

_CTX = context(190)

_D, _POINT = 2, _CTX.mpf(7) / 10
_BLOCKS, _WEIGHTS, _STATISTIC = (2, 5), np.array([-1, -1, 0, 0, 0, 1, 1]), 13
_D1, _D2, _RHO2 = 3, 4, (0.75, 0.5, 0.125)


def checks(package: ModuleType) -> Iterator[Check]:
    """The check of one order covers all those below it."""
    code = import_module(".law_series", package.__name__)
    # The order, the step to the next term, the error, and the nu at which to measure it.
    for name, subject, order, step, error, nu in (
        ("logdet_edgeworth", "series", 4, 0.5, _edgeworth_series, 10**4),
        ("logdet_edgeworth", "generated", 3, 0.5, partial(_edgeworth_code, code), 400),
        ("logdet_cornish_fisher", "series", 4, 0.5, _cornish_fisher_series, 10**4),
        ("logdet_cornish_fisher", "generated", 3, 0.5, partial(_cornish_fisher_code, code), 400),
        ("independence_box", "series", 5, 1, _box_series, 500),
        ("independence_box", "generated", 8, 2, partial(_box_code, code), 10),  # the odd terms vanish
        ("sphericity_box", "series", 4, 1, _sphericity_series, 500),
        ("equal_covariances_box", "series", 4, 1, _equal_covariances_series, 500),
        ("mutual_information_variance", "series", 12, 1, partial(_variance_series, "real"), 10**12),
        (
            "mutual_information_variance",
            "complex series",
            12,
            1,
            partial(_variance_series, "complex"),
            10**12,
        ),
    ):
        yield Check(name, subject, partial(convergence, partial(error, order), nu, order + step))
    yield Check("mutual_information_variance", "generated series", partial(_variance_code, package))
    yield Check("Stirling's series", "generated", partial(_stirling, code))


def _standardized_cdf(z: Real, nu: int) -> Real:
    mean, variance = (cumulant(_CTX, n, _D, nu) for n in (1, 2))
    return logdet_tails(_CTX, _D, nu, mean + z * _CTX.sqrt(variance))[0]


def _polynomial(table: Callable[..., Any], order: int, nu: int) -> Real:
    rho = [
        float(cumulant(_CTX, r, _D, nu) / cumulant(_CTX, 2, _D, nu) ** (r / 2))
        for r in range(3, 2 * order + 3)
    ]
    return _CTX.polyval(table(rho)[::-1].tolist(), _POINT)


def _edgeworth_series(order: int, nu: int) -> Real:
    value = value_of(_CTX, cached_series("logdet_edgeworth", order).expr, {"D": _D, "x": _POINT, "nu": nu})
    return value - _standardized_cdf(_POINT, nu)


def _edgeworth_code(code: ModuleType, order: int, nu: int) -> Real:
    correction = _CTX.npdf(_POINT) * _polynomial(code.edgeworth, order, nu)
    return _CTX.ncdf(_POINT) + correction - _standardized_cdf(_POINT, nu)


def _cornish_fisher_series(order: int, nu: int) -> Real:
    quantile = value_of(
        _CTX, cached_series("logdet_cornish_fisher", order).expr, {"D": _D, "z": _POINT, "nu": nu}
    )
    return _standardized_cdf(quantile, nu) - _CTX.ncdf(_POINT)


def _cornish_fisher_code(code: ModuleType, order: int, nu: int) -> Real:
    return _standardized_cdf(_polynomial(code.cornish_fisher, order, nu), nu) - _CTX.ncdf(_POINT)


def _chi_squares(order: int, freedom: int = _BLOCKS[0] * _BLOCKS[1]) -> list[Real]:
    shape = _CTX.mpf(freedom) / 2
    return [_CTX.gammainc(shape + n, 0, _STATISTIC / 2, regularized=True) for n in range(order + 1)]


def _statistic_cdf(multiplier: float, nu: int) -> Real:
    return independence_tails(_CTX, _BLOCKS, nu, _CTX.mpf(_STATISTIC) / (2 * multiplier))[0]


def _box_series(order: int, nu: int) -> Real:
    return _mixture(cached_series("independence_box", order, blocks=_BLOCKS), 10, nu) - _statistic_cdf(nu, nu)


def _sphericity_series(order: int, nu: int) -> Real:
    """For two complex variables the ratio is Beta(nu - 1, 3/2)."""
    truth = _CTX.betainc(nu - 1, 1.5, _CTX.exp(-_CTX.mpf(_STATISTIC) / (2 * nu)), 1, regularized=True)
    return _mixture(cached_series("sphericity_box", order, D=2, field="complex"), 3, nu) - truth


def _equal_covariances_series(order: int, nu: int) -> Real:
    """For one variable and two groups of nu, exp(-M/nu) is Beta(nu/2, 1/2)."""
    truth = _CTX.betainc(nu / 2, 0.5, _CTX.exp(-_CTX.mpf(_STATISTIC) / nu), 1, regularized=True)
    return _mixture(cached_series("equal_covariances_box", order, D=1, shares=(1, 1)), 1, nu) - truth


def _mixture(series: derive.Series, freedom: int, nu: int) -> Real:
    laws = {f"G{n}": law for n, law in enumerate(_chi_squares(int(series.order), freedom))}
    return value_of(_CTX, series.expr, laws | {"nu": nu})


def _box_code(code: ModuleType, order: int, multiplier: int) -> Real:
    nu = multiplier + (sum(_BLOCKS) + 1) // 2
    _, factor, mixture = code.box({nu / 2: _WEIGHTS}, order)
    return _CTX.fdot(mixture.tolist(), _chi_squares(order)) - _statistic_cdf(factor * nu, nu)


def _variance_series(field: str, order: int, nu: int) -> Real:
    return _variance(order, nu, field) - mutual_information_variance(_CTX, _D1, _D2, nu, _RHO2, field)


def _variance_code(package: ModuleType) -> Finding:
    """Doubles cannot resolve the order of so long a series. At a small nu, every term of it counts."""
    order, nu = import_module(".information_variance", package.__name__).ORDER, _D1 + _D2
    code = partial(package.mutual_information_variance, _D1, _D2, nu, _RHO2, order)
    errors = [float(code(field=field)) / _variance(order, nu, field) - 1 for field in ("real", "complex")]
    return agreement(errors, 1e-12)


def _variance(order: int, nu: int, field: str) -> Real:
    values = {f"p{r}": sum(value**r for value in _RHO2) for r in range(1, order + 1)}
    series = cached_series("mutual_information_variance", order, field=field)
    return value_of(_CTX, series.expr, values | {"D1": _D1, "D2": _D2, "nu": nu})


def _stirling(code: ModuleType) -> Finding:
    """The exact laws use these series from z = 8 up, and that of atanh up to 1/3."""

    def odd(coefficients: Any, x: Real) -> Real:
        return x * _CTX.polyval(coefficients[::-1].tolist(), x * x)

    z, u = _CTX.mpf(8), _CTX.mpf(1) / 3
    leading = z * _CTX.log(z) - z + _CTX.log(2 * _CTX.pi) / 2
    errors = (
        leading - _CTX.log(z) / 2 + odd(code.STIRLING, 1 / z) - _CTX.loggamma(z),
        leading + odd(code.STIRLING_HALF, 1 / z) - _CTX.loggamma(z + 0.5),
        u + u * u * odd(code.ATANH, u) - _CTX.atanh(u),
    )
    return agreement(errors, 2e-17)
