"""The generated series, at batches of cumulants."""

import numpy as np

from ... import generated
from ...generated.edgeworth_arrays import transform
from .tensors import Array, Cumulants, at_sizes


def negentropy_series(k: Cumulants, order: int) -> Array:
    """The series as it stands; NaN where the covariance is singular."""
    return np.where(np.isnan(k.half_log_det), np.nan, generated.negentropy(k.whitened, order=order))


def null_mean(k: Cumulants, order: int) -> Array:
    """The mean of `negentropy_series` at the k-statistics of normal rows."""
    return at_sizes(lambda N: generated.negentropy_null_mean(k.mean.shape[1], N, order), k.count)


def kl_series(p: Cumulants, q: Cumulants, order: int) -> Array:
    """The series for two batches in the same coordinates, one of which may have a single entry."""
    return generated.kl(_unwhitened(p), _unwhitened(q), order=order)


def _unwhitened(k: Cumulants) -> list[Array]:
    higher = (transform(k.root, tensor, r) for r, tensor in enumerate(k.whitened, start=3))
    return [k.mean, k.root @ k.root.mT, *higher]
