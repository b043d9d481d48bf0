"""An expectation or a probability as a polynomial, or as sums and integrals against densities."""

from math import comb
from typing import Any

import sympy as sp
from sympy import Expr, exp, gamma

from ...derive.expectations import closed_form
from ...notation import laws
from ...notation.operators import Cumulant, Operator, Probability, random_parts

# By law: the density or mass at x, and the ends of the support.
_DENSITIES: dict[Any, Any] = {
    laws.Binomial: lambda x, n, p: (sp.binomial(n, x) * p**x * (1 - p) ** (n - x), 0, n),
    laws.Poisson: lambda x, m: (exp(-m) * m**x / gamma(x + 1), 0, sp.oo),
    laws.Gamma: lambda x, a, b: (x ** (a - 1) * exp(-x / b) / (gamma(a) * b**a), 0, sp.oo),
    laws.Beta: lambda x, a, b: (
        x ** (a - 1) * (1 - x) ** (b - 1) * gamma(a + b) / (gamma(a) * gamma(b)),
        0,
        1,
    ),
    laws.Normal: lambda x, m, s: (exp(-(((x - m) / s) ** 2) / 2) / (s * sp.sqrt(2 * sp.pi)), -sp.oo, sp.oo),
}


def in_closed_form(expression: Any) -> Expr:
    """With the moments of polynomials, and the probabilities of a normal variable, written out."""

    def written(node: Any) -> Any:
        if isinstance(node, Probability) and len(own := list(random_parts(node.statistic))) == 1:
            gap = (node.statistic - node.setting).xreplace({own[0]: (x := sp.Dummy())})
            if isinstance(own[0], laws.Normal) and (slope := gap.diff(x)).is_nonzero and slope.is_number:
                mean, deviation = own[0].parameters
                return sp.erfc(gap.subs(x, mean) / (abs(slope) * deviation * sp.sqrt(2))) / 2
        return node if (form := closed_form(node)) is None else form

    return expression.replace(lambda node: isinstance(node, Operator), written)


def against_densities(node: Any, statistic: Any) -> Expr | None:
    """`node`, whose `statistic` holds no means. None unless all its variables but one are binomial."""
    own = sorted(random_parts(statistic), key=lambda law: not isinstance(law, laws.Binomial))
    is_in_reach = all(isinstance(law, laws.Binomial) for law in own[:-1]) and not statistic.has(Operator)
    if (polynomial := closed_form(node)) is not None or not is_in_reach or statistic.has(laws.Cumulants):
        return polynomial
    if isinstance(node, Probability):
        side: Any = sp.sign(statistic - node.setting)
        return _mean(1 - side * (side + 1) / 2, own)
    if not isinstance(node, Cumulant):
        return None
    moments: list[Any] = [1]
    cumulants: list[Any] = [0]
    for n in range(1, node.setting + 1):
        moments.append(_mean(statistic**n, own))
        cumulants.append(
            moments[n] - sum(comb(n - 1, j - 1) * cumulants[j] * moments[n - j] for j in range(1, n))
        )
    return cumulants[-1]


def _mean(f: Any, own: list[Any]) -> Any:
    for law in own:
        x = sp.Symbol(f"{law.name}:")
        density, low, high = _DENSITIES[type(law)](x, *law.parameters)
        f = f.xreplace({law: x})
        if not law.is_lattice:
            f = sp.Integral(f * density, (x, low, high))
        elif high is sp.oo:
            later: Any = sp.Sum(f * density, (x, 1, high))
            f = later + sp.Sum(_with_zero_log_zero(f) * density, (x, 0, 0))
        else:
            f = sp.Sum(_with_zero_log_zero(f) * density, (x, low, high))
    return f


def _with_zero_log_zero(f: Any) -> Any:
    def guarded(product: Any) -> Any:
        weight = sp.Mul(*(factor for factor in product.args if not factor.has(sp.log, sp.polygamma)))
        return sp.Piecewise((0, sp.Eq(weight, 0)), (product, True))

    return f.replace(lambda node: node.is_Mul and node.has(sp.log, sp.polygamma), guarded)
