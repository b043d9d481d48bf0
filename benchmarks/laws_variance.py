"""The variance of multiinformation against closed forms and against simulated Wishart matrices."""

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import block_diag
from scipy.stats import wishart

import entroseries as es
from entroseries import generated
from entroseries.numeric.laws.variance import mutual_information_variance
from entroseries.numeric.precision import context

Array = NDArray[np.float64]


def paired(size: int, rho: float | Array) -> Array:
    """Two blocks with these canonical correlations."""
    return np.eye(2 * size) + np.kron([[0, 1], [1, 0]], np.eye(size) * rho)


def equal(D: int, rho: float) -> Array:
    return rho + (1 - rho) * np.eye(D)


def closed_forms() -> None:
    print("Largest relative error: two scalars against 3F2; blocks of m at correlation 1 against trigammas")
    for nu in 1.01, 2, 3, 10, 1e3, 1e9:
        errors = [
            es.multiinformation_variance(paired(1, rho), (1, 1), nu)
            / mutual_information_variance(context(16), 1, 1, nu, rho**2)
            - 1
            for rho in (0.01, 0.5, 0.9, 0.99, 0.9999, 1 - 1e-6, 1 - 1e-12)
        ]
        print(f"  two scalars, nu = {nu:<8g} {float(max(map(abs, errors))):.0e}")
    for m, nu in (2, 4), (5, 10), (50, 100), (500, 1000):
        value = es.multiinformation_variance(paired(m, 1 - 1e-12), (m, m), nu)
        print(f"  m = {m:<4} nu = {nu:<12} {abs(4 * value / generated.cumulant(2, 2 * m, nu) - 1):.0e}")


def simulations() -> None:
    rng = np.random.default_rng(0)
    print(f"{'Simulation':<50}{'exact':>10}{'simulated':>11}{'its error':>11}")
    for name, cov, blocks, nu, draws in (
        ("(1, 1), correlation 0.999, nu = 2", paired(1, 0.999), (1, 1), 2, 400_000),
        ("(2, 1, 3), all correlations 0.9, nu = 8", equal(6, 0.9), (2, 1, 3), 8, 400_000),
        ("20 singletons, all correlations 0.99, nu = 25", equal(20, 0.99), (1,) * 20, 25, 100_000),
        (
            "(50, 50), canonical 0.5 to 0.999, nu = 110",
            paired(50, np.linspace(0.5, 0.999, 50)),
            (50, 50),
            110,
            40_000,
        ),
    ):
        inside, law = block_diag(*(np.ones((size, size)) for size in blocks)), wishart(nu, cov)
        chunks = (law.rvs(1000, rng) for _ in range(draws // 1000))
        i = np.ravel([np.linalg.slogdet(S * inside)[1] - np.linalg.slogdet(S)[1] for S in chunks]) / 2
        squares = (i - i.mean()) ** 2
        exact = es.multiinformation_variance(cov, blocks, nu)
        print(f"  {name:<48}{exact:>10.4f}{squares.mean():>11.4f}{squares.std() / draws**0.5:>11.4f}")


if __name__ == "__main__":
    closed_forms()
    simulations()
