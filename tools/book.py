"""Where the notebooks are, and in what order."""

import re
from pathlib import Path

BOOK = Path("nbs")
HOME, GLOSSARY = BOOK / "index.ipynb", BOOK / "reference/glossary.ipynb"
LAB, LAB_SOURCE = BOOK / "course/lab.ipynb", BOOK / "course/lab_source.ipynb"
LECTURES = [BOOK / f"course/lecture_{name}.ipynb" for name in ("id3", "beyond")]
NO_PAGES = [LAB_SOURCE, *LECTURES]  # tools/course.py makes other things of these


def notebooks() -> list[Path]:
    """Every notebook in the book."""
    return sorted(path for path in BOOK.rglob("*.ipynb") if ".ipynb_checkpoints" not in path.parts)


def notebook_pages() -> list[Path]:
    """The notebooks that are pages of the site."""
    return [path for path in notebooks() if path not in NO_PAGES]


def applications() -> list[Path]:
    """The pages that run Python, and are no notebooks."""
    return sorted(BOOK.glob("*.qmd"))


def chapters() -> list[Path]:
    """The numbered notebooks, in the sidebar's order."""
    contents = (BOOK / "_quarto.yml").read_text(encoding="utf-8")
    return [BOOK / name for name in re.findall(r"^ *- ((?:\w+/)*\d+_\w+\.ipynb)", contents, re.MULTILINE)]


def translated() -> list[Path]:
    """The pages that also come in Chinese."""
    others = ["reference/differences", "reference/choices", "web_tools"]
    return [HOME, *chapters(), LAB, *(BOOK / f"{name}.ipynb" for name in others), GLOSSARY]


def page_of(notebook: Path) -> Path:
    """A notebook's page, within the site. nbdev leaves the chapter's number out of it."""
    return notebook.relative_to(BOOK).with_name(re.sub(r"^\d+_", "", notebook.stem) + ".html")
