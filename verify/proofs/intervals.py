"""Positivity in one variable: a model at each end and touching point, and bisection between them."""

from collections import deque
from contextlib import suppress
from typing import Any, NamedTuple

import sympy as sp
from flint import ctx
from sympy import Rational, S

from ...notation import plain
from .balls import ball, constant, is_zero, midpoint, precision_for, sign_at
from .expansions import expand
from .forms import is_smooth
from .models import Model, term
from .monomials import T
from .outcomes import NoBound, Unsupported
from .taylor import is_positive_on, usable_order

_ORDERS = (5, 9, 15, 24)
_BITS = (2, 3, 4, 5, 6, 8, 11, 16, 24, 40, 64, 128, 256, 1024)  # a model reaches 2^-bits from its end
_NARROW, _NARROWEST = Rational(1, 2**12), Rational(1, 2**64)
_MOST_PIECES, _MOST_SPLITS = 4000, 12
_UNITS = (S.One, sp.pi, sp.E, 1 / sp.E, sp.log(2), 1 / sp.pi)


class Interval(NamedTuple):
    """The numbers between two exact ends, which may be infinite."""

    low: Any
    high: Any
    has_low: bool
    has_high: bool


class Fails(Exception):
    """The expression has the wrong sign at `point`."""

    def __init__(self, point: Any) -> None:
        self.point = point


class _Stalled(Exception):
    """Bisection makes no progress at `point`."""

    def __init__(self, point: Any) -> None:
        self.point = point


def model_at(expression: Any, x: Any, end: Any, side: int, bits: int, order: int) -> Model:
    """The model in t, where x = end + side t, or x = -side/t at an infinite end."""
    terms = [term(-side, T.to(-1))] if end.is_infinite else [term(end), term(side, T)]
    return expand(expression, x, Model(bits, order).of(terms))


def _orders(expression: Any) -> list[int]:
    return sorted({usable_order(expression, order) for order in _ORDERS})


def limit_at(expression: Any, x: Any, end: Any, side: int) -> Any:
    """The finite limit from one side."""
    for order in _orders(expression):
        with suppress(NoBound):
            if (limit := model_at(expression, x, end, side, 40, order).limit()) is not None:
                return limit
    raise NoBound(f"a side has no finite value at {x.name} = {plain(end)}")


class Cover:
    """One attempt to show that an expression in x is real and above zero, or if not `strict`, not below.

    It raises `Fails` or `NoBound` unless it succeeds.
    """

    def __init__(self, expression: Any, x: Any, strict: bool, is_whole: bool) -> None:
        self.expression, self.x, self.strict, self.is_whole = expression, x, strict, is_whole
        self.limits: list[tuple[Any, tuple[int, ...]]] = []
        """The points at which a limit stood in for the value, each with the sides it was taken from."""
        self._expanded: list[Any] = []
        self._pieces = self._points = self._splits = 0
        self._order = 12

    def show(self, interval: Interval) -> str:
        """The account of the proof. Whole numbers need closed whole ends."""
        low, high, has_low, has_high = interval
        if low == high:
            self._point(low, ())
        elif self.is_whole:
            first = low if low.is_finite else self._end(low, 1, high)
            self._middle(first, high if high.is_finite else self._end(high, -1, low))
        else:
            for end, side, is_closed in ((low, 1, has_low), (high, -1, has_high)):
                if is_closed:
                    self._point(end, (side,))
            self._between(low, high)
        places = ", ".join(dict.fromkeys(map(plain, self._expanded)))
        steps = {
            f"series with bounded remainders at {self.x.name} = {places}": places,
            f"Taylor models on {self._pieces} interval{'s' * (self._pieces > 1)}": self._pieces,
            f"the value at {self._points} point{'s' * (self._points > 1)}": self._points,
        }
        return " and ".join(step for step, is_used in steps.items() if is_used)

    def _point(self, point: Any, sides: tuple[int, ...]) -> None:
        self._points += 1
        try:
            sign = sign_at(self.expression, {self.x: point})
        except NoBound:
            if not (sides and is_smooth(self.expression, but=(sp.Abs,))):
                raise NoBound(f"the sign at {self.x.name} = {plain(point)} is not known") from None
            limits = [limit_at(self.expression, self.x, point, side) for side in sides]
            if not is_zero(limits[0] - limits[-1]) or sign_at(limits[0], {}) < self.strict:
                raise NoBound(f"a side has no value at {self.x.name} = {plain(point)}") from None
            self.limits.append((point, sides))
        else:
            if sign < self.strict:
                raise Fails(point)

    def _between(self, low: Any, high: Any) -> None:
        """The open interval."""
        first, last = self._end(low, 1, high), self._end(high, -1, low)
        try:
            self._middle(first, last)
        except _Stalled as stalled:
            point = _nearby_constant(stalled.point, _NARROWEST * 2**10 * (1 + abs(stalled.point)), 10**6)
            self._splits += 1
            if point is None or self._splits > _MOST_SPLITS or not _in_order(low, point, high):
                place = f"{self.x.name} = {stalled.point.n(8)}"
                raise NoBound(f"the sides touch, or one has no real value, near {place}") from None
            self._point(point, (1, -1))
            self._between(low, point)
            self._between(point, high)

    def _end(self, end: Any, side: int, other: Any) -> Any:
        """A rational point up to which the claim is shown, from `end` inward."""
        reaches = [bits for bits in _BITS if _in_order(*(end, _inward(end, side, bits - 1), other)[::side])]
        for bits in reaches[:7] if end.is_finite else ():
            if self._is_positive(constant(end), constant(S.Half**bits)):
                self._pieces += 1
                return _inward(end, side, bits)
        try:
            for order in _orders(self.expression):
                if any(self._sign_near(end, side, bits, order) is not None for bits in reaches[-6::5]):
                    break
            else:
                raise NoBound(f"no series decides the sign near {self.x.name} = {plain(end)}")
        except Unsupported as reason:
            raise NoBound(f"{reason}, as {self.x.name} tends to {plain(end)}") from None
        self._order = max(self._order, order + 5)
        for bits in reaches:
            if (sign := self._sign_near(end, side, bits, order)) is not None:
                if sign < self.strict:
                    raise Fails(_inward(end, side, bits))
                self._expanded.append(end)
                return _inward(end, side, bits)
        raise AssertionError("one of these intervals gave a sign above")

    def _sign_near(self, end: Any, side: int, bits: int, order: int) -> int | None:
        try:
            model = model_at(self.expression, self.x, end, side, bits, order)
            return (model.sign() or None) if model.terms else 0
        except Unsupported:
            raise
        except NoBound:
            return None

    def _is_positive(self, middle: Any, radius: Any) -> bool:
        order = usable_order(self.expression, self._order)
        return is_positive_on(self.expression, self.x, middle, radius, order)

    def _middle(self, first: Any, last: Any) -> None:
        """The closed interval between rational ends."""
        with ctx.workprec(max(precision_for(self.expression, {self.x: end}) for end in (first, last))):
            self._bisect(first, last)

    def _bisect(self, first: Any, last: Any) -> None:
        """Wide pieces come first, to meet a failure early."""
        waiting = deque([(first, last)] if first <= last else [])
        while waiting:
            low, high = waiting.popleft()
            if self.is_whole and high - low < 4:
                for point in range(low, high + 1):
                    self._point(S(point), ())
                continue
            if self._is_positive(constant((low + high) / 2), constant((high - low) / 2)):
                self._pieces += 1
                continue
            middle = _cut(low, high)
            if self.is_whole:
                middle = sp.floor(middle)
            self._probe(middle, high - low)
            if not self.is_whole and high - low < _NARROW * abs(middle):
                self._look_for_touch(middle, 8 * (high - low), first, last)
            if self._pieces + len(waiting) > _MOST_PIECES:
                raise NoBound(f"the sides are too close near {self.x.name} = {middle.n(8)}")
            waiting += [(low, middle), (middle + int(self.is_whole), high)]

    def _look_for_touch(self, middle: Any, reach: Any, first: Any, last: Any) -> None:
        """Stop early at a simple point nearby: at a zero of high order the digits run out before long."""
        point = _nearby_constant(middle, reach, 30)
        if point is not None and _in_order(first, point, last):
            with suppress(NoBound):
                if ball(self.expression, {self.x: constant(point)}) > 0:
                    return
            raise _Stalled(midpoint(constant(point)))

    def _probe(self, middle: Any, width: Any) -> None:
        """Stop if the claim fails at `middle`, or if halving is of no use there."""
        try:
            value = ball(self.expression, {self.x: constant(middle)})
        except Unsupported:
            raise
        except NoBound:
            value = None
        if value is not None and value < 0:
            raise Fails(middle)
        if not self.is_whole and (value is None or not value > 0 or width < _NARROWEST * (abs(middle) or 1)):
            raise _Stalled(middle)


def _cut(low: Any, high: Any) -> Any:
    """Where to cut: at 0, or else halfway in scale if the ends are far apart in scale."""
    if low < 0 < high:
        return S.Zero
    if high <= 0:
        return -_cut(-high, -low)
    if high > 16 * low > 0:
        return low * 2 ** (int(high / low).bit_length() // 2)
    return (low + high) / 2


def _inward(end: Any, side: int, bits: int) -> Any:
    """A rational point that a model of this reach covers, close to the last."""
    if end.is_infinite:
        return S(-side * 2**bits)
    if end.is_Rational:
        return end + side * S.Half**bits
    point = midpoint(constant(end)) + side * S.Half**bits * Rational(7, 8)
    return point if constant(end).rad() < constant(S.Half**bits / 16) else end


def _in_order(low: Any, point: Any, high: Any) -> bool:
    with suppress(NoBound):
        return point.is_finite and all(
            a.is_infinite or b.is_infinite or constant(b - a) > 0 for a, b in ((low, point), (point, high))
        )
    return False


def _nearby_constant(point: Any, reach: Any, denominator: int) -> Any:
    """A simple exact number within `reach` of `point`, or None. A wrong guess can only cost the proof."""
    guesses = [(point / midpoint(constant(unit))).limit_denominator(denominator) * unit for unit in _UNITS]
    guesses.append(sp.sign(point) * sp.sqrt((point**2).limit_denominator(denominator)))
    return next((guess for guess in guesses if abs(constant(guess - point)) < constant(reach)), None)
