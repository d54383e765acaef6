"""How time and memory grow with the graph, and how time falls with threads.

`--graphs` takes sizes in millions of edges, such as `--graphs 400`.
"""

import subprocess
from functools import partial
from pathlib import Path

from bench.graphs import CACHE, whole_file
from bench.harness import Bench
from bench.table import Table

SIZES = ("4", "40")
EDGES_A_NODE = 8
CAP = 900.0  # seconds
JOBS = ("info", "communities", "partition -k 64", "mincut", "spectrum -k 2", "bisect")
NEED_ONE_COMPONENT = ("mincut", "spectrum -k 2", "bisect")
LARGEST_FOR_ALL_JOBS = 100  # million edges


def hyperbolic(bench: Bench, millions: int) -> Path:
    path = CACHE / "graphs" / f"hyperbolic-{millions}M.{bench.options.seed}.graph"
    if not path.exists():
        nodes = millions * 10**6 // EDGES_A_NODE
        line = [str(bench.driver("hyperbolic")), str(nodes), str(bench.options.seed)]
        with whole_file(path) as unfinished, unfinished.open("wb") as file:
            subprocess.run(line, stdout=file, check=True)
    return path


def largest_component(bench: Bench, whole: Path) -> Path:
    path = whole.with_suffix(".largest.graph")
    if not path.exists():
        line = [bench.options.cutset, "convert", whole, path, "--largest-component", "--quiet"]
        subprocess.run(line, check=True)
    return path


def run(bench: Bench) -> None:
    columns = [
        "job",
        "edges",
        "seconds",
        "ns an edge",
        "bytes an edge",
        "on one thread",
        "speed-up",
    ]
    table = Table(f"Hyperbolic graphs on {bench.threads} threads", columns, ["speed-up"])
    for millions in map(int, bench.options.graphs or SIZES):
        whole = hyperbolic(bench, millions)
        all_jobs = millions <= LARGEST_FOR_ALL_JOBS
        for job in JOBS if all_jobs else JOBS[1:3]:
            path = largest_component(bench, whole) if job in NEED_ONE_COMPONENT else whole
            # Long runs are repeated too: a virtual machine is slow to hand out memory at first.
            measure = partial(bench.command, *job.split(), path, cap=CAP, budget=CAP)
            ours = measure()
            serial = measure(threads=1) if all_jobs else None
            edges = ours.report["graph"]["edges"]
            per_edge = (1e9 * ours.seconds / edges, ours.peak_bytes / edges)
            speed_up = serial.seconds / ours.seconds if serial else None
            table.row("reading" if job == "info" else job, edges, ours, *per_edge, serial, speed_up)
    table.finish()
