"""Reading lists of cumulants, and refusing those that no law could have."""

from collections.abc import Sequence
from functools import lru_cache, reduce

import numpy as np
from numpy.typing import ArrayLike

from .arguments import is_masked
from .tensors import Array, Cumulants

_ASYMMETRY = 1e-5
"""The relative asymmetry put down to rounding, even in single precision."""

_LONGEST_PROBE = 4096
_EPSILON = float(np.finfo(float).eps)


def read(name: str, entries: Sequence[ArrayLike], first: int, univariate: bool) -> tuple[Cumulants, int]:
    """The cumulants from order `first` on, and the dimension m. In one dimension they lose their own axes."""
    shape = getattr(entries, "shape", None)
    if not isinstance(entries, list | tuple) and len(shape or ()) != 1:
        given = f"one array of shape {shape}" if shape else repr(entries)
        form = "[k3, k4, ...]" if first == 3 else "[mean, covariance, k3, ...]"
        raise ValueError(f"{name} must be a list {form}, with one entry for each order; got {given}")
    cumulants = {r: _floats(f"{name}[{r - first}]", entry) for r, entry in enumerate(entries, first)}
    ranks = [k.ndim for k in cumulants.values()]
    if univariate or not (max(ranks, default=0) >= 3 or (first == 1 and ranks[:2] == [1, 2])):
        return cumulants, 1
    m = cumulants[first].shape[-1] if ranks[0] else 0
    for r, k in cumulants.items():
        if m == 0 or k.shape[-r:] != (m,) * r:
            raise ValueError(
                f"{name}[{r - first}] has shape {k.shape}, but as a cumulant of order {r} its last {r} axes "
                f"must have the length {m or 'm'}; for a batch of one-dimensional laws pass univariate=True"
            )
    return ({r: k.reshape(k.shape[:-r]) for r, k in cumulants.items()} if m == 1 else cumulants), m


def masked(terms: Array, *laws: tuple[Sequence[ArrayLike], Cumulants], m: int) -> Array:
    """`terms`, masked for each item that needed a masked entry. A law is its list, and what `read` gave."""
    masks = []
    for entries, cumulants in laws:
        for entry, (r, k) in zip(entries, cumulants.items(), strict=True):
            if is_masked(entry):
                mask = np.ma.getmaskarray(entry).reshape(k.shape)
                masks.append(mask.any(axis=tuple(range(-r, 0))) if m > 1 else mask)
    if not masks:
        return terms
    items = reduce(np.logical_or, masks) & np.isnan(terms).any(axis=0)
    return np.ma.masked_array(terms, np.broadcast_to(items, terms.shape).copy())


def take(name: str, cumulants: Cumulants, first: int, last: int, order: int) -> Cumulants:
    """The cumulants from `first` to `last`, all of which `order` needs."""
    if len(cumulants) <= last - first:
        raise ValueError(
            f"order {order} needs {last - first + 1} entries in {name}, the cumulants of order {first} to "
            f"{last}; got {len(cumulants)}. Add the missing cumulants, or lower the order"
        )
    return {r: cumulants[r] for r in range(first, last + 1)}


def factorize(name: str, covariance: Array) -> tuple[Array, Array]:
    """The standard deviations, and the Cholesky factor of the correlations. The former carry any NaN."""
    m = covariance.shape[-1]
    finite = np.isfinite(covariance).all(axis=(-2, -1), keepdims=True)
    usable = np.where(finite, covariance, np.eye(m))
    variances = usable.diagonal(axis1=-2, axis2=-1)
    _refuse(name, "is not positive definite; each variance must be above 0", (variances <= 0).any(axis=-1))
    deviations = np.sqrt(variances)
    correlation = usable / deviations[..., None] / deviations[..., None, :]
    _refuse(name, "is not symmetric", (abs(correlation - correlation.mT) > _ASYMMETRY).any(axis=(-2, -1)))
    # A singular matrix may pass the factorization by rounding alone.
    singular = np.linalg.eigvalsh(correlation)[..., 0] <= 8 * m * _EPSILON
    _refuse(name, "is not positive definite; drop any variable that the others determine", singular)
    return np.where(finite[..., 0], deviations, np.nan), np.linalg.cholesky(correlation)


def deviation(name: str, variance: Array) -> Array:
    """The root of each variance."""
    _refuse(name, "is not positive definite; a variance must be above 0", variance <= 0)
    return np.sqrt(variance)


def check_units(name: str, deviations: Array, highest: int) -> None:
    """Refuse units in which the highest cumulant is beyond the range of floats, and so already lost."""
    if highest >= 3 and (abs(np.log10(deviations)) > 300 / highest).any():
        raise ValueError(
            f"{name} has a standard deviation whose power {highest} is beyond the range of floats; "
            "rescale both laws alike, which leaves the divergence as it is"
        )


def check_symmetry(name: str, cumulants: Cumulants, first: int, m: int) -> None:
    """Refuse standardized tensors that change when their axes are permuted.

    A swap and a rotation generate all permutations, and a form in generic vectors shows their effect
    without a transposed copy.
    """
    for r, tensor in cumulants.items():
        leading, trailing = _probes(r, m)
        rows = tensor.reshape(-1, trailing.shape[1]) @ trailing
        forms = rows.reshape(3, -1, leading.shape[1]) @ leading if leading.size > 3 else rows
        plain, swapped, rotated = forms.reshape(3, *tensor.shape[:-r])
        asymmetric = abs(swapped - plain) + abs(rotated - plain) > _ASYMMETRY * (1 + abs(plain))
        _refuse(f"{name}[{r - first}]", "is not symmetric; fill in every order of its indices", asymmetric)


@lru_cache(maxsize=32)
def _probes(rank: int, m: int) -> tuple[Array, Array]:
    """For three forms, the outer products of the vectors on the leading axes and on the trailing ones."""
    vectors = np.cos(np.arange(1, rank * m + 1) ** 2).reshape(rank, m) / np.sqrt(m)
    forms = vectors, vectors[[1, 0, *range(2, rank)]], np.roll(vectors, 1, axis=0)
    cut = 0 if m**rank <= _LONGEST_PROBE else rank // 2
    leading, trailing = (
        np.stack([reduce(np.kron, form[axes], np.ones(1)) for form in forms])[..., None]
        for axes in (slice(cut), slice(cut, rank))
    )
    return leading, trailing


def _floats(name: str, entry: ArrayLike) -> Array:
    try:
        array = np.asarray(entry)
        if array.dtype.kind in "fiuO" and entry is not None:
            floats = array.astype(float, copy=False)
            return np.where(np.ma.getmask(entry), np.nan, floats) if is_masked(entry) else floats
    except (TypeError, ValueError):
        pass
    raise ValueError(f"{name} must be a real number or an array of them; got {entry!r}")


def _refuse(name: str, problem: str, faulty: Array) -> None:
    if faulty.any():
        item = f" (batch item {np.argwhere(faulty)[0].tolist()})" if faulty.ndim else ""
        raise ValueError(f"{name}{item} {problem}")
