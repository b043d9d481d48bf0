"""The estimators against scikit-learn and frites, which gets its own layout and no shape checks.

Run as `python benchmarks/normal.py`, after `pip install frites`.
"""

from collections.abc import Callable
from functools import partial

import numpy as np
from frites.core import cmi_nd_ggg, ent_nd_g, gcmi_1d_cc, gcmi_nd_cc, mi_1d_gg, mi_nd_gg
from sklearn.feature_selection import mutual_info_regression
from timing import budget, ratio, seconds

import entroseries as es

PERMUTATIONS, PERMUTATIONS_TIMED = 1000, 5
information = partial(es.mutual_information, method="normal")
rng = np.random.default_rng(0)


def draw(count: int, *shape: int) -> tuple[list[np.ndarray], list[np.ndarray]]:
    """Correlated blocks with samples in rows, and the same with samples last, as frites wants them."""
    common = rng.normal(size=shape)
    rows = [rng.normal(size=shape) + 0.3 * common for _ in range(count)]
    return rows, [np.ascontiguousarray(block.mT) for block in rows]


def race(case: str, ours: Callable[[], object], *peers: Callable[[], object]) -> None:
    for peer in peers:
        np.testing.assert_allclose(ours(), peer(), rtol=1e-7, atol=1e-9)
    ratio(case, seconds(ours), "frites", min(map(seconds, peers)), target=2)


def mutual_information(case: str, *shape: int) -> None:
    (x, y), (a, b) = draw(2, *shape)
    peers = [lambda: mi_nd_gg(a, b, shape_checking=False)] + [lambda: mi_1d_gg(a, b)] * (len(shape) == 2)
    race(case, lambda: information(x, y, base=2).value, *peers)


def batch() -> None:
    (x, y), (a, b) = draw(2, 10_000, 500, 3)

    def peer(b: np.ndarray = b) -> np.ndarray:
        return mi_nd_gg(a, b, shape_checking=False)

    race("10,000 informations, (3, 3), N = 500", lambda: information(x, y, base=2).value, peer)
    race("  with samples last", lambda: information(a, b, base=2, axis=-1).value, peer)
    ours = seconds(lambda: information(x, y).pvalue)
    # Each permutation costs the same, so a few are timed. The cost of shuffling is left out, in its favour.
    shuffled = [b[..., rng.permutation(500)].copy() for _ in range(PERMUTATIONS_TIMED)]
    theirs = seconds(lambda: [peer(b) for b in shuffled], repeat=3) * PERMUTATIONS / PERMUTATIONS_TIMED
    ratio("  with p-values", ours, f"{PERMUTATIONS:,} permutations", theirs, target=500)
    budget("  with intervals", 1e3 * seconds(lambda: information(x, y).confidence_interval()), "ms")


def others() -> None:
    (x, y, z), (a, b, c) = draw(3, 2000, 300, 2)
    race(
        "2,000 conditional informations, (2, 2, 2), N = 300",
        lambda: information(x, y, z, base=2).value,
        lambda: cmi_nd_ggg(a, b, c, shape_checking=False),
    )
    (w,), (d,) = draw(1, 5000, 400, 8)
    race(
        "5,000 entropies, D = 8, N = 400",
        lambda: es.entropy(w, method="normal", base=2).value,
        lambda: ent_nd_g(d, shape_checking=False),
    )


def default() -> None:
    rows, columns = draw(2, 10_000, 500, 3)
    for name, law in {"normal": np.asarray, "lognormal": np.exp}.items():
        ours = seconds(partial(es.mutual_information, *map(law, rows)), repeat=2)
        peer = partial(gcmi_nd_cc, *map(law, columns), mvaxis=-2, traxis=-1, shape_checking=False)
        ratio(f"the default on 10,000 of (3, 3), N = 500, {name}", ours, "frites", seconds(peer, 2), target=2)
    ours = seconds(partial(es.mutual_information, *(block[0, :100] for block in rows)))
    theirs = seconds(partial(gcmi_1d_cc, *(block[0, :, :100].copy() for block in columns)))
    ratio("the default on one of (3, 3), N = 100", ours, "frites", theirs, target=2)
    for N in (200, 1000, 10_000, 100_000):
        x = rng.normal(size=(N, 1))
        y = x[:, 0] ** 2 + rng.normal(size=N)
        ours = seconds(partial(es.mutual_information, x, y, method="neighbours"), repeat=3)
        theirs = seconds(partial(mutual_info_regression, x, y), repeat=3)
        ratio(f"neighbours, one pair, N = {N:,}", ours, "scikit-learn", theirs, target=2)


if __name__ == "__main__":
    default()
    batch()
    mutual_information("one information, (3, 3), N = 100", 100, 3)
    mutual_information("one information, (50, 50), N = 10,000", 10_000, 50)
    mutual_information("one information, (2, 2), N = 2,000,000", 2_000_000, 2)
    mutual_information("100,000 informations, (1, 1), N = 60", 100_000, 60, 1)
    others()
