"""Many threads give the answer of two, in about the same memory."""

import os
import random
import subprocess
import unittest

from test_cli import InFolder

GROWTH = 1.25
BYTES_A_THREAD = 10**6
ON_LARGE_GRAPHS = """
    info
    convert out.mtx
    convert out.csv.gz
    communities -o out.csv
    score parts.csv
    partition -k 2 -o out.csv
    partition -k 300 --connected -o out.csv
    partition -k 16 --objective ncut -o out.csv
    mincut -o out.csv
    mincut --method karger --trials 64 -o out.csv
    spectrum -k 3 -o out.csv
    bisect -o out.csv
"""
ON_SMALLER_GRAPHS = """
    communities --significance --report out.html
    communities --effort best -o out.csv
    communities --effort fast --scan --max-size 500 -o out.csv
    communities -k 9 --plot out.svg
    partition -k 8 --effort best -o out.csv
    bisect --effort best -o out.csv
"""


def mesh(nodes):
    side = int(nodes**0.5)
    for u in range(side * side):
        yield from (f"{u} {v}\n" for v in (u + 1, u + side) if v < side * side)


def social(nodes):
    """With names, weights, hubs and groups."""
    draw = random.Random(1).random
    for u in range(1, nodes):
        near = [max(u - 1 - int(50 * draw()), 0) for _ in range(2)]
        yield from (f"n{u} n{v} {draw() + 0.1:.2f}\n" for v in (*near, int(u * draw() ** 3)))


def two_hubs(leaves):
    chance = random.Random(1)
    names = chance.sample(range(leaves + 2), leaves + 2)
    for leaf in names[2:]:
        yield from (f"{hub} {leaf} {round(1e9 ** chance.random())}\n" for hub in names[:2])


@unittest.skipIf(os.environ.get("CUTSET_SANITIZE"), "sanitizers take memory of their own")
class Memory(InFolder):
    def run_job(self, job, threads):
        """The peak of resident bytes, and a hash of what it wrote."""
        command, *options = job.split()
        line = [os.environ["CUTSET"], command, "graph.txt", *options, "--threads", str(threads)]
        # A child of this process would start with its peak.
        timed = ["time", "--format", "%M", "--output", "peak", *line, "--quiet"]
        subprocess.run(timed, cwd=self.folder, check=True)
        outputs = sorted(self.folder.glob("out.*"))
        written = hash(tuple(path.read_bytes() for path in outputs))
        for path in outputs:
            path.unlink()
        return 1024 * int((self.folder / "peak").read_text()), written

    def check(self, lines, jobs):
        with (self.folder / "graph.txt").open("w") as file:
            file.writelines(lines)
        self.run_job("communities --effort fast -o parts.csv", 2)
        for job in jobs.strip().splitlines():
            least, answer = self.run_job(job, 2)
            for threads in (64, 256):
                with self.subTest(job.strip(), threads=threads):
                    peak, written = self.run_job(job, threads)
                    self.assertEqual(written, answer)
                    self.assertLessEqual(peak, GROWTH * least + BYTES_A_THREAD * threads)

    def test_a_large_mesh(self):
        self.check(mesh(500_000), ON_LARGE_GRAPHS)

    def test_a_large_social_graph(self):
        self.check(social(300_000), ON_LARGE_GRAPHS)

    def test_hubs_that_every_patch_meets(self):
        jobs = (f"partition -k 3 --imbalance 0 --seed {seed} -o out.csv" for seed in range(4))
        self.check(two_hubs(40_000), "\n".join(jobs))

    def test_many_runs_on_one_graph(self):
        self.check(mesh(60_000), ON_SMALLER_GRAPHS)
