"""Kernels as Python functions of numbers, which run as they stand and which ``numba.njit`` compiles."""

from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from math import inf
from typing import Any

from sympy import Dummy
from sympy.printing.pycode import PythonCodePrinter

from ..kernel import Assign, Kernel, Lookup, Pieces, Require, Step, double
from ..printer import KernelPrinter, definition, docstring, indented, loaded, on_scalars

COMMENT = "# {}"
_MANTISSA, _EXPONENT = Dummy("mantissa"), Dummy("exponent")


def module(kernel: Kernel) -> str:
    """A file that defines the kernel's function."""
    printer = Printer()
    kernel = on_scalars(kernel, printer)
    function = printer.function(kernel)
    tables = printer.arrays(kernel.tables)
    return "\n\n\n".join(["import math" + "\n\nimport numpy as np" * bool(tables), function, *tables]) + "\n"


def load(source: str, name: str) -> Callable[[Iterable[float]], list[float]]:
    """The printed function, run by Python itself at each point."""
    function = loaded(source, name)

    def at(x: float) -> float:
        try:
            with import_module("numpy").errstate(all="ignore"):
                return float(function(x))
        except OverflowError:  # compiled code gives inf
            return inf

    return lambda points: [at(x) for x in points]


class Printer(KernelPrinter, PythonCodePrinter):
    """Prints kernels with the ``math`` module alone."""

    target = "Numba"

    def function(self, kernel: Kernel) -> str:
        """The kernel's ``def``. Its arguments become doubles first."""
        name = self.public(kernel.name)
        arguments = [self._print(argument) for argument in kernel.arguments]
        lines = [*docstring(kernel.summary)]
        # Numba's float() leaves a float32 as it is, and a variable keeps one type.
        for symbol, argument in zip(kernel.arguments, arguments, strict=True):
            self.names[Dummy()], self.names[symbol] = argument, self.name(argument)
            lines.append(f"{self.names[symbol]} = 1.0 * float({argument})")
        lines += self._steps(kernel.steps, kernel)
        for zone in kernel.zones:
            x, high = self._print(kernel.arguments[0]), self.expression(double(zone.high))
            route = [*self._steps(zone.steps, kernel), *self.statement("return ", zone.value)]
            lines += [f"if {x} <= {high}:  # {zone.about}", *indented(route)]
        lines += ["return math.nan"] if kernel.zones else self.statement("return ", kernel.result)
        return definition(name, arguments, lines)

    def _steps(self, steps: Iterable[Step], kernel: Kernel) -> Iterator[str]:
        for step in steps:
            match step:
                case Assign(name, value):
                    yield from self.statement(f"{self._print(name)} = ", value)
                case Require(violation, message):
                    yield f"if {self.expression(violation)}:"
                    yield f"    raise ValueError({message!r})"
                case Lookup(_, table):
                    pieces = kernel.tables[table]
                    row, rest = step.steps(pieces)
                    yield from self._row(step, pieces, list(map(self._print, row)))
                    yield from self._steps(rest, kernel)

    def _row(self, step: Lookup, pieces: Pieces, names: list[str]) -> Iterator[str]:
        m, e = self._print(_MANTISSA), self._print(_EXPONENT)
        index = pieces.row_index(e, m, "int({})")
        yield f"{m}, {e} = math.frexp({self._print(step.argument)})"
        yield f"{', '.join(names)} = {self._print(step.table)}[{index}]"

    def _print_Infinity(self, expr: Any) -> Any:
        return "math.inf"

    def _print_NegativeInfinity(self, expr: Any) -> Any:
        return "-math.inf"

    def _print_NaN(self, expr: Any) -> Any:
        return "math.nan"

    def _print_Integer(self, expr: Any) -> str:
        return str(expr.p) if abs(expr.p) < 2**53 else repr(float(expr))

    # math.floor gives an integer, which overflows.
    def _print_floor(self, expr: Any) -> str:
        return f"(({self._print(expr.args[0])}) // 1.0)"

    def _print_ceiling(self, expr: Any) -> str:
        return f"(-(-({self._print(expr.args[0])}) // 1.0))"

    def _print_LogAbsGamma(self, expr: Any) -> str:
        return f"math.lgamma({self._print(expr.args[0])})"

    def _print_GammaSign(self, expr: Any) -> str:
        x = self._print(expr.args[0])
        return f"(-1.0 if {x} < 0 and ({x}) % 2 > 1 else 1.0)"
