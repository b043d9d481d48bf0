"""E, Var, cumulant, P and CornishFisher at a point, from the referee's sums and quadratures."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from math import prod
from typing import Any

import sympy as sp

from ...notation import FUNCTIONS, laws
from ...notation.operators import Cumulant, Mean, Operator, Probability, random_parts
from ...numeric import expectations, variables
from ...numeric.expectations import NoExpectation, Statistic
from ...numeric.precision import Context, Real, real
from .errors import SeemsDivergent

Numbers = frozenset[tuple[sp.Symbol, sp.Expr]]

_GUARD_BITS = 40
_LOGARITHMS = (sp.log, sp.polygamma)


def value(ctx: Context, node: Any, point: Mapping[str, Any]) -> Real:
    """The value of an operator, right to the precision of `ctx`."""
    numbers = frozenset((s, sp.S(point[s.name])) for s in node.free_symbols if s.name in point)
    try:
        return ctx.convert(_value(ctx, node, numbers, ctx.prec))
    except NoExpectation as error:
        raise SeemsDivergent(str(error)) from None


@lru_cache(maxsize=256)
def _value(ctx: Context, node: Any, numbers: Numbers, prec: int) -> Real:
    # The size of the parameters, a multiple of which cancels in a density or a cumulant.
    bits = max((abs(int(x)).bit_length() for _, x in numbers), default=0)
    tolerance, r = ctx.ldexp(1, -prec), int(node.setting) if isinstance(node, Cumulant) else 2
    statistic = without_means(
        node.statistic - node.setting if isinstance(node, Probability) else node.statistic
    )
    own = random_parts(statistic)
    if any(isinstance(law, laws.Cumulants) for law in own):
        raise ValueError("cumulants alone fix no law to sum or integrate over")
    with ctx.workprec(prec + (r + 1) * bits + _GUARD_BITS):

        def number(constant: Any) -> Real:
            return _compiled(ctx, constant, [], numbers)([])

        given = [getattr(variables, type(law).__name__)(ctx, *map(number, law.parameters)) for law in own]
        if not all(v.recurrence(1)[1] > 0 and (v.ends[1] == ctx.inf or ctx.isint(v.ends[1])) for v in given):
            raise ValueError("a law has no such parameters")
        f = _finite(ctx, _compiled(ctx, statistic, own, numbers))
        if isinstance(node, Cumulant):
            rough = (FUNCTIONS[type(call)].is_piecewise for call in statistic.atoms(*FUNCTIONS))
            return expectations.cumulant(ctx, given, f, r, tolerance, not any(rough))
        if isinstance(node, Probability):
            return expectations.probability(ctx, given, f, tolerance)
        return expectations.quantile(ctx, given, f, number(node.setting), tolerance)


def _finite(ctx: Context, f: Statistic) -> Statistic:
    def checked(x: Sequence[Real]) -> Real:
        try:
            if ctx.isfinite(result := f(x)) and not ctx.im(result):
                return ctx.re(result)
        except ZeroDivisionError:
            pass
        raise NoExpectation("the statistic is not real and finite at every value, so it has no expectation")

    return checked


def _compiled(ctx: Context, statistic: Any, own: list[Any], numbers: Numbers) -> Statistic:
    """`statistic` as a function of the values of the variables `own`. A repeated part is computed once."""

    @cache
    def part(node: Any) -> Statistic:
        if node in own:
            place = own.index(node)
            return lambda x: x[place]
        if isinstance(node, Operator):
            number = _value(ctx, node, numbers, ctx.prec)
        elif _is_plain(node):
            if (exact := node.xreplace(dict(numbers))).free_symbols:
                raise ValueError(f"{node} has no value")
            number = real(ctx, exact if exact.is_Rational else exact.evalf(ctx.dps + 5))
        elif random_parts(node):
            return _cached_last(_applied(ctx, node, list(map(part, node.args))))
        else:
            number = _applied(ctx, node, list(map(part, node.args)))([])
        return lambda x: number

    return part(statistic)


def _is_plain(node: Any) -> bool:
    """Whether SymPy can put numbers in, and keep floor(n p) exact. It would never finish n! or p^n."""
    if isinstance(node, Operator | laws.RandomVariable):
        return False
    is_step = type(node) in FUNCTIONS and FUNCTIONS[type(node)].is_piecewise
    is_arithmetic = node.is_Add or node.is_Mul or (node.is_Pow and node.exp.is_Integer)
    return not node.args or ((is_step or is_arithmetic) and all(map(_is_plain, node.args)))


def _cached_last(f: Statistic) -> Statistic:
    """`f`, which keeps its value at the last point."""
    last: list[Any] = [None, None]

    def at(x: Sequence[Real]) -> Real:
        if last[0] is not x:
            last[:] = x, f(x)
        return last[1]

    return at


def _applied(ctx: Context, node: Any, parts: list[Statistic]) -> Statistic:
    """The head of `node`, on these arguments."""
    if node.is_Add:
        return lambda x: ctx.fsum(part(x) for part in parts)
    if node.is_Mul:
        first, last = (
            [p for p, a in zip(parts, node.args, strict=True) if a.has(*_LOGARITHMS) == flag]
            for flag in (False, True)
        )
        # 0 ln 0 is 0.
        return lambda x: (weight := _product(first, x)) and (weight * _product(last, x) if last else weight)
    if node.is_Pow and node.exp.is_Integer:
        return lambda x, n=int(node.exp): parts[0](x) ** n
    if node.is_Pow:
        return lambda x: ctx.power(parts[0](x), parts[1](x))
    if type(node) not in FUNCTIONS:
        raise ValueError(f"{node.func} has no numerical form inside an expectation")
    row = FUNCTIONS[type(node)]
    return lambda x: row.in_mpmath(ctx, *(part(x) for part in parts))


def _product(factors: list[Statistic], x: Sequence[Real]) -> Real:
    return prod(factor(x) for factor in factors)


def without_means(statistic: Any) -> Any:
    """The statistic in independent variables, where the law of its means is known."""
    normals = sorted((law for law in statistic.atoms(laws.Normal)), key=str)

    def rewrite(node: Any) -> Any:
        if not isinstance(node, Mean):
            return (
                node
                if isinstance(node, Operator) or not node.has(Mean)
                else node.func(*map(rewrite, node.args))
            )
        inner = {part: sp.Dummy() for part in random_parts(node.args[0]) if isinstance(part, Mean)}
        body: Any = node.args[0].xreplace(inner)
        names = {law: sp.Dummy() for law in random_parts(body)}
        if not (body := body.xreplace(names)).is_polynomial(*names.values()):
            raise ValueError(f"the law of {node} is not known")
        terms = sp.Poly(body, *names.values(), domain=sp.EX).terms() if names else [((), body)]
        total = sp.Add(
            *(c * _mean_of(dict(zip(names, k, strict=True)), node.args[1], normals) for k, c in terms)
        )
        return total.xreplace({dummy: rewrite(part) for part, dummy in inner.items()})

    return rewrite(statistic)


def _mean_of(powers: dict[Any, int], size: Any, normals: list[Any]) -> Any:
    """The mean of a monomial. Those of products of normal variables come from Bartlett's decomposition."""
    is_binary = {law: isinstance(law, laws.Binomial) and law.parameters[0] == 1 for law in powers}
    factors = [law for law, k in powers.items() for _ in range(min(k, 1) if is_binary[law] else k)]
    match factors:
        case []:
            return sp.S.One
        case [laws.Normal() as law]:
            return laws.Normal(law.name, law.parameters[0], law.parameters[1] / sp.sqrt(size))
        case [laws.Binomial() | laws.Poisson() | laws.Gamma() as law]:
            return law.func(law.name, size * law.parameters[0], *law.parameters[1:]) / size
        case [laws.Normal() as first, laws.Normal() as second]:

            def entry(i: int, j: int) -> Any:
                name = f"T[{i},{j}]"
                return sp.sqrt(laws.Gamma(name, (size - 1 - i) / 2, 2)) if i == j else laws.Normal(name, 0, 1)

            i, j = normals.index(first), normals.index(second)
            scatter = sp.Add(*(entry(i, k) * entry(j, k) for k in range(min(i, j) + 1)))
            means = sp.Mul(*(_mean_of({law: 1}, size, normals) for law in factors))
            return means + first.parameters[1] * second.parameters[1] * scatter / size
    raise ValueError("the joint law of these means is not known")
