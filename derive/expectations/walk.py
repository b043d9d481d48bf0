"""The engine's walk, with a rule for each operator."""

from dataclasses import replace
from fractions import Fraction
from math import comb, inf
from typing import Any

from sympy import Basic, Dummy, Expr, Symbol, Tuple, degree, factor

from ...notation.laws import RandomVariable
from ...notation.operators import Cumulant, Mean, Operator, Probability, random_parts
from ..engine import expansion_of
from ..engine.arithmetic.jet import Jet
from ..engine.arithmetic.ring import Ring
from ..engine.errors import ExpansionError, Refusal
from ..engine.walk import Walk
from . import distribution, tails
from .fluctuations import Fluctuations, reduced
from .polynomials import in_monomials
from .transforms import exact_cumulant

_HALF = Fraction(1, 2)
_MOST_WRITTEN_OUT = 8  # means in one product


class OperatorWalk(Walk):
    """Expands expressions that hold operators."""

    deepest: float = inf
    """The limit on the depth to which a statistic is expanded."""

    def varies(self, node: Basic) -> bool:
        return isinstance(node, Operator | Mean | RandomVariable) or super().varies(node)

    def _rule(self, node: Any) -> Jet:
        if not isinstance(node, Operator):
            return super()._rule(node)
        if (depth := self(self.variable).depth) > self.deepest:
            raise Refusal(
                f"it is needed to {depth} orders, which is past the limit; lift that with max_order"
            )
        if isinstance(node, Cumulant):
            return _StatisticWalk(self, tails.in_log_gammas(node.statistic)).cumulant(int(node.setting))
        distribution.require_continuous(node)
        if isinstance(node, Probability):
            inside = _StatisticWalk(self, node.statistic - node.setting)
            return distribution.probability(inside.series(), inside.fluctuations, inside.cumulants)
        if self.varies(node.setting):
            raise Refusal(f"its level cannot depend on {self.variable}, or be random")
        inside = _StatisticWalk(self, node.statistic)
        return distribution.quantile(inside.series(), inside.fluctuations, inside.cumulants, node.setting)


def closed_form(node: Any) -> Any:
    """A cumulant of a polynomial in variables and means, which is a polynomial in 1/N; else None."""
    size = Dummy("size", positive=True)
    if not isinstance(node, Cumulant) or node.statistic.has(Operator):
        return None
    statistic = reduced(node.statistic)
    parts = random_parts(statistic)
    if not statistic.is_polynomial(*parts):
        return None
    means = {part: Mean(part.args[0], size) for part in parts if isinstance(part, Mean)}
    scale: Any = Dummy()
    r = node.setting
    order = int(r * degree(statistic.xreplace({mean: scale * mean for mean in means}), scale))
    if order > _MOST_WRITTEN_OUT:
        return None
    series = expansion_of(Cumulant(statistic.xreplace(means), r), size, order, None, OperatorWalk).series("")
    return factor(series.expr.xreplace({size: next(iter(means)).args[1]} if means else {}))


class _StatisticWalk(OperatorWalk):
    """Expands what stands inside one operator."""

    def __init__(self, outer: OperatorWalk, statistic: Expr) -> None:
        variable: Symbol = outer.variable
        ring: Ring = outer.ring
        super().__init__(variable, ring, outer(variable).depth)
        self.deepest, self.statistic = outer.deepest, statistic
        self.fluctuations = Fluctuations(self, statistic)

    def _rule(self, node: Any) -> Jet:
        if isinstance(node, Mean | RandomVariable):
            known = self.fluctuations.jets
            return known[node] if node in known else self.rewritten(in_monomials(node))
        try:
            return super()._rule(node)
        except Refusal as refusal:  # the engine's advice would name a fluctuation
            if refusal.undecided.has(*self.fluctuations.symbols):
                raise Refusal(self._reason(node)) from None
            raise

    def series(self) -> Jet:
        """The statistic as a series with polynomials in the fluctuations for coefficients."""
        jet = self(self.statistic)
        if self._is_nonsmooth(self.statistic) or (jet.growth and self._holds_fluctuation(jet.growth)):
            parts = (node for node in self.jets if self.statistic.has(node) and self._is_nonsmooth(node))
            cause = next(parts, self.statistic)
            raise ExpansionError(cause, self._reason(cause))
        if jet.growth and jet.growth.valuation < 0:
            raise Refusal("what it holds is exponentially large or small; take that factor outside")
        return jet

    def cumulant(self, r: int) -> Jet:
        """The r-th cumulant of the statistic."""
        if (exact := exact_cumulant(self.statistic, r, self._is_positive)) is not None:
            return self.rewritten(exact)
        jet = self.series()
        plain = replace(jet, growth=None)
        if not (simple := reduced(self.statistic)).is_polynomial(*random_parts(simple)):
            tails.require_negligible(self, self.statistic)
            # Even an exact series, as that of max(X, 0) can be, leaves the tails out.
            reach = (plain.valuation if plain.terms else 0) + plain.depth - _HALF
            plain = plain.like(plain.terms, min(plain.error, reach))
        result = self.cumulants(plain, r)[-1]
        return replace(result, growth=jet.growth.scaled(self.ring.one * r)) if jet.growth else result

    def cumulants(self, jet: Jet, highest: int) -> list[Jet]:
        """The first cumulants of a series in the fluctuations, from its moments."""
        if highest == 1:
            return [self.fluctuations.expectation(jet)]
        centre, random = distribution.centred(jet, self.fluctuations)
        power, moments, cumulants = random, [], []
        for r in range(1, highest + 1):
            power = power * random if r > 1 else power
            moments.append(cumulant := self.fluctuations.expectation(power))
            for j, lower in enumerate(cumulants, 1):
                cumulant -= (lower * moments[r - j - 1]).scaled(self.ring.one * comb(r - 1, j - 1))
            cumulants.append(cumulant)
        return [cumulants[0] + centre, *cumulants[1:]]

    def _is_positive(self, value: Expr) -> bool:
        try:
            return self(value).sign() == 1
        except Refusal:
            return False

    def _is_nonsmooth(self, node: Any) -> bool:
        """Whether its series is no polynomial in the fluctuations, or holds for some of their values only."""
        symbols = self.fluctuations.symbols
        constants = {g for c in self.jets[node].terms.values() for g in self.ring.used(c)} - set(symbols)
        return Tuple(*constants, *(condition.gap for condition in self.needs[node])).has(*symbols)

    def _holds_fluctuation(self, jet: Jet) -> bool:
        return any(g.has(*self.fluctuations.symbols) for c in jet.terms.values() for g in self.ring.used(c))

    def _reason(self, node: Any) -> str:
        names = ", ".join(map(str, random_parts(node)))
        return (
            f"it is not smooth at the mean, as a function of {names}: it has a kink or a singularity "
            "there, or it changes within one standard deviation, so that the tails may dominate"
        )
