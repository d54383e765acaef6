"""Node-link JSON. python/tests/test_peer_files.py holds it against networkx."""

import json

from files import FileTest


def document(nodes, links, **more):
    keys = ("source", "target", "weight")
    links = [
        link if isinstance(link, dict) else dict(zip(keys, link, strict=False)) for link in links
    ]
    return {"nodes": nodes, "links": links, **more}


def each(key, *values):
    return [{key: value} for value in values]


class NodeLink(FileTest):
    def path(self, content):
        return self.file("a.json", content if isinstance(content, str) else json.dumps(content))

    def again(self, content, *options):
        self.report("convert", self.path(content), self.folder / "b.json", *options)
        return json.loads((self.folder / "b.json").read_text())

    def edges(self, content, *options):
        return [tuple(edge.values()) for edge in self.again(content, *options)["edges"]]

    def test_links_give_ids_names_or_places(self):
        for nodes, link, expected in [
            (each("id", 2, 0, 1), (0, 1), (0, 1)),
            (each("id", "a", "b", "c"), (0, 2), ("a", "c")),
            (each("id", "3", "2", "1"), (3, 1), (3, 1)),
            (each("name", "a", "b", "c"), (0, 2), ("a", "c")),
            (each("name", "a", "b", "c"), (0.0, 2.0), ("a", "c")),
            (each("name", "a", "b", "c"), ("b", "c"), ("b", "c")),
            (each("name", "a", "b", "a"), (0, 2), (0, 2)),
            (each("group", 1, 1, 2), (1, 2), (1, 2)),
            (each("id", [0, 1], [1, ["x"]]), ([0, 1], [1, ["x"]]), ("[0, 1]", '[1, ["x"]]')),
            (each("id", 1.5, True, 10**30), (1.5, 10**30), ("1.5", str(10**30))),
        ]:
            with self.subTest(nodes):
                text = json.dumps(document(nodes, [link]), sort_keys=True)
                self.assertEqual(self.edges(text), [expected])

    def test_weights(self):
        ends = {"source": 0, "target": 1}
        nodes = each("id", 0, 1)
        for link, options, weight in [
            ({"value": 3}, [], 3),
            ({"value": -3, "Weight": "2.5"}, [], 2.5),
            ({"value": "text", "tons": 4}, ["--weight", "tons"], 4),
            ({"value": "text"}, [], 1),
            ({"weight": -2}, ["--abs-weights"], 2),
            ({"weight": -2}, ["--positive"], 0),
            ({"weight": float("nan")}, ["--unweighted"], 1),
        ]:
            with self.subTest(link):
                path = self.path(document(nodes, [ends | link]))
                self.assertEqual(self.counts(path, *options)[2], weight)

    def test_graphology_and_cytoscape(self):
        graphology = {
            "nodes": [{"key": "a", "attributes": {"label": "Ann"}}, {"key": "b"}],
            "edges": [{"key": "e", "source": "b", "target": "a", "attributes": {"weight": 2}}],
            "options": {"type": "directed"},
        }
        self.assertEqual(self.edges(graphology), [("b", "a", 2)])
        self.assertEqual(self.again(graphology)["nodes"][0], {"id": "a", "label": "Ann"})
        graphology["options"]["type"] = "mixed"
        graphology["edges"].append({"source": "a", "target": "b", "undirected": True})
        self.assertEqual(self.edges(graphology, "--directed"), [("a", "b", 1), ("b", "a", 3)])
        nodes = each("data", {"id": "1"}, {"id": "0"}, {"id": "2"})
        edges = each("data", {"id": "e", "source": 0, "target": 2, "weight": 2})
        for elements in ({"nodes": nodes, "edges": edges}, edges + nodes):
            self.assertEqual(self.edges({"elements": elements}), [(0, 2, 2)])

    def test_attributes_keep_their_types(self):
        nodes = [
            {"id": "NaN", "zip": "007", "age": 7, "x": 1.0, "ok": True, "note": 'a\\"NaN é😀'},
            {"id": "b", "zip": "12", "x": -1e-7, "ok": False},
        ]
        gaps = {"age": float("nan"), "note": -float("inf"), "pos": [1, 2], "more": {"id": 3}}
        back = self.again(document([nodes[0], nodes[1] | gaps], [], directed=True))
        self.assertEqual(json.dumps(back["nodes"]), json.dumps(nodes))
        self.assertEqual((back["directed"], back["edges"]), (True, []))

    def test_a_result_is_a_file_of_parts(self):
        graph = self.file("a.csv", "source,target,weight\na,b,5\nb,c,1\nc,d,5\n")
        parts = self.folder / "parts.json.gz"
        self.report("mincut", graph, "-o", parts)
        self.assertEqual(self.report("score", graph, parts)["scores"]["cut"], 1)
        self.assertEqual(self.counts(parts), (4, 3, 11))

    def test_faults(self):
        two = each("id", 0, 1)
        for content, cause in [
            ('{"nodes": [\n{"id": 1},\n]}', "line 3: this is not JSON"),
            ('{"nodes": [], "links": []}\n{}', "line 2: this is not JSON"),
            ('{"nodes": [{"id": 1}], "links": [', "end of input"),
            ('{"nodes": [{"id": Nan}], "links": []}', "not JSON"),
            (json.dumps(document(two, [(0, 5)]), indent=1), "line 11: an edge ends at '5'"),
            (document(two, [(0, 1, float("nan"))]), "not a number"),
            (document(two, [{"source": 0, "target": 1, "value": -1}]), "negative"),
            (document(two, [{"source": 0}]), "no 'target'"),
            (document(two, [], edges=[]), "second list"),
            (document(each("id", 1, "1"), []), "two nodes"),
            (document(each("id", "1", "0", "2"), [(0, 2)]), "names or their places"),
            (document(["a"], []), "object"),
            ({"nodes": two, "adjacency": [[], []]}, "no links"),
            ("[" * 2000, "nested"),
        ]:
            with self.subTest(cause):
                self.assert_refused(cause, "info", self.path(content))
        latin = self.file("a.json", '{"nodes": [{"id": "Zoë"}], "links": []}'.encode("latin-1"))
        self.assert_refused("--encoding", "info", latin)
        self.assertEqual(self.counts(latin, "--encoding", "latin1"), (1, 0, 0))
