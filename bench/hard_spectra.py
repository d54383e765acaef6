"""Seeded graphs on which an iterative eigensolver can miss an eigenvalue.

A family takes a rough number of nodes, and whether the normalized Laplacian will be asked for. Its
parts are meshes and roads, which get multigrid, or small worlds, which get the polynomial first.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from scipy import sparse

from bench.generators import clique, delaunay, from_pairs, lattice, neighbours, regular
from bench.graphs import Matrix

Family = Callable[[Generator, int, bool], Matrix]
Tie = tuple[int, int, float]
LARGEST_CLIQUE = 60


def _orders(random: Generator, least: float, most: float) -> float:
    return float(10 ** random.uniform(least, most))


def _tree(random: Generator, nodes: int, reach: int) -> Matrix:
    later = np.arange(1, nodes)
    return from_pairs(nodes, later, random.integers(np.maximum(later - reach, 0), later))


def _hubs(random: Generator, nodes: int) -> Matrix:
    later = np.repeat(np.arange(1, nodes), 3)
    return from_pairs(nodes, later, (later * random.random(len(later)) ** 2).astype(int))


def _part(random: Generator, nodes: int) -> Matrix:
    """A connected graph of about this size."""
    side = max(2, round(nodes**0.5))
    makers: list[Callable[[], Matrix]] = [
        lambda: clique(random, nodes) if nodes <= LARGEST_CLIQUE else regular(random, nodes, 20),
        lambda: regular(random, nodes, 6),
        lambda: _hubs(random, nodes),
        lambda: lattice(random, (side, side)),
        lambda: delaunay(random, max(nodes, 4)),
        lambda: _tree(random, nodes, 3),
    ]
    return makers[random.integers(len(makers))]()


def _joined(random: Generator, parts: Sequence[Matrix], ties: Sequence[Tie]) -> Matrix:
    """Each tie joins two parts, at their first nodes or, in half of the graphs, at any."""
    sizes = np.array([part.shape[0] for part in parts])
    ends = np.array([tie[:2] for tie in ties]).T
    ends = (np.cumsum(sizes) - sizes)[ends] + random.integers(sizes[ends]) * random.integers(2)
    arcs = Matrix(([tie[2] for tie in ties], tuple(ends)), shape=(sizes.sum(),) * 2)
    return Matrix(sparse.block_diag(parts) + arcs + arcs.T)


def faint_bridges(random: Generator, nodes: int, _: bool) -> Matrix:
    """A tree of parts, each tied to an earlier one through a node of its own."""
    count = int(random.integers(2, 6))
    parts = [_part(random, nodes // count) for _ in range(count)] + [Matrix((1, 1))] * (count - 1)
    weight, spread = _orders(random, -9, -1), random.choice([0, 0.1, 2])
    ties = [
        (end, count + index - 1, weight * _orders(random, -spread, 0))
        for index in range(1, count)
        for end in (index, int(random.integers(index)))
    ]
    return _joined(random, parts, ties)


def symmetry(random: Generator, nodes: int, _: bool) -> Matrix:
    """Repeated eigenvalues, which one slightly lighter edge may pull apart."""
    count = int(random.integers(3, 13))
    ring = lattice(random, (count,), wrap=True)
    spokes = from_pairs(count, np.zeros(count, dtype=int), np.arange(count))
    frame = [ring, spokes, clique(random, count)][random.integers(3)] * _orders(random, -6, 0)
    part = _part(random, nodes // count)
    first = Matrix(([1.0], ([0], [0])), shape=part.shape)
    makers: list[Callable[[], Matrix]] = [
        lambda: sparse.kron(sparse.eye_array(count), part) + sparse.kron(frame, first),
        lambda: sparse.kronsum(part, frame),
        lambda: lattice(random, (2,) * round(np.log2(nodes))),
        lambda: lattice(random, (round(nodes ** (1 / 2)),) * 2, wrap=True),
        lambda: lattice(random, (round(nodes ** (1 / 3)),) * 3, wrap=True),
    ]
    upper = sparse.triu(makers[random.integers(len(makers))](), format="csr")
    upper.eliminate_zeros()
    if random.integers(4):
        upper.data[random.integers(upper.nnz)] *= 1 - _orders(random, -3, -0.1)
    return Matrix(upper + upper.T)


def close_pairs(random: Generator, nodes: int, _: bool) -> Matrix:
    """Copies of one part hang on a host, by ties of nearly or, but for one, exactly one weight."""
    count = int(random.choice([2, 3, 4, 6, 10, 24]))
    part = _part(random, max(3, nodes // count // int(random.integers(2, 8))))
    host = _part(random, nodes - count * part.shape[0]) * _orders(random, 0, 3)
    gaps = random.random(count) if random.integers(2) else np.arange(count) == 0
    weights = _orders(random, -6, 0) * (1 - gaps * _orders(random, -4, -1))
    ties = [(0, index + 1, weight) for index, weight in enumerate(weights)]
    return _joined(random, [host] + [part] * count, ties)


def appendages(random: Generator, nodes: int, normalized: bool) -> Matrix:
    """Leaves and small parts, light or heavy, are each tied so as to have about one eigenvalue."""
    parts = [_part(random, nodes)]
    value, spread = _orders(random, -7, 0), _orders(random, -3, 0)
    ties = []
    for index in range(1, random.integers(3, 12)):
        size = int(random.choice([1, 2, 3, 8, 20] if not normalized else [2, 3, 8, 20]))
        part = clique(random, size) if size < 4 else _part(random, size)
        parts.append(part * _orders(random, -6, 0) * (1 if normalized else value * 1e7))
        mass = parts[-1].sum() if normalized else part.shape[0]
        ties.append((0, index, value * mass * (1 + spread * random.random())))
    return _joined(random, parts, ties)


def twelve_orders(random: Generator, nodes: int, _: bool) -> Matrix:
    """The weights are scattered over the edges, or follow a scale that each node has."""
    upper = sparse.triu(_part(random, nodes), format="coo")
    scale = 10 ** random.uniform(-3, 3, upper.shape[0])
    scattered = 10 ** random.uniform(-6, 6, upper.nnz)
    upper.data = scattered if random.integers(2) else scale[upper.row] * scale[upper.col]
    return Matrix(upper + upper.T)


def _gaussian(random: Generator, graph: Matrix, points: NDArray[Any]) -> Matrix:
    """The weights fall as far as doubles do, and may then be scaled far up or down."""
    upper = sparse.triu(graph, format="coo")
    squares = ((points[upper.row] - points[upper.col]) ** 2).sum(axis=1)
    weights = np.exp(-squares / np.median(squares) * _orders(random, -1, 1))
    upper.data = np.maximum(weights * random.choice([1, 1, 1e-290, 1e200]), 5e-324)
    return Matrix(upper + upper.T)


def images(random: Generator, nodes: int, _: bool) -> Matrix:
    """Discs under noise, with a few stray pixels."""
    side = round(nodes**0.5)
    places = np.indices((side, side)).reshape(2, -1).T / side
    shade = random.normal(scale=_orders(random, -1.7, -0.5), size=side * side)
    for _disc in range(random.integers(1, 5)):
        shade += np.linalg.norm(places - random.random(2), axis=1) < random.uniform(0.1, 0.4)
    shade[random.integers(side * side, size=random.integers(side))] += random.uniform(1, 4)
    return _gaussian(random, lattice(random, (side, side)), shade[:, None])


def outliers(random: Generator, nodes: int, _: bool) -> Matrix:
    """The nearest neighbours of clustered points with heavy tails."""
    dimensions = int(random.choice([2, 3, 10]))
    centres = random.normal(scale=2, size=(random.integers(1, 6), dimensions))
    noise = random.standard_t(random.choice([1.5, 3, 8]), size=(nodes, dimensions))
    points = random.choice(centres, nodes) + noise
    return _gaussian(random, neighbours(points, count=8), points)


FAMILIES: dict[str, Family] = {
    "faint bridges": faint_bridges,
    "symmetry": symmetry,
    "close pairs": close_pairs,
    "appendages": appendages,
    "twelve orders": twelve_orders,
    "images": images,
    "outliers": outliers,
}
