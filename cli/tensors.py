"""``entroseries derive --tensor``: a series in any dimension."""

import json
from collections.abc import Iterator
from typing import Any

import click
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn
from sympy import Integer, Rational, Symbol, latex

from ..derive import Series
from ..derive.edgeworth.components import check_dimension
from ..derive.edgeworth.tensors import TensorTerms, check_request, tensor_terms
from ..derive.kernels.targets import numpy
from ..derive.kernels.tensors import tensor_kernel
from .progress import progress

FORMAT, VERSION = "entroseries-tensor-terms", 1

_FIRST_SLOW_ORDER = 4


def show(name: str, order: int, format: str, parameters: dict[str, Any], max_order: int | None) -> None:
    """Print the tensor terms through `order`, or with the parameter ``m`` their components."""
    for keyword in sorted(parameters.keys() - {"m", "matched"}):
        raise ValueError(f"tensor terms have no parameter {keyword!r}; they take m and matched")
    if format not in _WRITERS:
        raise ValueError(f"tensor terms have no {format} form; choose from {', '.join(_WRITERS)}")
    matched, m = parameters.get("matched", False), parameters.get("m")
    order = check_request(name, order, matched, max_order)
    if m is not None:
        m = check_dimension(m)
    terms = _derive(name, order, matched, max_order)
    of_tensors, of_components = _WRITERS[format]
    if m is None:
        click.echo(of_tensors(name, order, terms))
    else:
        # The highest power goes first, so that a sum too large to write out is refused at once.
        with progress("Writing out the components"):
            parts = {power: part.components(m) for power, part in reversed(terms.by_power().items())}
            text = of_components(Series(name, Symbol("n"), order, lambda: dict(reversed(parts.items()))))
        click.echo(text.rstrip())


def _derive(name: str, order: int, matched: bool, max_order: int | None) -> TensorTerms:
    columns = ("{task.description}", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    console = Console(stderr=True)
    with Progress(
        *columns, console=console, disable=order < _FIRST_SLOW_ORDER or not console.is_terminal
    ) as bar:
        terms = []
        for k in range(order + 1):
            task = bar.add_task(f"Order {k}", total=None, visible=k >= _FIRST_SLOW_ORDER)

            def advancing(items: list[Any], stage: str, task: Any = task, k: int = k) -> Iterator[Any]:
                bar.update(task, description=f"Order {k}: {stage}", total=len(items), completed=0)
                for item in items:
                    yield item
                    bar.advance(task)

            added = tensor_terms(name, k, matched=matched, max_order=max_order, progress=advancing)
            bar.update(task, description=f"Order {k}: terms", total=len(added), completed=len(added))
            terms += added
    return TensorTerms(terms)


def _text(name: str, order: int, terms: TensorTerms) -> str:
    parts = []
    for power, part in terms.by_power().items():
        indented = "\n".join(f"    {line}" for line in str(part).splitlines())
        parts.append(f"{_power_of_n(power)} (\n{indented}\n)" if power else str(part))
    return "\n+ ".join([*parts, f"o({_power_of_n(Integer(order))})"])


def _power_of_n(power: Rational) -> str:
    return "1" if power == 0 else f"n^-{power}" if power.is_Integer else f"n^(-{power})"


def _latex(name: str, order: int, terms: TensorTerms) -> str:
    parts = (
        rf"n^{{-{power}}} \left({part.latex()}\right)" if power else part.latex()
        for power, part in terms.by_power().items()
    )
    return " + ".join([*parts, rf"o\left(n^{{{latex(-order)}}}\right)"])


def _json(name: str, order: int, terms: TensorTerms) -> str:
    head = json.dumps({"format": FORMAT, "version": VERSION, "name": name, "order": order})
    rows = (
        {"power": str(t.power), "coefficient": str(t.coefficient), "einsum": t.einsum, "tensors": t.tensors}
        for t in terms
    )
    return head.removesuffix("}") + ', "terms": [\n' + ",\n".join(map(json.dumps, rows)) + "\n]}"


def _python(name: str, order: int, terms: TensorTerms) -> str:
    return numpy.module(tensor_kernel(name, f"Every term through n^-{order}.", terms), {"n": 1}).rstrip()


_WRITERS = {
    "text": (_text, Series.__repr__),
    "latex": (_latex, Series.to_latex),
    "json": (_json, Series.to_json),
    "python": (_python, Series.to_python),
}
