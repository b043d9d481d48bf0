"""Rules for finite sums and products that have no closed form: the sign of each term, or induction."""

from collections.abc import Iterator
from typing import Any

import sympy as sp
from flint import arb
from sympy import Dummy, S

from .balls import ball, constant, midpoint
from .forms import outer_sums, replaced, with_least_shifts, with_whole
from .realness import is_real, with_fresh_index
from .regions import Region, ordered
from .search import Search, terms_of

_MOST_WRITTEN, _MOST_BASES = 40, 6
_STARTS = (16, 200)


def by_summands(search: Search, node: Any, strict: bool, region: Region) -> str | None:
    """Bring everything under one sum, whose terms then have one sign."""
    if isinstance(node, sp.Product):
        term, k, first, last = with_fresh_index(node)
        return search.show(term, strict, region.with_whole(k).where((k - first, False), (last - k, False)))
    sums, rest = [], S.Zero
    for term in terms_of(node):
        found = outer_sums(term)
        if not found:
            rest += term
        elif len(found) > 1 or isinstance(found[0], sp.Product) or outer_sums(term / found[0]):
            return None
        else:
            sums.append((term / found[0], *with_fresh_index(found[0])))
    if not sums:
        return None
    count = min((last - first + 1 for *_, first, last in sums), key=lambda n: n.as_coeff_Add()[0])
    j, summand = Dummy(sums[0][2].name), S.Zero
    for factor, term, k, first, last in sums:
        if not (extra := last - first + 1 - count).is_Integer or extra > _MOST_WRITTEN:
            return None
        summand += factor * replaced(term, {k: first + j - 1})
        rest += sum(factor * replaced(term, {k: last - i}) for i in range(extra))
    if not search.show(count, False, region):
        return None
    inside = region.with_whole(j).where((j - 1, False), (count - j, False))
    for share, left in _distributions(search, rest, count, j, region):
        each = sp.Add(*terms_of(summand + share))
        attempts: list[Any] = [((each, False, inside), (left, strict, region))]
        if strict:
            attempts.append(((each, True, inside), (left, False, region), (count, True, region)))
        for claims in attempts:
            if account := search.show_all(*claims):
                return f"term by term, {account}"
    return None


def _distributions(
    search: Search, rest: Any, count: Any, j: Any, region: Region
) -> Iterator[tuple[Any, Any]]:
    """Ways to write `rest` as a sum over j = 1..count, and what each leaves outside."""
    yield S.Zero, rest
    if rest == 0 or not search.show(count, True, region):
        return
    yield rest / count, S.Zero
    if not (n := count).is_Symbol:
        return
    # A power of the count telescopes, with the other factors held fixed.
    for least in (0, 1):
        share = S.Zero
        for term in terms_of(rest):
            powers = (factor.as_base_exp() for factor in sp.Mul.make_args(term))
            power = next((p for base, p in powers if base == n and p.is_Integer and p > 0), 0)
            fixed = term / n**power
            if least and power <= 1 and not fixed.atoms(sp.Function):
                fixed, power = fixed / n, power + 1
            share += fixed * sp.expand(j**power - (j - 1) ** power) if power else term / count
        yield sp.Add(*terms_of(share)), S.Zero


def by_induction(search: Search, node: Any, strict: bool, region: Region) -> str | None:
    """True for the first few n, and from there the claim's gap never falls as n grows."""
    parts = outer_sums(node)
    for n in ordered({n for part in parts for n in part.limits[-1][2].free_symbols} & region.whole):
        lows = [low.value for low in region.limits(n, 1) if low.value.is_Integer]
        if not lows or any(
            c.expression.has(n) and len(c.expression.free_symbols) > 1 for c in region.conditions
        ):
            continue
        others = region.without(n)
        onward = others.with_whole(n).where((n - lows[0], False))
        if not is_real(search, node, onward) or (step := _step(search, node, n, onward)) is None:
            continue
        for start in range(lows[0], lows[0] + _MOST_BASES):
            if not search.show(replaced(node, {n: start}), strict, others):
                break
            if account := search.show(step, False, onward.where((n - start, False))):
                return f"by induction on {n.name} from {start}, {account}"
        if node.free_symbols == {n} and (account := _with_margin(search, node, step, n, lows[0])):
            return account
    return None


def _with_margin(search: Search, node: Any, step: Any, n: Any, first: Any) -> str | None:
    """A gap that falls may still stay above c/sqrt(n), for the c that it has at some n."""
    checked, gap = first, arb(0)
    for start in (max(first, 0) + count for count in _STARTS):
        for value in range(checked, start + 1):
            if not (gap := ball(node, {n: arb(value)})) > 0:
                search.check_point({n: S(value)})
                return None
        checked, margin = start, midpoint((gap * constant(sp.sqrt(start))).lower())
        onward = Region().with_whole(n).where((n - start, False))
        if margin > 0 and (
            account := search.show(step + margin * (1 / sp.sqrt(n) - 1 / sp.sqrt(n + 1)), False, onward)
        ):
            return f"by induction on {n.name} from {start}, with a gap of order 1/sqrt({n.name}), {account}"
    return None


def _step(search: Search, node: Any, n: Any, region: Region) -> Any:
    """What `node` gains from n to n + 1, if each sum only gains terms at its top."""
    later, symbols = {}, {}
    for part in outer_sums(node):
        term, k, first, last = with_fresh_index(part)
        gain = replaced(last, {n: n + 1}) - last
        if (
            term.has(n)
            or first.has(n)
            or gain not in range(_MOST_BASES)
            or not search.show(last - first + 1, False, region)
        ):
            return None
        symbols[part] = Dummy()
        later[part] = (sp.Add if isinstance(part, sp.Sum) else sp.Mul)(
            symbols[part], *(replaced(term, {k: last + i + 1}) for i in range(gain))
        )
    step = sp.Add(*terms_of(replaced(node, later | {n: n + 1}) - replaced(node, symbols)))
    step = with_least_shifts(with_whole(step, region.whole))
    return None if step.has(*symbols.values()) else step
