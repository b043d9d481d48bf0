"""The optional packages that the basis search can use."""

from importlib import import_module
from types import ModuleType

_EXTRAS = {
    "pywt": ("Wavelet packets need PyWavelets", "wavelets", "PyWavelets"),
    "matplotlib.pyplot": ("Plotting needs Matplotlib", "plot", "matplotlib"),
}


def require(module: str) -> ModuleType:
    """Import `module`, or say which extra installs it."""
    try:
        return import_module(module)
    except ImportError as error:
        need, extra, package = _EXTRAS[module]
        raise ImportError(f"{need}, which is the `{extra}` extra: pip install {package}") from error
