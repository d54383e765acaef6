import multiprocessing
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import networkx as nx
import numpy as np
import pytest

import cutset

MESH = nx.to_scipy_sparse_array(nx.grid_2d_graph(150, 150))
ENDLESS = """
import cutset
ring = cutset.read([(node, (node + 1) % 1000) for node in range(1000)])
def endless(): cutset.mincut(ring, method="karger", trials=10**7)
"""


def solve(seed):
    return cutset.communities(MESH, seed=seed, threads=2)


def test_threads_get_the_answers_of_single_calls():
    with ThreadPoolExecutor(4) as pool:
        for seed, result in enumerate(pool.map(solve, range(8))):
            np.testing.assert_array_equal(result.labels, solve(seed).labels)


@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_a_forked_child_can_call():
    expected = solve(1).labels
    with multiprocessing.get_context("fork").Pool(2) as pool:
        for result in pool.map_async(solve, [1, 1]).get(timeout=60):
            np.testing.assert_array_equal(result.labels, expected)
    np.testing.assert_array_equal(solve(1).labels, expected)


def test_ctrl_c_stops_a_long_call():
    program = ENDLESS + "print(flush=True)\ntry: endless()\nexcept KeyboardInterrupt: exit(7)"
    with subprocess.Popen(
        [sys.executable, "-c", program],
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # noqa: PLW1509
    ) as child:
        try:
            child.stdout.readline()
            time.sleep(0.3)
            child.send_signal(signal.SIGINT)
            assert child.wait(timeout=30) == 7
        finally:
            child.kill()


def test_the_gil_is_released_and_a_busy_daemon_thread_lets_python_exit():
    program = ENDLESS + (
        "import threading, time\n"
        "def short_calls():\n    while True: cutset.mincut(ring)\n"
        "for work in endless, short_calls: threading.Thread(target=work, daemon=True).start()\n"
        "time.sleep(0.3)\nassert threading.active_count() == 3"
    )
    subprocess.run([sys.executable, "-c", program], check=True, timeout=60)


def test_progress_is_reported_on_the_calling_thread_and_may_cancel():
    def stop(stage, fraction):
        raise InterruptedError(threading.get_ident(), 0 <= fraction <= 1)

    with pytest.raises(InterruptedError) as raised:
        cutset.mincut(MESH, method="karger", trials=10**5, progress=stop)
    assert raised.value.args == (threading.get_ident(), True)


def test_only_numpy_is_imported():
    optional = {"scipy", "pandas", "polars", "networkx", "igraph", "sklearn", "typing_extensions"}
    program = "import sys, cutset; print(cutset.bisect([(0, 1)]))\n"
    program += f"assert not {optional} & sys.modules.keys()"
    subprocess.run([sys.executable, "-c", program], check=True, stdout=subprocess.DEVNULL)


def run(program, *arguments):
    line = [sys.executable, "-c", program, *map(str, arguments)]
    return subprocess.run(line, check=True, timeout=300, stdout=subprocess.PIPE, text=True).stdout


FORKING = """
import os, signal, sys, threading, warnings
import numpy as np, cutset
warnings.simplefilter("ignore", DeprecationWarning)
graph = cutset.read(np.random.default_rng(0).integers(0, 6000, (20000, 2)))
cutset.convert([(u, u + 1) for u in range(2000)], sys.argv[1])
jobs = [
    lambda: cutset.partition(graph, 4, effort="fast", threads=3).scores.cut,
    lambda: str(cutset.score(graph, np.arange(len(graph)), threads=3)),
    lambda: cutset.read(sys.argv[1], encoding="windows-1252").nodes,
]
expected = [job() for job in jobs]
def keep_busy(job):
    while True: job()
for job in jobs: threading.Thread(target=keep_busy, args=(job,), daemon=True).start()
for _ in range(20):
    if (child := os.fork()) == 0:
        signal.alarm(60)
        os._exit([job() for job in jobs] != expected)
    assert os.waitpid(child, 0)[1] == 0
"""


def test_a_child_forked_while_other_threads_are_in_a_call_can_call(tmp_path):
    run(FORKING, tmp_path / "path.dot")


SHORT_OF_MEMORY = """
import os, resource, sys
import numpy as np, cutset
edges = np.random.default_rng(0).integers(0, 10000, (40000, 2))
graph = cutset.read(edges)
long_names = [(f"{u:>1000}", "hub") for u in range(10000)]
for form in ("dot", "csv.bz2"): cutset.convert(graph, f"{sys.argv[1]}/graph.{form}")
jobs = [
    lambda: cutset.communities(edges, threads=64).facts,
    lambda: cutset.score(graph, np.arange(len(graph)), threads=64).facts,
    lambda: cutset.partition(graph, 4, effort="fast", threads=64).to_dict(),
    lambda: cutset.read(long_names, threads=64),
    lambda: cutset.spectrum(graph, 2, tol=0.01, threads=64),
    lambda: cutset.read(f"{sys.argv[1]}/graph.dot", threads=64).nodes,
    lambda: cutset.read(f"{sys.argv[1]}/graph.csv.bz2", threads=64).nodes,
]
def attempt(job, room):
    used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (used + room,) * 2)
    try: job()
    except MemoryError: os._exit(3)
    os._exit(0)
for job in jobs:
    for room in [0, *(2**power for power in range(17, 31))]:
        if (child := os.fork()) == 0: attempt(job, room)
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), end=" ", flush=True)
    print()
"""


def test_a_lack_of_memory_is_a_memory_error(tmp_path):
    lines = run(SHORT_OF_MEMORY, tmp_path).splitlines()
    assert {status for line in lines for status in line.split()} == {"0", "3"}
    assert [line.split()[-4:] for line in lines] == [["0"] * 4] * 7
