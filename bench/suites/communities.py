"""`cutset communities` against GVE-Leiden, NetworKit's PLM, igraph's Leiden and VieClus."""

import random
import re
import time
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
