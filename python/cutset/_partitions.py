"""A partition that the user gives, as the engine's labels."""

import os
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cutset import _core
from cutset._edges import as_text, number_values
from cutset._files import existing
from cutset._graph import Graph
from cutset._labels import REQUIRED, in_node_order
from cutset._options import Labels, RunOptions, only
from cutset._read import ALWAYS_APPLY
from cutset._results import Partition
from cutset._sources import objects


def _label_values(
    given: Labels, graph: Graph, options: Mapping[str, Any], default: object = REQUIRED
) -> NDArray[Any]:
    """A label for each node that is solved for."""
    if isinstance(given, str | os.PathLike):
        keywords = only(options, RunOptions) | {name: options.get(name) for name in ALWAYS_APPLY}
        partial = default is not REQUIRED
        needed = np.empty(0, np.uint32) if graph._kept is None else graph._kept
        path = existing(given)
        numbers, names = _core.read_partition(path, graph._whole, partial, needed, keywords)
        values = objects([*names, default])[numbers] if names else numbers
    elif isinstance(given, np.ndarray) and given.shape == (len(graph),):
        values = given
    else:
        labels = given.to_dict() if isinstance(given, Partition) else given
        values = objects(in_node_order(labels, graph.nodes, "label", default, graph._kept))
    return values if graph._kept is None else values[graph._kept]


def numbered_labels(
    given: Labels, graph: Graph, options: Mapping[str, Any]
) -> tuple[NDArray[np.int32], list[str]]:
    """Parts numbered from 0, and the label that each stands for."""
    distinct, numbers = number_values(_label_values(given, graph, options), "label")
    return numbers.astype(np.int32), [as_text(label) for label in distinct]


def initial_labels(given: Labels, graph: Graph, options: Mapping[str, Any]) -> NDArray[np.int32]:
    """Whole labels keep their numbers, and a new node has -1."""
    values = _label_values(given, graph, options, default=-1)
    if isinstance(given, str | os.PathLike) and len(values) > 0 and (values == -1).all():
        raise ValueError(f"initial: {given} has a label for none of the graph's nodes")
    distinct, numbers = number_values(values, "label")
    if all(isinstance(label, int | np.integer) and abs(int(label)) < 2**31 for label in distinct):
        return np.take(np.array(distinct, np.int32), numbers)
    return np.where(values == -1, -1, numbers.astype(np.int32))
