"""Have Otter-Grader grade each notebook in a folder, and gather its results into marks.xlsx there.

Usage: python -m tools.marks FOLDER

It runs the students' code with all of your own rights. Use a machine or an account that holds nothing of value.
"""

import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from id3lit.display.markup import Grid, as_text
from id3lit.export.tables import xlsx_bytes
from tools.course import COURSE, make_lab
from tools.lab import OTTER

MOST_SECONDS = 120  # for one notebook. A right one takes under ten
AT_ONCE = 2
RAISED = re.compile(r"(?m)^\s*(?!AssertionError)(\w+Error|NeverEnds|UsesALibrary): ")


def graded(notebook: Path, grader: Path, seconds: float = MOST_SECONDS) -> dict[str, Any]:
    """A notebook's total, a note of anything worse than a wrong answer, and its mark for each step."""
    with TemporaryDirectory() as folder:
        command: list[Any] = [OTTER, "run", "--autograder", grader, "--output-dir", folder, notebook]
        try:
            subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, timeout=seconds)
        except subprocess.TimeoutExpired:
            return {"total": "", "note": "NeverEnds: the notebook"}
        results = Path(folder, "results.json")
        tests = json.loads(results.read_bytes()).get("tests", []) if results.exists() else []
    if not (steps := [test for test in tests if "max_score" in test]):
        return {"total": "", "note": "CannotRun: the notebook"}
    notes = (f"{fault}: {step['name']}" for step in steps for fault in RAISED.findall(step["output"]))
    marks = {step["name"]: step["score"] for step in steps}
    return {"total": sum(marks.values()), "note": "; ".join(dict.fromkeys(notes)), **marks}


def marks_in(folder: Path, grader: Path, seconds: float = MOST_SECONDS) -> list[list[Any]]:
    """A header, and a row for each notebook at any depth."""
    names = sorted(path.relative_to(folder) for path in folder.rglob("*.ipynb"))
    names = [name for name in names if not any(part.startswith(".") for part in name.parts)]
    with ThreadPoolExecutor(AT_ONCE) as pool:
        rows = list(pool.map(partial(graded, grader=grader, seconds=seconds), map(folder.joinpath, names)))
    columns = list(dict.fromkeys(column for row in rows for column in row))
    lines = (
        [name.as_posix(), *(row.get(c, "") for c in columns)] for name, row in zip(names, rows, strict=True)
    )
    return [["file", *columns], *lines]


def main(given: str) -> None:
    folder, grader = Path(given), COURSE / "en/autograder.zip"
    if not given or not any(folder.rglob("*.ipynb")):
        sys.exit("Name a folder of notebooks: make marks FOLDER=handed-in")
    if (workbook := folder / "marks.xlsx").exists():
        sys.exit(f"{workbook} is there already, and may hold marks of your own. Move it first.")
    grader.parent.mkdir(parents=True, exist_ok=True)
    make_lab("en", grader.parent)
    header, *rows = marks_in(folder, grader)
    workbook.write_bytes(xlsx_bytes({"marks": [header, *rows]}))
    print(as_text(Grid(header[:3], [[str(cell) for cell in row[:3]] for row in rows])))
    print(f"Each step's marks are in {workbook}.")


if __name__ == "__main__":
    main("".join(sys.argv[1:2]))
