"""Every method on graphs large enough to share out. ThreadSanitizer runs on this too."""

import json
import random

from test_cli import InFolder, cutset, grid

MACHINES = [(1, "baseline"), (2, "avx2"), (7, "avx512")]
ON_EVERY_GRAPH = """
    spectrum -k 2
    bisect
    mincut
    communities --report out.html
    partition -k 5
"""
ON_THE_MESH = """
    spectrum -k 6 --laplacian combinatorial
    bisect --objective quotient --min-share 0.2
    mincut --method karger --trials 4
    mincut --method karger-stein --trials 2
    communities -k 7 --max-size 4000
    communities --effort fast --scan
    partition -k 40 --connected --effort fast
    partition -k 3 --objective ncut
    partition -k 3 --method spectral
"""
ON_A_SMALL_GRAPH = """
    bisect --effort best
    communities --effort best --plot out.svg
    communities --effort fast --significance
    partition -k 4 --effort best
"""


def social(nodes):
    """Directed and weighted, with names, hubs and repeated rows."""
    draw = random.Random(1).random
    pairs = ((u, int(u * draw() ** 3)) for u in range(1, nodes) for _ in range(3))
    return "from,to,weight\n" + "".join(f"n{u},n{v},{draw() + 0.1:.2f}\n" for u, v in pairs)


def roads(nodes):
    along = (f"{u} {u + 1}\n" for u in range(nodes))
    across = (f"{u} {u + 900}\n" for u in range(0, nodes - 900, 9))
    return "".join([*along, *across])


class Threads(InFolder):
    def outcome(self, *arguments):
        run = cutset(*arguments, "--json", cwd=self.folder)
        self.assertEqual((run.returncode, run.stderr), (0, ""))
        return {**json.loads(run.stdout), "seconds": None}, self.take_outputs()

    def take_outputs(self):
        outputs = {path.name: path.read_bytes() for path in self.folder.glob("out.*")}
        for name in outputs:
            (self.folder / name).unlink()
        return outputs

    def check(self, text, jobs, *options):
        (self.folder / "graph.txt").write_text(text)
        for job in jobs.strip().splitlines():
            line = [*job.split(), "graph.txt", *options, "-o", "out.csv"]
            with self.subTest(job.strip()):
                first, *others = (
                    self.outcome(*line, "--threads", threads, "--vectors", vectors)
                    for threads, vectors in MACHINES
                )
                self.assertIn("out.csv", first[1])
                self.assertTrue(all(other == first for other in others))

    def test_a_mesh(self):
        self.check(grid(150), ON_EVERY_GRAPH.rstrip() + ON_THE_MESH)

    def test_a_social_graph(self):
        self.check(social(24000), ON_EVERY_GRAPH, "--directed")

    def test_a_road_map(self):
        self.check(roads(40000), ON_EVERY_GRAPH)

    def test_the_best_efforts(self):
        self.check(social(300), ON_A_SMALL_GRAPH)
