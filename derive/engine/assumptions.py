"""The signs that an expansion relies on, and what it has to assume beyond the domain to know them."""

from typing import Any

from sympy import Expr, Indexed, Mul, S, Symbol, Tuple, exp, factorial, gamma, log

from ...notation import Condition, Domain, decide, signs
from ...notation.families import flattened, unshifted
from ...notation.nodes import factored
from .errors import Refusal

_RELATIONS = {1: ">", -1: "<"}


class Assumptions:
    """A domain, and the conditions that one attempt at an expansion has added to it.

    Where a sign matters, a symbol of which the domain says nothing is assumed positive. A divisor is assumed
    not to be zero.

    Attributes:
        made: The conditions that the part being expanded has needed so far.
        ranges: The ranges of the indices of the sums around that part. A condition on an index is made like
            any other, and each sum then tests it on its own range, since sums share their terms.
    """

    def __init__(self, domain: Domain) -> None:
        self.domain, self.ranges = domain, Domain()
        self.made: set[Condition] = set()

    def sign(self, constant: Any) -> int | None:
        """The sign of a real constant; None if it is complex, or may be either."""
        if constant.is_zero:
            return 0
        possible = signs(constant, self.domain) - {0}
        possible = possible if len(possible) == 1 else signs(constant, self._with_defaults(constant)) - {0}
        if len(possible) != 1:
            return None
        [sign] = possible
        parts = _factors(constant)
        own = [signs(part, self._with_defaults(part)) - {0} for part in parts]
        if any(len(found) != 1 for found in own):
            parts, own = [constant], [possible]
        for part, [found] in zip(parts, own, strict=True):
            self.make(Condition(part, _RELATIONS[found], S.Zero))
        return sign

    def nonzero(self, constant: Expr) -> None:
        """Assume that a constant is not zero."""
        for part in _factors(constant):
            if isinstance(part, log):
                self.make(Condition(part.args[0] - 1, "!=", S.Zero))
            elif not isinstance(part, gamma | factorial | exp):  # these have no zeros
                self.make(Condition(part, "!=", S.Zero))

    def counts(self, count: Expr) -> bool:
        """Whether a number of terms can be taken to be 0 or more."""
        condition = Condition(count, ">=", S.Zero)
        if plausible := decide(condition, self._with_defaults(count)):
            self.make(condition)
        return bool(plausible)

    def over(self, conditions: set[Condition], index: Symbol, span: Domain) -> set[Condition]:
        """What it takes for `conditions` to hold at every index in `span`."""
        needed = set()
        for condition in conditions:
            gap: Any = condition.gap
            if not gap.xreplace(dict.fromkeys(gap.atoms(Indexed), Symbol("member"))).has(index):
                needed.add(condition)
            elif not decide(condition, self.domain | span):
                assumed = self._with_defaults(gap, span)
                if not decide(condition, assumed):
                    raise Refusal(f"its terms are expanded for {condition}, which some {index} may not meet")
                # The least of the defaults that serves. Outer sums test their own part of it.
                relied = [c for c in assumed.conditions if c not in (self.domain | span).conditions]
                for spare in list(relied):
                    others = [c for c in relied if c != spare]
                    if decide(condition, self.domain | Domain.of(conditions=others) | span):
                        relied = others
                needed |= set(relied)
        return needed

    def independent(self) -> list[Condition]:
        """The conditions made, less those that follow from the others."""
        kept = sorted({condition.rewritten(flattened) for condition in self.made}, key=str)
        for condition in sorted(kept, key=lambda condition: -len(str(condition))):
            others = [other for other in kept if other != condition]
            if decide(condition, self.domain | Domain.of(conditions=others)):
                kept = others
        return kept

    def make(self, condition: Condition) -> None:
        """Assume it, unless the domain says so already."""
        if not condition.left.free_symbols or decide(condition, self.domain):
            return
        # Only what is said of one member can be enforced, so p_i + p_{i+1} > 0 rests on p_i > 0.
        members = condition.left.atoms(Indexed)
        if len(unshifted(Tuple(*members)).atoms(Indexed)) == len(members):
            self.made.add(condition.rewritten(unshifted))
        elif decide(condition, defaults := self._with_defaults(condition.left)):
            for part in members | (condition.left.free_symbols & flattened(condition.left).free_symbols):
                if signs(part, defaults) == {1}:
                    self.make(Condition(part, ">", S.Zero))
        else:
            self.made.add(condition)

    def _with_defaults(self, constant: Expr, span: Domain | None = None) -> Domain:
        """The domain, inside the sums around, with the unconstrained symbols positive."""
        spans = self.ranges | (span or Domain())
        names = {str(symbol) for symbol in flattened(constant).free_symbols if not symbol.is_Dummy}
        names |= set(spans.names)
        known = self.domain.covering(names)
        bounded = {name for condition in known.conditions for name in condition.names}
        unconstrained = names - bounded - (set(known.names) - known.whole) - spans.whole
        return known | Domain.of(sorted(unconstrained), [">"]) | spans


def _factors(constant: Any) -> list[Any]:
    """The factors that hold symbols, without the powers that do not change whether they are zero."""
    parts = Mul.make_args(factored(constant) if constant.is_Add else constant)
    bases = (part.args[0] if part.is_Pow and part.args[1].is_Rational else part for part in parts)
    return [base for base in bases if base.free_symbols]
