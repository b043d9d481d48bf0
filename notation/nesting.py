"""A higher recursion limit for deeply nested formulas."""

import sys
from collections.abc import Callable
from functools import wraps
from threading import RLock
from typing import ParamSpec, TypeVar

MOST_LEVELS = 100
TOO_DEEP = f"the formula is nested past the limit of {MOST_LEVELS} levels"

_FRAMES_PER_LEVEL = 80
_raised = RLock()

P = ParamSpec("P")
T = TypeVar("T")


def allows_nesting(function: Callable[P, T]) -> Callable[P, T]:
    """`function`, tried once more with a recursion limit for `MOST_LEVELS` if it overflows the stack.

    SymPy recurses through dozens of frames for each level. Ordinary formulas never touch the
    recursion limit, and the lock makes sure that it is put back whatever other threads do.
    """

    @wraps(function)
    def call(*arguments: P.args, **keywords: P.kwargs) -> T:
        try:
            return function(*arguments, **keywords)
        except RecursionError:
            if sys.getrecursionlimit() >= _FRAMES_PER_LEVEL * MOST_LEVELS:
                raise
        with _raised:
            limit = sys.getrecursionlimit()
            sys.setrecursionlimit(_FRAMES_PER_LEVEL * MOST_LEVELS)
            try:
                return function(*arguments, **keywords)
            except RecursionError:
                raise ValueError(TOO_DEEP) from None
            finally:
                sys.setrecursionlimit(limit)

    return call
