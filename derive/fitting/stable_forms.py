"""Rewrites of the differences that lose more digits than any precision holds."""

from functools import cache
from math import lcm
from typing import Any

import sympy as sp
from sympy import S
from sympy.codegen.cfunctions import expm1, log1p
from sympy.functions.elementary.hyperbolic import HyperbolicFunction

from .choices import Choice


class Side(sp.Function):
    """Either 1 or -1, and the sign of its argument unless that is small."""


def _in_tails(total: Any) -> Any:
    """A difference of two error functions by their tails, on the side where the first argument lies."""
    if not total.has(sp.erf, sp.erfc):
        return total
    symbols = total.free_symbols
    constant, terms = total.as_coeff_add(*symbols)
    pairs = [term.as_independent(*symbols, as_Add=False) for term in terms]
    if len(pairs) != 2 or not all(isinstance(f, sp.erf | sp.erfc) and not f.has(Side) for _, f in pairs):
        return total
    signed: list[Any] = [(c if isinstance(f, sp.erf) else -c, f.args[0]) for c, f in pairs]
    (a, u), (b, v) = signed
    if abs(a) != abs(b) or constant + sum(c for c, f in pairs if isinstance(f, sp.erfc)) != 0:
        return total
    side: Any = Side(u)
    v = v if a == -b else -v
    return a * side * (sp.erfc(side * v, evaluate=False) - sp.erfc(side * u, evaluate=False))


def stable_form(node: Any) -> Any:
    """An equal node that does not cancel, where this one may lose more digits than any precision holds."""
    if isinstance(node, sp.log) and (argument := node.args[0]).is_Add and S.One in argument.args:
        return log1p(argument - 1, evaluate=False) if stable_form(argument) is argument else node
    if isinstance(node, sp.log):
        return _log_probability(node)
    if not node.is_Add:
        return node
    if (tails := _in_tails(node)) is not node:
        return tails
    constant, rest = node.as_coeff_Add()
    factor, part = rest.as_coeff_Mul()
    ratio, u = constant / factor, (part.args or [part])[0]
    is_root = part.is_Pow and not part.exp.is_Integer and u.has(sp.exp)
    if is_root and ratio == -1 and S.One in sp.Add.make_args(u):
        return factor * expm1(part.exp * log1p(u - 1, evaluate=False), evaluate=False)
    if isinstance(part, sp.exp) and ratio == -1:
        return factor * expm1(u, evaluate=False)
    if isinstance(part, sp.erf) and abs(ratio) == 1:
        return constant * sp.erfc(-ratio * u, evaluate=False)
    if isinstance(part, sp.erfc) and ratio == -2:
        return -factor * sp.erfc(-S.One * u, evaluate=False)
    if isinstance(part, sp.cos) and abs(ratio) == 1:
        return 2 * constant * (sp.cos if ratio == 1 else sp.sin)(u / S(2)) ** 2
    return _cancelled(node)


def _log_probability(logarithm: Any) -> Any:
    """The logarithm of a regularised incomplete gamma function, by its complement where it is near 1."""
    for part in logarithm.atoms(sp.uppergamma, sp.lowergamma):
        (a, x), is_upper = part.args, part.func is sp.uppergamma
        if logarithm.args[0] == part / sp.gamma(a):
            rest = (sp.lowergamma if is_upper else sp.uppergamma)(a, x) / sp.gamma(a)
            small = sp.log(part) - sp.loggamma(a)
            return Choice(x - a if is_upper else a - x, log1p(-rest, evaluate=False), small, small)
    return logarithm


@cache
def _cancelled(total: Any) -> Any:
    """A sum that is rational in one exponential, factored if its largest terms cancel toward either end."""
    calls = [call for call in total.atoms(sp.exp, HyperbolicFunction) if not call.is_number]
    if not calls or any(call.args[0].has(*calls) for call in calls) or sp.count_ops(total) > 40:
        return total
    unit, e = next(sp.ordered(call.args[0] for call in calls)), sp.Dummy(positive=True)
    powers = {call: call.args[0] / unit for call in calls}
    if not all(power.is_Rational and abs(power.p) * power.q <= 12 for power in powers.values()):
        return total
    root = lcm(*(power.q for power in powers.values()))
    in_e = {call: call.func(power * root * sp.log(e)).rewrite(sp.exp) for call, power in powers.items()}
    terms = [term.xreplace(in_e) for term in total.args]
    if not all(term.is_rational_function(e) for term in terms):
        return total

    def degree(ratio: Any, end: Any) -> Any:
        above, below = sp.fraction(sp.together(ratio.xreplace({e: end})))
        return sp.Poly(above, e).degree() - sp.Poly(below, e).degree()

    if all(degree(sp.Add(*terms), end) == max(degree(term, end) for term in terms) for end in (e, 1 / e)):
        return total
    factored = sp.factor(sp.Add(*terms), e).xreplace({e: sp.exp(unit / root)})
    return total if factored.is_Add else factored
