"""``entroseries emit``."""

import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from .progress import progress
from .settings import CONTEXT, MAX_ORDER, SETTINGS, read_settings


@click.command(context_settings=CONTEXT)
@click.argument("expression", required=False, metavar="[NAME_OR_EXPRESSION]")
@click.option("--name", help="The name of the function: the quantity's, or f.")
@click.option(
    "--out", type=Path, metavar="PATH", help="The file of the function, or the folder of the package."
)
@click.option("--domain", help="Such as 'x real'. By default symbols are positive.")
@SETTINGS
@click.option("--arguments", help="Their order, such as n,k; else alphabetical.")
@click.option("--target", help="numpy, numba, jax or c; else by the suffix.")
@click.option("--plot", type=Path, metavar="FILE", help="Draw the errors: .png, .svg or .pdf.")
@click.option("--check", is_flag=True, help="Write nothing; fail if the files differ.")
@click.option("--order", type=int, help="Order of the package's series in 1/nu: 12, or with --check its own.")
@MAX_ORDER
def emit(
    expression: str | None,
    name: str | None,
    out: Path | None,
    domain: str | None,
    settings: Sequence[str],
    arguments: str | None,
    target: str | None,
    plot: Path | None,
    check: bool,
    order: int | None,
    max_order: int | None,
) -> None:
    """Write a formula as a function that is right to the last digits, or the catalogue as a package.

    Give a formula or a quantity; or neither, for the package.
    """
    if expression is None:
        options = {
            "name": name,
            "domain": domain,
            "set": settings,
            "arguments": arguments,
            "target": target,
            "plot": plot,
        }
        for option in (option for option, value in options.items() if value):
            raise ValueError(
                f"--{option} needs a formula or a quantity: entroseries emit FORMULA --{option} ..."
            )
        return _package(order, out, check, max_order)
    if order is not None or max_order is not None:
        raise ValueError("a function has no order; for a truncated series use `entroseries derive --format`")
    from ..compiler import command
    from ..derive import QUANTITIES

    name = (expression if expression in QUANTITIES else "f") if name is None else name
    target = target or ("c" if out and out.suffix in (".c", ".h") else "numpy")
    values = read_settings(settings, expression)
    request = command.Request(expression, name, target, arguments, domain, values)
    if check:
        if out is None:
            raise ValueError("--check needs the file: add --out FILE")
        with progress("Comparing"):
            fault = command.staleness(request, out)
        click.echo(f"{out} is {f'{fault}; run the same command without --check' if fault else 'up to date'}")
        sys.exit(1 if fault else 0)
    with progress("Building and checking"):
        source, report = command.emit(request, out, plot)
    click.echo(f"wrote {out}: {report}\n" if out else source, nl=False)
    if not out:
        click.echo(report, err=True)


def _package(order: int | None, out: Path | None, check: bool, max_order: int | None) -> None:
    from ..derive.emit import DEFAULT_ORDER, SHIPPED, differences, recorded_order, write

    directory = out or SHIPPED
    if check:
        with progress("Comparing"):
            found = differences(directory, order, max_order)
        for name, fault in found.items():
            click.echo(f"{directory / name}: {fault}")
        order = recorded_order(directory) if order is None else order
        remedy = shlex.join(
            ["entroseries", "emit", "--order", str(order), *(["--out", str(out)] if out else [])]
        )
        click.echo(f"{directory} is {f'out of date; run `{remedy}`' if found else 'up to date'}")
        sys.exit(1 if found else 0)
    if directory.resolve() == SHIPPED and not (SHIPPED.parent / "pyproject.toml").is_file():
        raise ValueError("an installed copy does not write into itself; name a folder with --out DIR")
    order = DEFAULT_ORDER if order is None else order
    with progress(f"Deriving to order {order}"):
        written = write(directory, order, max_order)
    click.echo(f"wrote {len(written)} modules at order {order} to {directory}")
