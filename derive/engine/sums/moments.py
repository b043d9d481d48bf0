"""Integrals of the monomials in a region's series, as Hadamard's finite parts.

A region's variable is u = j/scale. An integral that diverges at an end is cut off at j = 1, and its powers
of the scale are dropped: they are the terms that the neighbouring region holds.
"""

from typing import Any

import sympy as sp
from sympy import Expr, I, Mul, S, Symbol, gamma, log, pi

from ...deadline import attempt
from ..arithmetic.slow import LOG
from ..errors import Refusal
from ..intervals import Interval
from ..scope import Scope
from .closed_forms import split_powers
from .euler_maclaurin import cis

_MOST_POWER = 5


def moment(scope: Scope, function: Any, over: Interval, scale: Expr) -> Expr:
    """The finite part of the integral of `function` over (0, 1) or (0, oo)."""
    u = over.symbol
    if function.has(LOG, scope.x):
        raise Refusal("the series of its terms does not hold uniformly over the range")
    constant, function = _joined(function, over).as_independent(u, as_Add=False)
    if (found := _by_mellin(scope, function, over, scale)) is not None:
        return constant * found
    over.check_analytic(function)
    t = scope.fresh("t", function, positive=True)
    ends = (1 / t, t if over.high.is_infinite else 1 - 1 / t)
    if (closed := antiderivative(function, over)) is not None:
        low, high = (scope.finite_part(closed.xreplace({u: end}), t) for end in ends)
        if low.is_polynomial(LOG) and high.is_polynomial(LOG):
            far = -log(scale) if over.high.is_infinite else log(scale)
            return constant * (high.xreplace({LOG: far}) - low.xreplace({LOG: log(scale)}))
    if not all(
        scope.is_little_o(scope.series(function.xreplace({u: e}) * e.diff(t), t, 1), -1) for e in ends
    ):
        raise Refusal("a coefficient of its series is a divergent integral with no closed form")
    name = next(Symbol(n) for n in "tuvswyz" if n not in map(str, function.free_symbols))
    return constant * sp.Integral(function.xreplace({u: name}), (name, 0, over.high))


def antiderivative(function: Any, over: Interval) -> Expr | None:
    """One that is analytic on the interval, if elementary rules give it."""
    u = over.symbol
    if function.is_Add and not function.is_rational_function(u):
        parts = [antiderivative(term, over) for term in function.args]
        return None if None in parts else sp.Add(*parts)  # pyright: ignore
    constant, function = function.as_independent(u, as_Add=False)
    if function.is_rational_function(u):
        factors = sp.factor_list(sp.denom(sp.together(function)))[1]
        if any(sp.degree(factor, u) > 2 for factor, _ in factors):  # pyright: ignore
            return None
        if (found := attempt(sp.integrate, function, u)) is None:
            raise Refusal("its partial fractions take too long to find")
    elif (found := _of_affine_power(function, over) or _by_rules(function, u)) is None:
        return None
    if found.has(sp.Integral, sp.Piecewise, sp.RootSum) or (found.has(I) and not function.has(I)):
        return None
    found = found.replace(log, lambda z: log(-z) if z.has(u) and over.sign(z) == -1 else log(z))
    try:
        over.check_analytic(found)
    except Refusal:
        return None
    return constant * found


def _of_affine_power(function: Any, over: Interval) -> Expr | None:
    """The antiderivative of a sum of terms v^s ln(v)^m, for an affine v."""
    u, v = over.symbol, sp.Dummy(positive=True)
    inner = {f.args[0] for f in function.atoms(log, sp.Pow) if f.has(u) and not f.args[-1].is_Integer}
    if (
        len(inner) != 1
        or not (base := inner.pop()).is_polynomial(u)
        or (slope := base.diff(u)).has(u)
        or slope == 0
    ):
        return None
    in_v = function.xreplace({base: v}).subs(u, (v - base.subs(u, 0)) / slope)
    total = S.Zero
    factors: Any = map(sp.factor, Mul.make_args(in_v))
    for term in sp.Add.make_args(sp.expand(Mul(*factors), power_exp=False)):
        s, m, c = split_powers(term, v, v)
        if c.has(v):
            return None
        if s == 0:
            total += c * log(v) ** (m + 1) / (m + 1)
        else:
            over.assumptions.nonzero(s)
            total += (
                c * v**s * sp.Add(*(sp.ff(m, i) * log(v) ** (m - i) / s / (-s) ** i for i in range(m + 1)))
            )
    return total.xreplace({v: base}) / slope


def _by_rules(function: Any, u: Symbol) -> Any:
    """For a small power of u times one of a function of a quadratic. On others SymPy may hang."""
    s, m, special = split_powers(function, u, u)
    base, exponent = special.as_base_exp()
    inner: Any = exponent if exponent.has(u) else base.args[-1] if isinstance(base, sp.Function) else base
    if m or (base.has(u) and exponent.has(u)) or not inner.is_polynomial(u) or sp.degree(inner, u) > 2:  # pyright: ignore
        return None
    if not s.is_Integer or abs(s) > _MOST_POWER or (exponent.is_number and abs(exponent) > _MOST_POWER):
        return None
    if isinstance(base, sp.sin) and (s, exponent) == (1, -1) and not inner.diff(u).has(u):
        return log(sp.tan(inner / 2)) / inner.diff(u)  # SymPy's form has a logarithm of each sign
    is_slow = isinstance(base, sp.Function) and exponent != 1 and s != 1
    return None if is_slow else attempt(sp.integrate, function, u, manual=True)


def _joined(function: Any, over: Interval) -> Expr:
    """With sqrt(1 - u) sqrt(1 + u), which the engine's factoring leaves, under one root."""
    roots: Any = [f for f in Mul.make_args(function) if f.is_Pow and f.base.is_Add and not f.exp.is_Integer]  # pyright: ignore
    if len(roots) != 2 or roots[0].exp != roots[1].exp or any(over.sign(root.base) != 1 for root in roots):
        return function
    return function / Mul(*roots) * (roots[0].base * roots[1].base).expand() ** roots[0].exp


def _by_mellin(scope: Scope, function: Any, over: Interval, scale: Expr) -> Expr | None:
    """For u^(s - 1) ln(u)^n g(u), where the Mellin transform of g is known; on (0, 1) likewise in 1 - u."""
    u, is_infinite = over.symbol, over.high.is_infinite
    s, n, kernel = split_powers(function, u, u)
    z, w = (scope.fresh(stem, function) for stem in "zw")
    if kernel == 1 and is_infinite:
        return S.Zero
    r, m, rest = split_powers(kernel, 1 - u, u)
    if kernel != 1 and not rest.has(u) and not is_infinite:
        beta = (gamma(z) * gamma(w) / gamma(z + w)).diff(z, n, w, m)
        return rest * _at(scope, _at(scope, beta, z, s, scale), w, r, scale)
    if (transform := _transform(scope, sp.powsimp(kernel, combine="exp"), over, z)) is None:
        return None
    if kernel == 1 and s != 0:
        scope.assumptions.nonzero(s)
    return _at(scope, transform.diff(z, n), z, s, scale)


def _at(scope: Scope, transform: Any, z: Symbol, s: Expr, scale: Expr) -> Any:
    """A transform at z = s. At a pole, its constant term once j^epsilon has made the integral converge."""
    logarithm = scope.fresh("l", transform)
    transform = transform.xreplace({log(scale): logarithm} if log(scale) != 0 else {})
    found = transform.subs(z, s)
    if found.has(S.NaN, S.ComplexInfinity, S.Infinity, S.NegativeInfinity):
        t = scope.fresh("t", transform, positive=True)
        found = scope.finite_part(transform.subs(z, s + 1 / t) * sp.exp(logarithm / t), t)
    elif s.free_symbols:
        found = sp.expand_func(found)
    return found.xreplace({logarithm: log(scale)})


def _transform(scope: Scope, kernel: Any, over: Interval, z: Symbol) -> Expr | None:
    """The integral of u^(z - 1) kernel(u)."""
    u = over.symbol
    base, exponent = kernel.as_base_exp()
    if not over.high.is_infinite:
        if kernel == 1:
            return 1 / z
        m = _degree(1 - base, u, 1)
        is_beta = m and not exponent.is_Integer and not exponent.has(u)
        return gamma(z / m) * gamma(exponent + 1) / gamma(z / m + exponent + 1) / m if is_beta else None
    if not base.has(u):
        phase = (-exponent * log(base)).expand()
        if not (m := _degree(phase, u)):
            return None
        rate = phase.subs(u, 1)
        if scope.sign(rate.subs(I, 0)) == 1:
            return gamma(z / m) * rate ** (-z / m) / abs(m)
        if not (rate / I).has(I) and (side := scope.sign(rate / I)):
            return gamma(z / m) * (side * rate / I) ** (-z / m) * cis(-side * pi * z / (2 * m)) / abs(m)
        return None
    if exponent.has(u):
        return None
    offset, rest = base.as_independent(u, as_Add=True)
    if (m := _degree(rest, u)) and scope.sign(offset) == 1 == scope.sign(slope := rest.subs(u, 1)):
        size = offset**exponent * (offset / slope) ** (z / m) / abs(m)
        if not (exponent.is_Integer and exponent > 0):
            return size * gamma(z / m) * gamma(-exponent - z / m) / gamma(-exponent)
    if exponent == -1 and offset in (1, -1) and isinstance(rest, sp.exp) and _degree(rest.args[0], u) == 1:
        rate = rest.args[0] / u
        if scope.sign(rate) == 1:  # the integrals of Bose and Fermi
            return gamma(z) * sp.zeta(z) * rate**-z * (1 if offset == -1 else 1 - 2 ** (1 - z))
    return None


def _degree(term: Any, u: Symbol, factor: Any = None) -> Any:
    """m, if `term` is c u^m, with c = `factor` if that is given; else 0."""
    c, power = sp.factor_terms(term).as_independent(u, as_Add=False)
    base, m = power.as_base_exp()
    return m if base == u and m.is_Rational and (factor is None or (c == factor and m > 0)) else 0
