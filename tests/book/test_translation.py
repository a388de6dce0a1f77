"""The Chinese edition is in step with the English."""

import re
from os.path import normpath
from pathlib import Path

import nbformat
import pytest

from tools import translation
from tools.book import BOOK, translated
from tools.chinese import SPEAK_CHINESE, in_chinese, relinked
from tools.translation import ALT_TEXT, LINK, MENUS, chinese_of, english_of, faults_in

ENGLISH = "[Chapter 2](02.ipynb) gets 0.694 from $H(D)$ with `entropy`."
CHINESE = "[第 2 章](02.ipynb)用 `entropy` 由 $H(D)$ 得到 0.694。"


@pytest.mark.parametrize("source", [MENUS, *translated()], ids=lambda path: path.stem)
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
        return [ALT_TEXT.sub("", cell.source) for cell in notebook.cells if cell.cell_type == "code"]

    def prose(notebook):
        return "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")

    made = in_chinese(source)
    assert code(made) == [SPEAK_CHINESE, *code(nbformat.read(source, 4))] and "由模型" in prose(made)
    folder = Path("zh") / source.parent.relative_to(BOOK)
    for address, fragment in LINK.findall(prose(relinked(made, source, "../"))):
        if address.endswith(".ipynb") or not address:
            target = Path(normpath(folder / (address or source.name)))
            if target.parts[0] != "zh":
                assert (BOOK / target).exists() and BOOK / target not in translated()
            elif fragment:
                headings = re.findall(r"(?m)^#+ (.*)", prose(in_chinese(BOOK / target.relative_to("zh"))))
                assert fragment[1:] in headings
