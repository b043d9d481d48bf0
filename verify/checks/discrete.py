"""The plug-in series in `generated` and for any cells, and their referee against a sum over every table."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from itertools import combinations, pairwise
from math import factorial, fsum, log, prod
from types import ModuleType
from typing import Any

import numpy as np

from ... import derive
from ...derive.emit.discrete import NAMES, ORDER
from .outcome import Check, Finding, agreement, exact

_CELLS = (Fraction(1, 6), Fraction(1, 2), Fraction(1, 3))
_TABLE = ((Fraction(1, 3), Fraction(1, 12), 0), (Fraction(1, 6), Fraction(1, 4), Fraction(1, 6)))
_TRIALS = 6


def checks(package: ModuleType) -> Iterator[Check]:
    """Each quantity's own declaration checks its series, at given probabilities, against the referee."""
    for function in NAMES:
        name, p = function.replace("plugin", "discrete"), _CELLS if "entropy" in function else _TABLE
        yield Check(name, "multinomial sum", partial(_enumerated, name, p))
        yield Check(function, "generated series", partial(_truncations, package, function, name, p))
        if p is _CELLS:
            yield Check(name, "series, any cells", partial(_any_cells, name))


def _enumerated(name: str, p: Any) -> Finding:
    chances = np.array(p, dtype=float)
    weights, values = [], []
    for bars in combinations(range(_TRIALS + chances.size - 1), chances.size - 1):
        counts = [b - a - 1 for a, b in pairwise((-1, *bars, _TRIALS + chances.size - 1))]
        weights.append(factorial(_TRIALS) * prod(chances.ravel() ** counts) / prod(map(factorial, counts)))
        values.append(_plug_in(np.reshape(counts, chances.shape) / _TRIALS))
    mean = np.dot(weights, values)
    truth = mean - _plug_in(chances) if "bias" in name else np.dot(weights, (np.array(values) - mean) ** 2)
    return agreement([float(exact(name, 17, {"p": p, "N": _TRIALS})) / truth - 1])


def _plug_in(frequencies: Any) -> float:
    """The entropy of a list, or the information of a table."""
    if frequencies.ndim == 1:
        return -fsum(f * log(f) for f in frequencies if f)
    return _plug_in(frequencies.sum(0)) + _plug_in(frequencies.sum(1)) - _plug_in(frequencies.ravel())


def _truncations(package: ModuleType, function: str, name: str, p: Any) -> Finding:
    """With so few trials that every term counts."""
    terms = {k: float(c) / _TRIALS ** int(k) for k, c in derive.series(name, ORDER, p=p).terms.items()}
    values = (getattr(package, function)(np.array(p, dtype=float), _TRIALS, k) for k in range(1, ORDER + 1))
    sums = (fsum(term for power, term in terms.items() if power <= k) for k in range(1, ORDER + 1))
    return agreement((value / total - 1 for value, total in zip(values, sums, strict=True)), 1e-12)


def _any_cells(name: str) -> Finding:
    general, given = derive.series(name, 3).subs(p=_CELLS), derive.series(name, 3, p=_CELLS)
    return agreement([(general.at(_TRIALS) / given.at(_TRIALS)).evalf(30) - 1])
