"""From file to graph in memory: cutset against SciPy, pandas and igraph."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import scipy.io

from bench.graphs import CACHE, Graph, whole_file
from bench.harness import DEFAULT_CAP, Bench
from bench.measure import Run, best_of, run_program
from bench.table import Table

GRAPHS = "hyperbolic lfr knn-real wave"
IGRAPH_GRAPHS = ("wave", "knn-real")  # a million edges each, without and with weights
IGRAPH_READERS = {
    ".edges": "Read_Edgelist",
    ".ncol": "Read_Ncol",
    ".max": "Read_DIMACS",
    ".net": "Read_Pajek",
    ".gml": "Read_GML",
    ".graphml": "Read_GraphML",
}


def write_list(graph: Graph, suffix: str, path: Path) -> None:
    """Integers in order, unless shuffled; .csv and .ncol are shuffled and have text names."""
    import pandas as pd

    entries = graph.matrix.tocoo()
    keep = (entries.row < entries.col) | (suffix == ".mirrored.edges")
    ends = np.stack([entries.row[keep], entries.col[keep]], axis=1)
    weights = entries.data[keep]
    if suffix in (".shuffled.edges", ".csv", ".ncol"):
        rng = np.random.default_rng(0)
        order = rng.permutation(len(ends))
        names = rng.permutation(graph.nodes)
        if suffix != ".shuffled.edges":
            names = np.array([f"user_{name:x}" for name in names], dtype=object)
        ends, weights = names[rng.permuted(ends[order], axis=1)], weights[order]
    table = pd.DataFrame(ends, columns=["source", "target"])
    if graph.weighted or suffix == ".max":
        table["weight"] = weights if graph.weighted else 1
    with path.open("w") as file:
        if suffix == ".max":
            file.write(f"p max {graph.nodes} {graph.edges}\nn 1 s\nn 2 t\n")
            table[["source", "target"]] += 1
            table.insert(0, "kind", "a")
        table.to_csv(
            file, sep="," if suffix == ".csv" else " ", header=suffix == ".csv", index=False
        )


def file_of(bench: Bench, graph: Graph, suffix: str) -> Path:
    if suffix in (".mtx", ".graph"):
        return graph.file(suffix)
    path = CACHE / "read" / f"{graph.name}{suffix}"
    if not path.exists():
        with whole_file(path) as partial:
            if suffix in (".net", ".gml", ".graphml"):
                run_program([bench.options.cutset, "convert", graph.file(), partial], DEFAULT_CAP)
            else:
                write_list(graph, suffix, partial)
    return path


def cutset_read(bench: Bench, graph: Graph, path: Path) -> Run:
    def once() -> Run:
        line = [bench.options.cutset, "info", path, "--json", "--threads", bench.threads]
        text, peak_bytes = run_program(line, DEFAULT_CAP)
        report = json.loads(text)
        if report["graph"]["edges"] != graph.edges:
            raise RuntimeError(f"{path} was read with {report['graph']['edges']} edges")
        return Run(report["seconds"]["read"], peak_bytes=peak_bytes)

    return best_of(bench.options.repeats, once)


def scipy_read(path: Path) -> Callable[[], Any]:
    return lambda: scipy.io.mmread(path, spmatrix=False).tocsr().nnz


def pandas_read(path: Path) -> Callable[[], Any]:
    """Stops at numbered ends, so it builds no rows as cutset does."""
    import pandas as pd

    def read() -> int:
        table = pd.read_csv(path, na_filter=False, dtype={"source": object, "target": object})
        return len(pd.factorize(np.concatenate([table["source"], table["target"]]))[1])

    return read


def igraph_read(path: Path, reader: str) -> Callable[[], Any]:
    import igraph

    return lambda: getattr(igraph.Graph, reader)(str(path)).ecount()


def run(bench: Bench) -> None:
    columns = ["graph", "file", "peer", "peer's seconds", "seconds", "speed-up", "bytes an edge"]

    def compare(table: Table, graph: Graph, suffix: str, name: str, peer: Run) -> None:
        ours = cutset_read(bench, graph, file_of(bench, graph, suffix))
        ratio = peer.seconds / ours.seconds
        table.row(graph, suffix, name, peer, ours, ratio, ours.peak_bytes / graph.edges)

    table = Table("Reading, against SciPy and pandas", columns, ["speed-up"])
    graphs = list(bench.graphs(GRAPHS.split()))
    for graph in graphs:
        peer = bench.peer(scipy_read, graph.file(".mtx"))
        for suffix in (".mtx", ".graph", ".edges", ".shuffled.edges", ".mirrored.edges"):
            if suffix != ".graph" or graph.integral:
                compare(table, graph, suffix, "SciPy", peer)
        compare(
            table, graph, ".csv", "pandas", bench.peer(pandas_read, file_of(bench, graph, ".csv"))
        )
    table.finish()

    table = Table("Reading, against igraph", columns, ["speed-up"])
    for graph in (graph for graph in graphs if graph.name.split(".")[0] in IGRAPH_GRAPHS):
        for suffix, reader in IGRAPH_READERS.items():
            if not (graph.weighted and suffix == ".edges"):  # That reader takes no weights.
                peer = bench.peer(igraph_read, file_of(bench, graph, suffix), reader)
                compare(table, graph, suffix, "igraph", peer)
    table.finish()
