"""Tables as people save them, and bad input."""

import bz2
import gzip
import lzma
from pathlib import Path

from files import FileTest

KITE = [("ann", "bo", 2), ("ann", "cy", 1), ("bo", "cy", 3.5), ("cy", "di", 1)]


def rows(form, edges=KITE):
    return "".join(form.format(*edge, i=i, n=i + 1) + "\n" for i, edge in enumerate(edges))


class EdgeTables(FileTest):
    def test_every_way_to_save_the_kite(self):
        plain = rows("{},{},{}")
        for text in [
            plain,
            plain.replace("\n", "\r"),
            "\ufeffSource,Target,Weight\r\n" + plain.replace("\n", "\r\n"),
            "FROM;TO;WEIGHT\n" + rows("{};{};{}").replace(".", ","),
            rows("{};{};{}").replace(".", ","),
            "sep=;\n" + rows("{};{};{}"),
            "node_1\tnode_2\tweight\n" + rows("{}\t{}\t{}"),
            rows("  {}   {} {} # seen"),
            rows("{} {} {{'weight': {}, 'seen': True}}"),
            rows("{},{},{{'weight': {}, 'seen': True}}"),
            "from to weight\n" + rows("{n} {} {} {}"),
            rows("{} , {} , {}"),
            "Friends, 2020,\n,,\n\nsource,target,weight\n" + plain + ",,\n",
            "My friends\n\n" + plain,
            ",,\n,from,to,weight\n" + rows(",{},{},{}"),
            ",source,target,weight\n" + rows("{i},{},{},{}"),
            ",0,1,2\n" + rows("{i},{},{},{}"),
            "0,1,2\n" + plain,
            '"","V1","V2","V3"\n' + rows('"{n}","{}","{}",{}'),
            '"from" "to" "weight"\n' + rows('"{n}" "{}" "{}" {}'),
            rows("{n},{},{},{}"),
            "id,weight,time,target,source\n" + rows("{i},{2},170000000{i},{1},{0}"),
            "# source,target,weight\n" + plain,
            "Wer,Wen,weight\n" + plain,
            "gene_a,gene_b,Weight\n" + plain,
            "source,target,weight\n" + plain.replace("bo,cy", "source,target,weight\nbo,cy"),
            "SUID,interaction,name,weight\n" + rows("{i},pp,{} (pp) {},{}"),
            ",ann,bo,cy,di\nann,0,2,1,0\nbo,2,0,3.5,0\ncy,1,3.5,0,1\ndi,0,0,1,0\n",
            "ann,bo,cy,di\n0,2,1,0\n2,0,3.5,0\n1,3.5,0,1\n0,0,1,0\n",
            ",V1,V2,V3,V4\n1,0,2,1,0\n2,2,0,3.5,0\n3,1,3.5,0,1\n4,0,0,1,0\n",
            "source,target,Weight (kg)\n" + plain,
            "ann bo cy di\nann 0 2 1 0\nbo 2 0 3.5 0\ncy 1 3.5 0 1\ndi 0 0 1 0\n",
        ]:
            with self.subTest(text):
                self.assertEqual(self.counts(self.file("kite.csv", text)), (4, 4, 7.5))

    def test_headers_and_first_rows_without_weights(self):
        pairs = rows("{},{}")
        for text, expected in [
            ("u,v\n" + pairs, (4, 4, 4)),
            ("left,right\n1,3\n2,3\n", (3, 2, 2)),
            ("source,target,timestamp\n" + rows("{},{},170000000{i}"), (4, 4, 4)),
            ("source,target\n", (0, 0, 0)),
            ("u,v\nv,w\n", (3, 2, 2)),
            ("node1,node2\nnode2,node3\n", (3, 2, 2)),
            ("n1,n2\nn3,n4\nn4,n5\n", (5, 3, 3)),
            ("0,1,2\n1,2,5\n2,0,1\n", (3, 3, 8)),
            ("#monday,#coffee\n# a remark, really\n#coffee,#tea\n", (3, 2, 2)),
            ("New York,Los Angeles\nLos Angeles,San Jose\n", (3, 2, 2)),
            ("1 2\t5\n2 3\t1\n", (3, 2, 6)),
            ("% bip unweighted\n1 1\n1 2\n", (3, 2, 2)),
            ('a,b,"1,234.5"\nb,c,"2,000"\n', (3, 2, 3234.5)),
            ("a;b;1.234,5\nb;c;2.000\n", (3, 2, 3234.5)),
            ("18446744073709551616 7\n007 7\n-7 4294967296\n", (5, 3, 3)),
        ]:
            with self.subTest(text):
                self.assertEqual(self.counts(self.file("edges.txt", text)), expected)

    def test_each_ambiguity_names_its_way_out(self):
        for text, option, expected in [
            (rows("{},{},170000000{i}"), ["--unweighted"], (4, 4, 4)),
            (rows("{},{},10{i}"), ["--unweighted"], (4, 4, 4)),
            ("user,film\n1,2\n2,3\n", ["--two-mode"], (4, 2, 2)),
            ("from,to,calls\n" + rows("{},{},{}"), ["--weight", "calls"], (4, 4, 7.5)),
            ("# directed\n1 2\n2 1\n", ["--directed"], (2, 2, 2)),
            (",a,b,c\nx,0,1,0\ny,1,1,0\nz,0,0,1\nw,0,0,0\n", ["--two-mode"], (7, 4, 4)),
            ("up,down\nfrom,to\nup,in\n", ["--header"], (2, 1, 1)),
            (rows("{},{},{},{n}.5"), ["--weight", "3"], (4, 4, 7.5)),
            ("Wer,Wen\n" + rows("{},{}"), ["--header"], (4, 4, 4)),
            ("Wer,Wen\n" + rows("{},{}"), ["--no-header"], (6, 5, 5)),
            ("4 5\n1 2\n1 3\n2 3\n3 4\n1 4\n", ["--header"], (4, 5, 5)),
            ("a;b;1.500\nb;c;2\n", ["--decimal", "comma"], (3, 2, 1502)),
            ("source,target\nJosé,b\n".encode("cp1252"), ["--encoding", "cp1252"], (2, 1, 1)),
            ("source\ttarget\nJosé\tb\n".encode("utf-16"), ["--encoding", "utf-16"], (2, 1, 1)),
            ("a,b,-2\n", ["--abs-weights"], (2, 1, 2)),
            (
                rows("x{i},y{i}\ny{i},x{i}", 99 * [()]) + "x1,y2\n",
                ["--repeats", "max"],
                (198, 100, 100),
            ),
        ]:
            with self.subTest(text):
                path = self.file("edges.csv", text)
                self.assert_refused(rf"edges.csv, line \d+: .*{option[0]}", "info", path)
                self.assertEqual(self.counts(path, *option), expected)

    def test_the_summary_names_the_columns(self):
        path = self.file("trade.csv", "year,seller,buyer,tons\n" + rows("2001,{},{},{}"))
        options = ["--source", "Seller", "--target", "buyer", "--weight", "tons"]
        self.assertEqual(self.counts(path, *options), (4, 4, 7.5))
        note = "Edges join 'seller' and 'buyer', with weights from 'tons'. Not used: 'year'."
        self.assertIn(note, self.report("info", path, *options)["notes"])
        self.assert_refused("--weight tons", "info", path)


class BadInput(FileTest):
    def test_the_message_has_the_file_the_line_and_the_cause(self):
        banner = "%%MatrixMarket matrix coordinate real general\n"
        laughs = "".join(f'<!ENTITY e{i + 1} "{10 * f"&e{i};"}">' for i in range(9))
        for name, text, pattern in [
            ("a.csv", "source,target,weight\na,b,1\nb,c,\n", "3: the weight is empty"),
            ("a.csv", "source,target,weight\na,b,1\nb,c,inf\n", "3: .*not a finite"),
            ("a.csv", "a,b,1\nb,c,x\nc,a,2\n", "2: the weight 'x'"),
            ("a.csv", "source,target\na,b\nOld, Birch,c\n", "3: .*3 columns"),
            ("a.csv", 'source,target\na,b\n"c,d\n', "3: .*not closed"),
            ("a.csv", "from,to\n1,2\n#REF!,3\n", "3: .*spreadsheet's error"),
            ("a.csv", "from,to\n(id),(id)\n1,2\n2,3\n3,1\n", "2: .*header.*--skip 2"),
            ("a.csv", "source,target\na,b\nc\n", "3: .*no target"),
            ("a.csv", ",a,b,c\na,0,1,0\nb,1,0,1\n", "3: .*without a row for 'c'"),
            ("a.csv", ",A,B,C\na,0,1,0\nb,1,0,1\nc,0,1,0\n", "2: .*row 'a', but no such column"),
            ("a.csv", "source,target\n1,2,5\n2,3,1\n", "1: .*one name too few"),
            ("a.csv", "target,weight\na,1\nb,2\n", "1: no two columns are left"),
            ("a.graph", "3 2\n2\n1 3\n", "3: .*after 2 of the 3 nodes"),
            ("a.graph", "3 2\n2\n%\n1 3\n1\n", "4: node 2 lists 3, but node 3 on line 5"),
            ("a.graph", "2 1 1\n2 5\n1 6\n", "2: .*same weight"),
            ("a.graph", "2 99999999999\n2\n1\n", "1: .*99,999,999,999 edges"),
            ("a.graph", "1999999999 1\n2\n1\n", "3: .*after 2 of"),
            ("a.graph", "2 1\n2\n1\n1\n", "4: .*lines for more"),
            ("a.graph", "2 1\n0\n1\n", "2: there is no node 0"),
            ("a.mtx", banner + "2 2 99999999999\n1 2 1\n", "3: .*after 1 of"),
            ("a.mtx", banner + "2 2 1\n1 2 1\n2 1 1\n", "4: .*declares 1 entry"),
            ("a.mtx", banner + "2 3 0\n", "2: .*square"),
            ("a.mtx", banner + "2 2 1\n1 2 -1\n", "3: .*--unweighted.*--abs-weights"),
            ("a.mtx", banner + "3000000000 3000000000 0\n", "2: .*limit"),
            ("a.col", "p edge 1999999999 1\ne 1 2\n", "1: .*at most 100,000,000"),
            ("a.net", "*Vertices 2\n*Edges\n1 3\n", "3: there is no node 3"),
            ("a.gml", "graph [\nnode [ id 1 ]\nedge [ source 1 target 2 ] ]", "3: .*'2'"),
            ("a.gml", "graph [\nnode [ id 1 ]\nnode [ id 1 ] ]", "3: two nodes"),
            ("a.gml", "graph [\n" + 5000 * "a [ ", "2: .*nested"),
            ("a.graphml", "<graphml>\n" + 5000 * "<a>", "2: .*nested"),
            ("a.graphml", '<graphml><graph>\n<node id="a"/>', "2: the file ends"),
            (
                "a.gexf",
                f'<!DOCTYPE gexf [<!ENTITY e0 "ha">{laughs}]><gexf a="&e9;"/>',
                "1: .*entities",
            ),
            (
                "a.gexf",
                '<!DOCTYPE gexf [<!ENTITY e SYSTEM "other.xml">]><gexf/>',
                "1: .*another file",
            ),
            ("a.dot", "graph {\na -- b\nb -- c [weight=-2]\n}", "3: .*negative"),
            ("a.dot", "graph {\na -> b\n}", "2: .*syntax"),
        ]:
            with self.subTest(text[:80]):
                output = self.folder / "out.csv"
                self.assert_refused(
                    f"{name}, line {pattern}", "convert", self.file(name, text), output
                )
                self.assertFalse(output.exists())

    def test_compressed_files_are_read_and_checked(self):
        text = rows("{i} {n}", 30000 * [()]).encode()
        for compress in (gzip.compress, bz2.compress, lzma.compress):
            packed = compress(text)
            self.assertEqual(self.counts(self.file("path", packed)), (30001, 30000, 30000))
            self.assert_refused("damaged or cut short", "info", self.file("path", packed[:-9]))
        stored = gzip.compress(text, compresslevel=0).replace(b"\n77 ", b"\n71 ")
        self.assert_refused("damaged", "info", self.file("path", stored))

    def test_empty_lines_are_not_held(self):
        empty = 20 * gzip.compress(b"\n" * 2**24)  # More than the longest line may be.
        first, second = gzip.compress(b"from,to\nann,bo\n"), gzip.compress(b"bo,cy\n")
        for packed in (empty + first + second, first + empty + second):
            self.assertEqual(self.counts(self.file("a.csv.gz", packed)), (3, 2, 2))

    def test_standard_input_is_recognised_by_its_text(self):
        for path in (Path(__file__).parent / "samples").glob("kite*"):
            with self.subTest(path.name):
                self.assertEqual(self.counts(path), (4, 4, 7))
                self.assertEqual(self.counts("-", input=path.read_text()), (4, 4, 7))


class NodeTables(FileTest):
    def setUp(self):
        super().setUp()
        self.graph = self.file("kite.csv", rows("{},{},{}"))

    def test_every_way_to_save_a_partition(self):
        for text in [
            "0\n0\n1\n1\n",
            "part\n0\n0\n1\n1\n",
            "*Vertices 4\n1\n1\n2\n2\n",
            "pure maths\npure maths\nart\nart\n",
            "di,1\nann,0\nbo,0\ncy,1\n",
            "ann x\nbo x\ncy y\ndi y\n",
            "Groups;\n;\nName;Cluster\nann;0\nbo;0\ncy;1\ndi;1\n",
            "who,team\nann,red\nbo,red\ncy,blue\ndi,blue\n",
            '"","x"\n"ann",1\n"bo",1\n"cy",2\n"di",2\n',
            ",node,part\n0,ann,0\n1,bo,0\n2,cy,1\n3,di,1\n",
            "part,node\n0,ann\n0,bo\n1,cy\n1,di\n",
            "Id,Label,timeset,modularity_class\nann,A,,0\nbo,B,,0\ncy,C,,1\ndi,D,,1\n",
        ]:
            with self.subTest(text):
                report = self.report("score", self.graph, self.file("parts.csv", text))
                self.assertEqual(report["scores"]["cut"], 4.5)

    def test_our_own_partition_is_read_beside_a_graph_in_another_encoding(self):
        graph = self.file("old.csv", "source,target\nJosé,b\n".encode("cp1252"))
        self.report("mincut", graph, "--encoding", "cp1252", "-o", self.folder / "ours.csv")
        theirs = self.file("theirs.csv", "José,0\nb,1\n".encode("cp1252"))
        for parts in (self.folder / "ours.csv", theirs):
            self.assertEqual(self.report("score", graph, parts, "--encoding", "cp1252")["parts"], 2)

    def test_bad_partitions(self):
        for text, pattern in [
            ("0\n0\n1\n", "3: .*node 'di'"),
            ("part\n0\n0\n1\n", "4: .*node 'di'"),
            ("0\n0\n1\n1\n1\n", "5: .*more lines"),
            ("node,part\nann,0\ned,0\n", "3: the graph has no node 'ed'"),
            ("node,part\nann,0\nann,1\n", "3: .*'1' here, but '0' above"),
            ("node,part\nann,0\nbo,\n", "3: the node 'bo' has no part"),
            ("node,a,b\nann,0,1\n", "1: .*--part-column"),
        ]:
            with self.subTest(text):
                self.assert_refused(
                    f"parts.csv, line {pattern}", "score", self.graph, self.file("parts.csv", text)
                )

    def test_node_weights(self):
        parts = self.file("kite.part", "0\n0\n1\n1\n")
        for text in [
            "1\n0.5\n2\n1\n",
            "1\n0,5\n2\n1\n",
            "node;weight\ndi;1\ncy;2\nbo;0,5\nann;1\n",
        ]:
            with self.subTest(text):
                report = self.report(
                    "score", self.graph, parts, "--node-weights", self.file("w.csv", text)
                )
                self.assertEqual(report["scores"]["ratio_cut"], 4.5 / 1.5 + 4.5 / 3)
        negative = self.file("w.csv", "1\n-1\n1\n1\n")
        self.assert_refused(
            "w.csv, line 2: .*negative", "info", self.graph, "--node-weights", negative
        )


class Outputs(FileTest):
    def test_formulas_are_guarded_and_numbers_are_not(self):
        graph = self.file("in.csv", "source,target\n=1+1,-7\n-7,@b\n")
        output = self.folder / "out.csv"
        self.assertIn("2 names", " ".join(self.report("convert", graph, output)["notes"]))
        self.assertEqual(output.read_text(), "source,target\n'=1+1,-7\n-7,'@b\n")
        self.report("convert", graph, output, "--raw-names")
        self.assertEqual(output.read_text(), graph.read_text())

    def test_a_failure_leaves_the_old_file_and_no_other(self):
        graph = self.file("in.csv", rows("{},{},{}"))
        old = self.file("out.graph", "old")
        self.assert_refused("whole weights", "convert", graph, old)
        self.assert_refused("cannot hold a value", "mincut", graph, "-o", old)
        self.assertEqual(old.read_text(), "old")
        self.assertEqual(sorted(self.folder.iterdir()), [graph, old])

    def test_what_is_lost_is_said(self):
        graph = self.file("in.gv", "digraph { a -> b [color=red]; a -> a; c [label=C, age=3] }")
        for extension, words in [
            ("graph", ["names", "labels", "direction", "loops", "'age'", "'color'"]),
            ("edges", ["without edges", "--directed"]),
        ]:
            notes = " ".join(
                self.report("convert", graph, self.folder / f"out.{extension}")["notes"]
            )
            for word in words:
                self.assertIn(word, notes)
