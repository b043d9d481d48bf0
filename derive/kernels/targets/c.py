"""Kernels as C99, on ``math.h`` alone."""

import ctypes
import subprocess
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, ClassVar

from sympy import Symbol
from sympy.printing.c import C99CodePrinter

from ..kernel import Assign, Kernel, Lookup, Require, Step, double
from ..printer import KernelPrinter, comment, indented, on_scalars, rows

COMMENT = "/* {} */"

_GUARD = '#ifdef __FAST_MATH__\n#error "-ffast-math would lose the digits that this file keeps"\n#endif'
_KEYWORDS = """auto bool break case char const continue default do double else enum extern false float for
    goto if inline int long main register restrict return short signed sizeof static struct switch true
    typedef union unsigned void volatile while asm typeof linux unix NAN INFINITY HUGE_VAL isnan isinf
    isfinite isnormal signbit abs exponent mantissa row"""
_MATH = """acos asin atan atan2 cos sin tan acosh asinh atanh cosh sinh tanh exp exp2 exp10 expm1 frexp
    ilogb ldexp log log10 log1p log2 logb modf scalbn cbrt fabs hypot pow sqrt erf erfc lgamma tgamma ceil
    floor nearbyint rint round trunc fmod remainder copysign nan nextafter fdim fmax fmin fma gamma j0 j1 jn
    y0 y1 yn"""


def module(kernel: Kernel) -> str:
    """A file that defines the kernel's function. It gives NaN outside the domain."""
    printer = Printer()
    kernel = on_scalars(kernel, printer)
    function = printer.function(kernel)
    about = "\n".join(COMMENT.format(comment(line)) for line in kernel.summary.split("\n") if line)
    tables = []
    for name, table in kernel.tables.items():
        head = f"static const double {printer.expression(name)}[][{len(table.rows[0])}] = {{"
        tables.append("\n".join([head, *rows(table, "{}"), "};"]))
    return "\n\n".join([about, "#include <math.h>", _GUARD, *tables, function]) + "\n"


def load(source: str, name: str) -> Callable[[Iterable[float]], list[float]]:
    """The printed function, compiled by ``cc``."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        library = str(Path(folder, "kernel.so"))
        command = ["cc", "-std=c99", "-O2", "-shared", "-fPIC", "-o", library, "-x", "c", "-", "-lm"]
        try:
            subprocess.run(command, input=source.encode(), capture_output=True, check=True)
        except FileNotFoundError:
            raise ValueError("C code is run before it is handed over; install a C compiler as `cc`") from None
        except subprocess.CalledProcessError as error:
            raise ValueError(f"`cc` cannot compile {name}: {error.stderr.decode(errors='replace')}") from None
        function = ctypes.CFUNCTYPE(ctypes.c_double, ctypes.c_double)((name, ctypes.CDLL(library)))
    return lambda points: list(map(function, points))


class Printer(KernelPrinter, C99CodePrinter):
    """Prints kernels as functions of doubles."""

    target = "C"
    reserved: ClassVar = {
        *_KEYWORDS.split(),
        *(name + end for name in _MATH.split() for end in ("", "f", "l")),
    }

    def __init__(self) -> None:
        super().__init__(math_macros={})  # M_PI and its kin are not C99

    def function(self, kernel: Kernel) -> str:
        """The definition of the kernel's function."""
        name = self.public(kernel.name)
        arguments = [self._print(argument) for argument in kernel.arguments]
        lines = [f"if (isnan({argument})) return NAN;" for argument in arguments]
        lines += self._steps(kernel.steps, kernel, set())
        for zone in kernel.zones:
            route = [*self._steps(zone.steps, kernel, set()), f"return {self.expression(zone.value)};"]
            test = f"if ({arguments[0]} <= {self.expression(double(zone.high))}) {{"
            lines += [f"{test} {COMMENT.format(zone.about)}", *indented(route), "}"]
        lines.append(f"return {'NAN' if kernel.zones else self.expression(kernel.result)};")
        signature = ", ".join(f"double {argument}" for argument in arguments)
        return "\n".join([f"double {name}({signature})", "{", *indented(lines), "}"])

    def expression(self, expression: Any) -> str:
        return " ".join(super().expression(expression).split())

    def _steps(self, steps: Iterable[Step], kernel: Kernel, declared: set[Symbol]) -> Iterator[str]:
        for step in steps:
            match step:
                case Assign(name, value):
                    *lines, last = self.statement(
                        f"{'double ' * (name not in declared)}{self._print(name)} = ", value
                    )
                    yield from (*lines, f"{last};")
                    declared.add(name)
                case Require(violation):
                    yield f"if ({self.expression(violation)}) return NAN;"
                case Lookup(_, table, argument):
                    pieces = kernel.tables[table]
                    row, rest = step.steps(pieces)
                    index = pieces.row_index("exponent", "mantissa", "(int)({})")
                    yield "int exponent;"
                    yield f"double mantissa = frexp({self._print(argument)}, &exponent);"
                    yield f"const double *row = {self._print(table)}[{index}];"
                    self.names |= {entry: f"row[{k}]" for k, entry in enumerate(row)}
                    yield from self._steps(rest, kernel, declared)

    def _print(self, expr: Any, **settings: Any) -> Any:
        if getattr(expr, "is_number", False) and not expr.is_Float and expr.evalf().is_Float:
            return repr(float(expr))
        return super()._print(expr, **settings)

    def _print_LogAbsGamma(self, expr: Any) -> str:
        return f"lgamma({self._print(expr.args[0])})"

    def _print_GammaSign(self, expr: Any) -> str:
        x = self._print(expr.args[0])
        return f"({x} < 0 && fmod({x}, 2.0) > -1 ? -1.0 : 1.0)"
