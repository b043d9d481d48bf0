"""Differential entropy."""

import functools
import math
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from ... import generated
from ..data import Checked, NanPolicy, OnInvalid, read
from ..data.covariance import check_covariance, read_covariance
from ..data.moments import Array, diagonal
from ..data.sample import require_choice
from ..estimate import Estimate, checked_base
from .posterior import EntropyPosterior
from .scatter import at_nu, degrees_of_freedom, scatter
from .shortcut import plain_root


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class EntropyEstimate(Estimate):
    """Entropy under the normal model. Its standard error and its interval are exact."""

    _dimension: int
    _nu: Array

    @functools.cached_property
    def posterior(self) -> EntropyPosterior:
        """The posterior law of the entropy, under Jeffreys' prior."""
        return EntropyPosterior(
            _title="Posterior entropy",
            _count=self._count,
            base=self.base,
            _plugin=np.asarray(self._plugin),
            _dimension=self._dimension,
            _nu=self._nu,
        )

    def _stderr(self) -> Array:
        return np.sqrt(at_nu(generated.entropy_variance, self._dimension, self._nu))

    def _interval(self, tail: float) -> tuple[Array, Array]:
        # The error of the plug-in is a pivot, and has the same law given the data as given the covariance.
        return self.posterior._interval(tail)


def entropy(
    x: ArrayLike,
    *,
    method: Literal["normal", "edgeworth"] = "normal",
    order: int | None = None,
    mean: ArrayLike | None = None,
    base: float | None = None,
    axis: int | None = None,
    nan_policy: NanPolicy = "raise",
    on_invalid: OnInvalid = "raise",
) -> Any:
    """The joint differential entropy of the columns of `x`.

    Args:
        x: Samples in rows and variables in columns. Leading axes are a batch; a 1-D array is one variable.
        method: "normal" takes the data to be normal, and is then exactly unbiased. "edgeworth" subtracts the
            negentropy, for data that are nearly normal.
        order: The order of the Edgeworth series, as in `negentropy`.
        mean: The true mean, if it is known: one number, or one for each column. Normal model only.
        base: The base of the logarithm: 2 for bits. Nats by default.
        axis: The axis of the samples, if not the last but one.
        nan_policy: For NaN or masked values: "raise", "omit" their rows, or "propagate" NaN to their item.
        on_invalid: For a batch item that cannot be estimated: "raise", or give "nan" and keep the rest.

    Returns:
        An estimate with `value`, `plugin`, `stderr`, `confidence_interval(level)` and, under the normal
        model, `posterior`.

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
    """
    require_choice("method", method, ("normal", "edgeworth"))
    base = checked_base(base)
    if method == "normal" and order is not None:
        raise ValueError(f'order={order!r} has no meaning for the normal model; add method="edgeworth"')
    if method == "edgeworth" and mean is not None:
        raise ValueError(f'mean={mean!r} cannot be used by method="edgeworth"; leave it out')
    sample = read({"x": x}, axis=axis, nan_policy=nan_policy, on_invalid=on_invalid)
    if method == "normal" and mean is None and (root := plain_root(sample)) is not None:
        return _estimate(diagonal(root), sample.rows, sample.rows - 1, base)
    data = scatter(sample, None if mean is None else {"x": mean}).full_rank()
    if method == "normal":
        return _from_scatter(data, mean is not None, base)

    from ..edgeworth.entropy import edgeworth_entropy

    return edgeworth_entropy(data, _from_scatter(data, False, math.e), order, base)


def entropy_from_covariance(
    cov: ArrayLike,
    n: ArrayLike,
    *,
    known_mean: bool = False,
    base: float | None = None,
    on_invalid: OnInvalid = "raise",
) -> EntropyEstimate:
    """The entropy of normal data, from their sample covariance.

    Args:
        cov: The sample covariance with divisor n - 1, as from `numpy.cov`. Leading axes are a batch.
        n: The number of samples behind `cov`: one number, or one for each matrix.
        known_mean: Whether `cov` was taken about the true mean. Its divisor is then n.
        base: The base of the logarithm: 2 for bits. Nats by default.
        on_invalid: For a batch item that cannot be estimated: "raise", or give "nan" and keep the rest.

    Returns:
        What `entropy` returns for the data.

    Raises:
        ValueError: If `cov` is not symmetric and positive definite, or `n` is too small for its size.

    Examples:
        >>> round(entropy_from_covariance([[4, 1], [1, 1]], n=30).value, 4)
        3.4402
    """
    data = check_covariance(read_covariance(cov), n, known_mean, on_invalid)
    return _from_scatter(data.full_rank(), known_mean, checked_base(base))


def _from_scatter(data: Checked, known_mean: bool, base: float) -> EntropyEstimate:
    pivots = np.where(data.valid[..., None], diagonal(data.root), 1)
    return _estimate(pivots, data.count, degrees_of_freedom(data, known_mean), base)


def _estimate(pivots: Array, count: Any, nu: Any, base: float) -> EntropyEstimate:
    """The estimate from the diagonal of the root of a scatter matrix."""
    D = pivots.shape[-1]
    plugin = np.log(pivots).sum(-1) + D / 2 * np.log(2 * math.pi * math.e / nu)
    return EntropyEstimate(
        _title="Entropy",
        _count=count,
        base=base,
        _value=plugin - at_nu(generated.entropy_bias, D, nu),
        _plugin=plugin,
        _dimension=D,
        _nu=nu,
    )
