"""The keywords that all functions share, and types for their arguments."""

import os
import sys
from collections.abc import Callable, Hashable, Mapping
from typing import Any, Literal, TypeAlias, TypedDict

import numpy as np

Keywords: TypeAlias = Mapping[str, Any]
PathLike: TypeAlias = str | os.PathLike[str]
Effort: TypeAlias = Literal["fast", "default", "best"]
Laplacian: TypeAlias = Literal["normalized", "combinatorial"]

GraphLike: TypeAlias = Any
"""A path, a matrix, a list or table of edges, a dict of neighbours, or some package's graph."""

Labels: TypeAlias = Any
"""A path, a result, a mapping from nodes, sets of nodes, or one label for each node in order."""


class RunOptions(TypedDict, total=False):
    """How a call runs. Nothing here changes its answer."""

    threads: int | None
    vectors: Literal["baseline", "avx2", "avx512"]
    progress: Callable[[str, float], object] | None


class ReadOptions(RunOptions, total=False):
    """How the input becomes a graph; `cutset.read` describes each keyword."""

    directed: bool | None
    repeats: Literal["auto", "sum", "max"]
    unweighted: bool
    abs_weights: bool
    positive: bool
    two_mode: bool
    source: Hashable
    target: Hashable
    weight: Hashable
    num_nodes: int | None
    nodes: Any
    node_column: str
    node_weights: Any
    largest_component: bool
    format: str
    encoding: str
    header: bool
    skip: int
    decimal: Literal["auto", "point", "comma"]
    part_column: str


class Options(ReadOptions, total=False):
    """With these, a job also writes files, as its result's methods do."""

    output: PathLike
    plot: PathLike
    report: PathLike
    raw_names: bool


def check_keywords(given: Mapping[str, object], known: Any) -> None:
    for name in given.keys() - known.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {name!r}")


def ignores_weights(options: Mapping[str, Any]) -> bool:
    """Whether they need not be read at all. Under `positive` their signs still matter."""
    return bool(options.get("unweighted")) and not options.get("positive")


def plain(keywords: Mapping[str, Any]) -> dict[str, Any]:
    """With Python's own values for numpy's scalars."""
    return {k: v.item() if isinstance(v, np.generic) else v for k, v in keywords.items()}


def spelled_out(keywords: Mapping[str, Any]) -> dict[str, str]:
    """Each value as the report shows it, which for data is the keyword itself."""
    return {
        name: repr(value) if isinstance(value, str | int | float | None) else name
        for name, value in plain(keywords).items()
        if value is not None or name == "weight"
    }


def only(given: Mapping[str, Any], known: Any) -> dict[str, Any]:
    return {name: value for name, value in given.items() if name in known.__optional_keys__}


def seed_from(random: Any) -> int:
    """A seed as it is, or one drawn from numpy's generators. None is 0, so that answers repeat."""
    if random is None or isinstance(random, int | np.integer):
        return int(random or 0)
    if hasattr(random, "randint"):
        return int(random.randint(2**31))
    return int(np.random.default_rng(random).integers(2**31))


def nearest_tolerance(tol: float) -> float:
    """Of those that the engine takes; other libraries ask for 0 to mean as exact as can be."""
    return min(max(tol, 1e-13), 0.5)


def threads_from(n_jobs: int | None) -> int | None:
    return n_jobs if n_jobs and n_jobs > 0 else None


def is_instance(value: object, module: str, name: str) -> bool:
    """`isinstance` for a class of an optional package, which it never imports."""
    return isinstance(value, getattr(sys.modules.get(module), name, ()))
