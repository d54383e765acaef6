"""Every job on awkward inputs, beside the same job on a plain one."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from numpy.random import Generator
from scipy import sparse

from bench.generators import GENERATORS, Maker, delaunay, from_pairs, lattice, regular, weighted
from bench.graphs import Matrix
from bench.harness import Bench
from bench.table import Table

JOBS = {
    "read": "info",
    "communities": "communities",
    "cut, k = 16": "partition -k 16",
    "ncut, k = 16": "partition -k 16 --objective ncut",
    "mincut": "mincut",
    "spectrum": "spectrum -k 2",
    "bisect": "bisect",
}


def star(_: Generator, nodes: int) -> Matrix:
    return from_pairs(nodes, np.zeros(nodes, dtype=int), np.arange(nodes))


def clique(_: Generator, nodes: int) -> Matrix:
    return from_pairs(nodes, *np.triu_indices(nodes))


def pieces(_: Generator, count: int) -> Matrix:
    return sparse.kron(sparse.eye_array(count), clique(_, 5), format="csr")


def bipartite(random: Generator, few: int, many: int, edges: int) -> Matrix:
    ends = few + np.arange(edges) % many
    return from_pairs(few + many, random.integers(few, size=edges), ends)


def shuffled(random: Generator) -> Matrix:
    mesh = plain(random)
    order = random.permutation(mesh.shape[0])
    return mesh[order][:, order]


plain = partial(delaunay, nodes=330_000)
SHAPES: dict[str, Maker] = {
    "mesh": plain,
    "mesh-shuffled": shuffled,
    "mesh-weighted": weighted(plain, whole=False),
    "star": partial(star, nodes=10**6),
    "path": partial(lattice, sides=(10**6,)),
    "clique": partial(clique, nodes=3000),
    "pieces": partial(pieces, count=10**5),
    "bipartite": partial(bipartite, few=20_000, many=200_000, edges=10**6),
    "torus": partial(lattice, sides=(70, 69, 68), wrap=True),
    "random-regular": partial(regular, nodes=250_000, degree=8),
}
GENERATORS.update({name: ("shape", make) for name, make in SHAPES.items()})


def inputs(bench: Bench) -> Iterator[tuple[str, list[object]]]:
    for graph in bench.graphs(list(SHAPES)):
        yield graph.name, [graph.file()]
        if graph.name.partition(".")[0] == "mesh":
            arcs = sparse.triu(graph.matrix)
            named: Path = bench.scratch / "named.csv"
            pairs = zip(arcs.row.tolist(), arcs.col.tolist(), strict=True)
            named.write_text("from,to\n" + "".join(f"user{u:x},user{v:x}\n" for u, v in pairs))
            yield "mesh, directed, text names", [named, "--directed"]


def run(bench: Bench) -> None:
    table = Table("Awkward shapes, seconds", ["graph", "nodes", "edges", *JOBS])
    for name, arguments in inputs(bench):
        runs = [bench.command(*job.split(), *arguments) for job in JOBS.values()]
        graph = runs[0].report["graph"]
        table.row(name, graph["nodes"], graph["edges"], *runs)
