"""What ``entroseries emit FORMULA`` does."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from ..derive.kernels import targets
from ..derive.kernels.targets import numpy
from . import files, plot
from .check import Measurement
from .function import Compiled
from .problem import Problem
from .referee import relative_error


class Request(NamedTuple):
    """The formula or quantity, and the options that shape its code."""

    expression: str
    name: str
    target: str
    arguments: str | None
    domain: str | None
    values: Mapping[str, Any]


def emit(request: Request, out: Path | None, picture: Path | None) -> tuple[str, str]:
    """Write the function to `out`, and its errors to `picture`. Returns the source and a report."""
    for path in filter(None, (out, picture)):
        files.check_free(path)
    if picture:
        plot.check_format(picture.suffix)
        if out and picture.resolve() == out.resolve():
            raise ValueError(f"--plot and --out both name {out}")
    compiled = _compiled(request)
    source = compiled.source(request.target)
    _, measured = compiled.checked(targets.named(request.target))
    referee, points = compiled.builder.referee, measured.points
    errors = [
        relative_error(referee.in_doubles(p), true) for p, true in zip(points, measured.truths, strict=True)
    ]
    plain = Measurement(points, errors, measured.truths)
    written = {out: source.encode()} if out else {}
    if picture:
        written[picture] = plot.picture(
            list(map(str, compiled.problem.arguments)), measured, plain, picture.suffix
        )
    files.write(written)
    finite = max((error for error in errors if error < 1e308), default=0)
    lost = sum(error >= 1e308 for error in errors)
    signature = f"{request.name}({', '.join(map(str, compiled.problem.arguments))})"
    return source, (
        f"{signature}, for {compiled.problem.domain}\n"
        f"relative error: {measured}\n"
        f"plain formula:  {finite:.1e} at worst" + f", and no number at {lost:,} of them" * bool(lost)
    )


def staleness(request: Request, out: Path) -> str | None:
    """What is wrong with the file, if `emit` would not leave it as it is."""
    source = _compiled(request).source(request.target)
    if not out.is_file():
        return "missing"
    return None if out.read_text(encoding="utf-8", errors="replace") == source else "stale or edited"


def _compiled(request: Request) -> Compiled:
    target = targets.named(request.target)
    problem = Problem.read(request.arguments, request.expression, request.domain, request.values)
    if len(problem.arguments) > 1 and target is not numpy:
        raise ValueError(f"the target {request.target} takes one argument; set the others with --set")
    return Compiled(problem, request.name)
