"""Clusters of cells, where scanpy expects them."""

from typing import Any, Literal

from cutset._jobs import communities


def leiden(
    adata: Any,
    resolution: float = 1.0,
    *,
    key_added: str = "leiden",
    neighbors_key: str | None = None,
    obsp: str | None = None,
    random_state: int = 0,
    adjacency: Any = None,
    use_weights: bool = True,
    copy: bool = False,
    flavor: Literal["leidenalg", "igraph"] | None = None,
    n_iterations: int = -1,
    **options: Any,
) -> Any:
    """Clusters an AnnData object's neighbour graph in place, as `scanpy.tl.leiden` does.

    Writes the labels to `adata.obs[key_added]` as the categories "0", "1", ... by falling size, and
    the settings and the modularity to `adata.uns[key_added]`.

    Args:
        neighbors_key: The `key_added` of `scanpy.pp.neighbors`, if one was given.
        obsp: Instead of `neighbors_key`, the name of an adjacency matrix in `adata.obsp`.
        adjacency: Instead of either, the matrix itself.
        use_weights: If false, every edge weighs 1.
        copy: Write to a copy of `adata` and return that, instead of the `Partition`.
        flavor, n_iterations: Accepted and ignored; `effort` sets how long the search goes on.
        options: Keywords of `communities`, such as `k` or `effort`.
    """
    import pandas as pd

    if sum(given is not None for given in (adjacency, obsp, neighbors_key)) > 1:
        raise ValueError("pass only one of adjacency, obsp and neighbors_key")
    if adjacency is None:
        adjacency = _neighbors(adata, neighbors_key, obsp)

    options = {"seed": random_state, "format": "matrix", "unweighted": not use_weights, **options}
    result = communities(adjacency, resolution=resolution, **options)
    adata = adata.copy() if copy else adata
    categories = [str(part) for part in range(result.labels.max(initial=-1) + 1)]
    adata.obs[key_added] = pd.Categorical.from_codes(result.labels, pd.Index(categories))
    adata.uns[key_added] = {
        "params": {"resolution": result.resolution, "random_state": options["seed"]},
        "modularity": result.scores.modularity,
    }
    return adata if copy else result


def _neighbors(adata: Any, neighbors_key: str | None, obsp: str | None) -> Any:
    if obsp is None:
        usual = f"{neighbors_key}_connectivities" if neighbors_key else "connectivities"
        obsp = adata.uns.get(neighbors_key or "neighbors", {}).get("connectivities_key", usual)
    if obsp not in adata.obsp:
        raise ValueError(f"adata.obsp has no {obsp!r}; run scanpy.pp.neighbors first")
    return adata.obsp[obsp]
