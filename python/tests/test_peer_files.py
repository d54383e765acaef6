"""A file that NumPy, SciPy or networkx saves is the graph that they had in memory."""

import json
import zipfile

import networkx as nx
import numpy as np
import pytest
import scipy.sparse as sp

import cutset

REALS = ["i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "f2", "f4", "f8", "g"]


@pytest.fixture
def seen(tmp_path):
    """All that cutset makes of an input: its direction, its nodes in order, and its edges."""

    def look(source, **options):
        cutset.convert(source, tmp_path / "seen.json", **options)
        return json.loads((tmp_path / "seen.json").read_text())

    return look


def saved(folder, array, version=None):
    with (folder / "a.npy").open("wb") as file:
        np.lib.format.write_array(file, array, version)
    return folder / "a.npy"


@pytest.mark.parametrize("dtype", [order + kind for order in "<>" for kind in REALS])
def test_arrays_of_any_type_and_order(tmp_path, seen, dtype):
    rng = np.random.default_rng(1)
    square = rng.integers(0, 4, (7, 7))
    arrays = [square, square + square.T, 1 - np.eye(3), 1 - np.eye(2)]
    arrays += [rng.integers(0, 99, shape) for shape in [(9, 2), (9, 3), (2, 9), (1, 2), (2, 1)]]
    for array in arrays:
        for order, version in [("C", (1, 0)), ("F", (2, 0)), ("F", (3, 0))]:
            path = saved(tmp_path, array.astype(dtype, order), version)
            assert seen(path) == seen(array.astype(int))


def test_values_that_need_their_whole_type(tmp_path, seen):
    rng = np.random.default_rng(2)
    for array in [
        np.array([[2**64 - 1, 3], [2**63, 2**31], [3, 2**31 - 1]], np.uint64).tolist(),
        [[-5, 2**40], [7, -5], [7, 8]],
    ]:
        nodes = seen(saved(tmp_path, np.array(array, "u8" if array[0][0] > 0 else "i8")))["nodes"]
        assert [int(node["id"]) for node in nodes] == sorted({u for row in array for u in row})
    for array in [
        np.array([["Zoë", "7"], ["😀", "Zoë"], ["7", "007"]], ">U5"),
        (rng.random((9, 9)) ** 9).astype("f2"),
        rng.random((5, 5)) < 0.5,
        rng.random((300, 300)).T,
        rng.integers(0, [10**12, 10**12, 10**6], (40000, 3)).astype("i8", "F"),
    ]:
        assert seen(saved(tmp_path, array)) == seen(array)
    waves = rng.integers(0, 3, (5, 5)) * (3 + 4j)
    assert seen(saved(tmp_path, waves.astype(">c8")), abs_weights=True) == seen(abs(waves))


@pytest.mark.parametrize("shape", [(2, 2), (3, 3), (2, 3)])
def test_a_small_array_is_asked_about(tmp_path, seen, shape):
    array = np.arange(np.prod(shape)).reshape(shape)
    with pytest.raises(cutset.ParseError, match="could be"):
        cutset.read(saved(tmp_path, array))
    assert seen(tmp_path / "a.npy", format="edgelist") == seen(array, format="edges")
    if shape[0] == shape[1]:
        assert seen(tmp_path / "a.npy", format="matrix") == seen(array, format="matrix")


@pytest.mark.parametrize(
    ("array", "cause"),
    [
        (np.array(sp.eye(3).tocsr()), "pickled"),
        (np.zeros(3, "i4,i4"), "named fields"),
        (np.zeros((4, 4), "M8[s]"), "neither a number nor text"),
        (np.ones((4, 4), complex), "complex"),
        (np.full((9, 2), 0.5), "not a whole number"),
        (np.ones((4, 5)), "two_mode"),
    ],
)
def test_other_arrays_are_refused(tmp_path, array, cause):
    with pytest.raises(cutset.ParseError, match=cause):
        cutset.read(saved(tmp_path, array))


@pytest.mark.parametrize("form", ["csr", "csc", "coo", "dia", "bsr"])
@pytest.mark.parametrize("compressed", [True, False])
def test_sparse_matrices(tmp_path, seen, form, compressed):
    rng = np.random.default_rng(3)
    path = tmp_path / "a.npz"

    def save(dense):
        matrix = sp.bsr_array(dense, blocksize=(2, 3)) if form == "bsr" else sp.coo_array(dense)
        sp.save_npz(path, matrix.asformat(form), compressed)
        return path

    dense = rng.integers(-2, 4, (12, 12)) * (rng.random((12, 12)) < 0.3)
    for matrix in (abs(dense), abs(dense + dense.T) / 4, dense > 0, 0 * dense):
        for options in ({}, {"directed": True}, {"directed": False}, {"unweighted": True}):
            assert seen(save(matrix), **options) == seen(matrix, **options)
    assert seen(save(dense), positive=True) == seen(dense.clip(0))
    wide = abs(dense[:4])
    sides = seen(save(wide), two_mode=True)
    assert len(sides["nodes"]) == 16
    assert [tuple(edge.values()) for edge in sides["edges"]] == [
        (f"L{u}", f"R{v}", weight) for (u, v), weight in np.ndenumerate(wide) if weight
    ]
    assert seen(saved(tmp_path, wide), two_mode=True) == sides


@pytest.mark.parametrize("dtype", ["?", "i1", "u1", "i8", "f4"])
def test_entries_at_one_place_add_up_as_scipy_shows_them(tmp_path, seen, dtype):
    rng = np.random.default_rng(4)
    values = (rng.integers(-1, 3, 60) * 50).astype(dtype)
    rows, columns = np.sort(rng.integers(0, 5, 60)), rng.integers(0, 5, 60)
    for matrix in [
        sp.coo_array((values, (rows, columns))),
        sp.csc_array((values, columns, rows.searchsorted(range(6)))),
    ]:
        sp.save_npz(tmp_path / "a.npz", matrix)
        for option in ("abs_weights", "unweighted"):
            options = {option: True, "repeats": "max"}
            assert seen(tmp_path / "a.npz", **options) == seen(matrix.toarray(), **options)


def test_other_archives(tmp_path, seen, monkeypatch):
    monkeypatch.setattr(zipfile, "ZIP64_LIMIT", 10)  # As for arrays of gigabytes.
    dense = np.triu(np.arange(25).reshape(5, 5))
    path = tmp_path / "a.npz"
    sp.save_npz(path, sp.csr_array(dense))
    assert b"PK\6\6" in path.read_bytes()
    assert seen(path) == seen(dense)
    np.savez(path, dense)
    assert seen(path) == seen(dense)
    coords = np.argwhere(dense).T
    np.savez(path, format="coo", shape=dense.shape, coords=coords, data=dense[dense > 0])
    assert seen(path) == seen(dense)


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
@pytest.mark.parametrize("key", ["links", "edges"])
def test_node_link_both_ways(tmp_path, seen, kind, key):
    rng = np.random.default_rng(5)
    names = ["Zoë", 'a"b\\', "NaN", "7", " ", "alone"]
    graph = kind()
    graph.add_nodes_from(names)
    for u, v in rng.integers(0, 5, (20, 2)):
        graph.add_edge(names[u], names[v], weight=float(rng.integers(0, 9)) / 4, seen=float("nan"))
    path = tmp_path / "a.json"
    path.write_text(json.dumps(nx.node_link_data(graph, edges=key)))
    assert seen(path) == seen(graph)

    result = cutset.communities(path, output=tmp_path / "parts.json")
    back = nx.node_link_graph(json.loads((tmp_path / "parts.json").read_text()), edges="edges")
    assert back.is_directed() == graph.is_directed()
    assert dict(back.nodes(data="part")) == result.to_dict()
    assert (nx.to_numpy_array(back) == nx.to_numpy_array(graph)).all()


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("delimiter", " ,;\t")
def test_adjacency_lists(tmp_path, seen, directed, delimiter):
    graph = nx.gnm_random_graph(60, 50, seed=6, directed=directed)
    graph.add_edge(3, 3)
    nx.write_adjlist(graph, tmp_path / "a.txt", delimiter=delimiter)
    assert seen(tmp_path / "a.txt", directed=directed) == seen(graph)
