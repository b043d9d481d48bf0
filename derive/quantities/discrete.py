"""The plug-in entropy and mutual information of N multinomial trials.

Each is a signed sum of h(f) = -f ln f over the frequencies f of some events: the cells, and for information
the rows and columns too. So the bias of one h, and the covariance of two, give all four series.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import cache, partial
from typing import Any, NamedTuple

from flint import fmpq, fmpq_mpoly
from sympy import Add, Expr, S, log, symbols

from ...notation import Condition, Domain
from ...notation.laws import Binomial
from ...notation.operators import Cumulant, Mean
from ..engine import expansion_of
from ..engine.arithmetic.ring import Ring
from ..engine.errors import RingFull
from ..limits import OrderLimit
from ..result import Series
from .probabilities import CELL, Probabilities, Table, over_cells
from .quantity import derived

N, _p, _q, _r = symbols("N p q r")

Monomials = dict[int, dict[tuple[int, ...], fmpq]]
"""For each power of 1/N, the coefficient of each monomial, by its exponents."""


def _twelfths(counts: tuple[int, ...]) -> tuple[Fraction, ...]:
    return tuple(Fraction(count, 12) for count in counts)


_CELLS = Probabilities("p", (_twelfths((2, 3, 7)),))
_TABLE = Probabilities(
    "p",
    tuple((_twelfths(a), _twelfths(b)) for a, b in [((4, 2), (1, 5)), ((2, 2), (4, 4))]),
    is_table=True,
)
_bias = partial(derived, variable="N", limit=OrderLimit("the bias of a plug-in estimate", 50))
_variance = partial(derived, variable="N", limit=OrderLimit("the variance of a plug-in estimate", 8))


@_bias("bias of the plug-in entropy of N trials", _CELLS)
def discrete_entropy_bias(order: int, p: tuple[Expr, ...] | None) -> Series:
    """E H(f) - H(p). Its first term is that of Miller and Madow."""
    return _series("discrete_entropy_bias", order, _bias_terms, _of_cells(p))


@_variance("variance of the plug-in entropy of N trials", _CELLS)
def discrete_entropy_variance(order: int, p: tuple[Expr, ...] | None) -> Series:
    """Var H(f)."""
    return _series("discrete_entropy_variance", order, _variance_terms, _of_cells(p))


@_bias("bias of the plug-in information of a table of N trials", _TABLE)
def discrete_information_bias(order: int, p: Table) -> Series:
    """E I(f) - I(p), where I is the entropy of the rows, plus that of the columns, less that of the cells."""
    return _series("discrete_information_bias", order, _bias_terms, _of_table(p))


@_variance("variance of the plug-in information of a table of N trials", _TABLE)
def discrete_information_variance(order: int, p: Table) -> Series:
    """Var I(f)."""
    return _series("discrete_information_variance", order, _variance_terms, _of_table(p))


@cache
def event_bias(order: int) -> Monomials:
    """E h(f) - h(p) for an event of probability p, by the exponent of p."""
    return _monomials(Cumulant(_h(Binomial("X", N, _p) / N), 1) - _h(_p), order, [_p])


@cache
def event_covariance(order: int) -> Monomials:
    """Cov(h(f), h(g)), by the exponents of p, ln p, q, ln q and the probability r of both events."""
    from ..expectations.moments import Event

    f, g = (_h(Mean(Event(name, 1, chance, _r), N)) for name, chance in (("A", _p), ("B", _q)))
    covariance = Cumulant(f * g, 1) - Cumulant(f, 1) * Cumulant(g, 1)
    return _monomials(covariance, order, [_p, log(_p), _q, log(_q), _r])


def _h(frequency: Any) -> Expr:
    return -frequency * log(frequency)


def _monomials(expression: Expr, order: int, bases: list[Any]) -> Monomials:
    from ..expectations import OperatorWalk  # every command loads the catalogue, and few need this

    known = Domain.of([_p, _q], [">"], [Condition(chance, "<", S.One) for chance in (_p, _q)])
    found: Monomials = {}
    for power, coefficient in (
        expansion_of(expression, N, order, known, OperatorWalk).series("").terms.items()
    ):
        terms: Any = (term.as_coeff_Mul() for term in Add.make_args(coefficient))
        found[int(power)] = {
            tuple(int(monomial.as_powers_dict()[base]) for base in bases): fmpq(c.p, c.q)
            for c, monomial in terms
        }
    return found


class _Events(NamedTuple):
    """The events of a statistic, each as its sign and its cells; and the cells' probabilities."""

    members: list[tuple[int, frozenset[int]]]
    cells: list[Expr]
    factors: dict[Expr, tuple[Expr, Expr]]
    """A probability as that of its row times that of its column, so that their logarithms cancel."""

    def chance(self, cells: frozenset[int]) -> Any:
        return Add(*(self.cells[i] for i in cells)).factor()


def _of_cells(p: tuple[Expr, ...] | None) -> _Events | None:
    if p is None:
        return None
    return _Events([(1, frozenset([i])) for i, cell in enumerate(p) if cell != 0], list(p), {})


def _of_table(p: Table) -> _Events:
    cells, width = [cell for row in p for cell in row], len(p[0])
    present = [i for i, cell in enumerate(cells) if cell != 0]
    rows = [frozenset(i for i in present if i // width == row) for row in range(len(p))]
    columns = [frozenset(i for i in present if i % width == column) for column in range(width)]
    margins = [(1, members) for members in rows + columns if members]
    events = _Events(margins + [(-1, frozenset([i])) for i in present], cells, {})
    for i in (i for i in present if cells[i].free_symbols):
        row, column, cell = map(events.chance, (rows[i // width], columns[i % width], frozenset([i])))
        if (row * column - cell).cancel() == 0:
            events.factors[cell] = row, column
    return events


class _Sums:
    """Signed sums over the events, and over the ordered pairs that overlap. None stands for any cells."""

    def __init__(self, ring: Ring, events: _Events | None) -> None:
        self.zero, self._ring, self._events = ring.zero, ring, events
        self.single, self._power = cache(self._single), cache(self._weight)
        members = events.members if events else []
        self._pairs = [(s * t, a, b, a & b) for s, a in members for t, b in members if a & b]

    def _single(self, power: int, logs: int) -> fmpq_mpoly:
        if self._events is None:
            return self._ring.element(over_cells(CELL**power * log(CELL) ** logs))
        return sum(
            (sign * self._power(cells, power, logs) for sign, cells in self._events.members), self.zero
        )

    def overlapping(self, a: int, i: int, b: int, j: int, k: int) -> fmpq_mpoly:
        if self._events is None:
            return self.single(a + b + k, i + j)
        weight = self._power
        terms = (
            sign * weight(f, a, i) * weight(g, b, j) * weight(both, k, 0) for sign, f, g, both in self._pairs
        )
        return sum(terms, self.zero)

    def _weight(self, cells: frozenset[int], power: int, logs: int) -> fmpq_mpoly:
        assert self._events is not None
        chance = self._events.chance(cells)
        logarithm = Add(*map(log, self._events.factors.get(chance, [chance]))) if logs else S.One
        return self._ring.element(chance**power) * self._ring.element(logarithm)


def _bias_terms(order: int, sums: _Sums) -> dict[int, fmpq_mpoly]:
    rows = event_bias(order).items()
    return {k: sum((c * sums.single(a, 0) for (a,), c in row.items()), sums.zero) for k, row in rows}


def _variance_terms(order: int, sums: _Sums) -> dict[int, fmpq_mpoly]:
    """A monomial without r is summed over all pairs of events, and so is a product of two sums."""

    def summed(a: int, i: int, b: int, j: int, k: int) -> fmpq_mpoly:
        return sums.overlapping(a, i, b, j, k) if k else sums.single(a, i) * sums.single(b, j)

    rows = event_covariance(order).items()
    return {k: sum((c * summed(*exponents) for exponents, c in row.items()), sums.zero) for k, row in rows}


def _series(
    name: str, order: int, terms: Callable[[int, _Sums], dict[int, fmpq_mpoly]], events: _Events | None
) -> Series:
    ring = Ring(8)
    while True:
        try:
            found = terms(order, _Sums(ring, events))
            break
        except RingFull:
            ring = Ring(2 * ring.context.nvars())
    return Series(name, N, order, lambda: {k: ring.expression(c) for k, c in found.items()})
