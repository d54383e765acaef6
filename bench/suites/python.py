"""The whole Python call, conversion included, against the C++ solve and against Python peers.

The package must be in the benchmark's environment; each run without --reuse installs it from here.
"""

import subprocess
import sys
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from bench.graphs import Graph
from bench.harness import Bench
from bench.measure import Run
from bench.scorer import score
from bench.table import Table

ROOT = Path(__file__).parents[2]
MILLION_EDGES = ("knn", "knn-real", "wave")
HUNDRED_THOUSAND_EDGES = ("lfr-small", "delaunay-small")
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

Timed = Callable[[], Any]


def from_scipy(graph: Graph, job: str, threads: int) -> Timed:
    import cutset

    call, matrix = getattr(cutset, job), graph.matrix
    return lambda: call(matrix, threads=threads, **JOBS[job]).seconds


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
    build = f"--config-settings=build-dir={ROOT / 'build-bench'}"
    if not bench.options.reuse:
        subprocess.run([sys.executable, "-m", "pip", "install", "--quiet", build, ROOT], check=True)
    compare_with_cpp(bench)
    compare_with_igraph(bench)
    compare_with_networkx(bench)
    compare_with_scikit_learn(bench)
