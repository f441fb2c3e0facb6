"""Trees, and simple or connected graphs: test a list of edges, or mend it."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice, pairwise

Edge = tuple[int, int]


class Parts:
    """Which vertices are connected."""

    def __init__(self) -> None:
        self.parents: dict[int, int] = {}

    def find(self, vertex: int) -> int:
        parents = self.parents
        while vertex in parents:
            parents[vertex] = vertex = parents.get(parents[vertex], parents[vertex])
        return vertex

    def join(self, edge: Edge) -> bool:
        """False if its ends were connected already."""
        first, second = map(self.find, edge)
        if first != second:
            self.parents[first] = second
        return first != second


def obeys(group: str, edges: list[Edge]) -> bool:
    """A vertex with no edge is not seen here, so "connected" is about those that have one."""
    if group == "simple":
        return len({(min(edge), max(edge)) for edge in edges if edge[0] != edge[1]}) == len(edges)
    vertices = set(chain.from_iterable(edges))
    joins = sum(map(Parts().join, edges))
    has_no_gap = not edges or max(vertices) - min(vertices) == joins == len(vertices) - 1
    return has_no_gap and (group == "connected" or joins == len(edges))


def spanning(edges: list[Edge], vertices: range, count: int) -> list[Edge]:
    """As many of these edges as a connected graph of `count` edges can keep, and what it lacks."""
    parts, spare, kept = Parts(), count - len(vertices) + 1, []
    for edge in edges:
        if parts.join(edge) or (spare := spare - 1) >= 0:
            kept.append(edge)
    ends = {parts.find(vertex): vertex for vertex in vertices}
    return kept + list(pairwise(ends.values()))


def renumbered(edges: list[Edge], vertices: range) -> list[Edge]:
    """With no end outside the vertices. Numbers close up, so that the structure is kept."""
    used = sorted(set(chain.from_iterable(edges)))
    if not used or (used[0] in vertices and used[-1] in vertices):
        return edges
    numbers = dict(zip(used, vertices, strict=False))
    return [(numbers[u], numbers[v]) for u, v in edges if u in numbers and v in numbers]


def filled(edges: Iterable[Edge], count: int, is_simple: bool) -> list[Edge]:
    """The first `count` edges, less loops and repeats if the graph is simple."""
    kept: dict[int, Edge] = {}
    if not (is_simple and count):
        return list(islice(edges, count))
    for edge in edges:
        u, v = edge
        if u != v:
            kept.setdefault((u << 32) + v if u < v else (v << 32) + u, edge)
            if len(kept) == count:
                break
    return list(kept.values())


def every_edge(vertices: range) -> Iterator[Edge]:
    return ((u, v) for v in vertices for u in range(vertices.start, v))
