"""An expression as FLINT polynomials in one symbol, to be printed in powers or in Hermite polynomials."""

from collections import defaultdict
from itertools import product
from typing import Any

from flint import fmpq, fmpq_poly
from sympy import Add, Expr, S, Symbol

from ..polynomials import rational

Polynomials = dict[Expr, fmpq_poly]
"""The polynomial that multiplies each distinct product of other factors."""


def polynomials_in(x: Symbol, expression: Any) -> Polynomials:
    """The expression multiplied out."""
    base, power = expression.as_base_exp()
    if expression.is_Rational:
        return {S.One: fmpq_poly([fmpq(expression.p, expression.q)])}
    if base == x and power.is_Integer and power > 0:
        return {S.One: fmpq_poly([0, 1]) ** int(power)}
    if expression.is_Add:
        return _gathered([row for term in expression.args for row in polynomials_in(x, term).items()])
    if not (expression.is_Mul or (base.is_Add and power.is_Integer and power > 0)):
        return {expression: fmpq_poly([1])}
    found: Polynomials = {S.One: fmpq_poly([1])}
    for factor in expression.args if expression.is_Mul else [base] * int(power):
        pairs = product(found.items(), polynomials_in(x, factor).items())
        found = _gathered([(a * b, p * q) for (a, p), (b, q) in pairs])
    return found


def in_hermite(polynomial: fmpq_poly) -> fmpq_poly:
    """Its coefficients on He_0, He_1, ..., which E p(x + Z) has on the powers of x, for a normal Z."""
    total, k = fmpq_poly(), 0
    while polynomial:
        total, k = total + polynomial, k + 1
        polynomial = polynomial.derivative().derivative() / (2 * k)
    return total


def by_degree(polynomials: Polynomials) -> dict[int, Expr]:
    """The whole coefficient of each degree."""
    terms = defaultdict(list)
    for monomial, polynomial in polynomials.items():
        for degree, c in enumerate(polynomial.coeffs()):
            if c:
                terms[degree].append(rational(c) * monomial)
    return {degree: Add(*row) for degree, row in terms.items()}


def _gathered(rows: list[tuple[Any, fmpq_poly]]) -> Polynomials:
    found: Polynomials = defaultdict(fmpq_poly)
    for monomial, polynomial in rows:
        number, rest = monomial.as_coeff_Mul(rational=True)  # as in sqrt(2) sqrt(2)
        found[rest] += polynomial * fmpq(number.p, number.q)
    return {monomial: polynomial for monomial, polynomial in found.items() if polynomial}
