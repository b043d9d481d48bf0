"""The one path from a user's data to checked moments, for every estimator."""

from .checked import Checked, check
from .moments import Moments
from .sample import NanPolicy, OnInvalid, Sample, read
from .table import real_array

__all__ = ["Checked", "Moments", "NanPolicy", "OnInvalid", "Sample", "check", "read", "real_array"]
