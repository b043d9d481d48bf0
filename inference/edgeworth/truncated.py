"""One item's estimate of a series that is cut at some order."""

import math

import numpy as np

from ..fits import Errors, Fit, UnfitError, known
from .items import Item
from .jackknife import grouped
from .series import kl_null_bias, kl_series, negentropy_series, null_mean
from .tensors import Array, Cumulants

_RANGE, _FLATTEST = 1e12, 1e-6  # past these, x overflows or is singular where y is white
_MISSED = 10  # an interval on the log scale has 2; the high moments of skewed and Laplace laws need this


def series_negentropy(item: Item, order: int, with_normal: bool = False) -> tuple[Fit, Array]:
    """The fit, and the rows that were kept. The errors are those of the entropy if `with_normal`."""

    def statistic(k: Cumulants) -> Array:
        series = negentropy_series(k, order)
        centred = series - null_mean(k, order)
        return np.column_stack([centred, k.half_log_det - centred, series])

    groups = grouped(item, order + 2)
    plugin, value, bias, variance = groups.jackknife(statistic)
    fit = _fit(value[0] - bias[0], plugin[2], variance[int(with_normal)], len(groups.sums), order)
    # A sample that misses the tails has both a low value and a low variance, so the truth may lie far above.
    excess = max(fit.value, 0)
    missed = _MISSED * variance[0] * excess / (excess * excess + variance[0]) if excess else 0.0
    errors = fit.errors()._replace(below=missed) if with_normal else fit.errors()._replace(above=missed)
    return fit._replace(errors=known(errors)), groups.kept


def divergence_ranks(order: int) -> tuple[int, int]:
    """The highest cumulants of p and of q that the series needs."""
    return order + 2, 2 * order + 2


def where_y_is_white(x: Item, y: Item) -> tuple[Array, Array]:
    """The mean of x, and a root of its covariance."""
    shift, matrix = (x.mean - y.mean) @ y.whitener, np.linalg.solve(x.whitener, y.whitener).T
    widest, narrowest = np.linalg.svdvals(matrix)[[0, -1]] if np.isfinite(matrix).all() else (np.inf, 0)
    farthest = max(widest, np.abs(shift).max())
    if not (farthest < _RANGE and narrowest > max(1 / _RANGE, widest * _FLATTEST)):
        raise UnfitError(
            "the samples are too far apart for any series: in standard deviations of y, x has widths from "
            f"{narrowest:.2g} to {widest:.2g} and reaches {farthest:.2g}; check that both have the same units"
        )
    return shift, matrix


def series_divergence(x: Item, y: Item, order: int) -> tuple[Fit, Array, Array]:
    """The fit, and the rows that were kept. The samples are independent, so biases and variances add."""
    shift, matrix = where_y_is_white(x, y)

    def moved(k: Cumulants) -> Cumulants:
        return k._replace(mean=k.mean @ matrix.T + shift, root=matrix @ k.root)

    def statistic(p: Cumulants, q: Cumulants) -> Array:
        return (kl_series(p, q, order) - kl_null_bias(p, q, order))[:, None]

    of_x, of_y = map(grouped, (x, y), divergence_ranks(order))
    p, q = moved(of_x.whole()), of_y.whole()
    by_x, by_y = of_x.jackknife(lambda k: statistic(moved(k), q)), of_y.jackknife(lambda k: statistic(p, k))
    (value,), (variance,) = by_x.value - by_x.bias - by_y.bias, by_x.variance + by_y.variance
    (plugin,) = kl_series(moved(of_x.whole(unbiased=False)), of_y.whole(unbiased=False), order)
    fit = _fit(value, plugin, variance, min(len(of_x.sums), len(of_y.sums)), order)
    return fit, of_x.kept, of_y.kept


def _fit(value: float, plugin: float, variance: float, groups: int, order: int) -> Fit:
    if math.isnan(variance):
        raise UnfitError(
            "a few rows hold all the variance along one direction, so no cumulant can be estimated; remove "
            "the outliers, or the column that is nearly constant"
        )
    return Fit("edgeworth", value, plugin, known(Errors(variance, freedom=groups - 1)), order=order)
