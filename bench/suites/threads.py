"""Each command's serial share, the functions that it is spent in, and what threads gain.

The share is of the whole command, reading included. `drivers/serial_clock.cpp` measures it.
"""

import os
import re
import subprocess
from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from bench.harness import DEFAULT_CAP, Bench
from bench.table import Table

GRAPHS = ("hyperbolic", "delaunay", "lfr")
JOBS = (
    "info",
    "convert {scratch}/copy.edges",
    "communities",
    "score {scratch}/parts.part",
    "partition -k 2",
    "partition -k 64",
    "partition -k 16 --objective ncut",
    "mincut",
    "spectrum -k 2",
    "spectrum -k 16",
    "bisect",
)
TARGET = "cutset_serial_clock"
PLACES = 3
PLUMBING = re.compile(r"cutset::(Array|Context|FunctionRef|detail|for_|reduce_|tabulate|scan)")


def clocked_program(bench: Bench) -> Path:
    build: Path = bench.options.cutset.parent
    subprocess.run(["cmake", "--build", build, "-t", TARGET], check=True, capture_output=True)
    return build / TARGET


def leading_places(program: Path, stacks: Sequence[list[str]]) -> list[tuple[str, int]]:
    """The innermost function of cutset's own in each stack, with its number of samples."""
    addresses = sorted({address for stack in stacks for address in stack})
    line = ["addr2line", "--functions", "--demangle", "--exe", str(program)]
    names = subprocess.check_output(line, input="\n".join(addresses), text=True).splitlines()[::2]
    places = {}
    for address, name in zip(addresses, names, strict=True):
        own = re.findall(r"cutset::[\w:]+", name.replace("(anonymous namespace)::", ""))
        places[address] = next((word for word in own if not PLUMBING.match(word)), None)
    innermost = (next(filter(None, map(places.get, stack)), "other") for stack in stacks)
    return Counter(name.removeprefix("cutset::") for name in innermost).most_common(PLACES)


def serial_share(bench: Bench, program: Path, arguments: Sequence[object]) -> tuple[float, str]:
    record = bench.scratch / "clock"
    line = [str(word) for word in (program, *arguments, "--quiet", "--threads", 2)]
    runs = []
    for _ in range(bench.options.repeats):
        subprocess.run(line, env={**os.environ, "CUTSET_SERIAL_CLOCK": str(record)}, check=True)
        times, *stacks = map(str.split, record.read_text().splitlines())
        runs.append((float(times[0]), float(times[1]), stacks))
    whole, serial, stacks = min(runs)
    share = 100 * serial / whole
    places = leading_places(program, stacks)
    return share, ", ".join(f"`{name}` {share * count / len(stacks):.1f}" for name, count in places)


def run(bench: Bench) -> None:
    program = clocked_program(bench)
    columns = ["graph", "job", "one thread", "speed-up", "serial, %", "spent in, %"]
    table = Table(f"{bench.threads} threads against one", columns, ["speed-up", "serial, %"])
    for graph in bench.graphs(GRAPHS):
        path = graph.largest_component().file()
        bench.command("communities", path, "-o", bench.scratch / "parts.part")
        for job in bench.jobs(JOBS):
            command, *options = job.format(scratch=bench.scratch).split()
            arguments = (command, path, *options)
            measure = partial(bench.command, *arguments, stage="whole", budget=DEFAULT_CAP)
            one, all_ = measure(threads=1), measure()
            share, places = serial_share(bench, program, arguments)
            label = job.replace("{scratch}/", "")
            table.row(graph, label, one, one.seconds / all_.seconds, share, places)
    table.finish()
