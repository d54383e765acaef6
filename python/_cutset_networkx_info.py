"""Tells networkx what the cutset backend covers.

networkx loads this on every import, so it stands outside the package and imports nothing.
"""

FUNCTIONS = (
    "algebraic_connectivity",
    "conductance",
    "cut_size",
    "edge_expansion",
    "fiedler_vector",
    "leiden_communities",
    "louvain_communities",
    "mixing_expansion",
    "modularity",
    "normalized_cut_size",
    "spectral_bisection",
    "stoer_wagner",
    "volume",
)


def backend_info() -> dict[str, object]:
    return {
        "backend_name": "cutset",
        "project": "cutset",
        "package": "cutset",
        "short_summary": "Communities, spectra and cuts from a parallel C++ engine.",
        "functions": {name: {} for name in FUNCTIONS},
    }
