"""Polynomials, sums and contractions, for printed series."""

from __future__ import annotations

from collections.abc import Callable
from decimal import Decimal
from typing import Any

import numpy as np


def polynomial(monomials: dict[tuple[int, ...], Any], *variables: Any) -> Any:
    """The sum of coefficient * prod(variable**exponent). A coefficient past the range of floats is text."""

    def horner(terms: list[tuple[tuple[int, ...], Any]], values: Any, start: int) -> Any:
        place = next((i for i in range(start, len(values)) if any(e[i] for e, _ in terms)), None)
        if place is None:
            return sum(c for _, c in terms)
        rows: dict[int, list[Any]] = {}
        for term in terms:
            rows.setdefault(term[0][place], []).append(term)
        total = 0
        for power in range(max(rows), -1, -1):
            total = total + horner(rows[power], values, place + 1) if power in rows else total
            total = total * values[place] if power else total
        return total

    with np.errstate(all="ignore"):
        floats = [(e, np.nan if isinstance(c, str) else c) for e, c in monomials.items()]
        result = np.array(
            horner(floats, variables, 0) + np.zeros(np.broadcast_shapes(*map(np.shape, variables))),
            subok=True,
        )
    if result.dtype.kind == "f" and not np.isfinite(result).all():
        # Decimals do not overflow, so they take over at the points where a partial sum did.
        points = np.array(np.broadcast_arrays(*variables))
        lost = np.asarray(~np.isfinite(result) & np.isfinite(points).all(axis=0))
        decimals = [(e, Decimal(c)) for e, c in monomials.items()]
        result[lost] = [float(horner(decimals, list(map(Decimal, point)), 0)) for point in points[:, lost].T]
    return result[()]


def ranged(term: Callable[[Any], Any], first: Any, last: Any, operation: np.ufunc) -> Any:
    """The sum or product of term(k) from `first` to `last`, which may be arrays. A reversed one is empty."""
    total = operation.identity + 0 * (first + last)
    for k in np.arange(np.fmin.reduce(np.ravel(first)), np.fmax.reduce(np.ravel(last)) + 1):
        total = operation(total, np.where((first <= k) & (k <= last), term(k), operation.identity))
    return total


def family_member(name: str, family: Any, *places: Any) -> Any:
    """One member of a family, whose indices are its last axes."""
    try:
        return family[..., *map(int, places)]
    except IndexError:
        shape = np.shape(family)
        raise ValueError(f"{name} has too few members for its sum: its shape is {shape}") from None


def contraction(subscripts: str, *tensors: Any) -> Any:
    """`numpy.einsum`, with room for the intermediates that its fast paths need."""
    return np.einsum(subscripts, *tensors, optimize=("greedy", 2**30))
