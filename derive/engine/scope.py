"""Signs and series in a second variable, for the rules of sums, integrals and roots."""

from collections import defaultdict
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import dropwhile
from math import inf
from typing import Any

from flint import fmpq_mpoly
from sympy import Add, Dummy, Expr, Rational, S, Symbol, exp, limit, log, sign

from ...notation import BigO, Condition, Domain
from ...notation.nodes import in_plain_symbols
from .arithmetic.jet import Jet
from .arithmetic.realness import like_real_part
from .arithmetic.slow import LARGE, LOG
from .assumptions import Assumptions
from .errors import ExpansionError, Refusal
from .intervals import Interval

_DEPTH_OF_FIRST_TERM, _BELOW = 16, Fraction(1, 1_000)
_LARGE = exp(7)
"""The lower bound on a large constant. SymPy would take exp(1000) for a polynomial of degree 1000 in e."""


class SlowConvergence(Refusal):
    """A series falls, by a margin that tends to zero."""


@dataclass(frozen=True)
class LocalSeries:
    """A series in `variable`, over a ring of its own."""

    jet: Jet
    variable: Symbol

    @property
    def is_zero(self) -> bool:
        return self.jet.valuation == inf

    @property
    def constants(self) -> list[Any]:
        """What its coefficients and exponents are polynomials in."""
        return [g.xreplace({LARGE: self.variable}) for g in self.jet.ring.generators]

    def expression(self, element: fmpq_mpoly) -> Any:
        """A coefficient in SymPy, with LOG for the logarithm of the variable."""
        return self.jet.ring.expression(element).xreplace({LARGE: self.variable})

    @property
    def exponents(self) -> dict[Any, Any]:
        """The coefficient of each power of 1/variable in the logarithm of its exponential factor."""
        growth = self.jet.growth
        return {p: self.expression(c) for p, c in growth.terms.items()} if growth else {}

    @property
    def factor(self) -> Any:
        """Its exponential factor, with any symbolic power."""
        x, exponents = self.variable, self.exponents
        power = exponents.pop(0, S.Zero) / LOG
        return self.written(x**power * exp(Add(*(c * x ** -Rational(p) for p, c in exponents.items()))))

    def leading(self) -> tuple[Any, Any]:
        """The power of the variable in the first term, and the coefficient."""
        p, c = next(iter(self.jet.terms.items()))
        return -Rational(p), self.expression(c)

    def monomials(self, symbol: Symbol) -> dict[Expr, dict[Any, fmpq_mpoly]]:
        """The terms as {monomial in the constants that hold `symbol`: {power: the rest}}."""
        ring = self.jet.ring
        positions = [i for i, g in enumerate(self.constants) if g.has(symbol)]
        found: dict[Any, Any] = defaultdict(dict)
        for p, element in self.jet.terms.items():
            for powers, c in ring.by_powers(element, positions).items():
                found[powers][p] = c
        merged: dict[Expr, dict[Any, fmpq_mpoly]] = defaultdict(dict)
        for powers, rest in found.items():  # FLINT does not know that sqrt(u)^2 is u
            terms = merged[self.expression(ring.monomial(positions, powers))]
            terms |= {p: terms.get(p, ring.zero) + c for p, c in rest.items()}
        return merged

    def summed(self, coefficients: dict[Any, Expr], error: Any) -> Expr:
        """A series with the same exponential factor and these coefficients, in SymPy."""
        x = self.variable
        terms = [self.written(c) * x ** -Rational(p) for p, c in coefficients.items() if p < error]
        return self.factor * Add(*terms, *([] if error == inf else [remainder(x ** -Rational(error), x)]))

    def written(self, expression: Any) -> Any:
        return expression.xreplace({LOG: log(self.variable)})


@dataclass(frozen=True)
class Scope:
    """The state of a walk in x, and the means to start others. What those assume is tested or passed on."""

    x: Symbol
    depth: int
    search: Any

    @property
    def assumptions(self) -> Assumptions:
        return self.search.assumptions

    def fresh(self, stem: str, expression: Any, **traits: Any) -> Symbol:
        """A new symbol. It has a name, since a domain knows symbols by name."""
        taken = {*map(str, expression.atoms(Symbol)), *self._known().names, self.x.name}
        return Symbol(
            next(n for i in range(1, len(taken) + 2) if (n := stem + "'" * i) not in taken), **traits
        )

    def interval(self, symbol: Symbol, low: Any, high: Any) -> Interval:
        return Interval(symbol, S(low), S(high), self.assumptions)

    def sign(self, expression: Any) -> int | None:
        """The sign once the variable is large, or None."""
        if not expression.has(self.x):
            return self.assumptions.sign(expression)
        try:
            jet = self.series(expression, self.x, 1).jet
            found = jet.sign()
        except Refusal:
            return None
        self.adopt(jet)
        return found

    def direction(self, value: Any) -> int:
        """1 or -1 for a value that tends to that infinity, and 0 for a constant."""
        if value.is_infinite or not value.has(self.x):
            return int(sign(value)) if value.is_infinite else 0
        if not self.is_little_o(self.series(1 / value, self.x, 1), 0) or (found := self.sign(value)) is None:
            raise Refusal(f"its limit {value} is not known to grow like a power of {self.x}")
        return found

    def is_positive(self, value: Any) -> bool:
        """Whether `value` is positive once the variable is large. If symbols decide, that is assumed."""
        if (found := self.sign(value)) is not None:
            return found == 1
        lead = self.series(value, self.x, 1).leading()[1] if value.has(self.x) else value
        if lead.has(LOG, self.x, S.ImaginaryUnit) or lead.is_number:
            return False
        self.assumptions.ranges |= Domain.of(conditions=[Condition(in_plain_symbols(lead), ">", S.Zero)])
        return self.assumptions.sign(lead) == 1

    def series(
        self,
        expression: Any,
        variable: Symbol,
        depth: int,
        *,
        over: Interval | None = None,
        past: Any = None,
    ) -> LocalSeries:
        """The series as `variable` grows, with a first term, or else known beyond the power `past`.

        It is to hold at each point of `over`. The walk's own variable, if it is another, is a large constant.
        """
        known = self.assumptions.domain | (over.domain if over else Domain())
        if variable != self.x and expression.has(self.x):
            known |= Domain.of(conditions=[Condition(Symbol(self.x.name), ">", _LARGE)])
        search = replace(self.search, assumptions=Assumptions(known), nesting=self.search.nesting + 1)
        search.assumptions.ranges = self.assumptions.ranges
        try:
            jet, tower = search.series(expression, variable, past, bool(variable.is_integer))
            if past is None and jet.valuation < inf:
                jet = (
                    _without_leading_zeros(jet)
                    if _without_leading_zeros(jet).terms
                    else search.series(expression, variable, _DEPTH_OF_FIRST_TERM)[0]
                )
                last = jet.valuation + depth
                if jet.error < last:
                    order = depth if jet.is_exponential else last
                    jet, tower = search.series(
                        expression, variable, order - _BELOW, bool(variable.is_integer)
                    )
        except ExpansionError as error:
            raise Refusal(_for_the_user(error.reason), error.undecided) from None
        jet = _without_leading_zeros(jet)
        if tower != 0 or (past is None and not jet.terms and jet.error < inf):
            raise Refusal("its terms have no series in powers")
        for condition in search.assumptions.made:
            self._discharge(condition, variable, over)
        return LocalSeries(jet, variable)

    def finite_part(self, expression: Any, variable: Symbol) -> Any:
        """The constant term as `variable` grows. It may hold the logarithm of the variable, as LOG."""
        total = S.Zero
        for term in Add.make_args(expression):
            if not term.has(variable):
                total += term
            elif not (local := self.series(term, variable, 2, past=0)).jet.growth:
                constant = local.expression(local.jet.terms.get(0, local.jet.ring.zero))
                total += (
                    constant.expand().as_independent(variable, as_Add=True)[0]
                    if constant.has(variable)
                    else constant
                )
        return total

    def limit(self, expression: Any, variable: Symbol) -> Expr:
        """The limit as `variable` grows, of what is known to have one."""
        constant = self.finite_part(expression, variable)
        return limit(constant, LOG, S.Infinity) if constant.has(LOG) else constant

    def is_little_o(self, local: LocalSeries, power: Any) -> bool:
        """Whether a series is o(variable^power), by a margin of some power."""
        if local.is_zero:
            return True
        exponents = local.exponents
        if (first := min(exponents, default=0)) < 0:
            lead = exponents[first].as_poly(LOG).LC() if exponents[first].has(LOG) else exponents[first]
            rate = -lead.subs(S.ImaginaryUnit, 0)
            return self.is_positive(like_real_part(rate) if self.sign(rate) is None else rate)
        margin = (
            (power - local.leading()[0] - exponents.get(0, S.Zero) / LOG).expand().subs(S.ImaginaryUnit, 0)
        )
        falls = self.is_positive(margin)
        if falls and margin.has(self.x) and self.series(margin, self.x, 1).leading()[0] < 0:
            raise SlowConvergence(f"it converges ever more slowly as {self.x} grows")
        return falls

    def adopt(self, jet: Jet) -> None:
        """Take over what the signs of a series' coefficients have assumed."""
        for condition in jet.ring.assumptions.made:
            if self.x.name not in condition.names:
                self.assumptions.made.add(condition)

    def _known(self) -> Domain:
        return self.assumptions.domain | self.assumptions.ranges

    def _discharge(self, condition: Condition, variable: Symbol, over: Interval | None) -> None:
        gap: Any = condition.gap
        named = {s.name: s for s in gap.free_symbols if s.is_Symbol}
        if over and over.symbol.name in named:
            if over.sign(gap.xreplace({named[over.symbol.name]: over.symbol})) not in condition.signs:
                raise Refusal("the series of its terms does not hold uniformly over the range")
        elif variable != self.x and self.x.name in named:
            if self.sign(gap.xreplace({named[self.x.name]: self.x})) not in condition.signs:
                raise Refusal(f"the series of its terms needs {condition}")
        else:
            self.assumptions.made.add(condition)


def remainder(size: Any, variable: Symbol) -> Any:
    """O(size). Its label keeps it from cancelling another, and from passing for a constant."""
    return BigO(size, Dummy() * variable)


def _without_leading_zeros(jet: Jet) -> Jet:
    """Without the first terms, where they simplify to zero."""
    return replace(jet, terms=dict(dropwhile(lambda term: jet.ring.vanishes(term[1]), jet.terms.items())))


def _for_the_user(reason: str) -> str:
    """Without advice on a symbol that the user never saw."""
    return "its terms have no series that holds over the range: " + (
        reason.partition("; state")[0].replace("'", "") if "'" in reason else reason
    )
