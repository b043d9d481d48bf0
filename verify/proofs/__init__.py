"""Rigorous proofs of inequalities, in exact algebra and ball arithmetic."""

from .inequality import is_proved, prove
from .outcomes import Proof, Refutation, Undecided

__all__ = ["Proof", "Refutation", "Undecided", "is_proved", "prove"]
