"""Edgeworth series of negentropy and KL divergence, in one dimension and in any."""

from .quantities import QUANTITIES as QUANTITIES

__all__ = []
