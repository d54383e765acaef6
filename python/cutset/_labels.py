"""Values that users give for each node, in their many forms."""

from collections.abc import Hashable, Iterable, Mapping, Sequence, Set
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cutset._options import is_instance
from cutset._tables import as_frame

REQUIRED: Any = object()


def as_given(given: Any, nodes: Sequence[Hashable], what: str) -> Any:
    """A mapping by node, or else a value for each node, from any form that users may give."""
    if (frame := as_frame(given)) is not None:
        given = frame
    elif hasattr(given, "to_pylist"):  # Arrow's arrays yield scalars of their own.
        given = given.to_pylist()
    if isinstance(given, str | bytes | Set) or not isinstance(given, Iterable):
        raise TypeError(f"expected a {what} for each node, not a {type(given).__name__}")
    values: Any = given if hasattr(given, "__len__") else list(given)
    by_node = _by_node(values, nodes, what)
    if by_node is None and len(values) != len(nodes):
        raise ValueError(f"got {len(values)} {what}s for {len(nodes)} nodes")
    return values if by_node is None else by_node


def in_node_order(
    given: Any,
    nodes: Sequence[Hashable],
    what: str,
    default: object = REQUIRED,
    needed: NDArray[Any] | None = None,
) -> Any:
    """One value for each node, from a mapping, a table, sets of nodes or a plain sequence.

    Without a default, the nodes at the places `needed` must have one; if that is None, all must.
    """
    by_node = as_given(given, nodes, what)
    if not isinstance(by_node, Mapping):
        return by_node

    keys = nodes
    if not any(node in by_node for node in nodes):  # A file's names are text; 7 may stand for "7".
        by_node = {str(node): value for node, value in by_node.items()}
        keys = [str(node) for node in nodes]
        if by_node and keys and by_node.keys().isdisjoint(keys):
            raise ValueError(
                f"node {nodes[0]!r} has no {what}, nor has any other: the {what}s are for names "
                f"such as {next(iter(by_node))!r}. To go by position, pass a list or an array"
            )
    ordered = [by_node.get(key, default) for key in keys]
    for place in range(len(nodes)) if needed is None else needed.tolist():
        if ordered[place] is REQUIRED:
            raise ValueError(f"node {nodes[place]!r} has no {what}")
    return ordered


def _by_node(given: Any, nodes: Sequence[Hashable], what: str) -> Mapping[Any, Any] | None:
    """None where the values go by position."""
    if isinstance(given, Mapping):
        return given
    if is_instance(given, "pandas", "Series"):
        default_index = is_instance(given.index, "pandas", "RangeIndex")
        if default_index and len(given) == len(nodes) and set(given.index) != set(nodes):
            return None
        return _unique(zip(given.index, given, strict=True))
    if is_instance(given, "pandas", "DataFrame") or is_instance(given, "polars", "DataFrame"):
        columns = _node_and_value(list(given.columns), what)
        return _unique(zip(*(given[name].to_list() for name in columns), strict=True))
    if is_instance(given, "igraph", "Clustering") or is_instance(given, "igraph", "Cover"):
        vertices = _vertices(given, nodes)
        given = [[vertices[index] for index in group] for group in given]
    groups = what == "label" and not isinstance(given, np.ndarray)
    if groups and all(
        isinstance(group, Set | list | tuple | range | np.ndarray) for group in given
    ):
        return _unique((node, part) for part, group in enumerate(given) for node in group)
    return None


def _vertices(clustering: Any, nodes: Sequence[Hashable]) -> Sequence[Hashable]:
    """The nodes that the indices in igraph's clusterings stand for."""
    indices = range(clustering.n)
    attributes = clustering.graph.vs.attributes() if hasattr(clustering, "graph") else ()
    by_position = list(nodes) == list(indices)  # As in a matrix, or a graph without names.
    if "name" in attributes:
        names: list[Hashable] = clustering.graph.vs["name"]
        return indices if by_position and set(names) != set(nodes) else names
    if "_nx_name" in attributes and not by_position:
        return list(clustering.graph.vs["_nx_name"])
    return nodes if len(nodes) == len(indices) and set(nodes) != set(indices) else indices


def _node_and_value(columns: list[Hashable], what: str) -> list[Hashable]:
    """Among further columns, those that a result's `to_frame` would have."""
    usual: list[Hashable] = ["node", "part" if what == "label" else what]
    if set(usual) <= set(columns):
        return usual
    if len(columns) != 2:
        raise ValueError(f"a table must have two columns, the node and its {what}, or have {usual}")
    return columns


def _unique(pairs: Iterable[tuple[Hashable, object]]) -> dict[Hashable, object]:
    values: dict[Hashable, object] = {}
    for node, value in pairs:
        if node in values:
            raise ValueError(f"node {node!r} is listed twice")
        values[node] = value
    return values
