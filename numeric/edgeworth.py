"""Gamma and Dirichlet laws, whose closed forms referee the Edgeworth series.

A gamma law of shape n is a sum of n exponential variables. A Dirichlet law is no product, so it gives
every contraction of cumulant tensors a value of its own. It is the law of all its parts but the last.
"""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import combinations, combinations_with_replacement
from typing import Any

from .precision import Context, Real, real


def gamma_negentropy(ctx: Context, shape: Any) -> Real:
    """The entropy of the normal law with a gamma law's variance, minus that gamma law's."""
    a = _positive(ctx, "shape", shape)
    return _normal_entropy(ctx, 1, a) - (a + ctx.loggamma(a) + (1 - a) * ctx.digamma(a))


def gamma_kl(ctx: Context, shape_p: Any, shape_q: Any, scale_p: Any = 1, scale_q: Any = 1) -> Real:
    """KL(p || q) for two gamma laws."""
    a, b = _positive(ctx, "shape_p", shape_p), _positive(ctx, "shape_q", shape_q)
    ratio = _positive(ctx, "scale_p", scale_p) / _positive(ctx, "scale_q", scale_q)
    if a == b:
        return a * (ratio - 1 - ctx.ln(ratio))
    return (a - b) * ctx.digamma(a) - ctx.loggamma(a) + ctx.loggamma(b) - b * ctx.ln(ratio) + a * (ratio - 1)


def gamma_matched_kl(ctx: Context, shape_p: Any, shape_q: Any) -> Real:
    """KL(p || q) for two standardized gamma laws. The support of q covers p's if its shape is larger."""
    a, b = _positive(ctx, "shape_p", shape_p), _positive(ctx, "shape_q", shape_q)
    _check_bounded("shape_p", shape_p, [a])
    if b <= a:
        return ctx.inf if b < a else ctx.zero
    stretch = ctx.sqrt(b / a)

    def integrand(x: Real) -> Real:
        log_p = _log_gamma_density(ctx, a, x)
        return ctx.exp(log_p) * (log_p - _log_gamma_density(ctx, b, b + stretch * (x - a)) - ctx.ln(stretch))

    return ctx.quad(integrand, _around(a, ctx.sqrt(a), ctx.inf))


def gamma_density(ctx: Context, shape: Any, x: Any) -> Real:
    """The density of a standardized gamma law."""
    a = _positive(ctx, "shape", shape)
    point = a + ctx.sqrt(a) * real(ctx, x)
    return ctx.sqrt(a) * ctx.exp(_log_gamma_density(ctx, a, point)) if point > 0 else ctx.zero


def gamma_cdf(ctx: Context, shape: Any, x: Any) -> Real:
    """The distribution function of a standardized gamma law."""
    a = _positive(ctx, "shape", shape)
    point = a + ctx.sqrt(a) * real(ctx, x)
    if point <= 0:
        return ctx.zero
    try:
        # Kummer's series needs some sqrt(shape) terms, more than `gammainc` allows it.
        series = ctx.hyp1f1(1, a + 1, point, maxterms=10**6)
    except ctx.NoConvergence:
        raise ValueError(f"shape={shape!r} and x={x!r} need over a million terms; use smaller ones") from None
    return series * point / a * ctx.exp(_log_gamma_density(ctx, a, point))


def gamma_cumulant(ctx: Context, r: int, shape: Any, scale: Any = 1) -> Real:
    """The cumulant of order r."""
    return ctx.factorial(r - 1) * real(ctx, shape) * real(ctx, scale) ** r


def dirichlet_negentropy(ctx: Context, alpha: Sequence[Any]) -> Real:
    """The entropy of the normal law with a Dirichlet law's covariance, minus that Dirichlet law's."""
    a = _concentrations(ctx, "alpha", alpha)
    m, total = len(a) - 1, ctx.fsum(a)
    determinant = ctx.fprod(part / total for part in a) / (total + 1) ** m
    return _normal_entropy(ctx, m, determinant) + _mean_log_density(ctx, a, _mean_logs(ctx, a))


def dirichlet_kl(ctx: Context, alpha_p: Sequence[Any], alpha_q: Sequence[Any]) -> Real:
    """KL(p || q) for two Dirichlet laws."""
    a, b = _concentrations(ctx, "alpha_p", alpha_p), _concentrations(ctx, "alpha_q", alpha_q)
    if len(a) != len(b):
        raise ValueError(f"alpha_p and alpha_q must be equally long; got {len(a)} and {len(b)} entries")
    if a == b:
        return ctx.zero
    logs = _mean_logs(ctx, a)
    return _mean_log_density(ctx, a, logs) - _mean_log_density(ctx, b, logs)


def dirichlet_matched_kl(ctx: Context, alpha: Sequence[Any], factor: Any) -> Real:
    """KL(p || q) for p = Dirichlet(alpha), and q = Dirichlet(factor alpha) stretched to p's covariance."""
    a = _concentrations(ctx, "alpha", alpha)
    total, larger = ctx.fsum(a), _positive(ctx, "factor", factor)
    _check_bounded("each entry of alpha", alpha, a)
    if larger <= 1:
        return ctx.inf if larger < 1 else ctx.zero
    stretch = ctx.sqrt((larger * total + 1) / (total + 1))

    def mean_log(part: Real) -> Real:
        mean, log_beta = part / total, _log_beta(ctx, [part, total - part])

        def integrand(x: Real) -> Real:
            density = x ** (part - 1) * (1 - x) ** (total - part - 1) * ctx.exp(-log_beta)
            return density * ctx.ln(mean + (x - mean) / stretch)

        return ctx.quad(integrand, _around(mean, ctx.sqrt(mean * (1 - mean) / total), 1))

    of_q = _mean_log_density(ctx, [larger * part for part in a], [mean_log(part) for part in a])
    return _mean_log_density(ctx, a, _mean_logs(ctx, a)) - of_q + (len(a) - 1) * ctx.ln(stretch)


def dirichlet_cumulants(ctx: Context, alpha: Sequence[Any], highest: int) -> dict[tuple[int, ...], Real]:
    """Every cumulant through order `highest`, by its ascending indices from 0. They cancel heavily."""
    a = _concentrations(ctx, "alpha", alpha)

    @cache
    def moment(indices: tuple[int, ...]) -> Real:
        rising = (ctx.rf(part, indices.count(i)) for i, part in enumerate(a))
        return ctx.fprod(rising) / ctx.rf(ctx.fsum(a), len(indices))

    cumulants: dict[tuple[int, ...], Real] = {}
    for r in range(1, highest + 1):
        for indices in combinations_with_replacement(range(len(a) - 1), r):
            # A moment sums over the blocks of indices that hold its first one.
            cumulants[indices] = moment(indices) - ctx.fsum(
                cumulants[(indices[0], *(indices[i] for i in others))]
                * moment(tuple(indices[i] for i in range(1, r) if i not in others))
                for size in range(r - 1)
                for others in combinations(range(1, r), size)
            )
    return cumulants


def _normal_entropy(ctx: Context, m: int, determinant: Real) -> Real:
    return (m * ctx.ln(2 * ctx.pi * ctx.e) + ctx.ln(determinant)) / 2


def _log_gamma_density(ctx: Context, a: Real, x: Real) -> Real:
    return (a - 1) * ctx.ln(x) - x - ctx.loggamma(a)


def _log_beta(ctx: Context, a: list[Real]) -> Real:
    return ctx.fsum(map(ctx.loggamma, a)) - ctx.loggamma(ctx.fsum(a))


def _mean_logs(ctx: Context, a: list[Real]) -> list[Real]:
    return [ctx.digamma(part) - ctx.digamma(ctx.fsum(a)) for part in a]


def _mean_log_density(ctx: Context, a: list[Real], mean_logs: list[Real]) -> Real:
    return ctx.fsum((part - 1) * mean for part, mean in zip(a, mean_logs, strict=True)) - _log_beta(ctx, a)


def _around(peak: Real, width: Real, end: Real) -> list[Real]:
    """Breakpoints from 0 to `end`, so that quadrature cannot miss a narrow peak."""
    return [0, *(x for k in (-8, 0, 8) if 0 < (x := peak + k * width) < end), end]


def _positive(ctx: Context, name: str, value: Any) -> Real:
    try:
        if 0 < (number := real(ctx, value)) < ctx.inf:
            return number
    except (TypeError, ValueError):
        pass
    raise ValueError(f"{name} must be a finite number above 0; got {value!r}")


def _check_bounded(name: str, given: Any, shapes: list[Real]) -> None:
    if min(shapes) < 1:
        raise ValueError(f"{name} must be 1 or more, for quadrature needs a bounded density; got {given!r}")


def _concentrations(ctx: Context, name: str, alpha: Any) -> list[Real]:
    if isinstance(alpha, str) or not hasattr(alpha, "__len__") or len(alpha) < 2:
        raise ValueError(f"{name} must be a list of two or more concentrations; got {alpha!r}")
    return [_positive(ctx, f"each entry of {name}", part) for part in alpha]


DEFINITIONS: dict[str, Callable[..., Real]] = {
    definition.__name__: definition
    for definition in (
        gamma_negentropy,
        gamma_kl,
        gamma_matched_kl,
        gamma_density,
        gamma_cdf,
        dirichlet_negentropy,
        dirichlet_kl,
        dirichlet_matched_kl,
    )
}
