"""The power-law fit with its bootstrap p-value, from 1,000 replicates."""

import json
import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

from harness import PUBLIC, Measured, Task, accrete, timed
from inputs import cached

REPLICATES = 1000


def alpha_and_p(output: str) -> tuple[float, float]:
    result = json.loads(output)
    return result["alpha"], result["p"]


def gap(ours: tuple[float, float], theirs: tuple[float, float]) -> float:
    """Alpha must agree to 0.001, and p to 0.1: over four standard errors of a difference."""
    return max(abs(ours[0] - theirs[0]) / 0.001, abs(ours[1] - theirs[1]) / 0.1)


def igraph_fit(path: Path, kind: str) -> Measured:
    import igraph

    values = [float(line) for line in path.read_text().split()]
    precision = 0.5 / math.sqrt(REPLICATES)  # igraph draws 0.25 / precision² replicates
    return timed(
        lambda: igraph.power_law_fit(values, method=kind, p_precision=precision), lambda fit: (fit.alpha, fit.p)
    )


def pareto() -> Path:
    def make() -> Any:
        import numpy

        return 1 + numpy.random.default_rng(1).pareto(1.5, 1000)

    return cached("pareto.txt", make)


def words() -> Path:
    return PUBLIC / "tails" / "clauset2009" / "words.txt"


def bootstrap(name: str, target: float, path: Callable[[], Path], kind: str) -> Task:
    command = ["--values", f"--{kind}", "--only", "p", "--bootstrap", str(REPLICATES), "--format", "json"]
    return Task(
        f"Power-law fit with 1,000 replicates, {name}",
        target,
        lambda: accrete("compute", "tail", path(), *command, answer=alpha_and_p),
        {"igraph": lambda: igraph_fit(path(), kind)},
        gap,
        1.0,
        [path],
    )


TASKS = [
    bootstrap("words.txt", 10, words, "discrete"),
    bootstrap("1,000 continuous values", 10, pareto, "continuous"),
]
