"""Timing and reporting that the benchmarks share."""

import subprocess
import sys
import timeit
from collections.abc import Callable


def seconds(job: Callable[[], object], repeat: int = 5) -> float:
    """The best time of one call, over `repeat` rounds of at least 0.2 s each."""
    timer = timeit.Timer(job)
    calls, first = timer.autorange()
    return min([first, *timer.repeat(repeat - 1, calls)]) / calls


def duration(time: float) -> str:
    """A time in the unit that suits it."""
    scale, unit = (1, "s") if time >= 1 else (1e3, "ms") if time >= 1e-3 else (1e6, "us")
    return f"{time * scale:.3g} {unit}"


def ratio(case: str, ours: float, peer: str, theirs: float, target: float | None = None) -> None:
    """Print how many times faster than `peer` we are."""
    line = f"{case:<52} {duration(ours):>9}   {peer} {duration(theirs)}   {theirs / ours:,.1f}x"
    print(line if target is None else f"{line}   {_verdict(theirs / ours >= target)} {target:g}x")


def budget(case: str, value: float, unit: str, limit: float | None = None) -> None:
    """Print a measurement beside the limit that it must stay under."""
    line = f"{case:<52} {f'{value:.3g} {unit}':>9}"
    print(line if limit is None else f"{line}   {_verdict(value < limit)} {limit:g} {unit}")


def _verdict(met: bool) -> str:
    return "meets" if met else "MISSES"


_COLD = """
import resource, time
{setup}
start = time.perf_counter()
{job}
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)
"""


def cold(job: str, setup: str = "from entroseries import derive", repeat: int = 3) -> tuple[float, float]:
    """The best time of a statement that runs once in a new process, and that process's peak in MB."""
    runs = (output([sys.executable, "-c", _COLD.format(setup=setup, job=job)]) for _ in range(repeat))
    return min((float(time), float(peak)) for time, peak in map(str.split, runs))


def output(command: list[str], text: str | None = None) -> str:
    """What a program prints, given `text` on its standard input."""
    return subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout
