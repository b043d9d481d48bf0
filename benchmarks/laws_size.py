"""How often tests of independence reject independent normal data at a nominal 5%.

The plain chi-square test refers 2 N i(S) to its limit. Bartlett's test and Rao's are statsmodels'. Every
test rejects for a large i(S), so each is run only on the data sets that a bisection of the statistics visits.
"""

from bisect import bisect
from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray
from scipy.stats import chi2
from statsmodels.multivariate.cancorr import CanCorr
from statsmodels.stats.multivariate import test_cov_blockdiagonal

import entroseries as es

Array = NDArray[np.float64]
Blocks = tuple[int, ...]

LEVEL, DATA_SETS = 0.05, 20_000
CASES = {
    "(3, 3)": (20, (3, 3)),
    "(8, 8)": (19, (8, 8)),
    "(2, 3, 5)": (15, (2, 3, 5)),
    "20 singletons": (40, (1,) * 20),
    "(20, 30)": (60, (20, 30)),
    "50 singletons": (100, (1,) * 50),
    "100 singletons": (120, (1,) * 100),
}


def data(N: int, blocks: Blocks, seed: int) -> Array:
    return np.random.default_rng([N, len(blocks), seed]).normal(size=(N, sum(blocks)))


def information(x: Array, blocks: Blocks) -> float:
    centred, owner = x - x.mean(0), np.repeat(np.arange(len(blocks)), blocks)
    S = centred.T @ centred
    return (np.linalg.slogdet(S * (owner[:, None] == owner))[1] - np.linalg.slogdet(S)[1]) / 2


def exact(x: Array, blocks: Blocks) -> float:
    return es.independence_law(blocks, len(x) - 1).sf(information(x, blocks))


def chi_square(x: Array, blocks: Blocks) -> float:
    freedom = (sum(blocks) ** 2 - np.square(blocks).sum()) / 2
    return chi2.sf(2 * len(x) * information(x, blocks), freedom)


def bartlett(x: Array, blocks: Blocks) -> float:
    return test_cov_blockdiagonal(np.cov(x.T), len(x), list(blocks)).pvalue


def rao(x: Array, blocks: Blocks) -> float:
    # The F test of Wilks' ratio, as in statsmodels' MANOVA.
    return CanCorr(*np.split(x, blocks[:1], axis=1)).corr_test().stats_mv.loc["Wilks' lambda", "Pr > F"]


def size(test: Callable[[Array, Blocks], float], N: int, blocks: Blocks, ranked: NDArray[np.intp]) -> str:
    if test is rao and len(blocks) > 2:
        return "none"
    return f"{bisect(ranked, LEVEL, key=lambda seed: test(data(N, blocks, seed), blocks)) / len(ranked):.1%}"


if __name__ == "__main__":
    tests = exact, chi_square, bartlett, rao
    print(
        f"{DATA_SETS:,} data sets; the standard error at 5% is {np.sqrt(LEVEL * (1 - LEVEL) / DATA_SETS):.2%}"
    )
    print(f"{'blocks':<16}{'N':>4}" + "".join(f"{test.__name__:>12}" for test in tests))
    for name, (N, blocks) in CASES.items():
        statistics = [information(x, blocks) for x in map(partial(data, N, blocks), range(DATA_SETS))]
        ranked = np.argsort(statistics)[::-1]
        print(f"{name:<16}{N:>4}" + "".join(f"{size(test, N, blocks, ranked):>12}" for test in tests))
