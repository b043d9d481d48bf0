"""Why an expression has no value at a point."""

from collections.abc import Iterator
from contextlib import contextmanager

from mpmath.libmp import NoConvergence


class Unevaluable(ArithmeticError):
    """The expression has no value within reach at this point."""


class Undefined(Unevaluable):
    """It has a pole here, or its ball does."""


class Overflow(Undefined):
    """A ball has become infinite for want of precision."""


class Divergent(Unevaluable):
    """A sum, product or integral in it does not converge here."""


class SeemsDivergent(Divergent):
    """Its first terms do not fall, or its quadrature fails. At an extreme point that says nothing."""


class NotReal(Unevaluable):
    """A complex number stands where only a real one has a meaning."""


@contextmanager
def refusals_as_unevaluable() -> Iterator[None]:
    """Around one call into mpmath or the referee. Any other exception there is a bug, and must surface."""
    try:
        yield
    except (ValueError, ZeroDivisionError, OverflowError, NoConvergence) as error:
        raise Unevaluable(str(error)) from None
