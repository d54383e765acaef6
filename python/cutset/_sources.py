"""Edges from arrays, tables and the graphs of other packages."""

import os
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cutset import _core
from cutset._edges import Edges, from_columns
from cutset._options import ignores_weights, is_instance


def objects(items: Iterable[object]) -> NDArray[np.object_]:
    """A flat array, even if the items are tuples."""
    return np.fromiter(items, object)


def off_device(given: Any) -> Any:
    """A torch tensor in a form that numpy takes; anything else as it is."""
    if not hasattr(type(given), "detach") or not hasattr(given, "cpu"):
        return given
    tensor = given.detach().cpu()
    return np.asarray(tensor.float() if "bfloat" in str(getattr(tensor, "dtype", "")) else tensor)


def from_rows(rows: Any) -> Edges:
    """From (source, target) or (source, target, weight) rows, in a list or an array."""
    if isinstance(rows, np.ndarray):
        if np.ma.is_masked(rows):
            raise ValueError("an array of edges cannot have masked entries")
        if rows.shape[1] not in (2, 3):
            raise ValueError(f"an array of shape {rows.shape} is no list of edges")
        return from_columns(*np.asarray(rows).T)
    if not rows:
        return from_columns(objects([]), objects([]))
    width = len(rows[0])
    if set(map(len, rows)) not in ({2}, {3}):
        index = next(i for i, row in enumerate(rows) if len(row) != width or width not in (2, 3))
        raise ValueError(
            f"edges must be all pairs or all triples, but edge {index} is {rows[index]!r}"
        )
    return from_columns(*objects(chain.from_iterable(rows)).reshape(-1, width).T)


def from_attribute_rows(rows: list[Any], options: Mapping[str, Any]) -> Edges:
    """From rows that end in a dict, as those of networkx's `edges(data=True)` do."""
    for index, row in enumerate(rows):
        if len(row) not in (3, 4) or not isinstance(row[-1], Mapping):
            raise ValueError(f"edge 0 has two nodes and attributes, but edge {index} is {row!r}")
    weight = weight_attribute({name for row in rows for name in row[-1]}, options)
    return from_rows([(row[0], row[1], row[-1].get(weight, 1)) for row in rows])


def without_keys(view: Any) -> Any:
    """A multigraph's view of its edges may list a key after the nodes, which is no weight."""
    module = "networkx.classes.reportviews"
    if is_instance(view, module, "OutMultiEdgeView") or (
        is_instance(view, module, "OutMultiEdgeDataView") and view.keys
    ):
        return [row[:2] + row[3:] for row in view]
    return view


def ends_in_keys(rows: list[Any]) -> bool:
    """Whether the third values count each pair's rows from 0, as a multigraph's keys do."""
    seen: Counter[tuple[Hashable, ...]] = Counter()
    for row in rows:
        if len(row) != 3 or type(row[2]) is not int or row[2] != seen[tuple(row[:2])]:
            return False
        seen[tuple(row[:2])] += 1
    return len(rows) > 1


def weight_attribute(names: Collection[Hashable], options: Mapping[str, Any]) -> Hashable | None:
    """Which of the edges' attributes has the weights. As in files, any letter case will do."""
    if ignores_weights(options):
        return None
    wanted: Hashable = options.get("weight", "weight")
    if "weight" in options and wanted in names:
        return wanted
    spellings = sorted(
        (name for name in names if str(name).lower() == str(wanted).lower()), key=str
    )
    if len(spellings) > 1:
        raise ValueError(f"the edges have the attributes {spellings}; choose one with `weight`")
    if not spellings and wanted != "weight":
        raise ValueError(f"no edge has the attribute {wanted!r}")
    return spellings[0] if spellings else None


def networkx_edges(graph: Any, weight: Hashable | None) -> tuple[Edges, set[Hashable]]:
    """The edges and the names of their attributes. An edge without `weight` weighs 1."""
    rows, directed = dict(graph.adjacency()), graph.is_directed()
    sources, targets, weights, names = _core.list_edges(
        rows, weight, directed, graph.is_multigraph()
    )
    return Edges(
        list(rows), sources, targets, weights, directed, "sum", undirected=not directed
    ), names


def from_networkx(graph: Any, options: Mapping[str, Any]) -> Edges:
    """The edges are walked again only if the weights' attribute is spelled another way."""
    asked = None if ignores_weights(options) else options.get("weight", "weight")
    edges, names = networkx_edges(graph, asked)
    weight = weight_attribute(names, options)
    if weight not in (asked, None):
        edges, _ = networkx_edges(graph, weight)
    edges.other_attributes = set(chain.from_iterable(graph._node.values())) | (names - {weight})
    if options.get("two_mode"):
        edges.sides = _sides([data.get("bipartite") for data in graph._node.values()], "bipartite")
        edges.other_attributes.discard("bipartite")
    return edges


def from_igraph(graph: Any, options: Mapping[str, Any]) -> Edges:
    """Nodes take their names from the attribute `name`, where the graph has it."""
    of_nodes, of_edges = set(graph.vs.attributes()), set(graph.es.attributes())
    weight = weight_attribute(of_edges, options)
    nodes = graph.vs["name"] if "name" in of_nodes else range(graph.vcount())
    if "name" in of_nodes and len(set(nodes)) < len(nodes):
        raise ValueError("two of the graph's vertices have the same name")
    ends = np.fromiter(chain.from_iterable(graph.get_edgelist()), np.uint32, 2 * graph.ecount())
    edges = Edges(nodes, ends[0::2], ends[1::2], directed=graph.is_directed(), repeats="sum")
    edges.undirected = not edges.directed
    if weight is not None:
        edges.weights = [1 if value is None else value for value in graph.es[weight]]
    edges.other_attributes = (of_nodes - {"name"}) | (of_edges - {weight})
    if options.get("two_mode"):
        edges.sides = _sides(graph.vs["type"] if "type" in of_nodes else [None], "type")
    return edges


def _sides(values: list[Any], attribute: str) -> NDArray[np.int64]:
    if not all(value in (0, 1) for value in values):
        raise ValueError(
            f"this graph lists its own nodes, so two_mode needs the attribute {attribute!r} of "
            "each, 0 or 1"
        )
    return np.array(values, np.int64)


def node_attribute(source: Any, name: str, nodes: Sequence[Hashable]) -> Any:
    """What another package's graph has for its nodes under the name. Else the name, of a file."""
    if is_instance(source, "networkx", "Graph"):
        values = {node: data[name] for node, data in source.nodes(data=True) if name in data}
    elif is_instance(source, "igraph", "Graph"):
        column = source.vs[name] if name in source.vs.attributes() else []
        pairs = zip(nodes, column, strict=False)
        values = {node: value for node, value in pairs if value is not None}
    elif is_geometric(source):
        values = off_device(getattr(source, name, ()))
    else:
        return name
    if len(values) > 0 or os.path.exists(name):
        return values if len(values) > 0 else name
    raise ValueError(f"node_weights: no node has the attribute {name!r}, and no file that name")


def is_geometric(source: Any) -> bool:
    """Whether it is like PyTorch Geometric's `Data` or `HeteroData`."""
    return hasattr(type(source), "to_homogeneous") or (
        hasattr(source, "edge_index") and not hasattr(source, "columns")
    )
