"""Evaluation in mpmath, for the points that double-doubles do not cover."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import cycle
from typing import Any

import numpy as np

from .orders import by_saddle_point


class Perturbed:
    """An mpmath context whose results are off in their last bits, so that lost digits never repeat.

    What takes a gamma function of a small number gets `fewer` bits: thousands take seconds, and rarely count.
    """

    def __init__(self, ctx: Any, bits: int, fewer: int) -> None:
        self.ctx, ctx.prec, self._fewer = ctx, bits, fewer
        self.divisors: list[Any] = []
        self._noise = cycle((14, -22, 26, -38, 34, 46, -58))

    def __call__(self, value: Any, bits: int = 0) -> Any:
        return value + value * self.ctx.ldexp(next(self._noise), -(bits or self.ctx.prec))

    def divisor(self, value: Any) -> Any:
        """Keeps the value, since an exact 0 over mere noise would repeat at any precision."""
        self.divisors.append(value)
        return value

    def exp(self, x: Any) -> Any:
        ctx = self.ctx  # the exponent alone of a larger result would fill the memory
        return self(ctx.exp(x if ctx.mag(x) < 4200 else ctx.ldexp(ctx.sign(ctx.re(x)), 4200)))

    def erfc(self, x: Any) -> Any:
        ctx = self.ctx  # mpmath's erfc overflows at a huge argument
        if ctx.mag(x) < 500:
            return self(ctx.erfc(x))
        return self(ctx.gammainc(0.5, x * x) / ctx.sqrt(ctx.pi) if x > 0 else ctx.mpf(2))

    def of_order(self, name: str, order: Any, x: Any) -> Any:
        ctx = self.ctx
        if (value := by_saddle_point(ctx, name, order, x)) is not None:
            return self(value)
        with ctx.workprec(bits := self._fewer if abs(order) < 1 else ctx.prec):
            if name.startswith("bessel"):
                value = getattr(ctx, name)(order, x)
            else:
                value = ctx.gammainc(order, x) if name == "uppergamma" else ctx.gammainc(order, 0, x)
        return self(value, bits)

    def __getattr__(self, name: str) -> Any:
        def function(*arguments: Any) -> Any:
            is_slow = name in ("gamma", "loggamma", "psi", "zeta") and abs(arguments[-1]) < self.ctx.prec
            with self.ctx.workprec(bits := self._fewer if is_slow else self.ctx.prec):
                value = getattr(self.ctx, name)(*arguments)
            return self(value, bits)

        return function


def converged(ctx: Any, formula: Callable[..., Any], point: Sequence[float], inward: Sequence[Any]) -> float:
    """`formula` at a precision that further bits do not change; or its limit along both of `inward`."""
    exact, exponents = list(map(ctx.convert, point)), [0, *np.frexp(point)[1].tolist()]
    span = max(exponents) - min(exponents)

    def at(bits: int, more: int, step: Any = 0, direction: Any = inward[0]) -> tuple[Any, list[Any]]:
        mp = Perturbed(ctx, bits + more, bits)
        pairs = zip(exact, direction, strict=True)
        moved = (ctx.sign(x) / abs(k * step) if ctx.isinf(x) else x + k * step for x, k in pairs)
        try:
            value = formula(mp, *(moved if step else exact))
        except (ArithmeticError, ValueError, ctx.NoConvergence):
            return ctx.nan, []
        return ctx.re(value) if step or abs(ctx.im(value)) <= 1e-20 * abs(value) else ctx.nan, mp.divisors

    for bits in (110, 280, 600, 1200, 2300, 5100) if np.isfinite(point).all() else ():
        (rough, first), (fine, second) = (at(bits + more, span + bits // 8) for more in (0, 30))
        is_noise = any(abs(a - b) > abs(b) / 2 for a, b in zip(first, second, strict=False))
        if not ctx.isfinite(rough + fine) or (is_noise and bits > 200 + 4 * span):
            break
        is_zero = bits > 1100 and float(rough) == float(fine) == 0
        if not is_noise and (abs(fine - rough) < 1e-15 * abs(fine) or is_zero):
            return float(fine) + 0.0  # noise has no sign

    def limit(direction: Any) -> float:
        steps = ((5 * bits, ctx.ldexp(1, -bits - span * bits // 100)) for bits in (100, 200))
        near, far = (at(bits, 6 * span, step, direction)[0] for bits, step in steps)
        if abs(far - near) <= 1e-15 * abs(far):
            return float(far)
        grows, shrinks = abs(far) > 1.2 * abs(near), abs(far) < 0.8 * abs(near)
        return float(far * ctx.inf) if grows else 0.0 if shrinks else np.nan

    first, second = map(limit, inward)
    return first if np.isclose(first, second, rtol=1e-14, atol=0) else np.nan
