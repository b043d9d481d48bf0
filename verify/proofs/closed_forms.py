"""The rule that puts finite sums and products in closed form."""

from typing import Any

import sympy as sp

from ...derive.engine.sums.closed_forms import Antidifference, NotClosed
from .forms import SPECIAL, normal, outer_sums, replaced
from .realness import is_real, with_fresh_index
from .regions import Region, linear
from .search import Search, terms_of

_MOST_WRITTEN = 40


def by_closed_forms(search: Search, node: Any, strict: bool, region: Region) -> str | None:
    """Replace each sum or product that has a closed form by it."""
    forms = {part: form for part in outer_sums(node) if (form := _closed(search, part, region)) is not None}
    account = forms and search.show(replaced(node, forms), strict, region)
    return f"with sums in closed form, {account}" if account else None


def _closed(search: Search, node: Any, region: Region) -> Any:
    term, k, first, last = with_fresh_index(node)
    is_sum = isinstance(node, sp.Sum)
    if (count := last - first + 1).is_Integer and count <= _MOST_WRITTEN:
        return (sp.Add if is_sum else sp.Mul)(*(replaced(term, {k: first + j}) for j in range(count)))
    if outer_sums(term) or not search.show(count, False, region):
        return None
    inside = region.with_whole(k).where((k - first, False), (last + 1 - k, False))
    if is_sum:
        parts = [_antidifference(search, part, k, inside) for part in terms_of(term)]
        found = None if None in parts else normal(sp.Add(*parts))
    else:
        factored: Any = sp.factor(term)
        parts = [_antiquotient(part, k) for part in sp.Mul.make_args(factored)]
        found = None if None in parts else sp.Mul(*parts)
    if found is None or not is_real(search, found, inside):
        return None
    end, start = replaced(found, {k: last + 1}), replaced(found, {k: first})
    if is_sum:
        return end - start
    return end / start if search.sign(start, True, region) else None


def _antidifference(search: Search, term: Any, k: Any, inside: Region) -> Any:
    """F with F(k + 1) - F(k) = term, or None. The engine finds it, and its conditions are proved here."""
    if any(part.has(k) for part in term.atoms(*SPECIAL)):  # their terms are easier to bound than their sums
        return None
    if (found := _alternating(term, k)) is not None:
        return found
    closed = Antidifference(k, lambda value: (search.sign(value, True, inside) or [None])[0])
    try:
        found = closed(term)
    except NotClosed:
        return None
    is_valid = all(search.show(z, True, inside) for z in closed.positive)
    return found if is_valid and all(search.sign(z, True, inside) for z in closed.nonzero) else None


def _alternating(term: Any, k: Any) -> Any:
    """The antidifference of (-1)^k/(k + a), or None."""
    factors: Any = sp.Mul.make_args(term)
    sign, rest = (
        sp.Mul(*part) for part in sp.sift(factors, lambda f: f.is_Pow and f.base == -1, binary=True)
    )
    line = linear(1 / rest, k) if sp.expand(replaced(sign, {k: k + 1}) + sign) == 0 else None
    if not (line and line[0].is_Rational and line[0] != 0):
        return None
    x = k + line[1] / line[0]
    return sign * (sp.polygamma(0, x / 2) - sp.polygamma(0, (x + 1) / 2)) / (2 * line[0])


def _antiquotient(factor: Any, k: Any) -> Any:
    """F with F(k + 1) = factor F(k) wherever both are real, or None."""
    if not factor.has(k):
        return factor**k
    base, exponent = factor.as_base_exp()
    if exponent.is_Integer and (line := linear(base, k)) and line[0].is_Rational and line[0] > 0:
        return (line[0] ** k * sp.gamma(k + line[1] / line[0])) ** exponent
    return None
