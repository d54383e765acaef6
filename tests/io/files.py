"""Runs the program, which the environment variable CUTSET names, on files in a scratch folder."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path


class FileTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def file(self, name, content):
        path = self.folder / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def cutset(self, *arguments, **options):
        command = [os.environ["CUTSET"], *map(str, arguments)]
        return subprocess.run(
            command, capture_output=True, encoding="utf-8", check=False, **options
        )

    def report(self, *arguments, **options):
        done = self.cutset(*arguments, "--json", **options)
        self.assertEqual(done.returncode, 0, done.stderr)
        return json.loads(done.stdout)

    def counts(self, path, *arguments, **options):
        graph = self.report("info", path, *arguments, **options)["graph"]
        return graph["nodes"], graph["edges"], graph["total_weight"]

    def assert_refused(self, pattern, *arguments):
        done = self.cutset(*arguments)
        self.assertEqual((done.returncode, done.stdout), (1, ""), done.stderr)
        self.assertRegex(done.stderr, "(?s)" + pattern)
