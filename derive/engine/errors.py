"""Why an attempt at an expansion stops."""

from sympy import Basic


class ExpansionError(ValueError):
    """The expression has no series that the engine can derive. `subexpression` is the part at fault."""

    def __init__(self, subexpression: Basic, reason: str) -> None:
        super().__init__(subexpression, reason)
        self.subexpression, self.reason = subexpression, reason

    def __str__(self) -> str:
        return f"cannot expand {self.subexpression}: {self.reason}"


class Refusal(Exception):
    """A step has no series. The walk over the expression adds which subexpression it was."""


class DepthExhausted(Exception):
    """Every term worked out so far has cancelled; the attempt is repeated with more."""

    subexpression: Basic | None = None


class RingFull(Exception):
    """The ring has no variable left; the attempt is repeated in a larger one."""
