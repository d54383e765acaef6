"""`cutset partition` at default effort against METIS and KaMinPar, and its memory.

METIS aims at a lower limit as cutset does. KaMinPar has none, so it meets cutset without its own.
"""

import math
from collections.abc import Iterator

import numpy as np

from bench import partitioners
from bench.graphs import Graph
from bench.harness import Bench
from bench.measure import Run
from bench.partitioners import IMBALANCE
from bench.scorer import score
from bench.table import Table

CASES = """4elt:2,64 crack:16 delaunay:2,1024 grid2d:8,256 delaunay-integer:32 mdual:2,64
    wave:8,1024 torus3d:16 wing:4,128 finan512:32 memplus:4 luxembourg.osm:2,512 power:8 knn:4,64
    moons:16 hyperbolic:2,64,1024 lfr:64 lfr-integer:8 regular:8 PGPgiantcompo:2,32
    cond-mat-2005:8,256 musae-github:16 soc-Slashdot0902:64 fb-Cornell5:4 as-22july06:8
    NotreDame_www:16,512"""
OTHER_K = (2, 16, 128)  # for graphs that are asked for by name


def cases(bench: Bench, listed: str) -> Iterator[tuple[Graph, int]]:
    """Each graph with each of its numbers of parts, from words such as `4elt:2,64`."""
    parts = dict(word.split(":") for word in listed.split())
    for name in bench.options.graphs or parts:
        if graph := bench.graph(name):
            for k in map(int, parts[name].split(",")) if name in parts else OTHER_K:
                yield graph, k


def balanced_cut(graph: Graph, run: Run, k: int, imbalance: float, shortfall: float) -> float:
    """The cut of cutset's answer, which must be valid. Peers are not held to the limits."""
    scores = score(graph.matrix, run.answer)
    least = graph.nodes // k // (1 + shortfall)
    if scores.parts != k or scores.imbalance > imbalance + 1e-12 or scores.smallest < least:
        raise RuntimeError(f"{graph.name}: the limits are broken with k = {k}: {scores}")
    return scores.cut


def smallest_share(graph: Graph, run: Run, k: int) -> float:
    """The smallest part over an even share."""
    return float(np.bincount(run.answer, minlength=k).min() / (graph.nodes // k))


def run(bench: Bench) -> None:
    ratios = ["speed-up", "cut / METIS", "no lower limit / KaMinPar"]
    columns = ["graph", "k", "cutset", "METIS", "KaMinPar", *ratios]
    columns += ["smallest: cutset", "METIS", "KaMinPar", "bytes an edge"]
    table = Table("`partition`: seconds, cuts and smallest parts", columns, ratios)
    for graph, k in cases(bench, CASES):
        ours = bench.cutset("partition", graph, "-k", k)
        lifted = bench.cutset("partition", graph, "-k", k, "--shortfall", "inf")
        metis = bench.peer(partitioners.metis, graph, k)
        kaminpar = bench.peer(partitioners.kaminpar, graph, k, bench.threads)
        table.row(
            graph,
            k,
            ours,
            metis,
            kaminpar,
            min(metis.seconds, kaminpar.seconds) / ours.seconds,
            balanced_cut(graph, ours, k, IMBALANCE, IMBALANCE)
            / score(graph.matrix, metis.answer).cut,
            balanced_cut(graph, lifted, k, IMBALANCE, math.inf)
            / score(graph.matrix, kaminpar.answer).cut,
            *(f"{smallest_share(graph, each, k):.2f}" for each in (ours, metis, kaminpar)),
            ours.peak_bytes / graph.edges,
        )
    table.finish()
