"""Parquet and Feather files, which pyarrow or Polars reads."""

import os
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from cutset._options import PathLike

EXTENSIONS = {".parquet": "Parquet", ".pq": "Parquet", ".feather": "Feather", ".arrow": "Feather"}
FEATHER_STARTS = b"ARROW1\0\0", b"FEA1\0\0\0\0"


def _format_of(path: Path) -> str | None:
    if path.is_file():  # A pipe can be read only once.
        with path.open("rb") as file:
            start = file.read(8)
            if start in FEATHER_STARTS:
                return "Feather"
            # PAR1 is a gene too. Parquet ends with its footer's length, and with PAR1 again.
            if start.startswith(b"PAR1") and len(start) == 8:
                file.seek(-5, os.SEEK_END)
                if (end := file.read())[0] < ord("\t") and end[1:] == b"PAR1":
                    return "Parquet"
    return EXTENSIONS.get(path.suffix.lower()) if path.exists() else None


def read_columnar(given: PathLike) -> Any:
    """The file's table, or None for a file of another kind."""
    path = Path(given).absolute()  # Both libraries would take some relative names for URLs.
    if (name := _format_of(path)) is None:
        return None
    # Only pandas knows which column was a frame's index.
    if find_spec("pyarrow") and (find_spec("pandas") or not find_spec("polars")):
        read = import_module(f"pyarrow.{name.lower()}").read_table
        faults = import_module("pyarrow").ArrowException
    elif find_spec("polars"):
        polars = import_module("polars")
        read = polars.read_parquet if name == "Parquet" else polars.read_ipc
        faults = polars.exceptions.PolarsError
    else:
        raise ValueError(f"{given} is a {name} file; to read it, install pyarrow or Polars")
    try:
        if path.is_dir():  # As Spark writes it.
            return read(str(path))
        with path.open("rb") as file:
            return read(file)
    except faults as error:
        raise ValueError(f"{given} cannot be read as {name}: {error}") from None
