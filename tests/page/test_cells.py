"""What Python answers when the reader runs a cell."""

import pytest

from id3lit.page.requests import reply_to


def run(*sources):
    for n, source in enumerate(sources, 1):
        outputs = reply_to({"do": "run", "source": source, "cell": n, "afresh": n == 1, "lang": "en"})[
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
