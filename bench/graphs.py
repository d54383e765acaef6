"""Benchmark graphs, cached as arrays for the peers and as files for programs."""

import gzip
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import scipy.io
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.csgraph import connected_components

CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "cutset"
METIS_EXAMPLES = Path("/usr/share/doc/libmetis-dev/examples/graphs")

Matrix: TypeAlias = sparse.csr_array

PUBLIC_FAMILIES = {
    "2D mesh": "3elt 4elt crack data fe_4elt2 fe_sphere uk whitaker3",
    "3D mesh": "bcsstk29 bcsstk33 copter2 cs4 cti fe_body mdual wave wing wing_nodal",
    "circuit": "add20 add32 finan512 memplus",
    "road": "luxembourg.osm power",
    "web": "NotreDame_www as-22july06 polblogs",
}


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """Yields a name to write to, so that a cached file appears whole or not at all."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{os.getpid()}-{path.name}")
    yield partial
    partial.replace(path)


@dataclass(frozen=True)
class Graph:
    """An undirected graph without loops, held in the cache under its name."""

    name: str
    family: str

    @staticmethod
    def cached(name: str, family: str, make: Callable[[], Matrix]) -> "Graph":
        """The graph of this name; `make` is called only if the cache lacks it."""
        graph = Graph(name, family)
        if not graph._path(".npz").exists():
            matrix = Matrix(make(), dtype=np.float64)
            matrix.sum_duplicates()
            matrix.indices, matrix.indptr = sparse.safely_cast_index_arrays(matrix, np.int32)
            with whole_file(graph._path(".npz")) as path:
                sparse.save_npz(path, matrix, compressed=False)
        return graph

    def __reduce__(self) -> tuple[type["Graph"], tuple[str, str]]:
        return Graph, (self.name, self.family)  # A child process loads the arrays itself.

    def _path(self, suffix: str) -> Path:
        return CACHE / "graphs" / f"{self.name}{suffix}"

    @cached_property
    def matrix(self) -> Matrix:
        """The symmetric adjacency matrix, with sorted 32-bit indices."""
        return sparse.load_npz(self._path(".npz"))

    @property
    def nodes(self) -> int:
        return int(self.matrix.shape[0])

    @property
    def edges(self) -> int:
        return int(self.matrix.nnz) // 2

    @cached_property
    def weighted(self) -> bool:
        return bool((self.matrix.data != 1).any())

    @cached_property
    def integral(self) -> bool:
        """Whether all weights are whole numbers, as METIS files need."""
        return bool((self.matrix.data == np.rint(self.matrix.data)).all())

    def file(self, suffix: str = "") -> Path:
        """The graph as a `.graph` (METIS) or `.mtx` file; by default METIS where it fits."""
        path = self._path(suffix or (".graph" if self.integral else ".mtx"))
        if not path.exists():
            with whole_file(path) as partial:
                {".graph": write_metis, ".mtx": _write_matrix_market}[path.suffix](self, partial)
        return path

    def derive(self, tag: str, change: Callable[[Matrix], Matrix]) -> "Graph":
        """A cached variant, such as a k-core."""
        return Graph.cached(f"{self.name}+{tag}", self.family, lambda: change(self.matrix))

    def largest_component(self) -> "Graph":
        count, component = connected_components(self.matrix, connection="strong")
        if count == 1:
            return self
        keep = component == np.bincount(component).argmax()
        return self.derive("largest", lambda matrix: matrix[keep][:, keep])


def find_public(name: str, folder: Path) -> Graph | None:
    """The METIS graph of this name in `folder` or among METIS's own examples."""
    paths = (
        folder / f"{name}.graph.gz",
        folder / f"{name}.graph",
        METIS_EXAMPLES / f"{name}.graph",
    )
    path = next((path for path in paths if path.exists()), None)
    if path is None:
        return None
    families = (family for family, names in PUBLIC_FAMILIES.items() if name in names.split())
    return Graph.cached(name, next(families, "social"), lambda: _read_metis(path))


def _read_metis(path: Path) -> Matrix:
    content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    header, *rows = (line.split() for line in content.splitlines() if not line.startswith(b"%"))
    nodes, _, layout, *_ = (*map(int, header), 0)
    if layout > 1:
        raise ValueError(f"{path}: the benchmarks take no node weights")
    stride = 1 + layout
    numbers = np.array([int(word) for row in rows for word in row])
    offsets = np.cumsum([0] + [len(row) // stride for row in rows[:nodes]])
    weights = numbers[1::2] if layout else np.ones(len(numbers))
    return Matrix((weights, numbers[::stride] - 1, offsets), shape=(nodes, nodes))


def write_metis(graph: Graph, path: Path, node_weights: NDArray[Any] | None = None) -> None:
    if not graph.integral:
        raise ValueError(f"{graph.name}: a METIS file cannot hold real-valued weights")
    matrix = graph.matrix
    columns = [matrix.indices + 1] + ([matrix.data.astype(np.int64)] if graph.weighted else [])
    numbers = np.column_stack(columns).ravel()
    layout = [1] if graph.weighted else []
    if node_weights is not None:
        layout = [10 + graph.weighted, node_weights.shape[1]]
    with path.open("w") as file:
        print(graph.nodes, graph.edges, *layout, file=file)
        for u, (begin, end) in enumerate(pairwise((matrix.indptr * len(columns)).tolist())):
            own = [] if node_weights is None else node_weights[u].tolist()
            file.write(" ".join(map(str, own + numbers[begin:end].tolist())) + "\n")


def _write_matrix_market(graph: Graph, path: Path) -> None:
    field = "real" if graph.weighted else "pattern"
    scipy.io.mmwrite(path, sparse.tril(graph.matrix), field=field, symmetry="symmetric")
