"""--nodes: a table of nodes and their attributes."""

import random
import unittest

from test_options import OptionTest

EDGES = "source,target,weight\nann,bob,2\nbob,cy,3\n"
WEIGHTS = {("ann", "bob"): 2, ("bob", "cy"): 3}
PEOPLE = ["cy", "dee", "bob", "ann"]
GEPHI = "Id,Label,dept,weight\ncy,Cy C,x,1\ndee,Dee D,y,2\nbob,Bob B,x,3\nann,Ann A,y,4\n"


class Nodes(OptionTest):
    def joined(self, table, *options, edges=EDGES, name="g.csv"):
        return self.edges(self.file(name, edges), "--nodes", self.file("n.txt", table), *options)

    def refused(self, pattern, table, *options, edges=EDGES, name="g.csv"):
        files = self.file(name, edges), "--nodes", self.file("n.txt", table)
        self.assert_refused(pattern, "info", *files, *options)

    def test_the_table_gives_order_labels_and_attributes(self):
        self.assertEqual(self.joined(GEPHI), (PEOPLE, WEIGHTS))
        self.assertEqual(self.attribute("label")["dee"], "Dee D")
        self.assertEqual(self.attribute("dept"), dict(zip(PEOPLE, "xyxy", strict=True)))
        self.assertIn('attr.name="weight" attr.type="long"', self.text)
        self.assertIn("1 node without an edge, such as 'dee'", self.notes)

    def test_the_ids_are_found_in_any_layout(self):
        ages = dict(zip(PEOPLE, ["31", "45", "28", "50"], strict=True))

        def rows(pattern):
            return "".join(pattern.format(*row, i + 1) for i, row in enumerate(ages.items()))

        for table in (
            "age;Person\n" + rows("{1};{0}\n"),
            "Staff list\n\nid\tage\n" + rows("{}\t{}\n"),
            "Staff, as of May\n,,\nid,age,\n" + rows("{},{},\n"),
            '"","name","age"\n' + rows('"{2}","{0}",{1}\n'),
            '"age"\n' + rows('"{}" {}\n'),
            ":LABEL,personId:ID(Person),age\n" + rows("Person,{},{}\n"),
            "id,who,age\n" + rows("{2},{0},{1}\n"),
            "\ufeff# exported\r\nnode|age\r\n" + rows("{}|{}\r\n"),
        ):
            with self.subTest(table):
                self.assertEqual(self.joined(table), (PEOPLE, WEIGHTS))
                self.assertEqual(self.attribute("age"), ages)
                self.assertNotIn('attr.name="label"', self.text)

    def test_a_bare_list_may_have_any_names(self):
        for names in (
            ["Ann Lee", "Bob", "New York City"],
            ["#a", "#b", "#c"],
            ["A, b", "C, d", "e"],
        ):
            edges = 'source,target\n"{}","{}"\n'.format(*names)
            for title in ("", "name\n"):
                with self.subTest(names=names, title=title):
                    self.assertEqual(self.joined(title + "\n".join(names), edges=edges)[0], names)

    def test_a_first_line_that_may_be_a_title_or_a_node_is_asked_about(self):
        table = "dee\nann\nbob\ncy\n"
        self.refused("line 1.*--node-column dee.*--node-column 1", table)
        self.assertEqual(self.joined(table, "--node-column", "1")[0], table.split())
        self.assertEqual(self.joined(table, "--node-column", "dee")[0], table.split()[1:])
        self.assertEqual(self.joined("0\n1\n2\n", edges="1,2\n")[0], list("012"))

    def test_two_columns_that_could_be_the_ids_are_asked_about(self):
        table, edges = "rank,code\n1,3\n2,1\n3,2\n", "from,to\n1,2\n2,3\n"
        self.refused("--node-column rank.*--node-column code", table, edges=edges)
        self.assertEqual(self.joined(table, "--node-column", "code", edges=edges)[0], list("312"))
        self.assertEqual(self.joined(table.replace("code", "id"), edges=edges)[0], list("312"))

    def test_a_table_of_strangers_is_asked_about(self):
        table = "id,age\nANN,3\nBOB,4\n"
        self.refused("'ann'.*'ANN'.*--node-column id", table)
        self.assertEqual(len(self.joined(table, "--node-column", "id")[0]), 5)

    def test_nodes_that_the_table_lacks_stay(self):
        self.assertEqual(self.joined("id,age\nbob,3\n"), (["bob", "ann", "cy"], WEIGHTS))
        self.assertIn("2 nodes of the graph, such as 'ann'", self.notes)

    def test_a_row_may_come_again_but_not_differ(self):
        self.assertEqual(self.joined(GEPHI + "cy,Cy C,x,1\n")[0], PEOPLE)
        self.refused("line 6.*'cy'.*'z'.*'x'", GEPHI + "cy,Cy C,z,1\n")
        self.refused("line 6.*no node", GEPHI + ",Eve,z,1\n")
        self.refused("line 6.*5 columns", GEPHI + "eve,Eve,z,1,2\n")

    def test_numbers_are_written_as_numbers(self):
        self.joined("id;size;zip;land\nann;1,5;007;NA\nbob;NA;12;DE\ncy;2;13;FR\n")
        self.assertEqual(self.attribute("size"), {"ann": "1.5", "cy": "2"})
        self.assertEqual(
            (self.attribute("zip")["ann"], self.attribute("land")["ann"]), ("007", "NA")
        )
        self.assertIn('attr.name="size" attr.type="double"', self.text)

    def test_a_spreadsheets_error_is_no_comment(self):
        table = "age,id\n31,1\n#N/A,4\n28,2\n"
        self.assertEqual(self.joined(table, edges="from,to\n1,2\n")[0], list("142"))
        self.assertEqual(self.attribute("age"), {"1": "31", "2": "28"})

    def test_an_encoding_holds_for_the_table_too(self):
        self.joined("id,town\nann,Köln\n".encode("latin-1"), "--encoding", "latin1")
        self.assertEqual(self.attribute("town"), {"ann": "Köln"})

    def test_a_file_that_numbers_its_nodes_keeps_their_order(self):
        metis = {"edges": "3 2\n2\n1 3\n2\n", "name": "g.graph"}
        self.assertEqual(self.joined("id,a\n3,x\n1,y\n2,z\n4,w\n", **metis)[0], list("1234"))
        self.assertEqual(self.attribute("a"), dict(zip("1234", "yzxw", strict=True)))
        self.refused("start at 1.*--node-column id", "id,a\n0,x\n1,y\n2,z\n", **metis)
        self.joined("New York\nSan Jose\nEl Paso\n", **metis)
        self.assertEqual(self.attribute("label")["2"], "San Jose")

    def test_nodes_may_go_by_their_labels(self):
        pajek = '*Vertices 2\n1 "ann"\n2 "bob"\n*Edges\n1 2\n'
        self.joined("who,age\nbob,3\nann,4\n", edges=pajek, name="g.net")
        self.assertEqual(self.attribute("age"), {"1": "4", "2": "3"})

    def test_two_modes(self):
        edges = "user,film\n1,1\n1,2\n2,1\n"
        options = "--two-mode", "--source", "user", "--target", "film"
        for table in (
            "film,year\n1,1990\n2,1991\n3,1992\n",
            "id,year\nfilm:1,1990\nfilm:2,1991\nfilm:3,1992\n",
            "id,bipartite,year\n1,0,\n2,0,\n1,1,1990\n2,1,1991\n3,1,1992\n",
        ):
            with self.subTest(table):
                self.joined(table, *options, edges=edges)
                self.assertEqual(self.attribute("year")["film:3"], "1992")
                sides = self.attribute("bipartite")
                self.assertEqual(sides, {node: str(int("film" in node)) for node in sides})
                self.assertEqual(len(sides), 5)
        self.refused("'user:1'.*bipartite", "id,year\n1,1990\n2,1991\n", *options, edges=edges)
        edges = "user,film\nann,up\nbob,up\n"
        self.joined("id,year\nup,2009\nher,2013\n", *options, edges=edges)
        self.assertEqual(self.attribute("bipartite")["her"], "1")
        self.refused("line 3.*side 0", "id,bipartite\nup,0\nann,1\n", *options, edges=edges)

    def test_the_same_file_gives_weights_and_truth(self):
        graph, nodes = self.file("g.csv", EDGES), self.file("n.csv", GEPHI)
        for weights in (nodes, "weight"):
            self.edges(graph, "--nodes", nodes, "--node-weights", weights)
            self.assertEqual(self.attribute("nodeweight"), dict(zip(PEOPLE, "1234", strict=True)))
        self.assert_refused(
            "'load'.*'dept'", "info", graph, "--nodes", nodes, "--node-weights", "load"
        )
        score = "score", graph, nodes, "--nodes", nodes
        self.assert_refused("--part-column", *score)
        self.assertEqual(self.report(*score, "--part-column", "dept")["scores"]["cut"], 2)

    def test_no_output_replaces_the_table(self):
        graph, nodes = self.file("g.csv", EDGES), self.file("n.csv", GEPHI)
        self.assert_refused("input", "communities", graph, "--nodes", nodes, "-o", nodes)
        self.assertEqual(nodes.read_text(), GEPHI)

    def test_reordering_keeps_every_arc_loop_and_zero(self):
        draw = random.Random(3)
        arcs = {(f"n{draw.randrange(60)}", f"n{draw.randrange(60)}"): i % 4 for i in range(400)}
        edges = "from,to,weight\n" + "".join(f"{u},{v},{w}\n" for (u, v), w in arcs.items())
        names = [f"n{i}" for i in range(70)]
        draw.shuffle(names)
        self.assertEqual(self.joined("\n".join(names), "--directed", edges=edges), (names, arcs))
        self.assertEqual(
            self.joined("\n".join(names), edges=edges)[1], self.edges(self.folder / "g.csv")[1]
        )


if __name__ == "__main__":
    unittest.main()
