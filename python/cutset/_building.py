"""A `Graph` from edges or a matrix in memory, of one mode or of two."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from cutset import _core, _matrices
from cutset._edges import Edges, Nodes, as_integers, distinct_texts
from cutset._graph import Graph
from cutset._options import Keywords


def named(native: _core.Graph, nodes: Nodes, notes: Sequence[str] = ()) -> Graph:
    if (integers := as_integers(nodes)) is not None:
        native.set_integer_names(integers, notes)
    else:
        texts, renamed = distinct_texts(nodes)
        native.set_text_names(texts, [*notes, *renamed])
    return Graph(native, nodes)


def from_edges(edges: Edges, options: Keywords) -> Graph:
    """From a source that has its own nodes, in its own order."""
    if not options.get("two_mode"):
        graph = named(edges.build(options), edges.nodes, edges.notes)
    elif edges.sides is not None:
        native = _core.with_sides(edges.build(options), edges.sides)
        graph = named(native, edges.nodes, edges.notes)
    elif isinstance(edges.nodes, range):  # Indices, which count each side from 0.
        rows, columns = (
            range(int(ends.max(initial=-1)) + 1)
            for ends in (edges.sources.astype(np.int64), edges.targets.astype(np.int64))
        )
        graph = _from_sides(replace(edges, nodes=rows), columns, options)
    else:
        graph = _from_sides(edges, None, options)
    graph._other_attributes = edges.other_attributes
    return graph


def from_list(edges: Edges, options: Keywords) -> Graph:
    """From a source that knows of no nodes but the ends of its edges."""
    count = options.get("num_nodes")
    if count is not None and not options.get("two_mode"):
        return from_edges(edges.indexed(count), options)
    graph = from_edges(edges, options)
    graph._own_order = False
    return graph


def from_matrix(
    matrix: Any,
    options: Keywords,
    rows: Sequence[Hashable] | None = None,
    columns: Sequence[Hashable] | None = None,
    titles: tuple[str, str] = ("", ""),
) -> Graph:
    """From a sparse or dense matrix. Its columns have labels of their own only under `two_mode`."""
    if not options.get("two_mode"):
        native = _matrices.from_square(matrix, options)
        return Graph(native, range(native.nodes)) if rows is None else named(native, rows)
    (height, width), entries = _matrices.entries(matrix)
    edges = Edges(range(height) if rows is None else rows, *entries, titles=titles)
    return _from_sides(edges, range(width) if columns is None else columns, options)


def _from_sides(edges: Edges, columns: Sequence[Hashable] | None, options: Keywords) -> Graph:
    """Where `columns` are given, they are the nodes that the edges' targets count."""
    texts, renamed = distinct_texts(edges.nodes)
    others, also_renamed = (None, []) if columns is None else distinct_texts(columns)
    native, prefixed = edges.pass_to(
        lambda *rest: _core.from_sides(texts, others, edges.titles, *rest), options, columns
    )
    native.add_notes([*edges.notes, *renamed, *also_renamed])
    if prefixed:
        return Graph(native)
    return Graph(native, edges.nodes if columns is None else [*edges.nodes, *columns])
