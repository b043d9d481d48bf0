"""What the catalogue knows about a quantity."""

from collections.abc import Callable
from dataclasses import dataclass

from sympy import Expr

from .limits import Limit
from .result import Series


@dataclass(frozen=True)
class Quantity:
    """A named series.

    Attributes:
        name: Its name in `derive.series`.
        summary: One line for ``entroseries list``.
        derive: ``derive(order, **parameters)``, given an order that passed `limit`.
        limit: The highest order derived unless the caller lifts it, or a function of the parameters.
        definition: ``definition(**parameters)`` is the exact expression, where one exists.
        parameters: The keywords that it takes.
    """

    name: str
    summary: str
    derive: Callable[..., Series]
    limit: Limit | Callable[..., Limit]
    definition: Callable[..., Expr] | None = None
    parameters: tuple[str, ...] = ()
