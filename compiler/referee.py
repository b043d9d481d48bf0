"""A formula's true value by mpmath, and the error of a double against it."""

from collections.abc import Sequence
from functools import reduce
from itertools import cycle
from math import frexp, inf, isnan, nan
from operator import add, mul
from sys import float_info
from typing import Any

import flint
from flint import arb
from sympy import Expr, Symbol, besselk, bessely, erfc, exp, polylog
from sympy.codegen.cfunctions import expm1, log1p

from ..derive.fitting.balls import Values
from ..derive.fitting.choices import Choice
from ..derive.fitting.program import CONSTANTS, Program, in_primitives
from ..derive.fitting.saddles import OF_ORDER
from ..derive.fitting.stable_forms import Side
from ..notation import FUNCTIONS
from ..notation.rows.heads import barnesg, erfcx, logbarnesg
from ..numeric.precision import Real, context

# Past these mpmath takes seconds for one gamma function, so the formula is then evaluated in balls.
_MOST_BITS, _LONG, _MOST_LONG_RUNS = 1_400, 700, 60
_SHIFT = 1e-15  # the relative change of the arguments whose effect an error may have


class Referee:
    """Evaluates one formula. Every inexact result is perturbed in its last bits, so that digits lost to
    cancellation come out differently at each precision."""

    def __init__(self, formula: Expr, arguments: Sequence[Symbol]) -> None:
        self.ctx = context(30)
        self._program = Program(in_primitives(formula), arguments)
        self._as_written = Program(formula, arguments, rewrite=False)
        self._in_balls = Values(formula, *arguments)
        self._perturbs = not any(FUNCTIONS[kind].is_piecewise and formula.has(kind) for kind in FUNCTIONS)
        self._long_runs = 0
        # These cost mpmath a hundred times what they cost Arb: at a whole order it takes K and Y as limits.
        self._is_slow = formula.has(besselk, bessely, polylog, barnesg, logbarnesg)
        self._turns = cycle(range(64 if formula.has(polylog) else 16))  # mpmath has the first of each round

    def value(self, point: Sequence[Any], expected: float = nan) -> Real:
        """The true value, or NaN where there is none. One run is enough if it confirms `expected`."""
        if self._is_slow and (next(self._turns) or _span(point) > 256):
            return self.by_balls(point)
        previous, bits = None, 128 + (64 * min(_span(point) // 16, 3) if self._perturbs else 2 * _span(point))
        while bits <= (_MOST_BITS if self._long_runs < _MOST_LONG_RUNS else _LONG):
            self._long_runs += bits > _LONG
            value = self._run(point, bits)
            guess = expected if previous is None else previous
            if value is not None and abs(value - guess) <= abs(value) * (
                4e-16 if previous is None else 1e-20
            ):
                return value
            is_noise = value is None or not value or abs(value - guess) > abs(value) / 1000
            previous, bits = value, 2 * bits if is_noise else bits + 64
        return self.by_balls(point)

    def error(self, point: Sequence[float], got: float, tolerance: float) -> tuple[float, Real]:
        """The relative error of `got`, and the true value.

        Where a change of 1e-15 in the arguments has a larger effect than `tolerance`, the error is measured
        against that effect.
        """
        # Two runs can agree and be wrong, and an effect can oscillate, so a miss is judged again.
        for value, shares in ((self.value, (1, -1)), (self.by_balls, (1, -1, 0.61, -0.37, 0.23, -0.79))):
            true = value(point, got)
            error = relative_error(got, true)
            if tolerance / 2.5 < error < inf:
                error /= max(1, self._effect(value, point, true, shares) / tolerance)
            if error <= tolerance:
                break
        return error, true

    def is_defined(self, point: Sequence[float]) -> bool:
        """Whether the formula itself has a value here. Only balls can tell a divisor from zero."""
        return self._in_balls(*point, most_precision=1024 + 4 * _span(point)).is_finite()

    def by_balls(self, point: Sequence[Any], _: float = nan) -> Real:
        """The true value by ball arithmetic, whose error is bounded."""
        balls = [arb(x) if isinstance(x, float) else _ball(x) for x in point]
        value = self._in_balls(*balls)
        if len(balls) == 1 and not value.is_finite():  # step off a removable singularity
            with flint.ctx.workprec(256):
                value = self._in_balls(balls[0] * (1 + arb((1, -120))))
        return self.ctx.mpf(tuple(map(int, value.man_exp()))) if value.is_finite() else self.ctx.nan

    def in_doubles(self, point: Sequence[float]) -> float:
        """The formula as written, in doubles, with each operation correctly rounded."""
        ctx = self.ctx

        def operation(node: Any, *x: Any) -> Any:
            if not all(map(ctx.isfinite, x)) and node.is_Function and not isinstance(node, Choice):
                return ctx.nan
            return ctx.mpf(float(ctx.re(self._operation(node, *x))))

        try:
            with ctx.workprec(53):
                return float(self._as_written.run(operation, map(ctx.mpf, point)))
        except (ArithmeticError, ValueError, ctx.NoConvergence):
            return nan

    def _effect(self, evaluate: Any, point: Sequence[float], true: Real, shares: Sequence[float]) -> float:
        total = 0.0
        for k, x in enumerate(point):
            shifted = (self.ctx.fadd(x, self.ctx.mpf(x) * sign * _SHIFT, exact=True) for sign in shares)
            values = (evaluate([*point[:k], y, *point[k + 1 :]], float(true)) for y in shifted)
            changes = (abs(value - true) / max(abs(true), float_info.min) for value in values)
            total += max((float(change) for change in changes if self.ctx.isfinite(change)), default=0)
        return total

    def _run(self, point: Sequence[Any], bits: int) -> Real | None:
        ctx, noise = self.ctx, cycle((7, -23, 13, 29, -11, -19, 17))

        def operation(node: Any, *x: Any) -> Any:
            value = self._operation(node, *x)
            is_exact = not x or node.is_Mul or (node.is_Add and _is_exact_sum(ctx, value, x))
            return (
                value if is_exact or not self._perturbs else value + ctx.ldexp(1, -bits) * next(noise) * value
            )

        try:
            with ctx.workprec(bits):
                value = self._program.run(operation, map(ctx.convert, point))
        except (ArithmeticError, ValueError, ctx.NoConvergence):
            return None
        return ctx.re(value) if ctx.isfinite(value) and abs(ctx.im(value)) <= abs(value) * 1e-25 else None

    def _operation(self, node: Any, *x: Any) -> Any:
        ctx = self.ctx
        if node.is_Add or node.is_Mul:
            return reduce(add if node.is_Add else mul, x)
        if node.is_Rational:
            return ctx.mpf(node.p) / node.q
        if node.is_Pow:
            return x[0] ** x[1]
        if not x:
            return +getattr(ctx, CONSTANTS[node])
        if isinstance(node, exp | expm1) and ctx.mag(x[0]) > 1100:  # its exponent alone would fill the memory
            raise OverflowError
        if isinstance(node, Choice):
            return x[2 + int(ctx.sign(ctx.re(x[0])))]
        if isinstance(node, Side):
            return ctx.one if x[0] > 0 else -ctx.one
        if isinstance(node, log1p | expm1):
            return getattr(ctx, type(node).__name__)(*x)
        if isinstance(node, erfc | erfcx) and ctx.mag(x[0]) > 500:  # where mpmath's erfc overflows
            square = ctx.fmul(x[0], x[0], exact=True)
            tail = ctx.gammainc(0.5, square) / ctx.sqrt(ctx.pi)
            return (tail if x[0] > 0 else 2 - tail) * (ctx.exp(square) if isinstance(node, erfcx) else 1)
        if isinstance(node, OF_ORDER) and abs(x[0]) > 256:  # mpmath's series may not end, so balls take over
            raise OverflowError
        row = FUNCTIONS[type(node)]
        return row.in_mpmath(ctx, *map(int, x[: row.indices]), *x[row.indices :])


def relative_error(got: float, true: Real) -> float:
    """Values past the largest double count as equal, and subnormal ones have the ulp of the least normal."""
    if isnan(got) or true != true:
        return 0.0 if isnan(got) and true != true else inf
    got, true = (max(-float_info.max, min(value, float_info.max)) for value in (got, true))
    return float(min(abs(true - got) / max(abs(true), float_info.min), float_info.max))


def _ball(x: Real) -> Any:
    mantissa, exponent = x.man_exp
    return arb((int(mantissa) * (-1 if x < 0 else 1), exponent))


def _is_exact_sum(ctx: Any, total: Any, terms: Sequence[Any]) -> bool:
    """Whether whole numbers were added with no rounding, so that an index or a pole is met exactly."""
    return all(ctx.isint(term) and ctx.mag(term) < 60 for term in (total, *terms))


def _span(point: Sequence[Any]) -> int:
    """How many binades lie between 1 and all the coordinates."""
    exponents = [0, *(frexp(x)[1] if 0 < abs(float(x)) < inf or not x else 1100 for x in point)]
    return max(exponents) - min(exponents)
