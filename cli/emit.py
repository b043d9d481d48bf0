"""``entroseries emit``."""

import shlex
from pathlib import Path
from typing import Annotated

import typer


def emit(
    order: Annotated[
        int | None,
        typer.Option(help="Order of the series in 1/nu: 12, or with --check the package's own."),
    ] = None,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Write a standalone package here.")] = None,
    check: Annotated[bool, typer.Option("--check", help="Write nothing; fail if the files differ.")] = False,
    max_order: Annotated[int | None, typer.Option(help="Lift the limit on the order.")] = None,
) -> None:
    """Write the series and the true values as modules that need only NumPy."""
    from ..derive.emit import DEFAULT_ORDER, SHIPPED, differences, recorded_order, write

    directory = out or SHIPPED
    if check:
        found = differences(directory, order, max_order)
        for name, fault in found.items():
            typer.echo(f"{directory / name}: {fault}")
        order = recorded_order(directory) if order is None else order
        remedy = shlex.join(
            ["entroseries", "emit", "--order", str(order), *(["--out", str(out)] if out else [])]
        )
        typer.echo(f"{directory} is {f'out of date; run `{remedy}`' if found else 'up to date'}")
        raise typer.Exit(1 if found else 0)
    if directory.resolve() == SHIPPED and not (SHIPPED.parent / "pyproject.toml").is_file():
        raise ValueError("an installed copy does not write into itself; name a folder with --out DIR")
    order = DEFAULT_ORDER if order is None else order
    typer.echo(f"wrote {len(write(directory, order, max_order))} modules at order {order} to {directory}")
