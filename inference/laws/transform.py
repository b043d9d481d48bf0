"""The cumulant generating function of a statistic with gamma moments, free of cancellation.

    K(t) = sum over the groups of sum_j c_j [ln Gamma(x - j/2 - a t) - ln Gamma(x - j/2) + a t ln x],

where x/a is the same in every group. The recurrence of the gamma function turns each group into a sum over
its first poles and one Stirling series, whose largest term all groups share. A real t is given by its *tilt*
v, with t = -pole * expm1(v), so that both t and its gap to the first pole, pole * exp(v), keep every digit.
docs/methods/laws.md has the formulas.
"""

from collections.abc import Mapping
from math import factorial

import numpy as np
from numpy.polynomial.chebyshev import chebpts1, chebvander
from numpy.typing import NDArray
from scipy.special import betainc, poch

from ...generated import law_series
from ...runtime.whole import whole

Array = NDArray[np.floating]
Complex = NDArray[np.complex128]

Groups = Mapping[float, NDArray[np.int64]]
"""The weights c_j of each x. The first x has a = 1."""

_FEWEST_POLES = 16  # leaves Stirling's series an argument of 8 or more
_PROXIES = 22  # Chebyshev points that stand for an octave of distant poles, to double precision
_HIGHEST_CUMULANT = 20


class Transform:
    """K(t) for these groups of gamma functions.

    Attributes:
        unit: The first x.
        pole: The first pole. K is analytic to its left.
        is_simple: Whether that pole is known to be simple, and the next to lie 1/2 or more beyond.
        total: The sum of a c_j, a whole number. If it is 0 the variable is positive.
        multiplicity: K(t) holds -multiplicity * ln(-t) as t goes to minus infinity.
        extent: That limit sets in where -t is far beyond this.
    """

    def __init__(self, groups: Groups) -> None:
        x = np.array(list(groups))
        reach = np.array([(len(weights) - 1) / 2 for weights in groups.values()])
        self.unit, self._slopes = float(x[0]), x / x[0]
        firsts, leads = (x - reach) / self._slopes, reach / self._slopes
        first = np.lexsort((-leads, firsts))[0]
        self.pole, self._lead = float(firsts[first]), float(leads[first])  # they add up to the unit
        # Whichever is the difference of the smaller numbers.
        starts = np.where(firsts < leads, firsts - self.pole, self._lead - leads)

        offsets, orders, runs, ends = [], [], [], []
        for weights, start, a in zip(groups.values(), starts, self._slopes, strict=True):
            count = max(len(weights) + len(weights) % 2, _FEWEST_POLES)
            padded = np.zeros(count)
            padded[: len(weights)] = weights[::-1]
            rising = padded.reshape(-1, 2).cumsum(axis=0)  # Gamma(z - t) has a pole at z, z + 1, ...
            places, kept = _compressed(np.arange(count) / 2, rising.ravel())
            offsets.append(start + places / a)
            orders.append(kept)
            runs.append(rising[-1])
            ends.append(count / 2)
        on_whole, on_half = np.array(runs).T
        self._totals = on_whole + on_half
        self._excess = np.array(ends) - reach  # of Stirling's argument over x
        # The last pole of each group is at the argument of its Stirling series. These come last.
        self._last = slice(-len(x), None)
        self._offsets = np.concatenate([*offsets, starts + ends / self._slopes])
        self._orders = np.concatenate([*orders, on_whole / 2 - self._totals * self._excess])
        self._stirling = np.outer(on_whole, law_series.STIRLING) + np.outer(on_half, law_series.STIRLING_HALF)
        self._has_totals = bool(self._totals.any())
        self.is_simple = len(x) == 1
        self.total = float(round(self._totals @ self._slopes))
        self.multiplicity = round(2 * self._orders.sum()) / 2
        self.extent = float(np.abs(self._orders) @ (self.pole + self._offsets))

    def point(self, tilt: Array) -> tuple[Array, Array]:
        """t, and its gap to the first pole."""
        return -self.pole * np.expm1(tilt), self.pole * np.exp(tilt)

    def derivatives(self, tilt: Array) -> tuple[Array, Array]:
        """K'(t) and K''(t), near enough to place a contour: Stirling's corrections are left out."""
        t, gap = self.point(tilt)
        inverse = 1 / (gap[:, None] + self._offsets)
        first, second = inverse @ self._orders, inverse**2 @ self._orders
        if self._has_totals:
            rest = gap + self._lead
            ratio = self._excess / (rest[:, None] * self._slopes)
            share, weights = ratio / (1 + ratio), self._totals * self._slopes
            first = first - (np.log1p(ratio) - share) @ weights + self._slope_of_shared_part(t, rest)
            second = second + (self.total - share**2 @ weights) / rest
        return first, second

    def value(self, tilt: Array) -> Array:
        """K(t)."""
        t, gap = self.point(tilt)
        poles = self.pole + self._offsets
        logs = _log_ratio(gap[:, None] + self._offsets, poles, -t[:, None])
        rest = gap + self._lead
        return self._sum(
            t, logs, poles[self._last], np.array(self.unit), rest, _log_ratio(rest, self.unit, -t)
        )

    def change(self, tilt: Array, step: Complex) -> Complex:
        """K(t + step) - K(t), with one row of steps for each t. No step may pass close to a pole."""
        t, gap = self.point(tilt)
        poles, rest = gap[:, None, None] + self._offsets, gap[:, None] + self._lead
        log = _log1p(-step / rest) if self.total else step
        result = self._sum(
            step, _log1p(-step[..., None] / poles), poles[..., self._last], rest, rest - step, log
        )
        return result + self._slope_of_shared_part(t[:, None], rest) * step if self.total else result

    def cumulant(self, n: int) -> float:
        """The n-th derivative of K at 0."""
        n, a = whole("the order of a moment", n, 1, _HIGHEST_CUMULANT), self._slopes
        poles = self.pole + self._offsets
        powers = 2 * np.arange(self._stirling.shape[1]) + 1.0
        stirling = (self._stirling * poch(powers, n) * (poles[self._last] * a)[:, None] ** -powers).sum(
            axis=1
        )
        result = factorial(n - 1) * self._orders @ poles**-n + stirling @ poles[self._last] ** -n
        ratio = self._excess / (a * self.unit)
        if n == 1:  # the logarithm less its first term, as a divergence that does not cancel
            return float(
                result - (self._totals * a) @ (_divergence(ratio, 1 + ratio, np.log1p(ratio)) / (1 + ratio))
            )
        share = self.total - (self._totals * a) @ betainc(2, n - 1, ratio / (1 + ratio))
        return float(result + factorial(n - 2) * share * np.float64(self.unit) ** (1 - n))

    def _slope_of_shared_part(self, t: Array, rest: Array) -> Array:
        return -self.total * _log_ratio(rest, self.unit, -t)

    def _sum(
        self, step: NDArray, logs: NDArray, last: Array, rest: Array, moved: NDArray, log: NDArray
    ) -> NDArray:
        """The change of K, from ln(1 - step/pole) at each pole.

        Args:
            step: The change of t.
            logs: Those logarithms.
            last: The last pole of each group, less t.
            rest: The unit, less t.
            moved: That, less the step.
            log: ln(moved/rest).
        """
        start = last * self._slopes
        series = _odd_series(self._stirling, np.exp(-logs[..., self._last]) / start)
        result = (series - _odd_series(self._stirling, 1 / start)).sum(axis=-1)
        result -= np.einsum("...p,p->...", logs, self._orders)
        if self._has_totals:
            result += (self._group_remainder(moved) - self._group_remainder(rest)) @ self._totals
        if self.total:
            result += self.total * rest * _divergence(-step / rest, moved / rest, log)
        return result

    def _group_remainder(self, rest: NDArray) -> NDArray:
        """What each group's z ln z leaves, once the part that all groups share is taken out."""
        z = rest[..., None] * self._slopes
        return z * _log1p(self._excess / z)


def _log1p(z: NDArray) -> NDArray:
    """NumPy's complex log1p loses the digits of a small argument."""
    if z.dtype.kind != "c":
        return np.log1p(z)
    re, im, result = np.real(z), np.imag(z), np.empty(z.shape, complex)
    result.real = np.log1p(re * (2 + re) + im * im) / 2
    result.imag = np.arctan2(im, 1 + re)
    return result


def _log_ratio(top: Array, bottom: Array | float, difference: Array) -> Array:
    """ln(top/bottom), given top - bottom as well."""
    relative = difference / bottom
    return np.where(relative > -0.5, np.log1p(np.maximum(relative, -0.5)), np.log(top / bottom))


def _odd_series(coefficients: Array, x: NDArray) -> NDArray:
    """The sum of coefficients[k] * x^(2k + 1)."""
    squares = (x * x)[..., None].repeat(coefficients.shape[-1] - 1, axis=-1)
    return x * (
        coefficients[..., 0] + np.einsum("...k,...k->...", squares.cumprod(axis=-1), coefficients[..., 1:])
    )


def _divergence(w: NDArray, ratio: NDArray, log: NDArray) -> NDArray:
    """(1 + w) ln(1 + w) - w, given 1 + w and its logarithm. Near 0, ln(1 + w) = 2 atanh(w/(2 + w))."""
    u = w / (2 + w)
    series = w * u + 2 * ratio * u * u * _odd_series(law_series.ATANH, u)
    return np.where(np.abs(u) < 1 / 3, series, ratio * log - w)


def _compressed(offsets: Array, orders: Array) -> tuple[Array, Array]:
    """Fewer poles with the same sum of logarithms, so that the cost grows as ln D and not as D.

    Seen from a contour, the poles of an octave are far away, so the logarithm is smooth across them and
    can be interpolated at Chebyshev points.
    """
    start = 32
    kept = [(offsets[:start], orders[:start])]
    while start < len(offsets):
        places, weights = offsets[start : 2 * start], orders[start : 2 * start]
        if len(places) > _PROXIES:
            middle, radius = (places[0] + places[-1]) / 2, (places[-1] - places[0]) / 2
            moments = weights @ chebvander((places - middle) / radius, _PROXIES - 1)
            moments[0] /= 2
            nodes = chebpts1(_PROXIES)
            places, weights = (
                middle + radius * nodes,
                chebvander(nodes, _PROXIES - 1) @ moments * 2 / _PROXIES,
            )
        kept.append((places, weights))
        start *= 2
    places, weights = zip(*kept, strict=True)
    return np.concatenate(places), np.concatenate(weights)
