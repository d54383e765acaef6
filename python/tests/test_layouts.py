"""A known graph, written as a table in many layouts, is read as that graph or asked about."""

import os
import random
import string
from collections import Counter

import pandas as pd
import pytest

import cutset

ROUNDS = int(os.environ.get("CUTSET_LAYOUTS", "2000"))
CONVENTIONS = [
    ("Source", "Target"),
    ("from", "to"),
    ("src", "dst"),
    ("FromNodeId", "ToNodeId"),
    ("node_1", "node_2"),
    ("geneA", "geneB"),
    ("Vertex 1", "Vertex 2"),
    (":START_ID", ":END_ID"),
]


def words(rng, count, letters=string.ascii_lowercase):
    found = {}
    while len(found) < count:
        found["".join(rng.choices(letters, k=rng.randint(4, 8)))] = None
    return list(found)


def draw_edges(rng):
    size = rng.choice([8, 15, 15, 40, 40, 400])
    shape = rng.choice(["random", "random", "tree", "hubs", "ring", "two sides", "star"])
    nodes = range(size)
    if shape == "tree":
        pairs = [(node, rng.randrange(node)) for node in nodes[1:]]
    elif shape == "hubs":
        pairs = [(int(node * rng.random() ** 2), node) for node in nodes[1:] for _ in range(2)]
    elif shape == "ring":
        pairs = [(node, (node + step) % size) for node in nodes for step in (1, 2)]
    elif shape == "two sides":
        pairs = [
            (rng.choice(nodes[: size // 2]), rng.choice(nodes[size // 2 :])) for _ in 2 * [*nodes]
        ]
    elif shape == "star":
        pairs = [(0, node) for node in nodes[1:]]
    else:
        pairs = [tuple(rng.sample(nodes, 2)) for _ in range(3 * size)]
    pairs = list({frozenset(pair): pair for pair in pairs}.values())
    pairs.sort() if rng.random() < 0.5 else rng.shuffle(pairs)
    names = rng.choice(
        [
            lambda: nodes,
            lambda: range(1, size + 1),
            lambda: sorted(rng.sample(range(10**4, 10**7), size)),
            lambda: words(rng, size),
            lambda: [f"n{node}" for node in nodes],
        ]
    )()
    return [(str(names[u]), str(names[v])) for u, v in pairs]


def draw_weights(rng, count):
    return rng.choice(
        [
            lambda: None,
            lambda: [rng.randint(1, 9) for _ in range(count)],
            lambda: [rng.randint(1, 100) for _ in range(count)],
            lambda: [round(rng.uniform(0.01, 3), 4) for _ in range(count)],
        ]
    )()


def draw_extra(rng, count):
    kind = rng.choice(["epoch", "date", "year", "row", "id", "code", "number", "word", "text"])
    start, word, some = rng.randrange(2), *words(rng, 1), words(rng, 5)
    cell = {
        "epoch": lambda i: 1_700_000_000 + 20 * (i // 3 if start else rng.randrange(10**5)),
        "date": lambda i: f"20{rng.randint(10, 24)}-0{rng.randint(1, 9)}-1{i % 10}",
        "year": lambda i: 1990 + (7 * i) % 30,
        "row": lambda i: start + i,
        "id": lambda i: 5000 + 7 * i + rng.randrange(7),
        "code": lambda i: f"{word}{i}",
        "number": lambda _: start,
        "word": lambda _: word,
        "text": lambda _: rng.choice(some),
    }[kind]
    return kind, [cell(i) for i in range(count)]


class Table:
    def __init__(self, seed):
        rng = random.Random(seed)
        edges = draw_edges(rng)
        weights = draw_weights(rng, len(edges))
        self.graph = {
            frozenset(e): w for e, w in zip(edges, weights or len(edges) * [1], strict=True)
        }
        columns = [("u", [u for u, _ in edges]), ("v", [v for _, v in edges])]
        columns += [("w", weights)] if weights else []
        for _ in range(rng.choice([0, 0, 1, 1, 2, 3])):
            columns.insert(rng.randint(0, len(columns)), draw_extra(rng, len(edges)))
        self.roles = [role for role, _ in columns]
        self.rows = [list(row) for row in zip(*(cells for _, cells in columns), strict=True)]

        self.style = rng.choice(["none", "random", "conventional"])
        self.header = words(rng, len(columns), rng.choice([string.ascii_lowercase, "aeiklmnöüßжд"]))
        if self.style == "conventional":
            known = dict(zip("uvw", [*rng.choice(CONVENTIONS), "weight"], strict=True))
            self.header = [known.get(*names) for names in zip(self.roles, self.header, strict=True)]
        delimiter = rng.choice(",;\t" if "Vertex 1" in self.header else ",;\t ")
        title = rng.choice(["{}", "{} {} {} {}", "{}, {}", "{} 2024"]).format(*words(rng, 4))
        self.title = rng.choice(["", "", "", title + "\n", title + "\n\n"])
        lines = self.rows if self.style == "none" else [self.header, *self.rows]
        self.text = self.title + "".join(delimiter.join(map(str, row)) + "\n" for row in lines)

    def is_plain(self):
        return (
            self.style == "none" and not self.title and self.roles in (["u", "v"], ["u", "v", "w"])
        )

    def is_another_plain_list(self):
        """Whether the rows are also `u v w` of another graph, which only chance can give away."""
        roles = list(self.roles)
        while len(roles) > 3 and roles[-1] in ("epoch", "date", "year"):
            roles.pop()
        third_is_whole = len(roles) > 2 and str(self.rows[0][2]).isdigit()
        return self.style == "none" and third_is_whole and len(roles) == 3 and roles != [*"uvw"]


def graph_of(source, /, **options):
    graph = cutset.read(source, **options)
    cells = cutset.laplacian(graph, "combinatorial").tocoo()
    nodes = list(map(str, graph.nodes))
    entries = zip(cells.row.tolist(), cells.col.tolist(), cells.data.tolist(), strict=True)
    edges = {frozenset((nodes[u], nodes[v])): -value for u, v, value in entries if u < v}
    return edges if len(set().union(*edges)) == len(nodes) else None


def outcome(source, table):
    try:
        return "read" if graph_of(source) == table.graph else "misread"
    except ValueError as error:
        advice = getattr(error, "advice", [])
    try:
        graphs = [graph_of(source, **options) for options in advice]
    except ValueError as error:
        return f"advice that fails: {error}"
    return "asked" if table.graph in graphs else "no way out"


@pytest.mark.parametrize("form", ["file", "frame"])
def test_a_table_is_read_or_asked_about(form, tmp_path):
    counts, faults = Counter(), []
    for seed in range(ROUNDS if form == "file" else ROUNDS // 5):
        table = Table(seed)
        source = tmp_path / "table.txt"
        source.write_text(table.text, encoding="utf-8")
        if form == "frame":
            source = pd.DataFrame(
                table.rows, columns=None if table.style == "none" else table.header
            )
        found = outcome(source, table)
        kind = "plain" if table.is_plain() else table.style
        kind = "lookalike" if table.is_another_plain_list() else kind
        counts[kind, found] += 1
        allowed = {"none": ["asked"], "random": ["asked"], "lookalike": ["asked", "misread"]}
        if found != "read" and found not in allowed.get(kind, []):
            faults.append((seed, found, table.roles, table.text[:100]))
    print(sorted(counts.items()))
    assert not faults
    assert counts["lookalike", "misread"] <= counts.total() / 300
