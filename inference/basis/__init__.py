"""The basis in which a batch of signals or images has the least dependent coordinates."""

from .result import Basis
from .search import least_dependent_basis
from .tree import Block

__all__ = ["Basis", "Block", "least_dependent_basis"]
