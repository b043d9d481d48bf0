"""Kernels as JAX functions, for ``jit``, ``vmap`` and ``grad``."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from importlib import import_module
from math import isfinite
from typing import Any, ClassVar

from sympy import Dummy
from sympy.printing.numpy import JaxPrinter

from ..kernel import Assign, Kernel, Lookup, Require, Step, double
from ..printer import KernelPrinter, definition, docstring, loaded, on_scalars

COMMENT = "# {}"
FLUSHES_SUBNORMALS = True

_GUARD = [
    "if not jax.config.jax_enable_x64:",
    """    raise ValueError('this needs doubles: call jax.config.update("jax_enable_x64", True) first')""",
]
_SPECIAL = {"loggamma": "gammaln", "LogAbsGamma": "gammaln", "GammaSign": "gammasgn"} | {
    name: name for name in ("gamma", "polygamma", "erf", "erfc")
}
_MANTISSA, _EXPONENT, _INSIDE, _RESULT, _GIVEN = map(
    Dummy, ["mantissa", "exponent", "inside", "result", "given"]
)


def module(kernel: Kernel) -> str:
    """A file that defines the kernel's function. It gives NaN outside the domain."""
    printer = Printer()
    kernel = on_scalars(kernel, printer)
    name = printer.public(kernel.name)
    arguments = ", ".join(map(printer.expression, kernel.arguments))
    doubles = ", ".join(f"jnp.asarray({a}, dtype=jnp.float64)" for a in arguments.split(", "))
    entry = [*docstring(kernel.summary), *_GUARD, f"return _{name}(*jnp.broadcast_arrays({doubles}))"]
    parts = [
        "import jax\nimport jax.numpy as jnp\nimport numpy as np",
        definition(name, [arguments], entry),
        "@jax.custom_jvp\n" * bool(kernel.derivative) + printer.function(replace(kernel, name=f"_{name}")),
    ]
    tables = dict(kernel.tables)
    if kernel.derivative:
        # The derivative has its own tables: those of the value hold nothing below its last digit.
        parts.append(printer.function(replace(kernel.derivative, name=f"_{name}_derivative")))
        parts.append(f"_{name}.defjvps(lambda tangent, _, x: tangent * _{name}_derivative(x))")
        tables |= kernel.derivative.tables
    parts += printer.arrays(tables)
    return "\n\n\n".join(parts) + "\n"


def load(source: str, name: str) -> Callable[[Iterable[float]], list[float]]:
    """The printed function, under ``jit``."""
    return _compiled(source, name, lambda jax, function: function)


def load_gradient(source: str, name: str) -> Callable[[Iterable[float]], list[float]]:
    """Its derivative, under ``jit``, ``vmap`` and ``grad``."""
    return _compiled(source, name, lambda jax, function: jax.vmap(jax.grad(function)))


def _compiled(source: str, name: str, transform: Any) -> Callable[[Iterable[float]], list[float]]:
    try:
        jax = import_module("jax")
    except ImportError:
        raise ValueError("JAX code is run before it is handed over; pip install jax") from None

    def run(points: Iterable[float]) -> list[float]:
        with jax.enable_x64(True):
            return jax.jit(transform(jax, loaded(source, name)))(jax.numpy.array(list(points))).tolist()

    return run


class Printer(KernelPrinter, JaxPrinter):
    """Prints kernels without branches: every zone is evaluated, and the right one is chosen."""

    target = "JAX"
    reserved: ClassVar = {*KernelPrinter.reserved, "jax", "jnp"}

    def function(self, kernel: Kernel) -> str:
        """The kernel's ``def``, for arrays of doubles."""
        name = self.name(kernel.name)
        arguments = [self._print(argument) for argument in kernel.arguments]
        result, inside, given, x = *map(self._print, (_RESULT, _INSIDE, _GIVEN)), arguments[0]
        lines = list(self._steps(kernel.steps, kernel))
        if kernel.zones:
            lines.append(f"{given}, {result} = {x}, jnp.nan")
        else:
            lines += self.statement(f"{result} = jnp.zeros_like({x}) + ", kernel.result)
        for zone in kernel.zones:
            low, high = (self.expression(double(end)) for end in (zone.low, zone.high))
            lines += [f"# {zone.about}", f"{inside} = ({low} <= {given}) & ({given} <= {high})"]
            if zone.value.free_symbols:  # a NaN in a branch that is not taken would still reach a gradient
                safe = min(max(zone.low, 1.0), zone.high)
                lines.append(f"{x} = jnp.where({inside}, {given}, {safe if isfinite(safe) else 1.0!r})")
            lines += self._steps(zone.steps, kernel)
            lines.append(f"{result} = jnp.where({inside}, {self.expression(zone.value)}, {result})")
        lines += [f"{x} = {given}"] * bool(kernel.zones)
        for step in (step for step in kernel.steps if isinstance(step, Require)):
            lines.append(f"{result} = jnp.where({self.expression(step.violation)}, jnp.nan, {result})")
        return definition(name, arguments, [*lines, f"return {result}"])

    def expression(self, expression: Any) -> str:
        return re.sub(r"\bjax\.numpy\.", "jnp.", super().expression(expression))

    def _steps(self, steps: Iterable[Step], kernel: Kernel) -> Iterator[str]:
        for step in steps:
            match step:
                case Assign(name, value):
                    yield from self.statement(f"{self._print(name)} = ", value)
                case Lookup(_, table, argument):
                    pieces = kernel.tables[table]
                    row, rest = step.steps(pieces)
                    m, e = self._print(_MANTISSA), self._print(_EXPONENT)
                    index = pieces.row_index(e, m, "({}).astype(int)")
                    yield f"{m}, {e} = jnp.frexp(jax.lax.stop_gradient({self._print(argument)}))"
                    yield f"{', '.join(map(self._print, row))} = jnp.take("
                    yield f'    {self._print(table)}.T, {index}, axis=1, mode="clip"'
                    yield ")"
                    yield from self._steps(rest, kernel)

    def _print(self, expr: Any, **settings: Any) -> Any:
        if getattr(expr, "is_Function", False) and expr.is_number and expr.evalf().is_Float:
            return repr(float(expr))
        if special := _SPECIAL.get(type(expr).__name__):
            return f"jax.scipy.special.{special}({', '.join(map(self._print, expr.args))})"
        return super()._print(expr, **settings)

    def _print_Integer(self, expr: Any) -> str:
        return str(expr.p) if abs(expr.p) < 2**53 else repr(float(expr))

    def _print_And(self, expr: Any) -> str:
        return f"({' & '.join(map(self._print, expr.args))})"

    def _print_Or(self, expr: Any) -> str:
        return f"({' | '.join(map(self._print, expr.args))})"
