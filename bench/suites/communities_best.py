"""`cutset communities --effort best` against VieClus and repeated Leiden, given twice its time."""

import os
import random
import time
from collections.abc import Callable
from typing import Any

from bench.graphs import Graph
from bench.harness import Bench
from bench.suites.communities import igraph_of, modularity
from bench.table import Table

DIMACS = """karate dolphins lesmis polbooks adjnoun football jazz celegans_metabolic email polblogs
    netscience power hep-th PGPgiantcompo astro-ph as-22july06 cond-mat-2005"""
TIME_FACTOR = 2


def vieclus(graph: Graph, seconds: float, seed: int) -> Callable[[], Any]:
    import vieclus

    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # It prints its population regardless.
    matrix = graph.matrix
    rows = (matrix.indptr.tolist(), matrix.data.astype(int).tolist(), matrix.indices.tolist())
    return lambda: vieclus.cluster([1] * graph.nodes, *rows, seed=seed, time_limit=seconds)[1]


def repeated_leiden(graph: Graph, seconds: float, seed: int) -> Callable[[], Any]:
    """The best of as many runs to convergence as start within the time."""
    copy, weights = igraph_of(graph)
    random.seed(seed)

    def solve() -> Any:
        deadline = time.perf_counter() + seconds
        runs = []
        while time.perf_counter() < deadline:
            runs.append(copy.community_leiden("modularity", weights, n_iterations=-1))
        return max(runs, key=lambda run: run.modularity).membership

    return solve


def run(bench: Bench) -> None:
    columns = ["graph", "seconds", "cutset", "VieClus", "repeated Leiden", "lead"]
    table = Table("`communities --effort best`", columns)
    for graph in bench.graphs(DIMACS.split()):
        ours = bench.cutset("communities", graph, "--effort", "best")
        reached = [modularity(graph, ours.answer)]
        # Both peers use one thread, so each gets one seeded run for each of cutset's threads.
        for peer in (vieclus, repeated_leiden):
            seconds = TIME_FACTOR * ours.seconds
            runs = [bench.peer(peer, graph, seconds, seed) for seed in range(bench.threads)]
            reached.append(max(modularity(graph, each.answer) for each in runs))
        lead = round(reached[0] - max(reached[1:]), 6) + 0.0
        table.row(graph, ours, *(f"{value:.6f}" for value in reached), f"{lead:+.6f}")
