"""From text to a graph in memory."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import peers
from harness import Measured, Task, accrete, timed
from inputs import large

READERS: dict[str, tuple[Callable[[Path, bool], Any], Callable[[Any], tuple[int, int]]]] = {
    "rustworkx": (peers.in_rustworkx, lambda g: (g.num_nodes(), g.num_edges())),
    "igraph": (peers.in_igraph, lambda g: (g.vcount(), g.ecount())),
    "NetworKit": (peers.in_networkit, lambda g: (g.numberOfNodes(), g.numberOfEdges())),
    "graph-tool": (peers.in_graph_tool, lambda g: (g.num_vertices(), g.num_edges())),
}


def counts(output: str) -> tuple[int, int]:
    network = json.loads(output)["network"]
    return network["nodes"], network["edges"]


def peer_reads(name: str, directed: bool) -> Measured:
    read, count = READERS[name]
    return timed(lambda: read(large(), directed), count)


def reading(name: str, directed: bool, *flags: str) -> Task:
    return Task(
        name,
        3,
        lambda: accrete("read", "degrees", large(), *flags, "--format", "json", answer=counts),
        {peer: partial(peer_reads, peer, directed) for peer in READERS},
        inputs=[large],
    )


TASKS = [reading("Read Large, directed", True, "--directed"), reading("Read Large, no flags", False)]
