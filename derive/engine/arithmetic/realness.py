"""Constants that are real for some values of their symbols only, such as log(a) or acos(a)."""

from collections.abc import Callable, Iterable
from typing import Any

import sympy as sp
from sympy import Dummy, Expr, I, Pow, S, log, ordered

from ....notation import Condition
from ....notation.rows.heads import logbarnesg
from ....notation.rows.hypergeometric import hypergeometric, hyperu, incomplete_beta
from ..assumptions import Assumptions
from ..errors import Refusal

_CUT_BELOW_ZERO = (
    log,
    sp.loggamma,
    logbarnesg,
    sp.besselk,
    sp.bessely,
    sp.expint,
    sp.Ci,
    sp.Chi,
    sp.li,
    hyperu,
)
# From a call's arguments, what is positive off its branch cuts; None if it has none.
_REAL_WHERE_POSITIVE: dict[type, Callable[..., Any]] = {
    Pow: lambda u, exponent: None if exponent.is_integer else u,
    **dict.fromkeys(_CUT_BELOW_ZERO, lambda *arguments: arguments[-1]),
    **dict.fromkeys((sp.besseli, sp.besselj), lambda order, u: None if order.is_integer else u),
    **dict.fromkeys((sp.uppergamma, sp.lowergamma), lambda _, u: u),
    **dict.fromkeys((sp.polylog, sp.elliptic_k, sp.elliptic_e), lambda *arguments: 1 - arguments[-1]),
    **dict.fromkeys((sp.asin, sp.acos, sp.atanh, sp.erfinv), lambda u: 1 - u**2),
    **dict.fromkeys((sp.asec, sp.acsc, sp.acoth), lambda u: u**2 - 1),
    **dict.fromkeys((sp.asech, incomplete_beta), lambda *arguments: arguments[-1] * (1 - arguments[-1])),
    sp.acosh: lambda u: u - 1,
    sp.LambertW: lambda u, branch=0: u + 1 / sp.E if branch == 0 else -u * (u + 1 / sp.E),
    sp.lerchphi: lambda z, *_: 1 - z,
    hypergeometric: lambda p, *rest: 1 - rest[-1] if 2 * p == len(rest) else None,
}


def margin(node: Any) -> Any:
    """What must be positive for this call or power to be real; None if no symbol of the user's decides."""
    return gap if (gap := _gap(node)) is not None and gap.free_symbols else None


def _gap(node: Any) -> Any:
    gap = _REAL_WHERE_POSITIVE[type(node)](*node.args) if type(node) in _REAL_WHERE_POSITIVE else None
    return None if gap is None or gap.has(Dummy, I) else gap


def assume_real(constants: Iterable[Expr], assumptions: Assumptions) -> None:
    """Record the conditions under which the constants are real, or refuse one that is not."""
    for node in ordered({node for constant in constants for node in constant.atoms(*_REAL_WHERE_POSITIVE)}):
        if (gap := _gap(node)) is None or (sign := assumptions.sign(gap)) in (0, 1):
            continue
        if sign is not None:
            raise Refusal(f"{node} is not real", node)
        assumptions.make(Condition(gap, ">=" if node.is_Pow else ">", S.Zero))


def like_real_part(exponent: Any) -> Expr:
    """For c log(r), an expression with the sign of c log|r|, whatever the sign of r. Any other stays."""
    factor, logarithm = exponent.as_independent(log, as_Add=False)
    if isinstance(logarithm, log) and (r := margin(logarithm)) is not None:
        return factor * (r**2 - 1)
    return exponent
