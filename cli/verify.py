"""``entroseries verify``."""

from __future__ import annotations

import gc
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from .settings import CONTEXT, MAX_ORDER, SETTINGS, VARIABLE, read_settings

if TYPE_CHECKING:
    from ..verify.files.claims import FileReport


@click.command(context_settings=CONTEXT)
@click.argument("words", nargs=-1, metavar="[NAME_OR_EXPRESSION FORMULA | RELATION | FILE.toml...]")
@click.option("--order", type=float, help="Claim every term through variable^-ORDER.")
@SETTINGS
@VARIABLE
@click.option("--at", help="The point that the variable tends to.")
@click.option("--domain", help="Conditions, such as 'D integer, 1 <= D <= nu'.")
@click.option("--define", multiple=True, metavar="NAME=TEXT", help="Define a name or a function. Repeatable.")
@click.option(
    "--format", type=click.Choice(["text", "json", "markdown"]), default="text", help="How to report."
)
@MAX_ORDER
@click.option("--timeout", type=float, default=10, help="Seconds after which a claim is undecided.")
def verify(
    words: Sequence[str],
    settings: Sequence[str],
    define: Sequence[str],
    format: str,
    timeout: float,
    **options: Any,
) -> None:
    """Decide whether a formula is right, where it first fails, and what it should be.

    Give an exact side and a formula for it; an identity or inequality; or claims files. With none of these,
    both papers; with the word literature, formulas from other sources.
    """
    from ..verify.budget import checked_timeout
    from ..verify.files import reports
    from ..verify.files.claims import LITERATURE, FileReport, exit_status
    from ..verify.one_claim import formula

    what, timeout = list(words), checked_timeout(timeout)
    for word in (word for word in what if re.match(r"--[a-z]{2}", word)):
        raise ValueError(f"there is no option {word}; see entroseries verify --help")
    options = {name: value for name, value in options.items() if value is not None}
    if define:
        options["define"] = dict(map(_definition, define))
    options |= read_settings(settings, what[0].strip() if what else "")

    if what == ["literature"]:
        what = [str(LITERATURE)]
    if all(word.lower().endswith(".toml") for word in what) or (len(what) == 1 and _is_file(what[0])):
        if options:
            raise ValueError(
                f"{next(iter(options))} applies to one formula; in a claims file, each claim sets its own"
            )
        results = _judge_files([Path(word) for word in what], timeout)
    elif len(what) > 2 or {"formula", "exact", "timeout"} & options.keys():
        raise ValueError("pass an exact side and one formula, each in quotes, and --set only their symbols")
    else:
        verdict = formula(what[-1], what[0] if len(what) == 2 else None, timeout=timeout, **options)
        results = [FileReport("One formula", [verdict])]

    verdicts = [verdict for result in results for verdict in result.verdicts]
    if format == "json":
        click.echo(reports.as_json(results))
    elif format == "markdown":
        page = () if what else ("Errata", reports.ERRATA_PREFACE)
        click.echo(reports.as_markdown(results, *page), nl=False)
    elif verdicts[0].claim is None:
        click.echo(reports.printable(repr(verdicts[0])))
    else:
        _show(results)
    sys.exit(exit_status(verdicts))


def _is_file(word: str) -> bool:
    return len(word) < 255 and Path(word).is_file()


def _definition(text: str) -> tuple[str, str]:
    name, _, body = text.partition("=")
    if not body.strip():
        raise ValueError(f"--define takes NAME=TEXT, such as 'b=sqrt(2D)' or 'f(x)=x^2'; got {text!r}")
    return name.strip(), body


def _judge_files(paths: list[Any], timeout: float) -> list[FileReport]:
    from rich.console import Console
    from rich.progress import track

    from ..verify.files.claims import judge_file, lost_verdict, paper_files, seconds_for
    from .workers import in_workers

    console = Console(stderr=True)
    gc.freeze()  # SymPy's own objects need no collecting, here or in the workers

    def time_limit(claim: Any) -> float:
        """Wall time for a claim that is stuck in compiled code, with room for a busy machine."""
        return 6 * seconds_for(claim, timeout) + 5

    def run(judge: Any, claims: list[Any]) -> Iterator[Any]:
        with closing(
            in_workers(judge, claims, time_limit, partial(lost_verdict, timeout=timeout))
        ) as verdicts:
            yield from track(
                verdicts,
                "Verifying",
                len(claims),
                console=console,
                transient=True,
                disable=not console.is_terminal,
            )

    return [judge_file(path, run, timeout) for path in paths or paper_files()]


def _show(results: list[FileReport]) -> None:
    """A table for each file, then in full each verdict that its file did not expect."""
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    from ..verify.files.reports import one_line, printable, summary

    console = Console(markup=False, highlight=False, emoji=False)
    for result in results:
        table = Table(
            Column("claim", overflow="fold"), Column("status", no_wrap=True), box=None, pad_edge=False
        )
        table.add_column("finding", overflow="fold")
        unexpected = []
        for verdict in result.verdicts:
            expected = verdict.claim is not None and verdict.status == verdict.claim.expect
            unexpected += [] if expected else [verdict]
            remark = "" if verdict.holds == expected else " (expected)" if expected else " (unexpected)"
            style = "red" if not expected else "green" if verdict.holds else "yellow"
            finding = verdict.reason.partition("\n")[0]
            table.add_row(one_line(str(verdict.id)), Text(verdict.status + remark, style), one_line(finding))
        console.print(Text(printable(result.title), "bold"), table, sep="")
        for verdict in unexpected:
            click.echo("\n" + printable(repr(verdict)))
        click.echo(f"\n{summary(result.verdicts)}" + "\n" * (result is not results[-1]))
