"""A request, read and checked: the formula, its arguments and its domain."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from math import isfinite
from typing import Any

import sympy as sp
from sympy import Expr, S, Symbol

from ..derive import QUANTITIES
from ..derive.fitting.choices import with_choices
from ..derive.fitting.zones import nearest
from ..derive.kernels import Require, double
from ..derive.substitution import Substitution
from ..notation import Condition, Domain, Reader, canonical, plain
from ..notation.domain import as_domain, counting
from ..notation.nodes import in_plain_symbols, with_exact_decimals
from .sums import closed

MOST_ARGUMENTS = 6


@dataclass(frozen=True)
class Problem:
    """`formula` as a function of `arguments` on `domain`.

    `text` is the formula as the user knows it, and `written` is `formula` before its sums were closed.
    """

    text: str
    written: Expr
    formula: Expr
    arguments: tuple[Symbol, ...]
    domain: Domain

    @classmethod
    def read(cls, arguments: Any, expression: Any, domain: Any, values: Mapping[str, Any]) -> "Problem":
        """With None for `arguments`, they are the symbols of the formula in alphabetical order."""
        formula: Any
        symbols = None if arguments is None else _symbols(arguments)
        known = as_domain(domain)
        if isinstance(expression, str) and expression.strip() in QUANTITIES.keys() - set(
            map(str, symbols or ())
        ):
            quantity = QUANTITIES[expression.strip()]
            settings = quantity.settings(values)
            formula, known = quantity.expression(settings), quantity.domain(settings) | known
            text = f"{quantity.name}({', '.join(f'{name}={value}' for name, value in values.items())})"
        else:
            formula = _formula(expression, [*map(str, symbols or ()), *known.names, *values])
            known |= _assumed([*formula.free_symbols, *(symbols or ())], known)
            for name in sorted(values.keys() - set(map(str, formula.free_symbols))):
                raise ValueError(f"the formula has no symbol {name!r} to set")
            substitution = Substitution(values, [formula])
            formula, known = substitution(formula), substitution.remaining(known, "the domain says")
            text = plain(formula)
        formula = with_choices(in_plain_symbols(with_exact_decimals(formula)))
        used = sorted(map(str, formula.free_symbols))
        names = used if symbols is None else [symbol.name for symbol in symbols]
        if not 1 <= len(names) <= MOST_ARGUMENTS:
            raise ValueError(
                f"a function takes from 1 to {MOST_ARGUMENTS} arguments; got {', '.join(names) or 'none'}"
                + ". Set some of them to numbers" * bool(names)
            )
        for place, found in (("formula", used), ("domain", known.names)):
            for name in (name for name in found if name not in names):
                raise ValueError(
                    f"the {place} holds {name}, which is not among the arguments {', '.join(names)}"
                )
        for integral in formula.atoms(sp.Integral):
            raise ValueError(f"{plain(integral)} cannot be compiled; write it in named functions")
        whole = counting([formula]) - set(known.names)
        known = known.completed(names, whole, None) | Domain.of(counting([formula]) & set(names), ["whole"])
        return cls(text, formula, closed(formula, known), tuple(map(Symbol, names)), known)

    @cached_property
    def intervals(self) -> list[Any]:
        """The domain of the only argument, as rising intervals."""
        [x] = self.arguments
        values: Any = self.domain.interval(x)
        if values is None:
            try:
                values = sp.Intersection(S.Reals, *(c.relational.as_set() for c in self.domain.conditions))
            except NotImplementedError:
                values = S.UniversalSet
        spans: list[Any] = list(values.args) if values.is_Union else [values]
        if not all(isinstance(span, sp.Interval) for span in spans):
            raise ValueError(
                f"the domain must be one or more intervals, such as '0 < {x} < 1'; got '{self.domain}'"
            )
        if x.name in self.domain.whole:
            spans = [span for span in map(_between_whole_numbers, spans) if span is not None]
        if not spans or any(nearest(span.start) == nearest(span.end) for span in spans):
            raise ValueError(f"the domain '{self.domain}' is empty, or holds an isolated point")
        return sorted(spans, key=lambda span: nearest(span.start))

    @property
    def requirements(self) -> tuple[Require, ...]:
        """The checks that a point is in the domain."""
        checks = [Require.whole(x.name, x, (x,)) for x in self.arguments if x.name in self.domain.whole]
        if len(self.arguments) > 1:
            return (*checks, *map(_requirement, self.domain.conditions))
        x, spans = next(iter(self.arguments)), self.intervals
        for before, after in zip([None, *spans], [*spans, None], strict=True):
            sides = [(sp.Ge if before.right_open else sp.Gt, before.end)] if before else []
            sides += [(sp.Le if after.left_open else sp.Lt, after.start)] if after else []
            if all(isfinite(nearest(end)) for _, end in sides):
                violation = sp.And(*(relation(x, double(nearest(end))) for relation, end in sides))
                checks.append(Require(violation, f"the domain is {self.domain}", (x,)))
        return tuple(checks)


def _symbols(arguments: Any) -> list[Symbol]:
    given = arguments.replace(",", " ").split() if isinstance(arguments, str) else arguments
    is_sequence = isinstance(given, Iterable) and not isinstance(given, set | frozenset)
    symbols: list[Any] = [
        Symbol(canonical(x.strip())) if isinstance(x, str) else x for x in (given if is_sequence else [given])
    ]
    if not all(isinstance(x, Symbol) for x in symbols) or len({x.name for x in symbols}) < len(symbols):
        raise ValueError(
            f"arguments must be distinct symbols or names, such as ['a', 'b']; got {arguments!r}"
        )
    return symbols


def _formula(expression: Any, declared: list[str]) -> Any:
    if isinstance(expression, str):
        return Reader(declared=declared).read(expression)
    if not isinstance(expression, Expr | int | float) or isinstance(expression, bool | sp.MatrixBase):
        raise ValueError(f"expression must be text or one SymPy expression; got {expression!r}")
    return sp.sympify(expression, strict=True)


def _assumed(symbols: list[Any], stated: Domain) -> Domain:
    """What SymPy's assumptions say. Of a symbol that is only called real, the domain may say more."""
    symbols = [symbol for symbol in symbols if symbol.is_Symbol]
    real = sorted(symbol.name for symbol in symbols if symbol.is_real and symbol.name not in stated.names)
    return Domain.assumed_by(symbols) | Domain.of(real)


def _between_whole_numbers(span: Any) -> Any:
    start = sp.floor(span.start) + 1 if span.left_open else sp.ceiling(span.start)
    end = sp.ceiling(span.end) - 1 if span.right_open else sp.floor(span.end)
    return sp.Interval(start, end) if start < end else span if start == end else None


def _requirement(condition: Condition) -> Require:
    if condition.relation == "=":
        raise ValueError(f"the domain says {condition}, which doubles cannot keep; put that into the formula")
    return Require(
        condition.violation,
        f"the domain says {condition}",
        tuple(map(Symbol, dict.fromkeys(condition.names))),
    )
