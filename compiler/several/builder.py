"""Choosing the few forms that cover the domain, and printing and checking the file that holds them."""

from collections.abc import Iterator
from functools import cache
from itertools import chain, combinations, islice, zip_longest
from typing import Any, NamedTuple

import numpy as np
import sympy as sp
from sympy import Expr, S, loggamma, polygamma

from ...derive.fitting.program import in_primitives
from ...derive.fitting.zones import fit
from ...derive.kernels import Kernel
from ...derive.kernels.printer import definition, docstring, loaded
from ...derive.kernels.targets import numpy
from ..check import Measurement, check_limit, measure
from ..problem import Problem
from ..referee import Referee
from . import points
from .forms import (
    StirlingRemainder,
    as_expm1,
    in_logarithms,
    pivoted,
    scaled,
    separated,
    split_gammas,
    stabilized,
    stirling,
)
from .printing import FormPrinter, NoForm, Z, in_mpmath
from .regrouping import Regrouping

TOLERANCE = 1e-13
_MOST_REGROUPED, _MOST_SCALED, _MOST_FORMS, _MOST_LIMITS = 36, 16, 8, 8


class Form(NamedTuple):
    """An expression that equals the formula, or does so where the first of `where` alone is zero."""

    expression: Expr
    where: tuple[Expr, ...] = ()
    in_double_doubles: bool = False


class SeveralVariables:
    """Builds the one file of a function of several variables."""

    def __init__(self, problem: Problem, name: str, summary: str) -> None:
        self._problem, self._name, self._summary = problem, name, summary
        self.referee = Referee(problem.formula, problem.arguments)
        self._ordinary = self._sample(4000, points.ORDINARY)
        if self._ordinary.shape[1] < 20:
            raise ValueError(
                f"the domain '{problem.domain}' is empty, or too thin for points to be drawn from it"
            )
        self._unusual = np.hstack([self._sample(1000, points.ORDINARY, 0.5), self._sample(500, points.WIDE)])
        self._sign = cache(self._sign_on_sample)
        self._forms = self._chosen()

    def checked(self, target: Any) -> tuple[str, Measurement]:
        """The code, and its errors."""
        if target is not numpy:
            raise ValueError("a function of several arguments has only the target 'numpy'; set all but one")
        source = self._module(self._forms)
        samples = [(300, points.ORDINARY, 0), (150, points.ORDINARY, 0.5), (100, (-1, 1), 0)]
        samples += [(60, points.WIDE, 0.2), (16, points.EXTREME, 0)]
        columns = np.hstack([self._sample(*sample) for sample in samples])
        function = loaded(source, self._name)
        columns = np.hstack([columns, _beside_zeros(function, columns[:, :550], self._problem)])
        checked = list(map(tuple, columns.T.tolist()))
        pairs = sp.sift(
            zip(checked, function(*columns).tolist(), strict=True), lambda p: self._is_regular(p[0])
        )
        names, regular = list(map(str, self._problem.arguments)), pairs[True]
        errors = measure(self.referee, names, [p for p, _ in regular], [y for _, y in regular], TOLERANCE)
        direction, _ = points.inward(self._problem.domain, self._problem.arguments)
        for point, y in pairs[False][:_MOST_LIMITS]:
            check_limit(self.referee, names, point, direction, y, TOLERANCE)
        return source, errors

    def _is_regular(self, point: tuple[float, ...]) -> bool:
        """False where the formula has no value on a bound, on a diagonal or at whole numbers."""
        domain, values = self._problem.domain, dict(zip(self._problem.arguments, point, strict=True))
        is_special = len(set(point)) < len(point) or len(domain.whole) > 1
        is_special = is_special or any(x % 1 == 0 and abs(x) < 4 for x in point)
        is_special = is_special or any(sp.sympify(c.gap.xreplace(values)).is_zero for c in domain.conditions)
        return not is_special or self.referee.is_defined(point)

    def _sample(self, count: int, decades: Any, special: float = 0) -> Any:
        return points.sample(self._problem.domain, self._problem.arguments, count, decades, special)

    def _sign_on_sample(self, expression: Any) -> int:
        """A wrong answer costs only speed: the logarithm of a negative number fails its bound."""
        if expression.is_number:
            return int(sp.sign(expression)) if expression.is_real else 0
        if not expression.is_rational_function():
            positive = {x: sp.Dummy(positive=True) for x in expression.free_symbols if self._sign(x) > 0}
            return int(bool(expression.xreplace(positive).is_positive))
        with np.errstate(all="ignore"):
            columns = dict(zip(self._problem.arguments, self._ordinary, strict=True))
            values = points.evaluated(expression, columns)
        return int((values >= 0).all()) - int((values <= 0).all())

    def _candidates(self, formula: Any) -> Iterator[Expr]:
        logarithmic = in_logarithms(formula, self._sign)
        variants = [logarithmic, *pivoted(logarithmic, self._sign), as_expm1(formula, self._sign)]
        variants = list(dict.fromkeys(variants))
        yield from (formula, *variants)
        regrouped = [
            islice(Regrouping(split_gammas(v), self._sign).forms(), _MOST_REGROUPED) for v in variants
        ]
        yield from filter(None, chain.from_iterable(zip_longest(*regrouped)))
        halved: Any = formula.replace(sp.cos, lambda u: 1 - 2 * sp.sin(u / 2) ** 2)
        if (apart := separated(formula if halved == formula else sp.expand_mul(halved))) != formula:
            yield from (apart, *islice(self._candidates(apart), 8))

    def _faces(self, formula: Any) -> Iterator[Form]:
        """The formula on each closed linear bound; and on each diagonal where it vanishes."""
        gaps = [c.gap for c in self._problem.domain.conditions if c.relation in ("<=", ">=")]
        diagonals = [a - b for a, b in combinations(self._problem.arguments, 2)]
        for gap in gaps + diagonals:
            x = min(gap.free_symbols, key=str, default=None)
            if x is None or not gap.diff(x).is_number:
                continue
            face = formula.subs(x, root := x - gap / gap.diff(x))
            divisors = {p.base.subs(x, root) for p in formula.atoms(sp.Pow) if p.exp.is_negative}
            where = (gap, *(d for d in sp.ordered(divisors) if d.is_polynomial() and not d.is_number))
            if face == 0 or (gap in gaps and not face.has(S.NaN, S.ComplexInfinity, S.Infinity, -S.Infinity)):
                yield from (Form(stabilized(form), where) for form in islice(self._candidates(face), 4))

    def _chosen(self) -> list[Form]:
        """Greedily, the forms that pass their bound at the most points left; then those in double-doubles."""
        formula = in_primitives(self._problem.formula)
        candidates, doubled = [], []
        for equal in dict.fromkeys([formula, *scaled(formula, self._sign)]):
            forms = islice(self._candidates(equal), None if equal is formula else _MOST_SCALED)
            candidates += [Form(stabilized(f, first)) for f in forms for first in (False, True)]
            logarithmic = in_logarithms(equal, self._sign)
            doubled += [
                Form(stabilized(f), (), True) for f in (logarithmic, *pivoted(logarithmic, self._sign))
            ]
        candidates = list(filter(self._prints, dict.fromkeys([*candidates, *self._faces(formula), *doubled])))
        printed: Any = loaded(self._module(candidates), f"_{self._name}_FORMS") if candidates else []
        columns = np.hstack([self._ordinary, self._unusual])
        left = np.where(np.arange(columns.shape[1]) < self._ordinary.shape[1], 1, 0.25)
        passes, chosen = {}, []
        with np.errstate(all="ignore"):
            for candidate, (arithmetic, form) in zip(candidates, printed, strict=True):
                passes[candidate] = form(*map(arithmetic, columns)).passes()
        for in_double_doubles in (False, True):
            tier = [form for form in candidates if form.in_double_doubles == in_double_doubles]
            for _ in range(_MOST_FORMS if tier else 0):
                # Of forms that cover about the same, the first is the cheapest.
                gains = [(left * passes[form]).sum() for form in tier]
                if max(gains) < (0.25 if in_double_doubles else 2):
                    break
                chosen.append(
                    next(f for f, gain in zip(tier, gains, strict=True) if gain >= 0.98 * max(gains))
                )
                left = left * ~passes[chosen[-1]]
        return chosen

    def _prints(self, form: Form) -> bool:
        try:
            printer = FormPrinter(
                numpy.Printer(), self._problem.arguments, lambda f: _kernel(f).name, form.in_double_doubles
            )
            printer.function("_", "", form.expression, form.where)
        except NoForm:
            return False
        return True

    def _module(self, forms: list[Form]) -> str:
        problem, printer = self._problem, numpy.Printer()
        name, helpers = printer.public(self._name), []

        @cache
        def compiled(function: Expr) -> str:
            called = f"_{name}_special{compiled.cache_info().currsize}"
            kernel = _kernel(function)
            helpers.extend(
                printer.on_block(Kernel(called, kernel.summary, (Z,), (), None, kernel.tables, kernel.zones))
            )
            return called

        names = list(map(printer.expression, problem.arguments))
        listed, table, bodies = ", ".join(names), [], []
        for k, (expression, where, in_double_doubles) in enumerate(forms):
            about = (
                "In double-doubles."
                if in_double_doubles
                else "In doubles."
                if not where
                else f"Where {where[0]} = 0."
            )
            form = FormPrinter(printer, problem.arguments, compiled, in_double_doubles)
            bodies.append(form.function(f"_{name}_form{k}", about, expression, where))
            arithmetic = "BoundedDoubleDouble" if in_double_doubles else "Bounded"
            printer.needs.add(arithmetic)
            table.append(f"    ({arithmetic}, _{name}_form{k}),")
        printer.needs |= {"blockwise", "cascade", "converged"}
        by_name = ", ".join(f"{x!r}: {x}" for x in names)
        entry = [*docstring(self._summary), f"return blockwise(_{name}_block, {{{by_name}}}, 1 << 18)"]
        block = list(printer.steps(Kernel("", "", problem.arguments, problem.requirements)))
        block.append(f"return cascade(({listed}), _{name}_FORMS, _{name}_fallback)")
        directions = points.inward(problem.domain, problem.arguments)
        fallback = ["import mpmath", "", "ctx = mpmath.MPContext()"]
        fallback.append(
            f"return [converged(ctx, _{name}_exact, point, {directions}) for point in zip(*columns)]"
        )
        return printer.file(
            [
                definition(name, names, entry),
                definition(f"_{name}_block", names, block),
                *bodies,
                in_mpmath(
                    printer, f"_{name}_exact", problem.arguments, stabilized(in_primitives(problem.formula))
                ),
                definition(f"_{name}_fallback", ["*columns"], fallback),
                *helpers,
            ],
            "\n".join([f"_{name}_FORMS = (", *table, ")"]),
        )


@cache
def _kernel(function: Any) -> Kernel:
    """A function of `Z` on the real line, or else on the positive one. Elsewhere it gives NaN."""
    if isinstance(function, StirlingRemainder):
        m = function.args[0]
        function = (loggamma(Z) if m == -1 else polygamma(m, Z)) - stirling(m, Z)
    positive = [sp.Interval.open(0, sp.oo)]
    for intervals in (
        [positive]
        if function.has(loggamma, polygamma, sp.gamma)
        else [[sp.Interval(-sp.oo, sp.oo)], positive]
    ):
        try:
            zones, tables, _ = fit(function, Z, intervals)
        except ValueError:
            continue
        return Kernel("special", f"{function}.", (Z,), (), None, tables, zones)
    raise NoForm


def _beside_zeros(function: Any, columns: Any, problem: Problem) -> Any:
    """Points close to where the function changes sign, by bisection between points of the domain."""
    signs = np.sign(function(*columns))
    count = min(12, (signs > 0).sum(), (signs < 0).sum())
    above, below = columns[:, signs > 0][:, :count], columns[:, signs < 0][:, :count]
    whole = np.array([[x.name in problem.domain.whole] for x in problem.arguments])
    for _ in range(24 if count else 0):
        middle = np.where(
            above * below > 0, np.sign(above) * np.sqrt(abs(above * below)), (above + below) / 2
        )
        middle = np.where(whole, np.rint(middle), middle)
        for condition in problem.domain.conditions:
            is_in = points.evaluated(condition.relational, dict(zip(problem.arguments, middle, strict=True)))
            middle = np.where(is_in, middle, above)
        is_above = function(*middle) > 0
        above, below = np.where(is_above, middle, above), np.where(is_above, below, middle)
    return above
