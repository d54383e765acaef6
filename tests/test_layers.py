"""A folder of src/ includes only the folders of the core that come before it."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).parents[1]
CORE = "base graph score moves flow spectral mincut community partition bisect".split()


def includes(folder):
    for path in sorted(folder.rglob("*.[ch]pp")):
        for name in re.findall(r'^#include ["<](\w+)/', path.read_text("utf-8"), re.MULTILINE):
            yield path, name


class Layers(unittest.TestCase):
    def test_sources_include_only_earlier_layers(self):
        for folder in (ROOT / "src").iterdir():
            later = {"io", "picture"} - {folder.name}
            if folder.name in CORE:
                later.update(CORE[CORE.index(folder.name) + 1 :])
            for path, name in includes(folder):
                self.assertNotIn(name, later, path)

    def test_public_headers_include_only_each_other(self):
        for path, name in includes(ROOT / "include"):
            self.assertEqual(name, "cutset", path)
