"""Peers for the k smallest eigenvectors of the normalized Laplacian of a connected graph.

Each prepares its matrix untimed, and returns the timed solve. That includes any factorisation or
multigrid set-up, and gives the k solutions of Lx = λDx as columns.
"""

import ctypes
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pyamg
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse import linalg
from threadpoolctl import threadpool_limits

from bench.graphs import Graph, Matrix

TOLERANCE = 1e-6
SHIFT = -1e-8  # just below the zero eigenvalue, to make the Laplacian definite
MAX_ITERATIONS = 100_000

Solve = Callable[[], NDArray[Any]]


class _Problem:
    def __init__(self, graph: Graph, k: int) -> None:
        self.roots = np.sqrt(graph.matrix.sum(axis=1))[:, None]
        self.null_vector = self.roots / np.linalg.norm(self.roots)
        scale = sparse.diags_array(1 / self.roots.ravel())
        identity = sparse.eye_array(graph.nodes)
        self.adjacency = Matrix(scale @ graph.matrix @ scale)
        self.laplacian = Matrix(identity - self.adjacency)
        self.shifted = Matrix(self.laplacian - SHIFT * identity)
        self.start = np.random.default_rng(0).normal(size=(graph.nodes, k - 1))
        self.lanczos_basis = min(graph.nodes, 2 * k + 24)
        self.inverse_basis = min(graph.nodes, 2 * k + 6)

    def multigrid(self) -> Any:
        return pyamg.smoothed_aggregation_solver(self.shifted, B=self.roots).aspreconditioner()

    def with_null_vector(self, vectors: NDArray[Any]) -> NDArray[Any]:
        return np.hstack([self.null_vector, vectors]) / self.roots  # type: ignore[no-any-return]


def _use_one_blas_thread() -> None:
    """Faster for solvers that alternate between two BLAS copies, whose idle threads spin."""
    threadpool_limits(1, "blas")


def arpack(graph: Graph, k: int) -> Solve:
    problem = _Problem(graph, k)
    options = {"which": "LA", "tol": TOLERANCE, "ncv": problem.lanczos_basis}
    return lambda: linalg.eigsh(problem.adjacency, k, **options)[1] / problem.roots


def shift_invert(graph: Graph, k: int) -> Solve:
    problem = _Problem(graph, k)
    shifted = problem.shifted.tocsc()
    options = {"sigma": SHIFT, "tol": TOLERANCE / 2, "ncv": problem.inverse_basis}

    def solve() -> Any:
        factor = linalg.splu(shifted, "MMD_AT_PLUS_A", 0, options={"SymmetricMode": True})
        inverse = linalg.LinearOperator(shifted.shape, factor.solve, dtype=float)
        return linalg.eigsh(problem.laplacian, k, OPinv=inverse, **options)[1] / problem.roots

    return solve


def lobpcg(graph: Graph, k: int) -> Solve:
    problem = _Problem(graph, k)
    _use_one_blas_thread()
    warnings.simplefilter("ignore")  # The scorer judges convergence.

    def solve() -> NDArray[Any]:
        _, vectors = linalg.lobpcg(
            problem.laplacian,
            problem.start.copy(),
            M=problem.multigrid(),
            Y=problem.null_vector,
            tol=TOLERANCE,
            maxiter=MAX_ITERATIONS,
            largest=False,
        )
        return problem.with_null_vector(vectors)

    return solve


def primme(graph: Graph, k: int, precondition: bool) -> Solve:
    from primme import eigsh

    problem = _Problem(graph, k)
    _use_one_blas_thread()

    def solve() -> NDArray[Any]:
        _, vectors = eigsh(
            problem.laplacian,
            k - 1,
            which="SA",
            tol=TOLERANCE / 2,  # relative to the norm, which is at most 2
            lock=problem.null_vector,
            OPinv=problem.multigrid() if precondition else None,
        )
        return problem.with_null_vector(vectors)

    return solve


def spectra(graph: Graph, k: int, invert: bool, library: Path) -> Solve:
    problem = _Problem(graph, k)
    eigenvectors = ctypes.CDLL(str(library)).eigenvectors
    matrix = problem.laplacian if invert else problem.adjacency
    matrix.sort_indices()
    offsets, columns = sparse.safely_cast_index_arrays(matrix, np.int32)[::-1]
    basis = problem.inverse_basis if invert else problem.lanczos_basis
    shift, tolerance = map(ctypes.c_double, (SHIFT, TOLERANCE / 2) if invert else (0, TOLERANCE))

    def solve() -> Any:
        vectors = np.zeros((k, graph.nodes))
        arrays = (offsets.ctypes, columns.ctypes, matrix.data.ctypes)
        eigenvectors(graph.nodes, *arrays, k, basis, shift, tolerance, vectors.ctypes)
        return vectors.T / problem.roots

    return solve
