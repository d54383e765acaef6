"""What a suite uses to get graphs and to run cutset and its peers."""

import hashlib
import json
import pickle
import re
import shutil
import subprocess
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from bench.generators import GENERATORS
from bench.graphs import CACHE, Graph, find_public, whole_file
from bench.measure import REPEAT_BUDGET, Run, Solver, best_of, run_program, run_solver

ROOT = Path(__file__).parent.parent
DEFAULT_CAP = 120.0  # seconds


class Bench:
    """One benchmark run: the user's options, and a scratch folder for answers."""

    def __init__(self, options: Namespace, scratch: Path) -> None:
        self.options = options
        self.threads: int = options.threads
        self.scratch = scratch

    def graph(self, name: str) -> Graph | None:
        """The generated or public graph of this name; None, with a note, if it is not at hand."""
        if name in GENERATORS:
            family, make = GENERATORS[name]
            seed = self.options.seed
            seeded_name = f"{name}.{seed}" if seed else name
            return Graph.cached(seeded_name, family, partial(make, np.random.default_rng(seed)))
        graph = find_public(name, self.options.public)
        if graph is None:
            print(f"skipping {name}: not in {self.options.public}", file=sys.stderr)
        return graph

    def graphs(self, defaults: Sequence[str]) -> Iterator[Graph]:
        """The graphs asked for with --graphs, else `defaults`."""
        return filter(None, map(self.graph, self.options.graphs or defaults))

    def jobs(self, defaults: Sequence[str]) -> list[str]:
        """Those of a suite's command lines that match --jobs."""
        return [job for job in defaults if re.search(self.options.jobs, job)]

    def command(
        self,
        *arguments: object,
        stage: str = "",
        threads: int = 0,
        cap: float = DEFAULT_CAP,
        piped: Path | None = None,
        budget: float = REPEAT_BUDGET,
    ) -> Run:
        """Times `cutset ARGUMENTS`: its read, solve, write or whole.

        By default that is the solve, or the read for `info`. `piped` becomes the standard input.
        """
        line = [self.options.cutset, *arguments, "--json", "--threads", threads or self.threads]
        if piped:
            line = ["sh", "-c", 'cat "$0" | "$@"', piped, *line]
        stage = stage or ("read" if arguments[0] == "info" else "solve")

        def once() -> Run:
            text, peak_bytes = run_program(line, cap)
            report = json.loads(text)
            seconds = {**report["seconds"], "whole": sum(report["seconds"].values())}
            return Run(seconds[stage], peak_bytes=peak_bytes, report=report)

        return best_of(self.options.repeats, once, budget)

    def cutset(
        self, command: str, graph: Graph | Path, *arguments: object, threads: int = 0
    ) -> Run:
        """Runs `cutset COMMAND`. The answer is the labels or, for `spectrum`, the vectors."""
        path = graph.file() if isinstance(graph, Graph) else graph
        output = self.scratch / ("vectors.csv" if command == "spectrum" else "labels.part")
        run = self.command(command, path, *arguments, "-o", output, threads=threads)
        if command == "spectrum":
            run.answer = np.loadtxt(output, delimiter=",", skiprows=1, ndmin=2)[:, 1:]
        else:
            run.answer = np.loadtxt(output, dtype=np.int64, ndmin=1)
        return run

    def time(self, solver: Solver, *arguments: object, cap: float = DEFAULT_CAP) -> Run:
        """Times a Python function in a child process, for at most `cap` seconds.

        `solver(*arguments)` does the untimed set-up and returns the function to time, whose result
        is the answer. It must be a module-level function.
        """
        return run_solver(solver, arguments, self.options.repeats, cap)

    def peer(self, solver: Solver, *arguments: object, cap: float = DEFAULT_CAP) -> Run:
        """`time` for a peer, whose run --reuse may take from last time."""
        key = (solver.__module__, solver.__name__, arguments)
        return self._remember(key, lambda: self.time(solver, *arguments, cap=cap))

    def program(
        self,
        line: Sequence[object],
        parse: Callable[[str], tuple[float, Any]],
        cap: float = DEFAULT_CAP,
    ) -> Run:
        """Runs a peer's program; `parse` turns what it printed into solve time and answer."""

        def once() -> Run:
            try:
                text, peak_bytes = run_program(line, cap)
            except subprocess.TimeoutExpired:
                return Run.cut_off(cap)
            except subprocess.CalledProcessError:
                return Run.failed("failed")
            return Run(*parse(text), peak_bytes=peak_bytes)

        key = [str(word).replace(str(self.scratch), "") for word in line]
        return self._remember(key, lambda: best_of(self.options.repeats, once))

    def install_package(self) -> None:
        """Puts this checkout's Python package into the benchmark's environment, unless --reuse."""
        if not self.options.reuse:
            build = f"--config-settings=build-dir={ROOT / 'build-bench'}"
            subprocess.run([sys.executable, "-m", "pip", "install", "-q", build, ROOT], check=True)

    def find_program(self, name: str) -> str | None:
        """A ready peer program, from the --peers folder or the PATH."""
        return shutil.which(name, path=self.options.peers) or shutil.which(name)

    def driver(self, name: str, *flags: str) -> Path:
        """Compiles drivers/NAME.cpp for this machine; with `-shared` ctypes can load it."""
        source = Path(__file__).parent / "drivers" / f"{name}.cpp"
        binary = CACHE / "drivers" / f"{name}-{_digest((source.read_text(), flags))}"
        if not binary.exists():
            compiler = ["c++", "-std=c++17", "-O3", "-march=native", "-DNDEBUG", "-fPIC"]
            with whole_file(binary) as path:
                subprocess.run([*compiler, source, "-o", path, *flags], check=True)
        return binary

    def _remember(self, key: object, measure: Callable[[], Run]) -> Run:
        path = CACHE / "runs" / _digest((key, self.threads))
        if self.options.reuse and path.exists():
            remembered: Run = pickle.loads(path.read_bytes())
            return remembered
        run = measure()
        with whole_file(path) as partial_path:
            partial_path.write_bytes(pickle.dumps(run))
        return run


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:16]
