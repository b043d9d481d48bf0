"""Why an attempt at an expansion stops."""

from sympy import Basic, S

from ...notation import plain


class ExpansionError(ValueError):
    """The expression has no series that the engine can derive. `subexpression` is the part at fault."""

    def __init__(self, subexpression: Basic, reason: str, undecided: Basic = S.Zero) -> None:
        super().__init__(subexpression, reason)
        self.subexpression, self.reason, self.undecided = subexpression, reason, undecided

    def __str__(self) -> str:
        return f"cannot expand {self.subexpression}: {self.reason}"


class Refusal(Exception):
    """A step has no series. The walk over the expression adds which subexpression it was.

    Attributes:
        undecided: The constant that the reason names, of which too little is known.
    """

    def __init__(self, reason: str, undecided: Basic = S.Zero) -> None:
        super().__init__(reason)
        self.undecided = undecided


def unknown_sign(reason: str, constant: Basic) -> Refusal:
    """The refusal for want of the sign of a constant, with advice if that holds symbols."""
    advice = f"; state the sign of {plain(constant)} in the domain" if constant.free_symbols else ""
    return Refusal(reason + advice, constant)


class DepthExhausted(Exception):
    """Every term worked out so far has cancelled; the attempt is repeated with more."""

    subexpression: Basic | None = None


class RingFull(Exception):
    """The ring has no variable left; the attempt is repeated in a larger one."""
