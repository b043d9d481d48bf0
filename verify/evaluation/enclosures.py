"""Integrals, infinite sums, limits and expectations with a proved error. No estimate can refute a claim."""

import operator
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import reduce
from typing import Any, ClassVar

import flint
import sympy as sp
from flint import acb, arb, fmpq
from sympy import Expr, S

from ...notation import FUNCTIONS
from ...notation.operators import Cumulant, Operator, Probability, Quantile
from ..proofs.outcomes import NoBound, Unsupported
from ..proofs.tails import integral_tail, sum_tail
from ..symbolic.densities import against_densities
from ..symbolic.growth import exact_limit
from ..symbolic.identities import integrated
from .analytic import is_analytic, one_piece
from .arithmetic import Point
from .errors import Undefined, Unevaluable, refusals_as_unevaluable
from .evaluator import Evaluator
from .iterated import hoisted, last_range, measured_from, oscillates, written_out
from .operators import without_means
from .values import Value, ball, radius, real, simplest

# A tail begins at 2 to one of these powers, or ends at its reciprocal.
_INTEGRAL_BITS, _SUM_BITS = (7, 12, 24, 64, 200, 600), (7, 10, 13)
_MOST_EVALUATIONS = 20_000
_ITERATED = (sp.Integral, sp.Sum, sp.Product, sp.Limit, sp.Derivative, sp.Subs, Operator)


class Encloser(Evaluator):
    """An evaluator whose balls are proved where they can be. It aims at half the working precision.

    Attributes:
        is_proved: Whether the last ball rests on no estimate.
    """

    is_proved, _must_be_analytic = True, False

    def at(self, expression: Expr, point: Point, dps: int, digits: int = 0, doublings: int = 0) -> Value:
        self.is_proved = True
        return super().at(expression, point, dps, digits, doublings)

    def _call(self, head: Any, values: list[Value]) -> Value:
        is_piecewise = head in FUNCTIONS and FUNCTIONS[head].is_piecewise
        if self._must_be_analytic and is_piecewise:
            return one_piece(head, values)
        if self._must_be_analytic and not is_analytic(head, values):
            raise Undefined("it has a branch cut")
        if is_piecewise and self._is_sampling and acb in map(type, values):
            raise Unevaluable("a function with kinks has a complex argument")
        return super()._call(head, values)

    def _proved(self, node: Any, known: Point) -> Value:
        """The node's enclosure; else the sum of those of its terms; else an estimate."""
        if isinstance(node, sp.Sum | sp.Product):
            _, _, first, last = last_range(node)
            if first is -sp.oo or last is not sp.oo:  # its terms, or its two halves, come back here
                return self._sum(node, known)
        # Only its tail can show that a Fourier sum or integral converges.
        if not self._is_sampling and (not self._skips_values or oscillates(node)):
            with suppress(NoBound, Unevaluable):
                return self._ENCLOSURES[type(node)](self, _with_numbers(node, known))
            if isinstance(node, sp.Limit):
                raise Unevaluable("a limit was not found exactly")
            # The error of an estimate is relative, so a term estimated alone is not lost beside larger ones.
            if (
                isinstance(node, sp.Sum | sp.Integral)
                and (terms := sp.expand_mul(node.function, deep=False)).is_Add
            ):
                return sum(self._proved(node.func(term, *node.limits), known) for term in terms.args)
        self.is_proved = False
        return Evaluator._FORMS[type(node)](self, node, known)

    def _integral_enclosure(self, node: Any) -> Value:
        if (done := integrated(node)) != node:
            return self._value(done, {})
        integrand, x, low, high = last_range(node)
        integrand = _without_inner_sums(integrand, x)
        if high is -sp.oo or low is sp.oo:
            return -self._integral_enclosure(sp.Integral(integrand, (x, high, low)))
        if low.is_infinite or high.is_infinite:
            start = next((end for end in (low, high) if not end.is_infinite), S.Zero)
            halves = [
                measured_from(integrand, x, start, d) for d, e in ((1, high), (-1, low)) if e.is_infinite
            ]
            return sum(self._to_end(half, x, fmpq(1), end) for half in halves for end in (S.Zero, sp.oo))
        side = 1 if real(length := self._value(high - low, {})) > 0 else -1
        halves = [measured_from(integrand, x, *start) for start in ((low, side), (high, -side))]
        return side * sum(self._to_end(half, x, side * length / 2, S.Zero) for half in halves)

    def _to_end(self, integrand: Any, x: Any, start: Value, end: Any) -> Value:
        """The integral between `start` and `end`, which is 0 or infinity."""
        f, side = self._sampled(integrand, x, {}), 1 if end.is_infinite else -1
        with suppress(Unevaluable):
            if end == 0 and ball(f(arb(0).union(arb(2) ** -30))).is_finite():
                return self._quadrature(f, fmpq(0), start, arb(0))

        def parts() -> Iterator[tuple[Value, Value]]:
            reached, total = start, arb(0)
            for bits, tail in _tails(lambda bits: integral_tail(integrand, x, end, bits), _INTEGRAL_BITS):
                total += side * self._quadrature(f, reached, reached := fmpq(2) ** (side * bits), total)
                yield total, tail

        return _narrowest(parts())

    def _quadrature(self, f: Callable[[Value], Value], low: Value, high: Value, scale: Value) -> Value:
        """By Arb's Gauss-Legendre rule, with an error that is small beside the result or `scale`."""
        if self._skips_values:
            return arb(0, 2**20)
        raised: list[BaseException] = []  # python-flint cannot pass an exception on, such as Ctrl-C

        def integrand(z: Any, must_be_analytic: bool) -> Any:
            try:
                self._must_be_analytic = must_be_analytic
                return acb("nan" if raised else f(simplest(z)))
            except BaseException as error:
                raised.extend([] if isinstance(error, Unevaluable) else [error])
                return acb("nan")
            finally:
                self._must_be_analytic = False

        goal = _tolerance() / 16
        size = abs(integrand(acb(low + high) / 2, False)).mid()
        least = (abs(scale) + goal * (size if 0 < size < 1 else 1)) * goal
        found = acb.integral(
            integrand, low, high, rel_tol=goal, abs_tol=least, eval_limit=_MOST_EVALUATIONS, use_heap=True
        )
        for error in raised:
            raise error
        return ball(simplest(found))

    def _sum_enclosure(self, node: Any) -> Value:
        term, k, first, _ = last_range(node)
        term = _without_inner_sums(term.subs(k, k + first), k)
        is_sum, f = isinstance(node, sp.Sum), self._sampled(term, k, {})

        def parts() -> Iterator[tuple[Value, Value]]:
            count, total = 0, arb(not is_sum)
            for bits, tail in _tails(
                lambda bits: sum_tail(term if is_sum else sp.log(term), k, bits), _SUM_BITS
            ):
                terms = map(f, map(fmpq, range(count, count := 2**bits)))
                total = reduce(operator.add if is_sum else operator.mul, terms, total)
                yield total, tail if is_sum else total * tail.expm1()

        return _narrowest(parts())

    def _limit_enclosure(self, node: Any) -> Value:
        if (limit := exact_limit(node)) is None:
            raise NoBound
        return self._value(limit, {})

    def _by_differences(self, expression: Expr, x: Any, order: int, known: Point) -> Value:
        self.is_proved = False
        return super()._by_differences(expression, x, order, known)

    def _operator_enclosure(self, node: Any) -> Value:
        with refusals_as_unevaluable():
            form = against_densities(node, without_means(node.statistic))
        if form is None:
            raise NoBound
        return self._value(form, {})

    _ENCLOSURES: ClassVar[dict[type, Callable[..., Value]]] = {
        sp.Integral: _integral_enclosure,
        **dict.fromkeys((sp.Sum, sp.Product), _sum_enclosure),
        sp.Limit: _limit_enclosure,
        **dict.fromkeys((Cumulant, Probability, Quantile), _operator_enclosure),
    }
    _FORMS = Evaluator._FORMS | dict.fromkeys(_ENCLOSURES, _proved)


def _with_numbers(node: Any, known: Point) -> Any:
    """The node with the point's coordinates in place of its symbols."""
    values = {x: known.get(x.name) for x in node.free_symbols}
    if not all(isinstance(x, int | Fraction | fmpq | complex) for x in values.values()):
        raise NoBound
    return node.subs({x: _number(value) for x, value in values.items()})


def _number(x: Any) -> Any:
    if isinstance(x, complex):
        return sp.Rational(x.real) + sp.I * sp.Rational(x.imag)
    return sp.Rational(int(x.numerator), int(x.denominator))


def _without_inner_sums(term: Any, x: Any) -> Any:
    """The term with its finite sums written out. It may hold no other."""
    if hoisted(term := written_out(term), x)[0].has(*_ITERATED):
        raise NoBound
    return term


def _tails(tail: Callable[[int], Value], starts: Iterable[int]) -> Iterator[tuple[int, Value]]:
    """The tail from each of these starts at which it has a bound."""
    for bits in starts:
        try:
            yield bits, tail(bits)
        except Unsupported:
            return
        except NoBound:
            continue


def _narrowest(parts: Iterable[tuple[Value, Value]]) -> Value:
    """A head plus its tail: the first whose tail is sharp, or else the narrowest."""
    found = []
    with suppress(Unevaluable):
        for head, tail in parts:
            found.append(head + tail)
            if radius(tail) <= max(abs(head).mid() * _tolerance(), radius(head)):
                break
    if not found:
        raise NoBound
    return min(found, key=radius)


def _tolerance() -> Any:
    return arb(2) ** -(flint.ctx.prec // 2)
