"""Sweeps, timed as whole processes: against the same runs in a Python loop, and on two cores against one."""

import csv
import io
import statistics
from collections.abc import Sequence
from typing import Any

from harness import Measured, Task, accrete, timed

LINKS = 3
Runs = list[list[float]]  # each run's measures, setting by setting


def rows(output: str, measures: int) -> Runs:
    return [[float(cell) for cell in row[-measures:]] for row in list(csv.reader(io.StringIO(output)))[1:]]


def ours(model: Sequence[str], nodes: int, runs: int, measures: Sequence[str], threads: int = 2) -> Measured:
    size = ["-n", str(nodes), "--links", str(LINKS), "--runs", str(runs), "--threads", str(threads)]
    output = ["--measure", ",".join(measures), "--format", "csv"]
    return accrete("whole", "sweep", *model, *size, *output, answer=lambda text: rows(text, len(measures)))


def igraph_loop(powers: Sequence[float], nodes: int, runs: int, measures: Sequence[str]) -> Measured:
    import igraph

    take = {
        # It always bootstraps a p-value, which nobody asked for; this precision takes one replicate.
        "alpha": lambda graph: igraph.power_law_fit(graph.degree(), method="discrete", p_precision=0.5).alpha,
        "degree.max": lambda graph: graph.maxdegree(),
        "transitivity": lambda graph: graph.transitivity_undirected(),
        "assortativity": lambda graph: graph.assortativity_degree(directed=False),
        "mean_distance": lambda graph: graph.average_path_length(),
    }
    founders = igraph.Graph.Full(LINKS + 1)

    def loop() -> Runs:
        graphs = (
            igraph.Graph.Barabasi(nodes, LINKS, power=power, outpref=True, zero_appeal=0, start_from=founders)
            for power in powers
            for _ in range(runs)
        )
        return [[take[measure](graph) for measure in measures] for graph in graphs]

    igraph.set_random_number_generator(None)  # its own generator, which is faster than Python's
    return timed(loop)


def standard_errors_apart(ours: Runs, theirs: Runs, runs: int) -> float:
    """The programs draw different networks, so only the means of each setting can agree."""
    if len(ours) != len(theirs):
        return float("inf")
    gaps = []
    for first in range(0, len(ours), runs):
        columns = [zip(*side[first : first + runs], strict=True) for side in (ours, theirs)]
        for x, y in zip(*columns, strict=True):
            error = ((statistics.variance(x) + statistics.variance(y)) / runs) ** 0.5
            gaps.append(abs(statistics.mean(x) - statistics.mean(y)) / error)
    return float(max(gaps))


def against_igraph(name: str, powers: Sequence[float], nodes: int, runs: int, measures: Sequence[str]) -> Task:
    model = ["ba"] if powers == [1] else ["nonlinear", "--gamma", ",".join(map(str, powers))]

    def gap(ours: Any, theirs: Any) -> float:
        return standard_errors_apart(ours, theirs, runs)

    return Task(
        f"Sweep, {name}",
        10,
        lambda: ours(model, nodes, runs, measures),
        {"igraph loop": lambda: igraph_loop(powers, nodes, runs, measures)},
        gap,
        4.5,
    )


SHAPE = ["degree.max", "transitivity", "assortativity"]
KERNELS = ["nonlinear", "--gamma", "0:1.5:0.1"]

TASKS = [
    against_igraph("6 kernels, 30 runs, n = 1e4, shape", [0, 0.25, 0.5, 0.75, 1, 1.25], 10_000, 30, SHAPE),
    against_igraph("Barabási–Albert, 200 runs, n = 1e4, exponent", [1], 10_000, 200, ["alpha", "transitivity"]),
    against_igraph("Barabási–Albert, 100 runs, n = 1e3, distance", [1], 1000, 100, ["mean_distance"]),
    Task(
        "Sweep, 16 kernels, 50 runs, n = 1e4, two cores",
        1.8,
        lambda: ours(KERNELS, 10_000, 50, SHAPE),
        {"one core": lambda: ours(KERNELS, 10_000, 50, SHAPE, threads=1)},
    ),
]
