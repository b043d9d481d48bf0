"""Entropy and information under the normal model, with exact bias, p-values and error bars."""

from .entropies import entropy, entropy_from_covariance
from .information import (
    multiinformation,
    multiinformation_from_covariance,
    mutual_information,
    mutual_information_from_covariance,
)

__all__ = [
    "entropy",
    "entropy_from_covariance",
    "multiinformation",
    "multiinformation_from_covariance",
    "mutual_information",
    "mutual_information_from_covariance",
]
