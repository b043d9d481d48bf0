"""The normal model on normal scores, for a batch, and what it may have missed."""

from typing import NamedTuple

import numpy as np
from scipy.special import entr

from ..data.moments import Array
from ..normal.blocks import Blocks, information_of, with_given
from ..screen import Ranked
from ..screen.dependence import Misfit, misfit, score_noise
from ..screen.functions import residuals_on
from ..screen.screen import can_test
from ..screen.whitening import Whitened, whitened
from .artefacts import replace_artefacts

LEVEL = 0.01  # of each test of the copula
_FAINT = 12  # nats in all rows together: a bend that tests at that level may miss


class Copula(NamedTuple):
    """The scores of each item, factored and tested."""

    scores: Whitened
    root: Array  # whose corner after the given columns holds the information
    rows: Array  # that were used
    misfit: Misfit
    allowance: Array  # how much more information there may be, in nats

    @property
    def fails(self) -> Array:
        return (self.misfit.pvalue < LEVEL) | self.scores.singular


def copula(columns: Ranked, blocks: Blocks, time: Array) -> Copula:
    """Fit and test the dependence among the last `blocks`, and on any columns before them.

    The scores and ranks of `columns` lose their artefacts.
    """
    items, D, N = columns.scores.shape
    groups = with_given(blocks, D)
    scores, ranks, rows = columns.scores, columns.ranks, replace_artefacts(columns, groups)
    data = whitened(scores)
    found = Misfit(np.ones(items), np.ones(items), np.zeros(items))
    if can_test(N, D):
        found = misfit(data, ranks, blocks, time)
    blur = 3 * score_noise(data).sum(-1) / N  # which weakens a strong dependence
    root, given = data.root, D - sum(blocks)
    if 0 < given <= N // 20:  # a common cause may be linear in its values, and so bent in its scores
        causes = columns.values[:, :given] - columns.ordered[:, :given, [N // 2]]
        causes = np.concatenate([scores[:, :given], causes - causes.mean(-1, keepdims=True)], axis=1)
        root = root.copy()
        root[:, given:, given:] = whitened(residuals_on(scores[:, given:], causes)).root
    # A sharp edge of a dependence holds too few rows for any test to see, and so does a slight bend.
    chance = (D * D - np.dot(groups, groups)) * time / (4 * N)
    information = np.maximum(information_of(data.root, groups) - chance, 0)
    bend = (D + 2 + np.minimum(2 * information, 1) * _FAINT) * time / N
    unseen = np.minimum(information, 1) / np.sqrt(N) + bend
    # If the rows left out are no artefacts, every block knows which they are.
    shared = (len(blocks) - 1) * (entr(rows / N) + entr(1 - rows / N))
    return Copula(data, root, rows, found, 2 * found.information + blur + unseen + shared)
