"""The names that a formula may use: the table of functions, shorthands for them, and constants."""

from functools import partial
from typing import Any, NamedTuple

import sympy
from sympy import Expr, Rational, S

from .derivatives import derivative
from .formal import BigO, LittleO
from .function import Rule
from .functions import FUNCTIONS, SHORTHANDS
from .guards import exponential, power
from .sum_constant import SumConstant


class Call(NamedTuple):
    """The least and most arguments that a name takes, and what builds its expression."""

    least: int
    most: int
    build: Rule


def may_be_one(n: Any) -> bool:
    """Whether an index may be 1 where its symbols are whole. Only there do Bernoulli numbers differ."""
    terms = sympy.Add.make_args(n)
    return bool(n.is_polynomial()) and not all(term.as_coeff_Mul()[0].is_even for term in terms)


def _bernoulli(n: Expr, *x: Expr) -> Expr:
    """B_1 is -1/2, as in the DLMF. SymPy's is +1/2."""
    return FUNCTIONS[sympy.bernoulli](n, *(x or [S.Zero] * (n == 1 or (may_be_one(n) and not n.is_number))))


def _euler(n: Any, x: Any = None) -> Expr:
    """DLMF 24.4.22 and 24.4.28."""
    if x is None:
        return power(S(2), n) * _euler(n, S.Half)
    return 2 * (_bernoulli(n + 1, x) - power(S(2), n + 1) * _bernoulli(n + 1, x / 2)) / (n + 1)


def _hermite(n: Any, x: Any) -> Expr:
    return FUNCTIONS[sympy.hermite_prob](n, sympy.sqrt(2) * x) * power(S(2), n / 2)


def _regularized(p: Any, *rest: Any) -> Expr:
    return CALLS["hypergeometric"].build(p, *rest) / sympy.Mul(*map(FUNCTIONS[sympy.gamma], rest[p:-1]))


_SHORTHANDS = {
    "sqrt Sqrt": Call(1, 1, lambda x: power(x, S.Half)),
    "cbrt": Call(1, 1, lambda x: power(x, Rational(1, 3))),
    "pow": Call(2, 2, power),
    "expm1": Call(1, 1, lambda x: exponential(x) - 1),
    "log2": Call(1, 1, lambda x: sympy.log(x) / sympy.log(2)),
    "log10": Call(1, 1, lambda x: sympy.log(x) / sympy.log(10)),
    "log1p": Call(1, 1, lambda x: sympy.log(1 + x)),
    "expit sigmoid": Call(1, 1, lambda x: 1 / (1 + exponential(-x))),
    "logit": Call(1, 1, lambda p: sympy.log(p / (1 - p))),
    **{f"psi{index}": Call(1, 1, partial(FUNCTIONS[sympy.polygamma], S(index))) for index in range(1, 10)},
    **{names: Call(count, count, build) for names, (count, build) in SHORTHANDS.items()},
    "Rational Fraction": Call(1, 2, lambda p, q=1: p / q),
    "diff Derivative": Call(2, 3, derivative),
    "bernoulli BernoulliB": Call(1, 2, _bernoulli),
    "euler": Call(1, 2, _euler),
    "hermite": Call(2, 2, _hermite),
    "regularized_hypergeometric": Call(2, 12, _regularized),
    "re Re": Call(1, 1, sympy.re),
    "im Im": Call(1, 1, sympy.im),
    "arg Arg ph": Call(1, 1, sympy.arg),
    "conjugate conj": Call(1, 1, sympy.conjugate),
    "Limit limit": Call(3, 4, sympy.Limit),
    "Subs": Call(3, 3, sympy.Subs),
    "O Order": Call(1, 2, BigO),
    "o": Call(1, 2, LittleO),
    "Sum sum summation": Call(2, 9, sympy.Sum),
    "SumConstant": Call(3, 3, SumConstant),
    "Product product prod": Call(2, 9, sympy.Product),
    "Integral integrate": Call(2, 2, sympy.Integral),
}
_ROWS = {row.spellings: Call(*row.arguments, row) for row in FUNCTIONS.values()}

CALLS = {name: call for names, call in (_ROWS | _SHORTHANDS).items() for name in names.split()}

CONSTANTS: dict[str, Expr] = {
    "pi": S.Pi,
    "Pi": S.Pi,
    "e": S.Exp1,
    "ⅈ": S.ImaginaryUnit,
    "EulerGamma": S.EulerGamma,
    "euler_gamma": S.EulerGamma,
    "Catalan": S.Catalan,
    "oo": S.Infinity,
    "inf": S.Infinity,
    "infty": S.Infinity,
}
