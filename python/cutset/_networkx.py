"""The networkx backend: networkx's signatures, conventions and errors over the engine."""

from collections.abc import Hashable, Iterable
from inspect import signature
from itertools import chain, compress
from operator import contains
from typing import Any

import networkx as nx
import numpy as np
from networkx.algorithms.community.quality import NotAPartition
from numpy.typing import NDArray

from cutset._edges import Edges
from cutset._errors import NotConverged
from cutset._graph import Graph
from cutset._jobs import communities, info, mincut, score, spectrum
from cutset._options import Laplacian, nearest_tolerance
from cutset._sources import networkx_edges

Weight = Hashable | None
Nodes = Iterable[Hashable]

THRESHOLD = 1e-7  # networkx's default: go on while the modularity grows at all
EIGENSOLVERS = ("tracemin", "tracemin_pcg", "tracemin_lu", "lanczos", "lobpcg")


def convert_from_nx(graph: Any, **_: object) -> Any:
    """Hands the graph on as it is; each function converts only what it needs."""
    # networkx would cache this "conversion", and then warn on every call that it may be stale.
    (getattr(graph, "__networkx_cache__", None) or {}).get("backends", {}).pop("cutset", None)
    return graph


def convert_to_nx(result: object, **_: object) -> object:
    return result


def can_run(name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool | str:
    """True, or why not."""
    # The defaults are those of the networkx at hand, which passes all of them on.
    call = signature(getattr(nx, name, None) or getattr(nx.community, name)).bind(*args, **kwargs)
    call.apply_defaults()
    given = call.arguments
    known = {*signature(globals()[name]).parameters, "backend", "backend_kwargs"}
    if unknown := given.keys() - known:
        return f"cutset does not know the parameters {sorted(unknown)}"
    if given.get("metric", "modularity") != "modularity":
        return "cutset optimises only modularity"
    if callable(given.get("weight")):
        return "weights must be an edge attribute"
    if given.get("max_level") is not None or given.get("threshold", THRESHOLD) > THRESHOLD:
        return "the engine does not stop at an intermediate level"
    if not 0 <= given.get("resolution", 1) < np.inf:
        return "the resolution is negative or not finite"
    return True


def _edges(G: Any, weight: Weight) -> tuple[Edges, NDArray[np.float64]]:
    edges, _ = networkx_edges(G, weight)
    return edges, np.asarray(edges.weights)


def _build(edges: Edges) -> Graph:
    weights = np.asarray(edges.weights)
    if not (np.isfinite(weights) & (weights >= 0)).all():
        raise NotImplementedError("cutset takes no negative or non-finite weights")
    return Graph(edges.build({}), edges.nodes)


def _drop_loops(edges: Edges, weights: NDArray[np.float64]) -> None:
    weights[edges.sources == edges.targets] = 0


def louvain_communities(
    G: Any,
    weight: Weight = "weight",
    resolution: float = 1,
    threshold: float = THRESHOLD,
    max_level: int | None = None,
    seed: Any = None,
) -> list[set[Hashable]]:
    """By the Leiden method, which is Louvain with a step that keeps communities connected."""
    number = nx.utils.create_py_random_state(seed).randint(0, 2**31 - 1)
    graph = _build(_edges(G, weight)[0])
    labels = communities(graph, resolution=resolution, seed=number).labels
    groups: dict[int, set[Hashable]] = {}
    for node, label in zip(graph.nodes[::-1], labels[::-1].tolist(), strict=True):
        groups.setdefault(label, set()).add(node)
    return list(groups.values())[::-1]  # In order of their last nodes.


def leiden_communities(
    G: Any,
    weight: Weight = "weight",
    resolution: float = 1,
    max_level: int | None = None,
    seed: Any = None,
    metric: str = "modularity",
    theta: float = 0.01,
) -> list[set[Hashable]]:
    """`theta` only tunes networkx's own search."""
    return louvain_communities(G, weight, resolution, seed=seed)


def modularity(
    G: Any, communities: Iterable[Nodes], weight: Weight = "weight", resolution: float = 1
) -> float:
    groups = list(communities)
    members = [(node, part) for part, group in enumerate(groups) for node in group]
    part_of = dict(members)
    if not len(G) == len(part_of) == len(members) or not all(map(G.__contains__, part_of)):
        raise NotAPartition(G, groups)
    edges, weights = _edges(G, weight)
    if not weights.any():  # An error or 0, by the version of networkx.
        return float(nx.community.modularity(G, groups, weight, resolution, backend="networkx"))
    labels = np.fromiter(map(part_of.__getitem__, edges.nodes), np.int32, len(G))
    return float(score(_build(edges), labels, resolution=resolution).scores.modularity)


def _fiedler_pair(
    G: Any, weight: Weight, normalized: bool, tol: float, method: str
) -> tuple[float, NDArray[np.float64]] | None:
    """None for a disconnected graph. networkx ignores loops and the signs of weights here."""
    if G.is_directed():
        raise nx.NetworkXNotImplemented("not implemented for directed type")
    if len(G) < 2:
        raise nx.NetworkXError("graph has less than two nodes.")
    edges, weights = _edges(G, weight)
    _drop_loops(edges, np.abs(weights, out=weights))
    graph = _build(edges)
    if info(graph).largest_component < len(G):
        return None
    if len(G) == 2:
        return 2.0 if normalized else 2 * float(weights.sum()), np.array([1.0, -1.0])
    if method not in EIGENSOLVERS:
        raise nx.NetworkXError(f"unknown method {method!r}.")

    kind: Laplacian = "normalized" if normalized else "combinatorial"
    try:
        found = spectrum(graph, 2, laplacian=kind, tol=nearest_tolerance(tol))
    except NotConverged as error:
        raise NotImplementedError(str(error)) from None
    vector = found.vectors[:, 1]
    if normalized:  # networkx gives the eigenvector of the symmetric matrix, which is D^½ x.
        degrees = sum(np.bincount(end, weights, len(G)) for end in (edges.sources, edges.targets))
        vector = vector * np.sqrt(degrees)
    return float(found.eigenvalues[1]), vector * (-1 if vector[0] > 0 else 1)


def algebraic_connectivity(
    G: Any,
    weight: Weight = "weight",
    normalized: bool = False,
    tol: float = 1e-8,
    method: str = "tracemin_pcg",
    seed: Any = None,
) -> float:
    pair = _fiedler_pair(G, weight, normalized, tol, method)
    return 0.0 if pair is None else pair[0]


def fiedler_vector(
    G: Any,
    weight: Weight = "weight",
    normalized: bool = False,
    tol: float = 1e-8,
    method: str = "tracemin_pcg",
    seed: Any = None,
) -> NDArray[np.float64]:
    pair = _fiedler_pair(G, weight, normalized, tol, method)
    if pair is None:
        raise nx.NetworkXError("graph is not connected.")
    return pair[1]


def spectral_bisection(
    G: Any,
    weight: Weight = "weight",
    normalized: bool = False,
    tol: float = 1e-8,
    method: str = "tracemin_pcg",
    seed: Any = None,
) -> tuple[set[Hashable], set[Hashable]]:
    negative = fiedler_vector(G, weight, normalized, tol, method) < 0
    return set(compress(G, negative.tolist())), set(compress(G, (~negative).tolist()))


def stoer_wagner(
    G: Any, weight: Weight = "weight", heap: object = None
) -> tuple[float, tuple[list[Hashable], list[Hashable]]]:
    if len(G) < 2:
        raise nx.NetworkXError("graph has less than two nodes.")
    edges, weights = _edges(G, weight)
    _drop_loops(edges, weights)
    if (weights < 0).any():
        raise nx.NetworkXError("graph has a negative-weighted edge.")
    cut = mincut(_build(edges))
    if cut.scores.cut == 0 and not nx.is_connected(G):  # To networkx a weight of 0 still joins.
        raise nx.NetworkXError("graph is not connected.")
    sides = [list(compress(G, (cut.labels == side).tolist())) for side in (0, 1)]
    # Summed from the graph's own weights, so that whole ones give a whole number.
    value = sum(G[source][target].get(weight, 1) for source, target, _ in cut.cut_edges)
    return value, (sides[0], sides[1])


# The cut measures concern a few rows of the graph. Converting all of it would cost more than
# networkx's whole call, so they read those rows where they lie.


def _total(G: Any, attributes: Iterable[Any], weight: Weight) -> Any:
    if G.is_multigraph():
        attributes = chain.from_iterable(bundle.values() for bundle in attributes)
    if weight is None:
        return len(list(attributes))
    return sum([each.get(weight, 1) for each in attributes])


def _leaving(G: Any, S: Nodes, T: Nodes | None, weight: Weight) -> Any:
    """The weight of `networkx.edge_boundary(G, S, T)`."""
    rows, inside = G._adj, G._adj.keys() & S
    if T is None:
        return _total(G, [e for u in inside for v, e in rows[u].items() if v not in inside], weight)
    outside = set(T)
    if not inside.isdisjoint(outside):
        boundary = nx.edge_boundary(G, inside, outside, data=weight, default=1, backend="networkx")
        return sum(each for *_, each in boundary)
    return _total(G, [e for u in inside for v, e in rows[u].items() if v in outside], weight)


def cut_size(G: Any, S: Nodes, T: Nodes | None = None, weight: Weight = None) -> Any:
    if not G.is_directed():
        return _leaving(G, S, T, weight)
    T = _other_side(G, S, T)
    return _leaving(G, S, T, weight) + _leaving(G, T, S, weight)


def volume(G: Any, S: Nodes, weight: Weight = None) -> Any:
    nodes = list(filter(G._adj.__contains__, S))
    rows = list(map(G._adj.__getitem__, nodes))
    looped = () if G.is_directed() else compress(nodes, map(contains, rows, nodes))
    loops = _total(G, [G._adj[node][node] for node in looped], weight)
    if weight is None and not G.is_multigraph():
        return sum(map(len, rows)) + loops
    return _total(G, chain.from_iterable([row.values() for row in rows]), weight) + loops


def _other_side(G: Any, S: Nodes, T: Nodes | None) -> Nodes:
    return set(G).difference(S) if T is None else T


def normalized_cut_size(G: Any, S: Nodes, T: Nodes | None = None, weight: Weight = None) -> Any:
    T = _other_side(G, S, T)
    return cut_size(G, S, T, weight) * sum(1 / volume(G, side, weight) for side in (S, T))


def conductance(G: Any, S: Nodes, T: Nodes | None = None, weight: Weight = None) -> Any:
    T = _other_side(G, S, T)
    return cut_size(G, S, T, weight) / min(volume(G, side, weight) for side in (S, T))


def edge_expansion(G: Any, S: Any, T: Any = None, weight: Weight = None) -> Any:
    T = _other_side(G, S, T)
    return cut_size(G, S, T, weight) / min(len(S), len(T))


def mixing_expansion(G: Any, S: Nodes, T: Nodes | None = None, weight: Weight = None) -> Any:
    return cut_size(G, S, T, weight) / (volume(G, G) * (2 if G.is_directed() else 1))
