"""Make the course in each language: two decks in two forms, the student's notebook, and the grader.

`python -m tools.course` writes them into _course/en and _course/zh.
"""

import re
import shutil
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import nbformat
from nbclient import NotebookClient

from id3lit.language.messages import LANGUAGES
from tools import lab
from tools.book import LAB, LAB_SOURCE, LECTURES
from tools.chinese import in_chinese

COURSE = Path("_course")
NO_QUARTO = "Quarto is not installed. Get it from https://quarto.org/docs/get-started/, or from conda-forge."


def in_language(source: Path, lang: str) -> Any:
    return in_chinese(source) if lang == "zh" else nbformat.read(source, as_version=4)


def with_large_tables(deck: Path, into: Path) -> None:
    """Copy a PowerPoint file. Pandoc leaves its tables at 13.5 points, which the back row cannot read."""
    with ZipFile(deck) as old, ZipFile(into / deck.name, "w", ZIP_DEFLATED) as new:
        for name in old.namelist():
            part = old.read(name)
            if name.startswith("ppt/slides/slide") and b"<a:tbl>" in part:
                before, start, table = part.partition(b"<a:tbl>")
                part = before + start + re.sub(rb"<a:rPr\b", b'<a:rPr sz="1800"', table)
            new.writestr(name, part)


def make_deck(notebook: Any, source: Path, lang: str, into: Path) -> None:
    """Run a lecture in its own folder, where a teacher's table may lie, and render it in both forms."""
    NotebookClient(notebook, resources={"metadata": {"path": source.parent}}).execute()
    with TemporaryDirectory() as temporary:
        nbformat.write(notebook, path := Path(temporary, source.name))
        quarto = shutil.which("quarto") or "quarto"
        subprocess.run([quarto, "render", path, "--quiet", "--metadata", f"lang:{lang}"], check=True)
        shutil.copy(path.with_suffix(".html"), into)
        with_large_tables(path.with_suffix(".pptx"), into)


def make_lectures(lang: str, into: Path) -> None:
    for source in LECTURES:
        make_deck(in_language(source, lang), source, lang, into)


def make_lab(lang: str, into: Path) -> None:
    lab.hand_out(lab.assign(in_language(LAB_SOURCE, lang), into), into / LAB.name)


def make(course: Path) -> None:
    """Make every part in a folder."""
    if not shutil.which("quarto"):
        sys.exit(NO_QUARTO)
    folders = [course / lang for lang in LANGUAGES]
    for lang, folder in zip(LANGUAGES, folders, strict=True):
        folder.mkdir(parents=True, exist_ok=True)
        make_lab(lang, folder)
    with ProcessPoolExecutor() as pool:
        list(pool.map(make_lectures, LANGUAGES, folders))


if __name__ == "__main__":
    make(COURSE)
    print(f"Made {COURSE}/en and {COURSE}/zh.")
