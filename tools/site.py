"""Build the website into _docs/: what nbdev-docs renders, and the files that it cannot fetch or build.

The site makes no request to any other.
"""

import html
import json
import re
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from fastcore.nbio import nb_frontmatter, read_nb

from tools import try_page
from tools.book import BOOK, notebooks, page_of
from tools.fetch import build_wheel, npm_package
from tools.glossary import terms

SITE = Path("_docs")
DOWNLOADS = SITE / "downloads"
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
PLUMBING = re.compile(r"inside/(?!overview|engine/|export/(saving|sql))")
SITE_MACHINERY = {".yml", ".scss", ".css", ".js", ".mjs", ".html", ".qmd"}


def add_katex() -> None:
    """Copy KaTeX's script, style sheet and fonts into the site."""
    with npm_package(KATEX) as package:
        shutil.copytree(package / "dist/fonts", SITE / "katex/fonts")
        for name in ("dist/katex.min.js", "dist/katex.min.css", "LICENSE"):
            shutil.copy(package / name, SITE / "katex")


def add_downloads() -> None:
    """Offer the wheel, and the notebooks with the files that they read."""
    build_wheel(DOWNLOADS)
    with ZipFile(DOWNLOADS / "id3lit-notebooks.zip", "w", ZIP_DEFLATED) as archive:
        archive.write("LICENSE", "id3lit-notebooks/LICENSE")
        for path in sorted(BOOK.rglob("*.*")):
            if path.suffix not in SITE_MACHINERY and not any(part[0] in "._" for part in path.parts):
                archive.write(path, "id3lit-notebooks" / path.relative_to(BOOK))


def without_tex(entry: dict[str, Any]) -> dict[str, Any]:
    """Quarto indexes a formula twice, as its bare symbols and as TeX. Keep a short one's symbols alone."""
    for symbols, tex in formulas_on(SITE / entry["href"].partition("#")[0]):
        entry["text"] = entry["text"].replace(
            symbols + tex, "…" if "frac" in tex or "sum" in tex else symbols
        )
    return entry


@cache
def formulas_on(page: Path) -> list[tuple[str, str]]:
    found = re.findall(
        r"(?s)<math.*?>(.*?)<annotation.*?>(.*?)</annotation>", page.read_text(encoding="utf-8")
    )
    return sorted(
        {(re.sub("<.*?>", "", symbols), tex) for symbols, tex in found}, key=lambda pair: -len(pair[1])
    )


def add_terms_to_search() -> None:
    """Give each term of the glossary an entry that leads to its chapter, and drop the appendix's plumbing.

    scripts/search.js ranks the terms first.
    """
    index = SITE / "search.json"
    entries = [
        {
            "href": page_of(term.chapter).as_posix() + term.fragment(),
            "title": nb_frontmatter(read_nb(term.chapter))["title"],
            "section": f"{term.english[0]} {'、'.join(term.chinese)}",
            "text": html.escape(term.meaning.replace("`", "")),
            "names": term.english + term.chinese,
        }
        for term in terms()
    ]
    pages = [
        without_tex(entry) for entry in json.loads(index.read_bytes()) if not PLUMBING.match(entry["href"])
    ]
    index.write_text(json.dumps(pages + entries, ensure_ascii=False), encoding="utf-8")


def finish(notebook: Path) -> None:
    """Put a notebook beside its page and link to it. Swap the page's outside scripts for our KaTeX."""
    page = SITE / page_of(notebook)
    shutil.copy(notebook, page.parent)
    text = OUTSIDE_SCRIPT.sub("", page.read_text(encoding="utf-8"))
    if "<math" in text:
        katex = "../" * len(page_of(notebook).parent.parts) + "katex/katex.min"
        tags = f'<script defer src="{katex}.js"></script><link rel="stylesheet" href="{katex}.css">'
        text = text.replace("</head>", f"{tags}</head>", 1)
    link = f'<p class="download"><a href="{notebook.name}" download>Download this notebook</a></p>'
    text = re.sub(
        r'(id="title-block-header".*?)</header>', rf"\1{link}</header>", text, count=1, flags=re.DOTALL
    )
    page.write_text(text, encoding="utf-8")


def main() -> None:
    for program, advice in NEEDED.items():
        if not shutil.which(program):  # nbdev would otherwise try to install Quarto with sudo
            sys.exit(f"{program} is not installed. {advice}")
    shutil.rmtree("_proc", ignore_errors=True)
    subprocess.run([Path(sys.executable).with_name("nbdev-docs")], check=True)
    add_katex()
    add_downloads()
    try_page.add(SITE)
    add_terms_to_search()
    for notebook in notebooks():
        finish(notebook)
    print(f"Built {SITE}/. To read it with search: python -m http.server -d {SITE}")


if __name__ == "__main__":
    main()
