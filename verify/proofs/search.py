"""The search for a proof that an expression is positive wherever it is real in a region."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import sympy as sp

from .balls import ball, constant, sign_at
from .forms import as_zeta, is_integral, replaced, with_least_shifts, with_whole
from .outcomes import NoBound
from .regions import Region

Rule = Callable[["Search", Any, bool, Region], str | None]
"""Gives the account of a proof that the expression is above zero (if strict) or not below, or None."""

_DEEPEST = 14


class Search:
    """Tries each rule in turn. A rule reduces a claim to others, and asks the search for those."""

    def __init__(self, rules: Sequence[Rule], check_point: Callable[[dict[Any, Any]], None]) -> None:
        self.rules = rules
        self.check_point = check_point
        """Called with each point at which a reduced claim fails, since the original may fail there too."""
        self.obstacles: list[str] = []
        self.derivatives = 0
        """How many more times a rule may differentiate."""
        self._known: dict[Any, str | None] = {}
        self._depth = 0

    def show(self, expression: Any, strict: bool, region: Region) -> str | None:
        """The account of a proof, or None."""
        if expression.has(sp.nan, sp.zoo, sp.oo, -sp.oo, sp.I):
            return None
        expression = with_whole(expression, region.whole)
        region = region.onto(expression.free_symbols)
        if region.is_empty:
            return "no point is left"
        key = (expression, strict, region)
        if self._known.get(key):
            return self._known[key]
        if (attempt := (*key, self.derivatives)) in self._known or self._depth > _DEEPEST:
            return None
        self._known[attempt] = None  # also keeps a rule from leading back here
        self._depth += 1
        try:
            self._known[key] = self._by_rules(*key)
        finally:
            self._depth -= 1
        return self._known[key]

    @contextmanager
    def differentiating(self) -> Iterator[None]:
        """Inside the block, one derivative fewer is allowed."""
        self.derivatives -= 1
        try:
            yield
        finally:
            self.derivatives += 1

    def show_all(self, *claims: tuple[Any, bool, Region]) -> str | None:
        """The longest account, if every claim is shown."""
        accounts = []
        if any(self.is_refuted(*claim) for claim in claims):
            return None
        for claim in claims:
            if not (account := self.show(*claim)):
                return None
            accounts.append(account)
        return max(accounts, key=len, default="algebra")

    def sign(self, expression: Any, strict: bool, region: Region) -> tuple[int, str] | None:
        """1 or -1, with the account, if the expression keeps to that side of zero."""
        for sign in (1, -1):
            if account := self.show(sign * expression, strict, region):
                return sign, account
        return None

    def is_refuted(self, expression: Any, strict: bool, region: Region) -> bool:
        """Whether a sample shows that a proof is not worth seeking."""
        for point in region.onto(expression.free_symbols).samples(expression.free_symbols):
            with suppress(NoBound):
                value = ball(expression, {x: constant(number) for x, number in point.items()})
                if value < 0 or (strict and abs(value) < 1e-70 and sign_at(expression, point) == 0):
                    self.check_point(point)
                    return True
        return False

    def _by_rules(self, expression: Any, strict: bool, region: Region) -> str | None:
        if expression.is_number:
            with suppress(NoBound):
                is_true = sign_at(expression, {}) >= strict
                return ("algebra" if expression.is_Rational else "ball arithmetic") if is_true else None
        if self.is_refuted(expression, strict, region):
            return None
        simpler = with_least_shifts(self._with_zeta(expression, region))
        if simpler != expression and (account := self.show(simpler, strict, region)):
            return account
        for rule in self.rules:
            try:
                if account := rule(self, expression, strict, region):
                    return account
            except NoBound as reason:
                self.obstacles += reason.args
        return None

    def _with_zeta(self, expression: Any, region: Region) -> Any:
        """Polygammas of symbolic order as zeta functions, whose sign is plain."""
        nodes = [
            node
            for node in expression.atoms(sp.polygamma)
            if node.args[0].free_symbols
            and is_integral(node.args[0], region.whole)
            and self.show(node.args[0], True, region)
        ]
        return replaced(expression, {node: as_zeta(*node.args) for node in nodes})


def terms_of(expression: Any) -> Iterator[Any]:
    """The terms, with products multiplied out over sums but functions left alone."""
    for term in sp.Add.make_args(expression):
        factors = sp.Mul.make_args(term)
        sums: list[Any] = [factor for factor in factors if factor.is_Add]
        if not sums:
            yield term
            continue
        rest = sp.Mul(*(factor for factor in factors if factor is not sums[0]))
        for part in sums[0].args:
            yield from terms_of(part * rest)
