"""`cutset bisect` against the best threshold on a converged Fiedler vector, and its memory."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from bench.graphs import Graph
from bench.harness import Bench
from bench.scorer import best_thresholds, score
from bench.table import Table

GRAPHS = """karate lesmis 4elt delaunay-real wave mdual luxembourg.osm moons knn-real hyperbolic
    lfr-small soc-Slashdot0902 fb-Cornell5 NotreDame_www"""
OBJECTIVES = {"ncut": "normalized_cut", "quotient": "quotient_cut", "ratio": "ratio_cut"}
CONVERGED = 1e-8  # the residual of the reference vector: a hundredth of the default


def fiedler_vector(bench: Bench, graph: Graph, laplacian: str) -> NDArray[Any]:
    """Solved tightly by cutset, with the residual checked here."""
    options = ("-k", 2, "--laplacian", laplacian, "--tol", CONVERGED)
    vector: NDArray[Any] = bench.cutset("spectrum", graph, *options).answer[:, 1]
    degrees = graph.matrix.sum(axis=1)
    mass = degrees if laplacian == "normalized" else np.full(graph.nodes, degrees.mean())
    vector = vector / np.sqrt(mass @ vector**2)
    image = degrees * vector - graph.matrix @ vector
    residual = np.linalg.norm((image - (vector @ image) * mass * vector) / np.sqrt(mass))
    if residual > CONVERGED:
        raise RuntimeError(f"{graph.name}: the reference vector's residual is {residual}")
    return np.asarray(vector)


def run(bench: Bench) -> None:
    ratios = [f"{objective} / threshold" for objective in OBJECTIVES]
    columns = ["graph", "edges", "seconds", "bytes an edge", "normalized cut", *ratios]
    table = Table("`bisect`: scores over those of the best Fiedler threshold", columns, ratios)
    for whole in bench.graphs(GRAPHS.split()):
        graph = whole.largest_component()
        thresholds = best_thresholds(graph.matrix, fiedler_vector(bench, graph, "normalized"))
        combinatorial = best_thresholds(graph.matrix, fiedler_vector(bench, graph, "combinatorial"))
        thresholds["ratio_cut"] = combinatorial["ratio_cut"]

        runs = {
            key: bench.cutset("bisect", graph, "--objective", o) for o, key in OBJECTIVES.items()
        }
        ours = {key: getattr(score(graph.matrix, runs[key].answer), key) for key in runs}
        default = runs["normalized_cut"]
        table.row(
            graph,
            graph.edges,
            default,
            default.peak_bytes / graph.edges,
            ours["normalized_cut"],
            *(ours[key] / thresholds[key] for key in runs),
        )
    table.finish()
