"""Long coefficients, which are printed and stored term by term without being built in SymPy."""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from operator import attrgetter
from typing import Any

from flint import fmpq, fmpq_mpoly
from sympy import Add, Expr, Mul, S, exp

from .polynomials import CANONICAL, Exponents, rational, sum_of_distinct, unevaluated

MOST_SHORT, _MOST_SHORT_IN_ONE_SYMBOL = 40, 10
_LAST = ("\U0010ffff",)  # after every name


class Monomial:
    """A product with no rational factor. The coefficients of a series share what is worked out about it.

    Attributes:
        is_plain: Whether it is a product of positive whole powers of symbols.
        rank: Sorts by falling powers of the symbols, in the order of their names.
    """

    __slots__ = ("expr", "factors", "is_plain", "rank")

    def __init__(self, expr: Expr) -> None:
        self.expr, self.factors = expr, Mul.make_args(expr)
        powers = sorted(filter(None, map(_power_of_symbol, self.factors)))
        self.is_plain = len(powers) == len(self.factors) and all(is_whole for *_, is_whole in powers)
        self.rank = (*powers, _LAST, CANONICAL(expr))


class Combination:
    """A sum of FLINT rationals times distinct monomials.

    Attributes:
        numbers: The rational of each monomial, in the order in which they are printed.
    """

    def __init__(self, numbers: Mapping[Monomial, fmpq]) -> None:
        self.numbers = {m: numbers[m] for m in sorted(numbers, key=attrgetter("rank"))}

    @classmethod
    def of(cls, expression: Expr) -> "Combination":
        """The terms of a SymPy sum."""
        numbers: dict[Monomial, fmpq] = {}
        for term in Add.make_args(expression):
            factors: Any = term.args if term.is_Mul else (term,)
            number: Any
            number, *factors = factors if factors[0].is_Rational else (S.One, *factors)
            monomial = _shared(*factors)
            numbers[monomial] = numbers.get(monomial, 0) + fmpq(number.p, number.q)
        return cls(numbers)

    @cached_property
    def parts(self) -> set[Expr]:
        """The factors of its monomials, with each sum among them taken apart likewise."""
        found = set[Expr]().union(*(m.factors for m in self.numbers))
        for part in [part for part in found if part.is_Add]:
            found.remove(part)
            found |= as_combination(part).parts
        return found

    @property
    def is_long(self) -> bool:
        """Whether a reader would gain nothing from factors. With exp, it may yet fold into a density."""
        count = len(self.numbers)
        if count <= _MOST_SHORT_IN_ONE_SYMBOL or any(part.has(exp) for part in self.parts):
            return False
        return count > MOST_SHORT or len(set[Any]().union(*(p.free_symbols for p in self.parts))) <= 1

    @property
    def expr(self) -> Expr:
        """The sum in SymPy."""
        return sum_of_distinct((rational(c), m.expr) for m, c in self.numbers.items())


as_combination = lru_cache(maxsize=2048)(Combination.of)
"""Cached, since several steps of printing take the same sums apart."""

Coefficient = Expr | Combination


def in_sympy(coefficient: Coefficient) -> Expr:
    """The coefficient as an expression."""
    return coefficient.expr if isinstance(coefficient, Combination) else coefficient


def compact(coefficient: Coefficient) -> Coefficient:
    """A `Combination` if the coefficient is long, and otherwise an expression."""
    if isinstance(coefficient, Combination):
        return coefficient if coefficient.is_long else coefficient.expr
    if len(Add.make_args(coefficient)) <= _MOST_SHORT_IN_ONE_SYMBOL:
        return coefficient
    return combination if (combination := as_combination(coefficient)).is_long else coefficient


def parts(coefficients: Iterable[Coefficient]) -> set[Expr]:
    """Expressions that hold every symbol and constant of these, and no sum at the top."""
    return set[Expr]().union(
        *((c if isinstance(c, Combination) else as_combination(c)).parts for c in coefficients)
    )


def converter(
    expression: Callable[[fmpq_mpoly], Expr], product: Callable[[Exponents], Expr]
) -> Callable[[fmpq_mpoly], Coefficient]:
    """A quicker `expression` for long polynomials. `product` is asked once for each monomial."""
    interned = cache(Monomial)

    @cache
    def image(exponents: Exponents) -> tuple[fmpq | None, Monomial]:
        scale: Any
        scale, rest = product(exponents).as_coeff_Mul(rational=True)
        return None if scale is S.One else fmpq(scale.p, scale.q), interned(rest)

    def convert(polynomial: fmpq_mpoly) -> Coefficient:
        if len(polynomial) <= _MOST_SHORT_IN_ONE_SYMBOL:
            return expression(polynomial)
        numbers: dict[Monomial, fmpq] = {}
        for (scale, m), number in zip(map(image, polynomial.monoms()), polynomial.coeffs(), strict=True):
            if m.expr.is_Add:
                return expression(polynomial)
            number = number if scale is None else scale * number
            numbers[m] = numbers[m] + number if m in numbers else number
        numbers = {m: number for m, number in numbers.items() if number}
        return Combination(numbers) if numbers else S.Zero

    return convert


@lru_cache(maxsize=8192)
def _shared(*factors: Expr) -> Monomial:
    return Monomial(unevaluated(Mul, factors))


@lru_cache(maxsize=4096)
def _power_of_symbol(factor: Any) -> tuple[str, int | Fraction, bool] | None:
    """The name, minus the exponent, and whether that is whole and positive."""
    base, power = factor.args if factor.is_Pow else (factor, S.One)
    if not (base.is_Symbol and power.is_Rational):
        return None
    return base.name, -power.p if power.q == 1 else Fraction(-power.p, power.q), power.q == 1 and power.p > 0
