"""Modules for the quantities that are formulas in the cumulants of U: true values, and series in 1/nu."""

from collections.abc import Iterator
from textwrap import fill
from typing import Any

from sympy import Symbol

from ..kernels import Kernel
from ..kernels.printer import WIDTH, literal
from ..quantities import QUANTITIES
from ..quantities.wishart import FIELD, D, nu
from . import truncations
from .blocks import takes_blocks
from .formulas import (
    K,
    cumulants_in,
    end_powers,
    in_cumulants,
    isolated_cancellations,
    refuse_cancellation,
    with_roots,
)
from .module import Module, assemble, constant, entry_point, function, printed
from .signatures import Signature, Variant

_ABOUT = """Moments of U = -ln(|S| / |nu Sigma|) and of the sample entropy (Marrelec and Benali 2011).

S is Wishart with `nu` degrees of freedom in `D` dimensions. The domain is whole D >= 1 and real
nu > D - 1. The two broadcast, and scalars give a float. With no `order` a function returns the true
value; with one, the series through nu^-order, which needs D well below nu. `field` is "real" or "complex";
the formulas quoted are the real ones.
"""
_INDICES: dict[Any, int] = {k: j for j, k in K.items()}


def modules(order: int) -> list[Module]:
    """The true values, and the series in 1/nu through `order`."""
    values, series, names = [entry_point("wishart", "cumulant_bounds")], [], ["cumulant_bounds"]
    for name, quantity in QUANTITIES.items():
        if quantity.emitted and quantity.definition and not takes_blocks(quantity):
            try:
                signature = Signature(quantity)
                values += _true_values(signature, order)
                series += _series(signature, order)
            except ValueError as error:
                raise ValueError(
                    f"cannot emit {name}: {error}. To leave it out, declare emitted=None"
                ) from None
            names.append(name)
    return [
        assemble("wishart", _ABOUT, values, names),
        assemble("series_coefficients", f"The series in 1/nu, through order {order}.", series),
    ]


def _table(name: str, entries: dict[Any, str]) -> str:
    return constant(name, entries.get((), entries))


def _formula_table(name: str, signature: Signature, rows: list[tuple[Variant, str]]) -> str:
    """Each row names its ``field``. A long table whose rows the fields share has them once."""
    if signature.takes_field and signature.indices:
        shared = {variant.key[1:]: row for variant, row in rows}
        if all(shared[variant.key[1:]] == row for variant, row in rows):
            loops = f"for field in {FIELD.points}\n    for indices, formula in {literal(shared, 4)}.items()"
            return f"{name} = {{\n    (field, *indices): formula\n    {loops}\n}}"
    return _table(
        name, {variant.key: row.replace("[field,", f"[{variant.field!r},") for variant, row in rows}
    )


def _series(signature: Signature, order: int) -> Iterator[str]:
    entries, quantity = {}, signature.quantity
    for variant in signature.variants():
        series, checks = quantity.series(order, variant.settings), signature.requirements(variant)
        kernel, entries[variant.key] = truncations.series(
            variant.name, series.terms, list(signature.values), checks
        )
        yield kernel
    yield _table(quantity.name.upper(), entries)


def _true_values(signature: Signature, order: int) -> Iterator[str]:
    quantity, parameters = signature.quantity, signature.values
    formulas = [
        (variant, in_cumulants(quantity.expression(variant.settings), variant.field))
        for variant in signature.variants()
    ]
    if not parameters and all(
        variant.key == (variant.field, _INDICES.get(formula)) for variant, formula in formulas
    ):
        yield _entry_point(signature, order, "kappa, CUMULANTS")  # which spares each call a step
        return
    rows, kernels, table = [], {}, f"_{quantity.name.upper()}"
    for variant, formula in formulas:
        if unknown := formula.free_symbols - {D, nu, *parameters, *K.values()}:
            raise ValueError(f"it holds {min(map(str, unknown))}, which is none of its parameters")
        refuse_cancellation(formula, {symbol: parameter.points for symbol, parameter in parameters.items()})
        indices, checks = cumulants_in(formula), signature.requirements(variant)
        checks += isolated_cancellations(formula, parameters)
        roots, result = with_roots(formula)
        arguments = (D, nu, *parameters, *(K[j] for j in indices))
        # The two fields often share a formula.
        if (name := kernels.setdefault((formula, *checks), variant.name)) == variant.name:
            yield printed(Kernel(name, "From the cumulants.", arguments, (*checks, *roots), result))
        cumulants = literal([f"CUMULANTS[field, {j}]" for j in indices], 4)
        powers = None if checks else end_powers(formula, parameters)
        rows.append((variant, f"Formula({name}, {cumulants}, {powers})"))
    yield _formula_table(table, signature, rows)
    yield _entry_point(signature, order, f"true_value, {table}")


def _entry_point(signature: Signature, order: int, true_value: str) -> str:
    name = signature.quantity.name
    key = signature.key()
    point = ", ".join(map(str, [D, nu, *signature.values]))
    body = [
        *signature.checks(),
        "if order is None:",
        f"    return evaluate({true_value}{key}, {point})",
        "from . import series_coefficients as series  # the largest module, which most callers never need",
        "",
        f"return truncated(series.{name.upper()}{key}, order, {order}, {point})",
    ]
    return function(name, signature.arguments(), "Values", _docstring(signature), body)


def _docstring(signature: Signature) -> str:
    quantity = signature.quantity
    summary = quantity.summary.replace("\\", "\\\\").replace('"', "'")
    if signature.indices:
        spans = (f"{name} from {span[0]} to {span[-1]}" for name, span in signature.indices.items())
        return fill(f"The {summary}, for {' and '.join(spans)}.", WIDTH - 10)
    variant = next(signature.variants())
    formula = in_cumulants(quantity.expression(variant.settings), variant.field)
    formula = formula.xreplace({k: Symbol(f"kappa_{j}") for j, k in K.items()})
    paragraphs = [f"{summary[:1].upper()}{summary[1:]}: {formula}."]
    if (start := quantity.series(2, variant.settings)).terms:
        terms = (str(c / nu**power) for power, c in start.terms.items())
        paragraphs.append(f"Its series starts {' + '.join(terms)}.".replace("+ -", "- "))
    return "\n\n".join(fill(paragraph.replace("**", "^"), WIDTH - 10) for paragraph in paragraphs)
