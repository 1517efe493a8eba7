"""From a Stack Exchange dump, and from a list of answers, to the ranked users."""

import json
import random
from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape

from harness import DATA, PUBLIC, Measured, Task, accrete, timed

MATHOVERFLOW = PUBLIC / "qa" / "sx-mathoverflow-a2q.txt"

PROSE = "the a of to is in that it for this with function value error I you not when how naïve → file list why"
CODE = '<pre><code>if (a < b && name != "x") {\n    total += f(a[i]);\n}\n</code></pre>\n'


def bodies(rng: random.Random) -> Iterator[str]:
    """Escaped HTML of prose and code, about a kilobyte long on average."""
    words = PROSE.split()
    while True:
        prose = (" ".join(rng.choices(words, k=rng.randint(15, 80))) for _ in range(1 + int(rng.expovariate(0.4))))
        html = "".join(f"<p>{text}</p>\n" + CODE * (rng.random() < 0.5) for text in prose)
        yield escape(html, {'"': "&quot;", "\n": "&#xA;"})


def write_posts(path: Path, size: float) -> None:
    rng = random.Random(1)
    texts = [body for body, _ in zip(bodies(rng), range(2000), strict=False)]
    with path.open("w", encoding="utf-8-sig", newline="\r\n") as out:
        written = out.write('<?xml version="1.0" encoding="utf-8"?>\n<posts>\n')
        post = question = 0
        while written < size:
            post += 1
            date = (datetime(2010, 1, 1) + timedelta(minutes=post + rng.random())).isoformat(timespec="milliseconds")
            if post == 1 or rng.random() < 0.4:
                question, user = post, int(300_000 * rng.random() ** 2)
                kind = 'PostTypeId="1" ViewCount="795" Title="How do I read it?" Tags="&lt;go&gt;&lt;xml&gt;"'
            else:
                kind, user = f'PostTypeId="2" ParentId="{question}"', int(300_000 * rng.random() ** 5)
            written += out.write(
                f'  <row Id="{post}" {kind} CreationDate="{date}" Score="3" Body="{rng.choice(texts)}" '
                f'OwnerUserId="{user + 1}" LastActivityDate="{date}" CommentCount="2" />\n'
            )
        out.write("</posts>\n")


def posts() -> Path:
    path = DATA / "Posts.xml"
    if not path.exists():
        write_posts(path.with_suffix(".partial"), 1e9)
        path.with_suffix(".partial").rename(path)
    return path


def expat_reads() -> Measured:
    from xml.parsers import expat

    def count_answers() -> int:
        askers: dict[str, str] = {}
        answers: list[tuple[str, str]] = []

        def start(_: str, row: dict[str, str]) -> None:
            if row.get("PostTypeId") == "1":
                askers[row["Id"]] = row["OwnerUserId"]
            elif row:
                answers.append((row["ParentId"], row["OwnerUserId"]))

        parser = expat.ParserCreate()
        parser.StartElementHandler = start
        with posts().open("rb") as file:
            while piece := file.read(1 << 20):
                parser.Parse(piece)
        return sum(askers[question] != user for question, user in answers)

    return timed(count_answers)


def igraph_ranks() -> Measured:
    import igraph
    import numpy
    import pandas

    def rank() -> Any:
        rows = pandas.read_csv(MATHOVERFLOW, sep=" ", header=None, usecols=[0, 1]).to_numpy()[:, ::-1]
        users, links = numpy.unique(rows[rows[:, 0] != rows[:, 1]], return_inverse=True)
        g = igraph.Graph(len(users), links.reshape(-1, 2), directed=True)
        a, q = numpy.array(g.indegree()), numpy.array(g.outdegree())
        g.simplify()
        i, o, authority = numpy.array(g.indegree()), numpy.array(g.outdegree()), numpy.array(g.authority_score())
        z_answers, z_degree = (a - q) / numpy.sqrt(a + q), (i - o) / numpy.sqrt(i + o)
        columns = [users, a, q, i, z_answers, z_degree, g.pagerank(), authority / authority.sum()]
        return pandas.DataFrame(dict(enumerate(columns))).sort_values(3, ascending=False).to_csv(index=False)

    return timed(rank, scores)


def scores(table: str) -> list[float]:
    rows = sorted([float(cell) for cell in line.split(",")] for line in table.splitlines()[1:])
    return [cell for row in rows for cell in row]


def counted_answers(output: str) -> int:
    return int(json.loads(output)["posts"]["counted_answers"])


TASKS = [
    Task(
        "Read a Posts.xml of 1 GB",
        2,
        lambda: accrete("read", "experts", posts(), "--format", "json", "--top", "1", answer=counted_answers),
        {"expat": expat_reads},
        inputs=[posts],
    ),
    Task(
        "Experts of MathOverflow, from file to CSV",
        2,
        lambda: accrete("whole", "experts", MATHOVERFLOW, "--reverse", "--by=in-degree", "--format=csv", answer=scores),
        {"igraph": igraph_ranks},
        gap=lambda ours, theirs: float(max(abs(x - y) for x, y in zip(ours, theirs, strict=True))),
        tolerance=1e-8,
    ),
]
