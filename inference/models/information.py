"""The information of one sample that neither the normal nor the copula model describes."""

import functools
import itertools
import math
from collections.abc import Sequence

import numpy as np
from scipy import special

from ..data.moments import Array
from ..fits import Errors, Fit, Later, known
from ..normal.blocks import Blocks
from ..normal.result import InformationEstimate
from ..screen import Ranked, ranked
from ..screen.ranks import codes_of
from . import neighbours
from .classifier import held_out_log_densities
from .discrete import discrete_information, is_dense, label_surprisals, pairwise_information
from .neighbours import Space
from .residuals import features, residual_information

_BOUNDING_ROWS = 2000  # in many dimensions a tree is slow, and more rows raise its bound little
_CLASS_ROWS, _MOST_CLASSES = 10, 64  # for a classifier of a sparse table
_MOST_FEATURES = 256
_MOST_NEIGHBOURS = 24  # which keeps time and memory linear in the rows
_SHARE = 0.2  # of the level of the test, for the neighbours; the rest is for the correlations


def labelled_information(item: Ranked, blocks: Blocks, series: bool) -> Fit:
    """With every column taken as labels, whose rows may be a `series` in time."""
    given, *codes = (codes_of(part.values) for part in _parts(item, blocks))
    return discrete_information(codes, given, series)


def best_labelled_information(item: Ranked, blocks: Blocks, series: bool) -> Fit:
    """The same; but a sparse table shows little, so pairs of columns and classifiers give bounds too."""
    table, (given, *parts) = labelled_information(item, blocks, series), _parts(item, blocks)
    if is_dense(codes_of(item.values)) or sum(blocks) == 2:
        return table
    codes = [np.array([codes_of(column[None]) for column in part.values]) for part in parts]
    fits = [table, *filter(None, [pairwise_information(codes, codes_of(given.values), series)])]
    tests = [fit.log_pvalue for fit in fits if fit.log_pvalue]
    if not len(given.labels):
        fits += _classified(parts, min(item.values.shape[-1] // _CLASS_ROWS, _MOST_CLASSES))
    log_pvalue = Later(lambda: min(math.log(len(tests)) + min(test() for test in tests), 0.0))
    return _surest(fits).as_bound("lower")._replace(method="discrete", log_pvalue=log_pvalue)


def neighbour_information(item: Ranked, blocks: Blocks) -> Fit:
    """By nearest neighbours. A label cannot share more than its own entropy."""
    parts = _parts(item, blocks)
    given, *spaces = _spaces(item, blocks)
    N = len(given.codes)
    k = min(neighbours.NEIGHBOURS, N - 1)
    if (
        sum(len(space.points) for space in [given, *spaces]) == 1
    ):  # on a line, wider neighbourhoods cost little bias
        cells = 1 + functools.reduce(Space.__or__, spaces, given).codes.max()
        k = max(k, min(round(math.sqrt(N / cells) / 2), _MOST_NEIGHBOURS))
    terms = neighbours.information_terms(spaces, given, k)
    fit = _fit("neighbours", terms.mean(), neighbours.information_errors(spaces, given, k, terms), parts[1:])
    return _tested(fit, Later(residual_information, parts), _resolves(given))


def best_information(item: Ranked, blocks: Blocks) -> Fit:
    """By neighbours where they can resolve the law; elsewhere the best of several lower bounds."""
    N = item.values.shape[-1]
    resolved = neighbours.can_resolve(N, int((~_strata(item, blocks)).sum()))
    if resolved and not (fit := neighbour_information(item, blocks)).errors().bound:
        return fit
    parts = _parts(item, blocks)
    linear = Later(residual_information, parts)
    given, *spaces = _spaces(item, blocks)
    candidates = []
    if not any(part.labels.any() for part in parts[1:]) and (found := linear()):
        errors = Errors(found.stderr**2, 2 / N)
        candidates.append(_fit("copula", found.value, known(errors), parts[1:])._replace(plugin=found.plugin))
    trusted = _resolves(given)
    if trusted or not candidates:
        some = slice(None, None, 1 if resolved else -(-N // _BOUNDING_ROWS))
        few = [space.take(some) for space in spaces], given.take(some), min(neighbours.NEIGHBOURS, N - 1)
        terms = neighbours.information_terms(*few)
        candidates.append(
            _fit("neighbours", terms.mean(), neighbours.information_errors(*few, terms), parts[1:])
        )
    if not len(parts[0].labels):
        candidates += _classified(parts[1:], N)
    return _tested(_surest(candidates).as_bound("lower"), linear, trusted)


def _surest(bounds: Sequence[Fit]) -> Fit:
    return max(bounds, key=lambda fit: fit.value - fit.errors().below - math.sqrt(fit.errors().variance))


def _strata(item: Ranked, blocks: Blocks) -> Array:
    """The labels within which to search. Those with the most values go, until few rows lack neighbours.

    Rows that share a rare cell seem dependent, unless one block alone decides the cells.
    """
    (D, N), strata = item.values.shape, item.labels.copy()
    G = D - sum(blocks)
    owners = np.repeat(np.arange(len(blocks)), blocks)
    while len(set(owners[strata[G:]])) > (1 if strata[:G].all() else 0):
        counts = np.bincount(codes_of(item.values[strata]))
        if counts[counts <= neighbours.NEIGHBOURS].sum() <= math.sqrt(N):
            break
        strata[max(G + np.flatnonzero(strata[G:]), key=lambda j: len(np.unique(item.values[j])))] = False
    return strata


def _spaces(item: Ranked, blocks: Blocks) -> list[Space]:
    """The given columns, and then each block."""
    return list(map(neighbours.space_of, _parts(_on_lines(item, _strata(item, blocks)), blocks)))


def _on_lines(item: Ranked, kept: Array) -> Ranked:
    """Labels, but those `kept`, as measurements: in order of frequency, which no renumbering changes."""
    if (kept == item.labels).all():
        return item
    values = item.values.astype(float)
    for j in np.flatnonzero(kept != item.labels):
        codes = codes_of(values[[j]])
        values[j] = np.bincount(codes).argsort(kind="stable").argsort()[codes]
    return ranked(values)._replace(labels=kept)


def _resolves(given: Space) -> bool:
    """Neighbours that cannot resolve the given columns take a common cause for a dependence."""
    return not len(given.points) or neighbours.can_resolve(len(given.codes), len(given.points) + 1)


def _parts(item: Ranked, blocks: Blocks) -> list[Ranked]:
    """The given columns, and then each block."""
    ends = itertools.accumulate([len(item.labels) - sum(blocks), *blocks], initial=0)
    return [item.take(slice(*pair)) for pair in itertools.pairwise(ends)]


def _fit(method: str, value: float, errors: Later[Errors], blocks: Sequence[Ranked]) -> Fit:
    """Blocks share no more than the entropies of all but one, which are finite for labels alone."""
    labels = [codes_of(block.values) for block in blocks if block.labels.all()]
    if len(labels) < len(blocks) - 1:
        return Fit(method, value, value, errors, least=0)
    N, surprisals = len(labels[0]), list(map(label_surprisals, labels))
    most = sum(sorted(own.mean() for own in surprisals)[: len(blocks) - 1])
    ceiling = sum(sorted(math.log(codes.max() + 1) for codes in labels)[: len(blocks) - 1])
    # The entropy of the labels is itself estimated.
    doubt = 3 * sum(map(np.std, surprisals)) / math.sqrt(N) + 4 * sum(map(np.max, labels)) / N
    return Fit(method, min(value, most), min(value, most), errors, least=0, most=min(most + doubt, ceiling))


def _classified(blocks: Sequence[Ranked], most_classes: int) -> list[Fit]:
    """Of two blocks, guess one of labels from the other. No mean log loss is below H(label | other)."""
    fits = []
    for label, other in itertools.permutations(blocks) if len(blocks) == 2 else ():
        if not label.labels.all() or (codes := codes_of(label.values)).max() >= most_classes:
            continue
        N, prior = len(codes), np.log(np.bincount(codes) / len(codes))[:, None]
        views = [features(other)]
        if other.labels.any():  # indicators are many, and few rows cannot weigh them all
            lines = features(_on_lines(other, np.zeros_like(other.labels)))
            views = [*views, lines] if len(views[0]) <= _MOST_FEATURES else [lines]
        for densities in itertools.chain(*(held_out_log_densities(z, codes) for z in views)):
            gain = special.log_softmax(densities + prior, axis=0)[codes, np.arange(N)] - prior[codes, 0]
            terms = np.logaddexp(gain + math.log1p(-1 / N), -math.log(N))  # so that one row cannot spoil it
            errors = Errors(terms.var() / N + (math.log(N) / N) ** 2)
            fits.append(_fit("copula", terms.mean(), known(errors), blocks))
    return fits


def _tested(fit: Fit, linear: Later[InformationEstimate | None], trusted: bool) -> Fit:
    """Join the test of correlations and, if it is `trusted`, that of the estimate, by Bonferroni's rule."""

    def log_pvalue() -> float:
        errors, found = fit.errors(), linear()
        own = special.log_ndtr((errors.below - fit.value) / math.sqrt(errors.variance)) - math.log(_SHARE)
        return min(own * trusted, found.log_pvalue - math.log(1 - _SHARE) if found else 0.0, 0.0)

    return fit._replace(log_pvalue=Later(log_pvalue))
