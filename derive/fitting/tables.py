"""Polynomial pieces that cover a segment of positive doubles."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from math import cos, floor, frexp, inf, ldexp, log10, nextafter, pi
from typing import Any

from flint import arb, arb_mat, arb_poly

from ..kernels import Pieces
from .balls import Ball

BallFunction = Callable[[Any], Ball]

_UNIT = 2.0**-53
_NODES, _MOST_DEGREE, _PROXY_NODES = 12, 10, 36
KINDS = ((5, False), (5, True), (8, False), (8, True))  # bits, and whether it is exponential
COARSE = (3, False)
_MOST_ROWS = 6_000


class NotSmooth(Exception):
    """No piece fits near this argument; or, with None, too many are needed."""

    def __init__(self, near: float | None) -> None:
        self.near = near


@dataclass
class Segment:
    """Neighbouring pieces of one kind, through `high`. With no kind, the value is `constant`."""

    high: float
    kind: tuple[int, bool] | None
    first: int = 0
    constant: float = 0.0
    fits: list[Any] = field(default_factory=list)

    def pieces(self) -> Pieces:
        """Its table, at the highest degree that any piece needs."""
        assert self.kind
        degree = max(1, *(fit.degree for fit in self.fits))
        return Pieces(self.kind[0], self.first, tuple(fit.row(degree) for fit in self.fits), self.kind[1])


def cover(
    function: BallFunction, low: float, high: float, kinds: Sequence[tuple[int, bool]]
) -> list[Segment]:
    """Segments from `low` to `high`. Each binade starts anew with the first of the `kinds` of piece."""
    values, segments, t = _Proxy(function), [], low
    for _ in range(_MOST_ROWS):
        if t > high:
            return segments
        last = segments[-1] if segments else Segment(0, None, constant=1)
        goes_on = last.kind and frexp(last.fits[-1].centre)[0] != 0.5
        for kind in (None, *[last.kind] * bool(goes_on), *kinds):
            number, centre, radius, end = _piece(t, (kind or KINDS[0])[0])
            if kind is None:
                ends = {float(values(centre + side * radius)) for side in (-1, 0, 1)}
                if len(ends) > 1 or abs(constant := ends.pop()) not in (0, inf):
                    continue
                if last.kind or last.constant != constant:
                    segments.append(Segment(end, None, constant=constant))
            else:
                fit = _Fit(
                    [values(arb(centre) + arb(radius) * x) for x in _nodes(_NODES)], centre, radius, kind[1]
                )
                if fit.degree > _MOST_DEGREE:
                    continue
                if last.kind != kind:
                    segments.append(Segment(end, kind, number))
                segments[-1].fits.append(fit)
            segments[-1].high, t = min(end, high), nextafter(end, inf)
            break
        else:
            raise NotSmooth(t)
    raise NotSmooth(None)


def _piece(t: float, bits: int) -> tuple[int, float, float, float]:
    """The number, centre, radius and last double of the piece that holds t."""
    mantissa, exponent = frexp(t)
    count = floor(ldexp(mantissa, bits + 2) + 1) // 2
    centre = ldexp(count, exponent - bits - 1)
    radius = ldexp(1, frexp(centre)[1] - bits - 2)
    return (exponent << bits) + count, centre, radius, nextafter(centre + radius, 0)


class _Fit:
    """The Chebyshev series of one piece, and the degree that it needs."""

    def __init__(self, values: list[Ball], centre: float, radius: float, is_exponential: bool) -> None:
        self.centre, self._radius, self.degree = centre, radius, _NODES
        middle, size = values[_NODES // 2], max(map(abs, values))
        if is_exponential:
            self._c0 = float(middle.sgn() * abs(middle).sqrt())
            values, size = [(value / middle).log() for value in values], arb(1)
        else:
            self._c0 = float(middle)
        # No coefficient, and no partial sum, may leave the range of normal doubles.
        sizes = (size, size / arb(radius) ** _MOST_DEGREE, abs(self._c0) if is_exponential else size)
        if not all(value.is_finite() for value in values) or not all(1e-280 < s < 1e290 for s in sizes):
            return
        self._series = _transform(_NODES) * arb_mat(_NODES + 1, 1, values)
        c = [float(term / size) for term in self._series.entries()]
        scale = self._scale([float(value / size) for value in values], c, is_exponential)
        if sum(map(abs, c)) <= 2 * scale or is_exponential:  # else rounding alone would spoil it
            self._tolerance = _UNIT * scale * float(size)
            self.degree = next(
                k for k in range(_NODES + 1) if sum(map(abs, c[k + 1 :])) <= 1.25 * _UNIT * scale
            )

    def _scale(self, values: list[float], series: list[float], is_exponential: bool) -> float:
        """The least, over the piece, of the larger of |f| and a quarter of |t f'|."""
        weight = self.centre / self._radius / 4

        def scales(x: Sequence[float], y: Sequence[float]) -> Iterator[tuple[float, int]]:
            for k, ((x0, y0), (x1, y1)) in enumerate(pairwise(zip(x, y, strict=True))):
                least = 1 if is_exponential else min(abs(y0), abs(y1))
                yield max(least, weight * abs((y1 - y0) / (x1 - x0))), k

        x = _nodes(_NODES)
        scale, k = min(scales(x, values))
        # A multiple zero may lie between the nodes.
        for _ in range(0 if is_exponential or min(values) > 0.3 or max(values) < -0.3 else 6):
            left, right = x[max(k - 1, 0)], x[min(k + 2, _NODES)]
            x = [left + (right - left) * j / _NODES for j in range(_NODES + 1)]
            scale, k = min(scales(x, [_clenshaw(series, point) for point in x]))
        return scale

    def row(self, degree: int) -> tuple[float, ...]:
        """The centre and the coefficients, each with only the digits that count."""
        powers = (_powers(_NODES, degree) * self._series).entries()[1 : degree + 1]
        row = [self.centre, self._c0]
        for k, term in enumerate(powers, 1):
            digits = floor(log10(abs(float(term)) / self._tolerance + 1e-9)) + 3
            row.append(float(f"{float(term / arb(self._radius) ** k):.{digits}e}") if digits >= 0 else 0.0)
        return tuple(row)


class _Proxy:
    """A function, through one long interpolant for each binade on which that is good to 20 digits."""

    def __init__(self, function: BallFunction) -> None:
        self._function = function
        self._on_binade = cache(self._interpolant)

    def __call__(self, t: Any) -> Ball:
        exponent = frexp(float(t))[1]
        polynomial = self._on_binade(exponent)
        return polynomial(arb(t) * ldexp(4, -exponent) - 3).mid() if polynomial else self._function(t)

    def _interpolant(self, exponent: int) -> Any:
        values = []
        for x in _nodes(_PROXY_NODES):
            values.append(self._function((arb(x) + 3) * ldexp(0.25, exponent)))
            if not 1e-9 < values[-1] / values[0] < 1e9:
                return None
        series = _transform(_PROXY_NODES) * arb_mat(len(values), 1, values)
        if not sum(map(abs, series.entries()[-3:])) < min(map(abs, values)) * 2.0**-68:
            return None
        return arb_poly([c.mid() for c in (_powers(_PROXY_NODES, _PROXY_NODES) * series).entries()])


@cache
def _nodes(n: int) -> list[float]:
    """The doubles nearest the extrema of T_n, with an exact 0 in the middle."""
    return [0.0 if 2 * k == n else -cos(pi * k / n) for k in range(n + 1)]


@cache
def _transform(n: int) -> Any:
    """From values at the nodes to Chebyshev coefficients."""
    return arb_mat([[arb(x).chebyshev_t(k) for k in range(n + 1)] for x in _nodes(n)]).inv().mid()


@cache
def _powers(n: int, degree: int) -> Any:
    """From n + 1 Chebyshev coefficients to those of the powers, of the series cut at `degree`."""
    polynomials = [arb_poly([1]), arb_poly([0, 1])]
    while len(polynomials) <= n:
        polynomials.append(arb_poly([0, 2]) * polynomials[-1] - polynomials[-2])
    return arb_mat([[p[j] if k <= degree else 0 for k, p in enumerate(polynomials)] for j in range(n + 1)])


def _clenshaw(series: list[float], x: float) -> float:
    b1 = b2 = 0.0
    for c in series[:0:-1]:
        b1, b2 = c + 2 * x * b1 - b2, b1
    return series[0] + x * b1 - b2
