"""Normalized cuts against Graclus, METIS and scikit-learn's spectral clustering."""

from bench import partitioners
from bench.graphs import Graph
from bench.harness import Bench
from bench.measure import Run
from bench.scorer import score
from bench.suites.partition import cases
from bench.table import Table

CASES = """4elt:2,32 delaunay-small:8 copter2:8 wing:16 power:32 luxembourg.osm:4 moons:2,8
    knn-small:4,16 hyperbolic-small:4 lfr-small:16 PGPgiantcompo:8 lastfm-asia:16 email-Enron:2
    as-22july06:4"""
CAP = 15.0  # seconds


def normalized_cut(graph: Graph, run: Run, k: int) -> float:
    """Infinite for an answer with fewer parts, whose sum would have fewer terms."""
    scores = score(graph.matrix, run.answer) if run.finished else None
    return scores.normalized_cut if scores and scores.parts == k else float("inf")


def run(bench: Bench) -> None:
    ratios = ["speed-up", "ncut / best", "spectral speed-up", "spectral ncut / scikit-learn"]
    columns = ["graph", "k", "cutset", "Graclus", "METIS", "scikit-learn", *ratios[:2]]
    table = Table("`partition --objective ncut`", [*columns, "spectral", *ratios[2:]], ratios)
    for whole, k in cases(bench, CASES):
        graph = whole.largest_component()
        ours = bench.cutset("partition", graph, "-k", k, "--objective", "ncut")
        spectral = bench.cutset("partition", graph, "-k", k, "--method", "spectral")
        peers = [
            partitioners.graclus(bench, graph, k),
            bench.peer(partitioners.metis, graph, k),
            bench.peer(partitioners.scikit_learn, graph, k, cap=CAP),
        ]
        cuts = [normalized_cut(graph, each, k) for each in peers]
        table.row(
            graph,
            k,
            ours,
            *peers,
            min(each.seconds for each in peers) / ours.seconds,
            normalized_cut(graph, ours, k) / min(cuts),
            spectral,
            peers[-1].seconds / spectral.seconds,
            normalized_cut(graph, spectral, k) / cuts[-1],
        )
    table.finish()
