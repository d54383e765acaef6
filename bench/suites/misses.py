"""Wrong answers, counted: eigenvalues and bounds against a dense solver, halves against all splits.

The package must be in the benchmark's environment; each run without --reuse installs it from here.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Any, Literal

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from scipy import linalg, sparse
from threadpoolctl import threadpool_limits

from bench.generators import from_pairs
from bench.graphs import Matrix
from bench.hard_spectra import FAMILIES, Family
from bench.harness import Bench
from bench.table import Table

GRAPHS_A_FAMILY = 2860
NODES = (200, 300)  # Enough that every k below reaches the iterative solver.
FURTHER_KS = (3, 3, 4, 5, 6, 8, 9, 12, 16)
RELATIVE_ERROR = 1e-4  # as promised, down to this share of the largest eigenvalue:
RESOLVED = 1e-11
SMALL_GRAPHS = 1000
OBJECTIVES: dict[Literal["ncut", "ratio", "quotient"], str] = {
    "ncut": "normalized_cut",
    "ratio": "ratio_cut",
    "quotient": "quotient_cut",
}


def dense_eigenvalues(graph: Matrix, normalized: bool) -> NDArray[Any]:
    """All of them. The lowest are singular values of edge differences, which keep their digits."""
    refined = 40
    degrees = graph.sum(axis=1)
    scale = 1 if normalized else degrees.max()
    roots = np.sqrt(degrees if normalized else np.full(len(degrees), scale))
    edges = sparse.triu(graph, format="coo")
    ends = np.stack([edges.row, edges.col], axis=1)
    entries = np.sqrt(edges.data)[:, None] / roots[ends] * [1, -1]
    offsets = 2 * np.arange(edges.nnz + 1)
    incidence = Matrix((entries.ravel(), ends.ravel(), offsets), shape=(edges.nnz, len(degrees)))
    laplacian = (incidence.T @ incidence).toarray()
    laplacian[abs(laplacian) < 1e-30] = 0  # Denormal numbers would slow LAPACK down.
    values, vectors = linalg.eigh(laplacian, driver="evd")
    values[:refined] = linalg.svdvals(incidence @ vectors[:, :refined])[::-1] ** 2
    return np.asarray(values * scale)


def spectral_faults(family: Family, random: Generator) -> Iterator[str]:
    import cutset

    normalized = bool(random.integers(2))
    matrix = family(random, int(random.integers(*NODES)), normalized)
    if random.integers(2):
        order = random.permutation(matrix.shape[0])
        matrix = matrix[order][:, order]
    exact = dense_eigenvalues(matrix, normalized)
    allowed = RELATIVE_ERROR * np.maximum(exact, RESOLVED * exact[-1])
    graph, seed, k = cutset.read(matrix), int(random.integers(1000)), int(random.choice(FURTHER_KS))
    laplacian: Literal["normalized", "combinatorial"]
    laplacian = "normalized" if normalized else "combinatorial"
    objective: Literal["ncut", "ratio"] = "ncut" if normalized else "ratio"
    try:
        for pairs, fault in ((2, "λ₂ missed"), (k, "missed at a larger k")):
            found = cutset.spectrum(graph, pairs, laplacian=laplacian, seed=seed, threads=1)
            if not (abs(found.eigenvalues - exact[:pairs]) <= allowed[:pairs]).all():
                yield fault
        cut = cutset.bisect(graph, objective=objective, seed=seed + 1, threads=1)
        score = getattr(cut.scores, OBJECTIVES[objective])
        if cut.bound is None or not cut.bound["value"] <= min(exact[1], score):
            yield "false bounds"
    except cutset.NotConverged:
        yield "not converged"


def subset_sums(values: NDArray[Any]) -> NDArray[Any]:
    sums = np.zeros(1)
    for value in values:
        sums = np.concatenate([sums, sums + value])
    return sums


def best_score(graph: Matrix, weights: NDArray[Any], objective: str, share: float) -> float | None:
    """Over all splits that keep the share. Split i has the nodes of the bits of i on one side."""
    cuts = np.zeros(1)
    for node, row in enumerate(graph.toarray()):
        ties = subset_sums(row[:node])
        cuts = np.concatenate([cuts + ties, cuts + ties[::-1]])
    held = subset_sums(weights)
    kept = np.minimum(held, held[::-1]) >= min(share * held[-1], held[-1] // 2) - 1e-9
    if not kept.any():
        return None
    mass = subset_sums(weights if objective == "ratio" else graph.sum(axis=1))
    ratios = cuts[kept] / np.maximum([mass[kept], mass[::-1][kept]], 1e-300)
    return float((ratios.max(axis=0) if objective == "quotient" else ratios.sum(axis=0)).min())


def halving_faults(connected: bool, heaviest: int, random: Generator) -> Iterator[str]:
    import cutset

    nodes = int(random.integers(4, 17))
    pairs = random.integers(nodes, size=(2, random.integers(nodes // 2, 2 * nodes)))
    if connected:
        later = np.arange(1, nodes)
        pairs = np.hstack([pairs, [later, random.integers(later)]])
    upper = sparse.triu(from_pairs(nodes, *pairs), format="csr")
    upper.data = 10 ** (random.uniform(-4, 4, upper.nnz) * random.integers(2))
    matrix, weights = upper + upper.T, random.integers(1, heaviest + 1, nodes)
    objective, share = list(OBJECTIVES)[random.integers(3)], random.choice([0.5, 0.5, 0.45, 0.2])
    best = best_score(matrix, weights, objective, share)
    if best is None:
        return
    graph = cutset.read(matrix, node_weights=weights if heaviest > 1 else None)
    try:
        cut = cutset.bisect(graph, objective=objective, min_share=share, threads=1)
    except ValueError:
        yield "refused"
        return
    if not np.isclose(getattr(cut.scores, OBJECTIVES[objective]), best, rtol=1e-9, atol=0):
        yield "not optimal"


def run(bench: Bench) -> None:
    bench.install_package()
    threadpool_limits(1, "blas")
    random = np.random.default_rng(bench.options.seed)

    faults = ["λ₂ missed", "missed at a larger k", "false bounds", "not converged"]
    table = Table("`spectrum` and `bisect` against a dense solver", ["family", "graphs", *faults])
    for name in bench.jobs(list(FAMILIES)):
        trials = (spectral_faults(FAMILIES[name], random) for _ in range(GRAPHS_A_FAMILY))
        counts = Counter(fault for trial in trials for fault in trial)
        table.row(name, GRAPHS_A_FAMILY, *(counts[fault] for fault in faults))

    faults = ["refused", "not optimal"]
    columns = ["spanning tree", "heaviest node", "graphs", *faults]
    table = Table("`bisect --min-share` against exhaustive search", columns)
    for connected in (True, False):
        for heaviest in (1, 9, 200):
            trials = (halving_faults(connected, heaviest, random) for _ in range(SMALL_GRAPHS))
            counts = Counter(fault for trial in trials for fault in trial)
            cells = (heaviest, SMALL_GRAPHS, *(counts[fault] for fault in faults))
            table.row("yes" if connected else "no", *cells)
