"""What the targets share: identifiers, numbers, tables, and the layout of Python."""

import builtins
import keyword
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from decimal import MAX_EMAX, MIN_EMIN, Context
from math import isfinite
from typing import Any, ClassVar

from sympy import Dummy, Float, Indexed, Product, S, Sum, Symbol, tan, tanh
from sympy.core.function import AppliedUndef
from sympy.printing.codeprinter import CodePrinter, PrintMethodNotImplementedError
from sympy.printing.precedence import PRECEDENCE

from ...notation import FUNCTIONS, plain
from .kernel import Assign, Kernel, Pieces, Polynomial, Step, double

WIDTH = 110
_UNBOUNDED, _GUARDED = (Context(digits, Emin=MIN_EMIN, Emax=MAX_EMAX) for digits in (23, 38))
_EVERYWHERE = (tan, tanh)  # every target has them, and their definitions overflow


class KernelPrinter(CodePrinter):
    """Goes before one of SymPy's printers among the bases of a target's."""

    target: ClassVar[str]
    reserved: ClassVar[set[str]] = {"np", "numpy", "math", *dir(builtins), *keyword.kwlist}

    def __init__(self, **settings: Any) -> None:
        # Sorting the terms would take most of the time, and undo Horner's form.
        super().__init__({"order": "none", "strict": True, **settings})
        self.names: dict[Symbol, str] = {}

    def expression(self, expression: Any) -> str:
        """One expression."""
        try:
            return str(self.doprint(expression))
        except PrintMethodNotImplementedError as error:
            kind = re.findall(r"\w+", str(error).partition("\n")[0])[-1]
            raise self.refusal(f"a {kind}") from None

    def refusal(self, part: str) -> ValueError:
        """The error for a part that this target cannot print."""
        return ValueError(f"the result holds {part}, which has no {self.target} form")

    def name(self, name: str) -> str:
        """An identifier like `name` that nothing else has."""
        name = re.sub(r"\W", "_", name, flags=re.ASCII)
        name = name if name.isidentifier() else f"_{name}"
        while name in self.reserved or name in self.names.values():
            name += "_"
        self.names[Dummy()] = name
        return name

    def public(self, name: str) -> str:
        """The name of a file's function. Callers rely on it, so it changes only if it is no identifier."""
        if name in self.reserved:
            raise ValueError(f"name {name!r} has another meaning in {self.target} code; choose another")
        return self.name(name)

    def statement(self, head: str, value: Any) -> list[str]:
        """`head` and an expression, in lines that fit."""
        return statement(head, self.expression(value), r" (?=[-+] )|(?<=,) ")

    def arrays(self, tables: Mapping[Symbol, Pieces]) -> list[str]:
        """The assignment of each table as a NumPy array."""
        return [
            "\n".join([f"{self._print(name)} = np.array([", *rows(t), "])"]) for name, t in tables.items()
        ]

    def _print(self, expr: Any, **settings: Any) -> Any:
        if isinstance(expr, Float) and double(float(expr)) == expr:
            return repr(float(expr))
        row = FUNCTIONS.get(type(expr))
        if row and row.definition and not row.is_piecewise and not isinstance(expr, _EVERYWHERE):
            return self.parenthesize(row.definition(*expr.args), PRECEDENCE["Atom"])
        if isinstance(expr, AppliedUndef):
            raise self.refusal(plain(expr))
        return super()._print(expr, **settings)

    def _print_Symbol(self, expr: Any) -> str:
        if expr not in self.names:
            self.names[expr] = self.name(expr.name)
        return self.names[expr]

    _print_Dummy = _print_Symbol

    def _print_Broadcast(self, expr: Any) -> str:
        return self.parenthesize(expr.args[0], PRECEDENCE["Atom"])


def on_scalars(kernel: Kernel, printer: KernelPrinter) -> Kernel:
    """The kernel with each `Polynomial` written out as steps, for a target that has no loops over arrays."""
    if kernel.result is None:
        return kernel
    for part in kernel.result.atoms(Sum, Product, Indexed) | kernel.result.atoms() & {S.ImaginaryUnit}:
        raise printer.refusal(plain(part))
    steps: list[Step] = list(kernel.steps)
    totals: list[Symbol] = []

    def nested(monomials: Mapping[tuple[int, ...], Any], variables: list[Symbol]) -> Any:
        if not variables:
            if not isfinite(value := float(monomials[()])):
                raise printer.refusal("a coefficient past the largest double")
            return double(value)
        totals.extend(Dummy(f"sum{k}") for k in range(len(totals), len(variables)))
        total, previous = totals[len(variables) - 1], S.Zero
        for power in range(max(e[0] for e in monomials), -1, -1):
            inner = {e[1:]: c for e, c in monomials.items() if e[0] == power}
            term = nested(inner, variables[1:]) if inner else S.Zero
            steps.append(Assign(total, previous * variables[0] + term))
            previous = total
        return total

    def written_out(table: Symbol, *values: Any) -> Symbol:
        variables, result = [Dummy(f"u{k}") for k in range(len(values))], Dummy("terms")
        steps.extend(map(Assign, variables, values))
        steps.append(Assign(result, nested(kernel.tables[table], list(variables))))
        return result

    result = kernel.result.replace(Polynomial, written_out)
    return replace(kernel, steps=tuple(steps), result=result, tables={})


def statement(head: str, text: str, breaks: str = r" (?=[-+*/] )") -> list[str]:
    """`head` and a printed expression, which is broken at `breaks` if it is too long for one line."""
    if len(head) + len(text) <= WIDTH - 4:
        return [head + text]
    return [f"{head}(", *indented(wrapped(text, breaks, WIDTH - 8)), ")"]


def indented(lines: Iterable[str]) -> list[str]:
    """The lines, one level deeper."""
    return [f"    {line}".rstrip() for line in lines]


def definition(name: str, arguments: Iterable[str], body: Iterable[str]) -> str:
    """A Python function around these lines."""
    return "\n".join([f"def {name}({', '.join(arguments)}):", *indented(body)])


def docstring(summary: str) -> list[str]:
    """The lines of a Python docstring that holds any text."""
    summary = "".join(c if c.isprintable() or c == "\n" else " " for c in summary)
    summary = summary.replace("\\", "\\\\").replace('"', '\\"')
    return (f'"""{summary}' + "\n" * ("\n" in summary) + '"""').split("\n")


def comment(text: str) -> str:
    """`text` as one line that cannot end a comment in any target."""
    text = "".join(c if c.isprintable() else " " for c in text)
    return text.replace("*/", "* /").replace("/*", "/ *").replace("??", "? ?")


def rows(pieces: Pieces, brackets: str = "()") -> Iterator[str]:
    """A line for each row of a table."""
    return (f"    {brackets[0]}{', '.join(map(repr, row))}{brackets[1]}," for row in pieces.rows)


def loaded(source: str, name: str) -> Any:
    """The function `name` of a printed Python module."""
    namespace: dict[str, Any] = {"__name__": name}
    exec(compile(source, f"<{name}>", "exec"), namespace)
    return namespace[name]


def literal(table: Any, indent: int = 0) -> str:
    """Numbers in nested sequences and dicts, as Python. Short ratios stay exact, and ints of any length."""
    if isinstance(table, str):  # source already
        return table
    if not isinstance(table, Mapping | list | tuple):
        return _number(table)
    if isinstance(table, Mapping):
        brackets, items = "{}", [f"{key!r}: {literal(value, indent + 4)}" for key, value in table.items()]
    else:
        brackets, items = "()", [literal(value, indent + 4) for value in table]
    line = ", ".join(items) + "," * (len(items) == 1)
    if len(line) + indent < WIDTH - 40 and "\n" not in line:
        return brackets[0] + line + brackets[1]
    rows = [f"{item}," for item in items]
    if brackets == "()" and not any("(" in item for item in items):
        rows = wrapped("\0".join(rows), "\0", WIDTH - indent - 4)
    return "\n".join([brackets[0], *(" " * (indent + 4) + row for row in rows), " " * indent + brackets[1]])


def _number(value: Any) -> str:
    if isinstance(value, int | float):
        return repr(value)
    if not isinstance(value, Float):
        above, below = int(value.p), int(value.q)
        if max(abs(above), below) < 2**53:
            return f"{above}/{below}" if below > 1 else str(above)
        if abs(above.bit_length() - below.bit_length()) < 1000:
            return repr(above / below)
        shift = above.bit_length() - below.bit_length() - 128  # Decimal is slow to read long integers
        leading = (above << max(-shift, 0)) // (below << max(shift, 0))
        decimal = _UNBOUNDED.multiply(leading, _GUARDED.power(2, shift))
        return (
            repr(float(decimal))
            if sys.float_info.min < abs(float(decimal)) < sys.float_info.max
            else f'"{decimal:e}"'
        )
    return (
        repr(float(value))
        if not value or sys.float_info.min < abs(value) < sys.float_info.max
        else f'"{value}"'
    )


def wrapped(text: str, breaks: str, width: int) -> list[str]:
    """`text` in lines, broken where the pattern `breaks` matches."""
    lines: list[str] = []
    for piece in re.split(breaks, text):
        if lines and len(lines[-1]) + len(piece) < width and "\n" not in lines[-1] + piece:
            lines[-1] += f" {piece}"
        else:
            lines.append(piece)
    return lines
