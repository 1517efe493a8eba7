"""Checks that NetworkX, igraph and pandas read what accrete writes, and that accrete reads what they write.

Run it after bench/run has built the program: .peers/bin/python exchange.py
"""

import json
import sys
import tempfile
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import igraph
import networkx
import pandas

from harness import ACCRETE, PUBLIC, execute

Counts = tuple[int, int, bool]  # nodes, rows, directed

AWKWARD = ['a "b"', "a&b <c>", "Zürich 東京", "back\\slash", "x, y; z", "007", "7", "it's", "#1", "[2]"]


def of_networkx(graph: Any) -> Counts:
    return graph.number_of_nodes(), graph.number_of_edges(), graph.is_directed()


def of_igraph(path: Path) -> Counts:
    graph = igraph.Graph.Read(str(path))
    return graph.vcount(), graph.ecount(), graph.is_directed()


def of_pandas(table: Any) -> Counts:
    directed = "type" not in table or "Undirected" not in set(table["type"])
    return pandas.concat([table["source"], table["target"]]).nunique(), int(table["target"].count()), directed


READERS: list[tuple[str, str, Callable[[Path], Counts]]] = [
    ("NetworkX", "graphml", lambda path: of_networkx(networkx.read_graphml(path))),
    ("NetworkX", "gexf", lambda path: of_networkx(networkx.read_gexf(path))),
    ("NetworkX", "gml", lambda path: of_networkx(networkx.read_gml(path))),
    ("NetworkX", "net", lambda path: of_networkx(networkx.read_pajek(path))),
    ("igraph", "graphml", of_igraph),
    ("igraph", "gml", of_igraph),
    ("igraph", "net", of_igraph),
    ("pandas", "csv.gz", lambda path: of_pandas(pandas.read_csv(path, dtype=str))),
    ("pandas", "parquet", lambda path: of_pandas(pandas.read_parquet(path))),
]

WRITERS: list[tuple[str, str, Callable[[Any, str], Any]]] = [
    ("NetworkX", "graphml", networkx.write_graphml),
    ("NetworkX", "gexf", networkx.write_gexf),
    ("NetworkX", "gml", networkx.write_gml),
    ("NetworkX", "net", networkx.write_pajek),
    ("NetworkX", "txt", networkx.write_edgelist),
    ("igraph", "graphml", lambda graph, path: igraph.Graph.from_networkx(graph).write(path)),
    ("igraph", "gml", lambda graph, path: igraph.Graph.from_networkx(graph).write(path)),
    ("igraph", "net", lambda graph, path: igraph.Graph.from_networkx(graph).write(path)),
    ("pandas", "csv", lambda graph, path: networkx.to_pandas_edgelist(graph).to_csv(path)),
    ("pandas", "parquet", lambda graph, path: networkx.to_pandas_edgelist(graph).sample(frac=1).to_parquet(path)),
]


def run(*args: str | Path) -> str:
    return execute([str(ACCRETE), *map(str, args), "--quiet"])[0]


def of_accrete(*args: str | Path) -> Counts:
    network = json.loads(run("degrees", *args, "--format", "json"))["network"]
    return (
        network["nodes"],
        network["edges"] + network["loops_dropped"] + network["repeats_merged"],
        network["directed"],
    )


def inputs(folder: Path) -> list[list[str | Path]]:
    """Awkward labels; weights; isolated nodes and births; a history with repeats; dates."""
    awkward = folder / "awkward.csv"
    dates = [f"2001-02-{day:02}" for day in range(1, len(AWKWARD))]
    pandas.DataFrame({"source": AWKWARD[1:], "target": AWKWARD[:-1], "date": dates}).to_csv(awkward, index=False)
    garfield = PUBLIC / "temporal" / "garfield"
    return [
        [awkward],
        [PUBLIC / "formats" / "pajek" / "USAir97.net"],
        [PUBLIC / "formats" / "gexf" / "yeast.gexf"],
        [garfield / "SmallW.net", "--node-times", garfield / "SmallPY.clu", "--reverse"],
        [PUBLIC / "temporal" / "CollegeMsg.txt", "--until", "2004-05-01"],
    ]


def agree(what: str, got: Any, want: Any) -> bool:
    if got != want:
        print(f"{what}: got {got}, want {want}")
    return bool(got == want)


def peers_read_ours(folder: Path) -> list[bool]:
    results = []
    for source in inputs(folder):
        want = of_accrete(*source)
        for peer, ending, read in READERS:
            path = folder / f"ours.{ending}"
            run("convert", *source, path, "--multi")
            results.append(agree(f"{peer} on {Path(source[0]).name} as {ending}", read(path), want))
    return results


def we_read_theirs(folder: Path) -> list[bool]:
    graph = networkx.les_miserables_graph()
    want = sorted(weight for _, weight in graph.degree(weight="weight"))
    results = []
    for peer, ending, write in WRITERS:
        path = folder / f"theirs.{ending}"
        write(graph, str(path))
        rows = json.loads(run("rank", path, "--by", "degree", "--weights", "strength", "--format", "json"))["rows"]
        results.append(agree(f"accrete on {ending} by {peer}", sorted(row["degree"] for row in rows), want))
    return results


def main() -> int:
    warnings.simplefilter("ignore")
    with tempfile.TemporaryDirectory() as folder:
        results = peers_read_ours(Path(folder)) + we_read_theirs(Path(folder))
    print(f"{sum(results)} of {len(results)} exchanges agree")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
