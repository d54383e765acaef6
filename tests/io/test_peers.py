"""Other programs' files, and ours in other programs. Each test skips where its peer is absent."""

import csv
import os
import shutil
import subprocess
import unittest
from importlib.util import find_spec
from pathlib import Path

from files import FileTest

SAMPLES = Path(__file__).parent / "samples"
FORMATS = Path(os.environ.get("CUTSET_FORMATS", Path(__file__).parents[3] / "shared/formats"))
EDGES = [
    ("ann", "bo", 2),
    ("ann", "Zoë", 1e-07),
    ("bo", "Zoë", 3e10),
    ("Zoë", "d&i", 1),
    ("bo", "bo", 4),
]


def weights_of(edges, directed):
    return {(u, v) if directed else frozenset((u, v)): float(weight) for u, v, weight in edges}


class Peers(FileTest):
    def written(self, extension, directed):
        graph = self.file("in.csv", "".join(f"{u},{v},{weight}\n" for u, v, weight in EDGES))
        path = self.folder / f"out.{extension}"
        command = (
            ["convert", graph, path]
            if extension in ("ncol", "mtx")
            else ["mincut", graph, "-o", path]
        )
        self.report(*command, "--directed" if directed else "--undirected")
        return path

    @unittest.skipUnless(FORMATS.is_dir(), "CUTSET_FORMATS names no folder of public files")
    def test_public_files_give_their_counts(self):
        with (FORMATS / "expected.tsv").open() as table:
            rows = list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))
        self.assertTrue(rows)
        for row in rows:
            with self.subTest(row["path"]):
                read = ["info", FORMATS / row["path"], "--repeats", "sum"]
                pattern = self.report(*read, "--unweighted")["graph"]
                self.assertEqual(pattern["nodes"], int(row["nodes"]))
                self.assertEqual(pattern["total_weight"], int(row["edge_records"]))
                self.assertEqual(pattern["directed"], row["directed"].startswith("yes"))
                if "<= 0" not in row["notes"] and "p sp" not in row["notes"]:
                    total = self.report(*read)["graph"]["total_weight"]
                    self.assertAlmostEqual(total / float(row["total_weight"]), 1, 6)

    @unittest.skipUnless(find_spec("networkx"), "needs networkx")
    def test_networkx_opens_what_we_write(self):
        import networkx as nx

        readers = {
            "graphml": nx.read_graphml,
            "gexf": nx.read_gexf,
            "gml": nx.read_gml,
            "net": nx.read_pajek,
        }
        for directed in (False, True):
            for extension, reader in readers.items():
                with self.subTest(extension, directed=directed):
                    graph = reader(self.written(extension, directed))
                    self.assertEqual(graph.is_directed(), directed)
                    self.assertEqual(
                        weights_of(graph.edges(data="weight"), directed),
                        weights_of(EDGES, directed),
                    )
                    self.assertEqual({int(part) for _, part in graph.nodes(data="part")}, {0, 1})
        graph = nx.read_weighted_edgelist(self.written("ncol", False))
        self.assertEqual(weights_of(graph.edges(data="weight"), False), weights_of(EDGES, False))

    @unittest.skipUnless(find_spec("networkx"), "needs networkx")
    def test_node_attributes_are_carried_through(self):
        import networkx as nx

        for source in ("graphml", "gexf"):
            for target, reader in (("graphml", nx.read_graphml), ("gexf", nx.read_gexf)):
                path = self.folder / f"{source}.{target}"
                self.report("mincut", SAMPLES / f"kite.{source}", "-o", path)
                nodes = reader(path).nodes
                self.assertEqual(
                    (nodes["1"]["label"], nodes["1"]["age"], nodes["2"]["age"]), ("Ann & Bo", 7, 30)
                )
                self.assertNotEqual(nodes["3"]["part"], nodes["4"]["part"])
        self.assertEqual(nodes["1"]["viz"]["position"]["x"], 1.5)
        self.assertEqual([nodes["1"]["viz"]["color"][key] for key in "rgb"], [255, 0, 16])

    @unittest.skipUnless(find_spec("igraph"), "needs igraph")
    def test_igraph_opens_what_we_write(self):
        import html

        import igraph

        readers = {"graphml": "id", "gml": "label", "net": "name", "ncol": "name"}
        for directed in (False, True):
            for extension, key in readers.items():
                with self.subTest(extension, directed=directed):
                    options = {"directed": directed} if extension == "ncol" else {}
                    graph = igraph.read(str(self.written(extension, directed)), **options)
                    names = [
                        html.unescape(name) for name in graph.vs[key]
                    ]  # It leaves GML's &#235;.
                    edges = [
                        (names[edge.source], names[edge.target], edge["weight"])
                        for edge in graph.es
                    ]
                    self.assertEqual(graph.is_directed(), directed)
                    self.assertEqual(weights_of(edges, directed), weights_of(EDGES, directed))

    @unittest.skipUnless(find_spec("scipy"), "needs SciPy")
    def test_scipy_agrees_on_the_matrix_and_its_laplacians(self):
        import numpy as np
        import scipy.io

        matrix = scipy.io.mmread(self.written("mtx", False)).toarray()
        self.assertEqual((matrix[1, 2], matrix[2, 1], matrix[1, 1]), (3e10, 3e10, 4))
        matrix += np.diag(matrix.diagonal())
        degrees = matrix.sum(axis=1)
        for kind, scale in (
            ("combinatorial", 1),
            ("normalized", np.sqrt(np.outer(degrees, degrees))),
        ):
            path = self.folder / "laplacian.mtx"
            self.report("convert", self.folder / "in.csv", path, "--laplacian", kind)
            np.testing.assert_allclose(
                scipy.io.mmread(path).toarray(), (np.diag(degrees) - matrix) / scale
            )

    @unittest.skipUnless(shutil.which("gpmetis"), "needs gpmetis")
    def test_gpmetis_cuts_what_we_write_and_we_score_its_answer(self):
        edges = "".join(
            f"v{u} v{(u * step + 1) % 61} {step}\n" for u in range(61) for step in (1, 7)
        )
        path = self.folder / "out.graph"
        weights = self.file("weights.txt", 60 * "2\n" + "1\n")
        self.report("convert", self.file("in.txt", edges), path, "--node-weights", weights)
        printed = subprocess.check_output(["gpmetis", path, "3"], text=True)
        cut = self.report("score", path, f"{path}.part.3")["scores"]["cut"]
        self.assertIn(f"Edgecut: {cut:.0f},", printed)
