"""From an expression tree to its series: one rule for each kind of node."""

from collections.abc import Callable
from functools import cache, reduce
from itertools import accumulate
from math import factorial
from operator import add, mul
from typing import Any

import sympy as sp
from flint import fmpq_mpoly
from sympy import Basic, Dummy, Expr, S, Symbol

from . import stirling, summation
from .closed_forms import closed_form
from .errors import ExpansionError, Refusal, TooShallow
from .jet import Jet
from .ring import LOG, Ring

_MOST_WRITTEN_OUT = 1_000

# Functions that others define.
_DEFINITIONS: dict[type, Callable[..., Any]] = {
    sp.factorial: lambda n: sp.gamma(n + 1),
    sp.binomial: lambda n, k: sp.gamma(n + 1) / sp.gamma(k + 1) / sp.gamma(n - k + 1),
    sp.RisingFactorial: lambda x, k: sp.gamma(x + k) / sp.gamma(x),
    sp.FallingFactorial: lambda x, k: sp.gamma(x + 1) / sp.gamma(x - k + 1),
    sp.beta: lambda a, b: sp.gamma(a) * sp.gamma(b) / sp.gamma(a + b),
    sp.catalan: lambda n: sp.binomial(2 * n, n) / (n + 1),
    sp.tan: lambda z: sp.sin(z) / sp.cos(z),
    sp.tanh: lambda z: sp.sinh(z) / sp.cosh(z),
    sp.digamma: lambda z: sp.polygamma(0, z),
    sp.trigamma: lambda z: sp.polygamma(1, z),
    sp.harmonic: lambda n, s=1: (
        sp.polygamma(0, n + 1) + S.EulerGamma if s == 1 else sp.zeta(s) - sp.zeta(s, n + 1)
    ),
}
# Analytic in their last argument wherever they and their derivatives are finite. The first kind have
# derivatives of their own kind; the second have a derivative that the engine can expand.
_DIFFERENTIATED = (sp.loggamma, sp.polygamma, sp.zeta, sp.sin, sp.cos, sp.sinh, sp.cosh)
_INTEGRATED = (sp.asin, sp.atan, sp.asinh, sp.atanh, sp.erf, sp.erfc)
_ANALYTIC = (sp.gamma, *_DIFFERENTIATED, *_INTEGRATED)
_T = Dummy("t")


class Walk:
    """One attempt at an expansion, at a fixed depth."""

    def __init__(self, variable: Symbol, ring: Ring, depth: int) -> None:
        self.variable, self.ring = variable, ring
        self._x = Jet(ring, depth, {-1: ring.one})
        self.jets: dict[Basic, Jet] = {variable: self._x}
        self._summed = cache(lambda term, index: summation.summed(self(term), index))
        self._varying: dict[Basic, bool] = {variable: True}

    def __call__(self, node: Any) -> Jet:
        if node not in self.jets:
            try:
                self.jets[node] = self._rule(node)
            except Refusal as refusal:
                raise ExpansionError(node, str(refusal)) from None
            except TooShallow as shallow:
                shallow.subexpression = node if shallow.subexpression is None else shallow.subexpression
                raise
        return self.jets[node]

    def _varies(self, node: Basic) -> bool:
        """Remembered, since definitions such as central moments share subtrees heavily."""
        if node not in self._varying:
            self._varying[node] = any(map(self._varies, node.args))
        return self._varying[node]

    def _rule(self, node: Any) -> Jet:
        if not isinstance(node, Expr) or node.is_Order or not node.is_commutative:
            raise Refusal("it is not an exact scalar expression")
        if node.is_Add or node.is_Mul:
            return reduce(add if node.is_Add else mul, map(self, node.args))
        if isinstance(node, sp.Sum | sp.Product):
            return self._iterated(node)
        if not self._varies(node):
            return self._x.constant(node.xreplace({f: sp.Rational(str(f)) for f in node.atoms(sp.Float)}))
        if isinstance(node, sp.Pow):
            return self._power(node.base, node.exp)
        if isinstance(node, sp.exp):
            return self(node.exp).exp()
        if isinstance(node, sp.log):
            return self(node.args[0]).log()
        if type(node) in _DEFINITIONS:
            return self._as(_DEFINITIONS[type(node)](*node.args))
        if isinstance(node, sp.Derivative) and not (derivative := node.doit()).has(sp.Derivative):
            return self._as(derivative)
        if isinstance(node, _ANALYTIC) and not any(map(self._varies, node.args[:-1])):
            return self._function(node)
        raise Refusal(f"no rule gives the series of {type(node).__name__} in {self.variable}")

    def _as(self, equal: Any) -> Jet:
        """The series of an equal expression. A refusal names the user's, not this one."""
        try:
            return self(equal)
        except ExpansionError as error:
            raise Refusal(error.reason) from None

    def _power(self, base: Expr, exponent: Expr) -> Jet:
        if self._varies(exponent):
            return (self(exponent) * self(base).log()).exp()
        return self(base) ** self.ring.expression(self(exponent).terms.get(0, self.ring.zero))

    def _function(self, node: Any) -> Jet:
        argument = self(node.args[-1]).plain()
        large, small = argument.split()
        if large.valuation >= 0:
            return self._taylor(node, self.ring.expression(large.terms.get(0, self.ring.zero)), small)
        argument = large + small
        kind, parameter = node.func, node.args[0]
        if kind in (sp.gamma, sp.loggamma):
            return stirling.loggamma(argument).exp() if kind is sp.gamma else stirling.loggamma(argument)
        if kind is sp.polygamma and parameter == 0:
            return stirling.digamma(argument)
        if kind is sp.polygamma and (not parameter.is_number or (parameter.is_Integer and parameter > 0)):
            self.ring.whole_symbols |= {s for s in parameter.free_symbols if (parameter - s).is_Integer}
            scale = (-1) ** (parameter + 1) * sp.factorial(parameter - 1)
            return self._x.constant(scale) * stirling.umbral_power(argument, -parameter)
        if kind is sp.zeta and len(node.args) == 2:
            return self._x.constant(1 / (parameter - 1)) * stirling.umbral_power(argument, 1 - parameter)
        raise Refusal(f"no rule gives the series of {type(node).__name__} where its argument grows")

    def _taylor(self, node: Any, centre: Expr, offset: Jet) -> Jet:
        if centre.has(LOG):
            raise Refusal("its argument grows like a logarithm")
        if isinstance(node, sp.gamma):
            value, logarithm = self._x.constant(sp.gamma(centre)), sp.loggamma(_T)
            return value * self._taylor(logarithm, centre, offset).split()[1].exp()
        function = node.func(*node.args[:-1], _T)

        def by_derivatives(count: int) -> list[fmpq_mpoly]:
            derivatives = accumulate(range(1, count), lambda f, _: _derivative(f), initial=function)
            return [self.ring.element(f.subs(_T, centre)) / factorial(k) for k, f in enumerate(derivatives)]

        def by_integration(count: int) -> list[fmpq_mpoly]:
            slope = Walk(_T, self.ring, count + 2)(_derivative(function).subs(_T, centre + 1 / _T))
            if slope.valuation < 0:
                raise Refusal(f"it is singular where its argument is {centre}")
            rest = (slope.terms.get(k - 1, self.ring.zero) / k for k in range(1, count))
            return [self.ring.element(function.subs(_T, centre)), *rest]

        return offset.power_series(by_integration if isinstance(node, _INTEGRATED) else by_derivatives)

    def _iterated(self, node: Any) -> Jet:
        *inner, (index, lower, upper) = node.limits
        term = node.func(node.function, *inner) if inner else node.function
        if any(self._varies(limit) or limit.is_infinite for limit in (lower, upper)):
            return (
                self._as(closed_form(node, self.variable))
                if self._varies(node)
                else self._x.constant(node.doit())
            )
        if index == self.variable:
            return self._x.constant(node.doit())
        is_sum = isinstance(node, sp.Sum)
        count = upper - lower + 1
        may_write_out = count.is_Integer and 0 <= count <= _MOST_WRITTEN_OUT
        if not (is_sum or may_write_out):
            return summation.summed(self(term).log(), index)(lower, upper).exp()
        try:
            if is_sum and (summation.is_polynomial(self(term), index) or not may_write_out):
                return self._summed(term, index)(lower, upper)
        except ExpansionError:
            if not may_write_out:
                raise
        return self((sp.Add if is_sum else sp.Mul)(*(term.subs(index, lower + k) for k in range(count))))


@cache
def _derivative(function: Expr) -> Expr:
    return function.diff(_T)
