"""What the formats say of direction, names and attributes, and compressed files."""

import bz2
import csv
import gzip
import html.entities
import lzma
import os
import resource
import shutil
import subprocess
import unittest
from xml.etree import ElementTree

from files import FileTest


def read_graphml(path):
    """The attributes of each node by its id, the edges with their weights, and the direction."""
    root = ElementTree.parse(path).getroot()
    names = {key.get("id"): key.get("attr.name") for key in root.iterfind("{*}key")}
    nodes = {
        node.get("id"): {names[data.get("key")]: data.text for data in node}
        for node in root.iterfind("*/{*}node")
    }
    edges = [
        (edge.get("source"), edge.get("target"), edge.findtext("{*}data"))
        for edge in root.iterfind("*/{*}edge")
    ]
    return nodes, edges, root.find("{*}graph").get("edgedefault") == "directed"


def key(identifier, name, kind="string", domain="node"):
    return f'<key id="{identifier}" for="{domain}" attr.name="{name}" attr.type="{kind}"/>'


def node(identifier, **values):
    data = "".join(f'<data key="{key}">{value}</data>' for key, value in values.items())
    return f'<node id="{identifier}">{data}</node>'


def graphml(body, keys="", default="undirected"):
    edges = f' edgedefault="{default}"' if default else ""
    return f"<graphml>{keys}<graph{edges}>{body}</graph></graphml>"


def gexf(body, default="undirected"):
    return f'<gexf><graph defaultedgetype="{default}">{body}</graph></gexf>'


def spellings(records, default):
    """Records like "1>2" or "1-2" among the nodes 1 to 3, in each format that can hold them."""
    kinds = {"-": "undirected", ">": "directed"}
    nodes = "".join(f'<node id="{u}"/>' for u in "123")

    def each(edge, own):
        return "".join(
            edge.format(u, v, "" if kind == default else own[kind]) for u, kind, v in records
        )

    tag = '<edge source="{}" target="{}" {}/>'
    yield (
        "graphml",
        graphml(
            nodes + each(tag, {"-": 'directed="false"', ">": 'directed="true"'}), "", kinds[default]
        ),
    )
    yield (
        "gexf",
        gexf(nodes + each(tag, {"-": 'type="mutual"', ">": 'type="directed"'}), kinds[default]),
    )
    edges = each("edge [ source {} target {} {} ]\n", {"-": "directed 0", ">": "directed 1"})
    listed = "".join(f"node [ id {u} ] " for u in "123")
    yield "gml", f"graph [ {listed}{edges} directed {int(default == '>')} ]"
    sections = {"-": "*Edges", ">": "*Arcs"}
    yield "net", "*Vertices 3\n" + "".join(f"{sections[k]}\n{u} {v}\n" for u, k, v in records)
    if all(kind == "-" for _, kind, _ in records):
        yield "dot", "graph {" + "".join(f"{u} -- {v};" for u, _, v in records) + "}"
        yield "col", f"p edge 3 {len(records)}\n" + "".join(f"e {u} {v}\n" for u, _, v in records)


class Direction(FileTest):
    def arcs(self, path, *arguments):
        self.report("convert", path, self.folder / "out.csv", "--directed", *arguments)
        with (self.folder / "out.csv").open() as table:
            return {
                row["source"] + row["target"]: float(row.get("weight", 1))
                for row in csv.DictReader(table)
            }

    def test_an_undirected_edge_is_two_arcs(self):
        for records, options, arcs in (
            ("1-2 2-3 3-3", (), {"12": 1, "21": 1, "23": 1, "32": 1, "33": 1}),
            ("1-2 2-1 3-3", (), {"12": 1, "21": 1, "33": 1}),
            ("1-2 2-1", ("--repeats", "sum"), {"12": 2, "21": 2}),
            ("1-2 2-1 2-3", (), {"12": 2, "21": 2, "23": 1, "32": 1}),
            ("2>3 1-2 3-3", (), {"12": 1, "21": 1, "23": 1, "33": 1}),
            ("1-2 2>3 2-1", (), {"12": 1, "21": 1, "23": 1}),
            ("1-2 1>2", (), {"12": 2, "21": 1}),
            ("1-2 1>2", ("--repeats", "max"), {"12": 1, "21": 1}),
        ):
            for default in "->":
                for extension, text in spellings(records.split(), default):
                    with self.subTest(records, default=default, extension=extension):
                        path = self.file(f"in.{extension}", text)
                        self.assertEqual(self.arcs(path, *options), arcs)

    def test_directions_are_kept_over_many_blocks(self):
        for extension, text in spellings(9000 * ["1>2", "2-3", "1>3"], ">"):
            arcs = self.arcs(self.file(f"in.{extension}", text))
            self.assertEqual(arcs, dict.fromkeys(["12", "23", "32", "13"], 9000), extension)

    def test_an_edge_of_no_stated_direction_is_one_arc(self):
        text = graphml('<node id="1"/><node id="2"/><edge source="2" target="1"/>', default="")
        self.assertEqual(self.arcs(self.file("in.graphml", text)), {"21": 1})

    def test_an_unknown_type_of_edge_is_refused(self):
        self.assert_refused("line 1: .*'both'", "info", self.file("in.gexf", gexf("", "both")))


class Attributes(FileTest):
    def nodes(self, name, text, *arguments):
        self.report("convert", self.file(name, text), self.folder / "out.graphml", *arguments)
        return read_graphml(self.folder / "out.graphml")[0]

    def labels(self, *arguments):
        return [values.get("label", name) for name, values in self.nodes(*arguments).items()]

    def test_a_node_without_a_label_goes_by_its_name(self):
        for name in ("name", "Name", "shared name", "canonicalName"):
            nodes = node(1, n="ann") + node(2, n="x", l="bo") + node(3, l=3, n="x") + node(4)
            text = graphml(nodes, key("n", name) + key("l", "label"))
            self.assertEqual(self.labels("in.graphml", text), ["ann", "bo", "3", "4"], name)
        text = 'graph [ node [ id 1 name "ann" ] node [ id 2 label "bo" name "x" ] ]'
        self.assertEqual(self.labels("in.gml", text), ["ann", "bo"])
        text = "graph { 1 [name=ann] 2 [label=bo, name=x] }"
        self.assertEqual(self.labels("in.dot", text), ["ann", "bo"])

    def test_the_labels_of_yed_are_found(self):
        keys = '<key id="g" for="node" yfiles.type="nodegraphics"/>' + key("l", "NodeLabels")
        shape = (
            "<y:ShapeNode><y:Fill/><y:NodeLabel hasText='false'/><y:NodeLabel>ann<y:LabelModel>\n"
            "</y:LabelModel></y:NodeLabel><y:NodeLabel>x</y:NodeLabel></y:ShapeNode>"
        )
        nodes = (
            node(1, g=shape)
            + node(2, l="<x:List><y:Label><y:Label.Text>bo</y:Label.Text></y:Label></x:List>")
            + node(3, l='<x:List><y:Label Text="cy"/></x:List>')
        )
        self.assertEqual(self.labels("in.graphml", graphml(nodes, keys)), ["ann", "bo", "cy"])

    def test_keys_of_one_name_are_one_attribute(self):
        for kind, value, merged in (
            ("int", "2", "long"),
            ("float", "2.5", "double"),
            ("string", "x", "string"),
        ):
            text = graphml(
                node(1, a=1) + node(2, b=value), key("a", "v", "long") + key("b", "v", kind)
            )
            self.assertEqual(self.nodes("in.graphml", text), {"1": {"v": "1"}, "2": {"v": value}})
            keys = ElementTree.parse(self.folder / "out.graphml").iterfind("{*}key")
            self.assertEqual([each.get("attr.type") for each in keys], [merged])

    def test_a_key_serves_the_other_kind_too(self):
        body = (
            node(1, c="red") + node(2) + '<edge source="1" target="2"><data key="w">3</data></edge>'
        )
        text = graphml(body, key("w", "weight", "double") + key("c", "color", domain="edge"))
        self.assertEqual(self.nodes("in.graphml", text), {"1": {"color": "red"}, "2": {}})
        for options in ((), ("--weight", "weight")):
            self.assertEqual(self.counts(self.folder / "in.graphml", *options), (2, 1, 3))
        unused = self.file("unused.graphml", graphml(node(1, w=3), key("w", "weight")))
        self.assert_refused("no attribute 'weight'", "info", unused, "--weight", "weight")

    def test_gml_has_the_entities_of_html(self):
        label = "".join(f"&{name};" for name in html.entities.name2codepoint)
        text = f'graph [ node [ id 1 label "{label}&apos;&amp;lt;&nope;" ] ]'
        characters = "".join(map(chr, html.entities.name2codepoint.values()))
        self.assertEqual(self.labels("in.gml", text), [characters + "'&lt;&nope;"])

    def test_a_gml_string_has_the_same_lines_on_windows(self):
        text = 'graph [\r\nnode [ id 1 label "a\r\nb&#13;" ]\r\n]'
        self.assertEqual(self.labels("in.gml", text), ["a\nb\r"])

    def test_the_relations_of_pajek_are_named(self):
        for text, names in (
            ('*Arcs :1 "likes"\n1 2\n*Arcs :2 "is like"\n2 3 4\n', "'likes' and 'is like'"),
            ('*Arcs :1 "likes"\n*Arcs\n1: 1 2\n7: 2 3 4\n', "'likes' and '7'"),
            ("*Arcslist :1\n1 2\n*Matrix :2\n0 0 0\n0 0 4\n0 0 0\n", "'1' and '2'"),
        ):
            path = self.file("in.net", "*Vertices 3\n" + text)
            self.assertEqual(self.counts(path), (3, 2, 5))
            self.assertIn(f"relations {names}", " ".join(self.report("info", path)["notes"]))

    def test_the_last_letter_of_an_encoded_file_is_kept(self):
        for encoding, name in (("cp1258", "chi"), ("cp1255", "דן")):
            text = f"source,target\nan,{name}".encode(encoding)
            self.assertEqual(list(self.nodes("in.csv", text, "--encoding", encoding)), ["an", name])


def zstd(*options):
    return lambda data: subprocess.check_output(["zstd", "-q", *options], input=data)


CODECS = {
    "gz": (gzip.compress, gzip.decompress),
    "bz2": (bz2.compress, bz2.decompress),
    "xz": (lzma.compress, lzma.decompress),
}
if shutil.which("zstd"):
    CODECS["zst"] = (zstd(), zstd("-d"))
FIRST, SECOND = b"1 2\n2 3\n3 1\n", b"4 5\n5 6\n6 4\n"


class Compression(FileTest):
    def test_all_members_are_read(self):
        for extension, (compress, _) in CODECS.items():
            padding = bytes(100_000 if extension in ("gz", "xz") else 0)
            members = (compress(text) + padding for text in (FIRST, b"", SECOND))
            self.assertEqual(
                self.counts(self.file("in.el", b"".join(members))), (6, 6, 6), extension
            )

    def test_a_later_member_that_is_cut_or_damaged_is_an_error(self):
        for extension, (compress, _) in CODECS.items():
            first, second = compress(FIRST), compress(SECOND)
            for place in range(len(second)):
                with self.subTest(extension, place=place):
                    cut = self.file("cut.el", first + second[: max(place, 1)])
                    self.assert_refused("damaged or cut short", "info", cut)
                    damaged = bytearray(second)
                    damaged[place] ^= 0x90
                    path = self.file("damaged.el", first + damaged)
                    if self.cutset("info", path).returncode != 1:  # Such as gzip's time of writing.
                        self.assertEqual(self.counts(path), (6, 6, 6))

    def test_others_read_what_we_compress(self):
        edges = "".join(f"{u} {u * u % 99991}\n" for u in range(60000))
        self.report("convert", self.file("in.el", edges), self.folder / "out.csv")
        for extension, (_, decompress) in CODECS.items():
            path = self.folder / f"out.csv.{extension}"
            self.report("convert", self.folder / "in.el", path)
            self.assertEqual(decompress(path.read_bytes()), (self.folder / "out.csv").read_bytes())
            self.assertEqual(self.counts(path), self.counts(self.folder / "out.csv"))

    @unittest.skipIf(os.environ.get("CUTSET_SANITIZE"), "sanitizers reserve much memory")
    def test_empty_lines_and_comments_take_no_memory(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_DATA, (48 << 20, 48 << 20))

        for extension, start, filler, end in (
            ("graph", "2 1\n2\n1\n", "\n\n\n% c\n", ""),
            ("dot", "graph {\n", "\n\n\n// c\n", "a -- b }"),
            ("gml", "graph [\n", "\n\n\n# c\n", "node [ id 1 ] node [ id 2 ] ]"),
            ("net", "*Vertices 2\n", "\n\n\n% c\n", ""),
        ):
            middle = 64 * gzip.compress(2**17 * filler.encode())
            members = gzip.compress(start.encode()) + middle + gzip.compress(end.encode())
            path = self.file(f"in.{extension}.gz", members)
            self.assertEqual(self.counts(path, "--threads", 1, preexec_fn=limit)[0], 2)
