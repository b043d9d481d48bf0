"""The general engine: a SymPy expression in, its exact series at infinity out."""

from .errors import ExpansionError
from .expansion import Expansion, expansion_of

__all__ = ["Expansion", "ExpansionError", "expansion_of"]
