"""The files that the site serves but the repository does not hold: npm's packages and the library's wheel."""

import shutil
import subprocess
import sys
import tarfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

WHEEL_SOURCES = ["settings.ini", "setup.py", "pyproject.toml", "README.md", "LICENSE"]


@contextmanager
def npm_package(pinned: str) -> Iterator[Path]:
    """A temporary folder with the files of a package such as "katex@0.16.22"."""
    with TemporaryDirectory() as folder:
        pack = [shutil.which("npm") or "npm", "pack", "--silent", pinned]
        subprocess.run(pack, cwd=folder, check=True, stdout=subprocess.DEVNULL)
        with tarfile.open(next(Path(folder).glob("*.tgz"))) as archive:
            archive.extraction_filter = getattr(tarfile, "data_filter", None)  # Python 3.11.4 has the first
            archive.extractall(folder)
        yield Path(folder, "package")


def build_wheel(folder: Path) -> Path:
    """Build the library's wheel into `folder`. It works on a copy, since a stale build/ would leak into it."""
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as source:
        shutil.copytree("id3lit", Path(source, "id3lit"), ignore=shutil.ignore_patterns("__pycache__"))
        for name in WHEEL_SOURCES:
            shutil.copy(name, source)
        pip = [sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "--disable-pip-version-check"]
        subprocess.run([*pip, "--wheel-dir", source, source], check=True)
        return Path(shutil.copy(next(Path(source).glob("*.whl")), folder))
