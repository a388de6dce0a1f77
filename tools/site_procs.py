"""What nbdev does to each notebook on its way to the website. pyproject.toml lists these."""

import html
import json
import re
from pathlib import Path
from typing import Any

from fastcore.nbio import mk_cell
from nbdev.process import Processor

from id3lit import __version__
from tools.book import GLOSSARY, HOME
from tools.chapter_links import NAV
from tools.glossary import ROW, term_in, terms
from tools.readme import README, SITE_ONLY, TITLE, generated


def static_explorers(cell: Any) -> None:
    """Keep only an explorer's HTML. The live widget needs a kernel, and without it the spare copy has no use."""
    for output in list(cell.get("outputs", [])):
        if output.get("metadata", {}).get("id3lit") == "spare":
            cell["outputs"].remove(output)
        elif "text/html" in output.get("data", {}):
            output["data"].pop("application/vnd.jupyter.widget-view+json", None)


def mark_exported(cell: Any) -> None:
    """Give the library's own code a class, so that the page can set it apart from the examples."""
    if "exports" in (cell.get("directives_") or {}):
        cell["source"] = "#| classes: exported\n" + cell["source"]


def with_site_links(prose: str) -> str:
    """A link's title is where it leads on the site, if that is a place that a notebook cannot open."""
    return re.sub(r'\]\([\w./]+ "([\w./]+)"\)', r"](\1)", prose)


def site_prose(cell: Any) -> None:
    """Drop the links to neighbouring chapters, and bring out what is written for the site alone."""
    if cell.cell_type != "markdown":
        return
    shown = SITE_ONLY.sub(
        lambda found: found[1].replace("{version}", __version__), with_site_links(cell.source)
    )
    # JupyterLab finds a heading by its own words, and Quarto by those words in lower case.
    shown = re.sub(r"(\]\([^)#]*#)([^)]+)", lambda link: link[1] + link[2].lower(), shown)
    cell.source = None if shown.startswith(NAV) else shown


def alt_text(cell: Any, output: Any) -> str | None:
    """For a picture, its cell's `#| fig-alt:`, or else the SVG's own label. None for any other output."""
    data = output.get("data", {})
    if "text/html" in data or not any(kind.startswith("image/") for kind in data):
        return None
    label = re.search(r'<svg[^>]* aria-label="([^"]*)"', "".join(data.get("image/svg+xml", "")))
    return re.sub(r'^"(.*)"$', r"\1", cell.directives.get("fig-alt", "")) or (
        html.unescape(label[1]) if label else ""
    )


def describe_pictures(cell: Any) -> None:
    """Hand Quarto an alt text for each output, quoted, so that a colon in one is not taken for YAML."""
    texts = [alt_text(cell, output) or "" for output in cell.get("outputs", [])]
    if any(texts):
        source = re.sub(r"^#\| fig-alt:.*\n", "", cell.source, flags=re.MULTILINE)
        cell["source"] = f"#| fig-alt: {json.dumps(texts, ensure_ascii=False)}\n{source}"


class AnchorTerms(Processor):
    """Give each term an anchor in the glossary and in its chapter, and point the one at the other."""

    def begin(self) -> None:
        path = Path(self.nb.path_)
        places = [
            (term, term.introduction(self.nb.cells)) for term in terms() if path.name == term.chapter.name
        ]
        for cell in self.nb.cells:
            for term, place in places:
                if place and place[0] == cell.get("id"):
                    words, bold = place[1][0], f"**{place[1][1]}**"
                    anchored = words.replace(bold, f"[{bold}]{{#{term.anchor} .term-anchor}}", 1)
                    cell.source = cell.source.replace(words, anchored, 1)
            if path.name == GLOSSARY.name:
                cell.source = ROW.sub(self.entry, cell.source)

    @staticmethod
    def entry(row: re.Match[str]) -> str:
        term = term_in(row)
        linked = row[0].replace(f"({row[4]})", f"({row[4]}{term.fragment()})")
        return linked.replace(row[1], f"[{row[1]}]{{#{term.anchor} .term-anchor}}", 1)


class SameReadme(Processor):
    """nbdev-readme renders the home page as Markdown. Make that the README that `make export` writes."""

    def end(self) -> None:
        if HOME.samefile(self.nb.path_):
            front_matter, *page = self.nb.cells
            readme = f"`````{{=markdown}}\n{generated()[README].removeprefix(TITLE)}`````"
            opening = mk_cell(f'{readme}\n\n::::: {{.content-hidden when-format="gfm"}}', "markdown")
            self.nb.cells = [front_matter, opening, *page, mk_cell(":::::", "markdown")]
