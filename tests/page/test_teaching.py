"""The Python behind "Set and mark homework". tests/browser/test_teach.py drives the page itself."""

import json
from base64 import b64decode, b64encode
from io import BytesIO
from zipfile import ZipFile

import pytest

import id3lit
from id3lit.exercises.recipes import fingerprint, themes
from id3lit.page.requests import answer
from tests.book.test_chapters import chapter, sources

THEME = themes("en")[0] | {"title": "<b>Ours</b>"}


def ask(job, files=None, lang="en", **settings):
    request = {"do": job, "lang": lang, "settings": {name: [str(value)] for name, value in settings.items()}}
    encoded = {name: b64encode(data).decode() for name, data in (files or {}).items()}
    return json.loads(answer(json.dumps(request | {"files": encoded})))


@pytest.mark.parametrize(
    "options",
    [{}, {"criterion": "variance", "rows": 8}, {"prune": "post"}, {"numeric": True, "lang": "zh"}],
    ids=str,
)
def test_a_set_holds_the_librarys_sheets(options):
    archive = ZipFile(BytesIO(b64decode(ask("set", size=2, seed=5, **options)["zip"])))
    sheets = [archive.read(name).decode() for name in archive.namelist() if name.startswith("sheets/")]
    assert sheets == [id3lit.exercise(seed, **options).to_html() for seed in (5, 6)]


@pytest.mark.parametrize("size", ["0", "many", "501"])
def test_a_set_of_no_sensible_size_is_refused(size):
    reply = ask("set", size=size)
    assert "from 1 to 500" in reply["refused"] and "zip" not in reply


def test_marking_takes_the_theme_from_the_form():
    script = {"id3lit": 1, "sheet": "5", "recipe": f"12x3/en/gain/2-class/theme-{fingerprint(THEME)}"}
    answers = dict.fromkeys(["whole", "figure1", "figure2", "figure3", "root", "prediction"], "")
    files = {"a.json": json.dumps(script | {"student": "<i>Al", "answers": answers}).encode()}
    assert "theme" in ask("mark", files)["refused"]
    report = ask("mark", files, theme=json.dumps(THEME))["regions"]["report"]
    assert "&lt;i&gt;Al" in report and "<i>Al" not in report


def test_the_guides_theme_works_as_it_is_pasted():
    [theme] = (source for source in sources(chapter(24)) if source.startswith("tea = "))
    assert "zip" in ask("set", size=1, theme=theme)
