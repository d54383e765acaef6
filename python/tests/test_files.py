import os
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import cutset

INPUTS = {
    "edges.csv": "source,target\na,b\nb,c\nc,d\n",
    "weights.csv": "node,weight\na,1\nb,1\nc,2\nd,2\n",
    "parts.csv": "node,part\na,x\nb,x\nc,y\nd,y\n",
    "truth.csv": "node,part\na,x\nb,y\nc,y\nd,y\n",
}


@pytest.fixture(autouse=True)
def inputs_survive(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in INPUTS.items():
        Path(name).write_text(text)
    yield
    assert {name: (tmp_path / name).read_text() for name in INPUTS} == INPUTS


def refused():
    return pytest.raises(OSError, match="is an input")


@pytest.mark.parametrize("link", [None, os.symlink, os.link])
@pytest.mark.parametrize("name", INPUTS)
def test_no_output_replaces_any_input(name, link):
    if link:
        link(name, name := "other.csv")
    given = {"partition": Path("parts.csv"), "truth": "truth.csv", "node_weights": "weights.csv"}
    for keyword in ("output", "plot", "report"):
        with refused():
            cutset.score("edges.csv", **given, **{keyword: name})
    result = cutset.score("edges.csv", **given)
    for write in (result.write, result.plot, result.report):
        with refused():
            write(name)


def test_a_graph_remembers_its_own_files_only():
    graph = cutset.read("edges.csv", node_weights="weights.csv", largest_component=True)
    cutset.communities(graph, output="earlier.csv")
    with refused():
        cutset.communities(graph, initial="earlier.csv", output="earlier.csv")
    cutset.communities(graph, output="earlier.csv")
    os.mkdir("elsewhere")
    os.chdir("elsewhere")
    for name in ("../edges.csv", "../weights.csv"):
        with refused():
            cutset.convert(pickle.loads(pickle.dumps(graph)), name)
    cutset.convert(graph, "edges.csv")


def test_standard_input_is_an_input_too():
    program = "import cutset; cutset.communities('-').write('edges.csv')"
    with open("edges.csv") as edges:
        line = [sys.executable, "-c", program]
        done = subprocess.run(line, stdin=edges, capture_output=True, text=True, check=False)
    assert "is an input" in done.stderr


def test_two_outputs_cannot_share_a_file():
    with pytest.raises(OSError, match="two outputs"):
        cutset.bisect("edges.csv", plot="out", report="./out")
    assert not os.path.exists("out")
