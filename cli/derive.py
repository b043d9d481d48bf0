"""``entroseries list`` and ``entroseries derive``."""

from __future__ import annotations

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from . import exact
from .progress import progress
from .settings import CONTEXT, MAX_ORDER, SETTINGS, VARIABLE, read_settings

if TYPE_CHECKING:
    from ..derive import Series


_FORMATS = ("text", "latex", "json", "python", "numba", "jax", "c")


@click.command("list")
def list_quantities() -> None:
    """List the quantities that can be derived by name."""
    from rich.console import Console
    from rich.table import Table

    from ..derive import QUANTITIES

    table = Table("quantity", "what it is", "parameters", box=None, pad_edge=False)
    table.columns[0].no_wrap = True
    for name, quantity in QUANTITIES.items():
        table.add_row(name, quantity.summary, ", ".join(quantity.parameters))
    Console(markup=False, highlight=False).print(table)


def _order(text: str | Fraction) -> Fraction:
    if not re.fullmatch(r"-?\d{1,9}(\.\d{1,9}|/[1-9]\d?)?", str(text).strip()):
        raise click.BadParameter(f"{text!r} is not a number such as 3 or 3/2")
    return Fraction(text)


@click.command(context_settings=CONTEXT)
@click.argument("what", metavar="NAME_OR_EXPRESSION")
@click.option(
    "--order",
    type=_order,
    default="2",
    metavar="NUMBER",
    help="Keep every term through variable^-ORDER, such as 3 or 3/2.",
)
@SETTINGS
@VARIABLE
@click.option("--domain", help="What is known of the symbols, such as '0 < p < 1'.")
@click.option("--at", metavar="POINT", help="Expand about this: from above, unless the domain is below it.")
@click.option("--format", type=click.Choice(_FORMATS), default="text", help="How to print the series.")
@click.option("--tensor", is_flag=True, help="Give negentropy or kl in any dimension.")
@MAX_ORDER
def derive(
    what: str, order: Fraction, settings: Sequence[str], format: str, tensor: bool, **options: Any
) -> None:
    """Derive the series of a quantity, or of an expression of your own."""
    count: Any = int(order) if order.denominator == 1 else float(order)
    values = read_settings(settings, what)
    if tensor:
        from .tensors import show

        return show(what, count, format, values, options["max_order"])
    if not options["variable"] and "variable" in values:
        options["variable"] = str(values.pop("variable"))
    with progress(f"Deriving to order {order}"):
        text = _derived(_Request(what, count, values, **options), format)
    click.echo(text)


class _Request(NamedTuple):
    what: str
    order: Any
    values: dict[str, Any]
    variable: str | None
    domain: str | None
    at: str | None
    max_order: int | None


def _derived(request: _Request, format: str) -> str:
    """What the command prints."""
    from ..derive import QUANTITIES

    what, values = request.what, request.values
    # A bare word can only be meant as a name: as an expression it would be its own series.
    named = what in QUANTITIES or re.fullmatch(r"[A-Za-z]{3}[\w-]*", what)
    if named and request.at is not None:
        raise ValueError(f"--at is for an expression; the series of {what} is at infinity")
    series, expression = (_of_quantity(request), None) if named else _of_expression(request)
    if (point := values.get(series.variable.name)) is None:
        exports = {"latex": series.to_latex, "json": series.to_json, "python": series.to_python}
        exports |= {name: partial(series.source, name) for name in ("numba", "jax", "c")}
        return exports.get(format, series.__repr__)().rstrip()
    if format != "text":
        raise ValueError(
            f"--set {series.variable} gives a value, which has no {format} form; drop one of them"
        )
    lines = [repr(series), f"at {series.variable} = {point}: {series.at(point).evalf(17)}"]
    value = (
        exact.of_quantity(series, point, what, values) if named else exact.of_expression(expression, values)
    )
    return "\n".join([*lines, *[f"exact value: {value}"] * (value is not None)])


def _of_quantity(request: _Request) -> Series:
    """The series. Settings that are not parameters replace symbols."""
    from ..derive import quantity, series
    from ..notation import Domain

    name, order, values, variable, domain, _, max_order = request
    takes = quantity(name).parameters
    variable = variable or ("N" if "N" in values and "variable" in takes else None)
    chosen = values | ({"variable": variable} if variable else {})
    parameters = {key: value for key, value in chosen.items() if key in takes or key == "variable"}
    derived = series(name, order, max_order=max_order, **parameters)
    derived = derived.on(Domain.read(domain).without(derived.variable.name)) if domain else derived
    symbols = {key: value for key, value in values.items() if key not in (*takes, derived.variable.name)}
    return derived.subs(**symbols) if symbols else derived


def _of_expression(request: _Request) -> tuple[Series, Any]:
    """The series, and the expression."""
    from sympy import S, Symbol

    from ..derive import expand
    from ..derive.substitution import Substitution
    from ..notation import Domain, Reader, canonical
    from ..notation.guards import is_large
    from ..notation.operators import with_laws

    text, order, values, variable, domain, at, max_order = request
    known = Domain.read(domain or "")
    declared = [*known.names, *map(str, known.laws), *values, *([canonical(variable)] if variable else [])]
    size = Symbol(canonical(variable or "N"))
    names = sorted(map(str, with_laws(Reader(declared=declared).read(text), known.laws, size).free_symbols))
    for name in values.keys() - names:
        raise ValueError(f"cannot set {name} to {values[name]}; the symbols are {', '.join(names) or 'none'}")
    free = [name for name in names if name not in values] or names
    sizes = {str(symbol) for law in known.laws for size in law.sizes for symbol in size.free_symbols}
    free = [name for name in free if (name in sizes if known.laws else name not in known.names)] or free
    candidates = [canonical(variable)] if variable else [n for n in ("nu", "N") if n in names][:1] or free
    if len(candidates) != 1 or candidates[0] not in names:
        raise ValueError(
            f"name the large variable with --variable; the symbols are {', '.join(names) or 'none'}"
        )
    constants = {name: S(value) for name, value in values.items() if name != candidates[0]}

    def expanded(before: dict[str, Any]) -> tuple[Series, Any]:
        """With these constants set before expanding, and the rest after."""
        reader = Reader(values=before, declared=declared)
        laws = Domain.read(domain or "", Reader(values=before)).laws
        expression = with_laws(reader.read(text), laws, Symbol(candidates[0]))
        left, point = Substitution(before, ()).remaining(known, "the domain says"), reader.read(at or "oo")
        series = expand(expression, candidates[0], order, at=point, domain=left, max_order=max_order)
        after = {str(s): constants[str(s)] for s in series.symbols if str(s) in constants}
        return series.subs(**after) if after else series, expression

    try:
        return expanded(constants)
    except ValueError:
        small = {name: value for name, value in constants.items() if not is_large(value)}
        if small == constants:
            raise
        Substitution(constants, ()).remaining(known, "the domain says")
        return expanded(small)
