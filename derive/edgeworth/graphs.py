"""Contractions of symmetric tensors as multigraphs, each listed once.

A vertex is a tensor, with one leg for each index. An edge joins two legs: it is a summed index.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from math import factorial, prod
from typing import Any, NamedTuple


class Tensor(NamedTuple):
    """A vertex: a symmetric tensor of some family, such as ``rho``, with `rank` indices."""

    family: str
    rank: int

    @property
    def name(self) -> str:
        """Its name in code: ``rho3``, but ``s`` for the one member of a family."""
        return f"{self.family}{self.rank}" if self.rank >= 3 else self.family


class Graph(NamedTuple):
    """A multigraph without loops. `edges` is sorted, and repeats a pair (u < v) for parallel edges."""

    vertices: tuple[Tensor, ...]
    edges: tuple[tuple[int, int], ...] = ()

    @property
    def weight(self) -> int:
        """Twice the power of 1/n that goes with it."""
        return sum(max(vertex.rank - 2, 0) for vertex in self.vertices)

    def free_legs(self) -> list[int]:
        """How many legs of each vertex belong to no edge."""
        free = [vertex.rank for vertex in self.vertices]
        for u, v in self.edges:
            free[u] -= 1
            free[v] -= 1
        return free

    def neighbours(self) -> list[int]:
        """The neighbours of each vertex, as a bit mask."""
        masks = [0] * len(self.vertices)
        for u, v in self.edges:
            masks[u] |= 1 << v
            masks[v] |= 1 << u
        return masks

    def induced(self, kept: Sequence[int]) -> "Graph":
        """The graph on the vertices `kept`, numbered in that order."""
        new = {old: position for position, old in enumerate(kept)}
        edges = _sorted((new[u], new[v]) for u, v in self.edges if u in new and v in new)
        return Graph(tuple(self.vertices[old] for old in kept), edges)

    def canonical_order(self) -> list[int]:
        """An order of the vertices that makes isomorphic graphs equal: by falling rank, then by family."""
        simple, colours = self._simple()
        # From igraph 1.0 on, entry k is the vertex that moves to place k.
        order = [v for v in simple.canonical_permutation(color=colours) if v < len(self.vertices)]
        return sorted(order, key=lambda v: (-self.vertices[v].rank, self.vertices[v].family))

    def canonical(self) -> "Graph":
        """The one graph that stands for all that are isomorphic to this one."""
        return self.induced(self.canonical_order())

    def symmetries(self) -> int:
        """The number of automorphisms, counting permutations of parallel edges and of free legs."""
        simple, colours = self._simple()
        bundles = [*Counter(self.edges).values(), *self.free_legs()]
        return simple.count_automorphisms(color=colours) * prod(map(factorial, bundles))

    def extensions(self, tensor: Tensor, legs: Sequence[int], counts: Iterable[int]) -> Iterator["Graph"]:
        """Every way to add `tensor` with any of `counts` edges, at most ``legs[v]`` of them to vertex v."""
        new = len(self.vertices)
        for count in counts:
            for ends in _selections(tuple(legs), count):
                yield Graph((*self.vertices, tensor), _sorted((*self.edges, *((v, new) for v in ends))))

    def merged(self, u: int, v: int) -> "Graph":
        """The graph with the single edge from u to v > u shrunk to a point."""
        vertices = list(self.vertices)
        vertices[u] = Tensor(vertices[u].family, vertices[u].rank + vertices.pop(v).rank - 2)
        new = [*range(v), u, *range(v, len(vertices))]
        return Graph(tuple(vertices), _sorted((new[a], new[b]) for a, b in self.edges if new[a] != new[b]))

    def _simple(self) -> tuple[Any, list[int]]:
        """A coloured simple graph for BLISS: a bundle of parallel edges becomes a vertex of its own."""
        from igraph import GraphBase  # Slow to import, and the one-dimensional series do without it.

        palette = sorted(set(self.vertices))
        colours = [palette.index(vertex) for vertex in self.vertices]
        edges = []
        for (u, v), count in Counter(self.edges).items():
            if count == 1:
                edges.append((u, v))
            else:
                edges += (u, len(colours)), (v, len(colours))
                colours.append(len(palette) + count)
        return GraphBase(len(colours), edges), colours


def distinct(graphs: Iterable[Graph]) -> list[Graph]:
    """The canonical form of each graph, once, in sorted order."""
    return sorted({graph.canonical() for graph in set(graphs)})


def closed_graphs(family: str, order: int) -> Iterator[list[Graph]]:
    """The connected graphs of weight 2 `order` with no free leg and no rank below 3, by falling size.

    Splitting a vertex in two makes no loop, so each of them comes from a cubic one by shrinking edges.
    """
    graphs = _cubic_graphs(Tensor(family, 3), 2 * order)
    while graphs:
        yield graphs
        graphs = distinct(
            graph.merged(*edge) for graph in graphs for edge, n in Counter(graph.edges).items() if n == 1
        )


def open_graphs(family: str, weight: int) -> list[Graph]:
    """The connected graphs of at most that weight with no rank below 3, whatever legs they leave free."""
    by_weight: list[list[Graph]] = [[]]
    for w in range(1, weight + 1):
        grown = [Graph((Tensor(family, w + 2),))]
        for rank in range(3, w + 2):
            for graph in by_weight[w - rank + 2]:
                grown += graph.extensions(Tensor(family, rank), graph.free_legs(), range(1, rank + 1))
        by_weight.append(distinct(grown))
    return [graph for graphs in by_weight for graph in graphs]


def _cubic_graphs(tensor: Tensor, size: int) -> list[Graph]:
    graphs = [Graph((tensor,))] if size else []
    for to_come in reversed(range(size - 1)):
        graphs = distinct(larger for graph in graphs for larger in _completing(graph, tensor, to_come))
    return graphs


def _completing(graph: Graph, tensor: Tensor, to_come: int) -> Iterator[Graph]:
    """Extensions that can still close. Every open vertex needs a new neighbour, so we may choose one."""
    free = graph.free_legs()
    if any(free):
        chosen = free.index(min(filter(None, free))), len(free)
        # The vertices to come can take up at most three legs each.
        counts = [count for count in (1, 2, 3) if sum(free) + 3 - 2 * count <= 3 * to_come]
        yield from (larger for larger in graph.extensions(tensor, free, counts) if chosen in larger.edges)


@cache
def _selections(stock: tuple[int, ...], count: int) -> list[tuple[int, ...]]:
    """The multisets of `count` positions that hold position v at most ``stock[v]`` times."""
    if not stock:
        return [] if count else [()]
    return [
        (*others, *[len(stock) - 1] * taken)
        for taken in range(min(stock[-1], count) + 1)
        for others in _selections(stock[:-1], count - taken)
    ]


def _sorted(edges: Iterable[tuple[int, int]]) -> tuple[tuple[int, int], ...]:
    return tuple(sorted([(u, v) if u < v else (v, u) for u, v in edges]))
