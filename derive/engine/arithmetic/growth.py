"""Exponents: how fast they grow, their real and imaginary parts, and their exponentials in SymPy."""

from collections import defaultdict
from typing import Any

from sympy import Add, Dummy, Expr, I, Mul, Pow, S, Symbol, cancel, exp, gamma, log, loggamma, pi

from ..errors import Refusal
from .ring import Ring
from .slow import LARGE, LOG


def parts(ring: Ring, exponent: Any) -> tuple[Any, Any, Any]:
    """(s, a, f) with exponent = s + a log(x) + f, where s/log(x) tends to 0 and f/log(x) grows or is 0."""
    slow, varying = exponent.expand().as_independent(LOG, as_Add=True)
    if varying == 0:
        return slow, S.Zero, S.Zero
    if varying.has(LARGE):
        raise Refusal("its size oscillates without end")
    if not (rate := cancel(varying / ring.scale)).has(LOG):
        return slow, rate.expand(), S.Zero
    rate, fast = S.Zero, S.Zero
    for term in Add.make_args(varying):
        constant, function = term.as_independent(LOG, as_Add=False)
        if (limit := ring.slow.limit(function / ring.scale)) is S.ComplexInfinity:
            fast += term
        else:
            slow, rate = slow + term - constant * limit * ring.scale, rate + constant * limit
    if (limit := ring.slow.limit(fast / ring.scale)) is not S.ComplexInfinity:
        slow, rate, fast = slow + fast - limit * ring.scale, rate + limit, S.Zero
    return slow, cancel(rate).expand(), fast


def exponential_of(exponent: Any) -> Expr:
    """exp(exponent), with a*log(b) as b^a, and whole powers of numbers gathered as in (27/4)^x."""
    factors, bases = [], defaultdict(lambda: S.One)
    for term in Add.make_args(exponent.expand(log=False, power_exp=False, power_base=False)):
        power, logarithm = term.as_independent(log, as_Add=False)
        number, rest = term.as_coeff_Mul()
        if isinstance(rest, loggamma):
            factors.append(gamma(*rest.args) ** number)
        elif term == I * pi * LARGE:
            factors.append(S.NegativeOne**LARGE)
        elif not isinstance(logarithm, log):
            factors.append(exp(term))
        elif number.is_Integer and logarithm.is_number and logarithm.is_real:
            bases[power / number] *= logarithm.args[0] ** number
        else:
            factors.append(logarithm.args[0] ** power)
    return Mul(*factors, *(base**power for power, base in bases.items()))


def imaginary_part(constant: Any) -> Expr:
    """Symbols are real, and so is a constant that holds neither the imaginary unit nor a root of -1."""
    if not constant.has(I) and not any(p.is_number and p.base.is_negative for p in constant.atoms(Pow)):
        return S.Zero
    expanded = constant.expand()
    parts = [term.as_independent(I, as_Add=False) for term in Add.make_args(expanded)]
    if constant.has(I) and all(unit in (1, I) for _, unit in parts):
        return Add(*(real for real, unit in parts if unit == I))
    real = {symbol: Dummy(real=True) for symbol in expanded.atoms(Symbol) if not symbol.is_real}
    return expanded.xreplace(real).as_real_imag()[1].xreplace({dummy: s for s, dummy in real.items()})


def real_part(constant: Any) -> Expr:
    imaginary = imaginary_part(constant)
    return constant if imaginary == 0 else (constant - I * imaginary).expand()


def modulus(constant: Any) -> Any:
    real = {symbol: Dummy(real=True) for symbol in constant.atoms(Symbol) if not symbol.is_real}
    return Mul(*map(abs, Mul.make_args(constant.xreplace(real)))).xreplace({d: s for s, d in real.items()})


def conjugate(constant: Any) -> Expr:
    imaginary = imaginary_part(constant)
    return constant if imaginary == 0 else (constant - 2 * I * imaginary).expand()
