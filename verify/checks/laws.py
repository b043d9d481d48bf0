"""The series of the laws and of the variance, and their generated code, against the referee.

The laws are taken at their chi-square and beta cases.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from ... import derive
from ...generated import information_variance, law_series
from ...numeric.laws_special import independence_tails, logdet_tails
from ...numeric.laws_variance import mutual_information_variance
from ...numeric.precision import Real, context
from ...numeric.wishart import cumulant
from .measuring import measure, value_of
from .outcome import Check, Outcome

_CTX = context(190)

_D, _POINT = 2, _CTX.mpf(7) / 10
_BLOCKS, _WEIGHTS, _STATISTIC = (2, 5), np.array([-1, -1, 0, 0, 0, 1, 1]), 13
_D1, _D2, _RHO2 = 3, 4, (0.75, 0.5, 0.125)

Error = Callable[[int], Real]


def checks() -> list[Check]:
    """A check for each series and each generated function. One order vouches for all those below it."""
    return [*(partial(_measure, *row) for row in _rows()), _variance_code, _stirling]


def _rows() -> Iterator[tuple[str, str, int, float, Callable[[int], Error], int]]:
    """The quantity, its form, its order, the step to the next term, the error, and the nu to measure at."""
    yield "logdet_edgeworth", "series", 4, 0.5, _edgeworth_series, 10**4
    yield "logdet_edgeworth", "generated", 3, 0.5, _edgeworth_code, 400
    yield "logdet_cornish_fisher", "series", 4, 0.5, _cornish_fisher_series, 10**4
    yield "logdet_cornish_fisher", "generated", 3, 0.5, _cornish_fisher_code, 400
    yield "independence_box", "series", 5, 1, _box_series, 500
    yield "independence_box", "generated", 8, 2, _box_code, 20  # for two blocks the odd terms vanish
    yield "mutual_information_variance", "series", 12, 1, _variance_series, 10**12


def _measure(
    name: str, form: str, order: int, step: float, error: Callable[[int], Error], at: int
) -> Outcome:
    return measure("nu", f"{name}, order {order}", form, order + step, error(order), at)


def _function(name: str, order: int, **parameters: Any) -> Callable[..., Real]:
    """A series, as a function of its symbols by name."""
    series = derive.series(name, order, **parameters)
    return lambda **values: value_of(_CTX, series, values)


def _standardized_cdf(z: Real, nu: int) -> Real:
    mean, variance = (cumulant(_CTX, n, _D, nu) for n in (1, 2))
    return logdet_tails(_CTX, _D, nu, mean + z * _CTX.sqrt(variance))[0]


def _polynomial(table: Callable[..., Any], order: int, nu: int) -> Real:
    rho = [
        float(cumulant(_CTX, r, _D, nu) / cumulant(_CTX, 2, _D, nu) ** (r / 2))
        for r in range(3, 2 * order + 3)
    ]
    return _CTX.polyval(table(rho)[::-1].tolist(), _POINT)


def _edgeworth_series(order: int) -> Error:
    series = _function("logdet_edgeworth", order)
    return lambda nu: series(D=_D, x=_POINT, nu=nu) - _standardized_cdf(_POINT, nu)


def _edgeworth_code(order: int) -> Error:
    correction = partial(_polynomial, law_series.edgeworth, order)
    return lambda nu: _CTX.ncdf(_POINT) + _CTX.npdf(_POINT) * correction(nu) - _standardized_cdf(_POINT, nu)


def _cornish_fisher_series(order: int) -> Error:
    series = _function("logdet_cornish_fisher", order)
    return lambda nu: _standardized_cdf(series(D=_D, z=_POINT, nu=nu), nu) - _CTX.ncdf(_POINT)


def _cornish_fisher_code(order: int) -> Error:
    quantile = partial(_polynomial, law_series.cornish_fisher, order)
    return lambda nu: _standardized_cdf(quantile(nu), nu) - _CTX.ncdf(_POINT)


def _chi_squares(order: int) -> list[Real]:
    shape = _CTX.mpf(_BLOCKS[0] * _BLOCKS[1]) / 2
    return [_CTX.gammainc(shape + n, 0, _STATISTIC / 2, regularized=True) for n in range(order + 1)]


def _statistic_cdf(multiplier: float, nu: int) -> Real:
    return independence_tails(_CTX, _BLOCKS, nu, _CTX.mpf(_STATISTIC) / (2 * multiplier))[0]


def _box_series(order: int) -> Error:
    series = _function("independence_box", order, blocks=_BLOCKS)
    laws = {f"G{n}": law for n, law in enumerate(_chi_squares(order))}
    return lambda nu: series(nu=nu, **laws) - _statistic_cdf(nu, nu)


def _box_code(order: int) -> Error:
    def error(multiplier: int) -> Real:
        nu = multiplier + (sum(_BLOCKS) + 1) // 2
        _, multiplier_found, mixture = law_series.box(_WEIGHTS, nu, order)
        return _CTX.fdot(mixture.tolist(), _chi_squares(order)) - _statistic_cdf(multiplier_found, nu)

    return error


def _variance_series(order: int) -> Error:
    series = partial(_function("mutual_information_variance", order), D1=_D1, D2=_D2, **_power_sums(order))
    return lambda nu: series(nu=nu) - mutual_information_variance(_CTX, _D1, _D2, nu, _RHO2)


def _variance_code() -> Outcome:
    """Doubles cannot resolve the order of so long a series. At a small nu, every term of it counts."""
    order, nu = information_variance.ORDER, _D1 + _D2
    series = _function("mutual_information_variance", order)(D1=_D1, D2=_D2, nu=nu, **_power_sums(order))
    error = abs(
        float(information_variance.mutual_information_variance(_D1, _D2, nu, _RHO2, order) / series) - 1
    )
    name = f"mutual_information_variance, order {order}"
    return Outcome(name, "generated", "< 1e-12", f"{error:.0e}", error < 1e-12)


def _power_sums(order: int) -> dict[str, float]:
    return {f"p{r}": sum(value**r for value in _RHO2) for r in range(1, order + 1)}


def _stirling() -> Outcome:
    """The exact laws use these series from z = 8 up, and that of atanh up to 1/3."""

    def odd(coefficients: Any, x: Real) -> Real:
        return x * _CTX.polyval(coefficients[::-1].tolist(), x * x)

    z, u = _CTX.mpf(8), _CTX.mpf(1) / 3
    leading = z * _CTX.log(z) - z + _CTX.log(2 * _CTX.pi) / 2
    error = max(
        abs(leading - _CTX.log(z) / 2 + odd(law_series.STIRLING, 1 / z) - _CTX.loggamma(z)),
        abs(leading + odd(law_series.STIRLING_HALF, 1 / z) - _CTX.loggamma(z + 0.5)),
        abs(u + u * u * odd(law_series.ATANH, u) - _CTX.atanh(u)),
    )
    return Outcome("Stirling's series", "generated", "< 2e-17", f"{float(error):.0e}", bool(error < 2e-17))
