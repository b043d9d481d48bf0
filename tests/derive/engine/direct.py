"""Series held against direct summation and quadrature in mpmath."""

import mpmath
import sympy as sp

from entroseries.notation import FUNCTIONS

ctx = mpmath.mp.clone()
ctx.dps = 32


def value(node, at):
    if node.is_Symbol:
        return ctx.convert(at[node.name])
    if node.is_infinite and node.is_Atom:
        return ctx.mpf(float(node))
    if not node.args:
        return ctx.convert(node.evalf(ctx.dps + 5))
    if isinstance(node, sp.Sum | sp.Product | sp.Integral):
        *inner, (index, *ends) = node.limits
        term = node.func(node.function, *inner) if inner else node.function
        low, high = (value(end, at) for end in ends)
        return _iterated(node, lambda k: value(term, at | {index.name: ctx.mpf(k)}), low, high, at)
    if type(node).__name__ == "SumConstant":
        return ctx.convert(node.subs({s: at[s.name] for s in node.free_symbols}).evalf(ctx.dps))
    arguments = [value(argument, at) for argument in node.args]
    if node.is_Add or node.is_Mul:
        return (ctx.fsum if node.is_Add else ctx.fprod)(arguments)
    return ctx.power(*arguments) if node.is_Pow else FUNCTIONS[type(node)].in_mpmath(ctx, *arguments)


def _iterated(node, term, low, high, at):
    if isinstance(node, sp.Integral):
        cuts = sorted(cut for cut in map(ctx.convert, at.get("cuts", ())) if low < cut < high)
        return ctx.quad(term, [low, *cuts, high])
    if ctx.isinf(high):  # the terms past these are negligible
        high = low + at["terms"]
    terms = map(term, range(int(ctx.nint(low)), int(ctx.nint(high)) + 1))
    return ctx.fsum(terms) if isinstance(node, sp.Sum) else ctx.fprod(terms)


def errors(series, truth, points, expression=None):
    """The error over the remainder at each point; `truth` gives the exact value there."""
    found = []
    for point in points:
        at, exact = {series.variable.name: point}, truth(point)
        error = abs(exact - value(series.expr if expression is None else expression, at))
        is_exact = error <= (abs(exact) + 1e-3 * (series.factor == 1)) * ctx.mpf(10) ** (6 - ctx.dps)
        found.append(0 if is_exact else error / abs(value(series.remainder, at)))
    return found


def agrees(series, truth, points, expression=None):
    """Whether the error falls faster than the remainder, which it does not if any coefficient is wrong."""
    near, far = errors(series, truth, points, expression)
    return far <= near * (points[0] / points[1]) ** 0.25
