"""Threads for tiles, taken from BLAS so that the two never compete for the same cores."""

import contextlib
import functools
import os
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from threadpoolctl import ThreadpoolController

_MOST_THREADS = 8  # memory bandwidth gives out before more would help
_LOAN = threading.Lock()


@contextlib.contextmanager
def borrowed_threads() -> Iterator[Callable[..., Iterator[Any]]]:
    """A `map` on as many threads as BLAS may use, while BLAS is held to one.

    So OMP_NUM_THREADS and its kin limit these threads too. If they are already lent out, it is a plain `map`.
    """
    if not _LOAN.acquire(blocking=False):
        yield map
        return
    try:
        allowed = min((library["num_threads"] for library in _blas().info()), default=os.cpu_count() or 1)
        with _blas().limit(limits=1), ThreadPoolExecutor(min(allowed, _MOST_THREADS)) as pool:
            yield pool.map if allowed > 1 else map
    finally:
        _LOAN.release()


@functools.cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")
