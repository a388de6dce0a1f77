"""Saved files and typed trees. The marks were worked out by hand from the sheets' tables."""

import io
import json
import subprocess
import sys
from pathlib import Path

import pytest
from openpyxl import load_workbook

import id3lit
from id3lit.command import main
from id3lit.exercises.marking import marks_for
from id3lit.exercises.recipes import recipe_text
from id3lit.exercises.scheme import root_slip
from id3lit.exercises.sheets import exercise_named
from id3lit.export.tables import xlsx_bytes
from tests.by_hand import fill_in

# Exercise 5, whose case is Far, Friends, Gusty.
NEAR = {"Company": {"Friends": "Go", "Alone": "Stay", "Family": "Go"}}
RIGHT = {"whole": "0.980", "figure1": "0.476", "figure2": "0.376", "figure3": "0.021", "root": "Park"}
RIGHT |= {"prediction": "Stay", "tree": {"Park": {"Near": NEAR, "Far": "Stay"}}}
BY_PARK = {"Park": {"Near": "Go", "Far": "Stay"}}
BY_COMPANY = {"Company": {"Friends": BY_PARK, "Alone": "Stay", "Family": BY_PARK}}


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def saved(student="Ann", recipe="12x3/en/gain/2-class", sheet="5", when="", **answers):
    script = {"id3lit": 1, "sheet": sheet, "recipe": recipe, "student": student, "saved": when}
    return json.dumps(script | {"answers": RIGHT | answers}).encode()


def marked(**changes):
    marks = marks_for({"ann.json": saved(**changes)})
    assert len(marks.files()) == 3
    return marks.marked[0]


@pytest.mark.parametrize(
    ("answers", "totals"),
    [
        ({}, (10, 10, 0)),
        ({"whole": "about 0.980", "figure1": "大约0.476", "sheet": "5.0"}, (10, 10, 0)),
        ({"tree": BY_COMPANY, "root": "Company"}, (9, 10, 0)),  # one slip
        ({"tree": BY_COMPANY}, (9.5, 10, 0)),  # a new slip, in 1 node of 8
        ({"tree": BY_PARK}, (6.8, 10, 0)),  # Near should have 4 nodes, so 1 of 5
        ({"tree": {"Park": {"Far": "Stay"}}}, (6.8, 10, 0)),
        ({"tree": {"Park": {"Near": NEAR, "Far": "Go"}}, "prediction": "Go"}, (9.2, 10, 0)),
        ({"tree": {"Park": {"Near": NEAR, "Far": "Go"}}}, (8.2, 10, 0)),  # not its own tree's answer
        (
            {"tree": {"Park": {"Near": NEAR, "Far": {"Wind": {"Calm": "Stay", "Gusty": "Stay"}}}}},
            (9.2, 10, 0),
        ),
        ({"tree": None}, (6, 10, 0)),
        ({"tree": "Stay"}, (6, 10, 0)),
        ({"tree": {"Moon": {"Full": "Go"}}}, (6, 6, 4)),
        ({"tree": ["\ud800"], "prediction": "Go"}, (5, 5, 5)),  # that tree may say Go
        ({"whole": "hm", "root": "Park or Wind"}, (8, 8, 2)),
    ],
)
def test_the_scheme(answers, totals):
    assert marked(**answers).totals == totals


def test_zero_in_words():
    made = next(m for m in map(id3lit.exercise, range(99)) if min(m.answers.scores.values()) < 1e-9)
    n = 1 + [score < 1e-9 for score in made.answers.scores.values()].index(True)
    marks = marked(sheet=str(made.recipe.seed), **{f"figure{n}": "Zero"}).marks
    assert list(marks.values())[n].score == 1


@pytest.mark.parametrize(
    ("answer", "slip"),
    [
        *((f"Free hours {cut}", None) for cut in ("", "<= 4.5", "> 4,5", "≤ 3.5", "< 5.5")),
        *((f"Free hours {cut}", "wrong_threshold") for cut in ("<= 2", "<= 5.5", "< 3.5", "<= 69.5")),
    ],
)
def test_the_roots_threshold_must_part_the_rows_rightly(answer, slip):
    made = id3lit.exercise(5, numeric=True)
    assert {3.5, 5.5} <= set(made.table["Free hours"])
    assert root_slip(made, answer, [""] * 3) == slip


def test_the_mean_is_neither_the_best_score_nor_the_middle_one():
    files = {"a": saved("A"), "b": saved("B", whole="0.5"), "c": saved("C", tree=None, whole="")}
    assert "Mean score: 80%" in str(marks_for(files).report)  # 10, 9 and 5


def test_a_bad_file_is_named_and_the_rest_are_marked(capsys):
    files = {
        "ann/new.json": saved(when="2026-02"),
        "ann/old.json": saved("ANN", when="2026-01", whole=""),
        "bo.json": saved("../Bo\x07"),
        "bo2.json": saved("Bo"),
        "cut.json": saved()[:50],
        "odd.json": saved(whole=[1]),
        "other.json": b"[]",
        "last-week.json": saved("Cy", "12x3/en/gini/2-class"),
        "photo.jpg": b"\xff\xd8",
        "sheet.html": b"<html>",
        "torn.xlsx": b"PK",
        ".DS_Store": b"",
    }
    for name, data in files.items():
        Path("in", name).parent.mkdir(parents=True, exist_ok=True)
        Path("in", name).write_bytes(data)
    assert main(["--mark", "in", "--output", "out"]) == 0
    named = {line.split(": ")[1] for line in capsys.readouterr().err.splitlines()[:-1]}
    assert named == files.keys() - {"ann/new.json", "bo.json", "bo2.json", ".DS_Store"}
    rows = list(load_workbook("out/marks.xlsx").active.values)[1:]
    assert [(row[0], row[2]) for row in rows[:3]] == [("Ann", 10), (r"../Bo\x07", 10), ("Bo", 10)]
    assert len(list(Path("out/feedback").iterdir())) == len(rows) == 4
    assert main(["--mark", "in", "--output", "out"]) == 2 and "already holds" in capsys.readouterr().err


def test_the_form_takes_a_tree_as_text_or_the_teachers_mark():
    main(["--exercises", "1", "--seed", "5"])
    lines = "Park = Near\n  Company = Friends -> Go\n  Company = Alone -> Stay\n  Company = Family -> Go\nPark = Far: Stay"
    line = "Park: Near -> [Company: Friends -> Go; Alone -> Stay; Family -> Go]; Far -> Stay"
    for cells, totals in [
        ([lines, ""], (10, 10, 0)),
        ([line, ""], (10, 10, 0)),
        (["-", ""], (6, 10, 0)),
        (["", ""], (6, 6, 4)),
        (["", "2.5"], (8.5, 10, 0)),
        (["", "7"], (6, 6, 4)),
    ]:
        fill_in(form := Path("exercises/answers.xlsx"), [["Ann", *list(RIGHT.values())[:-1], *cells]])
        assert marks_for({form.name: form.read_bytes()}).marked[0].totals == totals


def test_a_sheet_that_predicts_a_number():
    # The ratings have a squared error of 79. Gusty has 3 4 3 3 2, and Calm has 8 9 8 5 9 8 4.
    table = id3lit.exercise(5, criterion="variance").table
    left = [
        sum(len(p) * p.var(ddof=0) for _, p in table.groupby(f)["Rating"]) / 12 for f in table.columns[:3]
    ]
    gusty = {"Sky": {"Rainy": "3", "Clear": "4", "Cloudy": "2"}}
    calm = {"Company": {"Alone": "4.5", "Family": "25/3", "Friends": "8.5"}}
    right = {f"figure{n}": f"{figure:.3f}" for n, figure in enumerate(left, 1)} | {
        "recipe": "12x3/en/variance"
    }
    right |= {"whole": "6.583", "root": "Wind", "tree": {"Wind": {"Gusty": gusty, "Calm": calm}}}
    assert marked(**right, prediction="8.5").totals == (10, 10, 0)
    calm["Company"]["Friends"] = "9"
    one = marked(**right | {"whole": "7.182"}, prediction="9")
    assert one.totals == (8.5, 10, 0) and one.marks["Q1"].slips == ["n_minus_one"]


def test_a_tree_that_is_not_pruned_has_one_of_its_two_decisions_right():
    counts = {"whole": "3", "figure1": "3", "figure2": "2", "recipe": "12x3/en/gain/2-class/post-prune"}
    assert marked(**counts, tree=BY_PARK).totals == (8, 8, 0)
    assert marked(**counts).totals == (6, 8, 0)
    assert marked(**counts | {"whole": "5"}, tree="Stay").totals == (3, 8, 0)


@pytest.mark.parametrize(
    "flags",
    [
        "--prune pre --numeric",
        "--prune post --classes 3 --lang zh",
        "--criterion deviation --numeric --rows 8",
    ],
)
def test_a_form_of_each_new_kind_gives_its_short_keys_full_marks(flags):
    assert main(["--exercises", "6", *flags.split()]) == 0
    book = load_workbook("exercises/answers.xlsx")
    for row in list(book.active)[1:]:
        made = exercise_named(row[1].value, row[-1].value, None)
        assert recipe_text(made.recipe) == row[-1].value
        key, row[0].value = made.answers, "Ann"
        for cell, figure in zip(row[2:], [key.impurity, *key.scores.values()], strict=False):
            cell.value = round(figure, 3)
        row[-4].value, row[-3].value = made.in_short[3], made.in_short[2]
        row[-5].value = row[-5].value if made.recipe.prune else key.root
    book.save(file := io.BytesIO())
    totals = [one.totals for one in marks_for({"form.xlsx": file.getvalue()}).marked]
    assert len(totals) == 6 and all(score == out_of and not waiting for score, out_of, waiting in totals)


@pytest.mark.parametrize("options", [{"prune": "both"}, {"prune": "pre", "criterion": "variance"}])
def test_a_kind_of_sheet_that_there_is_not(options):
    with pytest.raises(ValueError, match="prune"):
        id3lit.exercise(1, **options)


def test_a_set_that_fails_half_way_leaves_nothing():
    Path("exercises").mkdir()
    Path("exercises/sheets").symlink_to("nowhere")  # in the way of a late move
    assert main(["--exercises", "1"]) == 2
    assert [path.name for path in Path("exercises").iterdir()] == ["sheets"]


def test_a_workbook_keeps_text_as_text():
    rows = [["a", "b"], ["=1+1", 2.5], ["#N/A", float("nan")], ["007\x00", 3]]
    sheet = load_workbook(io.BytesIO(xlsx_bytes({"a/b": rows})))["a b"]
    assert list(sheet.values)[1:] == [("=1+1", 2.5), ("#N/A", None), (r"007\x00", 3)]
    assert (
        {cell.data_type for cell in sheet["A"]} == {"s"} and sheet["A1"].font.b and sheet.freeze_panes == "A2"
    )


def test_setting_and_marking_need_no_pandas():
    code = f"""import sys; sys.modules["pandas"] = None
from id3lit.exercises import marking, sets
form = sets.class_files(2, prune="post")["answers.xlsx"]
marks = marking.marks_for({{"a.json": {saved()!r}, "form.xlsx": form}})
assert marks.files() and marks.spare == [1, 2] and not marks.problems"""
    subprocess.run([sys.executable, "-c", code], check=True)
