"""Symbolic preparation of sums, products and integrals for evaluation."""

from functools import lru_cache
from itertools import combinations
from typing import Any

import sympy as sp
from sympy import Expr

from ...notation import FUNCTIONS
from ...notation.nodes import outer_range
from ...notation.rows.hypergeometric import stirling1, stirling2
from ..symbolic.fourier import harmonics
from .errors import Unevaluable

_MOST_WRITTEN = 40
_STEEP = (sp.sinh, sp.cosh, sp.tanh, sp.sech, sp.csch, sp.erf, sp.erfc, sp.atan)


@lru_cache(maxsize=256)
def last_range(node: Any) -> tuple[Expr, sp.Symbol, Expr, Expr]:
    """`outer_range`, with an indefinite integral refused."""
    term, index, *ends = outer_range(node)
    if len(ends) != 2:
        raise Unevaluable("an integral has no limits")
    return term, index, *ends


def oscillates(node: Any) -> bool:
    """Whether it is a Fourier sum or integral, with no end, whose terms fall only as a power."""
    is_infinite = isinstance(node, sp.Sum | sp.Integral) and sp.Tuple(node.limits[-1]).has(sp.oo, -sp.oo)
    return is_infinite and bool(harmonics(*last_range(node)[:2]))


@lru_cache(maxsize=256)
def hoisted(term: Any, x: sp.Symbol) -> tuple[Expr, dict[str, Expr]]:
    """The term with a new symbol for each part that is the same at every x, and those parts."""

    def constants(node: Any) -> list[Any]:
        if not node.has(x):
            return [node] if node.args else []
        is_plain = node.is_Add or node.is_Mul or node.is_Pow or type(node) in FUNCTIONS
        return [part for argument in node.args for part in constants(argument)] if is_plain else []

    symbols = {part: sp.Symbol(f"{x}:{k}") for k, part in enumerate(constants(term))}
    return term.xreplace(symbols), {symbol.name: part for part, symbol in symbols.items()}


@lru_cache(maxsize=256)
def features(integrand: Any, x: sp.Symbol) -> list[Expr]:
    """The parts at whose zeros the integrand may have a peak, a kink or a pole."""
    powers = (p for p in integrand.atoms(sp.Pow) if not (p.exp.is_Integer and 0 < p.exp < 10))
    found = {part for node in (*integrand.atoms(sp.Function), *powers) for part in node.atoms(sp.Add)}
    found |= {part.diff(x) for part in found if part.is_polynomial(x)}
    found |= {part.base for part in integrand.atoms(sp.Pow) if not (part.exp.is_Integer and part.exp > 0)}
    found |= {part.args[0] for part in integrand.atoms(sp.Abs, sp.sign, sp.log, *_STEEP)}
    found |= {part.args[0] - 1 for part in integrand.atoms(sp.floor, sp.ceiling)}
    # A term may peak far from the others. Alone it would be found, since errors are relative.
    terms = {term for total in integrand.atoms(sp.Add) for term in total.args}
    found |= {_log_slope(part, x) for part in (*terms, *integrand.atoms(sp.exp, sp.Pow))}
    found |= {part.args[0].diff(x) for part in integrand.atoms(*_STEEP)}
    found |= {a - b for part in integrand.atoms(sp.Max, sp.Min) for a, b in combinations(part.args, 2)}
    found |= {part.lhs - part.rhs for part in integrand.atoms(sp.Rel)}
    found = {part.as_independent(x, as_Add=False)[1] for part in found if not part.has(sp.Derivative)}
    return sorted(
        (part for part in found if part.has(x) and part.free_symbols <= integrand.free_symbols), key=str
    )


@lru_cache(maxsize=256)
def starts(term: Any, k: sp.Symbol) -> list[int]:
    """The indices just past the zeros of its linear parts, such as k - 40 or that of binomial(k, 40)."""
    parts = {*term.atoms(sp.Add), *(part for node in term.atoms(sp.Function) for part in late_starts(node))}
    roots = (-p.subs(k, 0) / p.diff(k) for p in parts if p.free_symbols == {k} and p.diff(k).is_Rational)
    return sorted({int(root) + 2 for root in roots if root.is_Rational and root > 3})


def late_starts(node: Any) -> list[Expr]:
    """n - 40 for binomial(n, 40) or 1/(n - 40)!, which are 0 at all the first whole numbers."""
    if type(node) in (sp.binomial, sp.FallingFactorial, stirling1, stirling2):
        parts = [node.args[0] - node.args[1], node.args[1]]
    else:
        parts = node.args[:1] if type(node) in (sp.gamma, sp.factorial, sp.RisingFactorial) else []
    return [part for part in parts if part.free_symbols and abs(part.as_coeff_Add()[0]) > 3]


def _log_slope(term: Any, x: sp.Symbol) -> Expr:
    """The derivative of the logarithm of its exponential factors and high powers."""
    powers = (factor.as_base_exp() for factor in sp.Mul.make_args(term))
    steep = [(b, e) for b, e in powers if not b.is_negative and not (e.is_Rational and abs(e) < 10)]
    return sp.Add(*(e * sp.log(b) for b, e in steep)).diff(x)


@lru_cache(maxsize=256)
def differentiated(expression: Any, x: sp.Symbol, order: int) -> Expr | None:
    """The derivative, unless it would be long, or a kink may make it wrong."""
    has_kinks = any(FUNCTIONS[type(f)].is_piecewise and f.has(x) for f in expression.atoms(*FUNCTIONS))
    if order and (
        has_kinks or expression.has(sp.Piecewise) or order > max(6, 48 // (1 + expression.count_ops()))
    ):
        return None
    return None if (done := expression.diff(x, order)).has(sp.Derivative, sp.Subs) else done


def written_out(expression: Any) -> Expr:
    """With the terms of each short sum or product in its place."""

    def is_short(node: Any) -> bool:
        ends: Any = node.limits[-1][1:] if isinstance(node, sp.Sum | sp.Product) else [sp.nan]
        return all(end.is_Integer for end in ends) and bool(ends[1] - ends[0] < _MOST_WRITTEN)

    def terms(node: Any) -> Expr:
        term, index, first, last = last_range(node)
        found = (written_out(term.subs(index, k)) for k in range(int(first), int(last) + 1))
        return (sp.Add if isinstance(node, sp.Sum) else sp.Mul)(*found)

    return expression.replace(is_short, terms)


@lru_cache(maxsize=256)
def measured_from(integrand: Any, x: sp.Symbol, end: Expr, direction: int) -> Expr:
    """The integrand in the distance from an end, so that SymPy turns 1 - x near 1 into that distance."""
    return integrand.subs(x, end + direction * x) if end != 0 or direction < 0 else integrand


@lru_cache(maxsize=256)
def normal_weighted(integral: Any) -> tuple[Expr, int] | None:
    """p and its degree, if this is the integral of p(x) exp(-x^2/2) over the line."""
    x, *ends = integral.limits[0]
    factors = sp.Mul.make_args(integral.function)
    rest = sp.Mul(*(factor for factor in factors if factor != sp.exp(-(x**2) / 2)))
    is_normal = ends == [-sp.oo, sp.oo] and sp.exp(-(x**2) / 2) in factors and rest.is_polynomial(x)
    return (rest, _degree(rest, x)) if is_normal else None


def _degree(polynomial: Any, x: sp.Symbol) -> int:
    """A bound on the degree, without multiplying out."""
    if polynomial.is_Pow and polynomial.has(x):
        return int(polynomial.exp) * _degree(polynomial.base, x)
    if not polynomial.args:
        return int(polynomial == x)
    return (sum if polynomial.is_Mul else max)(_degree(part, x) for part in polynomial.args)


@lru_cache(maxsize=256)
def summed(node: Any) -> Expr:
    """For a sum with too many terms to add; NaN if SymPy knows none."""
    # SymPy would negate an inner sum that is reversed, and search long for a sum of special functions.
    special = node.function.atoms(sp.Function) - node.function.atoms(sp.exp)
    if len(node.limits) > 1 or node.function.has(sp.Sum, sp.Product, sp.Indexed) or special:
        return sp.nan
    closed = node.doit().replace(sp.lerchphi, lambda z, *rest: sp.zeta(*rest) if z == 1 else sp.nan)
    if isinstance(closed, sp.Piecewise):  # the pieces on which the sum converges
        closed = sp.Piecewise(*(piece for piece in closed.args if not piece.has(sp.Sum, sp.Product)))
    return sp.nan if closed.has(sp.Sum, sp.Product) else closed
