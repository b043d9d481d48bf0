"""The general term of an asymptotic series, so that an infinite sum is judged past its first terms."""

from collections import defaultdict
from itertools import count
from math import lcm
from typing import Any, NamedTuple

import sympy as sp
from sympy import Dummy, Expr, S, Symbol, bernoulli, factorial, log

from ...notation import FUNCTIONS, Domain, signs
from ...notation.formal import PowerSeries, UmbralLog, UmbralLogIntegral, UmbralPower
from ...notation.nodes import outer_range

_MOST_REWRITES = 4


class NoGeneralTerm(Exception):
    """The expression is no finite combination of known series."""


class _Powers(NamedTuple):
    """The terms ``coefficient / x**(step k + shift)`` for each whole `index` k from `first`."""

    coefficient: Any
    step: Any
    shift: Any
    index: Any
    first: Any


def late_coefficients(gap: Any, x: Symbol, judged: Any, m: Symbol, domain: Domain) -> list[Expr]:
    """Expressions that, for m = 0, 1, ..., are all the coefficients of `gap` past the term `judged`."""
    positive = Dummy(positive=True)
    gap, judged = _with_sums(gap.xreplace({x: positive}), positive, domain), judged.xreplace({x: positive})
    _, end, scale = _as_power(judged, positive)
    sums = {total: Dummy() for total in gap.atoms(sp.Sum) if total.has(positive)}
    names: Any = {name: total for total, name in sums.items()}
    by_logarithm = defaultdict(list)
    for part in sp.Add.make_args(sp.expand(sp.expand_log(gap.xreplace(sums)), power_exp=False)):
        factor, name = part.as_independent(*names, as_Add=False)
        if part == 0 or name == 1:  # a single term must be one of those judged
            _, power, rest = _as_power(part, positive)
            if part != 0 and (power > end or _logarithm(rest / scale, positive) is None):
                raise NoGeneralTerm
        elif name in names and (series := outer_range(names[name]))[3] is sp.oo:
            powers, rest = _powers(factor * series[0], positive, *series[1:3])
            by_logarithm[_logarithm(rest / scale, positive)].append(powers)
        else:
            raise NoGeneralTerm
    if None in by_logarithm:
        raise NoGeneralTerm
    return [found for group in by_logarithm.values() for found in _aligned(group, end, m)]


def is_power_series(total: Any, x: Symbol) -> bool:
    """Whether the terms of an infinite sum are ever lower powers of x."""
    positive = Dummy(positive=True)
    term, index, first, _ = outer_range(total)
    try:
        return _powers(term.xreplace({x: positive}), positive, index, first) is not None
    except NoGeneralTerm:
        return False


def _aligned(group: list[_Powers], end: Any, m: Symbol) -> list[Expr]:
    """The sum of the coefficients at each power past `end`, for each residue of the power."""
    grid = lcm(*(number.q for p in group for number in (p.step, p.shift, end)))
    period = lcm(*(int(p.step * grid) for p in group))
    found = []
    for power in (end + sp.Rational(j + 1, grid) for j in range(period)):
        starts = [(p, k) for p in group if (k := (power - p.shift) / p.step).is_Integer]
        if any(k < p.first for p, k in starts):
            raise NoGeneralTerm
        found.append(
            sp.Add(*(p.coefficient.subs(p.index, k + m * period / grid / p.step) for p, k in starts))
        )
    return [coefficient for coefficient in found if coefficient != 0]


def _powers(term: Any, x: Any, index: Any, first: Any) -> tuple[_Powers, Expr]:
    """The term as powers of x, and its factor that is no such power."""
    k = Dummy("k", integer=True)
    coefficient, exponent, rest = _split(term.xreplace({index: k}), x)
    step, (shift, symbolic) = exponent.diff(k), exponent.subs(k, 0).as_coeff_Add()
    if not (step.is_Rational and step > 0 and first.is_Integer) or rest.has(k):
        raise NoGeneralTerm
    return _Powers(coefficient, step, shift, k, first), rest * x**-symbolic


def _as_power(term: Any, x: Any) -> tuple[Any, Any, Any]:
    """(c, p, f) for which the term is c f / x^p, with a rational p."""
    coefficient, exponent, rest = _split(term, x)
    power, symbolic = exponent.as_coeff_Add()
    return coefficient, power, rest * x**-symbolic


def _split(term: Any, x: Any) -> tuple[Any, Any, Any]:
    """(c, p, f) for which the term is c f / x^p, where c and p are free of x."""
    coefficient, exponent, rest = S.One, S.Zero, S.One
    for factor in sp.Mul.make_args(term):
        base, power = factor.as_base_exp()
        constant, degree = base.as_coeff_exponent(x)
        if not factor.has(x):
            coefficient *= factor
        elif power.has(x) or constant.has(x):
            rest *= factor
        else:
            coefficient, exponent = coefficient * constant**power, exponent - degree * power
    return coefficient, sp.expand(exponent), rest


def _logarithm(ratio: Any, x: Any) -> Any:
    """The power of ln x that `ratio` is; None if it is anything else."""
    base, power = sp.powsimp(sp.expand(ratio)).as_base_exp()
    return 0 if base == 1 else power if base == log(x) else None


def _with_sums(expression: Any, x: Any, domain: Domain) -> Any:
    """With an infinite sum in place of each function whose argument grows."""

    def grows(node: Any) -> bool:
        if type(node) not in FUNCTIONS or not node.has(x) or type(node) in (sp.exp, log):
            return False
        argument: Any = node.args[0 if type(node) is sp.harmonic else -1]
        slope, power = argument.as_independent(x, as_Add=True)[1].as_coeff_exponent(x)
        is_alone = sum(part.has(x) for part in node.args) == 1
        return is_alone and bool(power.is_positive) and not slope.has(x) and signs(slope, domain) == {1}

    def far_out(node: Any) -> Any:
        row = FUNCTIONS[type(node)]
        found = row.at_infinity and row.at_infinity(*node.args)
        return found if found is not None else row.definition(*node.args) if row.definition else node

    for _ in range(_MOST_REWRITES):
        expression = expression.replace(grows, far_out).replace(
            lambda node: isinstance(node, log) and isinstance(node.args[0], sp.exp),
            lambda node: node.args[0].exp,
        )
    formal = (sp.hyper, PowerSeries, UmbralLog, UmbralLogIntegral, UmbralPower)
    indices = (Symbol(f"k:{n}") for n in count())
    return expression.replace(
        lambda node: isinstance(node, formal) and node.has(x), lambda node: _as_sum(node, x, next(indices))
    )


def _as_sum(node: Any, x: Any, k: Any) -> Any:
    """The umbral series are those of DLMF 5.11.8 and its derivatives."""
    if isinstance(node, sp.hyper):
        above, below = (sp.Mul(*(sp.rf(a, k) for a in part)) for part in (node.ap, node.bq))
        return sp.Sum(above / below / factorial(k) * node.argument**k, (k, 0, sp.oo))
    if isinstance(node, PowerSeries):
        try:
            return sp.Sum(node.coefficient(k) * node.args[0] ** k, (k, 0, sp.oo))
        except TypeError:  # the rule takes only numbers
            raise NoGeneralTerm from None
    a, z = node.args[0].as_independent(x, as_Add=True)
    term = (-1) ** k * bernoulli(k, a) * z**-k
    if isinstance(node, UmbralLog):
        return log(z) - sp.Sum(term / k, (k, 1, sp.oo))
    if node.func is UmbralPower:
        return z ** node.args[1] * sp.Sum(term * sp.rf(-node.args[1], k) / factorial(k), (k, 0, sp.oo))
    head = (z + a - S.Half) * log(z) - z + log(2 * sp.pi) / 2
    return head + z * sp.Sum(term / (k * (k - 1)), (k, 2, sp.oo))
