"""What a law must be able to compute. SciPy's classes supply the rest."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from math import comb
from typing import Any

import numpy as np
from scipy.integrate import quad
from scipy.special import ndtri_exp

from .transform import Array

_FARTHEST_SCORE = 37.5  # the normal density is below 1e-305 beyond


class Model(ABC):
    """A continuous law. The methods take 1-D arrays of points in its support."""

    lowest: float = -np.inf

    @abstractmethod
    def log_density(self, x: Array) -> Array: ...

    @abstractmethod
    def log_tail(self, x: Array, upper: bool) -> Array:
        """ln P(X > x) if `upper`, else ln P(X <= x)."""

    @abstractmethod
    def quantile(self, score: Array) -> Array:
        """The x whose two tails are those of `score` under the standard normal law."""

    def cumulants(self, count: int) -> list[float]:
        """The first `count` cumulants, by quadrature unless a subclass knows them."""
        low, median, high = self.quantile(np.array([-1.0, 0, 1]))
        unit = high - low  # quad's tolerance is absolute, so it is given numbers near 1
        mean = median + unit * self.expect(lambda x: (x - median) / unit)
        central = (
            self.expect(lambda x, n=n: ((x - mean) / unit) ** n) * unit**n for n in range(2, count + 1)
        )
        moments, found = [1.0, 0.0, *central], []
        for n in range(count):
            found.append(moments[n + 1] - sum(comb(n, k) * found[k] * moments[n - k] for k in range(n)))
        return [mean, *found[1:]][:count]

    def score(self, x: Array) -> Array:
        """The inverse of `quantile`."""
        lower, upper = self.log_tail(x, upper=False), self.log_tail(x, upper=True)
        return np.where(lower < upper, 1, -1) * ndtri_exp(np.minimum(lower, upper))

    def expect(
        self, function: Callable[[float], float], low: float = -np.inf, high: float = np.inf, **options: Any
    ) -> float:
        """The integral of function * density from `low` to `high`.

        It runs over the normal score, since a quadrature over x would miss a narrow law.
        """

        def limit(x: float) -> float:
            score = self.score(np.array([x]))[0] if self.lowest < x < np.inf else np.inf if x > 0 else -np.inf
            return min(max(score, -_FARTHEST_SCORE), _FARTHEST_SCORE)

        def integrand(score: float) -> float:
            x = self.quantile(np.array([score]))[0]
            return function(x) * np.exp(-score * score / 2) if x > self.lowest else 0.0

        a, b = limit(low), limit(high)
        breaks = [point for point in (-8, 0, 8) if min(a, b) < point < max(a, b)]
        # In a far tail the whole integral is below quad's usual absolute tolerance.
        peak = np.exp(-(np.median([a, 0, b]) ** 2) / 2)
        defaults = {"points": breaks or None, "epsabs": 1e-10 * peak}
        return quad(integrand, a, b, **defaults | options)[0] / np.sqrt(2 * np.pi)
