"""Scores, cuts and clusters graphs.

>>> import cutset
>>> triangles = [(1, 2), (1, 3), (2, 3), (3, 4), (4, 5), (4, 6), (5, 6)]
>>> cutset.communities(triangles).to_sets()
[{1, 2, 3}, {4, 5, 6}]
"""

import os
from typing import TYPE_CHECKING

from cutset import _core
from cutset._anndata import leiden
from cutset._errors import InvalidEdge, NotConverged, ParseError
from cutset._graph import Graph
from cutset._jobs import (
    bisect,
    communities,
    convert,
    info,
    laplacian,
    mincut,
    partition,
    score,
    spectrum,
)
from cutset._read import read
from cutset._results import Bisection, MinimumCut, Partition, Record, Result, Spectrum

__version__: str = _core.version
__all__ = [
    "Bisection",
    "Graph",
    "InvalidEdge",
    "MinimumCut",
    "NotConverged",
    "ParseError",
    "Partition",
    "Record",
    "Result",
    "Spectrum",
    "bisect",
    "communities",
    "convert",
    "info",
    "laplacian",
    "leiden",
    "mincut",
    "partition",
    "read",
    "score",
    "spectrum",
]

# Python warns of a fork while there are other threads, even idle ones, so the engine ends its own.
os.register_at_fork(before=_core.stop_threads)

if TYPE_CHECKING:
    from cutset.estimators import Leiden as Leiden
    from cutset.estimators import SpectralClustering as SpectralClustering
    from cutset.estimators import SpectralEmbedding as SpectralEmbedding
else:

    def __getattr__(name: str) -> object:
        """Imports scikit-learn only for those who ask for an estimator."""
        if name not in ("Leiden", "SpectralClustering", "SpectralEmbedding"):
            raise AttributeError(f"module 'cutset' has no attribute {name!r}")
        from cutset import estimators

        return getattr(estimators, name)
