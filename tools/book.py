"""Where the notebooks are."""

from pathlib import Path

BOOK = Path("nbs")


def notebooks() -> list[Path]:
    """Every notebook in the book."""
    return sorted(path for path in BOOK.rglob("*.ipynb") if ".ipynb_checkpoints" not in path.parts)
