"""The confidence interval of an information: the values under which the observed one is not extreme.

docs/methods/intervals.md gives the reasons and the measured coverage.
"""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.optimize.elementwise import find_root
from scipy.special import ndtri, stdtrit

from ... import generated
from ..data.moments import Array
from ..laws import independence_law
from .blocks import Blocks
from .spread import Envelope

_SECANT = 0.3  # of a standard deviation: the step over which the variance's slope is taken


def confidence_limits(tail: float, blocks: Blocks, nu: float, plugin: Array, *spread: Array) -> Array:
    """The two limits, along the last axis, for samples with these plug-in values and `Spread`."""
    belt = _belt(blocks, nu)
    threshold = belt.threshold(tail)
    # Below the threshold no sample is too small, so the upper tail takes the whole of the risk.
    one_sided = np.minimum(belt.limit(2 * tail, True, plugin, *spread), threshold)
    low = np.maximum(belt.limit(tail, True, plugin, *spread), one_sided)
    high = np.maximum(belt.limit(tail, False, plugin, *spread), threshold)
    return np.stack([low, np.maximum(low, high)], axis=-1)


class _Belt:
    """The quantiles of the plug-in information, as functions of the true information."""

    def __init__(self, blocks: Blocks, nu: float) -> None:
        self._nu = nu
        self._bias, self._variance, self._third = (
            float(generated.multiinformation_cumulant(n, blocks, nu)) for n in (1, 2, 3)
        )
        self._envelope = Envelope(blocks, nu)
        self._null_quantile = functools.lru_cache(maxsize=32)(independence_law(blocks, nu).isf)
        self.threshold = functools.lru_cache(maxsize=32)(self._threshold)

    def limit(self, tail: float, upper: bool, plugin: Array, *spread: Array) -> Array:
        """The information under which `plugin` cuts off the `upper` or lower `tail`; 0 if there is none."""

        def gap(information: Array, plugin: Array, excess: Array, slope: Array, lean: Array) -> Array:
            def excess_at(truth: Array) -> Array:
                return excess + slope * (truth + self._bias - plugin)

            return self._quantile(information, tail, upper, excess_at, lean) - plugin

        return self._solve(gap, plugin, *spread)

    def _threshold(self, tail: float) -> float:
        """The least information whose lower quantile passes the median under independence, at any spread."""

        def gap(information: Array, median: Array) -> Array:
            return self._quantile(information, tail, False, lambda _: np.inf, 0.0) - median

        return self._solve(gap, np.array([self._null_quantile(0.5)])).item()

    def _quantile(
        self, information: Array, tail: float, upper: bool, excess_at: Callable[[Array], Any], lean: Any
    ) -> Array:
        least, greatest = self._envelope(information)
        excess = np.clip(excess_at(information), least, greatest)
        variance = self._variance + excess
        step = _SECANT * np.sqrt(variance)
        slope = (np.clip(excess_at(information + step), *self._envelope(information + step)) - excess) / step
        third = self._third + excess * (1.5 * slope - lean)

        # Student's allowance, in so far as the variance is estimated and not fixed by the information.
        normal, student = ndtri(tail), stdtrit(self._nu, tail)
        score = normal + (student - normal) * np.sqrt((greatest - least) / (self._variance + greatest))
        quantile = information + self._bias + _gamma_quantile(-score if upper else score, variance, third)
        if not upper:
            return quantile
        # The error of the gamma law is known under independence, and fades with that part of the variance.
        error = self._null_quantile(tail) - self._bias - _gamma_quantile(-normal, self._variance, self._third)
        return quantile + error * self._variance / variance

    def _solve(self, gap: Callable[..., Array], plugin: Array, *spread: Array) -> Array:
        """The information at which `gap` rises through zero, or 0 where it starts above."""
        root = np.zeros_like(plugin)
        rising = gap(root, plugin, *spread) < 0
        if rising.any():
            arguments = tuple(array[rising] for array in (plugin, *spread))
            end = 2 * arguments[0]
            while (short := gap(end, *arguments) < 0).any():
                end[short] = 2 * end[short] + self._bias
            root[rising] = find_root(gap, (0, end), args=arguments, tolerances={"xrtol": 1e-10}).x
        return root


_belt = functools.lru_cache(maxsize=64)(_Belt)


def _gamma_quantile(score: Any, variance: Any, third: Any) -> Any:
    """Wilson and Hilferty's quantile of a centred gamma law with these cumulants, of either skewness."""
    skew = third / variance**1.5 / 6
    shifted = score - skew
    return np.sqrt(variance) * shifted * (1 + skew * shifted * (1 + skew * shifted / 3))
