"""Entropy, information and divergence of labels, from their counts."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import special

from ... import generated
from ..data.moments import Array
from ..fits import Errors, Fit, Later, known
from ..normal.blocks import owners_of
from ..screen.ranks import codes_of

_MOST_SINGLES = 0.25  # the share of rows that are alone in their cell; beyond it too much is unseen
_FULL = 5  # the count that a cell must expect for the chi-square law to hold
_PERMUTATIONS = 149
_FEW_DEGREES = 4
_MOST_PAIRS, _MOST_ENTRIES = 1000, 2**19  # pairs of columns, and their rows or cells in all
_ABSENT = 3  # rows of x with a label that y lacks; fewer are common when the laws are equal


class _Null(NamedTuple):
    """The plug-in information of independent labels."""

    mean: float
    variance: float
    draws: Sequence[float] = ()

    @classmethod
    def of(cls, draws: Sequence[float]) -> "_Null":
        return cls(float(np.mean(draws)), float(np.var(draws, ddof=1)), draws)

    def log_pvalue(self, value: float) -> float:
        """By a gamma law, which reaches beyond the draws; but a sparse table's tail is heavier than that."""
        beyond = sum(draw >= value - 1e-12 for draw in self.draws)
        counted = math.log((beyond + 1) / (len(self.draws) + 1)) if beyond else -math.inf
        return max(_log_gamma_tail(value, self.mean, self.variance), counted)


def is_dense(codes: Array) -> bool:
    """Whether few rows are alone in their cell. Their share estimates the probability of the unseen cells."""
    return int(np.count_nonzero(np.bincount(codes) == 1)) <= _MOST_SINGLES * len(codes)


def label_surprisals(codes: Array) -> Array:
    """-ln of the frequency of each row's label. Their mean is the plug-in entropy."""
    return -np.log(np.bincount(codes) / len(codes))[codes]


def discrete_entropy(codes: Array) -> Fit:
    """The plug-in entropy less its bias. Of a sparse table it is a lower bound."""
    counts, N = np.bincount(codes), len(codes)
    plugin, series, unseen = _entropy_parts(counts)
    # Near the uniform law the variance is of second order, and grows with the distance from it.
    # Where cells may be unseen, there is no such law to be near.
    spread, distance = float(np.var(np.log(counts)[codes])), math.log(len(counts)) - plugin
    slope = -(spread / distance if distance > 1e-12 else 2) / N
    variance = spread / N + (len(counts) - 1) / (2 * N * N) + _rare(counts.min(), N)
    if not is_dense(codes):
        return Fit("discrete", plugin - series, plugin, known(Errors(variance, bound="lower")), least=0)
    errors = Errors(variance, slope if distance < plugin and not unseen else 0, unseen / 2, unseen)
    return Fit("discrete", plugin - series + unseen, plugin, known(errors), least=0)


def discrete_information(blocks: Sequence[Array], given: Array, in_time: bool) -> Fit:
    """The information among the codes in `blocks`, within each of the codes `given`.

    Rows that follow one another `in_time` keep a little dependence however they are thinned, and each degree
    of freedom adds that to the null law.
    """
    N, joint = len(given), codes_of(np.array([given, *blocks]))
    margins = [codes_of(np.array([given, block])) for block in blocks]
    tables, signs = [*margins, joint, given], np.array([*[1] * len(blocks), -1, 1 - len(blocks)])
    parts = np.array([_entropy_parts(np.bincount(codes)) for codes in tables])
    plugin, series, unseen = signs @ parts
    plugin = max(plugin, 0.0)
    spread = float(np.var(signs @ [np.log(np.bincount(codes))[codes] for codes in tables]))

    # Of each stratum: its rows, its labels in each block, and the least count that a cell expects.
    sizes = np.bincount(given)
    levels, expected = np.ones((len(blocks), len(sizes))), sizes.astype(float)
    for b, codes in enumerate(margins):
        strata, fewest = given[np.unique(codes, return_index=True)[1]], sizes.copy()
        np.minimum.at(fewest, strata, np.bincount(codes))
        levels[b], expected = np.bincount(strata), expected * fewest / sizes
    freedom = (levels.prod(0) - 1 - (levels - 1).sum(0)).sum()
    if expected.min() >= _FULL and not (in_time and freedom > _FEW_DEGREES):
        null = known(_Null(freedom / (2 * N), freedom / (2 * N * N)))
    else:
        null = Later(_permuted, blocks, given, plugin + parts[-2, 0], in_time)
    log_pvalue = Later(lambda: null().log_pvalue(plugin))
    slope = (spread / plugin if plugin > 1e-12 else 2) / N

    if not is_dense(joint):  # the bias is greatest under independence, so removing that much leaves a bound
        bounded = Errors(null().variance + spread / N, bound="lower")
        return Fit("discrete", plugin - null().mean, plugin, known(bounded), log_pvalue, least=0)
    value, doubt = plugin - series + unseen, abs(unseen) / 2
    if unseen:  # the series fails in rare cells; near independence the permutations give the bias exactly
        shift = (value - plugin + null().mean) * min(null().mean / max(plugin, 1e-300), 1) ** 2
        value, doubt = value - shift, doubt + abs(shift) / 2
    rarest = np.bincount(joint).min() if joint.max() + 1 == levels.prod(0).sum() else 0

    def errors() -> Errors:
        variance = null().variance + slope * max(value, 0) + _rare(rarest, N)
        return Errors(variance, slope, doubt, doubt)

    most = np.sort(np.log([block.max() + 1 for block in blocks]))[:-1].sum()  # that so many labels can share
    return Fit("discrete", min(value, most), plugin, Later(errors), log_pvalue, 0, most + doubt)


def pairwise_information(blocks: Sequence[Array], given: Array, in_time: bool) -> Fit | None:
    """A lower bound from the tables of two columns, for `blocks` of several rows of codes. None if too large.

    The blocks share at least what the pairs along any tree do, and so the mean of that over all trees.
    """
    owners, columns = owners_of(list(map(len, blocks))), np.concatenate(blocks)
    first, second = np.nonzero(owners[:, None] < owners)
    K, sizes, pairs = int(columns.max()) + 1, np.bincount(owners), len(first)
    cells = (int(given.max()) + 1) * K * K
    if pairs > _MOST_PAIRS or pairs * cells > _MOST_ENTRIES:
        return None
    weights = 2 / len(blocks) / (sizes[owners[first]] * sizes[owners[second]])
    rng = np.random.default_rng(0)
    rows = np.sort(rng.permutation(len(given))[: _MOST_ENTRIES // pairs])
    rows = rows[given[rows].argsort(kind="stable")]
    columns, given, N = columns[:, rows], given[rows], len(rows)
    starts, logs = cells * np.arange(pairs)[:, None] + K * K * given, np.log(np.arange(N + 1).clip(1))

    def log_counts(codes: Array) -> Array:
        return logs[np.bincount(codes.ravel())][codes]

    def joint(columns: Array) -> Array:
        return weights @ log_counts(starts + K * columns[first] + columns[second])

    own = np.array([log_counts(K * given + column) for column in columns])
    margins = weights @ (own[first] + own[second] - log_counts(given))
    terms, draws = joint(columns) - margins, []
    for _ in range(_PERMUTATIONS):
        shuffles = _shuffles(given, len(blocks), in_time, rng)
        draws.append((joint(np.take_along_axis(columns, shuffles[owners], -1)) - margins).mean())
    plugin, null = max(terms.mean(), 0), _Null.of(draws)
    errors = known(Errors(null.variance + terms.var() / N, bound="lower"))
    return Fit("discrete", plugin - null.mean, plugin, errors, known(null.log_pvalue(plugin)), least=0)


def discrete_divergence(x: Array, y: Array) -> Fit:
    """KL between the laws of two lists of codes. A digamma of a count stands for the log of its mean."""
    N, M, cells = len(x), len(y), max(x.max(), y.max()) + 1
    ours, theirs = (np.bincount(codes, minlength=cells) for codes in (x, y))
    ours, theirs = ours[ours > 0], theirs[ours > 0]
    p, (entropy, series, unseen) = ours / N, _entropy_parts(ours)
    log_q = special.digamma(theirs + 1) - special.digamma(M + 1)
    value, ratios = series - entropy - unseen - p @ log_q, np.log(p) - log_q
    first = (p @ ratios**2 - (p @ ratios) ** 2) / N + max(p @ np.exp(ratios) - 1, 0) / M
    variance = first + (len(p) - 1) / 2 * (1 / N + 1 / M) ** 2
    scarce = p @ special.exp1(theirs + 0.5)  # about what the digamma falls short by
    # A label that y never shows may be impossible there, and then the divergence is infinite.
    bound = "" if ours[theirs == 0].max(initial=0) < _ABSENT and is_dense(x) else "lower"
    errors = Errors(variance, 2 / N + 2 / M, unseen, scarce + unseen / 2, bound)
    return Fit("discrete", value, special.rel_entr(p, theirs / M).sum(), known(errors), least=0)


def _entropy_parts(counts: Array) -> tuple[float, float, float]:
    """The plug-in entropy, its bias by the series, and what rare and unseen cells add beyond the series.

    The last takes the rare cells to share one Poisson mean, which the cells seen once and twice estimate.
    """
    N, once, twice = counts.sum(), np.count_nonzero(counts == 1), np.count_nonzero(counts == 2)
    mean = min(2 * (twice + 1) / max(once, 1), 50)
    unseen = once / N * math.exp(mean) * special.exp1(mean)
    return (
        special.entr(counts / N).sum(),
        float(generated.plugin_entropy_bias(counts / N, N, order=1)),
        unseen,
    )


def _rare(count: int, N: int) -> float:
    """The variance of one more row in a rare cell, which the sample's own spread cannot show."""
    return ((1 + math.log(N)) / N) ** 2 if count < _FULL else 0.0


def _permuted(blocks: Sequence[Array], given: Array, margins: float, in_time: bool) -> _Null:
    """The law of the plug-in information, which is `margins` less the joint entropy."""
    N, rng = len(given), np.random.default_rng(0)
    order = np.lexsort([given] if in_time else [*blocks, given])
    given, first, *others = (codes[order] for codes in (given, *blocks))
    draws = []
    for _ in range(_PERMUTATIONS):
        cells = given * N + first
        for block, shuffled in zip(others, _shuffles(given, len(others), in_time, rng), strict=True):
            cells = (cells if cells.max() < 2**62 // N else codes_of(cells[None])) * N + block[shuffled]
        draws.append(margins - special.entr(np.unique_counts(cells).counts / N).sum())
    return _Null.of(draws)


def _shuffles(strata: Array, count: int, in_time: bool, rng: np.random.Generator) -> Array:
    """Random orders of the rows within their sorted `strata`. Cyclic shifts keep a series as it is."""
    N = len(strata)
    if in_time:
        return (strata + (np.arange(N) / N + rng.random((count, 1))) % 1).argsort(kind="stable")
    if not strata[-1]:
        return np.array([rng.permutation(N) for _ in range(count)])
    return (strata + rng.random((count, N))).argsort()


def _log_gamma_tail(value: float, mean: float, variance: float) -> float:
    if variance < 1e-20 or mean <= 0:
        return 0.0
    shape, x = mean * mean / variance, value * mean / variance
    if (tail := special.gammaincc(shape, x)) > 1e-300:
        return math.log(tail)
    return shape * math.log(x) - x - math.lgamma(shape) - math.log(x - shape + 1)  # its leading term
