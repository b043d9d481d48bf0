"""Coefficients, as FLINT polynomials in whatever constants an expression holds."""

from collections import defaultdict
from collections.abc import Sequence
from functools import reduce
from operator import add, mul
from typing import Any

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx
from flint.utils.flint_exceptions import DomainError
from sympy import (
    Dummy,
    Expr,
    Float,
    I,
    Mul,
    Pow,
    Product,
    Rational,
    S,
    Sum,
    Symbol,
    cos,
    exp,
    expand_log,
    factorint,
    log,
    pi,
    prime,
    simplify,
    sin,
)
from sympy.core.evalf import PrecisionExhausted

from ....notation import Domain, signs
from ....notation.nodes import factored
from ...deadline import attempt
from ...polynomials import rational, to_sympy
from ..assumptions import Assumptions
from ..errors import Refusal, RingFull
from .realness import margin
from .slow import LARGE, LOG, SlowlyVarying, non_oscillating, of_large

_MOST_FACTORED = 24  # terms


class Ring:
    """Polynomials over the rationals. Each symbol, and each constant such as 1/D or log(2), is a variable.

    FLINT knows nothing of relations such as D * (1/D) = 1. That is harmless until something is
    divided by, and there `vanishes` asks SymPy.

    Attributes:
        scale: The logarithm of the large variable, as a function of `LOG`.
        is_exponential: Whether the large variable is exp(scale), and `LOG` the original one.
        is_whole: Whether the large variable takes whole values only.
        search: The search that made it, from which sums and integrals start their own.
        most_terms: The number of monomials in the longest series that a walk has made.
        scales: The exponents, as functions of the original variable `LOG`, of the exponentials that a walk
            dropped or could not pass to a function.
    """

    def __init__(
        self,
        capacity: int,
        known: Domain | Assumptions | None = None,
        *,
        slow: SlowlyVarying | None = None,
        scale: Expr | None = None,
        is_whole: bool = False,
        search: Any = None,
    ) -> None:
        self.assumptions = known if isinstance(known, Assumptions) else Assumptions(known or Domain())
        self.slow, self.is_whole = slow or SlowlyVarying(), is_whole
        self.is_exponential, self.scale = scale is not None, LOG if scale is None else scale
        self.scales: list[Expr] = []
        self.search, self.most_terms = search, 0
        self.context = fmpq_mpoly_ctx.get(("g", capacity), "lex")
        self.zero, self.one = self.context.constant(0), self.context.constant(1)
        self.generators: dict[Expr, fmpq_mpoly] = {}
        self.whole_symbols: set[Symbol] = {LARGE} if is_whole else set()
        self._nonzero: set[tuple[str, int]] = set()
        self.scratch = self.generator(Dummy("scratch"))
        self.log = self.generator(LOG)

    def generator(self, constant: Expr) -> fmpq_mpoly:
        """The variable that stands for `constant`."""
        if constant not in self.generators:
            if len(self.generators) == self.context.nvars():
                raise RingFull
            self.generators[constant] = self.context.gen(len(self.generators))
        return self.generators[constant]

    def position(self, constant: Expr) -> int:
        """The index of that variable."""
        self.generator(constant)
        return list(self.generators).index(constant)

    def used(self, element: fmpq_mpoly) -> list[Expr]:
        """The constants that `element` is a polynomial in."""
        return [g for g, degree in zip(self.generators, element.degrees(), strict=False) if degree > 0]

    def element(self, constant: Any) -> fmpq_mpoly:
        """An expression that is free of the large variable, as a polynomial."""
        if isinstance(constant, Float):
            constant = Rational(str(constant))
        if isinstance(constant, Rational):
            return self.context.constant(fmpq(constant.p, constant.q))
        if constant.is_Add or constant.is_Mul:
            return reduce(add if constant.is_Add else mul, map(self.element, constant.args))  # pyright: ignore
        if constant.has(S.NaN, S.ComplexInfinity) or constant.is_infinite:
            raise Refusal("it is not finite")
        if isinstance(constant, log | Pow) and self._has_sign(radicand := margin(constant), -1):
            if isinstance(constant, log):  # which would otherwise pass for real
                return self.element(log(-radicand) + I * pi)
            return self.element((-radicand) ** constant.exp) * self.element(exp(I * pi * constant.exp))
        if isinstance(constant, log) and (split := _split_logarithm(constant)) != constant:
            return self.element(split)
        if constant.is_Pow:
            base, exponent = constant.as_base_exp()
            if isinstance(exponent, Rational):
                for factor in Mul.make_args(base) if exponent.q > 1 else ():  # sqrt(a^2 b) is a sqrt(b)
                    u, n = factor.as_base_exp()
                    if (n * exponent).is_Integer and self._has_sign(u, 1):
                        return self.element(u ** (n * exponent)) * self.element((base / factor) ** exponent)
                root = base ** Rational(1 if exponent > 0 else -1, exponent.q)
                return (self.element(base) if root == base else self.generator(root)) ** abs(exponent.p)
            whole, rest = exponent.as_coeff_Add()
            if whole != 0:
                return self.element(base**whole) * self.generator(base**rest)
        return self.generator(constant)

    def _has_sign(self, constant: Expr | None, sign: int) -> bool:
        """Whether the domain says so."""
        domain = self.assumptions.domain
        return constant is not None and bool(domain.conditions) and signs(constant, domain) == {sign}

    def expression(self, element: fmpq_mpoly) -> Expr:
        """A polynomial as a SymPy expression, with the relations among its constants applied."""
        if element.is_constant():
            return rational(element.leading_coefficient())
        spare = [S.Zero] * (self.context.nvars() - len(self.generators))
        for wave in (g for g in self.generators if isinstance(g, sin) and cos(*g.args) in self.generators):
            reduced = element % (self.generators[wave] ** 2 + self.generators[cos(*wave.args)] ** 2 - 1)
            element = reduced if len(reduced) < len(element) else element
        for g in (g for g in self.used(element) if g.is_Symbol and 1 / g in self.generators):
            element %= self.generators[g] * self.generators[1 / g] - 1  # far quicker here than in SymPy
        if any(g.is_Pow and g.args[0].is_Add for g in self.used(element)):
            above, below = self._as_fraction(element)
            expression = to_sympy(above, [*self.generators, *spare]) / below
            is_reduced = all(g.is_Symbol or (1 / g).is_Symbol for g in self.used(above))
            expression = expression if is_reduced and len(above) > _MOST_FACTORED else factored(expression)
        else:
            expression = to_sympy(element, [*self.generators, *spare])
        whole = {
            symbol: Dummy(integer=True)
            for symbol in self.whole_symbols
            if symbol is not LARGE or self.oscillates(element)
        }
        return expression.xreplace(whole).xreplace({dummy: symbol for symbol, dummy in whole.items()})

    def is_termwise(self, element: fmpq_mpoly) -> bool:
        """Whether its `expression` is the sum of those of its monomials."""
        return not any(
            isinstance(g, sin | cos) or (g.is_Pow and g.args[0].is_Add) for g in self.used(element)
        )

    def _as_fraction(self, element: fmpq_mpoly) -> tuple[fmpq_mpoly, Expr]:
        """A numerator and a denominator, with each 1/polynomial cleared. SymPy is slow to find them."""
        below: Any = S.One
        for g in self.used(element):
            base, exponent = g.as_base_exp()
            if (
                exponent == -1
                and base.free_symbols <= self.generators.keys()
                and _is_rational_polynomial(base)
            ):
                rest, element, divisor = element, self.zero, self.element(base)
                below /= base
                while rest:
                    rest, coefficient = divmod(rest, self.generators[g])
                    element, below = element * divisor + coefficient, below * base
                while element and below.as_powers_dict()[base] > 0 and not element % divisor:
                    element, below = element / divisor, below / base
        return element, below

    def by_powers(self, element: fmpq_mpoly, positions: Sequence[int]) -> dict[tuple[int, ...], fmpq_mpoly]:
        """The coefficient of each monomial in the variables at `positions`, by its exponents."""
        rows: dict[tuple[int, ...], dict[tuple[int, ...], Any]] = defaultdict(dict)
        for exponents, c in element.terms():
            rest = list(exponents)
            for position in positions:
                rest[position] = 0
            rows[tuple(int(exponents[position]) for position in positions)][tuple(rest)] = c
        return {powers: self.context.from_dict(row) for powers, row in rows.items()}

    def monomial(self, positions: Sequence[int], powers: Sequence[int]) -> fmpq_mpoly:
        """The product of the variables at `positions`, to these powers."""
        return reduce(mul, map(pow, map(self.context.gen, positions), powers), self.one)

    def oscillates(self, element: fmpq_mpoly) -> bool:
        """Whether `element` holds a bounded function of the large variable."""
        return any(LARGE in g.free_symbols for g in self.used(element))

    def of_log(self, element: fmpq_mpoly) -> Expr:
        """A coefficient as a function of `LOG` alone."""
        return of_large(self.expression(element), exp(self.scale))

    def substitute(self, element: fmpq_mpoly, constant: Expr, value: fmpq_mpoly) -> fmpq_mpoly:
        """`element` with `value` in place of `constant`."""
        position = self.position(constant)
        if value.is_constant():
            return element.subs({position: value.leading_coefficient()})
        return element.compose(*(value if i == position else g for i, g in enumerate(self.context.gens())))

    def divide(self, element: fmpq_mpoly, divisor: fmpq_mpoly) -> fmpq_mpoly:
        """The quotient: a polynomial where there is one, else a multiple of the constant 1/divisor."""
        try:
            return element / divisor
        except DomainError:
            return element * self.element(factored(1 / self.expression(divisor)))

    @property
    def is_complex(self) -> bool:
        """Whether the imaginary unit has turned up."""
        return any(constant.has(S.ImaginaryUnit) for constant in self.generators)

    def sign(self, constant: Any) -> int | None:
        """The sign that a real coefficient has once the variable is large; see `Assumptions.sign`."""
        if constant.has(LARGE) and (constant := non_oscillating(constant, signed=True)) is None:
            return None
        if constant.has(LOG):
            polynomial = constant.as_poly(LOG)
            return self.slow.sign(constant) if polynomial is None else self.assumptions.sign(polynomial.LC())
        return self.assumptions.sign(constant)

    def assume_nonzero(self, element: fmpq_mpoly) -> None:
        """Record that the expansion fails where this coefficient is zero; refuse one that keeps near it."""
        if not any(constant.free_symbols and constant != LOG for constant in self.used(element)):
            return
        constant = self.expression(element)
        if constant.has(LARGE) and (constant := non_oscillating(constant, signed=False)) is None:
            raise Refusal(
                "it oscillates through zero, or which of its terms is the largest depends on a symbol"
            )
        polynomial = constant.as_poly(LOG) if constant.has(LOG) else None
        if polynomial is not None or not constant.has(LOG):
            self.assumptions.nonzero(constant if polynomial is None else polynomial.LC())
        elif self.slow.limit(self.slow.exponent(constant, from_below=True) / self.scale) != 0:
            raise Refusal("its leading terms cancel, and what is left could not be measured")

    def vanishes(self, element: fmpq_mpoly) -> bool:
        """Whether `element` is zero for every value of its symbols."""
        if all(g.is_Symbol for g in self.used(element)):
            return element.is_zero()
        # The coefficients of one series are often multiples of each other.
        key = str(element / element.leading_coefficient()) if len(element) <= 2 else None
        if (key, len(self.whole_symbols)) in self._nonzero:
            return False
        if not (found := self._is_zero(self.expression(element))) and key:
            self._nonzero.add((key, len(self.whole_symbols)))
        return found

    def _is_zero(self, expression: Any) -> bool:
        if expression == 0:
            return True
        if any(_differs_from_zero(expression, start) for start in (5, 30, 31)):
            return False
        if attempt(simplify, expression) == 0:
            return True
        if not expression.has(Sum, Product) and _differs_from_zero(expression, 5, self._is_fractional):
            return False
        raise Refusal(f"it depends on whether {expression} is zero, which could not be decided", expression)

    def _is_fractional(self, symbol: Any) -> bool:
        return not (
            symbol.is_integer or symbol in self.whole_symbols or str(symbol) in self.assumptions.domain.whole
        )


def _is_rational_polynomial(node: Any) -> bool:
    if node.is_Pow:
        return bool(node.exp.is_Integer and node.exp > 0 and _is_rational_polynomial(node.base))
    if node.is_Add or node.is_Mul:
        return all(map(_is_rational_polynomial, node.args))
    return node.is_Symbol or node.is_Rational


def _split_logarithm(logarithm: log) -> Expr:
    """log(12*D) as 2*log(2) + log(3) + log(D), so that equal logarithms cancel."""
    number = logarithm.args[0]
    if not isinstance(number, Rational):
        return expand_log(logarithm, deep=False)
    parts = [(factorint(number.p, limit=10_000), 1), (factorint(number.q, limit=10_000), -1)]
    return sum((side * k * log(p) for factors, side in parts for p, k in factors.items()), S.Zero)


def _differs_from_zero(expression: Expr, start: int, is_fractional: Any = lambda _: False) -> bool:
    symbols = sorted(expression.free_symbols, key=str)
    point: Any = {
        s: Rational(prime(start + 2 * i), 7 if is_fractional(s) else 1) for i, s in enumerate(symbols)
    }
    # Small, since they may stand in nested exponentials. LARGE is odd, even or a fraction, for (-1)^x.
    point |= {LOG: Rational(start + 16, 17), LARGE: Rational(start + 3, 1 if start > 5 else 7)}
    try:
        value = expression.evalf(15, subs=point, strict=True)
    except PrecisionExhausted:
        return False
    # An unknown function has no value, and is taken to be generic.
    return bool(value != 0 and value.is_finite) if value.is_number else simplify(expression) != 0
