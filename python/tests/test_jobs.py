import json
import pickle
import re
import subprocess
import sysconfig
import tracemalloc
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.linalg

import cutset

COMMAND = Path(sysconfig.get_path("scripts")) / "cutset"
CALLS = [
    ("info", {}),
    ("spectrum", {}),
    ("spectrum", {"k": 3, "laplacian": "combinatorial", "tol": 1e-8}),
    ("bisect", {}),
    ("bisect", {"objective": "ratio", "min_share": 0.3, "effort": "fast", "unweighted": True}),
    ("mincut", {}),
    ("mincut", {"method": "karger", "trials": 20, "seed": 3}),
    ("mincut", {"method": "karger-stein", "failure": 0.1}),
    ("communities", {}),
    ("communities", {"resolution": 2, "max_size": 8, "significance": True}),
    ("communities", {"k": 3}),
    ("communities", {"scan": True}),
    ("partition", {"k": 4}),
    ("partition", {"k": 3, "imbalance": 0.5, "shortfall": 0.1}),
    ("partition", {"k": 3, "objective": "ratio", "imbalance": 0.5, "connected": True}),
    ("partition", {"k": 3, "method": "spectral"}),
]


def flags(options):
    for name, value in options.items():
        yield "-k" if name == "k" else "--" + name.replace("_", "-")
        yield from [] if value is True else [str(value)]


@pytest.mark.parametrize(("job", "options"), CALLS)
def test_python_and_the_command_agree(job, options, lesmis, tmp_path):
    path = tmp_path / "lesmis.csv"
    nx.to_pandas_edgelist(lesmis).to_csv(path, index=False)
    line = [COMMAND, job, path, "--json", *flags(options)]
    if job != "info":
        line += ["-o", tmp_path / "command.csv", "--plot", tmp_path / "command.svg"]
        options = {**options, "output": tmp_path / "python.csv", "plot": tmp_path / "python.svg"}
    expected = json.loads(subprocess.run(line, check=True, capture_output=True).stdout)
    result = getattr(cutset, job)(path, **options)
    assert result.seconds.keys() == expected["seconds"].keys()
    expected["notes"] = [re.sub(r"--(\w+)", r"`\1`", note) for note in expected["notes"]]
    assert json.loads(json.dumps(result.facts)) == expected | {"seconds": result.seconds}
    for written in tmp_path.glob("command.*"):
        assert written.with_stem("python").read_text() == written.read_text()


@pytest.mark.parametrize(("job", "options"), CALLS)
def test_results_pickle(job, options, lesmis):
    result = getattr(cutset, job)(lesmis, **options)
    copy = pickle.loads(pickle.dumps(result))
    assert (copy.facts, copy.nodes, repr(copy)) == (result.facts, list(lesmis), repr(result))
    if job != "info":
        pd.testing.assert_frame_equal(copy.to_frame(), result.to_frame())


PARTITIONS = [
    [0, 0, 0, 1, 1, 1],
    np.array([7.0, 7, 7, -2, -2, -2]),
    list("aaabbb"),
    [{4, 5, 6}, {1, 2, 3}],
    iter([[1, 2, 3], [4, 5, 6]]),
    {6: "x", 1: "y", 5: "x", 2: "y", 4: "x", 3: "y"},
    pd.Series([1, 0, 1, 0, 1, 0], index=[6, 1, 5, 2, 4, 3]),
    pd.Series(list("aaabbb"), dtype="category"),
    pd.DataFrame({"node": [6, 1, 5, 2, 4, 3], "part": [1, 0, 1, 0, 1, 0]}),
]


@pytest.mark.parametrize("partition", PARTITIONS)
def test_the_worked_scores_from_any_form_of_partition(partition, triangles):
    scores = cutset.score(triangles, partition).scores
    expected = {"cut": 1, "ratio_cut": 2 / 3, "normalized_cut": 2 / 7, "quotient_cut": 1 / 7}
    assert scores == pytest.approx(
        expected | {"modularity": 5 / 14, "imbalance": 0, "shortfall": 0}
    )


def test_scores_keep_the_labels_and_compare_with_the_truth(triangles):
    result = cutset.score(triangles, list("bbbaaa"), truth=cutset.bisect(triangles))
    assert [part.name for part in result.part_figures] == ["b", "a"]
    assert result.truth.adjusted_rand_index == 1


def test_scores_compare_two_columns_of_one_file(triangles, tmp_path):
    nodes = cutset.read(triangles).nodes
    table = tmp_path / "cells.csv"
    rows = (f"{node},{place > 2},{place % 2}\n" for place, node in enumerate(nodes))
    table.write_text("node,cluster,kind\n" + "".join(rows))
    result = cutset.score(triangles, table, truth=table, truth_column="kind")
    assert result.truth.adjusted_rand_index == pytest.approx(-1 / 9)


def test_options_may_be_numpy_scalars(triangles):
    options = {"imbalance": np.float32(0), "connected": np.True_, "directed": np.False_}
    assert cutset.partition(triangles, np.int64(3), **options).sizes == [2, 2, 2]


def test_results_convert(triangles):
    result = cutset.mincut(triangles)
    assert result.to_dict() == {1: 0, 2: 0, 3: 0, 4: 1, 5: 1, 6: 1}
    assert result.to_sets() == [{1, 2, 3}, {4, 5, 6}]
    assert result.to_frame("polars").rows() == list(result.to_dict().items())
    assert result.cut_edges == [(3, 4, 1)]
    assert result.bound.kind == "exact"
    assert "6 nodes" in repr(result)
    assert not hasattr(result, "eigenvalues")


def test_a_notebook_shows_the_picture_and_names_stay_text(tmp_path):
    hostile = "<img src=x onerror=alert(1)>"
    result = cutset.mincut(
        [
            (hostile, "b"),
            (
                "b",
                "c",
            ),
        ],
        report=tmp_path / "report.html",
    )
    assert "cutset.mincut(graph, method=" in result.report()
    assert "<svg" in result._repr_html_()
    assert "&lt;img" in result._repr_html_()
    assert hostile not in result._repr_html_() + (tmp_path / "report.html").read_text()


def test_eigenpairs_match_a_dense_solver(lesmis):
    laplacian = nx.laplacian_matrix(lesmis).toarray()
    degrees = np.diag(laplacian.diagonal())
    result = cutset.spectrum(lesmis, 5)
    expected = scipy.linalg.eigvalsh(laplacian, degrees)[:5]
    np.testing.assert_allclose(result.eigenvalues, expected, atol=1e-9)
    scaled = degrees @ result.vectors * result.eigenvalues
    np.testing.assert_allclose(laplacian @ result.vectors, scaled, atol=1e-5)
    normalized = nx.normalized_laplacian_matrix(lesmis).toarray()
    np.testing.assert_allclose(cutset.laplacian(lesmis).toarray(), normalized)


def test_the_largest_component_leaves_other_nodes_out(triangles):
    edges = [(-1, 0), *triangles]
    result = cutset.mincut(edges, largest_component=True)
    assert result.labels.tolist() == [-1, -1, 0, 0, 0, 1, 1, 1]
    assert (result.to_sets(), result.cut_edges) == ([{1, 2, 3}, {4, 5, 6}], [(3, 4, 1)])
    assert cutset.score(edges, result, largest_component=True).scores == result.scores
    assert cutset.spectrum(edges, 2, largest_component=True).vectors[:2].tolist() == [[0, 0]] * 2


@pytest.mark.parametrize("as_file", [False, True])
def test_communities_continue_from_an_answer_for_an_earlier_graph(as_file, triangles, tmp_path):
    earlier = {1: 5, 2: 5, 3: 5, 4: 2, 5: 2, 6: 2, 99: 2}
    if as_file:
        pd.Series(earlier, name="part").to_csv(tmp_path / "old.csv", index_label="node")
    later = cutset.communities(
        [*triangles, (6, 7)], initial=tmp_path / "old.csv" if as_file else earlier
    )
    assert later.to_sets().count({4, 5, 6, 7}) == 1


@pytest.mark.parametrize("form", ["dict", "series", "file"])
def test_communities_leave_gaps_where_earlier_ones_have_gone(form, triangles, tmp_path):
    earlier = pd.Series({1: 40, 2: 40, 3: 40, 99: 70}, name="part")
    earlier.to_csv(tmp_path / "old.csv", index_label="node")
    initial = {"dict": earlier.to_dict(), "series": earlier, "file": tmp_path / "old.csv"}[form]
    later = cutset.communities(triangles, initial=initial, max_size=3, output=tmp_path / "new.csv")
    assert later.to_dict() == {1: 40, 2: 40, 3: 40, 4: 71, 5: 71, 6: 71}
    assert (later.parts, later.numbers, later.sizes) == (2, [40, 71], [3, 3])
    assert later.to_sets() == [{1, 2, 3}, {4, 5, 6}]
    assert pd.read_csv(tmp_path / "new.csv").equals(later.to_frame().astype("int64"))
    assert later.to_frame()["level1"].tolist() == [0, 0, 0, 1, 1, 1]


def test_files_are_written_and_read_back(lesmis, tmp_path):
    result = cutset.communities(lesmis, output=tmp_path / "parts.csv")
    assert cutset.score(lesmis, tmp_path / "parts.csv").scores == pytest.approx(result.scores)
    result.write(tmp_path / "parts.graphml")
    written = nx.read_graphml(tmp_path / "parts.graphml")
    assert nx.get_node_attributes(written, "part") == result.to_dict()

    spectrum = cutset.spectrum(lesmis, 2, output=tmp_path / "x.csv")
    pd.testing.assert_frame_equal(pd.read_csv(tmp_path / "x.csv"), spectrum.to_frame())
    cutset.convert(lesmis, tmp_path / "g.csv")
    assert cutset.info(tmp_path / "g.csv").graph == result.graph


@pytest.mark.parametrize(
    ("job", "options", "error", "message"),
    [
        ("partition", {"k": 7}, ValueError, "7"),
        ("partition", {"k": 2.5}, TypeError, "k must be a whole number"),
        ("partition", {"k": 2**40}, ValueError, "k must be a whole number"),
        ("partition", {"k": 2, "objective": "small"}, ValueError, "cut, ncut, ratio"),
        ("partition", {"k": 2, "shortfall": -1}, ValueError, "shortfall"),
        ("communities", {"resolution": -1}, ValueError, "resolution"),
        ("communities", {"resolution": "high"}, TypeError, "resolution must be a number"),
        ("communities", {"seed": -1}, ValueError, "seed"),
        ("communities", {"threads": -1}, ValueError, "threads"),
        ("communities", {"resolutoin": 2}, TypeError, "resolutoin"),
        ("score", {"partition": [0, 1]}, ValueError, "2 labels for 6 nodes"),
        ("score", {"partition": [{1, 2, 3}, {4, 5}]}, ValueError, "node 6 has no label"),
        ("score", {"partition": [{1, 2, 3}, {3, 4, 5, 6}]}, ValueError, "node 3 is listed twice"),
        ("score", {"partition": [0, 0, 0, 1, 1, np.nan]}, ValueError, "label is missing"),
        ("score", {"partition": 3}, TypeError, "a label for each node"),
    ],
)
def test_bad_options_are_refused_with_their_cause(job, options, error, message, triangles):
    with pytest.raises(error, match=message):
        getattr(cutset, job)(triangles, **options)


def test_a_part_costs_no_record_until_its_figures_are_asked_for():
    parts = 100_000
    result = cutset.score(np.array([[0], [1]]), np.arange(parts), num_nodes=parts)
    tracemalloc.start()
    assert (result.scores.cut, result.parts) == (1, parts)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100 * parts
    second = {"name": "1", "size": 1, "volume": 1, "cut": 1, "conductance": 1, "modularity": -0.25}
    for each in (pickle.loads(pickle.dumps(result)), result):
        assert each.part_figures[1] == {**second, "connected": True}
        assert each.facts["part_figures"][-1].name == str(parts - 1)


def test_shortfall_sets_the_lower_limit():
    cliques = nx.disjoint_union_all([nx.complete_graph(size) for size in (14, 14, 2)])
    lifted = cutset.partition(cliques, 3, imbalance=0.4, shortfall=np.inf)
    assert (sorted(lifted.sizes), lifted.scores.cut, lifted.scores.shortfall) == ([2, 14, 14], 0, 4)
    assert min(cutset.partition(cliques, 3, imbalance=0.4).sizes) >= 7
    assert cutset.partition(cliques, 3, imbalance=0.4, shortfall=0).sizes == [10, 10, 10]
