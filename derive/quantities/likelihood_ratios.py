"""The cumulants of two likelihood-ratio statistics, from their gamma moments."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from sympy import Add, Expr, cancel

from ...notation import Domain
from . import moments
from .parameters import Case, Parameter, Real, listed, read_numbers
from .quantity import defined
from .wishart import DIMENSION, FIELD, INDEX, VARIABLE, cumulant, nonsingular


@dataclass(frozen=True)
class Shares(Parameter):
    """Each group's degrees of freedom over nu, as positive numbers or symbols; ``(r1, r2)`` if left out."""

    def checked(self, value: Any) -> tuple[Expr, ...]:
        value = ("r1", "r2") if value is None else value
        shares = listed(value)
        if len(shares) < 2 or None in shares:
            raise ValueError(f"{self.name} must list two or more groups, as (1/4, 3/4) does; got {value!r}")
        return tuple(map(self._each.checked, shares))

    def read(self, text: str) -> Any:
        return read_numbers(text)

    def domain(self, settings: Mapping[str, Any]) -> Domain:
        domain = Domain()
        for share in settings[self.name]:
            domain |= self._each.domain({self._each.name: share})
        return domain

    def cases(self) -> list[Case]:
        return [*super().cases(), Case(None, {self.name: (2, 5), "r1": 2, "r2": 5}, 6)]

    @property
    def _each(self) -> Real:
        return Real(f"each of {self.name}", (), above=0)


SEVERAL = replace(DIMENSION, points=(7, 2), least=2)
SHARES = Shares("shares", ((Fraction(1, 6), Fraction(1, 3), Fraction(1, 2)),))
_FEW_INDICES = replace(INDEX, points=(1, 3))


def cumulant_of(factors: moments.Factors, n: int, field: str) -> Expr:
    """The n-th cumulant of the statistic with these gamma moments."""
    first = factors[0][2]
    return Add(*(power * cancel(nu / first) ** n * cumulant(n, D, nu, field) for power, D, nu in factors))


@defined(
    "n-th cumulant of -ln(|S| / (tr S / D)^D)", SEVERAL, _FEW_INDICES, FIELD, VARIABLE, support=nonsingular
)
def sphericity_cumulant(n: int, D: Expr, nu: Expr, field: str) -> Expr:
    """Where Sigma is a multiple of the identity."""
    return cumulant_of(moments.sphericity(D, nu), n, field)


def each_nonsingular(D: Expr, nu: Expr, shares: tuple[Expr, ...]) -> list[Any]:
    """Where every group's S has a density."""
    return [share * nu > D - 1 for share in shares]


@defined(
    "n-th cumulant of Box's M, for groups with shares * nu degrees of freedom",
    replace(DIMENSION, points=(7, 1)),
    _FEW_INDICES,
    SHARES,
    FIELD,
    support=each_nonsingular,
)
def equal_covariances_cumulant(n: int, D: Expr, nu: Expr, shares: tuple[Expr, ...], field: str) -> Expr:
    """Where the groups share one Sigma."""
    nus = [share * nu for share in shares]
    return nus[0] ** n * cumulant_of(moments.equal_covariances(D, nus), n, field)
