"""The limits that keep a formula computable.

SymPy evaluates as it builds, so each guard runs before the call that it guards.
"""

from functools import lru_cache
from math import comb, log10
from typing import Any

import sympy
from sympy import Expr, S

from .formal import BigO, LittleO

MOST_DIGITS = 4_000
MOST_DEGREE = 1_000
MOST_BESIDE_SYMBOL = 100_000  # for a number that stays unevaluated, as in exp(x - 5000) or beta(a, 12000)
_MOST_TERMS = 1_000_000
HELD = (sympy.gamma, sympy.loggamma, sympy.polygamma)


@lru_cache(maxsize=4096)
def size(expression: Any) -> tuple[float, float]:
    """Upper estimates of the digits and the degree that `expression` has when multiplied out.

    Raises:
        ValueError: A part of it is undefined.
    """
    if expression.is_Rational:
        return log10(max(abs(expression.p), expression.q)), 0
    if expression is S.ComplexInfinity or expression is S.NaN:
        raise ValueError("this divides by zero or is otherwise undefined")
    if not expression.args:
        return 0.5, 1
    digits, degrees = zip(*map(size, expression.args), strict=True)
    if expression.is_Mul:
        return sum(digits), sum(degrees)
    if expression.is_Pow:
        times = max(1.0, constant_size(expression.exp))
        return digits[0] * times, degrees[0] * times
    return max(digits), max(degrees)


def constant_size(argument: Any) -> float:
    """The size of the number that SymPy may split off `argument`, as in 2^(x + 10^9)."""
    number = sum((term for term in sympy.Add.make_args(argument) if term.is_number), S.Zero)
    if number.is_Rational:
        return float(min(abs(number), 10**9))
    return float(min(abs(number.evalf(5)), 10**9)) if number.is_finite else 0


def is_large(value: Any) -> bool:
    """Whether it is a number at which a function such as gamma is too long to write out."""
    return value.is_Rational and abs(value) > MOST_DEGREE


def held(head: Any, *arguments: Any) -> Any:
    """A call, which stays as it is if it is a gamma function that is too long to write out."""
    is_held = head in HELD and is_large(arguments[-1]) and arguments[-1] > 0
    return head(*arguments, evaluate=False) if is_held else head(*arguments)


def checked(value: Any) -> Expr:
    """`value`, unless it is undefined or too large."""
    if size(value)[0] > MOST_DIGITS:
        raise ValueError(f"this is too large to evaluate: the limit is {MOST_DIGITS:,} digits")
    return value


def power(base: Any, exponent: Any) -> Any:
    """``base ** exponent``."""
    if exponent.is_infinite and not base.is_number:
        raise ValueError("an exponent must be finite")
    if base is S.Exp1:
        return exponential(exponent)
    if isinstance(base, BigO | LittleO) and exponent.is_positive:
        return base.func(power(base.args[0], exponent), *base.args[1:])
    times = constant_size(exponent)
    digits, degree = size(base)
    variables = min(len(base.free_symbols), len(base.args) - 1) if base.is_Add else 0
    if (
        digits * times > MOST_DIGITS
        or degree * times > MOST_DEGREE
        or comb(int(degree * times) + variables, variables) > _MOST_TERMS
        # SymPy looks for the factors of a number under a root.
        or (exponent.is_Rational and not exponent.is_Integer and digits * min(exponent.q, 50) > 1_000)
    ):
        raise ValueError("this power is too large to evaluate")
    return base**exponent


def total(terms: list[Any]) -> Expr:
    """The sum of `terms`, whose like terms come to a common denominator."""
    parts: Any = (part for term in terms for part in sympy.Add.make_args(term))
    denominators = {part.as_coeff_Mul(rational=True)[0].q for part in parts}
    if sum(map(log10, denominators)) > 5 * MOST_DIGITS:
        raise ValueError("this sum is too large to evaluate")
    return sympy.Add(*terms)


def exponential(x: Any) -> Expr:
    """``exp(x)``."""
    # exp(k log 2) turns into 2^k.
    for term in sympy.Add.make_args(x):
        for logarithm in (factor for factor in sympy.Mul.make_args(term) if isinstance(factor, sympy.log)):
            power(logarithm.args[0], term / logarithm)
    if constant_size(x) > (MOST_DIGITS if x.is_number else MOST_BESIDE_SYMBOL):
        raise ValueError("this exponential is too large to evaluate")
    return sympy.exp(x)
