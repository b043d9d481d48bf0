"""The one inversion routine: a trapezoid rule on a hyperbola through the saddle point.

    density = (1/2 pi i) integral exp(K(t) - t x) dt,      upper tail = the same with dt/t.

The hyperbola t = c + b (sin(ANGLE + iu) - sin ANGLE) leans right, where exp(-t x) decays even if the
transform hardly does. The integrand is bounded for |Im u| < ANGLE, so the rule's error is about
exp(-2 pi ANGLE / STEP) = 3e-17 of the integrand at the saddle, however small that is.
"""

import numpy as np
from scipy.special import expit

from .transform import Array, Transform

_ANGLE = np.pi / 8
_STEP = 0.065
_NODES = _ANGLE + 1j * _STEP * (np.arange(80) + 0.5)  # the slowest integrand, a chi-square's, needs 78
_PATH = np.sin(_NODES) - np.sin(_ANGLE)
_WEIGHTS = np.cos(_NODES) * _STEP / np.pi  # the lower half of the path is the conjugate of the upper

_MOST_NEWTON_STEPS = 20


def invert(transform: Transform, start: Array, offsets: Array, upper: Array, guess: Array) -> Array:
    """The logarithms of one tail and of the density, at x = start + offsets.

    Args:
        transform: The cumulant generating function.
        start: For each contour, the x through whose saddle it passes.
        offsets: A row for each contour, from 0 to two standard deviations of the tilted law.
        upper: For each contour, whether the tail is the upper one.
        guess: Tilts near the saddles.

    Returns:
        The log tail and the log density, stacked on a new first axis.
    """
    tilt, curvature = _saddle(transform, start, guess)
    c, gap = transform.point(tilt)
    shape = curvature * gap**2
    b, count = gap * _semi_axis(shape), _nodes_needed(shape.min())
    steps = b[:, None] * _PATH[:count]
    terms = b[:, None] * _WEIGHTS[:count] * np.exp(transform.change(tilt, steps) - steps * start[:, None])
    waves = np.exp(-steps[:, None, :] * offsets[:, :, None])
    density = np.einsum("cxu,cu->cx", waves, terms).real
    tail = np.einsum("cxu,cu->cx", waves, terms / (c[:, None] + steps)).real
    level = (transform.value(tilt) - c * start)[:, None] - c[:, None] * offsets

    # Near the centre the pole at t = 0 lies inside the strip. Its effect on the rule is known exactly.
    sign = np.where(upper, 1.0, -1.0)[:, None]
    tail *= sign
    sine = np.sin(_ANGLE) - c / b
    inside = (sine > 0) & (sine < np.sin(2 * _ANGLE))
    depth = _ANGLE - np.arcsin(sine[inside, None])
    tail[inside] += expit(-2 * np.pi / _STEP * sign[inside] * depth) * np.exp(-level[inside])
    return level + np.log([tail, density])


def _semi_axis(shape: Array) -> Array:
    """b in units of the gap. The strip must clear the first pole, and hold only a few widths of the peak."""
    return np.minimum(2.5, 4 / np.sqrt(shape))


def _nodes_needed(shape: Array) -> int:
    """For a given variance the integrand is slowest to fall when every pole is at the first: a gamma law."""
    shape = np.minimum(shape, 1e6)  # as good as normal, and safe from rounding
    w = _semi_axis(shape) * _PATH
    return int(np.count_nonzero(shape * (np.log(np.abs(1 - w)) + w.real) < 38))


def _saddle(transform: Transform, x: Array, tilt: Array) -> tuple[Array, Array]:
    """The tilts at which K' is within a twentieth of a standard deviation of x, and K'' there."""
    for _ in range(_MOST_NEWTON_STEPS):
        slope, curvature = transform.derivatives(tilt)
        far = (slope - x) ** 2 > curvature / 400
        if not far.any():
            return tilt, curvature
        tilt = tilt + far * (slope - x) / (curvature * transform.point(tilt)[1])
    raise ArithmeticError(f"no saddle point was found for x = {x}")
