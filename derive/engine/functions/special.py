"""The series of a function in the table: which of its row's rules applies, by where its argument goes."""

from math import ceil
from typing import Any

import sympy as sp
from sympy import Expr, I, S

from ....notation import FUNCTIONS, Function
from ....notation.formal import PowerSeries, UmbralLog, UmbralLogIntegral, UmbralPower, WrightOmega
from ..arithmetic.growth import imaginary_part, real_part
from ..arithmetic.jet import Jet
from ..arithmetic.slow import LARGE, LOG
from ..errors import Refusal, unknown_sign
from . import taylor

_ASYMPTOTIC = (sp.hyper, PowerSeries, UmbralLog, UmbralLogIntegral, UmbralPower, WrightOmega)
_WAVES = {
    sp.sin: lambda x: (sp.exp(I * x) - sp.exp(-I * x)) / (2 * I),
    sp.cos: lambda x: (sp.exp(I * x) + sp.exp(-I * x)) / 2,
}


class Special:
    """The rule of a walk for the rows that have no definition."""

    def __init__(self, walk: Any) -> None:
        self._walk, self._ring = walk, walk.ring

    def __call__(self, node: Any, row: Function) -> Jet:
        if (equal := self.equal(node, row)) is not None:
            return self._walk.rewritten(equal)
        return self._taylor(node.func(*node.args[:-1], taylor.T), row, self._walk(node.args[-1]))

    def wright_omega(self, exponent: Expr) -> Jet:
        """The w with w + ln(w) = `exponent`. Each step of the iteration gains the order of w."""
        y = self._walk(exponent).without_growth()
        if y.valuation >= 0:
            return self._taylor(sp.LambertW(sp.exp(taylor.T)), FUNCTIONS[sp.LambertW], y)
        w = y.like(y.terms, 0)
        for _ in range(ceil(y.depth / -y.valuation) + 1):
            w = y - w.log()
        return w

    def _taylor(self, function: Expr, row: Function, argument: Jet) -> Jet:
        large, small = argument.without_growth().split()
        centre = large.in_sympy(LARGE)
        self._check_regular(row, centre, small)
        # At a slow centre the value may be of any size, as erfc(log(x)) is.
        is_slow = centre.has(LOG) and row.head not in _WAVES
        size = self._ring.slow.exponent(function.subs(taylor.T, centre)) if is_slow else S.Zero
        series = taylor.series(function, centre, small, self._in_t, sp.exp(-size))
        return series * series.constant(size).exp() if size != 0 else series

    def equal(self, node: Any, row: Function) -> Any:
        """An expression with the same series; None where Taylor's series is the way."""
        walk, ring, (*others, last) = self._walk, self._ring, node.args
        if any(map(walk.varies, others)) or (row.in_first and not others):
            return self._in_first(node, row)
        for index in node.args[: row.indices]:
            if index.is_number and not (index.is_Integer and index >= 0):
                raise Refusal(f"its index must be a whole number, 0 or more, and not {index}")
            ring.whole_symbols |= {s for s in index.free_symbols if (index - s).is_Integer}
        argument = walk(last)
        # These two have series in the logarithm of their argument, so it may grow exponentially.
        if row.head in (sp.LambertW, sp.polylog) and argument.is_exponential and argument.growth.sign() == 1:
            if row.head is sp.LambertW and argument.sign() == 1:
                return WrightOmega(sp.log(walk.named(argument)))
            if row.reflected and argument.sign() == -1 and not others[0].is_Integer:
                return row.reflected(*others, walk.named(-argument))
        argument = argument.without_growth()
        large, _ = argument.split()
        centre = ring.expression(large.terms.get(0, ring.zero))
        if row.head in _WAVES:
            is_bounded = (large.valuation >= 0 and not centre.has(LOG)) or large.with_known_phase().is_real
            return None if is_bounded else _WAVES[row.head](walk.named(argument))
        if large.valuation < 0:
            if (
                equal := self._at_infinity(row, others, argument, ring.expression(large.leading()[1]))
            ) is None:
                raise Refusal(
                    f"no rule gives the series of {row.head.__name__} where its argument grows that way"
                )
            return equal
        if centre.has(LARGE):
            return None
        if not centre.has(LOG):
            return row.near and row.near(centre, *others, walk.named(argument))
        if row.is_piecewise:
            raise Refusal("its argument varies like a logarithm")
        # A rule that is exact also serves a slow argument, and brings out any exponential in it.
        if ring.slow.limit(centre) is not S.ComplexInfinity:
            return None
        equal = self._at_infinity(row, others, argument, centre)
        return None if equal is None or equal.has(*_ASYMPTOTIC) else equal

    def _at_infinity(self, row: Function, others: list[Expr], argument: Jet, direction: Expr) -> Any:
        walk, real = self._walk, real_part(direction)
        if row.at_infinity or row.reflected:
            if (side := self._ring.sign(real)) is None:
                reason = "its argument is not known to tend to plus or minus infinity"
                raise Refusal(reason) if real.has(LARGE, LOG) else unknown_sign(reason, real)
            if side >= 0 and row.at_infinity and (row.holds_in_half_plane or argument.is_real):
                return row.at_infinity(*others, walk.named(argument))
            if side < 0 and (argument.is_real or (row.holds_in_half_plane and not row.cut)):
                opposite = walk.named(-argument)
                equal = (row.reflected or (lambda *x: row.head(*x[:-1], -x[-1])))(*others, opposite)
                if equal != row.head(*others, -opposite, evaluate=False):
                    return equal
        return row.near and row.near(S.ComplexInfinity, *others, walk.named(argument))

    def _in_first(self, node: Any, row: Function) -> Expr:
        walk, equal = self._walk, None
        if row.in_first:
            large, _ = walk(node.args[0]).without_growth().split()
            centre = self._ring.expression(large.terms.get(0, self._ring.zero))
            is_slow = large.valuation >= 0 and centre.has(LOG)
            if large.valuation < 0 or (is_slow and self._ring.slow.limit(centre) is S.ComplexInfinity):
                centre = large.sign() * S.Infinity
            if not centre.has(LOG, LARGE):
                named = (walk.named(walk(part)) if walk.varies(part) else part for part in node.args)
                equal = row.in_first(centre, *named)
        if equal is None:
            raise Refusal(f"no rule gives the series of {row.head.__name__} where that argument varies")
        return equal

    def _check_regular(self, row: Function, centre: Any, offset: Jet) -> None:
        is_entire = not (row.near or row.cut or row.is_piecewise or row.indices)
        if centre.has(LARGE) and not (row.head in _WAVES or (is_entire and not centre.has(LOG))):
            raise Refusal("its argument oscillates without end")
        if row.cut is None or imaginary_part(centre) != 0:
            return
        distance: Any = row.cut(centre)
        if distance.is_zero:
            raise Refusal(f"it is singular where its argument is {centre}")
        self._ring.assume_nonzero(self._ring.element(distance))
        if not offset.is_real and self._ring.sign(distance) != 1:
            raise Refusal("its argument may lie on either side of a branch cut")

    def _in_t(self, function: Expr, depth: int) -> Jet:
        return self._walk.sibling(taylor.T, depth)(function)
