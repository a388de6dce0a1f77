"""Saving a document. The tests that need pandoc, LaTeX and LibreOffice are in documents/."""

import os

import pytest

import id3lit
from id3lit.command import main
from id3lit.display.markup import tex_as_html, tex_as_text
from id3lit.export.writing import write_with


def test_every_kind_of_document_saves_by_its_suffix(tennis, tmp_path):
    made = id3lit.exercise(1, lang="zh")
    for document in (made, made.solution, id3lit.solution(tennis), id3lit.check(tennis, entropy=0.5)):
        for name, text in {"a.HTML": document.to_html(), "a.md": document.to_markdown()}.items():
            document.save(tmp_path / name)
            assert (tmp_path / name).read_text(encoding="utf-8") == text


@pytest.mark.parametrize("path", ["key.pdf", "key", None])
def test_another_suffix_is_refused(tennis, path):
    with pytest.raises(ValueError, match=r"ends in \.html, \.md, \.tex, \.docx"):
        id3lit.solution(tennis).save(path)


@pytest.mark.parametrize("name", ["key.tex", "key.docx"])
def test_without_pandoc_the_message_says_so_and_nothing_is_written(name, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert main(["play_tennis", "--svg", "tree.svg", "--solution", name]) == 2
    assert "need the program pandoc" in capsys.readouterr().err and not os.listdir()


def test_a_file_that_cannot_be_written_leaves_no_pictures(tmp_path):
    (key := tmp_path / "key.tex").write_text("old")
    key.chmod(0o444)
    with pytest.raises(PermissionError):
        write_with(key, b"new", {"tree.pdf": b"picture"})
    assert os.listdir(tmp_path) == ["key.tex"] and key.read_text() == "old"


def test_max_is_spelt():
    assert tex_as_text(r"1 - \max(\frac{1}{3}, \frac{2}{3})") == "1 − max((1/3), (2/3))"
    assert "max<sub>k</sub>" in tex_as_html(r"1 - \max_k p_k")


def test_an_old_pandoc_is_named(tennis, tmp_path, monkeypatch):
    monkeypatch.setattr("id3lit.display.documents.pandoc", lambda *_: b'{"pandoc-api-version": [1, 20]}')
    with pytest.raises(ValueError, match=r"pandoc 2\.10 or later"):
        id3lit.solution(tennis).save(tmp_path / "key.docx")
