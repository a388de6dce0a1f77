"""LaTeX is compiled, Word is opened in LibreOffice, and the pages are read back. A missing program fails."""

import re
import subprocess
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZipFile

import pandas as pd
import pytest

import id3lit
from id3lit.command import main
from id3lit.datasets import load
from id3lit.display.documents import Document
from id3lit.display.markup import Formula, Grid, Heading, Paragraph, Picture
from tests.by_hand import AWKWARD, answers_for, awkward_table, fill_in


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*words):
    done = subprocess.run(words, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr
    return done.stdout


@pytest.fixture(scope="session")
def office(tmp_path_factory):
    profile = f"-env:UserInstallation={tmp_path_factory.mktemp('office').as_uri()}"
    return lambda name, to: run("soffice", profile, "--headless", "--convert-to", to, "--outdir", ".", name)


@pytest.fixture(params=["tex", "docx"])
def suffix(request):
    return request.param


@pytest.fixture
def pages(suffix, office):
    """The text of each page of a file, without its spaces."""

    def pages(stem):
        if suffix == "tex":
            log = run("xelatex", "-halt-on-error", f"{stem}.tex")
            assert not re.search(r"Missing character|Overfull \\[hv]box \(\d\d", log), log
        else:
            office(f"{stem}.docx", "pdf")
        text = run("pdftotext", "-raw", f"{stem}.pdf", "-")
        assert "¿" not in text  # how LibreOffice marks an equation that it cannot read
        return ["".join(page.split()) for page in text.split("\f")[:-1]]

    return pages


def melons(**options):
    table = load("watermelon")
    return id3lit.solution(table.iloc[:11], validation=table.iloc[11:], **options)


DOCUMENTS = {
    "tennis": lambda: id3lit.solution(load("play_tennis")),
    "missing": lambda: id3lit.solution(load("watermelon_missing"), algorithm="c4.5", lang="zh"),
    "numeric": lambda: id3lit.solution(load("watermelon_numeric"), algorithm="cart"),
    "subset": lambda: id3lit.solution(load("loan"), criterion="error", split="subset", lang="zh"),
    "chi-square": lambda: id3lit.solution(load("restaurant"), significance=0.05),
    "alpha": lambda: id3lit.solution(load("contact_lenses"), alpha=0.05, class_weights="balanced"),
    "pruned": lambda: melons(lang="zh"),
    "feedback": lambda: id3lit.check(load("play_tennis"), entropy=0.94, gains={"Outlook": 0.171}),
}


@pytest.mark.parametrize("name", DOCUMENTS)
def test_every_heading_and_figure_reaches_the_page(name, suffix, pages):
    (document := DOCUMENTS[name]()).save(f"my key.{suffix}")
    text = "".join(pages("my key"))
    assert all(
        "".join(b.text.split()) in text for b in document.blocks if isinstance(b, Heading) and b.level == 3
    )
    figures = [n for b in document.blocks if isinstance(b, Formula) for n in re.findall(r"\d\.\d{3}", b.tex)]
    assert figures and all(figure in text for figure in figures)
    n_pictures = sum(isinstance(block, Picture) for block in document.blocks)
    if suffix == "tex":
        assert len(list(Path().glob("tree-*.pdf"))) == n_pictures
    else:
        assert len(re.findall(r"(?m)^[ \d]+image", run("pdfimages", "-list", "my key.pdf"))) == n_pictures


def test_words_equations_are_its_own():
    assert main(["play_tennis", "--solution", "key.docx"]) == 0
    body = ElementTree.fromstring(ZipFile("key.docx").read("word/document.xml"))
    fractions = ["".join(found.itertext()) for found in body.findall(".//{*}oMath//{*}f")]
    assert "914" in fractions and "\\" not in "".join(body.itertext())


def test_users_text_stays_text(suffix, pages):
    blocks = [Grid(["a", "b"], [[text, text] for text in AWKWARD])]
    for text in AWKWARD:
        blocks += [Heading(text), Paragraph(text), Paragraph(text, "task", 1), Formula(text, "= 1")]
    Document("Title", blocks, "en").save(f"plain.{suffix}")
    page = "".join(pages("plain"))
    assert {text: page.count(text) for text in AWKWARD} == dict.fromkeys(AWKWARD, 6)
    Document("Title", [Paragraph("a--b `c` 'd'")], "en").save(f"latin.{suffix}")
    assert "a--b`c`'d'" in pages("latin")[0]
    id3lit.solution(awkward_table()).save(f"key.{suffix}")
    assert r"a_b\c$" in "".join(pages("key"))


def test_a_wide_table_keeps_every_column_on_the_page(suffix, pages):
    table = pd.DataFrame({f"column{n:02}": ["a", "b"] for n in range(25)})
    id3lit.solution(table).save(f"key.{suffix}")
    assert all(name in pages("key")[0] for name in table.columns[[0, -1]])


@pytest.mark.parametrize(
    "flags", ["", "--lang zh", "--rows 16 --features 4 --numeric --classes 3 --criterion error"]
)
def test_each_sheet_of_a_set_fills_one_leaf(suffix, pages, flags):
    assert main(["--exercises", "2", "--format", suffix, "--output", ".", *flags.split()]) == 0
    assert [bool(re.match(r"Exercise|练习", page)) for page in pages("sheets")] == [True, False] * 2
    assert sum(bool(re.match(r"Keytoexercise|练习\d参考答案", page)) for page in pages("keys")) == 2


@pytest.mark.parametrize("to", ["xlsx", "ods", "csv:Text - txt - csv (StarCalc):59,34,76"])
def test_a_form_is_marked_after_libreoffice_saves_it(to, office, capsys):
    assert main(["--exercises", "2", "--lang", "zh"]) == 0
    fill_in("exercises/answers.xlsx", [["李雷", *answers_for(id3lit.exercise(1, lang="zh"))]])
    office("exercises/answers.xlsx", to)
    assert main(["--mark", f"answers.{to.partition(':')[0]}"]) == 0
    assert re.search("李雷 +1 +6 +6", capsys.readouterr().out)
