"""--positive and --two-mode, in every format."""

import json
import random
import re
import unittest

from files import FileTest


class OptionTest(FileTest):
    def edges(self, path, *options):
        """The nodes in order, and each edge's weight by its ends, as GraphML has them."""
        out = self.folder / "out.graphml"
        self.notes = " ".join(self.report("convert", path, out, *options)["notes"])
        self.text = out.read_text()
        edge = r'<edge source="(.*?)" target="(.*?)"(?:/>|>\s*<data.*?>(.*?)<)'
        directed = 'edgedefault="directed"' in self.text
        return re.findall(r'<node id="(.*?)"', self.text), {
            (u, v) if directed else tuple(sorted((u, v))): float(weight or 1)
            for u, v, weight in re.findall(edge, self.text)
        }

    def attribute(self, name):
        key = re.search(rf'<key id="(\w+)" for="node" attr.name="{name}"', self.text)[1]
        nodes = re.findall(r'<node id="(.*?)"(?:/>|>(.*?)</node>)', self.text, re.S)
        found = {node: re.search(rf'key="{key}">(.*?)<', data) for node, data in nodes}
        return {node: value[1] for node, value in found.items() if value}


SIGNED = [(1, 2, 2), (2, 3, 3), (3, 4, -1), (1, 3, -5)]


def each(pattern):
    return "".join(pattern.format(*edge) for edge in SIGNED)


def nodes(pattern):
    return "".join(pattern.format(node) for node in range(1, 5))


SIGNED_FILES = {
    "g.edges": each("{} {} {}\n"),
    "mirrored.edges": each("{0} {1} {2}\n{1} {0} {2}\n"),
    "dictionary.edges": each("{} {} {{'weight': {}}}\n"),
    "g.csv": "source,target,weight\n" + each("{},{},{}\n"),
    "matrix.csv": ",1,2,3,4\n1,0,2,-5,0\n2,2,0,3,0\n3,-5,3,0,-1\n4,0,0,-1,0\n",
    "g.graph": "4 4 1\n2 2 3 -5\n1 2 3 3\n1 -5 2 3 4 -1\n3 -1\n",
    "g.mtx": "%%MatrixMarket matrix coordinate real symmetric\n4 4 4\n" + each("{1} {0} {2}\n"),
    "array.mtx": "%%MatrixMarket matrix array real symmetric\n4 4\n0 2 -5 0 0 3 0 0 -1 0\n",
    "g.col": "p edge 4 4\n" + each("e {} {} {}\n"),
    "g.net": "*Vertices 4\n*Edges\n" + each("{} {} {}\n"),
    "g.gml": "graph [\n"
    + nodes("node [ id {} ]\n")
    + each("edge [ source {} target {} weight {} ]\n")
    + "]\n",
    "g.json": json.dumps(
        {
            "nodes": [{"id": node} for node in range(1, 5)],
            "links": [{"source": u, "target": v, "weight": w} for u, v, w in SIGNED],
        }
    ),
    "g.dot": "graph {\n" + each("{} -- {} [weight={}];\n") + "}\n",
    "g.graphml": '<graphml><key id="w" for="edge" attr.name="weight" attr.type="double"/>'
    '<graph edgedefault="undirected">'
    + nodes('<node id="{}"/>')
    + each('<edge source="{}" target="{}"><data key="w">{}</data></edge>')
    + "</graph></graphml>",
    "g.gexf": '<gexf><graph defaultedgetype="undirected"><nodes>'
    + nodes('<node id="{}"/>')
    + "</nodes><edges>"
    + each('<edge source="{}" target="{}" weight="{}"/>')
    + "</edges></graph></gexf>",
}


class Positive(OptionTest):
    def test_every_format_drops_negative_edges_and_keeps_their_nodes(self):
        for name, text in SIGNED_FILES.items():
            with self.subTest(name):
                path = self.file(name, text)
                self.assert_refused("negative.*--positive", "info", path)
                kept = {("1", "2"): 2, ("2", "3"): 3}
                self.assertEqual(self.edges(path, "--positive"), (list("1234"), kept))
                self.assertIn("Dropped: 2 edges of negative weight", self.notes)
                self.assertEqual(
                    self.edges(path, "--positive", "--unweighted"),
                    (list("1234"), dict.fromkeys(kept, 1)),
                )

    def test_records_are_dropped_before_repeats_add_up(self):
        path = self.file("g.csv", "from,to,weight\na,b,2\na,b,-7\na,b,1\nc,c,-1\nb,d,0\n")
        self.assertEqual(
            self.edges(path, "--positive"), (list("abcd"), {("a", "b"): 3, ("b", "d"): 0})
        )

    def test_a_skew_symmetric_matrix_becomes_its_positive_arcs(self):
        banner = "%%MatrixMarket matrix coordinate real skew-symmetric\n"
        path = self.file("g.mtx", banner + "3 3 2\n2 1 4\n3 1 -5\n")
        self.assert_refused("--positive", "info", path)
        self.assertEqual(self.edges(path, "--positive")[1], {("2", "1"): 4, ("1", "3"): 5})

    def test_what_has_no_sign_is_refused(self):
        path = self.file("g.csv", "from,to,weight\na,b,2\nb,c,nan\n")
        self.assert_refused("3.*finite", "info", path, "--positive")
        self.assertEqual(self.cutset("info", path, "--positive", "--abs-weights").returncode, 2)


class TwoMode(OptionTest):
    def test_shared_names_get_the_titles_of_their_sides(self):
        path = self.file("g.csv", "user,film\n7,7\n7,8\n8,7\n")
        nodes, edges = self.edges(path, "--two-mode", "--source", "user", "--target", "film")
        self.assertEqual(nodes, ["user:7", "film:7", "film:8", "user:8"])
        self.assertEqual(
            edges, {("film:7", "user:7"): 1, ("film:8", "user:7"): 1, ("film:7", "user:8"): 1}
        )
        self.assertEqual(list(self.attribute("bipartite").values()), list("0110"))

    def test_names_that_are_on_one_side_only_stay(self):
        nodes, _ = self.edges(self.file("g.edges", "5 1\n5 2\n4 2\n"), "--two-mode")
        self.assertEqual(nodes, list("1245"))
        self.assertEqual(list(self.attribute("bipartite").values()), list("1100"))

    def test_konect_always_has_prefixes(self):
        nodes, _ = self.edges(self.file("out.g", "% bip unweighted\n1 3\n1 4\n2 3\n"))
        self.assertEqual(nodes, ["L1", "R3", "R4", "L2"])

    def test_a_long_list_is_the_same_on_any_number_of_threads(self):
        draw = random.Random(1)
        pairs = [(draw.randrange(9000), draw.randrange(5000)) for _ in range(80000)]
        path = self.file("g.edges", "".join(f"{u} {v}\n" for u, v in pairs))
        named = [(f"L{u}", f"R{v}") for u, v in pairs]
        for threads in (1, 3):
            nodes, edges = self.edges(path, "--two-mode", "--threads", threads)
            self.assertEqual(nodes, list(dict.fromkeys(end for pair in named for end in pair)))
            self.assertEqual(edges.keys(), set(named))

    def test_a_rectangular_matrix_keeps_its_empty_rows_and_columns(self):
        for body in (
            "coordinate real general\n2 3 2\n1 1 4\n1 3 5\n",
            "array real general\n2 3\n4 0 0 0 5 0\n",
        ):
            path = self.file("g.mtx", "%%MatrixMarket matrix " + body)
            self.assert_refused("2 by 3.*--two-mode", "info", path)
            self.assertEqual(
                self.edges(path, "--two-mode"),
                (["L1", "L2", "R1", "R2", "R3"], {("L1", "R1"): 4, ("L1", "R3"): 5}),
            )

    def test_a_symmetric_matrix_has_both_triangles(self):
        text = "%%MatrixMarket matrix coordinate real symmetric\n2 2 2\n1 1 3\n2 1 4\n"
        self.assertEqual(
            self.edges(self.file("g.mtx", text), "--two-mode")[1],
            {("L1", "R1"): 3, ("L2", "R1"): 4, ("L1", "R2"): 4},
        )

    def test_a_format_that_declares_its_nodes_needs_their_sides(self):
        self.assert_refused("METIS", "info", self.file("g.graph", "2 1\n2\n1\n"), "--two-mode")
        self.edges(self.file("g.edges", "1 1\n1 2\n"), "--two-mode")
        self.assertEqual(self.counts(self.folder / "out.graphml", "--two-mode"), (3, 2, 2))
        self.edges(self.file("g.net", "*Vertices 3 1\n*Edges\n1 2\n1 3\n"), "--two-mode")
        self.assertEqual(self.attribute("bipartite"), {"1": "0", "2": "1", "3": "1"})


if __name__ == "__main__":
    unittest.main()
