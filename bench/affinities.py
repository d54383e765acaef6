"""Graphs whose weights are similarities over many orders of magnitude: images and points."""

from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from scipy import ndimage, sparse
from scipy.spatial import KDTree

from bench.generators import Maker
from bench.graphs import Matrix


def pixel_graph(image: NDArray[Any], sharpness: float, floor: float) -> Matrix:
    """Joins pixels that touch by the exponential of their difference, as scikit-learn does."""
    from sklearn.feature_extraction.image import img_to_graph

    steps = Matrix(sparse.triu(img_to_graph(image), 1))
    steps.data = np.exp(-sharpness * steps.data / image.std()) + floor
    return steps + steps.T


def photograph(_: Generator, name: str, step: int, sharpness: float = 10) -> Matrix:
    import skimage.data

    image = getattr(skimage.data, name)().astype(float)
    grey = image.mean(axis=2) if image.ndim == 3 else image
    return pixel_graph(ndimage.gaussian_filter(grey, step / 2)[::step, ::step], sharpness, 1e-6)


def mosaic(random: Generator, side: int, tiles: int, noise: float) -> Matrix:
    """Flat tiles under noise."""
    pixels = np.indices((side, side)).reshape(2, -1).T
    tile = KDTree(random.random((tiles, 2)) * side).query(pixels)[1].reshape(side, side)
    return pixel_graph(random.random(tiles)[tile] + random.normal(0, noise, tile.shape), 8, 1e-9)


def gaussian_neighbours(points: NDArray[Any], count: int = 10, width: float = 1) -> Matrix:
    """One Gaussian for all, `width` median distances wide, so that outliers hang by threads."""
    distance, index = KDTree(points).query(points, k=range(2, count + 2))
    weights = np.exp(-((distance / (width * np.median(distance))) ** 2) / 2) + 1e-12
    offsets = np.arange(len(points) + 1) * count
    arcs = Matrix((weights.ravel(), index.ravel(), offsets), shape=(len(points), len(points)))
    return arcs.maximum(arcs.T)


def blobs(random: Generator, nodes: int, dimensions: int, width: float = 1) -> Matrix:
    centres = random.normal(scale=2, size=(12, dimensions))
    points = random.choice(centres, nodes) + random.normal(size=(nodes, dimensions))
    return gaussian_neighbours(points, width=width)


def roll(random: Generator, nodes: int) -> Matrix:
    from sklearn.datasets import make_swiss_roll

    points = make_swiss_roll(nodes, noise=0.4, random_state=random.integers(2**31))[0]
    return gaussian_neighbours(points, width=0.5)


def scatter(random: Generator, nodes: int) -> Matrix:
    return gaussian_neighbours(random.random((nodes, 2)), width=0.4)


def digits(_: Generator) -> Matrix:
    from sklearn.datasets import load_digits

    return gaussian_neighbours(load_digits().data, width=0.4)


IMAGES: dict[str, Maker] = {
    "coins": partial(photograph, name="coins", step=5),
    "camera": partial(photograph, name="camera", step=4),
    "astronaut": partial(photograph, name="astronaut", step=4, sharpness=20),
    "page": partial(photograph, name="page", step=2, sharpness=5),
    "mosaic": partial(mosaic, side=100, tiles=12, noise=0.03),
    "mosaic-noisy": partial(mosaic, side=60, tiles=5, noise=0.15),
}
POINTS: dict[str, Maker] = {
    "blobs-2d": partial(blobs, nodes=8000, dimensions=2),
    "blobs-3d": partial(blobs, nodes=5000, dimensions=3, width=0.5),
    "blobs-10d": partial(blobs, nodes=6000, dimensions=10, width=0.4),
    "roll": partial(roll, nodes=8000),
    "scatter": partial(scatter, nodes=10_000),
    "digits": digits,
}
