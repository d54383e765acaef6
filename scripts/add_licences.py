"""add_licences.py WHEEL DIR: copies a repaired wheel to DIR, with its libraries' licences."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

from auditwheel.wheeltools import InWheel

DOCUMENTS = Path("/usr/share/doc")
COMMON_LICENCES = Path("/usr/share/common-licenses")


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


if __name__ == "__main__":
    wheel, output = (Path(argument).resolve() for argument in sys.argv[1:])
    with InWheel(wheel, output / wheel.name) as root:  # Rewrites the wheel's RECORD on leaving.
        (metadata,) = root.glob("*.dist-info")
        for library in root.glob("*.libs/*"):
            if package := debian_package(library):
                copy_licences(package, metadata / "licenses" / package)
            else:
                print(f"warning: the wheel lacks the licence of {library.name}", file=sys.stderr)
