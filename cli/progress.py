"""A spinner for long work."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

_QUIET_SECONDS = 1.5


@contextmanager
def progress(doing: str) -> Iterator[None]:
    """Once the work has run a while, show a spinner and its time on standard error, if that is a terminal."""
    done = Event()
    watcher = Thread(target=_show, args=(doing, done), daemon=True)
    watcher.start()
    try:
        yield
    finally:
        done.set()
        watcher.join()


def _show(doing: str, done: Event) -> None:
    if not sys.stderr.isatty() or done.wait(_QUIET_SECONDS):
        return
    from rich.console import Console
    from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

    columns = SpinnerColumn("line"), TextColumn("{task.description}", markup=False), TimeElapsedColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as display:
        display.add_task(doing, total=None)
        [task] = display.tasks
        task.start_time = display.get_time() - _QUIET_SECONDS
        done.wait()
