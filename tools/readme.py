"""Write README.md from the home page. With --check, fail if it is out of step instead."""

import json
import re
import sys
from pathlib import Path

from tools.book import BOOK

TREE, EXPLORER = BOOK / "images/tree.svg", BOOK / "images/growth.png"


def generated() -> dict[Path, str]:
    """The text of the README, and of the picture that it takes from the home page."""
    files, parts = {}, [f"<!-- Made from {BOOK.as_posix()}/index.ipynb by `make export`. Edit that. -->"]
    for cell in json.loads((BOOK / "index.ipynb").read_text(encoding="utf-8"))["cells"]:
        source = "".join(cell["source"])
        if cell["cell_type"] == "markdown":
            linked = re.sub(r"\]\((?=[\w/]+\.ipynb)", f"]({BOOK.as_posix()}/", source)
            parts.append(linked.replace("`CONTRIBUTING.md`", "[CONTRIBUTING.md](CONTRIBUTING.md)"))
            continue
        parts.append(f"```python\n{source}\n```")
        for output in cell["outputs"]:
            if "image/svg+xml" in output["data"]:
                files[TREE] = "".join(output["data"]["image/svg+xml"]) + "\n"
                parts.append(f"![The tree for the tennis table]({TREE.as_posix()})")
            else:  # a README cannot run the explorer, so it shows what tools/screenshot.py saw
                parts.append(f"![The growth explorer]({EXPLORER.as_posix()})")
    return files | {Path("README.md"): "\n\n".join(parts) + "\n"}


if __name__ == "__main__":
    for path, text in generated().items():
        if "--check" not in sys.argv:
            path.write_text(text, encoding="utf-8")
        elif path.read_text(encoding="utf-8") != text:
            sys.exit(f"{path} is out of step with the home page. Run: make export")
