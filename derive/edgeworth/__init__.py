"""Edgeworth series of negentropy and KL divergence, in one dimension and in any."""

from .quantities import QUANTITIES as QUANTITIES
from .tensors import TensorTerm, TensorTerms, tensor_terms

__all__ = ["TensorTerm", "TensorTerms", "tensor_terms"]
