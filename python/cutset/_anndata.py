"""Clusters of cells, where scanpy expects them."""

from typing import Any

from cutset._jobs import communities
from cutset._options import seed_from, threads_from

# leidenalg's classes that maximise modularity. The second has no resolution.
MODULARITY_CLASSES = ("RBConfigurationVertexPartition", "ModularityVertexPartition")


def leiden(
    adata: Any,
    resolution: float | None = 1.0,
    *,
    use: Any = None,
    out: Any = False,
    rng: Any = None,
    n_jobs: int | None = None,
    use_weights: bool = True,
    key_added: str | None = None,
    neighbors_key: str | None = None,
    obsp: str | None = None,
    adjacency: Any = None,
    random_state: Any = None,
    copy: bool = False,
    flavor: str | None = None,
    n_iterations: int = -1,
    objective_function: str = "modularity",
    partition_type: type | None = None,
    restrict_to: None = None,
    **options: Any,
) -> Any:
    """Clusters an AnnData object's neighbour graph in place, as `scanpy.tl.leiden` does.

    Writes the labels to `adata.obs["leiden"]` as the categories "0", "1", ... by falling size, and
    the settings and the modularity to `adata.uns["leiden"]`. Returns the `Partition`.

    Args:
        use: Another graph than that of `scanpy.pp.neighbors`, as in `A.obsp["k"]` or "obsp.k".
        obsp: Instead of `use`, the graph's name in `adata.obsp`.
        neighbors_key: Instead of either, the `key_added` of `scanpy.pp.neighbors`.
        adjacency: Instead of these, the matrix itself.
        out: Another place for the labels, as in `A.obs["k"]`; or True to only return them.
        key_added: Instead of `out`, the name to use for "leiden".
        rng, random_state: Either gives a seed or a numpy generator; by default the seed is 0.
        n_jobs: A positive value limits the threads.
        use_weights: If false, every edge weighs 1.
        copy: Write to a copy of `adata` and return that.
        flavor, n_iterations: Accepted and ignored; `effort` sets how long the search goes on.
        objective_function, partition_type: Must ask for modularity.
        restrict_to: Must be None.
        options: Keywords of `communities`, such as `k` or `effort`.
    """
    import pandas as pd

    _at_most_one(use=use, adjacency=adjacency, obsp=obsp, neighbors_key=neighbors_key)
    _at_most_one(rng=rng, random_state=random_state)
    if restrict_to is not None:
        raise ValueError("restrict_to is not supported; pass adata[those_cells] instead")
    if objective_function.lower() != "modularity" or (
        partition_type is not None and partition_type.__name__ not in MODULARITY_CLASSES
    ):
        raise ValueError("objective_function and partition_type must ask for modularity")
    key = "leiden" if key_added is None else key_added
    if not isinstance(out, bool):
        _at_most_one(out=out, key_added=key_added)
        key = _column_of_obs(out)
    if adjacency is None:
        adjacency = _neighbors(adata, neighbors_key, obsp if use is None else _key_of_obsp(use))

    options = {
        "seed": seed_from(random_state if rng is None else rng),
        "threads": threads_from(n_jobs),
        "format": "matrix",
        "unweighted": not use_weights,
        **options,
    }
    result = communities(adjacency, resolution=1 if resolution is None else resolution, **options)
    numbers = pd.Index(result.labels[result.labels >= 0]).unique().sort_values()
    labels = pd.Categorical.from_codes(numbers.get_indexer(result.labels), numbers.map(str))
    if out is True:
        return labels
    adata = adata.copy() if copy else adata
    adata.obs[key] = labels
    adata.uns[key] = {
        "params": {"resolution": result.resolution, "random_state": options["seed"]},
        "modularity": result.scores.modularity,
    }
    return adata if copy else result


def _at_most_one(**keywords: object) -> None:
    given = [name for name, value in keywords.items() if value is not None]
    if len(given) > 1:
        raise ValueError(f"pass only one of {' and '.join(given)}")


def _column_of_obs(out: Any) -> str:
    from anndata.acc import A

    place = A.resolve(out) if isinstance(out, str) else out
    if getattr(place, "acc", None) != A.obs or not isinstance(place.idx, str):
        raise TypeError(f"out must be a column of obs, as in A.obs['k'], not {out!r}")
    return place.idx


def _key_of_obsp(use: Any) -> str:
    from anndata.acc import A, GraphAcc

    place = A.resolve(use) if isinstance(use, str) else use
    if not isinstance(place, GraphAcc) or place.dim != "obs":
        raise TypeError(f"use must be a graph in obsp, as in A.obsp['k'], not {use!r}")
    return str(place.k)


def _neighbors(adata: Any, neighbors_key: str | None, obsp: str | None) -> Any:
    if obsp is None:
        usual = f"{neighbors_key}_connectivities" if neighbors_key else "connectivities"
        obsp = adata.uns.get(neighbors_key or "neighbors", {}).get("connectivities_key", usual)
    if obsp not in adata.obsp:
        raise ValueError(f"adata.obsp has no {obsp!r}; run scanpy.pp.neighbors first")
    return adata.obsp[obsp]
