"""add_licences.py WHEEL DIR: copies a repaired wheel to DIR, with its libraries' licences."""

import re
import shutil
import subprocess
import sys
from importlib.metadata import distribution
from pathlib import Path

from auditwheel.wheeltools import InWheel

DOCUMENTS = Path("/usr/share/doc")
COMMON_LICENCES = Path("/usr/share/common-licenses")
BUILD_PACKAGES = Path(__file__).resolve().parent / "packages" / "build.txt"
ROBIN_MAP = "nanobind/ext/robin_map/include/tsl/robin_map.h"


def debian_package(library: Path) -> str | None:
    """The package that a bundled library came from, if any."""
    name = re.sub(r"-[0-9a-f]{8}(?=\.)", "", library.name)  # Without auditwheel's hash.
    if shutil.which("dpkg") is None:
        return None
    found = subprocess.run(["dpkg", "-S", f"*/{name}"], capture_output=True, text=True, check=False)
    return found.stdout.partition(":")[0] or None


def copy_licences(package: str, folder: Path) -> None:
    """Debian's copyright file, and the common licences that it only refers to."""
    notice = DOCUMENTS / package / "copyright"
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(notice, folder)
    for name in re.findall(r"common-licenses/([\w.-]*\w)", notice.read_text(errors="replace")):
        if (COMMON_LICENCES / name).is_file():
            shutil.copy(COMMON_LICENCES / name, folder)


def copy_nanobind_licences(folder: Path) -> None:
    """Its own, and that of the hash table that it includes, which heads that one's source."""
    nanobind = distribution("nanobind")
    texts = {
        "nanobind": nanobind.read_text("licenses/LICENSE"),
        "robin_map": Path(str(nanobind.locate_file(ROBIN_MAP))).read_text().partition("#")[0],
    }
    for name, text in texts.items():
        if not text or "Copyright" not in text:
            sys.exit(f"the licence of {name} is not where it used to be")
        (folder / name).mkdir(parents=True)
        (folder / name / "LICENSE").write_text(text)


def add_licences(root: Path) -> None:
    (metadata,) = root.glob("*.dist-info")
    folder = metadata / "licenses"
    copy_nanobind_licences(folder)
    # Headers are compiled in, and leave no file in the wheel to tell of them.
    packages = {name for name in BUILD_PACKAGES.read_text().split() if name.endswith("-dev")}
    packages |= {debian_package(library) or library.name for library in root.glob("*.libs/*")}
    for package in sorted(packages):
        if (DOCUMENTS / package / "copyright").is_file():
            copy_licences(package, folder / package)
        else:
            print(f"warning: the wheel lacks the licence of {package}", file=sys.stderr)


if __name__ == "__main__":
    wheel, output = (Path(argument).resolve() for argument in sys.argv[1:])
    with InWheel(wheel, output / wheel.name) as root:  # Rewrites the wheel's RECORD on leaving.
        add_licences(root)
