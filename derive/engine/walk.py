"""From an expression tree to its series: one rule for each kind of node."""

from dataclasses import replace
from functools import cache, reduce
from itertools import count
from operator import add, mul
from typing import Any

import sympy as sp
from sympy import Basic, Dummy, Expr, S, Symbol

from ...notation import FUNCTIONS, BigO, Condition
from ...notation.formal import (
    LargeBessel,
    LargeGamma,
    PowerSeries,
    UmbralLog,
    UmbralLogIntegral,
    UmbralPower,
    WrightOmega,
)
from ...notation.nodes import with_exact_decimals
from .arithmetic.growth import conjugate
from .arithmetic.jet import Jet
from .arithmetic.ring import Ring
from .arithmetic.slow import LOG
from .errors import DepthExhausted, ExpansionError, Refusal
from .functions import large_parameters, stirling, taylor
from .functions.special import Special
from .sums.closed_forms import as_gammas
from .sums.iterated import Iterated


@cache
def _name(_: int) -> Dummy:
    """Every walk uses the same names, so that SymPy's cache holds what the rules built from them."""
    return Dummy()


class Walk:
    """One attempt at an expansion, at a fixed depth."""

    def __init__(self, variable: Symbol, ring: Ring, depth: int) -> None:
        self.variable, self.ring, self.depth = variable, ring, depth
        self._x = Jet(ring, depth, {-1: ring.one})
        self.jets: dict[Basic, Jet] = {variable: self._x.constant(LOG) if ring.is_exponential else self._x}
        self.needs: dict[Basic, set[Condition]] = {variable: set()}
        self.iterated = Iterated(self)
        self._special, self._names = Special(self), count()
        self._varying: dict[Basic, bool] = {variable: True}

    def __call__(self, node: Any) -> Jet:
        jet = self.alone(node)
        self.ring.assumptions.made |= self.needs[node]
        return jet

    def alone(self, node: Any) -> Jet:
        """The series of `node`, with what it assumes kept apart in `needs`."""
        if node not in self.jets:
            assumptions = self.ring.assumptions
            outer, assumptions.made = assumptions.made, set()
            try:
                self.jets[node] = self._rule(node)
                self.needs[node] = assumptions.made
                self.ring.most_terms = max(
                    self.ring.most_terms, sum(map(len, self.jets[node].terms.values()))
                )
            except Refusal as refusal:
                raise ExpansionError(node, str(refusal), refusal.undecided) from None
            except DepthExhausted as exhausted:
                exhausted.subexpression = node if exhausted.subexpression is None else exhausted.subexpression
                raise
            finally:
                assumptions.made = outer
        return self.jets[node]

    def named(self, jet: Jet) -> Dummy:
        """A symbol that stands for a series. SymPy cannot rearrange it, as it would an expression."""
        name = _name(next(self._names))
        self.jets[name], self.needs[name], self._varying[name] = jet, set(), True
        return name

    def sibling(self, variable: Symbol, depth: int) -> "Walk":
        """A walk in another variable, over the same ring."""
        return Walk(variable, self.ring, depth)

    def varies(self, node: Basic) -> bool:
        """Whether it holds the variable. Cached, since definitions such as central moments share subtrees."""
        if node not in self._varying:
            self._varying[node] = any(map(self.varies, node.args))
        return self._varying[node]

    def _rule(self, node: Any) -> Jet:
        if not isinstance(node, Expr) or node.is_Order or not node.is_commutative:
            raise Refusal("it is not an exact scalar expression")
        if node.is_Add or node.is_Mul:
            return reduce(add if node.is_Add else mul, map(self, node.args))
        if isinstance(node, sp.Sum | sp.Product) or (isinstance(node, sp.Integral) and self.varies(node)):
            return self.iterated(node)
        if not self.varies(node):
            return self._x.constant(with_exact_decimals(node))
        arguments: Any = node.args
        match node:
            case sp.Pow():
                return self._power(*arguments)
            case sp.exp():
                return self(*arguments).exp()
            case sp.log():
                return self._logarithm(*arguments)
            case sp.sign():
                return self._x.constant(S(self(*arguments).with_known_phase().sign()))
            case sp.Abs() if not (jet := self(*arguments).with_known_phase()).is_real:
                return jet.modulus()
            case sp.conjugate():
                return self(*arguments).with_known_phase().mapped(conjugate)
            case sp.re() | sp.im():
                jet, unit = self(*arguments).with_known_phase(), S.One if isinstance(node, sp.re) else sp.I
                half = jet * jet.constant(1 / (2 * unit))
                return half + half.mapped(conjugate)
            case BigO():
                bound = self(arguments[0])
                return replace(bound, terms={}, error=bound.valuation)
            case sp.hyper():
                return taylor.hypergeometric(self, node.ap, node.bq, self(node.argument).without_growth())
            case PowerSeries():
                return taylor.formal(node.coefficient, self(*arguments).without_growth())
            case LargeGamma():
                return large_parameters.incomplete_gamma(self, *arguments)
            case LargeBessel():
                return large_parameters.modified_bessel(self, *arguments)
            case WrightOmega():
                return self._special.wright_omega(*arguments)
            case UmbralLog():
                return stirling.digamma(self(*arguments).without_growth())
            case UmbralLogIntegral():
                return stirling.loggamma(self(*arguments).without_growth())
            case UmbralPower():
                return stirling.umbral_power(self(arguments[0]).without_growth(), arguments[1])
            case sp.Derivative() if not (derivative := node.doit()).has(sp.Derivative):
                return self.rewritten(derivative)
        if (row := FUNCTIONS.get(type(node))) and row.definition:
            return self.rewritten(row.definition(*arguments))
        if row:
            return self._special(node, row)
        raise Refusal(f"no rule gives the series of {type(node).__name__} in {self.variable}")

    def rewritten(self, equal: Any) -> Jet:
        """The series of an equal expression. A refusal names the user's, not this one."""
        try:
            return self(equal)
        except ExpansionError as error:
            raise Refusal(error.reason, error.undecided) from None

    def _logarithm(self, argument: Any) -> Jet:
        """Large gamma functions come out as log-gammas, whose series are far shorter than their own."""
        large, rest = [], []
        for factor in sp.Mul.make_args(as_gammas(argument)):
            base, power = factor.as_base_exp()
            if isinstance(base, sp.gamma) and power.is_Rational and self._is_large(base.args[0]):
                large.append(power * sp.loggamma(base.args[0], evaluate=False))  # or SymPy may turn it back
            else:
                rest.append(factor)
        return self.rewritten(sp.Add(*large)) + self(sp.Mul(*rest)).log() if large else self(argument).log()

    def _is_large(self, node: Any) -> bool:
        """Whether it tends to plus infinity like a power."""
        jet = self(node)
        if jet.growth or jet.valuation >= 0 or not jet.is_real:
            return False
        power, lead = jet.leading()
        return power < 0 and self.ring.sign(self.ring.expression(lead)) == 1

    def _power(self, base: Any, exponent: Any) -> Jet:
        if self.varies(exponent):
            return (self(exponent) * self(base).log()).exp()
        # Gamma has poles without end on the left, but its reciprocal has a series there.
        is_reciprocal = isinstance(base, sp.gamma) and exponent.is_Integer and exponent < 0
        if is_reciprocal and (equal := self._special.equal(base, FUNCTIONS[sp.gamma])) and equal.has(sp.sin):
            return self.rewritten(equal**exponent)
        return self(base) ** self.ring.expression(self(exponent).terms.get(0, self.ring.zero))
