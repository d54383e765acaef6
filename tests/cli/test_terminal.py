"""Help, suggestions, pictures' options, the progress bar and interrupts."""

import os
import pty
import re
import select
import shutil
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path
from xml.etree import ElementTree

from test_cli import TRIANGLES, WRITING, cutset, grid

PATIENCE = 20  # seconds
WIPE = b"\r\x1b[K"


class InFolder(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)
        (self.folder / "graph.txt").write_text(TRIANGLES)

    def cutset(self, *arguments):
        return cutset(*arguments, cwd=self.folder)

    def files(self):
        return {path.name: path.read_bytes() for path in self.folder.iterdir()}

    def start(self, *arguments, **options):
        process = subprocess.Popen(
            [os.environ["CUTSET"], *arguments],
            cwd=self.folder,
            env={**os.environ, "TERM": "xterm"},
            # A test runner in the background would hand down an ignored SIGINT.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # noqa: PLW1509
            **{"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, **options},
        )
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process


class Words(InFolder):
    def test_each_command_has_an_example_and_help_that_fits_a_terminal(self):
        commands = re.findall(r"^  (\w+)   *[A-Z]", cutset("--help").stdout, re.MULTILINE)
        self.assertLessEqual({"info", "score", "convert", *(c[0] for c in WRITING)}, {*commands})
        for command in commands:
            text = cutset(command, "--help").stdout
            self.assertIn(f"Example:\n  cutset {command} ", text)
            self.assertLessEqual(max(map(len, text.splitlines())), 80, command)
            self.assertEqual(cutset("help", command).stdout, text)

    def test_suggests_what_was_meant(self):
        for words, meant in [
            ("comunities", "did you mean 'communities'?"),
            ("bisetc", "did you mean 'bisect'?"),
            ("part", "did you mean 'partition'?"),
            ("Score", "did you mean 'score'?"),
            ("bisect graph.txt --plto a.svg", "did you mean '--plot'?"),
            ("partition graph.txt --imbalence=1", "did you mean '--imbalance'?"),
            ("communities graph.txt -r 2", "has no option -r"),
            ("frobnicate", "see 'cutset --help'"),
            ("info graph.txt --plot a.svg", "info has no option --plot; see"),
        ]:
            run = self.cutset(*words.split())
            self.assertEqual((run.returncode, run.stdout), (2, ""))
            self.assertIn(meant, run.stderr)

    def test_the_summary_is_aligned_in_any_script(self):
        (self.folder / "parts.csv").write_text(
            "node,part\n1,東京\n2,東京\n3,東京\n4,Köln\n5,Köln\n6,Köln\n", encoding="utf-8"
        )
        text = self.cutset("score", "graph.txt", "parts.csv").stdout
        for row in ("  part  size", "  東京  3", "  Köln  3"):
            self.assertIn(row, text)


class Pictures(InFolder):
    def test_every_answer_has_a_picture_and_a_report_whose_command_remakes_it(self):
        (self.folder / "it's.part").write_text("0\n0\n0\n1\n1\n1\n")
        path = f"{Path(os.environ['CUTSET']).parent}{os.pathsep}{os.environ['PATH']}"
        for command, *options in [*WRITING, ["score", "it's.part"]]:
            outputs = ["--plot", "a b.svg", "--report", "a.html", "--threads", 3]
            self.assertEqual(self.cutset(command, "graph.txt", *options, *outputs).stderr, "")
            self.assertTrue(
                ElementTree.parse(self.folder / "a b.svg").getroot().tag.endswith("svg")
            )
            first = self.files()
            line = re.search("<code>(.*)</code>", first["a.html"].decode())[1]
            (self.folder / "a.html").unlink()
            subprocess.check_output(line, shell=True, cwd=self.folder, env={"PATH": path})
            self.assertEqual(self.files(), first)

    def test_a_wrong_name_is_refused_before_anything_is_written(self):
        before = self.files()
        for options, message in [
            ("--plot a.png", "ends in .svg"),
            ("--report graph.txt", "ends in .html"),
            ("--plot absent/a.svg", "there is no folder absent"),
        ]:
            run = self.cutset("bisect", "graph.txt", "-o", "out.csv", *options.split())
            self.assertIn(message, run.stderr)
            self.assertEqual(self.files(), before)


class Waiting(InFolder):
    """An open standard input keeps the program reading for as long as a test needs."""

    def terminal(self):
        screen, device = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, device)
        return screen, device

    def shown(self, screen, until):
        text = b""
        while not until(text):
            self.assertTrue(select.select([screen], [], [], PATIENCE)[0], text)
            text += os.read(screen, 4096)
        return text

    def test_the_bar_comes_after_a_second_on_a_terminal_alone_and_is_wiped(self):
        (screen, device), (quiet_screen, quiet_device) = self.terminal(), self.terminal()
        piped = self.start("bisect", "-", stderr=subprocess.PIPE)
        quiet = self.start("bisect", "-", "--quiet", stderr=quiet_device)
        began = time.monotonic()
        watched = self.start("bisect", "-", stderr=device)
        self.shown(screen, lambda text: text.count(b"reading") > 2)
        self.assertGreater(time.monotonic() - began, 1)

        answer, _ = watched.communicate(TRIANGLES.encode())
        self.shown(screen, lambda text: text.endswith(WIPE))
        self.assertEqual(piped.communicate(TRIANGLES.encode()), (answer, b""))
        quiet.communicate(TRIANGLES.encode())
        self.assertFalse(select.select([quiet_screen], [], [], 0)[0])

    def test_an_interrupt_while_reading_or_solving_changes_no_file(self):
        (self.folder / "out.csv").write_text("older")
        (self.folder / "grid.txt").write_text(grid(40))
        before = self.files()
        endless = ["grid.txt", "--method", "karger", "--trials", "100000000"]
        for arguments, stage in [(["-"], b"reading"), (endless, b"solving|trials")]:
            screen, device = self.terminal()
            process = self.start("mincut", *arguments, "-o", "out.csv", stderr=device)
            self.shown(screen, re.compile(stage).search)
            process.send_signal(signal.SIGINT)
            self.assertEqual(process.wait(PATIENCE), -signal.SIGINT)
            self.shown(screen, lambda text: text.endswith(WIPE + b"cutset: interrupted\r\n"))
            self.assertEqual(self.files(), before)

    def test_an_interrupt_while_writing_removes_the_unfinished_file(self):
        # xz is slow enough to be caught in the act.
        (self.folder / "out.graphml.xz").write_text("older")
        (self.folder / "grid.txt").write_text(grid(300))
        before = self.files()
        for request in (signal.SIGINT, signal.SIGTERM):
            process = self.start("convert", "grid.txt", "out.graphml.xz", stderr=subprocess.PIPE)
            while len(os.listdir(self.folder)) == len(before):
                self.assertIsNone(process.poll())
                time.sleep(0.001)
            process.send_signal(request)
            self.assertEqual(process.communicate(timeout=PATIENCE)[1], b"cutset: interrupted\n")
            self.assertEqual(process.returncode, -request)
            self.assertEqual(self.files(), before)
