"""`cutset spectrum` against SciPy, PyAMG, PRIMME and Spectra, at one residual."""

from typing import Any

from numpy.typing import NDArray

from bench.eigensolvers import TOLERANCE, arpack, lobpcg, primme, shift_invert, spectra
from bench.graphs import Graph
from bench.harness import DEFAULT_CAP, Bench
from bench.measure import Run, Solver
from bench.scorer import judge_eigenvectors
from bench.table import Table

GRAPHS = {
    2: """karate 4elt delaunay-real delaunay wave mdual luxembourg.osm knn-real knn hyperbolic lfr
        soc-Slashdot0902 fb-Cornell5 NotreDame_www""",
    16: """lesmis 4elt delaunay-small wing luxembourg.osm knn-small moons hyperbolic-small lfr-small
        email-Enron fb-Cornell5 as-22july06""",
}
EIGENVALUE_TOLERANCE = 1e-4  # relative
CLEARLY_SLOWER = 1.25  # A peer is cut off at this multiple of the best time so far...
LEAST_CAP = 0.3  # ...but never before this many seconds.

# The likely winner runs first, so that the others are cut off early.
SCIPY: tuple[Solver, ...] = (arpack, shift_invert, lobpcg)
SOLVERS: tuple[Solver, ...] = (*SCIPY, primme, spectra)
FAVOURITES: dict[str, Solver] = {
    "2D mesh": shift_invert,
    "road": shift_invert,
    "hyperbolic": shift_invert,
    "3D mesh": lobpcg,
    "neighbours": lobpcg,
    "web": shift_invert,
}


class Contest:
    """The peers' runs on one problem, each checked against cutset's eigenvalues."""

    def __init__(self, bench: Bench, graph: Graph, k: int, ours: NDArray[Any]) -> None:
        self.bench, self.graph, self.k, self.ours = bench, graph, k, ours
        self.runs: dict[Solver, Run] = {}

    def best(self) -> float:
        return min((run.seconds for run in self.runs.values()), default=DEFAULT_CAP)

    def enter(self, solver: Solver, *options: object) -> None:
        cap = min(DEFAULT_CAP, max(LEAST_CAP, CLEARLY_SLOWER * self.best()))
        run = self.bench.peer(solver, self.graph, self.k, *options, cap=cap)
        self.runs[solver] = self._checked(run) if run.finished else run

    def _checked(self, run: Run) -> Run:
        values, residual = judge_eigenvectors(self.graph.matrix, run.answer)
        if (self.ours[1:] > values[1:] * (1 + EIGENVALUE_TOLERANCE)).any():
            raise RuntimeError(f"{self.graph.name}: cutset has {self.ours}, a peer {values}")
        if residual > TOLERANCE:
            return Run.failed("not converged")
        # Peers promise only the residual, so their eigenvalues may be off by that much.
        if (values > self.ours * (1 + EIGENVALUE_TOLERANCE) + TOLERANCE).any():
            return Run.failed("missed one")
        return Run(run.seconds)


def compare(bench: Bench, graph: Graph, k: int, table: Table) -> None:
    ours = bench.cutset("spectrum", graph, "-k", k)
    values, residual = judge_eigenvectors(graph.matrix, ours.answer)
    if residual > TOLERANCE:
        raise RuntimeError(f"{graph.name}: cutset's residual is {residual}")

    contest = Contest(bench, graph, k, values)
    for solver in sorted(SCIPY, key=lambda solver: solver != FAVOURITES.get(graph.family)):
        contest.enter(solver)
    best_scipy = contest.best()
    ill_conditioned = contest.runs[arpack].seconds > best_scipy
    contest.enter(primme, ill_conditioned)
    library = bench.driver("spectra", "-shared", "-fopenmp", "-I/usr/include/eigen3")
    contest.enter(spectra, contest.runs[shift_invert].seconds == best_scipy, library)

    peers = (contest.runs[solver] for solver in SOLVERS)
    ratios = (best_scipy / ours.seconds, contest.best() / ours.seconds)
    table.row(graph, graph.edges, ours, *peers, *ratios)


def run(bench: Bench) -> None:
    ratios = ["best SciPy / cutset", "best of all / cutset"]
    peers = ["ARPACK", "shift-invert", "LOBPCG + AMG", "PRIMME", "Spectra"]
    for k, names in GRAPHS.items():
        columns = ["graph", "edges", "cutset", *peers, *ratios]
        table = Table(f"`spectrum -k {k}`, seconds", columns, ratios)
        for graph in bench.graphs(names.split()):
            compare(bench, graph.largest_component(), k, table)
        table.finish()
