"""`cutset partition` with several weights for each node, against METIS.

METIS keeps no lower limit there, so cutset lifts its own. Where METIS breaks the upper limit,
cutset is allowed the same imbalance.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from scipy.sparse.csgraph import dijkstra

from bench import partitioners
from bench.graphs import Graph, write_metis
from bench.harness import Bench
from bench.scorer import imbalance, score
from bench.suites.partition import cases
from bench.table import Table

CASES = """4elt:2,16,128 wing:4,64 copter2:8,256 delaunay-small:32 ladder:4,64 luxembourg.osm:16,128
    power:8 PGPgiantcompo:4,32 lfr-small:16"""


def _regions(graph: Graph, random: Generator, count: int) -> NDArray[Any]:
    """Each node's nearest of so many random nodes."""
    centres = np.sort(random.choice(graph.nodes, count, replace=False))
    nearest = dijkstra(
        graph.matrix, indices=centres, unweighted=True, min_only=True, return_predecessors=True
    )[2]
    return np.asarray(np.searchsorted(centres, nearest))


def degrees(graph: Graph, _: Generator) -> NDArray[Any]:
    """Nodes and edges at once."""
    return np.column_stack([np.ones(graph.nodes), np.diff(graph.matrix.indptr)])


def scattered(graph: Graph, random: Generator) -> NDArray[Any]:
    return random.integers(1, 11, (graph.nodes, 3))


def regional(graph: Graph, random: Generator) -> NDArray[Any]:
    """The nodes of a region weigh alike, as materials do."""
    return random.integers(1, 20, (16, 2)).take(_regions(graph, random, 16), axis=0)


def phases(graph: Graph, random: Generator) -> NDArray[Any]:
    """Each phase of a computation is active in some of the regions."""
    active = np.column_stack([random.permutation(32) < count for count in (32, 24, 16)])
    return active.take(_regions(graph, random, 32), axis=0)


WEIGHTS: list[Callable[[Graph, Generator], NDArray[Any]]] = [degrees, scattered, regional, phases]


def run(bench: Bench) -> None:
    ratios = ["speed-up", "cut / METIS"]
    columns = ["graph", "k", "weights", "imbalance", "cutset", "METIS", *ratios]
    table = Table("`partition` with several node weights", columns, ratios)
    path = bench.scratch / "weighted.graph"
    for graph, k in cases(bench, CASES):
        for make in WEIGHTS:
            weights = make(graph, np.random.default_rng(bench.options.seed)).astype(np.int32)
            write_metis(graph, path, weights)
            peer = bench.time(partitioners.metis, graph, k, weights)
            allowed = max(partitioners.IMBALANCE, imbalance(weights, peer.answer))
            limits = ("--imbalance", allowed, "--shortfall", "inf")
            ours = bench.cutset("partition", path, "-k", k, *limits)
            if imbalance(weights, ours.answer) > allowed + 1e-12:
                raise RuntimeError(f"{graph.name}: the limit is broken with k = {k}")
            cut = score(graph.matrix, ours.answer).cut / score(graph.matrix, peer.answer).cut
            table.row(
                graph, k, make.__name__, allowed, ours, peer, peer.seconds / ours.seconds, cut
            )
    table.finish()
