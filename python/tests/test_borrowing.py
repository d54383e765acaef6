"""A job reads a sparse matrix in place, and nothing that outlives the call depends on it."""

import gc
import weakref

import numpy as np
import pytest
from scipy import sparse

import cutset
from cutset._read import borrow

NODES = 300


def weighted(directed=False):
    matrix = sparse.triu(sparse.random(NODES, NODES, 0.05, random_state=1), 1)
    matrix = sparse.csr_array(matrix if directed else matrix + matrix.T)
    matrix.sort_indices()
    return matrix


def spoil(matrix):
    matrix.data[:] = np.nan
    matrix.indices[:] = 2**30
    matrix.indptr[:] = -1


def lent(matrix, **options):
    arrays = borrow(matrix, options)._lent
    names = "indptr", "indices", "data"
    return [n for n in names if any(np.shares_memory(a, getattr(matrix, n)) for a in arrays)]


def test_only_what_is_fit_for_use_is_borrowed():
    matrix = weighted()
    assert lent(matrix) == lent(matrix.tocsc()) == lent(weighted(True)) == ["indices", "data"]
    assert lent(matrix, unweighted=True) == lent(matrix.astype(np.float32)) == ["indices"]
    assert lent(matrix + sparse.identity(NODES, format="csr")) == []
    assert len(borrow(matrix.astype(bool), {})._lent) == 1  # Not the ones, as doubles.


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"largest_component": True},
        {"node_weights": np.arange(1.0, NODES + 1)},
        {"nodes": [f"n{u}" for u in range(NODES)]},
        {"nodes": list(range(NODES + 2))},
    ],
)
def test_results_and_graphs_outlive_the_matrix(directed, options, tmp_path):
    expected = cutset.communities(cutset.read(weighted(directed), **options))
    expected.write(tmp_path / "expected.graphml")
    matrix = weighted(directed)
    graph, result = cutset.read(matrix, **options), cutset.communities(matrix, **options)
    spoil(matrix)
    values = weakref.ref(matrix.data)
    del matrix
    gc.collect()
    assert values() is None
    for found in result, cutset.communities(graph):
        assert repr(found) == repr(expected)
        found.write(tmp_path / "found.graphml")
        assert (tmp_path / "found.graphml").read_text() == (
            tmp_path / "expected.graphml"
        ).read_text()


def test_converted_arrays_last_through_the_call():
    matrix = weighted().astype(np.float32)
    expected = cutset.laplacian(cutset.read(matrix)).toarray()
    assert (cutset.laplacian(matrix).toarray() == expected).all()


def test_unsorted_rows_stay_as_they_are():
    matrix = weighted()
    order = np.lexsort((-matrix.indices, matrix.tocoo().row))
    unsorted = sparse.csr_array((matrix.data[order], matrix.indices[order], matrix.indptr))
    assert cutset.info(unsorted).graph == cutset.info(matrix).graph
    assert (unsorted.indices == matrix.indices[order]).all()
    assert (unsorted.data == matrix.data[order]).all()
