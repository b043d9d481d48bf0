"""Measuring how fast an error falls."""

from collections.abc import Callable
from math import inf
from typing import Any

from .precision import context


def observed_order(error: Callable[[Any], Any], at: Any, ratio: int = 2) -> float:
    """The p for which error(x) falls as x^-p, from its values at `at` and at ``ratio * at``."""
    ctx = context(30)
    near, far = (abs(ctx.convert(error(x))) for x in (at, ratio * at))
    return float(ctx.log(near / far, ratio)) if far else inf
