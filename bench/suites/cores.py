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
from pathlib import Path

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
TARGET = "cutset_ideal_cores"
PLUMBING = re.compile(
    r"cutset::(Array|Context|FunctionRef|NodeId|View|detail|for_|reduce_|tabulate|scan|sum_over)"
)


@dataclass(order=True)
class Simulation:
    seconds: float
    work: float  # The seconds of all cores together, without their waiting.
    loops: int
    samples: list[list[str]]  # Along the longest path: seconds, then a stack of addresses.


def simulate(program: Path, arguments: Sequence[object], cores: int, record: Path) -> Simulation:
    line = [str(word) for word in (program, *arguments, "--quiet", "--threads", cores)]
    subprocess.run(line, env={**os.environ, "CUTSET_CLOCK": str(record)}, check=True)
    (seconds, work, loops), *samples = map(str.split, record.read_text().splitlines())
    return Simulation(float(seconds), float(work), int(loops), samples)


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
            on = partial(simulate, program, arguments, record=bench.scratch / "clock")
            runs = {n: min(on(n) for _ in range(bench.options.repeats)) for n in (1, 2, 16, 64)}
            few, many = (bench.command(*arguments, threads=n, cap=CAP, budget=0) for n in (2, 64))
            longest = places(program, runs[64]).most_common(3)
            table.row(
                name,
                job.replace("{scratch}/", ""),
                runs[1].seconds,
                runs[1].seconds / runs[16].seconds,
                runs[1].seconds / runs[64].seconds,
                runs[64].work / runs[2].work,
                many.peak_bytes / few.peak_bytes,
                ", ".join(f"`{at}` {100 * time / runs[64].seconds:.0f}" for at, time in longest),
            )
    table.finish()
