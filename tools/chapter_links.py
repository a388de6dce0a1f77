"""End each chapter with links to its neighbours, for readers of the notebooks. The site has its own."""

from os.path import relpath
from pathlib import Path

from fastcore.nbio import mk_cell, nb_frontmatter, read_nb, write_nb

from tools.book import chapters

NAV = "<!-- nav -->"


def nav_cells() -> dict[Path, str]:
    """The text of each chapter's last cell."""
    order = chapters()
    titles = [nb_frontmatter(read_nb(chapter))["title"] for chapter in order]
    cells = {}
    for here, chapter in enumerate(order):
        links = [
            f"{word}: [{titles[there]}]({Path(relpath(order[there], chapter.parent)).as_posix()})"
            for word, there in [("Previous", here - 1), ("Next", here + 1)]
            if 0 <= there < len(order)
        ]
        cells[chapter] = f"{NAV}\n\n---\n\n{' · '.join(links)}"
    return cells


def main() -> None:
    for chapter, text in nav_cells().items():
        notebook = read_nb(chapter)
        kept = [cell for cell in notebook.cells if not cell.source.startswith(NAV)]
        notebook.cells = [*kept, mk_cell(text, "markdown", id="nav")]
        write_nb(notebook, chapter)


if __name__ == "__main__":
    main()
