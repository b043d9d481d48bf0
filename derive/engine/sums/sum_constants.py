"""The constant of a sum: in closed form where one is known, and else by name, with its value."""

from math import ceil, comb
from typing import Any

import sympy as sp
from sympy import Add, Expr, I, Mul, S, Symbol, log, loggamma, pi, polygamma
from sympy.concrete.gosper import gosper_term

from ....notation import BigO
from ....notation.rows.heads import zeta_derivative
from ....notation.sum_constant import SumConstant
from ...deadline import attempt
from ..arithmetic.slow import LOG
from ..errors import ExpansionError, Refusal
from ..scope import Scope
from .closed_forms import Antidifference, NotClosed, geometric_ratio, split_powers, summands
from .euler_maclaurin import partial_sums

_MOST_SKIPPED, _MOST_ADDED = 100, 2**12


def regular_constant(scope: Scope, term: Any, k: Symbol, first: Expr) -> Expr:
    """What the sum from `first` has beyond `partial_sums`: zeta(-s) for the powers k^s from 1."""
    known, rest = S.Zero, S.Zero
    for part in summands(term, k):
        factor, varying = part.as_independent(k, as_Add=False)
        if (value := _of_monomial(varying, k, first)) is None:
            rest += part
        else:
            known += factor * value
    if rest == 0:
        return known
    factor, rest = rest.as_independent(k, as_Add=False)
    return known + factor * (_constant_term(scope, rest, k, first) - _offset(scope, rest, k))


def value(scope: Scope, constant: SumConstant, digits: int) -> Expr:
    """The first terms less the series of their sum, with more terms until two such values agree."""
    term, index, first = constant.readable()
    k = scope.fresh("k", term, positive=True, integer=True)
    term, work = term.xreplace({index: k}), 2 * digits
    series, _ = partial_sums(scope, term, k, digits // 2 + _degree(scope, term, k))
    offset = _offset(scope, term, k)
    series = series.replace(BigO, lambda *_: S.Zero)
    total, done, before, count = S.Zero, 0, None, 32
    while count <= _MOST_ADDED:
        total += Add(*(term.xreplace({k: first + j}).evalf(work) for j in range(done, count)))  # pyright: ignore
        found: Any = (total + (offset - series.xreplace({k: first + count - 1})).evalf(work)).expand()
        if not found.is_finite:
            raise Refusal("one of its terms is not finite")
        if (
            before is not None
            and abs(found - before) <= max(abs(found), abs(total) / 10**digits) / 10**digits
        ):
            real, imaginary = found.as_real_imag()
            return found if abs(imaginary) > abs(real) / 10**digits else real
        done, before, count = count, found, count * 3 // 2
    raise Refusal(f"its constant has no value to {digits} digits from the first {done:,} terms")


def _offset(scope: Scope, term: Any, k: Symbol) -> Expr:
    """The constant term of `partial_sums`, such as the 1/12 of k ln k."""
    if scope.series(term, k, 1).jet.growth:
        return S.Zero
    series, _ = partial_sums(scope, term, k, 2 + _degree(scope, term, k))
    return _constant_part(scope, series.replace(BigO, lambda *_: S.Zero), k)


def _constant_part(scope: Scope, series: Any, k: Symbol) -> Expr:
    return scope.finite_part(series, k).expand().as_independent(LOG, as_Add=True)[0]


def _degree(scope: Scope, term: Any, k: Symbol) -> int:
    """A bound on the power at which a term grows."""
    local = scope.series(term, k, 1)
    return 0 if local.is_zero else max(0, ceil(local.leading()[0]))


def _of_monomial(term: Any, k: Symbol, first: Any) -> Expr | None:
    """For r^k k^s ln(k)^m."""
    shifted, m, rest = split_powers(term, k, k)
    s: Any = shifted - 1
    ratio = geometric_ratio(rest, k)
    is_near = first.is_Integer and 1 <= first <= _MOST_SKIPPED
    start = S.One if is_near else first
    if ratio is None or not (is_near or ratio == 1):
        return None
    if ratio == 1 and s == -1:
        found = sp.stieltjes(m, *[start] * (start != 1)) if m else -polygamma(0, start)
    elif ratio == 1:
        found = (-1) ** m * zeta_derivative(m, -s, start)
    elif ratio == -1 and s == -1 and m:
        # From the Laurent series of (2^(1 - s) - 1) zeta(s).
        lower = (comb(m, i) * log(2) ** (m - i) * sp.stieltjes(i) for i in range(m))
        found = Add(*lower) - log(2) ** (m + 1) / (m + 1)
    elif ratio == -1 and s != -1:
        weights = (2 ** (1 + s) * log(2) ** (m - i) - int(i == m) for i in range(m + 1))
        found = Add(*(comb(m, i) * w * (-1) ** i * zeta_derivative(i, -s, 1) for i, w in enumerate(weights)))
    elif not m:
        found = (
            sp.expand_func(sp.polylog(-s, ratio))
            if isinstance(s, sp.Integer) and s >= -1
            else sp.polylog(-s, ratio)
        )
    else:
        return None
    skipped = (term.subs(k, j) for j in range(1, first)) if is_near else ()
    return rest.subs(k, 0) * found - Add(*skipped)


def _constant_term(scope: Scope, term: Any, k: Symbol, first: Expr) -> Expr:
    """The constant term of the partial sums."""
    closed = Antidifference(k, scope.sign, splits_quadratics=True)
    try:
        total = closed(term)
        if all(z.diff(k).is_positive and scope.is_positive(z.subs(k, first)) for z in closed.positive):
            return _reflected(_constant_part(scope, total.subs(k, k + 1), k) - total.subs(k, first))
    except NotClosed:
        pass
    if (
        (s := -k * (term / sp.harmonic(k)).diff(k) * sp.harmonic(k) / term).is_Integer
        and s > 0
        and first == 1
    ):
        products = Add(*(sp.zeta(j + 1) * sp.zeta(s - j) for j in range(1, s - 1)))  # Euler's sums
        return (sp.zeta(2) + S.EulerGamma**2 if s == 1 else (s + 2) * sp.zeta(s + 1) - products) / 2
    if first.is_Integer and (non_oscillating := sp.powsimp(term / (-1) ** k)).is_rational_function(k):
        pairs = (-1) ** first * (
            non_oscillating.subs(k, 2 * k + first - 2) - non_oscillating.subs(k, 2 * k + first - 1)
        )
        if scope.is_little_o(scope.series(non_oscillating, k, 1), 0):
            return _constant_term(scope, pairs, k, S.One)
    if first.is_Integer and not term.has(sp.Sum, sp.Product) and sp.hypersimp(term, k) is not None:
        if (multiplier := attempt(gosper_term, term, k)) is not None:
            total = term * multiplier
            if (start := total.subs(k, first)).is_finite:
                return _constant_part(scope, total.subs(k, k + 1), k) - start
        if scope.is_little_o(scope.series(term, k, 1), -1):
            found = attempt(sp.Sum.doit, sp.Sum(term, (k, first, S.Infinity)))
            if found is not None and not found.has(
                sp.Sum, sp.Piecewise, sp.hyper, sp.exp_polar, sp.lerchphi, S.NaN, S.ComplexInfinity
            ):
                return found  # pyright: ignore
    constant = SumConstant(term, k, first)
    if constant.is_number:
        try:
            constant.evalf(15)
        except ExpansionError as error:
            raise Refusal(error.reason) from None
    return constant


def _reflected(constant: Any) -> Expr:
    """With each pair of conjugate digammas or log-gammas that the reflection formula joins, joined."""
    for node in constant.atoms(polygamma, loggamma):
        z = node.args[-1].expand()
        real, height = z.as_independent(I, as_Add=True)
        if not (
            real.is_Rational
            and real.q <= 2
            and 0 <= real <= _MOST_SKIPPED
            and (height / I).could_extract_minus_sign()
        ):
            continue
        y, base = -height / I, S.Half if real.q == 2 else S.One
        steps = [base + j for j in range(int(real - base))] if real else []
        mirror = node.func(*node.args[:-1], (real + I * y).expand())
        if isinstance(node, loggamma):
            square = pi / sp.cosh(pi * y) if real.q == 2 else pi * y / sp.sinh(pi * y) / (1 if real else y**2)
            equal = log(square * Mul(*(b**2 + y**2 for b in steps))) - mirror
        else:
            gap = pi * sp.tanh(pi * y) if real.q == 2 else pi * sp.coth(pi * y) + (-1 if real else 1) / y
            equal = mirror - I * (gap - Add(*(2 * y / (b**2 + y**2) for b in steps)))
        if isinstance(node, loggamma) or node.args[0] == 0:
            constant = constant.xreplace({node: equal})
    return constant.expand()
