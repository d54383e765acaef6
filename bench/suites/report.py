"""What `--report` adds to a run: its time over that of reading and solving, and its size."""

from bench.harness import Bench
from bench.table import Table

GRAPHS = "hyperbolic lfr delaunay soc-Slashdot0902"
DRAWN_WHOLE = "karate 3elt 4elt"
JOBS = ["communities", "partition -k 64", "bisect", "mincut"]


def time_layouts(bench: Bench) -> None:
    table = Table("`communities --plot` of a graph drawn whole", ["graph", "nodes", "seconds"])
    for graph in bench.graphs(DRAWN_WHOLE.split()):
        line = ("communities", graph.file(), "--plot", bench.scratch / "plot.svg")
        table.row(graph, graph.nodes, bench.command(*line, stage="write"))


def time_reports(bench: Bench) -> None:
    ratio = "report / (read + solve)"
    columns = ["graph", "edges", "job", "read", "solve", "report", ratio, "MB"]
    table = Table("`--report`: seconds and size", columns, [ratio])
    page = bench.scratch / "report.html"
    for graph in bench.graphs(GRAPHS.split()):
        for job in JOBS:
            run = bench.command(*job.split(), graph.file(), "--report", page, stage="whole")
            read, solve, write = (run.report["seconds"][key] for key in ("read", "solve", "write"))
            megabytes = page.stat().st_size / 1e6
            table.row(
                graph, graph.edges, job, read, solve, write, write / (read + solve), megabytes
            )
    table.finish()


def run(bench: Bench) -> None:
    time_reports(bench)
    time_layouts(bench)
