"""One function for each command."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from cutset import _core
from cutset._files import check_outputs, files_among
from cutset._graph import Graph
from cutset._options import (
    Effort,
    GraphLike,
    Labels,
    Laplacian,
    Options,
    PathLike,
    ReadOptions,
    RunOptions,
    check_keywords,
    only,
    plain,
    spelled_out,
)
from cutset._partitions import initial_options, numbered_labels
from cutset._read import borrow
from cutset._results import (
    Bisection,
    DrawableResult,
    MinimumCut,
    Partition,
    Record,
    Result,
    Spectrum,
)

if TYPE_CHECKING:
    from typing_extensions import Unpack

R = TypeVar("R", bound=Result)
NOT_DESCRIBED = {"names", "output", "plot", "report", *RunOptions.__annotations__}


def info(graph: GraphLike, **options: Unpack[ReadOptions]) -> Result:
    """Counts nodes, edges, components, loops and neighbours. See `read` for the arguments."""
    return _run(_core.info, Result, borrow(graph, options), options)


def score(
    graph: GraphLike,
    partition: Labels,
    *,
    resolution: float = 1.0,
    truth: Labels | None = None,
    truth_column: str | None = None,
    **options: Unpack[Options],
) -> Partition:
    """Scores a partition: cut, ratio, normalized and quotient cut, modularity and balance.

    Args:
        graph: Anything that `read` takes; its keywords apply too.
        partition: A label for each node in node order, a mapping or series from node to label, a
            list of sets of nodes, a two-column table, an earlier result, or a path.
        resolution: That of the modularity.
        truth: Known labels in any of these forms, to measure the agreement with.
        truth_column: The column of a file of known labels; by default `part_column`.
    """
    graph = _read(graph, options, partition, truth)
    labels, names = numbered_labels(partition, graph, options)
    of_truth: Options = {**options, "part_column": truth_column} if truth_column else options
    known = None if truth is None else numbered_labels(truth, graph, of_truth)[0]
    job = {"labels": labels, "names": names, "truth": known, "resolution": resolution}
    return _run(_core.score, Partition, graph, options, **job)


def spectrum(
    graph: GraphLike,
    k: int | None = None,
    *,
    laplacian: Laplacian = "normalized",
    tol: float = 1e-6,
    seed: int = 0,
    **options: Unpack[Options],
) -> Spectrum:
    """Finds the k smallest eigenpairs of Lx = λDx ("normalized") or Lx = λx ("combinatorial").

    Args:
        graph: Anything that `read` takes; its keywords apply too.
        k: By default 6, or the number of nodes if that is less.
        tol: The limit on each residual; times the mean degree when combinatorial.

    Raises:
        NotConverged: Rather than return a less accurate answer.
    """
    job = {"k": k, "laplacian": laplacian, "tol": tol, "seed": seed}
    return _run(_core.spectrum, Spectrum, _read(graph, options), options, **job)


def bisect(
    graph: GraphLike,
    *,
    objective: Literal["ncut", "ratio", "quotient"] = "ncut",
    split: Literal["sweep", "sign", "median"] = "sweep",
    min_share: float = 0.0,
    refine: bool = True,
    effort: Effort = "default",
    seed: int = 0,
    **options: Unpack[Options],
) -> Bisection:
    """Cuts the graph in two along its Fiedler vector, and bounds how far from optimal that is.

    Args:
        graph: Anything that `read` takes; its keywords apply too.
        objective: The normalized, ratio or quotient cut.
        split: At the best threshold, at zero, or into halves.
        min_share: The least share of the nodes on each side.
        refine: Whether to improve the split on the objective itself.
    """
    job = {"objective": objective, "split": split, "min_share": min_share, "refine": refine}
    graph = _read(graph, options)
    return _run(_core.bisect, Bisection, graph, options, **job, effort=effort, seed=seed)


def mincut(
    graph: GraphLike,
    *,
    method: Literal["exact", "karger", "karger-stein"] = "exact",
    trials: int | None = None,
    failure: float | None = None,
    seed: int = 0,
    **options: Unpack[Options],
) -> MinimumCut:
    """Finds the two-way cut of least weight.

    Args:
        graph: Anything that `read` takes; its keywords apply too.
        trials: How many a random method runs.
        failure: Instead of `trials`, the accepted chance that a lighter cut exists. By default
            1/nodes or one in a million, whichever is smaller.
    """
    job = {"method": method, "trials": trials, "failure": failure, "seed": seed}
    return _run(_core.mincut, MinimumCut, _read(graph, options), options, **job)


def communities(
    graph: GraphLike,
    *,
    resolution: float = 1.0,
    k: int | None = None,
    scan: bool = False,
    max_size: int | None = None,
    significance: bool = False,
    initial: Labels | None = None,
    effort: Effort = "default",
    seed: int = 0,
    **options: Unpack[Options],
) -> Partition:
    """Finds connected communities of high modularity by the Leiden method, largest first.

    Args:
        graph: Anything that `read` takes; its keywords apply too.
        resolution: Higher values give more and smaller communities.
        k: Instead of `resolution`, find exactly this many.
        scan: Instead of `resolution`, try a range and answer with a stable one.
        max_size: Communities with more nodes are split again.
        significance: Compare with random graphs of the same degrees.
        initial: An earlier answer to continue from, in any form that `score` takes. It may lack
            nodes that are new.
    """
    graph = _read(graph, options, initial)
    start = {} if initial is None else initial_options(initial, graph, options)
    job = {"resolution": resolution, "k": k, "scan": scan, "max_size": max_size, **start}
    search = {"significance": significance, "effort": effort, "seed": seed}
    return _run(_core.communities, Partition, graph, options, **job, **search)


def partition(
    graph: GraphLike,
    k: int,
    *,
    objective: Literal["cut", "ncut", "ratio"] | None = None,
    imbalance: float | None = None,
    shortfall: float | None = None,
    method: Literal["multilevel", "spectral"] = "multilevel",
    connected: bool = False,
    effort: Effort = "default",
    seed: int = 0,
    **options: Unpack[Options],
) -> Partition:
    """Splits the graph into exactly k non-empty parts.

    Args:
        graph: Anything that `read` takes; its keywords apply too.
        objective: By default the cut, or the normalized cut under the spectral method.
        imbalance: No part exceeds an even share by more. By default 0.03 for the cut, and no limit
            for the other objectives.
        shortfall: An even share exceeds no part by more. By default the imbalance for the cut;
            `math.inf` lifts the limit.
        connected: Whether every part must be connected.
    """
    if k is None:
        raise TypeError("k must be a whole number, not None")
    job = {"k": k, "objective": objective, "imbalance": imbalance, "shortfall": shortfall}
    search = {"method": method, "connected": connected, "effort": effort, "seed": seed}
    return _run(_core.partition, Partition, _read(graph, options), options, **job, **search)


def laplacian(
    graph: GraphLike, laplacian: Laplacian = "normalized", **options: Unpack[ReadOptions]
) -> Any:
    """The Laplacian as a SciPy `csr_array`: D - A, or that scaled by D^(-1/2) on both sides."""
    from scipy.sparse import csr_array

    graph = borrow(graph, options)
    native = graph._solved
    rows = native.laplacian({**only(options, RunOptions), "laplacian": laplacian})
    return csr_array(rows, shape=(native.nodes, native.nodes))


def convert(
    graph: GraphLike, path: PathLike, *, raw_names: bool = False, **options: Unpack[ReadOptions]
) -> list[str]:
    """Writes the graph in the format of the extension, and returns notes on what did not fit."""
    graph = borrow(graph, options)
    keywords = {**options, "raw_names": raw_names}
    check_outputs([path], graph._inputs)
    notes = _core.write_graph(path, graph._solved, keywords)
    return [*notes, *graph._notes_on_writing(path)]


def _read(graph: GraphLike, options: Options, *labels: Labels) -> Graph:
    """Also checks the files to be written, before the time is spent on the job."""
    check_keywords(options, Options)
    made = borrow(graph, only(options, ReadOptions))
    if files := files_among(*labels):
        made = made._copy()
        made._inputs = made._inputs + files
    outputs = options.get("output"), options.get("plot"), options.get("report")
    check_outputs([path for path in outputs if path], made._inputs)
    if output := options.get("output"):
        _core.check_node_output(output)
    return made


def _run(
    solve: Callable[[_core.Graph, dict[str, Any]], _core.Answer],
    kind: type[R],
    graph: Graph,
    options: Mapping[str, Any],
    **job: object,
) -> R:
    running = only(options, RunOptions)
    start = time.perf_counter()
    answer = solve(graph._solved, running | plain(job))
    graph._stop_borrowing(running)  # The result outlives the call. The job's memory is free by now.
    seconds = Record(read=graph._read_seconds, solve=time.perf_counter() - start, write=0.0)
    running.pop("progress", None)
    if kind is not Result:
        running["command"] = _describe_call(solve.__name__, graph, {**options, **job})
    result = kind(graph, answer, seconds, running)
    if isinstance(result, DrawableResult):
        _write_files(result, options)
    return result


def _describe_call(name: str, graph: Graph, keywords: Mapping[str, Any]) -> str:
    """The call as the report shows it. Data is named, not spelled out."""
    words = [repr(os.path.basename(graph._path)) if graph._path else "graph"]
    given = {"partition" if key == "labels" else key: value for key, value in keywords.items()}
    shown = graph._read_with | spelled_out(given)
    words += [f"{key}={value}" for key, value in shown.items() if key not in NOT_DESCRIBED]
    return f"cutset.{name}({', '.join(words)})"


def _write_files(result: DrawableResult, options: Mapping[str, Any]) -> None:
    start = time.perf_counter()
    if path := options.get("output"):
        result._summary[2].extend(result.write(path, raw_names=options.get("raw_names", False)))
    if path := options.get("plot"):
        result.plot(path)
    if path := options.get("report"):
        result.report(path)
    result.seconds["write"] = time.perf_counter() - start
