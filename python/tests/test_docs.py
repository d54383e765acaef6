"""Runs the examples, and the snippets of the README and of the Python pages."""

import doctest
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import cutset

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def beside_the_examples(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    (tmp_path / "build").symlink_to(sysconfig.get_path("scripts"))
    monkeypatch.setenv("PATH", str(tmp_path / "build"), prepend=os.pathsep)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", ["README.md", "docs/python.md", "docs/guide.md"])
def test_snippets_run(page):
    blocks = re.findall(r"^```(sh|python|pycon)\n(.*?)^```", (ROOT / page).read_text(), re.M | re.S)
    assert blocks
    names = {}
    for language, code in blocks:
        if language == "sh":
            for line in re.findall(r"(?:^|&& )((?:build/)?cutset .*)", code, re.M):
                subprocess.run(line, shell=True, check=True)
        elif language == "python":
            exec(code, names)
        else:
            session = doctest.DocTestParser().get_doctest(code, names, page, None, 0)
            assert doctest.DocTestRunner().run(session, clear_globs=False).failed == 0
            names = session.globs


def test_the_packages_docstring_is_true():
    assert doctest.testmod(cutset) == (0, 3)


def test_friend_groups():
    printed = subprocess.check_output([sys.executable, "examples/friend_groups.py"], text=True)
    assert "Group 2: Rosa, Sven, Tala, Uma, Viktor, Wen, Zoë\n" in printed


def test_segment_image_finds_the_shapes():
    subprocess.run([sys.executable, "examples/segment_image.py", "out.png"], check=True)
    with Image.open("out.png") as image:
        _, areas = np.unique(np.asarray(image).reshape(-1, 3), axis=0, return_counts=True)
    assert sorted(areas)[:2] == pytest.approx([np.pi * 38**2, 75 * 65], rel=0.03)
