"""The table of functions: one row each."""

from typing import Any

from .function import Function, Rule
from .rows import bessel, elementary, gamma, hypergeometric, integrals, piecewise, zeta

FUNCTIONS: dict[type, Function] = {
    row.head: row
    for family in (elementary, gamma, zeta, integrals, bessel, hypergeometric, piecewise)
    for row in family.ROWS
}
"""Each row, by its SymPy class."""

SHORTHANDS: dict[str, tuple[int, Rule]] = (
    gamma.SHORTHANDS | integrals.SHORTHANDS | bessel.SHORTHANDS | hypergeometric.SHORTHANDS
)
"""Names for expressions in those functions: how many arguments each takes, and what builds it."""


def by_definition(call: Any) -> Any:
    """A call as the definition in its row gives it; None if it has no row, or no definition."""
    row = FUNCTIONS.get(type(call))
    return row.definition(*call.args) if row and row.definition else None
