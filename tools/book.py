"""Where the notebooks are."""

import re
from pathlib import Path

BOOK = Path("nbs")


def notebooks() -> list[Path]:
    """Every notebook in the book."""
    return sorted(path for path in BOOK.rglob("*.ipynb") if ".ipynb_checkpoints" not in path.parts)


def page_of(notebook: Path) -> Path:
    """A notebook's page, within the site. nbdev leaves the chapter's number out of it."""
    return notebook.relative_to(BOOK).with_name(re.sub(r"^\d+_", "", notebook.stem) + ".html")
