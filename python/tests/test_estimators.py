import numpy as np
import pytest
from scipy import linalg
from sklearn import datasets, manifold, metrics
from sklearn.utils.estimator_checks import parametrize_with_checks

import cutset


# One check asks for two clusters from the constant eigenvector alone.
@pytest.mark.filterwarnings("ignore:Number of distinct clusters")
@parametrize_with_checks(
    [
        cutset.SpectralClustering(),
        cutset.SpectralEmbedding(),
        cutset.SpectralEmbedding(affinity="precomputed"),
        cutset.Leiden(),
    ]
)
def test_scikit_learns_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize(
    "estimator",
    [
        cutset.SpectralClustering(2, affinity="nearest_neighbors"),
        cutset.SpectralClustering(2, gamma=30, assign_labels="kmeans"),
        cutset.Leiden(n_clusters=2),
    ],
)
def test_two_moons_are_told_apart(estimator):
    points, moon = datasets.make_moons(500, noise=0.07, random_state=0)
    assert metrics.adjusted_rand_score(moon, estimator.fit_predict(points)) > 0.98


@pytest.mark.filterwarnings("ignore:Array is not symmetric")
@pytest.mark.parametrize(
    "affinity",
    ["nearest_neighbors", "rbf", "precomputed", metrics.pairwise.rbf_kernel],
)
def test_the_embedding_is_scikit_learns(affinity):
    data = np.random.default_rng(0).random((120, 120 if affinity == "precomputed" else 3))
    expected = manifold.SpectralEmbedding(3, affinity=affinity).fit_transform(data)
    found = cutset.SpectralEmbedding(3, affinity=affinity, eigen_tol=1e-10).fit_transform(data)
    np.testing.assert_allclose(found, expected, atol=1e-7)


@pytest.mark.parametrize(
    "estimator",
    [cutset.SpectralClustering(3), cutset.Leiden(affinity="rbf", gamma=1, n_clusters=3)],
)
def test_single_precision_does_not_underflow_the_kernel(estimator):
    points = datasets.make_blobs(90, n_features=64, centers=3, random_state=0)[0].astype("float32")
    expected = estimator.fit_predict(points.astype(float))
    np.testing.assert_array_equal(estimator.fit_predict(points), expected)
    assert np.count_nonzero(estimator.affinity_matrix_) > 90 * 29


@pytest.mark.parametrize("affinity", ["nearest_neighbors", "rbf"])
def test_the_embedding_keeps_single_precision(affinity):
    points = np.random.default_rng(0).normal(size=(60, 3)).astype(np.float32)
    estimator = cutset.SpectralEmbedding(affinity=affinity, n_neighbors=10)
    found = estimator.fit_transform(points)
    assert found.dtype == np.float32
    np.testing.assert_allclose(found, estimator.fit_transform(points.astype(float)), atol=1e-6)


@pytest.mark.parametrize("dimensions", [1, 2, 6])
@pytest.mark.parametrize("components", [2, 3, 5, 300])
def test_the_embedding_keeps_components_apart(components, dimensions):
    random = np.random.default_rng(components)
    blocks = [random.random((4, 4)) * 10.0 ** random.integers(-6, 1) for _ in range(components)]
    matrix = linalg.block_diag(*blocks)
    np.fill_diagonal(matrix, 0)
    estimator = cutset.SpectralEmbedding(dimensions, affinity="precomputed", eigen_tol=1e-10)
    found = estimator.fit_transform(matrix)
    assert len(np.unique(found[::4, 0].astype(np.float32))) == components

    weights = (matrix + matrix.T) / 2
    degrees = np.diag(weights.sum(axis=1))
    values = linalg.eigvalsh(degrees - weights, degrees)[1 : dimensions + 1]
    np.testing.assert_allclose(found.T @ degrees @ found, np.eye(dimensions), atol=1e-8)
    np.testing.assert_allclose(found.T @ (degrees - weights) @ found, np.diag(values), atol=1e-8)
    np.testing.assert_allclose(degrees.diagonal() @ found, 0, atol=1e-8)


def test_isolated_points_get_places_of_their_own():
    matrix = linalg.block_diag(np.ones((3, 3)), np.zeros((4, 4)))
    found = cutset.SpectralEmbedding(affinity="precomputed").fit_transform(matrix)
    assert len(np.unique(found.round(9), axis=0)) == 5


@pytest.mark.parametrize("affinity", ["precomputed", "precomputed_nearest_neighbors"])
@pytest.mark.parametrize("kind", ["SpectralClustering", "SpectralEmbedding", "Leiden"])
def test_points_are_no_precomputed_affinities(kind, affinity):
    with pytest.raises(ValueError, match="must be square"):
        getattr(cutset, kind)(2, affinity=affinity).fit(np.ones((12, 3)))
