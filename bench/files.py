"""A benchmark graph saved in the ways that users have it, for the reading and writing suites."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bench.graphs import CACHE, Graph, whole_file
from bench.harness import DEFAULT_CAP, Bench
from bench.measure import run_program

CONVERTED = (".net", ".gml", ".graphml", ".gexf", ".dot", ".gz", ".bz2", ".xz", ".zst")
NODE_FILES = (".part", ".parts.csv", ".labels.csv", ".weights.csv")
PARTS = 64


def file_of(bench: Bench, graph: Graph, suffix: str) -> Path:
    """Lists are in order and have integer names, but for those that `_names` renames."""
    if suffix in (".mtx", ".graph"):
        return graph.file(suffix)
    path = CACHE / "read" / f"{graph.name}{suffix}"
    if not path.exists():
        with whole_file(path) as partial:
            if path.suffix in CONVERTED:
                line = [bench.options.cutset, "convert", graph.file(), partial]
                run_program(line, DEFAULT_CAP)
            elif suffix in NODE_FILES:
                _write_node_file(graph, suffix, partial)
            else:
                _write_list(graph, suffix, partial)
    return path


def _names(graph: Graph, suffix: str) -> NDArray[Any] | None:
    """Shuffled integers, ids of up to 18 digits as social networks have, or text."""
    random = np.random.default_rng(0)
    numbers = random.permutation(graph.nodes)
    if suffix == ".shuffled.edges":
        return numbers
    if suffix == ".sparse.edges":
        return random.choice(10**18, graph.nodes, replace=False)
    if suffix.endswith((".csv", ".ncol")):
        return np.array([f"user_{number:x}" for number in numbers], dtype=object)
    return None


def _write_list(graph: Graph, suffix: str, path: Path) -> None:
    import pandas as pd

    entries = graph.matrix.tocoo()
    keep = (entries.row < entries.col) | (suffix == ".mirrored.edges")
    ends = np.stack([entries.row[keep], entries.col[keep]], axis=1)
    weights = entries.data[keep]
    if (names := _names(graph, suffix)) is not None:
        random = np.random.default_rng(1)
        order = random.permutation(len(ends))
        ends, weights = names[random.permuted(ends[order], axis=1)], weights[order]
    table = pd.DataFrame(ends, columns=["source", "target"])
    if graph.weighted or suffix == ".max":
        table["weight"] = weights if graph.weighted else 1
    with path.open("w") as file:
        if suffix == ".max":
            file.write(f"p max {graph.nodes} {graph.edges}\nn 1 s\nn 2 t\n")
            table[["source", "target"]] += 1
            table.insert(0, "kind", "a")
        csv = suffix.endswith(".csv")
        quoting = 2 if suffix == ".quoted.csv" else 0  # As R does: all but numbers.
        table.to_csv(file, sep="," if csv else " ", header=csv, index=False, quoting=quoting)


def _write_node_file(graph: Graph, suffix: str, path: Path) -> None:
    """A value for each node of the graph's .csv file; tables are shuffled."""
    import pandas as pd

    random = np.random.default_rng(2)
    listed = np.diff(graph.matrix.indptr) > 0
    parts = random.integers(PARTS, size=listed.sum())
    if suffix == ".part":
        np.savetxt(path, parts, fmt="%d")
        return
    names = _names(graph, suffix)
    assert names is not None
    values = {
        ".parts.csv": {"part": parts},
        ".labels.csv": {"part": [f"type {part}" for part in parts]},
        ".weights.csv": {"weight": random.random(len(parts))},
    }
    table = pd.DataFrame({"node": random.permutation(names[listed]), **values[suffix]})
    table.to_csv(path, index=False)
