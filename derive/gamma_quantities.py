"""The first paper's definitions as catalogue entries: each goes through the engine."""

from collections.abc import Callable
from inspect import signature
from typing import Any

from sympy import Expr, Symbol

from . import uniform, wishart
from .blocks import symmetrized
from .engine import expansion_of
from .limits import ANY_BLOCKS, GAMMA, Limit, gamma_limit
from .parameters import degrees_of_freedom, index, partition, whole_or_symbol
from .quantity import Quantity
from .result import Series

_HIGHEST_CUMULANT, _HIGHEST_MOMENT = 1_000, 100


def _entry(definition: Callable[..., Expr], summary: str, highest_n: int = _HIGHEST_CUMULANT) -> Quantity:
    takes = signature(definition).parameters

    def arguments(variable: Any = "nu", D: Any = None, n: Any = None, blocks: Any = None) -> dict[str, Any]:
        D = None if D is None else whole_or_symbol("D", D)
        checked: dict[str, Any] = {"nu": degrees_of_freedom(variable)[1]}
        if "n" in takes:
            checked["n"] = index(n, highest_n, symbolic=definition is wishart.cumulant)
        if "blocks" in takes:
            return checked | {"blocks": partition(blocks, D)}
        return checked | {"D": wishart.D if D is None else D}

    def derive(order: int, variable: Any = "nu", **parameters: Any) -> Series:
        checked = arguments(variable, **parameters)
        # With a symbolic n the engine counts from nu^-n, where the second term stands.
        last = order - 2 if isinstance(checked.get("n"), Symbol) else order
        expansion = expansion_of(definition(**checked), Symbol(str(variable)), last)
        if "blocks" in takes and checked["blocks"].sizes is None:
            expansion = symmetrized(expansion, checked["blocks"].D)
        return expansion.series(definition.__name__)

    def limit(**parameters: Any) -> Limit:
        checked = arguments(**parameters)
        if "blocks" in takes and checked["blocks"].sizes is None:
            return ANY_BLOCKS
        size = checked["blocks"].D if "blocks" in takes else checked["D"]
        return gamma_limit(len(size.free_symbols) + ("t" in takes) + isinstance(checked.get("n"), Symbol))

    keywords = (*(name for name in ("n", "blocks") if name in takes), "D", "variable")
    return Quantity(
        definition.__name__, summary, derive, limit, lambda **p: definition(**arguments(**p)), keywords
    )


def _uniform(order: int, n: Any = None, D: Any = wishart.D, variable: Any = "nu") -> Series:
    symbol, nu = degrees_of_freedom(variable)
    n = index(n, _HIGHEST_CUMULANT, symbolic=False)
    return uniform.series(int(n), whole_or_symbol("D", D), nu, symbol, order)


_cumulant = _entry(wishart.cumulant, "n-th cumulant of U = -ln(|S| / |nu Sigma|)")

QUANTITIES = (
    _cumulant,
    Quantity(
        "uniform_cumulant",
        "n-th cumulant of U, for a D that grows with nu",
        _uniform,
        GAMMA,
        _cumulant.definition,
        _cumulant.parameters,
    ),
    _entry(wishart.central_moment, "n-th central moment of U", _HIGHEST_MOMENT),
    _entry(wishart.standardized_cumulant, "n-th cumulant of U over its standard deviation"),
    _entry(wishart.skewness, "skewness of U"),
    _entry(wishart.kurtosis, "excess kurtosis of U"),
    _entry(wishart.cumulant_generating_function, "ln E exp(t U)"),
    _entry(wishart.entropy_bias, "E h(S/nu) - h(Sigma)"),
    _entry(wishart.entropy_variance, "Var h(S/nu)"),
    _entry(wishart.posterior_entropy_bias, "E[h(Sigma) given S] - h(S/nu)"),
    _entry(wishart.multiinformation_bias, "E i(S/nu) - i(Sigma)"),
    _entry(wishart.posterior_multiinformation_bias, "E[i(Sigma) given S] - i(S/nu)"),
)
