"""The signs that a function of random variables and means takes on their support.

Every sign is proved. Variables and their plain means range over a box. Means of higher powers are tied to
each other, as mean(X^2) >= mean(X)^2 shows, so they are first written in independent variables.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import product
from math import inf, prod
from typing import Any

from sympy import Add, Dummy, Expr, Pow, S, Symbol, Tuple, together

from ...notation import Condition, Domain, signs
from ...notation.laws import Beta, Binomial, Cumulants, Gamma, Poisson, RandomVariable
from ...notation.operators import Mean, Operator, random_parts
from ...notation.signs import ANY, POSITIVE, Signs
from ..engine import ExpansionError
from ..engine.walk import Walk
from .fluctuations import reduced
from .polynomials import monomials, variables_of
from .sample_moments import changes_sign, in_free_variables, signs_by_squares

Allowed = Sequence[set[int]]
"""Sets of signs, one of which must hold all that are taken."""

_LARGE = 1_000
_MOST_FACES = 729
_TRAITS = {(1,): "positive", (-1,): "negative", (0, 1): "nonnegative", (-1, 0): "nonpositive"}


class Support:
    """Decides signs for the random variables of one walk, once its variable is large."""

    def __init__(self, walk: Walk) -> None:
        self._walk, self._assumptions = walk, walk.ring.assumptions
        self._large = {walk.variable: _LARGE + _stand_in(walk.variable, "positive")}
        self._signs, self._faces = cache(self._by_parts), cache(self._faces_of)

    def require(self, node: Expr, gap: Expr, allowed: Allowed, weights: Sequence[Expr]) -> None:
        """Refuse `node` unless `gap` keeps its sign. `Cumulants` stands for a law that lets it exist."""
        if not (gap.has(Cumulants) or self.keeps(gap, allowed, weights)):
            laws = ", ".join(sorted(law.declaration() for law in gap.atoms(RandomVariable)))
            raise ExpansionError(
                node,
                f"it is not seen to be real and finite at every value of {laws}, so the expectation may "
                "not exist; keep it finite, as in X ln(X), ln(X + 1) or 1/(X + 1)",
            )

    def keeps(self, gap: Any, allowed: Allowed, weights: Sequence[Any] = ()) -> bool:
        """Whether `gap` is seen to have allowed signs wherever none of `weights` is 0."""
        inner = {node: self._inner(node) for part in (gap, *weights) for node in part.atoms(Operator)}
        gap, *weights = (part.xreplace(inner) for part in (gap, *weights))
        domain = self._assumptions.domain
        if self._is_proved(gap, allowed, weights, domain):
            return True
        assumed = [Condition(Symbol(name), ">", S.Zero) for name in self._unconstrained(gap)]
        if assumed and self._is_proved(gap, allowed, weights, domain | Domain.of(conditions=assumed)):
            self._assumptions.made |= set(assumed)
            return True
        return False

    def _inner(self, node: Expr) -> Expr:
        """An inner expectation: exact, or else any number within a thousandth of its first term."""
        jet, x, t = self._walk(node).without_growth(), self._walk.variable, Dummy(positive=True)
        if jet.error == inf:
            return jet.in_sympy(x)
        return (
            jet.like(dict([jet.leading()])).in_sympy(x) * (_LARGE - 1 + (_LARGE + 1) * t) / (_LARGE * (1 + t))
        )

    def _unconstrained(self, gap: Any) -> list[str]:
        shown = gap.xreplace({part: Dummy() for part in random_parts(gap)}).free_symbols
        names = {s.name for s in shown - {self._walk.variable} if s.is_Symbol and not s.is_Dummy}
        return sorted(names - set(self._assumptions.domain.names))

    def _is_proved(self, gap: Any, allowed: Allowed, weights: Sequence[Any], domain: Domain) -> bool:
        def is_allowed(found: Signs) -> bool:
            return any(found <= choice for choice in allowed)

        if _higher_means(reduced(gap)) and is_allowed(self._signs(gap, domain)):
            return True
        return all(map(is_allowed, self._on_faces(gap, weights, domain)))

    def _by_parts(self, node: Any, domain: Domain) -> Signs:
        """From the signs of its parts as they are written, and failing that on the faces."""
        terms: Any = Add.make_args(node)
        found = ANY
        pairs = [term.as_independent(Mean, RandomVariable, as_Add=False) for term in terms]
        if node.has(Mean) and all(rest == 1 or isinstance(rest, Mean) for _, rest in pairs):
            found = self._of_mean(Add(*(c if rest == 1 else c * rest.args[0] for c, rest in pairs)), domain)
        elif node.args and not isinstance(node, RandomVariable):
            parts = [
                self._symbol_of_same_sign(part, domain) if random_parts(part) else part for part in node.args
            ]
            found = _plain_signs(node.func(*parts).xreplace(self._large), domain)
        roots = [term for term in terms if any(p.exp.is_Rational and p.exp.q == 2 for p in term.atoms(Pow))]
        if len(found) > 1 and len(roots) == 1 < len(terms):  # as in 1 + r, for a correlation r
            rest = node - roots[0]
            if self._all_faces(rest**2 - roots[0] ** 2, domain) == POSITIVE:
                return self._all_faces(rest, domain)
        is_settled = len(found) == 1 or node.is_Mul or node.is_Pow
        return found if is_settled else found & self._all_faces(node, domain)

    def _symbol_of_same_sign(self, node: Any, domain: Domain) -> Dummy:
        return _stand_in(Tuple(node), _TRAITS.get(tuple(sorted(self._signs(node, domain))), "real"))

    def _of_mean(self, term: Any, domain: Domain) -> Signs:
        """A mean keeps the sign of its term. A polynomial in continuous variables is almost never 0."""
        found = self._signs(term, domain)
        if {-1, 1} <= found:
            return ANY
        coefficients = (c for m, c in monomials(Mean(term, self._walk.variable)).items() if m != 1)
        is_almost_never_zero = not any(law.is_lattice for law in variables_of(term)) and any(
            not random_parts(c) and 0 not in signs(c.xreplace(self._large), domain) for c in coefficients
        )
        return found - {0} if is_almost_never_zero else found

    def _all_faces(self, gap: Any, domain: Domain) -> Signs:
        return frozenset().union(*self._on_faces(gap, (), domain))

    def _on_faces(self, gap: Any, weights: Sequence[Any], domain: Domain) -> Iterator[Signs]:
        """The signs of `gap` on each face of the box on which none of `weights` is 0."""
        gap, *weights = map(reduced, (gap, *weights))
        moments, vanishing = in_free_variables(_higher_means(gap))
        gap, *weights = (part.xreplace(moments) for part in (gap, *weights))
        ranges = {part: self._faces(part) for part in random_parts(gap)} | {t: [S.Zero, t] for t in vanishing}
        if prod(map(len, ranges.values())) > _MOST_FACES:
            yield ANY
            return
        for values in product(*ranges.values()):
            face = dict(zip(ranges, values, strict=True))
            if not any(weight.xreplace(face).expand() == 0 for weight in weights):
                value = together(gap.xreplace(face)).xreplace(self._large)
                yield signs_by_squares(value, domain) if moments else _plain_signs(value, domain)

    def _faces_of(self, part: Any) -> list[Any]:
        """Expressions that together take all its values. An end is left out where the density falls fast."""
        t, s, is_mean = _stand_in(part, "positive"), _stand_in(part, "nonnegative"), isinstance(part, Mean)
        law = part.args[0] if is_mean else part

        def end(value: Expr, shape: Expr) -> list[Expr]:
            return [] if is_mean or self._walk(shape).without_growth().valuation < 0 else [value]

        match law, law.parameters:
            case Binomial(), (n, *_) if not is_mean and n == 1:
                return [S.Zero, n]
            case Binomial(), (n, *_):
                return [S.Zero, n, n * t / (1 + t) if is_mean else (1 + (n - 1) * s) / (1 + s)]
            case Poisson(), _:
                return [S.Zero, t if is_mean else 1 + s]
            case Gamma(), (shape, _):
                return [t, *end(S.Zero, shape)]
            case Beta(), (a, b):
                return [t / (1 + t), *end(S.Zero, a), *end(S.One, b)]
        return [_stand_in(part, "real")]


@lru_cache(maxsize=1024)
def _stand_in(_: Any, trait: str) -> Dummy:
    """The same symbol for one part in every walk, so that signs proved once are found in their caches."""
    return Dummy(**{trait: True})


def _plain_signs(value: Any, domain: Domain) -> Signs:
    return ANY if changes_sign(value) else signs(value, domain)


def _higher_means(gap: Any) -> tuple[Any, ...]:
    means = (part for part in random_parts(gap) if isinstance(part, Mean))
    return tuple(mean for mean in means if not isinstance(mean.args[0], RandomVariable))
