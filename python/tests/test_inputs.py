import pickle

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import scipy.io
from scipy import sparse

import cutset


def combinatorial(graph, **options):
    return cutset.laplacian(graph, "combinatorial", **options).toarray()


def shuffled_rows(matrix):
    order = np.lexsort((-matrix.indices, matrix.tocoo().row))
    return sparse.csr_array((matrix.data[order], matrix.indices[order], matrix.indptr))


def as_igraph(graph):
    converted = igraph.Graph.from_networkx(graph)
    converted.vs["name"] = converted.vs["_nx_name"]
    return converted


def as_arrow(graph):
    return pa.table(nx.to_pandas_edgelist(graph)[["target", "weight", "source"]].to_dict("list"))


NAMED = {
    "networkx": lambda graph: graph,
    "networkx view": lambda graph: graph.subgraph(graph),
    "multigraph": nx.MultiGraph,
    "igraph": as_igraph,
    "triples": lambda graph: list(graph.edges(data="weight")),
    "generator": lambda graph: iter(graph.edges(data="weight")),
    "object array": lambda graph: np.array(list(graph.edges(data="weight")), object),
    "pandas": nx.to_pandas_edgelist,
    "categories": lambda graph: nx.to_pandas_edgelist(graph).astype({"source": "category"}),
    "polars": lambda graph: pl.DataFrame(nx.to_pandas_edgelist(graph).to_dict("list")),
    "arrow": as_arrow,
    "arrow batch": lambda graph: as_arrow(graph).to_batches()[0],
    "arrow stream": lambda graph: as_arrow(graph).to_reader(7),
    "labelled matrix": lambda graph: nx.to_pandas_adjacency(graph).iloc[:, ::-1],
}
NUMBERED = {
    "csr": lambda matrix: matrix,
    "csr_matrix": sparse.csr_matrix,
    "unsorted rows": shuffled_rows,
    **{name: lambda m, name=name: m.asformat(name) for name in ("csc", "coo", "lil", "dok", "bsr")},
    **{name: lambda m, name=name: m.astype(name) for name in ("float64", "float32", "uint8")},
    "dense": lambda matrix: matrix.toarray(),
    "nested lists": lambda matrix: matrix.toarray().tolist(),
    "edge array": lambda matrix: np.column_stack(sparse.find(sparse.triu(matrix))),
    "mirrored edges": lambda matrix: np.column_stack(sparse.find(matrix)).astype(float),
}


@pytest.mark.parametrize("form", NAMED)
def test_named_forms_give_the_same_graph(form, lesmis):
    graph = cutset.read(NAMED[form](lesmis))
    assert not graph.directed
    assert set(graph.nodes) == set(lesmis)
    expected = nx.laplacian_matrix(lesmis, graph.nodes).toarray()
    np.testing.assert_array_equal(combinatorial(graph), expected)


@pytest.mark.parametrize("form", NUMBERED)
def test_numbered_forms_give_the_same_graph(form, lesmis):
    graph = cutset.read(NUMBERED[form](nx.to_scipy_sparse_array(lesmis)))
    assert not graph.directed
    assert graph.nodes == list(range(77))
    np.testing.assert_array_equal(combinatorial(graph), nx.laplacian_matrix(lesmis).toarray())


@pytest.mark.parametrize("seed", range(40))
def test_a_matrix_means_what_its_matrix_market_file_does(seed, tmp_path):
    random = np.random.default_rng(seed)
    dense = random.integers(0, 3, (7, 7)) * (random.random((7, 7)) < 0.5)
    matrix = sparse.csr_array(dense + dense.T if seed % 2 else dense, dtype=float)
    scipy.io.mmwrite(tmp_path / "a.mtx", matrix, symmetry="general")
    labels = random.integers(0, 3, 7)
    options = [{}, {"unweighted": True}, {"directed": True}, {"directed": False}, {}][seed % 5]
    expected = cutset.score(tmp_path / "a.mtx", labels, **options)
    for form in (matrix, matrix.tocsc(), matrix.toarray()):
        result = cutset.score(form, labels, **options)
        assert (result.graph, result.scores) == (expected.graph, pytest.approx(expected.scores))


@pytest.mark.parametrize("dtype", [bool, np.uint8, np.int64, np.float32, np.float64])
@pytest.mark.parametrize("least", [-1, 0, 1])
def test_a_sparse_matrix_means_what_toarray_shows(dtype, least):
    def seen(matrix, options):
        try:
            graph = cutset.read(matrix, **options)
        except ValueError:
            return "negative"
        return cutset.info(graph).graph, combinatorial(graph).tolist()

    random = np.random.default_rng(0)
    for options in [{}, {"weight": None}, {"abs_weights": True}, {"repeats": "max"}] * 5:
        values = (64 * random.integers(least, 4, 24)).astype(dtype)
        matrix = sparse.csr_array((values, random.integers(0, 4, 24), range(0, 25, 6)), (4, 4))
        before = pickle.dumps((matrix.data, matrix.indices))
        for form in (matrix, matrix.T, matrix.tocoo(), matrix.copy().tobsr((2, 2))):
            assert seen(form, options) == seen(form.toarray(), options)
        assert pickle.dumps((matrix.data, matrix.indices)) == before


def test_duplicates_that_cancel_are_no_negative_weight():
    matrix = sparse.csr_array(([6.0, -5, 6, -5], [1, 1, 0, 0], [0, 2, 4]), shape=(2, 2))
    assert cutset.info(matrix).graph.total_weight == 1


@pytest.mark.parametrize("dtype", [np.int64, np.uint8, np.uint64, np.float32])
def test_an_index_array_has_every_node_up_to_its_largest(dtype):
    index = np.array([[1, 2, 4, 5, 5, 6], [2, 1, 5, 4, 6, 5]], dtype)
    assert cutset.communities(index).to_sets() == [{4, 5, 6}, {1, 2}, {0}, {3}]
    assert cutset.info(index).graph.total_weight == 3
    expected = combinatorial(sparse.coo_array((np.ones(6), index.astype(int)), (9, 9)))
    table = pd.DataFrame({"source": index[0], "target": index[1]})
    for form in (index, index.T, index.T.tolist(), table):
        np.testing.assert_array_equal(combinatorial(form, num_nodes=9), expected)
    for edges in range(4):
        graph = cutset.read(index[:, [0, 2, 4][:edges]], num_nodes=np.int64(9))
        assert (graph.nodes, cutset.info(graph).graph.edges) == (list(range(9)), edges)


def test_igraphs_clusterings_list_indices_whatever_the_names():
    club = nx.karate_club_graph()
    for name in (str, int, "v{}".format):
        edges = [(name(u), name(v)) for u, v in club.edges]
        named, plain = igraph.Graph.TupleList(edges), nx.Graph(edges)
        converted = igraph.Graph.from_networkx(plain)
        for source, others in ((named, [plain, edges[::-1]]), (converted, [plain])):
            found = source.community_fastgreedy().as_clustering()
            for graph in (source, *others):
                for form in (found, found.as_cover()):
                    scored = cutset.score(graph, form, truth=found)
                    assert scored.scores.modularity == pytest.approx(found.modularity)
            if name is not int:
                scored = cutset.score(source.get_adjacency_sparse(), found)
                assert scored.scores.modularity == pytest.approx(found.modularity)
    with pytest.raises(ValueError, match="listed twice"):
        cutset.score(named, igraph.VertexCover(named, [range(20), range(19, 34)]))


def test_arrow_gives_labels_and_weights_too(triangles):
    table = pa.table({"part": list("yyyxxx"), "node": [6, 5, 4, 3, 2, 1]})
    weights = pa.array([2, 1, 1, 1, 1, 1])
    for labels in (table, table["part"]):
        scored = cutset.score(triangles, labels, node_weights=weights)
        assert scored.scores.ratio_cut == pytest.approx(1 / 4 + 1 / 3)
    with pytest.raises(ValueError, match="label is missing"):
        cutset.score(triangles, pa.array([0, 0, 0, 1, 1, None]))


def test_a_table_of_another_kind_is_not_read_by_position():
    class Table:
        columns = ("weight", "source", "target")

        def __array__(self):
            return np.ones((5, 3))

    with pytest.raises(TypeError, match="pandas or Polars"):
        cutset.read(Table())


def test_rounding_does_not_make_a_matrix_directed(lesmis):
    matrix = nx.to_numpy_array(lesmis)
    noisy = matrix * (1 + 1e-15 * np.random.default_rng(0).normal(size=matrix.shape))
    for form in (noisy, sparse.csr_array(noisy)):
        np.testing.assert_allclose(combinatorial(form), combinatorial(matrix))
    assert cutset.read(np.triu(noisy) - np.tril(noisy), abs_weights=True).directed
    matrix[0, 1] *= 1.01
    assert cutset.read(matrix).directed


def test_the_input_is_left_as_it_was(lesmis):
    matrix = shuffled_rows(nx.to_scipy_sparse_array(lesmis, dtype=float))
    before = pickle.dumps((matrix.data, matrix.indices))
    cutset.read(matrix, abs_weights=True)
    assert pickle.dumps((matrix.data, matrix.indices)) == before


@pytest.mark.parametrize(
    ("edges", "nodes"),
    [
        ([(30, 10), (20, 10)], [10, 20, 30]),
        ([(2**70, -1), (5, -1)], [-1, 5, 2**70]),
        ([("007", 7), ("7", "NA")], ["007", 7, "7", "NA"]),
        ([((0, 1), (0, 0))], [(0, 1), (0, 0)]),
        (np.array([[2**64 - 1, 3]], np.uint64), [3, 2**64 - 1]),
        (np.array([["b", "a"], ["a", "c"]]), ["b", "a", "c"]),
        (np.array([[0, 1, 2, 3], [1, 2, 3, 9]]).T, [0, 1, 2, 3, 9]),
        (np.array([list("abcd"), list("bcde")]), list("abcde")),
        (pd.DataFrame({"from": [2**60 + 1], "to": [2**60], "weight": [0.5]}), [2**60, 2**60 + 1]),
        (np.array([["2020", "2019"]], "datetime64[ns]"), list(pd.to_datetime(["2020", "2019"]))),
        ([], []),
    ],
)
def test_nodes_come_back_as_they_went_in(edges, nodes):
    assert cutset.communities(edges).nodes == nodes


def test_a_files_names_are_text(tmp_path):
    (tmp_path / "ü.txt").write_text("10 2\n2 1\n")
    assert cutset.read(tmp_path / "ü.txt").nodes == ["1", "2", "10"]


def test_parallel_edges_add_up_even_if_they_look_like_mirrors():
    assert cutset.info([(0, 1), (1, 0)]).graph.total_weight == 1
    assert cutset.info([(0, 1), (1, 0)], repeats="sum").graph.total_weight == 2
    assert cutset.info(nx.MultiGraph([(0, 1), (1, 0)])).graph.total_weight == 2
    assert cutset.info(igraph.Graph([(0, 1), (1, 0)])).graph.total_weight == 2


def test_columns_and_attributes_can_be_named():
    table = pd.DataFrame({"year": [1999], "b": ["x"], "a": ["y"], "calls": [3]})
    assert cutset.info(table, source="a", target="b", weight="calls").graph.total_weight == 3
    graph = nx.Graph([(0, 1, {"weight": 5, "calls": 3}), (1, 2, {})])
    weights = [
        cutset.info(graph, weight=name).graph.total_weight for name in ("weight", "calls", None)
    ]
    assert weights == [6, 4, 2]


def test_node_weights_replace_counts(triangles):
    for weights in ([2, 1, 1, 1, 1, 1], {6: 1, 5: 1, 4: 1, 3: 1, 2: 1, 1: 2}):
        result = cutset.score(triangles, [0, 0, 0, 1, 1, 1], node_weights=weights)
        assert result.scores.ratio_cut == pytest.approx(1 / 4 + 1 / 3)


def corrupt(field, index, value, layout="csr"):
    matrix = sparse.csr_array(np.ones((4, 4))).asformat(layout)
    getattr(matrix, field)[index] = value
    return matrix


@pytest.mark.parametrize(
    ("graph", "options", "error", "message"),
    [
        (None, {}, TypeError, "cannot make a graph"),
        ({"a": "b"}, {}, TypeError, "list, set or dict of its neighbours"),
        (["ab", "bc"], {}, TypeError, "cannot make a graph"),
        ("no-such-file.csv", {}, FileNotFoundError, "no-such-file.csv"),
        (np.zeros(4), {}, ValueError, "two dimensions"),
        (np.zeros((4, 5)), {}, ValueError, "format='matrix', two_mode=True"),
        (np.ones((3, 3)), {}, ValueError, "format='edges' or format='matrix'"),
        (np.ones((4, 4), complex), {}, TypeError, "real numbers"),
        (np.full((4, 4), np.nan), {}, ValueError, "not a finite"),
        (-np.ones((4, 4)), {}, ValueError, "negative"),
        (np.array([[0, np.nan]]), {}, ValueError, "name is missing"),
        (sparse.csr_array((4, 5)), {}, ValueError, "square"),
        (corrupt("indices", 3, 99), {}, ValueError, "there is no node"),
        (corrupt("indices", 0, -1, "csc"), {}, ValueError, "there is no node"),
        (corrupt("indptr", 2, 10**6), {}, ValueError, "indptr|index pointer|offsets"),
        (corrupt("indptr", 2, 10**6), {"weight": None}, ValueError, "offsets"),
        (np.array([[0, 1, 2, 3], [1, 2, 3, -1]]), {}, ValueError, "-1 is no index.*transpose"),
        (np.array([[0, 1, 2, 3], [1, 2, 3, 2**40]]), {}, ValueError, "no index.*transpose"),
        (np.array([[0, 1, 2, 3], [1, 2, 3, 4]]), {"num_nodes": 4}, ValueError, "from 0 to 3"),
        ([(0, 1)], {"num_nodes": -1}, ValueError, "num_nodes must be"),
        ([(0, 1)], {"num_nodes": 2.5}, TypeError, "integer"),
        ([("a", "b")], {"num_nodes": 2}, ValueError, "whole numbers"),
        (nx.path_graph(3), {"num_nodes": 4}, ValueError, "its own 3 nodes"),
        (corrupt("row", 2, 10**6, "coo"), {}, ValueError, "index|indices"),
        (corrupt("data", 0, np.inf), {}, ValueError, "not a finite"),
        ([(0, 1), (1, 2, 3)], {}, ValueError, "edge 1"),
        ([("a", None)], {}, ValueError, "name is missing"),
        ([("a", "b", -1)], {}, ValueError, "from a to b.*abs_weights"),
        ([("a", "b", "heavy")], {}, ValueError, "real numbers"),
        (pd.DataFrame({"source": ["a"], "target": [pd.NA]}), {}, ValueError, "name is missing"),
        (pl.DataFrame({"source": [1], "target": [2], "weight": [None]}), {}, ValueError, "nan"),
        (pd.DataFrame({"source": [1], "target": [2]}), {"weight": "w"}, ValueError, "'w'"),
        (nx.Graph([(0, 1, {"weight": "2"})]), {}, ValueError, "real numbers, not '2'"),
        (nx.path_graph(3), {"weight": "wieght"}, ValueError, "wieght"),
        (nx.path_graph(3), {"node_weights": [1, 2]}, ValueError, "2 weights for 3 nodes"),
        (nx.path_graph(3), {"node_weights": [1, -2, 1]}, ValueError, "node 1"),
        (nx.path_graph(3), {"repeats": "mean"}, ValueError, "repeats must be one of"),
        (nx.path_graph(3), {"wieght": "w"}, TypeError, "wieght"),
    ],
)
def test_bad_input_is_refused_with_its_cause(graph, options, error, message):
    with pytest.raises(error, match=message):
        cutset.read(graph, **options)


def test_a_bad_file_names_its_line(tmp_path):
    (tmp_path / "g.csv").write_text("source,target,weight\na,b,1\nb,c,-1\n")
    with pytest.raises(cutset.ParseError, match=r"g\.csv, line 3"):
        cutset.read(tmp_path / "g.csv")


@pytest.mark.parametrize(
    "name", [str, lambda i: (i, "x"), lambda i: -(2**70) * i, lambda i: i + 0.5]
)
def test_many_names_are_numbered_as_a_dict_would(name):
    pairs = np.random.default_rng(0).integers(3000, size=(5000, 2)).tolist()
    edges = [(name(u), name(v)) for u, v in pairs]
    expected = list(dict.fromkeys(node for edge in edges for node in edge))
    if isinstance(name(1), int):
        expected.sort()
    graph = cutset.read(edges, repeats="sum")
    assert graph.nodes == expected
    peer = nx.laplacian_matrix(nx.MultiGraph(edges), expected)
    assert abs(cutset.laplacian(graph, "combinatorial") - peer).max() == 0
