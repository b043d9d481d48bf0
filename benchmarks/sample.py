"""Speed and memory of the Edgeworth estimators. Needs `pip install PyMoments`."""

import itertools
import math
import tracemalloc
from functools import partial

import numpy as np
import PyMoments
from PyMoments.DataStructures import IntPartitionTree
from timing import budget, ratio, seconds

import entroseries as es


def tensor_by_pymoments(x: np.ndarray) -> np.ndarray:
    """Each distinct entry once, sharing the coefficients as its documentation advises."""
    m, shared = x.shape[1], IntPartitionTree()
    tensor = np.empty((m, m, m))
    for indices in itertools.combinations_with_replacement(range(m), 3):
        entry = PyMoments.kstat(x, indices, coef_tree=shared)
        for permuted in set(itertools.permutations(indices)):
            tensor[permuted] = entry
    return tensor


def negentropy_by_loop(x: np.ndarray) -> float:
    """The plug-in at order 1, with each whitened variable contiguous in memory."""
    centred = x - x.mean(0)
    z = np.linalg.inv(np.linalg.cholesky(centred.T @ centred / len(x))) @ centred.T
    total = 0.0
    for i, j, k in itertools.combinations_with_replacement(range(len(z)), 3):
        total += (0, 1, 3, 6)[len({i, j, k})] * np.mean(z[i] * z[j] * z[k]) ** 2
    return total / 12


def peak_megabytes(job: partial) -> float:
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def main() -> None:
    x = np.random.default_rng(0).gamma(10, size=(1_000_000, 10))
    small, large = x[:1000], x[:100_000]

    np.testing.assert_allclose(es.kstat(small, 3), tensor_by_pymoments(small), atol=1e-8)
    ours, theirs = seconds(lambda: es.kstat(small, 3)), seconds(lambda: tensor_by_pymoments(small))
    ratio("third k-statistic, N = 1,000, m = 10", ours, "PyMoments", theirs, 50)

    for rows, target in [(100, None), (10_000, None), (100_000, 2), (1_000_000, None)]:
        ours, theirs = partial(es.negentropy, x[:rows], 1), partial(negentropy_by_loop, x[:rows])
        assert math.isclose(ours().plugin, theirs())
        ratio(f"order-1 negentropy, N = {rows:,}, m = 10", seconds(ours), "loop", seconds(theirs, 3), target)

    for case, job in {
        "negentropy with no order, N = 1,000, m = 1": lambda: es.negentropy(small[:, 0]),
        "negentropy with no order, N = 100,000, m = 10": lambda: es.negentropy(large),
        "KL with no order, N = 100,000, m = 10": lambda: es.kl_divergence(large, x[-100_000:]),
        "normality test, N = 100, m = 10": lambda: es.normality_test(x[:100], 0),
        "normality test, N = 100,000, m = 10": lambda: es.normality_test(large, 0),
    }.items():
        budget(case, 1e3 * seconds(job, 2), "ms")

    jobs = {f"order-{order} negentropy": partial(es.negentropy, order=order) for order in (1, 2, 3)}
    for name, job in (jobs | {"normality test": es.normality_test}).items():
        before, after = (peak_megabytes(partial(job, data)) for data in (large, x))
        budget(f"{name}, peak memory at N = 1,000,000", after, "MB", 10 * before)


if __name__ == "__main__":
    main()
