"""Values that users give for each node, in their many forms."""

from collections.abc import Hashable, Iterable, Mapping, Sequence, Set
from typing import Any

import numpy as np

from cutset._options import is_instance

REQUIRED: Any = object()


def in_node_order(
    given: Any, nodes: Sequence[Hashable], what: str, default: object = REQUIRED
) -> Any:
    """One value for each node, from a mapping, a table, sets of nodes or a plain sequence."""
    if isinstance(given, str | bytes | Set) or not isinstance(given, Iterable):
        raise TypeError(f"expected a {what} for each node, not a {type(given).__name__}")
    values: Any = given if hasattr(given, "__len__") else list(given)
    by_node = _by_node(values, nodes, what)
    if by_node is None:
        if len(values) != len(nodes):
            raise ValueError(f"got {len(values)} {what}s for {len(nodes)} nodes")
        return values

    if not any(
        node in by_node for node in nodes
    ):  # A file's names are text, but 7 may stand for "7".
        by_node = {str(node): value for node, value in by_node.items()}
        nodes = [str(node) for node in nodes]
    ordered = [by_node.get(node, default) for node in nodes]
    for node, value in zip(nodes, ordered, strict=True):
        if value is REQUIRED:
            raise ValueError(f"node {node!r} has no {what}")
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
        if len(given.columns) != 2:
            raise ValueError(f"a table must have two columns: the node and its {what}")
        return _unique(zip(*(given[name].to_list() for name in given.columns), strict=True))
    groups = what == "label" and not isinstance(given, np.ndarray)
    if groups and all(
        isinstance(group, Set | list | tuple | range | np.ndarray) for group in given
    ):
        return _unique((node, part) for part, group in enumerate(given) for node in group)
    return None


def _unique(pairs: Iterable[tuple[Hashable, object]]) -> dict[Hashable, object]:
    values: dict[Hashable, object] = {}
    for node, value in pairs:
        if node in values:
            raise ValueError(f"node {node!r} is listed twice")
        values[node] = value
    return values
