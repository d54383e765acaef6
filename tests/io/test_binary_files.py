"""Arrays, and files that are only named. python/tests/test_peer_files.py has more arrays."""

import gzip
import io
import pickle
import struct
import subprocess
import zipfile
from pathlib import Path

from files import FileTest

SAMPLES = Path(__file__).parent / "samples"


def npy(shape, numbers, descr="<i8"):
    header = repr({"descr": descr, "fortran_order": False, "shape": shape}).encode()
    items = struct.pack(f"<{len(numbers)}q", *numbers)
    return b"\x93NUMPY\1\0" + struct.pack("<H", len(header)) + header + items


def zipped(members):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as file:
        for name, content in members.items():
            file.writestr(name, content)
    return archive.getvalue()


def sparse(form, shape, **arrays):
    members = {f"{name}.npy": npy((len(items),), items) for name, items in arrays.items()}
    return zipped(
        members | {"format.npy": npy((), [], "|S3") + form, "shape.npy": npy((2,), shape)}
    )


class Arrays(FileTest):
    def test_compressed_and_piped(self):
        paths = list(SAMPLES.glob("bowtie*.np?"))
        self.assertTrue(paths)
        for path in paths:
            with self.subTest(path.name):
                self.assertEqual(self.counts(path, "--encoding", "latin1"), (6, 7, 7))
                packed = self.file("packed", gzip.compress(path.read_bytes()))
                with subprocess.Popen(["cat", packed], stdout=subprocess.PIPE) as pipe:
                    self.assertEqual(self.counts("-", stdin=pipe.stdout), (6, 7, 7))

    def test_faults(self):
        csr = {"indptr": [0, 1, 2], "indices": [1, 0], "data": [77, 77]}
        whole = sparse(b"csr", [2, 2], **csr)
        self.assertEqual(self.counts(self.file("a.npz", whole)), (2, 1, 77))
        for content, cause in [
            (npy((10**9, 10**9), [1]), "ends after 1 of"),
            (npy((2**40, 2**40), [1]), "header"),
            (npy((1, 2), [1, 2]) * 2, "more follows"),
            (npy((1, 2), [1, 2])[:30], "cut short"),
            (npy((4, 4), [], "|O"), "pickled"),
            (npy((2,), [1, 2]), r"shape \(2,\)"),
            (npy((2, 1), [0, 10**9]), "at most"),
            (npy((1, 3), [0, 1, -4]), r"at \(0, 2\), the weight -4"),
            (whole[:-30], "damaged"),
            (whole.replace(b"M\0", b"N\0"), "damaged"),
            (sparse(b"csr", [2, 2], **csr | {"indptr": [0, 3, 2]}), "indptr"),
            (sparse(b"csr", [2, 2], **csr | {"indices": [1, -1]}), "outside"),
            (sparse(b"csr", [2, 2], **csr | {"data": [1]}), "does not fit"),
            (sparse(b"coo", [2, 2], row=[0], data=[1]), "lacks its array 'col'"),
            (sparse(b"coo", [10**9, 10**9], row=[0], col=[1], data=[1]), "at most"),
            (zipped({"x.npy": b"", "y.npy": b""}), "'x' and 'y'"),
        ]:
            with self.subTest(cause):
                self.assert_refused(cause, "info", self.file("array", content))


class OtherKinds(FileTest):
    def test_are_named_as_graphs_and_as_parts(self):
        graph = self.file("a.csv", "source,target\nPAR1,b\n")
        for content, words in [
            (b"PAR1\x15\x04\0", "Parquet.*read_parquet"),
            (b"ARROW1\0\0\xff", "Feather.*read_feather"),
            (zipped({"[Content_Types].xml": "", "xl/workbook.xml": ""}), "XLSX.*CSV"),
            (zipped({"mimetype": "application/vnd.oasis.opendocument.spreadsheet"}), "ODS"),
            (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0", "XLS"),
            (zipped({"a.csv": "a,b"}), "ZIP.*unzip -p"),
            (gzip.compress(b"X\n\0\0\0\3"), "readRDS"),
            (pickle.dumps([(1, 2)]), "pickle"),
            (b"DL\r\nN = 2\r\nDATA:\r\n0 1\r\n1 0\r\n", "UCINET.*--format matrix"),
            (b"dl, nr=1, nc=2\ndata:\n0 1\n", "UCINET"),
        ]:
            path = self.file("other.csv", content)
            with self.subTest(words):
                self.assert_refused(words, "info", path)
                self.assert_refused(words, "info", path, "--format", "tsv")
                self.assert_refused(words, "score", graph, path)
        self.assert_refused("NumPy.*savetxt", "score", graph, self.file("p.npy", npy((2,), [0, 1])))

    def test_names_that_start_alike_are_nodes(self):
        for text in ("PAR1 b\nb c\nc PAR1\n", "DL N\nN c\nc DL\n"):
            self.assertEqual(self.counts(self.file("a.txt", text)), (3, 3, 3))
