"""Summing a series term by term, between limits that do not grow."""

from collections.abc import Callable
from dataclasses import replace

from flint import fmpq_mpoly
from sympy import Dummy, Expr, Indexed, Sum, Symbol, summation
from sympy.core.function import AppliedUndef

from ..arithmetic.jet import Jet
from ..arithmetic.ring import Ring
from ..errors import Refusal


def is_polynomial(summand: Jet, index: Symbol) -> bool:
    """Whether `index` enters only through polynomials in the coefficients."""
    return not _growth_has(summand, index) and not any(
        _opaque(summand.ring, c, index) for c in summand.terms.values()
    )


def summed(summand: Jet, index: Symbol) -> Callable[[Expr, Expr], Jet]:
    """The sum of `summand` as a function of the two limits of `index`, which many sums may share."""
    ring = summand.ring
    if _growth_has(summand, index):
        raise Refusal("the size of its terms depends on the index")
    polynomial, running = is_polynomial(summand, index), RunningSums(ring, index)
    parts = {p: running.of(c) for p, c in summand.terms.items()} if polynomial else summand.terms

    def between(lower: Expr, upper: Expr) -> Jet:
        if polynomial:
            before, last = ring.element(lower - 1), ring.element(upper)
            at = ring.substitute
            terms = {p: at(s, index, last) for p, s in parts.items()}
            if before:  # a running sum is 0 at 0
                terms = {p: terms[p] - at(s, index, before) for p, s in parts.items()}
        else:
            terms = {p: _by_monomial(ring, c, index, lower, upper) for p, c in parts.items()}
        return replace(summand.like(terms, summand.error), growth=summand.growth)

    return between


class RunningSums:
    """S(t) = p(1) + ... + p(t), for polynomials p in the index.

    The running sum of p' is S' up to a constant, so S costs one integration once that is known.
    Successive coefficients of f(x + index) are each other's derivatives, so it usually is.
    """

    def __init__(self, ring: Ring, index: Symbol) -> None:
        self._index, self._position = ring.generator(index), ring.position(index)
        self._latest: dict[int, tuple[fmpq_mpoly, fmpq_mpoly]] = {}  # by degree: (p, S)

    def of(self, p: fmpq_mpoly) -> fmpq_mpoly:
        at_one: dict[str | int, int] = {self._position: 1}
        derivatives = []
        while (result := self._recall(p)) is None:
            derivatives.append(p)
            p = p.derivative(self._position)
        for p in reversed(derivatives):
            result = result.integral(self._position)
            result += (p - result).subs(at_one) * self._index
            self._latest[p.degrees()[self._position]] = (p, result)
        return result

    def _recall(self, p: fmpq_mpoly) -> fmpq_mpoly | None:
        if not p:
            return p
        if (known := self._latest.get(p.degrees()[self._position])) is None:
            return None
        ratio = p.leading_coefficient() / known[0].leading_coefficient()
        return known[1] * ratio if known[0] * ratio == p else None


def _opaque(ring: Ring, element: fmpq_mpoly, index: Symbol) -> list[Expr]:
    """The constants, such as 1/index, that hide the index from polynomial arithmetic."""
    return [g for g in ring.used(element) if g != index and g.has(index)]


def _growth_has(summand: Jet, index: Symbol) -> bool:
    exponents = summand.growth.terms.values() if summand.growth else ()
    return any(g.has(index) for c in exponents for g in summand.ring.used(c))


def _by_monomial(ring: Ring, element: fmpq_mpoly, index: Symbol, lower: Expr, upper: Expr) -> fmpq_mpoly:
    """Hand each monomial in the index to SymPy; a sum with no closed form stays in the coefficient."""
    for constant in _opaque(ring, element, index):
        in_range = constant.xreplace({index: lower + Dummy(integer=True, nonnegative=True)})
        in_range = in_range.xreplace({s: Dummy(positive=True) for s in constant.free_symbols - {index}})
        if not constant.has(Indexed, AppliedUndef) and not in_range.is_finite:
            raise Refusal(f"{constant} is not known to be finite for every value of the index")
    positions = [i for i, g in enumerate(ring.generators) if g.has(index)]
    result = ring.zero
    for powers, outside in ring.by_powers(element, positions).items():
        monomial = ring.expression(ring.monomial(positions, powers))
        add_up = Sum if monomial.has(Indexed, AppliedUndef) else summation
        result += outside * ring.element(add_up(monomial, (index, lower, upper)))
    return result
