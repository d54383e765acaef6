"""Arrays and lists, which may hold a matrix, edges, indices or each node's neighbours."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from cutset import _core, _sources
from cutset._building import from_edges, from_list, from_matrix
from cutset._dicts import from_dict
from cutset._edges import Edges, are_whole, as_text, index_range
from cutset._errors import question
from cutset._graph import Graph
from cutset._options import Keywords
from cutset._tables import edges_of, find_layout, sampled


def from_array(source: Any, options: Keywords) -> Graph:
    rows, layout = _as_rows(source), options.get("format")
    listed = isinstance(rows, list)
    if layout == "adjlist":
        neighbors = dict(enumerate(rows))
        return from_list(from_dict(neighbors, options), options)
    if listed and rows and len(rows[0]) > 2 and isinstance(rows[0][-1], Mapping):
        return from_list(_sources.from_attribute_rows(rows, options), options)
    if layout is None and len(rows) > 1 and _core.is_header(list(map(as_text, rows[0][:8]))):
        raise ValueError(
            f"the first row, {rows[0]!r}, looks like a header; leave it out, or make a data frame "
            "with these columns, or pass format='edges' if it is an edge"
        )
    if options.get("two_mode") and layout is None:
        _refuse_narrow_incidence(rows)
    if _is_index_array(rows, options):
        return from_edges(Edges(index_range(rows, options.get("num_nodes")), *rows), options)
    tuples = listed and (not rows or isinstance(rows[0], tuple))
    named = options.keys() & {"source", "target"}
    if layout is None and not named:
        if not tuples and _is_matrix(rows, options):
            layout = "matrix"
        else:
            _refuse_doubtful_triples(rows, tuples, options)
            if not tuples:
                _refuse_neighbor_lists(rows)
    if layout == "matrix":
        return from_matrix(rows, options)
    if not listed and len(rows) == 2 and rows.shape[1] not in (2, 3) and not named:
        rows = rows.T  # Sources above targets.
    widths = set(map(len, rows)) if listed else {rows.shape[1]}
    plain = tuples or layout == "edges" or widths == {2} or len(rows) == 0
    if (plain and not named) or len(widths) > 1 or np.ma.is_masked(None if listed else rows):
        return from_list(_sources.from_rows(rows), options)

    head = rows[: sampled(max(widths))]
    found = find_layout(
        head if listed else head.tolist(),
        {**options, "format": "edges"},
        header=False,
        whole=len(head) == len(rows),
    )
    edges = edges_of(
        lambda i: _sources.objects(row[i] for row in rows) if listed else np.asarray(rows)[:, i],
        found,
    )
    edges.notes = [] if widths == {3} and "weight" in found else edges.notes
    return from_list(edges, options)


def _is_matrix(rows: Any, options: Keywords) -> bool:
    """Numbers in a square, or under `two_mode` in rows too long for edges. Raises if in doubt."""
    size = len(rows)
    if size == 0 or (isinstance(rows, list) and len(set(map(len, rows))) > 1):
        return False
    if len(rows[0]) != size:
        return bool(options.get("two_mode")) and len(rows[0]) > 3 and size > 2
    array = np.asanyarray(rows)
    if array.dtype.kind in "SUT":
        return False
    if size not in (2, 3) or array.dtype.kind == "b":
        return True
    if (array == array.T).all() and not array.diagonal().any():
        return True
    raise question(
        f"a {size} by {size} array could be edges, one in each row, or an adjacency matrix; "
        "pass format='edges' or format='matrix'",
        {"format": "edges"},
        {"format": "matrix"},
    )


def _refuse_narrow_incidence(rows: Any) -> None:
    if len(rows) == 0 or isinstance(rows[0], tuple) or (len(rows) > 2 and len(rows[0]) > 3):
        return
    if all(cell in (0, 1) for row in rows for cell in row):
        raise question(
            "these zeros and ones could be a matrix, or name the ends of edges; pass "
            "format='matrix' or format='edges'",
            {"format": "matrix"},
            {"format": "edges"},
        )


def _refuse_neighbor_lists(rows: Any) -> None:
    """Row i may list the neighbours of node i, if the rows name just so many nodes and no row
    has its own number, or one twice."""

    def fits(node: int) -> bool:
        row = list(rows[node])
        whole = all(isinstance(other, int | np.integer) and 0 <= other < len(rows) for other in row)
        return whole and len({node, *row}) > len(row)

    if not isinstance(rows, list) and (
        rows.size == 0 or rows.dtype.kind not in "iu" or rows.max() != len(rows) - 1
    ):
        return
    if not all(map(fits, range(len(rows)))):
        return
    if set(map(len, rows)) not in ({2}, {3}):
        raise question(
            "if these are each node's neighbours, pass format='adjlist'", {"format": "adjlist"}
        )
    if max(map(max, rows)) == len(rows) - 1:
        raise question(
            "these lists of whole numbers could be edges, or each node's neighbours; pass "
            "format='edges' or format='adjlist'",
            {"format": "edges"},
            {"format": "adjlist"},
        )


def _is_index_array(rows: Any, options: Keywords) -> bool:
    """Sources above targets, as PyTorch Geometric keeps them."""
    if not isinstance(rows, np.ndarray) or len(rows) != 2 or np.ma.is_masked(rows):
        return False
    layout = options.get("format")
    if rows.shape[1] in (2, 3) and (layout or options.get("num_nodes") is None):
        return False  # Its rows could be edges.
    return layout != "matrix" and are_whole(rows)


def _refuse_doubtful_triples(rows: Any, tuples: bool, options: Keywords) -> None:
    two_triples = not tuples and len(rows) == 2 and len(rows[0]) == len(rows[1]) == 3
    if two_triples and are_whole(np.asarray(rows)):
        raise question(
            "a 2 by 3 array could be two edges with weights, or the sources above the targets of "
            "three; pass format='edges' for the first, and for the second the transpose, or a "
            "numpy array with num_nodes",
            {"format": "edges"},
        )
    if isinstance(rows, list) and not options.get("unweighted") and _sources.ends_in_keys(rows):
        raise question(
            "the edges' third values look like a multigraph's keys; pass weight=None to ignore "
            "them, or format='edges' if they are weights",
            {"weight": None},
            {"format": "edges"},
        )


def _as_rows(source: Any) -> Any:
    """A two-dimensional array, or a list of sequences."""
    if hasattr(source, "__array__"):
        array = source if np.ma.isMA(source) else np.asarray(source)
        if array.ndim != 2:
            raise ValueError(f"an array must have two dimensions, but has shape {array.shape}")
        return array
    if isinstance(source, Iterable) and not isinstance(source, dict | bytes):
        rows = list(source)
        if all(issubclass(kind, tuple | list | np.ndarray) for kind in set(map(type, rows))):
            return rows
    raise TypeError(
        f"cannot make a graph from this {type(source).__name__}; pass a path, an adjacency matrix, "
        "edges as pairs or triples, a data frame, a dict of neighbours, or another package's graph"
    )
