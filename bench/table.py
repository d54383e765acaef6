"""Markdown tables, printed row by row, with geometric means below."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import geometric_mean

from bench.graphs import Graph
from bench.measure import Run


class Table:
    """Cells may be text, numbers, None, a Graph (its name) or a Run (its seconds)."""

    def __init__(self, title: str, columns: Sequence[str], ratios: Sequence[str] = ()) -> None:
        """`ratios` names the columns that `finish` sums up."""
        self._columns = columns
        self._ratios = ratios
        self._rows: list[Sequence[object]] = []
        print(f"\n### {title}\n")
        _print_row(columns)
        print("|---" * len(columns) + "|")

    def row(self, *cells: object) -> None:
        self._rows.append(cells)
        _print_row(cells)

    def finish(self) -> None:
        """Prints each ratio's range and mean; rows led by a Graph also give a mean of families."""
        columns = [self._by_family(index) for index in range(1, len(self._columns))]
        for label, reduce in (
            ("least", min),
            ("greatest", max),
            ("geometric mean", geometric_mean),
        ):
            pooled = ([value for group in column for value in group] for column in columns)
            _print_row([f"**{label}**", *(reduce(values) if values else "" for values in pooled)])
        if any(len(column) > 1 for column in columns):
            means = ([geometric_mean(group) for group in column] for column in columns)
            _print_row(["**mean of families**", *(geometric_mean(m) if m else "" for m in means)])

    def _by_family(self, index: int) -> list[list[float]]:
        groups = defaultdict(list)
        for row in self._rows if self._columns[index] in self._ratios else ():
            value = row[index]
            if isinstance(value, float) and 0 < value < math.inf:
                groups[row[0].family if isinstance(row[0], Graph) else ""].append(value)
        return list(groups.values())


def _text(cell: object) -> str:
    match cell:
        case Graph():
            return cell.name
        case Run():
            return cell.note or f"{cell.seconds:.3g}"
        case None:
            return "-"
        case float() if abs(cell) < 1000:
            return f"{cell:.4g}" if abs(cell) < 2 else f"{cell:.3g}"
        case int() | float():
            return f"{cell:,.0f}"
    return str(cell)


def _print_row(cells: Iterable[object]) -> None:
    print("| " + " | ".join(map(_text, cells)) + " |", flush=True)
