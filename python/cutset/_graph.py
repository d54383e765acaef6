"""A graph in the engine, with what Python knows of its nodes and its source."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cutset import _core
from cutset._caching import cached_property
from cutset._edges import Nodes
from cutset._options import PathLike

ATTRIBUTE_FORMATS = {".graphml", ".gexf", ".gml", ".dot", ".gv", ".json"}
# Of what `Graph.__getstate__` gives. Later releases must go on loading every earlier version.
PICKLE_VERSION = 1


class Graph:
    """An immutable graph, made by `cutset.read`. Read once to run several jobs on one input."""

    __module__ = "cutset"  # Pickles name the class by this.

    def __init__(self, native: _core.Graph, nodes: Nodes | None = None) -> None:
        self._whole = native
        self._nodes = nodes  # None for a file, whose names stay in the engine until asked for.
        self._solved = native  # What jobs work on: the whole, or its largest component.
        self._kept: NDArray[np.uint32] | None = None
        self._own_order = True  # Else a table of nodes would set their order.
        self._read_seconds = 0.0
        self._path = ""  # The file that it was read from, if any.
        self._inputs: list[str] = []  # Every file that was read for it, or for its job.
        self._read_with: dict[str, str] = {}  # The keywords, for the report to repeat.
        self._other_attributes: set[Hashable] = set()  # The source's, which the engine lacks.
        self._lent: list[NDArray[Any]] = []  # What the engine reads in place, during one call.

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

    def __getstate__(self) -> dict[str, Any]:
        return {
            "version": PICKLE_VERSION,
            "graph": _core.store_graph(self._whole),
            "nodes": self._nodes,
            "largest_component": self._kept is not None,
            "path": self._path,
            "inputs": self._inputs,
            "read_with": self._read_with,
            "other_attributes": self._other_attributes,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state["version"] > PICKLE_VERSION:
            raise ValueError("a later release of cutset pickled this graph; upgrade to load it")
        Graph.__init__(self, _core.restore_graph(state["graph"]), state["nodes"])
        if state["largest_component"]:
            self._solved, self._kept = self._whole.largest_component({"threads": 1})
        self._path = state["path"]
        self._inputs = state.get("inputs", [self._path])
        self._read_with = state["read_with"]
        self._other_attributes = state["other_attributes"]

    def _copy(self) -> Graph:
        """Shares the engine's graph, which `copy.copy` would build again."""
        graph = Graph(self._whole)
        vars(graph).update(vars(self))
        return graph

    def _stop_borrowing(self, options: Mapping[str, Any]) -> None:
        if self._lent:
            self._whole.stop_borrowing(dict(options))
            self._lent.clear()

    def _largest_component(self, options: Mapping[str, Any]) -> Graph:
        graph = self._copy()
        graph._solved, graph._kept = self._whole.largest_component(dict(options))
        return graph

    def _notes_on_writing(self, path: PathLike) -> list[str]:
        if not self._other_attributes or ATTRIBUTE_FORMATS.isdisjoint(Path(path).suffixes):
            return []
        names = ", ".join(sorted(map(repr, self._other_attributes)))
        return [f"Not written: the graph's attributes {names}."]

    def _spread(self, values: NDArray[Any], elsewhere: float) -> NDArray[Any]:
        """Values of the nodes that were solved for, in the order of all nodes."""
        if self._kept is None:
            return values
        spread = np.full((len(self), *values.shape[1:]), elsewhere, values.dtype)
        spread[self._kept] = values
        return spread

    def _solved_nodes(self) -> list[Hashable]:
        return self.nodes if self._kept is None else [self.nodes[u] for u in self._kept.tolist()]
