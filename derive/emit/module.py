"""Assembling a generated module from tables, printed kernels and entry points."""

import ast
import re
from collections.abc import Iterable
from functools import cache
from symtable import SymbolTable, symtable
from textwrap import fill, indent
from typing import Any, NamedTuple

from ..kernels import Kernel
from ..kernels.printer import WIDTH, literal
from ..kernels.targets.numpy import RUNTIME, Printer

# What generated code may name, by where it comes from.
_FOR_TYPES = {"collections.abc": "Iterable Mapping Sequence", "numpy.typing": "ArrayLike NDArray"}
_IMPORTS = {
    "..runtime": "discrete edgeworth laws multiinformation sampling variance wishart",
    "..runtime.arguments": "evaluate within",
    "..runtime.elementwise": "Values horner",
    "..runtime.field": "checked_field",
    "..runtime.tensors": "Array contract",
    "..runtime.truncated": "BlockSeries Series truncated",
    "..runtime.uniform": "Cumulant kappa",
    "..runtime.whole": "whole",
    "..runtime.wishart": "Formula true_value",
    ".": "edgeworth_scalars edgeworth_tensors",
    ".uniform_coefficients": "CUMULANTS",
}


class Module(NamedTuple):
    """A file of the generated package, and the names that the package takes from it."""

    name: str
    source: str
    exports: tuple[str, ...] = ()


def assemble(name: str, docstring: str, parts: Iterable[str], exports: Iterable[str] = ()) -> Module:
    """The module with that docstring and those statements, which imports what they name."""
    body = "\n\n\n".join(part.strip("\n") for part in parts)
    outer = symtable(body, name, "exec")
    needed = _globals(outer) - {symbol.get_name() for symbol in outer.get_symbols() if symbol.is_local()}

    def imports(homes: dict[str, str]) -> list[str]:
        used = {home: [name for name in names.split() if name in needed] for home, names in homes.items()}
        return [f"from {home} import {', '.join(names)}" for home, names in used.items() if names]

    # Annotations are not evaluated, which spares every caller the import of numpy.typing.
    typed = indent("\n\n".join(imports(_FOR_TYPES)), "    ")
    groups = [
        ["from __future__ import annotations", "", "from typing import TYPE_CHECKING"] if typed else [],
        ["import numpy as np"] if "np" in needed else [],
        imports(_IMPORTS),
        ["if TYPE_CHECKING:", typed] if typed else [],
    ]
    head = "".join("\n" + "\n".join(group) + "\n" for group in groups if group)
    gap = "\n\n" if body.startswith("def ") else "\n"
    return Module(name, f'"""{docstring}"""\n{head}{gap}{body}\n', tuple(exports))


def constant(name: str, table: Any) -> str:
    """An assignment of numbers, or of source text, in nested dicts and tuples."""
    return f"{name} = {literal(table)}"


def printed(kernel: Kernel) -> str:
    """The kernel as a function that needs NumPy alone."""
    printer = Printer()
    source = printer.function(kernel)
    if lacking := re.search(r"\b(scipy|math|functools)\.[\w.]+", source.rpartition('"""')[2]):
        raise ValueError(f"it needs {lacking[0]}, and generated code may use NumPy alone")
    return source


def function(name: str, arguments: Iterable[str], returns: str, docstring: str, body: Iterable[str]) -> str:
    """A function around these lines."""
    line = ", ".join(arguments)
    if len(f"def {name}({line}) -> {returns}:") > WIDTH:
        line = f"\n{indent(fill(line.replace(': ', ':~'), WIDTH - 4), '    ').replace('~', ' ')}\n"
    inside = indent("\n".join([f'"""{docstring}{chr(10) * (chr(10) in docstring)}"""', *body]), "    ")
    return f"def {name}({line}) -> {returns}:\n{inside}"


def entry_point(home: str, name: str, **tables: str) -> str:
    """The function `name` of runtime/`home`.py, with its tables filled in.

    Its positional-only arguments are the tables. Each is the constant of that name, unless `tables` differs.
    """
    node = next((n for n in _parsed(home).body if isinstance(n, ast.FunctionDef) and n.name == name), None)
    if node is None:
        raise ValueError(f"cannot emit {name}: runtime/{home}.py has no function of that name")
    own = node.args
    passed = [tables.get(argument.arg, argument.arg.upper()) for argument in own.posonlyargs]
    passed += [argument.arg for argument in own.args] + [f"{a.arg}={a.arg}" for a in own.kwonlyargs]
    public = ast.arguments([], own.args, None, own.kwonlyargs, own.kw_defaults, None, own.defaults)
    assert node.returns is not None
    signature = [ast.unparse(public).replace("=", " = ")]
    call = f"return {home}.{name}({', '.join(passed)})"
    if len(call) + 4 > WIDTH:
        call = call.replace("(", "(\n    ").removesuffix(")") + "\n)"
    return function(name, signature, ast.unparse(node.returns), ast.get_docstring(node) or "", [call])


def about(home: str) -> str:
    """The docstring of runtime/`home`.py."""
    return ast.get_docstring(_parsed(home), clean=False) or ""


@cache
def _parsed(home: str) -> ast.Module:
    return ast.parse((RUNTIME / f"{home}.py").read_text(encoding="utf-8"))


def _globals(scope: SymbolTable) -> set[str]:
    own = {symbol.get_name() for symbol in scope.get_symbols() if symbol.is_global()}
    return own.union(*map(_globals, scope.get_children()))
