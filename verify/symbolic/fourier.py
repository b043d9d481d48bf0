"""Fourier sums and integrals whose terms fall only as a power."""

from functools import lru_cache
from typing import Any, NamedTuple

import sympy as sp
from sympy import Dummy, I


class Harmonic(NamedTuple):
    """``constant * amplitude(x) * exp(i frequency x)``."""

    frequency: Any
    constant: Any
    amplitude: Any


@lru_cache(maxsize=256)
def harmonics(term: Any, x: Any) -> list[Harmonic]:
    """The term as a sum of these, if it oscillates and its amplitudes are powers and logarithms; else []."""
    if not term.has(sp.sin, sp.cos, I):
        return []
    signs = (p for p in term.atoms(sp.Pow) if p.base == -1)
    term = term.xreplace({p: sp.exp(I * sp.pi * p.exp) for p in signs if p.has(x)})
    slopes = {
        f: f.args[0].diff(x) / (I if f.func is sp.exp else 1) for f in term.atoms(sp.sin, sp.cos, sp.exp)
    }
    periodic = {f: Dummy() for f, slope in slopes.items() if slope != 0 and not slope.has(x, I)}
    body = term.xreplace(periodic)
    others = [*body.atoms(sp.Function) - body.atoms(sp.log), *(p.exp for p in body.atoms(sp.Pow))]
    if not periodic or sp.Tuple(*others).has(x) or not body.is_polynomial(*periodic.values()):
        return []
    found = []
    for powers, amplitude in sp.Poly(body, *periodic.values(), domain=sp.EX).terms():
        product: Any = sp.Mul(*(f.rewrite(sp.exp) ** k for f, k in zip(periodic, powers, strict=True)))
        for part in sp.Add.make_args(sp.expand(product)):
            constant, phase = part.as_independent(x, as_Add=False)
            found.append(Harmonic(sp.expand(phase.diff(x) / phase / I), constant, amplitude))
    return found
