"""SIF and adjacency lists, whose rows are a node and its neighbours."""

import gzip
import random
from collections import Counter
from pathlib import Path

from files import FileTest

SAMPLES = Path(__file__).parent / "samples"
SURVEY = "id,Pick1,Pick2,Pick3\n1,2,3,\n2,1,3,\n3,1,2,4\n4,3,5,6\n5,4,,6\n6,4,5,\n7,,,\n"


class Sif(FileTest):
    def test_tabs_let_names_have_spaces(self):
        text = "heat shock 1\tbinds to\tb\tc d\n\nleft alone\nb\tpp\tc d\t\r\n"
        self.assertEqual(self.counts(self.file("a.sif", text)), (4, 3, 3))
        self.assertEqual(self.counts(SAMPLES / "bowtie.sif"), (7, 7, 8))

    def test_a_pair_counts_once_for_each_type(self):
        path = self.file("a.sif", "a pp b\na pp b\nb pp a\na pd b\n")
        self.assertEqual(self.counts(path), (2, 1, 2))
        self.assertEqual(self.counts(path, "--directed"), (2, 2, 3))
        self.assertEqual(self.counts(path, "--repeats", "max"), (2, 1, 1))
        self.assertEqual(self.counts(path, "--repeats", "sum"), (2, 1, 4))
        self.assertEqual(self.counts(self.file("b.sif", "a pp b b\nb pp a\n")), (2, 1, 1))

    def test_a_long_file_on_any_number_of_threads(self):
        rng = random.Random(1)
        names = [f"gene{i}" if i % 3 else str(i) for i in range(3000)]
        rows = [
            [rng.choice(names), f"t{rng.randrange(1 + i // 9000)}", *rng.sample(names[:200], 3)]
            for i in range(40000)
        ]
        path = self.file("a.sif", "".join(" ".join(row) + "\n" for row in rows))
        typed = {(frozenset((row[0], v)), row[1]) for row in rows for v in row[2:]}
        order = list(dict.fromkeys(name for row in rows for name in [row[0], *row[2:]]))
        for threads in (1, 5):
            self.report("convert", path, self.folder / "a.csv", "--threads", threads)
            edges = [line.split(",") for line in (self.folder / "a.csv").read_text().split()[1:]]
            weights = {frozenset((u, v)): int(weight) for u, v, weight in edges}
            self.assertEqual(weights, Counter(pair for pair, _ in typed))
            self.report("mincut", path, "-o", self.folder / "parts.csv", "--threads", threads)
            parts = (self.folder / "parts.csv").read_text().split()[1:]
            self.assertEqual([row.split(",")[0] for row in parts], order)

    def test_what_is_not_sif_is_refused(self):
        for text, cause in [
            ("a pp b\nb c\n", "line 2: .*--format edgelist"),
            ("a\tpp\tb\nb pp c\n", "line 2: .*spaces"),
            ("a pp b\n" * 20000 + "c d\tpp\ta\n", "line 20001: .*tab"),
            ("source\tinteraction\ttarget\na\tpp\tb\n", "line 1: .*--header.*--no-header"),
            ("\n\n", "no nodes"),
        ]:
            with self.subTest(cause):
                self.assert_refused(cause, "info", self.file("a.sif", text))
        self.assertEqual(self.counts(self.file("a.sif", "a pp b\nc pp d\n")), (4, 2, 2))


class AdjacencyLists(FileTest):
    def test_networkx_is_known_by_its_comments(self):
        text = (SAMPLES / "bowtie.adjlist").read_text()
        self.assertEqual(self.counts("-", input=text), (7, 7, 7))
        self.assertEqual(
            self.counts(self.file("a.txt.gz", gzip.compress(text.encode()))), (7, 7, 7)
        )

    def test_a_survey_saved_in_any_way(self):
        for text in [
            SURVEY,
            SURVEY.replace(",", ";").replace("\n", "\r\n"),
            SURVEY.replace(",", "\t"),
            "sep=;\n" + SURVEY.replace(",", ";"),
            SURVEY.replace(",\n", ",NA\n"),
            SURVEY.replace("Pick1", '"Whom do you\nask first?"'),
        ]:
            with self.subTest(text):
                path = self.file("a.csv", text)
                self.assertEqual(self.counts(path, "--format", "adjlist", "--header"), (7, 7, 7))

    def test_options(self):
        path = self.file("a.adjlist", "Class 4b, May\n\n" + SURVEY)
        self.assert_refused("line 3: .*--header --skip 2", "info", path, "--header")
        below = ["--skip", 1, "--header"]
        self.assertEqual(self.counts(path, "--skip", 3), (7, 7, 7))
        self.assertEqual(self.counts(path, *below, "--directed"), (7, 14, 14))
        self.assertEqual(self.counts(path, *below, "--repeats", "sum"), (7, 7, 14))
        self.assertEqual(self.counts(path, *below, "--two-mode"), (13, 14, 14))
        latin = self.file("b.adjlist", "Zoë a\na b Zoë\n".encode("latin-1"))
        self.assertEqual(self.counts(latin, "--encoding", "latin1"), (3, 2, 2))

    def test_what_would_give_other_nodes_is_refused(self):
        for text, cause in [
            (SURVEY, "line 1: .*header"),
            ("1: 2 3\n2: 3\n", "colon"),
            ("ann\tbo,cy\nbo\tcy\ncy\n", "line 1: 'bo,cy' looks like several"),
            ('1,"[2, 3]"\n2,[3]\n', "looks like several"),
            ("1,2,3.0\n2,3,\n", "line 1: .*2 for 2.0"),
            ("1,2,3\n2,3,n/a\n", "line 2: .*nobody"),
            ("a b c\nb c\nc d\nd\ta\n", "tabs"),
            ("a 1\nb {'weight': 2}\n", "line 2: .*attributes"),
            ("a,NA\nNA,b\n", "line 2: NA is a node"),
            ("a,b\n,c\n", "line 2: .*empty"),
        ]:
            with self.subTest(cause):
                self.assert_refused(cause, "info", self.file("a.adjlist", text))
