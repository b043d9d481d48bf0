"""The cumulant generating function of a weighted sum of log-gamma variables, free of cancellation.

Both laws have one of the form

    K(t) = sum_j c_j [ln Gamma((nu - j)/2 - t) - ln Gamma((nu - j)/2) + t ln(nu/2)],   j = 0..D-1.

The recurrence of the gamma function turns it into a sum over its first poles and one Stirling series.
A real t is given by its *tilt* v, with t = -pole * expm1(v), so that both t and its gap to the first pole,
pole * exp(v), keep every digit. docs/methods/laws.md has the formulas.
"""

import numpy as np
from numpy.polynomial.chebyshev import chebpts1, chebvander
from numpy.typing import NDArray

from ...generated import law_series

Array = NDArray[np.floating]
Complex = NDArray[np.complex128]

_FEWEST_POLES = 16  # leaves Stirling's series an argument of 8 or more
_PROXIES = 22  # Chebyshev points that stand for an octave of distant poles, to double precision


class Transform:
    """K(t) for the whole weights c_j and the degrees of freedom nu.

    Attributes:
        pole: The first pole, (nu - D + 1)/2. It is simple, and K is analytic to its left.
        total: The sum of the weights. If it is 0 the variable is positive.
        multiplicity: K(t) holds -multiplicity * ln(-t) as t goes to minus infinity.
    """

    def __init__(self, weights: NDArray[np.int64], nu: float) -> None:
        D = len(weights)
        count = max(D + D % 2, _FEWEST_POLES)
        padded = np.zeros(count)
        padded[:D] = weights[::-1]
        orders = padded.reshape(-1, 2).cumsum(axis=0)  # Gamma(a - t) has a pole at a, a + 1, ...
        whole, half = orders[-1]

        self.nu = nu
        self.pole = (nu - (D - 1)) / 2
        self.total = float(whole + half)
        self.multiplicity = float(orders.sum() + whole / 2 - self.total * (count - D + 1) / 2)
        offsets, orders = _thinned(np.arange(count) / 2, orders.ravel())
        self._offsets = np.append(offsets, count / 2)
        self._orders = np.append(orders, whole / 2)
        self._excess = (count - D + 1) / 2  # of Stirling's argument over nu/2
        self._stirling = whole * law_series.STIRLING + half * law_series.STIRLING_HALF

    def point(self, tilt: Array) -> tuple[Array, Array]:
        """t, and its gap to the first pole."""
        return -self.pole * np.expm1(tilt), self.pole * np.exp(tilt)

    def slopes(self, tilt: Array) -> tuple[Array, Array]:
        """K'(t) and K''(t), near enough to place a contour: Stirling's corrections are left out."""
        t, gap = self.point(tilt)
        inverse = 1 / (gap[:, None] + self._offsets)
        first, second = inverse @ self._orders, inverse**2 @ self._orders
        if not self.total:
            return first, second
        return first + self._drift(t, gap), second + self.total * inverse[:, -1]

    def value(self, tilt: Array) -> Array:
        """K(t)."""
        t, gap = self.point(tilt)
        poles = self.pole + self._offsets
        logs = _log_ratio(gap[:, None] + self._offsets, poles, -t[:, None])
        return self._sum(t, logs, poles[-1:], -self.total * np.log1p(self._excess / (self.nu / 2)))

    def change(self, tilt: Array, step: Complex) -> Complex:
        """K(t + step) - K(t), with one row of steps for each t. No step may pass close to a pole."""
        t, gap = self.point(tilt)
        poles = gap[:, None, None] + self._offsets
        re, im = -step.real[..., None] / poles, -step.imag[..., None] / poles
        # NumPy's complex log1p loses the digits of a small argument.
        logs = np.empty(re.shape, complex)
        logs.real = np.log1p(re * (2 + re) + im * im) / 2
        logs.imag = np.arctan2(im, 1 + re)
        return self._sum(step, logs, poles[..., -1], self._drift(t, gap)[:, None])

    def _drift(self, t: Array, gap: Array) -> Array:
        return -self.total * _log_ratio(gap + self._offsets[-1], self.nu / 2, self._excess - t)

    def _sum(self, step: NDArray, logs: NDArray, start: Array, drift: Array) -> NDArray:
        """The change of K, from ln(1 - step/pole) at each pole. Stirling's argument is the last pole."""
        ratio = np.exp(logs[..., -1])
        result = _odd_series(self._stirling, 1 / (start * ratio)) - _odd_series(self._stirling, 1 / start)
        result -= np.einsum("...p,p->...", logs, self._orders)
        if self.total:
            result += self.total * start * _divergence(-step / start, ratio, logs[..., -1]) + drift * step
        return result


def _log_ratio(top: Array, bottom: Array | float, difference: Array) -> Array:
    """ln(top/bottom), given top - bottom as well."""
    relative = difference / bottom
    return np.where(relative > -0.5, np.log1p(np.maximum(relative, -0.5)), np.log(top / bottom))


def _odd_series(coefficients: Array, x: NDArray) -> NDArray:
    """The sum of coefficients[k] * x^(2k + 1)."""
    squares = (x * x)[..., None].repeat(len(coefficients) - 1, axis=-1)
    return x * (coefficients[0] + np.einsum("...k,k->...", squares.cumprod(axis=-1), coefficients[1:]))


def _divergence(w: NDArray, ratio: NDArray, log: NDArray) -> NDArray:
    """(1 + w) ln(1 + w) - w, given 1 + w and its logarithm. Near 0, ln(1 + w) = 2 atanh(w/(2 + w))."""
    u = w / (2 + w)
    series = w * u + 2 * ratio * u * u * _odd_series(law_series.ATANH, u)
    return np.where(np.abs(u) < 1 / 3, series, ratio * log - w)


def _thinned(offsets: Array, orders: Array) -> tuple[Array, Array]:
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
