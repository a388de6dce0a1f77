"""Make the Chinese notebooks from the English ones and their translations, and run them.

`python -m tools.chinese` writes them into nbs-zh/. It leaves alone any that is there, since it may hold a reader's work.
"""

import re
import sys
from concurrent.futures import ProcessPoolExecutor
from os.path import normpath, relpath
from pathlib import Path
from typing import Any

import nbformat

from tools.book import BOOK, LAB, NO_PAGES, translated
from tools.chapter_links import NAV
from tools.refresh import refresh
from tools.translation import LINK, MENUS, NOTE, chinese_of, english_of, faults_in, with_prose

FOR_JUPYTER = Path("nbs-zh")
SPEAK_CHINESE = 'import id3lit\n\nid3lit.set_language("zh")  # 让库的输出使用中文'
ANY_CODE = re.compile(r"(?s)```.*?```|`[^`\n]+`")
COMMAND = re.compile(r"^(`| *)id3lit (?!.*--lang)", re.MULTILINE)


def prose_for(source: Path) -> dict[str, str]:
    """A source's translations. They are refused if they are out of step."""
    if faults := list(faults_in(english_of(source), chinese := chinese_of(source))):
        sys.exit(f"{source}: {faults[0]}. Run: make translations")
    return chinese


def nav_in_chinese(text: str, source: Path) -> str:
    """The links to a chapter's neighbours."""

    def link(found: re.Match[str]) -> str:
        title = chinese_of(Path(normpath(source.parent / found[3])))[f"# {found[2]}"].removeprefix("# ")
        return f"{'上一章' if found[1] == 'Previous' else '下一章'}：[{title}]({found[3]})"

    return re.sub(r"(Previous|Next): \[(.*?)\]\((.*?)\)", link, text)


def commands_in_chinese(text: str) -> str:
    """Some prose with `--lang zh` in each of its commands. It goes first, where no comment or pipe can be in its way."""
    return ANY_CODE.sub(lambda code: COMMAND.sub(r"\g<0>--lang zh ", code[0]), text)


def in_chinese(source: Path) -> Any:
    """A notebook with Chinese prose and commands, a cell that sets the language before any code, and no outputs."""
    notebook, chinese = nbformat.read(source, as_version=4), prose_for(source)
    for cell in notebook.cells:
        if cell.source.startswith(NAV):
            cell.source = nav_in_chinese(cell.source, source)
        else:
            cell.source = with_prose(cell, chinese.__getitem__, source)
        if cell.cell_type == "code":
            cell.outputs = []
        elif cell.cell_type == "markdown":
            cell.source = commands_in_chinese(cell.source)
    if code := [n for n, cell in enumerate(notebook.cells) if cell.cell_type == "code"]:
        notebook.cells.insert(code[0], nbformat.v4.new_code_cell(SPEAK_CHINESE, id="language"))
    note = nbformat.v4.new_markdown_cell(f"<small>{prose_for(MENUS)[NOTE]}</small>", id="translated")
    ends_with_nav = notebook.cells[-1].source.startswith(NAV)
    notebook.cells.insert(-1 if ends_with_nav else len(notebook.cells), note)
    return notebook


def relinked(notebook: Any, source: Path, english: str) -> Any:
    """A copy whose links to what is only in English lead there. `english` is the way from the edition's top."""

    def link(found: re.Match[str]) -> str:
        target = Path(normpath(source.parent / found[1]))
        if not found[1] or target in translated() or target.parent == LAB.parent:
            return found[0]
        top = "" if "://" in english else Path(relpath(BOOK, source.parent)).as_posix() + "/"
        return f"{top.removeprefix('./')}{english}{target.relative_to(BOOK).as_posix()}{found[2] or ''}"

    copy = nbformat.from_dict(notebook)
    for cell in copy.cells:
        if cell.cell_type == "markdown":
            cell.source = LINK.sub(link, cell.source)
    return copy


def make(folder: Path, sources: list[Path]) -> dict[Path, Any]:
    """Each Chinese notebook, by its source, after it has been run in this folder."""
    paths = {source: folder / source.relative_to(BOOK) for source in sources}
    for source, path in paths.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        nbformat.write(in_chinese(source), path)
    with ProcessPoolExecutor() as pool:
        list(pool.map(refresh, paths.values()))
    return {source: nbformat.read(path, as_version=4) for source, path in paths.items()}


def main() -> None:
    for source in [*translated(), *NO_PAGES]:
        if not (path := FOR_JUPYTER / source.relative_to(BOOK)).exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            nbformat.write(relinked(in_chinese(source), source, f"../{BOOK}/"), path)
            print(f"Running {path}", flush=True)
            refresh(path)


if __name__ == "__main__":
    main()
