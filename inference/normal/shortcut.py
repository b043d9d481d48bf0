"""A short way for one small problem with nothing amiss, where the cost of each NumPy call is what counts.

It judges nothing: whatever is not plainly sound goes the general way, which gives the same answers.
"""

import math

import numpy as np
from scipy.linalg.lapack import dpotrf  # pyright: ignore[reportAttributeAccessIssue]

from ..data import Sample
from ..data.moments import Array, design_of, gram_of, trusted_pivot
from ..data.tiles import TILE
from .blocks import Blocks, same_block


@np.errstate(all="ignore")
def plain_root(sample: Sample) -> Array | None:
    """The triangular root of the scatter matrix, if each column is far from constant and from redundant."""
    arrays, D = sample.arrays, 0
    for array in arrays:
        if type(array) is not np.ndarray or array.ndim > 2:
            return None
        D += array.shape[1]
    if not D < len(arrays[0]) <= TILE // D:
        return None
    gram = gram_of(design_of(arrays))
    root, failure = dpotrf(gram, True)
    plain = not failure and all(map(trusted_pivot, root.diagonal().tolist(), gram.diagonal().tolist()))
    return root[1:, 1:] if plain else None


def plain_information(root: Array, blocks: Blocks) -> float:
    """`information_of` such a root. One factorization serves all blocks, once they are uncoupled."""
    own, _ = dpotrf(root.dot(root.T) * same_block(blocks), True)
    return max(sum(map(math.log, (own.diagonal() / root.diagonal()).tolist())), 0.0)
