"""Put into the site what Python in the browser needs: Pyodide, the wheels, the editor, the captions and the examples."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from id3lit import datasets
from id3lit.language.messages import LANGUAGES, catalogue
from id3lit.page.problems import MOST_BYTES, MOST_COLUMNS, MOST_ROWS
from tools.book import BOOK
from tools.chinese import prose_for
from tools.fetch import build_wheel, npm_package
from tools.translation import MENUS

PYODIDE = "pyodide@314.0.8"
EDITOR = "codemirror@5.65.21"  # version 5 needs no bundler
PLATFORM = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]  # those of that Pyodide
# Pyodide imports the first, and fetches the second. Only what is fetched can be counted as progress.
IMPORTED = ["pyodide.mjs", "pyodide.asm.mjs"]
FETCHED = ["pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"]
# The wheels, by when they are loaded: always, or for a request that names their use in its `needs`.
WHEELS = {
    "always": ["numpy==2.6.0rc1", "wcwidth==0.9.6"],
    "files": ["chardet==7.8.0"],
    "workbooks": ["python-calamine==0.12.0", "xlsxwriter==3.3.7"],
}


def add_runtime(folder: Path) -> list[Path]:
    """Copy Pyodide into a folder, and give the files that it will fetch."""
    folder.mkdir()
    with npm_package(PYODIDE) as package:
        for name in IMPORTED + FETCHED:
            shutil.copy(package / name, folder)
    return [folder / name for name in FETCHED]


def add_editor(folder: Path) -> str:
    """Copy CodeMirror into a folder of its own, and give that folder's name."""
    (own := folder / EDITOR.replace("@", "-")).mkdir()
    with npm_package(EDITOR) as package:
        for name in ("lib/codemirror.js", "lib/codemirror.css", "mode/python/python.js", "LICENSE"):
            shutil.copy(package / name, own)
    return own.name


def add_wheels(pins: list[str], folder: Path) -> list[Path]:
    """Download wheels that run on Pyodide into a folder."""
    pip = [sys.executable, "-m", "pip", "download", "-q", "--disable-pip-version-check", "--no-deps"]
    with TemporaryDirectory() as downloads:
        subprocess.run([*pip, "--only-binary=:all:", *PLATFORM, "--dest", downloads, *pins], check=True)
        return [Path(shutil.copy(wheel, folder)) for wheel in sorted(Path(downloads).iterdir())]


def examples() -> dict[str, dict[str, str]]:
    """Each bundled table as the text for the box, with its credit."""
    tables = {name: datasets.load(name) for name in datasets.names()}
    return {
        name: {
            "table": table.to_csv(index=False, na_rep="?", lineterminator="\n"),
            "credit": table.attrs["credit"],
        }
        for name, table in tables.items()
    }


def add(site: Path) -> None:
    """Fill the site's solver/ folder. Its content.js tells the scripts what is there."""
    folder, runtime = site / "solver", PYODIDE.replace("@", "-")
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(BOOK / "solver", folder)
    files = {"runtime": add_runtime(folder / runtime)}
    files |= {use: add_wheels(pins, folder) for use, pins in WHEELS.items()}
    files["always"].append(build_wheel(folder))
    archives = [folder / runtime / "python_stdlib.zip", *files["always"]]
    node = [shutil.which("node") or "node", "tools/precompile.mjs"]
    subprocess.run([*node, folder / runtime, *archives], check=True)
    content = {
        "runtime": runtime,
        "editor": add_editor(folder),
        "files": {
            path.relative_to(folder).as_posix(): {"use": use, "size": path.stat().st_size}
            for use, paths in files.items()
            for path in paths
        },
        "limits": {"rows": MOST_ROWS, "columns": MOST_COLUMNS, "size": MOST_BYTES / 10**6},
        "captions": {lang: catalogue("captions", lang) for lang in LANGUAGES},
        "examples": examples(),
        "menus": {"zh": prose_for(MENUS)},
    }
    lines = (
        f"export const {name} = {json.dumps(value, ensure_ascii=False)};\n" for name, value in content.items()
    )
    (folder / "content.js").write_text("".join(lines), encoding="utf-8")
