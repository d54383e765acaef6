"""Edges in memory, whatever their source, and their way into the engine."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cutset import _core
from cutset._errors import InvalidEdge
from cutset._options import ignores_weights

Nodes = Sequence[Hashable] | NDArray[np.integer[Any]]
T = TypeVar("T")


@dataclass
class Edges:
    """Edge i joins nodes[sources[i]] and nodes[targets[i]]."""

    nodes: Nodes
    sources: NDArray[Any]
    targets: NDArray[Any]
    weights: ArrayLike | None = None
    directed: bool = False
    repeats: str = "auto"
    notes: list[str] = field(default_factory=list)
    other_attributes: set[Hashable] = field(default_factory=set)  # Left behind in the source.
    titles: tuple[str, str] = ("", "")  # Of the sources and the targets, for `two_mode`.
    sides: NDArray[np.int64] | None = None  # Each node's, where the source has them.
    undirected: ArrayLike = False  # Said of all edges, or of each; such an edge makes two arcs.

    def build(self, options: Mapping[str, Any]) -> _core.Graph:
        return self.pass_to(partial(_core.from_edges, len(self.nodes)), options)

    def pass_to(
        self, make: Callable[..., T], options: Mapping[str, Any], columns: Nodes | None = None
    ) -> T:
        """The options override what the source says of direction and repeats."""
        chosen = {name: value for name, value in options.items() if value is not None}
        chosen = {"directed": self.directed, "repeats": self.repeats, **chosen}
        sources = np.ascontiguousarray(self.sources, np.uint32)
        targets = np.ascontiguousarray(self.targets, np.uint32)
        weights = np.empty(0)
        if self.weights is not None and not ignores_weights(options):
            weights = real_numbers(self.weights, "weights")
            if weights.shape != self.sources.shape:
                raise ValueError("each edge's weight must be one number")
        both_ways: NDArray[np.bool_] = np.empty(0, bool)
        if chosen["directed"] and np.any(self.undirected):
            both_ways = np.full(sources.shape, self.undirected, bool)
        try:
            return make(sources, targets, weights, both_ways, chosen)
        except InvalidEdge as error:
            raise error.at(self.describe(error.edge, columns)) from None

    def indexed(self, count: int) -> "Edges":
        """The same edges among all the nodes 0 to count - 1."""
        numbers = np.asarray(self.nodes) if len(self.nodes) > 0 else np.empty(0, np.int64)
        if not are_whole(numbers) or numbers.ndim != 1:
            raise ValueError("with num_nodes, the nodes must be whole numbers")
        nodes = index_range(numbers, count)
        return replace(
            self, nodes=nodes, sources=numbers[self.sources], targets=numbers[self.targets]
        )

    def describe(self, edge: int, columns: Nodes | None = None) -> str:
        """`columns` are the nodes that the targets count, if they are others than the sources'."""
        target = (self.nodes if columns is None else columns)[self.targets[edge]]
        return f"the edge from {self.nodes[self.sources[edge]]} to {target}"


def index_range(numbers: NDArray[Any], count: int | None) -> range:
    """The nodes that the numbers are indices of: `count` of them, or up to the largest."""
    if count is not None and not 0 <= count <= _core.max_nodes:
        raise ValueError(f"num_nodes must be from 0 to {_core.max_nodes}, not {count}")
    if numbers.size == 0:
        return range(count or 0)
    least, most = int(numbers.min()), int(numbers.max())
    limit = _core.max_nodes if count is None else count
    if least < 0 or most >= limit:
        advice = "; pass the transpose if the numbers are names" if count is None else ""
        raise ValueError(
            f"{least if least < 0 else most} is no index of a node, from 0 to {limit - 1}{advice}"
        )
    return range(most + 1 if count is None else count)


def are_whole(values: NDArray[Any]) -> bool:
    if values.dtype.kind == "f":
        return bool((np.abs(values) <= 2**53).all() and (values % 1 == 0).all())
    return values.dtype.kind in "iu"


def as_text(value: object) -> str:
    """Always valid as UTF-8, which a str with a lone surrogate is not."""
    return str(value).encode(errors="backslashreplace").decode()


def distinct_texts(nodes: Iterable[Hashable]) -> tuple[list[str], list[str]]:
    """A different text for each node, even for 1 and "1", and a note if that took a suffix."""
    texts = list(map(str, nodes))
    if not all(map(str.isascii, texts)):
        texts = list(map(as_text, texts))
    taken = set(texts)
    if len(taken) == len(texts):
        return texts, []
    uses: Counter[str] = Counter()
    for index, text in enumerate(texts):
        uses[text] += 1
        if uses[text] > 1:
            while (renamed := f"{text}_{uses[text]}") in taken:
                uses[text] += 1
            texts[index] = renamed
            taken.add(renamed)
    return texts, [f"Different nodes that print alike are written with a suffix, as in {renamed}."]


def real_numbers(values: ArrayLike, what: str) -> NDArray[np.float64]:
    array = np.ma.filled(values.astype(float), np.nan) if np.ma.isMA(values) else np.asarray(values)
    if array.dtype.kind in "cmMV":  # numpy would convert these by dropping part of each value.
        raise TypeError(f"{what} must be real numbers, not {array.dtype}")
    try:
        return np.ascontiguousarray(array, np.float64)
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"{what} must be real numbers: {error}") from None


def is_missing(value: object) -> bool:
    """True for None and for every kind of NaN, pandas' NA included."""
    same = value == value
    return value is None or not isinstance(same, bool | np.bool_) or not same


def number_values(values: NDArray[Any], what: str) -> tuple[Nodes, NDArray[Any]]:
    """The distinct values and each value's place among them.

    Whole numbers are put in ascending order, and other values in that of first appearance.
    """
    if values.dtype.kind == "f" and are_whole(values):
        values = values.astype(np.int64)
    if values.dtype.kind in "iu" and len(values) > 0:
        if values.min() < 0 or values.max() > 4 * len(values):
            return np.unique(values, return_inverse=True)
        present = np.zeros(int(values.max()) + 1, bool)
        present[values] = True
        return np.flatnonzero(present), (np.cumsum(present, dtype=np.uint32) - 1)[values]

    items = list(values) if values.dtype.kind in "mM" else values.tolist()  # Times stay times.
    distinct, numbers = _core.number_objects(items)
    kinds = set(map(type, distinct))
    for missing in () if kinds <= {int, str} else filter(is_missing, distinct):
        raise ValueError(f"a {what} is missing: it is {missing}")
    if not all(issubclass(kind, int | np.integer) for kind in kinds):
        return distinct, numbers
    integers = as_integers(distinct)
    whole = np.array(distinct, object) if integers is None else integers
    ascending, places = np.unique(whole, return_inverse=True)
    return ascending.tolist(), places.astype(np.uint32)[numbers]


def as_integers(nodes: Nodes) -> NDArray[np.int64] | None:
    """None unless all are whole numbers that fit."""
    if isinstance(nodes, range):
        return np.arange(nodes.start, nodes.stop, nodes.step, dtype=np.int64)
    if isinstance(nodes, np.ndarray):
        return nodes.astype(np.int64) if np.can_cast(nodes.dtype, np.int64) else None
    try:
        return np.fromiter(nodes, np.int64, len(nodes)) if set(map(type, nodes)) == {int} else None
    except OverflowError:
        return None


def from_columns(sources: NDArray[Any], targets: NDArray[Any], weights: Any = None) -> Edges:
    # numpy would turn mixed columns into text or floats, and so merge or rename nodes.
    alike = sources.dtype.kind == targets.dtype.kind
    ends = np.empty(2 * len(sources), np.result_type(sources, targets) if alike else object)
    ends[0::2], ends[1::2] = sources, targets
    nodes, numbers = number_values(ends, "node's name")
    return Edges(nodes, numbers[0::2], numbers[1::2], weights)
