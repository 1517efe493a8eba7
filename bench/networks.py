"""The networks on which measures are timed, and their loading into each peer."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import peers
from harness import PUBLIC
from inputs import cached, large, scrambled_growth


@dataclass(frozen=True)
class Network:
    """An edge list whose ids run from 0, with a third column of lengths if it is weighted."""

    name: str
    path: Callable[[], Path]
    directed: bool = False
    weighted: bool = False

    def arguments(self) -> list[str | Path]:
        weights = ["--weights", "length"] if self.weighted else []
        return [self.path(), "--directed" if self.directed else "--undirected", *weights]

    def rows(self) -> Any:
        import pandas

        return pandas.read_csv(self.path(), sep=" ", header=None)

    def igraph(self) -> tuple[Any, Any]:
        """The graph, and its lengths or None."""
        if not self.weighted:
            return peers.in_igraph(self.path(), self.directed), None
        import igraph

        rows = self.rows()
        return igraph.Graph(rows[[0, 1]].to_numpy().tolist(), directed=self.directed), rows[2].tolist()

    def graph_tool(self) -> tuple[Any, Any]:
        """The graph, and its lengths or None."""
        if not self.weighted:
            return peers.in_graph_tool(self.path(), self.directed), None
        import graph_tool

        rows, graph = self.rows(), graph_tool.Graph(directed=self.directed)
        graph.add_edge_list(rows[[0, 1]].to_numpy())
        return graph, graph.new_edge_property("double", vals=rows[2].to_numpy(dtype=float))

    def networkit(self) -> Any:
        return peers.in_networkit(self.path(), self.directed)


def uneven_growth(nodes: int) -> Any:
    """Preferential attachment in which a third of the nodes stay leaves, as in maps of the Internet."""
    import random

    import igraph
    import numpy

    random.seed(1)
    rng = numpy.random.default_rng(1)
    links = rng.choice([1, 2, 3, 8], nodes, p=[0.45, 0.35, 0.12, 0.08]).tolist()
    return rng.permutation(nodes)[numpy.array(igraph.Graph.Barabasi(nodes, links).get_edgelist())]


def even_growth(nodes: int, links: int) -> Any:
    """Barabási and Albert's model, with each edge from the newer node to the older and ids shuffled."""
    import random

    import igraph
    import numpy

    random.seed(1)
    edges = igraph.Graph.Barabasi(nodes, links, outpref=True, directed=True, zero_appeal=0.001).get_edgelist()
    return numpy.random.default_rng(1).permutation(nodes)[numpy.array(edges)]


def with_lengths(edges: Any) -> Any:
    import numpy

    return numpy.column_stack([edges, numpy.random.default_rng(2).integers(1, 1000, len(edges))])


def roads(weighted: bool) -> Any:
    """California's roads. Lengths are made whole, so that the peers see the same ties as we do."""
    import pandas

    rows = pandas.read_csv(PUBLIC / "static" / "cal.cedge", sep=" ", header=None)
    rows[3] = (rows[3] * 1e6).round().astype(int)
    return rows[[1, 2, 3] if weighted else [1, 2]]


def made(name: str, file: str, make: Callable[[], Any], **kind: bool) -> Network:
    return Network(name, lambda: cached(file, make), **kind)


LARGE = Network("Large, undirected", large)
LARGE_DIRECTED = Network("Large, directed", large, directed=True)
LEAFY = made("23,000 nodes with many leaves", "leafy.txt", lambda: uneven_growth(23_000))
LEAFLESS = made("8,000 nodes with no leaves", "leafless.txt", lambda: even_growth(8_000, 4))
ACYCLIC = made("30,000 nodes, acyclic", "acyclic.txt", lambda: even_growth(30_000, 10), directed=True)
ROADS = made("cal.cedge", "roads.txt", lambda: roads(False))
ROAD_LENGTHS = made("cal.cedge, weighted", "road-lengths.txt", lambda: roads(True), weighted=True)
WEIGHTED = made(
    "5,000 nodes, weighted", "weighted.txt", lambda: with_lengths(scrambled_growth(5_000, 4)), weighted=True
)
