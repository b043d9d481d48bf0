"""Kernels as Python, on NumPy and, for the special functions of a series, SciPy."""

import ast
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, ClassVar

from sympy import Expr, Indexed, Sum, Tuple
from sympy.printing.numpy import SciPyPrinter

from ....notation import FUNCTIONS, plain
from ....notation.families import family_axes
from ....notation.nodes import outer_range
from ..kernel import Assign, Kernel, Lookup, Pieces, Require, Step, Yield, double
from ..printer import KernelPrinter, definition, docstring, literal, loaded, rows
from ..scalar_route import ScalarRoute

COMMENT = "# {}"
RUNTIME = Path(__file__).resolve().parents[3] / "runtime"

# The import that each name in printed code needs.
_IMPORTS = {
    "math": "import math",
    "Callable": "from collections.abc import Callable",
    "Sequence": "from collections.abc import Sequence",
    "Context": "from decimal import Context",
    "Decimal": "from decimal import Decimal",
    "Fraction": "from fractions import Fraction",
    "cache": "from functools import cache",
    "cached_property": "from functools import cached_property",
    "cycle": "from itertools import cycle",
    "perm": "from math import comb, factorial, perm",
    "Any": "from typing import Any",
    "np": "\nimport numpy as np",
    "scipy": "import scipy.special",
}

load = loaded


def load_scalar(source: str, name: str) -> Callable[[Iterable[float]], list[float]]:
    """The printed function's own route for one number, at each point."""
    function = loaded(source, name)
    return lambda points: list(map(function, points))


def module(kernel: Kernel, defaults: Mapping[str, object] | None = None) -> str:
    """A file that defines the kernel's function, takes anything array-like, and needs no other file."""
    printer = Printer()
    if kernel.zones:
        return printer.file(printer.zoned(kernel))
    return printer.file([printer.function(kernel, standalone=True, defaults=defaults)])


def _uses(source: str, name: str) -> bool:
    """Whether `source` uses that import. The pattern starts with the name, to skip long tables fast."""
    return bool(re.search(rf"{name}((?<!\w{name})(\.\w|[(\[])|(?<=[@ ]{name})\n|(?<=: {name})\b)", source))


@cache
def _support() -> dict[str, str]:
    """The source of each function and class that printed code may call."""
    found = {}
    for path in [*sorted(RUNTIME.glob("kernels/*.py")), RUNTIME / "memory.py"]:
        source = path.read_text(encoding="utf-8")
        lines = source.splitlines()
        for node in ast.parse(source).body:
            if isinstance(node, ast.FunctionDef | ast.ClassDef):
                found[node.name] = "\n".join(lines[node.lineno - 1 : node.end_lineno])
    return found


class Printer(KernelPrinter, SciPyPrinter):
    """Prints kernels. `needs` collects the names that they call in ``runtime``."""

    target = "NumPy"
    reserved: ClassVar = {
        *KernelPrinter.reserved,
        *_IMPORTS,
        *["functools", "annotations", "comb", "factorial"],
        *_support(),
    }

    def __init__(self) -> None:
        super().__init__()
        self.needs: set[str] = set()
        self._axes: dict[str, Any] = {}

    def file(self, parts: Iterable[str], *last: str) -> str:
        """`parts`, then the copies from ``runtime`` that they need, then `last`; under their imports."""
        support = _support()
        pending, copied = self.needs & support.keys(), set()
        while pending:
            copied |= pending
            called = {name for caller in pending for name in re.findall(r"(\w+)[()]", support[caller])}
            pending = (called & support.keys()) - copied
        body = "\n\n\n".join([*parts, *(source for name, source in support.items() if name in copied), *last])
        lines = [line for name, line in _IMPORTS.items() if name == "np" or _uses(body, name)]
        future = "from __future__ import annotations\n\n" * bool(copied)
        return future + "\n".join(lines).strip() + f"\n\n\n{body}\n"

    def function(
        self, kernel: Kernel, standalone: bool = False, defaults: Mapping[str, object] | None = None
    ) -> str:
        """The kernel's ``def``. A `standalone` one makes arrays of floats of its arguments.

        It also holds its tables, so that several can share a namespace.
        """
        name = self.name(kernel.name)
        arguments = [self._print(argument) for argument in kernel.arguments]
        values = [step.value for step in kernel.steps if isinstance(step, Assign | Yield)]
        self._axes = family_axes(Tuple(*values, *[kernel.result] * (kernel.result is not None)))
        lines = [
            *docstring(kernel.summary),
            *(f"{argument} = np.asanyarray({argument}, dtype=float)" for argument in arguments if standalone),
            *(line for table in (self.tables(kernel) if standalone else ()) for line in table.splitlines()),
            *self.steps(kernel),
            *(self.statement("return ", kernel.result) if kernel.result is not None else ()),
        ]
        signature = (f"{a}={defaults[a]!r}" if defaults and a in defaults else a for a in arguments)
        return definition(name, signature, lines)

    def zoned(self, kernel: Kernel) -> list[str]:
        """The function of a kernel with zones, its route for a block, and its tables."""
        name, x = self.public(kernel.name), self._print(kernel.arguments[0])
        scalar, block = ScalarRoute(), f"_{name}_block"
        scalar.names, scalar.reserved = self.names, self.reserved  # pyright: ignore
        self.needs.add("blockwise")
        lines = [
            *docstring(kernel.summary),
            *scalar.lines(kernel),
            f"return blockwise({block}, {{{x!r}: {x}}})",
        ]
        on_block = self.on_block(
            replace(kernel, name=block, summary="On a one-dimensional array of doubles.")
        )
        return [definition(name, [x], lines), *on_block, *scalar.tables(kernel)]

    def on_block(self, kernel: Kernel) -> list[str]:
        """A kernel with zones as a function of a one-dimensional array, then its routes and tables."""
        self.needs.add("piecewise")
        zones, routes = [], []
        for k, zone in enumerate(kernel.zones):
            route = self.expression(zone.value)
            if not zone.value.is_Atom or zone.value.is_Symbol:
                route = f"{kernel.name}_{k}"
                parts = {"name": route, "summary": zone.about, "steps": zone.steps, "result": zone.value}
                routes.append(self.function(replace(kernel, **parts)))
            low, high = (self.expression(double(end)) for end in (zone.low, zone.high))
            zones.append(f"        ({low}, {high}, {route}),")
        head = self.function(kernel)
        choice = ["    return piecewise(", f"        {self._print(kernel.arguments[0])},", *zones, "    )"]
        return ["\n".join([head, *choice]), *routes, *self.tables(kernel)]

    def tables(self, kernel: Kernel) -> Iterator[str]:
        """An assignment for each of the kernel's tables."""
        for symbol, table in kernel.tables.items():
            name = self._print(symbol)
            if isinstance(table, Pieces):
                columns = f"{name}_COLUMNS = np.array({name})[:, 1:].T.copy()"
                yield "\n".join([f"{name} = (", *rows(table), ")", columns])
            else:
                yield f"{name} = {literal(table)}"

    def steps(self, kernel: Kernel) -> Iterator[str]:
        """The lines of the kernel's steps."""
        return (line for step in kernel.steps for line in self._step(step, kernel))

    def expression(self, expression: Any) -> str:
        return re.sub(r"\b(numpy|scipy\.constants)\.", "np.", super().expression(expression))

    def _step(self, step: Step, kernel: Kernel) -> Iterator[str]:
        match step:
            case Assign(name, value):
                yield from self.statement(f"{self._print(name)} = ", value)
            case Require(violation, message, ()):
                yield f"if np.any({self.expression(violation)}):"
                yield f"    raise ValueError({message!r})"
            case Require(violation, message, shown):
                values = ", ".join(f"{name!r}: {name}" for name in map(self._print, shown))
                yield self._call("refuse", self.expression(violation), repr(message), f"{{{values}}}")
            case Yield(value):
                yield from self.statement("yield ", value)
            case Lookup(name, table, argument):
                bits, first, _, is_exponential = map(str, kernel.tables[table]._replace(rows=()))
                call = self._call(
                    "lookup", f"{self._print(table)}_COLUMNS", argument, bits, first, is_exponential
                )
                yield f"{self._print(name)} = {call}"

    def _print(self, expr: Any, **settings: Any) -> Any:
        if (row := FUNCTIONS.get(type(expr))) and row.scipy:
            if "(" in row.scipy:
                return "scipy.special." + row.scipy.format(*map(self._print, expr.args))
            return self._call(f"scipy.special.{row.scipy}", *expr.args)
        return super()._print(expr, **settings)

    def _call(self, function: str, *arguments: Any) -> str:
        self.needs.add(function)
        return f"{function}({', '.join(a if isinstance(a, str) else self._print(a) for a in arguments)})"

    def _print_Add(self, expr: Any, order: Any = None) -> Any:
        # Python's compiler recurses once for each term of a sum.
        if len(expr.args) > 500:
            return f"sum([{', '.join(map(self._print, expr.args))}])"
        return super()._print_Add(expr, order)

    def _print_Indexed(self, expr: Indexed) -> str:
        base: Any = expr.base
        if (axes := self._axes.get(str(base))) is None:
            return f"{self._print(base.label)}[{', '.join(map(self._print, expr.indices))}]"
        places = (i - first for i, (first, _) in zip(expr.indices, axes, strict=True))
        return self._call("family_member", repr(str(base)), base.label, *places)

    def _print_Sum(self, expr: Any) -> str:
        inner, index, first, last = outer_range(expr)
        term = self._print(inner)
        if first.is_infinite or last.is_infinite:
            raise self.refusal(plain(expr))
        operation = "numpy.add" if isinstance(expr, Sum) else "numpy.multiply"
        return self._call("ranged", f"lambda {self._print(index)}: {term}", first, last, operation)

    _print_Product = _print_Sum

    def _print_Max(self, expr: Any) -> str:
        function = f"numpy.{type(expr).__name__.lower()}imum"
        return self._call(function, expr.args[0], expr.func(*expr.args[1:]))

    _print_Min = _print_Max

    def _print_Polynomial(self, expr: Expr) -> str:
        return self._call("polynomial", *expr.args)

    def _print_Contraction(self, expr: Any) -> str:
        return self._call("contraction", f'"{expr.args[0]}"', *expr.args[1:])

    def _print_MatrixProduct(self, expr: Any) -> str:
        return self._call("contract", f'"{expr.args[0]}"', *expr.args[1:])

    def _print_DensePolynomial(self, expr: Expr) -> str:
        x, *coefficients = map(self._print, expr.args)
        return self._call("horner", f"({', '.join(coefficients)})", x)

    def _print_Broadcast(self, expr: Expr) -> str:
        zeros = (self._call("numpy.zeros_like", argument) for argument in expr.args[1:])
        return f"({' + '.join([self._print(expr.args[0]), *zeros])})"

    def _print_LogAbsGamma(self, expr: Expr) -> str:
        return self._call("scipy.special.gammaln", *expr.args)

    def _print_GammaSign(self, expr: Expr) -> str:
        return self._call("scipy.special.gammasgn", *expr.args)
