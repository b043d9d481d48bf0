"""Converting FLINT's numbers and polynomials to SymPy's."""

from collections.abc import Iterable, Sequence
from functools import cmp_to_key, lru_cache
from itertools import compress
from operator import sub
from typing import Any

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx
from sympy import Add, Basic, Expr, Mul, Poly, Rational, S

Exponents = tuple[Any, ...]

CANONICAL = cmp_to_key(Basic.compare)
"""The order in which SymPy keeps the arguments of a sum or a product."""

_OF_FACTORS = cmp_to_key(lru_cache(maxsize=16384)(Basic.compare))  # the same few meet again and again


def rational(number: fmpq) -> Rational:
    """The same number in SymPy."""
    return Rational.from_coprime_ints(int(number.p), int(number.q))


def monomials(polynomial: fmpq_mpoly) -> dict[tuple[int, ...], Rational]:
    """Its coefficients in SymPy, by their exponents."""
    return {tuple(map(int, exponents)): rational(c) for exponents, c in polynomial.terms()}


def to_sympy(polynomial: fmpq_mpoly, generators: Sequence[Expr]) -> Expr:
    """The polynomial with `generators` in place of its variables."""
    used = [g for g, degree in zip(generators, polynomial.degrees(), strict=True) if degree > 0]
    if are_symbols(used):
        return sum_of_distinct((rational(c), product(generators, e)) for e, c in polynomial.terms())
    return Add(*(Mul(rational(c), *_powers(generators, e)) for e, c in polynomial.terms()))


def factors_of(polynomial: Any) -> list[Expr] | None:
    """A number and the irreducible factors, as SymPy would find them in ten times as long.

    None unless, less a factor that all its terms share, it is a polynomial in symbols over the rationals.
    """
    pairs: list[Any] = [term.as_coeff_Mul(rational=True) for term in Add.make_args(polynomial)]
    rows: list[Any] = [product.as_powers_dict() for _, product in pairs]
    symbols: Any = Poly(Add(*polynomial.free_symbols), expand=False).gens if polynomial.free_symbols else ()
    others = {Mul(*(base**power for base, power in row.items() if base not in symbols)) for row in rows}
    powers = [[S(row[symbol]) for symbol in symbols] for row in rows]
    if len(others) > 1 or not symbols or not all(power.is_Rational for row in powers for power in row):
        return None
    least = [min(column) for column in zip(*powers, strict=True)]
    exponents = [tuple(map(sub, row, least)) for row in powers]
    if not all(power.is_Integer for row in exponents for power in row):
        return None
    ring = fmpq_mpoly_ctx.get(("g", len(symbols)), "lex")
    terms = {tuple(map(int, row)): fmpq(c.p, c.q) for row, (c, _) in zip(exponents, pairs, strict=True)}
    number, found = ring.from_dict(terms).factor()
    shared = Mul(*others, *map(pow, symbols, least))
    return [rational(number), *Mul.make_args(shared), *(to_sympy(f, symbols) ** k for f, k in found)]


def are_symbols(generators: Sequence[Expr]) -> bool:
    """Whether they are distinct symbols, whose powers cannot combine."""
    return all(g.is_Symbol for g in generators) and len(set(generators)) == len(generators)


def product(symbols: Sequence[Expr], exponents: Exponents) -> Expr:
    """A product of powers of distinct symbols, which need only be put in order."""
    return _product(*_powers(symbols, exponents))


@lru_cache(maxsize=8192)
def _product(*powers: Expr) -> Expr:
    return unevaluated(Mul, sorted(powers, key=_OF_FACTORS))


def sum_of_distinct(terms: Iterable[tuple[Rational, Expr]]) -> Expr:
    """The sum of non-zero rationals times distinct monomials, which need only be put in order."""
    constant, products = [], []
    for number, monomial in terms:
        if monomial is S.One:
            constant.append(number)
        elif number is S.One:
            products.append(monomial)
        else:
            products.append(unevaluated(Mul, (number, *(monomial.args if monomial.is_Mul else [monomial]))))
    # SymPy's comparisons are slow, and after a good guess it needs only one for each term.
    return unevaluated(Add, [*constant, *sorted(sorted(products, key=_term_rank), key=CANONICAL)])


def unevaluated(head: type[Add | Mul], arguments: Sequence[Any]) -> Expr:
    """As ``head(*arguments, evaluate=False)``, whose checks and cache cost ten times as much."""
    if len(arguments) < 2:
        return arguments[0] if arguments else head.identity
    node: Any = Basic.__new__(head, *arguments)
    node.is_commutative = True
    return node


@lru_cache(maxsize=4096)
def _factor_rank(factor: Any) -> tuple[bool, str, int]:
    base, power = factor.as_base_exp()
    return factor.is_Pow, base.name if base.is_Symbol else "", power.p if power.is_Rational else 0


def _term_rank(term: Any) -> tuple[Any, ...]:
    arguments = term.args
    if term.is_Mul and (number := arguments[0]).is_Rational:
        return len(arguments), number.q > 1, number.p, number.q, *map(_factor_rank, arguments[1:])
    return len(arguments), 2


def _powers(generators: Sequence[Expr], exponents: Exponents) -> list[Expr]:
    return [_power(g, int(e)) for g, e in compress(zip(generators, exponents, strict=False), exponents)]


@lru_cache(maxsize=4096)
def _power(base: Expr, exponent: int) -> Expr:
    return base**exponent
