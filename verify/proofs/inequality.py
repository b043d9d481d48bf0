"""`prove`: a proof of an inequality on a domain, or a point at which it fails."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from typing import Any

import sympy as sp
from flint import ctx
from sympy import Symbol

from ...derive.deadline import result_within
from ...notation import FUNCTIONS, Condition, Domain, plain
from ..verdict import assignments
from . import algebra, analysis, calculus, closed_forms, reductions, sums
from .balls import PRECISION, sign_at
from .forms import normal, rebuilt, replaced
from .intervals import Cover, Fails, limit_at
from .outcomes import NoBound, Proof, Refutation, Undecided
from .realness import unproved_parts, with_fresh_index
from .regions import Region, linear, ordered
from .search import Search

_RULES = (
    algebra.by_function,
    algebra.by_conditions,
    algebra.by_factors,
    algebra.by_terms,
    algebra.by_parity,
    closed_forms.by_closed_forms,
    sums.by_summands,
    sums.by_induction,
    analysis.by_logarithms,
    analysis.in_one_variable,
    analysis.by_first_value,
    analysis.by_exponential,
    algebra.by_factoring,
    algebra.by_cases,
    reductions.by_homogeneity,
    reductions.by_combination,
    algebra.by_coefficients,
    algebra.by_discriminant,
    reductions.by_stirling,
    calculus.by_derivative,
    algebra.by_range,
)
_OPERATIONS = (sp.Add, sp.Mul, sp.Pow, sp.Sum, sp.Product, sp.Tuple)
_MOST_DERIVATIVES, _MOST_CASES = 3, 16


class _Refuted(Exception):
    def __init__(self, point: dict[Any, Any]) -> None:
        self.point = point


def prove(condition: Condition, domain: Domain, seconds: float = 5.0) -> Proof | Refutation | Undecided:
    """Prove a relation (``<``, ``<=``, ``>``, ``>=`` or ``!=``) throughout a domain.

    Args:
        condition: The claim. Symbols that the domain omits are real.
        domain: Where it is claimed.
        seconds: The CPU time after which to give up.

    Examples:
        >>> from entroseries.notation import parse
        >>> claim = Condition(parse("ln x"), "<=", parse("x - 1"))
        >>> type(prove(claim, Domain.read("x > 0"))).__name__
        'Proof'
        >>> prove(claim._replace(relation="<"), Domain.read("x > 0")).point
        {'x': 1}
    """
    if condition.relation == "=":
        return Undecided("an equation is no inequality")
    if sp.Tuple(condition.left, condition.right).has(sp.Indexed):
        return Undecided("no proof is sought for an indexed family")
    with ctx.workprec(PRECISION):
        try:
            outcome = result_within(seconds, lambda: _Attempt(condition, domain).outcome())
            return outcome or Undecided(f"no proof was found in {seconds:.3g} s")
        except _Refuted as refuted:
            point = {x.name: refuted.point[x] for x in ordered(refuted.point)}
            return Refutation(f"it fails at {assignments(point)}" if point else "it is false", point)
        except NoBound as reason:
            return Undecided(str(reason) or "no proof was found")


def is_proved(condition: Condition, domain: Domain, seconds: float) -> bool:
    """Whether `prove` finds a proof."""
    return isinstance(prove(condition, domain, seconds), Proof)


def _normalized(side: Any) -> Any:
    """The side in normal form, exact numbers, and symbols of which SymPy assumes nothing."""
    values = {x: Symbol(x.name) for x in side.free_symbols}
    side = normal(
        _with_own_indices(replaced(side, values | {x: sp.Rational(x) for x in side.atoms(sp.Float)}))
    )
    for part in sp.preorder_traversal(side):
        if not (part.is_Atom or isinstance(part, _OPERATIONS) or type(part) in FUNCTIONS):
            raise NoBound(f"no proof is sought for a claim that holds {type(part).__name__}")
    return side


def _with_own_indices(node: Any) -> Any:
    """Each sum with an index that no substitution can capture."""
    if isinstance(node, sp.Sum | sp.Product) and len(node.limits[-1]) == 3:
        term, index, *ends = with_fresh_index(node)
        return node.func(_with_own_indices(term), (index, *map(_with_own_indices, ends)))
    return rebuilt(node, [_with_own_indices(argument) for argument in node.args])


class _Attempt:
    """One claim, with the search for its proof."""

    def __init__(self, condition: Condition, domain: Domain) -> None:
        self.claim = condition.rewritten(_normalized)
        self.conditions = [c.rewritten(_normalized) for c in domain.conditions]
        self.whole = frozenset(map(Symbol, domain.whole))
        self.symbols = {Symbol(name) for c in (condition, *domain.conditions) for name in c.names}
        self.search = Search(_RULES, self._check)
        self.strict = condition.relation not in ("<=", ">=")
        self._regions = list(self._cases())

    def outcome(self) -> Proof | Undecided:
        """The proof on every part of the domain. A counterexample is raised."""
        points = [point for region in self._regions for point in region.samples(self.symbols)]
        for point in points:
            self._check(point)
        accounts = []
        for region in self._regions:
            if not region.onto(set()).is_empty:
                if not (account := self._show(region)):
                    return Undecided(next(iter(self.search.obstacles), "no proof was found"))
                accounts.append(account)
        if not any(map(self._is_inside, points)):
            return Undecided("no point of the domain was found")
        return Proof("; ".join(dict.fromkeys(accounts)))

    def _cases(self) -> Iterator[Region]:
        """Regions that together hold the domain."""
        choices = [list(_alternatives(condition)) for condition in self.conditions]
        for count, choice in enumerate(product(*choices)):
            if count >= _MOST_CASES:
                raise NoBound("the domain has too many parts")
            yield Region((), self.whole).where(*(part for parts in choice for part in parts))

    def _show(self, region: Region) -> str | None:
        search, sides = self.search, (self.claim.left, self.claim.right)
        gap = self.claim.gap
        signs = (1, -1) if self.claim.relation == "!=" else (1,)
        if unreal := [part for side in sides for part in unproved_parts(search, side, region)]:
            return self._with_limits(sides, [sign * gap for sign in signs], unreal, region)
        for x, value in _equations(region):
            gap, region = replaced(gap, {x: value}), region.substituted(x, value)
        search.obstacles.clear()
        is_simple = len(gap.free_symbols) < 2 and not gap.has(sp.Sum)
        for search.derivatives, sign in product(range(1 if is_simple else _MOST_DERIVATIVES + 1), signs):
            if account := search.show(sign * gap, self.strict, region):
                return account
        return None

    def _with_limits(self, sides: Any, gaps: Any, unreal: list[Any], region: Region) -> str | None:
        """In one variable the cover itself shows that the gap is real, or has a limit where it is not."""
        symbols = sides[0].free_symbols | sides[1].free_symbols
        failure = NoBound(f"{plain(unreal[0])} is not shown to be real throughout the domain")
        if len(symbols) != 1 or any(part.is_number or not gaps[0].has(part) for part in unreal):
            raise failure
        (x,) = symbols
        if (interval := region.interval(x)) is None:
            raise failure
        for gap in gaps:
            cover = Cover(gap, x, self.strict, x in region.whole)
            try:
                account = cover.show(interval)
            except Fails as fails:
                self._check({x: fails.point})
                continue
            for (point, directions), side in product(cover.limits, sides):
                for direction in directions:
                    limit_at(side, x, point, direction)
            places = ", ".join(dict.fromkeys(plain(point) for point, _ in cover.limits))
            return account + f", with limits for values at {x.name} = {places}" * bool(places)
        raise failure

    def _is_inside(self, point: dict[Any, Any]) -> bool:
        with suppress(NoBound):
            is_whole = all(point[x].is_Integer for x in self.whole & point.keys())
            return is_whole and all(sign_at(c.gap, point) in c.signs for c in self.conditions)
        return False

    def _check(self, point: dict[Any, Any]) -> None:
        """Raise `_Refuted` if the claim as it was stated fails at this point of its domain."""
        if not self.symbols <= point.keys():
            return
        point = {x: point[x] for x in self.symbols}
        with suppress(NoBound):
            difference = sp.Add(self.claim.left, sp.Mul(-1, self.claim.right, evaluate=False), evaluate=False)
            sign = sign_at(difference, point) * (-1 if "<" in self.claim.relation else 1)
            if sign not in self.claim.signs and self._is_inside(point):
                raise _Refuted(point)


def _alternatives(condition: Condition) -> Iterator[list[tuple[Any, bool]]]:
    """Sets of simpler inequalities, one of which holds wherever the condition does."""
    gap = condition.gap
    if condition.relation == "=":
        yield [(gap, False), (-gap, False)]
    elif condition.relation == "!=":
        yield from ([(sign * gap, True)] for sign in (1, -1))
    elif inner := [part for part in ordered(gap.atoms(sp.Abs)) if not part.args[0].has(sp.Abs)]:
        for inside in (inner[0].args[0], -inner[0].args[0]):
            case = condition.rewritten(lambda side, inside=inside: replaced(side, {inner[0]: inside}))
            yield from ([(inside, False), *rest] for rest in _alternatives(case))
    elif roots := _roots(gap):
        (x, opening, low, high), strict = roots, "=" not in condition.relation
        if opening > 0:
            yield from ([(low - x, strict)], [(x - high, strict)])
        else:
            yield [(x - low, strict), (high - x, strict)]
    else:
        yield [(gap, "=" not in condition.relation)]


def _roots(gap: Any) -> tuple[Any, ...] | None:
    """For a quadratic with rational coefficients and real roots: its symbol, first coefficient and roots."""
    if len(gap.free_symbols) != 1 or not gap.is_polynomial() or any(p.exp != 2 for p in gap.atoms(sp.Pow)):
        return None
    (x,) = gap.free_symbols
    found = sp.Poly(gap, x).all_coeffs()
    if len(found) != 3 or not all(c.is_Rational for c in found) or found[1] ** 2 < 4 * found[0] * found[2]:
        return None
    a, b, c = found
    width = sp.sqrt(b**2 - 4 * a * c) / abs(2 * a)
    return x, a, -b / (2 * a) - width, -b / (2 * a) + width


def _equations(region: Region) -> Iterator[tuple[Any, Any]]:
    """Symbols that the conditions fix, each with its value in those that are left."""
    while True:
        zeros = [e for e, _ in region.conditions if any(e + other == 0 for other, _ in region.conditions)]
        lines = (
            (x, linear(zero, x))
            for zero in zeros
            for x in sorted(ordered(zero.free_symbols), key=lambda x: x in region.whole)
        )
        x, line = next(
            ((x, line) for x, line in lines if line and line[0].is_Rational and line[0] != 0), (None, None)
        )
        if line is None:
            return
        yield x, -line[1] / line[0]
        region = region.substituted(x, -line[1] / line[0])
