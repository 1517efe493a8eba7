"""Eigenvectors, clustering, components and diameter."""

import json
from functools import partial

from harness import Measured, Task, accrete, timed
from networks import ACYCLIC, LARGE, LARGE_DIRECTED, ROAD_LENGTHS, ROADS, Network
from tasks_paths import Peer, rank


def igraph_authority(network: Network) -> Measured:
    import numpy

    graph, _ = network.igraph()
    return timed(graph.authority_score, lambda scores: numpy.array(scores) / sum(scores))


def igraph_eigenvector(network: Network) -> Measured:
    import numpy

    graph, _ = network.igraph()
    return timed(graph.eigenvector_centrality, lambda scores: numpy.array(scores) / numpy.linalg.norm(scores))


def igraph_clustering(network: Network) -> Measured:
    graph, _ = network.igraph()
    return timed(lambda: graph.transitivity_local_undirected(mode="zero"))


def igraph_cores(network: Network) -> Measured:
    return timed(network.igraph()[0].coreness)


def networkit_strong_components(network: Network) -> Measured:
    from networkit.components import StronglyConnectedComponents

    graph = network.networkit()
    return timed(lambda: StronglyConnectedComponents(graph).run(), lambda found: found.numberOfComponents())


def networkit_diameter(network: Network) -> Measured:
    from networkit.distance import Diameter, DiameterAlgo

    graph = network.networkit()
    return timed(lambda: Diameter(graph, DiameterAlgo.EXACT).run(), lambda found: found.getDiameter()[0])


def igraph_diameter(network: Network) -> Measured:
    graph, lengths = network.igraph()
    return timed(lambda: graph.diameter(weights=lengths))


def stat(name: str, network: Network, key: str, **peers: Peer) -> Task:
    flags = ["--only", key, "--exact", "--format", "json"]
    return Task(
        f"{name}, {network.name}",
        2,
        lambda: accrete("compute", "stats", *network.arguments(), *flags, answer=lambda out: json.loads(out)[key]),
        {peer: partial(run, network) for peer, run in peers.items()},
        inputs=[network.path],
        limit=30,
    )


TASKS = [
    rank("HITS", LARGE_DIRECTED, 3, ["--by", "authority"], {"igraph": igraph_authority}),
    rank("Eigenvector", LARGE, 3, ["--by", "eigenvector"], {"igraph": igraph_eigenvector}),
    rank("Eigenvector", LARGE_DIRECTED, 3, ["--by", "eigenvector"], {"igraph": igraph_eigenvector}),
    rank("Local clustering", LARGE, 3, ["--by", "clustering"], {"igraph": igraph_clustering}),
    rank("Core number", LARGE, 2, ["--by", "core"], {"igraph": igraph_cores}),
    stat("Strong components", LARGE_DIRECTED, "strong_components", NetworKit=networkit_strong_components),
    stat("Exact diameter", LARGE, "diameter", NetworKit=networkit_diameter),
    stat("Exact diameter", ROADS, "diameter", NetworKit=networkit_diameter),
    stat("Exact diameter", ROAD_LENGTHS, "diameter", igraph=igraph_diameter),
    stat("Exact diameter", ACYCLIC, "diameter", igraph=igraph_diameter),
]
