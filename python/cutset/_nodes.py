"""The keywords `nodes` and `node_weights`, for a graph that is still being made."""

import os
from collections.abc import Hashable, Iterable, Mapping
from typing import Any

import numpy as np

from cutset import _core
from cutset._building import named
from cutset._columnar import read_columnar
from cutset._edges import as_integers, as_text, is_missing, real_numbers
from cutset._files import existing, files_among
from cutset._graph import Graph
from cutset._labels import REQUIRED, in_node_order
from cutset._options import Keywords, is_instance
from cutset._sources import node_attribute, off_device
from cutset._tables import as_frame


def with_nodes(graph: Graph, given: Any, options: Keywords) -> Graph:
    """Adds the nodes of a file, a frame or a list, and what else it says of them."""
    inputs = graph._inputs + files_among(given)
    if isinstance(given, str | os.PathLike) and (table := read_columnar(given)) is None:
        joined = _join(
            graph, [], [], [], {**_for_tables(options), "nodes": os.fspath(existing(given))}
        )
    elif (frame := as_frame(table if isinstance(given, str | os.PathLike) else given)) is not None:
        titles, columns = _columns(frame)
        texts = [list(map(_as_cell, column)) for column in columns]
        joined = _join(graph, titles, columns, texts, _for_tables(options))
    else:
        joined = _join_list(graph, _as_list(given), options)
    joined._path, joined._inputs = graph._path, inputs
    joined._other_attributes = graph._other_attributes
    return joined


def _for_tables(options: Keywords) -> dict[str, Any]:
    """The other keywords are about the graph's own source, and may be of any kind."""
    names = "encoding", "decimal", "threads", "vectors", "progress"
    column = options.get("node_column")
    return {name: options.get(name) for name in names} | {
        "node_column": None if column is None else as_text(column)
    }


def _columns(frame: Any) -> tuple[list[str], list[list[Any]]]:
    if not is_instance(frame, "pandas", "DataFrame"):
        return frame.columns, [column.to_list() for column in frame]
    titles = list(map(as_text, frame.columns))
    columns = [column.to_list() for _, column in frame.items()]
    index = frame.index
    if titles and index.name is None and is_instance(index, "pandas", "RangeIndex"):
        return titles, columns
    return ["" if index.name is None else as_text(index.name), *titles], [index.to_list(), *columns]


def _as_cell(value: object) -> str:
    if isinstance(value, float) and value.is_integer() and abs(value) <= 2**53:
        return str(int(value))  # pandas makes floats of whole numbers with gaps.
    return "" if is_missing(value) else as_text(value)


def _as_list(given: Any) -> list[Hashable]:
    is_view = hasattr(given, "isdisjoint")  # As networkx's G.nodes, which is a mapping too.
    if not isinstance(given, Iterable) or (isinstance(given, Mapping | bytes) and not is_view):
        raise TypeError(
            f"nodes must be a path, a data frame or a list, not a {type(given).__name__}"
        )
    if isinstance(given, set | frozenset):
        return sorted(given, key=lambda node: (len(str(node)), str(node)))
    for method in ("to_pylist", "to_list", "tolist"):
        if hasattr(given, method):
            return list(getattr(given, method)())
    return list(given)


def _join_list(graph: Graph, nodes: list[Hashable], options: Keywords) -> Graph:
    if isinstance(graph._nodes, range) and len(nodes) == len(graph):
        if len(set(nodes)) < len(nodes):
            raise ValueError("nodes names the rows of this input, but has a name twice")
        return named(graph._whole, nodes)
    names = dict(zip(graph.nodes, graph._whole.names(), strict=True))
    texts = [names.get(node) or _as_cell(node) for node in nodes]
    return _join(graph, [], [nodes], [texts], _for_tables(options))


def _join(
    graph: Graph,
    titles: list[str],
    columns: list[list[Any]],
    texts: list[list[str]],
    keywords: dict[str, Any],
) -> Graph:
    count = len(graph)
    former = None if graph._nodes is None else graph.nodes
    native, origins, ids = _core.join_nodes(graph._whole, graph._own_order, titles, texts, keywords)
    if former is None:
        return Graph(native)
    nodes: list[Any] = native.names()
    whole = as_integers(former) is not None
    for place, origin in enumerate(origins.tolist()):
        if origin < count:
            nodes[place] = former[origin]
        elif whole and _is_plain_integer(nodes[place]):
            nodes[place] = int(nodes[place])
        elif columns:
            nodes[place] = columns[ids][origin - count]
    return Graph(native, nodes)


def _is_plain_integer(text: str) -> bool:
    return text.removeprefix("-").isdecimal() and str(int(text)) == text


def set_node_weights(graph: Graph, given: Any, source: Any, options: Keywords) -> None:
    """From values, from the attribute of that name in `source` or the graph, or from a file."""
    if isinstance(given, str) and given not in _core.attributes_of(graph._whole):
        given = node_attribute(source, given, graph.nodes)
    if isinstance(given, str | os.PathLike):
        graph._inputs = graph._inputs + files_among(given)
        if (table := read_columnar(given)) is None:
            keywords = {**_for_tables(options), "node_weights": os.fspath(given)}
            graph._whole = graph._solved = _core.with_node_weights(graph._whole, keywords)
            return
        given = table
    kept = graph._largest_component(options)._kept if options.get("largest_component") else None
    values = in_node_order(off_device(given), graph.nodes, "weight", needed=kept)
    if kept is not None and len(kept) > 0:
        nothing = np.zeros(np.shape(list(values)[kept[0]]))
        values = [nothing if value is REQUIRED else value for value in values]
    weights = real_numbers(values, "node weights")
    graph._whole.set_node_weights([np.ascontiguousarray(w) for w in np.atleast_2d(weights.T)])
