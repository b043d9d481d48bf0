"""The basis search: its time and memory, and how often it finds a planted basis."""

import itertools
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pywt
from scipy import stats
from timing import budget, cold, ratio, seconds

import entroseries as es
from entroseries.inference.basis.dictionaries import Array, WaveletPackets

DICTIONARIES = ("local_cosine", "wavelet_packet")
IMPORTS = f"import sys; sys.path.insert(0, {str(Path(__file__).parent)!r}); from basis import es, patches"


def patches(count: int, side: int) -> Array:
    """Squares cut at random from a photograph."""
    photograph = pywt.data.ascent()
    corners = np.random.default_rng(0).integers(len(photograph) - side, size=(count, 2))
    return np.array([photograph[i : i + side, j : j + side] for i, j in corners], dtype=float)


def walks(count: int, length: int) -> Array:
    return np.random.default_rng(0).laplace(size=(count, length)).cumsum(axis=1)


def scipy_search(signals: Array, levels: int) -> float:
    """The packet search as one would write it on PyWavelets and SciPy: the least cost of a node."""
    cost = stats.differential_entropy(signals, axis=0).sum()
    if levels == 0:
        return cost
    children = pywt.dwtn(signals, "db4", "periodization", axes=range(1, signals.ndim)).values()
    return min(cost, sum(scipy_search(child, levels - 1) for child in children))


def pywavelets_transform(signals: Array, basis: es.Basis) -> Callable[[], object]:
    """A job that has PyWavelets compute the blocks of `basis`, for a batch of 1-D signals."""

    def path(block: es.Block) -> str:
        band = block.slices[0].start // (signals.shape[1] >> block.level)
        return "".join("ad"[(band ^ band >> 1) >> bit & 1] for bit in reversed(range(block.level)))

    paths = [path(block) for block in basis.blocks]

    def job() -> Array:
        packet = pywt.WaveletPacket(signals, "db4", "periodization", maxlevel=basis.levels)
        return np.concatenate([packet[path].data for path in paths], axis=1)

    np.testing.assert_allclose(job(), basis.transform(signals), atol=1e-9)
    return job


def budgets() -> None:
    for count, dictionary in itertools.product((72, 720), DICTIONARIES):
        setup = f"{IMPORTS}; images = patches({count}, 128)"
        time, peak = cold(f"es.least_dependent_basis(images, {dictionary!r})", setup, repeat=2)
        budget(f"{count} images of 128 x 128, {dictionary}", time, "s", 3 if count == 72 else None)
        budget("    peak memory of the process", peak / 1024, "GB", 1 if count == 72 else None)


def speed() -> None:
    cases = {
        "30 signals of 64": walks(30, 64),
        "20,000 signals of 64": walks(20_000, 64),
        "500 signals of 1,024": walks(500, 1024),
        "50 signals of 4,096": walks(50, 4096),
        "72 images of 128 x 128": patches(72, 128) + np.random.default_rng(0).random((72, 128, 128)),
    }
    for case, signals in cases.items():
        search = partial(es.least_dependent_basis, signals, "wavelet_packet")
        basis = search()
        peer = seconds(partial(scipy_search, signals, basis.levels), repeat=2)
        ratio(f"packet search, {case}", seconds(search, repeat=3), "PyWavelets and SciPy", peer, 2)
        if signals.ndim == 2:
            ours, peer = (
                seconds(partial(basis.transform, signals)),
                seconds(pywavelets_transform(signals, basis)),
            )
            ratio(f"transform, {case}", ours, "PyWavelets", peer, 2)


def recovery(trials: int = 200, size: tuple[int, int] = (72, 64)) -> None:
    """The share of trials in which each cost finds the packet basis whose coordinates are independent."""
    rng = np.random.default_rng(0)
    depths = np.repeat([2, 3, 3, 1], [16, 8, 8, 32]).astype(np.int8)

    def mixed(sources: Array) -> Array:
        return WaveletPackets.named("db4").synthesise(sources.T, depths).T

    def unequal() -> Array:
        return mixed(rng.normal(size=size) * rng.uniform(1, 4, size[1]))

    laws = {
        "normal, unequal scales": unequal,
        "the same, with clicks": lambda: unequal() + 30 * (rng.random(size) < 0.001),
        "uniform": lambda: mixed(rng.uniform(size=size)),
        "gamma(4)": lambda: mixed(rng.gamma(4, size=size)),
        "Laplace": lambda: mixed(rng.laplace(size=size)),
        "t(3)": lambda: mixed(rng.standard_t(3, size=size)),
    }
    costs = [("edgeworth", 2), ("edgeworth", 1), ("density", 2), ("unguarded", 2), ("unguarded", 1)]
    print(f"\n{'planted basis found':<26}", *(f"{m if m == 'density' else f'{m} {k}':>12}" for m, k in costs))
    for name, draw in laws.items():
        found = [
            [
                (es.least_dependent_basis(x, "wavelet_packet", k, method=m, levels=4).depths == depths).all()
                for m, k in costs
            ]
            for x in (draw() for _ in range(trials))
        ]
        print(f"{name:<26}", *(f"{share:>12.0%}" for share in np.mean(found, axis=0)))


if __name__ == "__main__":
    budgets()
    speed()
    recovery()
