"""Laws whose negentropy is known, for the accuracy study in sample_accuracy.py."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator
from scipy import integrate, special, stats

NORMAL_ENTROPY = np.log(2 * np.pi * np.e) / 2


class Law(NamedTuple):
    """A way to draw N rows of m columns, and their negentropy as a function of m."""

    draw: Callable[[Generator, int, int], np.ndarray]
    negentropy: Callable[[int], float]
    fewest_columns: int = 1


def columns(law: Any) -> Law:
    """Independent columns with one SciPy law."""
    each = NORMAL_ENTROPY + np.log(law.std()) - law.entropy()
    return Law(lambda rng, N, m: law.rvs((N, m), random_state=rng), lambda m: m * each)


def discrete(law: Any) -> Law:
    return Law(lambda rng, N, m: law.rvs((N, m), random_state=rng), lambda m: np.inf)


def mixture(weights: list[float], means: list[float], sds: list[float] | float = 1.0) -> Law:
    """Independent columns, each a mixture of normal laws."""
    w, mu, sd = np.broadcast_arrays(weights, means, sds)
    grid = np.linspace(-60, 60, 60001)
    entropy = integrate.trapezoid(special.entr(stats.norm.pdf(grid[:, None], mu, sd) @ w), grid)
    each = NORMAL_ENTROPY + np.log(w @ (mu**2 + sd**2) - (w @ mu) ** 2) / 2 - entropy

    def draw(rng: Generator, N: int, m: int) -> np.ndarray:
        part = rng.choice(len(w), (N, m), p=w)
        return rng.normal(mu[part], sd[part])

    return Law(draw, lambda m: m * each)


def hidden(law: Law) -> Law:
    """One column of `law` among normal ones."""
    return Law(
        lambda rng, N, m: np.hstack([law.draw(rng, N, 1), rng.normal(size=(N, m - 1))]),
        lambda m: law.negentropy(1),
        2,
    )


def spherical_t(df: float) -> Law:
    return Law(
        lambda rng, N, m: rng.normal(size=(N, m)) / np.sqrt(rng.chisquare(df, (N, 1))),
        lambda m: (
            m * (NORMAL_ENTROPY + np.log(df / (df - 2)) / 2)
            - stats.multivariate_t(np.zeros(m), df=df).entropy()
        ),
        2,
    )


def dirichlet(shape: float) -> Law:
    def negentropy(m: int) -> float:
        law = stats.dirichlet([shape] * (m + 1))
        return m * NORMAL_ENTROPY + np.linalg.slogdet(law.cov()[:m, :m])[1] / 2 - law.entropy()

    return Law(lambda rng, N, m: rng.dirichlet([shape] * (m + 1), N)[:, :m], negentropy, 2)


def bent(curve: Callable[[np.ndarray], np.ndarray]) -> Law:
    """Normal columns, with an even function of the first added to the second."""
    mean, square = (stats.norm.expect(lambda t, k=k: curve(t) ** k) for k in (1, 2))

    def draw(rng: Generator, N: int, m: int) -> np.ndarray:
        x = rng.normal(size=(N, m))
        x[:, 1] += curve(x[:, 0])
        return x

    return Law(draw, lambda m: np.log1p(square - mean**2) / 2, 2)


def ball() -> Law:
    def draw(rng: Generator, N: int, m: int) -> np.ndarray:
        x = rng.normal(size=(N, m + 2))
        return x[:, :m] / np.linalg.norm(x, axis=1, keepdims=True)

    return Law(draw, lambda m: m / 2 * np.log(2 * np.e / (m + 2)) + special.gammaln(m / 2 + 1), 2)


NEAR = {
    "normal": columns(stats.norm()),
    "gamma(8)": columns(stats.gamma(8)),
    "gamma(10)": columns(stats.gamma(10)),
    "gamma(40)": columns(stats.gamma(40)),
    "t(30)": columns(stats.t(30)),
    "spherical t(30)": spherical_t(30),
    "Dirichlet(10)": dirichlet(10),
}
BETWEEN = {
    "gamma(3)": columns(stats.gamma(3)),
    "t(8)": columns(stats.t(8)),
    "spherical t(8)": spherical_t(8),
    "lognormal(0.3)": columns(stats.lognorm(0.3)),
    "Laplace": columns(stats.laplace()),
    "beta(2, 2)": columns(stats.beta(2, 2)),
    "Rayleigh": columns(stats.rayleigh()),
    "two modes 3 apart": mixture([0.5, 0.5], [-1.5, 1.5]),
    "1% outliers": mixture([0.99, 0.01], [0, 0], [1, 5]),
    "parabola": bent(lambda t: 0.3 * t**2),
}
FAR = {
    "uniform": columns(stats.uniform()),
    "exponential": columns(stats.expon()),
    "lognormal(1)": columns(stats.lognorm(1)),
    "t(3)": columns(stats.t(3)),
    "two modes 4 apart": mixture([0.5, 0.5], [-2, 2]),
    "two modes 6 apart": mixture([0.5, 0.5], [-3, 3]),
    "unequal modes": mixture([0.8, 0.2], [0, 5]),
    "three modes, no kurtosis": mixture([1 / 6, 2 / 3, 1 / 6], [-6, 0, 6]),
    "one uniform column": hidden(columns(stats.uniform())),
    "one two-mode column": hidden(mixture([0.5, 0.5], [-3, 3])),
    "ball": ball(),
    "wave": bent(lambda t: 2 * np.cos(3 * t)),
    "Poisson(10)": discrete(stats.poisson(10)),
}
