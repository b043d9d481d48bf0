"""Expressions at whose zeros a function has a kink, a jump or a branch point."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import Any

import sympy as sp
from sympy import Expr, Rational

from ...notation import FUNCTIONS, Condition, Domain, plain, signs
from ...notation.nodes import outer_range
from ...notation.operators import Mean, Operator, Probability
from ...notation.rows.heads import barnesg, logbarnesg
from ...notation.rows.hypergeometric import confluent, hypergeometric, stirling1, stirling2
from ..evaluation.iterated import late_starts, oscillates
from .densities import against_densities
from .fourier import harmonics
from .growth import limit_of

_MOST_KINKS = 40
MEROMORPHIC = {
    *(sp.exp, sp.sin, sp.cos, sp.tan, sp.cot, sp.sec, sp.csc, sp.sinc),
    *(sp.sinh, sp.cosh, sp.tanh, sp.coth, sp.sech, sp.csch, sp.erf, sp.erfc, sp.erfi),
    *(sp.gamma, sp.polygamma, sp.digamma, sp.trigamma, sp.beta, sp.bernoulli, sp.hermite_prob),
    *(sp.factorial, sp.factorial2, sp.binomial, sp.RisingFactorial, sp.FallingFactorial, sp.catalan),
    *(sp.Si, sp.Shi, sp.airyai, sp.airybi, sp.airyaiprime, sp.airybiprime),
    *(sp.legendre, sp.chebyshevt, sp.chebyshevu, sp.laguerre, sp.assoc_laguerre, sp.fresnels, sp.fresnelc),
    *(barnesg, confluent, stirling1, stirling2, sp.bell),
}
# The branch points of the last argument. Any other function is taken to have them at -1, 0 and 1.
_BRANCH_POINTS: dict[Any, Sequence[Any]] = {
    **dict.fromkeys((sp.log, sp.Pow, sp.Abs, sp.sign, sp.arg, sp.Ei, sp.expint, sp.Ci, sp.Chi), (0,)),
    **dict.fromkeys((sp.besselj, sp.bessely, sp.besseli, sp.besselk, sp.uppergamma, sp.lowergamma), (0,)),
    **dict.fromkeys((sp.asin, sp.acos, sp.atanh, sp.acosh), (-1, 1)),
    **dict.fromkeys((sp.atan, sp.asinh), ()),
    **dict.fromkeys((sp.loggamma, sp.zeta, logbarnesg, sp.lerchphi), (-2, -1, 0)),
    **dict.fromkeys((sp.polylog, sp.hyper, hypergeometric), (1,)),
    sp.LambertW: (-1 / sp.E, 0),
}
JUMPS = (sp.sign, sp.arg, sp.Piecewise, sp.KroneckerDelta, sp.Limit)
_KINKS = (sp.Abs, sp.Max, sp.Min, sp.sign)
_ODD = (sp.sinh, sp.tanh, sp.asinh, sp.atan, sp.erf)  # each has the sign of its argument
_WITH_POLES = (sp.tan, sp.cot, sp.sec, sp.csc, sp.gamma, sp.polygamma, sp.zeta)


class NotAnalytic(Exception):
    """The pieces are not known. The message names the part at fault."""


def boundaries(expression: Expr, domain: Domain, keeps_sign: Callable[[Expr, bool], bool]) -> set[Expr]:
    """Polynomials off whose zeros `expression` is analytic.

    `keeps_sign(part, is_jump)` may show that a part has no zero.
    """
    found = set()
    for part, is_jump in set(_singular(expression, domain)):
        is_cut = _is_rational_and_linear if is_jump else _is_polynomial
        for factor in factors(part):
            if signs(factor, domain) in ({1}, {-1}):
                continue
            if is_cut(factor):
                found.add(factor)
            elif isinstance(factor, sp.gamma | sp.factorial | barnesg):  # it changes sign only at 0, -1, ...
                argument: Any = factor.args[0]
                found |= {f for k in range(4) for f in boundaries(sp.log(argument + k), domain, keeps_sign)}
            elif (zeros := _zeros_of_sinusoid(factor, domain)) and all(map(is_cut, zeros)):
                found |= zeros
            elif not keeps_sign(factor, is_jump):
                raise NotAnalytic(f"it is not known where {plain(factor)} changes sign")
    return found


def _zeros_of_sinusoid(factor: Any, domain: Domain) -> set[Expr]:
    """Polynomials with the zeros of a sine or cosine, if the domain holds only a few of them."""
    if not isinstance(factor, sp.sin | sp.cos):
        return set()
    turns = sp.expand(factor.args[0] / sp.pi + Rational(isinstance(factor, sp.cos), 2))
    is_short = signs(turns + 5, domain) == signs(5 - turns, domain) == {1}
    return {turns - k for k in range(-4, 5)} if _is_polynomial(turns) and is_short else set()


def factors(expression: Any) -> list[Expr]:
    """The factors above and below the line that can vanish, without their powers."""
    if not expression.free_symbols or isinstance(expression, sp.exp):
        return []
    if expression.is_Mul:
        return [factor for part in expression.args for factor in factors(part)]
    if expression.is_Pow:
        return factors(expression.base)
    if isinstance(expression, sp.Abs) or (isinstance(expression, _ODD) and not expression.has(sp.I)):
        return factors(expression.args[0])
    if isinstance(expression, sp.log) and not expression.has(sp.I):
        return [*factors(expression.args[0]), *factors(expression.args[0] - 1)]
    if expression.is_Add and sp.count_ops(expression) < 60 and not (whole := sp.factor(expression)).is_Add:
        return [
            f
            for part in sp.Mul.make_args(whole)  # pyright: ignore[reportArgumentType]
            for f in ([part] if part.is_Add else factors(part))
            if f.free_symbols
        ]
    return [expression]


def _singular(node: Any, domain: Domain) -> Iterator[tuple[Expr, bool]]:
    """Expressions at whose zeros or poles `node` may not be analytic, and whether it may jump there."""
    if not node.free_symbols or node.is_Symbol or node.is_Indexed:
        return
    head = type(node)
    if isinstance(node, Operator):  # a kink or a threshold matters as it passes an end of the support
        has_kink = head is Probability or node.has(*_KINKS)
        form = against_densities(node, node.statistic) if has_kink and not node.has(Mean) else None
        parts = [] if form is None else [form]
    elif head in (sp.Sum, sp.Product, sp.Integral):
        yield from _moving_singular(node, domain)
        parts = [end for end in outer_range(node)[2:] if not end.is_infinite]
    elif head in (sp.Limit, sp.Subs):
        x, at = (node.args[1], node.args[2]) if head is sp.Limit else (node.variables[0], node.point[0])
        found = ((part.subs(x, at), is_jump) for part, is_jump in _singular(node.args[0], domain))
        yield from ((p, is_jump) for p, is_jump in found if not p.has(sp.nan, sp.zoo, sp.oo, -sp.oo))
        if head is sp.Limit:  # x^n tends to a different limit on each side of 1
            yield from ((s - k, True) for s in node.free_symbols for k in (-1, 0, 1))
        parts = [at]
    elif head is sp.exp:  # it undoes a logarithm, on whichever branch
        terms = [
            term.function if isinstance(term, sp.Sum) else term for term in sp.Add.make_args(node.args[0])
        ]
        pairs = zip(terms, sp.Add.make_args(node.args[0]), strict=True)
        parts = [
            whole.xreplace({term: term.args[0]}) if isinstance(term, sp.log) else whole
            for term, whole in pairs
        ]
    else:
        yield from _own_singular(node, domain)
        parts = node.args
    for part in parts:
        yield from _singular(part, domain)


def _moving_singular(node: Any, domain: Domain) -> Iterator[tuple[Expr, bool]]:
    """Those of a sum, product or integral that come from its term."""
    term, index, first, last = outer_range(node)
    for frequency, _, amplitude in harmonics(term, index) if oscillates(node) else ():
        if frequency.free_symbols:
            may_jump = limit_of(amplitude * index * sp.log(index) ** 2, index) != 0
            yield frequency if isinstance(node, sp.Integral) else sp.sin(frequency / 2), may_jump
    finite = [end for end in (first, last) if not end.is_infinite]
    if isinstance(node, sp.Integral):  # a pole of the integrand may reach an end, or two may meet on the path
        for base in (p.base for p in term.atoms(sp.Pow) if p.exp.is_negative and p.base.has(index)):
            met = [base.subs(index, end) for end in finite]
            met += [sp.discriminant(base, index)] if _is_polynomial(base) else []
            yield from ((part, False) for part in met if _is_polynomial(part) and not part.is_number)
    else:
        domain |= Domain.of([index], ["whole"])
        yield from [(last - first + 1, False)] if finite[1:] else []
    for part, is_jump in _singular(term, domain):
        if not isinstance(node, sp.Integral) and part.has(index) and term.has(*_KINKS, sp.Piecewise):
            yield from ((p, is_jump) for p in _at_each_index(part, index, first, last, domain))
        # A singular place that moves with the index matters as it passes an end.
        moved = [part.subs(index, end) for end in finite] if part.has(index) else [part]
        yield from ((p, is_jump) for p in moved if not p.has(sp.nan, sp.zoo, sp.oo, -sp.oo))


def _at_each_index(part: Any, index: Any, first: Any, last: Any, domain: Domain) -> Iterator[Expr]:
    """A kink of a sum's term that moves with a real symbol is one of the sum at each index that it passes."""
    if {*map(str, part.free_symbols)} <= domain.whole or part.has(sp.Indexed):
        return
    for k in range(_MOST_KINKS if first.is_Integer else 0):
        later = domain | Domain.of(conditions=[Condition(index, ">=", first + k)])
        if first + k - 1 == last or 0 not in signs(part, later):
            return
        yield part.subs(index, first + k)
    raise NotAnalytic(f"{plain(part)} changes sign at many indices")


def _own_singular(node: Any, domain: Domain) -> Iterator[tuple[Expr, bool]]:
    head = type(node)
    if head is sp.lerchphi:  # its first argument has a cut too
        yield from _own_singular(sp.polylog(node.args[1], node.args[0], evaluate=False), domain)
    yield from ((part, False) for part in late_starts(node) if part.xreplace(_whole(part, domain)).is_integer)
    if node.is_Relational or head in (sp.Max, sp.Min, sp.KroneckerDelta):
        yield from ((a - b, head not in (sp.Max, sp.Min)) for a, b in combinations(node.args, 2))
        return
    if head is sp.Pow:
        argument = node.base
        if node.exp.xreplace(_whole(node.exp, domain)).is_integer:
            return
    elif head is sp.hyper or (head in FUNCTIONS and head not in MEROMORPHIC):
        argument = node.args[0] + 1 if head is sp.harmonic else node.args[0 if head is sp.LambertW else -1]
        if head in (sp.zeta, sp.harmonic) and len(node.args) == 1:
            return
        if (
            head in (sp.floor, sp.ceiling)
            and sp.expand(4 * argument).xreplace(_whole(argument, domain)).is_integer
        ):
            return  # it repeats with a short period, so small whole numbers meet each case
        if head is not sp.hyper and FUNCTIONS[head].is_piecewise and head not in _BRANCH_POINTS:
            raise NotAnalytic(f"{plain(node)} has many jumps")
    else:
        return
    if not argument.free_symbols:
        return
    if set(map(str, argument.free_symbols)) & domain.complex:
        raise NotAnalytic(f"{plain(node)} has a branch cut in the complex domain")
    points = _BRANCH_POINTS.get(head, (-1, 0, 1))
    if argument.has(sp.I):
        yield from ((part, False) for part in _near_cut(node, argument, points, domain))
    else:
        yield from ((argument - point, head in (sp.sign, sp.arg)) for point in points)
    # A bounded function such as atan jumps where its argument has a pole.
    yield from ((p.base, False) for p in argument.atoms(sp.Pow) if not points and not p.exp.is_positive)
    if not points and any(f.free_symbols for f in argument.atoms(*_WITH_POLES)):
        yield sp.Mul(*(1 / f for f in argument.atoms(*_WITH_POLES))), True


def _near_cut(node: Any, argument: Any, points: Sequence[Any], domain: Domain) -> list[Expr]:
    """For a complex argument: real expressions that vanish where it meets the cut along the real axis."""
    if isinstance(node, sp.Abs):  # only a zero matters
        return [
            part
            for factor in factors(argument)
            if not isinstance(factor, sp.gamma)
            for part in (_parts(factor) if factor.has(sp.I) else [factor])
        ]
    across, up = _parts(argument)
    if points and max(points) <= 0 and signs(across, domain) == {1}:
        return []
    return [up, *(across - point for point in points)] if points else [across, up - 1, up + 1]


def _parts(z: Any) -> tuple[Expr, Expr]:
    real = {symbol: sp.Dummy(real=True) for symbol in z.free_symbols}
    back = {new: old for old, new in real.items()}
    # A root of a symbol is real on the piece where its own branch point is respected.
    roots = {p: sp.Dummy(real=True) for p in z.atoms(sp.Pow, sp.log) if p.free_symbols and not p.has(sp.I)}
    back |= {new: old for old, new in roots.items()}
    across, up = z.xreplace(roots).xreplace(real).as_real_imag()
    return across.xreplace(back), up.xreplace(back)


def _whole(expression: Any, domain: Domain) -> dict[Any, Any]:
    """Its whole symbols, marked so for SymPy."""
    return {s: sp.Dummy(integer=True) for s in expression.free_symbols if str(s) in domain.whole}


def _is_polynomial(expression: Any) -> bool:
    return not expression.has(sp.I, sp.Indexed) and bool(expression.is_polynomial(*expression.free_symbols))


def _is_rational_and_linear(polynomial: Any) -> bool:
    """Whether its zeros can be met exactly."""
    return (
        _is_polynomial(polynomial)
        and polynomial == rationalized(polynomial)
        and sp.total_degree(polynomial) == 1
    )


def rationalized(polynomial: Any) -> Expr:
    """With 30 digits in place of each irrational constant."""
    if polynomial.is_number:
        return polynomial if polynomial.is_Rational else Rational(sp.re(polynomial.evalf(30)))
    return polynomial.func(*map(rationalized, polynomial.args)) if polynomial.args else polynomial
