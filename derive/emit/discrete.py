"""The series of the plug-in entropy and information, for arrays of probabilities."""

from functools import cache

from ..quantities.discrete import Monomials, event_bias, event_covariance
from .module import Module, about, assemble, constant, entry_point

ORDER = 4
NAMES = tuple(f"plugin_{of}_{what}" for of in ("entropy", "information") for what in ("bias", "variance"))


@cache
def module() -> Module:
    """``plugin``."""
    parts = [
        *(entry_point("discrete", name) for name in NAMES),
        constant("BIAS", _table(event_bias(ORDER))),
        constant("COVARIANCE", _table(event_covariance(ORDER))),
    ]
    return assemble("plugin", about("discrete"), parts, NAMES)


def _table(monomials: Monomials) -> list[list[tuple[int, ...]]]:
    """For each order, rows of a coefficient's numerator and denominator, and then the exponents."""
    return [
        [(int(c.p), int(c.q), *exponents) for exponents, c in sorted(monomials[k].items())]
        for k in range(1, ORDER + 1)
    ]
