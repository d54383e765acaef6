"""Whole commands on many cores, simulated by `drivers/ideal_cores.cpp`, and their real memory.

`--graphs` takes a family and a size in millions of edges, such as `--graphs mesh-40`.
"""

import os
import re
import subprocess
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import NamedTemporaryFile

import numpy as np

from bench import generators
from bench.graphs import Graph
from bench.harness import Bench
from bench.suites.scale import CAP, hyperbolic, largest_component
from bench.table import Table

GRAPHS = [f"{family}-{size}" for size in (4, 40) for family in ("hyperbolic", "mesh", "lfr")]
FAMILIES = {"mesh": (generators.triangles, 3), "lfr": (generators.lfr, 10)}  # with edges a node
JOBS = (
    "info",
    "communities",
    "score {scratch}/parts.part",
    "partition -k 2",
    "partition -k 64",
    "partition -k 16 --objective ncut",
    "mincut",
    "spectrum -k 2",
    "bisect",
)
CORES = (1, 2, 16, 64)
TARGET = "cutset_ideal_cores"
PLUMBING = re.compile(
    r"cutset::(Array|Chunk|Clustering|Context|FunctionRef|NodeId|SharedLoop|Sweep|View|detail"
    r"|for_|reduce_|scan|share_out|sum_over|tabulate)"
)


@dataclass
class Simulation:
    seconds: float
    work: float  # The seconds of all cores together, without their waiting.


def clocked(line: Sequence[object], cores: int, **variables: str) -> list[list[str]]:
    """The words of each line that the clock writes."""
    words = [str(word) for word in (*line, "--quiet", "--threads", cores)]
    with NamedTemporaryFile("r") as file:
        environment = {**os.environ, **variables, "CUTSET_CLOCK": file.name}
        subprocess.run(words, env=environment, check=True)
        return [text.split() for text in file]


def simulate(line: Sequence[object], cores: int, repeats: int) -> Simulation:
    """Each loop counts with its least time, since one interrupted task would hold up all cores."""
    runs = [np.array(clocked(line, cores)[:2], dtype=float) for _ in range(repeats)]
    steps = [np.diff(run, prepend=0) for run in runs if run.shape == runs[0].shape]
    return Simulation(*np.min(steps, axis=0).sum(axis=1))


def places(line: Sequence[object], cores: int) -> Counter[str]:
    """The percentage of the simulated time in each of cutset's functions."""
    ends, _, *samples = clocked(line, cores, CUTSET_SAMPLE="1")
    addresses = sorted({address for _, *stack in samples for address in stack})
    lookup = ["addr2line", "--functions", "--demangle", "--exe", str(line[0])]
    names = subprocess.check_output(lookup, input="\n".join(addresses), text=True).splitlines()[::2]
    place = {}
    for address, name in zip(addresses, names, strict=True):
        own = re.findall(r"cutset::[\w:]+", name.replace("(anonymous namespace)::", ""))
        place[address] = next((word[8:] for word in own if not PLUMBING.match(word)), None)
    spent: dict[str, float] = defaultdict(float)
    for seconds, *stack in samples:
        spent[next(filter(None, map(place.get, stack)), "start-up")] += float(seconds)
    return Counter({at: round(100 * time / float(ends[-1])) for at, time in spent.items()})


def connected_graph(bench: Bench, name: str) -> Path:
    family, millions = name.split("-")
    if family == "hyperbolic":
        return largest_component(bench, hyperbolic(bench, int(millions)))
    make, edges_a_node = FAMILIES[family]
    random = np.random.default_rng(bench.options.seed)
    make_matrix = partial(make, random, int(millions) * 10**6 // edges_a_node)
    graph = Graph.cached(f"{name}M.{bench.options.seed}", family, make_matrix)
    return graph.largest_component().file()


def run(bench: Bench) -> None:
    build: Path = bench.options.cutset.parent
    subprocess.run(["cmake", "--build", build, "-t", TARGET], check=True, capture_output=True)
    program = build / TARGET
    ratios = ["on 16", "on 64", "work on 64", "memory on 64"]
    columns = ["graph", "job", "one core, s", *ratios, "time on 64, %"]
    table = Table("Speed-up on ideal cores; work and memory against two threads", columns, ratios)
    for name in bench.options.graphs or GRAPHS:
        path = connected_graph(bench, name)
        bench.command("communities", path, "-o", bench.scratch / "parts.part", cap=CAP)
        for job in bench.jobs(JOBS):
            command, *options = job.format(scratch=bench.scratch).split()
            arguments = (command, path, *options)
            runs = {n: simulate((program, *arguments), n, bench.options.repeats) for n in CORES}
            alone = min(run.work for run in runs.values())
            few, many = (bench.command(*arguments, threads=n, cap=CAP, budget=0) for n in (2, 64))
            longest = places((program, *arguments), 64).most_common(3)
            table.row(
                name,
                job.replace("{scratch}/", ""),
                alone,
                alone / runs[16].seconds,
                alone / runs[64].seconds,
                runs[64].work / runs[2].work,
                many.peak_bytes / few.peak_bytes,
                ", ".join(f"`{at}` {share}" for at, share in longest),
            )
    table.finish()
