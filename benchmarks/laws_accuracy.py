"""The exact laws against the mpmath referee, at seeded random points of their whole domain.

python benchmarks/laws_accuracy.py [LAWS [SEED]]
"""

import sys
from collections import defaultdict
from collections.abc import Iterator
from itertools import cycle, islice
from typing import Any

import numpy as np

import entroseries as es
from entroseries.numeric.laws import DEFINITIONS
from entroseries.numeric.precision import context

DIMENSIONS = (1, 2), (3, 30), (31, 999), (1000, 1000)
REGIONS = "centre", "lower tail", "upper tail", "logs, lower", "logs, upper"
TARGET = 1e-10


def random_laws(rng: np.random.Generator) -> Iterator[tuple[tuple[int, int], str, dict[str, Any]]]:
    for band in cycle(DIMENSIONS):
        D = round(np.exp(rng.uniform(*np.log(band))))
        nu = float(rng.choice([D, D + 10 ** rng.uniform(-1, 3), 10 ** rng.uniform(np.log10(D), 9), 1e9]))
        if D == 1 or rng.random() < 1 / 3:
            yield band, "logdet", {"D": D, "nu": nu}
            continue
        cuts = rng.choice(np.arange(1, D), rng.choice([1, rng.integers(1, D), D - 1]), replace=False)
        blocks = (1, D - 1) if rng.random() < 1 / 5 else tuple(np.diff([0, *np.sort(cuts), D]).tolist())
        yield band, "independence", {"blocks": blocks, "nu": nu}


def random_point(rng: np.random.Generator, law: Any, region: str) -> tuple[str, float]:
    """A tail and a point. The regions "logs" lie below 1e-300, as far as doubles and the referee reach."""
    upper = "upper" in region or (region == "centre" and rng.random() < 0.5)
    quantile = law.isf if upper else law.ppf
    if region == "centre":
        x = quantile(rng.uniform(0.01, 0.5))
    elif "tail" in region:
        x = quantile(10 ** -rng.uniform(2, 300))
    elif upper:
        x = quantile(1e-300) + (quantile(1e-300) - law.median()) * 10 ** rng.uniform(-1, 4)
    elif law.support()[0] == 0:
        x = quantile(1e-300) * 10 ** -(10 ** rng.uniform(-2, 1.5))
    else:
        x = quantile(1e-300) - (law.median() - quantile(1e-300)) * 10 ** rng.uniform(-1, 1)
    return "sf" if upper else "cdf", max(float(x), 1e-300) if law.support()[0] == 0 else float(x)


def main(count: int = 12, seed: int = 0) -> None:
    rng, ctx = np.random.default_rng(seed), context(17)
    worst: dict[tuple[tuple[int, int], str], float] = defaultdict(float)
    for band, name, parameters in islice(random_laws(rng), count):
        law = getattr(es, f"{name}_law")(**parameters)
        for region in REGIONS:
            tail, x = random_point(rng, law, region)
            kind = "pdf" if rng.random() < 1 / 4 else tail
            value = DEFINITIONS[f"{name}_{kind}"](ctx, x=x, **parameters)
            if value > 1e-300:
                error = getattr(law, kind)(x) / value - 1
            else:
                error = getattr(law, f"log{kind}")(x) / ctx.log(value) - 1
            worst[band, region] = np.maximum(worst[band, region], abs(float(error)))

    print(f"Largest relative error over {count} laws and {count * len(REGIONS)} points")
    print(f"{'D':<14}" + "".join(f"{region:>14}" for region in REGIONS))
    for band in DIMENSIONS:
        print(f"{band[0]:>4} to {band[1]:<6}" + "".join(f"{worst[band, r]:>14.0e}" for r in REGIONS))
    print("meets" if all(error <= TARGET for error in worst.values()) else "MISSES", TARGET)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
