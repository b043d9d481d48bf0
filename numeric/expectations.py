"""Cumulants, distribution functions and quantiles of a function of independent variables.

A lattice that is small enough is summed exactly. A smooth function is otherwise integrated by each law's own
Gauss rule, with more points until two rules agree; or, in one variable, by the double exponential rule.
Results are right to `tolerance` times one plus their size, and what is out of reach raises ValueError.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import pairwise, product
from math import comb, prod

from .precision import Context, Real
from .rules import Rule, gauss
from .variables import Variable

Statistic = Callable[[Sequence[Real]], Real]

_COUNTS = (2, 3, 4, 5, 6, 7, 8, 10, 13, 16, 24, 32)
_FEW_VALUES, _MOST_VALUES = 400, 20_000
_MOST_HALVINGS, _FURTHEST = 9, 14


def cumulant(
    ctx: Context, variables: Sequence[Variable], f: Statistic, r: int, tolerance: Real, is_smooth: bool
) -> Real:
    """The r-th cumulant of f. Unless it `is_smooth`, it may have kinks or jumps that a Gauss rule misses."""
    size = prod(_last(v) + 1 for v in variables) if all(v.is_lattice for v in variables) else ctx.inf
    if is_smooth and size > _FEW_VALUES:
        _probe_tails(ctx, variables, f)
        with suppress(_NotConverged):
            return _by_gauss_rules(ctx, variables, f, r, tolerance)
    if size <= _MOST_VALUES:
        _probe_tails(ctx, variables, f)
        masses = [
            [(x, ctx.exp(v.log_density(x))) for x in map(ctx.mpf, range(_last(v) + 1))] for v in variables
        ]
        return _cumulant(ctx, _values(ctx, masses, f), r)
    if len(variables) > 1 or variables[0].is_lattice or not is_smooth:
        raise _NotConverged
    return _by_trapezoids(ctx, variables[0], f, r, tolerance)


def probability(ctx: Context, variables: Sequence[Variable], f: Statistic, tolerance: Real) -> Real:
    """P(f <= 0): given the other variables, a difference of values of one distribution function."""
    continuous = [i for i, v in enumerate(variables) if not v.is_lattice]
    if not continuous:  # rounding must not move a value off the boundary
        return cumulant(ctx, variables, lambda x: ctx.mpf(f(x) <= tolerance), 1, tolerance, False)

    # The conditional probability is smoothest in the others if the pivot is what moves f most.
    start = _typical(variables)
    pivot = max(continuous, key=lambda i: abs(_moved(f, start, i, variables[i].mean) - f(start)))

    seen = set()

    def given(others: Sequence[Real]) -> Real:
        seen.add(mass := _mass(ctx, variables[pivot], lambda x: f([*others[:pivot], x, *others[pivot:]])))
        return mass

    found = _by_gauss_rules(ctx, [*variables[:pivot], *variables[pivot + 1 :]], given, 1, tolerance)
    if continuous[1:] and seen <= {0, 1}:  # the event's boundary may lie between or beyond the nodes
        raise _NotConverged
    return found


def quantile(ctx: Context, variables: Sequence[Variable], f: Statistic, z: Real, tolerance: Real) -> Real:
    """The x at which P(f <= x) is Phi(z)."""
    if any(v.is_lattice for v in variables):
        raise ValueError("a lattice variable has no such quantile")
    values = _values(ctx, [gauss(ctx, v.recurrence, 3) for v in variables], f)
    mean, sd = _cumulant(ctx, values, 1), ctx.sqrt(_cumulant(ctx, values, 2))

    def excess(t: Real) -> Real:
        return probability(ctx, variables, lambda x: f(x) - mean - sd * t, tolerance) - ctx.ncdf(z)

    return mean + sd * ctx.findroot(excess, (z, z + ctx.one / 1000), tol=tolerance)


class NoExpectation(ValueError):
    """The expectation may not exist."""


class _NotConverged(ValueError):
    def __init__(self) -> None:
        super().__init__("no exact sum or quadrature reaches this expectation")


def _values(ctx: Context, rules: list[Rule], f: Statistic) -> Rule:
    return [(f([x for x, _ in row]), ctx.fprod(w for _, w in row)) for row in product(*rules)]


def _cumulant(ctx: Context, values: Rule, r: int) -> Real:
    mean, moments, cumulants = ctx.fdot(values), [1, 0], [0, 0]
    for n in range(2, r + 1):
        moments.append(ctx.fsum(w * (x - mean) ** n for x, w in values))
        lower = sum(comb(n - 1, j - 1) * cumulants[j] * moments[n - j] for j in range(2, n))
        cumulants.append(moments[n] - lower)
    return cumulants[r] if r > 1 else mean


def _typical(variables: Sequence[Variable]) -> list[Real]:
    """A point of the support that is near the mean, and special in no way."""
    steps = (min(v.sd, v.ends[1] - v.mean) / (7 + i) for i, v in enumerate(variables))
    return [v.mean + step for v, step in zip(variables, steps, strict=True)]


def _moved(f: Statistic, point: list[Real], i: int, x: Real) -> Real:
    return f([*point[:i], x, *point[i + 1 :]])


def _by_gauss_rules(
    ctx: Context, variables: Sequence[Variable], f: Statistic, r: int, tolerance: Real
) -> Real:
    """A cumulant by Gauss rules. A variable that f ignores, as r does the means, takes one point."""
    start = _typical(variables)
    value, previous = f(start), None
    matters = [
        len(variables) == 1 or abs(_moved(f, start, i, v.mean) - value) > tolerance * (1 + abs(value)) / 2**20
        for i, v in enumerate(variables)
    ]
    if not any(matters):
        return value * (r == 1)
    counts = [count for count in _COUNTS if count ** sum(matters) <= _MOST_VALUES]
    for count in counts:
        rules = [
            gauss(ctx, v.recurrence, int(min(count, _last(v) + 1)) if v.is_lattice else count)
            if used
            else [(x, 1)]
            for v, x, used in zip(variables, start, matters, strict=True)
        ]
        value = _cumulant(ctx, _values(ctx, rules, f), r)
        if previous is not None:
            if (change := abs(value - previous) / (1 + abs(value))) < tolerance:
                return value
            # The digits grow no faster than the points, so slow convergence cannot reach the tolerance.
            if count >= 5 and change ** (counts[-1] / count * 1.3) > tolerance:
                break
        previous = value
    raise _NotConverged


def _last(variable: Variable) -> int:
    """The largest value of a lattice variable that has any weight."""
    return int(min(variable.ends[1], variable.mean + 2 * variable.reach * variable.sd + variable.ctx.prec))


def _probe_tails(ctx: Context, variables: Sequence[Variable], f: Statistic) -> None:
    """Refuse a function that is not finite far from the mean, or that outweighs the probability there."""
    centre = [ctx.nint(x) if v.is_lattice else x for v, x in zip(variables, _typical(variables), strict=True)]
    typical = 1 + abs(f(centre))
    for i, v in enumerate(variables):
        (low, high), scale = v.ends, ctx.ceil(abs(v.mean) + v.reach * v.sd)
        near = [0, 1, 2, 3, high] if v.is_lattice else [v.mean / 1000] if v.mean else []
        for x in [*near, *(sign * scale * k for sign in (1, -1) for k in (10, 1000, 10**9 * scale))]:
            if low <= x <= high and ctx.isfinite(x):
                size = abs(_moved(f, centre, i, ctx.mpf(x))) * (1 if v.is_lattice else v.sd) / typical
                if size and abs(x - v.mean) > v.reach * v.sd and ctx.log(size) + v.log_density(x) > 0:
                    raise NoExpectation("the tails dominate this expectation, if it exists")


def _cuts(v: Variable) -> list[Real]:
    steps = (
        sign * k * v.sd for sign in (-1, 1) for k in (0.1 * sign + 0.13, 1.5, 4, 10, v.reach, v.reach**2)
    )
    return sorted(x for step in steps if v.ends[0] < (x := v.mean + step) < v.ends[1])


def _by_trapezoids(ctx: Context, v: Variable, f: Statistic, r: int, tolerance: Real) -> Real:
    """A cumulant by the double exponential rule, whose step is halved until the value converges."""
    values: Rule = []
    previous = None
    for level in range(1, _MOST_HALVINGS + 1):
        step, small = ctx.ldexp(1, -level), tolerance / 2**20
        for sign in (1, -1):
            for k in range(sign < 0 or level > 1, _FURTHEST << level, 1 + (level > 1)):
                x, density = v.unbounded(ctx.sinh(t := sign * k * step))
                values.append((y := f([x]), weight := density * ctx.cosh(t)))
                if k * step > 1 and weight * (1 + abs(y)) ** r < small:
                    break
            else:
                raise NoExpectation("this expectation does not converge")
        value = _cumulant(ctx, [(y, weight * step) for y, weight in values], r)
        if previous is not None and abs(value - previous) < tolerance * (1 + abs(value)):
            return value
        previous = value
    raise _NotConverged


def _mass(ctx: Context, v: Variable, g: Callable[[Real], Real]) -> Real:
    """P(g <= 0), from the changes of sign on a grid."""
    inner = [
        v.mean + (end - v.mean) * (1 - ctx.mpf(2) ** -k)
        for end in v.ends
        if ctx.isfinite(end)
        for k in (3, ctx.prec // 2)
    ]
    grid = [(x, g(x) <= 0) for x in sorted([*_cuts(v), *(() if v.is_narrow else inner)])]
    total = ctx.mpf(grid[-1][1])
    for (a, was_below), (b, is_below) in pairwise(grid):
        if was_below != is_below:
            t = ctx.findroot(
                lambda t, a=a, b=b: g(a + t * (b - a)), (0, 1), solver="anderson", verify=False, maxsteps=200
            )
            total += v.cdf(a + t * (b - a)) * (1 if was_below else -1)
    return total
