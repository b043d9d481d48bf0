"""A series in 1/nu as a kernel whose coefficients cannot overflow."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import reduce
from typing import Any

from sympy import Add, Expr, Mul, S, Symbol, gcd

from ..kernels import DensePolynomial, Kernel, Require, Yield
from ..kernels.printer import literal
from ..quantities.wishart import D, nu
from .module import printed

_w = Symbol("_w")


def series(
    name: str, terms: Mapping[Expr, Expr], parameters: Sequence[Symbol], checks: Sequence[Require]
) -> tuple[str, str]:
    """The source of the kernel, and that of the `runtime.truncated.Series` around it."""
    if not all(power.is_Rational for power in terms):
        raise ValueError("the powers of nu in its series depend on a parameter")
    terms = terms or {S.Zero: S.Zero}
    first = min(terms)
    step = reduce(gcd, (power - first for power in terms), S.One)
    powers = [first + k * step for k in range(int((max(terms) - first) / step) + 1)]
    parts = {k: _scaled(terms[power]) for k, power in enumerate(powers) if power in terms}
    degree = parts[0][1]
    slope = max(((g - degree) / k for k, (_, g) in parts.items() if k), default=S.One)
    steps = [Yield(S.Zero)] * len(powers)
    for k, (f, g) in parts.items():
        steps[k] = Yield(_horner(f) * _w ** (degree + slope * k - g))
    kernel = Kernel(
        name, "The scaled coefficients, in _w = 1/D.", (_w, D, nu, *parameters), (*checks, *steps)
    )
    return printed(kernel), f"Series({name}, {literal(powers, 4)}, {degree}, {slope})"


def _horner(f: Expr) -> Any:
    by_power = defaultdict(list)
    for term in Add.make_args(f):
        factors: list[Any] = list(Mul.make_args(term))
        monomial = Mul(*(factor for factor in factors if factor.has(_w)))
        c = Mul(*(factor for factor in factors if not factor.has(_w)))
        base, exponent = monomial.as_base_exp()
        if monomial != 1 and not (base == _w and exponent.is_Integer and exponent > 0):
            return f
        by_power[0 if monomial == 1 else int(exponent)].append(
            c.evalf(17) if c.is_number and not c.is_Rational else c
        )
    coefficients = [Add(*by_power[k]) for k in range(max(by_power) + 1)]
    return DensePolynomial(_w, *coefficients) if len(coefficients) > 1 else coefficients[0]


def _scaled(coefficient: Any) -> tuple[Expr, Expr]:
    """(f, g) for which the coefficient is f D^g, and f, written in w = 1/D, stays bounded as D grows."""
    if coefficient == D:
        return S.One, S.One
    if coefficient.is_Add or coefficient.is_Mul:
        parts = [_scaled(argument) for argument in coefficient.args]
        if coefficient.is_Mul:
            return Mul(*(f for f, _ in parts)), Add(*(g for _, g in parts))
        degree = max(g for _, g in parts)
        return Add(*(f * _w ** (degree - g) for f, g in parts)), degree
    base, exponent = coefficient.as_base_exp()
    if coefficient.is_Pow and exponent.is_Rational:
        f, g = _scaled(base)
        return f**exponent, g * exponent
    return coefficient, S.Zero
