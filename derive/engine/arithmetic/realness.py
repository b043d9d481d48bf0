"""Constants that are real for some values of their symbols only, such as log(a) or acos(a)."""

from collections.abc import Iterable
from typing import Any

from sympy import Dummy, Expr, I, Pow, S, acos, acosh, asin, atanh, log, loggamma, ordered

from ....notation import Condition
from ..assumptions import Assumptions
from ..errors import Refusal

_REAL_WHERE_POSITIVE = {
    **dict.fromkeys((log, loggamma, Pow), lambda u: u),
    **dict.fromkeys((asin, acos, atanh), lambda u: 1 - u**2),
    acosh: lambda u: u - 1,
}


def margin(node: Any) -> Any:
    """What must be positive for this call or power to be real; None if no symbol of the user's decides."""
    if type(node) not in _REAL_WHERE_POSITIVE or (node.is_Pow and node.exp.is_integer):
        return None
    u = node.args[0]
    return _REAL_WHERE_POSITIVE[type(node)](u) if u.free_symbols and not u.has(Dummy, I) else None


def assume_real(constants: Iterable[Expr], assumptions: Assumptions) -> None:
    """Record the conditions under which the constants are real, or refuse one that is not."""
    for node in ordered({node for constant in constants for node in constant.atoms(*_REAL_WHERE_POSITIVE)}):
        if (gap := margin(node)) is None or (sign := assumptions.sign(gap)) == 1:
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
