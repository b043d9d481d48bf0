"""Where a function of one real symbol is zero, and whether it is analytic, on an open interval."""

from typing import Any, NamedTuple

import sympy as sp
from sympy import Expr, Mul, S, Symbol

from ...notation import FUNCTIONS, Condition, Domain, signs
from ..deadline import attempt
from .assumptions import Assumptions
from .errors import Refusal, unknown_sign

_ENTIRE = (sp.exp, sp.sin, sp.cos, sp.sinh, sp.cosh, sp.erf, sp.erfc, sp.erfi, sp.Si, sp.Shi)
_ANALYTIC_ON_THE_LINE = (sp.atan, sp.asinh, sp.tanh, sp.sech, sp.fresnels, sp.fresnelc, sp.airyai, sp.airybi)
_ANALYTIC_IF_POSITIVE = (
    *(sp.gamma, sp.loggamma, sp.polygamma, sp.factorial, sp.harmonic, sp.digamma, sp.trigamma),
    *(sp.Ei, sp.Ci, sp.Chi, sp.expint, sp.uppergamma, sp.lowergamma, sp.LambertW),
    *(sp.besseli, sp.besselj, sp.besselk, sp.bessely),
)
_MOST_OPERATIONS = 40


class Interval(NamedTuple):
    """The open interval in which `symbol` lies, under `assumptions` on the other symbols."""

    symbol: Symbol
    low: Expr
    high: Expr
    assumptions: Assumptions

    @property
    def domain(self) -> Domain:
        plain = Symbol(self.symbol.name)
        ends = [(">", self.low), ("<", self.high)]
        return Domain.of([plain], [], [Condition(plain, r, end) for r, end in ends if not end.is_infinite])

    def sign(self, function: Any) -> int | None:
        """The sign that `function` keeps throughout, or None."""
        try:
            return None if self.zeros(function) else self._sign_at(function, self._inside())
        except Refusal:
            return None

    def zeros(self, function: Any) -> list[Expr]:
        """Every zero of a function that is analytic here."""
        if not function.has(self.symbol) or self._is_signed(function):
            return []
        if function.is_Pow or function.is_Mul:
            parts = [p.base if p.is_Pow else p for p in Mul.make_args(function) if not _is_divisor(p)]  # pyright: ignore
            return list(dict.fromkeys(zero for part in parts for zero in self.zeros(part)))
        if isinstance(function, sp.exp):
            return []
        if function.is_Add and not (factored := sp.factor(sp.logcombine(function, force=False))).is_Add:
            return self.zeros(factored)
        if function.has(sp.I):
            parts = function.as_real_imag()
            if any(part != 0 and not part.has(sp.re, sp.im) and self.sign(part) for part in parts):
                return []
        elif sp.count_ops(function) <= _MOST_OPERATIONS and (found := self._solved(function)) is not None:
            return found
        raise Refusal(f"it depends on where {self._shown(function)} is zero, which could not be established")

    def check_analytic(self, node: Any) -> None:
        """Refuse a function that may have a pole, a branch point, a kink or a jump here."""
        if not node.has(self.symbol) or node.is_Atom:
            return
        for argument in node.args:
            self.check_analytic(argument)
        last, row = node.args[-1], FUNCTIONS.get(type(node))
        if node.is_Add or node.is_Mul or isinstance(node, _ENTIRE):
            return
        if node.is_Pow or isinstance(node, sp.log | sp.Abs | sp.sign | sp.acot):
            is_analytic = (node.is_Pow and last.is_Integer and last > 0) or not self.zeros(node.args[0])
        elif isinstance(node, _ANALYTIC_ON_THE_LINE):
            is_analytic = not last.has(sp.I)
        elif isinstance(node, sp.asin | sp.acos | sp.atanh | sp.acosh):
            is_analytic = not self.zeros(1 - last**2)
        elif isinstance(node, _ANALYTIC_IF_POSITIVE):
            is_analytic = self.sign(last) == 1 or (isinstance(node, sp.Ei) and not self.zeros(last))
        elif row and row.definition and not row.is_piecewise:
            return self.check_analytic(row.definition(*node.args))
        else:
            is_analytic = False
        if not is_analytic:
            raise Refusal(f"{self._shown(node)} is not known to be smooth inside the range")

    def _solved(self, function: Any) -> list[Expr] | None:
        u = self.symbol
        if (polynomial := function.as_poly(u)) is not None:
            if all(c.is_Rational for c in polynomial.coeffs()):
                roots = [root for root in polynomial.real_roots() if self._holds(root)]
                return None if any(root.has(sp.CRootOf) for root in roots) else list(dict.fromkeys(roots))
            is_simple = polynomial.degree() <= 2 or len(polynomial.terms()) == 2
            if len({self.assumptions.sign(c) for c in polynomial.coeffs()} | {1}) == 1 and self.low >= 0:
                return []
            return self._among(sp.roots(polynomial)) if is_simple else None
        if (combined := _one_logarithm(function, self)) is not None:
            return self.zeros(sp.numer(sp.together(combined - 1)))
        if function.free_symbols == {u} and not function.has(sp.Sum, sp.Integral, *_ANALYTIC_IF_POSITIVE):
            real = sp.Dummy(real=True)
            found = attempt(sp.solveset, function.subs(u, real), real, sp.Interval.open(self.low, self.high))
            if found is S.EmptySet or isinstance(found, sp.FiniteSet):
                return list(found)  # pyright: ignore
        # A monotone function has no zero if it moves away from zero.
        for end, side in ((self.low, 1), (self.high, -1)):
            value = function.subs(u, end)
            start = (
                self.assumptions.sign(value) if value.is_finite is not False and value is not S.NaN else None
            )
            slope = function.diff(u)
            if start is not None and self._is_signed(slope) and start * side * self.sign(slope) >= 0:  # pyright: ignore
                return []
        return None

    def _among(self, roots: Any) -> list[Expr] | None:
        real = [root for root in roots if not root.has(sp.I) and root.is_real is not False]
        return [root for root in real if self._holds(root)]

    def _holds(self, point: Any) -> bool:
        gaps = [gap for gap in (point - self.low, self.high - point) if not gap.is_infinite]
        found = [self.assumptions.sign(gap) for gap in gaps]
        if 0 in found or -1 in found:
            return False
        for gap in (gap for gap, sign in zip(gaps, found, strict=True) if sign is None):
            raise unknown_sign("it depends on whether a point lies inside the range", gap)
        return True

    def _inside(self) -> Expr:
        if self.high.is_infinite:
            return S.Zero if self.low.is_infinite else self.low + 1
        return self.high - 1 if self.low.is_infinite else (self.low + self.high) / 2

    def _sign_at(self, function: Any, point: Expr) -> int | None:
        return self.assumptions.sign(function.subs(self.symbol, point))

    def _is_signed(self, function: Any) -> bool:
        known = self.assumptions.domain | self.assumptions.ranges | self.domain
        return signs(function, known) in ({1}, {-1})

    def _shown(self, node: Any) -> Expr:
        return node.xreplace({self.symbol: Symbol("u")})


def _is_divisor(factor: Any) -> bool:
    return factor.is_Pow and bool(factor.exp.is_negative)


def _one_logarithm(function: Any, interval: Interval) -> Expr | None:
    """exp(function), if that is rational, as for the slope of a phase that gamma functions give."""
    product = S.One
    for term in sp.Add.make_args(function):
        weight, logarithm = term.as_coeff_Mul()
        if not term.has(interval.symbol):
            product *= sp.exp(term)
        elif isinstance(logarithm, sp.log) and weight.is_Integer:
            product *= logarithm.args[0] ** weight
        else:
            return None
    return product if product.is_rational_function(interval.symbol) else None
