"""Exact antidifferences: F with F(k + 1) - F(k) = f(k).

They cover a polynomial times a power, a geometric term, a polygamma, a logarithm or a log-gamma of an affine
argument, and sums of such terms inside one another.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import sympy as sp
from sympy import Add, Dummy, Expr, Mul, Poly, S, Sum, Symbol, factorial, log, loggamma, polygamma, zeta

from ....notation.functions import by_definition
from ....notation.nodes import outer_range
from ....notation.rows.gamma import GAMMA_RATIOS
from ....notation.rows.heads import logbarnesg

_Z = Dummy("z")
_MOST_STEPS, _MOST_DEGREE = 24, 200
_DEFINED = (sp.harmonic, sp.digamma, sp.trigamma)


class NotClosed(Exception):
    """The term has no antidifference of these kinds."""


class Antidifference:
    """The antidifferences in one index.

    Args:
        index: The index.
        sign: The sign of an expression at a typical index, or None.
        splits_quadratics: Whether a quadratic is taken as two complex linear factors.

    Attributes:
        positive: The affine functions of the index that must be positive over the range, for those so far.
        nonzero: What must not be zero.
    """

    def __init__(
        self, index: Symbol, sign: Callable[[Expr], int | None], splits_quadratics: bool = False
    ) -> None:
        self._k, self._sign, self._splits_quadratics = index, sign, splits_quadratics
        self.positive: list[Expr] = []
        self.nonzero: list[Expr] = []

    def __call__(self, term: Any) -> Any:
        k = self._k
        if any(power.exp.is_Integer and abs(power.exp) > _MOST_DEGREE for power in term.atoms(sp.Pow)):
            raise NotClosed
        groups: dict[Expr, Any] = {}
        for part in summands(self._rewritten(term), k):
            rational, special = sp.sift(
                Mul.make_args(part), lambda f: bool(f.is_rational_function(k)), binary=True
            )
            groups[Mul(*special)] = groups.get(Mul(*special), S.Zero) + Mul(*rational)
        return Add(*(self._of(rational, special) for special, rational in groups.items()))

    def _rewritten(self, node: Any) -> Any:
        """With inner sums closed, and each logarithm of a product taken apart."""
        if not node.has(self._k) or node.is_Atom:
            return node
        if isinstance(node, Sum):
            return self._rewritten(self._inner(node))
        if isinstance(node, _DEFINED):
            return self._rewritten(by_definition(node))
        if isinstance(node, log):
            return self._logarithm(node.args[0])
        return node.func(*map(self._rewritten, node.args)) if node.is_Add or node.is_Mul else node

    def _inner(self, node: Any) -> Expr:
        term, index, lower, upper = outer_range(node)
        if lower.is_infinite or upper.is_infinite:
            raise NotClosed
        inner = Antidifference(index, lambda e: self._sign(e.xreplace({index: (lower + upper) / 2})))  # pyright: ignore
        closed = inner(term)
        ends = [z.xreplace({index: end}) for z in inner.positive for end in (lower, upper)]
        for z in [upper - lower + 2, *ends]:
            self._slope(z)
            self.positive.append(z)
        if any(value.has(self._k) for value in inner.nonzero):
            raise NotClosed
        self.nonzero += inner.nonzero
        return closed.xreplace({index: upper + 1}) - closed.xreplace({index: lower})

    def _logarithm(self, argument: Any) -> Expr:
        k = self._k
        if not argument.diff(k).has(k) and not argument.has(sp.Function, Sum):
            return log(argument)
        factored: Any = sp.factor(as_gammas(argument))
        constant, varying = factored.as_independent(k, as_Add=False)
        total = S.Zero
        for base, exponent in (factor.as_base_exp() for factor in Mul.make_args(varying)):
            if isinstance(base, sp.gamma):
                total += exponent * loggamma(base.args[0])
            elif not base.has(k) and self._sign(base) == 1:
                total += exponent * log(base)
            elif self._splits_quadratics and (roots := self._complex_roots(base)):
                total += exponent * Add(log(Poly(base, k).LC()), *(log(k - root) for root in roots))
            else:
                self._slope(base)
                turn = -1 if exponent.is_Integer and self._sign(base) == -1 else 1
                total, constant = total + exponent * log(turn * base), constant * S(turn) ** exponent
        return total + log(constant)

    def _complex_roots(self, base: Any) -> list[Expr]:
        polynomial = base.as_poly(self._k)
        is_definite = polynomial and polynomial.degree() == 2 and self._sign(polynomial.discriminant()) == -1
        if not is_definite or self._sign(polynomial.LC()) != 1:
            return []
        a, b, _ = polynomial.all_coeffs()
        return [(-b + side * sp.I * sp.sqrt(-polynomial.discriminant())) / (2 * a) for side in (1, -1)]

    def _slope(self, z: Any) -> Any:
        if not z.is_polynomial(self._k) or (slope := z.diff(self._k)).has(self._k):
            raise NotClosed
        return slope

    def _of(self, rational: Any, special: Any) -> Expr:
        k = self._k
        constant, special = special.as_independent(k, as_Add=False)
        if special == 1:
            return constant * Add(*map(self._fraction, Add.make_args(self._apart(rational))))
        base, exponent = special.as_base_exp()
        if special.is_Pow and not exponent.has(k):
            degree = 0 if rational.is_polynomial(k) else sp.degree(sp.denom(sp.together(rational)), k)  # pyright: ignore
            rational, exponent = sp.cancel(rational * base**degree) if degree else rational, exponent - degree
            if not rational.is_polynomial(k):
                raise NotClosed
            return constant * self._affine(rational, base, partial(_power, exponent), exponent)
        if not rational.is_polynomial(k):
            raise NotClosed
        if (ratio := geometric_ratio(special, k)) is not None:
            return constant * special * self._geometric(rational, ratio)
        if isinstance(special, log):
            slope = self._slope(z := special.args[0])
            size = slope * (self._sign(slope) or 1)
            return constant * (log(size) * self._fraction(rational) + self._affine(rational, z, _log, S.Zero))
        arguments: Any = special.args
        if isinstance(special, zeta) and len(special.args) == 2 and arguments[0].is_Integer:
            s, z = arguments
            if s > 1:
                return constant * (-1) ** s / factorial(s - 1) * self._gamma(rational, s - 1, z)
        if isinstance(special, zeta) and len(special.args) == 2 and not rational.has(k):
            s, z = arguments
            if not s.has(k) and self._slope(z) == 1:
                self.positive.append(z)
                return constant * rational * ((z - 1) * special - zeta(s - 1, z))
        if isinstance(special, polygamma) and arguments[0].is_Integer and arguments[0] >= 0:
            return constant * self._gamma(rational, *special.args)
        if isinstance(special, loggamma):
            return constant * self._gamma(rational, S.NegativeOne, special.args[0])
        raise NotClosed

    def _apart(self, rational: Any) -> Expr:
        k = self._k
        base = rational.as_independent(k, as_Add=False)[1].as_base_exp()[0]
        if rational.is_polynomial(k) or (base.is_polynomial(k) and not base.diff(k).has(k)):
            return rational
        # SymPy takes symbols for coefficients, and no other constant.
        constants = {c: Dummy() for c in rational.atoms(sp.Function, sp.Pow) if _is_opaque(c, k)}
        plain = rational.xreplace(constants)
        if any(sp.degree(f, k) > 1 + self._splits_quadratics for f, _ in _denominators(plain, k)):  # pyright: ignore
            raise NotClosed
        return sp.apart(plain, k).xreplace({dummy: c for c, dummy in constants.items()})

    def _fraction(self, part: Any) -> Expr:
        k = self._k
        if part.is_polynomial(k):
            return Add(*(c * _power(S.Zero, j, k) for (j,), c in Poly(part, k).terms()))
        above, below = sp.fraction(part if part.is_Pow and not part.base.diff(k).has(k) else sp.factor(part))
        constant, below = below.as_independent(k, as_Add=False)
        base, exponent = below.as_base_exp()
        if self._splits_quadratics and exponent == 1 and (roots := self._complex_roots(base)):
            residues = ((above / base.diff(k)).subs(k, root).expand() for root in roots)
            return Add(*(r * polygamma(0, k - z) for r, z in zip(residues, roots, strict=True))) / constant
        turn = -1 if self._sign(base) == -1 else 1
        above *= turn**exponent / constant
        return self._affine(above, turn * base, partial(_power, -exponent), -exponent)

    def _affine(self, polynomial: Any, z: Any, unit: Callable[[int, Expr], Expr], degree: Expr) -> Expr:
        """For polynomial(k) g(z), where g(c z) = c^degree g(z) and `unit(j, z)` serves z^j g(z)."""
        slope = self._slope(z)
        if (direction := self._sign(slope)) is None:
            raise NotClosed
        size = direction * slope
        if not z.has(sp.I):
            self.positive.append(z)
        return size**degree * self._stepped(polynomial, (z / size).expand(), direction, 1, unit)

    def _gamma(self, polynomial: Any, m: Any, z: Any) -> Expr:
        """For polygamma m, of which -1 is the log-gamma. Gauss's multiplication formula leaves steps 1/q."""
        slope = self._slope(z)
        if not slope.is_Rational or abs(slope.p) * slope.q > _MOST_STEPS:
            raise NotClosed
        self.positive.append(z)
        p, direction = S(abs(slope.p)), int(sp.sign(slope))
        rest = {0: log(p), -1: (z - S.Half) * log(p) - (p - 1) * log(2 * sp.pi) / 2}.get(m, S.Zero)
        unit = partial(_polygamma, m)
        parts = (self._stepped(polynomial, (z + r) / p, direction, slope.q, unit) for r in range(p))
        return Add(*parts) / p ** (m + 1) + self._fraction(polynomial * rest)

    def _stepped(self, polynomial: Any, z: Any, direction: int, q: int, unit: Any) -> Expr:
        """Where z steps by direction/q. The unit antidifferences at z, z + 1/q, ... add up to one for 1/q."""
        k = self._k
        in_z = Poly(polynomial.xreplace({k: direction * q * (_Z - z.subs(k, 0))}), _Z)
        start = z if direction == 1 else z + S.One / q
        points = [(start + S(r) / q).expand() for r in range(q)]
        return direction * Add(*(c * unit(j, point) for (j,), c in in_z.terms() for point in points))

    def _geometric(self, polynomial: Any, ratio: Expr) -> Expr:
        if ratio == 1:
            return self._fraction(polynomial)
        if ratio.has(sp.Function) and not ratio.is_number and not isinstance(ratio, sp.exp):
            raise NotClosed
        self.nonzero.append(ratio - 1)
        total, difference, weight = S.Zero, Poly(polynomial, self._k), 1 / (ratio - 1)
        while not difference.is_zero:
            total += weight * difference.as_expr()
            difference, weight = difference.shift(1) - difference, -weight * ratio / (ratio - 1)
        return total


def summands(term: Any, index: Symbol) -> tuple[Expr, ...]:
    """The terms of `term`, with the products multiplied out that hold more than a rational function."""
    if term.is_Add:
        return tuple(part for argument in term.args for part in summands(argument, index))
    for factor in term.args if term.is_Mul else ():
        if factor.is_Add and factor.has(index) and not factor.is_rational_function(index):
            rest = Mul(*(other for other in term.args if other is not factor))
            return tuple(part for argument in factor.args for part in summands(argument * rest, index))
    return (term,)


def geometric_ratio(term: Any, index: Symbol) -> Expr | None:
    """r, if `term` is a constant times r^index."""
    ratio = S.One
    for base, exponent in (factor.as_base_exp() for factor in Mul.make_args(term) if factor.has(index)):
        if base.has(index) or not exponent.is_polynomial(index) or exponent.diff(index).has(index):
            return None
        ratio *= base ** exponent.diff(index)
    return ratio


def split_powers(function: Any, v: Expr, u: Symbol) -> tuple[Expr, int, Any]:
    """(s, n, g) for which `function` is v^(s - 1) ln(v)^n g."""
    s, n, rest = S.One, 0, S.One
    for factor in Mul.make_args(function):
        base, exponent = factor.as_base_exp()
        if not exponent.has(u) and (base == v or (base == -v and exponent.is_Integer)):
            s, rest = s + exponent, rest * (1 if base == v else (-1) ** exponent)
        elif base == log(v) and exponent.is_Integer and exponent > 0:
            n += int(exponent)
        else:
            rest *= factor
    return s, n, rest


def as_gammas(term: Any) -> Any:
    """With factorials, binomial coefficients and their like written in the gamma function."""
    while calls := term.atoms(*GAMMA_RATIOS, sp.catalan):
        term = term.xreplace({call: by_definition(call) for call in calls})
    return term


def _is_opaque(node: Any, k: Symbol) -> bool:
    return not node.has(k) and not (node.is_Pow and node.exp.is_Integer)


def _denominators(rational: Any, k: Symbol) -> list[tuple[Expr, int]]:
    return [(f, n) for f, n in sp.factor_list(sp.denom(sp.together(rational)))[1] if f.has(k)]  # pyright: ignore


def _power(s: Any, j: int, z: Any) -> Expr:
    """The antidifference of z^(s + j)."""
    s += j
    if not s.is_Integer:
        return -zeta(-s, z)
    if s >= 0:
        return sp.bernoulli(s + 1, _Z).xreplace({_Z: z}) / (s + 1)
    return (-1) ** (-s - 1) * polygamma(-s - 1, z) / factorial(-s - 1)


def _log(j: int, z: Any) -> Expr:
    """The antidifference of z^j ln(z)."""
    if j > 1:
        raise NotClosed
    return (z - 1) * loggamma(z) - logbarnesg(z) if j else loggamma(z)


def _polygamma(m: Any, j: int, z: Any) -> Any:
    """The antidifference of z^j polygamma(m, z), by Abel's summation."""
    if m == -1:
        if j:
            raise NotClosed
        return logbarnesg(z)
    running = _power(S.Zero, j, _Z)
    rest = Add(*(c * _power(-m - 1, i, z) for (i,), c in Poly(running.subs(_Z, _Z + 1), _Z).terms()))
    return running.subs(_Z, z) * polygamma(m, z) - (-1) ** m * factorial(m) * rest
