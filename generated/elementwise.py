# Written by `entroseries emit`. Do not edit: the next run replaces this file.
"""Steps that take floats or 1-D arrays alike, so that each formula is written once for both."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

Values = Any
"""A float, or an array of floats."""

# A formula's temporaries stay in the processor's cache at this many points.
_BLOCK = 8192


def piecewise(
    condition: Any, where: Callable[..., Values], elsewhere: Callable[..., Values], *arguments: Values
) -> Values:
    """where(*arguments) at the points that meet `condition`, and elsewhere(*arguments) at the rest."""
    if condition.__class__ is bool:
        return where(*arguments) if condition else elsewhere(*arguments)
    met, size = np.count_nonzero(condition), len(condition)
    if met in (0, size):
        formula, blocks = where if met else elsewhere, range(0, size, _BLOCK)
        parts = [(formula, slice(start, start + _BLOCK)) for start in blocks]
    else:
        groups = ((where, np.flatnonzero(condition)), (elsewhere, np.flatnonzero(~condition)))
        parts = [(f, at[start : start + _BLOCK]) for f, at in groups for start in range(0, len(at), _BLOCK)]
    values = np.empty(size)
    for formula, at in parts:
        values[at] = formula(*(a[at] if isinstance(a, np.ndarray) else a for a in arguments))
    return values


def horner(coefficients: Sequence[Values], x: Values) -> Values:
    """The polynomial with these coefficients, the constant first."""
    total = 1.0 * coefficients[-1]
    for c in coefficients[-2::-1]:
        total *= x
        total += c
    return total


def power(x: Values, n: int) -> Values:
    """x^n for n >= 1, by squaring: faster than pow, and a float overflows to inf as an array does."""
    if n == 1:
        return x
    square = power(x * x, n // 2)
    return square * x if n % 2 else square


def log1p(x: Values) -> Values:
    return math.log1p(x) if x.__class__ is float else np.log1p(x)


def minimum(x: Values, bound: float) -> Values:
    return min(x, bound) if x.__class__ is float else np.minimum(x, bound)


def smallest(x: Values) -> float:
    """The least value that is not NaN."""
    return x if x.__class__ is float else float(np.fmin.reduce(x, initial=np.inf))


def largest(x: Values) -> float:
    """The greatest value that is not NaN."""
    return x if x.__class__ is float else float(np.fmax.reduce(x, initial=-np.inf))
