"""Estimates from a series in time, by way of rows that lie far enough apart to be independent."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from ..data.moments import Array
from ..fits import Errors, Fit, Later, UnfitError

_NEGLIGIBLE = 1.1  # a correlation time that hardly changes an interval
_PHASES = 6
_FEWEST_ROWS = 20
_MOST_ROWS = 2**16


def thinned(estimate: Callable[..., Fit], samples: Sequence[Array], times: Sequence[float]) -> Fit:
    """Average `estimate(*samples)` over several starting rows, and keep the errors of one.

    Rows twice the correlation time apart are nearly independent even in their means.
    """
    wanted = [math.ceil(2 * time - 1) if time > _NEGLIGIBLE else 1 for time in times]
    if max(wanted) == 1:
        return estimate(*samples)
    # An estimator needs some rows. Where they lie too close, its bias and variance grow in proportion.
    room = [max(rows.shape[-1] // (_FEWEST_ROWS + 2 * len(rows)), 1) for rows in samples]
    steps = np.minimum(wanted, room)
    crowding = max(wanted / steps)
    fits = [
        estimate(
            *(rows[:, _apart(rows.shape[-1], step, phase)] for rows, step in zip(samples, steps, strict=True))
        )
        for phase in np.linspace(0, 1, min(max(steps), _PHASES), endpoint=False)
    ]

    def errors() -> Errors:
        each = [fit.errors() for fit in fits]
        bounds = [found.bound for found in each if found.bound]
        variance, slope, below, above = np.mean([found[:4] for found in each], axis=0) * crowding
        freedom = max(min(rows.shape[-1] / step for rows, step in zip(samples, wanted, strict=True)) - 1, 1)
        return Errors(variance, slope, below, above, bounds[0] if bounds else "", freedom)

    biases = [fit.plugin - fit.value if math.isfinite(fit.plugin) else 0 for fit in fits]
    tests = [fit.log_pvalue for fit in fits if fit.log_pvalue]
    # The spacings of one column hardly mind a series, and few rows bias them more.
    spaced = sum(map(len, samples)) == 1 and fits[0].method != "discrete"
    valued = [estimate(*samples)] if spaced else fits
    return fits[0]._replace(
        value=np.mean([fit.value for fit in valued]) - (crowding - 1) * np.mean(biases),
        plugin=np.mean([fit.plugin for fit in valued]),
        errors=Later(errors),
        log_pvalue=Later(lambda: float(np.mean([test() for test in tests]) / crowding)) if tests else None,
        most=max(fit.most for fit in fits),
        time=max(wanted) * fits[0].time,
    )


def _apart(N: int, step: int, phase: float) -> Array:
    """Rows `step` apart or, at random, one more: a fixed step could fall in with a period of the data."""
    gaps = step + (step > 1) * np.random.default_rng(0).integers(2, size=N // step)
    places = int(phase * step) + np.append(0, gaps.cumsum())
    return places[places < N]


def on_some_rows(estimate: Callable[..., Fit], *samples: Array) -> Fit:
    """`estimate(*samples)`, on a random choice of rows where a search of them all would take minutes."""
    sizes, rng = [rows.shape[-1] for rows in samples], np.random.default_rng(0)
    if max(sizes) <= _MOST_ROWS:
        return estimate(*samples)
    some = [rows[:, np.sort(rng.permutation(N)[:_MOST_ROWS])] for rows, N in zip(samples, sizes, strict=True)]
    return estimate(*some)._replace(time=sum(sizes) / sum(rows.shape[-1] for rows in some))


def require_rows(N: int, fewest: int, time: float) -> None:
    if N / time < fewest:
        raise UnfitError(
            f"the rows are a series in time, so the {N:,} of them count as {N / time:.3g}, and {fewest} are "
            "needed; pass a longer series or its differences or, if the rows are only sorted, shuffle them"
        )
