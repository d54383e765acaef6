"""PyTorch Geometric's `Data`, which is known by its attributes, so that torch is never imported."""

from typing import Any

import numpy as np

from cutset._building import named
from cutset._edges import are_whole, index_range, real_numbers
from cutset._graph import Graph
from cutset._matrices import from_rows
from cutset._options import Keywords, ignores_weights
from cutset._sources import off_device


def from_data(data: Any, options: Keywords) -> Graph:
    """Its arcs are the entries of a matrix, so it is directed unless they are symmetric."""
    if getattr(data, "edge_index", None) is None:
        raise ValueError(
            f"this {type(data).__name__} has no edge_index; if it has several kinds of nodes or "
            "edges, pass its to_homogeneous()"
        )
    ends = np.asarray(off_device(data.edge_index))
    if ends.ndim != 2 or len(ends) != 2 or not are_whole(ends):
        raise ValueError(
            f"edge_index must be 2 rows of whole numbers, not {ends.shape} {ends.dtype}"
        )
    nodes = index_range(ends, getattr(data, "num_nodes", None))
    sources, targets = ends.astype(np.int64, copy=False)
    weights, notes = _weights(data, len(sources), options)
    order = np.argsort(sources, kind="stable")
    offsets = np.concatenate([[0], np.bincount(sources, minlength=len(nodes)).cumsum()])
    return named(from_rows(offsets, targets[order], weights[order], options), nodes, notes)


def _weights(data: Any, count: int, options: Keywords) -> tuple[Any, list[str]]:
    asked = options.get("weight")
    usual = ["edge_weight", "edge_attr"] if asked is None else [str(asked)]
    for name in () if ignores_weights(options) else usual:
        if (given := getattr(data, name, None)) is None:
            if asked is not None:
                raise ValueError(f"the graph has no attribute {asked!r} for weight")
            continue
        values = np.asarray(off_device(given))
        if values.shape in ((count,), (count, 1)):
            return real_numbers(values.ravel(), "weights"), [f"The weights are those of {name}."]
        if asked is not None or name != "edge_attr":
            raise ValueError(
                f"{name} must have one number for each of {count} edges, not {values.shape}"
            )
        return np.ones(count), ["Not used: edge_attr, which is not one number for each edge."]
    return np.ones(count), []
