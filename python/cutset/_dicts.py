"""Edges from a dict that gives each node's neighbours, as networkx and pymetis keep them."""

from collections.abc import Iterable, Mapping, Set
from itertools import chain
from typing import Any

import numpy as np

from cutset import _core
from cutset._edges import Edges, is_missing, real_numbers
from cutset._options import Keywords, ignores_weights
from cutset._sources import weight_attribute


def from_dict(graph: Mapping[Any, Any], options: Keywords) -> Edges:
    """The nodes are the keys, and then the neighbours that are none."""
    rows = [_row(node, neighbors) for node, neighbors in graph.items()]
    nodes, numbers = _core.number_objects([*graph, *chain.from_iterable(rows)])
    for missing in filter(is_missing, nodes):
        raise ValueError(f"a node's name is missing: it is {missing}")
    sources = np.repeat(numbers[: len(rows)], list(map(len, rows)))
    edges = Edges(nodes, sources, numbers[len(rows) :])
    if any(isinstance(row, Mapping) for row in rows):
        _take_weights(edges, rows, options)
    if options.get("two_mode"):
        return edges
    _refuse_columns(graph, rows, edges, options)
    if not options.get("directed") and options.get("repeats") in (None, "auto"):
        _drop_mirrors(edges)
    return edges


def _row(node: object, neighbors: Any) -> Any:
    if isinstance(neighbors, str | bytes) or not isinstance(neighbors, Iterable):
        raise TypeError(
            f"a dict must give each node a list, set or dict of its neighbours, but {node!r} has "
            f"a {type(neighbors).__name__}"
        )
    if isinstance(neighbors, set | frozenset):  # Their order changes from run to run.
        return sorted(neighbors, key=str)
    if isinstance(neighbors, Mapping):
        return neighbors
    return neighbors.tolist() if hasattr(neighbors, "tolist") else list(neighbors)


def _take_weights(edges: Edges, rows: list[Any], options: Keywords) -> None:
    """A neighbour has a weight, attributes, or in a multigraph attributes for each key."""

    def parallel(value: Any) -> list[Any]:
        nested = isinstance(value, Mapping) and value
        return (
            list(value.values())
            if nested and all(isinstance(each, Mapping) for each in value.values())
            else [value]
        )

    values = (row.values() if isinstance(row, Mapping) else [1] * len(row) for row in rows)
    groups = list(map(parallel, chain.from_iterable(values)))
    counts = list(map(len, groups))
    edges.sources, edges.targets = edges.sources.repeat(counts), edges.targets.repeat(counts)
    each = list(chain.from_iterable(groups))
    names = {name for value in each if isinstance(value, Mapping) for name in value}
    weight = weight_attribute(names, options)
    edges.other_attributes = names - {weight}
    if not ignores_weights(options):
        weights = [value.get(weight, 1) if isinstance(value, Mapping) else value for value in each]
        edges.weights = real_numbers(weights, "weights")


def _refuse_columns(
    graph: Mapping[Any, Any], rows: list[Any], edges: Edges, options: Keywords
) -> None:
    """As in {"source": [...], "target": [...]}: equally long lists, which have none of the keys."""
    if (
        options.get("format") != "adjlist"
        and len(rows) > 1
        and len(set(map(len, rows))) == 1
        and all(isinstance(key, str) and not isinstance(row, Set) for key, row in graph.items())
        and len(edges.targets) > 0
        and edges.targets.min() >= len(rows)
    ):
        raise ValueError(
            "this dict could hold the columns of a table, or each node's neighbours; pass a data "
            "frame of it for the first, or format='adjlist' for the second"
        )


def _drop_mirrors(edges: Edges) -> None:
    """An edge may be listed at either end or at both, and counts once."""
    sources, targets = edges.sources.astype(np.uint64), edges.targets.astype(np.uint64)
    pairs = np.minimum(sources, targets) << np.uint64(32) | np.maximum(sources, targets)
    up, down = sources < targets, sources > targets
    mirrors = down & np.isin(pairs, pairs[up])
    if edges.weights is not None:
        weights = np.asarray(edges.weights)
        _, pair = np.unique(pairs, return_inverse=True)
        there, back = (np.bincount(pair, np.where(way, weights, 0)) for way in (up, down))
        for edge in np.flatnonzero(mirrors & ~np.isclose(there, back, 1e-6, 0, True)[pair])[:1]:
            raise ValueError(
                f"{edges.describe(edge)} has another weight at its other end; pass directed=True "
                "for arcs, or repeats='sum' or repeats='max' for one edge"
            )
        edges.weights = weights[~mirrors]
    edges.sources, edges.targets = edges.sources[~mirrors], edges.targets[~mirrors]
    edges.repeats = "sum"
