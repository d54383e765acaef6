"""scikit-learn estimators. As there, each takes points or, if "precomputed", their affinities."""

from collections.abc import Callable
from numbers import Integral
from typing import Any, Literal, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.cluster import KMeans
from sklearn.metrics import pairwise_kernels
from sklearn.neighbors import NearestNeighbors, kneighbors_graph
from sklearn.utils import check_scalar
from sklearn.utils.validation import check_non_negative, validate_data

from cutset._graph import Graph
from cutset._jobs import communities, info, laplacian, partition, spectrum
from cutset._options import Effort, nearest_tolerance, seed_from, threads_from
from cutset._read import read

PRECOMPUTED = ("precomputed", "precomputed_nearest_neighbors")
Affinity = str | Callable[..., Any]
Self = TypeVar("Self", bound="_GraphEstimator")


class _GraphEstimator(BaseEstimator):  # type: ignore[misc]
    affinity: Affinity
    random_state: Any
    n_jobs: int | None

    def fit(self: Self, X: Any, y: object = None) -> Self:
        """Fits the points or affinities in X. `y` is ignored."""
        formats = ["csr", "csc", "coo"]
        X = validate_data(self, X, accept_sparse=formats, dtype="numeric", ensure_min_samples=2)
        self.affinity_matrix_ = self._affinities(X)
        check_non_negative(self.affinity_matrix_, f"{type(self).__name__} as affinities")
        matrix = _without_diagonal(self.affinity_matrix_)
        self._solve(read(matrix, format="matrix", threads=threads_from(self.n_jobs)), X.dtype)
        return self

    def _affinities(self, X: Any) -> Any:
        if self.affinity in PRECOMPUTED and X.shape[0] != X.shape[1]:
            raise ValueError(f"with affinity={self.affinity!r}, X must be square, not {X.shape}")
        if self.affinity == "precomputed":
            return X
        if self.affinity not in ("nearest_neighbors", "precomputed_nearest_neighbors"):
            return self._kernel(X.astype(np.float64))  # In float32, exp(-104) is 0.
        count = min(self._neighbor_count(X.shape[0]), X.shape[0])
        if self.affinity == "nearest_neighbors":
            arcs = kneighbors_graph(X, count, include_self=True, n_jobs=self.n_jobs)
        else:
            search = NearestNeighbors(n_neighbors=count, n_jobs=self.n_jobs, metric="precomputed")
            arcs = search.fit(X).kneighbors_graph(X)
        return (arcs + arcs.T) / 2

    def _neighbor_count(self, samples: int) -> int:
        return int(check_scalar(self.n_neighbors, "n_neighbors", Integral, min_val=1))

    def _kernel(self, X: Any) -> Any:
        if callable(self.affinity):
            return self.affinity(X)
        return pairwise_kernels(X, metric=self.affinity, filter_params=True, gamma=self.gamma)

    def _solve(self, graph: Graph, dtype: np.dtype[Any]) -> None:
        raise NotImplementedError

    def _settings(self) -> dict[str, Any]:
        return {"seed": seed_from(self.random_state), "threads": threads_from(self.n_jobs)}

    def _eigenvectors(self, graph: Graph, count: int) -> NDArray[np.float64]:
        settings = self._settings()
        if self.eigen_tol not in ("auto", 0):
            settings["tol"] = nearest_tolerance(self.eigen_tol)
        return spectrum(graph, count, **settings).vectors

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        precomputed = self.affinity in PRECOMPUTED
        tags.input_tags.pairwise = tags.input_tags.positive_only = precomputed
        return tags


def _as_in_scikit_learn(vectors: NDArray[np.float64], graph: Graph) -> NDArray[np.float64]:
    """It makes each vector's largest entry positive, and averages an asymmetric matrix with its
    transpose where the engine adds them."""
    largest = vectors[np.abs(vectors).argmax(axis=0), np.arange(vectors.shape[1])]
    return np.asarray(vectors * np.sign(largest) * np.sqrt(2 if graph.directed else 1))


def _spread_components(graph: Graph, count: int, threads: int | None) -> NDArray[np.float64]:
    """Orthonormal eigenvectors of 0: the constant, and then such that no two components meet.

    The engine's are 0 outside one component each, which leaves all further ones at the origin.
    """
    matrix = laplacian(graph, "combinatorial", threads=threads)
    components, labels = connected_components(matrix, directed=False)
    volumes = np.bincount(labels, matrix.diagonal())
    roots = np.sqrt(np.where(volumes > 0, volumes, 1))  # An isolated node weighs 1.
    # Polynomials in a component's rank; heavy rows come first so that QR keeps the light ones.
    order = np.argsort(-roots, kind="stable")
    curve = np.polynomial.chebyshev.chebvander(np.linspace(-1, 1, components), count - 1)
    places = np.empty_like(curve)
    places[order] = np.linalg.qr(curve * roots[order, None])[0]
    return np.asarray((places / roots[:, None])[labels])


def _without_diagonal(matrix: Any) -> Any:
    """A point's affinity to itself is ignored, as in scikit-learn."""
    diagonal = matrix.diagonal()
    if not diagonal.any():
        return matrix
    if sparse.issparse(matrix):
        return matrix - sparse.diags_array(diagonal.astype(float))
    return matrix - np.diag(diagonal.astype(float))


class SpectralClustering(ClusterMixin, _GraphEstimator):  # type: ignore[misc]
    """Spectral clustering, with the parameters of `sklearn.cluster.SpectralClustering`.

    By default, and for "discretize", labels come from pivoted QR and are then refined on the
    normalized cut. "kmeans", or an `n_components` other than `n_clusters`, runs scikit-learn's
    k-means on the eigenvectors; `n_init`, `eigen_tol` and `verbose` apply only there.
    `eigen_solver` is accepted and ignored, as the engine has its own.

    Attributes:
        labels_: Each sample's cluster.
        affinity_matrix_: The graph that was clustered.
    """

    def __init__(
        self,
        n_clusters: int = 8,
        *,
        eigen_solver: str | None = None,
        n_components: int | None = None,
        random_state: Any = None,
        n_init: int = 10,
        gamma: float = 1.0,
        affinity: Affinity = "rbf",
        n_neighbors: int = 10,
        eigen_tol: float | Literal["auto"] = "auto",
        assign_labels: Literal["cluster_qr", "discretize", "kmeans"] = "cluster_qr",
        degree: float = 3,
        coef0: float = 1,
        kernel_params: dict[str, Any] | None = None,
        n_jobs: int | None = None,
        verbose: bool = False,
    ) -> None:
        self.n_clusters = n_clusters
        self.eigen_solver = eigen_solver
        self.n_components = n_components
        self.random_state = random_state
        self.n_init = n_init
        self.gamma = gamma
        self.affinity = affinity
        self.n_neighbors = n_neighbors
        self.eigen_tol = eigen_tol
        self.assign_labels = assign_labels
        self.degree = degree
        self.coef0 = coef0
        self.kernel_params = kernel_params
        self.n_jobs = n_jobs
        self.verbose = verbose

    def _kernel(self, X: Any) -> Any:
        settings = dict(self.kernel_params or {})
        if not callable(self.affinity):
            settings |= {"gamma": self.gamma, "degree": self.degree, "coef0": self.coef0}
        return pairwise_kernels(X, metric=self.affinity, filter_params=True, **settings)

    def _solve(self, graph: Graph, dtype: np.dtype[Any]) -> None:
        k = check_scalar(self.n_clusters, "n_clusters", Integral, min_val=1, max_val=len(graph))
        if self.assign_labels not in ("cluster_qr", "discretize", "kmeans"):
            raise ValueError(
                f"assign_labels is cluster_qr, discretize or kmeans, not {self.assign_labels!r}"
            )
        settings = self._settings()
        if self.assign_labels != "kmeans" and self.n_components in (None, k):
            self.labels_ = partition(graph, k, method="spectral", **settings).labels
            return
        count = k if self.n_components is None else self.n_components
        points = _as_in_scikit_learn(self._eigenvectors(graph, count), graph)
        means = KMeans(k, n_init=self.n_init, random_state=settings["seed"], verbose=self.verbose)
        self.labels_ = means.fit_predict(points)


class SpectralEmbedding(_GraphEstimator):
    """Laplacian eigenmaps, with the parameters of `sklearn.manifold.SpectralEmbedding`.

    `eigen_solver` is accepted and ignored, as the engine has its own. Each component of a
    disconnected graph gets a place of its own.

    Attributes:
        embedding_: A row of `n_components` coordinates for each sample.
        affinity_matrix_: The graph that was embedded.
    """

    def __init__(
        self,
        n_components: int = 2,
        *,
        affinity: Affinity = "nearest_neighbors",
        gamma: float | None = None,
        random_state: Any = None,
        eigen_solver: str | None = None,
        eigen_tol: float | Literal["auto"] = "auto",
        n_neighbors: int | None = None,
        n_jobs: int | None = None,
    ) -> None:
        self.n_components = n_components
        self.affinity = affinity
        self.gamma = gamma
        self.random_state = random_state
        self.eigen_solver = eigen_solver
        self.eigen_tol = eigen_tol
        self.n_neighbors = n_neighbors
        self.n_jobs = n_jobs

    def _neighbor_count(self, samples: int) -> int:
        # A sample is its own first neighbour, so fewer than two would join nothing.
        default = max(samples // 10, 2)
        self.n_neighbors_ = (
            default if self.n_neighbors is None else super()._neighbor_count(samples)
        )
        return self.n_neighbors_

    def _solve(self, graph: Graph, dtype: np.dtype[Any]) -> None:
        check_scalar(self.n_components, "n_components", Integral, min_val=1, max_val=len(graph) - 1)
        count, threads = self.n_components + 1, threads_from(self.n_jobs)
        vectors = self._eigenvectors(graph, count)
        if (zeros := min(info(graph, threads=threads).graph.components, count)) > 1:
            vectors[:, :zeros] = _spread_components(graph, zeros, threads)
        vectors = _as_in_scikit_learn(vectors[:, 1:], graph)
        # Coordinates grow as the affinities shrink, and may then need double precision.
        single = dtype == np.float32 and np.abs(vectors).max() <= np.finfo(np.float32).max
        self.embedding_: NDArray[Any] = vectors.astype(np.float32) if single else vectors

    def fit_transform(self, X: Any, y: object = None) -> NDArray[Any]:
        """Fits X and returns `embedding_`."""
        return self.fit(X).embedding_


class Leiden(ClusterMixin, _GraphEstimator):  # type: ignore[misc]
    """Clusters of high modularity in the neighbour graph; their number need not be known.

    Args:
        resolution: Higher values give more and smaller clusters.
        n_clusters: Instead of `resolution`, find exactly this many.
        affinity, n_neighbors, gamma: How points become a graph, as in `SpectralEmbedding`.

    Attributes:
        labels_: Each sample's cluster, numbered by falling size.
        n_clusters_: How many there are.
        modularity_: Their modularity.
        affinity_matrix_: The graph that was clustered.
    """

    def __init__(
        self,
        resolution: float = 1.0,
        *,
        n_clusters: int | None = None,
        affinity: Affinity = "nearest_neighbors",
        n_neighbors: int = 15,
        gamma: float | None = None,
        effort: Effort = "default",
        random_state: Any = None,
        n_jobs: int | None = None,
    ) -> None:
        self.resolution = resolution
        self.n_clusters = n_clusters
        self.affinity = affinity
        self.n_neighbors = n_neighbors
        self.gamma = gamma
        self.effort = effort
        self.random_state = random_state
        self.n_jobs = n_jobs

    def _solve(self, graph: Graph, dtype: np.dtype[Any]) -> None:
        result = communities(
            graph,
            resolution=self.resolution,
            k=self.n_clusters,
            effort=self.effort,
            **self._settings(),
        )
        self.labels_, self.n_clusters_ = result.labels, result.parts
        self.modularity_ = result.scores.modularity
