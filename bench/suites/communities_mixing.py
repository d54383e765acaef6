"""`cutset communities` against igraph's Leiden on planted groups, from clear ones to none."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from bench.generators import weighted
from bench.graphs import CACHE, Graph, Matrix, whole_file
from bench.harness import Bench
from bench.planted import Planted, block_model, lfr
from bench.suites.communities import igraph_leiden, modularity
from bench.table import Table

MIXINGS = (0.2, 0.4, 0.5, 0.6, 0.65, 0.7, 0.8, 1.0)
# Named for their nodes, their mean degree, and their blocks or largest group.
FAMILIES: dict[str, Callable[..., Planted]] = {
    "blocks-5k-20-10": partial(block_model, nodes=5000, degree=20, blocks=10),
    "blocks-3k-60-30": partial(block_model, nodes=3000, degree=60, blocks=30),
    "blocks-10k-30-2": partial(block_model, nodes=10_000, degree=30, blocks=2),
    "blocks-20k-5-20": partial(block_model, nodes=20_000, degree=5, blocks=20),
    "blocks-20k-20-200": partial(block_model, nodes=20_000, degree=20, blocks=200),
    "blocks-50k-10-10": partial(block_model, nodes=50_000, degree=10, blocks=10),
    "blocks-10k-20-10-real": partial(block_model, nodes=10_000, degree=20, blocks=10),
    "lfr-5k-20-100": partial(lfr, nodes=5000, degree=20, largest=100),
    "lfr-20k-8-300": partial(lfr, nodes=20_000, degree=8, largest=300),
    "lfr-50k-20-1000": partial(lfr, nodes=50_000, degree=20, largest=1000),
    "lfr-10k-40-500-integer": partial(lfr, nodes=10_000, degree=40, largest=500),
}


def planted_graph(family: str, mixing: float, seed: int) -> tuple[Graph, NDArray[Any]]:
    name = f"{family}-{mixing}.{seed}"
    truth_path = CACHE / "graphs" / f"{name}.truth.npy"

    def plain(random: Generator) -> Matrix:
        matrix, truth = FAMILIES[family](random, mixing=mixing)
        with whole_file(truth_path) as path:
            np.save(path, truth)
        return matrix

    has_weights = family.endswith(("real", "integer"))
    make = weighted(plain, whole=family.endswith("integer")) if has_weights else plain
    graph = Graph.cached(name, family, partial(make, np.random.default_rng(seed)))
    return graph, np.load(truth_path)


def planted_graphs(bench: Bench) -> Iterator[tuple[Graph, NDArray[Any]]]:
    for family in bench.options.graphs or FAMILIES:
        for mixing in MIXINGS:
            yield planted_graph(family, mixing, bench.options.seed)


def run(bench: Bench) -> None:
    from sklearn.metrics import adjusted_rand_score

    ratio = "igraph / cutset"
    columns = ["graph", "seconds", ratio, "modularity", "lead", "Rand index", "igraph's"]
    table = Table("`communities` on planted groups", columns, [ratio])
    leads = []
    for graph, truth in planted_graphs(bench):
        ours, peer = bench.cutset("communities", graph), bench.peer(igraph_leiden, graph)
        reached = modularity(graph, ours.answer)
        leads.append(reached - modularity(graph, peer.answer))
        table.row(
            graph,
            ours,
            peer.seconds / ours.seconds,
            f"{reached:.4f}",
            f"{leads[-1]:+.4f}",
            *(f"{adjusted_rand_score(truth, each.answer):.2f}" for each in (ours, peer)),
        )
    table.finish()
    print(f"\nLead in modularity: {np.mean(leads):+.4f} on average, {min(leads):+.4f} at least.")
