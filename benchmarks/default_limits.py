"""Laws that 100 rows can hardly tell from normal ones: the default's coverage, and the most that any has.

    python benchmarks/default_limits.py

A rule that keeps the exact interval in 99% of normal samples is a test at 1%. By the lemma of Neyman and
Pearson, it covers most if it gives up that interval where the likelihood ratio is greatest.
"""

import numpy as np
from default_laws import QUANTILES, through_noise
from scipy import special, stats

import entroseries as es

CURVES = {
    "0.22 x^2": (lambda x: 0.22 * x * x, stats.norm()),
    "0.4 x^2": (lambda x: 0.4 * x * x, stats.norm()),
    "x^3 / 4": (lambda x: x**3 / 4, stats.norm()),
    "sign(x)": (np.sign, stats.norm()),
    "sin(x)": (np.sin, stats.norm(0, 0.5)),
    "x, with uniform noise": (np.asarray, stats.uniform(-1, 2)),
}
rng = np.random.default_rng(0)


def covers(x: np.ndarray, y: np.ndarray, truth: float, method: str = "auto") -> np.ndarray:
    low, high = es.mutual_information(x, y, method=method).confidence_interval()
    return (low <= truth) & (truth <= high)


def best_coverage(slope: float, N: int = 100, samples: int = 40_000) -> float:
    """Of any such rule, for y = slope x^2 + standard normal noise."""
    truth = through_noise(slope * special.ndtri(QUANTILES) ** 2, stats.norm())
    x, noise = rng.normal(size=(2, samples, N, 1))
    curved, normal = stats.norm(slope * x * x), stats.norm(slope, np.sqrt(1 + 2 * slope**2))

    def evidence(y: np.ndarray) -> np.ndarray:
        """The log likelihood ratio, where the exact interval misses."""
        return np.where(
            covers(x, y, truth, "normal"), -1e9, (curved.logpdf(y) - normal.logpdf(y)).sum((1, 2))
        )

    found = evidence(slope * x * x + noise)
    return np.mean((found == -1e9) | (found > np.quantile(evidence(slope + normal.std() * noise), 0.99)))


if __name__ == "__main__":
    for name, (curve, noise) in CURVES.items():
        truth, shares = through_noise(curve(special.ndtri(QUANTILES)), noise), []
        for N in (100, 400):
            x = rng.normal(size=(600, N, 1))
            shares.append(covers(x, curve(x) + noise.rvs(x.shape, random_state=rng), truth).mean())
        print(f"{name:<24}{truth:.2f} nats: covered {shares[0]:.0%} at N = 100, {shares[1]:.0%} at N = 400")
    print(f"no rule covers more than {best_coverage(0.22):.1%} for 0.22 x^2 at N = 100")
