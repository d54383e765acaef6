"""Graphs with planted groups, which a share of the edges ignores. They come with their groups."""

from typing import Any, TypeAlias

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from bench.generators import _from_networkit, _networkit, from_pairs
from bench.graphs import Matrix

Planted: TypeAlias = tuple[Matrix, NDArray[Any]]


def block_model(random: Generator, nodes: int, degree: int, blocks: int, mixing: float) -> Planted:
    """Equal blocks. A share `mixing` of the edges ends anywhere, so at 1 the graph is random."""
    count = nodes * degree // 2
    sources = random.integers(nodes, size=count)
    inside = random.integers(nodes // blocks, size=count) * blocks + sources % blocks
    targets = np.where(random.random(count) < mixing, random.integers(nodes, size=count), inside)
    return from_pairs(nodes, sources, targets), np.arange(nodes) % blocks


def lfr(random: Generator, nodes: int, degree: int, largest: int, mixing: float) -> Planted:
    """Power laws of degrees and of group sizes. A share `mixing` of the edges leaves its group."""
    generator = _networkit(random).generators.LFRGenerator(nodes)
    generator.generatePowerlawDegreeSequence(degree, min(10 * degree, largest // 2), -2)
    generator.generatePowerlawCommunitySizeSequence(largest // 10, largest, -1)
    generator.setMu(mixing)
    return _from_networkit(generator.generate()), np.array(generator.getPartition().getVector())
