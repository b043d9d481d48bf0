"""Posterior laws under Jeffreys' prior, which makes the covariance inverse Wishart given the data."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import gammaincinv

from ... import generated
from ...runtime.whole import whole
from ..data.moments import Array
from ..data.tiles import TILE
from ..estimate import Information, Interval, lazy_information, tail_of
from ..laws import posterior_entropy_law
from .blocks import Blocks, information_of
from .scatter import at_nu, for_each_nu
from .spread import posterior_skewness, posterior_variance

_LEAST_DRAWS, _DRAWS_IN_A_TAIL, _MOST_DRAWS = 10_000, 100, 2_000_000
_LARGE = 40  # variables, and degrees of freedom beyond them


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Posterior(Information, ABC):
    """The law of the true value, given the data."""

    _plugin: Array
    _nu: Array
    _shown: ClassVar[tuple[str, ...]] = ("mean",)

    @lazy_information
    def mean(self) -> ArrayLike:
        """The exact posterior mean."""
        return self._plugin + self._bias()

    def credible_interval(self, level: float = 0.95) -> Interval:
        """The equal-tailed interval of posterior probability `level`."""
        return Interval(*map(self._in_unit, self._interval(tail_of(level))))

    def draws(self, size: int, rng: Any = None) -> Array:
        """Independent draws, of shape `(size, *batch)`.

        Args:
            size: The number of draws for each item.
            rng: A seed or a NumPy generator.
        """
        size = whole("size", size, 1)
        return np.moveaxis(self._draws(size, np.random.default_rng(rng)), -1, 0) / np.log(self.base)

    @abstractmethod
    def _bias(self) -> Array:
        """The mean less the plug-in value."""

    @abstractmethod
    def _interval(self, tail: float) -> tuple[Array, Array]:
        """The quantiles with probability `tail` beyond each, in nats."""

    @abstractmethod
    def _draws(self, size: int, rng: np.random.Generator) -> Array:
        """Draws in nats, along the last axis."""


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class EntropyPosterior(Posterior):
    """The posterior law of an entropy. Its credible interval is exact."""

    _dimension: int

    def _bias(self) -> Array:
        return at_nu(generated.posterior_entropy_bias, self._dimension, self._nu)

    def _interval(self, tail: float) -> tuple[Array, Array]:
        def quantiles(nu: float) -> tuple[float, float]:
            law = posterior_entropy_law(self._dimension, nu)
            return law.ppf(tail), law.isf(tail)

        offsets = for_each_nu(quantiles, self._nu, shape=(2,))
        return self._plugin + offsets[..., 0], self._plugin + offsets[..., 1]

    def _draws(self, size: int, rng: np.random.Generator) -> Array:
        def draw(nu: float, plugin: Array) -> Array:
            offsets = posterior_entropy_law(self._dimension, nu).rvs((len(plugin), size), random_state=rng)
            return plugin[:, None] + offsets

        return for_each_nu(draw, self._nu, self._plugin, shape=(size,))


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class InformationPosterior(Posterior):
    """The posterior law of an information. Its credible interval comes from seeded draws, or from moments."""

    _root: Array
    _blocks: Blocks

    def _bias(self) -> Array:
        return at_nu(generated.posterior_multiinformation_bias, self._blocks, self._nu)

    def _interval(self, tail: float) -> tuple[Array, Array]:
        size = max(_LEAST_DRAWS, round(_DRAWS_IN_A_TAIL / tail))
        if size > _MOST_DRAWS:
            limit = 1 - 2 * _DRAWS_IN_A_TAIL / _MOST_DRAWS
            raise ValueError(
                f"level={1 - 2 * tail:.10g} is past the limit of {limit:g} for a simulated interval; "
                "lower it, or take quantiles of draws()"
            )

        def quantiles(nu: float, roots: Array) -> Array:
            return np.array([self._quantiles(nu, root, size, np.array([tail, 1 - tail])) for root in roots])

        ends = self._unless_infinite(for_each_nu(quantiles, self._nu, self._root, shape=(2,)))
        return ends[..., 0], ends[..., 1]

    def _quantiles(self, nu: float, root: Array, size: int, levels: Array) -> Array:
        """Of draws or, where they are costly and nearly normal, of a gamma law with their moments."""
        if min(len(root), nu - len(root)) < _LARGE:
            rng = np.random.default_rng(0)  # so an interval does not depend on its neighbours
            return np.quantile(self._draw(nu, root, size, rng), levels)
        mean = information_of(root, self._blocks) + generated.posterior_multiinformation_bias(
            self._blocks, nu
        )
        variance = posterior_variance(self._blocks, nu, root)
        skewness = posterior_skewness(self._blocks, nu, root, variance)
        shape = 4 / max(skewness * skewness, 1e-6)
        standard = (gammaincinv(shape, levels if skewness > 0 else 1 - levels) - shape) / np.sqrt(shape)
        return mean + np.copysign(np.sqrt(variance), skewness) * standard

    def _draws(self, size: int, rng: np.random.Generator) -> Array:
        def draw(nu: float, roots: Array) -> Array:
            return np.array([self._draw(nu, root, size, rng) for root in roots])

        return self._unless_infinite(for_each_nu(draw, self._nu, self._root, shape=(size,)))

    def _draw(self, nu: float, root: Array, size: int, rng: np.random.Generator) -> Array:
        step = max(1, TILE // root.size)
        factors = (
            _inverse_wishart_roots(len(root), nu, min(step, size - i), rng) for i in range(0, size, step)
        )
        return np.concatenate([information_of(root @ factor, self._blocks) for factor in factors])

    def _unless_infinite(self, values: Array) -> Array:
        return np.where(np.isinf(self._plugin)[..., None], np.inf, values)


def _inverse_wishart_roots(D: int, nu: float, size: int, rng: np.random.Generator) -> Array:
    """Lower triangular roots of inverse Wishart matrices of unit scale: inverses of Bartlett's factors."""
    inverse, index = np.zeros((size, D, D)), np.arange(D)
    inverse[:, index, index] = rng.chisquare(nu - index[::-1], (size, D)) ** -0.5
    # Join neighbouring diagonal blocks, doubling their width. The factor's block below them is normal.
    for width in 2 ** np.arange((D - 1).bit_length()):
        for middle in range(width, D, 2 * width):
            above, below = slice(middle - width, middle), slice(middle, middle + width)
            corner = inverse[:, below, above]
            corner[...] = (
                inverse[:, below, below] @ rng.standard_normal(corner.shape) @ inverse[:, above, above]
            )
    return inverse
