"""The Kullback-Leibler divergence between the laws of two samples."""

import functools
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from ...generated.edgeworth import KL_ORDERS
from ..data import NanPolicy, OnInvalid, Sample, check, read
from ..data.moments import Array
from ..edgeworth.items import Item, held_columns, items
from ..edgeworth.limits import checked_order, require_room, with_enough_rows
from ..edgeworth.truncated import divergence_ranks, series_divergence, where_y_is_white
from ..estimate import checked_base
from ..fits import EdgeworthEstimate, Errors, Fit, Later, attempt
from ..models.discrete import discrete_divergence, is_dense
from ..models.divergence import classified_divergence, continuous_divergence
from ..models.thinning import on_some_rows, require_rows, thinned
from ..normal.divergence import normal_divergence
from ..screen import ranked
from ..screen.ranks import are_whole, codes_of
from ..screen.screen import LEVEL
from . import common
from .common import Method
from .negentropy import check_method, series_result, with_truncation

_DOUBTFUL = 0.06  # a p-value of the screen that passes, but widens the interval
_FEW_ROWS = 400  # with more, the screen sees what would matter


def kl_divergence(
    x: ArrayLike,
    y: ArrayLike,
    order: int | None = None,
    *,
    method: Method = "auto",
    base: float | None = None,
    axis: int | None = None,
    nan_policy: NanPolicy = "raise",
    on_invalid: OnInvalid = "raise",
) -> EdgeworthEstimate:
    """KL(p || q), for independent samples `x` from p and `y` from q, which may differ in size.

    Args:
        x: Samples in rows and variables in columns. Leading axes are a batch; a 1-D array is one variable.
        y: Samples of the same variables. The two batches broadcast.
        order: Estimate the Edgeworth series cut at this order, and not the divergence itself: at most 2, or
            4 for one variable. Order 0 is the divergence of the normal laws with the same two moments.
        method: "auto" tests the data and picks one of "normal", "copula", "discrete" and "neighbours".
            "normal" tests nothing, and is exactly unbiased for normal laws.
        base: The base of the logarithm: 2 for bits. Nats by default.
        axis: The axis of the samples, if not the last but one.
        nan_policy: For NaN or masked values: "raise", "omit" their rows, or "propagate" NaN to their item.
        on_invalid: For a batch item that cannot be estimated: "raise", or give "nan" and keep the rest.

    Returns:
        An estimate like that of `negentropy`. Its `sample_size` counts both samples.

    Raises:
        UnsettledSeriesError: If the samples are too far apart for a series.
        ValueError: If the variables differ, there are too few samples, or a column is constant, redundant or
            not finite.

    Examples:
        >>> rng = np.random.default_rng(0)
        >>> low, high = kl_divergence(rng.normal(-1, 1, 9000), rng.normal(0, 1, 8000)).confidence_interval()
        >>> low < 0.5 < high
        True
    """
    check_method(method, order)
    base, names = checked_base(base), order is None and method in common.TAKE_NAMES
    policy = {"axis": axis, "nan_policy": nan_policy, "on_invalid": on_invalid, "names": names}
    samples = _matched(read({"x": x}, **policy), read({"y": y}, **policy))
    m = samples[0].dimension
    order = checked_order(order, m, *KL_ORDERS)
    if order is None and method == "auto":
        for sample in samples:
            common.refuse_probabilities(sample)
    ranks = divergence_ranks(order or 0)
    require_room(f"order={order}", m, ranks[1])
    if method == "discrete":
        p, q = (check(sample, 1) for sample in samples)
    else:
        model = method if names else "normal"
        p, q = map(with_enough_rows, (common.checked_rank(check(s, m + 1), model) for s in samples), ranks)
    fit = functools.partial(attempt, _fit, order, method, samples[0].named)
    singular = method == "discrete" or any(data.dependent(range(m)).any() for data in (p, q))  # labels may be
    each = zip(*(items(data, whitened=not singular) for data in (p, q)), strict=True)
    return series_result("KL divergence", order, [p, q], (a and b and fit(a, b) for a, b in each), base)


def _matched(p: Sample, q: Sample) -> list[Sample]:
    """The samples with one batch shape, once their columns are seen to be the same variables."""
    if p.dimension != q.dimension:
        raise ValueError(
            f"x has {p.dimension} variables and y has {q.dimension}; pass the same variables in both, one "
            "to a column, or name the sample axis with axis="
        )
    ours, theirs = (list(sample.tables[0].labels) for sample in (p, q))
    if ours != theirs and set(ours) == set(theirs):
        raise ValueError(
            "x and y have the same column labels in different orders; pass y[x.columns] to pair columns by "
            "label, or .to_numpy() to pair them by position"
        )
    try:
        batch = np.broadcast_shapes(p.batch, q.batch)
    except ValueError:
        raise ValueError(
            f"the batch shapes {p.batch} of x and {q.batch} of y do not broadcast; the last two axes are "
            "samples and variables"
        ) from None
    return [
        s._replace(tables=[t._replace(values=np.broadcast_to(t.values, batch + t.values.shape[-2:]))])
        for s in (p, q)
        for t in s.tables
    ]


def _fit(order: int | None, method: str, named: Array, x: Item, y: Item) -> Fit:
    if order is None and method == "normal":
        return normal_divergence(*where_y_is_white(x, y), x.size, y.size)
    if order is not None:
        fit, *kept = series_divergence(x, y, order)
        columns = [np.ascontiguousarray(rows.T) for rows in kept]
        if order == 0 and all(
            common.screen_for("auto", c[None], False, level=LEVEL / 2).normal for c in columns
        ):
            normal = normal_divergence(*where_y_is_white(x, y), x.size, y.size)
            fit = fit._replace(errors=normal.errors, least=0)  # the jackknife counts its noise twice
        return with_truncation(fit, functools.partial(_without_series, "auto", named), *kept)

    columns = [held_columns(x), held_columns(y)]
    screens = [common.screen_for(method, values[None], named, level=LEVEL / 2) for values in columns]
    normal, times = all(found.normal[0] for found in screens), [found.time[0] for found in screens]
    for name, item, values, found in zip("xy", (x, y), columns, screens, strict=True):
        if values.shape[-1] < item.size and method == "auto":
            common.require_normal(
                found._replace(normal=np.array([normal])), np.linalg.inv(item.whitener).T, 1, name
            )
    free = functools.partial(_without_series, method, named)
    if not normal:
        fit = thinned(free, columns, times)
        return fit._replace(time=fit.time * (x.size + y.size) / sum(values.shape[-1] for values in columns))
    # The mean of a series is as noisy as that of rows about twice its correlation time apart.
    for item, time in zip((x, y), times, strict=True):
        require_rows(item.size, len(item.mean) + 3, 2 * time - 1)
    N, M = (item.size / (2 * time - 1) for item, time in zip((x, y), times, strict=True))
    fit = normal_divergence(*where_y_is_white(x, y), N, M)._replace(time=(x.size + y.size) / (N + M))
    if min(found.pvalue[0] for found in screens) > _DOUBTFUL or min(N, M) > _FEW_ROWS:
        return fit
    may_end = len(x.mean) == 1 and screens[1].pvalue[0] < _DOUBTFUL  # one column gives the tests least power
    return fit._replace(
        errors=Later(_widened, fit, functools.partial(thinned, free, columns, times), may_end)
    )


def _widened(normal: Fit, free: Callable[[], Fit], may_end: bool) -> Errors:
    """The normal formula hangs on the tails, so in doubt the interval takes in that of the other model."""
    other, own = attempt(free), normal.errors()
    if isinstance(other, str):
        return own
    (low, high), (lower, higher) = normal.limits(0.025), other.limits(0.025)
    bound = other.errors().bound
    above = 0 if bound else max(higher - high, 0)
    return own._replace(below=max(low - lower, 0), above=above, bound=bound if may_end else "")


def _without_series(method: str, named: Array, x: Array, y: Array) -> Fit:
    N, pooled = x.shape[-1], np.hstack([x, y])
    labels = ranked(pooled, named | (method == "discrete")).labels & (method != "copula")
    if labels.all() or (method == "auto" and are_whole(pooled[~labels])):
        codes = codes_of(pooled)
        if labels.all() or (is_dense(codes[:N]) and np.isin(codes[:N], codes[N:]).all()):
            fits = [discrete_divergence(codes[:N], codes[N:])]
            if method == "auto" and not is_dense(codes[:N]):  # the counts of a sparse table show little
                fits.append(classified_divergence(ranked(pooled, labels), N)._replace(method="discrete"))
            return max(fits, key=lambda fit: fit.value)

    def estimate(x: Array, y: Array) -> Fit:
        values = np.hstack([common.in_fixed_order(columns, labels) for columns in (x, y)])
        fit = continuous_divergence(ranked(values)._replace(labels=labels), x.shape[-1], method)
        # Each row's twin would be its nearest neighbour.
        return fit._replace(value=0.0, plugin=0.0) if np.array_equal(x, y) else fit

    return on_some_rows(estimate, x, y) if method == "auto" else estimate(x, y)
