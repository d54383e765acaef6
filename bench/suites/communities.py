"""`cutset communities` against GVE-Leiden, NetworKit's PLM and igraph's Leiden."""

import random
import re
from collections.abc import Callable
from statistics import mean
from typing import Any

import numpy as np
from scipy import sparse

from bench.graphs import Graph
from bench.harness import Bench
from bench.measure import Run
from bench.scorer import score
from bench.table import Table

LARGE = """grid2d delaunay delaunay-real mdual wave luxembourg.osm knn knn-real hyperbolic lfr
    lfr-integer NotreDame_www astro-ph cond-mat-2005 email-Enron musae-github douban
    soc-Slashdot0902 fb-Cornell5"""
SMALL = """karate dolphins lesmis polbooks football jazz email polblogs power PGPgiantcompo
    lastfm-asia as-22july06"""
OPTIMA = {
    "karate": 0.419790,
    "lesmis": 0.566688,
    "dolphins": 0.528519,
    "polbooks": 0.527237,
    "football": 0.604570,
}
LARGE_EDGES = 100_000  # Below this, default effort spends time on restarts.


def igraph_of(graph: Graph) -> tuple[Any, str | None]:
    """The graph, and the name of its weights."""
    import igraph

    edges = sparse.triu(graph.matrix).tocoo()
    copy = igraph.Graph(graph.nodes, np.column_stack((edges.row, edges.col)))
    if not graph.weighted:
        return copy, None
    copy.es["weight"] = edges.data
    return copy, "weight"


def igraph_leiden(graph: Graph) -> Callable[[], Any]:
    copy, weights = igraph_of(graph)
    random.seed(0)
    return lambda: copy.community_leiden("modularity", weights, n_iterations=2).membership


def plm(graph: Graph) -> Callable[[], Any]:
    import networkit

    edges = sparse.triu(graph.matrix).tocoo()
    ends = (edges.row.astype(np.uint64), edges.col.astype(np.uint64))
    copy = networkit.GraphFromCoo((edges.data, ends), graph.nodes, weighted=graph.weighted)
    return lambda: networkit.community.PLM(copy, refine=True).run().getPartition().getVector()


def gve_leiden(bench: Bench, graph: Graph) -> Run:
    program = bench.find_program("gve-leiden")
    if program is None:
        return Run.failed("absent")
    labels = bench.scratch / "gve.part"

    def parse(text: str) -> tuple[float, Any]:
        return float(re.findall(r"\bseconds=(\S+)", text)[0]), np.loadtxt(labels, dtype=np.int64)

    return bench.program([program, graph.file(".mtx"), labels], parse)


def modularity(graph: Graph, answer: Any) -> float:
    return score(graph.matrix, answer).modularity


def compare(bench: Bench, title: str, graphs: list[Graph]) -> None:
    ratios = ["GVE / cutset", "PLM / cutset", "GVE / fast"]
    columns = ["graph", "edges", "seconds", *ratios, "modularity", "best peer", "lead", "fast lead"]
    table = Table(title, [*columns, "bytes an edge"], ratios)
    leads = []
    for graph in graphs:
        ours = bench.cutset("communities", graph)
        fast = bench.cutset("communities", graph, "--effort", "fast")
        gve, refined = gve_leiden(bench, graph), bench.peer(plm, graph)
        peers = (gve, refined, bench.peer(igraph_leiden, graph))
        best = max(modularity(graph, peer.answer) for peer in peers if peer.finished)
        reached = modularity(graph, ours.answer)
        if graph.name in OPTIMA and round(reached, 6) != OPTIMA[graph.name]:
            raise RuntimeError(f"{graph.name}: {reached} is not the optimum")
        leads.append(reached - best)
        table.row(
            graph,
            graph.edges,
            ours,
            gve.seconds / ours.seconds if gve.finished else None,
            refined.seconds / ours.seconds,
            gve.seconds / fast.seconds if gve.finished else None,
            f"{reached:.4f}",
            f"{best:.4f}",
            f"{reached - best:+.4f}",
            f"{modularity(graph, fast.answer) - best:+.4f}",
            ours.peak_bytes / graph.edges if graph.edges >= LARGE_EDGES else None,
        )
    table.finish()
    print(f"\nLead in modularity: {mean(leads):+.4f} on average, {min(leads):+.4f} at least.")


def run(bench: Bench) -> None:
    graphs = list(bench.graphs(f"{LARGE} {SMALL}".split()))
    for title, large in (("large", True), ("small", False)):
        if chosen := [graph for graph in graphs if (graph.edges >= LARGE_EDGES) == large]:
            compare(bench, f"`communities` on {title} graphs", chosen)
