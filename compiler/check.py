"""Checking printed code against mpmath."""

from collections.abc import Iterable, Sequence
from math import inf, isfinite
from typing import Any, NamedTuple

from .referee import Referee

Point = tuple[float, ...]


class Measurement(NamedTuple):
    """The error of a function at each of some points, and the true values."""

    points: list[Point]
    errors: list[float]
    truths: list[Any]

    def __str__(self) -> str:
        return f"{max(self.errors):.1e} at worst, over {len(self.points):,} points"


class InaccurateCode(ValueError):
    """The printed code is not as accurate as promised."""


def measure(
    referee: Referee, names: Sequence[str], points: list[Point], values: Iterable[float], tolerance: float
) -> Measurement:
    """The errors of `values`, unless one is past `tolerance`."""
    errors, truths, misses = [], [], []
    for point, got in zip(points, map(float, values), strict=True):
        error, true = referee.error(point, got, tolerance)
        errors.append(error)
        truths.append(true)
        if not error <= tolerance or true != true:
            misses.append((point, got, float(true)))
        if len(misses) == 8:
            break
    if not misses:
        return Measurement(points, errors, truths)
    sides = zip(names, zip(*(point for point, _, _ in misses), strict=True), strict=True)
    region = ", ".join(f"{min(x):.6g} <= {name} <= {max(x):.6g}" for name, x in sides)
    point, got, true = misses[0]
    truth = f"mpmath gives {true!r}" if true == true else "mpmath finds no real value"
    raise InaccurateCode(
        f"the code misses a relative error of {tolerance:g} in the region {region}: at {_at(names, point)} "
        f"it gives {got!r}, and {truth}. Narrow the domain, or write the formula another way"
    )


def check_limit(
    referee: Referee,
    names: Sequence[str],
    point: Point,
    direction: Sequence[int],
    got: float,
    tolerance: float,
) -> None:
    """Refuse a limit to which the true values do not converge, from the side of `direction`."""
    ctx, scale = referee.ctx, min((abs(x) for x in point if 0 < abs(x) < inf), default=1)

    def distance(value: Any, exponent: int) -> Any:
        step = ctx.ldexp(scale, -exponent)
        moved = [
            ctx.ldexp(-k, exponent) if abs(x) == inf else ctx.fadd(x, step * k, exact=True)
            for x, k in zip(point, direction, strict=True)
        ]
        true = value(moved, got)
        return abs(true - got) if isfinite(got) else abs(1 / true) if true * got > 0 else inf

    def converges(value: Any) -> bool:
        near, far = distance(value, 300), distance(value, 600)
        return far <= 0.99 * near < inf or far <= tolerance * abs(got) < inf

    if got == got and not (converges(referee.value) or converges(referee.by_balls)):
        raise InaccurateCode(
            f"the code gives {got!r} at {_at(names, point)}, which mpmath does not find to be the limit there"
        )


def _at(names: Sequence[str], point: Point) -> str:
    return ", ".join(f"{name} = {x!r}" for name, x in zip(names, point, strict=True))
