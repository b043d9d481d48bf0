"""Power series with a series put in: Taylor's, and those whose coefficients a row gives."""

from collections.abc import Callable
from functools import cache
from itertools import accumulate
from math import factorial, prod
from typing import Any

import sympy as sp
from flint import fmpq_mpoly
from sympy import Dummy, Expr, S

from ....notation.guards import HELD, held, is_large
from ..arithmetic.jet import Jet
from ..arithmetic.slow import LARGE, LOG
from ..errors import Refusal

T = Dummy("t")

_ELEMENTARY = sp.exp | sp.log | sp.sin | sp.cos | sp.sinh | sp.cosh
_MOST_STEPS = 16  # terms for each power of the variable


def series(function: Any, centre: Expr, offset: Jet, expand: Callable[[Expr, int], Jet], unit: Expr) -> Jet:
    """`unit` times a function of `T` at centre + offset. `expand(f, depth)` is f's series as T grows."""
    ring = offset.ring

    def by_derivatives(count: int) -> list[fmpq_mpoly]:
        derivatives = accumulate(range(1, count), lambda f, _: _derivative(f), initial=function)
        return [ring.element(unit * _at(f, centre)) / factorial(k) for k, f in enumerate(derivatives)]

    def by_integration(count: int) -> list[fmpq_mpoly]:
        slope = expand(_derivative(function).subs(T, centre + 1 / T), count + 2)
        if slope.valuation < 0:
            raise Refusal(f"it is singular where its argument is {centre}")
        rest = (slope.terms.get(k - 1, ring.zero) / k for k in range(1, count))
        return [ring.element(function.subs(T, centre)), *rest]

    # Where the derivative is elementary, its own series costs less than repeated derivatives.
    is_integral = not isinstance(function, _ELEMENTARY) and all(
        isinstance(call, _ELEMENTARY) for call in _derivative(function).atoms(sp.Function) if call.has(T)
    )
    is_plain = not (ring.is_exponential or centre.has(LOG, LARGE))
    return offset.power_series(by_integration if is_integral and is_plain else by_derivatives)


def formal(coefficient: Callable[[int], Any], argument: Jet) -> Jet:
    """The sum of coefficient(k) * argument^k, whether or not it converges."""
    return _small(argument).power_series(
        lambda count: [argument.ring.element(S(coefficient(k))) for k in range(count)]
    )


def hypergeometric(walk: Any, above: Any, below: Any, argument: Jet) -> Jet:
    """The formal series. Its parameters may vary, if each term is of lower order than the one before."""

    def ratio(k: int) -> Expr:
        return sp.Mul(*(a + k for a in above)) / sp.Mul(k + 1, *(b + k for b in below))

    if not any(map(walk.varies, (*above, *below))):
        ring = argument.ring
        tops, bottoms = ([ring.element(a) for a in side] for side in (above, below))

        def coefficients(count: int) -> list[fmpq_mpoly]:
            row = [ring.one]
            for k in range(count - 1):
                step = prod((a + k for a in tops), start=ring.one / (k + 1))
                for b in bottoms:
                    step = (
                        step / (b + k)
                        if b.is_constant() and b + k
                        else step * ring.element(1 / ring.expression(b + k))
                    )
                row.append(row[-1] * step)
            return row

        return _small(argument).power_series(coefficients)
    total = term = argument.constant(S.One)
    for k in range(argument.depth * _MOST_STEPS):
        term *= _small(walk.rewritten(ratio(k)).without_growth() * argument)
        if term.valuation >= argument.depth:
            break
        total += term
    return total + total.like({}, term.valuation)


def _small(argument: Jet) -> Jet:
    large, small = argument.split()
    if large.terms:
        raise Refusal("no rule gives its series where its arguments grow at these rates")
    return small


def _at(function: Any, centre: Expr) -> Expr:
    if function.has(sp.Derivative):
        raise Refusal("no rule gives its derivative")
    at = {T: centre}
    calls = function.atoms(*HELD) if is_large(centre) else ()
    return function.xreplace(at | {f: held(f.func, *(x.xreplace(at) for x in f.args)) for f in calls})


@cache
def _derivative(function: Any) -> Expr:
    """Multiplied out one level, so that like terms meet."""
    terms = (term.diff(T) for term in sp.Add.make_args(function))
    return sp.Add(*(_distributed(part) for term in terms for part in sp.Add.make_args(term)))


def _distributed(product: Any) -> Expr:
    factors = sp.Mul.make_args(product)
    if (
        total := next((factor for factor in factors if factor.is_Add and factor.has(sp.Function)), None)
    ) is None:
        return product
    return sp.Add(*(product / total * term for term in total.args))
