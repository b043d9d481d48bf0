"""A SymPy expression's value at a point. Rational arithmetic stays exact, and the rest is done in balls."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache, reduce
from operator import add, mul
from threading import get_ident
from typing import Any, ClassVar

import flint
import sympy as sp
from flint import acb, arb, fmpq
from sympy import Expr

from ...notation import FUNCTIONS, Condition
from ...notation.families import member_name
from ...notation.operators import Cumulant, Probability, Quantile
from ...numeric.precision import Context, context
from ..proofs.balls import CONSTANTS
from . import functions, operators
from .errors import Undefined, Unevaluable, refusals_as_unevaluable
from .values import (
    BITS_PER_DIGIT,
    Value,
    ball,
    exact,
    fraction,
    from_mpmath,
    is_exact,
    sharpened,
    sign,
    simplest,
    widened,
)

Point = Mapping[str, Any]
Resolver = Callable[[Context, Point, str], Any]
"""Gives the value of a symbol that is not a coordinate of the point."""

_MOST_WORK, _OPERATOR_WORK = 600_000, 1_500
_FEW_BITS = 20  # enough to see whether an expectation exists
_ROUNDED = 10**12  # a numerator as long as this may come from a rounded constant


class Arithmetic:
    """Evaluates the expressions of one claim, as far as they have no bound variable.

    Args:
        resolve: Gives the symbols that a point lacks.
        cost: The `work` of one call of `resolve`, in evaluations of mpmath's digamma.
        in_mpmath: Take the functions from mpmath: the second route.
        rounding: The relative error of the claim's long constants.

    Attributes:
        work: The nodes evaluated so far. Searches limit themselves by it, so as not to depend on a clock.
        is_estimate: Whether the last ball's radius rests on an estimate, as that of an integral does.
        met_complex: Whether a function of real numbers left the real line on the way to the last value.
        hidden_bits: To how many bits a part of the last value may agree with another, as erf x does with 1.
        seeks_hidden_bits: Whether to compute that, which only an identity needs.
    """

    seeks_hidden_bits = False

    def __init__(self, resolve: Resolver, cost: int, in_mpmath: bool = False, rounding: float = 0) -> None:
        self.ctx = _context_of(get_ident())
        self.work, self.is_estimate, self.met_complex, self.hidden_bits = 0, False, False, 0.0
        self._resolve, self._cost = resolve, cost
        self._in_mpmath, self._rounding = in_mpmath, rounding
        self._point: Point = {}
        self._most_work, self._is_sampling, self._skips_values = 0, False, False

    def at(self, expression: Expr, point: Point, dps: int, digits: int = 0, doublings: int = 0) -> Value:
        """The value at `dps` digits, which are doubled until `digits` are right or `doublings` are used."""
        self._point, self._most_work = point, self.work + _MOST_WORK
        self.is_estimate, self.met_complex, self.hidden_bits = False, False, 0.0
        with flint.ctx.workprec(int(dps * BITS_PER_DIGIT)):
            value = sharpened(
                lambda: self._value(expression, point),
                lambda value: value.rel_accuracy_bits() > digits * BITS_PER_DIGIT,
                doublings,
            )
        return value if is_exact(value) else simplest(value)

    def rational(self, expression: Expr, point: Point) -> Fraction:
        """A real value as a fraction: exact if it is rational, and else to 30 digits."""
        return fraction(self.at(expression, point, 30))

    def _value(self, node: Any, known: Point) -> Value:
        self.work += 1
        kind = type(node)
        if kind is sp.Mul or kind is sp.Add:
            return reduce(mul if kind is sp.Mul else add, [self._value(a, known) for a in node.args])
        if node.is_Rational:
            value = fmpq(node.p, node.q)
            is_rounded = self._rounding and node.q > 1 and abs(node.p) > _ROUNDED
            return widened(arb(value), arb(value) * self._rounding) if is_rounded else value
        if node.is_Symbol:
            if node.name in known:
                return exact(known[node.name])
            return self._from_referee(self._resolve, self._point, node.name)
        if kind is sp.Pow:
            base, exponent = node.args
            if exponent.is_Integer and exponent.p < 0 and _is_gamma(base):
                return functions.power(self._over_gamma(base, known), fmpq(-exponent.p))
            return self._call(kind, [self._value(base, known), self._value(exponent, known)])
        if node in CONSTANTS:
            return CONSTANTS[node]()
        if kind in self._FORMS:
            return self._FORMS[kind](self, node, known)
        if kind not in FUNCTIONS and kind not in functions.PARTS:
            return self._constant(node)
        return self._call(kind, [self._value(argument, known) for argument in node.args])

    def _call(self, head: Any, values: list[Value]) -> Value:
        self.work += 1 if head is sp.Pow else 3 + flint.ctx.prec // 50
        if self.work > self._most_work:
            raise Unevaluable("it takes too much work")
        if head is sp.Pow:
            result = functions.power(*values)
        elif self._in_mpmath and not self._is_sampling:
            result = functions.in_mpmath(self.ctx, head, values)
        else:
            result = functions.in_balls(head, values)
        if type(result) is acb and acb not in map(type, values) and not result.imag.contains(0):
            self.met_complex |= not self._is_sampling
        if self.seeks_hidden_bits and not self._is_sampling:
            self.hidden_bits = max(self.hidden_bits, functions.hidden_bits(head, values, result))
        return result

    def _over_gamma(self, node: Any, known: Point) -> Value:
        """The reciprocal of a gamma function, which is 0 at its poles."""
        if isinstance(node, sp.Abs):
            return self._call(sp.Abs, [self._over_gamma(node.args[0], known)])
        return simplest(ball(self._value(node.args[0], known) + isinstance(node, sp.factorial)).rgamma())

    def _constant(self, node: Any) -> Value:
        if node is sp.I:
            return acb(0, 1)
        if node.is_infinite:
            raise Undefined("it is infinite")
        if node.free_symbols or not (number := node.evalf(flint.ctx.prec // 3 + 5)).is_Float:
            raise Unevaluable(f"{node.func} has no numerical form here")
        return self._from_referee(lambda ctx: ctx.convert(number))

    def _from_referee(self, referee: Callable[..., Any], *arguments: Any) -> Value:
        """A value that comes with no bound. It is trusted to the precision asked for."""
        self.work += 40 * self._cost
        with self.ctx.workprec(flint.ctx.prec):
            number = referee(self.ctx, *arguments)
            if isinstance(number, int | Fraction):
                return exact(number)
            value = from_mpmath(self.ctx, number)
        return widened(value, (abs(value) + 1) / arb(2) ** (flint.ctx.prec - 8))

    def _operator(self, node: Any, _: Point) -> Value:
        self.work += _OPERATOR_WORK
        precision = _FEW_BITS if self._skips_values else flint.ctx.prec
        with refusals_as_unevaluable(), flint.ctx.workprec(precision):
            return self._from_referee(operators.value, node, self._point)

    def _member(self, node: Any, known: Point) -> Value:
        label = "".join(str(self._value(index, known)) for index in node.indices)
        return self._value(sp.Symbol(member_name(str(node.base), label)), known)

    def _piecewise(self, node: Any, known: Point) -> Value:
        for value, condition in node.args:
            if self._is_met(condition, known):
                return self._value(value, known)
        raise Unevaluable("none of its cases applies")

    def _is_met(self, condition: Any, known: Point) -> bool:
        if isinstance(condition, sp.Not):
            return not self._is_met(condition.args[0], known)
        if isinstance(condition, sp.And | sp.Or):
            return (all if isinstance(condition, sp.And) else any)(
                self._is_met(c, known) for c in condition.args
            )
        if condition in (sp.true, sp.false):
            return bool(condition)
        relation = Condition.of(condition) if condition.is_Relational else None
        if relation is None or (side := sign(self._value(relation.gap, known))) is None:
            raise Unevaluable("it is not clear which case applies")
        return side in relation.signs

    _FORMS: ClassVar[dict[type, Callable[..., Value]]] = {
        sp.Indexed: _member,
        sp.Piecewise: _piecewise,
        **dict.fromkeys((Cumulant, Probability, Quantile), _operator),
    }


def _is_gamma(node: Any) -> bool:
    return type(node.args[0] if type(node) is sp.Abs else node) in (sp.gamma, sp.factorial)


@lru_cache(maxsize=16)
def _context_of(thread: int) -> Context:
    """One context to a thread, since a context keeps its quadrature nodes."""
    return context(30)
