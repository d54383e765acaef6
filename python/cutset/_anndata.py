"""Clusters of cells, where scanpy expects them."""

from typing import Any

from cutset._jobs import communities
from cutset._results import Partition


def leiden(
    adata: Any,
    resolution: float = 1.0,
    *,
    key_added: str = "leiden",
    neighbors_key: str | None = None,
    obsp: str | None = None,
    random_state: int = 0,
    **options: Any,
) -> Partition:
    """Clusters an AnnData object's neighbour graph in place, as `scanpy.tl.leiden` does.

    Writes the labels to `adata.obs[key_added]` as the categories "0", "1", ... by falling size, and
    the settings and the modularity to `adata.uns[key_added]`.

    Args:
        neighbors_key: The `key_added` of `scanpy.pp.neighbors`, if one was given.
        obsp: Instead of `neighbors_key`, the name of an adjacency matrix in `adata.obsp`.
        options: Keywords of `communities`, such as `k` or `effort`.
    """
    import pandas as pd

    if obsp is not None and neighbors_key is not None:
        raise ValueError("pass obsp or neighbors_key, not both")
    if obsp is None:
        usual = f"{neighbors_key}_connectivities" if neighbors_key else "connectivities"
        obsp = adata.uns.get(neighbors_key or "neighbors", {}).get("connectivities_key", usual)
    if obsp not in adata.obsp:
        raise ValueError(f"adata.obsp has no {obsp!r}; run scanpy.pp.neighbors first")

    options = {"seed": random_state, "format": "matrix", **options}
    result = communities(adata.obsp[obsp], resolution=resolution, **options)
    categories = [str(part) for part in range(result.labels.max(initial=-1) + 1)]
    adata.obs[key_added] = pd.Categorical.from_codes(result.labels, pd.Index(categories))
    adata.uns[key_added] = {
        "params": {"resolution": result.resolution, "random_state": options["seed"]},
        "modularity": result.scores.modularity,
    }
    return result
