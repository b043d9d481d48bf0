"""The classical approximations, each made into a true distribution.

A truncated series need not be one: its density can be negative, and its quantiles can decrease.
"""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.polynomial import Polynomial
from scipy.integrate import quad
from scipy.optimize.elementwise import find_root
from scipy.special import chdtr, chdtrc, chdtri, log_ndtr, ndtr
from scipy.stats import chi2, norm

from ...generated import law_series
from .model import Model
from .transform import Array

_FARTHEST_SCORE = 45.0  # past the smallest double, even with a polynomial factor
_LEAST_SLOPE = 0.1


class LimitLaw(Model):
    """A limit law that SciPy has."""

    def __init__(self, frozen: Any) -> None:
        self._frozen = frozen
        self.lowest = frozen.support()[0]

    def log_density(self, x: Array) -> Array:
        return self._frozen.logpdf(x)

    def log_tail(self, x: Array, upper: bool) -> Array:
        return self._frozen.logsf(x) if upper else self._frozen.logcdf(x)

    def quantile(self, score: Array) -> Array:
        return np.where(score < 0, self._frozen.ppf(ndtr(score)), self._frozen.isf(ndtr(-score)))


class _PositivePart(Model):
    """The law of loc + scale * Z, where Z's density is the positive part of base * factor, rescaled."""

    def __init__(self, loc: float, scale: float, factor: Polynomial, reach: tuple[float, float]) -> None:
        self._loc, self._scale, self._factor, self._reach = loc, scale, factor, reach
        ends = [reach[0], *(root for root in _real_roots(factor) if reach[0] < root < reach[1]), reach[1]]
        self._pieces = np.array([piece for piece in pairwise(ends) if factor(sum(piece) / 2) > 0]).T
        self._mass = self._between(*self._pieces, upper=False).sum()

    @abstractmethod
    def _log_base(self, z: Array) -> Array: ...

    @abstractmethod
    def _series(self, z: Array, upper: bool) -> Array:
        """A tail of the signed density."""

    def log_density(self, x: Array) -> Array:
        z = self._standard(x)
        factor = self._factor(np.clip(z, *self._reach))
        with np.errstate(divide="ignore", over="ignore"):
            return self._log_base(z) + np.log(np.maximum(factor, 0) / (self._mass * self._scale))

    def log_tail(self, x: Array, upper: bool) -> Array:
        low, high = self._pieces
        z = np.clip(self._standard(x)[:, None], low, high)
        mass = self._between(z, high, upper) if upper else self._between(low, z, upper)
        with np.errstate(divide="ignore"):
            return np.log(np.minimum(mass.sum(1) / self._mass, 1))

    def quantile(self, score: Array) -> Array:
        def reached(x: Array) -> Array:
            return np.clip(self.score(x), -_FARTHEST_SCORE, _FARTHEST_SCORE)

        return _solve(reached, score, *(self._loc + self._scale * end for end in self._reach))

    def expect(
        self, function: Callable[[float], float], low: float = -np.inf, high: float = np.inf, **options: Any
    ) -> float:
        """Over x, piece by piece: the quantile jumps where the density is cut off, and is slow to find."""

        def integrand(x: float) -> float:
            density = np.exp(self.log_density(np.array([x]))[0])
            return function(x) * density if density else 0.0

        marks = self.quantile(np.array([-8.0, -3, 0, 3, 8]))
        total = 0.0
        for piece in np.clip(self._loc + self._scale * self._pieces.T, min(low, high), max(low, high)):
            for a, b in pairwise(np.unique(np.clip([*piece, *marks], *piece))):
                mass = self._between(*self._standard(np.array([[a], [b]])), upper=a >= marks[2])[0]
                total += quad(integrand, a, b, **{"epsabs": 1e-10 * mass or 1e-300, **options})[0]
        return total if low <= high else -total

    def _standard(self, x: Array) -> Array:
        return (x - self._loc) / self._scale

    def _between(self, low: Array, high: Array, upper: bool) -> Array:
        mass = self._series(high, upper) - self._series(low, upper)
        return np.maximum(-mass if upper else mass, 0)


class Edgeworth(_PositivePart):
    """The Edgeworth series with these cumulants: one correction for each after the second."""

    def __init__(self, cumulants: Sequence[float]) -> None:
        mean, deviation, rho = _standardized(cumulants)
        self._correction = Polynomial(law_series.edgeworth(rho))
        factor = 1 + self._correction.deriv() - Polynomial([0, 1]) * self._correction
        super().__init__(mean, deviation, factor, (-_FARTHEST_SCORE, _FARTHEST_SCORE))

    def _log_base(self, z: Array) -> Array:
        return _log_normal(z)

    def _series(self, z: Array, upper: bool) -> Array:
        correction = np.exp(_log_normal(z)) * self._correction(z)
        return ndtr(-z) - correction if upper else ndtr(z) + correction


class Box(_PositivePart):
    """Box's series of chi-square laws for `multiplier` times the statistic."""

    lowest = 0.0

    def __init__(self, freedom: int, multiplier: float, mixture: Array) -> None:
        self._mixture = mixture
        self._freedoms = freedom + 2.0 * np.arange(len(self._mixture))
        # Two more degrees of freedom multiply a chi-square density by z/freedom.
        ratios = np.cumprod([1, *(freedom / self._freedoms[:-1])])
        factor = Polynomial(self._mixture * ratios, domain=[0, freedom], window=[0, 1])
        super().__init__(0, 1 / multiplier, factor, (0, 1.1 * chdtri(self._freedoms[-1], 1e-305)))

    def _log_base(self, z: Array) -> Array:
        return chi2.logpdf(z, self._freedoms[0])

    def _series(self, z: Array, upper: bool) -> Array:
        return ((chdtrc if upper else chdtr)(self._freedoms, z[..., None]) * self._mixture).sum(-1)


class CornishFisher(Model):
    """The law whose quantile is the Cornish-Fisher polynomial with these cumulants.

    Where the polynomial's slope has fallen to a tenth of that at the median, it goes on as its tangent.
    """

    def __init__(self, cumulants: Sequence[float]) -> None:
        self._mean, self._deviation, rho = _standardized(cumulants)
        self._polynomial = Polynomial(law_series.cornish_fisher(rho))
        self._slope = self._polynomial.deriv()
        roots = _real_roots(self._slope - _LEAST_SLOPE * self._slope(0))
        self._ends = (
            roots[roots < 0].max(initial=-_FARTHEST_SCORE),
            roots[roots > 0].min(initial=_FARTHEST_SCORE),
        )

    def log_density(self, x: Array) -> Array:
        score = self.score(x)
        return _log_normal(score) - np.log(self._deviation * self._slope(np.clip(score, *self._ends)))

    def log_tail(self, x: Array, upper: bool) -> Array:
        return log_ndtr(-self.score(x) if upper else self.score(x))

    def quantile(self, score: Array) -> Array:
        inner = np.clip(score, *self._ends)
        return self._mean + self._deviation * (self._polynomial(inner) + self._slope(inner) * (score - inner))

    def score(self, x: Array) -> Array:
        z = (x - self._mean) / self._deviation
        inner = np.clip(z, *map(self._polynomial, self._ends))
        score = _solve(self._polynomial, inner, *self._ends)
        return score + (z - inner) / self._slope(score)


def _standardized(cumulants: Sequence[float]) -> tuple[float, float, list[float]]:
    mean, variance, *higher = cumulants
    return mean, variance**0.5, [value / variance ** (n / 2) for n, value in enumerate(higher, 3)]


def _log_normal(z: Array) -> Array:
    with np.errstate(over="ignore"):
        return norm.logpdf(z)


def _real_roots(polynomial: Polynomial) -> Array:
    roots = np.asarray(polynomial.trim().roots(), np.complex128)
    return np.sort(roots[roots.imag == 0].real)


def _solve(rising: Callable[[Array], Array], target: Array, low: float, high: float) -> Array:
    # SciPy takes the square root of a number that rounding can make negative, then discards it.
    with np.errstate(invalid="ignore"):
        return find_root(lambda x, y: rising(x) - y, (low, high), args=(target,)).x
