"""Entropy."""

from functools import partial
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from ..data import Checked, NanPolicy, OnInvalid, check, read
from ..data.moments import Array
from ..data.rows import Tile, over_tiles
from ..data.sample import require_choice
from ..estimate import checked_base
from ..fits import Fit, FittedEstimate, UnfitError, attempt, gathered
from ..models.discrete import discrete_entropy, is_dense
from ..models.entropy import continuous_entropy
from ..models.thinning import on_some_rows, thinned
from ..normal.entropies import entropy_of_sample, entropy_of_scatter
from ..normal.scatter import scatter
from ..screen import Screen, ranked
from ..screen.ranks import are_whole, codes_of
from . import common
from .common import Method
from .negentropy import edgeworth_entropy


def entropy(
    x: ArrayLike,
    *,
    method: Method | Literal["edgeworth"] = "auto",
    order: int | None = None,
    mean: ArrayLike | None = None,
    base: float | None = None,
    axis: int | None = None,
    nan_policy: NanPolicy = "raise",
    on_invalid: OnInvalid = "raise",
) -> Any:
    """The joint entropy of the columns of `x`: discrete for labels and counts, differential for the rest.

    Args:
        x: Samples in rows and variables in columns. Leading axes are a batch; a 1-D array is one variable.
        method: "auto" tests the data and picks one of "normal", "copula", "discrete" and "neighbours".
            "normal" tests nothing. "edgeworth" subtracts `negentropy` from the normal law's entropy.
        order: The order of the Edgeworth series, as in `negentropy`.
        mean: The true mean, if it is known: one number, or one for each column. The normal model uses it.
        base: The base of the logarithm: 2 for bits. Nats by default.
        axis: The axis of the samples, if not the last but one.
        nan_policy: For NaN or masked values: "raise", "omit" their rows, or "propagate" NaN to their item.
        on_invalid: For a batch item that cannot be estimated: "raise", or give "nan" and keep the rest.

    Returns:
        An estimate with `value`, `plugin`, `stderr`, `confidence_interval(level)`, `method`, `bound` and,
        under the normal model, `posterior`.

    Raises:
        ValueError: If there are no more samples than variables, or a column is constant, redundant or not
            finite.

    Examples:
        >>> entropy([0, 1, 2, 3, 5, 8], base=2)
        Entropy in bits, N = 6
          value         3.7502
          stderr        0.50513
          95% interval  2.9166 to 4.8908
          plugin        3.5965
          method        normal
    """
    require_choice("method", method, (*common.METHODS, "edgeworth"))
    base = checked_base(base)
    if method != "edgeworth" and order is not None:
        raise ValueError(f'order={order!r} has no meaning for method={method!r}; pass method="edgeworth"')
    if method == "edgeworth" and mean is not None:
        raise ValueError(f'mean={mean!r} cannot be used by method="edgeworth"; leave it out')
    names = method in common.TAKE_NAMES
    sample = read({"x": x}, axis=axis, nan_policy=nan_policy, on_invalid=on_invalid, names=names)
    if method == "normal":
        return entropy_of_sample(sample, mean, base)
    if method == "edgeworth":
        return edgeworth_entropy(sample, order, base)
    if method == "auto":
        common.refuse_probabilities(sample)
    data = (
        check(sample, 1) if method == "discrete" else scatter(sample, None if mean is None else {"x": mean})
    )
    data = common.checked_rank(data, method)

    time, count, outcomes = np.full(sample.batch, np.nan), data.count.copy(), []
    for tile, times, fits in over_tiles(partial(_of_tile, data, method), data):
        time.flat[tile.places] = times
        outcomes += [(common.index_of(place, data), fit) for place, fit in fits.items()]
        if tile.partial and fits:
            count.flat[tile.places] = tile.values.shape[-1]
    rest = None if method == "discrete" else entropy_of_scatter(data, mean is not None, base, time)
    return gathered(FittedEstimate, "Entropy", count, outcomes, sample.reject, base, rest)


def _of_tile(data: Checked, method: str, tile: Tile) -> tuple[Tile, Array, dict[int, Fit | str]]:
    """The correlation time of each normal item, and the fits of the others."""
    found = common.screen_for(method, tile.values, data.sample.named)
    _, D, N = tile.values.shape
    # A series that is too short for the normal law's covariance still gets a wide interval by thinning.
    normal = found.normal & ((found.time == 1) | (N / found.time >= D + 3))
    time, fits = np.where(normal, found.time, np.nan), {}
    for i in np.flatnonzero(~normal | tile.partial):
        try:
            if tile.partial and method == "auto":
                index = common.index_of(tile.places[i], data)
                common.require_normal(found, data.root[index], data.rows[index], "x")
        except UnfitError as reason:
            time[i], fits[tile.places[i]] = np.nan, str(reason)
            continue
        if not normal[i]:
            fits[tile.places[i]] = attempt(_fit, found, i, data, method)
    return tile._replace(values=np.empty((0, 0, N))), time, fits


def _fit(found: Screen, i: int, data: Checked, method: str) -> Fit:
    item = found.ranked.take(i)
    common.refuse_identifiers(item, data)
    labels, time = item.labels, found.time[i]
    apart = item.values[:, :: round(2 * time - 1)]  # the table must be dense in the rows that thinning keeps
    counts = method == "auto" and are_whole(item.values[~labels]) and is_dense(codes_of(apart))

    def estimate(values: Array) -> Fit:
        if labels.all() or counts:
            return discrete_entropy(codes_of(values))
        return continuous_entropy(
            ranked(common.in_fixed_order(values, labels))._replace(labels=labels), method
        )

    whole = method != "auto" or labels.all() or counts or len(labels) == 1
    return thinned(estimate if whole else partial(on_some_rows, estimate), [item.values], [time])
