"""Estimators for data that are nearly normal, by Edgeworth series in their cumulants."""

from .divergence import kl_divergence
from .entropy import negentropy
from .k_statistics import kstat
from .normality import NormalityTest, normality_test
from .result import EdgeworthEstimate, UnsettledSeriesError

__all__ = [
    "EdgeworthEstimate",
    "NormalityTest",
    "UnsettledSeriesError",
    "kl_divergence",
    "kstat",
    "negentropy",
    "normality_test",
]
