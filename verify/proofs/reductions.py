"""Rules that lower the number of symbols, or remove a function of several."""

from typing import Any

import sympy as sp
from sympy import Dummy, S

from ...notation import plain
from .analysis import logarithm
from .forms import SPECIAL, replaced
from .regions import Region, linear, ordered
from .search import Search, terms_of


def _split(search: Search, node: Any, region: Region) -> Any:
    """`node` multiplied out, and its logarithms split."""
    node = replaced(node, {part: part.func(*map(sp.expand_mul, part.args)) for part in node.atoms(*SPECIAL)})
    logs = {part: logarithm(search, sp.factor(part.args[0]), region) for part in ordered(node.atoms(sp.log))}
    return sp.Add(*terms_of(replaced(node, logs)))


def by_combination(search: Search, node: Any, strict: bool, region: Region) -> str | None:
    """Take a combination of the symbols as a new one."""
    if len(node.free_symbols) < 2 or node.has(sp.Sum, sp.Product):
        return None
    if (split := _split(search, node, region)).free_symbols < node.free_symbols:
        return search.show(split, strict, region)
    special = {part.args[-1] for part in node.atoms(*SPECIAL)}
    others = {part.args[-1] for part in node.atoms(sp.Function)} | {
        part.base for part in node.atoms(sp.Pow) if not (part.exp.is_Integer and part.exp > 0)
    }
    for combination in ordered(special) + ordered(others - special):
        for x in ordered(combination.free_symbols) if len(combination.free_symbols) > 1 else ():
            if not (line := linear(combination, x)) or not search.sign(line[0], True, region):
                continue
            z = Dummy("z")
            value = (z - line[1]) / line[0]
            inside = region.substituted(x, value)
            changed = replaced(replaced(node, {combination: z}), {x: value})
            changed = _split(search, _with_expanded_bases(changed), inside)
            is_isolated = special == {combination} and line[0].is_number
            is_simpler = len(changed.free_symbols) < len(node.free_symbols) or is_isolated
            if is_simpler and (account := search.show(changed, strict, inside)):
                return f"with z = {plain(combination)}, {account}"
    return None


def _with_expanded_bases(node: Any) -> Any:
    """Denominators multiplied out, so that a symbol which cancels there is gone."""
    powers = [part for part in node.atoms(sp.Pow) if part.base.is_Add]
    return replaced(node, {part: sp.expand_mul(part.base) ** part.exp for part in powers})


def by_homogeneity(search: Search, node: Any, strict: bool, region: Region) -> str | None:
    """If scaling every symbol only scales the claim, set one of them to 1."""
    if len(node.free_symbols) < 2 or node.has(sp.Sum, sp.Product):
        return None
    scale = Dummy()
    logs = {part: part + k * scale for part in node.atoms(sp.log) if (k := _degree(part.args[0]))}
    if _degree(node) is None or (logs and sp.expand(replaced(node, logs), log=False).has(scale)):
        return None
    cone = Region(
        tuple(
            c for c in region.conditions if _degree(c.expression) is not None and not c.expression.has(sp.log)
        )
    )
    for y in ordered(node.free_symbols):
        cases = []
        for sign in (1, 0, -1):
            part = ((sign * y, True),) if sign else ((y, False), (-y, False))
            if not region.where(*part).onto(set()).is_empty:
                positive = ((x, True) for x in ordered(node.free_symbols) if search.show(x, True, region))
                cases.append(
                    (replaced(node, {y: sign}), strict, cone.where(*positive).substituted(y, S(sign)))
                )
        if account := search.show_all(*cases):
            return f"by homogeneity, with {y.name} = 1, {account}"
    return None


def _degree(node: Any) -> Any:
    """The degree of homogeneity, or None. A logarithm counts as 0, which the caller must check."""
    if node.is_Symbol or node.is_number:
        return S(int(node.is_Symbol))
    degrees = [_degree(argument) for argument in node.args]
    if None in degrees:
        return None
    if node.is_Mul:
        return sum(degrees)
    if node.is_Add or isinstance(node, sp.Abs):
        return degrees[0] if len(set(degrees)) == 1 else None
    if node.is_Pow and node.exp.is_number:
        return degrees[0] * node.exp
    is_flat = (node.is_Pow or node.is_Function) and all(degree == 0 for degree in degrees)
    return S.Zero if is_flat or (isinstance(node, sp.log) and not node.args[0].has(sp.log)) else None


def by_stirling(search: Search, node: Any, strict: bool, region: Region) -> str | None:
    """Stirling's series for a polygamma of any order errs by a fraction of its next term."""
    parts = [part for part in node.atoms(sp.zeta) if part.args[0].free_symbols and len(part.args) == 2]
    if len(parts) != 1 or node.has(sp.Sum, sp.Product):
        return None
    (s, x), u = parts[0].args, Dummy("u")
    if not search.show_all((x, True, region), (s - 1, True, region)):
        return None
    series = x ** (1 - s) / (s - 1) + x**-s / 2 + u * s * x ** (-s - 1) / 12
    changed = _split(search, replaced(node, {parts[0]: series}), region)
    account = search.show(changed, strict, region.where((u, True), (1 - u, True)))
    return account and f"by Stirling's series and the bound on its error, {account}"
