"""Give rounded or constant coordinates a density, so that every entropy is finite."""

from numbers import Real

import numpy as np

from .dictionaries import Array

# In units of the signals' spread, and well above the rounding errors of the transforms.
_FINEST_STEP = 1e-11
_OFF_GRID = 0.05  # in steps: room for the errors of single precision
_LARGEST = 1e300  # beyond it, sums of values overflow


def dequantized(x: Array, resolution: float | None) -> tuple[Array, float]:
    """The signals, free of their offsets and in units of their spread; and that unit.

    Each value is spread evenly over the cell that it was rounded to, alike on every call.
    """
    if (largest := np.abs(x).max()) > _LARGEST:
        raise ValueError(f"signals reach {largest:g}; rescale them to stay below {_LARGEST:g}")
    z = np.subtract(x, x[..., :1], order="C")
    spread = float(np.abs(z).max())
    if spread == 0:
        raise ValueError("signals are all alike, so no basis is better than another; pass signals that vary")
    if resolution is not None and not (isinstance(resolution, Real) and 0 <= resolution <= 2 * spread):
        raise ValueError(
            f"resolution={resolution!r} is no step of these signals; pass a number from 0 to {spread:g}"
        )
    z /= spread
    step = _grid_step(z) if resolution is None else resolution / spread
    z += max(step, _FINEST_STEP) * (np.random.default_rng(0).random(z.shape) - 0.5)
    return z, spread


def _grid_step(z: Array) -> float:
    """The step of the grid on which the samples along the last axis lie, or 0 if there is none."""
    gaps = np.diff(np.sort(z))
    gaps = gaps[gaps > _FINEST_STEP]
    steps = gaps / gaps.min()
    return float(gaps.min()) if np.abs(steps - steps.round()).max() < _OFF_GRID else 0.0
