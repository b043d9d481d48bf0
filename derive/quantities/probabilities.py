"""The parameter that holds the probabilities of cells, in a list or a table."""

import re
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any

from sympy import Add, Expr, Indexed, S, Sum, Symbol, cancel, symbols

from ...notation import Condition, Domain, plain
from .parameters import Case, Parameter, Real, listed, read_number, read_numbers

Table = tuple[tuple[Expr, ...], ...]

MOST_CELLS = 400
_ROUNDING = 1e-9
_CHECKED_ORDER = 3

_i, K = symbols("i K")
CELL: Any = Indexed("p", _i)
"""The probability of each of any number of cells."""


def over_cells(term: Expr) -> Any:
    """The sum of an expression in `CELL` over the K cells."""
    return K if term == 1 else S.One if term == CELL else Sum(term, (_i, 1, K))


@dataclass(frozen=True)
class Probabilities(Parameter):
    """Numbers or expressions that add up to 1. A list may be left out, and then stands for any K cells."""

    _: KW_ONLY
    is_table: bool = False

    def checked(self, value: Any) -> Any:
        if value is None and not self.is_table:
            return None
        given = listed(getattr(value, "tolist", lambda: value)())
        rows = list(map(listed, given)) if self.is_table else [given]
        if not rows or not rows[0] or any(len(row) != len(rows[0]) for row in rows):
            example = (
                "[[0.3, 0.2], [0.1, 0.4]] (--set 'p=0.3,0.2;0.1,0.4')" if self.is_table else "(0.25, 0.75)"
            )
            kind = "a table of probabilities, with rows of one length" if self.is_table else "probabilities"
            raise ValueError(f"{self.name} must be {kind}, such as {example}; got {value!r}")
        if (count := len(rows) * len(rows[0])) > MOST_CELLS:
            raise ValueError(f"{self.name} has {count:,} cells; the limit is {MOST_CELLS}")
        cells: Any = [[self._cell(cell) for cell in row] for row in rows]
        total = cancel(Add(*(cell for row in cells for cell in row)))
        if total != 1 and not (total.is_number and abs(total - 1) < _ROUNDING):
            remedy = "divide by that" if total.is_number else "write one as 1 less the others"
            raise ValueError(f"{self.name} must add up to 1, and adds up to {plain(total)}; {remedy}")
        table = tuple(tuple(cell / total for cell in row) for row in cells)
        return table if self.is_table else table[0]

    def read(self, text: str) -> Any:
        """``1/4,3/4``; for a table ``a,b;c,d`` or ``[[a, b], [c, d]]``."""
        rows = text.strip(" ;").split(";")
        if len(rows) > 1:
            return tuple(map(read_numbers, re.sub(r"^\[(.*)\]$", r"\1", ";".join(rows)).split(";")))
        return read_numbers(text)

    def domain(self, settings: Mapping[str, Any]) -> Domain:
        if (value := settings[self.name]) is None:
            whole: Any = Sum(CELL, (_i, 1, K))
            each, total = Condition(Symbol("p_i"), ">", S.Zero), Condition(whole, "=", S.One)
            return Domain.of([K], ["whole"], [Condition(K, ">=", S.One), each, total])
        cells = [cell for row in (value if self.is_table else [value]) for cell in row if cell.free_symbols]
        return Domain.of(conditions=dict.fromkeys(Condition(cell, ">", S.Zero) for cell in cells))

    def cases(self) -> list[Case]:
        return [Case(point, {self.name: point}, _CHECKED_ORDER) for point in self.points]

    def _cell(self, value: Any) -> Expr:
        name = f"each probability in {self.name}"
        cell = (
            None
            if value is None
            else Real(name, ()).checked(read_number(value) if type(value) is str else value)
        )
        if cell is None or cell.is_negative:
            raise ValueError(f"{name} must be 0 or more; got {value!r}")
        return cell
