"""The whole Python call, conversion included, against the C++ solve and against Python peers.

The package must be in the benchmark's environment; each run without --reuse installs it from here.
"""

import pickle
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from scipy import sparse

from bench.graphs import Graph, Matrix
from bench.harness import Bench
from bench.measure import Run, Timed
from bench.scorer import score
from bench.table import Table

MILLION_EDGES = ("knn", "knn-real", "wave")
HUNDRED_THOUSAND_EDGES = ("lfr-small", "delaunay-small")
CONVERTED = ("wave", "knn-real")
JOBS: dict[str, dict[str, int]] = {
    "communities": {},
    "partition": {"k": 16},
    "bisect": {},
    "spectrum": {"k": 2},
    "mincut": {},
}
EIGEN_FUNCTIONS = ("algebraic_connectivity", "fiedler_vector", "spectral_bisection")
CUT_MEASURES = ("cut_size", "volume", "normalized_cut_size", "conductance", "edge_expansion")
NETWORKX_CAP = 3.0  # seconds
SMALL_CALLS = 1000
CLUSTERS = 8


def from_scipy(graph: Graph, job: str, threads: int) -> Timed:
    import cutset

    call, matrix = getattr(cutset, job), graph.matrix
    return lambda: call(matrix, threads=threads, **JOBS[job]).seconds


def _ends(matrix: Matrix) -> Any:
    edges = sparse.triu(matrix)
    return np.column_stack((edges.row, edges.col)).astype(np.int64)


def _frame(library: str, matrix: Matrix, named: bool) -> Any:
    ends = _ends(matrix).T
    # Every cell has a string of its own, as after reading a file.
    columns = [[f"user{node:x}" for node in end.tolist()] for end in ends] if named else ends
    return __import__(library).DataFrame(dict(zip(("source", "target"), columns, strict=True)))


def _long_indices(matrix: Matrix) -> Matrix:
    parts = (matrix.data, matrix.indices.astype(np.int64), matrix.indptr.astype(np.int64))
    return Matrix(parts, shape=matrix.shape)


def _igraph(matrix: Matrix) -> Any:
    weights = sparse.triu(matrix).data.tolist()
    return __import__("igraph").Graph(
        matrix.shape[0], _ends(matrix), edge_attrs={"weight": weights}
    )


INPUTS: dict[str, Callable[[Matrix], Any]] = {
    "CSR": lambda matrix: matrix,
    "CSR, 64-bit indices": _long_indices,
    "CSR, float32": lambda matrix: matrix.astype(np.float32),
    "CSR, directed": lambda matrix: sparse.triu(matrix, format="csr"),
    "CSC": lambda matrix: matrix.tocsc(),
    "CSC, directed": lambda matrix: sparse.triu(matrix, format="csc"),
    "COO": lambda matrix: matrix.tocoo(),
    "dense, its first 4,000 nodes": lambda matrix: matrix[:4000, :4000].toarray(),
    "array of pairs": _ends,
    "array of pairs, large numbers": lambda matrix: _ends(matrix) * 1_000_003,
    "array of triples": lambda matrix: np.column_stack((_ends(matrix), sparse.triu(matrix).data)),
    "list of pairs": lambda matrix: list(map(tuple, _ends(matrix).tolist())),
    "pandas, numbers": partial(_frame, "pandas", named=False),
    "pandas, text": partial(_frame, "pandas", named=True),
    "Polars, text": partial(_frame, "polars", named=True),
    "networkx": lambda matrix: __import__("networkx").from_scipy_sparse_array(matrix),
    "igraph": _igraph,
}
ACCESSORS: dict[str, Callable[[Any], Any]] = {
    "labels": lambda result: result.labels,
    "scores": lambda result: result.scores,
    "facts": lambda result: result.facts,
    "print": repr,
    "nodes": lambda result: result.nodes,
    "to_dict": lambda result: result.to_dict(),
    "to_sets": lambda result: result.to_sets(),
    "to_frame": lambda result: result.to_frame(),
    "plot": lambda result: result.plot(),
    "report": lambda result: result.report(),
    "pickle": lambda result: pickle.loads(pickle.dumps(result)),
}


def reading(graph: Graph, kind: str, threads: int) -> Timed:
    import cutset

    if kind == "pickled Graph":
        return partial(pickle.loads, pickle.dumps(cutset.read(graph.matrix)))
    source = graph.file() if kind == "path" else INPUTS[kind](graph.matrix)
    return lambda: len(cutset.read(source, threads=threads))


def annotating(graph: Graph, threads: int) -> Timed:
    from anndata import AnnData

    import cutset

    cells = AnnData(np.zeros((graph.nodes, 1)))
    cells.obsp["connectivities"] = graph.matrix.astype(np.float32)
    return lambda: cutset.leiden(cells, threads=threads).seconds


def accessing(graph: Graph, accessor: str, threads: int, calls: int) -> Timed:
    """A result keeps what it has worked out, so each call gets a fresh one."""
    import pandas  # noqa: F401  (loaded before the clock starts)

    import cutset

    read = cutset.read(graph.matrix)
    results = [cutset.communities(read, threads=threads) for _ in range(calls)]
    return lambda: type(ACCESSORS[accessor](results.pop())).__name__


def small_leiden(graph: Graph, ours: bool) -> Timed:
    import igraph

    import cutset

    matrix = graph.matrix
    converted = igraph.Graph.Adjacency(matrix.toarray().tolist(), mode="undirected")

    def call() -> Any:
        if ours:
            return cutset.communities(matrix, effort="fast").labels
        return converted.community_leiden("modularity").membership

    return lambda: [call() for _ in range(SMALL_CALLS)]


def through_networkx(graph: Graph, name: str, backend: str, options: dict[str, Any]) -> Timed:
    import networkx as nx

    import cutset  # noqa: F401  (loaded before the clock starts)

    converted = nx.from_scipy_sparse_array(graph.matrix)
    half = set(range(graph.nodes // 2))
    arguments: list[object] = [half] if name in (*CUT_MEASURES, "mixing_expansion") else []
    if name == "modularity":
        arguments = [[half, set(converted) - half]]
    function = getattr(nx, name, None) or getattr(nx.community, name)
    return partial(function, converted, *arguments, backend=backend, **options)


def spectral_clustering(graph: Graph, solver: str) -> Timed:
    from sklearn import cluster

    import cutset

    warnings.simplefilter("ignore")
    kind = cutset.SpectralClustering if solver == "cutset" else cluster.SpectralClustering
    settings: dict[str, Any] = {
        "affinity": "precomputed",
        "assign_labels": "cluster_qr",
        "random_state": 0,
    }
    return partial(kind(CLUSTERS, eigen_solver=solver, **settings).fit_predict, graph.matrix)


def compare_with_cpp(bench: Bench) -> None:
    ratios = ["Python / command", "whole call / its solve"]
    columns = ["graph", "job", "command's solve", "Python call", *ratios]
    table = Table("From a SciPy matrix, seconds", columns, ratios)
    for graph in bench.graphs(MILLION_EDGES):
        for job, options in JOBS.items():
            flags = [word for key, value in options.items() for word in (f"-{key}", value)]
            command = bench.cutset(job, graph, *flags)
            call = bench.time(from_scipy, graph, job, bench.threads)
            ratio = call.seconds / command.seconds
            table.row(graph, job, command, call, ratio, call.seconds / call.answer["solve"])
    table.finish()


def time_inputs(bench: Bench) -> None:
    graphs = list(bench.graphs(CONVERTED))
    table = Table("`read` by kind of input, seconds", ["input", *(graph.name for graph in graphs)])
    for kind in (*INPUTS, "path", "pickled Graph"):
        table.row(kind, *(bench.time(reading, graph, kind, bench.threads) for graph in graphs))
    runs = (bench.time(annotating, graph, bench.threads) for graph in graphs)
    table.row("AnnData: `leiden` less its solve", *(_besides_solve(run) for run in runs))


def _besides_solve(run: Run) -> float | None:
    return run.seconds - run.answer["solve"] if run.finished else None


def time_accessors(bench: Bench) -> None:
    graphs = list(bench.graphs(CONVERTED))
    columns = ["accessor", *(graph.name for graph in graphs)]
    table = Table("First use of a result of `communities`, seconds", columns)
    for accessor in ACCESSORS:
        arguments = (accessor, bench.threads, bench.options.repeats)
        table.row(accessor, *(bench.time(accessing, graph, *arguments) for graph in graphs))


def compare_with_igraph(bench: Bench) -> None:
    columns = ["graph", "cutset", "igraph", "igraph / cutset", "modularity", "igraph's"]
    table = Table("Leiden on a small graph, milliseconds a call", columns)
    for graph in bench.graphs(["karate"]):
        runs = bench.time(small_leiden, graph, True), bench.peer(small_leiden, graph, False)
        means = (np.mean([score(graph.matrix, x).modularity for x in run.answer]) for run in runs)
        table.row(graph, *runs, runs[1].seconds / runs[0].seconds, *means)


def _speedup(peer: Run, ours: Run, cap: float) -> object:
    if peer.note.startswith(">"):
        return f"> {cap / ours.seconds:,.0f}"
    return peer.seconds / ours.seconds if peer.finished else None


def compare_with_networkx(bench: Bench) -> None:
    table = Table("networkx, seconds", ["graph", "function", "backend", "networkx", "ratio"])
    others = ("stoer_wagner", "modularity", *CUT_MEASURES, "mixing_expansion")
    for graph in bench.graphs(HUNDRED_THOUSAND_EDGES):
        for name in ("louvain_communities", *EIGEN_FUNCTIONS, *others):
            options = {"seed": 0} if name == "louvain_communities" else {}
            ours = bench.time(through_networkx, graph, name, "cutset", options)
            peer = bench.peer(through_networkx, graph, name, "networkx", options, cap=NETWORKX_CAP)
            table.row(graph, name, ours, peer, _speedup(peer, ours, NETWORKX_CAP))
        for method in ("lanczos", "lobpcg"):
            arguments = (graph, "fiedler_vector", "cutset", {"method": method})
            ours = bench.time(through_networkx, *arguments)
            arguments = (graph, "fiedler_vector", "networkx", {"method": method})
            peer = bench.peer(through_networkx, *arguments, cap=NETWORKX_CAP)
            table.row(
                graph, f"fiedler_vector, {method}", ours, peer, _speedup(peer, ours, NETWORKX_CAP)
            )


def compare_with_scikit_learn(bench: Bench) -> None:
    solvers = ("amg", "lobpcg", "arpack")
    ratios = ["fastest / cutset", "normalized cut / its"]
    title = f"Spectral clustering of a precomputed graph into {CLUSTERS}, seconds"
    table = Table(title, ["graph", "cutset", *solvers, *ratios], ratios)
    for graph in bench.graphs(("moons", "knn-small", "delaunay-small", "knn-real")):
        ours = bench.time(spectral_clustering, graph, "cutset")
        peers = [bench.peer(spectral_clustering, graph, solvers[0])]
        cap = peers[0].seconds if peers[0].finished else NETWORKX_CAP
        peers += [bench.peer(spectral_clustering, graph, solver, cap=cap) for solver in solvers[1:]]
        best = min(peers, key=lambda run: run.seconds)
        cuts = [score(graph.matrix, run.answer).normalized_cut for run in (ours, best)]
        table.row(graph, ours, *peers, best.seconds / ours.seconds, cuts[0] / cuts[1])
    table.finish()


def run(bench: Bench) -> None:
    bench.install_package()
    compare_with_cpp(bench)
    time_inputs(bench)
    time_accessors(bench)
    compare_with_igraph(bench)
    compare_with_networkx(bench)
    compare_with_scikit_learn(bench)
