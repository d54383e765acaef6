import numpy as np
import pytest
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
