"""Points of a domain: the smallest first, then the extreme and the arbitrary."""

import random
from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import count, islice, pairwise, zip_longest
from math import ceil, floor
from operator import attrgetter
from typing import Any

from .coordinates import Coordinates
from .errors import Unevaluable
from .evaluator import Point
from .values import int_if_whole

_REAL_PART = attrgetter("real")


class Points(Coordinates):
    """Builds points one coordinate at a time."""

    def small(self, tries: int) -> Iterator[Point]:
        """The points nearest to the domain's corner, in order of distance."""
        places = len(self.names) + (len(self._base_points) > 1)
        vectors = (vector for total in count() for vector in _compositions(total, places)) if places else [()]
        for vector in islice(vectors, tries):
            *steps, base = vector if len(self._base_points) > 1 else (*vector, 0)
            if base < len(self._base_points):
                yield from self._build(
                    self._base_points[base], lambda at, values, steps=steps: values[steps[at] :][:1]
                )

    def extreme(self) -> Iterator[Point]:
        """Each coordinate in turn at each of its values, the last_range first, with the others small."""

        def along(place: int, rest: int) -> Iterator[Point]:
            def choose(at: int, values: list[Any]) -> list[Any]:
                if at != place or not values:
                    return values[: rest + 1][-1:]
                return list(
                    dict.fromkeys(
                        [max(values, key=_REAL_PART), min(values, key=_REAL_PART), *reversed(values)]
                    )
                )

            return self._build(self._base_points[min(rest, len(self._base_points) - 1)], choose)

        lines = [along(place, rest) for rest in (0, 4, 1, 15) for place in range(len(self.names))]
        return (point for points in zip_longest(*lines) for point in points if point is not None)

    def scattered(self, tries: int) -> Iterator[Point]:
        """Random combinations of small and extreme values."""
        rng = random.Random(1)
        for _ in range(tries):
            yield from self._build(
                rng.choice(self._base_points), lambda _, values: rng.sample(values, min(1, len(values)))
            )

    def generic(self, tries: int = 40) -> Iterator[Point]:
        """Moderate points at which nothing should vanish by accident."""
        rng = random.Random(2)

        def draw(name: str, point: Point) -> Any:
            return self._drawn(name, *self.limits(name, point), rng, attempt % 2)

        for attempt in range(tries):
            point = dict(self._base_points[-1 - attempt % len(self._base_points)])
            for name in self.names:
                point[name] = draw(name, point)
            yield from self._with_members(point, draw)

    def in_each_piece(self, cuts: Callable[[str, Point], list[Fraction]]) -> Iterator[Point]:
        """Random points, one between each two `cuts` of a coordinate; if it is whole, its first too."""
        rng = random.Random(4)
        firsts = 3 if len(self.domain.whole.intersection(self.names)) < 3 else 1

        def extended(point: Point, names: list[str]) -> Iterator[Point]:
            if not names:
                yield from self._with_random_members(point, rng)
                return
            name, (low, high) = names[0], self.limits(names[0], point)
            inner = [x for x in cuts(name, point) if (low is None or x > low) and (high is None or x < high)]
            values = []
            for a, b in (ends for ends in pairwise([low, *inner, high]) if not _round_the_same(*ends)):
                if name in self.domain.whole:
                    values += self._values(name, a, b)[:firsts]
                values.append(self._drawn(name, a, b, rng))
            for value in dict.fromkeys(values):
                yield from extended({**point, name: value}, names[1:])

        for base in self._base_points:
            yield from extended(base, self.names)

    def on_cuts(self, cuts: Callable[[str, Point], list[Fraction]]) -> Iterator[Point]:
        """Points with one coordinate or more on a cut or at an end, and the rest random."""
        rng = random.Random(5)

        def extended(point: Point, names: list[str], is_on: bool) -> Iterator[Point]:
            if not names:
                yield from self._with_random_members(point, rng)
                return
            name, ends = names[0], self.limits(names[0], point)
            special = [int_if_whole(x) for x in (*cuts(name, point), *ends) if x is not None]
            special = [x for x in special if name not in self.domain.whole or isinstance(x, int)]
            for value in dict.fromkeys(
                [*special, *[self._drawn(name, *ends, rng)] * (is_on or len(names) > 1)]
            ):
                if self._allows(known := {**point, name: value}):
                    yield from extended(known, names[1:], is_on or value in special)

        return extended(self._base_points[-1], self.names, False) if self.names else iter(())

    def near_ends(self) -> Iterator[Point]:
        """Each real coordinate in turn just inside each of its ends."""
        for point in islice(self.generic(), 1):
            for name in (name for name in self.names if name not in self.domain.whole):
                ends = zip(self.limits(name, point), (1, -1), strict=True)
                near = ({**point, name: end + Fraction(side, 100)} for end, side in ends if end is not None)
                yield from filter(self.contains, near)

    def every(self, most: int) -> list[Point] | None:
        """All the points of a finite domain; None if it has more than `most`."""
        if self._families.stems or len(self._base_points) > 1:
            return None
        found = list(self._base_points)
        for name in self.names:
            longer = []
            for point in found:
                low, high = self.limits(name, point)
                if low is None or high is None or (low < high and name not in self.domain.whole):
                    return None
                if len(longer) + high - low > most:
                    return None
                values = (
                    range(floor(low), ceil(high) + 1) if name in self.domain.whole else [int_if_whole(low)]
                )
                longer += [{**point, name: value} for value in values]
            found = longer
        return list(filter(self.contains, found))

    def _build(
        self, point: Point, choose: Callable[[int, list[Any]], list[Any]], at: int = 0
    ) -> Iterator[Point]:
        if at < len(self.names):
            name = self.names[at]
            for value in choose(at, self._values(name, *self.limits(name, point))):
                yield from self._build({**point, name: value}, choose, at + 1)
        else:  # half the time the members are simple, so that some are equal
            most = self._random.choice([4, None])
            yield from self._with_members(
                point,
                lambda name, known: self._random.choice(
                    self._values(name, *self.limits(name, known))[:most] or [0]
                ),
            )

    def _with_random_members(self, point: Point, rng: random.Random) -> Iterator[Point]:
        return self._with_members(
            point, lambda name, known: self._drawn(name, *self.limits(name, known), rng)
        )

    def _with_members(self, point: Point, draw: Callable[[str, Point], Any]) -> Iterator[Point]:
        """`point` with a value for each member of a family, if the result lies in the domain."""
        families, full = self._families, dict(point)
        with suppress(Unevaluable):
            labels = families.labels(point, self._evaluator)
            for members in map(families.members, labels):
                known = dict(point)
                for name in filter(members.__contains__, self.domain.names):
                    known[name] = full.setdefault(members[name], draw(name, known))
            if self.contains(point := families.rescaled(full, labels, self._evaluator)):
                yield point


def _round_the_same(a: Any, b: Any) -> bool:
    """Whether these are two roundings, to 30 digits, of one irrational number."""
    is_rounded = all(x is not None and min(abs(x.numerator), x.denominator) > 10**20 for x in (a, b))
    return is_rounded and abs(a - b) < abs(a) / 10**27


def _compositions(total: int, places: int) -> Iterator[tuple[int, ...]]:
    if places == 1:
        yield (total,)
        return
    for first in range(total + 1):
        yield from ((first, *rest) for rest in _compositions(total - first, places - 1))
