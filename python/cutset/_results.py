"""What the jobs return."""

from __future__ import annotations

import html
import os
from collections import defaultdict
from collections.abc import Hashable
from itertools import zip_longest
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from cutset import _core
from cutset._caching import cached_property
from cutset._edges import as_integers
from cutset._files import check_outputs
from cutset._graph import Graph
from cutset._options import PathLike


class Record(dict[str, Any]):
    """A dict whose keys are attributes too, as in `result.scores.modularity`."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(f"no {name!r} among {', '.join(self)}")
        return self[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]


def _with_records(value: Any) -> Any:
    if isinstance(value, dict):
        return Record({key: _with_records(item) for key, item in value.items()})
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return [_with_records(item) for item in value]
    return value


def _from_columns(columns: tuple[tuple[str, Any], ...]) -> list[Record]:
    keys = [key for key, _ in columns]
    lists = (column if isinstance(column, list) else column.tolist() for _, column in columns)
    return [Record(zip(keys, row, strict=True)) for row in zip(*lists, strict=True)]


class Result:
    """A job's answer. Each key of the command's JSON is an attribute; printing gives its summary.

    A pickled result keeps everything but the graph, and so cannot write files.
    """

    def __init__(
        self, graph: Graph, answer: _core.Answer, seconds: Record, options: dict[str, Any]
    ) -> None:
        self.seconds = seconds
        self._options = options
        self._live: tuple[Graph, _core.Answer] | None = (graph, answer)
        self._take_arrays(graph, answer.arrays)

    def _take_arrays(self, graph: Graph, arrays: dict[str, NDArray[Any]]) -> None:
        pass

    @property
    def _engine(self) -> tuple[Graph, _core.Answer]:
        if self._live is None:
            raise ValueError("this result was unpickled, and no longer has its graph")
        return self._live

    # The engine explains a result only when asked, as that may take another pass over the graph.
    @cached_property
    def _summary(self) -> tuple[Record, str, list[str]]:
        facts, text, notes = self._engine[1].summary(self._options)
        return _with_records(facts), text, notes

    @cached_property
    def _input_summary(self) -> tuple[Record, str, list[str]]:
        facts, text, notes = _core.summarize_input(self._engine[0]._solved, self._options)
        return _with_records(facts), text, notes

    @cached_property
    def nodes(self) -> list[Hashable]:
        """The nodes in order: the objects that were passed in, or text if from a file."""
        return list(self._engine[0].nodes)

    @cached_property
    def _node_labels(self) -> list[str]:
        return self._engine[0]._whole.labels()

    @property
    def graph(self) -> Record:
        """Counts of the graph: nodes, edges, total_weight, directed and components."""
        counts: Record = self._input_summary[0]["graph"]
        return counts

    @property
    def notes(self) -> list[str]:
        """What the reader decided, and what to know about the answer."""
        return self._input_summary[2] + self._summary[2]

    @property
    def facts(self) -> Record:
        """What the command prints with `--json`, ready for `json.dumps`."""
        own = {name: self._fact(name) for name in self._summary[0]}
        return Record(graph=self.graph, **own, notes=self.notes, seconds=self.seconds)

    def _fact(self, name: str) -> Any:
        """A long list of records stays in the engine's columns until it is asked for."""
        facts = self._summary[0]
        if isinstance(value := getattr(facts, name), tuple):
            value = facts[name] = _from_columns(value)
        return value

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return self._fact(name)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._summary[0]]

    def __repr__(self) -> str:
        return f"{self._input_summary[1]}\n{self._summary[1]}".rstrip()

    def __getstate__(self) -> dict[str, Any]:
        for name in dir(type(self)):
            if isinstance(getattr(type(self), name), cached_property):
                getattr(self, name)
        return {**vars(self), "_live": None, "_options": {}}


class DrawableResult(Result):
    """A result with a value for each node."""

    def plot(self, path: PathLike | None = None) -> str:
        """The picture as SVG text, which also goes to `path` if one is given."""
        return self._deliver(self._engine[1].plot(self._options), path)

    def report(self, path: PathLike | None = None, *, title: str | None = None) -> str:
        """The interactive report as one HTML page, which also goes to `path` if one is given."""
        graph, answer = self._engine
        title = os.path.basename(graph._path) if title is None else title
        return self._deliver(answer.report({**self._options, "title": title}), path)

    def _deliver(self, text: str, path: PathLike | None) -> str:
        if path is not None:
            check_outputs([path], self._engine[0]._inputs)
            _core.write_text(path, text)
        return text

    def _repr_html_(self) -> str:
        picture = self.plot() if self._live else ""
        return f'<div style="max-width: 48em">{picture}</div><pre>{html.escape(repr(self))}</pre>'

    def write(self, path: PathLike, *, raw_names: bool = False) -> list[str]:
        """Writes a table, or the graph with each node's result, as the extension says.

        Returns notes, such as what the format could not hold.
        """
        graph = self._engine[0]
        options = {**self._options, "raw_names": raw_names}
        check_outputs([path], graph._inputs)
        return self._write(path, graph._whole, options) + graph._notes_on_writing(path)

    def _write(self, path: PathLike, graph: _core.Graph, options: dict[str, Any]) -> list[str]:
        raise NotImplementedError

    def _frame(self, columns: dict[str, Any], library: str) -> Any:
        if library not in ("pandas", "polars"):
            raise ValueError(f"library must be 'pandas' or 'polars', not {library!r}")
        labels = {"label": self._node_labels} if self._node_labels else {}
        integers = as_integers(self.nodes)  # An array is many times quicker to take in.
        nodes = self.nodes if integers is None else integers
        return __import__(library).DataFrame({"node": nodes, **columns, **labels})


class Partition(DrawableResult):
    """A part for each node, with the attributes `parts`, `sizes` and `scores`."""

    labels: NDArray[np.int32]
    """Each node's part in node order, from 0; -1 outside the largest component, if so limited."""

    parts: int
    sizes: list[int]
    scores: Record

    def _take_arrays(self, graph: Graph, arrays: dict[str, NDArray[Any]]) -> None:
        self.labels = graph._spread(arrays["labels"], -1)

    @property
    def bound(self) -> Record | None:
        """A value that no answer's score is below, where one is known."""
        return self._summary[0].get("bound")

    def to_dict(self) -> dict[Hashable, int]:
        """Each node's part."""
        return dict(zip(self.nodes, self.labels.tolist(), strict=True))

    def to_sets(self) -> list[set[Hashable]]:
        """Each part's nodes, as networkx gives communities. Nodes of part -1 are left out."""
        sets = defaultdict(set)
        for node, part in zip(self.nodes, self.labels.tolist(), strict=True):
            sets[part].add(node)
        return [sets[part] for part in sorted(sets) if part >= 0]

    def to_frame(self, library: Literal["pandas", "polars"] = "pandas") -> Any:
        """A data frame with the columns `node` and `part`, and under `max_size` `level1` onward."""
        return self._frame({"part": self.labels, **self._levels()}, library)

    def _levels(self) -> dict[str, NDArray[np.int32]]:
        """Each node's chain of parents as columns, with -1 past its end."""
        levels = zip_longest(*self._summary[0].get("chains", []), fillvalue=-1)
        places = self.labels
        if numbers := self._summary[0].get("numbers"):  # After `initial` they may have gaps.
            places = np.where(places < 0, -1, np.searchsorted(numbers, places))
        return {
            f"level{depth}": np.array([*of_part, -1], np.int32)[places]
            for depth, of_part in enumerate(levels, 1)
        }

    def _write(self, path: PathLike, graph: _core.Graph, options: dict[str, Any]) -> list[str]:
        options["columns"] = self._levels()
        return _core.write_partition(path, graph, np.asarray(self.labels, np.int32), options)


class Bisection(Partition):
    """Two parts, and the Fiedler vector that they came from."""

    fiedler: NDArray[np.float64]

    def _take_arrays(self, graph: Graph, arrays: dict[str, NDArray[Any]]) -> None:
        super()._take_arrays(graph, arrays)
        self.fiedler = graph._spread(arrays["fiedler"], 0)


class MinimumCut(Partition):
    """The two sides of the lightest cut, whose weight is `scores.cut`."""

    @cached_property
    def cut_edges(self) -> list[tuple[Hashable, Hashable, float]]:
        """The edges that cross, as (node of part 0, node of part 1, weight)."""
        graph, answer = self._engine
        nodes = graph._solved_nodes()
        ends = [nodes[node] for node in answer.arrays["cut_ends"].tolist()]
        return list(zip(ends[0::2], ends[1::2], answer.arrays["cut_weights"].tolist(), strict=True))


class Spectrum(DrawableResult):
    """The smallest eigenpairs of a Laplacian."""

    vectors: NDArray[np.float64]
    """A row for each node and a column for each eigenvalue."""

    def _take_arrays(self, graph: Graph, arrays: dict[str, NDArray[Any]]) -> None:
        self.eigenvalues, self.residuals = arrays["eigenvalues"], arrays["residuals"]
        self.vectors = graph._spread(arrays["vectors"].reshape(-1, len(self.eigenvalues)), 0)

    def to_dict(self) -> dict[Hashable, NDArray[np.float64]]:
        """Each node's row of `vectors`."""
        return dict(zip(self.nodes, self.vectors, strict=True))

    def to_frame(self, library: Literal["pandas", "polars"] = "pandas") -> Any:
        """A data frame with the columns `node`, `x1`, `x2` and so on."""
        return self._frame({f"x{i}": x for i, x in enumerate(self.vectors.T, 1)}, library)

    def _write(self, path: PathLike, graph: _core.Graph, options: dict[str, Any]) -> list[str]:
        values = np.asarray(self.vectors, np.float64).ravel()
        return _core.write_vectors(path, graph, values, len(self.eigenvalues), options)
