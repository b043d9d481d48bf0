"""The kinds of parameter. Each checks a value, reads one from the command line, and gives test points."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass
from itertools import accumulate, combinations, pairwise
from math import inf, prod
from numbers import Rational as RationalNumber
from numbers import Real as RealNumber
from typing import Any, NamedTuple

from sympy import Expr, Integer, Rational, S, Symbol

from ...notation import Condition, Domain, canonical, decide, is_whole, parse
from ...notation.nodes import in_plain_symbols
from .blocks import Blocks
from .high_dimension import LARGE_NAMES

_INDEX = "d"


class Case(NamedTuple):
    """A value to derive a series with, the numbers at which to check that series, and how far."""

    given: Any
    values: Mapping[str, Any]
    highest_order: float = inf


@dataclass(frozen=True)
class Parameter:
    """A keyword of a quantity.

    Attributes:
        name: The keyword.
        points: Plain values at which `check` compares the quantity with its referee; the first is typical.
    """

    name: str
    points: tuple[Any, ...]

    def checked(self, value: Any) -> Any:
        """`value` as a definition takes it. None stands for the default."""
        raise NotImplementedError

    def read(self, text: str) -> Any:
        """The value that ``--set name=text`` gives."""
        return read_number(text)

    def settings(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """What it passes to the definition, given the caller's keywords."""
        return {self.name: self.checked(given.get(self.name))}

    def domain(self, settings: Mapping[str, Any]) -> Domain:
        """What is known of the symbols in its value."""
        return Domain()

    @property
    def stays_symbolic(self) -> bool:
        """Whether one series, with this parameter left out, serves for all its values."""
        return False

    def cases(self) -> list[Case]:
        """The forms in which `check` derives the series; the first is typical."""
        return [Case(None if self.stays_symbolic else point, {self.name: point}) for point in self.points]


@dataclass(frozen=True)
class Whole(Parameter):
    """A whole number from `least` to `most`. Left out, it stays a symbol, unless it `is_index`.

    Attributes:
        is_index: Whether it picks one of several formulas, so that it must be given.
        least_symbol: The least value that a symbol stands for; None if an index cannot be one.
    """

    _: KW_ONLY
    least: int = 1
    most: int | None = None
    is_index: bool = False
    least_symbol: int | None = None

    def checked(self, value: Any) -> Any:
        if value is None and self.is_index:
            example = f"{self.name}={self.points[0]}"
            raise ValueError(
                f"this quantity needs its index, such as {example} (--set {example} on the command line)"
            )
        may_vary = not self.is_index or self.least_symbol is not None
        symbolic = _symbolic(self.name, self.name if value is None else value, may_grow=not self.is_index)
        if symbolic is not None and may_vary and (symbolic.is_Symbol or not self.is_index):
            return symbolic
        if value is None or not is_whole(value) or not self.least <= value <= (self.most or inf):
            span = f", {self.least} or more" if self.most is None else f" from {self.least} to {self.most}"
            raise ValueError(
                f"{self.name} must be a whole number{span}{', or a symbol' * may_vary}; got {value!r}"
            )
        return int(value) if self.is_index else Integer(int(value))

    def domain(self, settings: Mapping[str, Any]) -> Domain:
        return _counting(S(settings[self.name]), self.least_symbol or self.least)

    @property
    def stays_symbolic(self) -> bool:
        return not self.is_index

    def cases(self) -> list[Case]:
        symbol = [] if self.least_symbol is None else [Case(self.name, {self.name: self.least_symbol + 3})]
        return super().cases() + symbol


@dataclass(frozen=True)
class Real(Parameter):
    """A real number, strictly `above` and `below` these bounds. Left out, it stays a symbol."""

    _: KW_ONLY
    above: Any = None
    below: Any = None

    def checked(self, value: Any) -> Expr:
        if (symbolic := _symbolic(self.name, self.name if value is None else value)) is not None:
            return symbolic
        number: Any = value
        if isinstance(value, RealNumber) and not isinstance(value, bool) and abs(number) < inf:
            number = Rational(value if isinstance(value, RationalNumber) else str(value))
        if not (
            isinstance(number, Expr)
            and number.is_real
            and all(decide(c, Domain()) for c in self._bounds(number))
        ):
            span = " and ".join(map(str, self._bounds(Symbol(self.name))))
            raise ValueError(
                f"{self.name} must be a real number{f' with {span}' * bool(span)}, or a symbol; got {value!r}"
            )
        return number

    def domain(self, settings: Mapping[str, Any]) -> Domain:
        value = settings[self.name]
        return Domain.of(
            sorted(value.free_symbols, key=str), [], self._bounds(value) if value.free_symbols else ()
        )

    @property
    def stays_symbolic(self) -> bool:
        return True

    def _bounds(self, value: Expr) -> list[Condition]:
        sides = ((">", self.above), ("<", self.below))
        return [
            Condition(value, relation, Rational(str(bound))) for relation, bound in sides if bound is not None
        ]


@dataclass(frozen=True)
class Switch(Parameter):
    """True or False, and False if left out."""

    points: tuple[Any, ...] = (False, True)

    def checked(self, value: Any) -> bool:
        # A text such as "false" would count as true.
        if value not in (None, True, False):
            raise ValueError(f"{self.name} must be True or False; got {value!r}")
        return bool(value)

    def read(self, text: str) -> Any:
        return {"true": True, "false": False, "1": True, "0": False}.get(text.lower(), text)


@dataclass(frozen=True)
class Option(Parameter):
    """One of the words in `points`, and the first if left out."""

    def checked(self, value: Any) -> str:
        if value is not None and not (isinstance(value, str) and value in self.points):
            raise ValueError(f"{self.name} must be {' or '.join(map(repr, self.points))}; got {value!r}")
        return value or self.points[0]

    def read(self, text: str) -> Any:
        return text.lower()


@dataclass(frozen=True)
class DegreesOfFreedom(Parameter):
    """Whether the large variable is nu, or the sample size N = nu + 1. The definition gets ``nu``."""

    name: str = "variable"
    points: tuple[Any, ...] = ("nu", "N")

    def checked(self, value: Any) -> Expr:
        if str(value or "nu") not in self.points:
            raise ValueError(f"variable must be 'nu' or 'N' (where nu = N - 1); got {value!r}")
        return Symbol("N") - 1 if str(value) == "N" else Symbol("nu")

    def read(self, text: str) -> Any:
        return canonical(text)

    def settings(self, given: Mapping[str, Any]) -> dict[str, Any]:
        return {"nu": self.checked(given.get(self.name))}

    def cases(self) -> list[Case]:
        return [Case("nu", {}), Case("N", {}, 6)]


@dataclass(frozen=True)
class Sizes(Parameter):
    """The sizes of blocks, or "singletons"; any blocks if left out. They add up to `total`, and so set it."""

    total: Whole

    def read(self, text: str) -> Any:
        return text if text == "singletons" else read_numbers(text)

    def settings(self, given: Mapping[str, Any]) -> dict[str, Any]:
        blocks, stated = given.get(self.name), given.get(self.total.name)
        total = self.total.checked(stated)
        if blocks is None:
            split = Blocks(total, None)
        elif isinstance(blocks, str | Symbol) and str(blocks) == "singletons":
            split = Blocks(total, {S.One: total})
        else:
            sizes = listed(blocks)
            if not sizes or None in sizes:
                raise ValueError(
                    f"{self.name} must be sizes such as (1, 2, 3), or 'singletons'; got {blocks!r}"
                )
            split = Blocks.of([Whole(f"each size in {self.name}", ()).checked(size) for size in sizes])
            if stated is not None and total != split.D:
                name = self.total.name
                raise ValueError(
                    f"{self.name} {tuple(sizes)} add up to {split.D}, not to {total}; leave {name} out"
                )
        return {self.name: split, self.total.name: split.D}

    def domain(self, settings: Mapping[str, Any]) -> Domain:
        blocks, domain = settings[self.name], Domain()
        for size in blocks.symbols if blocks.sizes is None else blocks.sizes:
            domain |= _counting(size, 1)
        return domain

    def cases(self) -> list[Case]:
        # More blocks than the highest e, so that no coefficient is multiplied by zero.
        order, total = 12, self.total.name
        sizes = tuple(range(1, order + 3))
        e = {f"e{j}": sum(map(prod, combinations(sizes, j))) for j in range(2, order + 2)}
        return [
            *super().cases(),
            Case(None, {self.name: sizes, total: sum(sizes)} | e, order),
            Case(("a", "b"), {self.name: (2, 5), "a": 2, "b": 5}, order),
            Case("singletons", {self.name: "singletons", total: self.total.points[0]}),
        ]


def listed(value: Any) -> list[Any]:
    """The members of a list or an array; none for anything else."""
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str | Mapping) else []


def read_number(text: str) -> Any:
    """A whole number as an int, and any other formula in SymPy."""
    if re.fullmatch(r"[1-9][0-9]{0,8}", text):  # building the parser takes longer than most derivations
        return int(text)
    value = parse(text)
    return int(value) if value.is_Integer else value


def read_numbers(text: str) -> tuple[Any, ...]:
    """Such values, or lists of them, between commas and with or without brackets around them."""
    text = text.strip()
    if _is_list(text):
        return read_numbers(text[1:-1])
    depths = _depths(text)
    commas = [found.start() for found in re.finditer(r"(?<!\\),", text) if not depths[found.start()]]
    parts = [text[start + 1 : end].strip() for start, end in pairwise([-1, *commas, len(text)])]
    parts = parts[:-1] if commas and not parts[-1] else parts  # as in (3,)
    return tuple(read_numbers(part) if _is_list(part) else read_number(part) for part in parts)


def _is_list(text: str) -> bool:
    """Whether one pair of square brackets encloses it, or one of round brackets with a comma."""
    return bool(re.fullmatch(r"\[.*\]|\(.*,.*\)", text, re.DOTALL)) and all(_depths(text)[:-1])


def _depths(text: str) -> list[int]:
    return list(accumulate((c in "([{") - (c in ")]}") for c in text))


def _symbolic(name: str, value: Any, may_grow: bool = False) -> Expr | None:
    """`value` if it holds symbols. A word names one, and other text is a formula."""
    if isinstance(value, str):
        value = (
            Symbol(value) if value.isidentifier() and canonical(value) not in LARGE_NAMES else parse(value)
        )
    if not (isinstance(value, Expr) and value.free_symbols):
        return None
    for reserved in {_INDEX, *(() if may_grow else LARGE_NAMES)} & set(map(str, value.free_symbols)):
        raise ValueError(f"{name} cannot hold the symbol {reserved}, which the definition uses; got {value}")
    return value


def _counting(value: Expr, least: int) -> Domain:
    plain = in_plain_symbols(value)
    conditions = [Condition(plain, ">=", S(least))] if plain.free_symbols else []
    return Domain.of([plain] if plain.is_Symbol else [], ["whole"], conditions)
