"""The engine's series at one end, and its steps in doubles."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import takewhile
from math import ceil, lcm
from typing import Any, NamedTuple

import sympy as sp
from flint import arb, arb_mat, ctx
from sympy import Add, Dummy, Expr, Mul, Rational, S, Symbol

from ..expansion import expand
from ..kernels import Assign, double, horner
from .balls import Values
from .stable_forms import stable_form

T = Dummy("t", positive=True)
"""The distance from the nearest break."""
VALUE, LOG, _U, _ROOT = map(Dummy, ("y", "ln_t", "u", "root"))
OSCILLATING = (sp.sin, sp.cos, sp.tan, sp.cot, sp.floor, sp.ceiling)
_DAMPED = (sp.besselj, sp.bessely, sp.Si, sp.Ci, sp.fresnels, sp.fresnelc)
_AIRY = (sp.airyai, sp.airybi, sp.airyaiprime, sp.airybiprime)
_ELEMENTARY = (sp.log, sp.exp, sp.sin, sp.cos, sp.tan, sp.cot, sp.Abs, sp.atan, sp.floor, sp.ceiling)

_ORDERS = 7  # past the leading one


class Term(NamedTuple):
    """``number * factor * T**power``, where the factor is a logarithm or oscillates."""

    power: Any
    factor: Expr
    number: Expr

    @property
    def expression(self) -> Expr:
        """The product."""
        return self.number * self.factor * T**self.power


def phases(formula: Any) -> Iterator[Expr]:
    """The formula oscillates where one of these is large and positive."""
    for call in formula.atoms(*OSCILLATING, *_DAMPED, *_AIRY):
        u = call.args[-1]
        yield -u if isinstance(call, _AIRY) else abs(u)


def series_terms(
    formula: Any, x: Symbol, point: Expr, side: int, slope: float, oscillates: bool
) -> list[Term]:
    """The series of `formula` where x is `point` of T, as T^side grows and the value follows T^slope.

    An elementary formula that oscillates stands for its own series. There are no terms if the engine refuses.
    """
    if oscillates:
        own = formula.replace(lambda node: node.is_Add and node.has(sp.cos), stable_form).xreplace({x: point})
        if terms := _terms(own, side):
            return terms
    # No table follows an oscillation far, so that series must take over early.
    y, order = Symbol("y"), min(max(ceil(_ORDERS * (1 + 2 * oscillates) - side * slope), 0), 60)
    try:
        series = expand(formula.xreplace({x: point.xreplace({T: y**side})}), y, order).expr
    except ValueError:
        return []
    series = series.xreplace({y: T**side})
    return _terms(series.xreplace({wave: _unshifted(wave) for wave in series.atoms(sp.sin, sp.cos)}), side)


def _unshifted(wave: Any) -> Expr:
    """By the addition formula, since a constant phase is lost when it is added to a large double."""
    shift, angle = wave.args[0].as_independent(T, as_Add=True)
    return wave.func(shift) * sp.cos(angle) + wave.func(shift + sp.pi / 2) * sp.sin(angle)


def taylor_terms(values: Values) -> list[Term]:
    """The Taylor series at T = 0 by interpolation, which spares the engine its exact constants.

    There are no terms unless the value there is finite and not zero. The caller must test them.
    """
    if not (first := values(0, most_precision=256)).is_finite() or first.is_zero():
        return []
    powers, step = range(_ORDERS + 1), arb((1, -50))
    with ctx.workprec(600):
        heights = arb_mat([[values(k * step, most_precision=2048, accuracy=480)] for k in powers])
        solved = arb_mat([[k**j for j in powers] for k in powers]).inv() * heights
        numbers = [float(c / step**j) for j, c in enumerate(solved.entries())]
    if not all(abs(number) < 1e300 for number in numbers) or abs(numbers[0]) < 1e-200:
        return []
    return [Term(S(j), S.One, Rational(number)) for j, number in enumerate(numbers) if number]


def _terms(series: Any, side: int) -> list[Term]:
    """The terms, leading one first; or none, if one cannot be evaluated in doubles."""
    numbers: dict[Any, Any] = defaultdict(list)
    for term in Add.make_args(sp.expand(series, power_exp=False, multinomial=False)):
        number, rest = term.as_independent(T, as_Add=False)
        power = sum((f.as_base_exp()[1] for f in Mul.make_args(rest) if f.as_base_exp()[0] == T), S.Zero)
        factor = rest / T**power
        is_known = all(isinstance(call, _ELEMENTARY) for call in factor.atoms(sp.Function) if call.has(T))
        is_slow = factor.has(*OSCILLATING) or not factor.xreplace({sp.log(T): LOG}).has(T)
        if not (power.is_Rational and is_known and is_slow) or term.has(sp.I):
            return []
        numbers[power, factor].append(number)
    terms = [Term(power, factor, Add(*parts)) for (power, factor), parts in numbers.items()]
    terms.sort(key=lambda term: (-side * term.power, str(term.factor)))
    try:
        sized = [(term, size) for term in terms if (size := abs(Values(term.number)())) != 0]
    except ValueError:  # a constant that has no ball
        return []
    return [term for term, _ in takewhile(lambda pair: 1e-300 < pair[1] < 1e300, sized)]


def series_steps(terms: list[Term], side: int) -> list[Assign]:
    """Steps from T to VALUE: a polynomial in a root of T for each factor, and then the leading power."""
    lead = terms[0].power
    gaps: list[Any] = [abs(term.power - lead) for term in terms]
    step = Rational(sp.igcd(0, 0, *(gap.p for gap in gaps)) or 1, lcm(*(gap.q for gap in gaps)))
    steps = [Assign(LOG, sp.log(T))] if any(term.factor.has(sp.log(T)) for term in terms) else []
    small = T if side * step == -1 else _U
    if any(gaps) and small is _U:
        steps += scaled(_U, double(1), -side * step)
    polynomials: dict[Any, Any] = defaultdict(dict)
    for term, gap in zip(terms, gaps, strict=True):
        factor = term.factor.xreplace({sp.log(T): LOG})
        polynomials[factor][(int(gap / step),)] = double(float(Values(term.number)()))
    parts = [_times(horner(monomials, [small]), _in_doubles(f)) for f, monomials in polynomials.items()]
    return [*steps, *scaled(VALUE, Add(*parts, evaluate=False), lead)]


def scaled(name: Symbol, value: Expr, power: Any) -> list[Assign]:
    """Steps to ``name = value * T**power``, which overflow only if that does."""
    if power.q <= 2 and abs(power) <= 4:
        factors = [T] * int(abs(power)) + [sp.sqrt(T)] * (power.q - 1)
        factors = [factor ** sp.sign(power) for factor in factors]
        steps = []
    else:
        half = double(float(power / 2))
        # The logarithm magnifies the rounding of the exponent.
        missing = float(power - 2 * Rational(float(half)))
        factors = [_ROOT, _ROOT] + [1 + double(missing) * sp.log(T)] * bool(missing)
        steps = [Assign(_ROOT, T**half)]
    for factor in factors:
        steps.append(Assign(name, _times(value, factor)))
        value = name
    return steps if factors else [Assign(name, value)]


def _times(value: Expr, factor: Expr) -> Expr:
    return value if factor == 1 else Mul(value, factor, evaluate=False)


def _in_doubles(factor: Any) -> Expr:
    calls = [call for call in factor.atoms(sp.Function) if call.is_number]
    return factor.xreplace({call: double(float(Values(call)())) for call in calls})
