"""The glossary's terms, and the places where the chapters introduce them. Links and search are made from these."""

import re
from dataclasses import dataclass
from os.path import normpath
from pathlib import Path
from typing import Any

from fastcore.nbio import read_nb

from tools.book import GLOSSARY

# | name (other name, other name) | 中文、中文（别名、别名） | The meaning. [Chapter 1](../01_entropy.ipynb) |
ROW = re.compile(r"^\| (.+?) \| (.+?) \| (.+) \[[^]]+\]\((\S+\.ipynb)\) \|$", re.MULTILINE)
BOLD = re.compile(r"\*\*([^*\n]+)\*\*(?: \(([^)\n]+)\))?")


@dataclass(frozen=True)
class Term:
    """A row of the glossary. The first name in each language is the book's own."""

    english: tuple[str, ...]
    chinese: tuple[str, ...]
    meaning: str
    chapter: Path

    @property
    def anchor(self) -> str:
        """Its id, in the glossary and in its chapter. The prefix keeps it apart from the headings' ids."""
        return "term-" + re.sub(r"\W+", "-", self.english[0].lower())

    def fit(self, bold: re.Match[str]) -> int:
        """How surely some bold words introduce it: 2 with its Chinese name, and 1 more if they name it."""
        named = any(
            re.fullmatch(rf"{re.escape(name)}(e?s)?", bold[1], re.IGNORECASE) for name in self.english
        )
        return 2 * bool({bold[1], *re.findall(r"\w+", bold[2] or "")} & set(self.chinese)) + named

    def introduction(self, cells: Any = None) -> tuple[str, re.Match[str]] | None:
        """The id of the cell that introduces it, in its chapter or among these cells, and the bold words there."""
        prose = [cell for cell in cells or read_nb(self.chapter).cells if cell.cell_type == "markdown"]
        found = [
            (cell.get("id"), bold) for cell in prose for bold in BOLD.finditer(cell.source) if self.fit(bold)
        ]
        return max(found, key=lambda place: self.fit(place[1]), default=None)

    def fragment(self) -> str:
        """What a link to its chapter ends with."""
        return f"#{self.anchor}" if self.introduction() else ""


def term_in(row: re.Match[str]) -> Term:
    english, chinese, meaning, link = row.groups()
    names = re.split(r" \(|, ", english.removesuffix(")").replace("`", ""))
    return Term(
        tuple(names),
        tuple(re.findall("[^、（）]+", chinese)),
        meaning,
        Path(normpath(GLOSSARY.parent / link)),
    )


def terms(cells: Any = None) -> list[Term]:
    """The terms of the glossary, or of these cells of its Chinese twin."""
    return [term_in(row) for cell in cells or read_nb(GLOSSARY).cells for row in ROW.finditer(cell.source)]
