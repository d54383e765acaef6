"""`cutset partition --effort best` against the strong presets, and against known bisections.

These peers keep no lower limit, so cutset lifts its own.
"""

import math

from bench import partitioners
from bench.harness import Bench
from bench.scorer import score
from bench.suites.partition import balanced_cut, cases
from bench.table import Table

CASES = """4elt:2,64 delaunay-small:16 wing_nodal:8 cs4:4 memplus:8 power:32 luxembourg.osm:8
    moons:4 hyperbolic-small:16 lfr-small:4 PGPgiantcompo:16 lastfm-asia:2 as-22july06:4"""
CAP = 15.0  # seconds

# The least cuts into two equal parts in Chris Walshaw's graph partitioning archive.
REFERENCE_CUTS = {
    "4elt": 139,
    "bcsstk33": 10171,
    "crack": 184,
    "cti": 334,
    "fe_4elt2": 130,
    "fe_sphere": 386,
    "whitaker3": 127,
}


def against_peers(bench: Bench) -> None:
    ratios = ["speed-up", "cut / better"]
    columns = ["graph", "k", "cutset", "Mt-KaHyPar", "KaHIP", ratios[0], "cut", ratios[1]]
    table = Table("`partition --effort best`: seconds and cuts", columns, ratios)
    for graph, k in cases(bench, CASES):
        ours = bench.cutset("partition", graph, "-k", k, "--effort", "best", "--shortfall", "inf")
        peers = [
            bench.peer(partitioners.mtkahypar_quality, graph, k, bench.threads, cap=CAP),
            bench.peer(partitioners.kahip_strong, graph, k, cap=CAP),
        ]
        cut = balanced_cut(graph, ours, k, partitioners.IMBALANCE, math.inf)
        least = min(score(graph.matrix, run.answer).cut for run in peers if run.finished)
        speed_up = min(run.seconds for run in peers) / ours.seconds
        table.row(graph, k, ours, *peers, speed_up, round(cut), cut / least)
    table.finish()


def against_references(bench: Bench) -> None:
    columns = ["graph", "seconds", "cut", "reference", "cut / reference"]
    table = Table("`partition -k 2 --imbalance 0 --effort best`", columns, columns[-1:])
    for name, reference in REFERENCE_CUTS.items():
        if graph := bench.graph(name):
            ours = bench.cutset("partition", graph, "-k", 2, "--imbalance", 0, "--effort", "best")
            cut = balanced_cut(graph, ours, 2, 0, 0)
            table.row(graph, ours, round(cut), reference, cut / reference)
    table.finish()


def run(bench: Bench) -> None:
    against_peers(bench)
    against_references(bench)
