"""Asymptotic series for entropy, mutual information and KL divergence, and estimators built on them.

Names load on first use, so that ``entroseries.generated`` costs NumPy and nothing else.
"""

from importlib import import_module
from typing import Any

_PACKAGES = ("derive", "generated", "inference", "numeric", "verify")


def __getattr__(name: str) -> Any:
    if name in _PACKAGES:
        return import_module(f".{name}", __name__)
    if not name.startswith("_"):
        for part in ("laws", "normal", "edgeworth", "basis"):
            module = import_module(f".inference.{part}", __name__)
            if name in getattr(module, "__all__", ()):
                globals()[name] = getattr(module, name)
                return globals()[name]
    raise AttributeError(name)
