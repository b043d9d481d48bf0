"""Speed and memory of the exact laws and of the variance of multiinformation."""

import tracemalloc
from collections.abc import Callable
from functools import partial
from itertools import count
from typing import Any

import numpy as np
from timing import budget, seconds

import entroseries as es

LAWS = {
    "U, D = 20": (es.logdet_law, 20, 40),
    "20 singletons": (es.independence_law, (1,) * 20, 39),
    "U, D = 20, nu = 1e9": (es.logdet_law, 20, 1e9),
    "blocks (1, 1)": (es.independence_law, (1, 1), 9),
    "U, D = 1,000": (es.logdet_law, 1000, 1000),
    "1,000 singletons": (es.independence_law, (1,) * 1000, 1500),
}
_nudges = count(1)


def milliseconds(case: str, job: Callable[[], object], limit: float | None = None) -> None:
    budget(case, 1e3 * seconds(job, repeat=3), "ms", limit)


def time_law(name: str, family: Callable[..., Any], shape: Any, nu: float) -> None:
    def new() -> Any:
        # Laws are cached by their parameters, so each set-up takes a nu of its own.
        return family(shape, nu * (1 + 1e-12 * next(_nudges)))

    law, small = new(), np.sum(shape) <= 20
    x, points = law.isf(1e-6), np.linspace(law.ppf(1e-300), law.isf(1e-300), 10_000)
    milliseconds(f"{name}: one tail", lambda: law.sf(x), 1)
    milliseconds(f"{name}: one tail, with set-up", lambda: new().sf(x), 1 if small else None)
    milliseconds(f"{name}: one quantile, with set-up", lambda: new().isf(1e-6), 5 if small else None)
    milliseconds(f"{name}: 10,000 tails, with set-up", lambda: new().sf(points), 50)


def time_a_million() -> None:
    law = es.independence_law((1,) * 20, 39)
    levels = np.random.default_rng(0).random(1_000_000)
    for name, job in (
        ("tails", partial(law.sf, 10 * levels)),
        ("quantiles", partial(law.ppf, levels)),
        ("draws", partial(law.rvs, len(levels), 0)),
    ):
        tracemalloc.start()
        job()
        budget(f"a million {name}: peak memory", tracemalloc.get_traced_memory()[1] / 1e6, "MB", 200)
        tracemalloc.stop()
        milliseconds(f"a million {name}", job)


def time_variance() -> None:
    rng = np.random.default_rng(0)
    for name, batch, blocks, nu in (
        ("blocks (3, 3)", (), (3, 3), 19),
        ("10,000 of blocks (3, 3)", (10_000,), (3, 3), 499),
        ("blocks (50, 50)", (), (50, 50), 100),
        ("1,000 singletons", (), (1,) * 1000, 1500),
    ):
        x = rng.normal(size=(*batch, sum(blocks), nu))
        milliseconds(f"variance, {name}", partial(es.multiinformation_variance, x @ x.mT, blocks, nu))


if __name__ == "__main__":
    for name, parameters in LAWS.items():
        time_law(name, *parameters)
    time_a_million()
    time_variance()
