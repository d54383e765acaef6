"""`positive`, `two_mode`, `nodes` and `node_weights`, and dicts, Parquet and tensors as inputs."""

import sys
from types import SimpleNamespace

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from scipy import sparse

import cutset


@pytest.fixture
def written(tmp_path):
    """What networkx finds in the GraphML that cutset writes of an input."""

    def write(source, /, **options):
        cutset.convert(source, tmp_path / "out.graphml", **options)
        return nx.read_graphml(tmp_path / "out.graphml")

    return write


def weights(graph):
    ends = tuple if graph.is_directed() else frozenset
    return {ends(map(str, (u, v))): w for u, v, w in graph.edges(data="weight", default=1)}


class Tensor:
    """Like torch's on a graphics card, with a gradient: numpy takes it only after both steps."""

    def __init__(self, values, steps=()):
        self.values, self.steps = np.asarray(values), steps

    def detach(self):
        return Tensor(self.values, (*self.steps, "detach"))

    def cpu(self):
        return Tensor(self.values, (*self.steps, "cpu"))

    def __array__(self, dtype=None, copy=None):
        assert set(self.steps) == {"detach", "cpu"}
        return self.values


def data(edge_index, num_nodes=None, **tensors):
    """As in PyTorch Geometric, the usual attributes are None where they were not given."""
    given = {name: Tensor(values) for name, values in tensors.items()}
    fields = {"edge_weight": None, "edge_attr": None, **given}
    return SimpleNamespace(edge_index=Tensor(edge_index), num_nodes=num_nodes, **fields)


def as_data(graph):
    arcs = np.array(list(graph.to_directed().edges(data="weight")))
    return data(arcs[:, :2].T.astype(int), len(graph), edge_weight=arcs[:, 2])


FORMS = {
    "networkx": lambda graph: graph,
    "igraph": igraph.Graph.from_networkx,
    "triples": lambda graph: list(graph.edges(data="weight")),
    "view": lambda graph: graph.edges(data=True),
    "pandas": nx.to_pandas_edgelist,
    "dense": nx.to_numpy_array,
    "sparse": nx.to_scipy_sparse_array,
    "dict of dicts": nx.to_dict_of_dicts,
    "adj": lambda graph: graph.adj,
    "dict of weights": lambda g: {u: {v: g[u][v]["weight"] for v in g[u]} for u in g},
    "data": as_data,
}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_positive_drops_edges_and_keeps_nodes(form, written):
    graph = nx.Graph()
    graph.add_weighted_edges_from([(0, 1, 2), (1, 2, 3), (2, 3, -1), (0, 2, -5)])
    with pytest.raises(ValueError, match="positive=True"):
        cutset.read(form(graph))
    kept = written(form(graph), positive=True)
    assert (len(kept), weights(kept)) == (4, {frozenset("01"): 2, frozenset("12"): 3})
    kept = written(form(graph), positive=True, unweighted=True)
    assert weights(kept) == {frozenset("01"): 1, frozenset("12"): 1}
    assert "Dropped: 2 edges of negative weight." in cutset.info(form(graph), positive=True).notes
    with pytest.raises(ValueError, match=r"excludes .abs_weights"):
        cutset.read(form(graph), positive=True, abs_weights=True)


@pytest.mark.parametrize("form", [np.array, sparse.csr_array, sparse.csc_matrix, sparse.coo_array])
def test_a_rectangular_matrix_has_two_modes(form, written):
    cells = np.random.default_rng(1).integers(0, 3, (7, 5))
    cells[3], cells[:, 4] = 0, 0
    with pytest.raises(ValueError, match="two_mode=True"):
        cutset.read(form(cells))
    expected = nx.bipartite.from_biadjacency_matrix(sparse.csr_array(cells))
    expected = nx.relabel_nodes(expected, lambda u: f"L{u}" if u < 7 else f"R{u - 7}")
    graph = written(form(cells), two_mode=True)
    assert list(graph.nodes(data=True)) == list(expected.nodes(data=True))
    assert weights(graph) == weights(expected)


def test_two_modes_of_lists(written):
    pairs = [(7, 7), (7, 8), (8, 7)]
    assert cutset.read(pairs, two_mode=True).nodes == ["L7", "R7", "R8", "L8"]
    table = pd.DataFrame(pairs, columns=["user", "film"])
    graph = written(table, two_mode=True, source="user", target="film")
    assert dict(graph.nodes(data="bipartite")) == {
        "user:7": 0,
        "film:7": 1,
        "film:8": 1,
        "user:8": 0,
    }
    assert graph.number_of_edges() == 3
    assert cutset.read([(1, ("a", 2)), (3, ("a", 2))], two_mode=True).nodes == [1, ("a", 2), 3]
    assert cutset.read({1: [1], 2: []}, two_mode=True).nodes == ["L1", "R1", "L2"]
    indices = np.array([[0, 0, 1, 1], [0, 3, 0, 1]])
    assert cutset.read(indices, two_mode=True).nodes == ["L0", "L1", "R0", "R1", "R2", "R3"]
    with pytest.raises(ValueError, match="from 1 to 2"):
        cutset.read(np.array([[0, 0, 0, 1], [0, 0, -1, 0], [0] * 4]), two_mode=True)


def test_a_graph_with_its_own_nodes_needs_their_sides(written):
    women = nx.davis_southern_women_graph()
    assert dict(written(women, two_mode=True).nodes(data=True)) == dict(women.nodes(data=True))
    graph = written(igraph.Graph.Full_Bipartite(1, 2), two_mode=True)
    assert [side for _, side in graph.nodes(data="bipartite")] == [0, 1, 1]
    for source in (nx.path_graph(3), igraph.Graph.Ring(3), data([[0], [1]])):
        with pytest.raises(ValueError, match="two_mode"):
            cutset.read(source, two_mode=True)


PEOPLE = pd.DataFrame({"load": [4, 1, 1.5, 1], "who": [3, 9, 2, 1], "team": ["x", None, "y", "y"]})


def test_nodes_from_frames_and_files(tmp_path, written):
    PEOPLE.to_csv(tmp_path / "nodes.csv", index=False)
    PEOPLE.to_parquet(tmp_path / "nodes.parquet")
    (tmp_path / "g.edges").write_text("1 2\n2 3\n")
    for nodes in (
        PEOPLE,
        PEOPLE.set_index("who"),
        PEOPLE.set_index("who").rename_axis(None),
        PEOPLE.set_axis([5, 7, 8, 11]),
        PEOPLE.astype({"who": float}),
        pl.from_pandas(PEOPLE),
        pa.table(PEOPLE),
        tmp_path / "nodes.csv",
        tmp_path / "nodes.parquet",
    ):
        assert cutset.read([(1, 2), (2, 3)], nodes=nodes).nodes == [3, 9, 2, 1]
        assert cutset.read(nx.path_graph([1, 2, 3]), nodes=nodes).nodes == [1, 2, 3, 9]
        assert cutset.read(tmp_path / "g.edges", nodes=nodes).nodes == list("3921")
        graph = written([(1, 2), (2, 3)], nodes=nodes, node_weights="load")
        assert weights(graph).keys() == {frozenset("12"), frozenset("23")}
        assert graph.nodes["2"] == {"load": 1.5, "team": "y", "nodeweight": 1.5}
        assert graph.nodes["9"] == {"load": 1, "nodeweight": 1}
    with pytest.raises(OSError, match="input"):
        cutset.communities([(1, 2)], nodes=tmp_path / "nodes.csv", output=tmp_path / "nodes.csv")


def test_nodes_from_lists():
    nodes = [(0, 1), "z", (0, 0)]
    assert cutset.read([((0, 0), (0, 1))], nodes=nodes).nodes == nodes
    assert cutset.read([(2, 1)], nodes=np.arange(4)).nodes == [0, 1, 2, 3]
    assert cutset.read(nx.path_graph(2).edges, nodes=nx.empty_graph(3).nodes).nodes == [0, 1, 2]
    matrix = nx.to_numpy_array(nx.path_graph(4))
    assert cutset.partition(matrix, 2, nodes=[1, 2, 3, 4]).to_sets() in (
        [{1, 2}, {3, 4}],
        [{3, 4}, {1, 2}],
    )
    with pytest.raises(ValueError, match="no column clearly names"):
        cutset.read(matrix, nodes=list("abc"))


def test_a_doubtful_table_of_nodes_is_asked_about():
    table = pd.DataFrame({"rank": [1, 2, 3], "code": [3, 1, 2]})
    with pytest.raises(ValueError, match="node_column") as caught:
        cutset.read([(1, 2), (2, 3)], nodes=table)
    orders = [
        cutset.read([(1, 2), (2, 3)], nodes=table, **way).nodes for way in caught.value.advice
    ]
    assert orders == [[1, 2, 3], [3, 1, 2]]


def test_node_weights_by_attribute(tmp_path):
    line = nx.path_graph(5)
    nx.set_node_attributes(line, dict(enumerate([4, 1, 1, 1, 1])), "load")
    nx.write_graphml(line, tmp_path / "line.graphml")
    tensors = data(np.array(line.to_directed().edges).T, 5, load=[4, 1, 1, 1, 1])
    for source in (line, igraph.Graph.from_networkx(line), tmp_path / "line.graphml", tensors):
        parts = cutset.partition(source, 2, node_weights="load")
        assert sorted(map(len, parts.to_sets())) == [1, 4]
        with pytest.raises(ValueError, match="'lode'"):
            cutset.read(source, node_weights="lode")
    line.add_node(5)
    with pytest.raises(ValueError, match="node 5 has no weight"):
        cutset.read(line, node_weights="load")


@pytest.mark.parametrize("kind", [list, set, tuple, np.array])
def test_a_dict_of_neighbours_is_read_as_networkx_reads_it(kind, written):
    random = np.random.default_rng(2)
    lists = {u: kind(random.choice(14, u % 5, False).tolist()) for u in range(12)}
    for directed, make in ((None, nx.Graph), (True, nx.DiGraph)):
        expected = nx.from_dict_of_lists(lists, make)
        graph = written(lists, directed=directed)
        assert (set(graph), weights(graph)) == (set(map(str, expected)), weights(expected))


def test_dicts_with_weights(written):
    multi = nx.MultiGraph([(0, 1, {"weight": 2}), (0, 1, {"weight": 3}), (1, 2, {}), (2, 2, {})])
    expected = {frozenset("01"): 5, frozenset("12"): 1, frozenset("2"): 1}
    assert weights(written(nx.to_dict_of_dicts(multi))) == expected
    uneven = {"a": {"b": 1}, "b": {"a": 4}}
    with pytest.raises(ValueError, match="directed=True"):
        cutset.read(uneven)
    assert weights(written(uneven, directed=True)) == {("a", "b"): 1, ("b", "a"): 4}
    assert weights(written(uneven, repeats="max")) == {frozenset("ab"): 4}


def test_a_dict_that_may_be_columns_is_asked_about():
    columns = {"source": [1, 2], "target": [2, 3]}
    with pytest.raises(ValueError, match="data frame"):
        cutset.read(columns)
    assert cutset.read(columns, format="adjlist").nodes == ["source", "target", 1, 2, 3]


TIES = pd.DataFrame({"source": ["a", "b"], "weight": [2, 3], "target": ["b", "c"]})


@pytest.mark.parametrize("hidden", [None, "pyarrow"])
@pytest.mark.parametrize("name", ["g.parquet", "g.feather", "parquet.bin", "feather.bin"])
def test_parquet_and_feather(name, hidden, tmp_path, monkeypatch):
    (TIES.to_parquet if "parquet" in name else TIES.to_feather)(tmp_path / name)
    if hidden:
        monkeypatch.setitem(sys.modules, hidden, None)
    assert cutset.info(tmp_path / name).graph["total_weight"] == 5
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    monkeypatch.setitem(sys.modules, "polars", None)
    with pytest.raises(ValueError, match="install pyarrow or Polars"):
        cutset.read(tmp_path / name)


def test_what_only_looks_like_parquet(tmp_path):
    (tmp_path / "genes.txt").write_text("PAR1 F2\nF2 PAR1")
    assert cutset.read(tmp_path / "genes.txt", header=False).nodes == ["PAR1", "F2"]
    (tmp_path / "cut.parquet").write_bytes(TIES.to_parquet()[:-20])
    with pytest.raises(ValueError, match=r"cut\.parquet cannot be read as Parquet"):
        cutset.read(tmp_path / "cut.parquet")


def test_geometric_data(written):
    both_ways = [[0, 1, 1, 2], [1, 0, 2, 1]]
    graph = written(data(both_ways, 5, edge_attr=[[2], [2], [3], [3]]))
    assert (len(graph), weights(graph)) == (5, {frozenset("01"): 2, frozenset("12"): 3})
    assert weights(written(data([[2, 0], [0, 1]]))) == {("2", "0"): 1, ("0", "1"): 1}
    features = cutset.info(data(both_ways, edge_attr=np.ones((4, 3)) * 9))
    assert features.graph["total_weight"] == 2
    assert "Not used: edge_attr" in features.notes[0]
    assert cutset.info(data(both_ways, flow=[4] * 4), weight="flow").graph["total_weight"] == 8
    assert len(cutset.read(Tensor(both_ways))) == 3
    with pytest.raises(ValueError, match="no index of a node"):
        cutset.read(data(both_ways, 2))
