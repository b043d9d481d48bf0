"""How often the Edgeworth estimators answer with no order given, and how often rightly.

    python benchmarks/sample_accuracy.py negentropy|divergence|bias [SEED]

Each study takes a minute or two, and prints a table of docs/methods/estimators.md.
"""

import sys
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.random import Generator
from sample_laws import BETWEEN, FAR, NEAR
from scipy import stats

import entroseries as es

PAIRS = {
    "normal, the same": (stats.norm(), stats.norm()),
    "normal, 1 apart": (stats.norm(1), stats.norm()),
    "normal, twice as wide": (stats.norm(0, 2), stats.norm()),
    "gamma(8), the same": (stats.gamma(8), stats.gamma(8)),
    "gamma(8) from gamma(10)": (stats.gamma(8), stats.gamma(10)),
    "gamma(10) from gamma(8)": (stats.gamma(10), stats.gamma(8)),
    "gamma(8) from gamma(16)": (stats.gamma(8), stats.gamma(16)),
    "gamma(8) from its normal": (stats.gamma(8), stats.norm(8, 8**0.5)),
    "normal from gamma(8), infinite": (stats.norm(8, 8**0.5), stats.gamma(8)),
    "t(30), 1 apart": (stats.t(30, 1), stats.t(30)),
    "normal, 4 apart": (stats.norm(4), stats.norm()),
    "exponential, twice as wide": (stats.expon(0, 2), stats.expon()),
}


def line(cells: Iterable[object]) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def header(*cells: str) -> None:
    line(cells)
    line(["---"] * len(cells))


def verdicts(result: Any, truth: float) -> str:
    """The percentage answered and, if there are any, that of answers whose 95% interval misses."""
    low, high = result.confidence_interval()
    answered, missed = np.mean(~np.isnan(low)), np.mean((truth < low) | (truth > high))
    return f"{100 * answered:.0f}" + (f" **({100 * missed:.0f})**" if missed > 0.005 else "")


def negentropy(rng: Generator) -> None:
    shapes = [
        (50, 1, 200),
        (300, 1, 200),
        (5000, 1, 100),
        (200, 3, 100),
        (6000, 3, 25),
        (300, 10, 25),
        (3000, 10, 10),
    ]
    header("Law", *(f"{N:,} × {m}" for N, m, _ in shapes))
    for name, law in (NEAR | BETWEEN | FAR).items():
        cells = [name]
        for N, m, samples in shapes:
            if m < law.fewest_columns:
                cells.append("")
                continue
            mixing = rng.normal(size=(samples, m, m))
            x = np.array([law.draw(rng, N, m) for _ in range(samples)]) @ mixing
            cells.append(verdicts(es.negentropy(x, on_invalid="nan"), law.negentropy(m)))
        line(cells)


def divergence(rng: Generator) -> None:
    shapes = [(300, 1, 100), (5000, 1, 50), (100_000, 1, 10), (300, 3, 50), (5000, 3, 20)]
    header("Laws of each column", *(f"{N:,} × {m}" for N, m, _ in shapes))
    for name, (p, q) in PAIRS.items():
        quantiles = p.ppf((np.arange(200_000) + 0.5) / 200_000)
        truth, cells = np.mean(p.logpdf(quantiles) - q.logpdf(quantiles)), [name]
        for N, m, samples in shapes:
            mixing = rng.normal(size=(samples, m, m))
            x, y = (law.rvs((samples, N, m), random_state=rng) @ mixing for law in (p, q))
            cells.append(verdicts(es.kl_divergence(x, y, on_invalid="nan"), m * truth))
        line(cells)


def bias(rng: Generator) -> None:
    header("Law", "N × m", "Order", "Series", "Mean `plugin`", "Mean `value`", "Its spread", "`stderr`")
    for name, terms in {"normal": [0, 0], "gamma(10)": [1 / 30, 1 / 1200]}.items():
        for N, m, samples in [(100, 1, 4000), (200, 3, 2000), (1000, 10, 500)]:
            x = np.array([NEAR[name].draw(rng, N, m) for _ in range(samples)])
            for order in (1, 2):
                result = es.negentropy(x, order)
                mean = f"{result.value.mean():.4f} ± {stats.sem(result.value):.4f}"
                before = (f"{figure:.4f}" for figure in (m * sum(terms[:order]), result.plugin.mean()))
                after = (f"{figure:.3f}" for figure in (result.value.std(), np.mean(result.stderr**2) ** 0.5))
                line([name, f"{N:,} × {m}", order, *before, mean, *after])


if __name__ == "__main__":
    study, seed, *_ = *sys.argv[1:], 0
    {"negentropy": negentropy, "divergence": divergence, "bias": bias}[study](
        np.random.default_rng(int(seed))
    )
