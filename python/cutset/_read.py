"""`read`, which turns any input into a `Graph`."""

from __future__ import annotations

import operator
import os
import time
from collections.abc import Iterable, Mapping, Set
from typing import TYPE_CHECKING, Any

import numpy as np

from cutset import _core, _frames, _matrices, _sources
from cutset._building import from_edges, from_list, from_matrix
from cutset._columnar import read_columnar
from cutset._dicts import from_dict
from cutset._edges import Edges, are_whole, index_range
from cutset._files import existing, files_among
from cutset._geometric import from_data
from cutset._graph import Graph
from cutset._nodes import set_node_weights, with_nodes
from cutset._options import (
    GraphLike,
    PathLike,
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
ALWAYS_APPLY = {"largest_component", "encoding", "part_column", "node_column"}


def read(graph: GraphLike, **options: Unpack[ReadOptions]) -> Graph:
    """Makes a `Graph`. Every other function does this with its first argument and these keywords.

    Args:
        graph: A path, also of a Parquet or Feather file; a SciPy sparse or dense adjacency matrix;
            an array or list of edges as pairs or with a weight; a 2 by m array of indices; a
            pandas, Polars or Arrow edge table; a dict of each node's neighbours; a networkx or
            igraph graph; PyTorch Geometric's `Data`.
        directed: Overrides what the input says. A matrix is directed unless it is symmetric.
        repeats: "sum" or "max" merges the rows of one pair. By default they add up, except that a
            list which gives every edge from both ends counts each once.
        unweighted: Every record weighs 1.
        abs_weights: Use the absolute value of negative weights instead of refusing them.
        positive: Drop the edges of negative weight, and keep their nodes.
        two_mode: Sources and targets, or rows and columns, are different kinds of thing. If they
            share a name, all nodes become text with a prefix, such as "user:7" or "L7".
        source, target: A table's columns, where their names do not tell.
        weight: The column or edge attribute with the weights; by default "weight".
        num_nodes: The nodes of an array, list or table of edges are 0 to this less 1, also those
            without an edge. Any other input must have so many.
        nodes: A path or a data frame with the nodes and their attributes, or a list of nodes. It
            adds those that have no edge. A list as long as a matrix names its rows.
        node_column: The column of that table which names the nodes, where that is in doubt.
        node_weights: A weight, or a row of them, for each node: in node order or by node. Also
            the name of an attribute of the nodes, or the path of a table.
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
    nodes, node_weights = options.pop("nodes", None), options.pop("node_weights", None)
    about_nodes = options.copy()
    options.pop("node_column", None)
    if (count := options.get("num_nodes")) is not None:
        count = operator.index(count)
    if "weight" in options and options["weight"] is None:  # networkx's way to say it
        options["unweighted"] = True
        del options["weight"]
    if isinstance(source, str | os.PathLike):
        graph = _from_file(source, options)
    else:
        graph = _from_memory(_sources.off_device(source), options)
    if options.get("two_mode") and "bipartite" not in _core.attributes_of(graph._whole):
        raise ValueError(f"two_mode does not apply to this {type(source).__name__}")
    if nodes is not None:
        graph = with_nodes(graph, nodes, about_nodes)
    if count not in (None, len(graph)):
        raise ValueError(f"num_nodes is {count}, but this input has its own {len(graph)} nodes")
    if node_weights is not None:
        set_node_weights(graph, node_weights, source, about_nodes)
    return graph


def _from_file(path: PathLike, options: dict[str, Any]) -> Graph:
    if (table := read_columnar(existing(path))) is not None:
        graph = _from_memory(table, options)
    else:
        native, own_order = _core.read(path, options)
        graph = Graph(native)
        graph._own_order = own_order
    graph._path = os.path.abspath(path)
    graph._inputs = files_among(path)
    return graph


def _from_memory(source: Any, options: Mapping[str, Any]) -> Graph:
    if _matrices.is_sparse(source):
        return from_matrix(source, options)
    if is_instance(source, "networkx", "Graph"):
        return from_edges(_sources.from_networkx(source, options), options)
    if is_instance(source, "igraph", "Graph"):
        return from_edges(_sources.from_igraph(source, options), options)
    if _sources.is_geometric(source):
        return from_data(source, options)
    if isinstance(source, Mapping) and not isinstance(source, Set):  # networkx's G.edges is both.
        return from_list(from_dict(source, options), options)
    if (layout := options.get("format")) not in (None, "edges", "matrix"):
        raise ValueError(f"except for a file, format must be 'edges' or 'matrix', not {layout!r}")
    if (frame := _frames.as_frame(source)) is not None:
        if (matrix := _frames.as_matrix(frame, options)) is None:
            return from_list(_sources.from_table(frame, options), options)
        return from_matrix(matrix[0], options, matrix[1], matrix[1])
    return _from_array(_sources.without_keys(source), options)


def _from_array(source: Any, options: Mapping[str, Any]) -> Graph:
    rows = _as_rows(source)
    if isinstance(rows, list) and rows and len(rows[0]) > 2 and isinstance(rows[0][-1], Mapping):
        return from_list(_sources.from_attribute_rows(rows, options), options)
    if _is_index_array(rows, options):
        return from_edges(Edges(index_range(rows, options.get("num_nodes")), *rows), options)
    layout = options.get("format")
    if layout is None:
        tuples = isinstance(rows, list) and (not rows or isinstance(rows[0], tuple))
        square = not tuples and len(rows) > 0 and all(len(row) == len(rows) for row in rows)
        layout = "matrix" if square and _matrices.is_adjacency(np.asanyarray(rows)) else "edges"
        if layout == "edges":
            _refuse_doubtful_triples(rows, tuples, options)
    if layout == "matrix":
        return from_matrix(rows, options)
    if isinstance(rows, np.ndarray) and rows.shape[1] not in (2, 3):
        if len(rows) != 2 and layout == "edges" == options.get("format"):
            raise ValueError(f"an array of shape {rows.shape} is no list of edges")
        if len(rows) != 2:
            return from_matrix(rows, options)
        rows = rows.T  # Sources above targets.
    return from_list(_sources.from_rows(rows), options)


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
        "edges as pairs or triples, a data frame, a dict of neighbours, or another package's graph"
    )
