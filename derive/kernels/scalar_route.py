"""The lines with which a NumPy function answers for one number, where NumPy itself would cost the most."""

from collections.abc import Iterator

from sympy import floor

from .kernel import Kernel, Lookup, Pieces, Require, Zone, double
from .printer import indented
from .targets import numba


class ScalarRoute(numba.Printer):
    """Prints the zones in plain Python. Whatever they do not answer goes on to the route for arrays."""

    def lines(self, kernel: Kernel) -> list[str]:
        """The tables come first, since they serve the most calls. Each zone lies inside the domain."""
        x, tests = self._print(kernel.arguments[0]), []
        for zone in sorted(kernel.zones, key=_test_order):
            low, high = (self.expression(double(end)) for end in (zone.low, zone.high))
            route = [*self._steps(zone.steps, kernel), *self.statement("return ", zone.value)]
            tests += [f"if {low} <= {x} <= {high}:  # {zone.about}", *indented(route)]
        whole = [step for step in kernel.steps if isinstance(step, Require) and step.violation.has(floor)]
        return [
            "try:",
            f"    if type({x}) is float or (isinstance({x}, (float, int)) and ({x} := float({x})) == {x}):",
            *indented(indented([*self._steps(whole, kernel), *tests])),
            "except (ArithmeticError, LookupError, ValueError):",
            "    pass",
        ]

    def tables(self, kernel: Kernel) -> Iterator[str]:
        """Each table's rows, by their centres."""
        return (
            f"{name}_ROWS = {{row[0]: row[1:] for row in {name}}}" for name in map(self._print, kernel.tables)
        )

    def _row(self, step: Lookup, pieces: Pieces, names: list[str]) -> Iterator[str]:
        """Veltkamp's splitting rounds the argument to its centre in less time than `frexp` takes."""
        (centre, *coefficients), t = names, self._print(step.argument)
        yield f"{centre} = {2.0 ** (52 - pieces.bits) + 1!r} * {t}"
        yield f"{centre} -= {centre} - {t}"
        yield f"{', '.join(coefficients)} = {self._print(step.table)}_ROWS[{centre}]"


def _test_order(zone: Zone) -> tuple[bool, bool]:
    return not any(isinstance(step, Lookup) for step in zone.steps), zone.low == zone.high
