"""Coverage and size of the default estimators on the laws of default_laws.py, and on real tables.

    python benchmarks/default_accuracy.py [SCALE]

SCALE multiplies the samples of each law: 200, 60 and 10 at N = 100, 1,000 and 10,000, and six times as many
for a test. Each law is printed as it ends, and then the tables of docs/accuracy.md.
"""

import sys

import numpy as np
import pandas as pd
import statsmodels.datasets
from default_laws import CASES, Case
from sklearn import datasets

import entroseries as es

SAMPLES = {100: 200, 1000: 60, 10_000: 10}
TABLES = ("anes96", "engel", "fair", "grunfeld", "macrodata", "nile", "star98", "statecrime", "sunspots")


def outcomes(case: Case, N: int, samples: int, rng: np.random.Generator) -> pd.DataFrame:
    samples *= 1 if case.truth else 6  # a size is a smaller share than a coverage
    result = case.estimator(*case.draw(rng, samples, N), on_invalid="nan")
    (low, high), refused = result.confidence_interval(), np.isnan(result.value)
    tested = case.truth == 0 and hasattr(result, "pvalue")
    columns = {
        "covered": np.where(refused, np.nan, (low <= case.truth) & (case.truth <= high)),
        "rejected": result.pvalue < 0.05 if tested else np.nan,
        "one-sided": result.bound != "",
        "refused": refused,
        "width": np.where(result.bound == "", high - low, np.nan),
    }
    return pd.DataFrame({"kind": case.kind, "law": case.name, "N": N} | columns)


def summary(rows: pd.DataFrame, *keys: str) -> pd.DataFrame:
    groups = rows.groupby(list(keys), sort=False)
    shares = 100 * groups[["covered", "rejected", "one-sided", "refused"]].mean()
    return shares.astype(float).round(1).assign(width=groups["width"].median().round(3))


def real_tables() -> pd.DataFrame:
    """Each measured column alone, and with the next."""
    loaders = datasets.load_iris, datasets.load_wine, datasets.load_breast_cancer, datasets.load_diabetes
    frames = [load(as_frame=True).data for load in loaders]
    frames += [getattr(statsmodels.datasets, name).load_pandas().data.dropna() for name in TABLES]
    rows = []
    for frame in frames:
        columns = [column for _, column in frame.select_dtypes("number").items() if column.nunique() >= 10]
        for column, following in zip(columns, [*columns[1:], None], strict=True):
            calls = [
                (es.entropy, column),
                (es.negentropy, column),
                (es.mutual_information, column, following),
            ]
            for estimator, *arguments in calls[: 2 if following is None else 3]:
                result = estimator(*arguments, on_invalid="nan")
                rows.append((estimator.__name__, result.bound != "", np.isnan(result.value)))
    groups = pd.DataFrame(rows, columns=["estimator", "one-sided", "refused"]).groupby("estimator")
    return (100 * groups.mean()).round(1).assign(calls=groups.size())


if __name__ == "__main__":
    scale, rng, parts = float(sys.argv[1]) if sys.argv[1:] else 1, np.random.default_rng(1), []
    for case in CASES:
        parts.append(pd.concat(outcomes(case, N, round(scale * count), rng) for N, count in SAMPLES.items()))
        print(
            summary(parts[-1], "kind", "law", "N").to_string(header=len(parts) == 1, index_names=False),
            flush=True,
        )
    rows = pd.concat(parts)
    worst = summary(rows, "kind", "law", "N").query("covered < 90 or rejected > 8")
    for table in (summary(rows, "kind", "N"), worst, real_tables()):
        print(table.to_string(), end="\n\n")
