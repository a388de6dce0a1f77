"""Build the website into _docs/, so that it makes no request to any other site."""

import os
import re
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.book import notebooks, page_of

SITE = Path("_docs")
KATEX = "katex@0.16.22"
NEEDED = {
    "quarto": "Quarto renders the site. Get it from https://quarto.org/docs/get-started/, or from conda-forge:\n"
    "  micromamba create -n site -c conda-forge quarto nodejs\n  micromamba run -n site make site",
    "npm": "npm fetches KaTeX, which sets the site's maths. It comes with Node.js.",
}
# Quarto adds these for widgets and old browsers. Nothing in the book uses them.
OUTSIDE_SCRIPT = re.compile(
    r"<script[^>]* src=\"https?://[^>]*></script>|<script[^>]*>define\('jquery'.*?</script>"
)


def add_katex() -> None:
    """Copy KaTeX's script, style sheet and fonts into the site."""
    with TemporaryDirectory() as folder:
        subprocess.run(
            [shutil.which("npm") or "npm", "pack", "--silent", KATEX],
            cwd=folder,
            check=True,
            stdout=subprocess.DEVNULL,
        )
        with tarfile.open(next(Path(folder).glob("*.tgz"))) as archive:
            archive.extractall(folder, filter="data")
        shutil.copytree(Path(folder, "package/dist/fonts"), SITE / "katex/fonts")
        for name in ("dist/katex.min.js", "dist/katex.min.css", "LICENSE"):
            shutil.copy(Path(folder, "package", name), SITE / "katex")


def finish(notebook: Path) -> None:
    """Put a notebook beside its page, link to it, and take the outside scripts out of the page."""
    page = SITE / page_of(notebook)
    shutil.copy(notebook, page.parent)
    link = f'<p class="download"><a href="{notebook.name}" download>Download this notebook</a></p>'
    html = OUTSIDE_SCRIPT.sub("", page.read_text(encoding="utf-8"))
    page.write_text(
        re.sub(
            r'(id="title-block-header".*?)</header>', rf"\1{link}</header>", html, count=1, flags=re.DOTALL
        ),
        encoding="utf-8",
    )


def main() -> None:
    for program, advice in NEEDED.items():
        if not shutil.which(program):  # nbdev would otherwise try to install Quarto with sudo
            sys.exit(f"{program} is not installed. {advice}")
    shutil.rmtree("_proc", ignore_errors=True)
    subprocess.run(
        [Path(sys.executable).with_name("nbdev-docs")],
        check=True,
        env=os.environ | {"PYTHONPATH": os.getcwd()},
    )
    add_katex()
    for notebook in notebooks():
        finish(notebook)
    print(f"Built {SITE}/. To read it with search: python -m http.server -d {SITE}")


if __name__ == "__main__":
    main()
