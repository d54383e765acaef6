"""Timing and peak memory of programs and of Python functions in child processes."""

import math
import multiprocessing
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from multiprocessing.connection import Connection
from typing import Any

REPEAT_BUDGET = 1.0  # seconds; a run is not repeated once its repeats have taken this long
TIMED_OUT = 124  # the exit status of timeout(1)

Timed = Callable[[], Any]
Solver = Callable[..., Timed]


@dataclass
class Run:
    """One solve. Without an answer its time is infinite, and `note` says why."""

    seconds: float
    answer: Any = None
    peak_bytes: int = 0  # of the whole process, for programs only
    report: dict[str, Any] = field(default_factory=dict)  # cutset's JSON
    note: str = ""

    @staticmethod
    def failed(note: str) -> "Run":
        return Run(math.inf, note=note)

    @staticmethod
    def cut_off(cap: float) -> "Run":
        return Run.failed(f"> {cap:.3g}")

    @property
    def finished(self) -> bool:
        return math.isfinite(self.seconds)


def best_of(repeats: int, once: Callable[[], Run], budget: float = REPEAT_BUDGET) -> Run:
    """The fastest of up to `repeats` runs."""
    deadline = time.perf_counter() + budget
    runs = [once()]
    while len(runs) < repeats and runs[-1].finished and time.perf_counter() < deadline:
        runs.append(once())
    return min(runs, key=lambda run: run.seconds)


def run_program(line: Sequence[object], cap: float) -> tuple[str, int]:
    """A program's output and peak memory in bytes. Raises as subprocess.run does."""
    words = [str(word) for word in line]
    # A direct child would inherit this process's high-water mark, so GNU time stands between.
    with tempfile.NamedTemporaryFile("r") as memory:
        wrapper = ["time", "-f", "%M", "-o", memory.name, "timeout", "--foreground", str(cap)]
        done = subprocess.run(wrapper + words, stdout=subprocess.PIPE, text=True, check=False)
        if done.returncode == TIMED_OUT:
            raise subprocess.TimeoutExpired(words, cap)
        done.check_returncode()
        return done.stdout, int(memory.read()) * 1024


def run_solver(solver: Solver, arguments: Sequence[object], repeats: int, cap: float) -> Run:
    """Times `solver(*arguments)()` in a child, which is killed if one solve outlasts `cap`."""
    context = multiprocessing.get_context("forkserver")  # A plain fork breaks OpenMP.
    context.set_forkserver_preload(["bench.harness", "scipy.sparse.linalg"])
    ours, theirs = context.Pipe(duplex=False)
    child = context.Process(target=_serve, args=(theirs, solver, arguments, repeats), daemon=True)
    child.start()
    theirs.close()
    try:
        ours.recv()
        if not ours.poll(cap):
            return Run.cut_off(cap)
        while (message := ours.recv()) is None:
            pass
        run: Run = message
        return run
    except EOFError:
        return Run.failed("failed")
    finally:
        child.kill()
        child.join()


def _serve(parent: Connection, solver: Solver, arguments: Sequence[object], repeats: int) -> None:
    """Sends None after the set-up and after each solve, and then the best run."""
    solve = solver(*arguments)
    parent.send(None)

    def once() -> Run:
        start = time.perf_counter()
        answer = solve()
        seconds = time.perf_counter() - start
        parent.send(None)
        return Run(seconds, answer)

    parent.send(best_of(repeats, once))
