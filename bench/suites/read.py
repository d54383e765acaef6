"""From file to graph in memory: cutset against SciPy, pandas and igraph."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import scipy.io

from bench.files import NODE_FILES, file_of
from bench.graphs import Graph
from bench.harness import Bench
from bench.measure import Run
from bench.table import Table

GRAPHS = "hyperbolic lfr knn-real wave"
EVERY_FORM = ("wave", "knn-real")  # a million edges each, without and with weights
AWKWARD = ("star", "clique")
IGRAPH_READERS = {
    ".edges": "Read_Edgelist",
    ".ncol": "Read_Ncol",
    ".max": "Read_DIMACS",
    ".net": "Read_Pajek",
    ".gml": "Read_GML",
    ".graphml": "Read_GraphML",
}
COLUMNS = ["graph", "file", "peer", "peer's seconds", "seconds", "speed-up", "bytes an edge"]


def add_row(table: Table, graph: Graph, form: str, name: str, peer: Run | None, ours: Run) -> None:
    if ours.report["graph"]["edges"] != graph.edges:
        raise RuntimeError(f"{graph.name}, {form}: {ours.report['graph']['edges']} edges were read")
    ratio = peer.seconds / ours.seconds if peer else None
    table.row(graph, form, name, peer, ours, ratio, ours.peak_bytes / graph.edges)


def scipy_read(path: Path) -> Callable[[], Any]:
    return lambda: scipy.io.mmread(path, spmatrix=False).tocsr().nnz


def pandas_read(path: Path) -> Callable[[], Any]:
    """Stops at numbered ends, so it builds no rows as cutset does."""
    import pandas as pd

    text = {"dtype": {"source": object, "target": object}}
    layout: dict[str, Any] = text if path.suffix == ".csv" else {"sep": " ", "header": None}

    def read() -> int:
        table = pd.read_csv(path, na_filter=False, **layout)
        return len(pd.factorize(np.concatenate([table.iloc[:, 0], table.iloc[:, 1]]))[1])

    return read


def pandas_read_nodes(path: Path) -> Callable[[], Any]:
    """Stops at the table, so it looks up no node as cutset does."""
    import pandas as pd

    return lambda: len(pd.read_csv(path, header=None if path.suffix == ".part" else 0))


def igraph_read(path: Path, reader: str) -> Callable[[], Any]:
    import igraph

    return lambda: getattr(igraph.Graph, reader)(str(path)).ecount()


def read(bench: Bench, graph: Graph, suffix: str, *options: str) -> Run:
    return bench.command("info", file_of(bench, graph, suffix), *options)


def lists(bench: Bench, title: str, graphs: Sequence[Graph]) -> None:
    table = Table(f"{title}, against SciPy and pandas", COLUMNS, ["speed-up"])
    for graph in graphs:
        peer = bench.peer(scipy_read, graph.file(".mtx"))
        for suffix in (".mtx", ".graph", ".edges", ".shuffled.edges", ".mirrored.edges"):
            if suffix != ".graph" or graph.integral:
                add_row(table, graph, suffix, "SciPy", peer, read(bench, graph, suffix))
        for suffix in (".sparse.edges", ".csv"):
            peer = bench.peer(pandas_read, file_of(bench, graph, suffix))
            add_row(table, graph, suffix, "pandas", peer, read(bench, graph, suffix))
    table.finish()


def formats(bench: Bench, graphs: Sequence[Graph]) -> None:
    table = Table("Reading, against igraph", COLUMNS, ["speed-up"])
    for graph in graphs:
        for suffix, reader in IGRAPH_READERS.items():
            if not (graph.weighted and suffix == ".edges"):  # That reader takes no weights.
                peer = bench.peer(igraph_read, file_of(bench, graph, suffix), reader)
                add_row(table, graph, suffix, "igraph", peer, read(bench, graph, suffix))
        for suffix in (".gexf", ".dot"):
            add_row(table, graph, suffix, "-", None, read(bench, graph, suffix))
    table.finish()


def other_ways(bench: Bench, graphs: Sequence[Graph]) -> None:
    table = Table("Reading compressed, piped, quoted and directed lists", COLUMNS, ["speed-up"])
    for graph in graphs:
        for suffix in (".edges.gz", ".edges.bz2", ".edges.xz", ".quoted.csv"):
            peer = bench.peer(pandas_read, file_of(bench, graph, suffix))
            add_row(table, graph, suffix, "pandas", peer, read(bench, graph, suffix))
        add_row(table, graph, ".edges.zst", "-", None, read(bench, graph, ".edges.zst"))
        peer = bench.peer(scipy_read, file_of(bench, graph, ".mtx.gz"))
        add_row(table, graph, ".mtx.gz", "SciPy", peer, read(bench, graph, ".mtx.gz"))
        peer = bench.peer(scipy_read, graph.file(".mtx"))
        ours = bench.command("info", "-", piped=file_of(bench, graph, ".edges"))
        add_row(table, graph, ".edges, piped", "SciPy", peer, ours)
        for suffix in (".edges", ".shuffled.edges"):
            ours = read(bench, graph, suffix, "--directed")
            add_row(table, graph, f"{suffix}, directed", "SciPy", peer, ours)
    table.finish()


def node_files(bench: Bench, graph: Graph) -> None:
    table = Table("Reading a .csv graph and a file about its nodes", COLUMNS, ["speed-up"])
    edges = file_of(bench, graph, ".csv")
    alone = bench.peer(pandas_read, edges)
    add_row(table, graph, "none", "pandas", alone, read(bench, graph, ".csv"))
    for suffix in NODE_FILES:
        path = file_of(bench, graph, suffix)
        job = ["info", edges, "--node-weights"] if "weights" in suffix else ["score", edges]
        peer = Run(alone.seconds + bench.peer(pandas_read_nodes, path).seconds)
        add_row(table, graph, suffix, "pandas", peer, bench.command(*job, path, stage="read"))
    table.finish()


def run(bench: Bench) -> None:
    graphs = list(bench.graphs(GRAPHS.split()))
    lists(bench, "Reading", graphs)
    chosen = [graph for graph in graphs if graph.name.split(".")[0] in EVERY_FORM]
    formats(bench, chosen)
    other_ways(bench, chosen)
    if not bench.options.graphs:
        star, clique = bench.graphs(AWKWARD)
        lists(bench, "Reading awkward shapes", [star, clique])
        node_files(bench, star)
