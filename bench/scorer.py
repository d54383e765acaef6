"""The one judge of every answer. It shares no code with cutset."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import scipy.linalg
from numpy.typing import ArrayLike, NDArray

from bench.graphs import Matrix


@dataclass(frozen=True)
class Scores:
    parts: int
    cut: float
    ratio_cut: float
    normalized_cut: float
    quotient_cut: float
    modularity: float
    imbalance: float
    smallest: int


def _divide(numerator: NDArray[Any], denominator: NDArray[Any]) -> NDArray[Any]:
    return np.where(denominator > 0, numerator, 0) / np.where(denominator > 0, denominator, 1)


def score(matrix: Matrix, labels: ArrayLike) -> Scores:
    """Scores a labelling, whose values may be anything. Only non-empty parts count."""
    _, part, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    if len(part) != matrix.shape[0]:
        raise ValueError(f"{len(part)} labels for {matrix.shape[0]} nodes")
    source_part = np.repeat(part, np.diff(matrix.indptr))
    crossing = source_part != part[matrix.indices]
    cuts = np.bincount(source_part[crossing], matrix.data[crossing], len(sizes))
    volumes = np.bincount(source_part, matrix.data, len(sizes))
    total = volumes.sum()
    return Scores(
        parts=len(sizes),
        cut=float(cuts.sum() / 2),
        ratio_cut=float((cuts / sizes).sum()),
        normalized_cut=float(_divide(cuts, volumes).sum()),
        quotient_cut=float(_divide(cuts, np.minimum(volumes, total - volumes)).max()),
        modularity=float(1 - cuts.sum() / total - ((volumes / total) ** 2).sum()),
        imbalance=float(sizes.max() / np.ceil(len(part) / len(sizes)) - 1),
        smallest=int(sizes.min()),
    )


def imbalance(weights: NDArray[Any], labels: NDArray[Any]) -> float:
    """The worst over the columns of whole node weights."""
    loads = np.array([np.bincount(labels, column) for column in weights.T])
    return float((loads.max(axis=1) / np.ceil(loads.mean(axis=1))).max() - 1)


def judge_eigenvectors(matrix: Matrix, vectors: NDArray[Any]) -> tuple[NDArray[Any], float]:
    """The eigenvalues of Lx = λDx in the span of these columns, and the largest residual.

    Each value is at or above the true one of its rank, so of two answers the lower is the better.
    """
    degrees = matrix.sum(axis=1)[:, None]
    vectors = vectors / np.sqrt((degrees * vectors**2).sum(axis=0))
    massed = degrees * vectors
    image = massed - matrix @ vectors
    residuals = (image - massed * (vectors * image).sum(axis=0)) / np.sqrt(degrees)
    values = scipy.linalg.eigvalsh(vectors.T @ image, vectors.T @ massed)
    return values, float(np.linalg.norm(residuals, axis=0).max())


def best_thresholds(matrix: Matrix, vector: NDArray[Any]) -> dict[str, float]:
    """For each two-way score, its least value over all thresholds on `vector`."""
    order = np.argsort(vector, kind="stable")
    rank = np.argsort(order)
    arcs = matrix.tocoo()
    # A node joining the lower side cuts its edges to later nodes and heals those to earlier ones.
    change = np.bincount(rank[arcs.row], arcs.data * np.sign(rank[arcs.col] - rank[arcs.row]))
    cuts = np.cumsum(change)[:-1]
    sizes = np.arange(1, len(order))
    volumes = np.cumsum(matrix.sum(axis=1)[order])[:-1]
    others = matrix.sum() - volumes
    return {
        "ratio_cut": float((cuts / sizes + cuts / sizes[::-1]).min()),
        "normalized_cut": float((cuts / volumes + cuts / others).min()),
        "quotient_cut": float((cuts / np.minimum(volumes, others)).min()),
    }
