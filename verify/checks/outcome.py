"""What a check is, and what it finds."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Outcome:
    """One row of ``entroseries check``.

    Attributes:
        quantity: What was held against the referee, such as ``cumulant n=3``.
        subject: Which form of it, such as ``series`` or ``generated``.
        expected: The error that theory predicts: its order, or a bound.
        observed: The same, as measured.
        passed: Whether they agree.
    """

    quantity: str
    subject: str
    expected: str
    observed: str
    passed: bool


Check = Callable[[], Outcome]
