"""Loads an edge list whose ids run from 0 into each peer, by its fastest reader."""

from pathlib import Path
from typing import Any


def in_igraph(path: Path, directed: bool) -> Any:
    import igraph

    return igraph.Graph.Read_Edgelist(str(path), directed=directed)


def in_networkit(path: Path, directed: bool) -> Any:
    import networkit

    return networkit.graphio.EdgeListReader(" ", 0, directed=directed).read(str(path))


def in_rustworkx(path: Path, directed: bool) -> Any:
    import rustworkx

    return (rustworkx.PyDiGraph if directed else rustworkx.PyGraph).read_edge_list(str(path), deliminator=" ")


def in_graph_tool(path: Path, directed: bool) -> Any:
    import graph_tool
    import pandas

    graph = graph_tool.Graph(directed=directed)
    graph.add_edge_list(pandas.read_csv(path, sep=" ", header=None, engine="pyarrow").to_numpy())
    return graph
