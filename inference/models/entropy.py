"""The entropy of one sample as that of its columns less the information among them, and its negentropy."""

import math
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr

from ... import generated
from ..data.moments import Array, triangular_root
from ..fits import Errors, Fit, known
from ..normal.blocks import information_of
from ..screen import Ranked, ranked
from ..screen.normality import kurtosis_score
from ..screen.ranks import are_whole, codes_of, run_lengths
from ..screen.screen import can_test
from . import neighbours
from .copula import LEVEL, copula
from .discrete import discrete_entropy, label_surprisals
from .neighbours import Space
from .spacings import dithered, surprisals

_ROTATIONS = 10  # and one more for each column
_ROUGH_ROWS, _POLISHES = 1000, 4  # rows for each column that serve for all but the last few rotations
_MOST_TAIL = 0.4  # nats that a row beyond the sample may add, for a negentropy to have an upper limit
_COARSE = 0.1  # standard deviations between whole numbers that may be counts


class Terms(NamedTuple):
    """An entropy as a mean over the rows, with the errors that their spread does not show."""

    method: str
    rows: Array
    errors: Errors

    def lowered(self, allowance: float) -> "Terms":
        return self._replace(errors=self.errors._replace(below=self.errors.below + allowance))

    def fit(self) -> Fit:
        value, spread, N = self.rows.mean(), self.rows.var(), len(self.rows)
        slope = np.mean((self.rows - value) ** 3) / (spread + 1) / N  # as skewed rows tilt with the truth
        errors = self.errors._replace(variance=spread / N + self.errors.variance, slope=slope)
        return Fit(self.method, value, value, known(errors))


def continuous_entropy(item: Ranked, method: str) -> Fit:
    """The entropy of any labels, and the differential entropy of the other columns given them."""
    return _entropy(item, *dithered(item.take(~item.labels)), method).fit()


def continuous_negentropy(item: Ranked, method: str) -> Fit:
    """That of the normal law less that of the sample, row by row, so that their common noise cancels."""
    item = item._replace(labels=np.zeros(len(item.labels), bool))
    values, has_atom = dithered(item)
    d, N = values.shape
    white, log_scale = _white(values)
    squares = np.square(white).sum(0)
    normal = squares / 2 + log_scale + d / 2 * math.log(2 * math.pi * N / (N - 1))
    resolved = neighbours.can_resolve(N, d)
    terms = _entropy(item, values, has_atom, "neighbours" if method == "auto" and resolved else method)
    # The variance hangs on the farthest rows. Allow for one more, the farther the heavier the tail is.
    farthest = squares.max() - d + 1
    tail = math.log1p((2 * farthest + 6 * max(farthest - 2 * math.log(N), 0)) / N) / 2
    counts = any(are_whole(v) and len(run_lengths(v)) < N and v.std() < 1 / _COARSE for v in item.ordered)
    found = terms.errors
    open_ended = found.bound or not resolved or tail > _MOST_TAIL or counts
    errors = Errors(found.variance, 0, found.above, found.below + tail, "lower" if open_ended else "")
    rows = normal - generated.entropy_bias(d, N - 1) - terms.rows
    return Terms(terms.method, rows, errors).fit()._replace(least=0)


def _entropy(item: Ranked, values: Array, has_atom: bool, method: str) -> Terms:
    d, codes = len(values), codes_of(item.values[item.labels])
    if d == 1 and not codes.any():
        ends = 2 / values.size  # the outermost gaps are all that is known of the tails
        name = "copula" if method == "copula" else "neighbours"
        best = Terms(name, surprisals(values)[0], Errors(0, 0, ends, ends))
    elif codes.any():
        labels = discrete_entropy(codes)
        best = _by_neighbours(values, 0.0, codes)
        shares = label_surprisals(codes)
        best = best._replace(rows=best.rows + shares + labels.value - labels.plugin)
    else:
        best = _several_columns(item, values, method)
    return best._replace(errors=best.errors._replace(bound="upper")) if has_atom else best


def _several_columns(item: Ranked, values: Array, method: str) -> Terms:
    d, N = values.shape
    linked = _by_copula(item, values)
    if method == "copula":
        return linked
    white, log_scale = _white(values)
    if not neighbours.can_resolve(N, d) and method == "auto":
        rival = _by_held_out_axes(white, log_scale)
    else:
        turned, codes = _independent_axes(white) @ white, np.zeros(N, np.intp)
        if surprisals(values).mean(-1).sum() < surprisals(turned).mean(-1).sum() + log_scale:
            rival = _by_neighbours(values, 0.0, codes)
        else:  # each angle is off by about 1/sqrt(N), which blurs any edge of the law
            rival = _by_neighbours(turned, log_scale, codes).lowered(math.comb(d, 2) / (3 * math.sqrt(N)))
    if method == "neighbours":
        return rival
    gaps = linked.rows - rival.rows
    gap = gaps.mean()
    if linked.errors.bound:
        return rival if gap > 0 or not rival.errors.bound else linked
    if gap > 3 * math.sqrt(gaps.var() / N + rival.errors.variance):
        return rival
    return linked.lowered(2 * max(gap, 0))


def _by_copula(item: Ranked, values: Array) -> Terms:
    N, blocks = values.shape[-1], (1,) * len(values)
    found = copula(item.take(None), blocks, np.ones(1))
    z, root = found.scores.columns[0], found.scores.root[0]
    information = information_of(root, blocks) - generated.multiinformation_bias(blocks, N - 1)
    own = (np.square(z).sum(0) - np.square(found.scores.inverse[0] @ z).sum(0)) / 2
    variance = generated.multiinformation_cumulant(2, blocks, N - 1)
    # Mixed sources with light tails leave each pair of columns nearly normal.
    b2 = np.square(np.square(found.scores.white[0], dtype=float).sum(0)).mean()
    light = can_test(N, len(z)) and ndtr(kurtosis_score(b2, N, len(z), np.ones(1))) < 2 * LEVEL
    errors = Errors(variance, 0, found.allowance[0], 0, "upper" if found.fails[0] or light else "")
    return Terms("copula", surprisals(values).sum(0) - information - own, errors)


def _by_neighbours(columns: Array, log_scale: float, codes: Array) -> Terms:
    N = len(codes)
    points = neighbours.space_of(ranked(columns)).points
    spaces = [Space(0 * codes, line[None]) for line in points] + [Space(codes, points[:0])] * bool(
        codes.any()
    )
    arguments = spaces, Space(0 * codes, points[:0]), min(neighbours.NEIGHBOURS, N - 1)
    terms = neighbours.information_terms(*arguments)
    found = neighbours.information_errors(*arguments, terms)()
    errors = Errors(found.variance - terms.var() / N, 0, found.above, found.below, found.bound and "upper")
    return Terms("neighbours", surprisals(columns).sum(0) + log_scale - terms, errors)


def _by_held_out_axes(white: Array, log_scale: float) -> Terms:
    """No entropy exceeds the sum along any axes. Each half of the rows chooses the axes for the other."""
    d, N = white.shape
    order, rows = np.square(white).sum(0).argsort(), np.empty(N)
    for own, other in [(order[::2], order[1::2]), (order[1::2], order[::2])]:
        rows[own] = surprisals(_independent_axes(white[:, other]) @ white[:, own]).sum(0)
    shift = log_scale - generated.entropy_bias(d, N - 1) + d / 2 * math.log(N / (N - 1))
    return Terms("neighbours", rows + shift, Errors(0, bound="upper"))


def _white(values: Array) -> tuple[Array, float]:
    """The columns with the identity as their covariance, and the entropy that this took away."""
    scale = np.abs(values).max(-1, keepdims=True)
    centred = values / scale
    centred -= centred.mean(-1, keepdims=True)
    root = triangular_root(centred) / math.sqrt(values.shape[-1])
    return np.linalg.inv(root) @ centred, np.log(root.diagonal()).sum() + np.log(scale).sum()


def _independent_axes(z: Array) -> Array:
    """Orthonormal rows along which the white columns `z` are furthest from normal.

    The fixed-point iteration of independent component analysis, on skewness^2/12 + kurtosis^2/48. It starts
    from axes that turn with the data, so the result turns with them too.
    """
    axes = np.linalg.eigh((z * (z * z).sum(0)) @ z.T).eigenvectors.T
    some = np.ascontiguousarray(z[:, :: max(z.shape[1] // (_ROUGH_ROWS * len(z)), 1)])
    for rows in [some] * (_ROTATIONS + min(len(z), 30) - _POLISHES) + [z] * _POLISHES:
        y, N = axes @ rows, rows.shape[1]
        squares = y * y
        skewness, kurtosis = np.vecdot(squares, y)[:, None] / N, np.vecdot(squares, squares)[:, None] / N - 3
        y *= kurtosis
        y += 3 * skewness
        y *= squares
        left, _, right = np.linalg.svd(y @ rows.T / N - 3 * kurtosis * axes)
        axes = left @ right
    return axes
