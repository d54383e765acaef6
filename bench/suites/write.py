"""From a graph or an answer in memory to a file: cutset against SciPy, pandas and igraph."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import scipy.io
from scipy import sparse
from scipy.sparse import csgraph

from bench.files import PARTS, file_of
from bench.graphs import Graph
from bench.harness import Bench
from bench.suites.read import AWKWARD, COLUMNS, EVERY_FORM, add_row
from bench.table import Table

IGRAPH_WRITERS = {
    ".net": "write_pajek",
    ".gml": "write_gml",
    ".graphml": "write_graphml",
    ".dot": "write_dot",
}
COMPRESSED = (".edges.gz", ".edges.bz2", ".edges.xz")
VECTORS = 4
GZIP_LEVEL = 6  # As gzip itself has it; Python's default of 9 is far slower.


def scipy_write(graph: Graph, path: Path, laplacian: str) -> Callable[[], Any]:
    triangle = sparse.tril(graph.matrix)
    field = "real" if graph.weighted or laplacian else "pattern"

    def write() -> None:
        matrix = csgraph.laplacian(graph.matrix, normed=True) if laplacian else triangle
        scipy.io.mmwrite(path, matrix, field=field, symmetry="symmetric")

    return write


def pandas_write(source: Path, path: Path) -> Callable[[], Any]:
    import pandas as pd

    table = pd.read_csv(source, sep="," if source.suffix == ".csv" else " ")
    gzip = {"method": "gzip", "compresslevel": GZIP_LEVEL}
    compression: Any = gzip if path.suffix == ".gz" else "infer"
    return lambda: table.to_csv(path, index=False, compression=compression)


def pandas_write_nodes(nodes: int, path: Path, vectors: bool) -> Callable[[], Any]:
    import pandas as pd

    random = np.random.default_rng(0)
    values = random.normal(size=(nodes, VECTORS)) if vectors else random.integers(PARTS, size=nodes)
    table = pd.DataFrame(values, index=[f"user_{number:x}" for number in range(nodes)])
    return lambda: table.to_csv(path, index=path.suffix == ".csv")


def igraph_write(graph: Graph, path: Path, writer: str) -> Callable[[], Any]:
    import igraph

    entries = sparse.triu(graph.matrix).tocoo()
    other = igraph.Graph(graph.nodes, np.stack([entries.row, entries.col], axis=1))
    if graph.weighted:
        other.es["weight"] = entries.data.tolist()
    return lambda: getattr(other, writer)(str(path))


def convert(bench: Bench, table: Table, graph: Graph, every_form: bool) -> None:
    def row(source: str, suffix: str, name: str, *peer: Any, options: str = "") -> None:
        line = ["convert", file_of(bench, graph, source), out(suffix), *options.split()]
        theirs = bench.peer(*peer) if peer else None
        form = f"{source} to {suffix} {options}".strip()
        add_row(table, graph, form, name, theirs, bench.command(*line, stage="write"))

    def out(suffix: str) -> Path:
        return bench.scratch / f"out{suffix}"

    for options in ("", "--laplacian=normalized"):
        row(".mtx", ".mtx", "SciPy", scipy_write, graph, out(".mtx"), options, options=options)
    if graph.integral:
        row(".mtx", ".graph", "-")
    row(".csv", ".csv", "pandas", pandas_write, file_of(bench, graph, ".csv"), out(".csv"))
    if not every_form:
        return
    for suffix in (".edges", *COMPRESSED):
        row(".mtx", suffix, "pandas", pandas_write, file_of(bench, graph, ".edges"), out(suffix))
    for suffix, writer in IGRAPH_WRITERS.items():
        row(".mtx", suffix, "igraph", igraph_write, graph, out(suffix), writer)
    for suffix in (".edges.zst", ".gexf"):
        row(".mtx", suffix, "-")
    for suffix in (".graphml", ".gml"):
        row(".csv", suffix, "-")
    row(".edges", ".csv", "-", options="--directed")


def answers(bench: Bench, table: Table, graph: Graph) -> None:
    source = file_of(bench, graph, ".csv")
    parts, vectors = ["communities", "--effort", "fast"], ["spectrum", "-k", str(VECTORS)]
    for job, suffix in ((parts, ".part"), (parts, ".csv"), (parts, ".gexf"), (vectors, ".csv")):
        path = bench.scratch / f"out{suffix}"
        ours = bench.command(*job, source, "-o", path, stage="write")
        if suffix == ".gexf":
            add_row(table, graph, f"{job[0]}, {suffix}", "-", None, ours)
        else:
            peer = bench.peer(pandas_write_nodes, graph.nodes, path, job is vectors)
            add_row(table, graph, f"{job[0]}, {suffix}", "pandas", peer, ours)


def run(bench: Bench) -> None:
    graphs = list(bench.graphs(EVERY_FORM))
    table = Table("Writing graphs", COLUMNS, ["speed-up"])
    for graph in graphs:
        convert(bench, table, graph, every_form=True)
    for graph in () if bench.options.graphs else bench.graphs(AWKWARD):
        convert(bench, table, graph, every_form=False)
    table.finish()

    table = Table("Writing answers under text names", COLUMNS, ["speed-up"])
    for graph in graphs:
        answers(bench, table, graph)
    table.finish()
