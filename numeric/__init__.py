"""The referee: each quantity from its definition, at any precision, on mpmath alone."""

from .convergence import observed_order
from .definitions import DEFINITIONS, exact

__all__ = ["DEFINITIONS", "exact", "observed_order"]
