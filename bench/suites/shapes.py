"""Every command and option on awkward inputs, beside the same job on a plain one.

The times are those of the C++ call. The plain input also goes through the whole command and Python.
"""

import json
import subprocess
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from scipy import sparse

from bench.generators import SHAPES
from bench.graphs import Graph
from bench.harness import Bench
from bench.measure import Run, Timed
from bench.table import Table

JOBS = """
    info
    communities
    communities --effort fast
    communities --effort best
    communities --resolution 20
    communities -k 8
    communities --scan
    communities --max-size 500
    communities --significance
    partition -k 2
    partition -k 16
    partition -k 1000
    partition -k 16 --effort fast
    partition -k 16 --effort best
    partition -k 16 --imbalance 0
    partition -k 16 --connected
    partition -k 16 --objective ncut
    partition -k 16 --objective ratio
    partition -k 8 --method spectral
    mincut
    mincut --method karger --trials 10
    mincut --method karger-stein --trials 1
    spectrum -k 2
    spectrum -k 6
    spectrum -k 16
    spectrum -k 2 --laplacian combinatorial
    spectrum -k 2 --tol 1e-10
    bisect
    bisect --effort fast
    bisect --effort best
    bisect --objective ratio
    bisect --objective quotient
    bisect --split sign
    bisect --split median
    bisect --min-share 0.3
"""
CAP = 10.0  # seconds


def inputs(bench: Bench) -> Iterator[tuple[str, list[object]]]:
    for graph in bench.graphs(list(SHAPES)):
        name = graph.name.partition(".")[0]
        yield name, [graph.file()]
        if name == "mesh":
            arcs = sparse.triu(graph.matrix)
            named: Path = bench.scratch / "named.csv"
            pairs = zip(arcs.row.tolist(), arcs.col.tolist(), strict=True)
            named.write_text("from,to\n" + "".join(f"user{u:x},user{v:x}\n" for u, v in pairs))
            yield "mesh-named-arcs", [named, "--directed"]


def attempt(bench: Bench, *arguments: object) -> Run:
    try:
        return bench.command(*arguments, cap=CAP)
    except subprocess.TimeoutExpired:
        return Run.cut_off(CAP)
    except subprocess.CalledProcessError:
        return Run.failed("refused")


def as_command(program: Path, *arguments: str) -> Timed:
    return partial(subprocess.check_call, [program, *arguments, "--quiet"])


def in_python(graph: Graph, job: str, threads: int) -> Timed:
    import cutset

    command, *options = job.split(" -")
    keywords = {}
    for name, _, word in (option.strip("-").partition(" ") for option in options):
        value = json.loads(word) if word[:1].isdigit() else word or True
        keywords[name.replace("-", "_")] = value
    call, matrix = getattr(cutset, command), graph.matrix
    return lambda: call(matrix, threads=threads, **keywords).seconds


def run(bench: Bench) -> None:
    bench.install_package()
    shapes = dict(inputs(bench))
    first = next(bench.graphs(list(SHAPES)))
    columns = ["job", "command", "Python", *shapes]
    table = Table(f"Seconds; the command and Python are on `{first.name}`", columns)
    for job in bench.jobs([line.strip() for line in JOBS.strip().splitlines()]):
        line = [*job.split(), str(first.file()), "--threads", str(bench.threads)]
        whole = bench.time(as_command, bench.options.cutset, *line, cap=CAP)
        python = bench.time(in_python, first, job, bench.threads, cap=CAP)
        runs = (attempt(bench, *job.split(), *arguments) for arguments in shapes.values())
        table.row(f"`{job}`", whole, python, *runs)
