"""A function as data: arguments, tables, steps and a result, in SymPy expressions.

An entry of a table is a `sympy.Indexed`. A choice between cheap values is a `sympy.Piecewise`; a function
that takes a different route on each stretch of its argument has `zones`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sympy import Add, Dummy, Expr, Float, Function, Lt, Mul, S, Symbol, exp, floor
from sympy.core.symbol import Str

Monomials = Mapping[tuple[int, ...], Any]
"""The coefficient of each product of powers, by its exponents."""


class Assign(NamedTuple):
    """``name = value``."""

    name: Symbol
    value: Expr


class Require(NamedTuple):
    """Stop with `message` at a point where `violation` is true. NaN passes, since it compares as false.

    A target that cannot raise gives NaN. One that can adds the values of the symbols `shown`.
    """

    violation: Any
    message: str
    shown: tuple[Symbol, ...] = ()

    @classmethod
    def whole(cls, name: str, x: Symbol, shown: tuple[Symbol, ...] = ()) -> "Require":
        """The check that x, which the user knows by `name`, is a whole number."""
        return cls(Lt(floor(x, evaluate=False), x, evaluate=False), f"{name} must be a whole number", shown)


class Yield(NamedTuple):
    """Hand over one order of a series, so that a caller pays only for the orders that it takes."""

    value: Expr


class Pieces(NamedTuple):
    """A polynomial for each piece of a stretch of positive doubles.

    Attributes:
        bits: Each binade holds 2^bits pieces. Their centres are the doubles with that many fraction bits.
        first: The number of the first piece. That of m 2^e, with 1/2 <= m < 1, is 2^bits (e + 2m), rounded.
        rows: The centre and the coefficients c0, c1, ... of the powers of d, the distance from it.
        is_exponential: Whether the value is c0 |c0| exp(c1 d + c2 d^2 + ...), and not the polynomial.
    """

    bits: int
    first: int
    rows: tuple[tuple[float, ...], ...]
    is_exponential: bool = False

    def row_index(self, exponent: str, mantissa: str, truncated: str) -> str:
        """Code for the row of mantissa 2^exponent. `truncated` is the target's form of ``int({})``."""
        size = 2**self.bits
        rounded = truncated.format(f"{2.0 * size}*{mantissa} + 0.5")
        return f"{size}*{exponent} + {rounded} + {-self.first}".replace("+ -", "- ")


class Lookup(NamedTuple):
    """``name`` is the value of a table of `Pieces` at `argument`."""

    name: Symbol
    table: Symbol
    argument: Symbol

    def steps(self, pieces: Pieces) -> tuple[list[Symbol], list[Assign]]:
        """Names for the entries of a row, and the steps from them to the value."""
        d, centre, c0, *rest = row = [_D, _CENTRE, *_COEFFICIENTS[: len(pieces.rows[0]) - 1]]
        higher = {(k,): c for k, c in enumerate(rest, 1)}
        value = horner({(0,): c0, **higher}, [d])
        if pieces.is_exponential:
            value = Mul(c0, exp(horner(higher, [d]), evaluate=False), abs(c0), evaluate=False)
        return row[1:], [Assign(d, Add(self.argument, -centre, evaluate=False)), Assign(self.name, value)]


_D, _CENTRE, *_COEFFICIENTS = map(Dummy, ["d", "centre", *(f"c{k}" for k in range(16))])

Step = Assign | Require | Yield | Lookup


class Zone(NamedTuple):
    """The route to the value from `low` to `high`, both included."""

    low: float
    high: float
    about: str
    steps: tuple[Step, ...]
    value: Expr


@dataclass(frozen=True)
class Kernel:
    """One function, in no language yet.

    Attributes:
        name: Its name. Like those of the symbols it may be any text; a target makes it an identifier.
        summary: Its documentation.
        arguments: Its arguments, in order.
        steps: What it does, in order.
        result: What it returns, unless it yields or has zones.
        tables: Constants by name: exact numbers in nested sequences, `Monomials` or `Pieces`.
        zones: For one argument, the routes that follow the steps, in rising order. NaN is in none.
        derivative: For one argument, its derivative, for a target that differentiates.
    """

    name: str
    summary: str
    arguments: tuple[Symbol, ...]
    steps: tuple[Step, ...] = ()
    result: Expr | None = None
    tables: Mapping[Symbol, Any] = field(default_factory=dict)
    zones: tuple[Zone, ...] = ()
    derivative: "Kernel | None" = None


def double(value: float) -> Expr:
    """A number that every target prints as exactly this double."""
    return Float(value, precision=53)


class Polynomial(Function):
    """A table of `Monomials` and then its variables. It overflows only if its value does."""


class Contraction(Expr):
    """Tensors summed over their repeated indices, with the subscripts of `numpy.einsum`."""

    is_commutative = True

    def __new__(cls, subscripts: Any, *tensors: Expr) -> "Contraction":
        return super().__new__(cls, Str(str(subscripts)), *tensors)


class MatrixProduct(Contraction):
    """A `Contraction` of two tensors over their last axes, whose result has x's free axes and then y's."""


class DensePolynomial(Function):
    """Its variable, and then every coefficient, the constant first."""


class Broadcast(Function):
    """Its first argument, in the shape that it has together with the others."""


class LogAbsGamma(Function):
    """ln |Gamma(x)|."""


class GammaSign(Function):
    """The sign of Gamma(x)."""


def horner(monomials: Monomials, variables: Sequence[Expr]) -> Expr:
    """A short polynomial written out in Horner's form: products alone, since powers of arrays are slow."""
    parts: list[Expr] = [S(c) for exponents, c in monomials.items() if not any(exponents)]
    for i, variable in reversed(list(enumerate(variables))):
        inner = {(*e[:i], e[i] - 1, *e[i + 1 :]): c for e, c in monomials.items() if e[i] and not any(e[:i])}
        if inner:
            factor = horner(inner, variables)
            parts.append(variable if factor == 1 else Mul(*Mul.make_args(factor), variable, evaluate=False))
    return Add(*parts, evaluate=False)
