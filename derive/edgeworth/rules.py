"""The coefficient of each contraction in negentropy and KL divergence.

ln(q/phi) is a sum over connected graphs on q's cumulants, whose free legs carry a Hermite tensor. A
graph on the vertex set A has the coefficient U(A)/|Aut|, with U the Ursell number. Its mean under p
closes the free legs with p's cumulants, no two of which are joined.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import cache

from .graphs import Graph, Tensor, closed_graphs, distinct, open_graphs

Weighted = tuple[Graph, Fraction]
Progress = Callable[[list[Graph], str], Iterable[Graph]]
"""``progress(graphs, description)`` yields the graphs, and may show how far the caller has got."""


def silently(graphs: list[Graph], description: str) -> list[Graph]:
    """The `Progress` that shows nothing."""
    return graphs


def nonzero(terms: Iterable[Weighted]) -> list[Weighted]:
    """The terms that count, by weight, then from the fewest tensors to the most."""
    return sorted(
        (term for term in terms if term[1]), key=lambda term: (term[0].weight, len(term[0].vertices), term[0])
    )


def negentropy(order: int, progress: Progress) -> Iterator[Weighted]:
    """The terms of E_p[ln(p/phi)] of that order."""
    for graph in _closed(order, progress):
        yield graph, Fraction(sum(number for _, number in _covers(graph)), graph.symmetries())


def matched_cross(order: int, progress: Progress) -> Iterator[Weighted]:
    """The terms of E_p[ln(q/phi)] of that order, when p and q share two moments."""
    for graph in _closed(order, progress):
        totals: dict[Graph, int] = defaultdict(int)
        for cover, number in _covers(graph):
            vertices = (
                Tensor("tau", vertex.rank) if cover >> v & 1 else vertex
                for v, vertex in enumerate(graph.vertices)
            )
            totals[Graph(tuple(vertices), graph.edges).canonical()] += number
        symmetries = graph.symmetries()
        yield from ((coloured, Fraction(total, symmetries)) for coloured, total in totals.items())


def general_cross(order: int, progress: Progress) -> Iterator[Weighted]:
    """The terms of E_p[ln(q/phi_q)] of weight 2 `order` - 1 and 2 `order`.

    In q's whitened coordinates p has the cumulants ``kappa`` and the covariance I + ``s``. Every leg
    left free takes p's mean.
    """
    for core in progress(open_graphs("tau", 2 * order), "means under p"):
        number = _ursell_numbers(core)((1 << len(core.vertices)) - 1)
        for graph in _closings(core, 2 * order):
            if graph.weight >= 2 * order - 1:
                yield graph, Fraction(number, graph.symmetries())


def _closed(order: int, progress: Progress) -> Iterator[Graph]:
    for graphs in closed_graphs("rho", order):
        yield from progress(graphs, f"products of {len(graphs[0].vertices)} tensors")


def _closings(core: Graph, weight: int) -> list[Graph]:
    """`core` with any of p's cumulants from the second on attached to its legs, up to that weight."""
    found = [core]
    for tensor in (*(Tensor("kappa", rank) for rank in range(3, weight - core.weight + 3)), Tensor("s", 2)):
        newest = found
        while newest:
            newest = distinct(
                larger
                for graph in newest
                if graph.weight + tensor.rank - 2 <= weight
                for larger in graph.extensions(tensor, graph.free_legs(), [tensor.rank])
            )
            found = found + newest
    return found


def _covers(graph: Graph) -> list[tuple[int, int]]:
    """Each vertex set A whose complement holds no edge, as a bit mask, with U(A) if that is not 0."""
    everything, ursell = (1 << len(graph.vertices)) - 1, _ursell_numbers(graph)
    covers = (everything ^ rest for rest in _independent_sets(graph.neighbours(), everything))
    return [(cover, ursell(cover)) for cover in covers if ursell(cover)]


def _ursell_numbers(graph: Graph) -> Callable[[int], int]:
    """U(A): the sum of (-1)^edges over the connected spanning subgraphs of the simple graph on A.

    Over all spanning subgraphs that sum is 1 if A holds no edge, and otherwise 0. Grouping them by the
    component of A's first vertex gives the recurrence.
    """
    neighbours = graph.neighbours()

    @cache
    def ursell(vertices: int) -> int:
        edgeless = not any(mask & vertices for v, mask in enumerate(neighbours) if vertices >> v & 1)
        rests = _independent_sets(neighbours, vertices & (vertices - 1))
        return edgeless - sum(ursell(vertices ^ rest) for rest in rests[1:])

    return ursell


def _independent_sets(neighbours: list[int], within: int) -> list[int]:
    """The subsets of `within` that hold no edge, the empty one first."""
    sets = [0]
    for v, mask in enumerate(neighbours):
        if within >> v & 1:
            sets += [others | 1 << v for others in sets if not others & mask]
    return sets
