"""Lowering a truncated series: one polynomial in a power of 1/x and in the factors of its coefficients."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import lcm
from operator import methodcaller
from typing import Any

import sympy as sp
from sympy import Add, Dummy, Expr, Mul, Rational, S, Symbol

from ...notation import FUNCTIONS, Domain, signs
from ...notation.families import family_axes
from ...notation.relation import WHOLE_WITHIN
from ..combinations import Coefficient, Combination
from ..polynomials import rational
from .kernel import Broadcast, GammaSign, Kernel, LogAbsGamma, Polynomial, Require, double

_DIGITS = 20

_Column = list[tuple[int, Expr]]
"""The rationals that multiply one monomial, each after its power of the variable."""


def series_kernel(
    name: str,
    summary: str,
    arguments: Sequence[Symbol],
    terms: Mapping[Any, Coefficient],
    domain: Domain,
    small: Any,
    factor: Any,
) -> Kernel:
    """`factor` times the sum of ``coefficient * small**power``."""
    x = 1 / small
    tables: dict[Symbol, Any] = {}
    first = next(iter(terms), S.Zero)
    steps = {power - first: c for power, c in terms.items()}
    grid = lcm(*(step.q for step in steps))
    # Whole falling powers go inside, where a large coefficient cannot overflow before it meets them.
    inside = max(int(first * grid), 0) if first.is_Rational else 0
    calls = (call for call in factor.atoms(sp.Function) if call.is_number)
    factor = factor.xreplace({call: call.evalf(_DIGITS) for call in calls})
    size = factor * x ** (Rational(inside, grid) - first)
    columns: dict[tuple[Expr, ...], _Column] = defaultdict(list)
    for step, c in steps.items():
        k = int(step * grid) + inside
        for number, monomial in _monomials(c):
            columns[monomial].append((k, number))
    rows = [(column, *_factors(monomial)) for monomial, column in columns.items()]
    common = _common([factors for *_, factors in rows])
    outside = _in_range(Mul(size, *(base**power for base, power in common.items())), domain)
    parts = []
    for unit, part in ((S.One, sp.re), (sp.I, sp.im)):
        kept = [
            (column, c, factors - common) for column, number, factors in rows if (c := _part(number, part))
        ]
        if kept:
            table = Dummy("coefficients" if unit == 1 else "imaginary_parts")
            tables[table], variables = _table(kept, domain)
            polynomial: Any = Polynomial(table, x ** Rational(-1, grid), *variables)
            parts.append(polynomial * unit)
    result = outside * Add(*parts)
    unused = [symbol for symbol in arguments if not result.has(symbol)]
    checks = tuple(_requirements(domain, arguments, family_axes(result)))
    shaped: Any = Broadcast(result, *unused) if unused else result
    return Kernel(name, summary, tuple(arguments), checks, shaped, tables)


def _monomials(coefficient: Coefficient) -> Iterator[tuple[Expr, tuple[Expr, ...]]]:
    """Each term's rational, and its other factors. Its longest sum is multiplied out."""
    if isinstance(coefficient, Combination):
        for monomial, number in coefficient.numbers.items():
            if any(factor.is_Add for factor in monomial.factors):
                yield from _monomials(rational(number) * monomial.expr)
            else:
                yield rational(number), monomial.factors
        return
    for term in Add.make_args(coefficient):
        sums = [factor for factor in Mul.make_args(term) if factor.is_Add and not factor.is_number]
        longest = max(sums, key=lambda factor: len(factor.args), default=S.One)
        rest = [factor for factor in Mul.make_args(term) if factor != longest]
        for part in Add.make_args(longest):
            every: list[Any] = [*rest, *Mul.make_args(part)]
            yield Mul(*(f for f in every if f.is_Rational)), tuple(f for f in every if not f.is_Rational)


def _factors(monomial: tuple[Any, ...]) -> tuple[Expr, Counter[Expr]]:
    """Its constant, and the whole powers of its other factors."""
    numbers, factors = [], Counter()
    for factor in monomial:
        if factor.is_number:
            numbers.append(factor)
            continue
        base, power = factor.args if factor.is_Pow and factor.exp.is_Rational else (factor, S.One)
        whole, fraction = divmod(abs(power.p), power.q)
        base = base if power.p > 0 else 1 / base
        factors[base] += whole
        if fraction:
            factors[factor / base**whole] += 1
    return Mul(*numbers), +factors


def _common(monomials: list[Counter[Expr]]) -> Counter[Expr]:
    """The large factors that all terms share. Multiplied by the power of x first, they do not overflow."""
    common = Counter(
        {base: power for base, power in monomials[0].items() if _may_overflow(base)} if monomials else {}
    )
    for factors in monomials:
        common &= factors
    return common


def _table(
    rows: list[tuple[_Column, Expr, Counter[Expr]]], domain: Domain
) -> tuple[dict[Any, Any], list[Expr]]:
    variables: dict[Expr, int] = {}
    sparse = []
    for column, constant, factors in rows:
        large = Mul(*(base**power for base, power in factors.items() if _may_overflow(base)))
        factors = {base: power for base, power in factors.items() if not _may_overflow(base)} | (
            {large: 1} if large != 1 else {}
        )
        sparse.append(
            (column, constant, {variables.setdefault(base, len(variables)): e for base, e in factors.items()})
        )
    table: dict[Any, Any] = {}
    for column, constant, powers in sparse:
        exponents = [powers.get(place, 0) for place in range(len(variables))]
        for k, number in column:
            key, value = (k, *exponents), number if constant is S.One else constant * number
            table[key] = table[key] + value if key in table else value
    return dict(sorted(table.items())), [_in_range(variable, domain) for variable in variables]


def _part(number: Any, part: Any) -> Expr:
    if number.is_Rational:
        return number if part is sp.re else S.Zero
    value = number.evalf(_DIGITS)
    if not all(piece.is_Number for piece in value.as_real_imag()):
        raise ValueError(f"the series holds {number}, which has no numerical value here")
    return part(value)


def _may_overflow(factor: Any) -> bool:
    base, power = factor.as_base_exp()
    return isinstance(base, sp.gamma | sp.factorial) or not power.is_number


def _in_range(product: Any, domain: Domain) -> Expr:
    """`product`, with its gamma functions taken through their logarithms wherever that spares an overflow."""

    def split(product: Any) -> tuple[list[Expr], Expr]:
        logarithms, rest = [], []
        for factor in Mul.make_args(product.replace(sp.factorial, FUNCTIONS[sp.factorial].definition)):
            base, power = factor.as_base_exp()
            if isinstance(base, sp.gamma):
                logarithms.append(power * LogAbsGamma(*base.args))
                rest.append(GammaSign(*base.args) ** power)
            elif isinstance(factor, sp.exp):
                logarithms.append(power)
            elif not power.is_number and signs(base, domain) == {1}:
                logarithms.append(power * sp.log(base))
            else:
                rest.append(factor)
        return logarithms, Mul(*rest)

    def logarithm(argument: Expr) -> Expr:
        logarithms, rest = split(argument)
        return Add(*logarithms, sp.log(rest))

    product = product.replace(sp.log, logarithm)
    logarithms, rest = split(product)
    return rest * sp.exp(Add(*logarithms), evaluate=False) if len(logarithms) > 1 else product


def _requirements(
    domain: Domain, arguments: Sequence[Symbol], families: Mapping[str, Any]
) -> Iterator[Require]:
    symbols = {symbol.name: symbol for symbol in arguments}
    symbols |= {name: symbols[stem] for name in domain.names if (stem := name.partition("_")[0]) in families}
    for name in sorted(domain.whole & symbols.keys()):
        yield Require.whole(name, symbols[name])
    for condition in domain.conditions:
        renamed = {Symbol(name): symbols.get(name) for name in condition.names}
        # Two members of one family have one array.
        if None in renamed.values() or len(set(renamed.values())) < len(renamed):
            continue
        own = condition.rewritten(methodcaller("xreplace", renamed))
        if own.is_wholeness:
            excess = abs(own.left - sp.floor(own.left + S.Half)) - double(WHOLE_WITHIN) * abs(own.left)
            yield Require(sp.Gt(excess, 0, evaluate=False), f"the series needs {condition}")
        elif own.relation != "=":  # an equation holds only up to rounding
            yield Require(own.violation, f"the series needs {condition}")
