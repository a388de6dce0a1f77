"""The tools that make the site and the README, and nbdev's own commands."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from fastcore.nbio import mk_cell, new_nb, read_nb, write_nb

from tools import chapter_links
from tools.book import BOOK, GLOSSARY, HOME, chapters, notebooks
from tools.glossary import BOLD, Term, terms
from tools.site_procs import alt_text, describe_pictures


def test_the_demo_survives_a_pipe_that_cannot_hold_chinese():
    windows = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert "纹理" in subprocess.check_output([sys.executable, "tools/demo.py"], env=windows).decode()


def test_the_readme_opens_with_its_two_commands_and_has_no_link_that_needs_the_site():
    readme = Path("README.md").read_text(encoding="utf-8")
    opening = readme.partition("\n## ")[0]
    assert "make demo" in opening and "make test" in opening
    assert "try.html" not in readme and "downloads/" not in readme and ":::" not in readme


def test_nbdev_clean_changes_nothing(tmp_path):
    shutil.copytree("nbs", tmp_path / "nbs", ignore=shutil.ignore_patterns(".*"))
    shutil.copy("pyproject.toml", tmp_path)
    subprocess.run([Path(sys.executable).with_name("nbdev-clean")], cwd=tmp_path, check=True)
    changed = [str(nb) for nb in notebooks() if nb.read_text("utf-8") != (tmp_path / nb).read_text("utf-8")]
    assert not changed, "Run: make refresh"


def test_nbdev_can_import_the_tools_from_any_folder(tmp_path):
    subprocess.run([sys.executable, "-E", "-c", "import tools.site_procs"], cwd=tmp_path, check=True)


def test_the_site_is_built_from_no_symlink():
    assert not [path for path in Path("nbs").rglob("*") if path.is_symlink()]


def test_chapter_links_follow_the_sidebar(tmp_path, monkeypatch):
    def last_cells(*order):
        Path("nbs/_quarto.yml").write_text("".join(f"  - {name}\n" for name in (*order, "notes.ipynb")))
        chapter_links.main()
        cells = [read_nb(Path("nbs", name)).cells for name in order]
        assert [len(each) for each in cells] == [2, 2, 2]
        return [each[-1].source.splitlines()[-1] for each in cells]

    monkeypatch.chdir(tmp_path)
    Path("nbs/more").mkdir(parents=True)
    for name, title in [("01_a", "1. A"), ("02_b", "2. B"), ("more/03_c", "3. C")]:
        write_nb(new_nb([mk_cell(f"# {title}", "markdown")]), f"nbs/{name}.ipynb")
    assert last_cells("01_a.ipynb", "02_b.ipynb", "more/03_c.ipynb") == [
        "Next: [2. B](02_b.ipynb)",
        "Previous: [1. A](01_a.ipynb) · Next: [3. C](more/03_c.ipynb)",
        "Previous: [2. B](../02_b.ipynb)",
    ]
    assert last_cells("02_b.ipynb", "01_a.ipynb", "more/03_c.ipynb")[2] == "Previous: [1. A](../01_a.ipynb)"


def test_every_chapter_ends_with_its_links():
    assert set(chapters()) == {path for path in notebooks() if path.name[0].isdigit()}
    wanted = chapter_links.nav_cells()
    assert {chapter: read_nb(chapter).cells[-1].source for chapter in wanted} == wanted, "Run: make export"


def test_every_row_of_the_glossary_is_read_as_a_term():
    table = read_nb(GLOSSARY).cells[1].source
    assert len({term.anchor for term in terms()}) == table.count("\n| ") - 1


@pytest.mark.parametrize("term", terms(), ids=lambda term: term.english[0])
def test_a_term_is_introduced_in_the_chapter_that_the_glossary_names(term):
    assert term.chapter in chapters()
    assert term.introduction(), f"Write **{term.english[0]}** ({term.chinese[0]}) in {term.chapter}"


@pytest.mark.parametrize("chapter", chapters(), ids=str)
def test_a_chapter_is_on_the_home_page_and_its_terms_are_in_the_glossary(chapter):
    assert f"]({chapter.relative_to(BOOK).as_posix()})" in HOME.read_text(encoding="utf-8")
    prose = "\n".join(cell.source for cell in read_nb(chapter).cells if cell.cell_type == "markdown")
    introduced = {bold[2] for bold in BOLD.finditer(prose) if re.fullmatch("[一-龥]+", bold[2] or "")}
    assert introduced <= {name for term in terms() for name in term.chinese}


@pytest.mark.parametrize("path", [HOME, GLOSSARY], ids=str)
def test_a_link_gives_its_chapter_the_right_number(path):
    numbers = {chapter.name: str(number) for number, chapter in enumerate(chapters(), 1)}
    text = path.read_text(encoding="utf-8")
    links = re.findall(r"\[(?:Chapter&nbsp;)?(\d+)[^]]*\]\([./a-z]*(\d+_\w+\.ipynb)", text)
    assert links and [(said, name) for said, name in links if said != numbers[name]] == []


def test_a_term_is_introduced_where_its_chinese_name_follows_it(tmp_path):
    prose = ["A **branch** of maths, and **branching**.", "It has two **branches** (分支)."]
    write_nb(new_nb([mk_cell(text, "markdown") for text in prose]), tmp_path / "chapter.ipynb")
    assert Term(("branch",), ("分支",), "", tmp_path / "chapter.ipynb").introduction()[1][1] == "branches"
    assert Term(("branch",), ("枝",), "", tmp_path / "chapter.ipynb").introduction()[1][1] == "branch"
    assert Term(("leaf",), ("叶结点",), "", tmp_path / "chapter.ipynb").introduction() is None


@pytest.mark.parametrize("path", notebooks(), ids=str)
def test_every_picture_has_alt_text(path):
    shown = [(cell, output) for cell in read_nb(path).cells for output in cell.get("outputs", [])]
    bare = [cell.source for cell, output in shown if alt_text(cell, output) == ""]
    assert not bare, "Start the cell with a line `#| fig-alt: What the picture shows.`"


def test_alt_text_may_hold_a_colon_and_follow_printed_text():
    cell = mk_cell("#| fig-alt: Two curves: both peak at a half.\nplot()")
    cell.outputs = [{"text": "3"}, {"data": {"image/png": ""}}]
    describe_pictures(cell)
    directive, code = cell.source.splitlines()
    assert json.loads(directive.removeprefix("#| fig-alt:")) == ["", "Two curves: both peak at a half."]
    assert code == "plot()"
