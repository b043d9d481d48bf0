"""Draw the partition of a basis."""

from typing import TYPE_CHECKING

import numpy as np

from .dictionaries import Array, LocalCosines
from .extras import require

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from .result import Basis

_EDGES = {"color": "tab:orange", "linewidth": 0.9}


def draw(basis: "Basis", ax: "Axes | None") -> "Axes":
    """Draw the edges of the blocks: in space over the mean, or in frequency over the bands' entropies."""
    axes: Axes = require("matplotlib.pyplot").subplots()[1] if ax is None else ax
    spatial = isinstance(basis.dictionary, LocalCosines)
    backdrop = basis.mean if spatial else _band_entropies(basis)
    ends = np.array(basis.shape) if spatial else np.full(len(basis.shape), 0.5)
    edges = np.array([[(s.start, s.stop) for s in block.slices] for block in basis.blocks])
    starts, stops = np.moveaxis(edges, -1, 0) * ends / basis.shape

    if len(basis.shape) == 1:
        axes.stairs(backdrop, np.linspace(0, ends[0], len(backdrop) + 1), baseline=None, color="0.2")
        axes.vlines(starts[:, 0], 0, 1, transform=axes.get_xaxis_transform(), **_EDGES)
        axes.set_xlim(0, ends[0])
        labels = (
            ("position", "mean signal")
            if spatial
            else ("frequency (cycles per point)", "mean entropy (nats)")
        )
    else:
        axes.imshow(backdrop, cmap="gray", extent=(0, ends[1], ends[0], 0))
        axes.hlines(starts[:, 0], starts[:, 1], stops[:, 1], **_EDGES)
        axes.vlines(starts[:, 1], starts[:, 0], stops[:, 0], **_EDGES)
        frequencies = ("horizontal frequency (cycles per pixel)", "vertical frequency (cycles per pixel)")
        labels = ("column", "row") if spatial else frequencies
    axes.set(xlabel=labels[0], ylabel=labels[1])
    return axes


def _band_entropies(basis: "Basis") -> Array:
    """Each band's mean entropy: within a band, coordinates differ in position and not in frequency."""
    means = np.empty(basis.shape)
    for block in basis.blocks:
        means[block.slices] = basis.entropies[block.slices].mean()
    return means
