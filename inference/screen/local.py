"""A test for a curve of any grain: do rows that are neighbours in some columns have like residuals?"""

import math

import numpy as np
from scipy.special import ndtr

from ..data.moments import Array

MOST_COLUMNS = 8  # in more, no rows are neighbours


def local_test(residuals: Array, ranks: Array, time: Array) -> Array:
    """Von Neumann's test of standardized `residuals`, along Morton's curve through the `ranks` of a batch."""
    (_, G, N), count = ranks.shape, residuals.shape[1]
    bits = math.ceil(math.log2(N) / G) + 1
    cells = (np.arange(N) << bits) // N
    spread = sum((cells >> bit & 1) << (G * bit) for bit in range(bits))
    keys = (np.take(spread, ranks) << np.arange(G)[:, None]).sum(1, keepdims=True)
    along = np.take_along_axis(residuals, keys.argsort(), -1)
    return count * ndtr(-(np.vecdot(along[..., 1:], along[..., :-1]).max(-1) + 1) / np.sqrt(N * time))
