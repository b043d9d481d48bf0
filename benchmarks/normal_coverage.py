"""Coverage of the information intervals, and accuracy of the standard error, in simulation.

Run as `python benchmarks/normal_coverage.py [--seed S] [--cases C] [--samples M] [--level L]`. The seed draws
the block sizes, sample sizes and correlations too, so a new seed is a new set of cases.
"""

import argparse
import itertools
from collections.abc import Callable

import numpy as np
from scipy.stats import wishart

import entroseries as es

Blocks = tuple[int, ...]
Rng = np.random.Generator


def canonical(blocks: Blocks, correlations: np.ndarray) -> np.ndarray:
    cov, index = np.eye(sum(blocks)), np.arange(len(correlations))
    cov[index, blocks[0] + index] = cov[blocks[0] + index, index] = correlations
    return cov


def equicorrelated(D: int, rho: float) -> np.ndarray:
    return rho + (1 - rho) * np.eye(D)


def factors(D: int, rho: float, rng: Rng) -> np.ndarray:
    loadings = rng.normal(size=(D, rng.integers(1, 4)))
    loadings /= np.linalg.norm(loadings, axis=1, keepdims=True)
    return rho * loadings @ loadings.T + (1 - rho) * np.eye(D)


TWO_BLOCKS: dict[str, Callable[[Blocks, float, Rng], np.ndarray]] = {
    "independent": lambda b, rho, rng: np.eye(sum(b)),
    "one dominant": lambda b, rho, rng: canonical(b, np.array([rho])),
    "equal": lambda b, rho, rng: canonical(b, np.full(min(b), rho)),
    "scattered": lambda b, rho, rng: canonical(b, rho * np.append(1, rng.random(min(b) - 1))),
}
MANY_BLOCKS: dict[str, Callable[[Blocks, float, Rng], np.ndarray]] = {
    "independent": TWO_BLOCKS["independent"],
    "one pair": TWO_BLOCKS["one dominant"],
    "equicorrelated": lambda b, rho, rng: equicorrelated(sum(b), rho),
    "negative": lambda b, rho, rng: equicorrelated(sum(b), -rho / (sum(b) - 1)),
    "chain": lambda b, rho, rng: rho ** np.abs(np.subtract.outer(*[np.arange(sum(b))] * 2)),
    "factors": lambda b, rho, rng: factors(sum(b), rho, rng),
}


def information(cov: np.ndarray, blocks: Blocks) -> float:
    ends = itertools.pairwise(np.cumsum((0, *blocks)))
    return max(sum(np.linalg.slogdet(cov[a:b, a:b])[1] for a, b in ends) - np.linalg.slogdet(cov)[1], 0) / 2


def trial(cov: np.ndarray, blocks: Blocks, given: int, N: int, options: argparse.Namespace, rng: Rng) -> list:
    """The coverage, and the root mean square of `stderr` over the true standard deviation."""
    D = len(cov)
    effects = rng.normal(size=(D + given, given))
    joint = np.pad(cov, (0, given)) + effects @ effects.T
    samples = wishart(N - 1, joint).rvs(options.samples, random_state=rng)
    if len(blocks) == 2:
        x, y, z = np.split(np.arange(D + given), [blocks[0], D])
        result = es.mutual_information_from_covariance(samples, N, x=x, y=y, given=z)
    else:
        result = es.multiinformation_from_covariance(samples, N, blocks)
    truth, (low, high) = information(cov, blocks), result.confidence_interval(options.level)
    variance = es.multiinformation_variance(cov, blocks, N - 1 - given)
    return [np.mean((low <= truth) & (truth <= high)), np.sqrt(np.mean(result.stderr**2) / variance)]


def design(kind: str, rng: Rng) -> tuple[Blocks, int, int]:
    """Block sizes, the number of given variables, and N. Half of the designs have N = 20 to 25."""
    while True:
        N = int(rng.integers(20, 26) if rng.random() < 0.5 else np.exp(rng.uniform(np.log(25), np.log(5000))))
        count, largest = (rng.integers(3, 19), rng.choice([1, 1, 3])) if kind == "many blocks" else (2, 9)
        blocks = tuple(rng.integers(1, largest + 1, count).tolist())
        given = int(rng.integers(1, 7)) if kind == "two blocks, given" else 0
        if sum(blocks) + given < min(N, 25):
            return blocks, given, N


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in {"seed": 0, "cases": 12, "samples": 4000, "level": 0.95}.items():
        parser.add_argument(f"--{name}", type=type(default), default=default)
    options = parser.parse_args()
    rng = np.random.default_rng(options.seed)
    print(f"{'':<36}{'coverage, %: least':>18} median   most   stderr / truth")
    kinds = {"two blocks": TWO_BLOCKS, "two blocks, given": TWO_BLOCKS, "many blocks": MANY_BLOCKS}
    for kind, patterns in kinds.items():
        for name, pattern in patterns.items():
            results = []
            for rho in rng.permutation(np.linspace(0.05, 0.95, options.cases)):
                blocks, given, N = design(kind, rng)
                results.append(trial(pattern(blocks, rho, rng), blocks, given, N, options, rng))
            coverage, ratio = np.transpose(results)
            least, median, most = 100 * np.quantile(coverage, [0, 0.5, 1])
            row = f"{least:18.1f}{median:7.1f}{most:7.1f}   {ratio.min():.2f} to {ratio.max():.2f}"
            print(f"{f'{kind}: {name}':<36}{row}", flush=True)


if __name__ == "__main__":
    main()
