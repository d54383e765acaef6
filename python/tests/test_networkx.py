import random
import re
import subprocess
import sys
from inspect import signature

import networkx as nx
import numpy as np
import pytest

from _cutset_networkx_info import FUNCTIONS
from cutset import _networkx

KINDS = [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph]
MEASURES = ["cut_size", "normalized_cut_size", "conductance", "edge_expansion", "mixing_expansion"]

NETWORKX_TESTS = [
    "algorithms.community.tests.test_leiden",
    "algorithms.community.tests.test_louvain",
    "algorithms.community.tests.test_quality",
    "algorithms.connectivity.tests.test_stoer_wagner",
    "algorithms.tests.test_cuts",
    "linalg.tests.test_algebraic_connectivity",
]
# These expect a local optimum that networkx's seed leads to, where we find the optimum.
EXPECT_A_LOWER_MODULARITY = {
    "test_karate_club_partition",
    "test_multigraph",
    "test_none_weight_param",
    "test_undirected_selfloops",
}
EXPECT_ANOTHER_OPTIMUM = {"test_petersen"}


def random_graph(kind, seed):
    """Connected, with loops, parallel edges and missing weights."""
    rng = random.Random(seed)
    nodes = [f"n{i}" for i in range(12)]
    graph = nx.path_graph(nodes, kind)
    for _ in range(25):
        graph.add_edge(rng.choice(nodes), rng.choice(nodes), weight=rng.randint(1, 9))
    return graph, rng


def both(function, *arguments, **options):
    return [function(*arguments, **options, backend=name) for name in ("cutset", "networkx")]


def test_networkxs_own_tests_pass():
    modules = [f"networkx.{name}" for name in NETWORKX_TESTS]
    line = [
        sys.executable,
        "-m",
        "pytest",
        "-c",
        "/dev/null",
        "-p",
        "no:cacheprovider",
        "-q",
        "-rf",
    ]
    options = ["-p", "networkx.conftest", "--noconftest", "--backend=cutset", "--fallback-to-nx"]
    done = subprocess.run(
        [*line, *options, "--pyargs", *modules], capture_output=True, text=True, check=False
    )
    assert int(re.search(r"(\d+) passed", done.stdout)[1]) > 100
    failed = set(re.findall(r"^FAILED \S*::(\w+)", done.stdout, re.MULTILINE))
    assert failed <= EXPECT_A_LOWER_MODULARITY | EXPECT_ANOTHER_OPTIMUM, done.stdout


def test_what_those_tests_of_louvain_are_about():
    def louvain(graph, **options):
        return nx.community.louvain_communities(graph, seed=2, backend="cutset", **options)

    petersen = nx.petersen_graph()  # Any two of its cycles of five are as good.
    assert nx.community.modularity(petersen, louvain(petersen)) == pytest.approx(1 / 6)
    club = nx.karate_club_graph()
    unweighted = louvain(club, weight=None)
    assert nx.community.modularity(club, unweighted, None) == pytest.approx(0.419790, abs=1e-6)
    parallel = nx.MultiGraph(club)
    parallel.add_edge(0, 33, weight=40)
    parallel.add_edge(0, 33, weight=40)
    club.add_edge(0, 33, weight=80)
    assert louvain(parallel) == louvain(club) != louvain(club, weight="absent")
    without_loops = louvain(club)
    club.add_weighted_edges_from((node, node, 1000 * node) for node in range(9))
    assert louvain(club) != without_loops


def test_the_graphs_of_its_test_multigraph_have_different_optima():
    """The figures are the exact optima, by igraph's integer program."""
    simple = nx.karate_club_graph()
    parallel = nx.MultiGraph(simple)
    for graph, weight, optimum in ((simple, 10, 0.443798107), (parallel, 9, 0.444956182)):
        graph.add_edge(0, 1, weight=weight)  # Replaces 4 in one graph, and adds to it in the other.
        graph.add_edge(0, 9)
        found = nx.community.louvain_communities(graph, seed=1234, backend="cutset")
        assert nx.community.modularity(graph, found) == pytest.approx(optimum)


def test_every_listed_function_is_there():
    backend = nx.utils.backends.backends["cutset"].load()
    assert set(FUNCTIONS) == nx.utils.backends._registered_algorithms.keys() & vars(backend)


@pytest.mark.parametrize("weight", [None, "weight"])
@pytest.mark.parametrize("kind", KINDS)
def test_measures_equal_networkxs(kind, weight):
    for seed in range(10):
        graph, rng = random_graph(kind, seed)
        side, overlapping = rng.sample(list(graph), 5), rng.sample(list(graph), 5)
        rest = set(graph) - set(side)
        for name in MEASURES:
            measure = getattr(nx, name)
            alone = measure(graph, side, weight=weight, backend="cutset")
            assert alone == measure(graph, side, rest, weight, backend="cutset")
            for other in (rest, sorted(rest)[:3], overlapping):
                ours, theirs = both(measure, graph, side, other, weight=weight)
                assert (ours, type(ours)) == (pytest.approx(theirs), type(theirs)), name
        ours, theirs = both(nx.volume, graph, side, weight)
        assert ours == theirs
        ours, theirs = both(nx.community.modularity, graph, [side, rest], weight, 1.3)
        assert ours == pytest.approx(theirs)


@pytest.mark.parametrize("normalized", [False, True])
@pytest.mark.parametrize("kind", [nx.Graph, nx.MultiGraph])
def test_spectra_equal_networkxs(kind, normalized):
    for seed in range(5):
        graph, _ = random_graph(kind, seed)
        options = {"normalized": normalized, "method": "lanczos", "tol": 1e-10}
        ours, theirs = both(nx.algebraic_connectivity, graph, **options)
        assert ours == pytest.approx(theirs)
        ours, theirs = both(nx.fiedler_vector, graph, **options)
        np.testing.assert_allclose(ours * np.sign(ours @ theirs), theirs, atol=1e-7)
        ours, theirs = both(nx.spectral_bisection, graph, **options)
        assert ours in (theirs, theirs[::-1])


def test_minimum_cuts_equal_networkxs():
    for seed in range(20):
        graph, _ = random_graph(nx.Graph, seed)
        (value, sides), (expected, _) = both(nx.stoer_wagner, graph)
        assert value == expected == nx.cut_size(graph, *sides, weight="weight")
        assert isinstance(value, int)


@pytest.mark.parametrize("kind", KINDS)
def test_communities_score_at_least_networkxs(kind):
    for seed in range(5):
        graph, _ = random_graph(kind, seed)
        answers = both(nx.community.louvain_communities, graph, seed=seed)
        ours, theirs = (nx.community.modularity(graph, answer) for answer in answers)
        assert ours >= theirs - 1e-12


def test_a_weight_changed_in_place_is_seen_without_a_warning():
    graph = nx.Graph([(0, 1, {"weight": 1})])
    assert nx.stoer_wagner(graph, backend="cutset")[0] == 1
    graph[0][1]["weight"] = 5
    assert nx.stoer_wagner(graph, backend="cutset")[0] == 5


@pytest.mark.parametrize(("weight", "options"), [(1, {"max_level": 1}), (-1, {})])
def test_what_the_engine_cannot_do_is_declined(weight, options):
    graph = nx.Graph([(0, 1, {"weight": weight}), (1, 2, {"weight": 5})])
    with pytest.raises(NotImplementedError):
        nx.community.louvain_communities(graph, backend="cutset", **options)
    with nx.config.backend_priority(algos=["cutset"]):
        assert nx.community.is_partition(graph, nx.community.louvain_communities(graph, **options))


def test_every_parameter_of_networkxs_is_known():
    for name in FUNCTIONS:
        if theirs := getattr(nx, name, None) or getattr(nx.community, name, None):
            known = {*signature(getattr(_networkx, name)).parameters, "backend", "backend_kwargs"}
            assert set(signature(theirs).parameters) <= known, name


def test_a_parameter_of_a_later_networkx_is_declined(monkeypatch):
    monkeypatch.setattr(nx, "volume", lambda G, S, weight=None, novelty=1: None)
    assert "novelty" in _networkx.can_run("volume", (nx.path_graph(2), [0]), {})


def test_leiden_maximises_modularity_and_declines_cpm():
    club, leiden = nx.karate_club_graph(), nx.community.leiden_communities
    options = {"metric": "modularity"} if "metric" in signature(leiden).parameters else {}
    found = leiden(club, seed=1, backend="cutset", **options)
    assert nx.community.modularity(club, found) == pytest.approx(0.444904, abs=1e-6)
    if options:
        with pytest.raises(NotImplementedError):
            leiden(club, backend="cutset")
        with nx.config.backend_priority(algos=["cutset"]):
            assert leiden(club, seed=1) == leiden(club, seed=1, backend="networkx")


@pytest.mark.parametrize("backend", ["networkx", "cutset"])
@pytest.mark.parametrize(
    "groups", [[{0, 1, 99}, {2, 3}], [{0, 99}, {2, 3}], [[0, 1, 1], [2, 3]], [{0, 1}, {2}]]
)
def test_what_is_no_partition_has_no_modularity(groups, backend):
    with pytest.raises(nx.community.quality.NotAPartition):
        nx.community.modularity(nx.path_graph(4), groups, backend=backend)


@pytest.mark.parametrize("tol", [0, 1e-16, 1e-14, 2])
def test_any_tolerance_gets_an_answer(tol):
    found = nx.algebraic_connectivity(nx.path_graph(40), tol=tol, backend="cutset")
    assert found == pytest.approx(2 - 2 * np.cos(np.pi / 40), abs=max(tol, 1e-12))
