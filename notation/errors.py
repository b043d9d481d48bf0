"""Errors that show their place in the text."""

_SHOWN = 36  # characters on each side of the fault

EXAMPLE = "write conditions such as 'D integer, 1 <= D <= nu, t real'"


class FormulaError(ValueError):
    """Text that cannot be read as a formula. The message shows the place and says what to write."""

    def __init__(self, problem: str, text: str = "", start: int = 0, end: int | None = None) -> None:
        first = max(0, start - _SHOWN)
        last = min(max(end or 0, start + 1), start + _SHOWN)
        excerpt = "".join(c if c.isprintable() else " " for c in text[first : last + _SHOWN])
        pointer = " " * (start - first) + "^" * (last - start)
        super().__init__(f"{problem}\n  {excerpt}\n  {pointer}" if text else problem)
        self.position = start


class UnknownNameError(FormulaError):
    """A symbol or function that means nothing here."""


class NoRangeError(FormulaError):
    """A sum such as the one over i < j, where nothing says how far the indices run."""
