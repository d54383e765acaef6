"""What the formats say of direction, names and attributes, and compressed files."""

import csv

from files import FileTest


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
