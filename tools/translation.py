"""The Chinese prose: a gettext PO file for each notebook, with an entry for each paragraph, and one for the menus.

`python -m tools.translation` brings the files into step with the English. It marks the entry for a changed paragraph
as fuzzy, and the tests fail until a translator has seen to it.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

import nbformat
import polib

from tools.book import BOOK, GLOSSARY, LAB, LAB_SOURCE, NO_PAGES, translated
from tools.chapter_links import NAV
from tools.glossary import ROW

FOLDER = Path("translations/zh")
MENUS = BOOK / "_quarto.yml"
NOTE = "This edition was translated from the English by a model. Its code is the same."

# The pages that the Chinese sidebar names, though they have no twin.
LISTED_IN_ENGLISH = [f"reference/{name}.ipynb" for name in ("api", "datasets", "comparisons")]
LISTED_IN_ENGLISH += ["inside/overview.ipynb"]

PARAGRAPH = re.compile(r"(?:```(?s:.*?)```|\S|[^\S\n]|\n(?!\n))+")
LAST_CELL = re.compile(r"(?<=\| )[^|\n]+(?= \|$)", re.MULTILINE)
ALT_TEXT = re.compile(r"(?<=#\| fig-alt: ).+")
# The lab and the lectures speak from their code. There a string that starts with a capital or a mark is prose.
STRING = re.compile(r'("""|")(.*?)\1')
SENTENCE = re.compile(r"[A-Z✓✗].* [a-z{]")
TITLE = re.compile(r"(?<=title: ).+")
MENU_TEXT = re.compile(r'(?<=\{text: )[^,中]+|(?<=section: ")(?:Part|Reference)[^"]*')
CODE = re.compile(r"```(?!text)(?s:.*?)```|(?<!`)`[^`\n]+`")
FORMULA = re.compile(r"\$\$.+?\$\$|\$[^$\n]+\$", re.DOTALL)
LINK = re.compile(r"(?<=\]\()([^)# ]*)([# ][^)]*)?(?=\))")
MARKUP = re.compile(
    r"<!-- (?:site only|first in the README|\w+ QUESTION)|-->|</?(?:details|summary)>|:::.*|\{\..*?\}|## Ignore ##"
)


def is_prose(paragraph: str) -> bool:
    """Whether a paragraph has words for a reader, and not just code, symbols and markup."""
    bare = MARKUP.sub("", CODE.sub("", paragraph))
    return bool(re.search(r"\\text\{ ?[a-z]", bare) or re.search("[A-Za-z]{2}", FORMULA.sub("", bare)))


def with_prose(cell: Any, change: Callable[[str], str], source: Path) -> str:
    """A cell's source, with a change made to each paragraph, each meaning in the glossary, or the words for its plot."""

    def changed(paragraph: re.Match[str]) -> str:
        if ROW.search(text := paragraph[0].strip()) and source == GLOSSARY:
            return LAST_CELL.sub(lambda meaning: change(meaning[0]), paragraph[0])
        return paragraph[0].replace(text, change(text)) if is_prose(text) else paragraph[0]

    def sentence(found: re.Match[str]) -> str:
        is_said = source.parent == LAB.parent and SENTENCE.match(found[2])
        return found[1] + change(found[2]) + found[1] if is_said else found[0]

    if cell.cell_type == "raw":
        return TITLE.sub(lambda found: change(found[0]), cell.source)
    if cell.cell_type == "code":
        return ALT_TEXT.sub(lambda found: change(found[0]), STRING.sub(sentence, cell.source))
    return PARAGRAPH.sub(changed, cell.source)


def title_of(path: str) -> str:
    return str(nbformat.read(BOOK / path, as_version=4).cells[0].source.split("\n")[0].removeprefix("# "))


def english_of(source: Path) -> list[str]:
    """Everything in a notebook, or in the menus, that is to be translated."""
    if source == MENUS:
        texts = MENU_TEXT.findall(source.read_text(encoding="utf-8"))
        return list(dict.fromkeys([*texts, *map(title_of, LISTED_IN_ENGLISH), NOTE]))
    found: dict[str, str] = {}
    for cell in nbformat.read(LAB_SOURCE if source == LAB else source, as_version=4).cells:
        if not cell.source.startswith(NAV):
            with_prose(cell, lambda text: found.setdefault(text, text), source)
    return list(found)


def file_for(source: Path) -> Path:
    source = LAB_SOURCE if source == LAB else source
    return FOLDER / ("menus.po" if source == MENUS else source.relative_to(BOOK).with_suffix(".po"))


def chinese_of(source: Path) -> dict[str, str]:
    """The translations that are up to date, by their English."""
    return {entry.msgid: entry.msgstr for entry in polib.pofile(str(file_for(source))).translated_entries()}


def facts_in(text: str) -> dict[str, Any]:
    """What a translation must keep. A formula may change only in its words, and a link only in its heading."""
    code, rest = CODE.findall(text), CODE.sub(" ", text)
    formulas = [re.sub(r"\\text\{(?![A-Z]).*?\}|[.,](?=\$)", "", tex) for tex in FORMULA.findall(rest)]
    rest = FORMULA.sub(" ", rest)
    return {
        "code": Counter(code),
        "fields": set(re.findall(r"\{\w[^{}]*\}", rest)),
        "formulas": Counter(formulas),
        "links": Counter(address for address, _ in LINK.findall(rest)),
        "numbers": set(re.findall(r"(?<![A-Za-z\d.])\d+(?:[.,/]\d+)*", LINK.sub("", rest))),
        "markup": (MARKUP.findall(rest), re.findall(r"^#+ ", rest, re.MULTILINE), rest.count("|")),
    }


def faults_in(english: list[str], chinese: dict[str, str]) -> Iterator[str]:
    """Each way in which a translation is out of step."""
    for text in english:
        if text not in chinese:
            yield f"Not translated since it changed: {text[:60]!r}"
            continue
        theirs = facts_in(chinese[text])
        for kind, facts in facts_in(text).items():
            if facts != theirs[kind]:
                yield f"Other {kind} in {text[:60]!r}: {facts} and {theirs[kind]}"
    yield from (f"No longer in the English: {text[:60]!r}" for text in chinese if text not in english)


def nearest(text: str, others: list[str]) -> str | None:
    """The paragraph that shares most of this one's words, if one shares half."""
    likeness = {other: SequenceMatcher(None, text.split(), other.split(), False).ratio() for other in others}
    return max((other for other in others if likeness[other] >= 0.5), key=likeness.__getitem__, default=None)


def update(source: Path) -> None:
    """Write a source's PO file again. A changed paragraph starts from the translation of the nearest old one."""
    path, new = file_for(source), polib.POFile(wrapwidth=0)
    old = {entry.msgid: entry for entry in polib.pofile(str(path))} if path.exists() else {}
    new.metadata = {"Language": "zh_CN", "Content-Type": "text/plain; charset=UTF-8"}
    for text in english_of(source):
        entry = polib.POEntry(msgid=text)
        if text not in old and (near := nearest(text, list(old))):
            entry.msgstr, entry.previous_msgid, entry.flags = old[near].msgstr, near, ["fuzzy"]
        new.append(old.get(text, entry))
    path.parent.mkdir(parents=True, exist_ok=True)
    new.save(str(path))


if __name__ == "__main__":
    for each in [MENUS, *translated(), *NO_PAGES]:
        update(each)
