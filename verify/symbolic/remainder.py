"""The size of the error that an asymptotic claim allows."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from typing import Any

import sympy as sp
from sympy import Dummy, Expr, Rational, S, Symbol

from ... import derive
from ...notation import BigO, Domain, LittleO, plain
from .growth import growth_sign


@dataclass(frozen=True)
class Remainder:
    """O or o of ``scale * log(variable)**logs / variable**power``.

    `scale` holds what is no numeric power of the variable, such as nu^-n or exp(-n). Both sides of the
    claim are divided by it before they are expanded.
    """

    variable: Symbol
    power: Fraction
    little: bool
    logs: int = 0
    scale: Expr = S.One
    constant: Expr = S.One  # it matters only where it is 0

    @classmethod
    def of(cls, size: Any, variable: Symbol, little: bool) -> "Remainder":
        """The remainder as large as the expression `size`."""
        x = Dummy(positive=True)
        power, logs = Fraction(0), 0
        scale: Any = S.One
        constant: Any = S.One
        factors: Any = sp.Mul.make_args(sp.factor_terms(size.xreplace({variable: x})))
        for factor in factors:
            base, exponent = factor.as_base_exp()
            number, rest = exponent.as_coeff_Add()
            if not factor.has(x):
                constant *= factor
            elif base == x:
                power, scale = power - Fraction(number.p, number.q), scale * x**rest
            elif base == sp.log(x) and exponent.is_Integer:
                logs += int(exponent)
            elif (leading := _leading(factor.xreplace({x: variable}), variable)) is None:
                scale *= factor
            else:
                power, logs = power + leading[0], logs + leading[1]
        return cls(variable, power, little, logs, scale.xreplace({x: variable}), constant)

    def is_exceeded_by(self, power: Fraction, logs: int) -> bool:
        """Whether a term ``log(variable)**logs / variable**power`` is too large to be part of it."""
        return (power, -logs) < (self.power, -self.logs) or (self.little and self.is_met_by(power, logs))

    @property
    def vanishes(self) -> bool:
        """Whether it is a power or a logarithm that tends to 0."""
        return self.scale == 1 and (self.power, -self.logs) > (0, 0)

    def is_met_by(self, power: Fraction, logs: int) -> bool:
        """Whether such a term is exactly of its size."""
        return (power, logs) == (self.power, self.logs)

    def order(self, power: Fraction) -> Any:
        """The power of 1/variable that `power` stands for, a symbolic one included."""
        base, exponent = self.scale.as_base_exp()
        return Rational(power) - exponent if base == self.variable else power

    def term(self, power: Fraction) -> Expr:
        """``scale / variable**power``."""
        return sp.powsimp(self.scale * self.variable ** -Rational(power))

    @property
    def size(self) -> Expr:
        """What stands inside the O or o."""
        return self.term(self.power) * sp.log(self.variable) ** self.logs

    def at(self, values: Mapping[Any, Any]) -> "Remainder":
        """The remainder with these values in place of symbols."""
        return Remainder.of(self.size.subs(values), self.variable, self.little) if self.scale != 1 else self

    def __str__(self) -> str:
        return f"{'o' if self.little else 'O'}({plain(self.size)})"


def separated(
    formula: Any, variable: Symbol, rewrite: Callable[[Expr], Expr]
) -> tuple[Expr, Remainder | None]:
    """The formula without its O terms, wherever they stand, and the remainder that they add up to."""
    marks = {term: Dummy() for term in formula.atoms(BigO, LittleO)}
    if not marks:
        return formula, None
    marked = formula.xreplace({term: mark * term.args[0] for term, mark in marks.items()})
    zeros = dict.fromkeys(marks.values(), S.Zero)
    parts = []
    for term, mark in marks.items():
        size = marked.diff(mark).xreplace(zeros).doit(deep=False)
        if size == 0 or size.has(S.NaN, S.ComplexInfinity, BigO, LittleO):
            raise ValueError(f"{plain(term)} must be added to the formula, or to a factor of it")
        if not rewrite(term.args[0]).has(variable) and term.args[0].free_symbols:
            raise ValueError(
                f"{plain(term)} does not hold the large variable, {variable}; name it with variable="
            )
        parts.append(Remainder.of(rewrite(size), variable, isinstance(term, LittleO)))
    _check_linear(
        marked.xreplace(dict.fromkeys(marks.values(), mark := Dummy())), mark, variable, parts, rewrite
    )
    if len({part.scale for part in parts}) > 1:
        raise ValueError(f"the remainders {' and '.join(map(str, parts))} cannot be compared; keep one")
    largest = min(parts, key=lambda part: (part.power, -part.logs, part.little))
    return marked.xreplace(zeros), replace(largest, constant=sp.Add(*(part.constant**2 for part in parts)))


def _check_linear(
    formula: Any, mark: Symbol, variable: Symbol, parts: list[Remainder], rewrite: Callable[[Expr], Expr]
) -> None:
    """Refuse a remainder whose square outweighs it, as in x^(1 + o(1)) or exp(O(1))."""
    if (second := formula.diff(mark, 2).xreplace({mark: S.Zero}).doit(deep=False)) == 0:
        return
    for part in parts:
        ratio = Remainder.of(sp.powsimp(sp.factor_terms(rewrite(second) / part.size)), variable, True)
        if ratio.vanishes or (part.little and ratio.size == 1):
            return
    raise ValueError("this O(...) or o(...) is no small change to the formula; take logarithms of both sides")


def written_powers(formula: Any, variable: Symbol) -> list[Fraction] | None:
    """The powers of 1/variable in a formula that is a finite sum of them, logarithms aside."""
    x = Dummy(positive=True)
    powers = set()
    # Multiplying out a nested fraction would take for ever, and give no finite sum in the end.
    if any(p.base.is_Add and p.base.has(variable) and not p.exp.is_positive for p in formula.atoms(sp.Pow)):
        return None
    terms: Any = sp.Add.make_args(sp.expand(formula.xreplace({variable: x})))
    for term in terms:
        coefficient, exponent = term.xreplace({sp.log(x): Dummy()}).as_coeff_exponent(x)
        if coefficient.has(x) or not exponent.is_Rational:
            return None
        powers.add(-Fraction(exponent.p, exponent.q))
    return sorted(powers)


def written_sizes(formula: Any, variable: Symbol, nested: bool = False) -> list[Remainder]:
    """o() of each term that the formula shows, after any factor.

    Those are the terms of its sums, and the vanishing terms of its exponents. With `nested`, the terms inside
    any other bracket count too, each by its effect on the whole.
    """
    x = Dummy(positive=True)

    def sizes(node: Any) -> list[Any]:
        if not node.has(x):
            return [S.One]
        if node.is_Add:
            return [size for term in node.args for size in sizes(term)]
        if node.is_Mul:
            return [sp.Mul(*parts) for parts in product(*map(sizes, node.args))]
        if node.func is sp.exp:
            small = [
                t
                for t in sp.Add.make_args(node.args[0])
                if Remainder.of(t.subs(x, variable), variable, True).vanishes
            ]
            large = sp.exp(node.args[0] - sp.Add(*small))
            return [large, *(large * term for term in small)]
        if (
            node.func in (sp.sin, sp.cos)
            and not Remainder.of(node.args[0].subs(x, variable), variable, True).vanishes
        ):
            return [S.One]
        if node.is_Pow and node.base.is_negative:
            return [abs(node.base) ** node.exp]
        inner = node.args[0] if node.is_Pow or isinstance(node, sp.log) else S.One
        if nested and any(part.has(x) for part in inner.atoms(sp.Add)):
            return [node, *((node if node.is_Pow else 1) * size / inner for size in sizes(inner))]
        return [node]

    found = dict.fromkeys(sizes(formula.xreplace({variable: x})))
    return [Remainder.of(size.xreplace({x: variable}), variable, little=True) for size in found]


def extreme(sizes: list[Remainder], domain: Domain, smallest: bool) -> Remainder | None:
    """The smallest or the largest of `sizes`; None if they cannot be compared."""
    best = sizes[0]
    for size in sizes[1:]:
        ratio = Remainder.of(sp.powsimp(size.size / best.size), size.variable, True)
        if ratio.scale != 1 and (growth := growth_sign(ratio.scale, size.variable, domain)) is None:
            return None
        is_smaller = ratio.vanishes if ratio.scale == 1 else growth == -1  # pyright: ignore
        best = size if is_smaller == smallest else best
    return best


def through(order: Any, variable: Symbol) -> Remainder:
    """The remainder of a series that is right through ``variable**-order``."""
    number, symbolic = sp.sympify(order, strict=True).as_coeff_Add()
    return Remainder(variable, Fraction(number.p, number.q), little=True, scale=variable**-symbolic)


def relative(
    exact: Expr, formula: Expr, variable: Symbol, order: Fraction, domain: Domain
) -> Remainder | None:
    """For sides that go as exp(x) or n!, the remainder `order` powers below the formula's leading term."""
    if not formula.has(sp.exp, sp.gamma, sp.factorial) and not any(
        power.exp.has(variable) for power in formula.atoms(sp.Pow)
    ):
        return None
    if (
        leading := extreme(written_sizes(formula, variable), domain, smallest=False)
    ) is None or leading.scale == 1:
        return None
    exponential = all(
        factor.as_base_exp()[1].has(variable) or isinstance(factor.as_base_exp()[0], sp.gamma | sp.factorial)
        for factor in sp.Mul.make_args(leading.scale)
    )
    if not exponential or not exact.has(variable) or growth_sign(leading.scale, variable, domain) is None:
        return None
    return replace(leading, power=order, scale=leading.term(leading.power))


def by_logs(coefficient: Any, variable: Symbol) -> dict[int, Expr] | None:
    """A coefficient by powers of log(variable); None unless the rest is constant or oscillates."""
    if not coefficient.has(variable):
        return {0: coefficient}
    logarithm = Dummy()
    parts: dict[int, Expr] = {}
    expanded: Any = sp.expand_mul(coefficient.xreplace({sp.log(variable): logarithm}))
    for term in sp.Add.make_args(expanded):
        factor, degree = term.as_coeff_exponent(logarithm)
        waves = [f for f in sp.Mul.make_args(factor) if f.has(variable, logarithm)]
        if not all(_oscillates(wave, variable) for wave in waves) or not degree.is_Integer:
            return None
        parts[int(degree)] = parts.get(int(degree), S.Zero) + factor
    return parts


def _oscillates(factor: Any, variable: Symbol) -> bool:
    base, exponent = factor.as_base_exp()
    if base == -1:
        return bool(exponent.is_polynomial(variable))
    return isinstance(base, sp.sin | sp.cos) and exponent.is_Integer and exponent > 0 and not base.has(Dummy)


def by_symbolic_powers(coefficient: Any, variable: Symbol) -> dict[Expr, Expr]:
    """A coefficient by the a of its factors variable^-a."""
    if not any(power.base == variable for power in coefficient.atoms(sp.Pow)):
        return {S.Zero: coefficient}
    parts: dict[Any, Expr] = {}
    expanded: Any = sp.expand_mul(coefficient)
    for term in sp.Add.make_args(expanded):
        powers = [f for f in sp.Mul.make_args(term) if f.as_base_exp()[0] == variable]
        shift = -sp.Add(*(f.as_base_exp()[1] for f in powers))
        parts[shift] = parts.get(shift, S.Zero) + term / sp.Mul(*powers)
    return parts


def _leading(factor: Expr, variable: Symbol) -> tuple[Fraction, int] | None:
    """The power and the logarithms of the first term of `factor`, if the engine finds one."""
    for order in (1, 8, 64):
        try:
            series = derive.expand(factor, variable, order)
        except derive.ExpansionError:
            return None
        for power, coefficient in series.terms.items():
            if series.factor != 1 or any(
                wave.has(variable)
                for wave in coefficient.atoms(sp.sin, sp.cos, sp.Pow)
                if wave.as_base_exp()[0] != sp.log(variable)
            ):
                return None
            parts = by_logs(coefficient, variable)
            return (Fraction(power.p, power.q), max(parts)) if parts and power.is_Rational else None  # pyright: ignore
    return None
