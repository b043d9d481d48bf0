"""A term as a sum of amplitudes times waves, and whether its sum or integral converges."""

from collections import defaultdict
from typing import Any

import sympy as sp
from sympy import Add, Expr, I, Mul, S, Symbol, exp, pi

from ..arithmetic.slow import LOG
from ..scope import Scope
from .closed_forms import summands
from .euler_maclaurin import cis


def converges(scope: Scope, term: Any, index: Symbol) -> bool:
    """Whether the sum or integral converges at infinity: absolutely, or by Dirichlet's test."""
    t = scope.fresh("t", term, positive=True, integer=index.is_integer)
    groups = amplitudes(scope, term, index, S.Zero, S.Infinity, every_wave=True)
    non_oscillating = Add(*(rest for (angle, _), rest in groups.items() if angle == 0))
    waves = (rest / angle.diff(index) for (angle, _), rest in groups.items() if angle != 0)
    # The engine has no series of a tower such as exp(-cosh(t)), but it has one of the exponent.
    towers = [
        part
        for part in Add.make_args(non_oscillating)
        if _is_falling_tower(scope, part.xreplace({index: t}), t)
    ]
    local = scope.series((non_oscillating - Add(*towers)).xreplace({index: t}), t, 1)
    if not local.is_zero and not local.jet.growth and local.leading()[0] == -1:
        size, power = local.leading()[1].as_coeff_exponent(LOG)
        return not size.has(LOG, t) and scope.is_positive(-1 - power) and non_oscillating == term
    return scope.is_little_o(local, -1) and all(
        scope.is_little_o(scope.series(w.xreplace({index: t}), t, 1), 0) for w in waves
    )


def _is_falling_tower(scope: Scope, term: Any, t: Symbol) -> bool:
    exponents = [f.args[0] for f in Mul.make_args(term) if isinstance(f, exp)]
    if (
        not exponents
        or (local := scope.series(Add(*exponents), t, 1)).is_zero  # pyright: ignore
        or not local.jet.is_exponential
    ):
        return False
    scope.series(term / exp(Add(*exponents)), t, 1)  # the rest is no tower  # pyright: ignore
    return not scope.is_little_o(local, 0) and scope.is_positive(-local.leading()[1])


def amplitudes(
    scope: Scope, term: Any, index: Symbol, lower: Any, upper: Any, every_wave: bool = False
) -> Any:
    """The amplitudes in a term, by their angle and their exponential factors."""
    groups: dict[tuple[Expr, Expr], Any] = defaultdict(int)
    for part in summands(_with_exponentials(scope, term, index, lower, upper, every_wave), index):
        angle, rest = _oscillation(scope, part, index)
        fast = [
            f for f in Mul.make_args(rest) if f.as_base_exp()[1].has(index) or f.as_base_exp()[1].has(scope.x)
        ]
        groups[angle, Mul(*fast)] += rest
    return groups


def _with_exponentials(
    scope: Scope, term: Any, index: Symbol, lower: Any, upper: Any, every_wave: bool
) -> Expr:
    """With each sine and cosine that turns ever more often over the range written in exponentials."""

    def is_fast(node: Any) -> bool:
        if not isinstance(node, sp.sin | sp.cos) or not (angle := node.args[0]).has(index):
            return False
        if upper.is_infinite:
            is_damped = any(f.as_base_exp()[1].has(index) for f in Mul.make_args(term))
            return angle.is_polynomial(index) and (  # pyright: ignore
                every_wave or angle.has(scope.x) or not is_damped or bool(index.is_integer)
            )
        u = scope.fresh("u", term, positive=True)
        slope = angle.xreplace({index: lower + (upper - lower) * u}).diff(u)  # pyright: ignore
        return scope.series(slope, scope.x, 1, past=0).jet.valuation < 0

    def written(node: Any) -> Any:
        if node.is_Add or node.is_Mul:
            return node.func(*map(written, node.args))
        base, exponent = node.as_base_exp()
        if exponent.is_Integer and exponent > 0 and is_fast(base):
            return sp.expand(base.rewrite([type(base)], exp) ** exponent, deep=False)
        return node

    return written(term)


def _oscillation(scope: Scope, term: Any, index: Symbol) -> tuple[Expr, Expr]:
    """(angle, amplitude)."""
    angle, amplitude = S.Zero, S.One
    for factor in Mul.make_args(term):
        base, exponent = factor.as_base_exp()
        if isinstance(factor, exp) and exponent.has(index) and exponent.has(I):
            spread: Any = sp.expand_mul(exponent)
            angle += (turn := spread.coeff(I))
            amplitude *= exp(sp.expand_mul(exponent - I * turn))
        elif not base.has(index) and exponent.has(index) and scope.sign(base) == -1:
            angle, amplitude = angle + pi * exponent, amplitude * (-base) ** exponent
        else:
            amplitude *= factor
    if index.is_integer and (turns := angle.diff(index) / (2 * pi)).is_Rational:
        angle -= 2 * pi * sp.ceiling(turns - S.Half) * index
    return (angle, amplitude) if angle.has(index) else (S.Zero, amplitude * cis(angle))
