"""`cutset partition` at default effort against METIS and KaMinPar, and its memory."""

from collections.abc import Iterator, Sequence

from bench import partitioners
from bench.graphs import Graph
from bench.harness import Bench
from bench.measure import Run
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


def balanced_cut(graph: Graph, run: Run, k: int, imbalance: float) -> float:
    """The cut of cutset's answer, which must be valid. Peers are not held to the limit."""
    scores = score(graph.matrix, run.answer)
    if scores.parts != k or scores.imbalance > imbalance + 1e-12:
        raise RuntimeError(f"{graph.name}: {scores.parts} parts of imbalance {scores.imbalance}")
    return scores.cut


def compare(graph: Graph, k: int, ours: Run, peers: Sequence[Run]) -> list[object]:
    """A row: times, the speed-up over the fastest peer, and the cut over the least of theirs."""
    cut = balanced_cut(graph, ours, k, partitioners.IMBALANCE)
    cuts = [score(graph.matrix, run.answer).cut if run.finished else None for run in peers]
    least = min((each for each in cuts if each), default=None)
    speed_up = min(run.seconds for run in peers) / ours.seconds
    return [graph, k, ours, *peers, speed_up, round(cut), cut / least if least else None]


def run(bench: Bench) -> None:
    ratios = ["speed-up", "cut / better"]
    columns = ["graph", "k", "cutset", "METIS", "KaMinPar", ratios[0], "cut", ratios[1]]
    table = Table("`partition`: seconds and cuts", [*columns, "bytes an edge"], ratios)
    for graph, k in cases(bench, CASES):
        ours = bench.cutset("partition", graph, "-k", k)
        peers = [
            bench.peer(partitioners.metis, graph, k),
            bench.peer(partitioners.kaminpar, graph, k, bench.threads),
        ]
        table.row(*compare(graph, k, ours, peers), ours.peak_bytes / graph.edges)
    table.finish()
