"""Graphs from sparse and dense adjacency matrices."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cutset import _core
from cutset._edges import real_numbers
from cutset._errors import InvalidEdge
from cutset._options import Keywords, is_instance

# Kernels computed in floating point are symmetric only up to rounding, even in single precision.
ROUNDING = 1e-6


def is_sparse(source: object) -> bool:
    return any(is_instance(source, "scipy.sparse", name) for name in ("sparray", "spmatrix"))


def from_square(matrix: Any, options: Keywords) -> _core.Graph:
    if is_sparse(matrix):
        return _forgive_rounding(_build_sparse, matrix, options)
    return _forgive_rounding(_build_dense, real_numbers(matrix, "a matrix's entries"), options)


def entries(matrix: Any) -> tuple[tuple[int, int], tuple[NDArray[Any], NDArray[Any], NDArray[Any]]]:
    """The shape, and the row, column and value of each entry that is not 0."""
    if not is_sparse(matrix):
        matrix = real_numbers(matrix, "a matrix's entries")
    if len(matrix.shape) != 2:
        raise ValueError(f"a matrix must have two dimensions, but has shape {matrix.shape}")
    if not is_sparse(matrix):
        rows, columns = matrix.nonzero()
        return matrix.shape, (rows, columns, matrix[rows, columns])
    if sum(matrix.shape) > _core.max_nodes:
        raise ValueError(f"a graph has at most {_core.max_nodes} nodes, not {sum(matrix.shape)}")
    shown = matrix.copy()
    if hasattr(shown, "check_format"):  # SciPy's conversions trust the indices.
        shown.check_format()
    shown = shown.tocsr()
    shown.sum_duplicates()
    shown.eliminate_zeros()
    shown = shown.tocoo()
    return matrix.shape, (shown.row, shown.col, shown.data)


def not_square(shape: tuple[int, ...]) -> str:
    advice = "; pass two_mode=True if its rows and columns are different kinds of thing"
    return f"an adjacency matrix must be square, but has shape {shape}{advice * (len(shape) == 2)}"


def _forgive_rounding(
    build: Callable[[Any, Keywords], _core.Graph], matrix: Any, options: Keywords
) -> _core.Graph:
    if len(matrix.shape) != 2 or matrix.shape[0] != matrix.shape[1]:
        raise ValueError(not_square(matrix.shape))
    graph = build(matrix, {**options, "directed": options.get("directed") or None})
    if not graph.directed or options.get("directed"):
        return graph
    if matrix.dtype.kind == "f" and _is_nearly_symmetric(matrix):
        return build((matrix + matrix.T) / 2, options)
    return graph if options.get("directed") is None else build(matrix, options)


def _is_nearly_symmetric(matrix: Any) -> bool:
    matrix = matrix.copy()  # SciPy would sort the user's own rows.
    sizes = abs(matrix)
    if not np.allclose(np.ravel(sizes.sum(axis=0)), np.ravel(sizes.sum(axis=1)), rtol=1e-3):
        return False  # Most directed graphs end here, cheaply.
    return bool((abs(matrix - matrix.T) - ROUNDING * sizes).max() <= np.finfo(matrix.dtype).tiny)


def _build_dense(matrix: NDArray[np.float64], options: Keywords) -> _core.Graph:
    present = matrix != 0
    offsets = np.concatenate([[0], np.cumsum(present.sum(axis=1))])
    columns = np.broadcast_to(np.arange(len(matrix)), matrix.shape)[present]
    return from_rows(offsets, columns, matrix[present], options)


def _build_sparse(matrix: Any, options: Keywords) -> _core.Graph:
    if matrix.format in ("csr", "csc"):
        rows = _as_shown(matrix, options)
        graph = from_rows(rows.indptr, rows.indices, rows.data, options)
        if matrix.format == "csr" or not graph.directed:  # Otherwise the arcs point backwards.
            return graph
    # SciPy's conversions trust the indices; making a copy checks them.
    return _build_sparse(matrix.copy().tocsr(), options)


def _as_shown(matrix: Any, options: Keywords) -> Any:
    """The entries that `toarray` shows: duplicates add up in their own type, and zeros go."""
    values = matrix.data
    adds_alike = values.dtype.kind in "iuf" and values.itemsize >= 4
    if options.get("unweighted") or options.get("repeats") == "max":
        adds_alike = False
    if len(values) == 0 or (adds_alike and values.min() > 0):
        return matrix  # The engine's own sums come to the same, and need no sorted rows.
    if (np.diff(matrix.indptr) < 0).any():
        return matrix  # The engine refuses it; SciPy would read out of bounds.
    # A new object, since SciPy remembers that a matrix was canonical even after it is changed.
    shown = type(matrix)((values, matrix.indices, matrix.indptr), shape=matrix.shape)
    if not (shown.has_canonical_format and values.all()):
        shown = shown.copy()
        shown.sum_duplicates()
        shown.eliminate_zeros()
    return shown


def from_rows(
    offsets: NDArray[Any], columns: NDArray[Any], values: NDArray[Any], options: Keywords
) -> _core.Graph:
    """With a list in `options["lent"]`, the graph may borrow arrays, which that list then holds."""
    index = np.int32 if offsets.dtype == columns.dtype == np.int32 else np.int64
    offsets, columns = np.ascontiguousarray(offsets, index), np.ascontiguousarray(columns, index)
    weights = real_numbers(values, "a matrix's entries")
    try:
        graph = _core.from_matrix(offsets, columns, weights, dict(options))
    except InvalidEdge as error:
        row = offsets.searchsorted(error.edge, "right") - 1
        raise error.at(f"the entry at ({row}, {columns[error.edge]})") from None
    if "lent" in options:
        options["lent"].extend(filter(graph.borrows, (offsets, columns, weights)))
    return graph
