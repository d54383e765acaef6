"""`cutset mincut` against VieCut's exact solvers and its Karger-Stein, and against LEMON."""

import ctypes
import math
import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from scipy import sparse

from bench.generators import (
    GENERATORS,
    Maker,
    from_pairs,
    lattice,
    lfr,
    regular,
    uniform_neighbours,
)
from bench.graphs import Graph, Matrix
from bench.harness import Bench
from bench.measure import Run
from bench.scorer import score
from bench.table import Table

# NAME:K is the largest component of a graph's K-core.
GENERAL = """astro-ph:10 email-Enron:5 musae-github:10 soc-Slashdot0902:10 fb-Cornell5:20
    NotreDame_www:6 hyperbolic:10 delaunay grid2d mdual wave copter2 bcsstk29 lfr lfr-integer
    delaunay-integer delaunay-real knn-real planted-lfr planted-mesh planted-knn planted-regular"""
NEAR_REGULAR = "knn knn-small torus3d regular ring band cycle"
KARGER_STEIN = "jazz:5 email:5 astro-ph:10 3elt lfr-small knn-small"
CAP = 5.0  # seconds for each peer, reading included
READING = 1.0  # seconds; more than any peer takes to read any of these graphs
FIXED_POINT_TOTAL = 2.0**60
# VieCut's mincut programs, built with its graph type `graph_access`: the faster of its two, and
# the only one that its Karger-Stein takes.
SEQUENTIAL, PARALLEL = "viecut-mincut_static", "viecut-mincut_parallel_static"


def core(matrix: Matrix, least: int) -> Matrix:
    while not (keep := np.diff(matrix.indptr) >= least).all():
        matrix = matrix[keep][:, keep]
    return matrix


def planted(make: Maker) -> Maker:
    """Two graphs of a family, joined by half as many edges as the least degree, rounded up."""

    def make_planted(random: Generator) -> Matrix:
        first, second = make(random), make(random)
        both = sparse.block_diag((first, second), format="csr")
        links = math.ceil(np.diff(both.indptr).min() / 2)
        sources = random.integers(first.shape[0], size=links)
        targets = random.integers(first.shape[0], both.shape[0], size=links)
        return both + from_pairs(both.shape[0], sources, targets)

    return make_planted


def band(random: Generator, nodes: int) -> Matrix:
    """A cycle with chords to the second next node, and weights from 1 to 2."""
    sources = np.tile(np.arange(nodes), 2)
    targets = (sources + np.repeat([1, 2], nodes)) % nodes
    arcs = Matrix((1 + random.random(2 * nodes), (sources, targets)), shape=(nodes, nodes))
    return arcs + arcs.T


GENERATORS.update(
    {
        "planted-lfr": ("planted", planted(partial(lfr, nodes=50_000))),
        "planted-mesh": ("planted", planted(partial(lattice, sides=(50, 45, 40)))),
        "planted-knn": ("planted", planted(partial(uniform_neighbours, nodes=50_000))),
        "planted-regular": ("planted", planted(partial(regular, nodes=50_000, degree=12))),
        "cycle": ("regular", partial(lattice, sides=(1_000_000,), wrap=True)),
        "band": ("regular", partial(band, nodes=50_000)),
        "ring": ("regular", partial(lattice, sides=(3, 30_000), wrap=True)),
    }
)


def graphs(bench: Bench, names: str) -> Iterator[Graph]:
    """Those of `names` that --graphs lists, if it is given; others that it lists are general."""
    listed = f"{GENERAL} {NEAR_REGULAR} {KARGER_STEIN}".split()
    asked = bench.options.graphs or names.split()
    for entry in asked:
        if entry not in names.split() and (entry in listed or names != GENERAL):
            continue
        name, _, least = entry.partition(":")
        if graph := bench.graph(name):
            if least:
                graph = graph.derive(f"core{least}", partial(core, least=int(least)))
            yield graph.largest_component()


def lemon_solver(library: Path, graph: Graph) -> Callable[[], tuple[float, NDArray[Any]]]:
    solve = ctypes.CDLL(str(library)).lemon_mincut
    solve.restype = ctypes.c_double
    upper = sparse.triu(graph.matrix, format="coo")
    sides = np.zeros(graph.nodes, dtype=np.int32)
    # With floating-point weights LEMON may never finish, so it gets them in fixed point.
    scale = 1 if graph.integral else FIXED_POINT_TOTAL / upper.data.sum()
    weights = np.rint(upper.data * scale).astype(np.int64)
    arrays = (upper.row.astype(np.int32), upper.col.astype(np.int32), weights, sides)
    return lambda: (solve(graph.nodes, graph.edges, *(array.ctypes for array in arrays)), sides)


def lemon(bench: Bench, graph: Graph) -> Run:
    """LEMON's own time, and the weight of its sides."""
    run = bench.peer(lemon_solver, bench.driver("lemon", "-shared"), graph, cap=CAP)
    return Run(run.answer[0], score(graph.matrix, run.answer[1]).cut) if run.finished else run


def viecut(bench: Bench, name: str, graph: Graph, method: str, *options: object) -> Run:
    """VieCut's time and cut, when it does not track the sides, which is its fastest way."""

    def parse(text: str) -> tuple[float, float]:
        fields = dict(re.findall(r"(\w+)=(\S+)", text[text.rindex("RESULT") :]))
        return float(fields["time"]), float(fields["cut"])

    program = bench.find_program(name)
    if program is None or not graph.integral:
        return Run.failed("-")
    return bench.program([program, *options, graph.file(), method], parse, CAP)


def speedup(ours: Run, *peers: Run) -> float | None:
    """Over the fastest peer; a lower bound if all were stopped."""
    stopped = [CAP - READING for peer in peers if peer.note.startswith(">")]
    times = [peer.seconds for peer in peers if peer.finished] or stopped
    return min(times) / ours.seconds if times else None


def compare_exact(bench: Bench, title: str, names: str) -> None:
    ratios = ["VieCut / cutset", "LEMON / cutset"]
    times = ["cutset", "VieCut, sequential", "VieCut, parallel", "LEMON"]
    table = Table(title, ["graph", "edges", "least degree", "cut", *times, *ratios], ratios)
    for graph in graphs(bench, names):
        ours = bench.cutset("mincut", graph)
        cut = score(graph.matrix, ours.answer).cut
        peers = [
            viecut(bench, SEQUENTIAL, graph, "noi"),
            viecut(bench, PARALLEL, graph, "exact", "-p", bench.threads),
            lemon(bench, graph),
        ]
        others = [ours.report["scores"]["cut"], *(peer.answer for peer in peers if peer.finished)]
        if not all(math.isclose(cut, other) for other in others):
            raise RuntimeError(f"{graph.name}: our sides weigh {cut}, against {others}")
        degree = float(graph.matrix.sum(axis=1).min())
        gains = speedup(ours, *peers[:2]), speedup(ours, peers[2])
        table.row(graph, graph.edges, degree, cut, ours, *peers, *gains)
    table.finish()


def compare_karger_stein(bench: Bench) -> None:
    """VieCut runs ⌈log₂ n⌉ trials on one thread, so cutset does the same."""
    ratios = ["VieCut / cutset"]
    columns = ["graph", "edges", "trials", "cut", "VieCut's cut", "cutset", "VieCut", *ratios]
    table = Table("Karger-Stein: seconds on one thread", columns, ratios)
    for graph in graphs(bench, KARGER_STEIN):
        trials = math.ceil(math.log2(graph.nodes))
        ours = bench.cutset(
            "mincut", graph, "--method", "karger-stein", "--trials", trials, threads=1
        )
        peer = viecut(bench, SEQUENTIAL, graph, "ks")
        cut = score(graph.matrix, ours.answer).cut
        table.row(graph, graph.edges, trials, cut, peer.answer, ours, peer, speedup(ours, peer))
    table.finish()


def measure_memory(bench: Bench) -> None:
    table = Table("Peak memory", ["graph", "edges", "bytes an edge"])
    for graph in graphs(bench, "hyperbolic:1 hyperbolic:10"):
        table.row(graph, graph.edges, bench.cutset("mincut", graph).peak_bytes / graph.edges)


def run(bench: Bench) -> None:
    compare_exact(bench, "Exact minimum cut: seconds", GENERAL)
    compare_exact(bench, "Near-regular graphs: seconds", NEAR_REGULAR)
    compare_karger_stein(bench)
    measure_memory(bench)
