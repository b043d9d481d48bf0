"""A hint to the memory allocator."""

import numpy as np


def keep_free_memory(floats: int = 1 << 20) -> None:
    """Avoid page faults in temporaries: glibc keeps free memory up to twice the largest block yet freed."""
    np.empty(floats)
