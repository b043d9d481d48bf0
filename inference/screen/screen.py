"""The one screen: are the rows independent, and are they normal?"""

import functools
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr

from ..data.moments import Array
from . import normality, order, serial
from .ranks import Ranked, ranked
from .residuals import residual_tests
from .whitening import whitened

LEVEL = 0.008  # of all tests together
_FEWEST_ROWS = 12

_SERIAL = 1 / 8  # of the level
# How the tests of normality share the rest: for an entropy, and for an information, to which the marginals
# matter less than the dependence.
_SHARES = {
    "worst_column": (8, 5),
    "all_columns": (8, 2),
    "outlier": (4, 3),
    "skewness": (9, 6),
    "light_tails": (10, 2),
    "heavy_tails": (12, 5),
    "interaction": (2, 4),
    "curve": (8, 25),
    "spread": (4, 9),
    "shared_spread": (3, 4),
    "shape": (8, 14),
    "clusters": (7, 4),
}


class Screen(NamedTuple):
    """What the tests say of each item of a batch."""

    ranked: Ranked
    time: Array  # the rows that count as one
    normal: Array
    pvalue: Array  # of the tests of normality together, by Bonferroni's rule


def can_test(N: int, D: int) -> bool:
    """Whether `N` rows of `D` columns are enough for any test."""
    return max(_FEWEST_ROWS, D + 2) <= N


def screened(
    values: Array,
    named: Array | bool = False,
    blocks: tuple[int, ...] | None = None,
    *,
    level: float = LEVEL,
    normal: bool = True,
) -> Screen:
    """Test `values`, of shape (items, D, N), for an entropy or for the information among the last `blocks`.

    With `normal=False` that model is not wanted, and is not tested.
    """
    items, D, N = values.shape
    columns = ranked(values, named)
    labelled = columns.labels.any(-1)
    time, pvalue = np.ones(items), (~labelled & normal).astype(float)
    if not can_test(N, D):
        return Screen(columns, time, pvalue > level, pvalue)
    serial_pvalue, correlation = order.autocorrelated(columns.scores)
    for i in np.flatnonzero(labelled | (serial_pvalue <= _SERIAL * level)):
        time[i] = serial.correlation_time(columns.take(i), blocks, _SERIAL * level)
    if pvalue.any():
        # Higher moments forget faster than the second, and a series that fails still has the other models.
        pvalue *= _normality(columns, correlation, blocks, np.sqrt(time), level)
    return Screen(columns, time, pvalue > level, pvalue)


def _normality(
    columns: Ranked, correlation: Array, blocks: tuple[int, ...] | None, time: Array, level: float
) -> Array:
    _, D, N = columns.values.shape
    shares = _shares(D, blocks is not None)

    def combined(pvalues: dict[str, Array]) -> Array:
        return np.minimum.reduce([pvalue / shares[name] for name, pvalue in pvalues.items()], initial=1)

    values, ordered = columns.values, columns.ordered
    reach = np.maximum(np.maximum(-ordered[..., :1], ordered[..., -1:]), 1e-300)
    if np.abs(np.log10(reach)).max() > 100:  # or the squares could overflow
        values, ordered = values / reach, ordered / reach
    mean = np.einsum("...n->...", ordered)[..., None] / N
    ordered = ordered - mean
    squares = np.maximum(np.vecdot(ordered, ordered), 1e-300)
    worst, pooled = normality.shapiro_wilk(ordered, squares, correlation, time)
    tests = {"worst_column": worst, "all_columns": pooled, "outlier": normality.grubbs(ordered, squares)}
    if not ((marginal := combined(tests)) > level).any():
        return marginal

    data = whitened(np.subtract(values, mean, out=ordered))
    squares = np.einsum("bdn,bdn->bn", data.white, data.white)  # of the Mahalanobis radii
    kurtosis = normality.kurtosis_score(np.vecdot(squares, squares) / N, N, D, time)
    geary = normality.geary(np.sqrt(squares).sum(-1) / N, N, D, time)
    # The two tests of heavy tails overlap by half.
    tests = {"light_tails": ndtr(kurtosis), "heavy_tails": 1.5 * np.minimum(ndtr(-kurtosis), geary)}
    if D <= normality.MOST_TENSOR_COLUMNS:
        tensor = normality.third_moments(data.white)
        tests["skewness"] = normality.skewness(np.square(tensor).sum((1, 2, 3)), N, D, time)
        if D > 2:
            tests["interaction"] = normality.interaction(tensor, N, time)
    if D > 1:
        found = residual_tests(data, columns.ranks, blocks or (1,) * D, time, scores=False)
        tests |= {name: pvalue for name, pvalue in found._asdict().items() if name in shares}
    return np.minimum(marginal, combined(tests))


@functools.cache
def _shares(D: int, of_information: bool) -> dict[str, float]:
    """One column has only the first six tests."""
    weights = {name: pair[of_information] for name, pair in list(_SHARES.items())[: 6 if D == 1 else None]}
    total = sum(weights.values()) * (0.75 if D == 1 else 1)  # and those overlap
    return {name: (1 - _SERIAL) * weight / total for name, weight in weights.items()}
