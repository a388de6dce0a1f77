"""Write README.md from the home page. With --check, fail if it is out of step instead."""

import re
import sys
from pathlib import Path

from fastcore.nbio import read_nb

from tools.book import BOOK, HOME

README, TREE, EXPLORER = Path("README.md"), BOOK / "images/tree.svg", BOOK / "images/growth.png"
TITLE = "# id3lit\n\n\n"  # as Quarto writes it, so that nbdev-readme agrees
# Jupyter and GitHub hide a comment, so it can hold links that lead somewhere only on the site.
SITE_ONLY = re.compile(r"<!-- site only\s(.*?)-->", re.DOTALL)
# The home page opens for a reader. The README moves the cell that starts with this up, to follow the first paragraph.
FIRST = "<!-- first in the README -->\n"


def generated() -> dict[Path, str]:
    """The text of the README, and of the picture that it takes from the home page."""
    title, opening, *rest = read_nb(HOME).cells
    files, parts = {}, [f"<!-- Made from {HOME.as_posix()} by `make export`. Edit that. -->"]
    for cell in [title, opening, *sorted(rest, key=lambda cell: not cell.source.startswith(FIRST))]:
        if cell.cell_type == "markdown":
            prose = SITE_ONLY.sub("", cell.source).removeprefix(FIRST).removeprefix(TITLE.strip()).strip()
            linked = re.sub(r"\]\((?=[\w/]+\.ipynb)", f"]({BOOK.as_posix()}/", prose)
            parts.append(linked.replace("`CONTRIBUTING.md`", "[CONTRIBUTING.md](CONTRIBUTING.md)"))
            continue
        parts.append(f"```python\n{cell.source}\n```")
        for output in cell.outputs:
            if "image/svg+xml" in output["data"]:
                files[TREE] = "".join(output["data"]["image/svg+xml"]) + "\n"
                parts.append(f"![The tree for the tennis table]({TREE.as_posix()})")
            else:  # a README cannot run the explorer, so it shows what tools/screenshot.py saw
                parts.append(f"![The growth explorer]({EXPLORER.as_posix()})")
    return files | {README: TITLE + "\n\n".join(filter(None, parts)) + "\n"}


if __name__ == "__main__":
    for path, text in generated().items():
        if "--check" not in sys.argv:
            path.write_text(text, encoding="utf-8")
        elif path.read_text(encoding="utf-8") != text:
            sys.exit(f"{path} is out of step with the home page. Run: make export")
