"""What the Edgeworth estimators return, and how the items of a batch are gathered into it."""

import functools
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import stdtrit

from ..data import Checked, is_dask
from ..estimate import Estimate, lazy, lazy_information
from .audit import Audit


class UnsettledSeriesError(ValueError):
    """The data are sound, but too far from normal or too far apart for an Edgeworth series."""


class Fit(NamedTuple):
    """The estimate for one item, in nats. Its audit costs more than the rest, and waits to be called."""

    value: float
    plugin: float
    stderr: float
    order: int
    groups: int
    audit: Callable[[], Audit]


_NO_FIT = Fit(math.nan, math.nan, math.nan, 0, 2, functools.partial(Audit, math.nan))


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class EdgeworthEstimate(Estimate):
    """An estimate by an Edgeworth series. Its error has two parts: `stderr` and `truncation`.

    `plugin` is the series at the sample cumulants. `confidence_interval` allows for both parts.
    """

    _fits: Sequence[Fit]
    _shown: ClassVar[tuple[str, ...]] = (*Estimate._shown, "truncation", "order")

    @lazy_information
    def truncation(self) -> ArrayLike:
        """An estimate of how far the series, cut at `order`, lies from the truth."""
        return self._each(fit.audit().truncation for fit in self._fits)

    @lazy
    def order(self) -> ArrayLike:
        """The order of the series."""
        return self._each(fit.order for fit in self._fits)

    def _stderr(self) -> ArrayLike:
        return self._each(fit.stderr for fit in self._fits)

    def _interval(self, tail: float) -> tuple[ArrayLike, ArrayLike]:
        quantile = -stdtrit(self._each(fit.groups - 1 for fit in self._fits), tail)
        margin = (quantile * self.stderr + self.truncation) * math.log(self.base)
        return np.subtract(self._value, margin), np.add(self._value, margin)

    def _each(self, values: Iterable[float]) -> NDArray[np.generic]:
        return np.reshape(list(values), np.shape(self._value))


def gathered(
    title: str,
    samples: Sequence[Checked],
    fits: Iterable[Fit | str | None],
    *,
    audited: bool,
    base: float,
    instead: str,
) -> EdgeworthEstimate:
    """The result for a batch. If `audited`, refuse the items that fail, and say what to use `instead`.

    In place of a fit, None marks an invalid item, and a string says why no order could be fitted.
    """
    sample = samples[0].sample
    # An audit that waits keeps rows in memory, and Dask's may not fit.
    at_once = audited or (sample.batch and any(is_dask(data.sample.arrays[0]) for data in samples))
    kept: list[Fit] = []
    problems = np.full(sample.batch, "", object)
    for index, fit in zip(np.ndindex(sample.batch), fits, strict=True):
        if isinstance(fit, str):
            problems[index], fit = fit, None
        elif fit and math.isnan(fit.stderr):
            problems[index] = (
                "a few rows hold all the variance along one direction, so no cumulant can be estimated; "
                "remove the outliers, or the column that is nearly constant"
            )
        elif fit and at_once:
            audit = fit.audit()
            fit = fit._replace(audit=functools.partial(Audit, *audit))
            if audited and audit.problem:
                problems[index] = (
                    f"the Edgeworth series does not settle: {audit.problem}. Use {instead}; or pass order= "
                    "to get that truncation of the series regardless"
                )
        kept.append(_NO_FIT if problems[index] or fit is None else fit)
    try:
        sample.reject(np.asarray(problems != ""), problems.__getitem__)
    except ValueError as error:
        raise UnsettledSeriesError(*error.args) from None
    value = np.reshape([fit.value for fit in kept], sample.batch)
    return EdgeworthEstimate(
        _title=title,
        _count=np.where(np.isnan(value), np.nan, sum(data.rows for data in samples)),
        base=base,
        _value=value,
        _plugin=np.reshape([fit.plugin for fit in kept], sample.batch),
        _fits=kept,
    )
