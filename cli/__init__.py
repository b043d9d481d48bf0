"""The command line: arguments in, rendered results out."""

from .app import main

__all__ = ["main"]
