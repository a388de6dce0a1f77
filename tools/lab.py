"""Have Otter-Grader make the student's notebook and the grader from the lab's source.

`python -m tools.lab` brings the book's own copy of the student's notebook into step with the source.
"""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat

from tools.book import LAB, LAB_SOURCE
from tools.fetch import build_wheel
from tools.refresh import refresh

OTTER = Path(sys.executable).with_name("otter")
ON_GRADESCOPE = "/autograder/source/files"  # where the zip's own files are unpacked


def assign(source: Any, into: Path) -> Any:
    """Put the grader and the library's wheel in a folder, and give the student's notebook."""
    with TemporaryDirectory() as temporary:
        work = Path(temporary)
        nbformat.write(source, work / LAB.name)
        shared = (cell.source for cell in source.cells if "grader" in cell.metadata.get("tags", []))
        (work / "grading.py").write_text("\n\n\n".join(shared) + "\n", encoding="utf-8")
        (work / "wheels").mkdir()
        wheel = Path(shutil.copy(build_wheel(work / "wheels"), into))
        (work / "requirements.txt").write_text(f"{ON_GRADESCOPE}/wheels/{wheel.name}\n", encoding="utf-8")
        subprocess.run([OTTER, "assign", LAB.name, "made"], cwd=work, check=True)
        shutil.copy(next(work.glob("made/autograder/*.zip")), into / "autograder.zip")
        student = nbformat.read(work / "made/student" / LAB.name, as_version=4)
    student.metadata.pop("otter", None)
    for n, cell in enumerate(student.cells):
        cell.id = f"lab-{n}"  # Otter's are random
        cell.metadata = {"tags": ["otter_ignore"]} if "otter_ignore" in cell.metadata.get("tags", []) else {}
    return student


def hand_out(student: Any, path: Path) -> None:
    """Write the student's notebook to stand by itself, with no links to the chapters."""
    for cell in student.cells:
        if cell.cell_type == "markdown":
            cell.source = re.sub(r"\[([^\[\]]*)\]\([\w./]+\.ipynb\)", r"\1", cell.source)
    nbformat.write(student, path)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        nbformat.write(assign(nbformat.read(LAB_SOURCE, as_version=4), Path(folder)), LAB)
    refresh(LAB)
