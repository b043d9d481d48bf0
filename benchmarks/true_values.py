"""The generated functions against the SciPy polygamma sum that users write."""

import tracemalloc
from functools import partial

import numpy as np
from scipy.special import digamma, polygamma
from timing import budget, ratio, seconds

from entroseries import generated

POINTS = 200_000
rng = np.random.default_rng(0)


def scipy_cumulant(n: int, D: int, nu: np.ndarray | float) -> np.ndarray:
    z = (np.asarray(nu)[..., None] + 1 - np.arange(1, D + 1)) / 2
    return D * np.log(nu / 2) - digamma(z).sum(-1) if n == 1 else (-1) ** n * polygamma(n - 1, z).sum(-1)


def scipy_skewness(D: int, nu: np.ndarray | float) -> np.ndarray:
    return scipy_cumulant(3, D, nu) / scipy_cumulant(2, D, nu) ** 1.5


def scipy_kurtosis(D: int, nu: np.ndarray | float) -> np.ndarray:
    return scipy_cumulant(4, D, nu) / scipy_cumulant(2, D, nu) ** 2


def scipy_bias(blocks: tuple[int, ...], nu: np.ndarray | float) -> np.ndarray:
    return (scipy_cumulant(1, sum(blocks), nu) - sum(scipy_cumulant(1, size, nu) for size in blocks)) / 2


def spread(D: int, points: int = POINTS) -> np.ndarray:
    """nu - D from 1 to 1e6, even in its logarithm, so that every method takes a share."""
    return D + 10 ** rng.uniform(0, 6, points)


def compare(case: str, ours: partial, theirs: partial, target: float = 2) -> None:
    ratio(case, seconds(ours), "SciPy", seconds(theirs, repeat=2), target)


def cumulant(case: str, n: int, D: int, nu: np.ndarray | float, target: float = 2) -> None:
    ours, theirs = partial(generated.cumulant, n, D, nu), partial(scipy_cumulant, n, D, nu)
    compare(f"kappa_{n}, D = {D}{case}", ours, theirs, target)


if __name__ == "__main__":
    for n, D, target in [
        (1, 10, 3),
        (1, 100, 25),
        (2, 10, 50),
        (2, 100, 500),
        (1, 1, 2),
        (2, 1, 2),
        (20, 10, 2),
    ]:
        cumulant("", n, D, spread(D), target)
    cumulant(", nu from 100 to 1e6", 1, 1, rng.uniform(100, 1e6, POINTS))
    cumulant(", nu within 20 of D", 2, 10, rng.uniform(9.01, 30, POINTS), 5)
    cumulant(", nu within 20 of D", 1, 10, rng.uniform(9.01, 30, POINTS))
    for n, D, nu in [(2, 10, 100.0), (2, 10, 15.0), (1, 10, 100.0), (1, 10, 15.0), (1, 1, 100.0)]:
        cumulant(f", scalar nu = {nu:g}", n, D, nu)
    for ours, theirs, first in [
        (generated.skewness, scipy_skewness, 10),
        (generated.kurtosis, scipy_kurtosis, 10),
        (generated.entropy_bias, partial(scipy_cumulant, 1), 10),
        (generated.multiinformation_bias, scipy_bias, (3, 3)),
        (generated.posterior_multiinformation_bias, scipy_bias, (3, 3)),
    ]:
        for case, nu in [("", spread(10)), (", scalar nu = 100", 100.0)]:
            compare(f"{ours.__name__}{case}", partial(ours, first, nu), partial(theirs, first, nu))

    nu = spread(10, 10_000_000)
    tracemalloc.start()
    size = generated.skewness(10, nu).nbytes
    budget(
        "skewness, 1e7 points: extra memory over the output's",
        tracemalloc.get_traced_memory()[1] / size - 1,
        "x",
        2,
    )
