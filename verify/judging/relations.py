"""The verdict on an identity or an inequality: a counterexample, a proof, or what was tried."""

from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import chain, islice
from typing import Any

from sympy import Expr, Limit, Rational, S, sec, tan

from ...notation.operators import Operator
from ...notation.relation import Condition
from .. import proofs
from ..evaluation.errors import Unevaluable
from ..evaluation.evaluator import Point
from ..evaluation.iterated import oscillates
from ..evaluation.values import is_exact
from ..symbolic.densities import in_closed_form
from ..symbolic.identities import is_rational, is_zero
from ..symbolic.pieces import Pieces
from ..symbolic.signs import critical_values
from ..symbolic.singularities import JUMPS, NotAnalytic, boundaries
from ..verdict import Finding, Verdict
from .point_tests import Outcome
from .problem import Problem, has_estimates
from .rewriting import termwise
from .search import CounterexampleSearch

_MOST_PIECES, _MOST_LISTED, _MOST_LIMITS = 400, 2_000, 12
_FAR = [Fraction(10**k) for k in (4000, 300, 50)]  # where a power overtakes a logarithm
_DISAGREE = "Arb and mpmath disagree at a point"
_PROVED = Verdict("holds", "it is true throughout the domain", symbolic="holds")
_PROOF_SECONDS, _SIGN_SECONDS = 8, 0.5


def judge_relation(problem: Problem, claim: Condition) -> Verdict:
    """Whether `claim` is true throughout the domain."""
    for x, relation, value in problem.domain.conditions if problem.allows_substitution else ():
        # Points are rational, so none would meet such a condition.
        if relation == "=" and x.is_Symbol and not value.has(x) and not is_rational(value):
            return judge_relation(
                problem.substituted({x: value}), claim.rewritten(lambda s, x=x, v=value: s.subs(x, v))
            )
    verdict = Verdict("undecided", "the estimate of a limit, sum or integral in it could not be confirmed")
    # Enclosures are slower, but they miss no peak, and they reach Fourier tails and kinks in an expectation.
    estimates = [] if any(map(oscillates, problem.infinite)) else [problem.evaluator]
    for evaluator in (*estimates, problem.encloser):
        problem.evaluator = evaluator
        with suppress(_EstimateRejected):
            verdict = _RelationJudge(problem, claim).verdict()
            if verdict.status != "undecided" or verdict.numeric or not claim.gap.has(Operator):
                break
    return verdict


class _EstimateRejected(Exception):
    """An estimate has missed something, such as a narrow peak."""


class _RelationJudge:
    def __init__(self, problem: Problem, claim: Condition) -> None:
        self.problem, self.as_written = problem, claim
        # The first route takes a quantity from its definition, and the second from the referee.
        definition = problem.exact_side.definition(problem.variable)
        written_out = {} if definition is None else {problem.exact_side.expression: definition}
        self.claim = claim.rewritten(lambda side: side.xreplace(written_out))
        self.search = CounterexampleSearch(problem, self.claim)
        self.roots = critical_values(self.claim, constants=False)
        is_cheap = len(problem.domain.names) == 1 and not (problem.is_slow or problem.exact_side.cost)
        far = _FAR if is_cheap and not self.search.is_identity else []
        self.points = problem.points(critical_values=[*far, *critical_values(self.claim)])
        self.is_proved = False  # by the prover, which also shows that both sides have a value

    def verdict(self) -> Verdict:
        search, points = self.search, self.points
        # A false claim is quicker to refute than to fail to prove.
        if (failure := search.quick_search(points)) is not None:
            return self.refuted(failure)
        listed = points.every(_MOST_LISTED if not self.problem.is_slow else 12)
        failure = search.first_failure(listed, points) if listed else search.wide_search(points, effort=0.2)
        if failure is not None:
            return self.refuted(failure)
        verdict = self.identity(listed) if search.is_identity else self.inequality(listed)
        if verdict.status == "wrong" or verdict.numeric:
            return verdict
        # Algebra needs no more points, but a side may still have a pole of its own.
        if verdict.symbolic and not self.is_proved:
            failure = search.special_search(points, self.roots)
        elif not verdict.symbolic and listed is None:
            failure = search.wide_search(points, effort=1 if search.is_identity else 4)
        if failure is not None:
            return self.refuted(failure)
        if not search.outcomes and not self.problem.families.stems:
            raise ValueError(f"no point was found in the domain {self.problem.domain}; check its conditions")
        if search.obstacle and not self.is_proved:
            return Verdict("undecided", search.obstacle)
        return self.confirmed(verdict) if verdict.holds else self.undecided(verdict)

    def identity(self, listed: list[Point] | None) -> Verdict:
        search, gap, domain = self.search, self.claim.gap, self.problem.domain
        # Algebra would put a substituted value into a side that has just proved too large to evaluate.
        may_simplify = listed is None or search.count(Outcome.MET)
        if may_simplify and is_zero(gap, domain, thorough=False):
            return _PROVED
        try:
            inside, on_cuts = (listed, []) if listed is not None else self.samples()
            agree = [search.agrees_closely(p) or search.outcome(p) is Outcome.POLE for p in inside]
            if (failure := search.first_failure(chain(inside, on_cuts), self.points)) is not None:
                return self.refuted(failure)
            met = [point for point in inside if search.outcome(point) is Outcome.MET]
            if all(agree) and met:
                # The estimate of a limit may be right in one piece and not in the next.
                self.check_estimates(met[-_MOST_LIMITS:] if gap.has(Limit) else met[-1:])
                where = "wherever it is claimed" if listed else "at random points in each piece of the domain"
                return Verdict("holds", f"the sides agree to many digits {where}")
            tried = "the sides could not be compared to enough digits in each piece of the domain"
        except NotAnalytic as error:
            tried = str(error)
        if (failure := search.wide_search(self.points, effort=1)) is not None:
            return self.refuted(failure)
        if may_simplify and not search.obstacle and is_zero(gap, domain):
            return _PROVED
        return Verdict("undecided", f"algebra did not show it, and {tried}")

    def check_estimates(self, points: list[Point]) -> None:
        """Raise `_EstimateRejected` unless enclosures confirm the values at these points."""
        if has_estimates(self.claim.gap) and any(map(self.search.rejects_estimate, points)):
            raise _EstimateRejected

    def samples(self) -> tuple[list[Point], list[Point]]:
        """Random points in each piece on which both sides are analytic, and points between the pieces."""
        domain, names = self.problem.domain, self.points.names
        found: Any = boundaries(self.claim.gap, domain, self.keeps_sign)
        if self.problem.is_slow:  # an integral or a sum may change its form with the sign of a symbol
            found |= self.claim.gap.free_symbols
        pieces = Pieces(found, domain, names)
        inside = list(islice(self.points.in_each_piece(pieces.cuts), _MOST_PIECES + 1))
        if len(inside) > _MOST_PIECES:
            raise NotAnalytic("the domain has too many pieces")
        return inside, list(
            islice(self.points.on_cuts(pieces.cuts), _MOST_PIECES if self.claim.gap.has(*JUMPS) else 3)
        )

    def keeps_sign(self, part: Expr, is_jump: bool) -> bool:
        """Whether `part` is proved to have one sign inside the domain; for a jump, at irrational ends too."""
        domain = self.problem.domain
        interior = tuple(
            c._replace(relation=c.relation[0])
            if c.relation in ("<=", ">=")
            and not domain.whole.issuperset(c.names)
            and (is_rational(c.gap) or not is_jump)
            else c
            for c in domain.conditions
        )
        inside = replace(domain, conditions=interior)
        return any(proofs.is_proved(Condition(part, side, S.Zero), inside, _SIGN_SECONDS) for side in "><")

    def inequality(self, listed: list[Point] | None) -> Verdict:
        search, claim, domain = self.search, self.claim, self.problem.domain
        # To the prover, a symbol that follows from the others would be free.
        is_written_out = not any(map(self.problem.exact_side.is_derived, claim.names))
        if (
            listed
            and search.count(Outcome.MET) == len(search.outcomes)
            and (
                not self.problem.is_estimated
                or (is_written_out and all(search.proved_outcome(p) is Outcome.MET for p in listed))
            )
        ):
            return Verdict("holds", "ball arithmetic shows it wherever it is claimed", symbolic="holds")
        is_provable = (
            is_written_out and (search.count(Outcome.MET) or listed is None) and bool(search.outcomes)
        )
        proof = proofs.prove(claim.rewritten(in_closed_form), domain, _PROOF_SECONDS) if is_provable else None
        if self.problem.families.stems and (reduced := termwise(claim, domain, self.problem.families)):
            found = proofs.prove(*reduced, _PROOF_SECONDS)
            proof = found if isinstance(found, proofs.Proof) else proof
        if isinstance(proof, proofs.Refutation):
            return self.refuted_exactly(proof.point, proof.account)
        if isinstance(proof, proofs.Proof):
            self.is_proved = True
            return replace(_PROVED, notes=(proof.account,))
        return Verdict("undecided", "no proof was found", notes=(proof.account,) if proof else ())

    def undecided(self, verdict: Verdict) -> Verdict:
        """The verdict, with what the points showed."""
        if not (met := self.search.count(Outcome.MET)):
            return replace(verdict, reason="its sides could not be compared at any point")
        tested = f"it is met at {met} point{'s' * (met > 1)} and fails at none, but {verdict.reason}"
        return replace(verdict, reason=tested, numeric="holds")

    def confirmed(self, verdict: Verdict) -> Verdict:
        """A true claim, once mpmath has checked one point."""
        search = self.search
        met = [dict(key) for key, outcome in search.outcomes.items() if outcome is Outcome.MET]
        if met and self.routes_disagree(met[min(1, len(met) - 1)]):
            return Verdict("undecided", _DISAGREE, symbolic=verdict.symbolic, numeric="wrong")
        notes = ("it is not claimed at the poles that both sides share",) * bool(search.count(Outcome.POLE))
        if not self.is_proved and self.claim.gap.has(tan, sec):  # no rational point meets these
            notes += ("it is not claimed at a pole of tan or sec",)
        return replace(verdict, numeric="holds" if met else None, notes=(*verdict.notes, *notes))

    def routes_disagree(self, point: Point) -> bool:
        """An integral or an infinite sum would take too long a second time."""
        return not self.problem.is_slow and self.search.routes_disagree(self.as_written, point)

    def refuted(self, point: Point) -> Verdict:
        problem, search, claim = self.problem, self.search, self.claim
        if self.routes_disagree(point):
            return Verdict("undecided", _DISAGREE, numeric="wrong")
        for name in problem.likely_whole:
            is_met = (dict(key)[name] for key, seen in search.outcomes.items() if seen is Outcome.MET)
            if point[name].denominator > 1 and any(value.denominator == 1 for value in is_met):
                remedy = f"add '{name} integer' or '{name} real' to the domain"
                return Verdict(
                    "undecided", f"it fails at {name} = {point[name]}, which may not be meant; {remedy}"
                )
        symbolic: Finding = None
        example = None
        with suppress(Unevaluable):
            example = problem.counterexample(point, search.dps, claim.left, claim.right)
            symbolic = "wrong" if is_exact(problem.evaluator.at(claim.gap, point, search.dps)) else None
        reason = "the two sides differ" if search.is_identity else "the inequality fails"
        if has_estimates(claim.gap) and search.proved_outcome(point) is not Outcome.FAILS:
            self.check_estimates([point])
            seen = (
                f", with {example.shown(example.exact)} and {example.shown(example.claimed)}"
                if example
                else ""
            )
            place = f" at {example.place}" if example and example.point else ""
            doubt = "but the error of a limit, sum or integral in it has no proved bound"
            return Verdict("undecided", f"it seems to fail{place}{seen}, {doubt}", numeric="wrong")
        return Verdict("wrong", reason, symbolic=symbolic, numeric="wrong", counterexample=example)

    def refuted_exactly(self, point: dict[str, Any], account: str) -> Verdict:
        """The prover's counterexample, which may be an irrational point at which the sides touch."""
        if all(isinstance(x, Rational) for x in point.values()):
            at = {name: int(x) if x.q == 1 else Fraction(x.p, x.q) for name, x in point.items()}
            if at.keys() >= set(self.points.names) and self.search.outcome(at) is Outcome.FAILS:
                return self.refuted(at)
        verdict = Verdict("wrong", "the inequality fails", symbolic="wrong", notes=(account,))
        sides = self.claim.rewritten(lambda side: side.subs(point))
        with suppress(Unevaluable):
            example = self.problem.counterexample({}, self.search.dps, sides.left, sides.right)
            return replace(verdict, counterexample=replace(example, point=point))
        return verdict
