"""Laws with known entropy, information or divergence, other than those used in design."""

# ruff: noqa: E731

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator
from scipy import integrate, signal, special, stats

import entroseries as es

Array = np.ndarray
QUANTILES = (np.arange(1000) + 0.5) / 1000
MARGINALS = [stats.weibull_min(1.3), stats.pareto(4), stats.logistic(), stats.beta(2, 5), stats.gumbel_r()]


class Case(NamedTuple):
    """`draw(rng, items, N)` gives the arguments of `estimator` for a batch."""

    kind: str
    name: str
    estimator: Callable[..., Any]
    draw: Callable[[Generator, int, int], Any]
    truth: float


def chain(rng: Generator, items: int, N: int, D: int, rho: float) -> Array:
    """Standard normal columns with the correlations rho^|i - j|."""
    return rng.normal(size=(items, N, D)) @ np.linalg.cholesky(rho ** np.abs(np.arange(D) - np.c_[:D])).T


def skewed(z: Array) -> Array:
    return np.stack([MARGINALS[j % 5].ppf(special.ndtr(z[..., j])) for j in range(z.shape[-1])], axis=-1)


def smoothed(rng: Generator, *shape: int) -> Array:
    """Standard normal series, band-passed as those of fMRI are."""
    taps = signal.firwin(31, [0.04, 0.4], pass_zero=False)
    noise = rng.normal(size=(*shape[:-2], shape[-2] + 30, shape[-1]))
    return signal.lfilter(taps / np.linalg.norm(taps), 1, noise, axis=-2)[..., 30:, :]


def through_noise(means: Array, noise: Any) -> float:
    """The information between one of these equally likely means and itself plus `noise`."""
    t = np.linspace(means.min() + noise.ppf(1e-7), means.max() + noise.isf(1e-7), 3001)
    return integrate.trapezoid(special.entr(noise.pdf(t[:, None] - means).mean(1)), t) - noise.entropy()


def link(rho: float) -> float:
    return -np.log1p(-rho * rho) / 2


def information() -> Iterator[Case]:
    mi, total = es.mutual_information, es.multiinformation
    for D, rho in [(2, 0), (2, 0.75), (4, 0.4), (10, 0), (10, 0.5)]:
        for kind, law in {"normal": np.asarray, "skewed": skewed}.items():
            draw = lambda r, B, N, D=D, rho=rho, law=law: [law(chain(r, B, N, D, rho))]
            yield Case(kind, f"total, D = {D}, rho = {rho}", total, draw, (D - 1) * link(rho))
    draw = lambda r, B, N: np.split(skewed(chain(r, B, N, 5, 0.7))[..., [0, 1, 3, 4, 2]], [2, 4], axis=-1)
    yield Case("skewed", "(2, 2) given 1", mi, draw, 0)

    for name, curve, noise in [
        ("|x|", np.abs, stats.logistic(0, 0.2)),
        ("cos 2x", lambda x: np.cos(2 * x), stats.norm(0, 0.6)),
        ("tanh 3x", lambda x: np.tanh(3 * x), stats.laplace(0, 0.4)),
    ]:
        for D in (1, 3):

            def curved(
                r: Generator, B: int, N: int, D: int = D, curve: Any = curve, noise: Any = noise
            ) -> Any:
                x = r.normal(size=(B, N, D))
                return x, curve(x[..., :1]) + noise.rvs((B, N, 1), random_state=r)

            yield Case(
                "curved",
                f"{name}, ({D}, 1)",
                mi,
                curved,
                through_noise(curve(special.ndtri(QUANTILES)), noise),
            )
    draw = lambda r, B, N: [*np.abs(z := r.normal(size=(B, N, 1))) + r.logistic(0, 0.3, (2, B, N, 1)), z]
    yield Case("curved", "given |z|", mi, draw, 0)

    for K, step, D in [(5, 0, 1), (3, 1.5, 1), (6, 0.6, 2), (4, 0, 8), (4, 1, 8)]:

        def classes(r: Generator, B: int, N: int, K: int = K, step: float = step, D: int = D) -> Any:
            labels = r.integers(K, size=(B, N, 1))
            return 7 * labels % 11, r.logistic(0, 0.6, (B, N, D)) + step * labels * (np.arange(D) == 0)

        truth = step and through_noise(step * np.arange(K), stats.logistic(0, 0.6))
        yield Case("labels", f"{K} classes, {D} columns, step {step}", mi, classes, truth)
    tables = np.random.default_rng(5)
    for table in [
        np.outer([5, 3, 2], [4, 3, 2, 1]),
        tables.gamma(1, size=(3, 5)),
        tables.gamma(0.7, size=(7, 7)),
    ]:
        p = table / table.sum()
        truth = round(special.rel_entr(p, np.outer(p.sum(1), p.sum(0))).sum(), 12)
        draw = lambda r, B, N, p=p: np.divmod(r.choice(p.size, (B, N, 1), p=p.ravel()), p.shape[1])
        yield Case("labels", f"table {p.shape}", mi, draw, truth)

    for D in (2, 8):
        yield Case("series", f"total, D = {D}", total, lambda r, B, N, D=D: [skewed(smoothed(r, B, N, D))], 0)
    draw = lambda r, B, N: smoothed(r, 2, B, N, 2).cumsum(0)
    yield Case("series", "(2, 2)", mi, draw, np.log(2))
    yield Case("series", "labels", mi, lambda r, B, N: np.digitize(smoothed(r, 2, B, N, 1), [-0.5, 0.7]), 0)


def entropies() -> Iterator[Case]:
    for D, rho in [(1, 0), (3, 0.6), (10, 0.4)]:
        truth = sum(MARGINALS[j % 5].entropy() for j in range(D)) - (D - 1) * link(rho)
        draw = lambda r, B, N, D=D, rho=rho: [skewed(chain(r, B, N, D, rho))]
        yield Case("entropy", f"skewed, D = {D}", es.entropy, draw, truth)
    for law, D in [(stats.chi2(3), 2), (stats.t(6), 3), (stats.chi2(3), 8)]:
        matrix = np.random.default_rng(D).normal(size=(D, D))
        draw = lambda r, B, N, law=law, A=matrix: [law.rvs((B, N, len(A)), random_state=r) @ A]
        name, shape = f"mixed {law.dist.name}, D = {D}", stats.norm(scale=law.std()).entropy() - law.entropy()
        yield Case("entropy", name, es.entropy, draw, D * law.entropy() + np.linalg.slogdet(matrix)[1])
        yield Case("negentropy", name, es.negentropy, draw, D * shape)
    for law in [stats.nbinom(2, 0.3), stats.zipfian(1.2, 30)]:
        draw = lambda r, B, N, law=law: [law.rvs((B, N, 1), random_state=r)]
        yield Case("entropy", law.dist.name, es.entropy, draw, law.entropy())
    draw = lambda r, B, N: [skewed(smoothed(r, B, N, 1))]
    yield Case("entropy", "series", es.entropy, draw, MARGINALS[0].entropy())
    for law in [*MARGINALS, stats.triang(0.2)]:
        truth = stats.norm(scale=law.std()).entropy() - law.entropy()
        draw = lambda r, B, N, law=law: [law.rvs((B, N, 1), random_state=r)]
        yield Case("negentropy", law.dist.name, es.negentropy, draw, truth)


def divergences() -> Iterator[Case]:
    for p, q, D in [
        (stats.norm(0.5, 0.8), stats.norm(), 1),
        (stats.norm(0.2, 1.1), stats.norm(), 7),
        (stats.logistic(1), stats.logistic(), 1),
        (stats.t(6, 0.5), stats.t(6), 2),
        (stats.lognorm(0.6), stats.lognorm(0.8), 1),
        (stats.beta(3, 3), stats.beta(1.5, 2), 3),
        (stats.gumbel_r(0.3), stats.gumbel_r(), 8),
    ]:
        t = p.ppf((np.arange(100_000) + 0.5) / 100_000)
        draw = lambda r, B, N, laws=(p, q), D=D: [law.rvs((B, N, D), random_state=r) for law in laws]
        name = f"{p.dist.name}, D = {D}"
        yield Case("divergence", name, es.kl_divergence, draw, D * np.mean(p.logpdf(t) - q.logpdf(t)))
    draw = lambda r, B, N: [r.binomial(6, share, (B, N, 1)) for share in (0.4, 0.5)]
    yield Case("divergence", "binomial", es.kl_divergence, draw, 6 * stats.entropy([0.4, 0.6], [0.5, 0.5]))


def held_out() -> Iterator[Case]:
    """Laws that were fixed before any estimate of them was seen. Do not tune on these."""
    mi, kind = es.mutual_information, "held out"

    def of_table(p: Array) -> float:
        return special.rel_entr(p, np.outer(p.sum(1), p.sum(0))).sum()

    # Clayton's copula with theta = 1, whose density is 2uv / (u + v - uv)^3.
    draw = lambda r, B, N: r.exponential(size=(2, B, N, 1)) / r.exponential(size=(B, N, 1))
    yield Case(kind, "Clayton", mi, draw, np.log(2) - 1 / 2)
    student = stats.multivariate_t(shape=(np.eye(3) + 1) / 2, df=7)
    draw = lambda r, B, N: [student.rvs((B, N), random_state=r).reshape(B, N, 3)]
    yield Case(
        kind, "total, t(7), D = 3", es.multiinformation, draw, 3 * stats.t(7).entropy() - student.entropy()
    )

    rates = 2 * np.exp(np.cos(np.arange(10) * np.pi / 5))
    draw = lambda r, B, N: (36 * (turn := np.c_[:N] % 10), r.poisson(rates[turn], (B, N, 1)))
    yield Case(kind, "spikes, cyclic schedule", mi, draw, of_table(stats.poisson.pmf(np.c_[:50], rates) / 10))
    draw = lambda r, B, N: (dose := np.c_[:N] * 4 // N, 0.8 * dose + r.gumbel(size=(B, N, 1)))
    yield Case(kind, "doses, sorted", mi, draw, through_noise(0.8 * np.arange(4), stats.gumbel_r()))
    cuts = np.array([-9, -1.2, -0.4, 0.3, 1.1, 9])
    corners = stats.multivariate_normal(cov=[[1, 0.6], [0.6, 1]]).cdf(np.dstack(np.meshgrid(cuts, cuts)))
    draw = lambda r, B, N: np.split(np.digitize(chain(r, B, N, 2, 0.6), cuts), 2, axis=-1)
    yield Case(kind, "five-point scales", mi, draw, of_table(np.diff(np.diff(corners), axis=0)))
    share = special.expit(2 * special.ndtri(QUANTILES))
    draw = lambda r, B, N: (
        x := r.normal(size=(B, N, 4)),
        x.sum(-1, keepdims=True) > r.logistic(size=(B, N, 1)),
    )
    yield Case(kind, "logistic regression", mi, draw, of_table(np.c_[share, 1 - share] / len(share)))
    draw = lambda r, B, N: [*r.poisson(2 + 3 * (z := r.integers(3, size=(B, N, 1))), (2, B, N, 1)), z]
    yield Case(kind, "counts given a label", mi, draw, 0)
    draw = lambda r, B, N: signal.lfilter([1], [1, -1.2, 0.7], r.laplace(size=(2, B, N + 50, 1)), axis=2)[
        :, :, 50:
    ]
    yield Case(kind, "rhythms", mi, draw, 0)

    dirichlet = stats.dirichlet([2, 3, 4, 5])
    draw = lambda r, B, N: [r.dirichlet(dirichlet.alpha, (B, N))[..., :3]]
    yield Case(kind, "entropy, Dirichlet", es.entropy, draw, dirichlet.entropy())
    humps = through_noise(np.array([0, 3]), stats.norm())
    draw = lambda r, B, N: [r.normal(3 * r.integers(2, size=(B, N, 1))).round(1)]
    yield Case(kind, "negentropy, rounded humps", es.negentropy, draw, np.log(3.25) / 2 - humps)
    draw = lambda r, B, N: [r.gamma(shape, size=(B, N, 2)) for shape in (4, 3)]
    yield Case(kind, "divergence, gamma", es.kl_divergence, draw, 2 * (special.psi(4) - np.log(3)))


CASES = [*information(), *entropies(), *divergences(), *held_out()]
