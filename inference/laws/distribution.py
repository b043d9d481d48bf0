"""A model dressed as a frozen SciPy distribution."""

# SciPy's hooks take shape parameters, and these laws have none.
# pyright: reportIncompatibleMethodOverride=false

from collections.abc import Callable
from functools import partial
from math import comb
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtri
from scipy.stats import rv_continuous
from scipy.stats._distn_infrastructure import rv_continuous_frozen

from .model import Model
from .transform import Array

_CHUNK = 4096  # points at a time, so that the temporaries stay in the cache
# SciPy's initializers compile argument parsers and fill in docstrings, which takes longer than a p-value.
# So they run once, here, and every law takes over the result.
_BLANK = rv_continuous(name="law")


class Law(rv_continuous_frozen):
    """A frozen SciPy distribution: that of ``loc + scale * X``.

    It has `pdf`, `cdf`, `sf`, their logarithms, `ppf`, `isf`, `interval`, `median`, `mean`, `var`, `std`,
    `stats`, `moment`, `entropy`, `expect`, `support` and `rvs`.
    """

    def __init__(self, title: str, model: Model, loc: ArrayLike = 0.0, scale: float = 1.0) -> None:
        self.dist = _Distribution(model, mirrored=scale < 0)
        self.args, self.kwds = (), {"loc": loc, "scale": abs(scale)}
        self.a, self.b = self.dist.a, self.dist.b
        self._title = title

    def __repr__(self) -> str:
        loc = self.kwds["loc"]
        return f"{self._title} + {loc}" if np.any(loc) else self._title

    def interval(self, confidence: ArrayLike | None = None) -> tuple[Any, Any]:
        """The equal-tailed interval. SciPy's would round the upper tail in 1 - tail."""
        level = np.asarray(confidence, float)
        if not np.all((level >= 0) & (level <= 1)):
            raise ValueError(f"confidence must lie between 0 and 1, as 0.95 does; got {confidence!r}")
        return self.ppf((1 - level) / 2), self.isf((1 - level) / 2)

    def expect(
        self,
        func: Callable[[float], float] | None = None,
        lb: float | None = None,
        ub: float | None = None,
        conditional: bool = False,
        **kwds: Any,
    ) -> float:
        """The expectation of `func` between the bounds, as in SciPy. `kwds` go to `scipy.integrate.quad`."""
        loc, scale = self.kwds["loc"], self.kwds["scale"] * self.dist.sign
        if np.ndim(loc):
            raise ValueError(f"expect takes one law, but this is a batch of shape {np.shape(loc)}; build one")
        bounds = -np.inf if lb is None else lb, np.inf if ub is None else ub
        low, high = ((bound - loc) / scale for bound in bounds[:: self.dist.sign])
        integral = partial(self.dist.model.expect, low=low, high=high, **kwds)
        total = integral(lambda x: (func or float)(loc + scale * x))
        return total / integral(lambda _: 1.0) if conditional else total


class _Distribution(rv_continuous):
    """The law of X, or of -X if `mirrored`. SciPy sees to broadcasting, NaN and the ends of the support."""

    def __init__(self, model: Model, mirrored: bool) -> None:
        vars(self).update(vars(_BLANK))
        self.model, self.sign = model, -1 if mirrored else 1
        self.a, self.b = sorted([self.sign * model.lowest, self.sign * np.inf])
        self.vecentropy = self._entropy  # the one bound method of _BLANK that would be called

    def _updated_ctor_param(self) -> dict[str, Any]:
        return {"model": self.model, "mirrored": self.sign < 0}

    def _logpdf(self, x: Array) -> Array:
        finite = np.isfinite(x)  # SciPy passes on the ends of the support
        return np.where(
            finite, _in_chunks(self.model.log_density, np.where(finite, self.sign * x, 1)), -np.inf
        )

    def _logcdf(self, x: Array) -> Array:
        return _in_chunks(partial(self.model.log_tail, upper=self.sign < 0), self.sign * x)

    def _logsf(self, x: Array) -> Array:
        return _in_chunks(partial(self.model.log_tail, upper=self.sign > 0), self.sign * x)

    def _pdf(self, x: Array) -> Array:
        return np.exp(self._logpdf(x))

    def _cdf(self, x: Array) -> Array:
        return np.exp(self._logcdf(x))

    def _sf(self, x: Array) -> Array:
        return np.exp(self._logsf(x))

    def _ppf(self, q: Array) -> Array:
        return self._at_score(ndtri(q))

    def _isf(self, q: Array) -> Array:
        return self._at_score(-ndtri(q))

    def _rvs(self, *_: Any, size: Any = None, random_state: Any = None) -> Array:
        return self._at_score(random_state.standard_normal(size))

    def _at_score(self, score: Array) -> Array:
        return self.sign * _in_chunks(self.model.quantile, self.sign * score)

    def _stats(self, *_: Any, moments: str = "mv", **__: Any) -> Any:
        count = max(map("mvsk".find, moments), default=0) + 1
        k1, k2, k3, k4 = self._cumulants(count) + [np.nan] * (4 - count)
        return k1, k2, k3 / k2**1.5, k4 / k2**2

    def _munp(self, n: Any, *_: Any) -> Any:
        cumulants, moments = self._cumulants(int(n)), [1.0]
        for m in range(int(n)):
            moments.append(sum(comb(m, k) * cumulants[k] * moments[m - k] for k in range(m + 1)))
        return moments[-1]

    def _cumulants(self, count: int) -> list[float]:
        return [self.sign**n * value for n, value in enumerate(self.model.cumulants(count), 1)]

    def _entropy(self, *_: Any) -> Any:
        return -self.model.expect(lambda x: self.model.log_density(np.array([x]))[0])


def _in_chunks(function: Callable[[Array], Array], points: ArrayLike) -> Array:
    flat = np.ravel(points).astype(float, copy=False)
    result = np.empty_like(flat)
    for first in range(0, len(flat), _CHUNK):
        result[first : first + _CHUNK] = function(flat[first : first + _CHUNK])
    return result.reshape(np.shape(points))
