"""The chapters, as a reader runs and edits them."""

import json
import re
import subprocess
import sys
from pathlib import Path

import matplotlib.pyplot as plt
import pandas as pd
import pytest

from id3lit import book, datasets
from tools.book import notebooks

CHAPTERS = [path for path in notebooks() if re.match(r"\d+_", path.name)]
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def sources(path):
    return [
        "".join(cell["source"])
        for cell in json.loads(path.read_bytes())["cells"]
        if cell["cell_type"] == "code"
    ]


def run(path, edit=lambda source: source):
    """Run a chapter's cells in order, and give the names that they define."""
    names = {"__name__": "__main__"}
    for source in sources(path):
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
    checks = [said for said in checks if "returns nothing yet" not in said]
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


@pytest.mark.parametrize("row", ['(1, 7, "yes")', '(1.5, 7, "resit")', '(1, 7, "no"), (9, 9, "no")'])
def test_the_chapter_on_given_trees_runs_to_the_end_with_its_table_edited(row, capsys):
    run(chapter(20), lambda source: source.replace('(1, 7, "no")', row))
    assert "expected after an edit" in capsys.readouterr().out


def test_an_edited_function_changes_the_winner_and_the_picture(capsys):
    names = run(
        chapter(3), lambda s: s.replace("entropy(before) - conditional_entropy", "conditional_entropy")
    )
    assert "gives 'Temperature', and the text has 'Outlook'" in capsys.readouterr().out
    assert re.findall(r'"600">([A-Z]\w+)<', book.bars(names["gains"]).to_svg()) == ["Temperature"]
    names = run(chapter(5), lambda s: s.replace("{split: split_gain(", "{split: -split_gain("))
    assert re.findall(r">(\w+)\?<", book.draw(names["tree"]).to_svg())[0] == "Temperature"


@pytest.mark.parametrize(("label", "wanted"), [("密度", None), ("好瓜", "1")])
def test_the_analysts_guide_runs_on_a_table_of_ones_own_and_leaves_it_alone(label, wanted, tmp_path):
    table = book.table(book.load("watermelon_numeric") * 9).rename(columns={"含糖率": "Index"})
    with pd.ExcelWriter(mine := tmp_path / "mine.xlsx") as workbook:
        table.assign(好瓜=(table["好瓜"] == "是") * 1).iloc[:, ::-1].to_excel(workbook, index=False)
        table.head().to_excel(workbook, sheet_name="more")
    before = mine.read_bytes()
    edits = {
        "file = sample": "file = 'mine.xlsx'",
        'label = "left"': f"label = {label!r}",
        "wanted = None": f"wanted = {wanted!r}",
    }
    [guide] = (Path(__file__).parents[2] / path for path in CHAPTERS if "your_own_data" in path.name)
    names = run(guide, lambda source: re.sub("|".join(edits), lambda found: edits[found[0]], source))
    assert names["later"].target == label and book.write_customers(mine).read_bytes() == before


@pytest.mark.parametrize("name", datasets.names())
def test_the_chapters_load_the_tables_that_pandas_does(name):
    frame = datasets.load(name).astype(object)
    assert repr(book.load(name)) == repr(frame.where(frame.notna(), None).to_dict("records"))


@pytest.mark.parametrize("number", range(1, 9))
def test_every_cell_of_part_one_runs_again(number):
    names = run(chapter(number))
    for source in reversed(sources(chapter(number))):
        exec(source, names)


@pytest.mark.parametrize("number", range(1, 6))
def test_an_added_column_is_a_feature_and_never_the_label(number, monkeypatch):
    def load(name, real=book.load):
        return [row | {"Mood": "up" if n % 3 else "down"} for n, row in enumerate(real(name))]

    monkeypatch.setattr(book, "load", load)
    names = run(chapter(number))
    for source in sources(chapter(number)):
        if re.match(
            r"id3lit\.(fit|check|explore)\(|book\.(split_explorer|build_it)", last := source.split("\n")[-1]
        ):
            shown = eval(last, names)
            html = shown.to_html() if hasattr(shown, "to_html") else str(shown)
            assert "tree for Mood" not in html and "up: " not in html and "&nbsp;up" not in html


@pytest.mark.parametrize("number", [2, 3, 4])
@pytest.mark.parametrize("hole", ['tennis[2]["Wind"] = None', 'del tennis[2]["Wind"]'])
def test_a_hole_is_refused_by_its_row_and_column(number, hole):
    with pytest.raises(ValueError, match="Row 3 has no value for 'Wind'"):
        run(
            chapter(number),
            lambda source: source.replace("book.count_tables(", f"{hole}\nbook.count_tables("),
        )


def test_no_chapter_stores_only_a_part_of_an_explorer():
    assert not [
        path for path in CHAPTERS if "Jupyter for the rest" in (Path(__file__).parents[2] / path).read_text()
    ]


def test_rows_keep_their_numbers():
    assert book.table((rows := book.load("play_tennis"))[7:9], among=rows).index.tolist() == [8, 9]
    assert "Validation rows here: 4, 5, 13." in chapter(14).read_text(encoding="utf-8")


def exercise(number):
    """A chapter's exercise: its cell, its answer, and the part of the cell that marks it."""
    *_, cell, folded, _ = (
        "".join(cell["source"]) for cell in json.loads(chapter(number).read_bytes())["cells"]
    )
    answer = re.search(r"(?s)<details>.*```python\n(.*?)```", folded)[1]
    return cell, answer, cell.partition("# your code here")[2]


@pytest.mark.parametrize("number", [*range(1, 8), 20])
def test_a_chapters_exercise_passes_its_answer_and_names_a_case_that_fails(number, capsys):
    names = run(chapter(number))
    assert "returns nothing yet" in capsys.readouterr().out
    cell, answer, marking = exercise(number)
    exec(answer + marking, names)
    assert re.fullmatch(r"✓ All \d cases pass.\n", capsys.readouterr().out)
    for wrong, said in [
        ("return 0", r"gives 0, and should give"),
        ("return 1 / 0", "stops with ZeroDivisionError"),
    ]:
        exec(cell.replace("return None", wrong), names)
        assert re.match(rf"✗ \w+\(.*\) {said}", capsys.readouterr().out)


# For each chapter, pieces of its answer and what a student might write in their place.
SLIPS = {
    1: [
        ("log2(1 / share)", "log2(share)"),
        ("log2(1 / share)", "0.693147 * log2(1 / share)"),
        (" if share > 0", ""),
        ("share > 0", "p > 0"),
        ("[p, 1 - p]", "[p]"),
        ("[p, 1 - p]", "[p, p]"),
        ("share * log2", "0.5 * log2"),
    ],
    2: [
        (" / total", ""),
        ("/ total", "/ 14"),
        ("/ total", "/ len(groups)"),
        ("len(labels) / total", "1 / len(groups)"),
        ("len(labels) / total", "round(len(labels) / total, 2)"),
        ("len(labels)", "len(set(labels))"),
    ],
    3: [
        ("highest - TIE", "0.3"),
        ("highest - TIE", "highest"),
        ("highest - TIE", "highest - 0.001"),
        (">= highest - TIE", "> highest"),
        ("max(scores.values())", "scores[max(scores)]"),
        ("TIE]", "TIE][:2]"),
        ("TIE]", "TIE and scores[name]]"),
    ],
    4: [
        (".values()]", ".values() if part]"),
        (".values()", ""),
        ("split, values).", "split, values_of(rows))."),
        ("partition(rows", "partition(tennis"),
        ("split, values).", "Split(split.feature), values)."),
        ("split, values).", "Split('Outlook', split.value), values)."),
    ],
    5: [
        ("node.children.values()", "list(node.children.values())[-1:]"),
        ("node.children.values()", "list(node.children.values())[:1]"),
        ("node.children.values()", "list(node.children.values())[:2]"),
        ("max(", "min("),
        ("max(", "sum("),
        ("return 0", "return 1"),
        ("1 + ", ""),
        ("depth(child)", "bool(child.split)"),
    ],
    6: [
        (" if node.counts else 0", ""),
        ("1 if node.counts else 0", "sum(node.counts.values())"),
        ("return sum", "return 1 + sum"),
        ("sum(", "max("),
        ("leaves(child)", "len(child.children) or 1"),
    ],
    7: [
        ("branch_of(node.split, row)", "row[node.split.feature]"),
        ("return [node.split.feature]\n", "return []\n"),
        ("branch not in node.children", "False"),
        ("return []", "return [node.label]"),
        (
            "[node.split.feature] + asked(node.children[branch], row)",
            "asked(node.children[branch], row) + [node.split.feature]",
        ),
        (
            "+ asked(node.children[branch], row)",
            "+ [f for f in asked(node.children[branch], row) if f != node.split.feature]",
        ),
        ("[branch], row)", "[branch], morning)"),
    ],
}


def test_every_exercise_of_part_one_has_its_slips():
    assert [n for n in range(1, 9) for source in sources(chapter(n)) if "book.mark(" in source] == [*SLIPS]


@pytest.mark.parametrize("number", SLIPS)
def test_an_exercise_fails_each_likely_slip(number, capsys):
    names, (_, answer, marking) = run(chapter(number)), exercise(number)
    for right, wrong in SLIPS[number]:
        capsys.readouterr()
        exec(answer.replace(right, wrong) + marking, names)
        assert capsys.readouterr().out.startswith("✗"), (right, wrong)


@pytest.mark.parametrize("number", SLIPS)
@pytest.mark.parametrize("edit", ['tennis[0]["PlayTennis"] = "Yes"', "tennis.reverse(); del tennis[3]"])
def test_a_right_answer_passes_whatever_was_done_to_the_table(number, edit, capsys):
    names = run(chapter(number), lambda source: re.sub(r"(?m)^tennis = .*", rf"\g<0>\n{edit}", source))
    assert names["tennis"] != book.load("play_tennis")
    capsys.readouterr()
    exec("".join(exercise(number)[1:]), names)
    assert capsys.readouterr().out.startswith("✓ All")


def test_part_one_runs_as_in_a_browser_with_numpy_alone():
    code = f"""
import sys
sys.modules.update(dict.fromkeys(["pandas", "scipy", "matplotlib", "ipywidgets", "IPython"]))
from id3lit.page.requests import reply_to
for cells in {[sources(chapter(number)) for number in range(1, 9)]!a}:
    for n, source in enumerate(cells, 1):
        reply = reply_to(dict(do="run", source=source, cell=n, unseen=False, lang="en"))
        print(*(ascii(output) if output["kind"] == "error" else output["kind"] for output in reply["outputs"]))
"""
    printed = subprocess.run([sys.executable, "-"], input=code, capture_output=True, text=True, check=True)
    assert set(printed.stdout.split()) == {"html", "text"}, printed.stdout


def test_an_exercise_is_marked_to_three_places(capsys):
    book.mark(run, {"0.9403": 0.940, "[0.9415]": [0.940]})
    assert capsys.readouterr().out.startswith("✗ [0.9415] gives [0.94")
