"""A series at a point is judged in a large variable, and reported in the caller's."""

from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

from sympy import Dummy, Expr, Symbol, log

from ...derive.result import small_of
from ...notation import plain
from ..verdict import Counterexample


class Approach(NamedTuple):
    """`x` tends to `point`, from above (`side` 1) or below (-1), as `large` grows."""

    x: Symbol
    point: Any
    side: int
    large: Symbol

    @property
    def value(self) -> Any:
        """x in the large variable."""
        return -self.large if self.point.is_infinite else self.point + self.side / self.large

    def in_x(self, expression: Any) -> Expr:
        """An expression in the large variable, rewritten in x."""
        small = Dummy(positive=True)
        in_small = expression.xreplace({log(self.large): -log(small), self.large: 1 / small})
        return in_small.xreplace({small: small_of(self.x, self.point, self.side)})

    def example(self, found: Counterexample) -> Counterexample:
        """The counterexample, at a value of x."""
        point = dict(found.point)
        x = self.value.subs(self.large, point.pop(self.large.name))
        x = x.subs({name: value for name, value in point.items() if isinstance(value, int | Fraction)})
        return replace(found, point=point | {self.x.name: Fraction(x.p, x.q) if x.is_Rational else plain(x)})

    def __str__(self) -> str:
        side = "" if self.point.is_infinite else f" from {'above' if self.side > 0 else 'below'}"
        return f"{self.x} -> {plain(self.point)}{side}"
