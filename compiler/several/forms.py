"""Equal forms of a formula, each of which keeps its digits somewhere else."""

import itertools
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import sympy as sp
from sympy import (
    Add,
    Expr,
    Function,
    Mul,
    S,
    besseli,
    erf,
    erfc,
    exp,
    factorial,
    gamma,
    log,
    loggamma,
    polygamma,
)
from sympy.codegen.cfunctions import expm1, log1p

from ...derive.fitting.saddles import OF_ORDER
from ...derive.fitting.stable_forms import stable_form

Sign = Callable[[Any], int]
"""The sign that an expression has throughout the domain, or 0 if it is not known to keep one."""

Z = sp.Symbol("z")
"""The argument of a function of one variable that a form calls."""


class StirlingRemainder(Function):
    """The m-th polygamma of z, or ln Gamma for m = -1, less its `stirling` part, for the arguments (m, z)."""


class LogRatio(Function):
    """The logarithm of its first argument, which is 1 plus its second."""


class LogRatioLess(Function):
    """`LogRatio`, less its second argument."""


class BesselRemainder(Function):
    """ln I (sign 1) or ln K (sign -1), less its part in `_debye`, for the arguments (sign, order, x)."""


class BesselSeries(Function):
    """Gamma(order + 1) (2/x)^order I(order, x) - 1."""


class GammaFraction(Function):
    """exp(x) x^-a times the upper (side 1) or lower (side -1) incomplete gamma function, for (side, a, x)."""


class Table(Function):
    """A part in one variable that is compiled as a whole. Its class holds the `formula`, in `Z`."""

    formula: Expr


@cache
def _table(formula: Expr) -> Any:
    return type(f"Table[{formula}]", (Table,), {"formula": formula})


def stirling(m: Any, z: Any) -> Expr:
    """The elementary part of the m-th polygamma, or of ln Gamma for m = -1."""
    if m == -1:
        return (z - S.Half) * log(z) - z + log(2 * sp.pi) / 2
    leading = -log(z) if m == 0 else factorial(m - 1) / z**m
    return (-1) ** (m + 1) * (leading + factorial(m) / (2 * z ** (m + 1)))


def scaled(formula: Any, sign: Sign) -> Iterator[Expr]:
    """Forms with the exponential taken out of each Bessel, error or incomplete gamma function."""

    def choices(call: Any) -> list[Expr]:
        *order, x = call.args
        if not order:
            tails = {
                s: exp(-(x**2)) * _table(exp(Z**2) * erfc(Z))(s * x) for s in (1, -1) if s * sign(x) >= 0
            }
            return [s * (1 - t) if isinstance(call, erf) else 1 - s + s * t for s, t in tails.items()]
        [v], s = order, 1 if isinstance(call, besseli | sp.uppergamma) else -1
        if isinstance(call, sp.uppergamma | sp.lowergamma):
            own, other = (exp(v * log(x) - x) * GammaFraction(side, v, x) for side in (s, -s))
            return [own, gamma(v) * (1 - other / gamma(v))]
        if v.is_number:
            return [exp(s * x) * _table(call.func(v, Z) * exp(-s * Z))(x)]
        near = exp(v * log(x / 2) - loggamma(v + 1) + log1p(BesselSeries(v, x)))
        return [exp(_debye(s, v, x) + BesselRemainder(s, v, x)), *[near] * (s > 0)]

    # Functions of one argument are in one regime, so they share a choice.
    calls = [call for call in sp.ordered(formula.atoms(erf, erfc, *OF_ORDER)) if not call.is_number]
    arguments = list(dict.fromkeys(call.args[-1] for call in calls))
    for picks in itertools.islice(itertools.product((0, -1), repeat=len(arguments)), 4):
        yield formula.xreplace({c: choices(c)[picks[arguments.index(c.args[-1])]] for c in calls})


def _debye(sign: int, v: Any, x: Any) -> Expr:
    """The logarithm of the first term of DLMF 10.41.3 and 10.41.4, with x apart so that it can cancel."""
    r = sp.sqrt(v**2 + x**2)
    excess = v**2 / (r + x)
    return sign * (x + excess - v * log1p((v + excess) / x) - log(sp.pi) / 2) - log(2 * r) / 2


def in_logarithms(formula: Any, sign: Sign) -> Expr:
    """With each product of large factors as the exponential of a sum, so that none overflows."""

    def split(product: Any, every: bool) -> tuple[Any, Any]:
        """(L, r), where the product is exp(L) r. Other factors go into L only if `every`."""
        logarithm, rest = S.Zero, S.One
        for factor in Mul.make_args(product):
            base, power = factor.as_base_exp()
            if isinstance(factor, exp):
                logarithm += power
            elif isinstance(base, gamma) and sign(base.args[0]) >= 0 and not base.is_number:
                logarithm += power * loggamma(*base.args)
            elif (every or not power.is_number) and sign(base) > 0:
                logarithm += power * log(base)
            else:
                rest *= factor
        return logarithm, rest

    def rewritten(node: Any) -> Expr:
        if node.is_number or not node.args:
            return node
        if isinstance(node, log):
            logarithm, rest = split(rewritten(node.args[0]), node.args[0].has(gamma, exp) or _has_power(node))
            return logarithm + log(rest)
        node = node.func(*map(rewritten, node.args))
        if node.is_Mul or node.is_Pow or isinstance(node, gamma):
            logarithm, rest = split(node, every=False)
            if logarithm != 0:
                logarithm, rest = split(node, every=logarithm.has(loggamma, log))
                return exp(logarithm, evaluate=False) * rest
        return node

    return rewritten(formula)


def pivoted(formula: Any, sign: Sign) -> Iterator[Expr]:
    """Forms in which one exponential is taken out of each sum that has some."""

    def has_exponential_term(node: Any) -> bool:
        return node.is_Add and any(isinstance(f, exp) for term in node.args for f in Mul.make_args(term))

    def exponents_in(node: Any) -> list[Expr]:
        return [Add(*(f.as_base_exp()[1] for f in Mul.make_args(t) if isinstance(f, exp))) for t in node.args]

    def taken_out(node: Any, k: int) -> Expr:
        # Sums take out the same exponential where they can, so that it cancels in their ratio.
        exponents = exponents_in(node)
        k = exponents.index(longest[k]) if longest[k] in exponents else k
        rests = [Mul(*(f for f in Mul.make_args(t) if not isinstance(f, exp))) for t in node.args]
        pivot, scale = exponents[k % len(rests)], rests[k % len(rests)]
        terms = (
            r / scale * exp(e - pivot, evaluate=e == pivot) for e, r in zip(exponents, rests, strict=True)
        )
        return exp(pivot, evaluate=pivot == 0) * scale * Add(*terms)

    # Only sums that a logarithm or a product holds: a sum of logarithms is left to `Regrouping`.
    longest = max(
        map(exponents_in, filter(has_exponential_term, sp.ordered(formula.atoms(Add)))), key=len, default=[]
    )
    for k in range(min(len(longest), 4)):
        yield in_logarithms(formula.replace(has_exponential_term, lambda node, k=k: taken_out(node, k)), sign)


def as_expm1(formula: Any, sign: Sign) -> Expr:
    """Each difference of two positive products, p - q, as q expm1(ln p - ln q)."""

    def rewritten(node: Any) -> Expr:
        p, q = sorted(node.args, key=sign, reverse=True)
        if (sign(p), sign(q)) != (1, -1):
            return node
        parts = (factor.as_base_exp() for factor in Mul.make_args(-p / q))
        logarithm = Add(
            *(power * (loggamma(*z.args) if isinstance(z, gamma) else log(z)) for z, power in parts)
        )
        return -q * expm1(logarithm, evaluate=False)

    def is_difference(node: Any) -> bool:
        is_pair = node.is_Add and len(node.args) == 2 and not node.is_rational_function()
        return is_pair and all(isinstance(call, gamma | exp) for call in node.atoms(Function))

    return formula.replace(is_difference, rewritten)


def separated(formula: Any) -> Expr:
    """The formula with a `Table` for each largest part that has one variable and is no single operation."""
    if formula.is_number or formula.is_rational_function() or isinstance(formula, Table):
        return formula
    if len(formula.free_symbols) == 1:
        [x] = formula.free_symbols
        is_long = (
            len([call for call in formula.atoms(Function, sp.Pow) if not call.is_rational_function()]) > 1
        )
        return (
            _table(formula.xreplace({x: Z}))(x)
            if is_long and not formula.has(Table, sp.sin, sp.cos)
            else formula
        )
    if not (formula.is_Add or formula.is_Mul):
        return formula.func(*map(separated, formula.args))
    groups: Any = sp.sift(
        formula.args, lambda part: min(part.free_symbols) if len(part.free_symbols) == 1 else None
    )
    mixed = map(separated, groups.pop(None, ()))
    return formula.func(*mixed, *(separated(formula.func(*group)) for group in groups.values()))


def split_gammas(formula: Any) -> Expr:
    """Each log-gamma and polygamma as its Stirling part and a small remainder."""

    def split(node: Any) -> Expr:
        m, z = node.args if isinstance(node, polygamma) else (S.NegativeOne, *node.args)
        return node if z.is_number or not m.is_Integer else stirling(m, z) + StirlingRemainder(m, z)

    return formula.replace(lambda node: isinstance(node, loggamma | polygamma), split)


def stabilized(formula: Any, log1p_first: bool = False) -> Expr:
    """The formula with log1p and expm1 wherever they fit. In ln(1 - exp(x)) only one of them can."""
    is_log1p = log1p_first and isinstance(formula, log) and S.One in Add.make_args(formula.args[0])
    node = _log1p(formula) if is_log1p else stable_form(formula)
    node = formula if log1p_first and formula.is_Add and formula.has(sp.erf) else node  # erf is better near 0
    if not node.args or node.is_number:
        return node
    arguments = [stabilized(argument, log1p_first) for argument in node.args]
    if arguments == list(node.args):
        return node
    return node.func(*arguments) if node.is_Add or node.is_Mul else node.func(*arguments, evaluate=False)


def _log1p(logarithm: Any) -> Any:
    return log1p(logarithm.args[0] - 1, evaluate=False)


def _has_power(node: Expr) -> bool:
    return any(not power.exp.is_number for power in node.atoms(sp.Pow))
