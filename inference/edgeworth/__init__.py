"""Estimators for data that are nearly normal, by Edgeworth series in their cumulants."""

from .divergence import kl_divergence
from .entropy import negentropy
from .k_statistics import kstat
from .normality import normality_test

__all__ = ["kl_divergence", "kstat", "negentropy", "normality_test"]
