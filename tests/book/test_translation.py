"""The Chinese edition is in step with the English."""

import re
from dataclasses import replace
from os.path import normpath
from pathlib import Path

import nbformat
import pytest

from tools import translation
from tools.book import BOOK, GLOSSARY, LAB, NO_PAGES, translated
from tools.chinese import SPEAK_CHINESE, commands_in_chinese, in_chinese, relinked
from tools.glossary import terms
from tools.translation import ALT_TEXT, LINK, MENUS, STRING, chinese_of, english_of, faults_in

ENGLISH = "[Chapter 2](02.ipynb) gets 0.694 from $H(D)$ with `entropy`."
CHINESE = "[第 2 章](02.ipynb)用 `entropy` 由 $H(D)$ 得到 0.694。"


@pytest.mark.parametrize("source", [MENUS, *translated(), *NO_PAGES], ids=lambda path: path.stem)
def test_each_paragraph_has_a_translation_with_the_same_facts(source):
    assert list(faults_in(english_of(source), chinese_of(source))) == [], "Run: make translations"


@pytest.mark.parametrize(
    ("old", "new", "kind"),
    [
        ("0.694", "0.649", "numbers"),
        ("H(D)", "H(A)", "formulas"),
        ("entropy", "gain", "code"),
        ("02.", "03.", "links"),
    ],
)
def test_a_changed_fact_is_found(old, new, kind):
    assert not list(faults_in([ENGLISH], {ENGLISH: CHINESE}))
    [fault] = faults_in([ENGLISH], {ENGLISH: CHINESE.replace(old, new)})
    assert fault.startswith(f"Other {kind}")


def test_a_changed_paragraph_fails_until_a_translator_has_seen_it(tmp_path, monkeypatch):
    source = BOOK / "01_entropy.ipynb"
    (tmp_path / "01_entropy.po").write_bytes(translation.file_for(source).read_bytes())
    changed = [text.replace("For two weeks", "For three weeks") for text in english_of(source)]
    monkeypatch.setattr(translation, "FOLDER", tmp_path)
    monkeypatch.setattr(translation, "english_of", lambda _: changed)
    assert "For three weeks" in next(faults_in(changed, chinese_of(source)))
    translation.update(source)
    assert "For three weeks" in next(faults_in(changed, chinese_of(source)))
    assert "连续两周" in (tmp_path / "01_entropy.po").read_text(encoding="utf-8")


@pytest.mark.parametrize("source", translated(), ids=lambda path: path.stem)
def test_a_chinese_notebook_has_the_english_code_and_links_that_lead_somewhere(source):
    def code(notebook):
        sources = [ALT_TEXT.sub("", cell.source) for cell in notebook.cells if cell.cell_type == "code"]
        return [STRING.sub("", own) if source == LAB and own != SPEAK_CHINESE else own for own in sources]

    def prose(notebook):
        return "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")

    made, english = in_chinese(source), code(nbformat.read(source, 4))
    assert code(made) == ([SPEAK_CHINESE, *english] if english else []) and "由模型" in prose(made)
    folder = Path("zh") / source.parent.relative_to(BOOK)
    for address, fragment in LINK.findall(prose(relinked(made, source, "../"))):
        if address.endswith(".ipynb") or not address:
            target = Path(normpath(folder / (address or source.name)))
            if target.parts[0] != "zh":
                assert (BOOK / target).exists() and BOOK / target not in translated()
            elif fragment.startswith("#"):
                headings = re.findall(r"(?m)^#+ (.*)", prose(in_chinese(BOOK / target.relative_to("zh"))))
                assert fragment[1:] in headings


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (
            "```sh\nid3lit a # x\nid3lit b > c\n```",
            "```sh\nid3lit --lang zh a # x\nid3lit --lang zh b > c\n```",
        ),
        (
            "试试 `id3lit loan` 或 `id3lit --help`",
            "试试 `id3lit --lang zh loan` 或 `id3lit --lang zh --help`",
        ),
        ("`id3lit loan --lang en`", None),
        ("id3lit 是一本书，`x`id3lit 和 `id3lit.fit` 和 `pip install id3lit pandas`", None),
    ],
)
def test_each_command_on_a_chinese_page_asks_for_chinese(text, wanted):
    assert commands_in_chinese(text) == (wanted or text)


def test_the_chinese_glossary_has_the_same_terms_with_chinese_meanings():
    chinese = terms(in_chinese(GLOSSARY).cells)
    assert [replace(term, meaning="") for term in chinese] == [replace(term, meaning="") for term in terms()]
    assert all(re.search("[一-龥]", term.meaning) for term in chinese)
    names = [name for term in chinese for name in term.chinese]
    assert len(names) == len(set(names)) and {"节点", "叶子节点", "基尼系数"} <= set(names)
