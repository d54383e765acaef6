"""Runs cutset beside its peers and prints Markdown tables."""

import argparse
import importlib
import os
import pkgutil
import tempfile
from pathlib import Path

from bench import suites
from bench.harness import ROOT, Bench

THREAD_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    add = parser.add_argument
    add(
        "suites", nargs="+", choices=[suite.name for suite in pkgutil.iter_modules(suites.__path__)]
    )
    add("--graphs", nargs="+", default=[], metavar="NAME", help="instead of the suite's own")
    add("--jobs", default="", metavar="REGEX", help="for shapes and cores: only these")
    add("--threads", type=int, default=len(os.sched_getaffinity(0)), help="for both sides")
    add("--cutset", type=Path, default=ROOT / "build/cutset", help="the program to measure")
    add("--seed", type=int, default=0, help="another value gives fresh generated graphs")
    add("--repeats", type=int, default=3, help="short runs count the best of this many")
    add("--reuse", action="store_true", help="for tuning: take the peers' runs from last time")
    add(
        "--public",
        type=Path,
        default=os.environ.get("CUTSET_GRAPHS", ROOT.parent / "shared/graphs"),
        help="folder of public METIS graphs (default: $CUTSET_GRAPHS, else ../shared/graphs)",
    )
    add(
        "--peers",
        type=Path,
        default=os.environ.get("CUTSET_PEERS"),
        help="folder of ready peer programs (default: $CUTSET_PEERS, else the PATH)",
    )
    return parser.parse_args()


def main() -> None:
    options = parse_arguments()
    os.environ.update(dict.fromkeys(THREAD_VARIABLES, str(options.threads)))
    with tempfile.TemporaryDirectory(prefix="cutset-bench-") as scratch:
        for name in options.suites:
            importlib.import_module(f"bench.suites.{name}").run(Bench(options, Path(scratch)))


if __name__ == "__main__":
    main()
