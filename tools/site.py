"""Build the website into _docs/: what nbdev-docs renders, the Chinese edition, and the files that they need.

Usage: python -m tools.site [PAGE ...]

Given pages, such as nbs/03_gain.ipynb or nbs/try.qmd, it builds only those, and leaves the search index as it is.
The site makes no request to any other.
"""

import re
import shutil
import subprocess
import sys
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import nbformat
from nbdev.processors import FilterDefaults
from nbdev.serve_drv import exec_nb

from id3lit.language.messages import catalogue
from tools import chinese, course, search_index, try_page
from tools.book import BOOK, HOME, LAB, NO_PAGES, applications, chapters, notebook_pages, page_of, translated
from tools.fetch import build_wheel, npm_package
from tools.site_procs import with_site_links
from tools.translation import LISTED_IN_ENGLISH, MENU_TEXT, MENUS, title_of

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

# Quarto leaves a full address alone, so these stand for a page's twin and for the site's top until it has finished.
TWIN, TOP = "https://twin.invalid/", "https://top.invalid/"
SITE_MACHINERY = {".yml", ".scss", ".css", ".js", ".mjs", ".html", ".qmd"}


def add_katex() -> None:
    """Copy KaTeX's script, style sheet and fonts into the site."""
    with npm_package(KATEX) as package:
        shutil.copytree(package / "dist/fonts", SITE / "katex/fonts")
        for name in ("dist/katex.min.js", "dist/katex.min.css", "LICENSE"):
            shutil.copy(package / name, SITE / "katex")


def in_english(path: str) -> str:
    """The address of a page that has no Chinese twin."""
    page = page_of(BOOK / path).as_posix() if path.endswith(".ipynb") else path.replace(".qmd", ".html")
    return TOP + page + "?lang=zh" * (BOOK / page.replace(".html", ".qmd") in applications())


def chinese_settings() -> str:
    """The site's _quarto.yml, for a site of the translated pages whose menus lead out to the others."""
    menus, text = chinese.prose_for(MENUS), MENUS.read_text(encoding="utf-8")
    text = MENU_TEXT.sub(lambda found: menus[found[0]], text.partition('      - section: "Appendix')[0])
    text += "      - inside/overview.ipynb\n"
    for path in LISTED_IN_ENGLISH:
        text = text.replace(f"- {path}", f"- {{text: {menus[title_of(path)]}, href: {path}}}")
    text = re.sub(
        r"[\w/]+\.(ipynb|qmd)",
        lambda m: m[0] if BOOK / m[0] in translated() else f'"{in_english(m[0])}"',
        text,
    )
    return "lang: zh\n" + text.replace("{text: 中文,", "{text: English,")


def for_quarto(notebook: Any, source: Path, path: Path) -> None:
    """Write a Chinese notebook as nbdev prepares the English ones."""
    notebook = nbformat.from_dict(notebook)
    for cell in notebook.cells:
        cell.source = with_site_links(cell.source)
    notebook = chinese.relinked(notebook, source, TOP)
    for cell in notebook.cells:
        cell.source = re.sub(
            rf"{TOP}([\w/]+\.(ipynb|html|qmd))", lambda found: in_english(found[1]), cell.source
        )
    nbformat.write(notebook, path)
    exec_nb(path, path, FilterDefaults)


def render(folder: Path, settings: str, pages: list[Path], into: Path, whole: bool) -> None:
    """Render the pages that have been put in a folder. The sidebar leads to the others too."""

    def elsewhere(found: re.Match[str]) -> str:
        if BOOK / found[2] in pages:
            return found[0]
        page = page_of(BOOK / found[2]) if found[3] == "ipynb" else Path(found[2]).with_suffix(".html")
        href = f'"{TOP}{into.relative_to(SITE) / page}"'
        return f"- {{text: {page.stem}, href: {href}}}" if found[1] else href

    for name in ("scripts", "images"):
        shutil.copytree(BOOK / name, folder / name)
    for sheet in BOOK.glob("*.scss"):
        shutil.copy(sheet, folder)
    settings = re.sub(r"(- )?([\w/]+\.(ipynb|qmd))", elsewhere, settings)
    (folder / "_quarto.yml").write_text(settings, encoding="utf-8")
    subprocess.run([shutil.which("quarto") or "quarto", "render", folder, "--quiet"], check=True)
    kept = [] if whole else ["search.json", *([] if HOME in pages else ["index.html"])]
    ignore = shutil.ignore_patterns(*(name for name in kept if (into / name).exists()))
    shutil.copytree(folder / "_docs", into, dirs_exist_ok=True, ignore=ignore)


def add_english(pages: list[Path]) -> None:
    """Render a few pages, as nbdev-docs renders them all."""
    with TemporaryDirectory() as folder:
        for page in pages:
            (path := Path(folder, page.relative_to(BOOK))).parent.mkdir(parents=True, exist_ok=True)
            exec_nb(page, path, FilterDefaults) if page.suffix == ".ipynb" else shutil.copy(page, path)
        render(Path(folder), MENUS.read_text(encoding="utf-8"), pages, SITE, whole=False)


def add_chinese(sources: list[Path]) -> None:
    """Make, run and render some of the Chinese edition, and put each notebook beside its page."""
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        made = chinese.make(folder, sources)
        for source, notebook in made.items():
            for_quarto(notebook, source, folder / source.relative_to(BOOK))
        render(folder, chinese_settings(), sources, SITE / "zh", whole=sources == translated())
    for source, notebook in made.items():
        nbformat.write(chinese.relinked(notebook, source, "../"), SITE / "zh" / source.relative_to(BOOK))


def page_tools(notebook: Path, lang: str) -> str:
    """The line under a page's title."""
    say, parts = catalogue("captions", lang), []
    if notebook == LAB or (notebook in chapters() and notebook.parent == BOOK):
        attributes = (
            f'id="edit-and-run" class="btn btn-primary btn-sm" data-failed="{escape(say["load_failed"])}"'
        )
        parts.append(f'<button {attributes}>{say["edit_and_run"]}</button><span role="alert"></span>')
    parts.append(f'<a href="{notebook.name}" download>{say["download_notebook"]}</a>')
    if notebook in translated():
        other, name = ("zh", "中文") if lang == "en" else ("en", "English")
        parts.append(f'<a href="{TWIN}" lang="{other}" hreflang="{other}">{name}</a>')
    return f'<p class="page-tools">{"".join(parts)}</p>'


def add_course() -> None:
    """Put each language's decks and grader beside its lab, with the notebooks that they were made from."""
    with TemporaryDirectory() as made:
        course.make(Path(made))
        for lang, edition in {"en": SITE, "zh": SITE / "zh"}.items():
            ignore = shutil.ignore_patterns("*.whl", "*.ipynb")
            shutil.copytree(Path(made, lang), edition / "course", ignore=ignore, dirs_exist_ok=True)
            for source in NO_PAGES:
                nbformat.write(course.in_language(source, lang), edition / source.relative_to(BOOK))


def add_downloads() -> None:
    """Offer the wheel, and the notebooks with the files that they read."""
    build_wheel(DOWNLOADS)
    with ZipFile(DOWNLOADS / "id3lit-notebooks.zip", "w", ZIP_DEFLATED) as archive:
        archive.write("LICENSE", "id3lit-notebooks/LICENSE")
        for path in sorted(BOOK.rglob("*.*")):
            if path.suffix not in SITE_MACHINERY and not any(part[0] in "._" for part in path.parts):
                archive.write(path, "id3lit-notebooks" / path.relative_to(BOOK))
        for source in [*translated(), *NO_PAGES]:
            archive.write(
                SITE / "zh" / source.relative_to(BOOK), "id3lit-notebooks/zh" / source.relative_to(BOOK)
            )


def finish(address: Path, lang: str, notebook: Path | None = None) -> None:
    """Give a page its tools and the way to its twin. Swap its outside scripts for our KaTeX."""
    page = SITE / address if lang == "en" else SITE / "zh" / address
    top = "../" * len(page.relative_to(SITE).parent.parts) or "./"
    text = OUTSIDE_SCRIPT.sub("", page.read_text(encoding="utf-8"))
    text = re.sub(r'(href="[\w./]+)\.qmd"', r'\1.html"', text)  # for a page that was built alone
    head = f'<meta name="id3lit:root" content="{top}">'
    if "<math" in text:
        head += f'<script defer src="{top}katex/katex.min.js"></script>'
        head += f'<link rel="stylesheet" href="{top}katex/katex.min.css">'
    if notebook:
        tools = page_tools(notebook, lang)
        text = re.sub(r'(?s)(id="title-block-header".*?)</header>', rf"\1{tools}</header>", text, count=1)
    twin = (address if notebook in translated() else page_of(HOME)).as_posix()
    text = text.replace(TWIN, f"{top}zh/{twin}" if lang == "en" else top + twin).replace(TOP, top)
    page.write_text(text.replace("</head>", f"{head}</head>", 1), encoding="utf-8")


def main(pages: list[Path]) -> None:
    for program, advice in NEEDED.items():
        if not shutil.which(program):  # nbdev would otherwise try to install Quarto with sudo
            sys.exit(f"{program} is not installed. {advice}")
    every = [*notebook_pages(), *applications()]
    if unknown := [str(page) for page in pages if page not in every]:
        sys.exit(f"{unknown[0]} is not a page. Give a path such as nbs/03_gain.ipynb.")
    if pages:
        add_english(pages)
    else:
        shutil.rmtree("_proc", ignore_errors=True)
        subprocess.run([Path(sys.executable).with_name("nbdev-docs")], check=True)
    built = pages or every
    if twins := [source for source in translated() if source in built]:
        add_chinese(twins)
    if not (SITE / "katex").exists():
        add_katex()
    if any(page in built for page in applications()):
        try_page.add(SITE)
    if not pages:
        add_course()
        add_downloads()
        search_index.write(SITE)
    for page in built:
        if page.suffix == ".qmd":
            finish(page.relative_to(BOOK).with_suffix(".html"), "en")
        else:
            shutil.copy(page, SITE / page.relative_to(BOOK))
            finish(page_of(page), "en", page)
    for notebook in twins:
        finish(page_of(notebook), "zh", notebook)
    print(f"Built {SITE}/. To read it with search: python -m http.server -d {SITE}")


if __name__ == "__main__":
    main([Path(name) for name in sys.argv[1:]])
