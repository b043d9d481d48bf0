"""The values that each symbol may take in a domain, and those that are worth trying."""

import random
from collections.abc import Collection, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache, lru_cache
from math import ceil, floor
from typing import Any

from ...notation.domain import Domain
from ...notation.relation import Condition
from .errors import Unevaluable
from .evaluator import Evaluator, Point
from .families import Families, scalar_names
from .values import int_if_whole, is_nonzero, sign

Limits = tuple[Fraction | None, Fraction | None]

_MOST_COUNTED, _MOST_ALONE = 101, 3_000  # for the limit of a sum, among other symbols and alone
_STEPS = (*range(12), 13, 16, 19, 23, 29, 37, 50, 100, 1000)
_PARTS = tuple(map(Fraction, ("1/2", "1/4", "3/4", "1/10", "9/10", "1/1000", "999/1000")))


class Coordinates:
    """The bounds on each coordinate of a point, given the earlier ones, and values within them.

    Args:
        domain: The symbols and their conditions.
        families: The indexed families. Their members come last, and take random values.
        base_points: Partial points to start from, smallest first.
        evaluator: Evaluates the conditions.
        without: A symbol to leave out: the large variable of a series.
        far: The extreme values are 10^far and 10^-far.
        critical_values: Further values to try.
        costly: Symbols, such as the limit of a sum, whose large values would take too long.
    """

    def __init__(
        self,
        domain: Domain,
        families: Families,
        base_points: Sequence[Point],
        evaluator: Evaluator,
        without: str | None = None,
        far: int = 12,
        critical_values: Sequence[Fraction] = (),
        costly: Collection[str] = (),
    ) -> None:
        self.domain = domain
        self.names = [name for name in domain.names if name != without and name not in families.stems]
        self._families = families
        self._random = random.Random(3)
        self._base_points = base_points
        self._evaluator = evaluator
        self._far = 10**far
        self._critical_values = critical_values
        self._costly = costly
        self._values = cache(self._listed)

    def contains(self, point: Point) -> bool:
        """Whether `point` meets every condition on its coordinates."""
        families = self._families
        try:
            members = map(families.members, families.labels(point, self._evaluator))
            views = [{**point, **{name: point.get(own) for name, own in m.items()}} for m in members]
            return (
                all(None not in view.values() for view in views)
                and all(self._meets(c, view) for view in views or [point] for c in self.domain.conditions)
                and all(self._meets(total, point) for total in families.totals)
            )
        except Unevaluable:
            return False

    def limits(self, name: str, point: Point) -> Limits:
        """The least and greatest value of one coordinate, given the earlier ones."""
        ends: dict[int, list[Fraction]] = {1: [], -1: []}
        for bound in self.domain.bounds[name]:
            with suppress(Unevaluable):
                ends[bound.side].append(self._evaluator.rational(bound.value, point))
        return max(ends[1], default=None), min(ends[-1], default=None)

    def _allows(self, point: Point) -> bool:
        """Whether the conditions on the coordinates chosen so far are met."""
        with suppress(Unevaluable):
            return all(self._meets(condition, point) for condition in self.domain.conditions)
        return False

    def _meets(self, condition: Condition, point: Point) -> bool:
        gap, names = _gap_and_names(condition)
        if not names <= point.keys():
            return True
        value = self._evaluator.at(gap, point, 30, 1, doublings=2)
        if condition.relation in ("=", "!="):
            return is_nonzero(value) if condition.relation == "!=" else value == 0
        return sign(value) in condition.signs

    def _drawn(self, name: str, low: Any, high: Any, rng: random.Random, other: int = 0) -> Any:
        """A moderate random value between the limits. With `other` = 1 it is larger, or negative."""
        if name in self.domain.complex:
            return complex(rng.randrange(1, 200) * (-1) ** other, rng.randrange(-200, 200)) / 128
        step = Fraction(rng.randrange(300, 4000), 1009) + 3 * (name in self.domain.whole) + other
        if low is not None and high is not None and high - low < 2 * step:
            value = low + (high - low) * Fraction(rng.randrange(100, 900), 1009)
        elif low is not None and (low >= 0 or (high is None and low > -step)):
            value = low + step
        elif high is not None and (high <= 0 or high < step):
            value = high - step
        else:
            value = step / 2 * (-1 if other and (low is None or low < -step) else 1)
        return round(value) if name in self.domain.whole else int_if_whole(value)

    def _listed(self, name: str, low: Any, high: Any) -> list[Any]:
        """The values to try for one coordinate, the simplest first."""
        if name in self.domain.complex:
            return [1, 1j, -1, 0, 2, 1 + 1j, -1j, -1 + 0.5j, -2 - 1j, 0.5 - 0.25j, 3 + 10j, -20.5 - 7j]
        if low is None and high is None:
            values = [1, 2, -1, 0, *(side * x for x in self._offsets(name) for side in (1, -1))]
        else:
            start, side = (low, 1) if low is not None else (high, -1)
            whole = side * ceil(side * start)
            values = [whole + side * step for step in _STEPS] + [
                start + side * x for x in self._offsets(name)
            ]
        if low is not None and high is not None:
            parts = (*_PARTS, Fraction(1, self._far), 1 - Fraction(1, self._far), 1)
            values += [floor(high), *(low + (high - low) * part for part in parts)]
        if len(self.names) == 1 and (name in self.domain.whole or low is not None):
            values += [(low or 0) // 1 + step for step in range(12, 100)]
        # An end that is surely excluded would waste the first value.
        bounds, most = self.domain.bounds[name], _MOST_ALONE if len(self.domain.names) == 1 else _MOST_COUNTED
        excluded = {
            end for side, end in ((1, low), (-1, high)) if all(b.strict for b in bounds if b.side == side)
        }
        return [
            value
            for value in dict.fromkeys(map(int_if_whole, [*values, *self._critical_values]))
            if (low is None or value >= low) and (high is None or value <= high) and value not in excluded
            if name not in self.domain.whole or isinstance(value, int)
            if name not in self._costly
            or abs(value - (low or 0)) <= most
            or (most == _MOST_ALONE and abs(value) >= 10**6)
        ]

    def _offsets(self, name: str) -> list[Any]:
        large = [3, 10, 100, 10**4, 10**6, self._far]
        if name in self.domain.whole:
            return large
        return [0, *_PARTS[:4], Fraction(3, 2), Fraction(7, 3), *large, *(Fraction(1, x) for x in large)]


@lru_cache(maxsize=256)
def _gap_and_names(condition: Condition) -> tuple[Any, set[str]]:
    return condition.gap, scalar_names(condition.left, condition.right)
