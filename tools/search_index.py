"""Join the two editions' search indexes, and add the glossary's terms. nbs/scripts/search.js ranks the entries."""

import html
import json
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from tools.book import GLOSSARY, chapters, page_of, translated
from tools.chinese import in_chinese
from tools.glossary import terms

Entry = dict[str, Any]
PLUMBING = re.compile(r"inside/(?!overview|engine/|export/(saving|sql))")


@cache
def formulas_on(page: Path) -> list[tuple[str, str]]:
    found = re.findall(
        r"(?s)<math.*?>(.*?)<annotation.*?>(.*?)</annotation>", page.read_text(encoding="utf-8")
    )
    pairs = {(re.sub("<.*?>", "", symbols), tex) for symbols, tex in found}
    return sorted(pairs, key=lambda pair: -len(pair[1]))


def without_tex(text: str, page: Path) -> str:
    """Quarto indexes a formula twice, as its bare symbols and as TeX. Keep a short one's symbols alone."""
    for symbols, tex in formulas_on(page):
        doubled = re.escape(html.escape(html.unescape(symbols + tex), quote=False))
        kept = "…" if "frac" in tex or "sum" in tex else symbols
        text = re.sub(rf"(?<![A-Za-z]){doubled}(?![A-Za-z])", kept, text)
    return text


def entries_of(edition: Path, lang: str) -> Iterator[Entry]:
    """One edition's entries, without the appendix's plumbing. Only those that have a twin have a language."""
    twins, taught = ({page_of(path).as_posix() for path in paths} for paths in (translated(), chapters()))
    titles = {}
    for entry in json.loads((edition / "search.json").read_bytes()):
        page = entry["href"].partition("#")[0]
        titles[page] = entry["title"]
        if not PLUMBING.match(page):
            part = "chapter" if page in taught else "appendix" if page.startswith("inside/") else None
            text = without_tex(entry["text"], edition / page)
            yield entry | {"text": text, "part": part, "lang": lang if page in twins else None}
    for term in terms(in_chinese(GLOSSARY).cells if lang == "zh" else None):
        page, names = page_of(term.chapter).as_posix(), [term.english[0], "、".join(term.chinese)]
        yield {
            "href": f"{page}#{term.anchor}",
            "title": titles[page],
            "section": " ".join(names if lang == "en" else names[::-1]),
            "text": html.escape(term.meaning.replace("`", "")),
            "names": term.english + term.chinese,
            "lang": lang,
        }


def write(site: Path) -> None:
    """Give each edition the whole index, with addresses that start from its own top."""
    chinese = [entry | {"href": f"zh/{entry['href']}"} for entry in entries_of(site / "zh", "zh")]
    entries = [*entries_of(site, "en"), *chinese]
    for folder, top in [(site, ""), (site / "zh", "../")]:
        own = [entry | dict.fromkeys(["href", "objectID"], top + entry["href"]) for entry in entries]
        (folder / "search.json").write_text(json.dumps(own, ensure_ascii=False), encoding="utf-8")
