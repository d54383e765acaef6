import inspect

import anndata
import networkx as nx
import numpy as np
import pandas as pd
import pytest

import cutset

CLIQUES = np.repeat(np.arange(4), 5).astype(str).tolist()


@pytest.fixture
def cells():
    made = anndata.AnnData(obs=pd.DataFrame(index=[f"cell{i}" for i in range(20)]))
    made.obsp["connectivities"] = nx.to_scipy_sparse_array(nx.ring_of_cliques(4, 5), dtype=float)
    return made


def test_leiden_writes_where_scanpy_reads(tmp_path):
    cells = anndata.AnnData(obs=pd.DataFrame(index=[f"cell{i}" for i in range(60)]))
    with pytest.raises(ValueError, match=r"scanpy\.pp\.neighbors"):
        cutset.leiden(cells)
    ring = nx.to_scipy_sparse_array(nx.ring_of_cliques(12, 5), dtype=np.float32)
    cells.obsp["connectivities"] = cells.obsp["wide_connectivities"] = ring
    cutset.leiden(cells)
    cutset.leiden(cells, k=3, neighbors_key="wide", key_added="coarse")
    cells.write_h5ad(tmp_path / "cells.h5ad")
    cells = anndata.read_h5ad(tmp_path / "cells.h5ad")
    assert list(cells.obs["leiden"].cat.categories) == [str(part) for part in range(12)]
    assert (
        cells.obs["leiden"][::5].tolist() == cells.obs["leiden"].to_numpy().reshape(12, 5).T
    ).all()
    assert cells.obs["coarse"].nunique() == 3
    assert cells.uns["leiden"]["params"]["resolution"] == 1


@pytest.mark.parametrize(
    "keywords",
    [
        {"key_added": None, "restrict_to": None, "partition_type": None, "random_state": None},
        {"rng": 1, "n_jobs": -1, "flavor": "networkit", "directed": False},
        {"rng": np.random.default_rng(0), "n_jobs": 2, "directed": True},
        {"rng": np.random.SeedSequence(0), "objective_function": "Modularity"},
        {"random_state": np.random.RandomState(0), "directed": None},
        {"resolution": None, "partition_type": type("ModularityVertexPartition", (), {})},
    ],
)
def test_scanpys_keywords_are_taken(keywords, cells, tmp_path):
    cutset.leiden(cells, **keywords)
    assert cells.obs.to_dict("list") == {"leiden": CLIQUES}
    cells.write_h5ad(tmp_path / "cells.h5ad")


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"objective_function": "CPM"}, "modularity"),
        ({"partition_type": type("CPMVertexPartition", (), {})}, "modularity"),
        ({"restrict_to": ("leiden", ["0"])}, "restrict_to"),
        ({"rng": 0, "random_state": 0}, "only one of rng and random_state"),
    ],
)
def test_what_would_need_another_answer_is_refused(keywords, message, cells):
    with pytest.raises(ValueError, match=message):
        cutset.leiden(cells, **keywords)


def test_labels_can_be_returned_instead(cells):
    assert list(cutset.leiden(cells, out=True)) == CLIQUES
    assert cells.obs.empty and not cells.uns


def test_accessors_choose_the_graph_and_the_column(cells):
    A = pytest.importorskip("anndata.acc").A
    cells.obsp["ring"] = cells.obsp.pop("connectivities")
    cutset.leiden(cells, use=A.obsp["ring"], out=A.obs["a"])
    cutset.leiden(cells, use="obsp.ring", out="obs.b")
    assert cells.obs.to_dict("list") == {"a": CLIQUES, "b": CLIQUES}
    for keywords in ({"use": A.varp["ring"]}, {"out": A.var["a"]}, {"out": A.obsm["a"]}):
        with pytest.raises(TypeError, match="must be a"):
            cutset.leiden(cells, **keywords)


@pytest.mark.filterwarnings("ignore")
def test_every_keyword_of_scanpys_is_known():
    theirs = inspect.signature(pytest.importorskip("scanpy").tl.leiden).parameters
    ours = inspect.signature(cutset.leiden).parameters
    assert theirs.keys() - ours.keys() == {"directed", "clustering_args"}
