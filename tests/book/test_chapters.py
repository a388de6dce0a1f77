"""The chapters, as a reader runs and edits them."""

import json
import re
from pathlib import Path

import matplotlib.pyplot as plt
import pytest

from id3lit import book
from tools.book import notebooks

CHAPTERS = [path for path in notebooks() if re.match(r"\d+_", path.name)]
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def run(path, edit=lambda source: source):
    """Run the cells that the chapter's page shows, in order, and give the names that they define."""
    names = {"__name__": "__main__"}
    for cell in json.loads(path.read_bytes())["cells"]:
        source = "".join(cell["source"])
        if cell["cell_type"] == "code" and not re.search(r"^#\| (hide|export|echo: false)$", source, re.M):
            exec(edit(source), names)
    plt.close("all")
    return names


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def chapter(number):
    return Path(__file__).parents[2] / CHAPTERS[number - 1]


@pytest.mark.parametrize("number", range(1, len(CHAPTERS) + 1), ids=lambda n: CHAPTERS[n - 1].stem)
def test_the_code_that_a_page_shows_runs_and_agrees_with_the_hand_sums(number, monkeypatch):
    checks = []
    monkeypatch.setattr(book, "print", checks.append, raising=False)
    run(chapter(number))
    assert all(said.startswith("✓") for said in checks) and (checks or number > 11)


@pytest.mark.parametrize("number", range(1, 9))
@pytest.mark.parametrize("row", [0, 2, 8])
def test_part_one_runs_to_the_end_with_a_label_changed(number, row, monkeypatch, capsys):
    def load(name, real=book.load):
        rows = real(name)
        target = list(rows[0])[-1]
        rows[row][target] = next(other[target] for other in rows if other[target] != rows[row][target])
        return rows

    monkeypatch.setattr(book, "load", load)
    run(chapter(number))
    assert "expected after an edit" in capsys.readouterr().out or row != 2


def test_an_edited_function_changes_the_winner_and_the_picture(capsys):
    names = run(
        chapter(3), lambda s: s.replace("entropy(before) - conditional_entropy", "conditional_entropy")
    )
    assert "gives 'Temperature', and the text has 'Outlook'" in capsys.readouterr().out
    assert re.findall(r'"600">([A-Z]\w+)<', book.bars(names["gains"]).to_svg()) == ["Temperature"]
    names = run(chapter(5), lambda s: s.replace("{split: split_gain(", "{split: -split_gain("))
    assert re.findall(r">(\w+)\?<", book.draw(names["tree"]).to_svg())[0] == "Temperature"


def test_the_analysts_guide_runs_on_a_table_of_ones_own_and_leaves_it_alone(tmp_path):
    mine = tmp_path / "mine.csv"
    book.table(book.load("watermelon_numeric") * 3).iloc[:, ::-1].to_csv(mine, index=False, encoding="gbk")
    before = mine.read_bytes()
    edits = {
        "file = sample": "file = 'mine.csv'",
        'label = "left"': "label = '好瓜'",
        'wanted = "yes"': "wanted = '是'",
    }
    [guide] = (Path(__file__).parents[2] / path for path in CHAPTERS if "your_own_data" in path.name)
    names = run(guide, lambda source: re.sub("|".join(edits), lambda found: edits[found[0]], source))
    assert names["later"].target == "好瓜" and book.write_customers(mine).read_bytes() == before
