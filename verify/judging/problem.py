"""A claim's symbols, domain and large variable."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from math import inf
from typing import Any

import mpmath
from sympy import Derivative, Expr, Integral, Limit, Product, Sum, Symbol, Tuple, binomial, factorial, oo

from ...notation import Condition, decide, plain
from ...notation.domain import Domain, counting
from ...notation.operators import Operator
from ..evaluation.enclosures import Encloser
from ..evaluation.errors import Unevaluable
from ..evaluation.evaluator import Evaluator, Point, digits_in
from ..evaluation.families import Families, scalar_names
from ..evaluation.points import Points
from ..evaluation.values import (
    BITS_PER_DIGIT,
    Value,
    bits,
    fraction,
    int_if_whole,
    is_exact,
    is_nonzero,
    to_mpmath,
)
from ..reading.approach import Approach
from ..sides.expression import ExactSide
from ..symbolic.remainder import Remainder
from ..verdict import Counterexample


class Problem:
    """The exact side, the domain with its defaults, and evaluators for it.

    Attributes:
        rounding: The relative error of the constants that were rounded, if any were.
        infinite: The integrals, and the sums and products without an end.
        is_estimated: Whether a value may come with an estimate of its error, and not a bound.
    """

    def __init__(
        self,
        exact_side: ExactSide,
        stated: Domain,
        sides: Sequence[Expr],
        variable: str | None,
        rounding: float = 0,
        approach: Approach | None = None,
    ) -> None:
        self.exact_side, self.approach = exact_side, approach
        self.variable, self.rounding, self._sides = variable, rounding, sides
        self.families = families = Families(sides, stated)
        parts = [*sides, *(total.gap for total in families.totals)]
        self._used = scalar_names(*parts)
        domain = (exact_side.domain | families.domain).rewritten(lambda x: exact_side.rewrite(x, variable)[0])
        for name in filter(exact_side.is_derived, domain.names):
            raise ValueError(f"domain cannot restrict {name}, which follows from the other parameters")
        free = {
            name
            for name in [*self._used, *families.stems, variable]
            if name and not exact_side.is_derived(name)
        }
        self._counting = counting(parts)
        domain = (domain.covering(free) if families.stems else domain).completed(
            free, self._counting, variable
        )
        order = sorted(domain.names, key=lambda name: (name == variable, name in families.stems))
        self.domain = replace(domain, names=tuple(order))
        self.evaluator, self.second_route = (
            Evaluator(exact_side.resolve, exact_side.cost, in_mpmath, rounding) for in_mpmath in (False, True)
        )
        self.encloser = Encloser(exact_side.resolve, exact_side.cost, rounding=rounding)
        self.digits = digits_in(*sides) if not rounding else 3
        whole: Any = Tuple(*sides)
        self.infinite = _infinite(whole)
        self.is_slow = bool(self.infinite) or whole.has(Limit, Operator)
        self.is_estimated = has_estimates(whole) or exact_side.definition(variable) is None
        # At how many points a proved series is confirmed.
        self.confirmations = (
            2 if (len(self.domain.names) > 1 or len(exact_side.base_points) > 1) and not self.is_slow else 1
        )

    @property
    def fixed_domain(self) -> Domain:
        """What the engine may assume of the symbols other than the large variable."""
        return self.domain.without(str(self.variable)) | Domain.of(self.domain.given, ["whole", ">"])

    @property
    def likely_whole(self) -> list[str]:
        """The symbols that are real only by default, and stand as the n of n! does."""
        counts = Tuple(*Tuple(*self._sides).atoms(factorial, binomial))
        undeclared = {*self.domain.names} - self.domain.real - self.domain.complex - self.domain.whole
        return sorted(undeclared & {"k", "m", "n", "N"} & set(map(str, counts.free_symbols)))

    @property
    def allows_substitution(self) -> bool:
        """Whether values can be put in place of its symbols."""
        return type(self.exact_side) is ExactSide and not self.families.stems

    def shown(self, part: Expr | Remainder) -> str:
        """As text, in the caller's variable."""
        if isinstance(part, Remainder):
            return f"{'o' if part.little else 'O'}({plain(self.as_written(part.size).as_coeff_Mul()[1])})"
        return plain(self.as_written(part))

    def as_written(self, expression: Expr) -> Any:
        """In the caller's variable."""
        return self.approach.in_x(expression) if self.approach else expression

    def allows(self, values: Mapping[Any, Any]) -> bool:
        """Whether the domain may hold points with these values."""
        if any(s.name in self.domain.whole and x.is_integer is False for s, x in values.items()):
            return False
        rest = self.domain.without(*map(str, values))
        return all(
            decide(c.rewritten(lambda side: side.subs(values)), rest) is not False
            for c in self.domain.conditions
        )

    def substituted(self, values: Mapping[Any, Any]) -> "Problem":
        """The claim with these values in place of symbols."""
        conditions = (c.rewritten(lambda side: side.subs(values)) for c in self.domain.conditions)
        names = [name for name in self.domain.names if Symbol(name) not in values]
        domain = replace(
            self.domain,
            names=tuple(names),
            whole=self.domain.whole.intersection(names),
            conditions=tuple(c for c in conditions if c.names),
        )
        exact_side = ExactSide(self.exact_side.expression.subs(values), self.exact_side.values)
        sides = [side.subs(values) for side in self._sides]
        return Problem(exact_side, domain, sides, self.variable, self.rounding, self.approach)

    def narrowed(self, condition: Condition) -> "Problem":
        """The claim where `condition` is met too."""
        domain = self.domain | Domain.of(conditions=[condition])
        return Problem(self.exact_side, domain, self._sides, self.variable, self.rounding, self.approach)

    def points(
        self,
        without: str | None = None,
        critical_values: Sequence[Fraction] = (),
        cheap: bool = False,
        also: Iterable[Condition] = (),
    ) -> Points:
        """The domain's points that meet the conditions `also`. The extreme ones expose the least constant.

        Limits of sums stay modest, unless what will be evaluated is `cheap`.
        """
        far = 12 + 2 * self.digits
        costly = () if cheap else self._counting
        return Points(
            replace(self.domain, conditions=(*self.domain.conditions, *also)),
            self.families,
            self.exact_side.base_points,
            self.evaluator,
            without,
            far,
            critical_values,
            costly,
        )

    def proved_value(self, expression: Expr, point: Point) -> Value | None:
        """A ball that rests on no estimate and excludes 0. The digits are doubled while that helps."""
        size = inf
        with suppress(Unevaluable):
            for dps in (12, 24, 48, 96, 192, 384):
                value = self.encloser.at(expression, point, dps)
                if not self.encloser.is_proved or not (is_nonzero(value) or bits(value) < size):
                    break
                if is_nonzero(value):
                    return value
                size = bits(value) - 1
        return None

    def is_nonzero(self, expression: Expr, point: Point, dps: int) -> bool:
        """Whether `expression` is certainly not 0 at `point`."""
        return is_nonzero(self.evaluator.at(expression, point, dps)) and (
            not has_estimates(expression) or self.proved_value(expression, point) is not None
        )

    def counterexample(self, point: Point, dps: int, *sides: Expr) -> Counterexample:
        """The values of `sides` at `point`, with enough digits to tell the first two apart."""
        evaluator = self.evaluator
        gap, size = (
            evaluator.at(part, point, dps, 3, 6 * (not self.is_slow))
            for part in (sides[0] - sides[1], sides[0])
        )
        shared = (bits(size) - bits(gap)) / BITS_PER_DIGIT if is_nonzero(gap) and is_nonzero(size) else 0
        digits = 6 + max(0, int(shared) - 2)
        values = [
            self._in_mpmath(evaluator.at(side, point, max(dps, digits + 10), digits + 3, 2), digits)
            for side in sides
        ]
        shown = self.exact_side.describe(self.families.trimmed(point, evaluator))
        for name in sorted(self._used):
            if self.exact_side.is_derived(name) and Symbol(name) != self.exact_side.expression:
                with suppress(Unevaluable):
                    value = evaluator.at(Symbol(name), point, dps)
                    shown[name] = (
                        int_if_whole(fraction(value)) if is_exact(value) else self._in_mpmath(value, digits)
                    )
        shown = dict(sorted(shown.items(), key=lambda item: isinstance(item[1], str)))  # numbers first
        return Counterexample(shown, *values, digits=digits)

    def _in_mpmath(self, value: Value, digits: int) -> Any:
        ctx = self.evaluator.ctx
        with ctx.workdps(digits + 20):
            return mpmath.mp.convert(ctx.convert(to_mpmath(ctx, value) if is_nonzero(value) else 0))


def has_estimates(expression: Any) -> bool:
    """Whether the first route only estimates the error of its value."""
    return expression.has(Limit, Derivative, Operator) or bool(_infinite(expression))


def _infinite(expression: Any) -> list[Any]:
    sums = expression.atoms(Sum, Product)
    return [*expression.atoms(Integral), *(s for s in sums if Tuple(*s.limits).has(oo, -oo))]
