"""An exact law, as polynomials on cells that are filled by contour integration when first needed.

The cells depend on the law alone, so a point's value does not depend on the others in its array.
"""

from functools import cached_property

import numpy as np
from numpy.polynomial.chebyshev import cheb2poly, chebpts1, chebvander
from numpy.polynomial.polynomial import polyval
from numpy.typing import NDArray
from scipy.special import ndtri_exp

from .contour import invert
from .model import Model
from .transform import Array, Transform

_TERMS = 18
_POINTS = (chebpts1(_TERMS) + 1) / 2
_TO_CHEBYSHEV = np.linalg.inv(chebvander(chebpts1(_TERMS), _TERMS - 1)).T
_TO_POWERS = np.array(
    [np.pad(cheb2poly(row[: k + 1]), (0, _TERMS - 1 - k)) for k, row in enumerate(np.eye(_TERMS))]
)

_TAIL, _DENSITY = 0, 1
_MOST_CELLS = 24  # between two knots
_CONTOURS_AT_ONCE = 32
_MOST_NEWTON_STEPS = 100


class Exact(Model):
    """The law with the cumulant generating function `transform`."""

    def __init__(self, transform: Transform) -> None:
        self._transform = transform
        self.lowest = -np.inf if transform.total else 0.0

        self._tilts = _knots(transform)
        self._knots, variance = transform.derivatives(self._tilts)
        self._centre = self._knots[self._tilts == 0][0]

        # One contour serves two standard deviations. A span that would take too many lies far below the
        # smallest double, where only the logarithm matters: it is one cell, with a contour for each point.
        needed = np.ceil(np.diff(self._knots) / (2 * np.sqrt(variance[:-1]))).astype(int)
        wide = needed > _MOST_CELLS
        counts = np.where(wide, 1, needed)
        marks = np.append(0, counts.cumsum())
        self._edges = np.interp(np.arange(marks[-1] + 1), marks, self._knots)
        self._widths = np.diff(self._edges)
        self._wide = wide.repeat(counts)
        self._filled = np.zeros(marks[-1], bool)
        self._powers = np.empty((2, _TERMS, marks[-1]))

    def cumulants(self, count: int) -> list[float]:
        return [self._transform.cumulant(n) for n in range(1, count + 1)]

    def log_density(self, x: Array) -> Array:
        return self._log(_DENSITY, x)

    def log_tail(self, x: Array, upper: bool) -> Array:
        result = self._log(_TAIL, x)
        other = (x >= self._centre) != upper
        result[other] = np.log1p(-np.exp(result[other]))
        return result

    def quantile(self, score: Array) -> Array:
        """Newton's method on the normal score, which is nearly linear in x, or in ln x if x is positive."""
        positive = self.lowest == 0
        brackets = np.concatenate([[self.lowest] * 2, self._knots, [np.inf] * 2])
        x = np.interp(score, self._scores, self._knots)
        active = np.arange(len(x))
        for _ in range(_MOST_NEWTON_STEPS):
            at = x[active]
            reached = np.where(at >= self._centre, -1, 1) * ndtri_exp(self._log(_TAIL, at))
            residual = score[active] - reached
            log_slope = self._log(_DENSITY, at) + (reached**2 + np.log(2 * np.pi)) / 2
            if positive:
                moved = at * np.exp(np.minimum(residual * np.exp(-log_slope - np.log(at)), 5))
            else:
                moved = at + residual * np.exp(-log_slope)
            span = self._knots.searchsorted(at)
            x[active] = moved = np.clip(moved, brackets[span], brackets[span + 3])
            # The last step squares the residual.
            active = active[
                (np.abs(residual) > 1e-7)
                & (np.abs(moved - at) > np.spacing(np.abs(at)))
                & (moved != self.lowest)
            ]
            if not active.size:
                return x
        raise ArithmeticError(f"no quantile was found for the normal scores {score[active]}")

    @cached_property
    def _scores(self) -> Array:
        """Rough normal scores of the knots: the signed roots of their deviances."""
        t, _ = self._transform.point(self._tilts)
        return np.sign(t) * np.sqrt(2 * np.abs(t * self._knots - self._transform.value(self._tilts)))

    def _log(self, kind: int, x: Array) -> Array:
        """The log density, or the log of the tail on x's own side of the centre."""
        inner = np.minimum(np.maximum(x, self._edges[0]), self._edges[-1])
        cells = self._edges[1:-1].searchsorted(inner, side="right")
        if not (filled := self._filled[cells]).all():
            self._fill(np.unique(cells[~filled]))
        place = 2 * (inner - self._edges[cells]) / self._widths[cells] - 1
        result = polyval(place, self._powers[kind].take(cells, axis=1), tensor=False)
        if (outside := x != inner).any():
            result[outside] += self._beyond(kind, x[outside])
        return result

    def _beyond(self, kind: int, x: Array) -> Array:
        """The change of that logarithm past the outermost knots, where the law is a gamma law to rounding."""
        below = x < self._edges[0]
        with np.errstate(over="ignore", divide="ignore", invalid="ignore"):
            change = -self._transform.pole * (x - self._edges[-1])
            change[below] = (self._far_left if self._transform.total else self._near_zero)(kind, x[below])
        return change

    def _near_zero(self, kind: int, x: Array) -> Array | float:
        power = self._transform.multiplicity - (kind == _DENSITY)
        return power * (np.log(x) - np.log(self._edges[0])) if power else 0

    def _far_left(self, kind: int, x: Array) -> Array:
        """The gamma variable is D unit exp(-x/D), which is `start` at the first knot."""
        D, unit, first = self._transform.total, self._transform.unit, self._edges[0]
        shape = D * unit - self._transform.multiplicity + 1 / 2
        start, rise = D * unit * np.exp(-first / D), (first - x) / D
        growth = start * np.expm1(rise)
        change = shape * rise - growth
        if kind == _TAIL:  # the density over the slope of its logarithm
            change -= np.log1p(growth / (start - shape))
        return np.where(growth < np.inf, change, -np.inf)

    def _fill(self, cells: NDArray[np.intp]) -> None:
        wide = self._wide[cells]
        for group, sharing in (cells[~wide], _TERMS), (cells[wide], 1):
            size = max(_CONTOURS_AT_ONCE * sharing // _TERMS, 1)
            for first in range(0, len(group), size):
                some = group[first : first + size]
                start, offsets = self._edges[some, None], self._widths[some, None] * _POINTS
                if sharing == 1:
                    start, offsets = start + offsets, np.zeros_like(offsets)
                start = start.ravel()
                guess = np.interp(start, self._knots, self._tilts)
                logs = invert(
                    self._transform, start, offsets.reshape(-1, sharing), start >= self._centre, guess
                )
                # In two steps, since the product of the two matrices is ill conditioned.
                chebyshev = np.einsum("kcx,xn->kcn", logs.reshape(2, -1, _TERMS), _TO_CHEBYSHEV)
                self._powers[:, :, some] = np.einsum("kcn,np->kpc", chebyshev, _TO_POWERS)
        self._filled[cells] = True


def _knots(transform: Transform) -> Array:
    """Tilts, by ascending x: at each octave of the gap to the first pole, and of the distance to the mean.

    The outermost are where `Exact._beyond` becomes exact.
    """
    pole = transform.pole
    if transform.total:
        widest = max(1e7 * transform.total, 4 * pole)
    else:
        widest = 1e14 * transform.extent
    # A multiple pole, or two close ones, add a logarithm of x to the exponential tail.
    narrowest = min(1e-3, pole * (1 / 4 if transform.is_simple else 1e-14))
    octaves = np.arange(np.floor(np.log2(narrowest / pole)), np.log2(widest / pole) + 1)
    deviations = pole * np.sqrt(transform.derivatives(np.zeros(1))[1][0])  # in a unit of tilt
    near = 0.5 ** np.arange(1, np.log2(deviations / 16))
    return np.log(2) * np.sort(np.concatenate([octaves, near, -near]))[::-1]
