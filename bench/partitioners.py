"""The peers of `cutset partition`. Each function sets up and returns the call to time."""

import ctypes
import re
import warnings
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from bench.graphs import Graph
from bench.harness import Bench
from bench.measure import Run, Timed

IMBALANCE = 0.03  # also METIS's own default


def metis(graph: Graph, k: int, node_weights: NDArray[Any] | None = None) -> Timed:
    library = ctypes.CDLL("libmetis.so.5")
    matrix = graph.matrix
    weights = matrix.data.astype(np.int32)
    labels = np.empty(graph.nodes, np.int32)
    counts = (graph.nodes, 1 if node_weights is None else node_weights.shape[1], k, 0)
    nodes, constraints, parts, cut = (ctypes.byref(ctypes.c_int(n)) for n in counts)
    loads = None if node_weights is None else np.ascontiguousarray(node_weights, np.int32).ctypes

    def solve() -> Any:
        rows = (matrix.indptr.ctypes, matrix.indices.ctypes)
        edge_weights = weights.ctypes if graph.weighted else None
        before = (nodes, constraints, *rows, loads, None, edge_weights, parts)
        library.METIS_PartGraphKway(*before, None, None, None, cut, labels.ctypes)
        return labels

    return solve


def kaminpar(graph: Graph, k: int, threads: int) -> Timed:
    import kaminpar as library

    loaded = library.load_graph(str(graph.file()), library.GraphFileFormat.METIS)
    solver = library.KaMinPar(threads, library.default_context())
    return lambda: solver.compute_partition(loaded, k, IMBALANCE)


def mtkahypar_quality(graph: Graph, k: int, threads: int) -> Timed:
    import mtkahypar as library

    solver = library.initialize(threads, False)
    context = solver.context_from_preset(library.PresetType.QUALITY)
    context.set_partitioning_parameters(k, IMBALANCE, library.Objective.CUT)
    context.logging = False
    loaded = solver.graph_from_file(str(graph.file()), context, library.FileFormat.METIS)
    return lambda: loaded.partition(context).get_partition()


def kahip_strong(graph: Graph, k: int) -> Timed:
    import kahip

    matrix = graph.matrix
    mode = kahip.STRONGSOCIAL if graph.family in ("social", "web") else kahip.STRONG
    weights = matrix.data.astype(int).tolist()
    rows = ([1] * graph.nodes, matrix.indptr.tolist(), weights, matrix.indices.tolist())
    return lambda: kahip.kaffpa(*rows, k, IMBALANCE, True, 0, mode)[1]


def scikit_learn(graph: Graph, k: int, solver: str = "amg", rounding: str = "cluster_qr") -> Timed:
    from sklearn.cluster import spectral_clustering

    warnings.simplefilter("ignore")  # It often stops short of its own tolerance.
    matrix = sparse.csr_matrix(graph.matrix)
    settings = {"eigen_solver": solver, "assign_labels": rounding, "random_state": 0}
    return lambda: spectral_clustering(matrix, n_clusters=k, **settings)


def graclus(bench: Bench, graph: Graph, k: int) -> Run:
    """Graclus writes its answer into the current folder."""
    program = bench.find_program("graclus")
    if program is None:
        return Run.failed("absent")

    def parse(text: str) -> tuple[float, Any]:
        (seconds,) = re.findall(r"Clustering:\s+([\d.]+)", text)
        answer: Path = bench.scratch / f"{graph.file().name}.part.{k}"
        return float(seconds), np.loadtxt(answer, dtype=np.int64)

    return bench.program(["env", "-C", bench.scratch, program, graph.file(), k], parse)
