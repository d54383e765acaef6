"""`read`, which turns any input into a `Graph`."""

from __future__ import annotations

import operator
import os
import time
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from cutset import _core, _frames, _matrices, _sources
from cutset._edges import (
    Edges,
    Nodes,
    are_whole,
    as_integers,
    distinct_texts,
    index_range,
    real_numbers,
)
from cutset._files import existing, files_among
from cutset._graph import Graph
from cutset._labels import REQUIRED, in_node_order
from cutset._options import (
    GraphLike,
    ReadOptions,
    RunOptions,
    check_keywords,
    is_instance,
    only,
    plain,
    spelled_out,
)

if TYPE_CHECKING:
    from typing_extensions import Unpack

# Keywords that still mean something for a graph that is already read.
ALWAYS_APPLY = {"largest_component", "encoding", "part_column"}


def read(graph: GraphLike, **options: Unpack[ReadOptions]) -> Graph:
    """Makes a `Graph`. Every other function does this with its first argument and these keywords.

    Args:
        graph: A path; a SciPy sparse or dense adjacency matrix; an array or list of edges as pairs
            or with a weight; a 2 by m array of indices; a pandas, Polars or Arrow edge table; a
            networkx or igraph graph.
        directed: Overrides what the input says. A matrix is directed unless it is symmetric.
        repeats: "sum" or "max" merges the rows of one pair. By default they add up, except that a
            list which gives every edge from both ends counts each once.
        unweighted: Every record weighs 1.
        abs_weights: Use the absolute value of negative weights instead of refusing them.
        source, target: A table's columns, where their names do not tell.
        weight: The column or edge attribute with the weights; by default "weight".
        num_nodes: The nodes of an array, list or table of edges are 0 to this less 1, also those
            without an edge. Any other input must have so many.
        node_weights: A weight, or a row of them, for each node: in node order or by node. For a
            file, also the path of a table.
        largest_component: Jobs work on it alone, and give the other nodes part -1.
        format: A file's format, or "edges" or "matrix" for an array or a data frame.
        encoding, header, decimal, part_column: For files, as on the command line.
        threads: By default all cores. The answer is the same on any number.
        progress: Called with the current stage and the share of it that is done.

    Raises:
        OSError: The file cannot be read.
        ValueError: The content is wrong; for a file this is a `ParseError`.
        TypeError: `graph` is none of the above.
    """
    check_keywords(options, ReadOptions)
    start = time.perf_counter()
    if isinstance(graph, Graph):
        for name in options.keys() - only(options, RunOptions).keys() - ALWAYS_APPLY:
            raise TypeError(f"this graph is already read; pass {name} to cutset.read instead")
        made: Graph = graph
    else:
        made = _make(graph, plain(options))
    if options.get("largest_component"):
        made = made._largest_component(options)
    if made is not graph:
        made._read_seconds = time.perf_counter() - start
        made._read_with = made._read_with | spelled_out(options)
    return made


def _make(source: GraphLike, options: dict[str, Any]) -> Graph:
    node_weights = options.pop("node_weights", None)
    if (count := options.get("num_nodes")) is not None:
        count = operator.index(count)
    if "weight" in options and options["weight"] is None:  # networkx's way to say it
        options["unweighted"] = True
        del options["weight"]
    if isinstance(source, str | os.PathLike):
        if isinstance(node_weights, str | os.PathLike):
            options["node_weights"], node_weights = os.fspath(node_weights), None
        graph = Graph(_core.read(existing(source), options))
        graph._path = os.path.abspath(source)
        graph._inputs = files_among(source, options.get("node_weights"))
    elif is_instance(source, "scipy.sparse", "sparray") or is_instance(
        source, "scipy.sparse", "spmatrix"
    ):
        graph = _numbered(_matrices.from_sparse(source, options))
    else:
        graph = _from_memory(source, options)
    if count not in (None, len(graph)):
        raise ValueError(f"num_nodes is {count}, but this input has its own {len(graph)} nodes")
    if node_weights is not None:
        _set_node_weights(graph, node_weights, options)
    return graph


def _set_node_weights(graph: Graph, given: Any, options: Mapping[str, Any]) -> None:
    kept = graph._largest_component(options)._kept if options.get("largest_component") else None
    values = in_node_order(given, graph.nodes, "weight", needed=kept)
    if kept is not None and len(kept) > 0:
        nothing = np.zeros(np.shape(list(values)[kept[0]]))
        values = [nothing if value is REQUIRED else value for value in values]
    weights = real_numbers(values, "node weights")
    graph._whole.set_node_weights([np.ascontiguousarray(w) for w in np.atleast_2d(weights.T)])


def _numbered(native: _core.Graph) -> Graph:
    return Graph(native, range(native.nodes))


def _named(native: _core.Graph, nodes: Nodes, notes: Sequence[str] = ()) -> Graph:
    if (integers := as_integers(nodes)) is not None:
        native.set_integer_names(integers, notes)
    else:
        texts, renamed = distinct_texts(nodes)
        native.set_text_names(texts, [*notes, *renamed])
    return Graph(native, nodes)


def _from_edges(edges: Edges, options: Mapping[str, Any]) -> Graph:
    graph = _named(edges.build(options), edges.nodes, edges.notes)
    graph._other_attributes = edges.other_attributes
    return graph


def _from_list(edges: Edges, options: Mapping[str, Any]) -> Graph:
    """From a source that knows of no nodes but the ends of its edges."""
    count = options.get("num_nodes")
    return _from_edges(edges if count is None else edges.indexed(count), options)


def _from_memory(source: Any, options: Mapping[str, Any]) -> Graph:
    if is_instance(source, "networkx", "Graph"):
        return _from_edges(_sources.from_networkx(source, options), options)
    if is_instance(source, "igraph", "Graph"):
        return _from_edges(_sources.from_igraph(source, options), options)
    if (layout := options.get("format")) not in (None, "edges", "matrix"):
        raise ValueError(f"except for a file, format must be 'edges' or 'matrix', not {layout!r}")
    if (frame := _frames.as_frame(source)) is not None:
        if (matrix := _frames.as_matrix(frame, options)) is None:
            return _from_list(_sources.from_table(frame, options), options)
        return _named(_matrices.from_dense(matrix[0], options), matrix[1])
    return _from_array(_sources.without_keys(source), options)


def _from_array(source: Any, options: Mapping[str, Any]) -> Graph:
    rows = _as_rows(source)
    if isinstance(rows, list) and rows and len(rows[0]) > 2 and isinstance(rows[0][-1], Mapping):
        return _from_list(_sources.from_attribute_rows(rows, options), options)
    if _is_index_array(rows, options):
        return _from_edges(Edges(index_range(rows, options.get("num_nodes")), *rows), options)
    layout = options.get("format")
    if layout is None:
        tuples = isinstance(rows, list) and (not rows or isinstance(rows[0], tuple))
        square = not tuples and len(rows) > 0 and all(len(row) == len(rows) for row in rows)
        layout = "matrix" if square and _matrices.is_adjacency(np.asanyarray(rows)) else "edges"
        if layout == "edges":
            _refuse_doubtful_triples(rows, tuples, options)
    if layout == "matrix":
        return _numbered(_matrices.from_dense(rows, options))
    if isinstance(rows, np.ndarray) and rows.shape[1] not in (2, 3):
        if len(rows) != 2:
            raise ValueError(
                f"an array of shape {rows.shape} is neither square nor a list of edges"
            )
        rows = rows.T  # Sources above targets.
    return _from_list(_sources.from_rows(rows), options)


def _is_index_array(rows: Any, options: Mapping[str, Any]) -> bool:
    """Sources above targets, as PyTorch Geometric keeps them."""
    if not isinstance(rows, np.ndarray) or len(rows) != 2 or np.ma.is_masked(rows):
        return False
    layout = options.get("format")
    if rows.shape[1] in (2, 3) and (layout or options.get("num_nodes") is None):
        return False  # Its rows could be edges.
    return layout != "matrix" and are_whole(rows)


def _refuse_doubtful_triples(rows: Any, tuples: bool, options: Mapping[str, Any]) -> None:
    two_triples = not tuples and len(rows) == 2 and len(rows[0]) == len(rows[1]) == 3
    if two_triples and are_whole(np.asarray(rows)):
        raise ValueError(
            "a 2 by 3 array could be two edges with weights, or the sources above the targets of "
            "three; pass format='edges' for the first, and for the second the transpose, or a "
            "numpy array with num_nodes"
        )
    if isinstance(rows, list) and not options.get("unweighted") and _sources.ends_in_keys(rows):
        raise ValueError(
            "the edges' third values look like a multigraph's keys; pass weight=None to ignore "
            "them, or format='edges' if they are weights"
        )


def _as_rows(source: Any) -> Any:
    """A two-dimensional array, or a list of sequences."""
    if hasattr(source, "__array__"):
        array = source if np.ma.isMA(source) else np.asarray(source)
        if array.ndim != 2:
            raise ValueError(f"an array must have two dimensions, but has shape {array.shape}")
        return array
    if isinstance(source, Iterable) and not isinstance(source, dict | bytes):
        rows = list(source)
        if all(issubclass(kind, tuple | list | np.ndarray) for kind in set(map(type, rows))):
            return rows
    raise TypeError(
        f"cannot make a graph from this {type(source).__name__}; pass a path, an adjacency matrix, "
        "edges as pairs or triples, a data frame, or a networkx or igraph graph"
    )
