"""Data frames, and whether one holds an adjacency matrix or a table of edges."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from importlib.util import find_spec
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cutset._edges import as_text, real_numbers
from cutset._matrices import WIDEST_EDGE_ROW, undecided
from cutset._options import is_instance

# No matrix is taken to have a node of such a name, unless it labels a row too.
EDGE_WORDS = {"source", "target", "from", "to", "src", "dst", "weight"}


@dataclass
class Grid:
    """A frame's cells, apart from the labels of its rows and columns."""

    rows: list[Hashable] | None
    columns: list[Hashable]
    cells: Any

    def values(self) -> NDArray[np.float64]:
        """An empty cell is no edge, as in a file."""
        pandas = is_instance(self.cells, "pandas", "DataFrame")
        filled = self.cells.fillna(0) if pandas else self.cells
        values = real_numbers(filled.to_numpy(), "a matrix's entries")
        return np.where(np.isnan(values), 0, values)

    def shared_labels(self) -> int:
        """Compared as text, since `read_csv` makes numbers of one kind and not of the other."""
        return len(set(map(as_text, self.rows or ())) & set(map(as_text, self.columns)))

    def is_square(self) -> bool:
        return len(self.cells) == len(self.columns)


def as_frame(source: Any) -> Any:
    """A pandas or Polars data frame for any table with named columns, and otherwise None."""
    if is_instance(source, "pandas", "DataFrame") or is_instance(source, "polars", "DataFrame"):
        return source
    kind = type(source)
    if not hasattr(kind, "columns") and not hasattr(kind, "schema"):
        return None
    if is_instance(source, "pyarrow", "RecordBatchReader"):
        source = source.read_all()
    if hasattr(source, "to_pandas") and find_spec("pandas"):
        return source.to_pandas()
    if hasattr(source, "__arrow_c_stream__") and find_spec("polars"):
        return __import__("polars").DataFrame(source)
    # As a plain array it would lose the names of its columns.
    raise TypeError(f"convert this {kind.__name__} to a pandas or Polars data frame first")


def as_matrix(
    table: Any, options: Mapping[str, Any]
) -> tuple[NDArray[np.float64], list[Hashable]] | None:
    """The entries and their nodes, or None for a table of edges. Raises if it could be either."""
    layout = options.get("format")
    if layout == "matrix":
        return _aligned(_grid(table))
    if layout == "edges" or options.keys() & {"source", "target"} or min(table.shape) == 0:
        return None
    if EDGE_WORDS.issuperset(as_text(name).lower() for name in table.columns[:2]):
        return None  # Spares the usual table any look at its rows.
    grid = _grid(table)
    if grid.is_square() and grid.shared_labels() == len(grid.columns):
        return _aligned(grid)
    named = EDGE_WORDS.intersection(as_text(name).lower() for name in grid.columns)
    if named or len(grid.columns) < 2 or not _all_numbers(grid.cells):
        return None
    if grid.is_square() and grid.rows is None and _is_plainly_a_matrix(grid):
        return _aligned(grid)
    if _may_be_a_matrix(table, grid):
        raise undecided(f"this {len(table)} by {len(table.columns)} data frame")
    return None


def _grid(table: Any) -> Grid:
    """The rows' labels are in the index or, as `read_csv` leaves them, in the first column."""
    pandas = is_instance(table, "pandas", "DataFrame")
    columns, cells = list(table.columns), table.iloc if pandas else table
    if pandas and _has_own_index(table):
        return Grid(table.index.tolist(), columns, table)
    if not _all_numbers(cells[:, :1]) or (
        len(columns) == len(table) + 1
        and isinstance(columns[0], str)
        and (len(columns) > WIDEST_EDGE_ROW or columns[0] in ("", "Unnamed: 0"))
    ):
        return Grid(cells[:, 0].to_list(), columns[1:], cells[:, 1:])
    return Grid(None, columns, table)


def _has_own_index(table: Any) -> bool:
    """Whole numbers are most often mere positions, perhaps of the rows that a filter left."""
    index = table.index
    if index.dtype.kind == "O" or table.columns.name is not None:
        return True
    if len(index) != len(table.columns):
        return False
    labels = set(map(as_text, index))
    positions = labels == set(map(str, range(len(index)))) and len(index) <= WIDEST_EDGE_ROW
    return labels == set(map(as_text, table.columns)) and not positions


def _all_numbers(cells: Any) -> bool:
    if is_instance(cells, "pandas", "DataFrame"):
        return all(kind.kind in "biuf" for kind in cells.dtypes)
    return all(kind.is_numeric() or kind.to_python() is bool for kind in cells.dtypes)


def _is_plainly_a_matrix(grid: Grid) -> bool:
    values = grid.values()
    signs = (values == values.T).all(), not values.diagonal().any()
    return any(signs) if len(values) > WIDEST_EDGE_ROW else all(signs)


def _may_be_a_matrix(table: Any, grid: Grid) -> bool:
    labelled_by_index = grid.rows is not None and grid.cells is table
    if labelled_by_index or grid.shared_labels() > 0:
        return True
    if len(table.columns) <= WIDEST_EDGE_ROW:
        return grid.rows is None and grid.is_square()
    return grid.is_square() or bool(np.mean(grid.values() == 0) >= 1 / 2)


def _aligned(grid: Grid) -> tuple[NDArray[np.float64], list[Hashable]]:
    """A square matrix over the labels of both the rows and the columns."""
    rows = grid.columns if grid.rows is None else grid.rows
    if len(rows) != len(grid.cells):
        raise ValueError(f"a matrix without row labels must be square, not {grid.cells.shape}")
    nodes: dict[str, Hashable] = {}
    for labels in (rows, grid.columns):
        if len(set(map(as_text, labels))) < len(labels):
            raise ValueError("two of the matrix's rows, or of its columns, have the same label")
        for label in labels:
            nodes.setdefault(as_text(label), label)
    place = {text: index for index, text in enumerate(nodes)}
    matrix = np.zeros((len(nodes), len(nodes)))
    matrix[: len(rows), [place[as_text(label)] for label in grid.columns]] = grid.values()
    return matrix, list(nodes.values())
