from .result import Series  # noqa: F401
