"""The exact means of Edgeworth terms at the whitened k-statistics of N normal rows in m dimensions.

docs/methods/estimators.md explains both routes, for tensors and for one dimension.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from math import factorial, prod
from typing import NamedTuple

import numpy as np
from flint import fmpq, fmpq_mat, fmpq_mpoly, fmpq_mpoly_ctx

from . import rules, univariate
from .cumulants import k_statistic_weight
from .graphs import Graph

_RING = fmpq_mpoly_ctx.get(("m", "N"), "lex")
m, N = _RING.gens()
_ZERO, _ONE = _RING.constant(0), _RING.constant(1)

Shape = tuple[int, ...]
Edges = tuple[tuple[int, int], ...]


class Ratio(NamedTuple):
    """A rational function of m and N."""

    top: fmpq_mpoly
    bottom: fmpq_mpoly


def k_statistic_weights(r: int) -> dict[Shape, Ratio]:
    """k_r as a polynomial in the central moments, by their orders."""
    return {orders: Ratio(top * N ** len(orders), _falling(N, r)) for orders, top in _weights(r).items()}


def tensor_mean(order: int) -> Ratio:
    """The mean of the negentropy terms of that order."""
    return _mean(rules.negentropy(order, rules.silently))


def cross_mean(order: int, pairs: int) -> Ratio:
    """The mean of that order's terms in -ln(q/phi) with 2 `pairs` free legs, over all their pairings."""
    return _mean(
        (Graph(graph.vertices, tuple(sorted(graph.edges + joined))), -coefficient)
        for graph, coefficient in rules.general_cross(order, rules.silently)
        if {vertex.family for vertex in graph.vertices} == {"tau"} and sum(graph.free_legs()) == 2 * pairs
        for joined in _pairings([v for v, free in enumerate(graph.free_legs()) for _ in range(free)])
    )


def _mean(terms: Iterable[rules.Weighted]) -> Ratio:
    """The mean of a sum of graphs, at the whitened k-statistics of N normal rows. Free legs are loops.

    Whitened rows have the Gram matrix (N - 1) H, with H a random projection of rank m in N - 1 dimensions,
    and each edge of a term's graph carries one H. Averaging over H rewires the edges. That operator has
    the eigenvalue prod (m + c)/(N - 1 + c) on the part that belongs to a diagram with the cell contents c.
    """
    by_ranks: dict[object, dict[Graph, fmpq]] = defaultdict(lambda: defaultdict(fmpq))
    for graph, coefficient in terms:
        by_ranks[graph.vertices][graph.canonical()] += fmpq(*coefficient.as_integer_ratio())
    means = []
    for alike in by_ranks.values():
        graphs, parts = _eigenparts(alike)
        patterns = [_contracted_weights(graph) for graph in graphs]
        common = prod((_falling(N, vertex.rank) for vertex in graphs[0].vertices), start=_ONE)
        for contents, part in parts.items():
            top = sum((c * pattern for c, pattern in zip(part.entries(), patterns, strict=True)), _ZERO)
            top *= prod((m + c) * (N - 1) for c in contents)
            means.append(Ratio(top, common * prod(N - 1 + c for c in contents)))
    return _sum(means)


def scalar_mean(order: int) -> Ratio:
    """`tensor_mean` in one dimension. The terms are independent of k2, so their means are ratios."""
    means = []
    for powers, coefficient in univariate.negentropy(order)[order].terms():
        ranks = tuple(r for r, power in enumerate(powers, start=3) for _ in range(power))
        top = sum((c * _normal_moment(shape) for shape, c in _in_power_sums(ranks).items()), _ZERO)
        half = sum(ranks) // 2
        bottom = prod(_falling(N, r) for r in ranks) * _normal_moment((2,) * half)
        means.append(Ratio(coefficient * top * (N - 1) ** half, bottom))
    return _sum(means)


def _eigenparts(terms: dict[Graph, fmpq]) -> tuple[list[Graph], dict[Shape, fmpq_mat]]:
    """All graphs on the vertices of `terms`, and the part of their sum that belongs to each diagram.

    The first two elementary symmetric functions of the contents tell the diagrams apart. They are the
    eigenvalues of rewiring with one switch and with two.
    """
    graphs, rows = list(terms), []
    for graph in graphs:  # grows until it is closed under rewiring
        row: Counter[Graph] = Counter()
        for edges, count in _rewirings(graph):
            row[_canonical(Graph(graph.vertices, tuple((u, v) for u, v in edges if u != v)))] += count
        graphs += [other for other in row if other not in graphs]
        rows.append(row)
    operator = fmpq_mat([[row[graph] for graph in graphs] for row in rows])
    eigenvalues = {
        contents: _ONE_SWITCH * sum(contents) + (sum(contents) ** 2 - sum(c * c for c in contents)) // 2
        for contents in _diagrams(sum(vertex.rank for vertex in graphs[0].vertices) // 2)
    }
    parts = {}
    for contents, ours in eigenvalues.items():
        part = fmpq_mat([[terms.get(graph, 0) for graph in graphs]])
        for other, theirs in eigenvalues.items():
            if other != contents:
                part = (part * operator - part * theirs) / (ours - theirs)
        parts[contents] = part
    return graphs, parts


_ONE_SWITCH = 10_000  # weighs one switch against two, so that no two eigenvalues meet
_canonical = cache(Graph.canonical)


def _rewirings(graph: Graph) -> Iterator[tuple[Edges, int]]:
    """Lay the edges in turn, one or two of them switching ends with an earlier one. Free legs are loops."""
    loops = [(v, v) for v, free in enumerate(graph.free_legs()) for _ in range(free // 2)]
    states: Counter[tuple[Edges, int]] = Counter({((), 0): 1})
    for a, b in (*graph.edges, *loops):
        earlier, states = states, Counter()
        for (edges, switches), count in earlier.items():
            states[tuple(sorted((*edges, (a, b)))), switches] += count
            for i, (c, d) in enumerate(edges if switches < 2 else ()):
                for u, v in (c, d), (d, c):
                    switched = (*edges[:i], *edges[i + 1 :], (min(a, u), max(a, u)), (min(b, v), max(b, v)))
                    states[tuple(sorted(switched)), switches + 1] += count
    return ((edges, count * (0, _ONE_SWITCH, 1)[switches]) for (edges, switches), count in states.items())


def _pairings(legs: list[int]) -> Iterator[Edges]:
    """Every way to join the legs two by two, without the loops that it makes."""
    if not legs:
        yield ()
    for i in range(1, len(legs)):
        edge = ((legs[0], legs[i]),) if legs[0] != legs[i] else ()
        yield from (edge + rest for rest in _pairings(legs[1:i] + legs[i + 1 :]))


def _diagrams(cells: int) -> Iterator[Shape]:
    """The contents 2 column - row of the cells of each Young diagram."""
    for lengths in _partitions(cells, cells):
        yield tuple(2 * column - row for row, length in enumerate(lengths) for column in range(length))


def _contracted_weights(graph: Graph) -> fmpq_mpoly:
    """The k-statistics' weights, contracted along the graph, times N!/(N - rank)! for each vertex.

    A k-statistic weighs a product over b distinct rows by (-1)^(b-1) (b-1)! (N-b)!/N!. Those weights have
    no trace, so a loop gives 0.
    """
    if any(graph.free_legs()):
        return _ZERO
    rows = _set_partitions(len(graph.edges))
    legs = [[i for i, edge in enumerate(graph.edges) if v in edge] for v in range(len(graph.vertices))]
    distinct = [
        np.bitwise_count(np.bitwise_or.reduce(1 << rows[:, at], axis=1)) for at in (slice(None), *legs)
    ]
    total = _ZERO
    for (used, *counts), ways in Counter(zip(*(column.tolist() for column in distinct), strict=True)).items():
        total += prod(map(_row_weight, counts, map(len, legs)), start=ways * _falling(N, used))
    return total


@cache
def _row_weight(b: int, rank: int) -> fmpq_mpoly:
    return (-1) ** (b - 1) * factorial(b - 1) * _falling(N - b, rank - b)


@cache
def _set_partitions(size: int) -> np.ndarray:
    """One row for each partition, holding the block of each element."""
    rows: list[Shape] = [()]
    for _ in range(size):
        rows = [(*row, block) for row in rows for block in range(max(row, default=-1) + 2)]
    return np.array(rows)


@cache
def _weights(r: int) -> dict[Shape, fmpq_mpoly]:
    """k_r N!/(N - r)! as a polynomial in the central power sums, by their orders."""
    weights = {}
    for orders in _partitions(r, r):
        if 1 not in orders:
            ways = factorial(r) // prod(
                factorial(size) ** n * factorial(n) for size, n in Counter(orders).items()
            )
            weights[orders] = ways * _RING.from_dict(
                {(0, j): c for j, c in enumerate(k_statistic_weight(orders).coeffs())}
            )
    return weights


@cache
def _in_power_sums(ranks: Shape) -> dict[Shape, fmpq_mpoly]:
    """The product of `_weights` over `ranks`."""
    if not ranks:
        return {(): _ONE}
    total: dict[Shape, fmpq_mpoly] = defaultdict(lambda: _ZERO)
    for first, a in _in_power_sums(ranks[:-1]).items():
        for second, b in _weights(ranks[-1]).items():
            total[tuple(sorted(first + second))] += a * b
    return total


@cache
def _normal_moment(orders: Shape) -> fmpq_mpoly:
    """The mean of a product of central power sums of standard normals, times N to half its degree.

    Stein's identity takes one residual out of the first sum; residuals have the covariance I - 1/N.
    """
    if not orders or orders[0] < 2:
        return _ONE if not orders else _ZERO if orders[0] else N * _normal_moment(orders[1:])
    r, *rest = orders
    total = (r - 1) * (N - 1) * _normal_moment(tuple(sorted((r - 2, *rest))))
    for s, count in Counter(rest).items():
        others = [*rest[: rest.index(s)], *rest[rest.index(s) + 1 :]]
        joined, apart = sorted((r + s - 2, *others)), sorted((r - 1, s - 1, *others))
        total += count * s * (N * _normal_moment(tuple(joined)) - _normal_moment(tuple(apart)))
    return total


def _partitions(total: int, largest: int) -> Iterator[Shape]:
    if not total:
        yield ()
    for first in range(min(total, largest), 0, -1):
        yield from ((first, *rest) for rest in _partitions(total - first, first))


def _falling(x: fmpq_mpoly, length: int) -> fmpq_mpoly:
    return prod((x - i for i in range(length)), start=_ONE)


def _sum(ratios: Iterable[Ratio]) -> Ratio:
    top, bottom = _ZERO, _ONE
    for ratio in ratios:
        shared = bottom.gcd(ratio.bottom)
        top = top * (ratio.bottom / shared) + ratio.top * (bottom / shared)
        bottom *= ratio.bottom / shared
    return Ratio(top, bottom)
