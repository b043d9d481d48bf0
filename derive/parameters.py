"""Checking the parameters of the first paper's quantities."""

from collections.abc import Iterable
from numbers import Real
from typing import Any

from sympy import Expr, Integer, S, Symbol

from . import wishart
from .blocks import Blocks

_RESERVED = {"nu", "N", "d"}


def whole_or_symbol(what: str, value: Any) -> Expr:
    """A whole number from 1 up, or an expression. A string names a symbol."""
    if isinstance(value, str) and value.isidentifier():
        value = Symbol(value)
    if isinstance(value, Expr) and value.free_symbols:
        for name in _RESERVED & set(map(str, value.free_symbols)):
            raise ValueError(f"{what} cannot hold the symbol {name}, which the definition uses; got {value}")
        return value
    if isinstance(value, Real) and not isinstance(value, bool) and value >= 1 and value % 1 == 0:  # pyright: ignore
        return Integer(int(value))  # pyright: ignore
    raise ValueError(f"{what} must be a whole number, 1 or more, or a symbol; got {value!r}")


def index(n: Any, highest: int, symbolic: bool) -> int | Symbol:
    """The index of a cumulant or moment."""
    if n is None:
        raise ValueError("this quantity needs its index, such as n=3 (--set n=3 on the command line)")
    value = whole_or_symbol("n", n)
    if symbolic and isinstance(value, Symbol):
        return value
    if not value.is_Integer or value > highest:
        raise ValueError(f"n must be a whole number from 1 to {highest}{', or a symbol' * symbolic}; got {n}")
    return int(value)


def degrees_of_freedom(variable: Any) -> tuple[Symbol, Expr]:
    """The large variable, and nu in terms of it."""
    if str(variable) not in ("nu", "N"):
        raise ValueError(f"variable must be 'nu' or 'N' (where nu = N - 1); got {variable!r}")
    symbol = Symbol(str(variable))
    return symbol, symbol if symbol == wishart.nu else symbol - 1


def partition(blocks: Any, D: Expr | None) -> Blocks:
    """`blocks` is None for any blocks, "singletons", or the sizes."""
    total = wishart.D if D is None else D
    if blocks is None:
        return Blocks(total, None)
    if isinstance(blocks, str | Symbol) and str(blocks) == "singletons":
        return Blocks(total, {S.One: total})
    sizes = list(blocks) if isinstance(blocks, Iterable) and not isinstance(blocks, str) else []
    if not sizes:
        raise ValueError(f"blocks must be sizes such as (1, 2, 3), or 'singletons'; got {blocks!r}")
    split = Blocks.of([whole_or_symbol("each size in blocks", size) for size in sizes])
    if D is not None and split.D != D:
        raise ValueError(f"blocks {tuple(sizes)} add up to {split.D}, not to D = {D}; leave D out")
    return split
