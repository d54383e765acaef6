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
