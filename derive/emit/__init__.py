"""The emitter: derived series in, a package that needs only NumPy out."""

from .package import DEFAULT_ORDER, SHIPPED, differences, is_emitted, recorded_order, sources, write

__all__ = ["DEFAULT_ORDER", "SHIPPED", "differences", "is_emitted", "recorded_order", "sources", "write"]
