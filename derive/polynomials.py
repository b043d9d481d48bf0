"""Crossing from FLINT's numbers and polynomials to SymPy's."""

from collections.abc import Sequence

from flint import fmpq, fmpq_mpoly
from sympy import Add, Expr, Mul, Rational


def rational(number: fmpq) -> Rational:
    """The same number in SymPy."""
    return Rational.from_coprime_ints(int(number.p), int(number.q))


def to_sympy(polynomial: fmpq_mpoly, generators: Sequence[Expr]) -> Expr:
    """The polynomial with `generators` in place of its variables."""
    return Add(
        *(
            Mul(rational(c), *(g ** int(e) for g, e in zip(generators, exponents, strict=True) if e))
            for exponents, c in polynomial.terms()
        )
    )
