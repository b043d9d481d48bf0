"""Exact algebra: the series engine, the catalogue of quantities and the emitter."""

from importlib import import_module
from typing import Any

from . import edgeworth, laws
from .catalogue import QUANTITIES, definition, expand, quantity, series
from .engine import ExpansionError
from .result import Series

__all__ = ["QUANTITIES", "ExpansionError", "Series", "definition", "expand", "quantity", "series"]


def __getattr__(name: str) -> Any:
    if name == "emit":
        return import_module(".emit", __name__)
    for family in (edgeworth, laws):
        if name in getattr(family, "__all__", ()):
            return getattr(family, name)
    raise AttributeError(name)
