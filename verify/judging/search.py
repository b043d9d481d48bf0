"""The search for a point at which an identity or an inequality fails."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import chain, islice
from math import isqrt

from ..evaluation.errors import Divergent, Unevaluable
from ..evaluation.evaluator import Point
from ..evaluation.points import Points
from .point_tests import Outcome, PointTests

# A stage of the search ends after this work, or three times as much if it has tried fewer points.
_WORK, _ENOUGH_POINTS = 12_000, 14


class CounterexampleSearch(PointTests):
    """Chooses the points at which to test one claim."""

    def quick_search(self, points: Points) -> Point | None:
        """A failure among the first few small and generic points."""
        few = 1 if self.problem.is_slow else 4
        return self._first([islice(points.small(20), few), islice(points.generic(), few)], points)

    def wide_search(self, points: Points, effort: float) -> Point | None:
        """A failure anywhere, as far as an amount of work in proportion to `effort` can find one."""
        stages = [points.small(int(30 * effort)), islice(points.extreme(), int(60 * effort))]
        if not self.problem.is_slow:
            further = [points.scattered(int(10 * effort)), self._descent(points)] if effort >= 1 else []
            return self._first([*stages, *further], points)
        if effort < 1:
            return None
        self._check_convergence(points)
        return self._first(stages[: 1 if self.is_identity else 2], points)

    def special_search(self, points: Points, roots: list[Fraction]) -> Point | None:
        """A failure where a pole is likely."""
        if self.problem.is_slow:
            self._check_convergence(points)
            return None
        cuts = [Fraction(0), Fraction(1), Fraction(-1), *roots]
        return self._first([points.small(8), islice(points.on_cuts(lambda *_: cuts), 24)], points)

    def first_failure(self, candidates: Iterable[Point], points: Points) -> Point | None:
        """A failure among all of the `candidates`."""
        found = next((point for point in candidates if self.outcome(point) is Outcome.FAILS), None)
        return None if found is None else self._simplified(found, points)

    def _check_convergence(self, points: Points) -> None:
        for point in self._affordable(chain(islice(points.extreme(), 24), points.small(12))):
            try:
                for side in (self.claim.left, self.claim.right):
                    self._evaluator.check_convergence(side, point)
            except Unevaluable as error:
                if isinstance(error, Divergent):
                    self._without_value(point, error)

    def _first(self, stages: list[Iterator[Point]], points: Points) -> Point | None:
        return self.first_failure(chain.from_iterable(map(self._affordable, stages)), points)

    def _affordable(self, points: Iterable[Point]) -> Iterator[Point]:
        start = self._evaluator.work
        for count, point in enumerate(points):
            yield point
            if self._evaluator.work - start > _WORK * (1 if count >= _ENOUGH_POINTS else 3):
                return

    def _descent(self, points: Points) -> Iterator[Point]:
        """Coordinate descent from the moderate points of least margin, to find a minimum between them."""
        margins = self._margins
        moderate = [
            key
            for key in margins
            if all(not isinstance(v, int | Fraction) or 1e-2 < abs(v) < 60 for _, v in key)
        ]
        real = [name for name in points.names if name not in {*points.domain.whole, *points.domain.complex}]
        # The tightest point of all, and the tightest of the first few, which lie near the domain's corner.
        for best in dict.fromkeys(
            min(part, key=margins.__getitem__) for part in (moderate, moderate[:8]) if part
        ):
            step = Fraction(1, 2)
            for _ in range(40):
                moved = [
                    {**dict(best), name: dict(best)[name] + side * step} for name in real for side in (1, -1)
                ]
                yield from filter(points.contains, moved)
                keys = [key for point in moved if (key := tuple(point.items())) in margins]
                lowest = min([best, *keys], key=margins.__getitem__)
                best, step = lowest, step / 4 if lowest == best else step

    def _simplified(self, point: Point, points: Points) -> Point:
        """A small point that fails, or else `point`; then each whole coordinate is lowered by bisection."""
        small = self._affordable(points.small(5 if self.problem.is_slow else 200))
        point = next((p for p in small if self.outcome(p) is Outcome.FAILS), point)
        # Twice, since a lower dimension leaves room for fewer degrees of freedom.
        for name in points.names[::-1] * 2:
            low, high = 0, point[name]
            while isinstance(high, int) and high - low > 1 + high // 10**6:
                # Halve the number of digits first, then the distance.
                middle = isqrt((low + 1) * high) if high > 4 * (low + 1) else (low + high) // 2
                trial = {**point, name: middle}
                if points.contains(trial) and self.outcome(trial) is Outcome.FAILS:
                    point, high = trial, middle
                else:
                    low = middle
        return point
