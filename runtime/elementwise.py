"""Steps that take floats or 1-D arrays alike, so that each formula is written once for both."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

Values = Any
"""A float, or an array of floats."""

Formula = Callable[[Any, Values, Values], Values]

# A formula's temporaries stay in the processor's cache at this many points.
_BLOCK = 8192


def piecewise(below: Formula, threshold: float, above: Formula, first: Any, D: Values, x: Values) -> Values:
    """below(first, D, x) where x < threshold, and above(first, D, x) elsewhere."""
    if x.__class__ is float:
        return below(first, D, x) if x < threshold else above(first, D, x)
    is_low = x < threshold
    low = np.flatnonzero(is_low)
    if len(low) in (0, len(x)):
        return below(first, D, x) if len(low) else above(first, D, x)
    if len(low) < len(x) // 4:
        values = above(first, D, np.maximum(x, threshold))  # cheaper than gathering so many points
    else:
        values, high = np.empty(len(x)), np.flatnonzero(~is_low)
        values[high] = above(first, _at(D, high), x[high])
    values[low] = below(first, _at(D, low), x[low])
    return values


def in_blocks(formula: Formula) -> Formula:
    """The formula, applied to a long array one block at a time."""

    def blocked(first: Any, D: Values, x: Values) -> Values:
        if x.__class__ is float or len(x) <= _BLOCK:
            return formula(first, D, x)
        values = np.empty(len(x))
        for start in range(0, len(x), _BLOCK):
            block = slice(start, start + _BLOCK)
            values[block] = formula(first, _at(D, block), x[block])
        return values

    return blocked


def horner(coefficients: Sequence[Values], x: Values) -> Values:
    """The polynomial with these coefficients, the constant first."""
    total = 1.0 * coefficients[-1]
    for c in coefficients[-2::-1]:
        total *= x
        total += c
    return total


def exact_horner(coefficients: Sequence[int], x: int) -> int:
    """As `horner`, in whole numbers."""
    total = 0
    for c in reversed(coefficients):
        total = total * x + c
    return total


def power(x: Values, n: int) -> Values:
    """x^n for n >= 1, by squaring: faster than pow, and a float overflows to inf as an array does."""
    if n == 1:
        return x
    square = power(x * x, n // 2)
    return square * x if n % 2 else square


def log1p(x: Values) -> Values:
    """For a finite x. NumPy's log, with the rounding of 1 + x put back, takes half the time of its log1p."""
    if x.__class__ is float:
        return math.log1p(x)
    rounded = 1 + x
    return np.log(rounded) + (x - (rounded - 1)) / rounded


def nans(D: Values, nu: Values, *parameters: Values) -> Values:
    """NaN where an argument is NaN, and 0 elsewhere: for a result that need not depend on them all."""
    return sum((0 * abs(value) for value in parameters), 0 / (D + nu))


def smallest(x: Values) -> float:
    """The least value that is not NaN."""
    return x if x.__class__ is float else float(np.fmin.reduce(x, initial=np.inf))


def largest(x: Values) -> float:
    """The greatest value that is not NaN."""
    return x if x.__class__ is float else float(np.fmax.reduce(x, initial=-np.inf))


def _at(values: Values, where: Any) -> Values:
    return values[where] if isinstance(values, np.ndarray) else values
