"""Rules that prove a claim in one variable, or take its logarithms."""

from typing import Any

import sympy as sp
from sympy import Dummy, S

from .balls import constant
from .forms import replaced
from .intervals import Cover, Fails, Interval
from .regions import Region, linear, ordered
from .search import Search


def in_one_variable(search: Search, node: Any, strict: bool, region: Region) -> str | None:
    """Series at the ends and Taylor models between them."""
    if len(node.free_symbols) != 1 or node.has(sp.Sum, sp.Product):
        return None
    (x,) = node.free_symbols
    if (interval := region.interval(x)) is None:
        return "no point is left"
    is_whole, period = x in region.whole, None
    is_bounded = interval.low.is_finite and interval.high.is_finite
    if not is_bounded and not is_whole and (period := _period(node, x)):
        start = (
            interval.low
            if interval.low.is_finite
            else interval.high - period
            if interval.high.is_finite
            else S.Zero
        )
        interval = Interval(start, start + period, True, True)
    try:
        return "over one period, " * bool(period) + Cover(node, x, strict, is_whole).show(interval)
    except Fails as failure:
        for shift in (0, period, -period) if period else (0,):
            search.check_point({x: failure.point + shift})
        return None


def _period(node: Any, x: Any) -> Any:
    """A period, if x stands only in sines and cosines of commensurable multiples of it."""
    sinusoids = [
        part for part in node.atoms(sp.sin, sp.cos) if (line := linear(part.args[0], x)) and part.has(x)
    ]
    if not sinusoids or replaced(node, {part: Dummy() for part in sinusoids}).has(x):
        return None
    first, *slopes = (line[0] for part in ordered(sinusoids) if (line := linear(part.args[0], x)))
    if not all((slope / first).is_Rational for slope in slopes):
        return None
    period = 2 * sp.pi * sp.ilcm(1, 1, *((slope / first).q for slope in slopes)) / first
    return period if constant(period) > 0 else -period


def by_logarithms(search: Search, node: Any, strict: bool, region: Region) -> str | None:
    """Compare the logarithms of two positive products, if they hold a gamma function or a varying power."""
    if not node.is_Add or node.has(sp.Sum, sp.Product):
        return None
    for term in ordered(node.args):
        if any(_is_steep(factor) for factor in sp.Mul.make_args(term)):
            for sign in (1, -1):
                sides = (sign * term, sign * (term - node))
                if search.show_all(*((side, True, region) for side in sides)):
                    first, second = (logarithm(search, side, region) for side in sides)
                    account = search.show(sign * (first - second), strict, region)
                    return account and f"in logarithms, {account}"
    return None


def _is_steep(factor: Any) -> bool:
    base, exponent = factor.as_base_exp()
    if not base.free_symbols:
        return any(part.as_base_exp()[1].free_symbols for part in exponent.atoms(sp.Pow, sp.exp))
    return isinstance(base, sp.gamma) or bool(exponent.free_symbols)


def by_first_value(search: Search, node: Any, strict: bool, region: Region) -> str | None:
    """The least whole n apart, since a side that is 0 there has no logarithm."""
    if len(node.free_symbols) == 1 and node.free_symbols <= region.whole:
        (n,) = node.free_symbols
        for low in region.limits(n, 1):
            if search.show(replaced(node, {n: low.value}), strict, Region()):
                return by_logarithms(search, node, strict, region.where((n - low.value, True)))
    return None


def by_exponential(search: Search, node: Any, strict: bool, region: Region) -> str | None:
    """Put x = exp(y) in a claim that holds ln ln x, which the series' scale lacks."""
    if len(node.free_symbols) != 1 or not any(
        p.args[0].has(sp.log, sp.polygamma) for p in node.atoms(sp.log)
    ):
        return None
    (x,), y = node.free_symbols, Dummy("y")
    if node.has(sp.exp(x), sp.Sum, sp.Product) or not search.show(x, True, region):
        return None
    ends = ((s, end) for s in (1, -1) for end in region.limits(x, s) if constant(end.value) > 0)
    inside = Region().where(*((s * (y - sp.log(end.value)), end.strict) for s, end in ends))
    account = search.show(replaced(node, {sp.log(x): y, x: sp.exp(y)}), strict, inside)
    return account and f"with {x.name} = exp(y), {account}"


def logarithm(search: Search, node: Any, region: Region) -> Any:
    """The logarithm of a positive expression, split over those factors that are positive too."""
    if node.is_number:
        return sp.log(node)
    if node.is_Mul and search.show_all(*((factor, True, region) for factor in node.args)):
        return sp.Add(*(logarithm(search, factor, region) for factor in node.args))
    base, exponent = node.as_base_exp()
    if exponent != 1 and search.show(base, True, region):
        return exponent * logarithm(search, base, region)
    if isinstance(node, sp.gamma) and search.show(node.args[0], True, region):
        return sp.loggamma(node.args[0])
    return sp.log(node)
