"""Give rounded or constant coordinates a density, so that every entropy is finite."""

import numpy as np

from .dictionaries import Array

# In units of the signals' spread, and well above the rounding errors of the transforms.
_FINEST_STEP = 1e-11


def grid_step(x: Array) -> float:
    """The step of the grid on which the samples along the last axis lie, or 0 if there is none."""
    gaps = np.diff(np.sort(x))
    gaps = gaps[gaps > _FINEST_STEP]
    steps = gaps / gaps.min()
    return float(gaps.min()) if np.abs(steps - steps.round()).max() < 0.05 else 0.0


def dithered(x: Array, step: float) -> Array:
    """Spread each value evenly over the cell that it was rounded to, alike on every call."""
    return x + max(step, _FINEST_STEP) * (np.random.default_rng(0).random(x.shape) - 0.5)
