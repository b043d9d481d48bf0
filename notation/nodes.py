"""Steps on SymPy expressions that the engine, the compiler and the verifier share."""

from typing import Any

from sympy import Dummy, Float, Rational, Symbol, exp, factor, ordered

_MOST_POWER = 64


def outer_range(node: Any) -> tuple[Any, ...]:
    """The term, index and limits of the outermost range of a sum, product or integral."""
    *inner, (index, *ends) = node.limits
    return node.func(node.function, *inner) if inner else node.function, index, *ends


def with_exact_decimals(expression: Any) -> Any:
    """With each decimal as the fraction that it shows."""
    return expression.xreplace({number: Rational(str(number)) for number in expression.atoms(Float)})


def factored(expression: Any) -> Any:
    """`sympy.factor`, which would take exp(5000) + 1 for a polynomial of degree 5000 in e."""
    huge = (f for f in expression.atoms(exp) if abs(f.exp.as_coeff_Mul(rational=True)[0].p) > _MOST_POWER)
    names = {call: Dummy() for call in ordered(huge)}
    return factor(expression.xreplace(names)).xreplace({name: call for call, name in names.items()})


def in_plain_symbols(expression: Any) -> Any:
    """With no assumptions on its free symbols, as a `Domain` holds them."""
    return expression.xreplace({s: Symbol(s.name) for s in expression.free_symbols if s.is_Symbol})
