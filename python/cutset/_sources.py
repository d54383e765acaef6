"""Edges from arrays, tables and the graphs of other packages."""

from collections.abc import Hashable, Iterable, Mapping
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cutset import _core
from cutset._edges import Edges, as_text, from_columns, is_missing, with_keywords
from cutset._options import is_instance

SAMPLED_ROWS = 200


def objects(items: Iterable[object]) -> NDArray[np.object_]:
    """A flat array, even if the items are tuples."""
    return np.fromiter(items, object)


def from_rows(rows: Any) -> Edges:
    """From (source, target) or (source, target, weight) rows, in a list or an array."""
    if isinstance(rows, np.ndarray):
        if np.ma.is_masked(rows):
            raise ValueError("an array of edges cannot have masked entries")
        return from_columns(*np.asarray(rows).T)
    if not rows:
        return from_columns(objects([]), objects([]))
    for index, row in enumerate(rows):
        if len(row) != len(rows[0]) or len(row) not in (2, 3):
            raise ValueError(f"edges must be all pairs or all triples, but edge {index} is {row!r}")
    return from_columns(*map(objects, zip(*rows, strict=True)))


def from_table(table: Any, options: Mapping[str, Any]) -> Edges:
    """From a pandas or Polars data frame, whose columns are chosen as those of a CSV file are."""
    if len(table.columns) < 2:
        raise ValueError("a table of edges needs at least two columns")
    pandas = is_instance(table, "pandas", "DataFrame")
    cells = table.iloc if pandas else table
    head = table.head(SAMPLED_ROWS)
    rows = [table.columns, *(head.itertuples(False, None) if pandas else head.rows())]
    sample = [["" if is_missing(cell) else as_text(cell) for cell in row] for row in rows]
    named = {key: str(options[key]) for key in ("source", "target", "weight") if key in options}
    try:
        *columns, direction, notes = _core.choose_columns(sample, {**options, **named})
    except ValueError as error:
        raise ValueError(with_keywords(str(error))) from None

    edges = from_columns(*(cells[:, index].to_numpy() for index in columns if index is not None))
    edges.notes = [with_keywords(note) for note in notes]
    if direction is not None:  # Gephi's column, which says "Directed" or "Undirected".
        edges.directed = {str(word).lower() for word in cells[:, direction].unique()} == {
            "directed"
        }
    return edges


def from_networkx(graph: Any, weight: Hashable | None) -> Edges:
    """An edge without the attribute `weight` weighs 1, and with None all do."""
    rows = dict(graph.adjacency())
    sources, targets, weights = _core.list_edges(
        rows, weight, graph.is_directed(), graph.is_multigraph()
    )
    return Edges(list(rows), sources, targets, weights, graph.is_directed(), "sum")


def from_igraph(graph: Any, weight: Hashable | None) -> Edges:
    """Nodes take their names from the attribute `name`, where the graph has it."""
    nodes = graph.vs["name"] if "name" in graph.vs.attributes() else range(graph.vcount())
    if len(set(nodes)) < len(nodes):
        raise ValueError("two of the graph's vertices have the same name")
    ends = np.fromiter(chain.from_iterable(graph.get_edgelist()), np.uint32, 2 * graph.ecount())
    weights = None
    if weight in graph.es.attributes():
        weights = [1 if value is None else value for value in graph.es[weight]]
    return Edges(nodes, ends[0::2], ends[1::2], weights, graph.is_directed(), "sum")
