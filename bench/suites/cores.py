"""Whole commands on many cores, simulated by `drivers/ideal_cores.cpp`, and their real memory.

`--graphs` takes a family and a size in millions of edges, such as `--graphs mesh-40`.
"""

import os
import re
import subprocess
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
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
    r"cutset::(Array|Context|FunctionRef|NodeId|View|detail|for_|reduce_|tabulate|scan|sum_over)"
)


@dataclass
class Simulation:
    seconds: float
    work: float  # The seconds of all cores together, without their waiting.
    loops: int
    samples: list[list[str]]  # Along the longest path: seconds, then a stack of addresses.


def simulate(program: Path, arguments: Sequence[object], cores: int, repeats: int) -> Simulation:
    """Each loop counts with its least time, since one interrupted task would hold up all cores."""
    line = [str(word) for word in (program, *arguments, "--quiet", "--threads", cores)]
    runs: list[tuple[list[float], list[float], list[list[str]]]] = []
    with NamedTemporaryFile("r") as record:
        for _ in range(repeats):
            subprocess.run(line, env={**os.environ, "CUTSET_CLOCK": record.name}, check=True)
            ends, works, *stacks = map(str.split, Path(record.name).read_text().splitlines())
            runs.append(([*map(float, ends)], [*map(float, works)], stacks))
    times, _, samples = min(runs, key=lambda run: run[0][-1])
    alike = [run for run in runs if len(run[0]) == len(times)]

    def least(marks: list[list[float]]) -> float:
        steps = ([end - start for start, end in pairwise([0, *run])] for run in marks)
        return sum(map(min, zip(*steps, strict=True)))

    seconds, work = least([run[0] for run in alike]), least([run[1] for run in alike])
    return Simulation(seconds, work, len(times) - 1, samples)


def places(program: Path, run: Simulation, depth: int = 1) -> Counter[str]:
    """The seconds of the longest path in each of cutset's functions, with depth - 1 callers."""
    addresses = sorted({address for _, *stack in run.samples for address in stack})
    line = ["addr2line", "--functions", "--demangle", "--exe", str(program)]
    names = subprocess.check_output(line, input="\n".join(addresses), text=True).splitlines()[::2]
    place = {}
    for address, name in zip(addresses, names, strict=True):
        own = re.findall(r"cutset::[\w:]+", name.replace("(anonymous namespace)::", ""))
        place[address] = next((word[8:] for word in own if not PLUMBING.match(word)), None)
    spent: Counter[str] = Counter()
    for seconds, *stack in run.samples:
        callers = list(dict.fromkeys(filter(None, map(place.get, stack))))
        spent[" < ".join(callers[:depth]) or "start-up"] += float(seconds)
    spent["waiting"] = max(run.seconds - sum(spent.values()), 0)
    return spent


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
    columns = ["graph", "job", "one core, s", *ratios, "longest path on 64, %"]
    table = Table("Speed-up on ideal cores; work and memory against two threads", columns, ratios)
    for name in bench.options.graphs or GRAPHS:
        path = connected_graph(bench, name)
        bench.command("communities", path, "-o", bench.scratch / "parts.part", cap=CAP)
        for job in bench.jobs(JOBS):
            command, *options = job.format(scratch=bench.scratch).split()
            arguments = (command, path, *options)
            runs = {n: simulate(program, arguments, n, bench.options.repeats) for n in CORES}
            alone = min(run.work for run in runs.values())
            few, many = (bench.command(*arguments, threads=n, cap=CAP, budget=0) for n in (2, 64))
            longest = places(program, runs[64]).most_common(3)
            table.row(
                name,
                job.replace("{scratch}/", ""),
                alone,
                alone / runs[16].seconds,
                alone / runs[64].seconds,
                runs[64].work / runs[2].work,
                many.peak_bytes / few.peak_bytes,
                ", ".join(f"`{at}` {100 * time / runs[64].seconds:.0f}" for at, time in longest),
            )
    table.finish()
