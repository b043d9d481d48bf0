"""``entroseries check``."""

import sys
from pathlib import Path

import click

from .progress import progress


@click.command()
@click.option("--out", type=Path, metavar="DIR", help="Check the package that `emit --out DIR` wrote.")
def check(out: Path | None) -> None:
    """Check every series and generated function against mpmath."""
    from rich.console import Console
    from rich.progress import track
    from rich.table import Table
    from rich.text import Text

    from ..verify.checks import all_checks

    with progress("Loading"):
        checks = all_checks(out)
    bar = Console(stderr=True)
    outcomes = [
        run() for run in track(checks, "Checking", console=bar, transient=True, disable=not bar.is_terminal)
    ]
    table = Table("quantity", "form", "expected", "observed", "", box=None, pad_edge=False)
    for row in outcomes:
        verdict = Text("ok", "green") if row.passed else Text("FAILED", "bold red")
        table.add_row(row.quantity, row.subject, row.expected, row.observed, verdict)
    failed = sum(not row.passed for row in outcomes)
    console = Console(markup=False, highlight=False, width=120)  # one row to a line, uncut
    console.print(table)
    console.print(f"{len(outcomes) - failed} passed, {failed} failed")
    sys.exit(1 if failed else 0)
