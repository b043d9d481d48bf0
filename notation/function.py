"""The type of a row in the table of functions."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Any, NamedTuple

from sympy import Expr

from .guards import constant_size

Rule = Callable[..., Any]

MOST_INDEX = 100  # of a Hermite or Bernoulli polynomial, and of other functions of two arguments


class OnFlint(NamedTuple):
    """A rule for balls that needs python-flint itself, and takes that module first."""

    rule: Rule


@dataclass(frozen=True)
class Function:
    """One row of the table of functions. The reader, the engine, the referee and the exports all use it.

    A function with no `definition` and no `near` has the Taylor series that SymPy's derivative gives.
    Every rule but `in_first` concerns the last argument, and gives None where it does not apply.

    Attributes:
        spellings: Its names in a formula, separated by spaces.
        head: Its SymPy class.
        mpmath: The name of a method of an mpmath context, or a function ``(ctx, *arguments)``.
        ball: The name of a method of python-flint's balls, or a function of balls.
        arguments: The least and the most arguments that it takes.
        indices: How many of its first arguments are whole numbers, 0 or more.
        largest: The limit on each numeric argument. The last limit serves the rest.
        beside_symbol: The limits instead if another argument holds a symbol, so that nothing is evaluated.
        read_as: Builds the node from the arguments, where `head` alone would not do.
        definition: An equal expression in other functions.
        near: ``near(centre, *arguments)`` has the same series where the argument tends to `centre`, which is
            ``zoo`` where it grows and no other rule applies. It may hold the nodes of `formal`, and
            `sympy.hyper` as a formal series.
        at_infinity: The same, where the argument tends to plus infinity.
        reflected: The function at minus the argument, where that tends to plus infinity.
        holds_in_half_plane: Whether those two rules hold in the whole closed right half-plane.
        in_first: Like `near`, for a first argument that varies. `centre` may be ``oo``.
        cut: Of a real argument: 0 at the branch point, and negative on the cut.
        scipy: The function that exported code calls, where SymPy's printer lacks it or errs. It may be a
            whole call, such as ``shichi({0})[0]``.
        is_piecewise: Whether it has kinks or jumps on the real line.
    """

    spellings: str
    head: Any
    mpmath: str | Rule
    ball: str | Rule | OnFlint
    _: KW_ONLY
    arguments: tuple[int, int] = (1, 1)
    indices: int = 0
    largest: tuple[int, ...] = ()
    beside_symbol: tuple[int, ...] = ()
    read_as: Rule | None = None
    definition: Rule | None = None
    near: Rule | None = None
    at_infinity: Rule | None = None
    reflected: Rule | None = None
    holds_in_half_plane: bool = False
    in_first: Rule | None = None
    cut: Rule | None = None
    scipy: str | None = None
    is_piecewise: bool = False

    def __call__(self, *arguments: Any) -> Expr:
        """The function of SymPy expressions, unless SymPy would take too long to evaluate it."""
        is_number = all(argument.is_number for argument in arguments) if self.beside_symbol else True
        limits = self.largest if is_number else self.beside_symbol
        for place, argument in enumerate(arguments if limits else ()):
            limit = limits[min(place, len(limits) - 1)]
            if argument.is_number and constant_size(argument) > limit:
                raise ValueError(f"this is too large to evaluate: the limit on the argument is {limit:,}")
        return (self.read_as or self.head)(*arguments)

    def in_mpmath(self, ctx: Any, *arguments: Any) -> Any:
        """Its value at the precision of `ctx`."""
        return (
            getattr(ctx, self.mpmath)(*arguments)
            if isinstance(self.mpmath, str)
            else self.mpmath(ctx, *arguments)
        )

    def in_balls(self, flint: Any, /, *arguments: Any) -> Any:
        """A ball that holds its value at any points of these balls. `flint` is that module."""
        if isinstance(self.ball, OnFlint):
            return self.ball.rule(flint, *arguments)
        first, *rest = arguments
        return getattr(first, self.ball)(*rest) if isinstance(self.ball, str) else self.ball(*arguments)


def by_complex_balls(rule: Rule) -> OnFlint:
    """A rule that python-flint has for complex balls alone. A real ball gets NaN where it is not real."""

    def ball(flint: Any, *x: Any) -> Any:
        value = rule(*map(flint.acb, x))
        return value if isinstance(x[-1], flint.acb) else value.real if value.imag == 0 else flint.arb("nan")

    return OnFlint(ball)
