"""A limit on the processor time of work that cannot be asked to stop."""

import ctypes
import time
from collections.abc import Callable
from functools import lru_cache, partial
from threading import Event, Lock, Thread, get_ident
from typing import Any

_ATTEMPT_SECONDS = 2
_AGAIN = 0.05  # in case a library swallows the exception


def result_within(seconds: float, work: Callable[[], Any]) -> Any:
    """The result of `work`, or None once this thread has used that much processor time.

    A second thread raises an exception in this one. Unlike a signal, that works in any thread and leaves the
    caller's handlers alone.
    """

    class OutOfTime(BaseException):
        """No `Exception`, so that SymPy's handlers let it pass; and this call's own, since limits nest."""

    clock = _clock_of_this_thread()
    thread, end, done, raising = ctypes.c_ulong(get_ident()), clock() + seconds, Event(), Lock()

    is_late = Event()

    def watch() -> None:
        while not done.wait(min(max(end - clock(), _AGAIN), 3600)):
            with raising:
                if clock() >= end and not done.is_set():
                    is_late.set()
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(OutOfTime))

    watcher = Thread(target=watch, daemon=True)
    try:
        try:
            watcher.start()
            result = work()
        finally:
            with raising:
                done.set()
            watcher.join()
    except (OutOfTime, Exception):
        if is_late.is_set():  # compiled code may have turned it into another exception
            return None
        raise
    finally:
        done.set()
    return None if is_late.is_set() else result  # work that swallowed it may have gone astray


def _clock_of_this_thread() -> Callable[[], float]:
    """A clock that the watcher can read. On macOS and Windows only that of the whole process can be."""
    if not hasattr(time, "pthread_getcpuclockid"):
        return time.process_time
    return partial(time.clock_gettime, time.pthread_getcpuclockid(get_ident()))


@lru_cache(maxsize=64)
def attempt(function: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
    """One of SymPy's searches for a closed form, or None if it runs on. A deeper walk does not wait again."""
    return result_within(_ATTEMPT_SECONDS, lambda: function(*arguments, **options))
