"""The exact variance of the sample multiinformation."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ... import generated
from ...runtime.field import BETA, checked_field
from ..data import real_array
from .covariance import logdet_covariance
from .parameters import checked_blocks, checked_nu
from .transform import Array

_EPSILON = np.finfo(float).eps
_MOST_NOISE = 0.005  # in a canonical correlation, so that the variance is within 1%
_MOST_ASYMMETRY = 1e-5  # of a correlation; single precision leaves about 1e-7


def multiinformation_variance(
    cov: ArrayLike, blocks: Sequence[int], nu: float, *, field: str = "real"
) -> Any:
    """The variance of the plug-in multiinformation i(S) of normal samples, in nats squared.

    It is exact at every sample size and every correlation, and is also the variance of the unbiased
    estimate, which differs from i(S) by a constant.

    Args:
        cov: The population covariance or correlation matrix, of shape (D, D). Leading axes are a batch.
        blocks: The sizes of two or more consecutive blocks of variables, which add up to D.
        nu: The degrees of freedom, above D - 1. They are N - 1 for N samples and an estimated mean.
        field: "complex" for circular complex data, whose `cov` is Hermitian.

    Returns:
        A float, or an array with the shape of the batch.

    Raises:
        ValueError: If a parameter is out of range, or `cov` is not symmetric and positive definite.

    Examples:
        >>> print(f"{multiinformation_variance([[1, 0.6], [0.6, 1]], (1, 1), nu=6):.9f}")
        0.086857239
    """
    blocks = checked_blocks(blocks)
    nu = checked_nu(nu, sum(blocks))
    beta = BETA[checked_field(field)]
    pairs = squared_correlations(_correlation(cov, blocks, field), blocks)
    shared = sum(logdet_covariance(P, nu, beta).sum(-1) for P in pairs)
    return generated.multiinformation_cumulant(2, blocks, nu, field=field) + shared * beta**2 / 2


def squared_correlations(correlation: Array, blocks: Sequence[int]) -> Iterator[Array]:
    """The squared canonical correlations of every pair of blocks.

    There is one array for each pair of sizes, of shape (*batch, pairs, the smaller size).
    """
    groups = [(index, _whiteners(correlation, index)) for index in columns_by_size(tuple(blocks))]
    for (small, left), (large, right) in combinations_with_replacement(groups, 2):
        j, k = (
            np.triu_indices(len(small), 1)
            if small is large
            else np.indices((len(small), len(large))).reshape(2, -1)
        )
        if len(j):
            cross = left[..., j, :, :] @ correlation[..., small[j, :, None], large[k, None, :]]
            cross = cross @ right[..., k, :, :].mT.conj()
            gram = cross @ cross.mT.conj()
            yield np.clip(gram[..., 0].real if small.shape[1] == 1 else np.linalg.eigvalsh(gram), 0, 1)


@lru_cache(maxsize=64)
def columns_by_size(blocks: tuple[int, ...], skip: int = 0) -> list[NDArray[np.intp]]:
    """For each block size, the columns of the blocks of that size, one block to a row."""
    starts, sizes = np.cumsum((0, *blocks))[skip:-1], np.array(blocks[skip:])
    return [starts[sizes == size, None] + np.arange(size) for size in np.unique(sizes)]


def _whiteners(correlation: Array, index: NDArray[np.intp]) -> Array:
    """The inverse Cholesky factors of the blocks whose columns are the rows of `index`."""
    whiteners = np.linalg.inv(np.linalg.cholesky(correlation[..., index[:, :, None], index[:, None, :]]))
    # Rounding moves a canonical correlation by about this much.
    noise = _EPSILON * np.einsum("...ij,...ij->...", whiteners, whiteners.conj()).real
    if (noise > _MOST_NOISE).any():
        *item, block = np.argwhere(noise > _MOST_NOISE)[0]
        raise ValueError(
            f"{_name(item)} is not positive definite: columns {index[block, 0]} to {index[block, -1]} are "
            "linearly dependent, to within rounding; drop a redundant variable"
        )
    return whiteners


def _correlation(cov: ArrayLike, blocks: tuple[int, ...], field: str) -> Array:
    """`cov`, checked, and scaled to a unit diagonal."""
    matrix, D = _matrix(cov, field), sum(blocks)
    if matrix.shape[-2:] != (D, D):
        raise ValueError(
            f"cov has shape {matrix.shape}, but the blocks add up to {D}; pass a {D} by {D} matrix, "
            "with any batch axes first"
        )
    _require(np.isfinite(matrix), matrix, "a covariance must be finite")
    variances = matrix.real.diagonal(axis1=-2, axis2=-1)
    if not (variances > 0).all():
        _require(
            (matrix.real > 0) | ~np.eye(D, dtype=bool),
            matrix,
            "a positive definite matrix has positive variances",
        )
    scale = 1 / np.sqrt(variances)
    correlation = matrix * scale[..., :, None] * scale[..., None, :]
    rule = f"a covariance must be {'symmetric' if field == 'real' else 'Hermitian'}"
    _require(np.abs(correlation - correlation.mT.conj()) < _MOST_ASYMMETRY, matrix, rule)

    try:
        pivots = np.linalg.cholesky(correlation).real.diagonal(axis1=-2, axis2=-1)
        definite = (pivots**2 > D * _EPSILON).all()
    except np.linalg.LinAlgError:
        definite = False
    if not definite:
        least = np.linalg.eigvalsh(correlation)[..., 0]
        item = np.unravel_index(least.argmin(), least.shape)
        raise ValueError(
            f"{_name(item)} is not positive definite: its correlation matrix has the eigenvalue "
            f"{least[item]:.3g}; check its entries, or drop a redundant variable"
        )
    return correlation


def _matrix(cov: Any, field: str) -> Any:
    is_complex = False
    with suppress(ValueError):  # `real_array` has the better message
        is_complex = np.iscomplexobj(cov)
    if not is_complex:
        return real_array("cov", cov).astype(float, copy=False)
    if field == "real":
        raise ValueError("cov holds complex numbers; for circular complex data pass field='complex'")
    matrix: Any = real_array("cov", np.real(cov)).astype(complex)
    matrix.imag = real_array("cov", np.imag(cov))
    return matrix


def _require(is_valid: NDArray[np.bool_], matrix: Array, rule: str) -> None:
    if not is_valid.all():
        entry = np.unravel_index(is_valid.argmin(), is_valid.shape)
        raise ValueError(f"{_name(entry)} is {matrix[entry]}, but {rule}; correct that entry")


def _name(index: Sequence[Any]) -> str:
    return f"cov[{', '.join(map(str, index))}]" if len(index) else "cov"
