"""Writes the table of errors in docs/accuracy.md: the generated functions and SciPy, against mpmath."""

import re
from collections.abc import Callable
from pathlib import Path

import numpy as np
from true_values import scipy_bias, scipy_cumulant, scipy_kurtosis, scipy_skewness

from entroseries import generated, numeric

PAGE = Path(__file__).parents[1] / "docs" / "accuracy.md"
POINTS = 200
rng = np.random.default_rng(0)

# Each region draws the distance to the pole, nu - D + 1, for a given D.
REGIONS: dict[str, Callable[[int], float]] = {
    r"$\nu - D + 1 < 1$": lambda D: 10 ** rng.uniform(-8, 0),
    r"1 to 40": lambda D: rng.uniform(1, 40),
    r"40 to $100 D$": lambda D: 40 * (2.5 * D) ** rng.uniform(0, 1),
    r"$100 D$ to $10^9$": lambda D: 100 * D * (1e7 / D) ** rng.uniform(0, 1),
    r"$10^9$ to $10^{18}$": lambda D: 10 ** rng.uniform(9, 18),
}


def scipy_posterior_bias(blocks: tuple[int, ...], nu: float) -> np.ndarray:
    def digammas(size: int) -> np.ndarray:
        shifted = nu - sum(blocks) + size
        return size * np.log(shifted / 2) - scipy_cumulant(1, size, shifted)

    return (digammas(sum(blocks)) - sum(map(digammas, blocks))) / 2


FUNCTIONS: list[tuple[str, dict[str, int], Callable[..., np.ndarray]]] = [
    *(("cumulant", {"n": n}, scipy_cumulant) for n in (1, 2, 4, 20)),
    ("skewness", {}, scipy_skewness),
    ("kurtosis", {}, scipy_kurtosis),
    ("multiinformation_bias", {}, scipy_bias),
    ("posterior_multiinformation_bias", {}, scipy_posterior_bias),
]


def worst_errors(name: str, index: dict[str, int], peer: Callable[..., np.ndarray], region: str) -> str:
    errors = []
    for _ in range(POINTS):
        D = int(10 ** rng.uniform(0, 6 if rng.random() < 0.1 else 3))
        size = {"D": D} if "multi" not in name else {"blocks": (D, int(D ** rng.uniform(0, 1)), 1)}
        total = sum(size.get("blocks", [D]))
        point = {**index, **size, "nu": total - 1 + REGIONS[region](total)}
        exact = numeric.exact(name, **point)
        if exact > np.finfo(float).smallest_normal:
            errors.append(
                [float(abs(float(f(**point)) / exact - 1)) for f in (getattr(generated, name), peer)]
            )
    ours, theirs = np.max(errors, axis=0)
    return f"**{ours:.0e}** / {theirs:.0e}"


if __name__ == "__main__":
    rows = [["Function", *REGIONS], ["---"] * (len(REGIONS) + 1)]
    for name, index, peer in FUNCTIONS:
        label = f"`{name}`" + "".join(f", n = {n}" for n in index.values())
        rows.append([label, *(worst_errors(name, index, peer, region) for region in REGIONS)])
    table = "".join(f"| {' | '.join(row)} |\n" for row in rows)
    text = PAGE.read_text(encoding="utf-8")
    PAGE.write_text(
        re.sub(r"^\| Function .*?\n(?=\n)", lambda _: table, text, count=1, flags=re.M | re.S), "utf-8"
    )
    print(table)
