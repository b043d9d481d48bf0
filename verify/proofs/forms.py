"""A normal form in few functions. Where a rewritten form is real, it equals the original."""

from functools import lru_cache
from typing import Any

import sympy as sp
from sympy import Dummy, S, exp, gamma, log, loggamma, polygamma, sqrt, zeta

from ...notation import FUNCTIONS
from .outcomes import Unsupported

Z = Dummy("z")
"""The argument of a function that is expanded."""

SPECIAL = (gamma, loggamma, polygamma, zeta, sp.erfc)
_MOST_SHIFT = 12
_RULES: dict[Any, Any] = {
    sp.sinh: lambda x: (exp(x) - exp(-x)) / 2,
    sp.cosh: lambda x: (exp(x) + exp(-x)) / 2,
    sp.asinh: lambda x: log(x + sqrt(x**2 + 1)),
    sp.acosh: lambda x: log(x + sqrt(x**2 - 1)),
    sp.atanh: lambda x: (log(1 + x) - log(1 - x)) / 2,
    sp.acos: lambda x: sp.pi / 2 - sp.asin(x),
    sp.erf: lambda x: 1 - sp.erfc(x),
    sp.Max: lambda a, *b: (a + sp.Max(*b) + magnitude(a - sp.Max(*b))) / 2,
    sp.Min: lambda a, *b: (a + sp.Min(*b) - magnitude(a - sp.Min(*b))) / 2,
}
_KEPT = (sp.Abs, sp.bernoulli, sp.erfc, sp.floor, sp.ceiling, sp.asin, sp.atan)


def magnitude(x: Any) -> Any:
    """|x|, which SymPy would write in real and imaginary parts."""
    return sp.Abs(x, evaluate=x.is_number)


def multiplied_out(node: Any) -> Any:
    """`sympy.expand_mul`, whose inferred type is too narrow."""
    return sp.expand_mul(node)


def rebuilt(node: Any, arguments: Any) -> Any:
    """`node` with other arguments."""
    if tuple(arguments) == node.args:
        return node
    return magnitude(*arguments) if isinstance(node, sp.Abs) else node.func(*arguments)


def replaced(node: Any, values: dict[Any, Any]) -> Any:
    """`node` with these parts replaced."""
    if node in values:
        return sp.sympify(values[node])
    return rebuilt(node, [replaced(argument, values) for argument in node.args])


@lru_cache(maxsize=1 << 12)
def normal(node: Any) -> Any:
    """`node` with each function that has a definition replaced by it."""
    if node.func is sp.Derivative:
        inner = normal(node.expr)
        if all(count.is_Integer for _, count in node.variable_count) and is_smooth(inner):
            return (
                normal(found) if not (found := inner.diff(*node.variable_count)).has(sp.Derivative) else node
            )
    node = rebuilt(node, [normal(argument) for argument in node.args])
    head, arguments = type(node), node.args
    if head is polygamma and arguments[0].is_Integer and arguments[0] > 0:
        return as_zeta(*arguments)
    if head is sp.Integral:
        return _gaussian(node)
    if head is log and isinstance(arguments[0], gamma):
        return loggamma(*arguments[0].args)
    row = FUNCTIONS.get(head)
    rule = _RULES.get(head) or (row and head not in _KEPT and row.definition)
    if not rule or (node.is_number and head not in _RULES and head is not sp.harmonic):
        return node
    written = rule(*arguments)
    return node if written.has(head) and head not in _RULES else normal(written)


def _gaussian(integral: Any) -> Any:
    """An integral of c exp(-a t^2) in terms of erfc. Any other is left as it is."""
    (t, *ends), *outer = integral.limits
    factor, gaussian = integral.function.as_independent(t, as_Add=False)
    if outer or len(ends) != 2 or gaussian.func is not exp:
        return integral
    rate = -gaussian.args[0] / t**2
    if not (rate.is_number and rate.is_positive):
        return integral
    start, end = (sp.erfc(sqrt(rate) * end) for end in ends)
    return factor * sqrt(sp.pi / rate) / 2 * (start - end)


def as_zeta(order: Any, x: Any) -> Any:
    """A polygamma function of order 1 or more, as Hurwitz's zeta function."""
    return (-1) ** (order + 1) * gamma(order + 1) * zeta(order + 1, x)


def is_smooth(node: Any, but: tuple[Any, ...] = ()) -> bool:
    """Whether no function in it has kinks or jumps, those in `but` apart."""
    heads = {type(part) for part in node.atoms(sp.Function, sp.Max, sp.Min) if not part.is_number} - set(but)
    return all(head in FUNCTIONS and not FUNCTIONS[head].is_piecewise for head in heads)


@lru_cache(maxsize=1 << 12)
def taylor_coefficient(function: Any, order: int) -> Any:
    """The derivative of that order in `Z`, over its factorial."""
    if order == 0:
        return function
    derivative = normal(taylor_coefficient(function, order - 1).diff(Z) / order)
    if not is_smooth(function) or derivative.has(sp.Derivative, sp.Subs):
        raise Unsupported(f"{function.func} has no derivative to expand it with")
    return sp.expand_mul(derivative, deep=False)


def with_least_shifts(node: Any) -> Any:
    """Gamma functions whose arguments differ by whole numbers, each in terms of the lowest."""
    if node.has(sp.Sum, sp.Product):
        return node  # the lowest may stand in an empty sum, and have no value
    groups: dict[Any, list[Any]] = {}
    for part in node.atoms(gamma, loggamma, polygamma, zeta):
        *first, x = part.args
        shift, rest = multiplied_out(x).as_coeff_Add()
        if rest != 0 and shift.is_Rational and _step(part, x) is not None:
            groups.setdefault((part.func, *first, rest, shift % 1), []).append((shift, part))
    values = {}
    for (*_, rest, _), members in groups.items():
        least, lowest = min(members, key=lambda member: member[0])
        for shift, part in members:
            if part is not lowest and shift - least <= _MOST_SHIFT:
                steps = [_step(part, rest + least + k) for k in range(shift - least)]
                values[part] = (sp.Mul if part.func is gamma else sp.Add)(lowest, *steps)
    return replaced(node, values)


def _step(part: Any, x: Any) -> Any:
    """What the function gains from x to x + 1: a factor for gamma, and else a term."""
    if part.func is polygamma:
        return 1 / x if part.args[0] == 0 else None
    if part.func is zeta:
        return -(x ** -part.args[0]) if len(part.args) == 2 else None
    return x if part.func is gamma else log(x)


def with_whole(node: Any, whole: frozenset[Any]) -> Any:
    """Powers of -1 and floors, less what the symbols in `whole` make trivial."""
    node = rebuilt(node, [with_whole(argument, whole) for argument in node.args])
    if node.is_Mul:
        signs = [factor for factor in node.args if factor.is_Pow and factor.base == -1]
        if len(signs) > 1:
            rest = sp.Mul(*(factor for factor in node.args if factor not in signs))
            return rest * with_whole(S.NegativeOne ** sp.Add(*(factor.exp for factor in signs)), whole)
    if node.is_Pow and node.base == -1 and is_integral(node.exp, whole):
        terms = sp.expand(node.exp).as_coefficients_dict().items()
        return S.NegativeOne ** sp.Add(*(term * (count % 2) for term, count in terms))
    if isinstance(node, sp.cos) and is_integral(turns := sp.expand_mul(node.args[0] / sp.pi), whole):
        return with_whole(S.NegativeOne**turns, whole)
    if isinstance(node, sp.floor | sp.ceiling):
        terms = sp.Add.make_args(multiplied_out(node.args[0]))
        taken = sp.Add(*(term for term in terms if is_integral(term, whole)))
        return taken + node.func(sp.Add(*terms) - taken)
    return node


def is_integral(node: Any, whole: frozenset[Any]) -> bool:
    """Whether it is a polynomial with whole coefficients in whole symbols."""
    if node.is_Add or node.is_Mul:
        return all(is_integral(argument, whole) for argument in node.args)
    if node.is_Pow:
        return bool(node.exp.is_Integer and node.exp > 0) and is_integral(node.base, whole)
    return node.is_Integer or node in whole


def outer_sums(node: Any) -> list[Any]:
    """The sums and products in `node` that are inside no other."""
    if isinstance(node, sp.Sum | sp.Product):
        return [node]
    return list(dict.fromkeys(found for part in node.args for found in outer_sums(part)))
