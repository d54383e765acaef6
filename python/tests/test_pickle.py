import multiprocessing
import pickle
from pathlib import Path

import networkx as nx
import numpy as np
import pytest

import cutset

ATTRIBUTES = """graph [
  node [ id 1 label "Ada" age 36 ] node [ id 2 label "Bø" ] node [ id 7 label "Cy" age 5 ]
  edge [ source 1 target 2 weight 2.5 colour "red" ] edge [ source 2 target 7 weight 0 ]
]"""
LOOPS_AND_ZEROS = [(0, 0, 3.0), (0, 1, 0.1), (1, 0, 0.7), (1, 2, 0.0), (3, 3, 0.0), (4, 5, 1e-300)]


def from_file(folder):
    (folder / "people.gml").write_text(ATTRIBUTES)
    return cutset.read(folder / "people.gml")


GRAPHS = {
    "file": from_file,
    "undirected": lambda _: cutset.read(LOOPS_AND_ZEROS),
    "directed": lambda _: cutset.read(LOOPS_AND_ZEROS, directed=True),
    "mutual arcs": lambda _: cutset.read([(0, 1), (1, 0)], directed=True),
    "largest": lambda _: cutset.read(LOOPS_AND_ZEROS, largest_component=True),
    "tuples": lambda _: cutset.read(nx.grid_2d_graph(3, 4), progress=lambda *_: None),
    "node weights": lambda _: cutset.read(nx.karate_club_graph(), node_weights=iter(range(34))),
    "empty": lambda _: cutset.read([]),
}


def observed(graph, path: Path):
    found = cutset.communities(graph)
    notes = found.write(path)
    return graph.nodes, str(found), found.scores, found.report(), notes, path.read_bytes()


@pytest.mark.parametrize("kind", GRAPHS)
def test_a_graph_comes_back_the_same(kind, tmp_path):
    graph = GRAPHS[kind](tmp_path)
    copy = pickle.loads(pickle.dumps(graph))
    assert observed(copy, tmp_path / "out.graphml") == observed(graph, tmp_path / "out.graphml")


def test_a_graph_goes_to_other_processes(lesmis):
    graph = cutset.read(lesmis)
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        found = pool.apply(cutset.communities, (graph,))
    assert found.to_dict() == cutset.communities(graph).to_dict()


def test_version_1_loads_and_a_later_one_is_refused():
    stored = {
        "sources": np.array([1, 2], np.uint32),
        "targets": np.array([0, 1], np.uint32),
        "weights": np.array([4.0, 3.0]),
        "directed": False,
        "names": ["a", "b", "c"],
        "labels": None,
        "node_weights": [],
        "attributes": [],
        "notes": [],
        "unread": [],
    }
    rest = {"nodes": None, "largest_component": False, "path": "", "read_with": {}}
    state = {"version": 1, "graph": stored, "other_attributes": set(), **rest}
    graph = cutset.Graph.__new__(cutset.Graph)
    graph.__setstate__(state)
    assert cutset.mincut(graph).cut_edges == [("b", "c", 3.0)]
    with pytest.raises(ValueError, match="later release"):
        graph.__setstate__({**state, "version": 2})


def test_what_an_earlier_release_stored_opens_whole():
    folder = Path(__file__).parent / "stored" / "0.1.0"
    stored = pickle.loads((folder / "objects.pickle").read_bytes())
    groups = {frozenset(["Åsa", "=1+1", "007"]), frozenset(["7", "NA", "a,b"])}
    for result in stored["results"]:
        assert set(map(frozenset, result.to_sets())) == groups
        assert result.scores.cut == result.facts["scores"]["cut"] == 0.5
        assert "6 nodes" in str(result)
    assert stored["spectrum"].vectors.shape == (6, 3)
    files = sorted(folder.glob("graph.*"))
    assert len(files) == 6
    for graph in [stored["graph"], *files]:
        scored = cutset.score(graph, folder / "parts.csv")
        assert scored.graph.total_weight == 16
        assert scored.scores.modularity == pytest.approx(stored["results"][0].scores.modularity)
