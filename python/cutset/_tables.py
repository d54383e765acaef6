"""Data frames and arrays of rows. The engine decides their layout, as it does a file's."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from importlib.util import find_spec
from typing import Any

import numpy as np

from cutset import _core
from cutset._building import from_list, from_matrix
from cutset._edges import Edges, as_text, from_columns, is_missing, real_numbers
from cutset._graph import Graph
from cutset._options import Keywords, is_instance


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


def sampled(width: int) -> int:
    """How many rows the engine looks at."""
    return min(_core.sample_rows, max(24, 2**16 // max(width, 1)))


def find_layout(
    rows: Iterable[Iterable[Any]],
    options: Keywords,
    *,
    header: bool,
    whole: bool,
    indexed: bool = False,
) -> dict[str, Any]:
    """What the engine makes of the first rows. Raises its question where it has one."""
    edges = options.get("format") == "edges"
    keywords = {**options, "header": header, "skip": 0} | ({"format": None} if edges else {})
    return _core.table_layout(
        [list(map(_cell, row)) for row in rows], whole, indexed, edges, keywords
    )


def _cell(value: object) -> str:
    if type(value) in (int, float):
        return str(value) if value == value else ""
    if type(value) is str:
        return value if value.isascii() else as_text(value)
    if isinstance(value, bool | np.bool_):
        return str(int(value))
    return "" if is_missing(value) else as_text(value)


def edges_of(columns: Any, layout: Mapping[str, Any]) -> Edges:
    """`columns` gives the array of a column by its number."""
    edges = from_columns(
        *(columns(layout[role]) for role in ("source", "target", "weight") if role in layout)
    )
    edges.notes = layout["notes"]
    if "type" in layout:  # Gephi's column, which says "Directed" or "Undirected".
        words = columns(layout["type"])
        arcs = [word for word in set(words) if str(word).lower() == "directed"]
        edges.undirected = ~np.isin(words, arcs)
        edges.directed = not edges.undirected.any()
    return edges


def from_frame(table: Any, options: Keywords) -> Graph:
    pandas = is_instance(table, "pandas", "DataFrame")
    table = _flattened(table) if pandas else table
    cells, names = table.iloc if pandas else table, list(table.columns)
    indexed = pandas and _has_own_index(table, options)
    if len(names) + indexed < 2 and options.get("format") != "matrix":
        raise ValueError("a table of edges needs at least two columns")
    head = table.head(sampled(len(names)))
    header = names
    if indexed:
        header = ["" if table.index.name in (None, *names) else table.index.name, *names]
    rows = [header, *(head.itertuples(indexed, None) if pandas else head.rows())]
    layout = find_layout(rows, options, header=True, whole=len(head) == len(table), indexed=indexed)

    def column(number: int) -> Any:
        return (table.index if number < indexed else cells[:, number - indexed]).to_numpy()

    if "source" in layout:
        edges = edges_of(column, layout)
        edges.titles = as_text(header[layout["source"]]), as_text(header[layout["target"]])
        return from_list(edges, options)
    first = layout["first_value"] - indexed
    filled = cells[:, first:].fillna(0) if pandas else cells[:, first:]
    values = real_numbers(filled.to_numpy(), "a matrix's entries")
    values = np.where(np.isnan(values), 0, values)  # An empty cell is no edge, as in a file.
    labels = (
        column(0).tolist() if layout["named_rows"] or (indexed and not _is_square(values)) else None
    )
    if options.get("two_mode"):
        titles = (table.index.name, table.columns.name) if indexed else (None, None)
        return from_matrix(
            values,
            options,
            labels,
            names[first:],
            (as_text(titles[0] or ""), as_text(titles[1] or "")),
        )
    matrix, nodes = _aligned(values, names[first:] if labels is None else labels, names[first:])
    return from_matrix(matrix, options, nodes, nodes)


def _is_square(values: Any) -> bool:
    return bool(values.shape[0] == values.shape[1])


def _flattened(table: Any) -> Any:
    """With one level of labels on each axis."""
    for level in reversed(range(table.columns.nlevels)):
        if table.columns.nlevels > 1 and table.columns.get_level_values(level).nunique() == 1:
            table = table.droplevel(level, axis=1)  # As `unstack` leaves it.
    if table.columns.nlevels > 1 and table.columns.names[-1] is not None:
        raise ValueError("this frame has several blocks of columns; select one of them")
    if table.index.nlevels > 1:
        return table.reset_index(drop=not set(table.index.names).isdisjoint(table.columns))
    return table


def _has_own_index(table: Any, options: Keywords) -> bool:
    """Whole numbers are most often mere positions, perhaps of the rows that a filter left."""
    index = table.index
    if index.dtype.kind == "O" or index.name is not None or table.columns.name is not None:
        return True
    if options.get("two_mode") and not np.array_equal(index, np.arange(len(index))):
        return True
    return _is_square(table) and set(map(as_text, table.index)) == set(map(as_text, table.columns))


def _aligned(
    values: Any, rows: Sequence[Hashable], columns: Sequence[Hashable]
) -> tuple[Any, list[Hashable]]:
    """A square matrix over the labels of both the rows and the columns.

    They are compared as text, since `read_csv` makes numbers of one kind and not of the other.
    """
    if len(rows) != len(values):
        raise ValueError(f"a matrix without row labels must be square, not {values.shape}")
    nodes: dict[str, Hashable] = {}
    for labels in (rows, columns):
        if len(set(map(as_text, labels))) < len(labels):
            raise ValueError("two of the matrix's rows, or of its columns, have the same label")
        for label in labels:
            nodes.setdefault(as_text(label), label)
    place = {text: index for index, text in enumerate(nodes)}
    matrix = np.zeros((len(nodes), len(nodes)))
    matrix[: len(rows), [place[as_text(label)] for label in columns]] = values
    return matrix, list(nodes.values())
