"""Whether an expectation exists, and whether the neighbourhood of the mean alone gives its series.

The tails of these laws fall exponentially in a power of N. So they do not matter if the statistic is finite
on the whole support, and grows more slowly than that.
"""

from collections import Counter
from fractions import Fraction
from functools import cache
from math import inf
from typing import Any

import sympy as sp
from sympy import Add, Expr, Mul

from ...notation import signs
from ...notation.functions import by_definition
from ...notation.laws import Beta, Binomial, Cumulants, Normal, RandomVariable
from ...notation.operators import Mean, random_parts
from ...notation.rows.gamma import GAMMA_RATIOS
from ..engine import ExpansionError
from ..engine.arithmetic.slow import LOG
from ..engine.walk import Walk
from .fluctuations import reduced
from .support import Support

_BOUNDED = (sp.sin, sp.cos, sp.atan, sp.erf, sp.erfc, sp.sign, sp.tanh)
_LIPSCHITZ = (sp.Abs, sp.Max, sp.Min, sp.floor, sp.ceiling, sp.asinh)
# What must be positive, or if not strictly so then not negative, for a function to be real and finite.
_DOMAINS: dict[Any, tuple[Any, bool]] = {
    **dict.fromkeys((sp.log, sp.loggamma, sp.polygamma), (lambda x: x, True)),
    sp.atanh: (lambda x: 1 - x**2, True),
    sp.asin: (lambda x: 1 - x**2, False),
    sp.acos: (lambda x: 1 - x**2, False),
    sp.acosh: (lambda x: x - 1, False),
}


def in_log_gammas(node: Any) -> Any:
    """`node` with each random gamma function or power in an exponent, and logarithms of those undone."""
    if not random_parts(node) or isinstance(node, Mean | RandomVariable):
        return node
    if isinstance(node, GAMMA_RATIOS):
        return in_log_gammas(by_definition(node))
    arguments = [in_log_gammas(argument) for argument in node.args]
    if isinstance(node, sp.gamma):
        return sp.exp(sp.loggamma(*arguments))
    if node.is_Pow and random_parts(arguments[1]):
        return sp.exp(arguments[1] * sp.log(arguments[0]), evaluate=False)
    if node.is_Mul or isinstance(node, sp.log):
        factors: Any = Mul.make_args(Mul(*arguments))
        exponent = Add(*(f.args[0] for f in factors if f.func is sp.exp))
        rest = Mul(*(f for f in factors if not isinstance(f, sp.exp)))
        return rest * sp.exp(exponent) if node.is_Mul else sp.log(rest) + exponent
    return node.func(*arguments)


def require_negligible(walk: Walk, statistic: Expr) -> None:
    """Refuse a statistic unless its tails are seen not to matter. `walk` has the series of its variables."""
    _Tails(walk).visit(statistic, (), False)


class _Tails:
    def __init__(self, walk: Walk) -> None:
        self._walk, self._support = walk, Support(walk)
        self.visit = cache(self._visit)  # a part may stand in many places, as r does in r + atanh(r)

    def _visit(self, node: Any, weights: tuple[Expr, ...], is_divisor: bool) -> None:
        """`node` need not be finite where one of `weights` is 0, since 0 ln 0 is 0."""
        if not random_parts(node) or isinstance(node, RandomVariable):
            return
        if isinstance(node, Mean):
            return None if (simple := reduced(node)) == node else self.visit(simple, weights, is_divisor)
        if node.is_Mul:
            own = tuple(
                factor for factor in node.args if random_parts(factor) and not _is_logarithmic(factor)
            )
            for factor in node.args:
                self.visit(factor, weights + own * _is_logarithmic(factor), is_divisor)
            return
        x = node.args[-1]
        if node.is_Pow:
            is_positive = signs(node.exp, self._walk.ring.assumptions.domain) == {1}
            is_divisor |= not is_positive
            if not (is_positive and node.exp.is_Integer):
                allowed = [{1}, {-1}] if node.exp.is_Integer else [{0, 1}] if is_positive else [{1}]
                self._support.require(node, node.base, allowed, weights)
        elif type(node) in _DOMAINS and not any(map(random_parts, node.args[:-1])):
            gap, is_strict = _DOMAINS[type(node)]
            # A zero of a continuous variable has no mass, and the logarithm is integrable there.
            is_strict &= not (isinstance(node, sp.log) and _zeros_have_no_mass(x))
            self._support.require(node, gap(x), [{1} if is_strict else {0, 1}], weights)
        elif isinstance(node, sp.exp | sp.sinh | sp.cosh):
            if not self._is_slow(x) and (
                is_divisor or not isinstance(node, sp.exp) or not self._support.keeps(x, [{-1, 0}])
            ):
                raise ExpansionError(node, "it may grow as fast as the tails fall, so that they may dominate")
        elif isinstance(node, _BOUNDED):
            if is_divisor and isinstance(node, sp.erf | sp.erfc | sp.tanh) and not self._is_slow(x**2):
                raise ExpansionError(node, "dividing by it may let the tails dominate")
        elif not (node.is_Add or isinstance(node, _LIPSCHITZ)):
            if (equal := by_definition(node)) is None:
                raise ExpansionError(
                    node, "nothing is known of it far from the mean, where the tails may dominate"
                )
            return self.visit(equal, weights, is_divisor)
        for argument in node.args:
            self.visit(argument, weights, is_divisor)

    def _is_slow(self, exponent: Expr) -> bool:
        """Whether exp(|exponent|) grows more slowly than the tails fall."""
        terms, gammas = [], Counter()
        summands: Any = Add.make_args(reduced(exponent))
        for term in summands:
            times, function = term.as_coeff_Mul()
            if function.func is sp.loggamma:  # a ratio such as Gamma(X + a)/Gamma(X) grows like a power
                shift = (t for t in Add.make_args(function.args[0]) if not self._walk.varies(t))
                gammas[function.args[0] - Add(*shift)] += times
            else:
                terms.append(term)
        terms += [sp.loggamma(argument) for argument, times in gammas.items() if times]
        for term in (term for term in terms if random_parts(term)):
            power, degree = self._size(term)
            if degree > 1 or power >= min(map(self._rate, random_parts(term))):
                return False
        return True

    def _size(self, node: Any) -> tuple[Any, Any]:
        """(a, d), for which `node` is at most about N^a t^d where a tail's probability is exp(-t N^rate)."""
        if not random_parts(node):
            return -self._walk(node).without_growth().valuation, 0
        if isinstance(node, RandomVariable):
            return -self._walk(node).valuation, self._degree(node)
        if node.func is Mean:
            return 0, sum(self._degree(law) * k for law, k in node.args[0].as_powers_dict().items())
        if isinstance(node, _BOUNDED):
            return 0, 0
        powers, degrees = zip(*map(self._size, node.args), strict=True)
        if node.is_Add or isinstance(node, _LIPSCHITZ):
            return max(powers), max(degrees)
        if node.is_Mul:
            return sum(powers), sum(degrees)
        if node.is_Pow and node.exp.is_Rational and node.exp > 0:
            return powers[0] * Fraction(node.exp.p, node.exp.q), degrees[0] * Fraction(node.exp.p, node.exp.q)
        takes_few_values = degrees == (0,) and all(law.is_lattice for law in node.atoms(RandomVariable))
        if takes_few_values and isinstance(node, sp.log | sp.loggamma):
            return max(0, powers[0]) * isinstance(node, sp.loggamma), 0
        return inf, inf

    def _degree(self, law: Any) -> Any:
        is_bounded = isinstance(law, Binomial | Beta) and not any(map(self._walk.varies, law.parameters[1:]))
        return (
            0
            if is_bounded or isinstance(law, Cumulants)
            else Fraction(1, 2)
            if isinstance(law, Normal)
            else 1
        )

    def _rate(self, part: Any) -> Any:
        """The power of N in the squared ratio of a variable's size to its standard deviation."""
        if isinstance(part, Mean):
            return 1
        jet, ring = self._walk(part), self._walk.ring
        random = (p for p, c in jet.terms.items() if any(g.is_Dummy and g != LOG for g in ring.used(c)))
        return 2 * (next(random, jet.error) - jet.valuation)


def _is_logarithmic(factor: Any) -> bool:
    """Whether it is a polynomial in logarithms, with coefficients that are not random."""
    if factor.is_Add or factor.is_Mul:
        return all(_is_logarithmic(part) for part in factor.args if random_parts(part))
    if factor.is_Pow and factor.exp.is_Integer and factor.exp > 0:
        return _is_logarithmic(factor.base)
    return isinstance(factor, sp.log) or (isinstance(factor, sp.polygamma) and factor.args[0] == 0)


def _zeros_have_no_mass(x: Any) -> bool:
    inside = x.args[0] if isinstance(x, sp.Abs) else x
    return not any(law.is_lattice for law in x.atoms(RandomVariable)) and bool(
        inside.is_polynomial(*random_parts(inside))
    )
