"""The files that a call reads, which nothing that comes of it may replace."""

import os
from collections.abc import Sequence

from cutset import _core
from cutset._options import PathLike


def existing(path: PathLike) -> PathLike:
    """Raises Python's own errors, such as FileNotFoundError, for a path that leads nowhere."""
    if path != "-":
        os.stat(path)
    return path


def files_among(*arguments: object) -> list[str]:
    """Those that are paths, in a form that outlasts a change of the working folder."""
    paths = [os.fsdecode(given) for given in arguments if isinstance(given, str | os.PathLike)]
    return [path if path == "-" else os.path.realpath(path) for path in paths]


def check_outputs(outputs: Sequence[PathLike], inputs: Sequence[str]) -> None:
    """Raises OSError if one has no folder, or would replace an input or another output."""
    for path in outputs:
        os.stat(os.path.dirname(path) or ".")
    _core.check_outputs(outputs, inputs)
