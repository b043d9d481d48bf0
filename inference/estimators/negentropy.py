"""Negentropy, and entropy as that of the normal law less the negentropy."""

import functools
import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ...generated.edgeworth import NEGENTROPY_ORDERS
from ..data import Checked, NanPolicy, OnInvalid, Sample, check, is_dask, read
from ..data.moments import Array
from ..data.sample import require_choice
from ..edgeworth.items import Item, held_columns, items
from ..edgeworth.limits import UnsettledSeriesError, checked_order, require_room, with_enough_rows
from ..edgeworth.truncated import series_negentropy
from ..estimate import checked_base
from ..fits import EdgeworthEstimate, Errors, Fit, Later, UnfitError, attempt, gathered
from ..models.entropy import continuous_entropy, continuous_negentropy
from ..models.neighbours import can_resolve
from ..models.thinning import on_some_rows, thinned
from ..normal.entropies import entropy_of_scatter
from ..screen import ranked
from ..screen.ranks import run_lengths
from . import common
from .common import Method

_MOST_COLUMNS, _ROWS_PER_ENTRY = 20, 4  # of the covariance, for order 2 to be cheap and not too noisy
_PROBED_ROWS = 2**12
_FEWEST_VALUES = 6  # of a column that may be a rounded measurement


def negentropy(
    x: ArrayLike,
    order: int | None = None,
    *,
    method: Method = "auto",
    base: float | None = None,
    axis: int | None = None,
    nan_policy: NanPolicy = "raise",
    on_invalid: OnInvalid = "raise",
) -> EdgeworthEstimate:
    """How far the entropy of `x` lies below that of the normal law with its covariance.

    Args:
        x: Samples in rows and variables in columns. Leading axes are a batch; a 1-D array is one variable.
        order: Estimate the Edgeworth series cut at this order, and not the negentropy itself: at most 3, or
            8 for one variable. An invertible linear map of the columns then changes nothing.
        method: "auto" tests the data and picks one of "normal", "copula" and "neighbours". "normal" tests
            nothing, and takes the series of order 2 (or 1, for wide data), whose mean on normal data is 0.
        base: The base of the logarithm: 2 for bits. Nats by default.
        axis: The axis of the samples, if not the last but one.
        nan_policy: For NaN or masked values: "raise", "omit" their rows, or "propagate" NaN to their item.
        on_invalid: For a batch item that cannot be estimated: "raise", or give "nan" and keep the rest.

    Returns:
        An estimate with `value`, `plugin`, `stderr`, `confidence_interval(level)`, `method`, `bound`,
        `truncation` and `order`.

    Raises:
        UnsettledSeriesError: If a column holds labels, whose negentropy is infinite.
        ValueError: If there are too few samples, or a column is constant, redundant or not finite.

    Examples:
        >>> low, high = negentropy(np.random.default_rng(0).uniform(size=2000)).confidence_interval()
        >>> low < 0.1765 < high
        True
    """
    check_method(method, order)
    if method == "discrete":
        raise ValueError('method="discrete" has no negentropy, which needs a density; use entropy for labels')
    base = checked_base(base)
    data, order = _checked(read({"x": x}, axis=axis, nan_policy=nan_policy, on_invalid=on_invalid), order)
    fits = (item and attempt(_fit, item, order, method, None) for item in items(data))
    return series_result("Negentropy", order, [data], fits, base)


def edgeworth_entropy(sample: Sample, order: int | None, base: float) -> EdgeworthEstimate:
    """`entropy(method="edgeworth")`."""
    data, order = _checked(sample, order)
    normal = entropy_of_scatter(data, False, math.e)
    each = zip(items(data), zip(np.ravel(normal.value), np.ravel(normal.plugin), strict=True), strict=True)
    fits = (item and attempt(_fit, item, order, "auto", entropies) for item, entropies in each)
    return series_result("Entropy", order, [data], fits, base)


def check_method(method: str, order: object) -> None:
    require_choice("method", method, common.METHODS)
    if order is not None and method not in ("auto", "normal"):
        raise ValueError(f"order={order!r} asks for a series, and method={method!r} uses none; leave one out")


def series_result(
    title: str, order: int | None, samples: Sequence[Checked], fits: Iterable[Any], base: float
) -> EdgeworthEstimate:
    """Gather `fits`, in which None stands for an invalid item."""
    sample = samples[0].sample
    # A fit that waits keeps its rows in memory, and those of a Dask batch may not fit.
    at_once = sample.batch and any(is_dask(data.sample.arrays[0]) for data in samples)
    outcomes = [
        (index, fit.settled() if at_once and isinstance(fit, Fit) else fit)
        for index, fit in zip(np.ndindex(sample.batch), fits, strict=True)
        if fit
    ]
    title = title if order is None else f"{title}'s series, truncated at order {order},"
    try:
        return gathered(EdgeworthEstimate, title, sum(s.rows for s in samples), outcomes, sample.reject, base)
    except ValueError as error:
        raise UnsettledSeriesError(*error.args) from None


def with_truncation(series: Fit, free: Callable[..., Fit], *samples: Array) -> Fit:
    """Measure the series against an estimate that is `free` of it, on some rows of the `samples`."""

    def truncation() -> float:
        other = attempt(free, *(rows[:: -(-len(rows) // _PROBED_ROWS)].T.copy() for rows in samples))
        if isinstance(other, str):
            return math.inf
        return abs(other.value - series.value) + 2 * math.sqrt(other.errors().variance)

    return series._replace(truncation=Later(truncation))


def _checked(sample: Sample, order: object) -> tuple[Checked, int | None]:
    m = sample.dimension
    order = checked_order(order, m, *NEGENTROPY_ORDERS)
    rank = 2 + (_default_order(m, sample.rows) if order is None else order)
    require_room(f"order={order}", m, rank)
    return with_enough_rows(check(sample, m + 1).full_rank(), rank), order


def _default_order(m: int, N: int) -> int:
    return 2 if m <= _MOST_COLUMNS and _ROWS_PER_ENTRY * m * m <= N else 1


def _fit(item: Item, order: int | None, method: str, entropies: tuple[float, float] | None) -> Fit:
    """The negentropy or, given the normal law's unbiased and plug-in `entropies`, the entropy."""
    free = functools.partial(
        _without_series, item.column, method.replace("normal", "auto"), entropies is not None
    )
    if order is None and method != "normal":
        values = held_columns(item)
        found = common.screen_for(method, values[None], False)
        if values.shape[-1] < item.size and method == "auto":
            common.require_normal(found, np.linalg.inv(item.whitener).T, 1, "x")
        if not found.normal[0] or found.time[0] > 1:
            fit = thinned(free, [values], [found.time[0]])
            return fit._replace(time=fit.time * item.size / values.shape[-1])

    used = _default_order(len(item.mean), item.size) if order is None else order
    fit, kept = series_negentropy(item, used, entropies is not None)
    if entropies:
        fit = fit._replace(value=entropies[0] - fit.value, plugin=entropies[1] - fit.plugin)
    if order is not None or method == "normal":
        return with_truncation(fit if order is not None else fit._replace(method="normal"), free, kept)
    other = functools.partial(free, np.ascontiguousarray(kept.T))
    least = -math.inf if entropies else 0
    return fit._replace(method="normal", least=least, errors=Later(_widened, fit, other, bool(entropies)))


def _widened(series: Fit, free: Callable[[], Fit], is_entropy: bool) -> Errors:
    """Passing the screen does not make a law normal, so reach as far as the estimate without a series."""
    other, own = attempt(free), series.errors()
    if isinstance(other, str) or other.errors().bound:
        return own._replace(bound="upper" if is_entropy else "lower")
    low, high = other.limits(0.025)
    margin = 2 * math.sqrt(own.variance)
    if is_entropy:
        return own._replace(below=max(series.value - margin - low, own.below))
    return own._replace(above=max(high - series.value - margin, own.above))


def _without_series(column: Callable[[int], str], method: str, is_entropy: bool, values: Array) -> Fit:
    d, N = values.shape
    model, unlabelled = continuous_entropy if is_entropy else continuous_negentropy, np.zeros(d, bool)

    def estimate(values: Array) -> Fit:
        item = ranked(common.in_fixed_order(values, unlabelled))
        for j in np.flatnonzero(item.labels).tolist():
            if (distinct := len(run_lengths(item.ordered[j]))) < _FEWEST_VALUES:
                raise UnfitError(
                    f"{column(j)} is discrete, with {distinct} values, so it has no density and its "
                    "negentropy is infinite; use entropy for labels and counts"
                )
        return model(item._replace(labels=unlabelled), method)

    searched = method == "auto" and d > 1 and can_resolve(N, d)
    return on_some_rows(estimate, values) if searched else estimate(values)
