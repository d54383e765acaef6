"""`read`, which turns any input into a `Graph`."""

from __future__ import annotations

import operator
import os
import time
from collections.abc import Mapping, Set
from typing import TYPE_CHECKING, Any

from cutset import _core, _matrices, _sources
from cutset._arrays import from_array
from cutset._building import from_edges, from_list, from_matrix
from cutset._columnar import read_columnar
from cutset._dicts import from_dict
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
from cutset._tables import as_frame, from_frame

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
        format: A file's format, or "edges" or "matrix" for an array or a data frame, or
            "adjlist" for a list of each node's neighbours.
        encoding, header, skip, decimal, part_column: For files, as on the command line.
        threads: By default all cores. The answer is the same on any number.
        progress: Called with the current stage and the share of it that is done.

    Raises:
        OSError: The file cannot be read.
        ValueError: The content is wrong; for a file this is a `ParseError`.
        TypeError: `graph` is none of the above.
    """
    return _read(graph, options, {})


def borrow(graph: GraphLike, options: Mapping[str, Any]) -> Graph:
    """Like `read`, but for one call: the graph may show a sparse matrix's arrays in place."""
    if not _matrices.is_sparse(graph):
        return _read(graph, options, {})
    lent: list[Any] = []
    made = _read(graph, options, {"lent": lent})
    made._lent = lent
    return made


def _read(graph: GraphLike, options: Mapping[str, Any], lending: dict[str, Any]) -> Graph:
    check_keywords(options, ReadOptions)
    start = time.perf_counter()
    if isinstance(graph, Graph):
        for name in options.keys() - only(options, RunOptions).keys() - ALWAYS_APPLY:
            raise TypeError(f"this graph is already read; pass {name} to cutset.read instead")
        made: Graph = graph
    else:
        made = _make(graph, plain(options) | lending)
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
    if (frame := as_frame(source)) is not None:
        return from_frame(frame, _with_format(options, "edges", "matrix"))
    return from_array(
        _sources.without_keys(source), _with_format(options, "edges", "matrix", "adjlist")
    )


def _with_format(options: Mapping[str, Any], *formats: str) -> Mapping[str, Any]:
    if options.get("format") not in (None, *formats):
        raise ValueError(
            f"for this input, format must be one of {formats}, not {options['format']!r}"
        )
    return options
