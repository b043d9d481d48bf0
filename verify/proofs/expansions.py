"""The model of an expression near the end of an interval, with a bound on every remainder."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any

import sympy as sp
from flint import arb
from sympy import S, bernoulli

from ...notation import FUNCTIONS
from .balls import MOST_TERMS, ball, constant, exactly, power, value_at
from .forms import Z, rebuilt, taylor_coefficient
from .models import Model, term
from .monomials import ONE, L, Monomial, T, as_power
from .outcomes import NoBound, Unsupported

_MOST_STEPS = 50  # of a recurrence, and of a power taken by multiplying


def expand(expression: Any, x: Any, variable: Model) -> Model:
    """The model of `expression`, given that of x. Every part of it is then real on the interval."""

    @cache
    def walk(node: Any) -> Model:
        if not node.has(x):
            return variable.of([term(value_at(node, {}))])
        if node == x:
            return variable
        if node.is_Add:
            return variable.of(each for part in node.args for each in walk(part).terms)
        if node.is_Mul:
            first, rest = node.as_two_terms()
            return walk(first) * walk(rest)
        if node.is_Pow:
            if node.exp.is_Rational:
                return _power(walk(node.base), node.exp)
            return _exp(walk(node.exp) * _log(walk(node.base)))
        varying = {part for part in node.args if part.has(x)}
        if type(node) not in FUNCTIONS or len(varying) > 1:
            raise Unsupported(f"there is no expansion of {node}")
        function = rebuilt(node, [Z if part in varying else part for part in node.args])
        return _apply(function, walk(*varying))

    return walk(expression)


def _apply(function: Any, u: Model) -> Model:
    """`function`, which is one function of `Z`, at u."""
    head = type(function)
    if function.args[:-1] == () and head in _ELEMENTARY:
        return _ELEMENTARY[head](u)
    if function == sp.zeta(Z) and (u.part(1).terms or u.limit() == 1):
        return _zeta(u)
    is_hurwitz = head is sp.zeta and len(function.args) == 2 and not function.args[0].has(Z)
    if head is sp.loggamma or function == sp.polygamma(0, Z) or is_hurwitz:
        return _gamma_family(function, u)
    return _bound(function, u) or _taylor(function, u)


@lru_cache(maxsize=1 << 12)
def _coefficient(function: Any, order: int, centre: Any) -> Any:
    return value_at(taylor_coefficient(function, order), {Z: centre})


def _taylor(function: Any, u: Model) -> Model:
    """Taylor's formula about the limit of u, with Lagrange's remainder."""
    if u.part(1).terms:
        raise Unsupported(f"there is no expansion of {function.func} at infinity")
    centre = u.limit()
    reach = u.range() if centre is None else u.range().union(constant(centre))
    value = ball(function, {Z: reach})
    try:
        remainder = ball(taylor_coefficient(function, u.order), {Z: reach})
    except Unsupported:
        centre = remainder = None
    if centre is None:
        return u.of([term(value)])
    return u.part(-1).polynomial([*(_coefficient(function, k, centre) for k in range(u.order)), remainder])


def _factored(u: Model) -> tuple[Monomial, Any, Model]:
    """The leading monomial and coefficient, and u over them. A ball takes the whole coefficient."""
    if not u.sign():
        raise NoBound
    monomial, exact, coefficient = u.terms[0]
    if exact is None:
        return monomial, coefficient, u.of([term(1)])
    rest = u.of(u.terms[1:]) * u.of([term(1 / exact, monomial.to(-1))])
    return monomial, exact, rest + 1


def _power(u: Model, exponent: Any) -> Model:
    if exponent.is_Integer and 0 <= exponent <= _MOST_STEPS:
        half = _power(u, exponent // 2) if exponent > 1 else u.of([term(1)])
        return half * half * u if exponent % 2 else half * half
    if not u.terms and constant(exponent) > 0:
        return u
    if not exponent.is_Rational:
        return _exp(_log(u) * exponent)
    monomial, c, rest = _factored(u)
    if u.sign() < 0 and not exponent.is_Integer:
        raise Unsupported("a root is not real")
    factor = power(term(c).ball, constant(exponent))
    if not isinstance(c, arb):
        if abs(exponent) > 1000:
            raise Unsupported(f"the exponent {exponent} is too large")
        factor = c**exponent
    return u.of([term(factor, monomial.to(as_power(exponent)))]) * _taylor(Z**exponent, rest)


def _log(u: Model) -> Model:
    monomial, c, rest = _factored(u)
    if u.sign() < 0:
        raise Unsupported("a logarithm is not real")
    terms = [term(c.log() if isinstance(c, arb) else exactly(sp.log, c)), term(-monomial.a, L)]
    terms += [term(coefficient, part) for part, coefficient in monomial.growth]
    if monomial.b:  # ln L is outside the scale, but lies between 0 and the root of L
        terms.append(term(term(monomial.b).ball.union(0), L.to(Fraction(1, 2))))
    return u.of(terms) + _taylor(sp.log(Z), rest)


def _exp(u: Model) -> Model:
    factor = ONE
    for monomial, exact, _ in u.part(1).terms:
        if monomial.growth:
            if (u + u.of([term(1, T.to(-2))])).sign() < 0:  # a double exponential is below exp(-1/t^2)
                return u.of([term(arb(0).union(1), Monomial(growth=frozenset({(T.to(-2), -S.One)})))])
            raise Unsupported("there is no expansion of a double exponential")
        if exact is None:
            raise NoBound
        if monomial == L:
            whole, exact = exact.as_coeff_Add()
            factor = factor.times(Monomial(as_power(-whole)))
        if exact != 0:
            factor = factor.times(Monomial(growth=frozenset({(monomial, exact)})))
    bounded = u.of(u.part(0).terms + u.part(-1).terms)
    if abs(bounded.range()) > 10 * MOST_TERMS:  # too large to write down exactly
        return u.of([term(bounded.range().exp(), factor)])
    return u.of([term(1, factor)]) * _taylor(sp.exp(Z), bounded)


def _enveloping(u: Model, coefficient: Callable[[int], Any]) -> Model:
    """A series in 1/u^2 whose error, for u > 0, lies between 0 and the first term left out."""
    if u.sign() <= 0:
        raise NoBound
    last = constant(coefficient(u.order)).union(0)
    return _power(u, S(-2)).polynomial([*map(coefficient, range(u.order)), last])


def _gamma_family(function: Any, u: Model) -> Model:
    """ln Gamma, psi or Hurwitz's zeta: Stirling's series far out, and the recurrence at a pole."""
    head, s = type(function), function.args[0]
    if not u.part(1).terms:
        if (centre := u.limit()) is None or not -_MOST_STEPS < constant(centre) <= 0:
            return _taylor(function, u)
        if head is not sp.polygamma and u.sign() <= 0:
            raise NoBound
        step = _log(u) if head is sp.loggamma else -_power(u, -s) if head is sp.zeta else _power(u, S(-1))
        return _gamma_family(function, u + 1) - step
    inverse = _power(u, S(-1))
    if head is sp.loggamma:
        tail = _enveloping(u, lambda k: bernoulli(2 * k + 2) / ((2 * k + 2) * (2 * k + 1)))
        return (u - S.Half) * _log(u) - u + exactly(sp.log, 2 * sp.pi) / 2 + tail * inverse
    if head is sp.polygamma:
        return (
            _log(u) - inverse * S.Half - _enveloping(u, lambda k: bernoulli(2 * k) / (2 * k) if k else S.Zero)
        )
    if not constant(s) > 0:
        raise Unsupported(f"there is no expansion of zeta({s}, x) at infinity")
    tail = _enveloping(
        u, lambda k: bernoulli(2 * k) / sp.factorial(2 * k) * sp.rf(s, 2 * k - 1) if k else 1 / (s - 1)
    )
    return _power(u, 1 - s) * (tail + inverse * S.Half)


def _zeta(u: Model) -> Model:
    """Riemann's function at its pole or at infinity, by the Euler-Maclaurin formula from the fifth term."""
    if u.sign() <= 0:
        raise NoBound
    first, *powers, last = (_exp(u * -exactly(sp.log, S(k))) for k in range(1, 6))
    correction = u * (arb(1) / 60) + u * (u + 1) * (u + 2) * (arb(-1) / 90000).union(0)
    return sum(powers, first) + last * (_power(u - 1, S(-1)) * 5 + S.Half + correction)


def _gamma(u: Model) -> Model:
    if (centre := u.limit()) is not None and -_MOST_STEPS < constant(centre) <= 0:
        return _gamma(u + 1) * _power(u, S(-1))
    return _exp(_gamma_family(sp.loggamma(Z), u))


def _erfc(u: Model) -> Model:
    if not u.part(1).terms:
        return _taylor(sp.erfc(Z), u)
    if u.sign() < 0:
        return -_erfc(-u) + 2
    tail = _enveloping(u, lambda k: (-1) ** k * sp.rf(S.Half, k))
    return _exp(-(u * u)) * _power(u, S(-1)) * tail * (1 / sp.sqrt(sp.pi))


def _atan(u: Model) -> Model:
    if u.part(1).terms:
        return -_taylor(sp.atan(Z), _power(u, S(-1))) + u.sign() * sp.pi / 2
    return _taylor(sp.atan(Z), u)


def _asin(u: Model) -> Model:
    if (end := u.limit()) in (1, -1):
        return (_taylor(sp.asin(Z), _power((u * -end + 1) * S.Half, S.Half)) * -2 + sp.pi / 2) * end
    return _taylor(sp.asin(Z), u)


def _sinusoid(head: Any) -> Callable[[Model], Model]:
    return lambda u: u.of([term(arb(0, 1))]) if u.part(1).terms else _taylor(head(Z), u)


def _abs(u: Model) -> Model:
    if u.sign() or not u.terms:
        return u * u.sign()
    monomial = u.terms[0].monomial
    return u.of([term(u.range(monomial).abs_upper().union(0), monomial)])


def _sign(u: Model) -> Model:
    return u.of([term(u.sign() or arb(0, 1))] if u.terms else [])


def _floor(u: Model) -> Model:
    if u.part(1).terms:
        return u + arb(-1).union(0)
    centre = u.limit()
    if centre is not None and centre.is_Integer and abs((u - centre).range()) < 1 and (u - centre).sign():
        return u.of([term(centre - int((u - centre).sign() < 0))])
    value = u.range().floor()
    return u.of([term(S(int(value.unique_fmpz())) if value.is_integer() else value)])


def _bound(function: Any, u: Model) -> Model | None:
    """A bound on a function that has no expansion here. That is enough for a tail which is small anyway."""
    head, order, is_large = type(function), function.args[0], bool(u.part(1).terms)
    if function in (sp.bernoulli(Z), sp.bernoulli(Z, 0)) and is_large and (u - 2).sign() > 0:
        return _gamma(u + 1) * _exp(u * -sp.log(2 * sp.pi)) * arb(0, 4)  # by Riemann's functional equation
    if head not in (sp.besselj, sp.besselk) or order.has(Z) or u.sign() <= 0:
        return None
    if head is sp.besselj:
        return u.of([term(arb(0, 1))]) if is_large and constant(order) >= 0 else None
    if is_large:  # K is the integral of exp(order t - u cosh t)/2 over the line, and cosh t >= 1 + t^2/2
        return _exp(_power(u, S(-1)) * (order**2 / 2) - u) * _power(u, -S.Half) * arb(0).union(1.26)
    larger = sp.Max(abs(order), sp.Rational(1, 16))  # K grows with its order, and u^order K falls with u
    return _power(u * S.Half, -larger) * constant(larger).gamma().union(0) if u.limit() == 0 else None


_ELEMENTARY: dict[Any, Callable[[Model], Model]] = {
    sp.exp: _exp,
    sp.log: _log,
    sp.gamma: _gamma,
    sp.erfc: _erfc,
    sp.atan: _atan,
    sp.asin: _asin,
    sp.sin: _sinusoid(sp.sin),
    sp.cos: _sinusoid(sp.cos),
    sp.Abs: _abs,
    sp.sign: _sign,
    sp.floor: _floor,
    sp.ceiling: lambda u: -_floor(-u),
}
