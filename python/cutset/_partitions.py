"""A partition that the user gives, as the engine's labels."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cutset import _core
from cutset._edges import as_text, number_values
from cutset._files import existing
from cutset._graph import Graph
from cutset._labels import REQUIRED, as_given, in_node_order
from cutset._options import Labels, RunOptions, only
from cutset._read import ALWAYS_APPLY
from cutset._results import Partition
from cutset._sources import objects


def _label_values(
    given: Labels, graph: Graph, options: Mapping[str, Any], default: object = REQUIRED
) -> tuple[NDArray[Any], Iterable[Any]]:
    """A label for each node that is solved for, and labels that other nodes may have."""
    if isinstance(given, str | os.PathLike):
        keywords = only(options, RunOptions) | {name: options.get(name) for name in ALWAYS_APPLY}
        partial = default is not REQUIRED
        needed = np.empty(0, np.uint32) if graph._kept is None else graph._kept
        path = existing(given)
        numbers, names, last = _core.read_partition(path, graph._whole, partial, needed, keywords)
        values = objects([*names, default])[numbers] if names else numbers
        others: Iterable[Any] = [last]
    elif isinstance(given, np.ndarray) and given.shape == (len(graph),):
        values = given
        others = () if graph._kept is None else given
    else:
        labels = given.to_dict() if isinstance(given, Partition) else given
        labels = as_given(labels, graph.nodes, "label")
        others = labels.values() if isinstance(labels, Mapping) else labels
        values = objects(in_node_order(labels, graph.nodes, "label", default, graph._kept))
    return values if graph._kept is None else values[graph._kept], others


def numbered_labels(
    given: Labels, graph: Graph, options: Mapping[str, Any]
) -> tuple[NDArray[np.int32], list[str]]:
    """Parts numbered from 0, and the label that each stands for."""
    distinct, numbers = number_values(_label_values(given, graph, options)[0], "label")
    return numbers.astype(np.int32), [as_text(label) for label in distinct]


def _is_number(label: object) -> bool:
    return isinstance(label, int | np.integer) and abs(int(label)) < 2**31


def initial_options(given: Labels, graph: Graph, options: Mapping[str, Any]) -> dict[str, Any]:
    """Whole labels keep their numbers, and a new node has -1. Those of gone nodes stay taken."""
    values, others = _label_values(given, graph, options, default=-1)
    if isinstance(given, str | os.PathLike) and len(values) > 0 and (values == -1).all():
        raise ValueError(f"initial: {given} has a label for none of the graph's nodes")
    distinct, numbers = number_values(values, "label")
    if not all(map(_is_number, distinct)):
        return {"initial": np.where(values == -1, -1, numbers.astype(np.int32))}
    return {
        "initial": np.take(np.array(distinct, np.int32), numbers),
        "highest_initial": int(max(filter(_is_number, set(others)), default=-1)),
    }
