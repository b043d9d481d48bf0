"""The form in which a paper would print a term: ln(2 pi e x)/2, -ln(1 - c), 1/(2 N (1 - p)), (n/e)^n.

Each result has the value of its argument, and is built unevaluated, for a printer.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import reduce
from typing import Any

from sympy import (
    Add,
    E,
    Expr,
    I,
    Mul,
    Pow,
    S,
    Sum,
    Symbol,
    erf,
    exp,
    factor_terms,
    gcd,
    hermite_prob,
    log,
    pi,
    sqrt,
)

from ...notation import Domain, signs
from ...notation.nodes import factored
from ..polynomials import factors_of, rational
from .glyphs import InOrder, Phi, SquareRoot, phi
from .hermite_basis import by_degree, in_hermite, polynomials_in

_MOST_NESTED, _MOST_POWER = 6, 2


class Style:
    """Arranges the terms of a series in `variable`, given what is `known` of its other symbols."""

    def __init__(self, variable: Symbol, known: Domain) -> None:
        self._variable, self._known = variable, known

    def term(self, coefficient: Any, size: Expr) -> Expr:
        """A coefficient times its power of the variable."""
        if coefficient.has(erf, exp) and (normal := self._normal(coefficient)) is not None:
            return Mul(normal, size) if size != 1 else normal
        if coefficient.is_Add and sum(isinstance(t.as_coeff_Mul()[1], Sum) for t in coefficient.args) > 3:
            content, rest = coefficient.primitive()  # there is nothing to factor, and to try is slow
            return Mul(rest, content * size)
        coefficient = coefficient.replace(log, self._logarithm)
        if (gathered := self._gathered(coefficient)) is not None:
            return gathered if size == 1 else Mul(gathered, size)
        if _is_nested(coefficient) or coefficient.xreplace({log(self._variable): S.One}).has(self._variable):
            return coefficient * size
        signed = [self._with_sign_out(part) for part in _factors(coefficient)]
        sign, parts = Mul(*(sign for sign, _ in signed)), [part for _, part in signed]
        product = Mul(*parts, size)
        return Mul(-1, product, evaluate=False) if sign < 0 and product.is_Add else sign * product

    def factor(self, product: Expr) -> Expr:
        """An exponential factor, with x^x e^-x as (x/e)^x and its square roots under one sign."""
        x = self._variable
        parts: list[Any] = list(Mul.make_args(product))
        if {x**x, exp(-x)} <= set(parts):
            ratio: Any = Mul(x, Pow(E, -1, evaluate=False), evaluate=False)
            parts = [*(p for p in parts if p not in (x**x, exp(-x))), Pow(ratio, x, evaluate=False)]
        roots = [p for p in parts if p.is_Pow and abs(p.exp) == S.Half and (p.base == x or p.is_positive)]
        rest = Mul(*(part for part in parts if part not in roots))
        if len(roots) < 2:
            return Mul(rest, *roots)
        number, rest = rest.as_coeff_Mul()
        inside = Mul(*(root.base ** (2 * root.exp) for root in roots))
        if abs(number * inside.as_coeff_Mul()[0]) == 1:  # sqrt(2)/2 is sqrt(1/2)
            number, inside = number / abs(number), inside * number**2
        above, below = inside.as_numer_denom()
        if above == 1:
            return number * rest / SquareRoot(below)
        root: Any = SquareRoot(inside)
        return number * root * rest if number != 1 or rest == 1 else InOrder(root, rest)

    def _normal(self, coefficient: Any) -> Expr | None:
        """In Phi, phi and, unless powers are shorter, Hermite polynomials; None if it is not of that kind."""
        for x in coefficient.free_symbols - {self._variable}:
            if not coefficient.has(erf(x / sqrt(2)), exp(-(x**2) / 2)):
                continue
            law: Any = Phi(x)
            density_of_x: Any = phi(x)
            named = {erf(x / sqrt(2)): 2 * law - 1, exp(-(x**2) / 2): sqrt(2 * pi) * density_of_x}
            rest, density = S.Zero, {}
            for monomial, polynomial in polynomials_in(x, coefficient.xreplace(named)).items():
                if monomial.has(phi):
                    density[monomial / density_of_x] = polynomial
                else:
                    rest += Add(*(rational(c) * monomial * x**k for k, c in enumerate(polynomial.coeffs())))
            if rest.has(pi) or any(monomial.has(x, pi) for monomial in density):
                return None
            hermite = {monomial: in_hermite(polynomial) for monomial, polynomial in density.items()}
            if _count(hermite) < _count(density):
                rows = by_degree(hermite).items()
                total = Add(*(_factored_if_short(c) * hermite_prob(k, x, evaluate=k < 2) for k, c in rows))
            else:
                rows = by_degree(density).items()
                total = _factored_if_short(Add(*(term * x**k for k, c in rows for term in Add.make_args(c))))
            if total.is_Add and all(term.could_extract_minus_sign() for term in total.args):
                return rest - density_of_x * -total
            return rest + density_of_x * total
        return None

    def _signs(self, part: Expr) -> frozenset[int]:
        return (
            signs(part, self._known) - {0} if self._known.conditions or part.is_number else frozenset({-1, 1})
        )

    def _with_sign_out(self, part: Any) -> tuple[Any, Expr]:
        """A sign, and a factor whose sum is positive on the domain, or else is printed with a plus first."""
        base, power = part.as_base_exp()
        if not (base.is_Add and power.is_Integer):
            return S.One, part
        is_worth_deciding = (len(base.args) <= _MOST_NESTED and base.free_symbols and power < 0) or len(
            base.args
        ) == 2
        found = self._signs(base) if is_worth_deciding and base.free_symbols else ()
        is_negative = (
            found == {-1} if len(found) == 1 else base.as_ordered_terms()[0].could_extract_minus_sign()
        )
        return (S.NegativeOne**power, (-base) ** power) if is_negative else (S.One, part)

    def _logarithm(self, argument: Any) -> Expr:
        """The logarithm of a product as a sum, where the domain shows each factor to be positive."""
        if argument.is_number or not (argument.is_Mul or argument.is_Pow):
            return log(argument)
        above, below = argument.as_numer_denom()
        # Wherever ln(1/u) is real, it is -ln(u).
        if above in (1, -1) and not below.has(I) and self._signs(above * below) != {-1}:
            return -self._logarithm(above * below)
        signed = [self._with_sign_out(part) for part in Mul.make_args(argument)]
        powers = [part.as_base_exp() for _, part in signed if part != -1]
        is_positive = Mul(*(sign for sign, _ in signed), *(part for _, part in signed if part == -1)) == 1
        if is_positive and all(self._signs(base) == {1} for base, _ in powers):
            return Add(*(power * log(base) for base, power in powers))
        return log(argument)

    def _gathered(self, coefficient: Any) -> Expr | None:
        """The coefficient with like logarithms under one sign; None if it has none to gather."""
        if len(coefficient.atoms(log)) < 2:
            return None
        groups: dict[Expr, dict[Any, Any]] = defaultdict(dict)
        for term in Add.make_args(coefficient):
            number, rest = term.as_coeff_Mul(rational=True)
            multiple, logarithm = rest.as_independent(log, as_Add=False)
            is_positive = isinstance(logarithm, log) and (
                logarithm.args[0] == self._variable or self._signs(logarithm.args[0]) == {1}
            )
            groups[multiple if is_positive else rest][logarithm.args[0] if is_positive else None] = number
        terms, is_changed = [], False
        for multiple, weights in groups.items():
            plain = weights.pop(None, S.Zero)
            unit: Any = reduce(gcd, weights.values(), S.Zero)
            if len(weights) > 1 and all(abs(weight) <= _MOST_POWER * unit for weight in weights.values()):
                unit *= -1 if all(weight < 0 for weight in weights.values()) else 1
                if weights.get(pi) == plain:
                    weights[E], plain = plain, S.Zero
                above, below = (
                    _in_order({base: side * w / unit for base, w in weights.items() if side * w / unit > 0})
                    for side in (1, -1)
                )
                terms.append(unit * multiple * log(above / below, evaluate=False))
                is_changed = True
            else:
                terms += [weight * multiple * log(base) for base, weight in weights.items()]
            terms.append(plain * multiple)
        return Add(*terms) if is_changed else None


def _factors(coefficient: Any) -> Sequence[Expr]:
    if coefficient.has(I):
        return Mul.make_args(factor_terms(coefficient))  # pyright: ignore
    return (coefficient.is_Add and factors_of(coefficient)) or Mul.make_args(factored(coefficient))


def _is_nested(coefficient: Any) -> bool:
    """Whether it holds long sums, which were arranged on purpose and which factoring would multiply out."""
    is_grouped = coefficient.is_Add and any(
        part.is_Add for term in coefficient.args for part in Mul.make_args(term)
    )
    return is_grouped or sum(len(part.args) for part in coefficient.atoms(Add) - {coefficient}) > _MOST_NESTED


def _count(polynomials: dict[Expr, Any]) -> int:
    return sum(c != 0 for polynomial in polynomials.values() for c in polynomial.coeffs())


def _factored_if_short(polynomial: Any) -> Any:
    if not polynomial.is_Add or len(polynomial.args) > 2 * _MOST_NESTED:
        return polynomial
    number, rest = S.One, S.One
    for part in _factors(polynomial):
        number, rest = (number * part, rest) if part.is_Rational else (number, rest * part)
    return Mul(number, rest, evaluate=False) if rest.is_Add and abs(number) != 1 else number * rest


def _in_order(powers: dict[Any, Any]) -> Any:
    """Their product, as in 2 pi e x."""
    number = Mul(*(base**power for base, power in powers.items() if base.is_Rational))
    bases = sorted(
        (b for b in powers if not b.is_Rational), key=lambda b: (b != pi, b != E, b.is_Add, str(b))
    )
    parts = [number] * (number != 1) + [base ** powers[base] for base in bases]
    return InOrder(*parts) if len(parts) > 1 else Mul(*parts)
