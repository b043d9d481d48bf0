"""The entropy of each row of a matrix of samples, by the Edgeworth series or by a density estimate."""

import math
from functools import lru_cache

import numpy as np
from scipy import special

from ... import generated
from .dictionaries import Array

# In units of 1/sqrt(N). From N = 30, the two estimates of a normal entropy are closer nine times in ten.
_AGREEMENT = 0.5


def edgeworth(x: Array, order: int) -> Array:
    """The normal entropy less the negentropy series, at the sample's k-statistics."""
    N = x.shape[-1]
    centred = x - x.mean(axis=-1, keepdims=True)
    powers = {1: centred, 2: centred * centred}
    moments = {r: np.vecdot(powers[r // 2], powers[r - r // 2]) / N for r in range(2, order + 3)}

    def k(r: int) -> Array:
        terms = generated.kstat_weights(r, N).items()
        return np.sum([weight * math.prod(moments[j] for j in orders) for orders, weight in terms], axis=0)

    deviation = np.sqrt(k(2))
    standardized = [k(r) / deviation**r for r in range(3, order + 3)]
    return np.log(math.sqrt(2 * math.pi * math.e) * deviation) - generated.negentropy(standardized, order)


def density(x: Array) -> Array:
    """The mean of -ln f over the sample, where f is a histogram bin that slides over the sorted values.

    The bin holds a fixed count, so its width follows narrow peaks and long tails alike. With digammas in
    place of the logarithms of counts, the estimate is unbiased for a uniform law.
    """
    N = x.shape[-1]
    reach = round(np.cbrt(N))
    ordered = np.sort(x)
    ends = [np.repeat(ordered[..., [end]], reach, axis=-1) for end in (0, -1)]
    padded = np.concatenate([ends[0], ordered, ends[1]], axis=-1)
    widths = padded[..., 2 * reach :] - padded[..., :N]
    return np.log(widths, out=widths).mean(axis=-1) - _uniform_log_width(N, reach)


def guarded(x: Array, order: int) -> Array:
    """The series where the density estimate bears it out, and that estimate elsewhere."""
    series, estimate = edgeworth(x, order), density(x)
    return np.where(np.abs(series - estimate) <= _AGREEMENT / np.sqrt(x.shape[-1]), series, estimate)


@lru_cache(maxsize=16)
def _uniform_log_width(N: int, reach: int) -> float:
    """The expected mean logarithm of the bins' widths, for N values that are uniform on (0, 1)."""
    ranks = np.arange(N)
    counts = np.minimum(ranks + reach, N - 1) - np.maximum(ranks - reach, 0)
    return float(special.digamma(counts).mean() - special.digamma(N + 1))
