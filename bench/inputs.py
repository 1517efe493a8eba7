"""The generated inputs, made once and kept in .data. Their ids run from 0 with no gaps."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from harness import DATA


def cached(name: str, make: Callable[[], Any], **csv_options: Any) -> Path:
    """Returns the path of an edge list, first writing the rows of `make` if it is missing."""
    path = DATA / name
    if not path.exists():
        import pandas

        partial = path.with_suffix(".partial")
        pandas.DataFrame(make()).to_csv(partial, **({"sep": " ", "header": False, "index": False} | csv_options))
        partial.rename(path)
    return path


def scrambled_growth(nodes: int, links: int) -> Any:
    """Preferential attachment by igraph, with ids and rows shuffled and 30% of the edges reversed."""
    import random

    import igraph
    import numpy

    random.seed(1)
    rng = numpy.random.default_rng(1)
    edges = numpy.array(igraph.Graph.Barabasi(nodes, links).get_edgelist())[:, ::-1]
    edges = rng.permutation(nodes)[rng.permutation(edges)]
    turned = rng.random(len(edges)) < 0.3
    edges[turned] = edges[turned, ::-1]
    return edges


def large() -> Path:
    return cached("large.txt", lambda: scrambled_growth(1_000_000, 7))
