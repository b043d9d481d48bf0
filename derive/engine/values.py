"""The numerical value of the constant of a sum."""

from functools import lru_cache

from sympy import Dummy, Expr

from ...notation import Domain
from ...notation.sum_constant import SumConstant
from .assumptions import Assumptions
from .errors import ExpansionError, Refusal, RingFull
from .scope import Scope
from .search import Search
from .walk import Walk


@lru_cache(maxsize=256)
def value_of(constant: SumConstant, digits: int) -> Expr:
    """Its value to so many digits."""
    from .sums.sum_constants import value  # rarely needed, and slow to load

    capacity = 12
    while True:
        search = Search(Walk, Assumptions(Domain()), capacity=capacity)
        try:
            return value(Scope(Dummy(), 1, search), constant, digits)
        except RingFull:
            capacity *= 4
        except Refusal as refusal:
            raise ExpansionError(constant, str(refusal)) from None
