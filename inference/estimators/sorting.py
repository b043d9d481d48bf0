"""Sort the items of a batch among the models of an information. The normal and copula ones stay in arrays."""

import functools
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from ..data import Checked, is_dask
from ..data.moments import Array
from ..data.rows import Tile, over_tiles
from ..fits import Fit, UnfitError, attempt
from ..models import neighbours
from ..models.copula import LEVEL, copula
from ..models.information import (
    best_information,
    best_labelled_information,
    labelled_information,
    neighbour_information,
)
from ..models.thinning import on_some_rows, require_rows, thinned
from ..normal.blocks import Blocks, information_of
from ..normal.result import InformationEstimate, information_estimate
from ..normal.scatter import effective_nu
from ..screen import Ranked, ranked
from . import common

_CURVED = 0.1  # nats that the tests must point to before neighbours are tried in many dimensions
_OTHER_SHARE = 0.02  # of the level of the test of independence, for dependence that is not linear


class Items(NamedTuple):
    """What the normal and the copula model need of each item."""

    root: Array
    rows: Array
    time: Array  # NaN for an item that neither model takes
    scored: Array  # whether the copula model takes it
    fails: Array  # and gives only a bound
    allowance: Array
    other_pvalue: Array


def sorted_items(
    title: str, data: Checked, blocks: Blocks, known_mean: bool, base: float, method: str
) -> tuple[InformationEstimate | None, Array, list[tuple[tuple[int, ...], Fit | str]]]:
    """The estimate of the items that those two models take, the rows used, and the outcomes of the others."""
    D, batch = data.sample.dimension, data.sample.batch
    given, size = D - sum(blocks), data.valid.size
    exact = np.ravel(data.dependent(range(D)).any(-1))
    scored, fails = np.zeros((2, size), bool)
    root, rows = data.root.reshape(size, D, D).copy(), data.count.flatten()
    items = Items(root, rows, np.full(size, np.nan), scored, fails, np.zeros(size), np.ones(size))
    fits = over_tiles(functools.partial(_sort_tile, items, exact, data, blocks, method), data)

    outcomes = [(common.index_of(place, data), fit) for some in fits for place, fit in some.items()]
    if len(outcomes) == size > 0:
        return None, rows.reshape(batch), outcomes

    root, rows, time, scored, fails, allowance, other = (a.reshape((*batch, *a.shape[1:])) for a in items)
    taken, exact = ~np.isnan(time), exact.reshape(batch)
    root = np.where((taken & ~exact)[..., None, None], root[..., given:, given:], np.eye(D - given))
    plugin = np.where(taken, np.where(exact, np.inf, information_of(root, blocks)), np.nan)
    nu = effective_nu(rows - (scored | (not known_mean)), time)
    count = np.where(scored, rows, data.count)
    estimate = information_estimate(title, plugin, root, blocks, given, count + 0 * time, nu, base)
    estimate = replace(
        estimate,
        _method=np.where(scored, "copula", "normal"),
        _bound=np.where(fails, "lower", ""),
        _time=time,
        _allowance=allowance,
        _other_pvalue=other,
    )
    return estimate, rows, outcomes


def _sort_tile(
    items: Items, exact: Array, data: Checked, blocks: Blocks, method: str, tile: Tile
) -> dict[int, Any]:
    """Fill in the tile's part of `items`, and return the outcomes of the items that need more."""
    places, (_, D, N) = tile.places, tile.values.shape
    found = common.screen_for(method, tile.values, data.sample.named, blocks)
    labelled, outcomes = found.ranked.labels.any(-1), {}
    infinite = exact[places] & ~labelled
    normal = found.normal | infinite
    if tile.partial and not normal[0] and method != "auto":
        items.rows[places] = N
    elif tile.partial and not infinite[0]:
        try:
            common.require_normal(found, items.root[places[0]], items.rows[places[0]], data.sample.names)
        except UnfitError as reason:
            return {places[0]: str(reason)}

    taken = normal.copy()
    if method in ("auto", "copula") and len(some := np.flatnonzero(~normal & ~labelled)):
        columns = found.ranked if len(some) == len(places) else found.ranked.take(some)
        fit = copula(columns, blocks, found.time[some])
        # Where neighbours cannot do better, a copula that fails still gives a lower bound.
        replaceable = neighbours.can_resolve(N, D) or sum(blocks) < D
        curved = (fit.misfit.pairs < LEVEL) & (fit.misfit.information > _CURVED)
        # Neighbours would count the artefacts, so beside them a failure must be beyond chance.
        clear = (fit.rows == N) | (fit.misfit.pvalue < LEVEL**2)
        replaced = fit.fails & clear & (replaceable | curved) & (method != "copula")
        taken[some] = ~fit.scores.singular & ~replaced
        at = places[some]
        items.root[at], items.scored[at], items.fails[at] = fit.root, True, fit.fails
        items.rows[at] -= np.where(taken[some], N - fit.rows, 0)
        items.allowance[at] = fit.allowance
        if sum(blocks) == D:
            other = np.clip(fit.misfit.pairs / _OTHER_SHARE, 1e-300, 1)
            items.other_pvalue[at] = np.where(fit.misfit.pairs < LEVEL, other, 1)

    time = np.where(infinite, 1, found.time)
    for i in np.flatnonzero(taken & (time > 1)):
        try:
            require_rows(N, D + 3, time[i])
        except UnfitError as reason:
            outcomes[places[i]], time[i] = str(reason), np.nan
    items.time[places] = np.where(taken, time, np.nan)
    for i in np.flatnonzero(~taken):
        outcomes[places[i]] = attempt(_fit, found.ranked.take(i), time[i], data, blocks, method)
    return outcomes


def _fit(item: Ranked, time: float, data: Checked, blocks: Blocks, method: str) -> Fit:
    if method == "copula":
        raise UnfitError(
            f"two columns of {data.sample.names} have the same ranks, so their normal scores are singular; "
            'drop one, or pass method="neighbours"'
        )
    common.refuse_identifiers(item, data)
    labels = item.labels.copy()
    if labels.all():
        counted = best_labelled_information if method == "auto" else labelled_information
        model = functools.partial(counted, series=time > 1)
    else:
        model = neighbour_information if method == "neighbours" else best_information

    def estimate(values: Array) -> Fit:
        if method == "neighbours" and values is item.values and np.diff(item.ordered).all():
            return model(item, blocks)  # nothing is random, so the order of the rows cannot matter
        columns = ranked(common.in_fixed_order(values, labels))._replace(labels=labels)
        return model(columns, blocks)

    whole = method != "auto" or labels.all()
    fit = thinned(estimate if whole else functools.partial(on_some_rows, estimate), [item.values], [time])
    return fit.settled() if any(map(is_dask, data.sample.arrays)) else fit
