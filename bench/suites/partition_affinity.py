"""The default normalized cut of images and weighted neighbours, against every other method."""

from bench import partitioners
from bench.affinities import IMAGES, POINTS
from bench.generators import GENERATORS
from bench.harness import Bench
from bench.suites.partition_ncut import CAP, normalized_cut
from bench.table import Table

GENERATORS.update({name: ("image", make) for name, make in IMAGES.items()})
GENERATORS.update({name: ("neighbours", make) for name, make in POINTS.items()})
OTHER_METHODS = (("--effort", "best"), ("--method", "spectral"))
ROUNDINGS = ("kmeans", "discretize", "cluster_qr")


def run(bench: Bench) -> None:
    ratios = ["ncut / best other", "ncut / scikit-learn", "spectral / scikit-learn"]
    table = Table("`partition --objective ncut`", ["graph", "k", "seconds", *ratios], ratios)
    for whole in bench.graphs([*IMAGES, *POINTS]):
        graph = whole.largest_component()
        for k in (2, 6, 26):
            runs = [
                bench.cutset("partition", graph, "-k", k, "--objective", "ncut", *options)
                for options in ((), *OTHER_METHODS)
            ]
            ours, best, spectral = (normalized_cut(graph, each, k) for each in runs)
            peers = [
                bench.peer(partitioners.scikit_learn, graph, k, "arpack", rounding, cap=CAP)
                for rounding in ROUNDINGS
            ]
            peer = min(normalized_cut(graph, each, k) for each in peers)
            table.row(
                graph, k, runs[0], ours / min(best, spectral, peer), ours / peer, spectral / peer
            )
    table.finish()
