"""Files that look like something else: each gives the right graph, or names the way out."""

from files import FileTest

TRIANGLE = "ann,bob\nbob,cy\ncy,ann\n"


def lines(form, count):
    return "".join(form(i) + "\n" for i in range(count))


class Lookalikes(FileTest):
    def notes(self, path, *options):
        return " ".join(self.report("info", path, *options)["notes"])

    def assert_read(self, cases):
        for text, expected in cases:
            with self.subTest(text[:80]):
                self.assertEqual(self.counts(self.file("a.txt", text)), expected)

    def assert_asked(self, options, cases):
        for text, expected in cases:
            with self.subTest(text[:80]):
                path = self.file("a.txt", text)
                self.assert_refused(f"line 1: .*{options[0]}", "info", path)
                self.assertEqual(self.counts(path, *options), expected)

    def test_clean_lists_raise_no_question(self):
        self.assert_read(
            [
                ("a,b\nb,c\n", (3, 2, 2)),
                ("Hub,ann\nHub,bob\nHub,cy\n", (4, 3, 3)),
                ("a,b\nc,d\nd,e\n", (5, 3, 3)),
                ("doctor,patient\npatient,nurse\n", (3, 2, 2)),
                ("2 1\n1 2\n", (2, 1, 1)),
                ("3 2\n2 1\n1 3\n", (3, 3, 3)),
                ("7 2\n1 2\n2 3\n", (4, 3, 3)),
                ("1 3\n1 2\n2 3\n3 4\n", (4, 4, 4)),
                (lines(lambda i: f"12 {11 - i}", 12), (13, 12, 12)),
                ("year,node1,node2\n2,1,2\n2,2,3\n", (3, 2, 2)),
                ("Route 66,Route 9\nRoute 9,Route 1\n", (3, 2, 2)),
            ]
        )

    def test_unknown_headers(self):
        heads = ["TF,Gene", "Doctor,Patient", "Von,Nach", "Art,Art", "Friends survey,2024\n"]
        self.assert_asked(
            ["--header"],
            [(f"{head}\n{TRIANGLE}", (3, 3, 3)) for head in heads]
            + [
                ("Doctor,Patient\nann,bob\ncy,di\n", (4, 2, 2)),
                ("Von,Nach\nann,bob\n", (2, 1, 1)),
                ("doctor,patient\nann,bob\n", (2, 1, 1)),
                ("mentor,mentee\nann,bob\ncy,di\ned,flo\n", (6, 3, 3)),
                ("Abflug,Ankunft\nJFK,LAX\nFRA,MUC\n", (4, 2, 2)),
                ("Braut,Mann\nAnn Lee,Bob Ray\nCy Fox,Di Orr\n", (4, 2, 2)),
                ("TF,Gene\n" + lines(lambda i: f"TF{i},Gene{i}", 300), (600, 300, 300)),
                ("von,nach\nx,y\n" + lines(lambda i: f"hub,{'a' * (i + 1)}", 9), (12, 10, 10)),
            ],
        )

    def test_a_first_edge_whose_names_never_come_again(self):
        far = lines(lambda i: f"{'c' * (i + 2)},hub", 300)
        self.assert_asked(
            ["--no-header"],
            [("ann,bob\ncy,di\ned,flo\n", (6, 3, 3)), ("ann,bob\n" + far, (303, 301, 301))],
        )
        self.assert_read([("ann,bob\n" + far + "hub,bob\n", (303, 302, 302))])

    def test_count_lines(self):
        self.assert_asked(
            ["--header"],
            [
                ("4 4 3\n1 2\n2 3\n3 4\n", (4, 3, 3)),
                ("4 4 3\n1 2 1\n2 3 7\n3 4 2\n", (4, 3, 10)),
                ("5 4\n1 2\n2 3\n3 4\n3 5\n", (5, 4, 4)),
                ("4 4\n0 1\n1 2\n2 3\n3 0\n", (4, 4, 4)),
                ("500 299\n" + lines(lambda i: f"{i} {i + 1}", 299), (300, 299, 299)),
            ],
        )
        self.assert_asked(["--format", "metis"], [("4 4\n2 4\n1 3\n2 4\n1 3\n", (4, 4, 4))])

    def test_leading_ids(self):
        calls = lines(lambda i: f"{1000 + 3 * i},{i % 50},{(i + 1) % 50}", 300)
        self.assert_read(
            [
                ("id,a,b\n10,1,2\n11,2,3\n14,3,1\n", (3, 3, 3)),
                ('"from" "to"\n"1" 1 2\n"2" 2 3\n"5" 3 1\n', (3, 3, 3)),
            ]
        )
        self.assert_asked(
            ["--source", "2", "--target", "3"],
            [
                ("edge_id,caller,callee\ne1,1,2\ne2,2,3\ne3,3,1\n", (3, 3, 3)),
                ("call_id,caller,callee\n" + calls, (50, 50, 300)),
                ("ticket,von,nach\n" + calls, (50, 50, 300)),
                ("student_id,course,grade\n70,1,2\n90,2,3\n95,3,1\n", (3, 3, 3)),
                ("trip_id,von,nach\n70,1,2\n90,3,4\n", (4, 2, 2)),
            ],
        )
        friends = "Name,Friend1,Friend2\nann,bob,cy\nbob,cy,di\n"
        self.assert_asked(["--source", "Name", "--target", "Friend1"], [(friends, (3, 2, 2))])

    def test_conventional_names_for_other_things(self):
        for text, ends in [
            ("who,club,from,to\nann,ajax,1990,1995\nbo,ajax,1992,1999\nbo,psv,1999,2003\n", "12"),
            ("drug,target,source\nasa,cox,db\nibu,cox,web\nibu,lox,db\n", "12"),
            (
                "sex1,sex2,ego,alter\nF,M,ann,bo\nM,M,bo,cy\nF,F,ann,di\nF,X,cy,ann\nF,M,di,bo\n",
                "34",
            ),
        ]:
            path = self.file("a.csv", text)
            names = [text.partition("\n")[0].split(",")[int(end) - 1] for end in ends]
            self.assert_refused("--source {} --target {}\n".format(*names), "info", path)

    def test_three_numbers_that_are_no_plain_list(self):
        pairs = [(u, v) for u in range(30) for v in range(u + 1, 30)]
        numbered = lines(lambda i: "{} {} {}".format(i + 1, *pairs[i]), len(pairs))
        self.assert_asked(["--source", "2", "--target", "3"], [(numbered, (30, 435, 435))])
        timed = lines(lambda i: f"{i % 7} {7 + i % 11} {140 + 20 * (i // 2)}", 60)
        self.assert_asked(["--unweighted"], [(timed, (18, 60, 60))])
        went = "1 0 1\n0 1 1\n1 1 0\n0 0 1\n1 0 0\n"
        self.assert_asked(["--format", "matrix", "--two-mode"], [(went, (8, 8, 8))])

    def test_pandas_numbers_above_other_rows(self):
        self.assert_read([("0,1\n10.0.0.1,10.0.0.2\n10.0.0.2,10.0.0.3\n", (3, 2, 2))])
        ring = "0,1,2,3\n0,1,0,1\n1,0,1,0\n0,1,0,1\n1,0,1,0\n"
        self.assert_asked(["--format", "matrix", "--header"], [(ring, (4, 4, 4))])

    def test_a_table_of_nodes_and_their_parents(self):
        tree = "id,name,parent\n1,ann,3\n2,bob,1\n3,cy,5\n4,di,2\n"
        self.assert_asked(["--source", "id", "--target", "parent"], [(tree, (5, 4, 4))])

    def test_matrices_without_names(self):
        self.assert_read([("0,1,1\n1,0,1\n1,1,0\n", (3, 3, 3))])
        tabs = self.file("a.tsv", "\t1\t2\t3\n1\t0\t2\t\n2\t2\t0\t3\n3\t\t3\t0\n")
        self.assertEqual(self.counts(tabs), (3, 2, 5))
        self.assert_asked(["--format", "matrix"], [("0,1,0\n0,0,1\n1,0,0\n", (3, 3, 3))])

    def test_a_matrix_of_distances_keeps_its_first_row(self):
        def distances(places):
            return "".join(",".join(str(abs(a - b)) for b in places) + "\n" for a in places)

        self.assert_read([(distances([0, 0.5, 1.5, 3.5, 6, 10.5]), (6, 15, 71.0))])
        self.assert_asked(["--no-header"], [(distances([0, 1, 3, 7, 12, 20]), (6, 15, 137))])

    def test_a_matrix_is_among_the_readings(self):
        arcs = lines(lambda i: ",".join(str(int((3 * i + j) % 7 < 2)) for j in range(40)), 40)
        self.assert_refused("\n  --format matrix\n", "info", self.file("a.csv", arcs))
        gaps = (
            ",A,Bo,Cy,Di,Ed,Fay\nA,,1,2,,2,\nBo,,,,5,,\nCy,,,,,,\nDi,,,,,,\nEd,,,,,,7\nFay,,,,,,\n"
        )
        self.assert_read([(gaps, (6, 5, 17))])

    def test_strengths_in_ascending_order(self):
        text = "from,to,km\n" + lines(lambda i: f"a{i},b{i % 3},{10 + 9 * i * i}", 8)
        self.assert_asked(["--weight", "km"], [(text, (11, 8, 1340))])

    def test_a_matrix_with_a_respelt_name_is_not_read_as_edges(self):
        path = self.file("a.csv", ",1,2E+00,3\n1,0,1,1\n2,1,0,1\n3,1,1,0\n")
        self.assert_refused("line 3: .*row '2', but no such column", "info", path)

    def test_rounding_gives_no_direction(self):
        head = "%%MatrixMarket matrix coordinate real general\n2 2 2\n2 1 0.3\n1 2 "
        for back, edges, total in [("0.30000000000000004", 1, 0.3), ("0.3001", 2, 0.6001)]:
            counts = self.counts(self.file("a.mtx", head + back))
            self.assertEqual(counts[1], edges)
            self.assertAlmostEqual(counts[2], total)

    def test_commas_that_are_no_delimiters(self):
        self.assert_read([("a b 1,5\nb c 2,5\n", (3, 2, 4))])
        for text in ["(0, 0) (0, 1) {}\n(0, 0) (1, 0) {}\n", "(1, 2)\n(2, 3)\n", "[1 2]\n[2 3]\n"]:
            self.assert_refused("line 1: .*inside brackets", "info", self.file("a.txt", text))

    def test_comments_that_look_like_edges(self):
        for text in ["#a #b\n#b c\nc d\nd #a\n", "#x,5\n5,1\n1,5\n5,#x\n"]:
            self.assert_refused("line 1: .*comment or an edge", "info", self.file("a.txt", text))
        self.assert_read(
            [('"#a" #b\nc #a\n', (3, 2, 2)), ("#source target\nann #tea\n", (2, 1, 1))]
        )
        self.assertIn("comments: 1 line", self.notes(self.file("a.txt", "#a b\nc d\n")))

    def test_what_is_not_used_is_said(self):
        gml = "graph [ node [ id 1 ] node [ id 2 ] edge [ source 1 target 2 w 3 ] ]"
        graphml = (
            '<graphml><key id="k" for="edge" attr.name="w"/><graph><node id="a"/><node id="b"/>'
            '<edge source="a" target="b"><data key="k">3</data></edge></graph></graphml>'
        )
        for text in ["a b {'w': 3}\n", gml, graphml, "graph { a -- b [w=3] }"]:
            with self.subTest(text):
                path = self.file("a.txt", text)
                self.assertRegex(self.notes(path), "Not used: .*'w'; --weight")
                self.assertNotIn("with weights", self.notes(path))
                self.assertEqual(self.counts(path, "--weight", "w"), (2, 1, 3))
                self.assert_refused("no attribute 'x'", "info", path, "--weight", "x")
        late = self.file("a.csv", lines(lambda i: f"{i},{i + 1},", 400) + "1,7,5\n")
        self.assertIn("Not used: what follows column 2", self.notes(late))
        labelled = self.file("a.gv", "graph { a [label=Ann]; a -- b }")
        report = self.report("mincut", labelled, "-o", self.folder / "parts.csv")
        self.assertIn("not their labels", " ".join(report["notes"]))

    def test_integers_with_a_decimal_point(self):
        graph = self.file("a.csv", "source,target\n1,2.0\n2,3.0\n")
        self.assertIn("'2.0' is not the same node as '2'", self.notes(graph))
        for text, parts in [("0\n0.0\n1\n1.0\n", 2), ("7\n007\n1\n1\n", 3)]:
            self.assertEqual(self.report("score", graph, self.file("p.part", text))["parts"], parts)

    def test_parts_of_the_largest_component_alone(self):
        graph = self.file("a.csv", "source,target\nx,y\nann,bob\nbob,cy\n")
        for name, text in [
            ("whole.csv", "node,part\nx,5\ny,5\nann,0\nbob,0\ncy,1\n"),
            ("blank.csv", "node,part\nx,\ny,\nann,0\nbob,0\ncy,1\n"),
            ("own.csv", "node,part\ncy,1\nann,0\nbob,0\n"),
            ("whole.part", "5\n5\n0\n0\n1\n"),
            ("own.part", "0\n0\n1\n"),
            ("own.labels", "kind\nred\nred\nblue\n"),
        ]:
            with self.subTest(name):
                report = self.report("score", graph, self.file(name, text), "--largest-component")
                self.assertEqual((sorted(report["sizes"]), report["scores"]["cut"]), ([1, 2], 1))
        for text, node in [("node,part\nx,0\nann,0\nbob,0\n", "cy"), ("0\n0\n1\n1\n", "cy")]:
            parts = self.file("short.txt", text)
            self.assert_refused(f"node '{node}'", "score", graph, parts, "--largest-component")

    def test_our_own_files_read_back(self):
        edges = self.folder / "a.edges"
        self.report("convert", self.file("a.csv", "from,to,weight\na,b,1950\nb,c,2010\n"), edges)
        self.assertEqual(self.counts(edges), (3, 2, 3960))
        graph = self.file("b.csv", "a,b,2\nb,c,3\n")
        self.report("convert", graph, edges)
        self.assertEqual(edges.read_text(), "a b 2\nb c 3\n")
        parts = self.file("b.part", "0\n0\n1\n")
        for name in ("b.graphml", "b.gexf", "b.gml", "b.dot"):
            written = self.folder / name
            self.report("convert", graph, written, "--node-weights", self.file("w", "1\n2\n6\n"))
            scores = self.report("score", written, parts, "--node-weights", written)["scores"]
            self.assertEqual(scores["ratio_cut"], 3 / 3 + 3 / 6)
