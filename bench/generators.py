"""Seeded graph families. A suite may add its own entries to `GENERATORS`."""

from collections.abc import Callable
from functools import partial, reduce
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from scipy import sparse

from bench.graphs import Matrix

Maker = Callable[[Generator], Matrix]


def from_pairs(nodes: int, sources: NDArray[Any], targets: NDArray[Any]) -> Matrix:
    """The unweighted graph on these pairs, without loops or repeats."""
    keep = sources != targets
    arcs = Matrix((np.ones(keep.sum()), (sources[keep], targets[keep])), shape=(nodes, nodes))
    return (arcs + arcs.T).sign()


def lattice(_: Generator, sides: tuple[int, ...], *, wrap: bool = False) -> Matrix:
    def line(side: int) -> Matrix:
        nodes = np.arange(side if wrap else side - 1)
        return from_pairs(side, nodes, (nodes + 1) % side)

    return reduce(partial(sparse.kronsum, format="csr"), map(line, sides))


def delaunay(random: Generator, nodes: int) -> Matrix:
    """A triangulation of random points, numbered in strips as a mesher would."""
    from scipy.spatial import Delaunay

    points = random.random((nodes, 2))
    points = points[np.lexsort((points[:, 0], (points[:, 1] * np.sqrt(nodes) / 8).astype(int)))]
    triangles = Delaunay(points).simplices
    return from_pairs(nodes, triangles.ravel(), np.roll(triangles, 1, axis=1).ravel())


def triangles(random: Generator, nodes: int) -> Matrix:
    """A square grid with a random diagonal in each cell: a mesh that is quick to make."""
    side = round(nodes**0.5)
    corner = np.arange(side * side, dtype=np.int32).reshape(side, side)[:-1, :-1].ravel()
    rising = random.integers(2, size=len(corner), dtype=np.int32)
    diagonals = from_pairs(side * side, corner + rising, corner + side + 1 - rising)
    return lattice(random, (side, side)) + diagonals


def neighbours(points: NDArray[Any], *, gaussian: bool = False, count: int = 15) -> Matrix:
    """Joins each point to its nearest others, with unit weights or a Gaussian of the distance."""
    from scipy.spatial import KDTree

    distance, index = KDTree(points).query(points, k=range(2, count + 2), workers=-1)
    weights = (
        np.exp(-((distance / distance[:, -1:]) ** 2) * 3) if gaussian else np.ones(index.shape)
    )
    offsets = np.arange(len(points) + 1) * count
    arcs = Matrix((weights.ravel(), index.ravel(), offsets), shape=(len(points), len(points)))
    return arcs.maximum(arcs.T)


def uniform_neighbours(random: Generator, nodes: int) -> Matrix:
    return neighbours(random.random((nodes, 6)))


def blob_neighbours(random: Generator, nodes: int) -> Matrix:
    """Overlapping clusters with Gaussian weights, as in single-cell data."""
    centres = random.normal(scale=2, size=(30, 6))
    points = random.choice(centres, nodes) + random.normal(size=(nodes, 6))
    return neighbours(points, gaussian=True)


def moons(random: Generator, nodes: int) -> Matrix:
    from sklearn.datasets import make_moons

    return neighbours(make_moons(nodes, noise=0.1, random_state=random.integers(2**31))[0])


def regular(random: Generator, nodes: int, degree: int) -> Matrix:
    """A union of random cycles: regular but for the few edges that two cycles share."""
    cycles = np.array([random.permutation(nodes) for _ in range(degree // 2)])
    return from_pairs(nodes, cycles.ravel(), np.roll(cycles, 1, axis=1).ravel())


def _networkit(random: Generator) -> Any:
    import networkit

    networkit.setNumberOfThreads(1)  # Its generators repeat only on one thread.
    networkit.setSeed(int(random.integers(2**31)), False)
    return networkit


def _from_networkit(graph: Any) -> Matrix:
    pairs = np.fromiter(graph.iterEdges(), dtype=(np.int32, 2), count=graph.numberOfEdges())
    return from_pairs(graph.numberOfNodes(), pairs[:, 0], pairs[:, 1])


def hyperbolic(random: Generator, nodes: int) -> Matrix:
    generator = _networkit(random).generators.HyperbolicGenerator(nodes, k=16, gamma=3)
    return _from_networkit(generator.generate())


def lfr(random: Generator, nodes: int) -> Matrix:
    generator = _networkit(random).generators.LFRGenerator(nodes)
    generator.generatePowerlawDegreeSequence(20, 200, -2)
    generator.generatePowerlawCommunitySizeSequence(50, 1000, -1)
    generator.setMu(0.3)
    return _from_networkit(generator.generate())


def weighted(make: Maker, *, whole: bool) -> Maker:
    """Gives a family random weights: whole ones from 1 to 100, or log-normal ones."""

    def make_weighted(random: Generator) -> Matrix:
        upper = sparse.triu(make(random), format="csr")
        count = upper.nnz
        upper.data = random.integers(1, 101, count) if whole else random.lognormal(size=count)
        return upper + upper.T

    return make_weighted


def ladder(random: Generator, rungs: int) -> Matrix:
    """With whole weights that are spread evenly over three orders of magnitude."""
    upper = sparse.triu(lattice(random, (2, rungs)), format="csr")
    upper.data = np.floor(1000 ** random.random(upper.nnz))
    return upper + upper.T


def star(_: Generator, nodes: int) -> Matrix:
    return from_pairs(nodes, np.zeros(nodes, dtype=int), np.arange(nodes))


def clique(_: Generator, nodes: int) -> Matrix:
    return from_pairs(nodes, *np.triu_indices(nodes))


def pieces(_: Generator, count: int) -> Matrix:
    return sparse.kron(sparse.eye_array(count), clique(_, 5), format="csr")


def bipartite(random: Generator, few: int, many: int, edges: int) -> Matrix:
    ends = few + np.arange(edges) % many
    return from_pairs(few + many, random.integers(few, size=edges), ends)


def shuffled(random: Generator) -> Matrix:
    mesh = plain(random)
    order = random.permutation(mesh.shape[0])
    return mesh[order][:, order]


GENERATORS: dict[str, tuple[str, Maker]] = {
    "grid2d": ("2D mesh", partial(lattice, sides=(800, 500))),
    "delaunay": ("2D mesh", partial(delaunay, nodes=700_000)),
    "delaunay-small": ("2D mesh", partial(delaunay, nodes=35_000)),
    "delaunay-real": ("2D mesh", weighted(partial(delaunay, nodes=200_000), whole=False)),
    "delaunay-integer": ("2D mesh", weighted(partial(delaunay, nodes=200_000), whole=True)),
    "grid3d": ("3D mesh", partial(lattice, sides=(70, 60, 50))),
    "torus3d": ("3D mesh", partial(lattice, sides=(50, 45, 40), wrap=True)),
    "knn": ("neighbours", partial(uniform_neighbours, nodes=150_000)),
    "knn-small": ("neighbours", partial(uniform_neighbours, nodes=10_000)),
    "knn-real": ("neighbours", partial(blob_neighbours, nodes=100_000)),
    "moons": ("neighbours", partial(moons, nodes=20_000)),
    "hyperbolic": ("hyperbolic", partial(hyperbolic, nodes=500_000)),
    "hyperbolic-small": ("hyperbolic", partial(hyperbolic, nodes=50_000)),
    "lfr": ("LFR", partial(lfr, nodes=300_000)),
    "lfr-small": ("LFR", partial(lfr, nodes=10_000)),
    "lfr-integer": ("LFR", weighted(partial(lfr, nodes=100_000), whole=True)),
    "ladder": ("road", partial(ladder, rungs=10_000)),
    "regular": ("regular", partial(regular, nodes=50_000, degree=8)),
}

# Awkward shapes of about a million edges, and a plain one to compare them with.
plain = partial(delaunay, nodes=330_000)
SHAPES: dict[str, Maker] = {
    "mesh": plain,
    "mesh-shuffled": shuffled,
    "mesh-weighted": weighted(plain, whole=False),
    "star": partial(star, nodes=10**6),
    "path": partial(lattice, sides=(10**6,)),
    "clique": partial(clique, nodes=3000),
    "pieces": partial(pieces, count=10**5),
    "bipartite": partial(bipartite, few=20_000, many=200_000, edges=10**6),
    "torus": partial(lattice, sides=(70, 69, 68), wrap=True),
    "random-regular": partial(regular, nodes=250_000, degree=8),
}
GENERATORS.update({name: ("shape", make) for name, make in SHAPES.items()})
