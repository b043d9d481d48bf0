"""A sample seen along the directions in which it is least normal, by the series and by the probes."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy import special

from ... import generated
from . import probes
from .series import negentropy_series
from .tensors import Array, Cumulants, extended, power_sums, whitened_cumulants

_SHORTFALL = 1.5  # the probes fall short of the truth, so what they find beyond the series is scaled up
_LIGHT_TAILS = 0.1  # the remainder over |kurtosis|^3: 0.10 for a uniform law, 0.11 for two modes
_CUBE_ROWS, _CUBE_AXES = 1024, 10


class Rows(NamedTuple):
    """Rows to probe, with what is needed to whiten them and to name their columns."""

    name: str
    values: Array
    whitener: Array
    column: Callable[[int], str]


class View(NamedTuple):
    """What the probes find in a sample."""

    white: Array  # (m, N)
    axes: Array
    found: Array  # the negentropy along each axis, by its spacings
    series: Array  # and by the series
    columns: Array  # the negentropy of each column as given, by its spacings
    kurtosis: float  # the mean over all axes
    joint: float  # the remainder that no single axis shows
    noise: float  # of `found`, with what choosing the axes adds


def viewed(rows: Rows, order: int) -> View:
    """Probe the rows, beside the negentropy series of that order."""
    centred = np.array(_dithered(rows.values).T, order="C")
    centred -= centred.mean(-1, keepdims=True)
    white = rows.whitener.T @ centred
    m, N = white.shape
    axes = probes.independent_axes(white)
    along = axes @ white
    uniform = special.ndtr(along)
    found, series = (
        probes.from_uniform(uniform),
        negentropy_series(marginal_cumulants(along, order + 2), order),
    )
    scaled = centred / np.abs(centred).max(-1, keepdims=True)  # the squares of the data could overflow
    columns = probes.from_uniform(special.ndtr(scaled / scaled.std(-1, keepdims=True)))
    radii = (white * white).sum(0)
    kurtosis = _mean_kurtosis(radii, m)
    # Light tails leave out the most, and show in this mean long before their axes can be found.
    # The cap is for the noise of very few rows.
    joint = _LIGHT_TAILS * m * np.clip(-kurtosis, 0, 1.7) ** 3
    if m > 1:
        least_normal = uniform[found.argsort()[-_CUBE_AXES:]]
        spread_out = radii.argsort()[:: -(-N // _CUBE_ROWS)]
        joint += weighed(_radial_negentropy(radii, m) - (order > 1) * kurtosis**2 * m / (16 * (m + 2)))
        joint += _hidden_dependence(least_normal.T[spread_out], found, series)
    noise = probes.spacing_noise(N) + (m - 1) / (4 * N)
    return View(white, axes, found, series, columns, kurtosis, joint, noise)


def marginal_cumulants(along: Array, rank: int) -> Cumulants:
    """Of each row, as a variable of its own."""
    mean, scale = along.mean(-1, keepdims=True), along.std(-1, keepdims=True)
    k = whitened_cumulants(power_sums(extended(((along - mean) / scale)[:, None]), rank), 1, rank)
    return k._replace(mean=mean, root=k.root * scale[..., None])


def weighed(gaps: Array) -> float:
    """The remainder that gaps between the probes and the series point to."""
    return float(np.maximum(_SHORTFALL * gaps, -gaps).sum())


def _mean_kurtosis(radii: Array, m: int) -> float:
    """The trace of the fourth k-statistic over m, from the squared radii."""
    N = len(radii)
    weights = generated.kstat_weights(4, N)
    pairs = m * (m + 2) * (1 - 1 / N) ** 2 / 3
    fourth = np.mean(radii**2) * (m * (1 - 1 / N) / np.mean(radii)) ** 2
    return float(weights[4,] * fourth + weights[2, 2] * pairs) / m


def _radial_negentropy(radii: Array, m: int) -> Array:
    """That of the squared radius, whose law is a beta on normal data."""
    N = len(radii)
    return probes.from_uniform(
        special.betainc(m / 2, (N - m - 1) / 2, np.minimum(radii * N / (N - 1) ** 2, 1))
    )


def _hidden_dependence(cube: Array, found: Array, series: Array) -> float:
    """What nearest neighbours find, for certain, beyond their axes' own negentropy."""
    known = np.sort(np.maximum(found, series))[-_CUBE_AXES:].sum()
    return 2 * _SHORTFALL * max(probes.from_uniform_cube(cube) - known - 2.5 / np.sqrt(len(cube)), 0)


def _dithered(values: Array) -> Array:
    """Spread tied values over their grid, or their spacings of 0 would look like spikes."""
    gaps = np.diff(np.sort(values.T))
    steps = [np.median(gap[gap > 0]) if 0 < np.count_nonzero(gap) < len(gap) else 0 for gap in gaps]
    if not any(steps):
        return values
    return values + np.random.default_rng(0).uniform(-0.5, 0.5, values.shape) * steps
