"""`read`, which turns any input into a `Graph`."""

from __future__ import annotations

import copy
import os
import time
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from cutset import _core, _matrices, _sources
from cutset._edges import Edges, Nodes, as_text, real_numbers
from cutset._labels import in_node_order
from cutset._options import (
    GraphLike,
    PathLike,
    ReadOptions,
    RunOptions,
    check_keywords,
    is_instance,
    only,
    plain,
)

if TYPE_CHECKING:
    from typing_extensions import Unpack

# Keywords that still mean something for a graph that is already read.
ALWAYS_APPLY = {"largest_component", "encoding", "part_column"}


class Graph:
    """An immutable graph, made by `cutset.read`. Read once to run several jobs on one input."""

    def __init__(self, native: _core.Graph, nodes: Nodes | None = None) -> None:
        self._whole = native
        self._nodes = nodes  # None for a file, whose names stay in the engine until asked for.
        self._solved = native  # What jobs work on: the whole, or its largest component.
        self._kept: NDArray[np.uint32] | None = None
        self._read_seconds = 0.0
        self._path = ""  # The file that it was read from, if any.

    @cached_property
    def nodes(self) -> list[Hashable]:
        """The nodes in order: the objects that were passed in, or text if from a file."""
        if self._nodes is None:
            return list(self._whole.names())
        return self._nodes.tolist() if isinstance(self._nodes, np.ndarray) else list(self._nodes)

    @property
    def directed(self) -> bool:
        return self._whole.directed

    def __len__(self) -> int:
        return self._whole.nodes

    def __repr__(self) -> str:
        return f"<cutset.Graph: {len(self):,} nodes, {self._whole.edges:,} edges>"

    def _largest_component(self, options: Mapping[str, Any]) -> Graph:
        graph = copy.copy(self)
        graph._solved, graph._kept = self._whole.largest_component(dict(options))
        return graph

    def _check_output(self, path: PathLike) -> PathLike:
        """Raises if writing there would fail for want of a folder, or would replace the input."""
        os.stat(os.path.dirname(path) or ".")
        if all(map(os.path.exists, (path, self._path))) and os.path.samefile(path, self._path):
            raise OSError(f"{path} is the input; choose another name for the output")
        return path

    def _spread(self, values: NDArray[Any], elsewhere: float) -> NDArray[Any]:
        """Values of the nodes that were solved for, in the order of all nodes."""
        if self._kept is None:
            return values
        spread = np.full((len(self), *values.shape[1:]), elsewhere, values.dtype)
        spread[self._kept] = values
        return spread

    def _solved_nodes(self) -> list[Hashable]:
        return self.nodes if self._kept is None else [self.nodes[u] for u in self._kept.tolist()]


def read(graph: GraphLike, **options: Unpack[ReadOptions]) -> Graph:
    """Makes a `Graph`. Every other function does this with its first argument and these keywords.

    Args:
        graph: A path; a SciPy sparse or dense adjacency matrix; an array or list of edges as pairs
            or with a weight; a pandas or Polars edge table; a networkx or igraph graph.
        directed: Overrides what the input says. A matrix is directed unless it is symmetric.
        repeats: "sum" or "max" merges the rows of one pair. By default they add up, except that a
            list which gives every edge from both ends counts each once.
        unweighted: Every record weighs 1.
        abs_weights: Use the absolute value of negative weights instead of refusing them.
        source, target: A table's columns, where their names do not tell.
        weight: The column or edge attribute with the weights; by default "weight".
        node_weights: A weight, or a row of them, for each node: in node order or by node. For a
            file, also the path of a table.
        largest_component: Jobs work on it alone, and give the other nodes part -1.
        format: A file's format, or "edges" or "matrix" for an array.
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
    return made


def _make(source: GraphLike, options: dict[str, Any]) -> Graph:
    node_weights = options.pop("node_weights", None)
    if "weight" in options and options["weight"] is None:  # networkx's way to say it
        options["unweighted"] = True
        del options["weight"]
    if isinstance(source, str | os.PathLike):
        if isinstance(node_weights, str | os.PathLike):
            options["node_weights"], node_weights = os.fspath(node_weights), None
        graph = Graph(_core.read(existing(source), options))
        graph._path = os.path.abspath(source)
    elif is_instance(source, "scipy.sparse", "sparray") or is_instance(
        source, "scipy.sparse", "spmatrix"
    ):
        graph = _numbered(_matrices.from_sparse(source, options))
    else:
        graph = _from_memory(source, options)
    if node_weights is not None:
        weights = real_numbers(in_node_order(node_weights, graph.nodes, "weight"), "node weights")
        graph._whole.set_node_weights([np.ascontiguousarray(w) for w in np.atleast_2d(weights.T)])
    return graph


def existing(path: PathLike) -> PathLike:
    """Raises Python's own errors, such as FileNotFoundError, for a path that leads nowhere."""
    if path != "-":
        os.stat(path)
    return path


def _numbered(native: _core.Graph) -> Graph:
    return Graph(native, range(native.nodes))


def _named(native: _core.Graph, nodes: Nodes, notes: Sequence[str] = ()) -> Graph:
    if isinstance(nodes, np.ndarray) and np.can_cast(nodes.dtype, np.int64):
        native.set_integer_names(nodes.astype(np.int64), notes)
    else:
        native.set_text_names([as_text(node) for node in nodes], notes)
    return Graph(native, nodes)


def _from_edges(edges: Edges, options: Mapping[str, Any]) -> Graph:
    return _named(edges.build(options), edges.nodes, edges.notes)


def _from_memory(source: Any, options: Mapping[str, Any]) -> Graph:
    weight = None if options.get("unweighted") else options.get("weight", "weight")
    if is_instance(source, "networkx", "Graph"):
        _require_attribute(options, (weight in each for *_, each in source.edges(data=True)))
        return _from_edges(_sources.from_networkx(source, weight), options)
    if is_instance(source, "igraph", "Graph"):
        _require_attribute(options, [weight in source.es.attributes()])
        return _from_edges(_sources.from_igraph(source, weight), options)
    if is_instance(source, "pandas", "DataFrame") and _is_labelled_matrix(source):
        matrix = source.loc[:, source.index].to_numpy()
        return _named(_matrices.from_dense(matrix, options), source.index.tolist())
    if is_instance(source, "pandas", "DataFrame") or is_instance(source, "polars", "DataFrame"):
        return _from_edges(_sources.from_table(source, options), options)
    return _from_array(source, options)


def _require_attribute(options: Mapping[str, Any], has_it: Iterable[bool]) -> None:
    named = options.get("weight", "weight") != "weight" and not options.get("unweighted")
    if named and not any(has_it):
        raise ValueError(f"no edge has the attribute {options['weight']!r}")


def _is_labelled_matrix(table: Any) -> bool:
    if len(table) != len(table.columns) or set(table.index) != set(table.columns):
        return False
    return not is_instance(table.index, "pandas", "RangeIndex") or _matrices.is_adjacency(
        table.to_numpy()
    )


def _from_array(source: Any, options: Mapping[str, Any]) -> Graph:
    layout = options.get("format")
    if layout not in (None, "edges", "matrix"):
        raise ValueError(f"for an array, format must be 'edges' or 'matrix', not {layout!r}")
    rows = _as_rows(source)
    if layout is None:
        tuples = isinstance(rows, list) and (not rows or isinstance(rows[0], tuple))
        square = not tuples and len(rows) > 0 and all(len(row) == len(rows) for row in rows)
        layout = "matrix" if square and _matrices.is_adjacency(np.asanyarray(rows)) else "edges"
    if layout == "matrix":
        return _numbered(_matrices.from_dense(rows, options))
    if isinstance(rows, np.ndarray) and rows.shape[1] not in (2, 3):
        if len(rows) != 2:
            raise ValueError(
                f"an array of shape {rows.shape} is neither square nor a list of edges"
            )
        rows = rows.T  # Sources above targets, as PyTorch Geometric keeps them.
    return _from_edges(_sources.from_rows(rows), options)


def _as_rows(source: Any) -> Any:
    """A two-dimensional array, or a list of sequences."""
    if hasattr(source, "__array__"):
        array = source if np.ma.isMA(source) else np.asarray(source)
        if array.ndim != 2:
            raise ValueError(f"an array must have two dimensions, but has shape {array.shape}")
        return array
    if isinstance(source, Iterable) and not isinstance(source, dict | bytes):
        rows = list(source)
        if all(isinstance(row, tuple | list | np.ndarray) for row in rows):
            return rows
    raise TypeError(
        f"cannot make a graph from this {type(source).__name__}; pass a path, an adjacency matrix, "
        "edges as pairs or triples, a data frame, or a networkx or igraph graph"
    )
