"""Checking every series and generated function against the referee."""

from .outcome import Check, Outcome
from .suite import all_checks, check

__all__ = ["Check", "Outcome", "all_checks", "check"]
