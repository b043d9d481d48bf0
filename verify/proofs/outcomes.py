"""How an attempt at a proof can end."""

from dataclasses import dataclass

from sympy import Expr


@dataclass(frozen=True)
class Proof:
    """Both sides are real, and the relation is true, throughout the domain."""

    account: str


@dataclass(frozen=True)
class Refutation:
    """An exact point of the domain at which both sides are real and the relation is certainly false."""

    account: str
    point: dict[str, Expr]


@dataclass(frozen=True)
class Undecided:
    """Why there is neither a proof nor a counterexample."""

    account: str


class NoBound(Exception):
    """No finite real enclosure was found. A narrower interval, or more terms, may give one."""


class Unsupported(NoBound):
    """No enclosure will be found, however narrow the interval."""
