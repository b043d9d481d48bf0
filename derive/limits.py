"""Limits on the order of a derivation."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from math import ceil, comb, inf, log
from numbers import Real
from typing import Any

from sympy import Rational, S

from ..notation import is_whole, whole


@dataclass(frozen=True)
class OrderLimit:
    """The highest order at which a kind of series is derived by default."""

    kind: str
    highest: int

    def check(self, order: Any, max_order: int | None = None) -> int:
        """Return `order` as an int, or refuse it. `max_order` replaces the limit."""
        asked = whole("order", order)
        highest = self.highest if max_order is None else whole("max_order", max_order)
        if asked > highest:
            raise ValueError(
                f"order {asked} is past the limit of {highest} for {self.kind}; "
                f"lift it with max_order={asked} (--max-order {asked} on the command line)"
            )
        return asked


def rounded_up(order: Any) -> tuple[Any, Rational]:
    """For an order such as 3/2, the next whole one and the excess. Any other is left to `check`."""
    if issubclass(type(order), Real) and 0 < order < inf and order % 1 != 0:
        if not is_whole(2 * order):
            raise ValueError(f"order must be a whole number or a half, 0 or more; got {order!r}")
        return ceil(order), S.Half
    return order, S.Zero


GAMMA = OrderLimit("a gamma-type series", 500)
EDGEWORTH = OrderLimit("a 1-D Edgeworth series", 20)
TENSOR = OrderLimit("tensor terms", 5)
ANY_BLOCKS = OrderLimit("a series for any blocks", 30)
ROOT = OrderLimit("the series of a root", 100)
EMITTED = OrderLimit("an emitted series", 100)

_MOST_MONOMIALS = 300_000


def gamma_limit(symbols: int) -> OrderLimit:
    """The limit when coefficients are polynomials in several symbols, whose size grows as order^symbols."""
    fits = (k for k in range(GAMMA.highest, 0, -1) if comb(k + symbols + 1, k) <= _MOST_MONOMIALS)
    return GAMMA if symbols <= 1 else OrderLimit(f"a gamma-type series in {symbols} symbols", next(fits, 1))


def check_size(order: int, symbols: int, size_at: Callable[[int], int]) -> None:
    """Refuse a series in several symbols if its sizes at lower orders foretell too many monomials."""
    if symbols < 2 or comb(2 * order + symbols + 1, symbols + 1) <= _MOST_MONOMIALS:
        return
    lower = sorted({ceil(order / 2**k) for k in range(1, int(order).bit_length())})
    for (first, before), (second, size) in pairwise((k, max(size_at(k), 1)) for k in lower):
        if log(size) + log(size / before) * log(order / second, second / first) > log(_MOST_MONOMIALS):
            raise ValueError(
                f"order {order} is past the limit for this formula, whose series in {symbols} symbols would "
                f"have over {_MOST_MONOMIALS:,} terms; lower it, set some symbols to numbers, or lift the "
                f"limit with max_order={order} (--max-order {order} on the command line)"
            )
