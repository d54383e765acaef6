"""The DOT language, against Graphviz's own reading of it where that is installed."""

import os
import random
import shutil
import subprocess
import unittest
from collections import Counter

from files import FileTest
from test_formats import read_graphml
from test_peers import FORMATS

# Texts end in | and records in ~, which no name here has.
DUMP = """
BEG_G { printf("%d|~", isDirect($G)); }
N { printf("%s|%s|%s|~", $.name, aget($, "label"), aget($, "group")); }
E { printf("%s|%s|%s|%s|~", $.tail.name, $.head.name, aget($, "weight"), ""); }
"""
NAMES = (
    r"""a "a" <a> b B _c d1 "d"+"1" é 7 007 -7 .5 5. -1.25 nodes "node" "x\"y" "x\\" "x\y" """
    r"""<<b>c</b>> <e>+"f" "ef" "a--b" "//" "/*" "#" "{" <"> """
).split()
NAMES += ['"e\\\nf"', '"g\nh"', '"g" /* + */ +\n" h"', "<g\nh>"]
GAPS = 12 * [" "] + ["\n", "\t", "\r\n", " /* a -- b\n * } */ ", "/**/", ' // [ "\n', "\n# 1 <\n"]


class RandomDot:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.names = self.random.sample(NAMES, self.random.randint(2, 12))
        self.strict, self.directed = self.chance(0.4), self.chance(0.5)

    def chance(self, probability):
        return self.random.random() < probability

    def one_of(self, *choices):
        return self.random.choice(choices)

    def keyword(self, word):
        return self.one_of(word, word, word.upper(), word.title())

    def text(self):
        tokens = [self.keyword("strict")] if self.strict else []
        tokens += [
            self.keyword("digraph" if self.directed else "graph"),
            self.one_of("", "s", '""'),
        ]
        return "".join(token + self.one_of(*GAPS) for token in [*tokens, *self.body(0)])

    def body(self, depth):
        yield "{"
        for _ in range(self.random.randint(0, 3) if depth else 12):
            yield from self.statement(depth)
            yield self.one_of("", ";")
        yield "}"

    def statement(self, depth):
        kind = self.one_of("node", "edge", "graph", "=", 1, 1, 2, 2, 2, 3)
        if kind == "=":
            yield from (self.one_of("weight", "label"), "=", "9")
        elif isinstance(kind, str):
            yield self.keyword(kind)
            yield from self.attributes(1)
        else:
            yield from self.end(depth)
            for _ in range(kind - 1):
                yield "->" if self.directed else "--"
                yield from self.end(depth)
            yield from self.attributes(0)

    def end(self, depth):
        if depth < 3 and self.chance(0.3):
            if self.chance(0.7):
                yield from (self.keyword("subgraph"), self.one_of("", "s", '"s"', "t"))
            yield from self.body(depth + 1)
            return
        yield from (self.one_of(*self.names), self.one_of("", "", "", ":n", ':"p":sw'))
        while self.chance(0.15):
            yield from (",", self.one_of(*self.names))

    def attributes(self, least):
        values = {
            "weight": ("2", '"3"', ".5", '"1e3"', '""', "<4>", '"1"+"6"'),
            "label": ("x", '"y z"', '""', r'"\N!"', "<<i>é</i>>"),
            "group": ("g", "1.5", '""'),
        }
        if not self.strict:  # There Graphviz lets some keys make a second edge.
            values["key"] = ("1", '"1"', "k")
        for _ in range(self.random.randint(least, 2)):
            yield "["
            for name in self.random.choices(list(values), k=self.random.randint(0, 3)):
                yield from (name, "=", self.one_of(*values[name]), self.one_of("", ",", ";"))
            yield "]"


def weights_of(edges, directed):
    weights = Counter()
    for u, v, weight in edges:
        weights[(u, v) if directed else frozenset((u, v))] += float(weight or 1)
    return dict(weights)


class Dot(FileTest):
    def read(self, path, *arguments):
        self.report("convert", path, self.folder / "out.graphml", "--repeats", "sum", *arguments)
        return read_graphml(self.folder / "out.graphml")

    def assert_read_as_by_graphviz(self, path):
        dump = subprocess.check_output(["gvpr", "-q", DUMP, path]).decode()
        (directed,), *records = (record.split("|") for record in dump.split("|~")[:-1])
        directed = directed == "1"
        nodes, edges, is_directed = self.read(path)
        self.assertEqual(is_directed, directed)
        self.assertEqual(
            [
                (name, values.get("label", name), values.get("group", ""))
                for name, values in nodes.items()
            ],
            [
                (name, label.replace(r"\N", name) or name, group)
                for name, label, group in (record for record in records if len(record) == 3)
            ],
        )
        expected = (record[:3] for record in records if len(record) == 4)
        self.assertEqual(weights_of(edges, directed), weights_of(expected, directed))

    @unittest.skipUnless(shutil.which("gvpr"), "needs Graphviz")
    def test_random_files_are_read_as_by_graphviz(self):
        for seed in range(int(os.environ.get("CUTSET_DOT_SEEDS", "200"))):
            text = RandomDot(seed).text()
            with self.subTest(text, seed=seed):
                self.assert_read_as_by_graphviz(self.file("in.gv", text))

    @unittest.skipUnless(shutil.which("gvpr") and FORMATS.is_dir(), "needs Graphviz and its files")
    def test_public_files_have_the_edges_that_graphviz_finds(self):
        program = r'E { printf("%s\t%s\t%s\n", $.tail.name, $.head.name, aget($, "weight")); }'
        paths = list(FORMATS.glob("dot/*"))
        self.assertTrue(paths)
        for path in paths:
            dump = subprocess.check_output(["gvpr", "-q", program, path], text=True)
            _, edges, directed = self.read(path)
            expected = (line.split("\t") for line in dump.splitlines())
            self.assertEqual(weights_of(edges, directed), weights_of(expected, directed), path)

    def test_statements_give_their_edges(self):
        for text, counts in (
            ("graph { a, b -- {c d c} -- e [weight=2] }", (5, 6, 12)),
            ("graph { subgraph s {a} subgraph s {b} -- c {subgraph s {} -- d} }", (4, 2, 2)),
            ("graph { subgraph s {edge [weight=5]} a -- b subgraph s {b -- c} }", (3, 2, 6)),
            ("graph { a -- b [key=1] b -- a [key=1, weight=3] a -- b [key=2] }", (2, 1, 4)),
            ("strict graph { a -- b [weight=2] edge [weight=9] b -- a }", (2, 1, 2)),
            ("strict digraph { a -> b [key=1] a -> b [key=2, weight=5] b -> a }", (2, 2, 2)),
            ('graph {\r\n"a\\\r\nb" -- ab -- "%c"\r\n}', (2, 2, 2)),
            ("graph {" + 1000 * "{" + "a -- b" + 1001 * "}", (2, 1, 1)),
        ):
            self.assertEqual(self.counts(self.file("in.gv", text)), counts, text)

    def test_the_charset_is_heeded(self):
        text = 'graph "é" { label="é" charset=Latin1 é -- b; b [label="ü"] }'
        for path, options in (
            (self.file("a.gv", text.encode("latin1")), ()),
            (self.file("b.gv", text.encode("utf-16")), ("--encoding", "utf-16")),
        ):
            self.assertEqual(
                self.read(path, *options)[0], {"é": {"label": "é"}, "b": {"label": "ü"}}
            )

    def test_a_fault_is_refused_with_its_line(self):
        many = " ".join(map(str, range(20000)))
        for text, pattern in (
            ("a -> b }", "2: .*digraph"),
            ("a -- \n}", "3: .*a node or a subgraph"),
            ("a -- b", "2: the file ends"),
            ("a [x] }", "2: .*'='"),
            ("a -- b [weight=1e3] }", "2: .*'1e3'.*quotes"),
            ("a-1 -- a-2 }", "2: .*'a-1'.*quotes"),
            ("a\xc2\xa0-- b }", "2: .*no-break space"),
            ("a -- b [\nweight=x] }", "3: .*not a number"),
            ('a -- "b\n}', "2: the quotation mark is not closed"),
            ("a -- <<b>\n}", "2: the bracket < is not closed"),
            ("a /* b\n}", "2: the comment is not closed"),
            ('"a" + b }', "2: .*after \\+"),
            ('a -- "" }', "2: .*empty"),
            ("a }\ngraph { b }", "3: a second graph"),
            ("a -- \xe9 }", "2: .*UTF-8"),
            (1001 * "{", "2: .*1000 deep"),
            (f"{{{many}}} -- {{{many}}} }}", "2: .*100,000,000 edges"),
        ):
            path = self.file("in.gv", f"graph {{\n{text}".encode("latin1"))
            self.assert_refused(f"line {pattern}", "info", path)
