"""The referee's reading of its arguments."""

from collections.abc import Iterable
from fractions import Fraction
from numbers import Real
from typing import Any

from .precision import fraction


def whole(name: str, value: Any, least: int = 1) -> int:
    """`value` as an int: 2 and 2.0 pass, and True, 2.5 and "2" do not."""
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    if not is_number or fraction(name, value) % 1 or value < least:
        raise ValueError(f"{name} must be a whole number, {least} or more; got {value!r}")
    return int(fraction(name, value))


def listed(value: Any) -> list[Any]:
    """The members of a list or an array; none for anything else."""
    value = value.tolist() if hasattr(value, "tolist") else value
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else []


def block_sizes(blocks: Any) -> list[int]:
    sizes = [whole("each size in blocks", size) for size in listed(blocks)]
    if not sizes:
        raise ValueError(f"blocks must be sizes such as (1, 2, 3); got {blocks!r}")
    return sizes


def wishart_point(D: Any, nu: Any) -> tuple[int, Fraction]:
    """A dimension, and degrees of freedom that are enough for it."""
    point = whole("D", D), fraction("nu", nu)
    if point[1] <= point[0] - 1:
        raise ValueError(f"nu must be above D - 1; got nu = {nu} with D = {D}")
    return point


def group_degrees(D: Any, nus: Any) -> tuple[int, list[Fraction]]:
    """A dimension, and enough degrees of freedom in each of two or more groups."""
    if len(groups := listed(nus)) < 2:
        raise ValueError(f"pass two or more groups; got {nus!r}")
    return whole("D", D), [wishart_point(D, nu)[1] for nu in groups]


def beta_of(field: Any) -> int:
    """The number of real parts of a variable."""
    if field not in ("real", "complex"):
        raise ValueError(f"field must be 'real' or 'complex'; got {field!r}")
    return 1 + (field == "complex")
