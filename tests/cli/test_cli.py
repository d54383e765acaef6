"""The program as a user runs it. The environment variable CUTSET is its path."""

import functools
import json
import os
import random
import resource
import subprocess
import tempfile
import unittest
from pathlib import Path

CASES = Path(__file__).parent / "cases"
TRIANGLES = "1 2\n1 3\n2 3\n3 4\n4 5\n4 6\n5 6\n"
DIVIDING = [["bisect"], ["mincut"], ["communities"], ["partition", "-k", "3"]]
WRITING = [["spectrum"], *DIVIDING]
limits_memory = unittest.skipIf(
    os.environ.get("CUTSET_SANITIZE"), "sanitizers need a vast address space"
)


def cutset(*arguments, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    command = [os.environ["CUTSET"], *map(str, arguments)]
    return subprocess.run(command, encoding="utf-8", check=False, **options)


def grid(side):
    nodes = range(side * side)
    across = (f"{u} {u + 1}\n" for u in nodes if (u + 1) % side)
    return "".join([*across, *(f"{u - side} {u}\n" for u in nodes[side:])])


class InFolder(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)


class Cases(unittest.TestCase):
    def test_each_gives_its_value_or_its_error(self):
        for folder in sorted(CASES.iterdir()):
            with self.subTest(folder.name):
                case = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
                run = cutset(*case["args"], "--json", cwd=folder)
                self.assertEqual(run.returncode, 1 if "error" in case else 0, run.stderr)
                if "error" in case:
                    self.assertRegex(run.stderr, case["error"])
                for key, expected in case.get("expect", {}).items():
                    found = functools.reduce(dict.get, key.split("."), json.loads(run.stdout))
                    many = isinstance(expected, list)
                    pairs = zip(found, expected, strict=True) if many else [(found, expected)]
                    for one, other in pairs:
                        self.assertAlmostEqual(one, other, places=10, msg=key)


class Program(InFolder):
    def setUp(self):
        super().setUp()
        self.output = self.folder / "out.csv"

    def file(self, name, text):
        (self.folder / name).write_text(text)
        return self.folder / name

    def json(self, *arguments, **options):
        run = cutset(*arguments, "--json", **options)
        self.assertEqual(run.returncode, 0, run.stderr)
        return json.loads(run.stdout)

    def test_bisects_standard_input(self):
        answer = self.json("bisect", "-", "-o", self.output, input=TRIANGLES)
        self.assertEqual(self.output.read_text(), "node,part\n1,0\n2,0\n3,0\n4,1\n5,1\n6,1\n")
        self.assertEqual(answer["scores"]["normalized_cut"], 2 / 7)
        self.assertEqual(answer["bound"]["kind"], "spectral")
        self.assertEqual(list(answer["seconds"]), ["read", "solve", "write"])

    def test_communities_give_chains_and_continue_on_a_changed_graph(self):
        self.json("communities", "-", "--max-size", 2, "-o", self.output, input=TRIANGLES)
        header, *rows = self.output.read_text().split()
        self.assertEqual(header, "node,part,level1,level2")
        self.assertEqual([row.split(",")[2] for row in rows], list("000111"))
        earlier = self.file("earlier.csv", "node,part\n1,1\n2,1\n3,1\n4,0\n5,0\ngone,0\n")
        answer = self.json(
            "communities", "-", "--initial", earlier, "-o", self.output, input=TRIANGLES
        )
        self.assertEqual(self.output.read_text(), "node,part\n1,1\n2,1\n3,1\n4,0\n5,0\n6,0\n")
        self.assertEqual(answer["unchanged"], 5)

    def test_communities_give_no_number_of_gone_nodes_to_new_ones(self):
        earlier = self.file("earlier.csv", "node,part\n1,40\n2,40\n3,40\ngone,70\n")
        options = ("--initial", earlier, "--max-size", 3, "-o", self.output)
        answer = self.json("communities", "-", *options, input=TRIANGLES)
        self.assertEqual((answer["parts"], answer["numbers"]), (2, [40, 71]))
        self.assertEqual(self.output.read_text().split()[3:5], ["3,40,0", "4,71,1"])

    def test_written_labels_score_as_reported(self):
        graph = self.file("grid.txt", grid(30))
        for command in DIVIDING:
            answer = self.json(*command, graph, "-o", self.output)
            self.assertEqual(self.json("score", graph, self.output)["scores"], answer["scores"])

    def test_renaming_the_nodes_changes_no_answer(self):
        draw = random.Random(0)
        pairs = [(u, draw.randrange(u)) for u in range(1, 60) for _ in range(2)]
        words = draw.sample(range(10**9), 60)
        for command in WRITING:
            answers = []
            for name in ("node{}".format, lambda u: f"é {words[u]:x}"):
                rows = "from,to\n" + "".join(f"{name(u)},{name(v)}\n" for u, v in pairs)
                self.json(*command, "-", "-o", self.output, input=rows)
                written = self.output.read_text(encoding="utf-8").splitlines()[1:]
                values = dict(row.split(",", 1) for row in written)
                answers.append([values[name(u)] for u in range(60)])
            self.assertEqual(*answers, command)

    def test_score_compares_two_columns_of_one_table(self):
        rows = "".join(f"{u},{u > 3},{u % 2}\n" for u in range(1, 7))
        table = self.file("cells.csv", "node,cluster,kind\n" + rows)
        line = ["score", "-", table, "--truth", table, "--part-column", "cluster"]
        self.assertIn("itself", self.json(*line, input=TRIANGLES)["notes"][-1])
        truth = self.json(*line, "--truth-column", "kind", input=TRIANGLES)["truth"]
        self.assertAlmostEqual(truth["adjusted_rand_index"], -1 / 9)

    def test_nodes_outside_the_largest_component_get_part_minus_one(self):
        graph = self.file("graph.txt", TRIANGLES + "0 7\n")
        answer = self.json("bisect", graph, "--largest-component", "-o", self.output)
        parts = [line.split(",")[1] for line in self.output.read_text().split()[1:]]
        self.assertEqual(parts, ["-1", "0", "0", "0", "1", "1", "1", "-1"])
        scored = self.json("score", graph, self.output, "--largest-component")
        self.assertEqual(scored["scores"], answer["scores"])

    def test_bad_input_names_the_file_and_the_line_and_writes_nothing(self):
        for name, text in [
            ("truncated.graph", "3 2\n2\n1 3\n"),
            ("one-way.graph", "3 2\n2\n1 3\n1\n"),
            ("lying.graph", "3 9\n2\n1 3\n2\n"),
            ("negative.csv", "source,target,weight\na,b,1\nb,c,-1\n"),
            ("nan.txt", "1 2 1\n2 3 nan\n"),
        ]:
            run = cutset("bisect", self.file(name, text), "-o", self.output)
            self.assertEqual((run.returncode, run.stdout), (1, ""), name)
            self.assertRegex(run.stderr, rf"{name}, line \d+: \w")
            self.assertFalse(self.output.exists())

    def test_bad_usage_has_status_two(self):
        for arguments in [
            [],
            ["bisekt", "-"],
            ["bisect"],
            ["spectrum", "-", "-k", "two"],
            ["bisect", "-", "--split", "half"],
            ["bisect", "-", "--min-share", "0.6"],
            ["communities", "-", "--resolution", "-1"],
            ["mincut", "-", "--trials", "3"],
            ["partition", "-", "-k", "0"],
            ["spectrum", "-", "--tol", "0"],
        ]:
            self.assertEqual(cutset(*arguments, input=TRIANGLES).returncode, 2, arguments)

    def test_no_output_replaces_any_input(self):
        texts = {"graph.csv": TRIANGLES.replace(" ", ","), "values.csv": "1\n1\n1\n2\n2\n2\n"}
        for name, text in texts.items():
            self.file(name, text)
        self.file("parts.csv", texts["values.csv"])
        (self.folder / "link.svg").symlink_to("values.csv")
        os.link(self.folder / "values.csv", self.folder / "hard.html")
        for line in [
            "bisect graph.csv -o ./graph.csv",
            "bisect - -o graph.csv",
            "bisect /dev/stdin -o graph.csv",
            "convert - graph.csv",
            "convert graph.csv values.csv --node-weights values.csv",
            "partition graph.csv -k 2 --node-weights link.svg -o values.csv",
            "communities graph.csv --initial values.csv -o values.csv",
            "score graph.csv values.csv --plot link.svg",
            "score graph.csv parts.csv --truth values.csv --report hard.html",
        ]:
            with self.subTest(line), open(self.folder / "graph.csv") as graph:
                run = cutset(*line.split(), stdin=graph, cwd=self.folder)
                self.assertEqual(run.returncode, 1)
                self.assertIn("is an input", run.stderr)
        self.assertEqual({name: (self.folder / name).read_text() for name in texts}, texts)

    def test_a_link_stays_a_link_even_if_it_leads_to_no_file_yet(self):
        (self.folder / "deep").mkdir()
        links = {
            "out.csv": "deep/next.csv",
            "deep/next.csv": "../real.csv",
            "same.svg": "real.csv",
            "circle.csv": "circle.csv",
            "lost.csv": "absent/real.csv",
        }
        for name, target in links.items():
            (self.folder / name).symlink_to(target)
        for options, message in [
            ("-o out.csv --plot same.svg", "two outputs"),
            ("-o circle.csv", "links have no end"),
            ("-o lost.csv", "there is no folder absent"),
        ]:
            run = cutset("bisect", "-", *options.split(), input=TRIANGLES, cwd=self.folder)
            self.assertIn(message, run.stderr)
        self.json("bisect", "-", "-o", self.output, input=TRIANGLES)
        self.assertTrue(all((self.folder / name).is_symlink() for name in links))
        self.assertTrue((self.folder / "real.csv").read_text().startswith("node,part"))

    def test_a_failed_write_leaves_the_old_output(self):
        graph = self.file("grid.txt", grid(30))
        self.output.write_text("old")
        limit = functools.partial(resource.setrlimit, resource.RLIMIT_FSIZE, (100, 100))
        run = cutset("bisect", graph, "-o", self.output, preexec_fn=limit)
        self.assertEqual(run.returncode, 1)
        self.assertIn("out.csv", run.stderr)
        self.assertEqual(self.output.read_text(), "old")
        self.assertEqual(sorted(self.folder.iterdir()), [graph, self.output])

    def test_a_full_disk_gets_a_message_and_leaves_the_old_output(self):
        graph = self.file("grid.txt", grid(100))
        (self.folder / "disk").mkdir()
        script = """mount -t tmpfs -o size=4k none disk && cd disk && echo old > "$0" || exit
                    "$@" "$0"; echo $?; ls -A; cat "$0" """
        for *command, name in [
            ("bisect", graph, "-o", "out.csv"),
            ("spectrum", graph, "-o", "out.graphml"),
            ("communities", graph, "--report", "out.html"),
            ("convert", graph, "out.mtx.gz"),
        ]:
            line = ["unshare", "-Urm", "sh", "-c", script, name, os.environ["CUTSET"], *command]
            run = subprocess.run(line, cwd=self.folder, capture_output=True, text=True, check=False)
            if not run.stdout:
                self.skipTest(f"no small file system can be made here: {run.stderr}")
            self.assertEqual(run.stdout.split(), ["1", name, "old"])
            self.assertRegex(run.stderr, f"{name}.*No space left")

    @limits_memory
    def test_running_out_of_memory_gets_a_message_and_leaves_the_old_output(self):
        graph = self.file("grid.txt", grid(300))
        self.output.write_text("old")
        limit = functools.partial(resource.setrlimit, resource.RLIMIT_AS, (2**30, 2**30))
        options = ["-k", 2000, "--threads", 2, "-o", self.output]
        run = cutset("spectrum", graph, *options, preexec_fn=limit)
        self.assertEqual((run.returncode, run.stderr), (1, "cutset: out of memory\n"))
        self.assertEqual(self.output.read_text(), "old")

    @limits_memory
    def test_any_limit_on_memory_gives_the_answer_or_the_message(self):
        graph = self.file("grid.txt", grid(100))
        lines = [[*command, graph, "-o", self.output] for command in WRITING]
        for name in ("grid.dot", "grid.graphml", "grid.csv.bz2", "grid.csv.xz"):
            self.json("convert", graph, self.folder / name)
            lines.append(["info", self.folder / name])
        outcomes = set()
        for line in lines:
            for megabytes in (2, 3, 4, 6, 8, 11, 16, 32, 200, 500):
                size = (megabytes << 20,) * 2
                limit = functools.partial(resource.setrlimit, resource.RLIMIT_DATA, size)
                run = cutset(*line, "--threads", 64, preexec_fn=limit)
                outcomes.add((run.returncode, run.stderr))
            self.assertEqual(run.returncode, 0, line)
        self.assertEqual(outcomes, {(0, ""), (1, "cutset: out of memory\n")})

    @limits_memory
    def test_a_part_takes_a_few_hundred_bytes(self):
        parts = 500_000
        graph = self.file("graph.graph", f"{parts} 1\n2\n1\n" + "\n" * (parts - 2))
        labels = self.file("labels.part", "".join(f"{part}\n" for part in range(parts)))
        limit = functools.partial(resource.setrlimit, resource.RLIMIT_DATA, (400 * parts,) * 2)
        scored = self.json("score", graph, labels, "--threads", 1, preexec_fn=limit)
        self.assertEqual(len(scored["part_figures"]), parts)
        second = {"name": "1", "size": 1, "volume": 1, "cut": 1, "conductance": 1}
        self.assertEqual(
            scored["part_figures"][1], {**second, "modularity": -0.25, "connected": True}
        )
        found = self.json("communities", graph, "--threads", 1, preexec_fn=limit)
        self.assertEqual(found["parts"], parts - 1)

    def test_a_closed_pipe_gets_a_message(self):
        reader, writer = os.pipe()
        os.close(reader)
        run = cutset("info", "-", input=TRIANGLES, stdout=writer)
        os.close(writer)
        self.assertEqual(run.returncode, 1)
        self.assertIn("standard output", run.stderr)
