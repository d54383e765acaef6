"""Inputs that are easily taken for something else."""

import html
import io
import re

import anndata
import igraph
import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pytest

import cutset


def adjacency(graph, **options):
    laplacian = cutset.laplacian(graph, "combinatorial", **options).toarray()
    return np.diag(laplacian.diagonal()) - laplacian


def total_weight(graph, **options):
    return cutset.info(graph, **options).graph.total_weight


def saved(frame, **options):
    return io.BytesIO(frame.to_csv(**options).encode())


MATRIX_FRAMES = {
    "as made": lambda frame: frame,
    "labels in the index": lambda frame: pd.read_csv(saved(frame), index_col=0),
    "labels in a column": lambda frame: pd.read_csv(saved(frame)),
    "no row labels": lambda frame: pd.read_csv(saved(frame, index=False)),
    "empty cells": lambda frame: pd.read_csv(saved(frame.replace(0, np.nan))),
    "nullable": lambda frame: frame.replace(0, np.nan).astype("Int64"),
    "shuffled columns": lambda frame: frame.iloc[:, ::-1].reset_index(),
    "polars": lambda frame: pl.read_csv(saved(frame)),
    "polars without row labels": lambda frame: pl.read_csv(saved(frame, index=False)),
}


@pytest.mark.parametrize("form", MATRIX_FRAMES)
@pytest.mark.parametrize("name", [int, lambda node: node + 5, "n{}".format])
@pytest.mark.parametrize("size", [3, 4, 34])
def test_a_matrix_in_a_data_frame(form, name, size):
    club = nx.relabel_nodes(nx.karate_club_graph().subgraph(range(size)), name)
    graph = cutset.read(MATRIX_FRAMES[form](nx.to_pandas_adjacency(club)))
    assert list(map(str, graph.nodes)) == list(map(str, club))
    np.testing.assert_array_equal(adjacency(graph), nx.to_numpy_array(club))


def test_a_frame_that_could_be_either_asks():
    crossed = pd.crosstab(pd.Series(list("abc")), pd.Series(list("bcd")))
    numbered = pd.crosstab(pd.Series([1, 2, 3, 4]), pd.Series([7, 8, 8, 7]))
    square = pd.DataFrame({"a": [1, 2], "b": [2, 3]})
    attended = pd.read_csv(saved(pd.DataFrame(np.eye(6, 4), list("abcdef"), list("wxyz"))))
    for frame in (numbered, attended):
        with pytest.raises(ValueError, match="the reading that you mean") as asked:
            cutset.read(frame)
        assert any(way.get("format") == "matrix" for way in asked.value.advice)
        assert all(len(cutset.read(frame, **way)) > 0 for way in asked.value.advice)
    path = cutset.read(crossed, directed=False)
    assert path.nodes == list("abcd")
    np.testing.assert_array_equal(adjacency(path), nx.to_numpy_array(nx.path_graph(4)))
    assert cutset.read(square).nodes == [1, 2, 3]


def test_tables_of_numbers_stay_edges():
    square = pd.DataFrame({"source": [0, 1], "target": [1, 0]})
    assert cutset.read(square).nodes == [0, 1]
    calls = pd.DataFrame({"user1": range(9), "user2": range(1, 10)})
    for table in (calls, calls[::-1], calls[calls.user1 != 4], pl.DataFrame(dict(calls))):
        assert cutset.read(table).nodes == list(range(10))


def test_lists_that_could_be_each_nodes_neighbours_ask():
    cube = [[node ^ 1, node ^ 2, node ^ 4] for node in range(8)]
    for lists in (cube, np.array(cube)):
        with pytest.raises(ValueError, match="neighbours") as asked:
            cutset.read(lists)
        assert [total_weight(lists, **way) for way in asked.value.advice] == [28, 12]
    with pytest.raises(ValueError, match="format='adjlist'"):
        cutset.read([[1], [0, 2], [1]])
    assert total_weight([[0, 1], [1, 2], [2, 0], [2, 3]]) == 4


def test_an_array_has_the_layout_of_a_file(tmp_path):
    ring = [(node, (node + 1) % 12) for node in range(12)]
    contacts = np.array([(1_700_000_000 + 20 * i, *edge) for i, edge in enumerate(ring)])
    assert cutset.read(contacts).nodes == list(range(12))
    np.save(tmp_path / "late.npy", contacts[:, ::-1])
    for late in (contacts[:, ::-1], tmp_path / "late.npy"):
        with pytest.raises(ValueError, match="may or may not be the weight") as asked:
            cutset.read(late)
        assert total_weight(late, **asked.value.advice[1]) == 12


def test_an_index_may_hold_nodes():
    calls = pd.DataFrame({"source": [*"abcd"], "target": [*"bcde"], "weight": [1, 2, 3, 3]})
    both = calls.set_index(["source", "target"])
    for table in (calls.set_index("source"), both, both.unstack(fill_value=0)):
        assert (sorted(cutset.read(table).nodes), total_weight(table)) == ([*"abcde"], 9)
    went = pd.DataFrame([[1, 0, 6, 0], [0, 2, 0, 0], [0, 7, 0, 1]], [30, 10, 20], [*"wxyz"])
    for table in (went, went.rename_axis("id").reset_index()):
        assert cutset.read(table, two_mode=True).nodes == [30, 10, 20, *"wxyz"]
    with pytest.raises(ValueError, match="looks like a header"):
        cutset.read([["source", "target"], ["a", "b"], ["b", "c"]])


def test_zeros_and_ones_of_two_modes_ask():
    went = np.array([[1, 0], [1, 1], [0, 1], [1, 0]])
    with pytest.raises(ValueError, match="format='matrix'"):
        cutset.read(went, two_mode=True)
    assert len(cutset.read(went, two_mode=True, format="matrix")) == 6


def test_an_undirected_edge_is_two_arcs(tmp_path):
    table = pd.DataFrame({"Source": [1, 2], "Target": [2, 3], "Type": ["Undirected", "Directed"]})
    table.to_csv(tmp_path / "gephi.csv", index=False)
    for mixed in (table, tmp_path / "gephi.csv"):
        assert (total_weight(mixed), total_weight(mixed, directed=True)) == (2, 3)
    for path in (nx.path_graph(3), igraph.Graph([(0, 1), (1, 2)])):
        assert total_weight(path, directed=True) == 4


def test_errors_have_their_facts_as_fields(tmp_path):
    (path := tmp_path / "a --b.csv").write_text("from,to,weight\nx,y,1\nx,y --z,-1\n")
    with pytest.raises(cutset.ParseError, match=r"a --b.csv.*`abs_weights=True`") as caught:
        cutset.read(path)
    assert (caught.value.file, caught.value.line) == (str(path), 3)
    assert {"positive": True} in caught.value.advice
    with pytest.raises(cutset.InvalidEdge, match="from x to y --z: ") as caught:
        cutset.read([("x", "y", 1), ("x", "y --z", -1)])
    assert caught.value.edge == 1


def test_a_multigraphs_keys_are_not_weights():
    graph = nx.MultiGraph([(1, 2, {"weight": 4}), (1, 2, {}), (2, 3, {"weight": 2})])
    for view in (graph.edges, graph.edges(), graph.edges(keys=True), graph.edges([2], keys=True)):
        assert adjacency(view).tolist() == [[0, 2, 0], [2, 0, 1], [0, 1, 0]]
    for keys in (False, True):
        for data in (True, "weight"):
            view = graph.edges(data=data, keys=keys, default=1)
            assert adjacency(view).tolist() == [[0, 5, 0], [5, 0, 2], [0, 2, 0]]
    with pytest.raises(ValueError, match=r"keys.*weight=None"):
        cutset.read(list(graph.edges))
    assert total_weight(list(graph.edges), weight=None) == 3


def test_two_rows_of_three_ask():
    rows = [[0, 1, 2], [1, 2, 3]]
    for form in (rows, np.array(rows), np.array(rows, float)):
        with pytest.raises(ValueError, match=r"format='edges'.*transpose"):
            cutset.read(form)
    assert total_weight(rows, format="edges") == 5
    assert total_weight(np.array(rows).T) == 3
    assert total_weight(np.array([[0, 1, 0.5], [1, 2, 3]])) == 3.5


@pytest.mark.parametrize(
    "form", [nx.Graph, nx.MultiGraph, igraph.Graph.from_networkx, lambda g: g.edges(data=True)]
)
def test_the_weight_may_be_in_any_letter_case(form):
    graph = nx.Graph([(0, 1, {"Weight": 5, "Calls": 2}), (1, 2, {})])
    assert total_weight(form(graph)) == 6
    assert total_weight(form(graph), weight="calls") == 3
    assert total_weight(form(graph), weight=None) == 2
    graph.add_edge(2, 3, weight=9)
    with pytest.raises(ValueError, match="choose one with `weight`"):
        cutset.read(form(graph))
    assert total_weight(form(graph), weight="weight") == 11


def test_nodes_that_print_alike_are_written_apart(tmp_path):
    result = cutset.communities([(1, "1"), ("1", "1_2")], output=tmp_path / "g.graphml")
    assert result.nodes == [1, "1", "1_2"]
    assert any("1_3" in note for note in result.notes)
    assert list(nx.read_graphml(tmp_path / "g.graphml").edges) == [("1", "1_3"), ("1_3", "1_2")]


def test_attributes_that_are_not_written_are_named(tmp_path):
    club, note = nx.karate_club_graph(), "Not written: the graph's attributes 'club'."
    assert note in cutset.communities(club, output=tmp_path / "g.graphml").notes
    assert note in cutset.convert(club, tmp_path / "g.gml")
    assert note not in cutset.communities(club, output=tmp_path / "parts.csv").notes


def test_initial_labels_must_match_some_node(triangles, tmp_path):
    labels = pd.Series([0, 0, 0, 1, 1, 1], list("abcdef"))
    labels.rename_axis("node").rename("part").to_csv(tmp_path / "parts.csv")
    for initial in (labels, dict(labels), [{"a"}, {"b"}], tmp_path / "parts.csv"):
        with pytest.raises(ValueError, match=r"nor has any other|none of"):
            cutset.communities(triangles, initial=initial)


def test_results_can_be_scored_again(triangles):
    club = nx.karate_club_graph()
    nested = cutset.communities(club, max_size=5)
    assert cutset.score(club, nested.to_frame()).scores.cut == nested.scores.cut
    edges = [(8, 9), *triangles]
    sets = cutset.communities(edges, largest_component=True).to_sets()
    weights = dict.fromkeys(range(1, 7), 2)
    again = cutset.score(edges, sets, largest_component=True, node_weights=weights)
    assert again.scores.ratio_cut == pytest.approx(1 / 6 + 1 / 6)
    with pytest.raises(ValueError, match="has no label"):
        cutset.score(edges, sets[:1], largest_component=True)


def test_leiden_takes_scanpys_keywords(lesmis):
    matrix = nx.to_scipy_sparse_array(lesmis, dtype=float)
    cells = anndata.AnnData(np.zeros((77, 1)), obsp={"connectivities": matrix})
    copied = cutset.leiden(cells, adjacency=matrix, use_weights=False, copy=True)
    assert "leiden" not in cells.obs
    cutset.leiden(cells, flavor="igraph", n_iterations=2, directed=False)
    for data, weight in ((copied, None), (cells, "weight")):
        expected = cutset.communities(matrix, weight=weight).labels
        np.testing.assert_array_equal(data.obs["leiden"].cat.codes, expected)


def test_the_reports_call_gives_the_same_answer(lesmis):
    graph = nx.union(lesmis, nx.path_graph(2))
    read = cutset.read(graph, weight=None, largest_component=True)
    result = cutset.communities(read, resolution=np.float32(1.5), seed=3)
    call = re.search(r"To reproduce this.*?<code>(.*?)</code>", result.report(), re.DOTALL)[1]
    again = eval(html.unescape(call), {"cutset": cutset, "graph": graph})
    assert (again.to_dict(), again.scores) == (result.to_dict(), result.scores)


def test_a_files_labels_are_in_the_frame(lesmis, tmp_path):
    nx.write_gml(lesmis, tmp_path / "g.gml")
    result = cutset.communities(tmp_path / "g.gml")
    assert result.to_frame()["label"].tolist() == list(lesmis)
    assert cutset.score(tmp_path / "g.gml", result.to_frame()).sizes == result.sizes
    assert list(cutset.communities(lesmis).to_frame()) == ["node", "part"]
