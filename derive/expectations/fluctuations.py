"""Each variable or mean as its centre plus a power of N times a fluctuation u, whose moments stay bounded.

A smooth statistic is then a series with polynomials in the u for coefficients, and its expectation replaces
their monomials by moments.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import ceil, inf
from typing import Any

from flint import fmpq_mpoly
from sympy import Add, Dummy, Expr, S

from ...notation.laws import Beta, Binomial, Cumulants, Gamma, Normal, Poisson, RandomVariable
from ...notation.operators import Mean
from ..engine import ExpansionError
from ..engine.arithmetic.jet import Jet
from ..engine.arithmetic.truncated import Power, Terms, whole_if_possible
from ..engine.walk import Walk
from .moments import Observation
from .polynomials import in_monomials, means_of, monomials, variables_of


@cache
def placeholder(*key: Any) -> Dummy:
    """One symbol for each key, so that the operators of an expression share the ring's variables."""
    return Dummy(f"{key[0]}", real=True)


@dataclass(frozen=True)
class Total:
    """The sum of `count` observations, less its mean, as N^half times the fluctuations at `positions`."""

    observation: Observation
    count: Jet
    half: Power
    positions: list[int]
    is_normal: bool
    """Whether the fluctuations are normal in the limit."""

    def averaged(self, jet: Jet) -> Jet:
        """The expectation of `jet` over these fluctuations."""
        rows: dict[int, Terms] = defaultdict(dict)
        is_cut = self.half > 0 and jet.error < inf
        for p, c in jet.terms.items():
            # Each observation in a block past the second costs a factor N^-half.
            excess = ceil((jet.error - p) / self.half) - 1 if is_cut else inf
            for index, coefficient in jet.ring.by_powers(c, self.positions).items():
                degree = sum(index)
                power = whole_if_possible(p + self.half * degree)
                for blocks in range(ceil(max(0, degree - excess) / 2), degree // 2 + 1):
                    if part := self.observation.part(index, blocks):
                        row = rows[blocks]
                        row[power] = row[power] + coefficient * part if power in row else coefficient * part
        total, counted = jet.like({}), jet.constant(S.One)
        for blocks in range(max(rows, default=-1) + 1):
            total, counted = total + counted * jet.like(rows[blocks]), counted * self.count
        return total


@dataclass(frozen=True)
class Proportion:
    """A beta variable, less its `mean`, as N^-width times a fluctuation.

    The sum of its shapes is `count`, and the smaller is of the size N^(2 half).
    """

    mean: Jet
    count: Jet
    width: Power
    half: Power
    positions: list[int]
    is_normal: bool

    def averaged(self, jet: Jet) -> Jet:
        """The expectation of `jet` over it, by Pearson's recurrence for the central moments."""
        rows, one = _by_degree(jet, *self.positions), jet.constant(S.One)
        skew = (one - self.mean - self.mean).scaled(jet.ring.one, -self.width)
        spread = (self.mean * (one - self.mean)).scaled(jet.ring.one, -2 * self.width)
        total, before, moment = jet.like({}, jet.error), jet.like({}), one
        for k in range(max(rows, default=-1) + 1):
            total += jet.like(rows[k], jet.error) * moment
            weight = (self.count + jet.constant(S(k))) ** S.NegativeOne
            before, moment = moment, (weight * (skew * moment + spread * before)).scaled(jet.ring.one * k)
        return total


class Fluctuations:
    """The variables and means of one statistic, as series in the walk's variable."""

    def __init__(self, walk: Walk, statistic: Expr) -> None:
        self._walk, self._ring, self._one = walk, walk.ring, walk(S.One)
        self._parameters: dict[int, Jet] = {}
        self.symbols: list[Dummy] = []
        self.totals: list[Total | Proportion] = []
        self.jets: dict[Expr, Jet] = {}
        direct, means = variables_of(statistic), means_of(statistic)
        averaged = sorted({law for mean in means for law in variables_of(mean.args[0])}, key=str)
        for law in sorted(set(direct) & set(averaged), key=str):
            reason = f"{law} stands both inside and outside a mean; name another variable of the same law"
            raise ExpansionError(statistic, reason)
        for law in direct:
            self.jets[law] = self._variable(law)
        if means:
            self._average(basis(means, walk.varies), averaged)

    def expectation(self, jet: Jet) -> Jet:
        """The expectation of a series in the fluctuations."""
        error = jet.error
        for total in self.totals:
            jet = total.averaged(jet)
            for position, value in self._parameters.items():
                jet = _substituted(jet, position, value)
            jet = jet.like(jet.terms, error := min(error, jet.error))
        return jet

    def _variable(self, law: Any) -> Jet:
        """A binomial, Poisson or gamma variable is a sum of as many observations as its first parameter."""
        walk, name = self._walk, law.name
        match law, law.parameters:
            case Binomial(), (count, p):
                return self._sum(Binomial(name, 1, p), count, count * p * (1 - p))
            case Poisson(), (m,):
                return self._sum(Poisson(name, 1), m, m)
            case Gamma(), (shape, scale):
                return walk(scale) * self._sum(Gamma(name, 1, 1), shape, shape)
            case Beta(), (a, b) if walk(a + b).without_growth().valuation < 0:
                return self._proportion(law, a, b)
            case Normal(), (mean, sd):
                return walk(mean) + walk(sd) * self._sum(Normal(name, 0, 1), S.One, S.One)
        self._require_constant(law)
        return self._sum(law, S.One, S.One)

    def _proportion(self, law: RandomVariable, a: Expr, b: Expr) -> Jet:
        walk, u = self._walk, placeholder("fluctuation", len(self.symbols))
        mean, spread = walk(a / (a + b)).without_growth(), walk(a * b / (a + b) ** 3).without_growth()
        if walk(a).sign() != 1 or walk(b).sign() != 1:
            raise ExpansionError(law, f"{law.declaration()} is no law once {walk.variable} is large")
        width = whole_if_possible(Fraction(spread.leading()[0]) / 2)
        half = max(0, -Fraction(max(walk(shape).without_growth().leading()[0] for shape in (a, b))) / 2)
        self.symbols.append(u)
        count, positions = walk(a + b).without_growth(), [self._ring.position(u)]
        self.totals.append(Proportion(mean, count, width, half, positions, half > 0))
        return mean + mean.like({width: self._ring.generator(u)})

    def _sum(self, law: RandomVariable, count: Expr, variance: Expr) -> Jet:
        spread = self._walk(variance).without_growth()
        if spread.sign() != 1:
            raise ExpansionError(law, f"{law.declaration()} is no law once {self._walk.variable} is large")
        half = max(0, -Fraction(spread.leading()[0]) / 2)
        [jet] = self._total(
            [law], [{law: S.One}], self._walk(count).without_growth(), half, isinstance(law, Normal)
        )
        return jet

    def _average(self, means: list[Any], laws: list[Any]) -> None:
        for mean in (mean for mean in means if mean.args[1] != self._walk.variable):
            raise ExpansionError(mean, "its number of copies must be the variable that tends to infinity")
        for law in laws:
            self._require_constant(law)
            if any(self._walk(parameter).without_growth().valuation < 0 for parameter in law.parameters):
                raise ExpansionError(law, "the parameters of a variable inside a mean must stay bounded")
        size = self._walk(self._walk.variable)
        sums = self._total(laws, [monomials(mean) for mean in means], size, Fraction(1, 2), True)
        self.jets |= {mean: jet.scaled(self._ring.one, 1) for mean, jet in zip(means, sums, strict=True)}

    def _total(
        self, laws: list[Any], components: list[dict[Any, Any]], count: Jet, half: Power, is_normal: bool
    ) -> list[Jet]:
        """The sums of polynomials in `laws` over `count` observations."""
        ring, names = self._ring, {law: placeholder("variable", i) for i, law in enumerate(laws)}
        polynomials = [
            ring.element(Add(*(c * m.xreplace(names) for m, c in component.items())))
            for component in components
        ]
        variables = {ring.position(name): law for law, name in names.items()}
        observation = Observation(ring, variables, polynomials, self._element)
        own = [placeholder("fluctuation", len(self.symbols) + i) for i in range(len(components))]
        self.symbols += own
        self.totals.append(Total(observation, count, half, [*map(ring.position, own)], is_normal or half > 0))
        jets = []
        for u in own:
            centre = self._one.like({0: observation.moment(tuple(int(u == other) for other in own))})
            for position, value in self._parameters.items():
                centre = _substituted(centre, position, value)
            jets.append(count * centre + self._one.like({-half: ring.generator(u)}))
        return jets

    def _element(self, parameter: Expr) -> fmpq_mpoly:
        """A parameter that holds N is a variable of the ring until the moments have been taken."""
        if not self._walk.varies(parameter):
            return self._ring.element(parameter)
        stand_in = placeholder("parameter", parameter)
        self._parameters[self._ring.position(stand_in)] = self._walk(parameter).without_growth()
        return self._ring.generator(stand_in)

    def _require_constant(self, law: Any) -> None:
        if isinstance(law, Cumulants) and any(map(self._walk.varies, law.parameters[1:])):
            reason = f"its cumulants cannot hold {self._walk.variable}; use the mean of copies of one law"
            raise ExpansionError(law, reason)


def basis(means: Sequence[Any], varies: Callable[[Any], bool]) -> list[Any]:
    """The fewest means that give all of `means`: they themselves, or the means of their monomials."""
    simple = list(dict.fromkeys(Mean(m, mean.args[1]) for mean in means for m in monomials(mean) if m != 1))
    has_constant_coefficients = not any(varies(c) for mean in means for c in monomials(mean).values())
    return list(means) if has_constant_coefficients and len(means) <= len(simple) else simple


def reduced(expression: Any) -> Any:
    """`expression` with no means but those of monomials."""
    while (simpler := expression.xreplace({m: in_monomials(m) for m in means_of(expression)})) != expression:
        expression = simpler
    return expression


def _by_degree(jet: Jet, position: int) -> dict[int, Terms]:
    """The terms that multiply each power of one variable of the ring."""
    rows: dict[int, Terms] = defaultdict(dict)
    for p, c in jet.terms.items():
        for (degree,), coefficient in jet.ring.by_powers(c, [position]).items():
            rows[degree][p] = coefficient
    return rows


def _substituted(jet: Jet, position: int, value: Jet) -> Jet:
    """`jet` with a series in place of a variable of the ring."""
    rows = _by_degree(jet, position)
    total, power = jet.like({}, jet.error), jet.constant(S.One)
    for degree in range(max(rows, default=-1) + 1):
        total, power = total + power * jet.like(rows[degree]), power * value
    return total
