"""What Python answers when the reader runs a cell."""

import sys

import pytest

from id3lit.page.requests import reply_to


def run(*sources, lang="en"):
    for n, source in enumerate(sources, 1):
        outputs = reply_to({"do": "run", "source": source, "cell": n, "unseen": False, "lang": lang})[
            "outputs"
        ]
    return [output["content"] for output in outputs]


def test_cells_share_their_names_until_the_page_starts_afresh():
    assert run("x = 2", "print('x is')\nx + 1") == ["x is\n", "3"]
    assert "NameError" in run("x")[0]


def test_an_error_shows_the_readers_lines_and_none_of_ours():
    [said] = run("import id3lit\n\ndef grow():\n    return id3lit.fit([])", "grow()")
    assert said.startswith(
        "Cell 2, line 1:\n    grow()\nCell 1, line 4:\n    return id3lit.fit([])\nValueError: "
    )
    assert ".py" not in said


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("x = 1\nif x\n    pass", "Cell 1, line 2:\n    if x\nSyntaxError: expected ':'"),
        ("def f():\n    f()\nf()", "Cell 1, line 3:\n    f()\nCell 1, line 2:\n    f()\nRecursionError"),
        ("raise SystemExit", "Cell 1, line 1:"),
    ],
)
def test_any_error_is_short(source, said):
    assert run(source)[0].startswith(said)


def test_a_flood_of_printing_is_cut_short():
    [printed] = run("for n in range(100_000): print(n)")
    assert len(printed) < 20_010 and printed.startswith("0\n1\n") and printed.endswith("…")


def test_starting_afresh_forgets_the_language():
    speak = "import id3lit.language.messages as m\n"
    assert run(speak + "m.set_language('zh')", "m.language()") == ["'zh'"]
    assert run(speak + "m.language()") == ["'en'"]


@pytest.mark.parametrize("name", ["pandas", "matplotlib"])
def test_a_package_that_the_browser_lacks_is_in_the_download(name, monkeypatch):
    monkeypatch.setitem(sys.modules, name, None)
    assert f"{name} is not available in the browser. Download the notebook" in run(f"import {name}")[0]
    assert "Download" not in run("import no_such_thing")[0]


@pytest.mark.parametrize(
    ("source", "wide", "narrow"),
    [
        ("max(1，2)", "，", ","),
        ("print（1)", "（", "("),
        ("x = “a”", "“", '"'),
        ("x =\u30001", "\u3000", " "),
    ],
)
def test_full_width_punctuation_gets_a_hint(source, wide, narrow):
    hint = run(source, lang="zh")[0].splitlines()[-1]
    assert hint.startswith(f"“{wide}” 是全角字符") and hint.endswith(f"“{narrow}”")


def test_other_strange_characters_get_no_hint():
    assert "full-width" not in run("x = 1 € 2")[0] + run("print('，'")[0]
